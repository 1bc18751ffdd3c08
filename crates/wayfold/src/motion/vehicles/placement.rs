//! Putting vehicles on a graph's lanes.

use super::map_kinds::{bare_lanes, lanes};
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Spot;
use crate::model::query::Role;
use crate::motion::agents::{AgentOptions, FilteredWorld, Placement, exact_margin};
use crate::{Error, Filter, Map, Place, Reason, SnapLimits, World};

pub(crate) struct OnLanes;

impl Placement for OnLanes {
    fn check_place(&self, world: &World, role: Role, place: &Place) -> Result<(), Error> {
        bare_lanes(world.map())?.locate(role, place, &SnapLimits::default()).map(drop)
    }

    fn filter(&self, _: &Map, options: &AgentOptions) -> Result<Filter, Error> {
        if options.smooth.is_some() {
            return Err(Error::query(
                "smooth is not for agents on a graph, which keep to the lanes",
            ));
        }
        if options.player || !options.pushable || options.priority != 0 {
            return Err(Error::query(
                "player, pushable and priority are for walkers; on a graph, hold a vehicle to keep it where it is",
            ));
        }
        Ok(options.filter.clone())
    }

    fn lets_leave(&self) -> bool {
        false
    }

    fn margin(&self, map: &Map, _: &Filter) -> f64 {
        exact_margin(map)
    }

    fn locate(
        &self,
        place: &Place,
        filtered: &FilteredWorld,
        _: &mut Scratch,
    ) -> Result<Result<SurfacePoint, Reason>, Error> {
        let found =
            lanes(&filtered.view())?.locate_spot(Role::Start, place, &filtered.filter.snap)?;
        Ok(found.map(|spot| SurfacePoint { face: 0, spot: spot.unwrap_or_default() }))
    }

    fn relocate(
        &self,
        spot: Spot,
        _: &FilteredWorld,
        new: &FilteredWorld,
        bare: &World,
        _: &mut Scratch,
    ) -> Result<Result<Spot, Reason>, Error> {
        let place = bare.map().up().point(spot).into();
        let found =
            lanes(&new.view_of(bare))?.locate_spot(Role::Start, &place, &new.filter.snap)?;
        Ok(found.map(|it| it.unwrap_or(spot)))
    }
}
