//! Cutting outlines out of each region, and filling what is left with linked triangles.

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{IntOverlayOptions, Overlay, ShapeType};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::core::solver::Solver;
use i_triangle::int::unchecked::IntUncheckedTriangulatable;
use rustc_hash::FxHashMap;

use super::regions::Regions;
use crate::geometry::{Box3, Bvh, Spot, Vec2, bounds_of, orient};
use crate::navmesh::NavMesh;
use crate::navmesh::build::draft::{Draft, HalfEdge, Triangle};
use crate::navmesh::disc::{Knot, Lattice};
use crate::navmesh::mesh::EdgeId;

pub(super) struct Filler<'a> {
    navmesh: &'a NavMesh,
    regions: &'a Regions,
    lattice: &'a Lattice,
    draft: Draft,
    vertices: FxHashMap<[i32; 2], u32>,
    /// The edges that lie on a seam and have no twin yet, by that seam's lower id and their vertices.
    waiting: FxHashMap<(u32, [u32; 2]), HalfEdge>,
    is_traced: Vec<bool>,
    highest_step: f64,
}

/// The edges by which one region is joined to others.
struct Seams {
    edges: Vec<EdgeId>,
    boxes: Bvh,
}

impl<'a> Filler<'a> {
    pub(super) fn new(navmesh: &'a NavMesh, regions: &'a Regions, lattice: &'a Lattice) -> Self {
        let (draft, vertices, waiting) = Default::default();
        let is_traced = vec![false; navmesh.mesh.edge_count()];
        Self { navmesh, regions, lattice, draft, vertices, waiting, is_traced, highest_step: 0.0 }
    }

    /// The draft, in which some edges on seams may still be open, and the highest step at any seam.
    pub(super) fn finish(self) -> (Draft, f64) {
        (self.draft, self.highest_step)
    }

    pub(super) fn add<'b>(&mut self, region: u32, cutters: impl Iterator<Item = &'b [Vec2]>) {
        let (mesh, lattice) = (&self.navmesh.mesh, self.lattice);
        let rings = self.regions.rings(mesh, region, &mut self.is_traced);
        // A wall and a seam can meet at a corner that lies on a straight line, so those have to stay.
        let mut overlay =
            Overlay::new_custom(0, IntOverlayOptions::keep_all_points(), Solver::default());
        for ring in &rings {
            overlay.add_path_iter(
                ring.iter().map(|&it| lattice.knot(mesh.seat(it).0)),
                ShapeType::Subject,
            );
        }
        for cutter in cutters {
            overlay.add_path_iter(cutter.iter().map(|&it| lattice.knot(it)), ShapeType::Clip);
        }
        let shapes = overlay.overlay(OverlayRule::Difference, FillRule::NonZero);
        if shapes.is_empty() {
            return;
        }
        let welds = self.regions.has_seams(region);
        let triangulation = shapes.uncheck_triangulate().into_delaunay().into_raw();
        let vertices =
            Vec::from_iter(triangulation.points().iter().map(|&knot| self.vertex(knot, welds)));
        let indices = triangulation.triangle_indices::<u32>();
        let triangles =
            indices.as_chunks::<3>().0.iter().map(|it| it.map(|at| vertices[at as usize]));
        let seams = self.seams(&rings);
        for edge in self.add_triangles(region, triangles) {
            self.join(edge, &seams);
        }
    }

    /// Where several outlines cross a seam at one point, rounding makes knots of it that lie side by side.
    /// They must be one vertex, or the sliver between them would keep the seam from being joined.
    fn vertex(&mut self, knot: Knot, welds: bool) -> u32 {
        let shifts = [0, -1, 1, -2, 2].into_iter().take(if welds { 5 } else { 1 });
        let mut near =
            shifts.clone().flat_map(|x| shifts.clone().map(move |y| [knot.x + x, knot.y + y]));
        near.find_map(|it| self.vertices.get(&it).copied()).unwrap_or_else(|| {
            self.vertices.insert([knot.x, knot.y], self.draft.points.len() as u32);
            self.draft.points.push(self.lattice.point(knot));
            self.draft.points.len() as u32 - 1
        })
    }

    /// Links them to one another, and gives the edges that are left over.
    fn add_triangles(
        &mut self,
        region: u32,
        triangles: impl Iterator<Item = [u32; 3]>,
    ) -> Vec<HalfEdge> {
        let (navmesh, draft, polygon) =
            (self.navmesh, &mut self.draft, self.regions.members(region)[0]);
        let ((plane, facets), area) = (navmesh.surfaces.get(polygon), navmesh.view().area(polygon));
        if !facets.is_empty() {
            draft.details.insert(region, facets.to_vec());
        }
        let height = |at| {
            if facets.is_empty() { plane.height(at) } else { navmesh.spot(polygon, at).height }
        };
        let first = 3 * draft.triangles.len() as u32;
        let (mut unlinked, mut flat) = (FxHashMap::default(), Vec::new());
        for vertices @ [a, b, c] in triangles.filter(|[a, b, c]| a != b && b != c && c != a) {
            let corners = vertices.map(|vertex| draft.points[vertex as usize]);
            if orient(corners[0], corners[1], corners[2]) <= 0.0 {
                flat.extend([[b, a], [c, b], [a, c]]);
                continue;
            }
            let (heights, twins, number) =
                (corners.map(height), [HalfEdge::WALL; 3], draft.triangles.len());
            draft.triangles.push(Triangle { vertices, heights, twins, source: region, area });
            for (side, [from, to]) in [[a, b], [b, c], [c, a]].into_iter().enumerate() {
                match unlinked.remove(&[to, from]) {
                    Some(twin) => draft.link(HalfEdge::new(number, side), twin),
                    None => _ = unlinked.insert([from, to], HalfEdge::new(number, side)),
                }
            }
        }
        // Those on either side of a flat triangle overlap, and are joined as a seam.
        for edge in flat.iter().filter_map(|ends| unlinked.get(ends)) {
            draft.link(*edge, HalfEdge::OPEN);
        }
        let own = (first..3 * draft.triangles.len() as u32).map(HalfEdge);
        own.filter(|&edge| draft.twin(edge) == HalfEdge::WALL).collect()
    }

    fn seams(&self, rings: &[Vec<EdgeId>]) -> Seams {
        let mesh = &self.navmesh.mesh;
        let edges = Vec::from_iter(
            rings.iter().flatten().copied().filter(|&it| mesh.edge(it).twin().is_some()),
        );
        let bounds = |&edge: &EdgeId| {
            bounds_of(mesh.ends(edge), [0.0; 2]).grown(self.lattice.weld(), 0.0, 0.0)
        };
        Seams { boxes: Bvh::new(&Vec::from_iter(edges.iter().map(bounds))), edges }
    }

    /// Links an edge that lies on a seam to its twin, or leaves it open for one that ends elsewhere.
    fn join(&mut self, edge: HalfEdge, seams: &Seams) {
        let (navmesh, mesh, ends) = (self.navmesh, &self.navmesh.mesh, self.draft.ends(edge));
        let (mut found, start) = (None, Spot { height: 0.0, ..ends[0] });
        seams.boxes.overlapping(&Box3::at(start), |item| {
            let seam = seams.edges[item as usize];
            let [a, b] = mesh.ends(seam);
            let is_on =
                ends.iter().all(|end| end.plan.distance_to_segment(a, b) <= self.lattice.weld());
            found =
                found.or((is_on && (b - a).dot(ends[1].plan - ends[0].plan) > 0.0).then_some(seam));
        });
        let Some((seam, twin)) = found.and_then(|seam| Some((seam, mesh.edge(seam).twin()?)))
        else {
            return;
        };
        for end in ends {
            let across = navmesh.spot(mesh.seat(twin).1, end.plan);
            self.highest_step = self.highest_step.max((across.height - end.height).abs());
        }
        let ([from, to], seam) = (self.draft.vertices(edge), seam.min(twin).0);
        let twin = self.waiting.remove(&(seam, [to, from]));
        self.draft.link(edge, twin.unwrap_or(HalfEdge::OPEN));
        if twin.is_none() {
            self.waiting.insert((seam, [from, to]), edge);
        }
    }
}
