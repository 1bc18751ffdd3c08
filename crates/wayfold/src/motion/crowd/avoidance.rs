//! The velocity nearest to a wish that keeps clear of others and of walls.
//!
//! *Firm* limits let an agent use up, in one step, half of the gap to another and all of that to a
//! wall. Standing still always meets them, so agents never overlap. *Soft* limits look further
//! ahead, by optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011). When
//! those cannot all be met, they give way together, by as little as will do.

use super::neighbours::Body;
use crate::geometry::Vec2;

/// The seconds for which soft limits keep agents apart.
pub(super) const HORIZON: f64 = 1.5;
const RELAXATIONS: usize = 4;
/// Velocities this far past a limit still meet it.
const NOISE: f64 = 1e-9;

/// Velocities whose part along the unit vector `normal` is at least `least`.
#[derive(Clone, Copy)]
struct Limit {
    normal: Vec2,
    least: f64,
}

#[derive(Default)]
pub(super) struct Limits {
    firm: Vec<Limit>,
    soft: Vec<Limit>,
    /// Those being solved for.
    all: Vec<Limit>,
}

impl Limits {
    pub(super) fn clear(&mut self) {
        self.firm.clear();
        self.soft.clear();
    }

    /// Keeps a step of `seconds` from going more than `gap` against `normal`.
    pub(super) fn keep_gap(&mut self, normal: Vec2, gap: f64, seconds: f64) {
        self.firm.push(Limit { normal, least: -gap.max(0.0) / seconds });
    }

    /// Has it move along `normal` at `speed` or more, if it can.
    pub(super) fn back_off(&mut self, normal: Vec2, speed: f64) {
        self.soft.push(Limit { normal, least: speed });
    }

    /// Avoids `other`, which is at `offset` and does not touch the agent. `reach` is their summed
    /// radii.
    #[inline]
    pub(super) fn avoid(&mut self, velocity: Vec2, other: &Body, offset: Vec2, reach: f64) {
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
        let share = if other.is_under_way { 0.5 } else { 1.0 };
        self.soft.push(Limit { normal, least: velocity.dot(normal) + share * depth });
    }

    pub(super) fn allow(&self, velocity: Vec2) -> bool {
        self.firmly_allow(velocity) && self.soft.iter().all(|limit| limit.is_met(velocity))
    }

    pub(super) fn firmly_allow(&self, velocity: Vec2) -> bool {
        self.firm.iter().all(|limit| limit.is_met(velocity))
    }

    /// The allowed velocity, of at most `speed`, that is nearest to `wish`.
    pub(super) fn solve(&mut self, wish: Vec2, speed: f64) -> Vec2 {
        if let Some(velocity) = self.nearest(wish, speed, 0.0) {
            return velocity;
        }
        // With this much slack, standing still meets them all.
        let (mut low, mut high) =
            (0.0, self.soft.iter().map(|limit| limit.least).fold(0.0, f64::max));
        let mut best = None;
        for _ in 0..RELAXATIONS {
            let slack = (low + high) / 2.0;
            match self.nearest(wish, speed, slack) {
                Some(velocity) => (best, high) = (Some(velocity), slack),
                None => low = slack,
            }
        }
        best.or_else(|| self.nearest(wish, speed, high)).unwrap_or_default()
    }

    /// Takes in one limit at a time (Seidel, 1991): if the best so far breaks it, the new best is
    /// on its edge.
    fn nearest(&mut self, wish: Vec2, speed: f64, slack: f64) -> Option<Vec2> {
        self.all.clone_from(&self.firm);
        self.all.extend(self.soft.iter().map(|it| Limit { least: it.least - slack, ..*it }));
        let mut best = wish;
        for (at, limit) in self.all.iter().enumerate() {
            if limit.is_met(best) {
                continue;
            }
            let (foot, along) = (limit.normal * limit.least, limit.normal.perpendicular());
            let half =
                Some(speed * speed - limit.least * limit.least).filter(|&it| it >= 0.0)?.sqrt();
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
            best = foot + along * wish.dot(along).clamp(low, high);
        }
        Some(best)
    }
}

impl Limit {
    #[inline]
    fn is_met(&self, velocity: Vec2) -> bool {
        self.normal.dot(velocity) >= self.least - NOISE
    }
}
