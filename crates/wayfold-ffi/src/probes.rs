//! Questions about the ground. Each call takes a list, since one item costs little more than a call.

use wayfold::{Filter, Point, Searcher, World};

use crate::error::{Failure, guard};
use crate::searcher::search;
use crate::{WayfoldError, WayfoldPoint, WayfoldReason, WayfoldSearcher, WayfoldWorld, pointers};

/// A straight move along the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WayfoldMove {
    /// Where it starts. This is snapped onto the map.
    pub from: WayfoldPoint,
    /// Where it is headed. The height does not count.
    pub to: WayfoldPoint,
}

/// A place on the ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WayfoldLanding {
    /// Where it is; or, if there is a `reason`, the point that was given.
    pub point: WayfoldPoint,
    /// None, or that the point that was given is off the map.
    pub reason: WayfoldReason,
}

/// How far a ray got.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WayfoldRay {
    /// Where it ended; or, if there is a `reason`, its start.
    pub point: WayfoldPoint,
    /// The level unit normal of the wall that it hit, or zeros.
    pub normal: WayfoldPoint,
    /// How much of the way it got, from 0 to 1.
    pub share: f64,
    /// None, or that the start is off the map.
    pub reason: WayfoldReason,
}

/// Finds where each move ends if it slides along the walls and obstacles that it meets. However
/// long, it passes through none, so this can check the moves that clients send.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_slide(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    moves: *const WayfoldMove,
    count: usize,
    results: *mut WayfoldLanding,
) -> WayfoldError {
    let slide = |searcher: &mut Searcher, world: &World, filter: &Filter, step: &WayfoldMove| {
        Ok(match searcher.slide(world, step.from.into(), step.to.into(), filter)? {
            Ok(end) => landing(end),
            Err(reason) => WayfoldLanding { point: step.from, reason: (&reason).into() },
        })
    };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { ask_each(searcher, world, ("moves", moves, count), results, slide) }
}

/// Follows each move along the surface until a wall or an obstacle stops it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_raycast(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    moves: *const WayfoldMove,
    count: usize,
    results: *mut WayfoldRay,
) -> WayfoldError {
    let cast = |searcher: &mut Searcher, world: &World, filter: &Filter, step: &WayfoldMove| {
        Ok(match searcher.raycast(world, step.from.into(), step.to.into(), filter)? {
            Ok(ray) => WayfoldRay {
                point: ray.point.into(),
                normal: ray.normal.unwrap_or_default().into(),
                share: ray.share,
                reason: WayfoldReason::None,
            },
            Err(why) => {
                WayfoldRay { point: step.from, reason: (&why).into(), ..Default::default() }
            }
        })
    };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { ask_each(searcher, world, ("moves", moves, count), results, cast) }
}

/// Finds the walkable point nearest to each point, however far. It has a `reason` only if nothing
/// is walkable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_nearest_point(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    points: *const WayfoldPoint,
    count: usize,
    results: *mut WayfoldLanding,
) -> WayfoldError {
    let find = |searcher: &mut Searcher, world: &World, filter: &Filter, &point: &WayfoldPoint| {
        let nowhere = WayfoldLanding { point, reason: WayfoldReason::StartOffMap };
        Ok(searcher.nearest_point(world, point.into(), filter)?.map_or(nowhere, landing))
    };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { ask_each(searcher, world, ("points", points, count), results, find) }
}

fn landing(point: Point) -> WayfoldLanding {
    WayfoldLanding { point: point.into(), reason: WayfoldReason::None }
}

#[inline]
unsafe fn ask_each<Item, Answer>(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    (name, items, count): (&str, *const Item, usize),
    results: *mut Answer,
    ask: impl Fn(&mut Searcher, &World, &Filter, &Item) -> Result<Answer, Failure>,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let (items, results) = unsafe {
            (pointers::input(name, items, count)?, pointers::outputs("results", results, count)?)
        };
        search(searcher, world, |entry, world| {
            for (index, (item, result)) in items.iter().zip(results).enumerate() {
                let answer = ask(&mut entry.searcher, world, &entry.filter, item);
                result.write(answer.map_err(|failure| failure.at_item(index))?);
            }
            Ok(())
        })
    })
}
