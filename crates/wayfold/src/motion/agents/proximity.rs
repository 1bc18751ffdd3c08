//! Who is near whom: agents sorted into cells by a hash, afresh for each step.

use super::agent::Agent;
use super::body::Stance;
use crate::geometry::{Spot, Vec2};

/// What others need to know of an agent, kept small and together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Neighbour {
    pub(crate) spot: Spot,
    pub(crate) velocity: Vec2,
    pub(crate) radius: f64,
    cell: [i32; 2],
    pub(crate) agent: u32,
    /// Whether it is going somewhere, and so will do its share of avoiding.
    pub(crate) is_under_way: bool,
    pub(crate) is_pushable: bool,
    pub(crate) priority: i16,
    /// The way that it faces, in hundredths.
    heading: [i8; 2],
    pub(crate) keeps_side: f32,
}

impl Neighbour {
    #[inline]
    pub(crate) fn heading(&self) -> Vec2 {
        Vec2::new(self.heading[0].into(), self.heading[1].into()) * 0.01
    }
}

#[derive(Default)]
pub(crate) struct ProximityGrid {
    cell_size: f64,
    /// Agents further apart than this in height are on different storeys.
    storey: f64,
    /// Where each bucket starts in `sorted`, and then where the last one ends.
    starts: Vec<u32>,
    sorted: Vec<Neighbour>,
    unsorted: Vec<Neighbour>,
    largest_radius: f64,
}

impl ProximityGrid {
    /// `reach` is how far from its own rim an agent looks. Those on links or away are left out.
    pub(crate) fn rebuild(&mut self, agents: &[Agent], storey: f64, reach: impl Fn(&Agent) -> f64) {
        let (mut unsorted, mut widest) = (std::mem::take(&mut self.unsorted), [0.0_f64; 2]);
        unsorted.clear();
        for (it, agent) in agents.iter().zip(0..) {
            widest = [widest[0].max(it.body.radius), widest[1].max(it.body.radius + reach(it))];
            let is_there = !it.is_on_link() && it.body.stance != Stance::Away;
            unsorted.extend(is_there.then(|| Neighbour {
                spot: it.body.at.spot,
                velocity: it.body.velocity,
                radius: it.body.radius,
                cell: [0; 2],
                agent,
                is_under_way: it.corridor.is_some(),
                is_pushable: it.body.stance == Stance::Yielding,
                priority: it.body.priority,
                keeps_side: it.body.keeps_side,
                heading: [it.body.heading.x, it.body.heading.y].map(|it| (it * 100.0) as i8),
            }));
        }
        (self.largest_radius, self.cell_size) = (widest[0], (widest[0] + widest[1]).max(0.01));
        self.storey = storey;
        self.starts.clear();
        self.starts.resize((2 * agents.len()).next_power_of_two().max(4) + 2, 0);
        for other in &mut unsorted {
            other.cell = self.cell(other.spot.plan);
            let bucket = self.bucket(other.cell);
            self.starts[bucket + 2] += 1;
        }
        (1..self.starts.len()).for_each(|at| self.starts[at] += self.starts[at - 1]);
        self.sorted.resize(unsorted.len(), Neighbour::default());
        for other in &unsorted {
            let bucket = self.bucket(other.cell);
            self.sorted[self.starts[bucket + 1] as usize] = *other;
            self.starts[bucket + 1] += 1;
        }
        self.unsorted = unsorted;
    }

    /// Calls `visit` with each agent on the storey of `spot` whose rim is within `reach` of it, and
    /// the distance to its centre. `reach` must be within that of the last `rebuild`, plus a radius.
    #[inline]
    pub(crate) fn visit(&self, spot: Spot, reach: f64, mut visit: impl FnMut(&Neighbour, f64)) {
        let span = Vec2::new(1.0, 1.0) * (reach + self.largest_radius).min(self.cell_size);
        let ([left, top], [right, bottom]) =
            (self.cell(spot.plan - span), self.cell(spot.plan + span));
        for row in top..=bottom {
            for cell in (left..=right).map(|column| [column, row]) {
                let bucket = self.bucket(cell);
                for other in
                    &self.sorted[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
                {
                    let (squared, most) =
                        ((other.spot.plan - spot.plan).length_squared(), reach + other.radius);
                    if (squared <= most * most)
                        & (other.cell == cell)
                        & ((other.spot.height - spot.height).abs() < self.storey)
                    {
                        visit(other, squared.sqrt());
                    }
                }
            }
        }
    }

    fn cell(&self, plan: Vec2) -> [i32; 2] {
        [plan.x, plan.y].map(|at| (at / self.cell_size).floor() as i32)
    }

    /// Cells side by side in a row are in buckets side by side.
    fn bucket(&self, [column, row]: [i32; 2]) -> usize {
        (column as u32).wrapping_add((row as u32).wrapping_mul(0x9E37_79B1) >> 8) as usize
            & (self.starts.len() - 3)
    }
}
