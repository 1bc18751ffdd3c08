//! The shape of a model in plan view: its connected sheets, and their outlines.
//!
//! Nothing here depends on which way the faces are wound, or on their being drawn on both sides.

use std::collections::{HashMap, HashSet};

use wayfold::Point;

use super::{Model, faces_up};

/// A sheet that covers this share of its convex hull has had nothing cut out of it.
const WHOLE: f64 = 0.99;

/// A corner, to the millimetre.
type Key = [i64; 3];

fn key(corner: Point) -> Key {
    corner.map(|at| (at * 1e3).round() as i64)
}

/// The triangles that `is_wanted` takes, in groups that are joined by their corners.
pub(super) fn groups(model: Model, is_wanted: impl Fn(usize) -> bool) -> Vec<Vec<usize>> {
    let wanted = || (0..model.len()).filter(|&triangle| is_wanted(triangle));
    let keys = |triangle| model.corners(triangle).map(key);
    let mut at_corners: HashMap<Key, Vec<usize>> = HashMap::new();
    for triangle in wanted() {
        for key in keys(triangle) {
            at_corners.entry(key).or_default().push(triangle);
        }
    }
    let (mut groups, mut is_taken) = (Vec::new(), vec![false; model.len()]);
    for seed in wanted() {
        let (mut group, mut waiting) = (Vec::new(), vec![seed]);
        while let Some(triangle) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[triangle], true) {
                group.push(triangle);
                waiting.extend(
                    keys(triangle).iter().filter_map(|key| at_corners.remove(key)).flatten(),
                );
            }
        }
        groups.extend((!group.is_empty()).then_some(group));
    }
    groups
}

/// How many of the triangles face the commoner way, so that back faces do not count.
pub(super) fn count_one_side(model: Model, triangles: &[usize]) -> usize {
    let up = triangles.iter().filter(|&&at| faces_up(model.corners(at))).count();
    up.max(triangles.len() - up)
}

/// Whether the sheet covers its convex hull just once: with one side, or with both together.
pub(super) fn is_whole(model: Model, sheet: &[usize]) -> bool {
    let [up, down] = [true, false].map(|up| {
        let side = sheet.iter().filter(|&&at| faces_up(model.corners(at)) == up);
        side.map(|&at| model.areas(at)[1]).sum::<f64>()
    });
    let hull = hull_area(model, sheet);
    [up, down, up + down].iter().any(|ground| (WHOLE..=1.0 / WHOLE).contains(&(ground / hull)))
}

/// The ends of the edges that have ground on one side only.
pub(super) struct Outline(HashSet<Key>);

impl Outline {
    pub(super) fn of(model: Model) -> Self {
        let mut with_ground_on_left = HashSet::new();
        for corners in (0..model.len()).map(|triangle| model.corners(triangle)) {
            let [a, b, c] = corners.map(key);
            let [b, c] = if faces_up(corners) { [b, c] } else { [c, b] };
            with_ground_on_left.extend([[a, b], [b, c], [c, a]]);
        }
        let is_open = |&&[from, to]: &&[Key; 2]| !with_ground_on_left.contains(&[to, from]);
        Self(with_ground_on_left.iter().filter(is_open).flatten().copied().collect())
    }

    pub(super) fn has(&self, corner: Point) -> bool {
        self.0.contains(&key(corner))
    }
}

/// In plan view, by Andrew's monotone chain.
fn hull_area(model: Model, triangles: &[usize]) -> f64 {
    let mut points: Vec<[f64; 2]> =
        triangles.iter().flat_map(|&at| model.corners(at)).map(|[x, y, _]| [x, y]).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let turn = |a: [f64; 2], b: [f64; 2], c: [f64; 2]| {
        (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
    };
    let half = |points: &mut dyn Iterator<Item = &[f64; 2]>| {
        let mut chain: Vec<[f64; 2]> = Vec::new();
        for &point in points {
            while matches!(chain[..], [.., a, b] if turn(a, b, point) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.windows(2).map(|pair| turn(chain[0], pair[0], pair[1])).sum::<f64>() / 2.0
    };
    half(&mut points.iter()) + half(&mut points.iter().rev())
}
