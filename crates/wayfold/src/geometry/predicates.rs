//! Exact tests on the coordinates as they are stored.

use super::Vec2;

/// Bounds the rounding error of the plain determinant (Shewchuk, "Adaptive Precision
/// Floating-Point Arithmetic and Fast Robust Geometric Predicates", 1997).
const ERROR_BOUND: f64 = (3.0 + 8.0 * f64::EPSILON) * f64::EPSILON / 2.0;

/// About twice the area of the triangle, with an exact sign: positive if `c` is to the left of the
/// line from `a` to `b`, zero if it is on that line.
#[inline(always)]
pub(crate) fn orient(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let left = (b.x - a.x) * (c.y - a.y);
    let right = (b.y - a.y) * (c.x - a.x);
    let determinant = left - right;
    if determinant.abs() >= ERROR_BOUND * (left.abs() + right.abs()) {
        determinant
    } else if b == c {
        // A search tests a ray against the very vertex that defines it all the time.
        0.0
    } else {
        orient_exactly(a, b, c)
    }
}

#[cold]
#[inline(never)]
fn orient_exactly(a: Vec2, b: Vec2, c: Vec2) -> f64 {
    let [a, b, c] = [a, b, c].map(|Vec2 { x, y }| robust::Coord { x, y });
    robust::orient2d(a, b, c)
}

/// Whether `point`, which is on the line through `a` and `b`, is on the closed segment.
pub(crate) fn is_between(a: Vec2, b: Vec2, point: Vec2) -> bool {
    (a.x.min(b.x)..=a.x.max(b.x)).contains(&point.x)
        && (a.y.min(b.y)..=a.y.max(b.y)).contains(&point.y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_one_bit_off_a_long_line_is_on_the_right_side() {
        let (a, b) = (Vec2::new(12.0, 12.0), Vec2::new(24.0, 24.0));
        assert_eq!(orient(Vec2::new(0.5, 0.5), a, b), 0.0);
        assert!(orient(Vec2::new(0.5, 0.5_f64.next_up()), a, b) > 0.0);
        assert!(orient(Vec2::new(0.5_f64.next_up(), 0.5), a, b) < 0.0);
    }
}
