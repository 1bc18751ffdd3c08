//! The ground that a navmesh's own agent would lose if it had to keep off a convex outline on a floor.

use super::Cutters;
use super::regions::Regions;
use crate::base::sort::Sort;
use crate::geometry::tolerance::THINNEST;
use crate::geometry::{Box3, Outline, Spot, bounds_of, clipped};
use crate::navmesh::NavMesh;

pub(super) fn add(
    navmesh: &NavMesh,
    regions: &Regions,
    spots: &[Spot],
    play: f64,
    cutters: &mut Cutters,
) {
    let outline = Outline::new(spots);
    let ring = outline.section().grown((navmesh.agent.radius - play).max(THINNEST / 2.0));
    let band = outline.storey(navmesh.agent.height);
    let Box3 { min: [.., low], max: [.., high] } = Box3::around(spots.iter().copied());
    let bounds = bounds_of(ring.iter().copied(), [low - band, high + band]);

    let mut near = Vec::new();
    navmesh.view().overlapping(&bounds, |polygon| near.push(regions.of(polygon)));
    near.arrange();
    near.dedup();
    for region in near {
        let polygon = regions.members(region)[0];
        let ((plane, facets), range) =
            (navmesh.surfaces.get(polygon), navmesh.surfaces.range(polygon));
        let ground =
            |at, side: usize| if facets.is_empty() { plane.height(at) } else { range[side] };
        // A ramp's barrier meets the floor at its foot, but leaves alone the same floor under its top.
        let part = clipped(&ring, |at| outline.height(at) + band - ground(at, 0));
        let part = clipped(&part, |at| ground(at, 1) + band - outline.height(at));
        cutters.extend((part.len() >= 3).then_some((region, part)));
    }
}
