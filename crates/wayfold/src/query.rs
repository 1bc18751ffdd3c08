//! What a caller asks for. One query serves every kind of map.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::limits::{self, MAX_AREA_COST, MAX_STOPS};
use crate::{Error, Point};

/// An end of a route, or a stop on it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// A position in the map's own axes. It is snapped onto the map.
    Point(Point),
    /// A node of a graph, by id.
    Node(String),
}

impl Place {
    /// The point, on a `map` that has no named nodes.
    #[inline]
    pub(crate) fn point(&self, role: Role, map: &str) -> Result<Point, Error> {
        match self {
            Self::Point(point) => Ok(*point),
            Self::Node(id) => Err(Error::query(format!(
                "{role} is {id:?}, but {map} has no named nodes; give a point, as x, y, z"
            ))),
        }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl From<&str> for Place {
    fn from(id: &str) -> Self {
        Self::Node(id.to_owned())
    }
}

/// How to search. It parses from, and displays as, its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact search that the map allows. It uses the index, if there is one.
    #[default]
    Auto,
    /// Navmeshes: exact any-angle search, without the index.
    Polyanya,
    /// Navmeshes: A* over polygons, then string pulling. The route can be longer than the best.
    Funnel,
    /// Grids and graphs: A*. Exact.
    AStar,
    /// Grids and graphs: Dijkstra's search. Exact.
    Dijkstra,
    /// Grids whose cells all cost the same: jump point search. Exact.
    Jps,
    /// Grids and graphs: breadth-first search. It finds the fewest steps, whatever they cost.
    Bfs,
    /// Grids and graphs: depth-first search. It finds some route, often a very long one.
    Dfs,
}

impl Algorithm {
    pub(crate) const NAMES: [(Self, &'static str); 8] = [
        (Self::Auto, "auto"),
        (Self::Polyanya, "polyanya"),
        (Self::Funnel, "funnel"),
        (Self::Jps, "jps"),
        (Self::AStar, "astar"),
        (Self::Dijkstra, "dijkstra"),
        (Self::Bfs, "bfs"),
        (Self::Dfs, "dfs"),
    ];
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = Self::NAMES.iter().find(|(algorithm, _)| algorithm == self);
        f.pad(entry.map_or("", |(_, name)| name))
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let entry = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        entry.map(|(algorithm, _)| *algorithm).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name).join(", ");
            Error::query(format!("there is no algorithm {text:?}; choose one of {names}"))
        })
    }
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
    /// Stops to pass on the way, in order.
    pub via: Vec<Place>,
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
    /// The cost of a metre in each area. An area that is not listed costs 1.
    pub area_costs: BTreeMap<u8, f64>,
    /// Grids: allow diagonal steps. On by default.
    pub diagonal: bool,
    /// Grids: leave the cell centres and take the true shortest route.
    pub any_angle: bool,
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
            via: Vec::new(),
            algorithm: Algorithm::Auto,
            partial: false,
            budget: None,
            snap: SnapLimits::default(),
            radius: None,
            area_costs: BTreeMap::new(),
            diagonal: true,
            any_angle: false,
            polygons: false,
            explain: false,
        }
    }

    /// The start, each stop and the goal, with what a message calls them.
    pub(crate) fn places(&self) -> impl Iterator<Item = (Role, &Place)> {
        std::iter::once((Role::Start, &self.from)).chain(self.targets())
    }

    pub(crate) fn stops(&self) -> impl Iterator<Item = (Role, &Place)> {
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
    pub(crate) fn targets(&self) -> impl Iterator<Item = (Role, &Place)> {
        self.stops().chain([(Role::Goal, &self.to)])
    }

    /// Checks what does not depend on the kind of map.
    pub(crate) fn validate(&self) -> Result<(), Error> {
        limits::check_count("stops", self.via.len(), MAX_STOPS)?;
        for (role, place) in self.places() {
            if let Place::Point(point) = place
                && let Some(fault) = limits::coordinate_fault(point)
            {
                return Err(Error::query(format!("{role} {fault}")));
            }
        }
        let usable = 1.0 / MAX_AREA_COST..=MAX_AREA_COST;
        if let Some((area, cost)) = self.area_costs.iter().find(|(_, cost)| !usable.contains(cost))
        {
            return Err(Error::query(format!(
                "area {area} has the cost {cost}, but it must be from {:e} to {:e}",
                usable.start(),
                usable.end()
            )));
        }
        let distances = [
            ("radius", self.radius.unwrap_or(0.0)),
            ("snap.aside", self.snap.aside),
            ("snap.below", self.snap.below),
            ("snap.above", self.snap.above),
        ];
        match distances.into_iter().find_map(|(name, value)| limits::distance_fault(name, value)) {
            Some(fault) => Err(Error::query(fault)),
            None => Ok(()),
        }
    }
}

/// Which of a query's places is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Stop(usize),
    Goal,
}

impl Role {
    pub(crate) fn stop(self) -> Option<usize> {
        match self {
            Self::Stop(index) => Some(index),
            Self::Start | Self::Goal => None,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("the start"),
            Self::Stop(index) => write!(f, "the stop via[{index}]"),
            Self::Goal => f.write_str("the goal"),
        }
    }
}
