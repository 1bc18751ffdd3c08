//! What a caller asks for. One query serves every kind of map.

mod algorithm;
mod place;

use std::collections::BTreeMap;

pub use algorithm::Algorithm;
pub use place::Place;
pub(crate) use place::Role;

use crate::limits::{self, MAX_ORDERED_STOPS, MAX_STOPS};
use crate::{Error, Smoothing, areas};

/// In what order a route passes its stops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// As they are listed.
    #[default]
    Given,
    /// The order that costs least, ending at the goal. For a closed round, make the goal the start.
    /// It is exact for up to 13 stops, and found by local search for more.
    Best,
    /// As `Best`, but the goal is one more stop, and the route ends at whichever suits it.
    BestOpen,
}

/// How far an end may move to get onto the map, in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SnapLimits {
    /// In plan view. The default is 1.
    pub aside: f64,
    /// Down to a floor below the point. The default is 2.
    pub below: f64,
    /// Up to a floor above the point. The default is 1.
    pub above: f64,
}

impl Default for SnapLimits {
    fn default() -> Self {
        Self { aside: 1.0, below: 2.0, above: 1.0 }
    }
}

/// A request for one route.
///
/// An option that the map cannot honour is an error, never ignored. Defaults suit every map.
///
/// ```
/// let mut query = wayfold::Query::new([1.0, 0.0, 1.0], [9.0, 0.0, 9.0]);
/// query.via.push([5.0, 0.0, 1.0].into());
/// query.partial = true;
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start.
    pub from: Place,
    /// The goal.
    pub to: Place,
    /// Other goals that would do as well. The route goes to whichever costs least to reach.
    pub other_goals: Vec<Place>,
    /// Stops to pass on the way.
    pub via: Vec<Place>,
    /// In what order to pass them.
    pub order: Order,
    /// How to search.
    pub algorithm: Algorithm,
    /// When the goal cannot be reached, go to the reachable point nearest to it.
    pub partial: bool,
    /// The most search steps to spend on the whole route, as [`Searcher::work`] counts them.
    ///
    /// [`Searcher::work`]: crate::Searcher::work
    pub budget: Option<u64>,
    /// How far ends and stops may move to get onto the map.
    pub snap: SnapLimits,
    /// The agent's whole radius. A grid honours any, and a navmesh one up to the radius that it
    /// records. `None` means the radius of the map's [`agent`](crate::Map::agent).
    pub radius: Option<f64>,
    /// The cost of a metre in each area. One that is not listed has the map's
    /// [default](crate::Map::areas).
    pub area_costs: BTreeMap<u8, f64>,
    /// Areas to keep off.
    pub excluded_areas: Vec<u8>,
    /// The ids of obstacles to pass through, such as the vehicle's own.
    pub ignore: Vec<String>,
    /// Whether the vehicle carries a load. It keeps off the edges of a graph whose
    /// [`LoadRestriction`](crate::LoadRestriction) bars it.
    pub loaded: bool,
    /// Grids: allow diagonal steps. On by default.
    pub diagonal: bool,
    /// Grids: leave the cell centres and take the true shortest route.
    pub any_angle: bool,
    /// Give a curve in place of corners.
    pub smooth: Option<Smoothing>,
    /// Navmeshes: list the polygons that the route crosses in [`Path::polygons`].
    ///
    /// [`Path::polygons`]: crate::Path::polygons
    pub polygons: bool,
    /// When the ends are on different islands, also work out where those come closest. That takes
    /// far longer than a search.
    pub explain: bool,
}

impl Query {
    /// The shortest route between two places, with every option at its default.
    pub fn new(from: impl Into<Place>, to: impl Into<Place>) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            other_goals: Vec::new(),
            via: Vec::new(),
            order: Order::Given,
            algorithm: Algorithm::Auto,
            partial: false,
            budget: None,
            snap: SnapLimits::default(),
            radius: None,
            area_costs: BTreeMap::new(),
            excluded_areas: Vec::new(),
            ignore: Vec::new(),
            loaded: false,
            diagonal: true,
            any_angle: false,
            smooth: None,
            polygons: false,
            explain: false,
        }
    }

    /// The start, each stop and each goal, with what a message calls them.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Role, &Place)> {
        let others = self.other_goals.iter().enumerate().map(|(at, it)| (Role::OtherGoal(at), it));
        [(Role::Start, &self.from)].into_iter().chain(self.targets()).chain(others)
    }

    pub(crate) fn place(&self, role: Role) -> &Place {
        match role {
            Role::Start => &self.from,
            Role::Stop(index) => &self.via[index],
            Role::OtherGoal(index) => &self.other_goals[index],
            _ => &self.to,
        }
    }

    fn stops(&self) -> impl Iterator<Item = (Role, &Place)> {
        self.via.iter().enumerate().map(|(index, place)| (Role::Stop(index), place))
    }

    /// Refuses an algorithm that is neither `auto` nor one of those that `map` has.
    pub(crate) fn check_algorithm(&self, map: &str, has: &[Algorithm]) -> Result<(), Error> {
        if self.algorithm == Algorithm::Auto || has.contains(&self.algorithm) {
            return Ok(());
        }
        let names: Vec<String> = has.iter().map(Algorithm::to_string).collect();
        let (asked, names) = (self.algorithm, names.join(", "));
        Err(Error::query(format!(
            "the algorithm {asked} is not for {map}; choose one of auto, {names}"
        )))
    }

    /// Where each leg of the route ends.
    fn targets(&self) -> impl Iterator<Item = (Role, &Place)> {
        self.stops().chain([(Role::Goal, &self.to)])
    }

    /// Checks what does not depend on the kind of map.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let most_stops = if self.order == Order::Given { MAX_STOPS } else { MAX_ORDERED_STOPS };
        limits::check_count("stops", self.via.len(), most_stops)?;
        limits::check_count("goals", self.other_goals.len(), MAX_STOPS)?;
        if self.order != Order::Given && !self.other_goals.is_empty() {
            return Err(Error::query(
                "the best order of stops needs one goal, not a choice of them",
            ));
        }
        self.places().try_for_each(|(role, place)| place.check(role))?;
        self.smooth.map_or(Ok(()), Smoothing::check)?;
        check_settings(self.radius, &self.snap, &self.area_costs)
    }
}

pub(crate) fn check_settings(
    radius: Option<f64>,
    snap: &SnapLimits,
    area_costs: &BTreeMap<u8, f64>,
) -> Result<(), Error> {
    let distances = [
        ("radius", radius.unwrap_or(0.0)),
        ("snap.aside", snap.aside),
        ("snap.below", snap.below),
        ("snap.above", snap.above),
    ];
    let fault = (area_costs.iter().find_map(|(&area, &cost)| areas::cost_fault(area, cost)))
        .or_else(|| {
            distances.into_iter().find_map(|(name, value)| limits::distance_fault(name, value))
        });
    fault.map_or(Ok(()), |fault| Err(Error::query(fault)))
}
