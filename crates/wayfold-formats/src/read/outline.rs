//! Cuts a face with any number of corners into triangles that keep its winding.
//!
//! This is `earcut` and not the baker's `i_triangle`, since a face's triangles must be made of its
//! own vertices, which have the heights. Of 1,000 random faces that cross themselves, `i_triangle`
//! added points to 985; by default it also dropped corners on straight sides from all of 1,000 Ls.

use earcut::Earcut;
use wayfold::Point;

use crate::vector::{dot, minus, normal};

/// The most corners of a face. Ear clipping takes quadratic time at worst.
pub(super) const MAX_CORNERS: usize = 10_000;

/// Adds the triangles of the face with these three or more `corners` to `triangles`.
pub(super) fn triangulate(corners: &[u32], vertices: &[Point], triangles: &mut Vec<[u32; 3]>) {
    let normal_of = |triangle: [u32; 3]| normal(triangle.map(|vertex| vertices[vertex as usize]));
    let fan = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
    let facing = fan
        .clone()
        .map(normal_of)
        .fold([0.0; 3], |sum, n| [0, 1, 2].map(|axis| sum[axis] + n[axis]));
    let is_backwards = |triangle| dot(normal_of(triangle), facing) < 0.0;
    if !fan.clone().any(is_backwards) {
        triangles.extend(fan);
        return;
    }
    for ear in clip_ears(corners, vertices, facing).as_chunks::<3>().0 {
        let [a, b, c] = ear.map(|corner| corners[corner as usize]);
        triangles.push(if is_backwards([a, b, c]) { [a, c, b] } else { [a, b, c] });
    }
}

/// Three positions in `corners` for each triangle of the face, seen along the axis that it faces.
fn clip_ears(corners: &[u32], vertices: &[Point], facing: Point) -> Vec<u32> {
    let axis = (0..3).max_by(|&a, &b| facing[a].abs().total_cmp(&facing[b].abs())).unwrap_or(1);
    let origin = vertices[corners[0] as usize];
    let flat = corners.iter().map(|&vertex| {
        let point = minus(vertices[vertex as usize], origin);
        [point[(axis + 1) % 3], point[(axis + 2) % 3]]
    });
    let mut ears = Vec::new();
    Earcut::new().earcut(flat, &[], &mut ears);
    ears
}
