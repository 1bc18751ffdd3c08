//! Steps, cut where their rise varies, as it does along the open side of a ramp.

use super::merge::Shape;
use crate::convex::Plane;
use crate::ground::Rim;
use crate::plan::{Vec2, lerp, where_positive};

/// Rises are told apart to a centimetre up to the first of these, and then to the second for each
/// half metre of the map's own climb. So round climbs are met exactly.
const FINE_UP_TO: f64 = 0.1;
const COARSE: f64 = 0.025;
/// A rise this far past a band's top is still in it.
const NOISE: f64 = 5e-5;

pub(super) fn find(rims: &[Rim], climb: f64) -> Vec<Shape> {
    let (coarse, mut shapes) = (COARSE * (2.0 * climb).ceil().max(1.0), Vec::new());
    for &Rim { ends: [from, to], rises } in rims {
        let Some([at_0, at_1]) = rises else { continue };
        let along = Vec2::of(to) - Vec2::of(from);
        let plane = Plane::through(from, along * ((to[2] - from[2]) / along.dot(along)));
        let (mut band, mut low) = (0, 0.0);
        while low < at_0.max(at_1) - NOISE {
            let width = if low < FINE_UP_TO - NOISE { 0.01 } else { coarse };
            let high = if low + width < climb + NOISE { low + width } else { f64::MAX };
            let above = where_positive([0.0, 1.0], at_0 - low - NOISE, at_1 - low - NOISE);
            let range = where_positive(above, high + NOISE - at_0, high + NOISE - at_1);
            if range[0] < range[1] {
                let [first, last] = range.map(|share| at_0 + (at_1 - at_0) * share);
                let ends = range.map(|share| lerp(from, to, share));
                shapes.extend(Shape::new(ends.to_vec(), plane, band, first.max(last)));
            }
            (band, low) = (band + 1, high);
        }
    }
    shapes
}
