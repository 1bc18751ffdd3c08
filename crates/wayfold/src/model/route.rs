//! What a search gives back.

use crate::geometry::Spot;
use crate::{Directions, LinkKind, NodeIds, Order, Place, Point, Query, Reason, Up};

/// The answer to a [`Query`](crate::Query).
///
/// ```
/// # use wayfold::*;
/// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let query = Query::new([0.5, 0.0, 0.5], [50.0, 0.0, 0.5]);
/// let words = match Searcher::new().find_path(&world, &query)? {
///     Route::Complete(path) => format!("{} m", path.length),
///     Route::Partial(_, reason) | Route::Unreachable(reason) => reason.to_string(),
/// };
/// assert!(words.starts_with("the goal is 41"));
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub enum Route {
    /// The path reaches the goal.
    Complete(Path),
    /// The path gets as near as it can. This comes only when the query allows it.
    Partial(Path, Reason),
    /// There is no path.
    Unreachable(Reason),
}

impl Route {
    /// The path, whether complete or partial.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Complete(path) | Self::Partial(path, _) => Some(path),
            Self::Unreachable(_) => None,
        }
    }

    /// Why the goal was not reached, if it was not.
    pub fn reason(&self) -> Option<&Reason> {
        match self {
            Self::Complete(_) => None,
            Self::Partial(_, reason) | Self::Unreachable(reason) => Some(reason),
        }
    }
}

/// A way to walk.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Path {
    /// The polyline, on the surface. It has a point at each turn, change of slope, stop and end of
    /// a link, two at a step, and no others, unless it is smoothed. A path that goes nowhere has one point. On a graph it has one for
    /// each node passed, each bend of an edge and each end or stop between nodes, or none if there are no positions.
    pub points: Vec<Point>,
    /// The 3D length of `points`.
    pub length: f64,
    /// What was minimised: the length, by the filter's measure, times the cost of the areas crossed, or
    /// on a graph the sum of the edges' costs; plus the costs of ascent and of links.
    pub cost: f64,
    /// Whether no route costs less. It is not claimed for the algorithms that do not look for the
    /// best, for a route that area costs or heights may bend on a navmesh, for the order of over 13
    /// stops, for a smoothed route, or where a wide link might be crossed at a slightly better
    /// place.
    pub exact: bool,
    /// Each `via` stop that was reached, in turn, as its index in `points`; or in `nodes`, on a
    /// graph without positions.
    pub stops: Vec<usize>,
    /// If the query asked for the best order: which stop each of `stops` is, as an index in `via`.
    /// With [`Order::BestOpen`](crate::Order::BestOpen), `via.len()` stands for the goal.
    pub order: Vec<usize>,
    /// Which of the query's `other_goals` the path leads to, if it is not to its goal.
    pub other_goal: Option<usize>,
    /// The legs that are links, in turn.
    pub links: Vec<LinkLeg>,
    /// Of a smoothed path: the index of each point where there was no room for a curve, so that
    /// one has to stop and turn on the spot.
    pub pivots: Vec<usize>,
    /// The polygons crossed, in order, if the query asked for them.
    pub polygons: Vec<PolygonId>,
    /// On a graph, the ids of the nodes passed, in order.
    pub nodes: NodeIds,
    /// If the query asked for them.
    pub directions: Option<Box<Directions>>,
    /// How far the start moved to get onto the map.
    pub start_moved: f64,
    /// How far the last point is from the goal that was asked for.
    pub goal_moved: f64,
}

/// Names a polygon of one navmesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId(pub(crate) u32);

impl PolygonId {
    /// Its number, from 0.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// A leg of a [`Path`] that takes a link.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LinkLeg {
    /// The link's id.
    pub id: String,
    /// It leads from this point of the path to the next, counted as [`Path::stops`] are.
    pub point: usize,
    /// What taking it cost.
    pub cost: f64,
    /// The link's kind, if it has one.
    pub kind: Option<LinkKind>,
    /// The link's [`duration`](crate::Link::duration), if it has one.
    pub duration: Option<f64>,
}

impl LinkLeg {
    /// For a path that is put together again, such as from JSON.
    pub fn new(id: impl Into<String>, point: usize, cost: f64) -> Self {
        Self { id: id.into(), point, cost, kind: None, duration: None }
    }

    /// The seconds that it takes one who walks at `speed`.
    pub(crate) fn seconds(&self, speed: f64) -> f64 {
        self.duration.unwrap_or(if self.cost > 0.0 { self.cost / speed } else { 0.0 })
    }
}

/// A bare polyline, to follow. It costs its length.
impl From<Vec<Point>> for Path {
    fn from(points: Vec<Point>) -> Self {
        let step = |pair: &[Point]| Up::Y.spot(pair[0]).distance(Up::Y.spot(pair[1]));
        let length = points.windows(2).fold(0.0, |sum, pair| sum + step(pair));
        Self { points, length, cost: length, ..Self::default() }
    }
}

impl Path {
    /// The place of `query` that a complete path ends at.
    pub(crate) fn goal<'a>(&self, query: &'a Query) -> &'a Place {
        let last_stop = self.order.last().filter(|_| query.order == Order::BestOpen);
        let other = self.other_goal.map(|at| &query.other_goals[at]);
        other.or(last_stop.and_then(|&at| query.via.get(at))).unwrap_or(&query.to)
    }

    /// The path through `spots`, which was asked for between `ends`.
    pub(crate) fn along(spots: &[Spot], cost: f64, up: Up, ends: [&Place; 2]) -> Self {
        let moved = |place: &Place, end: Option<&Spot>| match (place, end) {
            (Place::Point(point), Some(&end)) => up.spot(*point).distance(end),
            _ => 0.0,
        };
        Self {
            cost,
            length: spots.windows(2).fold(0.0, |sum, pair| sum + pair[0].distance(pair[1])),
            points: spots.iter().map(|&spot| up.point(spot)).collect(),
            start_moved: moved(ends[0], spots.first()),
            goal_moved: moved(ends[1], spots.last()),
            ..Self::default()
        }
    }
}
