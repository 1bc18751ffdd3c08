//! What a crowd must know of a kind of map to put agents on it.

use super::filters::{FilteredWorld, Filters};
use super::options::AgentOptions;
use super::task::Task;
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Spot;
use crate::model::query::Role;
use crate::{Error, Filter, Map, Place, Reason, Searcher, World};

/// An outer error is for bad input. An inner one says that the place is off the map.
pub(crate) trait Placement {
    /// Refuses a place that the map cannot have.
    fn check_place(&self, world: &World, role: Role, place: &Place) -> Result<(), Error>;

    /// Whether an agent can leave the floor at its goal.
    fn lets_leave(&self) -> bool {
        true
    }

    /// The filter that an agent's routes obey, unless its options do not suit the map.
    fn filter(&self, map: &Map, options: &AgentOptions) -> Result<Filter, Error>;

    /// How far from an obstacle's own outline it can block a route.
    fn margin(&self, map: &Map, filter: &Filter) -> f64;

    /// Where a new agent that is put at `place` stands.
    fn locate(
        &self,
        place: &Place,
        filtered: &FilteredWorld,
        scratch: &mut Scratch,
    ) -> Result<Result<SurfacePoint, Reason>, Error>;

    /// Where an agent that was at `spot` in `old` stands on the map of `new`. `bare` is that map
    /// with no obstacles.
    fn relocate(
        &self,
        spot: Spot,
        old: &FilteredWorld,
        new: &FilteredWorld,
        bare: &World,
        scratch: &mut Scratch,
    ) -> Result<Result<Spot, Reason>, Error>;
}

impl dyn Placement {
    pub(crate) fn check_task(&self, world: &World, task: &Task) -> Result<(), Error> {
        if matches!(task, Task::GoToAny { leaves: true, .. }) && !self.lets_leave() {
            return Err(Error::query("leave is for walkers; a vehicle stays until it is removed"));
        }
        task.check(|role, place| {
            place.check(role)?;
            self.check_place(world, role, place)
        })
    }

    /// The number among `filters` of the one for these options, which is added if it is not there.
    pub(super) fn find_filter(
        &self,
        filters: &mut Filters,
        world: &World,
        options: &AgentOptions,
        searcher: &mut Searcher,
    ) -> Result<usize, Error> {
        let filter = self.filter(world.map(), options)?;
        let margin = self.margin(world.map(), &filter);
        filters.find_or_add(world, filter, margin, searcher)
    }
}

/// The [`margin`](Placement::margin) on a map that keeps to the outlines of obstacles.
pub(crate) fn exact_margin(map: &Map) -> f64 {
    1.1 * map.agent().radius + 0.01
}
