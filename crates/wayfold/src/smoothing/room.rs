//! Where a curve may go, and at what height: on the surface, or near the lanes.

use crate::SnapLimits;
use crate::contract::{Scratch, SurfacePoint, Walkable};
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::geometry::{Box3, Prism, Profile, Spot, Vec2};
use crate::kinds::Surface;

/// Ground further than this above or below where a curve should end is another storey.
const STOREY: f64 = 1.0;

pub(super) enum Room<'a> {
    Surface(&'a Surface<'a>, &'a mut Scratch),
    Lanes { offset: f64, solids: Vec<Prism> },
}

impl Room<'_> {
    pub(super) fn has_cells(&self) -> bool {
        matches!(self, Self::Surface(surface, _) if surface.cell_size().is_some())
    }

    /// The surface, if it is made of cells.
    pub(super) fn cells(&mut self) -> Option<(&dyn Walkable, &mut Scratch)> {
        match self {
            Self::Surface(surface, scratch) if surface.cell_size().is_some() => {
                Some((&***surface, scratch))
            }
            _ => None,
        }
    }

    /// A point of the route.
    pub(super) fn surface_point(&mut self, spot: Spot) -> SurfacePoint {
        let limits = SnapLimits { aside: SURFACE, ..SnapLimits::default() };
        let found = match self {
            Self::Surface(surface, scratch) => surface.surface_point(spot, &limits, scratch),
            Self::Lanes { .. } => None,
        };
        SurfacePoint { face: found.map_or(0, |it| it.face), spot }
    }

    /// The end of the way from `from` through `points`, or the place where it first leaves the room.
    /// `route` is the part of the route that it stands for, and holds the last point.
    pub(super) fn check(
        &mut self,
        mut at: SurfacePoint,
        points: &[Vec2],
        route: &[Spot],
    ) -> Result<SurfacePoint, Vec2> {
        for (left, &plan) in (0..points.len()).rev().zip(points) {
            at = match self {
                Self::Surface(surface, scratch) if left == 0 && surface.cell_size().is_none() => {
                    let end = Spot { plan, ..nearest_on(route, plan) };
                    surface.arrival(at, end, GRAZE / 2.0, scratch).ok_or(plan)?
                }
                Self::Surface(surface, scratch) => {
                    let reach = surface.cast(at, [at.spot.plan, plan], GRAZE / 2.0, scratch);
                    if reach.wall.is_some() {
                        return Err(reach.end.spot.plan);
                    }
                    SurfacePoint { spot: Spot { plan, ..reach.end.spot }, ..reach.end }
                }
                Self::Lanes { offset, solids } => {
                    let line = [at.spot, Spot { plan, ..nearest_on(route, plan) }];
                    let strays = |point: Vec2| {
                        point.distance(nearest_on(route, point).plan) > *offset + GRAZE
                    };
                    let meets = |solid: &Prism| {
                        solid.bounds().overlaps(&Box3::around(line))
                            && solid.stretch(line).is_some()
                    };
                    if strays(plan)
                        || strays(plan.lerp(at.spot.plan, 0.5))
                        || solids.iter().any(meets)
                    {
                        return Err(plan);
                    }
                    SurfacePoint { spot: line[1], ..at }
                }
            };
        }
        let end = route[route.len() - 1];
        let is_astray = at.spot.plan == end.plan && (at.spot.height - end.height).abs() > STOREY;
        if is_astray { Err(end.plan) } else { Ok(at) }
    }

    /// Adds the way from `at` through `points` to `profile`, and gives its end.
    pub(super) fn lay(
        &mut self,
        mut at: SurfacePoint,
        points: &[Vec2],
        route: &[Spot],
        profile: &mut Profile,
    ) -> SurfacePoint {
        for (index, &plan) in points.iter().enumerate() {
            // So short a line would have only noise for a heading.
            let is_beside = |other: &Vec2| other.distance(plan) <= GRAZE;
            if is_beside(&at.spot.plan) || points.get(index + 1).is_some_and(is_beside) {
                continue;
            }
            at = match self {
                Self::Surface(surface, scratch) => {
                    let height =
                        (index + 1 == points.len()).then(|| nearest_on(route, plan).height);
                    surface.lift(at, (plan, height), profile, scratch)
                }
                Self::Lanes { .. } => {
                    SurfacePoint { spot: Spot { plan, ..nearest_on(route, plan) }, ..at }
                }
            };
            profile.add(at.spot);
            profile.fix();
        }
        at
    }
}

fn nearest_on(route: &[Spot], point: Vec2) -> Spot {
    if let Some(&end) = route.last().filter(|end| end.plan == point) {
        return end;
    }
    let onto = |line: &[Spot]| {
        line[0].lerp(line[1], point.share_along(line[0].plan, line[1].plan).clamp(0.0, 1.0))
    };
    let nearest = route
        .windows(2)
        .map(onto)
        .min_by(|a, b| a.plan.distance(point).total_cmp(&b.plan.distance(point)));
    nearest.unwrap_or(route[0])
}
