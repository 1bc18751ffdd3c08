//! The way out for a walker that an obstacle, or a new wall, has landed on.

use std::f64::consts::TAU;

use super::map_kinds::surface;
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::tolerance::{FOOTING, GRAZE, SURFACE};
use crate::geometry::{Spot, Vec2};
use crate::kinds::Surface;
use crate::model::query::Role;
use crate::motion::agents::FilteredWorld;
use crate::{Blocked, Path, Reason, SnapLimits, Up, World};

/// A walker that has not been moved is found again within these.
pub(super) const IN_PLACE: SnapLimits =
    SnapLimits { aside: SURFACE, below: FOOTING, above: FOOTING };
/// It looks for a way out of an obstacle in this many directions, ever further.
const DIRECTIONS: u32 = 16;

/// The nearest free point that it could have walked to, but for the obstacles that are on it.
pub(super) fn way_out(
    filtered: &FilteredWorld,
    walkable: &Surface,
    from: Spot,
    scratch: &mut Scratch,
) -> Option<SurfacePoint> {
    let bare_world = uncovered(filtered, from, scratch);
    let view = filtered.view_of(&bare_world);
    let bare = surface(&view)?;
    let Some(start) = bare.surface_point(from, &IN_PLACE, scratch) else {
        return walkable.surface_point(from, &filtered.filter.snap, scratch);
    };
    step_out(bare, start, walkable, scratch)
}

/// Why a walker at `spot` has no way out.
pub(super) fn why_trapped(
    filtered: &FilteredWorld,
    surface: &Surface,
    spot: Spot,
    scratch: &mut Scratch,
) -> Reason {
    let obstacles = obstacles_at(filtered, spot);
    if obstacles.is_empty() {
        off_map(surface, spot, filtered.world.map().up(), scratch)
    } else {
        Reason::Blocked(Blocked { obstacles, stop: None })
    }
}

pub(super) fn off_map(surface: &Surface, spot: Spot, up: Up, scratch: &mut Scratch) -> Reason {
    Reason::off_map(Role::Start, spot, surface.nearest_open(spot, scratch).unwrap_or(spot), up)
}

/// The nearest point of `surface` that can be walked to in a line from `start`, on `bare`.
pub(super) fn step_out(
    bare: &Surface,
    start: SurfacePoint,
    surface: &Surface,
    scratch: &mut Scratch,
) -> Option<SurfacePoint> {
    let from = start.spot;
    let nearest = surface.nearest_open(from, scratch)?;
    let mut toward = |plan: Vec2| {
        let end = bare.cast(start, [from.plan, plan], GRAZE, scratch).end;
        let found = surface.surface_point(end.spot, &IN_PLACE, scratch)?;
        // Come back as far as the obstacle.
        Some(surface.cast(found, [found.spot.plan, from.plan], GRAZE / 8.0, scratch).end)
    };
    if let Some(found) = toward(nearest.plan) {
        return Some(found);
    }
    let reaches =
        std::iter::successors(Some(nearest.distance(from).max(0.1)), |reach| Some(reach * 1.5));
    reaches.take(16).find_map(|reach| {
        let spokes = (0..DIRECTIONS)
            .map(|at| Vec2::new(reach, 0.0).turned(TAU * f64::from(at) / f64::from(DIRECTIONS)));
        spokes
            .filter_map(|spoke| toward(from.plan + spoke))
            .min_by(|a, b| a.spot.distance(from).total_cmp(&b.spot.distance(from)))
    })
}

/// The obstacles that are on `spot`, or touch it.
fn obstacles_at(filtered: &FilteredWorld, spot: Spot) -> Vec<String> {
    let here = Path::from(vec![filtered.world.map().up().point(spot)]);
    filtered.world.obstacles_along(&here, filtered.filter.radius, &filtered.area_costs)
}

/// The world without just those obstacles that leave nowhere to stand at `spot`.
fn uncovered(filtered: &FilteredWorld, spot: Spot, scratch: &mut Scratch) -> World {
    let mut without = |ids: &[String]| {
        let world = filtered.world.ignoring(ids).ok()?;
        surface(&filtered.view_of(&world))?.surface_point(spot, &IN_PLACE, scratch)?;
        Some(world)
    };
    let mut ids = obstacles_at(filtered, spot);
    let Some(mut world) = without(&ids) else { return filtered.world.without_obstacles() };
    // One that it only leans on, such as a door that it has been pushed against, must stay.
    for at in (0..ids.len()).rev() {
        let fewer = [&ids[..at], &ids[at + 1..]].concat();
        if let Some(fuller) = Some(&fewer).filter(|it| !it.is_empty()).and_then(|it| without(it)) {
            (world, ids) = (fuller, fewer);
        }
    }
    world
}
