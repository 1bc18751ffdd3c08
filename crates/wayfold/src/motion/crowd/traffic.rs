//! One step of every vehicle on a graph.
//!
//! A vehicle stops a gap short of any that is on its way. Where two ways meet ahead, the vehicle that
//! is further from the meeting stops short of the other's way, so that they do not wedge each other.
//! Vehicles that wait for one another in a ring are in a deadlock, and say so.

use super::{Agent, AgentState, Crowd};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Box3, Spot, Vec2, disc_meets};
use crate::sort::Sort;
use crate::{Deadlock, Reason};

/// A vehicle looks this many times its length, and the gap, ahead. That keeps lanes which merge at
/// 10° or more from wedging.
const FORESIGHT: f64 = 6.0;

impl Crowd {
    pub(super) fn drive(&mut self, seconds: f64) {
        let (gap, now) = (self.options.gap, self.clock + seconds);
        let storey = self.world.map().agent().height;
        let full_sight =
            |agent: &Agent| FORESIGHT * (2.0 * agent.radius + gap) + agent.pace.speed * seconds;
        let foresight =
            |agent: &Agent, other: &Agent| agent.way_near(other, full_sight(agent), storey);
        let furthest = self.agents.iter().map(full_sight).fold(0.0, f64::max);
        self.neighbours.sort(&self.agents, storey, |_| 3.0 * furthest);
        let mut waits_for = vec![None; self.agents.len()];
        for (at, waits_for) in waits_for.iter_mut().enumerate() {
            let agent = &self.agents[at];
            let (radius, before) = (agent.radius, agent.at.spot);
            let mut room = (agent.pace.speed * seconds, None);
            let is_on_link = agent.is_on_link();
            if agent.course.is_some() && !is_on_link {
                self.neighbours.visit(before, radius + 3.0 * furthest, |body, distance| {
                    let other = body.agent as usize;
                    let sights = full_sight(agent) + full_sight(&self.agents[other]);
                    let limit = (other != at && distance <= sights + radius + body.radius)
                        .then(|| way_given(agent, &self.agents[other], at < other, foresight))
                        .flatten();
                    if let Some(limit) =
                        limit.map(|it| (it - gap).max(0.0)).filter(|&it| it < room.0)
                    {
                        room = (limit, Some(other));
                    }
                });
            }
            let exit =
                agent.course.as_ref().filter(|_| is_on_link).and_then(|it| it.ahead().next());
            let is_near = |other: &Agent, exit| {
                !other.is_on_link() && other.at.spot.distance(exit) < radius + other.radius
            };
            let is_taken =
                exit.is_some_and(|(_, exit)| self.agents.iter().any(|other| is_near(other, exit)));

            // It would hang on a link whose exit a parked vehicle holds, so it stops short of that.
            let parked = agent.course.as_ref().and_then(|course| {
                let left = (course.run[1] - course.progress - gap).max(0.0);
                let exit = course.next_exit().filter(|_| left <= room.0)?;
                let holds_it = |other: &Agent| other.course.is_none() && is_near(other, exit);
                Some((left, Some(self.agents.iter().position(holds_it)?)))
            });
            room = parked.unwrap_or(room);

            let agent = &mut self.agents[at];
            if is_on_link {
                agent.cross(seconds, |_| is_taken);
            } else if parked.is_none() || room.0 > 0.0 {
                agent.roll(room.0, now, seconds);
            }
            agent.velocity = if is_on_link {
                Vec2::default()
            } else {
                (agent.at.spot.plan - before.plan) * (1.0 / seconds)
            };
            *waits_for = room.1.filter(|_| room.0 <= GRAZE);
            agent.mind.reason.take_if(|reason| matches!(reason, Reason::Deadlock(_)));
            agent.settle_state(agent.at.spot.distance(before) > GRAZE);
        }
        self.report_deadlocks(&waits_for);
    }

    fn report_deadlocks(&mut self, waits_for: &[Option<usize>]) {
        let mut found_from = vec![usize::MAX; waits_for.len()];
        for first in 0..waits_for.len() {
            let mut next = Some(first);
            while let Some(at) = next.filter(|&at| found_from[at] == usize::MAX) {
                (found_from[at], next) = (first, waits_for[at]);
            }
            let Some(start) = next.filter(|&at| found_from[at] == first) else { continue };
            let ring: Vec<usize> =
                std::iter::successors(Some(start), |&at| waits_for[at].filter(|&it| it != start))
                    .collect();
            let mut agents: Vec<String> =
                ring.iter().map(|&at| self.agents[at].id().to_owned()).collect();
            agents.arrange();
            for at in ring {
                let agent = &mut self.agents[at];
                agent
                    .mind
                    .reason
                    .get_or_insert_with(|| Reason::Deadlock(Deadlock { agents: agents.clone() }));
                agent.state = AgentState::Blocked;
            }
        }
    }
}

impl Agent {
    fn roll(&mut self, most: f64, now: f64, seconds: f64) {
        let Some(course) = &mut self.course else { return };
        course.progress = course.end().min(course.progress + most).max(course.progress);
        self.at.spot = course.track.spot(course.progress);
        let ahead = course.run[1].min(course.progress + self.pace.look_ahead.max(0.01));
        if let Some(outlook) = course.track.outlook(course.progress, ahead) {
            self.heading = self.pace.turn(self.heading, outlook, seconds);
        }
        if course.progress >= course.run[1] {
            self.end_run(now);
        }
    }

    /// How much of the next `length` of its way is within `storey` of the height of `other`. Ways
    /// are compared in plan view, where the rest would seem to meet one that it passes over or under.
    fn way_near(&self, other: &Self, length: f64, storey: f64) -> f64 {
        let Some(course) = &self.course else { return length };
        let mut lines = course.track.lines([course.progress, course.progress + length]);
        let leaves = lines.find_map(|(start, [a, b])| {
            let [first, last] = [a, b].map(|end| end.height - other.at.spot.height);
            let share = (storey.copysign(last) - first) / (last - first);
            (last.abs() > storey).then(|| start + share * a.distance(b) - course.progress)
        });
        leaves.unwrap_or(length)
    }

    /// The next `length` of its way.
    fn way(&self, length: f64) -> Way {
        let lines = self.course.iter().flat_map(move |course| {
            let lines =
                course.track.lines([course.progress, course.end().min(course.progress + length)]);
            lines.map(|(start, line)| (start - course.progress, line.map(|end| end.plan)))
        });
        Way(lines.collect())
    }
}

/// Lines in plan view, each after how far ahead of its vehicle it starts.
struct Way(Vec<(f64, [Vec2; 2])>);

impl Way {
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

/// How far `own` may go for the sake of `other`, if that limits it.
fn way_given(
    own: &Agent,
    other: &Agent,
    wins_ties: bool,
    foresight: impl Fn(&Agent, &Agent) -> f64,
) -> Option<f64> {
    let reach = own.radius + other.radius;
    let [way, other_way] = [[own, other], [other, own]].map(|[a, b]| a.way(foresight(a, b)));
    let to_body = |way: &Way, to: &Agent| way.room_before(reach, [to.at.spot.plan; 2]);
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
