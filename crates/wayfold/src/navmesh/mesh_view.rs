//! A navmesh as one query finds it: cut by obstacles, and priced by area.

use super::NavMesh;
use super::cuts::Cuts;
use super::mesh::{EdgeId, Mesh, PolygonId};
use crate::geometry::{Box3, Faces, Spot, Vec2};
use crate::model::areas::{AreaCosts, Rates};

#[derive(Clone, Copy)]
pub(crate) struct MeshView<'a> {
    pub(super) navmesh: &'a NavMesh,
    pub(super) mesh: &'a Mesh,
    /// `None` if nothing has been cut.
    pub(super) cuts: Option<&'a Cuts>,
    pub(super) area_costs: &'a AreaCosts,
    /// What every cost is multiplied by, for a mesh that is not in metres.
    pub(super) scale: f64,
}

impl NavMesh {
    /// The navmesh as it was built, with every area at a cost of 1.
    pub(crate) fn view(&self) -> MeshView<'_> {
        MeshView {
            navmesh: self,
            mesh: &self.mesh,
            cuts: None,
            area_costs: &AreaCosts::FLAT,
            scale: 1.0,
        }
    }
}

impl<'a> MeshView<'a> {
    pub(crate) fn scaled(self, scale: f64) -> Self {
        Self { scale, ..self }
    }

    pub(crate) fn navmesh(self) -> &'a NavMesh {
        self.navmesh
    }

    #[inline]
    pub(super) fn area(self, polygon: PolygonId) -> u8 {
        self.mesh.origin(polygon).map_or_else(|| self.navmesh.area_of(polygon), |it| it.area)
    }

    /// The cost of a unit of length in `polygon`; infinity if it is excluded.
    #[inline]
    pub(super) fn weight(self, polygon: PolygonId) -> f64 {
        self.area_costs.cost(self.area(polygon)) * self.scale
    }

    #[inline]
    pub(super) fn is_open(self, polygon: PolygonId) -> bool {
        self.area_costs.is_flat() || !self.area_costs.excludes(self.area(polygon))
    }

    pub(super) fn rates(self) -> Rates {
        let marks = self.cuts.into_iter().flat_map(|cuts| cuts.marks.areas());
        let rates = self.area_costs.rates(self.navmesh.areas_used.iter().copied().chain(marks));
        Rates { least: rates.least * self.scale, most: rates.most * self.scale, ..rates }
    }

    /// Whether the polygon of `edge`, which is on the uncut mesh, has been replaced by pieces.
    #[inline]
    pub(super) fn is_cut_at(self, edge: EdgeId) -> bool {
        self.cuts.is_some_and(|cuts| cuts.patch(self.navmesh.mesh.seat(edge).1).is_some())
    }

    /// The island of the uncut navmesh that `polygon` is on.
    #[inline]
    pub(super) fn island_of(self, polygon: PolygonId) -> u32 {
        self.navmesh.island_of(self.mesh.uncut(polygon))
    }

    #[inline]
    pub(super) fn spot(self, polygon: PolygonId, plan: Vec2) -> Spot {
        self.navmesh.spot(self.mesh.uncut(polygon), plan)
    }

    /// Calls `visit` with each open polygon whose box touches `region`.
    #[inline]
    pub(super) fn overlapping(self, region: &Box3, mut visit: impl FnMut(PolygonId)) {
        let mut offer = |polygon| {
            if self.is_open(polygon) {
                visit(polygon);
            }
        };
        self.navmesh.polygon_boxes.overlapping(region, |item| {
            match self.cuts.and_then(|cuts| cuts.patch(PolygonId(item))) {
                Some(patch) => patch.overlapping(region, &mut offer),
                None => offer(PolygonId(item)),
            }
        });
    }

    /// Calls `visit` with each side of those polygons.
    pub(crate) fn sides_within(self, region: &Box3, mut visit: impl FnMut([Vec2; 2])) {
        self.overlapping(region, |polygon| self.sides(polygon.0, |side, _| visit(side)));
    }

    /// Calls `visit` with open polygons, near ones first, for as long as any can be within the
    /// squared distance of `point` that it returns.
    pub(super) fn outward(self, point: Spot, mut visit: impl FnMut(PolygonId) -> f64) {
        let (region, mut reach) = (Box3::at(point), f64::INFINITY);
        self.navmesh.polygon_boxes.nearest(&region, f64::INFINITY, |item| {
            let mut so_far = reach;
            let mut offer = |polygon| {
                reach = if self.is_open(polygon) { visit(polygon) } else { reach };
                reach
            };
            match self.cuts.and_then(|cuts| cuts.patch(PolygonId(item))) {
                Some(patch) => {
                    let [low, high] = self.navmesh.surfaces.range(PolygonId(item));
                    let rise = (low - point.height).max(point.height - high).max(0.0);
                    patch.nearest((point.plan, rise), &mut so_far, &mut offer);
                }
                None => _ = offer(PolygonId(item)),
            }
            reach
        });
    }

    /// The polygons in which a unit of length costs just `weight`.
    pub(super) fn costing(self, weight: f64) -> impl Faces + use<'a> {
        Part { mesh: self.mesh, includes: move |polygon| self.weight(polygon) == weight }
    }
}

impl Faces for MeshView<'_> {
    #[inline]
    fn sides(&self, face: u32, visit: impl FnMut([Vec2; 2], Option<u32>)) {
        Part { mesh: self.mesh, includes: |polygon| self.is_open(polygon) }.sides(face, visit);
    }
}

struct Part<'a, F> {
    mesh: &'a Mesh,
    includes: F,
}

impl<F: Fn(PolygonId) -> bool> Faces for Part<'_, F> {
    #[inline]
    fn sides(&self, face: u32, mut visit: impl FnMut([Vec2; 2], Option<u32>)) {
        for (edge, end) in self.mesh.sides(PolygonId(face)) {
            let beyond = edge.neighbour().filter(|&polygon| (self.includes)(polygon));
            visit([edge.origin, end], beyond.map(|polygon| polygon.0));
        }
    }
}
