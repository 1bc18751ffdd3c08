//! A* over the tips of whiskers, which are all the places that a disc's route can bend at.
//!
//! Light leaves a tip in the narrow wedge where a route stays taut round it, and crosses polygons until walls
//! and whiskers have put it out. A tip that it grazes on the way is the next root. Light that an index shows to
//! be going astray is parked in the open list, where most of it stays.
//!
//! Invariant: whiskers cast shadows a hair short of their tips, so tips in a line never hide one another.

use rustc_hash::FxHashMap;

use super::Disc;
use super::room::{self, BULGE, all_walls};
use crate::base::open_list::OpenList;
use crate::base::work::{Exhausted, Work};
use crate::geometry::Vec2;
use crate::navmesh::mesh::{CornerId, PolygonId};
use crate::navmesh::search::{Leg, Outcome, Score, ties};

/// In metres, and as an angle. It is far more than rounding, and far less than the lattice's unit can matter.
const HAIR: f64 = 1e-7;
/// A point this near to a polygon is in it. A whisker's part can overlap the next polygon by less.
const HOME: f64 = 1e-5;
/// Stands for the best root at a tip that has no room.
const CRAMPED: u32 = u32::MAX;
/// Marks the number of a parked cone in the open list.
const PARKED: u32 = 1 << 31;
/// Light goes on until it is this many depths worse than the open list's best, since that rises as the route turns.
const PATIENCE: f64 = 1.0;

/// The start, or a tip and the way to it.
#[derive(Clone, Copy)]
struct Root {
    position: Vec2,
    /// As a shrunk mesh has it.
    rounded: Vec2,
    polygon: PolygonId,
    /// Twice its whisker's number, and one more if the route turns left there.
    turn: u32,
    score: Score,
    parent: u32,
}

/// The rays from a root, each named by how far to the left it is a metre along `axis`.
#[derive(Clone, Copy)]
struct Light {
    origin: Vec2,
    axis: Vec2,
}

/// A segment in a light's frame, from right to left, and the rays that meet it.
#[derive(Clone, Copy)]
struct Shadow {
    ends: [Vec2; 2],
    rays: [f64; 2],
}

/// Some rays as they enter a polygon.
type Cone = (PolygonId, [f64; 2]);

#[derive(Default)]
pub(super) struct Search {
    open: OpenList,
    roots: Vec<Root>,
    /// By turn.
    best_roots: FxHashMap<u32, u32>,
    /// The score and the last root of the best route so far.
    best: Option<(Score, u32)>,
    goal: Vec2,
    goal_homes: Vec<PolygonId>,
    homes: Vec<PolygonId>,
    cones: Vec<Cone>,
    /// Each with its root.
    parked: Vec<(u32, Light, Cone)>,
    /// The least cost that the open list had, when it was last popped.
    least: f64,
    shadows: Vec<Shadow>,
    /// The whiskers that end in the light in the present polygon, and where in its frame.
    tips: Vec<(u32, Vec2)>,
    lit: Vec<[f64; 2]>,
    room: room::Scratch,
}

impl Light {
    #[inline]
    fn turned(self, direction: Vec2) -> Vec2 {
        Vec2::new(self.axis.dot(direction), self.axis.cross(direction))
    }

    #[inline]
    fn local(self, point: Vec2) -> Vec2 {
        self.turned(point - self.origin)
    }
}

impl Shadow {
    /// `None` unless it has some of the rays between two.
    #[inline]
    fn within(ends @ [right, left]: [Vec2; 2], [low, high]: [f64; 2]) -> Option<Self> {
        if (right.y >= high * right.x && left.y >= high * left.x)
            | (right.y <= low * right.x && left.y <= low * left.x)
        {
            return None;
        }
        let ray = |end: Vec2, behind: f64| if end.x > 0.0 { end.y / end.x } else { behind };
        let rays = [ray(right, f64::MIN), ray(left, f64::MAX)];
        (right.x.max(left.x) > 0.0 && rays[0].max(low) < rays[1].min(high))
            .then_some(Self { ends, rays })
    }

    /// The least way from the light to the goal through this, between two rays, given that from each end.
    #[inline]
    fn least_by_way_of(&self, [low, high]: [f64; 2], rests: [f64; 2]) -> f64 {
        let ([right, left], side) = (self.ends, self.ends[1] - self.ends[0]);
        // A way that crosses further from an end gains at most that distance, so the furthest crossing bounds all.
        let bound = |end: Vec2, rest: f64, ray: f64| {
            let share = (ray * right.x - right.y) / (side.y - ray * side.x);
            let crossing = right + side * share.clamp(0.0, 1.0);
            crossing.length() + rest - crossing.distance(end)
        };
        bound(right, rests[0], high).max(bound(left, rests[1], low))
    }

    fn hides(&self, point: Vec2) -> bool {
        let ([right, left], ray) = (self.ends, point.y / point.x);
        self.rays[0] < ray && ray < self.rays[1] && (left - right).cross(point - right) < 0.0
    }
}

#[inline]
fn is_lit(point: Vec2, [low, high]: [f64; 2]) -> bool {
    point.x > HAIR && low * point.x <= point.y && point.y <= high * point.x
}

impl Search {
    pub(super) fn begin(&mut self, disc: Disc, Leg { start, goal }: Leg) {
        let (position, polygon) = (start.spot.plan, start.polygon);
        let start = Root {
            position,
            rounded: position,
            polygon,
            turn: u32::MAX,
            score: Score::default(),
            parent: 0,
        };
        self.roots.clear();
        self.roots.push(start);
        self.open.clear();
        self.open.push(0.0, 0);
        self.best_roots.clear();
        self.parked.clear();
        self.goal = goal.spot.plan;
        self.best = None;
        all_walls(disc.mesh, (goal.polygon, self.goal), HOME, &mut self.goal_homes, |_, _| true);
    }

    /// Lights the way on from one root. `lower_bound` may know how far a corner is from the goal.
    pub(super) fn advance(
        &mut self,
        disc: Disc,
        lower_bound: &mut impl FnMut(CornerId) -> f64,
        work: &mut Work,
    ) -> Result<Option<Outcome>, Exhausted> {
        let most = self.best.map_or(f64::INFINITY, |it| ties::ceiling(it.0.cost));
        let Some((least, entry)) = self.open.pop().filter(|it| it.0 <= most) else {
            return Ok(Some(if self.best.is_some() { Outcome::Found } else { Outcome::NoWay }));
        };
        let parked = (entry >= PARKED).then(|| self.parked[(entry - PARKED) as usize]);
        let number = parked.map_or(entry, |it| it.0);
        let root @ Root { position: origin, .. } = self.roots[number as usize];
        self.least = least;
        if number > 0 && self.best_roots[&root.turn] != number {
            return Ok(None);
        }
        if number > 0
            && parked.is_none()
            && disc.whiskers.get(root.turn / 2).roomy < disc.depth as f32
            && !disc.has_room((root.polygon, origin), disc.depth - HAIR, &mut self.room)
        {
            self.best_roots.extend([root.turn, root.turn ^ 1].map(|turn| (turn, CRAMPED)));
            return work.close(root.polygon.index()).map(|()| None);
        }
        all_walls(disc.mesh, (root.polygon, origin), HOME, &mut self.homes, |_, _| true);
        self.cones.clear();
        if let Some((_, light, cone)) = parked {
            self.cones.push(cone);
            return self.spread(disc, (number, light), lower_bound, work).map(|()| None);
        }
        if number > 0 {
            let light =
                Light { origin, axis: (origin - self.roots[root.parent as usize].position).unit() };
            let (whisker, side) =
                (disc.whiskers.get(root.turn / 2), if root.turn % 2 == 1 { 1.0 } else { -1.0 });
            let rim =
                light.turned(whisker.out.perpendicular() * side - whisker.out * whisker.spread);
            let rays = [(rim.y / rim.x).min(0.0) - HAIR, (rim.y / rim.x).max(0.0) + HAIR];
            return self.shine(disc, (number, light, rays), lower_bound, work).map(|()| None);
        }
        if origin.distance(self.goal) <= 2.0 * HAIR && self.goal_homes.contains(&root.polygon) {
            self.best = Some((root.score, 0));
        }
        let ahead = Some((self.goal - origin).unit())
            .filter(|it| it.length() > 0.0)
            .unwrap_or(Vec2::new(1.0, 0.0));
        for axis in std::iter::successors(Some(ahead), |it| Some(it.perpendicular())).take(4) {
            if self.best.is_none() {
                self.shine(
                    disc,
                    (0, Light { origin, axis }, [-1.0 - HAIR, 1.0 + HAIR]),
                    lower_bound,
                    work,
                )?;
            }
        }
        Ok(None)
    }

    /// The tips of the route that was found, from its goal back.
    pub(super) fn bends(&self) -> impl Iterator<Item = Vec2> {
        let numbers = std::iter::successors(self.best.map(|it| it.1), |&it| {
            Some(self.roots[it as usize].parent)
        });
        numbers.take_while(|&it| it > 0).map(|it| self.roots[it as usize].rounded)
    }

    fn shine(
        &mut self,
        disc: Disc,
        (number, light, rays): (u32, Light, [f64; 2]),
        lower_bound: &mut impl FnMut(CornerId) -> f64,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        self.cones.clear();
        self.cones.extend(self.homes.iter().map(|&home| (home, rays)));
        self.spread(disc, (number, light), lower_bound, work)
    }

    /// Follows the cones, and all that come of them.
    fn spread(
        &mut self,
        disc: Disc,
        (number, light): (u32, Light),
        lower_bound: &mut impl FnMut(CornerId) -> f64,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let (root, goal) = (self.roots[number as usize], light.local(self.goal));
        while let Some((polygon, rays)) = self.cones.pop() {
            work.close(polygon.index())?;
            self.find_shadows(disc, light, polygon, rays);
            if is_lit(goal, rays) && self.goal_homes.contains(&polygon) && !self.is_hidden(goal) {
                let score = root.score.plus(
                    disc.mesh,
                    [root.rounded, self.goal],
                    root.rounded.distance(self.goal),
                );
                if self.best.is_none_or(|best| score.beats(best.0)) {
                    self.best = Some((score, number));
                }
                // Nothing else through this root can beat the straight line.
                break;
            }
            while let Some((whisker, tip)) = self.tips.pop() {
                if !self.is_hidden(tip) && self.offer(disc, (number, polygon), whisker, lower_bound)
                {
                    work.open(polygon.index());
                }
            }
            self.leave(disc, (number, light), (polygon, rays), lower_bound);
        }
        Ok(())
    }

    /// And the tips that the rays graze.
    #[inline]
    fn find_shadows(&mut self, disc: Disc, light: Light, polygon: PolygonId, rays: [f64; 2]) {
        self.shadows.clear();
        self.tips.clear();
        // No ray is more than half a right angle from the axis.
        let (reach, depth) = (1.5 * disc.depth, disc.depth as f32);
        for tuft in disc.whiskers.tufts(polygon, depth) {
            let at = light.local(tuft.at);
            if (at.y - rays[1] * at.x).max(rays[0] * at.x - at.y) > reach {
                continue;
            }
            for part in disc.whiskers.parts(tuft, depth) {
                let (whisker, leaves) = (disc.whiskers.get(part.whisker), f64::from(part.leaves));
                let out = light.turned(whisker.out);
                let (a, b) =
                    (at + out * part.enters.into(), at + out * leaves.min(disc.depth - HAIR));
                self.shadows
                    .extend(Shadow::within(if a.cross(b) > 0.0 { [a, b] } else { [b, a] }, rays));
                let tip = at + out * disc.depth;
                let grazes = tip.dot(out).abs() <= (whisker.spread + HAIR) * tip.cross(out).abs();
                if grazes & (leaves >= disc.depth) & is_lit(tip, rays) {
                    self.tips.push((part.whisker, tip));
                }
            }
        }
    }

    fn is_hidden(&self, point: Vec2) -> bool {
        self.shadows.iter().any(|shadow| shadow.hides(point))
    }

    /// Sends on the rays that no shadow has taken.
    #[inline]
    fn leave(
        &mut self,
        disc: Disc,
        (number, light): (u32, Light),
        (polygon, rays): Cone,
        lower_bound: &mut impl FnMut(CornerId) -> f64,
    ) {
        self.lit.clear();
        self.lit.push(rays);
        for &Shadow { rays: [from, to], .. } in &self.shadows {
            for at in (0..self.lit.len()).rev() {
                let [low, high] = self.lit[at];
                match (low < from, to < high) {
                    (false, false) => _ = self.lit.swap_remove(at),
                    (true, false) => self.lit[at][1] = high.min(from),
                    (false, true) => self.lit[at][0] = low.max(to),
                    (true, true) => {
                        self.lit[at][1] = from;
                        self.lit.push([to, high]);
                    }
                }
            }
        }
        let (edges, cost) = (disc.mesh.edges(polygon), self.roots[number as usize].score.cost);
        let Some(mut last) = edges.last().filter(|_| !self.lit.is_empty()) else { return };
        let mut at = light.local(last.origin);
        for following in edges {
            let edge = std::mem::replace(&mut last, following);
            let a = std::mem::replace(&mut at, light.local(following.origin));
            let side = (a.cross(at) > 0.0).then(|| Shadow::within([a, at], rays)).flatten();
            let Some((side, next)) = side.zip(edge.neighbour()) else { continue };
            for &[low, high] in self.lit.iter().filter(|_| !self.homes.contains(&next)) {
                let rays = [low.max(side.rays[0]), high.min(side.rays[1])];
                if rays[0] >= rays[1] {
                    continue;
                }
                let ends = [edge, following].map(|it| it.corner().map_or(0.0, &mut *lower_bound));
                let least = cost + side.least_by_way_of(rays, ends);
                if least > self.least + PATIENCE * disc.depth {
                    self.open.push(least, PARKED + self.parked.len() as u32);
                    self.parked.push((number, light, (next, rays)));
                } else {
                    self.cones.push((next, rays));
                }
            }
        }
    }

    /// Makes a root of a whisker's tip, if this is the best way to it so far, and says whether it is.
    fn offer(
        &mut self,
        disc: Disc,
        (parent, polygon): (u32, PolygonId),
        number: u32,
        lower_bound: &mut impl FnMut(CornerId) -> f64,
    ) -> bool {
        let (from, whisker, lattice) =
            (self.roots[parent as usize], disc.whiskers.get(number), &disc.whiskers.lattice);
        let position = whisker.at + whisker.out * disc.depth;
        let turn = 2 * number + u32::from((position - from.position).cross(whisker.out) < 0.0);
        let rounded = lattice.point(lattice.knot(position));
        let score =
            from.score.plus(disc.mesh, [from.rounded, rounded], from.rounded.distance(rounded));
        let own = self.roots.len() as u32;
        let best = self.best_roots.entry(turn).or_insert(own);
        if *best != own && (*best == CRAMPED || !score.beats(self.roots[*best as usize].score)) {
            return false;
        }
        *best = own;
        let rest =
            rounded.distance(self.goal).max(lower_bound(whisker.corner) - BULGE * disc.depth);
        self.open.push(score.cost + rest, own);
        self.roots.push(Root { position, rounded, polygon, turn, score, parent });
        true
    }
}
