//! Judging the steep parts of a model that nothing stands on.

use wayfold::Point;

use super::sheets::{self, Outline};
use super::{Model, has_plumb_edge};

/// Ground is steep past 45°, the default slope, with half a degree for rounding; and no navmesh is
/// baked for more than 60°. These are their cosines.
pub(super) const STEEP_COSINE: f64 = 0.7009;
pub(super) const CLIFF_COSINE: f64 = 0.4924;
/// Steep ground that rises no more than this many metres is a step.
const STEP: f64 = 0.5;
/// Of the navmeshes that we measured, at most 3.4% was steep. Where that rose by more than a
/// storey's half, in metres, it was in patches of a few triangles.
pub(super) const STEEP_SHARE: f64 = 0.05;
const TALL: f64 = 1.5;
const FEW: usize = 8;
/// A navmesh's convex islands, such as roofs, have fewer triangles than this.
const MANY: usize = 64;

/// Each but the first has a triangle that shows it.
pub(super) enum Verdict {
    Walkable,
    Wall(usize),
    Terrain(usize),
    Unclear(usize),
}

pub(super) fn judge(model: Model) -> Verdict {
    let rise = |patch: &[usize]| rise_of(patch.iter().flat_map(|&at| model.corners(at)));
    let mut patches = sheets::groups(model, |triangle| {
        let [area, shadow] = model.areas(triangle);
        shadow < STEEP_COSINE * area
    });
    patches.retain(|patch| rise(patch) > STEP);
    let steep = || patches.iter().flatten().copied();
    let Some(largest) = steep().max_by(|&a, &b| model.areas(a)[0].total_cmp(&model.areas(b)[0]))
    else {
        return Verdict::Walkable;
    };
    if let Some(wall) = steep().find(|&triangle| has_plumb_edge(model.corners(triangle))) {
        return Verdict::Wall(wall);
    }
    let surface: f64 = (0..model.len()).map(|triangle| model.areas(triangle)[0]).sum();
    let is_much_past = |cosine: f64| {
        let areas =
            steep().map(|at| model.areas(at)).filter(|[area, shadow]| *shadow < cosine * area);
        areas.map(|[area, _]| area).sum::<f64>() > STEEP_SHARE * surface
    };
    if is_much_past(CLIFF_COSINE) {
        return Verdict::Terrain(largest);
    }
    if let Some(triangle) = find_on_whole_sheet(model, steep()) {
        return Verdict::Terrain(triangle);
    }
    if is_much_past(STEEP_COSINE) {
        return Verdict::Unclear(largest);
    }
    // A navmesh's steep triangles come of simplifying its outline, so they hang from that.
    let outline = Outline::of(model);
    let rises_inland = |patch: &[usize]| {
        let corners = patch.iter().flat_map(|&at| model.corners(at));
        rise_of(corners.filter(|&corner| !outline.has(corner))) > STEP
    };
    let is_bank =
        |patch: &[usize]| sheets::count_one_side(model, patch) > FEW && rise(patch) > TALL;
    let doubtful = patches.iter().find(|patch| is_bank(patch) || rises_inland(patch));
    doubtful.map_or(Verdict::Walkable, |patch| Verdict::Unclear(patch[0]))
}

/// One of the `steep` triangles that is on a whole sheet, other than a small island.
fn find_on_whole_sheet(model: Model, steep: impl Iterator<Item = usize>) -> Option<usize> {
    let mut is_steep = vec![false; model.len()];
    steep.for_each(|triangle| is_steep[triangle] = true);
    sheets::groups(model, |_| true).iter().find_map(|sheet| {
        let example = sheet.iter().copied().find(|&triangle| is_steep[triangle])?;
        let is_large =
            2 * sheet.len() > model.len() || sheets::count_one_side(model, sheet) >= MANY;
        (is_large && sheets::is_whole(model, sheet)).then_some(example)
    })
}

/// From the lowest to the highest. It is negative if there are none.
fn rise_of(corners: impl Iterator<Item = Point>) -> f64 {
    let (low, high) =
        corners.fold((f64::MAX, f64::MIN), |(low, high), [.., it]| (low.min(it), high.max(it)));
    high - low
}
