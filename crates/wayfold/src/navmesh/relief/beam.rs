//! The ways into one cell: from a node, or through the window of its seam.

use crate::geometry::{Spot, Vec2};
use crate::model::query::Relief;

#[derive(Clone, Copy)]
pub(super) struct Beam {
    /// The node that the beam before it reached, and the one that it leaves from. They are at one
    /// place in plan view.
    pub(super) nodes: [u32; 2],
    /// `NONE` from a source.
    pub(super) parent: u32,
    pub(super) cell: u32,
    pub(super) tag: u32,
    pub(super) light: Light,
}

#[derive(Clone, Copy)]
pub(super) struct Light {
    pub(super) weight: f64,
    /// Of the length up to the last bend, and of the climbs up to where the route was at `level`.
    cost: f64,
    level: f64,
    /// The node; or with a window, the first end of its seam.
    origin: Spot,
    window: Option<Window>,
}

/// In a plane whose x runs along the seam, and whose y runs into the cell.
#[derive(Clone, Copy)]
struct Window {
    /// What a metre along the seam adds to a spot.
    axis: Spot,
    length: f64,
    /// The last bend, unfolded.
    root: Vec2,
    /// The stretch of the seam that it sees.
    span: [f64; 2],
}

impl Window {
    /// All of `seam`, as seen from `root`.
    fn whole(relief: Relief, [a, b]: [Spot; 2], root: Spot) -> Self {
        let length = relief.length(a, b);
        let axis = Spot {
            plan: (b.plan - a.plan) * length.recip(),
            height: (b.height - a.height) / length,
        };
        let window = Self { axis, length, root: Vec2::default(), span: [0.0, length] };
        let Vec2 { x, y } = window.unfold(relief, a, root);
        Self { root: Vec2::new(x, -y), ..window }
    }

    #[inline(always)]
    fn unfold(&self, relief: Relief, origin: Spot, spot: Spot) -> Vec2 {
        let (run, rise) = (spot.plan - origin.plan, relief.stretch * (spot.height - origin.height));
        let x = run.dot(self.axis.plan) + rise * self.axis.height;
        let square = run.length_squared() + rise * rise - x * x;
        Vec2::new(x, if square > 0.0 { square.sqrt() } else { 0.0 })
    }

    /// Where the way to `point` crosses the seam, and whether it bends there.
    #[inline(always)]
    fn crossing(&self, point: Vec2) -> (f64, bool) {
        let (Self { root, span: [low, high], .. }, depth) = (*self, point.y - self.root.y);
        let x = if depth > 0.0 { root.x - (point.x - root.x) * root.y / depth } else { root.x };
        if x < low { (low, true) } else { (if x > high { high } else { x }, x > high) }
    }

    /// What the root sees, through this window, of the seam between two points.
    fn onto(&self, [a, b]: [Vec2; 2], whole: Self) -> Self {
        let (along, mut shares) = ((b - a).unit(), [0.0_f64, 1.0_f64]);
        for (x, sign) in [(self.span[0], -1.0), (self.span[1], 1.0)] {
            let ray = Vec2::new(x, 0.0) - self.root;
            let [from, to] = [a, b].map(|end| sign * ray.cross(end - self.root));
            if from < 0.0 && to >= 0.0 {
                shares[0] = shares[0].max(from / (from - to));
            } else if to < 0.0 && from >= 0.0 {
                shares[1] = shares[1].min(from / (from - to));
            }
        }
        let root = Vec2::new(along.dot(self.root - a), -along.cross(self.root - a).abs());
        Self {
            root,
            span: [shares[0].min(shares[1]), shares[1]].map(|it| it * whole.length),
            ..whole
        }
    }
}

impl Light {
    pub(super) fn from(origin: Spot, cost: f64, weight: f64) -> Self {
        Self { weight, cost, level: origin.height, origin, window: None }
    }

    /// It reaches nothing for less.
    pub(super) fn least_cost(&self) -> f64 {
        self.cost - self.window.map_or(0.0, |window| self.weight * window.root.y)
    }

    pub(super) fn has_window(&self) -> bool {
        self.window.is_some()
    }

    /// The cost of the way to `spot`, which is in the cell.
    #[inline(always)]
    pub(super) fn cost_at(&self, relief: Relief, spot: Spot) -> f64 {
        let Some(window) = &self.window else {
            return self.cost + relief.cost(self.weight, self.origin, spot);
        };
        let point = window.unfold(relief, self.origin, spot);
        let (x, bends) = window.crossing(point);
        let (bend, height) = (Vec2::new(x, 0.0), self.origin.height + x * window.axis.height);
        let length = if bends {
            window.root.distance(bend) + bend.distance(point)
        } else {
            window.root.distance(point)
        };
        let climbs = relief.climb(self.level, height) + relief.climb(height, spot.height);
        self.cost + self.weight * length + climbs
    }

    /// The share of its seam at which the way to `spot` crosses, if it has a window.
    pub(super) fn share_toward(&self, relief: Relief, spot: Spot) -> Option<f64> {
        let window = self.window?;
        Some(window.crossing(window.unfold(relief, self.origin, spot)).0 / window.length)
    }

    /// The light that passes round `spot` on a seam of its cell, which is not sharp. `sides` is that seam
    /// in this cell and in the next.
    pub(super) fn through(&self, relief: Relief, spot: Spot, sides: [[Spot; 2]; 2]) -> Self {
        let (mut light, mut seen) = (*self, None);
        if let Some(window) = &self.window {
            let (x, bends) = window.crossing(window.unfold(relief, self.origin, spot));
            if bends {
                let Spot { plan, height } = self.origin;
                let bend = Spot {
                    plan: plan + window.axis.plan * x,
                    height: height + x * window.axis.height,
                };
                let cost = self.weight * window.root.distance(Vec2::new(x, 0.0))
                    + relief.climb(self.level, bend.height);
                light = Self::from(bend, self.cost + cost, self.weight);
            } else {
                seen = Some((window, sides[0].map(|end| window.unfold(relief, self.origin, end))));
            }
        }
        let whole = Window::whole(relief, sides[0], light.origin);
        let window = seen.map_or(whole, |(window, ends)| window.onto(ends, whole));
        Self { origin: sides[1][0], window: Some(window), ..light }
    }

    /// Pays for the climb to a seam, which is at `height` all along, and for a step there.
    pub(super) fn fold(self, relief: Relief, height: f64, step: f64) -> Self {
        let cost =
            self.cost + relief.climb(self.level, height) + step_cost(relief, self.weight, step);
        Self { cost, level: height + step, ..self }
    }

    /// Pays for a step between two cells of one slope.
    pub(super) fn step(self, relief: Relief, step: f64) -> Self {
        let cost = self.cost + step_cost(relief, self.weight, step);
        Self { cost, level: self.level + step, ..self }
    }
}

/// Of going straight up by `rise`, or down, onto ground of that weight.
#[inline]
pub(super) fn step_cost(relief: Relief, weight: f64, rise: f64) -> f64 {
    weight * relief.stretch * rise.abs() + relief.climb(0.0, rise)
}
