//! Breaking jams, which avoidance alone never does.
//!
//! Whoever has been held up longest gets the right of way. Those that it touches make way, and pass
//! that right on to those that they touch in turn, as in priority inheritance (Okumura and others,
//! 2019). So one walker at least always gets on, and the rest follow in its wake.

use super::steering::Desired;
use super::walker::Walker;
use crate::base::sort::Sort;
use crate::geometry::Vec2;
use crate::motion::agents::{Agent, ProximityGrid};

/// Walkers make way when their rims are within this many of their radii.
const CLOSE: f64 = 0.5;
/// The turns, in radians, that one tries in turn when a wall is where it would go.
const SWERVES: [f64; 13] = [0.0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0, 2.4, -2.4];

/// Changes what walkers desire. `room` gives the share of a move that walls leave one.
pub(super) fn make_way(
    agents: &[Agent],
    walkers: &mut [Walker],
    grid: &ProximityGrid,
    mut room: impl FnMut(&Agent, Vec2) -> f64,
) {
    let stuck = walkers.iter().zip(0..).filter_map(|(it, at)| Some((it.stall.stuck_since()?, at)));
    let mut leaders: Vec<(f64, usize)> = stuck.filter(|it| !agents[it.1].is_on_link()).collect();
    leaders.arrange_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut wave = Vec::new();
    for (_, leader) in leaders {
        if std::mem::replace(&mut walkers[leader].desired.is_pushing, true) {
            continue;
        }
        wave.clear();
        wave.push(leader);
        let mut done = 0;
        while let Some(&pusher) = wave.get(done) {
            done += 1;
            let (spot, radius) = (agents[pusher].body.at.spot, agents[pusher].body.radius);
            let heading = walkers[pusher].desired.velocity.unit();
            grid.visit(spot, radius * (1.0 + CLOSE), |neighbour, _| {
                let other = neighbour.agent as usize;
                let away = (neighbour.spot.plan - spot.plan).unit();
                if heading.dot(away) <= 0.1 || walkers[other].desired.is_pushing {
                    return;
                }
                let (desired, speed) = (&mut walkers[other].desired, agents[other].body.pace.speed);
                desired.is_pushing = true;
                wave.push(other);
                if desired.velocity.dot(away) < 0.5 * speed {
                    let is_free = |way: Vec2| room(&agents[other], way * neighbour.radius) > 0.9;
                    let velocity = way_aside(heading, away, is_free) * speed;
                    *desired = Desired { velocity, progress: None, is_in_jam: true, ..*desired };
                    walkers[leader].desired.is_in_jam = true;
                }
            });
        }
    }
}

/// The direction in which to get out of the way of one that pushes along `heading`.
fn way_aside(heading: Vec2, away: Vec2, mut is_free: impl FnMut(Vec2) -> bool) -> Vec2 {
    let aside = heading.perpendicular() * if heading.cross(away) < 0.0 { -1.0 } else { 1.0 };
    let best = (away + aside * 0.5).unit();
    let mut ways = SWERVES.into_iter().map(|angle| best.turned(angle));
    ways.find(|&way| way.dot(away) > -0.5 && is_free(way)).unwrap_or(best)
}
