//! Breaking jams, which avoidance alone never does.
//!
//! Of those who are stuck, whoever has least far to go gets the right of way. That order stays as it gets on, and those
//! behind it come next, so one stream goes through a narrow place while the other waits. Those that it touches make way, and pass
//! that right on to those that they touch in turn, as in priority inheritance (Okumura and others,
//! 2019). So one walker at least always gets on, and the rest follow in its wake.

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
/// The turns, in radians, that one tries in turn when a wall is where it would go.
const SWERVES: [f64; 13] = [0.0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0, 2.4, -2.4];

/// Changes what walkers desire. `room` gives the share of a move that walls leave one.
pub(super) fn make_way(
    agents: &[Agent],
    walkers: &mut [Walker],
    grid: &ProximityGrid,
    mut room: impl FnMut(&Agent, Vec2) -> f64,
) {
    let rank = |(at, walker): (usize, &Walker)| match agents[at].is_on_link() {
        true => walker.waits_to_land.then_some((0, 0.0, at)),
        false => Some((walker.stall.turns()?, walker.left(&agents[at]), at)),
    };
    let mut leaders = Vec::from_iter(walkers.iter().enumerate().filter_map(rank));
    leaders.arrange_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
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
                if heading.dot(away) <= 0.1 || walkers[other].desired.is_pushing {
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

/// The direction in which to get out of the way of one that pushes along `heading`.
fn way_aside(heading: Vec2, away: Vec2, mut is_free: impl FnMut(Vec2) -> bool) -> Vec2 {
    let aside = heading.perpendicular() * if heading.cross(away) < 0.0 { -1.0 } else { 1.0 };
    let best = (away + aside * 0.5).unit();
    let mut ways = SWERVES.into_iter().map(|angle| best.turned(angle));
    ways.find(|&way| way.dot(away) > -0.5 && is_free(way)).unwrap_or(best)
}
