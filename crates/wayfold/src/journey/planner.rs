//! What each kind of map does for a query.

use super::Errand;
use crate::geometry::Vec2;
use crate::geometry::tolerance::{FOOTING, SURFACE};
use crate::query::Role;
use crate::work::{Exhausted, Work};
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

/// Searches on the surface of one map for one query, and builds the path as legs are added.
pub(crate) trait Planner {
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

    /// Whether a leg is found so fast that many legs beat one [`spread`](Self::spread).
    fn prefers_pairs(&self) -> bool;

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

    /// The station nearest to `aim` that can be walked to from one of `sources`.
    async fn closest(
        &mut self,
        sources: &[Self::Station],
        aim: &Place,
        work: &mut Work,
    ) -> Result<Self::Station, Exhausted>;

    /// Starts a search for the costs of many targets at once, which leaves the path alone.
    fn aim(&mut self, targets: &[Option<Self::Station>]);

    /// Lets that search set out from one more station, at a cost. Arrivals from it carry `tag`.
    fn seed(&mut self, at: Self::Station, cost: f64, tag: u32, errand: &mut Errand);

    /// Goes on with that search, telling `errand` of each arrival, until nothing is left below the
    /// errand's horizon. `None` if the slice ends first.
    fn spread(&mut self, errand: &mut Errand, work: &mut Work) -> Option<Result<(), Exhausted>>;

    /// The cost of the path so far.
    fn cost(&self) -> f64;

    /// Whether every search so far was exact.
    fn is_exact(&self) -> bool;

    /// The index that the path's present end will have in [`Path::points`].
    fn end_index(&self) -> usize;

    /// The path, which was asked for between `ends`, with what the map knows about it.
    fn finish(self, ends: [&Place; 2]) -> Path;
}
