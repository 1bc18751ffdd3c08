//! Judging the steep parts of a sheet that nothing stands on.

use std::collections::HashMap;

use super::{Model, has_plumb_edge};

/// GroundAndBoxes is steep past 45°, the default slope, with half a degree for rounding; and no navmesh is
/// baked for more than 60°. These are their cosines.
const STEEP_COSINE: f64 = 0.7009;
const CLIFF_COSINE: f64 = 0.4924;
/// Steep ground that rises no more than this many metres is a step.
const STEP: f64 = 0.5;
/// Of the navmeshes that we measured, at most 3.4% was steep. Where that rose by more than a
/// storey's half, in metres, it was in patches of a few triangles.
const STEEP_SHARE: f64 = 0.05;
const TALL: f64 = 1.5;
const FEW: usize = 8;
/// A sheet that covers this share of its convex hull has had nothing cut out of it.
const WHOLE: f64 = 0.99;

/// Each but the first has a triangle that shows it.
pub(super) enum Verdict {
    Walkable,
    Wall(usize),
    Terrain(usize),
    Unclear(usize),
}

pub(super) fn judge(model: Model) -> Verdict {
    let rise = |patch: &[usize]| {
        let heights = || patch.iter().flat_map(|&at| model.corners(at)).map(|corner| corner[2]);
        heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min)
    };
    let mut patches = steep_patches(model);
    patches.retain(|patch| rise(patch) > STEP);
    let steep = || patches.iter().flatten().copied();
    let Some(largest) = steep().max_by(|&a, &b| model.areas(a)[0].total_cmp(&model.areas(b)[0]))
    else {
        return Verdict::Walkable;
    };
    if let Some(wall) = steep().find(|&triangle| has_plumb_edge(model.corners(triangle))) {
        return Verdict::Wall(wall);
    }
    let [surface, ground] = (0..model.len())
        .map(|triangle| model.areas(triangle))
        .fold([0.0; 2], |[surface, ground], [area, shadow]| [surface + area, ground + shadow]);
    let is_much_past = |cosine: f64| {
        let areas =
            steep().map(|at| model.areas(at)).filter(|[area, shadow]| *shadow < cosine * area);
        areas.map(|[area, _]| area).sum::<f64>() > STEEP_SHARE * surface
    };
    let is_whole = (WHOLE..=1.0 / WHOLE).contains(&(ground / hull_area(model)));
    if is_whole || is_much_past(CLIFF_COSINE) {
        Verdict::Terrain(largest)
    } else if is_much_past(STEEP_COSINE)
        || patches.iter().any(|it| it.len() > FEW && rise(it) > TALL)
    {
        Verdict::Unclear(largest)
    } else {
        Verdict::Walkable
    }
}

/// The steep triangles, in groups that are joined by their corners.
fn steep_patches(model: Model) -> Vec<Vec<usize>> {
    let is_steep = |&triangle: &usize| {
        let [area, shadow] = model.areas(triangle);
        shadow < STEEP_COSINE * area
    };
    let keys =
        |triangle| model.corners(triangle).map(|corner| corner.map(|at| (at * 1e3).round() as i64));
    let mut at_corners: HashMap<[i64; 3], Vec<usize>> = HashMap::new();
    for triangle in (0..model.len()).filter(is_steep) {
        keys(triangle)
            .into_iter()
            .for_each(|key| at_corners.entry(key).or_default().push(triangle));
    }
    let (mut patches, mut is_taken) = (Vec::new(), vec![false; model.len()]);
    for seed in (0..model.len()).filter(is_steep) {
        let (mut patch, mut waiting) = (Vec::new(), vec![seed]);
        while let Some(triangle) = waiting.pop() {
            if !std::mem::replace(&mut is_taken[triangle], true) {
                patch.push(triangle);
                waiting.extend(
                    keys(triangle).iter().filter_map(|key| at_corners.remove(key)).flatten(),
                );
            }
        }
        patches.extend((!patch.is_empty()).then_some(patch));
    }
    patches
}

/// In plan view, by Andrew's monotone chain.
fn hull_area(model: Model) -> f64 {
    let mut points: Vec<[f64; 2]> =
        (0..model.len()).flat_map(|at| model.corners(at)).map(|[x, y, _]| [x, y]).collect();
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
