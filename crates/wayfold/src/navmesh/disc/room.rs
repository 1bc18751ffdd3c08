//! Whether a disc has room at a point, and the nearest point where it has.

use super::Disc;
use super::whiskers::Whisker;
use crate::SnapLimits;
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Caster, Spot, Vec2, orient};
use crate::navmesh::locate::is_within_height;
use crate::navmesh::mesh::{Edge, Mesh, PolygonId};
use crate::navmesh::{Location, MeshView};

/// How far a fan's tips are from its corner, for each unit of its depth, at most.
pub(super) const BULGE: f64 = 1.02;
/// Ends may move this far on any map, however short its walls are.
pub(super) const USUAL_ASIDE: f64 = 4.0;

#[derive(Default)]
pub(super) struct Scratch {
    polygons: Vec<PolygonId>,
    /// The far sides of strips and fans, each with its distance from the point that needs room.
    rims: Vec<(f64, [Vec2; 2])>,
    candidates: Vec<Vec2>,
    open: OpenList,
}

/// Calls `visit` with each wall within `reach` of `point` along the surface, and its end, for as long as that
/// says yes. Says whether it always did. `polygons` is left with those that were looked at.
#[inline]
pub(super) fn all_walls(
    mesh: &Mesh,
    (start, point): (PolygonId, Vec2),
    reach: f64,
    polygons: &mut Vec<PolygonId>,
    mut visit: impl FnMut(&Edge, Vec2) -> bool,
) -> bool {
    polygons.clear();
    polygons.push(start);
    let mut done = 0;
    while let Some(&polygon) = polygons.get(done) {
        for (edge, end) in mesh.sides(polygon) {
            let (side, inside) =
                (end - edge.origin, (end - edge.origin).cross(point - edge.origin));
            if inside * inside > reach * reach * side.length_squared()
                || (point.onto_segment(edge.origin, end) - point).length_squared() > reach * reach
            {
                continue;
            }
            match edge.neighbour() {
                Some(next) if !polygons.contains(&next) => polygons.push(next),
                None if !visit(edge, end) => return false,
                _ => {}
            }
        }
        done += 1;
    }
    true
}

impl Whisker {
    /// Whether `point` is in its part of a fan of `depth`.
    fn covers(&self, point: Vec2, depth: f64) -> bool {
        let (along, aside) = (self.out.dot(point - self.at), self.out.cross(point - self.at).abs());
        aside <= along * self.spread
            && along + aside * self.spread < depth * self.out.length_squared()
    }

    /// The rim of that part, from its tip to either side.
    fn rim(&self, depth: f64) -> [[Vec2; 2]; 2] {
        let scale = depth / self.out.length_squared();
        let touch = |side: f64| self.at + (self.out + self.out.perpendicular() * side) * scale;
        [self.spread, -self.spread].map(|side| [self.at + self.out * depth, touch(side)])
    }
}

impl Disc<'_> {
    /// Whether a point of a polygon is outside all strips and fans of `depth`.
    pub(super) fn has_room(
        &self,
        at @ (_, point): (PolygonId, Vec2),
        depth: f64,
        scratch: &mut Scratch,
    ) -> bool {
        all_walls(self.mesh, at, BULGE * depth, &mut scratch.polygons, |wall, end| {
            let is_near =
                |other: Vec2, reach: f64| (other - point).length_squared() < reach * reach;
            let is_in_strip = is_near(point.onto_segment(wall.origin, end), depth)
                && orient(wall.origin, end, point) >= 0.0;
            let corner = wall.corner().filter(|_| is_near(wall.origin, BULGE * depth));
            !is_in_strip
                && !corner
                    .is_some_and(|it| self.whiskers.of(it).iter().any(|it| it.covers(point, depth)))
        })
    }

    /// The place with room that is nearest to `point`, within `limits` of that and in sight of `own`, where
    /// the map's own agent would stand. Rounding cannot leave it off the shrunk mesh.
    pub(super) fn nearest_room(
        &self,
        view: MeshView,
        (point, own): (Spot, Location),
        limits: &SnapLimits,
        (scratch, caster): (&mut Scratch, &mut Caster),
    ) -> Option<Location> {
        let play = self.whiskers.lattice.play();
        let (needed, given) = (self.depth + play / 4.0, self.depth + play / 2.0);
        if self.has_room((own.polygon, own.spot.plan), needed, scratch) {
            return Some(own);
        }
        // Where polygons may hide a hill, their heights can be past the limits.
        let feet = if is_within_height(own.spot, point, limits) { point } else { own.spot };
        let mut arrival = |plan: Vec2, scratch: &mut Scratch| {
            caster
                .cast(&view, own.polygon.0, [own.spot.plan, plan], GRAZE)
                .is_none()
                .then_some(())?;
            let found = view.onto(PolygonId(caster.last().face), plan);
            let suits = is_within_height(found.spot, feet, limits);
            (suits && self.has_room((found.polygon, found.spot.plan), needed, scratch))
                .then_some(found)
        };
        let (from, mut reach) = (point.plan, 0.0);
        while reach < limits.aside {
            reach = limits.aside.min((4.0 * reach).max(1.5 * given + from.distance(own.spot.plan)));
            self.gather_rims((own, from), [reach, given], scratch);
            let mut added = 0;
            while let Some(plan) = scratch.next_candidate(from, reach, &mut added) {
                if let Some(found) = arrival(plan, scratch) {
                    return Some(found);
                }
            }
        }
        None
    }

    /// Those of `depth` within `reach` of `point`, nearest first.
    fn gather_rims(
        &self,
        (own, point): (Location, Vec2),
        [reach, depth]: [f64; 2],
        scratch: &mut Scratch,
    ) {
        let Scratch { polygons, rims, candidates, open } = scratch;
        let furthest = reach + BULGE * depth + point.distance(own.spot.plan);
        rims.clear();
        all_walls(self.mesh, (own.polygon, own.spot.plan), furthest, polygons, |wall, end| {
            let out = (end - wall.origin).unit().perpendicular() * depth;
            let fan = wall
                .corner()
                .into_iter()
                .flat_map(|it| self.whiskers.of(it))
                .flat_map(|it| it.rim(depth));
            let all = fan.chain([[wall.origin + out, end + out]]);
            rims.extend(
                all.map(|rim @ [a, b]| (point.distance_to_segment(a, b), rim))
                    .filter(|it| it.0 <= reach),
            );
            true
        });
        rims.arrange_by(|a, b| a.0.total_cmp(&b.0));
        candidates.clear();
        open.clear();
    }
}

impl Scratch {
    /// The next nearest of the rims' points that can be the nearest with room: the foot of one, or where two cross.
    fn next_candidate(&mut self, point: Vec2, reach: f64, added: &mut usize) -> Option<Vec2> {
        while let Some(&(_, [a, b])) = self.rims.get(*added).filter(|it| it.0 < self.open.least()) {
            let crossings = self.rims[..*added].iter().filter_map(|&(_, [c, d])| {
                let [from, to] = [a, b].map(|end| (d - c).cross(end - c));
                let is_across =
                    from * to < 0.0 && (b - a).cross(c - a) * (b - a).cross(d - a) <= 0.0;
                is_across.then(|| a.lerp(b, from / (from - to)))
            });
            for candidate in crossings.chain([point.onto_segment(a, b)]) {
                self.open.push(candidate.distance(point), self.candidates.len() as u32);
                self.candidates.push(candidate);
            }
            *added += 1;
        }
        self.open.pop().filter(|it| it.0 <= reach).map(|(_, at)| self.candidates[at as usize])
    }
}
