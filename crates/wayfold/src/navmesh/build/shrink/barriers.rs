//! The ground that an agent loses by keeping some way off a convex outline on a floor.

use super::Cutters;
use super::regions::Regions;
use crate::base::sort::Sort;
use crate::geometry::tolerance::THINNEST;
use crate::geometry::{Box3, Outline, Spot, Vec2, bounds_of, clipped, within};
use crate::navmesh::NavMesh;
use crate::navmesh::surface::Plane;

/// How far a cut reaches past the facets that it is for, so that it leaves no sliver along a polygon's side.
const OVERHANG: f64 = 0.01;

pub(super) fn add(
    navmesh: &NavMesh,
    regions: &Regions,
    spots: &[Spot],
    kept_off: f64,
    cutters: &mut Cutters,
) {
    let outline = Outline::new(spots);
    let ring = outline.section().grown(kept_off.max(THINNEST / 2.0));
    let band = outline.storey(navmesh.agent.height);
    let Box3 { min: [.., low], max: [.., high] } = Box3::around(spots.iter().copied());
    let bounds = bounds_of(ring.iter().copied(), [low - band, high + band]);

    let mut near = Vec::new();
    navmesh.view().overlapping(&bounds, |polygon| near.push(regions.of(polygon)));
    near.arrange();
    near.dedup();
    // A ramp's barrier meets the floor at its foot, but leaves alone the same floor under its top.
    let on_storey = |ring: &[Vec2], ground: &Plane| {
        let part = clipped(ring, |at| outline.height(at) + band - ground.height(at));
        clipped(&part, |at| ground.height(at) + band - outline.height(at))
    };
    for region in near {
        let part = match navmesh.surfaces.get(regions.members(region)[0]) {
            (plane, []) => on_storey(&ring, plane),
            (_, facets) => {
                let (mut corners, mut is_all_on_storey) = (Vec::new(), true);
                for &facet in facets {
                    let under = within(&ring, &facet.map(|it| it.plan));
                    let part = on_storey(&under, &Plane::through(facet));
                    is_all_on_storey &= part == under;
                    corners.extend(part.into_iter().map(|plan| Spot { plan, height: 0.0 }));
                }
                match (corners.is_empty(), is_all_on_storey) {
                    (true, _) => continue,
                    (false, true) => ring.clone(),
                    (false, false) => {
                        within(&ring, &Outline::new(&corners).section().grown(OVERHANG))
                    }
                }
            }
        };
        cutters.extend((part.len() >= 3).then_some((region, part)));
    }
}
