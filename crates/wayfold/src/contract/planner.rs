//! What each kind of map does for a query.

use super::{LinkSearch, TargetSet};
use crate::base::work::{Exhausted, Work};
use crate::geometry::Vec2;
use crate::geometry::tolerance::{FOOTING, SURFACE};
use crate::model::query::Role;
use crate::{Error, Path, Place, Reason, SnapLimits};

/// The end of a link was snapped when it was put. If it now had to move, an obstacle is on it.
pub(crate) const DOCKING: SnapLimits =
    SnapLimits { aside: SURFACE, below: FOOTING, above: FOOTING };

/// How one leg ended.
pub(crate) enum LegEnd {
    /// It was added whole.
    Arrived,
    /// The budget ran out. The leg was added as far as the search had got toward its end.
    Stopped,
    /// There is no way. Nothing was added.
    Barred(Reason),
}

/// Finds places on one map, for one query.
pub(crate) trait Locator {
    /// A place that has been found on the map.
    type Station: Copy;

    /// Finds `place` on the map, or says why it is not on it.
    fn locate(&mut self, role: Role, place: &Place)
    -> Result<Result<Self::Station, Reason>, Error>;

    /// Finds the end of a link, unless it is covered.
    fn dock(&mut self, end: &Place) -> Option<Self::Station>;

    /// No way on the surface leads from one island to another.
    fn island(&self, station: Self::Station) -> u32;

    /// Where `station` is, in units of the planner's choice.
    fn plan(&self, station: Self::Station) -> Vec2;

    /// No way costs less than this for each of those units between its ends.
    fn least_rate(&self) -> f64;

    /// Whether routes can pass any point, and not just the centres of cells.
    fn is_continuous(&self) -> bool {
        true
    }

    /// Where `station` is in plan view, in metres.
    fn in_map_plan(&self, station: Self::Station) -> Vec2 {
        self.plan(station)
    }
}

/// Searches from one station to another, and builds the path as legs are added.
pub(crate) trait LegSearch: Locator {
    /// Starts the path afresh.
    fn begin(&mut self, start: Self::Station);

    /// Adds the way from `from`, where the path now ends, to `to`.
    async fn add_leg(
        &mut self,
        from: Self::Station,
        to: Self::Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error>;

    /// Adds a leg that leaves the surface, at no cost.
    fn jump(&mut self, to: Self::Station);

    /// The cost of the path so far.
    fn cost(&self) -> f64;

    /// Whether every search so far was exact.
    fn is_exact(&self) -> bool;

    /// The index that the path's present end will have in [`Path::points`].
    fn end_index(&self) -> usize;

    /// The path, which was asked for between `ends`, with what the map knows about it.
    fn finish(&self, ends: [&Place; 2]) -> Path;
}

/// Finds where a partial route ends.
pub(crate) trait ClosestSearch: Locator {
    /// The station nearest to `aim` that can be walked to from one of `sources`.
    async fn closest(
        &mut self,
        sources: &[Self::Station],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Self::Station, Exhausted>;
}

/// Searches for many targets at once, from many sources.
pub(crate) trait MultiSearch: Locator {
    /// Whether a leg is found so fast that many legs beat one [`spread`](Self::spread).
    fn prefers_pairs(&self) -> bool;

    /// Starts a search for the costs of many targets at once, which leaves the path alone.
    fn aim(&mut self, targets: &[Option<Self::Station>]);

    /// Has later searches find the costs from their targets to their sources. That takes nothing where each way costs
    /// what its reverse does. Says whether it can.
    fn turn_round(&mut self) -> bool;

    /// Adds the way that the last search found from its source `from` to a target, and says whether it could.
    fn add_spread(&mut self, from: Self::Station, target: usize, to: Self::Station) -> bool;

    /// Lets that search set out from one more station, at a cost. Arrivals from it carry `tag`.
    fn seed(&mut self, at: Self::Station, cost: f64, tag: u32, target_set: &mut TargetSet);

    /// Goes on with that search, telling `target_set` of each arrival, until nothing is left below the
    /// set's horizon. `None` if the slice ends first.
    fn spread(
        &mut self,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>>;
}

/// All that routing needs of a kind of map.
pub(crate) trait Planner: LegSearch + ClosestSearch + MultiSearch + LinkSearch {}

impl<P: LegSearch + ClosestSearch + MultiSearch + LinkSearch> Planner for P {}

/// Something to do with the planner of whatever kind of map there is.
pub(crate) trait Job {
    type Output;

    async fn run<P: Planner>(self, planner: P, work: &mut Work) -> Result<Self::Output, Error>;
}
