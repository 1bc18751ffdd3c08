//! Laying an edge on ground that bulges between its polygon's corners, as Detour's detail does.
//! A straight line from corner to corner would dip under it, and be painted over.

use super::Facet;
use crate::shapes::{cross, distance};
use crate::view::Spot;

/// Metres. A crest counts as on an edge if it is this close in plan view.
const ON_EDGE: f64 = 0.01;
/// Metres. Lower bulges do not hide a line.
const MIN_BULGE: f64 = 0.2;

/// The segments of an edge of the polygon that `facets` cover, at `scale` page units to a metre.
pub(super) fn edge([from, to]: [Spot; 2], facets: &[Facet], scale: f64) -> Vec<[Spot; 2]> {
    let length = distance(from.at, to.at);
    let along = |spot: &Spot| distance(from.at, spot.at);
    let crests = facets.iter().flat_map(|facet| facet.corners).filter(|spot| {
        cross(from.at, to.at, spot.at).abs() <= ON_EDGE * scale * length
            && along(spot).max(distance(spot.at, to.at)) < length
            && spot.height >= from.towards(to, along(spot) / length).height + MIN_BULGE
    });
    let mut spots: Vec<_> = [from].into_iter().chain(crests).chain([to]).collect();
    spots.sort_by(|a, b| along(a).total_cmp(&along(b)));
    spots.array_windows().copied().collect()
}
