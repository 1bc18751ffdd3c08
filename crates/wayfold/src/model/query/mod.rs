//! What a caller asks for. One query serves every kind of map.

mod algorithm;
mod filter;
mod measure;
mod place;

use std::ops::{Deref, DerefMut};

pub use algorithm::Algorithm;
pub use filter::{Filter, SnapLimits};
pub use measure::Measure;
pub(crate) use measure::Relief;
pub use place::Place;
pub(crate) use place::Role;

use crate::base::features::{HAS_MANY_GOALS, HAS_RELIEF, IS_BARE};
use crate::limits::{self, MAX_ORDERED_STOPS, MAX_STOPS};
use crate::{DirectionsOptions, Error, Smoothing};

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

/// A request for one route.
///
/// An option that the map cannot honour is an error, never ignored. Defaults suit every map. The
/// fields of its [`Filter`] can be named on the query itself.
///
/// ```
/// let mut query = wayfold::Query::new([1.0, 0.0, 1.0], [9.0, 0.0, 9.0]);
/// query.via.push([5.0, 0.0, 1.0].into());
/// query.partial = true;
/// query.radius = Some(0.4);
/// assert_eq!(query.filter.radius, Some(0.4));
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
    /// Who is asking.
    pub filter: Filter,
    /// Give a curve in place of corners.
    pub smooth: Option<Smoothing>,
    /// Give the walking time too, and the steps in which to tell the route, in [`Path::directions`].
    ///
    /// [`Path::directions`]: crate::Path::directions
    pub directions: Option<DirectionsOptions>,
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
            filter: Filter::default(),
            smooth: None,
            directions: None,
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
        if !HAS_MANY_GOALS && (self.order != Order::Given || !self.other_goals.is_empty()) {
            return Err(Error::left_out(
                "the query has a choice of goals or of their order",
                "navmesh",
            ));
        }
        if !HAS_RELIEF && (self.measure != Measure::Plan || self.ascent_cost != 0.0) {
            return Err(Error::left_out("the query counts heights", "relief"));
        }
        if IS_BARE && self.smooth.is_some() {
            return Err(Error::left_out("the query asks for a curve", "live-navmesh"));
        }
        match self.directions {
            Some(_) if IS_BARE => {
                return Err(Error::left_out("the query asks for directions", "live-navmesh"));
            }
            options => options.map_or(Ok(()), DirectionsOptions::check)?,
        }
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
        self.filter.check()
    }
}

impl Deref for Query {
    type Target = Filter;

    fn deref(&self) -> &Filter {
        &self.filter
    }
}

impl DerefMut for Query {
    fn deref_mut(&mut self) -> &mut Filter {
        &mut self.filter
    }
}

impl Filter {
    /// The query for this agent's route between two places.
    pub fn query(&self, from: impl Into<Place>, to: impl Into<Place>) -> Query {
        Query { filter: self.clone(), ..Query::new(from, to) }
    }
}

impl From<&Query> for Filter {
    fn from(query: &Query) -> Self {
        query.filter.clone()
    }
}
