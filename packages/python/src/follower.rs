//! Walking a route, and sampling it by distance.

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use wayfold::{LinkLeg, MotionEvent, Pace, Path, Pose, Track};

use crate::arrays::{self, Rows, read_list, read_rows};
use crate::error::Result;
use crate::value;

/// An event's name, its stop and its link.
type Event = (&'static str, Option<usize>, Option<String>);

#[pyclass(module = "wayfold._native")]
pub(crate) struct Follower {
    follower: wayfold::Follower,
}

#[pymethods]
impl Follower {
    /// It takes a route's parts, since one that was pickled has nothing else.
    #[new]
    fn new(
        points: PyReadonlyArray2<'_, f64>,
        marks: [Vec<usize>; 3],
        links: Vec<(String, usize, f64, Option<f64>)>,
        up: &str,
    ) -> Result<Self> {
        let mut path = Path::from(read_rows(&points));
        [path.stops, path.order, path.pivots] = marks;
        for (id, point, cost, duration) in links {
            path.links.push_mut(LinkLeg::new(id, point, cost)).duration = duration;
        }
        let (track, pace) = (Track::new(&path, value::up(up)?)?, Pace::default());
        Ok(Self { follower: wayfold::Follower::new(track, pace)? })
    }

    fn set_pace(
        &mut self,
        speed: Option<f64>,
        turn_rate: Option<f64>,
        look_ahead: Option<f64>,
    ) -> Result<()> {
        Ok(self.follower.set_pace(self.follower.pace().with(speed, turn_rate, look_ahead))?)
    }

    fn advance(&mut self, seconds: f64) -> Result<Vec<Event>> {
        let parts = |event: MotionEvent| match (event.name(), event) {
            (name, MotionEvent::Stop(stop)) => (name, Some(stop), None),
            (name, MotionEvent::LinkEntered(id) | MotionEvent::LinkLeft(id)) => {
                (name, None, Some(id))
            }
            (name, _) => (name, None, None),
        };
        Ok(self.follower.advance(seconds)?.into_iter().map(parts).collect())
    }

    /// The position and the heading.
    fn pose<'py>(&self, py: Python<'py>) -> Rows<'py> {
        poses(py, [self.follower.pose()])
    }

    fn distance(&self) -> f64 {
        self.follower.distance()
    }

    fn has_arrived(&self) -> bool {
        self.follower.has_arrived()
    }

    /// A position and a heading for each of `distances`.
    fn sample<'py>(&self, distances: PyReadonlyArray1<'py, f64>) -> Rows<'py> {
        let py = distances.py();
        poses(py, read_list(Some(distances)).into_iter().map(|it| self.follower.track().sample(it)))
    }
}

fn poses(py: Python<'_>, poses: impl IntoIterator<Item = Pose>) -> Rows<'_> {
    arrays::points(py, poses.into_iter().flat_map(|pose| [pose.position, pose.heading]))
}
