//! A path measured along its length.

use crate::base::sort::Sort;
use crate::geometry::{Spot, Vec2};
use crate::model::query::Role;
use crate::{Error, LinkLeg, Path, Place, Point, Up};

/// A place, and the way that something there faces.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The place.
    pub position: Point,
    /// A level unit vector.
    pub heading: Point,
}

impl Pose {
    pub(crate) fn new(up: Up, spot: Spot, heading: Vec2) -> Self {
        Self { position: up.point(spot), heading: up.point(Spot { plan: heading, height: 0.0 }) }
    }
}

/// A path, to be sampled by distance.
///
/// ```
/// use wayfold::{Path, Track, Up};
///
/// let path = Path::from(vec![[0.0, 0.0, 0.0], [4.0, 0.0, 0.0], [4.0, 0.0, 4.0]]);
/// let pose = Track::new(&path, Up::Y)?.sample(5.0);
/// assert_eq!((pose.position, pose.heading), ([4.0, 0.0, 1.0], [0.0, 0.0, 1.0]));
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Track {
    pub(crate) up: Up,
    /// There is at least one.
    pub(crate) spots: Vec<Spot>,
    /// Of each, from the start.
    pub(crate) distances: Vec<f64>,
    /// What happens at points, in turn.
    pub(crate) marks: Vec<(usize, Mark)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    Stop(usize),
    Pivot,
    /// It leads to the next point.
    Link(LinkLeg),
}

impl Track {
    /// `up` is that of the path's map.
    ///
    /// # Errors
    /// If the path has no points, or a bad one.
    pub fn new(path: &Path, up: Up) -> Result<Self, Error> {
        let mut points = path.points.iter().enumerate();
        points.try_for_each(|(at, point)| Place::from(point).check(Role::Listed("points", at)))?;
        let spots: Vec<Spot> = path.points.iter().map(|&point| up.spot(point)).collect();
        if spots.is_empty() {
            return Err(Error::query("a path with no points cannot be followed"));
        }
        let lengths = (0..spots.len()).map(|at| spots[at.saturating_sub(1)].distance(spots[at]));
        let distances = crate::base::random::running_sums(lengths);

        let number = |turn: usize| path.order.get(turn).copied().unwrap_or(turn);
        let mut marks: Vec<_> =
            path.stops.iter().zip(0..).map(|(&at, turn)| (at, Mark::Stop(number(turn)))).collect();
        marks.extend(path.pivots.iter().map(|&at| (at, Mark::Pivot)));
        marks.extend(path.links.iter().map(|leg| (leg.point, Mark::Link(leg.clone()))));
        marks.arrange_by_key(|mark| mark.0);
        let last_needed =
            |(at, mark): &(usize, Mark)| at.saturating_add(matches!(mark, Mark::Link(_)).into());
        match marks.iter().map(last_needed).find(|&at| at >= spots.len()) {
            Some(at) => Err(Error::query(format!(
                "the path names its point {at}, but has only {}",
                spots.len()
            ))),
            None => Ok(Self { up, spots, distances, marks }),
        }
    }

    /// The 3D length, links included.
    pub fn length(&self) -> f64 {
        self.distances[self.distances.len() - 1]
    }

    /// The pose that far along; or at the start or the end, for a distance beyond them.
    pub fn sample(&self, distance: f64) -> Pose {
        Pose::new(self.up, self.spot(distance), self.direction(self.line_at(distance)))
    }

    /// The first point of the line that `distance` is on. At a point, that is the line from it.
    #[inline]
    pub(crate) fn line_at(&self, distance: f64) -> usize {
        self.distances.partition_point(|&passed| passed <= distance).saturating_sub(1)
    }

    #[inline]
    pub(crate) fn spot(&self, distance: f64) -> Spot {
        let at = self.line_at(distance);
        let Some(&next) = self.spots.get(at + 1).filter(|_| distance > self.distances[at]) else {
            return self.spots[at];
        };
        self.spots[at].lerp(
            next,
            (distance - self.distances[at]) / (self.distances[at + 1] - self.distances[at]),
        )
    }

    /// The direction of the line from a point, or of the nearest that has one in plan view.
    pub(crate) fn direction(&self, from: usize) -> Vec2 {
        let last = self.spots.len() - 1;
        let lines = (from..last).chain((0..from.min(last)).rev());
        let mut steps = lines.map(|at| self.spots[at + 1].plan - self.spots[at].plan);
        steps.find(|step| step.length_squared() > 0.0).map_or(Vec2::new(1.0, 0.0), Vec2::unit)
    }

    /// The lines between two distances, each with the distance at which it starts.
    pub(crate) fn lines(&self, [from, to]: [f64; 2]) -> impl Iterator<Item = (f64, [Spot; 2])> {
        let firsts = (self.line_at(from)..self.spots.len() - 1)
            .take_while(move |&at| self.distances[at] < to);
        firsts.map(move |at| {
            let start = if self.distances[at] < from { self.spot(from) } else { self.spots[at] };
            let end = if self.distances[at + 1] > to { self.spot(to) } else { self.spots[at + 1] };
            (self.distances[at].max(from), [start, end])
        })
    }

    /// The way to face at `distance` so as to look at the point at `ahead`.
    pub(crate) fn outlook(&self, distance: f64, ahead: f64) -> Option<Vec2> {
        let step = self.spot(ahead).plan - self.spot(distance).plan;
        (step.length() > crate::geometry::tolerance::GRAZE).then(|| step.unit())
    }
}
