//! A world as one question finds it, and the checking of routes against it.

mod check;
mod goals;
#[cfg(feature = "graph")]
mod lanes;

pub use check::Obstruction;

use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Spot;
use crate::kinds::{MapView, Surface};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::{Error, Filter, Place, Point, Reason, SnapLimits, Up, World};

/// One question's view of the world.
pub(crate) struct Probe<'a> {
    pub(crate) world: &'a World,
    pub(crate) view: MapView<'a>,
    pub(crate) area_costs: &'a AreaCosts,
    pub(crate) filter: &'a Filter,
    pub(crate) scratch: &'a mut Scratch,
}

impl Probe<'_> {
    pub(crate) fn up(&self) -> Up {
        self.world.map().up()
    }

    /// As [`NavMesh::onto_polygons`](crate::NavMesh::onto_polygons), on any map.
    pub(crate) fn onto_polygons(&self, spot: Spot) -> Spot {
        #[cfg(feature = "bare-navmesh")]
        if let Some(navmesh) = self.world.map().live_navmesh() {
            return navmesh.onto_polygons(spot, &self.filter.snap);
        }
        spot
    }

    pub(crate) fn spot(&self, role: Role, point: Point) -> Result<Spot, Error> {
        Place::Point(point).check(role)?;
        #[cfg(feature = "graph")]
        if let MapView::Lanes(graph) = self.view
            && !graph.has_positions()
        {
            return Err(Error::query(format!(
                "{role} is a point, but this graph has no positions"
            )));
        }
        Ok(self.up().spot(point))
    }

    pub(crate) fn nearest(&mut self, point: Spot) -> Option<Spot> {
        match &self.view {
            MapView::Surface(surface) => surface.nearest_open(point, self.scratch),
            #[cfg(feature = "graph")]
            MapView::Lanes(graph) => graph.nearest_open(point),
        }
    }

    /// Lets `ask` work from where `point` lands. `what` is what a graph cannot give.
    pub(crate) fn on_surface<T>(
        &mut self,
        what: &str,
        point: Point,
        limits: &SnapLimits,
        ask: impl FnOnce(&Surface, SurfacePoint, &mut Scratch) -> T,
    ) -> Result<Result<T, Reason>, Error> {
        let MapView::Surface(surface) = &self.view else {
            return Err(Error::query(format!("{what} needs a surface, and this map is a graph")));
        };
        let spot = self.spot(Role::Start, point)?;
        Ok(match surface.surface_point(spot, limits, self.scratch) {
            Some(at) => Ok(ask(surface, at, self.scratch)),
            None => Err(Reason::off_map(
                Role::Start,
                spot,
                self.nearest(spot).unwrap_or(spot),
                self.up(),
            )),
        })
    }
}
