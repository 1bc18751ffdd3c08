//! Breaking jams, which avoidance alone never does.
//!
//! Of those who are stuck, whoever has most priority, and then least far to go, gets the right of way. That order stays as it gets on, and those
//! behind it come next, so one stream goes through a narrow place while the other waits. Those that it touches make way, and pass
//! that right on to those that they touch in turn, as in priority inheritance (Okumura and others,
//! 2019). So one walker at least always gets on, and the rest follow in its wake.

use std::cmp::Reverse;

use super::crowding::share_goal;
use super::steering::Desired;
use super::walker::Walker;
use crate::base::sort::Sort;
use crate::geometry::Vec2;
use crate::motion::agents::{Agent, ProximityGrid, TOUCHING};

/// Walkers make way when their rims are within this many of their radii.
const CLOSE: f64 = 0.5;
/// One that backs off needs more, or those behind would close up again before it had moved.
const CLOSE_BEHIND: f64 = 1.5;
/// Within this many metres, a walker is about to enter a region.
const THRESHOLD: f64 = 2.0;
/// The turns, in radians, that one tries in turn when a wall is where it would go.
const SWERVES: [f64; 13] = [0.0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0, 2.4, -2.4];

/// Changes what walkers desire. `room` gives the share of a move that walls leave one.
pub(super) fn make_way(
    agents: &[Agent],
    walkers: &mut [Walker],
    grid: &ProximityGrid,
    mut room: impl FnMut(&Agent, Vec2) -> f64,
) {
    let mut leaders = Vec::from_iter(
        (0..agents.len()).filter_map(|at| Some((rank(&agents[at], &walkers[at])?, at))),
    );
    leaders
        .arrange_by(|((a, a_left), _), ((b, b_left), _)| a.cmp(b).then(a_left.total_cmp(b_left)));
    let mut wave = Vec::new();
    for (.., leader) in leaders {
        if std::mem::replace(&mut walkers[leader].desired.is_pushing, true) {
            continue;
        }
        wave.clear();
        wave.push(leader);
        let mut done = 0;
        while let Some(&pusher) = wave.get(done) {
            done += 1;
            let (body, exit) = (&agents[pusher].body, agents[pusher].link_exit());
            let (spot, desired) = (exit.unwrap_or(body.at.spot), walkers[pusher].desired);
            let reach = match (exit, desired.makes_way && !desired.moves_up) {
                (Some(_), _) => TOUCHING,
                (None, false) => CLOSE * body.radius,
                (None, true) => CLOSE_BEHIND * body.radius,
            };
            grid.visit(spot, body.radius + reach, |neighbour, distance| {
                let other = neighbour.agent as usize;
                let away = if distance > 0.0 {
                    (neighbour.spot.plan - spot.plan).unit()
                } else {
                    body.heading
                };
                // One that comes off a link needs room all round.
                let heading = exit.map_or(desired.velocity.unit(), |_| away);
                let outranks = || {
                    neighbour.is_under_way
                        && neighbour.priority > agents[leader].body.priority
                        && walkers[other].stall.stuck_since().is_none()
                        && exit.is_none()
                };
                if heading.dot(away) <= 0.1
                    || !neighbour.is_pushable
                    || walkers[other].desired.is_pushing
                    || outranks()
                {
                    return;
                }
                let (desired, speed) = (&mut walkers[other].desired, agents[other].body.pace.speed);
                desired.is_pushing = true;
                wave.push(other);
                if desired.velocity.dot(away) < 0.5 * speed {
                    let is_free = |way: Vec2| room(&agents[other], way * neighbour.radius) > 0.9;
                    let pair = [other, leader].map(|it| &agents[it]);
                    *desired = Desired {
                        velocity: way_aside(heading, away, is_free) * speed,
                        progress: None,
                        is_in_jam: true,
                        makes_way: true,
                        moves_up: agents[other].has_arrived() && share_goal(pair),
                        ..*desired
                    };
                    walkers[leader].desired.is_in_jam = true;
                }
            });
        }
        walkers[leader].stall.pushed = wave.len() as u32 - 1;
    }
}

/// The order in which it gets the right of way, if it claims that: by its turns in vain, its priority, and how far it has to go.
#[inline]
fn rank(agent: &Agent, walker: &Walker) -> Option<((u32, Reverse<i16>), f64)> {
    const FIRST: ((u32, Reverse<i16>), f64) = ((0, Reverse(i16::MAX)), 0.0);
    if agent.is_on_link() {
        return walker.waits_to_land.then_some(FIRST);
    } else if agent.is_player() {
        return (agent.body.velocity.length() > 0.0).then_some(FIRST);
    }
    // Those in a region move on into it as the next come, or they would wall it off.
    let is_entering = || {
        agent.corridor.as_ref().is_some_and(|it| it.has_region() && it.ends_at_goal())
            && walker.left(agent) < THRESHOLD
    };
    let turns = walker.stall.turns().or_else(|| is_entering().then_some(0))?;
    // One that they have pushed from its goal lets them by before it goes back.
    let turns = turns + u32::from(agent.is_returning());
    Some(((turns, Reverse(agent.body.priority)), walker.left(agent)))
}

/// The direction in which to get out of the way of one that pushes along `heading`.
fn way_aside(heading: Vec2, away: Vec2, mut is_free: impl FnMut(Vec2) -> bool) -> Vec2 {
    let aside = heading.perpendicular() * if heading.cross(away) < 0.0 { -1.0 } else { 1.0 };
    let best = (away + aside * 0.5).unit();
    let mut ways = SWERVES.into_iter().map(|angle| best.turned(angle));
    ways.find(|&way| way.dot(away) > -0.5 && is_free(way)).unwrap_or(best)
}
