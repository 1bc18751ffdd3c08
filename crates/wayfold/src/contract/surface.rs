//! What a navmesh or a grid answers about its surface, with no search.

use crate::SnapLimits;
use crate::base::open_list::OpenList;
use crate::base::random::Random;
use crate::base::stamped::Stamped;
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::geometry::{Box3, Caster, Profile, Spot, Vec2};

/// A move turns along this many walls at most.
const MAX_SLIDES: usize = 8;

/// How far to each side of a point the ground is looked at, to tell a border from the inside of an area.
const BESIDE: f64 = 0.01;

/// A point on a surface, with the polygon or cell that holds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SurfacePoint {
    pub(crate) face: u32,
    pub(crate) spot: Spot,
}

impl SurfacePoint {
    /// The limits that find a point only if it is right on the surface.
    pub(crate) const EXACTLY: SnapLimits =
        SnapLimits { aside: SURFACE, below: 2.0 * SURFACE, above: 2.0 * SURFACE };
}

/// How far a line got.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) end: SurfacePoint,
    pub(crate) share: f64,
    /// The normal of the wall that stopped it.
    pub(crate) wall: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) caster: Caster,
    pub(crate) open: OpenList,
    pub(crate) faces: Vec<u32>,
    pub(crate) reached: Stamped<()>,
}

#[derive(Clone, Copy)]
pub(crate) struct Ball {
    pub(crate) centre: Spot,
    pub(crate) radius: f64,
}

/// Draws one point, and gives it if it is walkable.
pub(crate) type Draw<'a> = Box<dyn Fn(&mut Random) -> Option<Spot> + 'a>;

/// A surface as one agent finds it.
pub(crate) trait Walkable {
    /// How far the agent's centre keeps from walls. A navmesh has been shrunk by that already.
    fn margin(&self) -> f64 {
        0.0
    }

    /// The side of its cells, if it is made of cells. Then its heights come in steps.
    fn cell_size(&self) -> Option<f64> {
        None
    }

    fn surface_point(
        &self,
        point: Spot,
        limits: &SnapLimits,
        scratch: &mut Scratch,
    ) -> Option<SurfacePoint>;

    fn nearest_open(&self, point: Spot, scratch: &mut Scratch) -> Option<Spot>;

    fn area(&self, face: u32) -> u8;

    /// Calls `visit` with the walkable points of `region` that are on a square lattice, on every storey. They are
    /// `spacing` apart, which on a grid must be a whole number of cells.
    fn sample(&self, region: &Box3, spacing: f64, visit: &mut dyn FnMut(Spot));

    /// How far from `end`, the end of a link, a route may take that link.
    fn docking_reach(&self, _end: Spot, _limits: &SnapLimits) -> f64 {
        2.0 * SURFACE
    }

    /// Follows `line`, which starts at `from` to within `tolerance`, until it ends or meets a wall.
    fn cast(
        &self,
        from: SurfacePoint,
        line: [Vec2; 2],
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Reach;

    /// The mean cost of a metre along the last cast. Only cells need it, to straighten a route by.
    fn mean_cost(&self, _scratch: &Scratch) -> f64 {
        1.0
    }

    /// Adds the ground between `from` and `to`, which is in sight, to `profile`. The height of `to`,
    /// if it is known, picks the floor where the way forks.
    fn lift(
        &self,
        from: SurfacePoint,
        to: (Vec2, Option<f64>),
        profile: &mut Profile,
        scratch: &mut Scratch,
    ) -> SurfacePoint;

    /// The end of the line from `from` to `to`, if it is open and `to` is right on the surface. That
    /// tells apart the storeys that meet at a vertex, where there are storeys.
    fn arrival(
        &self,
        _from: SurfacePoint,
        _to: Spot,
        _tolerance: f64,
        _scratch: &mut Scratch,
    ) -> Option<SurfacePoint> {
        None
    }

    /// A point to move toward from `at`, unless the face `other`, which touches there, is joined to it.
    fn retreat(&self, at: SurfacePoint, other: u32) -> Option<Vec2>;

    /// Calls `visit` with each wall within `reach` of `at` on its storey, roughly the nearest first.
    /// The ground is on a wall's left. `visit` gives the new reach.
    fn walls(
        &self,
        at: SurfacePoint,
        reach: f64,
        scratch: &mut Scratch,
        visit: impl FnMut([Vec2; 2]) -> f64,
    ) where
        Self: Sized;

    /// Draws evenly from the ground in or round `ball`, or from all of it.
    fn draw(&self, ball: Option<Ball>) -> Draw<'_>;

    /// The end of `line`, a part of a route that is known to be open. A route that runs through a
    /// vertex or along an edge may pass a fork between floors, where only its heights tell the way.
    fn retrace(&self, from: SurfacePoint, line: [Spot; 2], scratch: &mut Scratch) -> SurfacePoint {
        let Reach { end, wall, .. } = self.cast(from, line.map(|it| it.plan), 2.0 * GRAZE, scratch);
        let has_strayed =
            wall.is_some() || (end.spot.height - line[1].height).abs() > 2.0 * SURFACE;
        if !has_strayed || self.cell_size().is_some() {
            return end;
        }
        let found = self.arrival(from, line[1], 2.0 * GRAZE, scratch);
        found
            .or_else(|| self.surface_point(line[1], &SurfacePoint::EXACTLY, scratch))
            .unwrap_or(end)
    }

    /// The areas just to the left and the right of one who stands at `at`, and faces along `heading`. Routes run along
    /// borders, where a point's own face could be either.
    fn areas_beside(&self, at: SurfacePoint, heading: Vec2, scratch: &mut Scratch) -> [u8; 2] {
        [BESIDE, -BESIDE].map(|aside| {
            let line = [at.spot.plan, at.spot.plan + heading.perpendicular() * aside];
            self.area(self.cast(at, line, GRAZE, scratch).end.face)
        })
    }

    /// Calls `visit` with the length of each even part of `line`, and the areas [beside](Self::areas_beside) its middle.
    /// The line is a part of a route from `from`, and this gives its end.
    fn areas_along(
        &self,
        mut from: SurfacePoint,
        line @ [start, end]: [Spot; 2],
        scratch: &mut Scratch,
        visit: &mut dyn FnMut(f64, [u8; 2]),
    ) -> SurfacePoint {
        const PART: f64 = 0.1;
        const MOST_PARTS: f64 = 10_000.0;
        let (length, heading) = (start.distance(end), (end.plan - start.plan).unit());
        let (parts, last) =
            ((length / PART).ceil().min(MOST_PARTS), self.retrace(from, line, scratch));
        for part in 0..parts as u32 {
            let middle = start.lerp(end, (f64::from(part) + 0.5) / parts);
            from = self.retrace(from, [from.spot, middle], scratch);
            visit(length / parts, self.areas_beside(from, heading, scratch));
        }
        last
    }

    /// Goes toward `to`, and along the walls in the way for as long as that gets nearer.
    fn slide(&self, mut at: SurfacePoint, to: Vec2, scratch: &mut Scratch) -> SurfacePoint {
        let (wanted, mut aim) = (to - at.spot.plan, to);
        for _ in 0..MAX_SLIDES {
            // Well within the tolerance of whoever checks the move later.
            let Reach { end, wall, .. } = self.cast(at, [at.spot.plan, aim], GRAZE / 8.0, scratch);
            at = end;
            let Some(along) = wall.map(Vec2::perpendicular) else { break };
            let rest = along * along.dot(aim - at.spot.plan);
            if rest.dot(wanted) <= 0.0 || rest.length() <= GRAZE {
                break;
            }
            aim = at.spot.plan + rest;
        }
        at
    }

    /// The position of `at`; or a hair from it, where two floors touch and it would snap to the other.
    fn unambiguous(&self, at: SurfacePoint, limits: &SnapLimits, scratch: &mut Scratch) -> Spot {
        let other =
            self.surface_point(at.spot, limits, scratch).filter(|other| other.face != at.face);
        let Some(inward) = other.and_then(|other| self.retreat(at, other.face)) else {
            return at.spot;
        };
        let from = at.spot.plan;
        let to = from.lerp(inward, (4.0 * GRAZE / from.distance(inward)).min(1.0));
        self.cast(at, [from, to], GRAZE / 8.0, scratch).end.spot
    }
}
