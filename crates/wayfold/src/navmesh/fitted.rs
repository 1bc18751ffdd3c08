//! How a navmesh is fitted to a larger or less nimble agent.

use std::any::Any;

use super::disc::Disc;
use super::mesh::PolygonId;
use super::planner::is_plain;
use super::{Data, MeshView, build};
use crate::contract::{DOCKING, Fit, Scratch, SurfacePoint, Walkable};
use crate::geometry::tolerance::{GRAZE, UNDER_ASIDE};
use crate::geometry::{Spot, within};
use crate::model::areas::AreaCosts;
use crate::{AgentSize, Error, Path};

/// The search steps that shrinking counts as for each edge, and about the memory that each takes.
const STEPS_AN_EDGE: u64 = 32;
const BYTES_AN_EDGE: usize = 110;

/// How far a point in a square corner is from the nearest room, for each metre of radius, and a little more.
const OUT_OF_A_CORNER: f64 = 1.5;

impl Fit for Data {
    fn fitted(&self, agent: AgentSize, barriers: &[Vec<Spot>]) -> Result<Self, Error> {
        build::shrink(self.whole(), agent, barriers).map(Self::from)
    }

    fn effort(&self) -> u64 {
        STEPS_AN_EDGE * self.whole().mesh.edge_count() as u64
    }

    fn bytes(&self) -> usize {
        BYTES_AN_EDGE * self.whole().mesh.edge_count()
    }

    fn reach(&self, radius: f64) -> f64 {
        let excess = radius - self.navmesh.agent.radius;
        OUT_OF_A_CORNER * self.navmesh.source().map_or(excess, |it| it.kept_off) + UNDER_ASIDE
    }

    fn takes_unfitted(&self, radius: f64, aside: f64, area_costs: &AreaCosts) -> bool {
        is_plain(MeshView { area_costs, ..self.navmesh.view() }.rates())
            && Disc::takes(self.whole(), radius, aside)
    }

    fn as_any(&self) -> Option<&(dyn Any + Send + Sync)> {
        Some(self)
    }

    fn ground(&self, _: Option<f64>) -> Vec<[Spot; 3]> {
        let (navmesh, mut ground) = (self.whole(), Vec::new());
        navmesh.view().overlapping(&navmesh.polygon_boxes.bounds(), |polygon| {
            let outline =
                Vec::from_iter(navmesh.mesh.edges(polygon).iter().map(|edge| edge.origin));
            // A shrunk polygon keeps the whole facets of the one that it was cut from.
            for facet in navmesh.facets(polygon) {
                let part = within(&outline, &facet.map(|it| it.plan));
                let fan = part.windows(2).skip(1).map(|it| [part[0], it[0], it[1]]);
                ground.extend(fan.map(|corners| corners.map(|at| navmesh.spot(polygon, at))));
            }
        });
        ground
    }

    fn source_face(&self, face: usize) -> usize {
        let (navmesh, polygon) = (&self.navmesh, PolygonId(face as u32));
        let middle = navmesh.spot(polygon, navmesh.mesh.middle(polygon));
        let under =
            navmesh.source().and_then(|source| source.navmesh.view().snap(middle, &DOCKING));
        under.map_or(face, |it| it.polygon.index())
    }

    fn list_source_faces(&self, path: &mut Path) {
        let Some(source) = self.navmesh.source().map(|it| it.navmesh.view()) else { return };
        let (mut scratch, mut at) = (Scratch::default(), None::<SurfacePoint>);
        path.polygons.clear();
        for (number, &point) in path.points.iter().enumerate() {
            let spot = self.navmesh.up.spot(point);
            let from = at.filter(|_| !path.links.iter().any(|link| link.point + 1 == number));
            at = from.and_then(|from| source.arrival(from, spot, 2.0 * GRAZE, &mut scratch));
            if at.is_some() {
                path.polygons.extend(scratch.caster.pieces().iter().map(|it| PolygonId(it.face)));
            } else {
                at = source.surface_point(spot, &DOCKING, &mut scratch);
                path.polygons.extend(at.map(|it| PolygonId(it.face)));
            }
        }
        path.polygons.dedup();
    }
}
