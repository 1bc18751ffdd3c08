//! The points of a border that a route may cross at.
//!
//! They halve the border again and again, so roots that want different spacings still share
//! points. Crossing a distance `d` from the best place costs at most about `d` times the cheaper
//! side's cost, so the spacing follows the cost of the whole route, and not the size of the map.
//! That takes for granted that the route beyond is long, or free to move too. So points are also
//! put closer together near a target or a vertex that lies just past the border.

use crate::geometry::Vec2;

/// The number of the far end of a border. The near end is 0.
pub(super) const END: u32 = 1 << 30;

/// The way along the cheaper side from one point to the next costs this share of a route at most.
const COARSEST: f64 = 1.0 / 64.0;
/// Nor need it cost less than this share, on the side that the root is on.
const FINEST: f64 = 1.0 / 1024.0;
/// Between those, points are this many radians apart as their root sees them.
const ANGLE: f64 = 0.15;

/// Crossing between two points on the way to an anchor adds this share of a route at most.
const DETOUR: f64 = 1.0 / 512.0;

pub(super) struct Lattice<'a, F> {
    pub(super) border: [Vec2; 2],
    /// The shares of the border between which it is lit.
    pub(super) lit: [f64; 2],
    pub(super) root: Vec2,
    /// The cost of a metre on the root's side, and beyond.
    pub(super) weights: [f64; 2],
    /// Places beyond that a route may have to pass exactly.
    pub(super) anchors: &'a [Vec2],
    /// The least that a whole route through a point can cost.
    pub(super) bound: F,
}

impl<F: Fn(Vec2) -> f64> Lattice<'_, F> {
    /// Appends the numbers of the lit points, other than the border's ends.
    pub(super) fn list(&self, numbers: &mut Vec<u32>) {
        self.halve([0, END], numbers);
    }

    fn halve(&self, [low, high]: [u32; 2], numbers: &mut Vec<u32>) {
        if high - low < 2 || share(high) < self.lit[0] || share(low) > self.lit[1] {
            return;
        }
        let ([a, b], middle) = ([low, high].map(|end| point(self.border, end)), low.midpoint(high));
        let (nearest, length) = (self.root.onto_segment(a, b), a.distance(b));
        let (route, [own, beyond]) = ((self.bound)(nearest), self.weights);
        let wanted = (ANGLE * nearest.distance(self.root)).min(COARSEST * route / own.min(beyond));
        // At a distance `h`, missing the best place by `d` adds `d² / 2h` to the way there.
        let is_coarse_for = |anchor: &Vec2| {
            let depth = anchor.distance_to_segment(a, b);
            let whole = route / beyond + depth;
            length > (8.0 * DETOUR * whole * depth).sqrt().max(DETOUR * whole)
        };
        if length > wanted.max(FINEST * route / own) || self.anchors.iter().any(is_coarse_for) {
            self.halve([low, middle], numbers);
            numbers.extend((self.lit[0]..=self.lit[1]).contains(&share(middle)).then_some(middle));
            self.halve([middle, high], numbers);
        }
    }
}

fn share(number: u32) -> f64 {
    f64::from(number) / f64::from(END)
}

pub(super) fn point([a, b]: [Vec2; 2], number: u32) -> Vec2 {
    a.lerp(b, share(number))
}
