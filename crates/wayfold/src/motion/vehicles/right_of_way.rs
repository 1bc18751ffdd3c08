//! Which of two vehicles gives way, and how far it may still go.
//!
//! A vehicle stops short of any that is on its way. Where two ways meet ahead, the vehicle that is
//! further from the meeting stops short of the other's way, so that they do not wedge each other.

use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Box3, Spot, Vec2, disc_meets};
use crate::motion::agents::Agent;

/// How far `own` may go for the sake of `other`, if that limits it. `range` is how far a vehicle
/// looks ahead.
pub(super) fn give_way(
    own: &Agent,
    other: &Agent,
    wins_ties: bool,
    range: impl Fn(&Agent) -> f64,
    storey: f64,
) -> Option<f64> {
    let reach = own.body.radius + other.body.radius;
    let [way, other_way] = [[own, other], [other, own]]
        .map(|[a, b]| Way::ahead_of(a, length_on_storey(a, b, range(a), storey)));
    let to_body = |way: &Way, to: &Agent| way.room_before(reach, [to.body.at.spot.plan; 2]);
    match (to_body(&way, other), to_body(&other_way, own)) {
        (Some(room), _) => Some(room),
        // It is on the other's way already, and does best to drive on.
        (None, Some(_)) => None,
        (None, None) => {
            let (room, theirs) =
                (way.room_before_way(reach, &other_way)?, other_way.room_before_way(reach, &way)?);
            (room > theirs || (room == theirs && !wins_ties)).then_some(room)
        }
    }
}

/// How much of the next `length` of the way of `own` is within `storey` of the height of `other`.
/// Ways are compared in plan view, where the rest would seem to meet one that it passes over or under.
fn length_on_storey(own: &Agent, other: &Agent, length: f64, storey: f64) -> f64 {
    let Some(corridor) = &own.corridor else { return length };
    let mut lines = corridor.track.lines([corridor.progress, corridor.progress + length]);
    let leaves = lines.find_map(|(start, [a, b])| {
        let [first, last] = [a, b].map(|end| end.height - other.body.at.spot.height);
        let share = (storey.copysign(last) - first) / (last - first);
        (last.abs() > storey).then(|| start + share * a.distance(b) - corridor.progress)
    });
    leaves.unwrap_or(length)
}

/// Lines in plan view, each after how far ahead of its vehicle it starts.
struct Way(Vec<(f64, [Vec2; 2])>);

impl Way {
    fn ahead_of(agent: &Agent, length: f64) -> Self {
        let lines = agent.corridor.iter().flat_map(move |corridor| {
            let from = corridor.progress;
            let lines = corridor.track.lines([from, corridor.end().min(from + length)]);
            lines.map(move |(start, line)| (start - from, line.map(|end| end.plan)))
        });
        Self(lines.collect())
    }

    /// How far its vehicle can go before it comes within `reach` of `line`.
    fn room_before(&self, reach: f64, line @ [a, b]: [Vec2; 2]) -> Option<f64> {
        let mut rest = &self.0[..];
        while let &[(start, own), ..] = rest {
            // A curve has many short lines, and those that end before this are too far to meet it.
            let clear = start + own[0].distance_to_segment(a, b) - reach;
            let passed = rest[1..].partition_point(|next| next.0 < clear);
            if passed == 0 {
                let shares = [line, [b, a]]
                    .into_iter()
                    .filter_map(|side| disc_meets(own, reach, side, GRAZE));
                if let Some(share) = shares.map(|it| it.0).reduce(f64::min) {
                    return Some(start + share * own[0].distance(own[1]));
                }
            }
            rest = &rest[passed.max(1)..];
        }
        None
    }

    /// The same, for any line of `other`.
    fn room_before_way(&self, reach: f64, other: &Self) -> Option<f64> {
        let extent = self.0.iter().flat_map(|it| it.1).map(|plan| Spot { plan, height: 0.0 });
        let near = Box3::around(extent).grown(reach, 0.0, 0.0);
        let is_near = |line: &[Vec2; 2]| {
            Box3::around(line.map(|plan| Spot { plan, height: 0.0 })).overlaps(&near)
        };
        let lines = other.0.iter().map(|it| it.1).filter(is_near);
        lines.filter_map(|line| self.room_before(reach, line)).reduce(f64::min)
    }
}
