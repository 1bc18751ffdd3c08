//! Gathering polygons into regions: joined, of one area, and in one plane, so none lies over another.
//!
//! An uneven polygon is a region by itself.

use crate::geometry::tolerance::LEVEL;
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::{EdgeId, Mesh, NONE, PolygonId};

pub(super) struct Regions {
    by_polygon: Vec<u32>,
    /// Region by region. The first of each gives its heights.
    members: Vec<PolygonId>,
    /// Where each region's members start, and where the last one's end.
    starts: Vec<usize>,
    has_seams: Vec<bool>,
}

impl Regions {
    pub(super) fn new(navmesh: &NavMesh) -> Self {
        let by_polygon = vec![NONE; navmesh.mesh.polygon_count()];
        let mut regions =
            Self { by_polygon, members: Vec::new(), starts: vec![0], has_seams: Vec::new() };
        for seed in navmesh.mesh.polygon_ids() {
            if regions.of(seed) == NONE {
                regions.grow(navmesh, seed);
            }
        }
        regions
    }

    fn grow(&mut self, navmesh: &NavMesh, seed: PolygonId) {
        let (region, (plane, facets)) = (self.len() as u32, navmesh.surfaces.get(seed));
        let belongs = |polygon: PolygonId| {
            let (own, own_facets) = navmesh.surfaces.get(polygon);
            let mut corners = navmesh.mesh.edges(polygon).iter().map(|edge| edge.origin);
            facets.is_empty()
                && own_facets.is_empty()
                && navmesh.view().area(polygon) == navmesh.view().area(seed)
                && corners.all(|at| (own.height(at) - plane.height(at)).abs() <= LEVEL)
        };
        let (mut done, mut has_seams) = (self.members.len(), false);
        self.members.push(seed);
        self.by_polygon[seed.index()] = region;
        while let Some(&polygon) = self.members.get(done) {
            for next in navmesh.mesh.edges(polygon).iter().filter_map(|edge| edge.neighbour()) {
                if self.of(next) == NONE && belongs(next) {
                    self.by_polygon[next.index()] = region;
                    self.members.push(next);
                }
                has_seams |= self.of(next) != region;
            }
            done += 1;
        }
        self.starts.push(done);
        self.has_seams.push(has_seams);
    }

    pub(super) fn len(&self) -> usize {
        self.has_seams.len()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = u32> + use<> {
        0..self.len() as u32
    }

    pub(super) fn of(&self, polygon: PolygonId) -> u32 {
        self.by_polygon[polygon.index()]
    }

    pub(super) fn members(&self, region: u32) -> &[PolygonId] {
        &self.members[self.starts[region as usize]..self.starts[region as usize + 1]]
    }

    /// Whether it is joined to another.
    pub(super) fn has_seams(&self, region: u32) -> bool {
        self.has_seams[region as usize]
    }

    /// The edges round `region`, ring by ring. `is_traced` is by edge, and may be shared between regions.
    pub(super) fn rings(
        &self,
        mesh: &Mesh,
        region: u32,
        is_traced: &mut [bool],
    ) -> Vec<Vec<EdgeId>> {
        let inner_twin = |id: EdgeId| {
            let edge = mesh.edge(id);
            edge.twin().filter(|_| edge.neighbour().is_some_and(|it| self.of(it) == region))
        };
        let mut rings = Vec::new();
        for first in self.members(region).iter().flat_map(|&polygon| mesh.edge_ids(polygon)) {
            let (mut ring, mut edge) = (Vec::new(), first);
            while inner_twin(edge).is_none()
                && !std::mem::replace(&mut is_traced[edge.index()], true)
            {
                ring.push(edge);
                edge = mesh.next(edge);
                while let Some(twin) = inner_twin(edge) {
                    edge = mesh.next(twin);
                }
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        rings
    }
}
