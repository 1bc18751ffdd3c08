//! A navmesh as callers see it, for reports, pictures and export.

use super::mesh::{Mesh, PolygonId};
use super::{NavMesh, Repairs};
use crate::{Island, Point};

/// One polygon of a navmesh. It is convex in plan view.
#[derive(Clone, Copy)]
pub struct Polygon<'a> {
    navmesh: &'a NavMesh,
    id: PolygonId,
}

impl NavMesh {
    /// Every polygon, in the order of their ids.
    pub fn polygons(&self) -> impl ExactSizeIterator<Item = Polygon<'_>> {
        self.mesh.polygon_ids().map(|id| Polygon { navmesh: self, id })
    }

    /// The polygon `id`, if this navmesh has it.
    pub fn polygon(&self, id: PolygonId) -> Option<Polygon<'_>> {
        (id.index() < self.mesh.polygon_ids().len()).then_some(Polygon { navmesh: self, id })
    }

    /// The islands, largest first. An island's number is its index here.
    pub fn islands(&self) -> &[Island] {
        &self.islands
    }

    /// Whether its polygons are taken to lie on the ground, and none to hide a hill. See
    /// [`MeshOptions::exact_heights`](crate::MeshOptions::exact_heights).
    pub fn has_exact_heights(&self) -> bool {
        self.leeway.is_empty()
    }

    /// What was done to the source mesh.
    pub fn repairs(&self) -> &Repairs {
        &self.repairs
    }
}

impl<'a> Polygon<'a> {
    /// Its id, as [`Path::polygons`](crate::Path::polygons) lists it.
    pub fn id(self) -> PolygonId {
        self.id
    }

    /// Its area, such as Unity's area index.
    pub fn area(self) -> u8 {
        self.navmesh.areas[self.id.index()]
    }

    /// The number of its island.
    pub fn island(self) -> u32 {
        self.navmesh.island_of(self.id)
    }

    /// Its ground in plan view, in square metres.
    pub fn ground(self) -> f64 {
        self.mesh().ground(self.id)
    }

    /// Its corners, anticlockwise in the plan axes. Each comes with the neighbour across the edge
    /// to the next corner, or `None` at a wall.
    pub fn corners(self) -> impl ExactSizeIterator<Item = (Point, Option<PolygonId>)> + 'a {
        self.mesh().edges(self.id).iter().map(move |edge| {
            (self.navmesh.up.point(self.navmesh.spot(self.id, edge.origin)), edge.neighbour())
        })
    }

    /// Triangles that cover it at its true heights, anticlockwise in the plan axes.
    pub fn triangles(self) -> Vec<[Point; 3]> {
        let facets = self.navmesh.facets(self.id);
        facets.into_iter().map(|facet| facet.map(|spot| self.navmesh.up.point(spot))).collect()
    }

    fn mesh(self) -> &'a Mesh {
        &self.navmesh.mesh
    }
}
