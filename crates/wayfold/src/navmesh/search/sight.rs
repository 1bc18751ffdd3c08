//! What a point can see, worked out one polygon at a time.
//!
//! Light from a *root* crosses the mesh as cones. A cone is bounded by two rays, and a ray is named
//! by a vertex, never by a computed intersection, so every decision is an exact orientation test.
//!
//! Invariant: a cone has positive width and includes its two rays. A line of no width, threaded
//! between walls on alternate sides, needs no cone of its own: each corner that it grazes casts a
//! shadow, and that shadow's cones include the line.

use super::Leg;
use crate::base::work::{Exhausted, Work};
use crate::geometry::{Vec2, is_between, orient};
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{CornerId, Edge, EdgeId, Mesh, PolygonId};
use crate::navmesh::pockets::Pocket;

/// A ray from a root, toward a point (`sign` 1) or straight away from it (`sign` -1).
#[derive(Clone, Copy)]
pub(super) struct Ray {
    point: Vec2,
    sign: f64,
}

impl Ray {
    #[inline]
    fn toward(point: Vec2) -> Self {
        Self { point, sign: 1.0 }
    }

    /// Positive if `point` is to the left.
    #[inline(always)]
    fn side(&self, root: Vec2, point: Vec2) -> f64 {
        self.sign * orient(root, self.point, point)
    }

    #[inline]
    pub(super) fn direction(&self, root: Vec2) -> Vec2 {
        (self.point - root) * self.sign
    }
}

/// Light that is about to enter a polygon.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Cone {
    pub(super) right: Ray,
    pub(super) left: Ray,
    /// That polygon's side of the edge crossed. It starts on the left.
    pub(in crate::navmesh) entry: EdgeId,
    pub(in crate::navmesh) polygon: PolygonId,
}

impl Cone {
    #[inline]
    pub(in crate::navmesh) fn holds(&self, root: Vec2, point: Vec2) -> bool {
        self.right.side(root, point) >= 0.0 && self.left.side(root, point) <= 0.0
    }

    /// Its right ray and its left: a point of each one's line, and -1 if it leads away from that.
    pub(in crate::navmesh) fn rays(&self) -> [(Vec2, f32); 2] {
        [self.right, self.left].map(|ray| (ray.point, ray.sign as f32))
    }

    /// The shares of its entry between which that is lit.
    pub(in crate::navmesh) fn lit_shares(&self, mesh: &Mesh, root: Vec2) -> [f64; 2] {
        let [first, last] = mesh.ends(self.entry);
        let (left, right) = (self.left.side(root, first), self.right.side(root, last));
        let meeting = |a: f64, b: f64| (a / (a - b)).clamp(f64::MIN_POSITIVE, 1.0_f64.next_down());
        [
            if left <= 0.0 { 0.0 } else { meeting(left, self.left.side(root, last)) },
            if right >= 0.0 { 1.0 } else { meeting(self.right.side(root, first), right) },
        ]
    }
}

/// Which way a route bends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::navmesh) enum Spin {
    Left,
    Right,
}

/// A corner that casts a shadow: a route that grazes it can bend into that shadow and stay taut.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Turn {
    pub(in crate::navmesh) corner: CornerId,
    /// The edge from the corner in the polygon where the shadow begins.
    pub(in crate::navmesh) edge: EdgeId,
    pub(in crate::navmesh) spin: Spin,
}

/// What has been seen and not yet dealt with.
#[derive(Default)]
pub(in crate::navmesh) struct Sightings {
    pub(in crate::navmesh) cones: Vec<Cone>,
    pub(in crate::navmesh) turns: Vec<Turn>,
    /// Every corner seen, shadow or not, by its edge in a polygon that it was seen through. Some
    /// are listed twice. Filled only by a [`Sight`] with `EVERY_CORNER`.
    pub(in crate::navmesh) corners: Vec<EdgeId>,
    pub(in crate::navmesh) goal: bool,
    /// The polygons that hold the last point looked around from.
    pub(in crate::navmesh) homes: Vec<PolygonId>,
    /// A line along an edge may be lit on one side only, so the goal counts in all of these.
    goal_homes: Vec<PolygonId>,
}

impl Sightings {
    #[inline(always)]
    #[expect(
        clippy::manual_contains,
        reason = "`contains` is tuned for long slices, and this has one item"
    )]
    fn is_goal_in(&self, polygon: PolygonId) -> bool {
        self.goal_homes.iter().any(|&home| home == polygon)
    }

    pub(in crate::navmesh) fn clear(&mut self) {
        self.cones.clear();
        self.turns.clear();
        self.corners.clear();

        self.goal = false;
    }
}

#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Sight<'a, const EVERY_CORNER: bool> {
    mesh: &'a Mesh,
    /// What to look out for.
    goal: Option<Vec2>,
    /// The pockets worth entering, if not all are.
    pockets: Option<&'a [Pocket]>,
}

impl<'a> Sight<'a, true> {
    /// Looks everywhere and lists every corner.
    pub(in crate::navmesh) fn survey(mesh: &'a Mesh) -> Self {
        Self { mesh, goal: None, pockets: None }
    }

    /// The same, but into no pocket but those that hold one of `pockets`, if they are given.
    pub(in crate::navmesh) fn survey_within(mesh: &'a Mesh, pockets: Option<&'a [Pocket]>) -> Self {
        Self { mesh, goal: None, pockets }
    }
}

impl<'a> Sight<'a, false> {
    /// Looks for nothing but shadows, and into no pocket but those that hold one of `pockets`,
    /// which are in order.
    #[inline]
    pub(in crate::navmesh) fn within(mesh: &'a Mesh, pockets: Option<&'a [Pocket]>) -> Self {
        Self { mesh, goal: None, pockets }
    }

    /// Looks for the goal of `leg`, and only where a route to it could go. `pockets` are
    /// [the leg's](Leg::pockets). Clears `seen`.
    pub(in crate::navmesh) fn along(
        mesh: &'a Mesh,
        leg: Leg,
        pockets: &'a [Pocket; 2],
        seen: &mut Sightings,
    ) -> Self {
        seen.clear();
        leg.goal.homes(mesh, &mut seen.goal_homes);
        Self { mesh, goal: Some(leg.goal.spot.plan), pockets: Some(pockets) }
    }
}

impl<'a, const EVERY_CORNER: bool> Sight<'a, EVERY_CORNER> {
    pub(in crate::navmesh) fn mesh(&self) -> &'a Mesh {
        self.mesh
    }

    /// Starts cones in every direction from a point on the mesh.
    pub(in crate::navmesh) fn look_around(
        &self,
        from: Location,
        seen: &mut Sightings,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        from.homes(self.mesh, &mut seen.homes);
        for at in 0..seen.homes.len() {
            work.close(seen.homes[at].index())?;
            self.radiate(from.spot.plan, seen.homes[at], None, seen);
        }
        Ok(())
    }

    /// Starts cones into the shadow that `turn`'s corner casts when seen from `from`.
    pub(in crate::navmesh) fn look_round(
        &self,
        turn: Turn,
        from: Vec2,
        seen: &mut Sightings,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let root = self.mesh.seat(turn.edge).0;
        let mut shadow = Some((Ray { point: from, sign: -1.0 }, turn.spin));
        let mut spoke = Some(turn.edge);
        while let Some(edge) = spoke {
            let (_, polygon) = self.mesh.seat(edge);
            work.close(polygon.index())?;
            self.radiate(root, polygon, shadow.take(), seen);
            let crossed = self.mesh.edge(if turn.spin == Spin::Left {
                self.mesh.previous(edge)
            } else {
                edge
            });
            let twin = crossed.twin().filter(|_| self.is_way_on(crossed));
            spoke =
                twin.map(|twin| if turn.spin == Spin::Left { twin } else { self.mesh.next(twin) });
        }
        Ok(())
    }

    /// Follows all waiting cones from `root` until they meet walls or the goal.
    #[inline]
    pub(in crate::navmesh) fn sweep(
        &self,
        root: Vec2,
        seen: &mut Sightings,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        while !seen.goal
            && let Some(cone) = seen.cones.pop()
        {
            work.close(cone.polygon.index())?;
            self.cross(root, &cone, seen);
        }
        Ok(())
    }

    /// Starts cones from `root`, which is in `polygon`, across all its edges.
    pub(in crate::navmesh) fn radiate_all(
        &self,
        root: Vec2,
        polygon: PolygonId,
        seen: &mut Sightings,
    ) {
        self.radiate(root, polygon, None, seen);
    }

    /// The same; or with a `shadow`, only on that side of the line from that point through `root`.
    #[inline]
    pub(in crate::navmesh) fn radiate_beyond(
        &self,
        root: Vec2,
        polygon: PolygonId,
        shadow: Option<(Vec2, Spin)>,
        seen: &mut Sightings,
    ) {
        let shadow = shadow.map(|(point, spin)| (Ray { point, sign: -1.0 }, spin));
        self.radiate(root, polygon, shadow, seen);
    }

    /// With a `shadow`, starts only the cones on that side of that ray.
    #[inline]
    fn radiate(
        &self,
        root: Vec2,
        polygon: PolygonId,
        shadow: Option<(Ray, Spin)>,
        seen: &mut Sightings,
    ) {
        seen.goal |= self.goal.is_some() && seen.is_goal_in(polygon);
        let depth = |point: Vec2| match shadow {
            None => 1.0,
            Some((ray, Spin::Left)) => ray.side(root, point),
            Some((ray, Spin::Right)) => -ray.side(root, point),
        };
        let span = self.mesh.span(polygon);
        let mut at = EdgeId(span.end as u32 - 1);
        for ((edge, end), next) in
            self.mesh.sides(polygon).zip(span.map(|index| EdgeId(index as u32)))
        {
            let id = std::mem::replace(&mut at, next);
            if EVERY_CORNER && edge.origin != root {
                self.note_corner(edge, id, seen);
            }
            if !self.is_way_on(edge) {
                continue;
            }
            if orient(root, edge.origin, end) > 0.0 {
                let (mut right, mut left) = (Ray::toward(edge.origin), Ray::toward(end));
                match shadow {
                    Some((_, Spin::Left)) if depth(end) <= 0.0 => continue,
                    Some((_, Spin::Right)) if depth(edge.origin) <= 0.0 => continue,
                    Some((ray, Spin::Left)) if depth(edge.origin) < 0.0 => right = ray,
                    Some((ray, Spin::Right)) if depth(end) < 0.0 => left = ray,
                    _ => {}
                }
                self.leave(edge, right, left, seen);
            } else if !is_between(edge.origin, end, root) && depth(end) > 0.0 {
                // The edge is seen end on, so what lies across it is in its near end's shadow.
                if is_between(root, end, edge.origin) {
                    self.note_turn(id, Spin::Right, seen);
                } else {
                    self.note_turn(next, Spin::Left, seen);
                }
            }
        }
    }

    /// Takes `cone` across its polygon.
    #[inline(always)]
    pub(in crate::navmesh) fn cross(&self, root: Vec2, cone: &Cone, seen: &mut Sightings) {
        let Cone { right, left, .. } = *cone;
        if let Some(goal) = self.goal.filter(|_| seen.is_goal_in(cone.polygon)) {
            seen.goal |= cone.holds(root, goal);
        }
        let (first, edges) = self.mesh.ring(cone.polygon);
        let after = |at: usize| if at + 1 == edges.len() { 0 } else { at + 1 };
        let id = |at: usize| EdgeId((first + at) as u32);
        let entry = cone.entry.index() - first;

        // Going round from the entry, the vertices are right of the cone, in it, then left of it.
        let mut at = after(entry);
        let mut on_ray = right.side(root, edges[at].origin) == 0.0;
        loop {
            let next = after(at);
            let side = right.side(root, edges[next].origin);
            if side > 0.0 {
                break;
            }
            if on_ray && (side < 0.0 || edges[at].twin().is_some()) {
                self.note_turn(id(at), Spin::Right, seen);
            }
            (at, on_ray) = (next, side == 0.0);
            if EVERY_CORNER && on_ray {
                self.note_corner(&edges[at], id(at), seen);
            }
        }

        let mut from = right;
        let mut side;
        loop {
            let (edge, next) = (&edges[at], after(at));
            let end = edges[next].origin;
            side = left.side(root, end);
            at = next;
            if self.is_way_on(edge) {
                self.leave(edge, from, if side < 0.0 { Ray::toward(end) } else { left }, seen);
            }
            if EVERY_CORNER && side <= 0.0 && at != entry {
                self.note_corner(&edges[at], id(at), seen);
            }
            if side >= 0.0 {
                break;
            }
            from = Ray::toward(end);
        }

        if at == entry || (side > 0.0 && edges[entry].corner().is_none()) {
            return;
        }
        if side > 0.0 {
            // The left ray runs through the inside, so it can touch no vertex but the entry's.
            if left.side(root, edges[entry].origin) == 0.0 {
                self.note_turn(cone.entry, Spin::Left, seen);
            }
            return;
        }
        while at != entry {
            let next = after(at);
            let was_on_ray = side == 0.0;
            side = left.side(root, edges[next].origin);
            if side == 0.0 && (!was_on_ray || edges[at].twin().is_some()) {
                self.note_turn(id(next), Spin::Left, seen);
            }
            if EVERY_CORNER && side == 0.0 && next != entry {
                self.note_corner(&edges[next], id(next), seen);
            }
            at = next;
        }
    }

    #[inline(always)]
    fn is_way_on(&self, edge: &Edge) -> bool {
        // With no closures here, since a build for size would call them.
        matches!(edge.neighbour(), Some(it) if !edge.is_bridge() || self.is_worth_entering(it))
    }

    #[inline(always)]
    fn is_worth_entering(&self, polygon: PolygonId) -> bool {
        let Some(pockets) = self.pockets else { return true };
        self.mesh.pocket(polygon).holds_any(pockets)
    }

    #[inline(always)]
    fn leave(&self, edge: &Edge, right: Ray, left: Ray, seen: &mut Sightings) {
        if let (Some(entry), Some(polygon)) = (edge.twin(), edge.neighbour()) {
            self.mesh.touch(entry, polygon);
            seen.cones.push(Cone { right, left, entry, polygon });
        }
    }

    #[inline(always)]
    fn note_turn(&self, edge: EdgeId, spin: Spin, seen: &mut Sightings) {
        if let Some(corner) = self.mesh.edge(edge).corner() {
            seen.turns.push(Turn { corner, edge, spin });
        }
    }

    #[inline(always)]
    fn note_corner(&self, edge: &Edge, id: EdgeId, seen: &mut Sightings) {
        if edge.corner().is_some() {
            seen.corners.push(id);
        }
    }
}
