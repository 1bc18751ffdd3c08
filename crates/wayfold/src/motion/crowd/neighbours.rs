//! Who is near whom: agents sorted into squares by a hash, afresh for each step.

use super::Agent;
use crate::geometry::{Spot, Vec2};

/// What others need to know of an agent, kept small and together.
#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    pub(super) spot: Spot,
    pub(super) velocity: Vec2,
    pub(super) radius: f64,
    square: [i32; 2],
    pub(super) agent: u32,
    /// Whether it is going somewhere, and so will do its share of avoiding.
    pub(super) is_under_way: bool,
}

#[derive(Default)]
pub(super) struct Neighbours {
    side: f64,
    /// Agents further apart than this in height are on different storeys.
    storey: f64,
    /// Where each bucket starts in `bodies`, and then where the last one ends.
    starts: Vec<u32>,
    bodies: Vec<Body>,
    unsorted: Vec<Body>,
    pub(super) largest_radius: f64,
}

impl Neighbours {
    /// `reach` is how far from its own rim an agent looks. Those on links are left out.
    pub(super) fn sort(&mut self, agents: &[Agent], storey: f64, reach: impl Fn(&Agent) -> f64) {
        let (mut unsorted, mut widest) = (std::mem::take(&mut self.unsorted), [0.0_f64; 2]);
        unsorted.clear();
        for (it, agent) in agents.iter().zip(0..) {
            widest = [widest[0].max(it.radius), widest[1].max(it.radius + reach(it))];
            unsorted.extend((!it.is_on_link()).then(|| Body {
                spot: it.at.spot,
                velocity: it.velocity,
                radius: it.radius,
                square: [0; 2],
                agent,
                is_under_way: it.course.is_some(),
            }));
        }
        (self.largest_radius, self.side) = (widest[0], (widest[0] + widest[1]).max(0.01));
        self.storey = storey;
        self.starts.clear();
        self.starts.resize((2 * agents.len()).next_power_of_two().max(4) + 2, 0);
        for body in &mut unsorted {
            body.square = self.square(body.spot.plan);
            let bucket = self.bucket(body.square);
            self.starts[bucket + 2] += 1;
        }
        (1..self.starts.len()).for_each(|at| self.starts[at] += self.starts[at - 1]);
        self.bodies.resize(unsorted.len(), Body::default());
        for body in &unsorted {
            let bucket = self.bucket(body.square);
            self.bodies[self.starts[bucket + 1] as usize] = *body;
            self.starts[bucket + 1] += 1;
        }
        self.unsorted = unsorted;
    }

    /// Calls `visit` with each body on the storey of `spot` whose rim is within `reach` of it, and
    /// the distance to its centre. `reach` must be within that of the sorting, plus a radius.
    #[inline]
    pub(super) fn visit(&self, spot: Spot, reach: f64, mut visit: impl FnMut(&Body, f64)) {
        let span = Vec2::new(1.0, 1.0) * (reach + self.largest_radius).min(self.side);
        let ([left, top], [right, bottom]) =
            (self.square(spot.plan - span), self.square(spot.plan + span));
        for row in top..=bottom {
            for square in (left..=right).map(|column| [column, row]) {
                let bucket = self.bucket(square);
                for body in
                    &self.bodies[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
                {
                    let (squared, most) =
                        ((body.spot.plan - spot.plan).length_squared(), reach + body.radius);
                    if (squared <= most * most)
                        & (body.square == square)
                        & ((body.spot.height - spot.height).abs() < self.storey)
                    {
                        visit(body, squared.sqrt());
                    }
                }
            }
        }
    }

    fn square(&self, plan: Vec2) -> [i32; 2] {
        [plan.x, plan.y].map(|at| (at / self.side).floor() as i32)
    }

    /// Squares side by side in a row are in buckets side by side.
    fn bucket(&self, [column, row]: [i32; 2]) -> usize {
        (column as u32).wrapping_add((row as u32).wrapping_mul(0x9E37_79B1) >> 8) as usize
            & (self.starts.len() - 3)
    }
}
