//! Breaking jams, which avoidance alone never does.
//!
//! Whoever has been held up longest gets the right of way. Those that it touches make way, and pass
//! that right on to those that they touch in turn, as in priority inheritance (Okumura and others,
//! 2019). So one agent at least always gets on, and the rest follow in its wake.

use super::Agent;
use super::neighbours::Neighbours;
use super::steering::Wish;
use crate::geometry::Vec2;
use crate::sort::Sort;

/// Agents make way when their rims are within this many of their radii.
const CLOSE: f64 = 0.5;
/// The turns, in radians, that one tries in turn when a wall is where it would go.
const SWERVES: [f64; 13] = [0.0, 0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.6, -1.6, 2.0, -2.0, 2.4, -2.4];

/// `room` gives the share of a step that walls leave an agent.
pub(super) fn make_way(
    agents: &[Agent],
    wishes: &mut [Wish],
    neighbours: &Neighbours,
    mut room: impl FnMut(&Agent, Vec2) -> f64,
) {
    let impatient = agents.iter().enumerate().filter(|(_, it)| !it.is_on_link());
    let mut leaders: Vec<(f64, usize)> =
        impatient.filter_map(|(at, it)| Some((it.patience.ended_at?, at))).collect();
    leaders.arrange_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
    let mut wave = Vec::new();
    for (_, leader) in leaders {
        if std::mem::replace(&mut wishes[leader].is_jostling, true) {
            continue;
        }
        wave.clear();
        wave.push(leader);
        let mut done = 0;
        while let Some(&pusher) = wave.get(done) {
            done += 1;
            let (spot, radius) = (agents[pusher].at.spot, agents[pusher].radius);
            let heading = wishes[pusher].velocity.unit();
            neighbours.visit(spot, radius * (1.0 + CLOSE), |body, _| {
                let (other, away) = (body.agent as usize, (body.spot.plan - spot.plan).unit());
                if wishes[other].is_jostling || heading.dot(away) <= 0.1 {
                    return;
                }
                let (wish, speed) = (&mut wishes[other], agents[other].pace.speed);
                wish.is_jostling = true;
                wave.push(other);
                if wish.velocity.dot(away) < 0.5 * speed {
                    let aside = heading.perpendicular()
                        * if heading.cross(away) < 0.0 { -1.0 } else { 1.0 };
                    let best = (away + aside * 0.5).unit();
                    let mut ways = SWERVES.into_iter().map(|angle| best.turned(angle));
                    let way = ways.find(|&way| {
                        way.dot(away) > -0.5 && room(&agents[other], way * body.radius) > 0.9
                    });
                    *wish = Wish {
                        velocity: way.unwrap_or(best) * speed,
                        progress: None,
                        is_in_jam: true,
                        ..*wish
                    };
                    wishes[leader].is_in_jam = true;
                }
            });
        }
    }
}
