//! A navmesh or a grid as ground to move on, whichever it is.

use super::{Ball, Draw};
use crate::SnapLimits;
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::geometry::{Caster, Profile, Spot, Vec2};
use crate::grid::Floor;
use crate::navmesh::Ground;
use crate::open_list::OpenList;
use crate::stamped::Stamped;

/// A move turns along this many walls at most.
const MAX_SLIDES: usize = 8;

pub(crate) enum Surface<'a> {
    Mesh(Ground<'a>),
    Grid(Floor<'a>),
}

/// A point on a surface, with the polygon or cell that holds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub(crate) tile: u32,
    pub(crate) spot: Spot,
}

impl Footing {
    /// The limits that find a point only if it is right on the surface.
    pub(super) const EXACTLY: SnapLimits =
        SnapLimits { aside: SURFACE, below: 2.0 * SURFACE, above: 2.0 * SURFACE };
}

/// How far a line got.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub(crate) end: Footing,
    pub(crate) share: f64,
    /// The normal of the wall that stopped it.
    pub(crate) wall: Option<Vec2>,
}

#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) caster: Caster,
    pub(crate) open: OpenList,
    pub(crate) tiles: Vec<u32>,
    pub(crate) reached: Stamped<()>,
}

impl Surface<'_> {
    /// How far the agent's centre keeps from walls. A navmesh has been shrunk by that already.
    pub(crate) fn margin(&self) -> f64 {
        match self {
            Self::Mesh(_) => 0.0,
            Self::Grid(floor) => floor.radius(),
        }
    }

    pub(crate) fn footing(
        &self,
        point: Spot,
        limits: &SnapLimits,
        scratch: &mut Scratch,
    ) -> Option<Footing> {
        match self {
            Self::Mesh(ground) => ground.footing(point, limits),
            Self::Grid(floor) => floor.footing(point, limits, scratch),
        }
    }

    pub(crate) fn nearest(&self, point: Spot, scratch: &mut Scratch) -> Option<Spot> {
        match self {
            Self::Mesh(ground) => ground.nearest_open(point),
            Self::Grid(floor) => floor.nearest_open(point, scratch),
        }
    }

    /// Follows `line`, which starts at `from` to within `tolerance`, until it ends or meets a wall.
    #[inline]
    pub(crate) fn cast(
        &self,
        from: Footing,
        line: [Vec2; 2],
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Reach {
        match self {
            Self::Mesh(ground) => ground.cast(from, line, tolerance, scratch),
            Self::Grid(floor) => floor.cast(from, line, tolerance, scratch),
        }
    }

    /// Adds the ground between `from` and `to`, which is in sight, to `profile`. The height of `to`,
    /// if it is known, picks the floor where the way forks.
    pub(crate) fn lift(
        &self,
        from: Footing,
        to: (Vec2, Option<f64>),
        profile: &mut Profile,
        scratch: &mut Scratch,
    ) -> Footing {
        match self {
            Self::Mesh(ground) => ground.lift(from, to, profile, scratch),
            Self::Grid(floor) => floor.lift(from, to.0, profile, scratch),
        }
    }

    /// The end of `line`, a part of a route that is known to be open. A route that runs through a
    /// vertex or along an edge may pass a fork between floors, where only its heights tell the way.
    #[inline]
    pub(crate) fn retrace(&self, from: Footing, line: [Spot; 2], scratch: &mut Scratch) -> Footing {
        let Reach { end, wall, .. } = self.cast(from, line.map(|it| it.plan), 2.0 * GRAZE, scratch);
        match self {
            Self::Mesh(ground)
                if wall.is_some() || (end.spot.height - line[1].height).abs() > 2.0 * SURFACE =>
            {
                let found = ground.arrival(from, line[1], 2.0 * GRAZE, scratch);
                found.or_else(|| ground.footing(line[1], &Footing::EXACTLY)).unwrap_or(end)
            }
            _ => end,
        }
    }

    /// Goes toward `to`, and along the walls in the way for as long as that gets nearer.
    #[inline]
    pub(crate) fn slide(&self, mut at: Footing, to: Vec2, scratch: &mut Scratch) -> Footing {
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

    /// The end of the line from `from` to `to` on a navmesh, if it is open and `to` is right on the
    /// surface. That tells apart the storeys that meet at a vertex.
    pub(crate) fn arrival(
        &self,
        from: Footing,
        to: Spot,
        tolerance: f64,
        scratch: &mut Scratch,
    ) -> Option<Footing> {
        match self {
            Self::Mesh(ground) => ground.arrival(from, to, tolerance, scratch),
            Self::Grid(_) => None,
        }
    }

    /// The position of `at`; or a hair from it, where two floors touch and it would snap to the other.
    pub(crate) fn unambiguous(
        &self,
        at: Footing,
        limits: &SnapLimits,
        scratch: &mut Scratch,
    ) -> Spot {
        let other = self.footing(at.spot, limits, scratch).filter(|other| other.tile != at.tile);
        let inward = other.and_then(|other| match self {
            Self::Mesh(ground) => ground.retreat(at, other.tile),
            Self::Grid(floor) => floor.retreat(at, other.tile),
        });
        let Some(inward) = inward else { return at.spot };
        let from = at.spot.plan;
        let to = from.lerp(inward, (4.0 * GRAZE / from.distance(inward)).min(1.0));
        self.cast(at, [from, to], GRAZE / 8.0, scratch).end.spot
    }

    /// Calls `visit` with each wall within `reach` of `at` on its storey, roughly the nearest first.
    /// The ground is on a wall's left. `visit` gives the new reach.
    #[inline]
    pub(crate) fn walls(
        &self,
        at: Footing,
        reach: f64,
        scratch: &mut Scratch,
        visit: impl FnMut([Vec2; 2]) -> f64,
    ) {
        match self {
            Self::Mesh(ground) => ground.walls(at, reach, scratch, visit),
            Self::Grid(floor) => floor.walls(at.spot.plan, reach, visit),
        }
    }

    pub(super) fn draw(&self, ball: Option<Ball>) -> Draw<'_> {
        match self {
            Self::Mesh(ground) => ground.draw(ball),
            Self::Grid(floor) => floor.draw(ball),
        }
    }
}
