//! Picking one storey: what is in it, where ramps leave it, and what to say when there is none.

use std::collections::BTreeMap;

use super::levels::Band;
use super::{FLAT, Facet};
use crate::numbers::decimal;
use crate::outline::Segments;
use crate::page::{Layer, Swatch};
use crate::shapes::{Shape, cross};
use crate::{Error, style};

const MAX_LISTED_FLOORS: usize = 12;

/// The heights of the ground in `band`, if it has any.
pub(super) fn heights(facets: &[Facet], band: Band) -> Option<Band> {
    let parts = facets.iter().filter_map(|facet| band.part(&facet.corners));
    parts
        .map(|part| Band::of(&part))
        .reduce(|a, b| Band { low: a.low.min(b.low), high: a.high.max(b.high) })
}

/// Marks where slopes pass out of `band`, so that their ends are not taken for walls or gaps.
pub(super) fn draw_cuts(facets: &[Facet], band: Band, layer: &mut Layer) {
    let mut cuts = Segments::default();
    for facet in facets {
        let own = Band::of(&facet.corners);
        for limit in [band.low, band.high] {
            if own.low < limit
                && limit < own.high
                && let Some(part) = band.part(&facet.corners)
            {
                let edges = part.iter().zip(part.iter().cycle().skip(1));
                let level = edges.filter(|(from, to)| from.height == limit && to.height == limit);
                level.for_each(|(from, to)| cuts.add(from.at, to.at));
            }
        }
    }
    let lines = cuts.join();
    if !lines.is_empty() {
        let pen = style::WALL.pen(1.2).dashed(2.0, 3.5);
        layer.shapes.push(Shape::stroked(lines, pen));
        layer.explain(Swatch::Line(pen), "slope leaves the storey");
    }
}

/// The error for a `height` with no ground within `reach`.
pub(super) fn missing(facets: &[Facet], height: f64, reach: f64) -> Error {
    let mut floors = floors(facets, reach);
    let which = match floors.len() {
        1 => "its floor is",
        2..=MAX_LISTED_FLOORS => "its floors are",
        _ => "its largest floors are",
    };
    floors.truncate(MAX_LISTED_FLOORS);
    floors.sort_by(f64::total_cmp);
    let list: Vec<_> = floors.into_iter().map(|floor| decimal(floor, 2)).collect();
    Error::new(format!(
        "the map has no floor within {} m of the height {}; {which} at {}",
        decimal(reach, 2),
        decimal(height, 3),
        list.join(", ")
    ))
}

/// The heights with the most ground, largest first and more than `reach` apart. Slopes count only
/// on a map that has nothing else.
fn floors(facets: &[Facet], reach: f64) -> Vec<f64> {
    let is_flat = |facet: &&Facet| Band::of(&facet.corners).depth() < FLAT;
    let any_flat = facets.iter().any(|facet| is_flat(&facet));
    // For each thin slice of height: its ground, and the ground and height of its largest facet.
    let mut slices = BTreeMap::<i64, (f64, f64, f64)>::new();
    for facet in facets.iter().filter(|facet| !any_flat || is_flat(facet)) {
        let [a, b, c] = facet.corners.map(|corner| corner.at);
        let (ground, height) = (cross(a, b, c).abs(), Band::of(&facet.corners).middle());
        let slice = slices.entry((height / FLAT).round() as i64).or_insert((0.0, ground, height));
        slice.0 += ground;
        if ground > slice.1 {
            (slice.1, slice.2) = (ground, height);
        }
    }
    let mut slices: Vec<_> = slices.into_values().collect();
    slices.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut floors: Vec<f64> = Vec::new();
    for (_, _, height) in slices {
        if floors.len() <= MAX_LISTED_FLOORS
            && floors.iter().all(|floor| (floor - height).abs() > reach)
        {
            floors.push(height);
        }
    }
    floors
}
