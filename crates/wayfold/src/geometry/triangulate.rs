//! Ear clipping that keeps every corner, collinear ones too, and makes no flat triangle.
//!
//! Neighbours meet at those corners, so a triangulator that drops them would open cracks.
//! It is ours because it must refuse an outline that crosses itself: `earcut` filled all of 1,000.

use super::{Vec2, orient};

/// Triangles, as indices into `outline`, that cover it. `None` if it is not a simple anticlockwise
/// polygon with some area.
pub(crate) fn triangulate(outline: &[Vec2]) -> Option<Vec<[usize; 3]>> {
    let mut ring: Vec<usize> = (0..outline.len()).collect();
    let mut triangles = Vec::with_capacity(outline.len());
    let (mut at, mut tried) = (0, 0);
    while ring.len() >= 3 {
        if tried == ring.len() {
            return None;
        }
        at %= ring.len();
        let ear = [ring.len() - 1, 0, 1].map(|step| ring[(at + step) % ring.len()]);
        if is_ear(outline, &ring, ear) {
            triangles.push(ear);
            ring.remove(at);
            tried = 0;
        } else {
            tried += 1;
        }
        at += 1;
    }
    Some(triangles)
}

fn is_ear(outline: &[Vec2], ring: &[usize], ear: [usize; 3]) -> bool {
    let [a, b, c] = ear.map(|corner| outline[corner]);
    let covers =
        |p: Vec2| orient(c, a, p) >= 0.0 && orient(a, b, p) >= 0.0 && orient(b, c, p) >= 0.0;
    orient(a, b, c) > 0.0
        && !ring.iter().any(|corner| !ear.contains(corner) && covers(outline[*corner]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(points: &[(i32, i32)]) -> Vec<Vec2> {
        points.iter().map(|&(x, y)| Vec2::new(x.into(), y.into())).collect()
    }

    #[test]
    fn collinear_and_concave_corners_are_kept() {
        let ell =
            outline(&[(0, 0), (1, 0), (2, 0), (3, 0), (3, 1), (1, 1), (1, 3), (0, 3), (0, 1)]);
        let triangles = triangulate(&ell).unwrap();
        let areas: Vec<f64> =
            triangles.iter().map(|&[a, b, c]| orient(ell[a], ell[b], ell[c]) / 2.0).collect();
        assert_eq!(areas.len(), 7);
        assert!(areas.iter().all(|&area| area > 0.0));
        assert_eq!(areas.iter().sum::<f64>(), 5.0);
    }

    #[test]
    fn a_bow_tie_and_a_line_have_no_triangles() {
        assert_eq!(triangulate(&outline(&[(0, 0), (2, 2), (2, 0), (0, 2)])), None);
        assert_eq!(triangulate(&outline(&[(0, 0), (1, 1), (2, 2)])), None);
    }
}
