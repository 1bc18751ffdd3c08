//! The points that a curve is drawn through.

use super::room::Room;
use crate::contract::SurfacePoint;
use crate::geometry::tolerance::{GRAZE, STRAIGHT};
use crate::geometry::{Profile, Spot};
use crate::model::query::Relief;

#[derive(Clone, Copy)]
pub(super) struct Knot {
    pub(super) at: SurfacePoint,
    /// Which of the run's points it is.
    pub(super) index: usize,
    /// How many of the path's stops are here.
    pub(super) stops: usize,
}

/// The ends, stops and turns of one unbroken run of a path, each once. On a graph a change of slope
/// counts too, as there is no surface to find it again by.
pub(super) fn of_run(room: &mut Room, run: &[(Spot, usize)]) -> Vec<Knot> {
    let mut knots = vec![Knot { at: room.surface_point(run[0].0), index: 0, stops: run[0].1 }];
    for (index, &(spot, stops)) in run.iter().enumerate().skip(1) {
        let count = knots.len();
        let last = &mut knots[count - 1];
        if last.at.spot.plan.distance(spot.plan) <= GRAZE {
            last.stops += stops;
            continue;
        }
        let is_on_line = |&(next, _): &(Spot, usize)| match room {
            Room::Surface(..) => {
                spot.plan.distance_to_segment(last.at.spot.plan, next.plan) <= STRAIGHT
            }
            Room::Lanes { .. } => {
                last.at.spot.distance(spot) + spot.distance(next) - last.at.spot.distance(next)
                    <= 1e-12
            }
        };
        if stops > 0 || !run.get(index + 1).is_some_and(is_on_line) {
            let walked = room.check(last.at, &[spot.plan], &[last.at.spot, spot]);
            knots.push(Knot {
                at: walked.unwrap_or_else(|_| room.surface_point(spot)),
                index,
                stops,
            });
        }
    }
    knots
}

/// Drops each knot of a grid's route that a straight line, which costs no more, can skip.
pub(super) fn straighten(room: &mut Room, knots: &mut Vec<Knot>, relief: Relief) {
    let Some((surface, scratch)) = room.cells() else { return };
    let mut profile = None;
    let mut cost = |from: SurfacePoint, to: SurfacePoint| {
        let is_clear =
            surface.cast(from, [from.spot.plan, to.spot.plan], GRAZE / 2.0, scratch).wall.is_none();
        if !is_clear {
            return f64::INFINITY;
        }
        let rate = surface.mean_cost(scratch);
        if !relief.counts() {
            return rate * from.spot.plan.distance(to.spot.plan);
        }
        let profile: &mut Profile = profile.get_or_insert_default();
        profile.begin(from.spot);
        surface.lift(from, (to.spot.plan, None), profile, scratch);
        profile.end_at(to.spot);
        relief.cost_along(rate, profile.points())
    };
    // Dropping one knot can bring another in sight.
    for _ in 0..3 {
        let mut kept = 0;
        for at in 1..knots.len() {
            let [from, middle] = [knots[kept].at, knots[at].at];
            let can_skip = |next: &Knot| {
                let direct = cost(from, next.at);
                direct.is_finite()
                    && direct <= (cost(from, middle) + cost(middle, next.at)) * (1.0 + 1e-12)
            };
            if knots[at].stops > 0 || !knots.get(at + 1).is_some_and(can_skip) {
                kept += 1;
                knots[kept] = knots[at];
            }
        }
        knots.truncate(kept + 1);
    }
    knots.dedup_by(|next, kept| {
        let is_same = next.at.spot.plan.distance(kept.at.spot.plan) <= GRAZE;
        kept.stops += if is_same { next.stops } else { 0 };
        is_same
    });
}
