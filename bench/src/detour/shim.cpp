// A C face on Detour: one tile made from convex polygons, and the calls that make up a route.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <vector>

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>

namespace {

// The bytes that Detour has asked to keep, on this thread.
thread_local size_t permanent_bytes = 0;

void* counting_alloc(size_t size, dtAllocHint hint) {
    if (hint == DT_ALLOC_PERM) permanent_bytes += size;
    return std::malloc(size);
}

[[maybe_unused]] const bool is_counting = (dtAllocSetCustom(counting_alloc, std::free), true);

// Sets the bounds and the cell size, and gives the vertices in cells. Detour quantises its tree of
// boxes by `cs` on all three axes, so cells are cubes, as small as 16 bits allow.
std::vector<unsigned short> quantise(const float* vertices, dtNavMeshCreateParams& params) {
    const int values = params.vertCount * 3;
    std::fill_n(params.bmin, 3, FLT_MAX);
    std::fill_n(params.bmax, 3, -FLT_MAX);
    for (int i = 0; i < values; ++i) {
        params.bmin[i % 3] = std::min(params.bmin[i % 3], vertices[i] - 1);
        params.bmax[i % 3] = std::max(params.bmax[i % 3], vertices[i] + 1);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const float span = params.bmax[axis] - params.bmin[axis];
        params.cs = params.ch = std::max(params.cs, span / 65000);
    }
    std::vector<unsigned short> cells(values);
    for (int i = 0; i < values; ++i) {
        cells[i] = std::lround((vertices[i] - params.bmin[i % 3]) / params.cs);
    }
    return cells;
}

}  // namespace

struct Shim {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
    std::vector<dtPolyRef> corridor;
};

extern "C" {

size_t shim_permanent_bytes() { return permanent_bytes; }

// `polygons` is laid out as in rcPolyMesh. Returns null if Detour refuses the mesh.
Shim* shim_new(const float* vertices, int vertex_count, const unsigned short* polygons,
               int polygon_count) {
    const std::vector<unsigned short> flags(polygon_count, 1);
    const std::vector<unsigned char> areas(polygon_count, 0);
    dtNavMeshCreateParams params{};
    params.vertCount = vertex_count;
    const std::vector<unsigned short> cells = quantise(vertices, params);
    params.verts = cells.data();
    params.polys = polygons;
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = polygon_count;
    params.nvp = DT_VERTS_PER_POLYGON;
    params.walkableHeight = 2;
    params.walkableClimb = 0.5f;
    params.buildBvTree = true;

    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) return nullptr;
    auto shim = std::make_unique<Shim>();
    if (dtStatusFailed(shim->mesh.init(data, size, DT_TILE_FREE_DATA))) {
        dtFree(data);
        return nullptr;
    }
    // A tile holds floats. With the exact ones back in it, rounding lengthens no route.
    std::copy_n(vertices, vertex_count * 3, shim->mesh.getTileAt(0, 0, 0)->verts);
    shim->corridor.resize(polygon_count);
    return shim.release();
}

dtNavMesh* shim_mesh(Shim* shim) { return &shim->mesh; }

bool shim_init_query(Shim* shim, int nodes) {
    return dtStatusSucceed(shim->query.init(&shim->mesh, nodes));
}

// Writes the route's corners to `points` and returns their number, or 0 if it is not complete.
int shim_route(Shim* shim, const float* from, const float* to, const float* extents, float* points,
               int most_points) {
    const dtNavMeshQuery& query = shim->query;
    dtPolyRef first = 0, last = 0;
    float start[3], goal[3];
    query.findNearestPoly(from, extents, &shim->filter, &first, start);
    query.findNearestPoly(to, extents, &shim->filter, &last, goal);
    if (!first || !last) return 0;

    dtPolyRef* corridor = shim->corridor.data();
    int polygons = 0, corners = 0;
    // Success with no detail bit: not partial, not out of nodes, and no buffer too small.
    dtStatus status = query.findPath(first, last, start, goal, &shim->filter, corridor, &polygons,
                                     static_cast<int>(shim->corridor.size()));
    if (status != DT_SUCCESS || corridor[polygons - 1] != last) return 0;
    status = query.findStraightPath(start, goal, corridor, polygons, points, nullptr, nullptr,
                                    &corners, most_points);
    return status == DT_SUCCESS ? corners : 0;
}

void shim_free(Shim* shim) { delete shim; }
}
