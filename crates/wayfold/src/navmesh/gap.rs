//! Where two islands come closest: usually the place where the level is broken.

use super::NavMesh;
use super::surface::{Facet, height_within};
use crate::Gap;
use crate::base::work::Work;
use crate::geometry::{Box3, Bvh, Spot, closest_points};

/// What it costs to look at one, in steps of a search.
const STEPS_A_POLYGON: usize = 4;

impl NavMesh {
    /// `None` if the budget does not allow a look at all of both.
    pub(super) fn gap(&self, from_island: u32, to_island: u32, work: &mut Work) -> Option<Gap> {
        let size = |island| self.island_size(island);
        let steps = self.size() / 64 + STEPS_A_POLYGON * (size(from_island) + size(to_island));
        work.spend(steps as u64).ok()?;
        let facets_of = |island| {
            let polygons =
                self.in_order().into_iter().filter(move |&id| self.island_of(id) == island);
            polygons.flat_map(|polygon| self.facets(polygon))
        };
        let far: Vec<Facet> = facets_of(to_island).collect();
        let tree = Bvh::new(&far.iter().map(|&facet| Box3::around(facet)).collect::<Vec<_>>());

        let mut best = (f64::INFINITY, 0, 0);
        let mut ends = None;
        for (number, near) in facets_of(from_island).enumerate() {
            tree.nearest(&Box3::around(near), best.0, |item| {
                for [from, to] in approaches(near, far[item as usize]) {
                    let rank = (from.distance_squared(to), number, item);
                    if rank < best {
                        (best, ends) = (rank, Some([from, to]));
                    }
                }
                best.0
            });
        }
        ends.map(|[from, to]| Gap {
            from: self.up.point(from),
            to: self.up.point(to),
            distance: from.distance(to),
        })
    }
}

/// Pairs of points on the two facets: edge to edge, and each corner to the ground above or below.
fn approaches(near: Facet, far: Facet) -> impl Iterator<Item = [Spot; 2]> {
    let sides = |[a, b, c]: Facet| [[a, b], [b, c], [c, a]];
    let onto = |corner: Spot, facet: &Facet| {
        height_within(facet, corner.plan).map(|height| Spot { height, ..corner })
    };
    let edges = sides(near)
        .into_iter()
        .flat_map(move |one| sides(far).map(|other| closest_points(one, other)));
    let from_near = near.into_iter().filter_map(move |corner| Some([corner, onto(corner, &far)?]));
    let from_far = far.into_iter().filter_map(move |corner| Some([onto(corner, &near)?, corner]));
    edges.chain(from_near).chain(from_far)
}
