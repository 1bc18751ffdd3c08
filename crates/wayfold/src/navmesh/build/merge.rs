//! Merging triangles into large convex polygons, so that searches have fewer to cross.
//!
//! Edges are removed wherever the result stays convex (Hertel and Mehlhorn, 1983), longest first:
//! those inside one source polygon, then those within a plane, then those in uneven ground.

use super::draft::Draft;
use super::rings::Rings;
use crate::base::sort::Sort;
use crate::geometry::{Box3, Spot, tolerance};
use crate::navmesh::Parts;
use crate::navmesh::mesh::{NONE, PolygonId};
use crate::navmesh::surface::Plane;

/// Crossing a polygon takes time in proportion to its corners.
const MAX_CORNERS: usize = 24;
/// Finding a height in uneven ground takes time in proportion to its facets.
const MAX_FACETS: u32 = 8;
/// Each pass can make room for more merges, but real meshes stop changing well before this.
const MAX_PASSES: usize = 12;
/// Only a sliver has a plane steeper than this, and rounding would spoil the heights that it gives.
const MAX_SLOPE: f64 = 1e3;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Source,
    Planar,
    Uneven,
}

/// A polygon in the making. It is named by its largest part's triangle, which gives its plane.
#[derive(Clone, Copy)]
struct Group {
    ground: f32,
    facets: u32,
    is_planar: bool,
    /// The next of its triangles, in a ring.
    next: u32,
}

struct Merger<'a> {
    draft: &'a Draft,
    rings: Rings<'a>,
    groups: Vec<Group>,
}

/// The merged polygons, and the one that each triangle went into.
pub(super) fn polygons(draft: &Draft) -> (Parts, Vec<PolygonId>) {
    let group = |(triangle, next): (&super::draft::Triangle, u32)| {
        let detail = draft.details.get(&triangle.source);
        Group {
            ground: draft.orient(triangle.vertices) as f32,
            facets: detail.map_or(1, |facets| facets.len() as u32),
            is_planar: detail.is_none(),
            next,
        }
    };
    let groups = draft.triangles.iter().zip(0..).map(group).collect();
    let mut merger = Merger { draft, rings: Rings::new(draft), groups };
    for stage in [Stage::Source, Stage::Planar, Stage::Uneven] {
        merger.run(stage);
    }
    merger.finish()
}

impl Merger<'_> {
    fn run(&mut self, stage: Stage) {
        let mut queue: Vec<u64> = Vec::new();
        for _ in 0..MAX_PASSES {
            let edges = (0..3 * self.groups.len() as u32).filter(|&edge| {
                edge < self.rings.link(edge).twin && self.sides(edge, stage).is_some()
            });
            // Lengths are compared coarsely, so that the edges of a rank are met in memory order.
            let rank = |edge| !(self.rings.length_squared(edge) as f32).to_bits() >> 20;
            queue.extend(edges.map(|edge| u64::from(rank(edge)) << 32 | u64::from(edge)));
            queue.arrange();
            if queue.drain(..).filter(|&key| self.try_merge(key as u32, stage)).count() == 0 {
                break;
            }
        }
    }

    /// The groups on the two sides of `edge`, if what they are lets them merge at this stage.
    fn sides(&self, edge: u32, stage: Stage) -> Option<[usize; 2]> {
        let link = self.rings.link(edge);
        if link.ring == NONE || link.twin == NONE || link.is_step {
            return None;
        }
        let sides = [link.ring, self.rings.link(link.twin).ring].map(|ring| ring as usize);
        let [one, other] = sides.map(|side| &self.draft.triangles[side]);
        let allowed = match stage {
            Stage::Source => one.source == other.source,
            Stage::Planar => sides.iter().all(|&side| self.groups[side].is_planar),
            Stage::Uneven => {
                self.groups[sides[0]].facets + self.groups[sides[1]].facets <= MAX_FACETS
            }
        };
        (allowed && one.area == other.area).then_some(sides)
    }

    fn try_merge(&mut self, edge: u32, stage: Stage) -> bool {
        let Some(mut sides) = self.sides(edge, stage).filter(|_| self.rings.is_removable(edge))
        else {
            return false;
        };
        let mut edges = [edge, self.rings.link(edge).twin];
        if self.groups[sides[0]].ground < self.groups[sides[1]].ground {
            sides.reverse();
            edges.reverse();
        }
        let [large, small] = sides.map(|side| self.groups[side]);
        let is_planar = large.is_planar && small.is_planar && self.lies_in(edges[1], sides[0]);
        let corners = || edges.iter().map(|&edge| self.rings.ring(edge).count()).sum::<usize>() - 2;
        if (stage == Stage::Planar && !is_planar)
            || (stage != Stage::Source && corners() > MAX_CORNERS)
        {
            return false;
        }
        self.rings.remove(edges[0]);
        let source = self.draft.triangles[sides[0]].source;
        let shares_detail = stage == Stage::Source && self.draft.details.contains_key(&source);
        self.groups[sides[0]] = Group {
            ground: large.ground + small.ground,
            facets: large.facets + if shares_detail { 0 } else { small.facets },
            is_planar,
            next: small.next,
        };
        self.groups[sides[1]].next = large.next;
        true
    }

    /// Whether the ring of `edge` lies in the plane of `group`.
    fn lies_in(&self, edge: u32, group: usize) -> bool {
        let plane = Plane::through(self.draft.facet(group));
        let mut corners = self.rings.ring(edge).map(|edge| self.rings.origin(edge));
        corners.all(|corner| (plane.height(corner.plan) - corner.height).abs() <= tolerance::LEVEL)
    }

    fn finish(self) -> (Parts, Vec<PolygonId>) {
        let firsts = self.first_edges();
        let mut numbers = vec![NONE; 3 * self.groups.len()];
        for (edge, number) in firsts.iter().flat_map(|&first| self.rings.ring(first)).zip(0..) {
            numbers[edge as usize] = number;
        }
        let mut parts = Parts::default();
        let mut polygons = vec![PolygonId(NONE); self.groups.len()];
        for (&first, polygon) in firsts.iter().zip((0..).map(PolygonId)) {
            parts.outlines.sizes.push(self.rings.ring(first).count() as u32);
            parts.outlines.edges.extend(self.rings.ring(first).map(|edge| {
                let twin = numbers.get(self.rings.link(edge).twin as usize);
                (self.rings.origin(edge).plan, twin.copied().unwrap_or(NONE))
            }));
            let group = self.rings.link(first).ring as usize;
            self.members(group).for_each(|triangle| polygons[triangle] = polygon);
            self.add_surface(group, &mut parts);
            parts.areas.push(self.draft.triangles[group].area);
        }
        (parts, polygons)
    }

    /// One edge of each polygon, in Z-order, so that polygons near in space are near in memory.
    fn first_edges(&self) -> Vec<u32> {
        let bounds = Box3::around(self.draft.points.iter().map(|&plan| Spot { plan, height: 0.0 }));
        let scale = 65535.0 / (bounds.max[0] - bounds.min[0]).max(bounds.max[1] - bounds.min[1]);
        let spread =
            |value: f64| (0..16).fold(0, |bits, bit| bits | (value as u64 >> bit & 1) << (2 * bit));
        let mut seen = vec![false; self.groups.len()];
        let mut keys = Vec::new();
        for edge in 0..3 * self.groups.len() as u32 {
            let ring = self.rings.link(edge).ring;
            if ring != NONE && !std::mem::replace(&mut seen[ring as usize], true) {
                let plan = self.rings.origin(edge).plan;
                let [x, y] =
                    [plan.x - bounds.min[0], plan.y - bounds.min[1]].map(|at| spread(at * scale));
                keys.push((x | y << 1) << 32 | u64::from(edge));
            }
        }
        keys.arrange();
        keys.into_iter().map(|key| key as u32).collect()
    }

    fn members(&self, group: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(group), move |&triangle| {
            Some(self.groups[triangle].next as usize).filter(|&next| next != group)
        })
    }

    fn add_surface(&self, group: usize, parts: &mut Parts) {
        let plane = Plane::through(self.draft.facet(group));
        if self.groups[group].is_planar && plane.slope.length_squared() <= MAX_SLOPE * MAX_SLOPE {
            return parts.surfaces.push(plane, &[]);
        }
        let (mut facets, mut sources) = (Vec::new(), Vec::new());
        for triangle in self.members(group) {
            let source = self.draft.triangles[triangle].source;
            match self.draft.details.get(&source) {
                None => facets.push(self.draft.facet(triangle)),
                Some(_) if sources.contains(&source) => {}
                Some(detail) => {
                    facets.extend(detail);
                    sources.push(source);
                }
            }
        }
        parts.surfaces.push(Plane::default(), &facets);
    }
}
