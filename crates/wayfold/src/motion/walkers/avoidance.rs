//! The velocity nearest to the desired one that keeps clear of others and of walls.
//!
//! *Hard* constraints let a walker use up, in one step, half of the gap to another and all of that to
//! a wall. Standing still always meets them, so walkers never overlap. *Soft* ones look further ahead,
//! by optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). When those
//! cannot all be met, they give way together, by as little as will do.

use std::cmp::Ordering;

use crate::geometry::Vec2;
use crate::motion::agents::{Body, Neighbour};

/// The seconds for which soft constraints keep agents apart.
pub(super) const HORIZON: f64 = 1.5;
/// The share of the avoiding that falls to the one with more priority.
const LEAST_SHARE: f64 = 0.05;
const RELAXATIONS: usize = 4;
/// Velocities this far past a constraint still meet it.
const NOISE: f64 = 1e-9;

/// Velocities whose part along the unit vector `normal` is at least `least`.
#[derive(Clone, Copy)]
struct HalfPlane {
    normal: Vec2,
    least: f64,
}

#[derive(Default)]
pub(super) struct Constraints {
    hard: Vec<HalfPlane>,
    soft: Vec<HalfPlane>,
    /// Those being solved for.
    all: Vec<HalfPlane>,
}

impl Constraints {
    pub(super) fn clear(&mut self) {
        self.hard.clear();
        self.soft.clear();
    }

    /// Keeps a step of `seconds` from going more than `gap` against `normal`.
    pub(super) fn keep_gap(&mut self, normal: Vec2, gap: f64, seconds: f64) {
        self.hard.push(HalfPlane { normal, least: -gap.max(0.0) / seconds });
    }

    /// Has it move along `normal` at `speed` or more, if it can.
    pub(super) fn back_off(&mut self, normal: Vec2, speed: f64) {
        self.soft.push(HalfPlane { normal, least: speed });
    }

    /// Avoids `other`, which is at `offset` and does not touch the agent. `reach` is their summed
    /// radii.
    #[inline]
    pub(super) fn avoid(&mut self, body: &Body, other: &Neighbour, offset: Vec2, reach: f64) {
        let velocity = body.velocity;
        // The relative velocities that collide in time are a cone, cut off by a circle. `normal`
        // points out of it where it is nearest, and `depth` is how far inside they are.
        let relative = velocity - other.velocity;
        let from_circle = relative - offset * (1.0 / HORIZON);
        let along = from_circle.dot(offset);
        let (normal, depth) =
            if along < 0.0 && along * along > reach * reach * from_circle.length_squared() {
                let length = from_circle.length();
                (from_circle * (1.0 / length), reach / HORIZON - length)
            } else {
                let tangent = (offset.length_squared() - reach * reach).max(0.0).sqrt();
                let side = if offset.cross(from_circle) > 0.0 { tangent } else { -tangent };
                let normal = (offset.perpendicular() * side - offset * reach)
                    * (1.0 / offset.length_squared());
                (normal, -relative.dot(normal))
            };
        let share = match body.priority.cmp(&other.priority) {
            Ordering::Greater if other.is_under_way && other.is_pushable => LEAST_SHARE,
            Ordering::Equal if other.is_under_way => 0.5,
            _ => 1.0,
        };
        self.soft.push(HalfPlane { normal, least: velocity.dot(normal) + share * depth });
    }

    pub(super) fn allow(&self, velocity: Vec2) -> bool {
        self.hard_allow(velocity) && self.soft.iter().all(|constraint| constraint.is_met(velocity))
    }

    pub(super) fn hard_allow(&self, velocity: Vec2) -> bool {
        self.hard.iter().all(|constraint| constraint.is_met(velocity))
    }

    /// The allowed velocity, of at most `speed`, that is nearest to `desired`.
    pub(super) fn solve(&mut self, desired: Vec2, speed: f64) -> Vec2 {
        if let Some(velocity) = self.nearest(desired, speed, 0.0) {
            return velocity;
        }
        // With this much slack, standing still meets them all.
        let (mut low, mut high) =
            (0.0, self.soft.iter().map(|constraint| constraint.least).fold(0.0, f64::max));
        let mut best = None;
        for _ in 0..RELAXATIONS {
            let slack = (low + high) / 2.0;
            match self.nearest(desired, speed, slack) {
                Some(velocity) => (best, high) = (Some(velocity), slack),
                None => low = slack,
            }
        }
        best.or_else(|| self.nearest(desired, speed, high)).unwrap_or_default()
    }

    /// Takes in one constraint at a time (Seidel, 1991): if the best so far breaks it, the new best is
    /// on its edge.
    fn nearest(&mut self, desired: Vec2, speed: f64, slack: f64) -> Option<Vec2> {
        self.all.clone_from(&self.hard);
        self.all.extend(self.soft.iter().map(|it| HalfPlane { least: it.least - slack, ..*it }));
        let mut best = desired;
        for (at, constraint) in self.all.iter().enumerate() {
            if constraint.is_met(best) {
                continue;
            }
            let (foot, along) =
                (constraint.normal * constraint.least, constraint.normal.perpendicular());
            let half = Some(speed * speed - constraint.least * constraint.least)
                .filter(|&it| it >= 0.0)?
                .sqrt();
            let (mut low, mut high) = (-half, half);
            for earlier in &self.all[..at] {
                let (rate, needed) =
                    (earlier.normal.dot(along), earlier.least - earlier.normal.dot(foot));
                if rate > NOISE {
                    low = low.max(needed / rate);
                } else if rate < -NOISE {
                    high = high.min(needed / rate);
                } else if needed > NOISE {
                    return None;
                }
            }
            (low <= high).then_some(())?;
            best = foot + along * desired.dot(along).clamp(low, high);
        }
        Some(best)
    }
}

impl HalfPlane {
    #[inline]
    fn is_met(&self, velocity: Vec2) -> bool {
        self.normal.dot(velocity) >= self.least - NOISE
    }
}
