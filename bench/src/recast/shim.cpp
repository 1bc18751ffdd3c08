// A C face on Recast: the stages of a solo mesh, from triangles to a Detour navmesh of one tile.

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

// These three are laid out as their namesakes in mod.rs.
struct Input {
    const float* vertices;
    const int* indices;
    int vertex_count, triangle_count;
};

struct Settings {
    float cell, slope;
    int radius, height, climb;
    bool is_monotone;
};

struct Summary {
    size_t polygons, triangles;
    double ground;
};

namespace {

// RecastDemo's defaults, for what Wayfold has no setting for.
constexpr int LEAST_REGION_CELLS = 8 * 8;
constexpr int MERGED_REGION_CELLS = 20 * 20;
constexpr float LONGEST_EDGE_METRES = 12;
constexpr float CONTOUR_ERROR_CELLS = 1.3f;
constexpr float DETAIL_SAMPLE_CELLS = 6;
constexpr float DETAIL_ERROR_CELLS = 1;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

bool voxelise(rcContext* context, const Input& input, const Settings& settings,
              rcCompactHeightfield& floors) {
    const auto [vertices, indices, vertex_count, triangle_count] = input;
    float low[3], high[3];
    int columns = 0, rows = 0;
    rcCalcBounds(vertices, vertex_count, low, high);
    rcCalcGridSize(low, high, settings.cell, &columns, &rows);

    std::vector<unsigned char> areas(triangle_count, RC_NULL_AREA);
    rcMarkWalkableTriangles(context, settings.slope, vertices, vertex_count, indices,
                            triangle_count, areas.data());
    const Owned<rcHeightfield> spans(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(context, *spans, columns, rows, low, high, settings.cell,
                             settings.cell) ||
        !rcRasterizeTriangles(context, vertices, vertex_count, indices, areas.data(),
                              triangle_count, *spans, settings.climb)) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(context, settings.climb, *spans);
    rcFilterLedgeSpans(context, settings.height, settings.climb, *spans);
    rcFilterWalkableLowHeightSpans(context, settings.height, *spans);
    return rcBuildCompactHeightfield(context, settings.height, settings.climb, *spans, floors) &&
           rcErodeWalkableArea(context, settings.radius, floors);
}

bool partition(rcContext* context, const Settings& settings, rcCompactHeightfield& floors) {
    if (settings.is_monotone) {
        return rcBuildRegionsMonotone(context, floors, 0, LEAST_REGION_CELLS, MERGED_REGION_CELLS);
    }
    return rcBuildDistanceField(context, floors) &&
           rcBuildRegions(context, floors, 0, LEAST_REGION_CELLS, MERGED_REGION_CELLS);
}

bool triangulate(rcContext* context, rcCompactHeightfield& floors, rcPolyMesh& mesh,
                 rcPolyMeshDetail& detail) {
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    const int longest_edge = static_cast<int>(std::lround(LONGEST_EDGE_METRES / floors.cs));
    return rcBuildContours(context, floors, CONTOUR_ERROR_CELLS, longest_edge, *contours) &&
           rcBuildPolyMesh(context, *contours, DT_VERTS_PER_POLYGON, mesh) &&
           rcBuildPolyMeshDetail(context, mesh, floors, DETAIL_SAMPLE_CELLS * floors.cs,
                                 DETAIL_ERROR_CELLS * floors.ch, detail);
}

bool load(const Settings& settings, const rcPolyMesh& mesh, const rcPolyMeshDetail& detail,
          dtNavMesh& navmesh) {
    const std::vector<unsigned short> flags(mesh.npolys, 1);
    dtNavMeshCreateParams params{};
    params.verts = mesh.verts;
    params.vertCount = mesh.nverts;
    params.polys = mesh.polys;
    params.polyAreas = mesh.areas;
    params.polyFlags = flags.data();
    params.polyCount = mesh.npolys;
    params.nvp = mesh.nvp;
    params.detailMeshes = detail.meshes;
    params.detailVerts = detail.verts;
    params.detailVertsCount = detail.nverts;
    params.detailTris = detail.tris;
    params.detailTriCount = detail.ntris;
    params.walkableRadius = settings.radius * mesh.cs;
    params.walkableHeight = settings.height * mesh.ch;
    params.walkableClimb = settings.climb * mesh.ch;
    std::copy_n(mesh.bmin, 3, params.bmin);
    std::copy_n(mesh.bmax, 3, params.bmax);
    params.cs = mesh.cs;
    params.ch = mesh.ch;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return false;
    const bool is_loaded = dtStatusSucceed(navmesh.init(data, size, DT_TILE_FREE_DATA));
    if (!is_loaded) dtFree(data);
    return is_loaded;
}

// In plan view, in square metres.
double ground(const rcPolyMesh& mesh) {
    double twice_cells = 0;
    for (int polygon = 0; polygon < mesh.npolys; polygon++) {
        const unsigned short* corners = mesh.polys + polygon * 2 * mesh.nvp;
        const auto count = std::find(corners, corners + mesh.nvp, RC_MESH_NULL_IDX) - corners;
        for (int corner = 0; corner < count; corner++) {
            const unsigned short* from = mesh.verts + 3 * corners[corner];
            const unsigned short* to = mesh.verts + 3 * corners[(corner + 1) % count];
            twice_cells += double(from[2]) * to[0] - double(from[0]) * to[2];
        }
    }
    return twice_cells / 2 * mesh.cs * mesh.cs;
}

}  // namespace

// Bakes a navmesh, describes it and frees it. Returns false if a stage fails.
extern "C" bool shim_bake(const Input* input, const Settings* settings, Summary* summary) {
    rcContext context(/* logs and timers */ false);
    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcPolyMesh> mesh(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    dtNavMesh navmesh;
    if (!voxelise(&context, *input, *settings, *floors) ||
        !partition(&context, *settings, *floors) ||
        !triangulate(&context, *floors, *mesh, *detail) ||
        !load(*settings, *mesh, *detail, navmesh)) {
        return false;
    }
    *summary = {size_t(mesh->npolys), size_t(detail->ntris), ground(*mesh)};
    return true;
}
