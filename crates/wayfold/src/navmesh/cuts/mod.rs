//! A navmesh with obstacles cut out of it.
//!
//! Each polygon that an obstacle touches is replaced by a *patch* of convex pieces, cut from the
//! polygon as it was built and from its present occupants. Two polygons split the edge that they
//! share at the same points, so their patches meet exactly.

mod arrangement;
mod footprint;
#[cfg(feature = "check-invariants")]
mod invariants;
mod pieces;
mod rim;

use std::sync::Arc;

use super::mesh::{EdgeId, Mesh, PolygonId};
use super::overlay::Origin;
use super::{MeshView, NavMesh};
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Box3, Bvh, Vec2, bounds_of};
use crate::model::areas::{AreaCosts, Marks};
pub(crate) use footprint::Footprint;
use footprint::Occupant;
use pieces::{Border, Piece};

#[derive(Clone)]
pub(crate) struct Cuts {
    navmesh: Arc<NavMesh>,
    mesh: Mesh,
    /// By polygon, sorted by id.
    occupants: Sparse<Arc<Vec<Occupant>>>,
    patches: Sparse<Arc<Patch>>,
    pub(super) marks: Marks,
}

pub(super) struct Patch {
    pub(super) pieces: Vec<PolygonId>,
    pub(super) boxes: Bvh,
    /// The pieces' edges that lie along an edge of the polygon, after that edge.
    rim: Vec<(EdgeId, EdgeId)>,
    /// The pieces' edges that start at a vertex of the polygon, after its edge from there.
    spokes: Vec<(EdgeId, EdgeId)>,
}

impl Cuts {
    pub(crate) fn new(navmesh: Arc<NavMesh>) -> Self {
        let (occupants, patches, marks) = Default::default();
        Self { mesh: navmesh.mesh.clone(), navmesh, occupants, patches, marks }
    }

    pub(crate) fn view<'a>(&'a self, area_costs: &'a AreaCosts) -> MeshView<'a> {
        let cuts = self.mesh.overlay.as_ref().map(|_| self);
        MeshView { mesh: &self.mesh, cuts, area_costs, ..self.navmesh.view() }
    }

    #[inline]
    pub(super) fn patch(&self, polygon: PolygonId) -> Option<&Patch> {
        self.patches.get(polygon.index()).map(|patch| &**patch)
    }

    pub(crate) fn update(&mut self, removed: &[Arc<Footprint>], added: &[Arc<Footprint>]) {
        let mut changed = Vec::new();
        removed.iter().for_each(|footprint| self.occupy(footprint, false, &mut changed));
        added.iter().for_each(|footprint| self.occupy(footprint, true, &mut changed));
        changed.arrange();
        changed.dedup();
        changed.iter().for_each(|&polygon| self.recut(polygon));

        let navmesh = Arc::clone(&self.navmesh);
        let uncut = &navmesh.mesh;
        let edges = || changed.iter().flat_map(|&polygon| uncut.edge_ids(polygon));
        edges().for_each(|edge| self.stitch(edge));

        let around: Vec<EdgeId> = edges().flat_map(|edge| uncut.fan(edge)).collect();
        let pieces =
            changed.iter().filter_map(|&polygon| self.patch(polygon)).flat_map(|it| &it.pieces);
        let mut vertices: Vec<EdgeId> =
            pieces.flat_map(|&piece| self.mesh.edge_ids(piece)).collect();
        vertices.extend(around.iter().flat_map(|&edge| self.parts(edge, |patch| &patch.spokes)));
        // One edge of each fan is enough.
        vertices.iter_mut().for_each(|edge| *edge = self.mesh.fan(*edge).min().unwrap_or(*edge));
        vertices.arrange();
        vertices.dedup();
        vertices.into_iter().for_each(|edge| self.mesh.refresh_vertex(edge));
        around.into_iter().for_each(|edge| self.mesh.tidy(uncut.edge(edge).polygon));
        if self.patches.values().next().is_none() {
            self.mesh.overlay = None;
        }
    }

    /// Records that `footprint` comes or goes, and lists the polygons that must be cut again.
    fn occupy(&mut self, footprint: &Arc<Footprint>, comes: bool, changed: &mut Vec<PolygonId>) {
        if comes {
            self.marks.add(footprint.area)
        } else {
            self.marks.remove(footprint.area)
        }
        let (navmesh, uncut) = (&*self.navmesh, &self.navmesh.mesh);
        navmesh.polygon_boxes.overlapping(&footprint.bounds.grown(REACH, 0.0, 0.0), |item| {
            let polygon = PolygonId(item);
            let Some(occupant) = Occupant::of(footprint, navmesh, polygon, REACH) else { return };
            self.occupants.update_list(polygon.index(), |list| {
                match list.binary_search_by_key(&&footprint.id, |other| &other.footprint.id) {
                    Ok(at) if !comes => drop(list.remove(at)),
                    Err(at) if comes => list.insert(at, occupant),
                    _ => {}
                }
            });
            let touched = uncut
                .edge_ids(polygon)
                .filter(|&it| footprint.touches(rim::ends(uncut, it), REACH));
            changed
                .extend(touched.filter_map(|edge| uncut.edge(edge).neighbour()).chain([polygon]));
        });
    }

    /// The occupants, of the polygons on either side, that touch an edge of the uncut mesh.
    fn touching(&self, edge: EdgeId) -> impl Iterator<Item = &Occupant> {
        let uncut = &self.navmesh.mesh;
        let (line, edge) = (rim::ends(uncut, edge), uncut.edge(edge));
        let polygons = [edge.polygon].into_iter().chain(edge.neighbour());
        let occupants = polygons.flat_map(|polygon| self.occupants.list(polygon.index()));
        occupants.filter(move |occupant| occupant.footprint.touches(line, REACH))
    }

    fn recut(&mut self, polygon: PolygonId) {
        self.mesh.drop_outline(polygon);
        if let Some(patch) = self.patches.replace(polygon.index(), None) {
            patch.pieces.iter().rev().for_each(|&piece| self.mesh.drop_outline(piece));
        }
        let (uncut, occupants) = (&self.navmesh.mesh, self.occupants.list(polygon.index()));
        let is_touched = |edge| self.touching(edge).next().is_some();
        if occupants.is_empty() && !uncut.edge_ids(polygon).any(is_touched) {
            return;
        }
        let mut ring = Vec::new();
        for edge in uncut.edge_ids(polygon) {
            let points = rim::points(uncut, edge, self.touching(edge).flat_map(Occupant::lines));
            ring.extend(points.into_iter().map(|point| (point, edge)));
        }
        let pieces = pieces::cut(&self.navmesh, polygon, &ring, occupants);
        let patch = self.lay(polygon, &pieces);
        self.patches.replace(polygon.index(), Some(Arc::new(patch)));
    }

    /// Adds the pieces to the mesh, joined to one another.
    fn lay(&mut self, polygon: PolygonId, pieces: &[Piece]) -> Patch {
        let (mesh, uncut) = (&mut self.mesh, &self.navmesh.mesh);
        // The mesh counts as cut even if an obstacle leaves no piece of a whole island.
        mesh.overlay.get_or_insert_default();
        let add = |(piece, rank): (&Piece, u32)| {
            mesh.add_piece(Origin { polygon, rank, area: piece.area }, piece.corners())
        };
        let ids: Vec<PolygonId> = pieces.iter().zip(0..).map(add).collect();
        let (mut rim, mut spokes) = (Vec::new(), Vec::new());
        for (piece, &id) in pieces.iter().zip(&ids) {
            for (&(corner, border), edge) in piece.sides.iter().zip(mesh.edge_ids(id)) {
                match border {
                    Border::Wall => {}
                    Border::Rim(along) => rim.push((along, edge)),
                    Border::Piece { piece, side } => {
                        mesh.lead(edge, mesh.edge_ids(ids[piece]).nth(side))
                    }
                }
                let vertex = uncut.edge_ids(polygon).find(|&own| uncut.edge(own).origin == corner);
                spokes.extend(vertex.map(|own| (own, edge)));
            }
        }
        let heights = self.navmesh.surfaces.range(polygon);
        let boxes: Vec<Box3> = pieces.iter().map(|it| bounds_of(it.corners(), heights)).collect();
        Patch { pieces: ids, boxes: Bvh::new(&boxes), rim, spokes }
    }

    /// Joins whatever now lies on the two sides of an edge of the uncut mesh.
    fn stitch(&mut self, edge: EdgeId) {
        let Some(twin) = self.navmesh.mesh.edge(edge).twin() else { return };
        let [own, other] = [edge, twin].map(|side| Vec::from_iter(self.parts(side, |it| &it.rim)));
        for (side, across) in [(&own, &other), (&other, &own)] {
            for &part in side {
                let [a, b]: [Vec2; 2] = self.mesh.ends(part);
                let twin = across.iter().copied().find(|&it| self.mesh.ends(it) == [b, a]);
                self.mesh.lead(part, twin);
            }
        }
    }

    /// What stands for an edge of the uncut mesh: those in a list of its patch, or else itself.
    fn parts(
        &self,
        edge: EdgeId,
        list: fn(&Patch) -> &Vec<(EdgeId, EdgeId)>,
    ) -> impl Iterator<Item = EdgeId> {
        let patch = self.patch(self.navmesh.mesh.edge(edge).polygon);
        let listed = patch.into_iter().flat_map(list).filter(move |(own, _)| *own == edge);
        listed.map(|&(_, part)| part).chain(patch.is_none().then_some(edge))
    }
}

/// An obstacle this near a polygon or an edge counts as touching it. It is more than any point is
/// moved while cutting.
const REACH: f64 = 64.0 * FLUSH;
