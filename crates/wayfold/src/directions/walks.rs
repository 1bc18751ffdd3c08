//! A level part of a route as a few straight walks, by the method of Douglas and Peucker (1973).

use super::{Manoeuvre, Part};
use crate::model::track::Track;

/// A person takes a line for straight if it strays by no more metres than this.
const STRAIGHT: f64 = 0.5;

/// The walks from one point of `track` to another.
pub(super) fn between(track: &Track, ends: [usize; 2]) -> Vec<Part> {
    let (mut walks, mut waiting) =
        (Vec::new(), Vec::from_iter((ends[0] < ends[1]).then_some(ends)));
    while let Some(ends @ [from, to]) = waiting.pop() {
        let [a, b] = ends.map(|at| track.spots[at].plan);
        let strays = (from + 1..to).map(|at| (track.spots[at].plan.distance_to_segment(a, b), at));
        match strays.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|it| it.0 > STRAIGHT) {
            Some((_, corner)) => waiting.extend([[corner, to], [from, corner]]),
            None => walks.push(Part { ends, manoeuvre: Manoeuvre::Walk }),
        }
    }
    walks
}
