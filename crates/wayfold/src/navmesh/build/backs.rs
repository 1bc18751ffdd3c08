//! Finding the back faces of a navmesh that is drawn on both sides.
//!
//! They need not be cut along the same diagonals as the front, so repeats do not find them all.

use super::draft::Draft;
use crate::geometry::{Box3, Bvh, Spot};
use crate::navmesh::surface::{Facet, height_within};

/// A back face is tried in its middle, and this share of the way from there to each corner.
const TOWARD_CORNER: f64 = 0.83;

/// For each triangle, whether it `is_back` and lies within `rise` of triangles that are not.
pub(super) fn find(draft: &Draft, is_back: impl Fn(usize) -> bool, rise: f64) -> Vec<bool> {
    let count = draft.triangles.len();
    if !(0..count).any(&is_back) || (0..count).all(&is_back) {
        return vec![false; count];
    }
    let fronts: Vec<usize> = (0..count).filter(|&at| !is_back(at)).collect();
    let boxes: Vec<Box3> = fronts.iter().map(|&at| Box3::around(draft.facet(at))).collect();
    let tree = Bvh::new(&boxes);
    let is_covered = |at: Spot| {
        let mut is_covered = false;
        tree.overlapping(&Box3::at(at).grown(0.0, rise, rise), |item| {
            let height = height_within(&draft.facet(fronts[item as usize]), at.plan);
            is_covered |= height.is_some_and(|height| (height - at.height).abs() <= rise);
        });
        is_covered
    };
    let is_all_covered = |facet @ [a, b, c]: Facet| {
        let middle = a.lerp(b, 0.5).lerp(c, 1.0 / 3.0);
        is_covered(middle)
            && facet.iter().all(|&corner| is_covered(middle.lerp(corner, TOWARD_CORNER)))
    };
    (0..count).map(|at| is_back(at) && is_all_covered(draft.facet(at))).collect()
}
