//! The constraints that neighbours and walls put on one walker's velocity.

use super::avoidance::{Constraints, HORIZON};
use super::lanes::Counterflow;
use super::steering::Desired;
use crate::contract::Scratch;
use crate::geometry::Vec2;
use crate::geometry::tolerance::GRAZE;
use crate::kinds::Surface;
use crate::motion::agents::{Agent, Body, Neighbour, ProximityGrid, Stance};

/// The most neighbours that a walker looks ahead at.
const MAX_NEIGHBOURS: usize = 8;

/// How far from its rim a walker heeds others.
pub(super) fn query_range(body: &Body, seconds: f64) -> f64 {
    body.pace.speed * HORIZON.max(2.0 * seconds) + body.radius
}

/// One thread's scratch memory.
#[derive(Default)]
pub(super) struct Surroundings {
    pub(super) scratch: Scratch,
    pub(super) constraints: Constraints,
    /// The nearest first, with the gap to each.
    neighbours: Vec<(f64, Neighbour)>,
}

impl Surroundings {
    /// Sets the constraints to those on the agent with this number, and gives what it sees of streams.
    #[inline]
    pub(super) fn gather(
        &mut self,
        (number, agent): (usize, &Agent),
        desired: Desired,
        surface: &Surface,
        grid: &ProximityGrid,
        seconds: f64,
    ) -> Counterflow {
        let Self { constraints, neighbours, .. } = self;
        let body = &agent.body;
        let (spot, radius, speed) = (body.at.spot, body.radius, body.pace.speed);
        let looks_ahead = agent.corridor.is_some() && !desired.is_pushing;
        let range = if looks_ahead { query_range(body, seconds) } else { 2.0 * speed * seconds };
        constraints.clear();
        neighbours.clear();
        let (mut is_alone, mut counterflow) = (true, Counterflow::default());
        grid.visit(spot, radius + range, |other, distance| {
            let gap = distance - radius - other.radius;
            if other.agent as usize == number {
                return;
            }
            is_alone = false;
            counterflow.see(body, other, other.spot.plan - spot.plan);
            if gap < 2.0 * speed * seconds {
                let [away, out] = if distance > 0.0 {
                    [(spot.plan - other.spot.plan) * (1.0 / distance); 2]
                } else {
                    let out = parting(number);
                    [(out - parting(other.agent as usize)).unit(), out]
                };
                constraints.keep_gap(away, gap / 2.0, seconds);
                let share = match (body.stance == Stance::Yielding, other.is_pushable) {
                    (true, false) => 1.0,
                    (false, true) => 0.0,
                    _ => 0.5,
                };
                if gap < -GRAZE {
                    constraints.back_off(out, share * (-gap / seconds).min(speed));
                }
            }
            if looks_ahead
                && gap > 0.0
                && (neighbours.len() < MAX_NEIGHBOURS || gap < neighbours[MAX_NEIGHBOURS - 1].0)
            {
                neighbours.truncate(MAX_NEIGHBOURS - 1);
                let at = neighbours.iter().rposition(|it| it.0 <= gap).map_or(0, |at| at + 1);
                neighbours.insert(at, (gap, *other));
            }
        });
        // One that stands beyond where this is going is not in its way.
        let left = agent.corridor.as_ref().map_or(0.0, |it| it.end() - it.progress);
        for (_, other) in neighbours.iter().filter(|(gap, other)| other.is_under_way || *gap < left)
        {
            constraints.avoid(body, other, other.spot.plan - spot.plan, radius + other.radius);
        }
        let keeps_its_way =
            is_alone || (desired.progress.is_some() && constraints.allow(desired.velocity));
        if !keeps_its_way {
            self.add_walls(body, surface, seconds);
        }
        counterflow
    }

    #[inline]
    fn add_walls(&mut self, body: &Body, surface: &Surface, seconds: f64) {
        let (plan, margin) = (body.at.spot.plan, surface.margin());
        let reach = margin + body.pace.speed * seconds;
        surface.walls(body.at, reach, &mut self.scratch, |[a, b]| {
            let (share, inward) = (plan.share_along(a, b), (b - a).perpendicular().unit());
            let offset = plan - plan.onto_segment(a, b);
            if 0.0 < share && share < 1.0 && offset.dot(inward) > -GRAZE {
                self.constraints.keep_gap(inward, offset.dot(inward) - margin, seconds);
            } else if margin > GRAZE {
                self.constraints.keep_gap(offset.unit(), offset.length() - margin, seconds);
            }
            reach
        });
    }
}

/// The way in which a walker leaves a spot that it shares with others. It takes each away from all the rest,
/// however many they are.
fn parting(number: usize) -> Vec2 {
    const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;
    Vec2::new(1.0, 0.0).turned(GOLDEN_ANGLE * number as f64)
}
