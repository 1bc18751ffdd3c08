//! Routes in flat buffers.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use wayfold::{Place, Reason, Route};

use crate::error::{Failure, guard};
use crate::searcher::{Last, SEARCHERS};
use crate::world::WORLDS;
use crate::{
    WayfoldError, WayfoldPoint, WayfoldReason, WayfoldSearcher, WayfoldStatus, WayfoldWorld,
    pointers,
};

/// A route, but for its points.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WayfoldRoute {
    /// How far it gets.
    pub status: WayfoldStatus,
    /// Why it is not complete.
    pub reason: WayfoldReason,
    /// The 3D length of its points.
    pub length: f64,
    /// What was minimised: length in plan view times area cost, plus link costs.
    pub cost: f64,
    /// How many points it has.
    pub count: usize,
}

/// Finds the best route. If `points` is too short, `route` is still filled in, and
/// `wayfold_last_points` gives the points without a second search. `wayfold_last_answer` has the
/// details, such as which legs are links, and of what kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_find_path(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    from: WayfoldPoint,
    to: WayfoldPoint,
    route: *mut WayfoldRoute,
    points: *mut WayfoldPoint,
    capacity: usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let (summary, points) = unsafe {
            (pointers::output("route", route)?, pointers::outputs("points", points, capacity)?)
        };
        SEARCHERS.write(searcher, |entry| {
            entry.last = Last::Nothing;
            (entry.query.from, entry.query.to) =
                (Place::Point(from.into()), Place::Point(to.into()));
            let route = WORLDS
                .read(world, |it| Ok(entry.searcher.find_path(it.world(), &entry.query)?))?;
            *summary = WayfoldRoute::from(&route);
            let copied = copy_points(&route, points);
            entry.last = Last::Route(route, world);
            copied
        })
    })
}

/// Writes the points of the route that this searcher's `wayfold_find_path` just found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_last_points(
    searcher: WayfoldSearcher,
    points: *mut WayfoldPoint,
    capacity: usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let points = unsafe { pointers::outputs("points", points, capacity) }?;
        SEARCHERS.read(searcher, |entry| copy_points(entry.last.route()?, points))
    })
}

/// Writes, for people, why that route is not complete; or nothing, if it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_last_reason(
    searcher: WayfoldSearcher,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let output = unsafe { pointers::TextOutput::new(text, capacity, length) }?;
        SEARCHERS.read(searcher, |entry| {
            output.write(&entry.last.route()?.reason().map(Reason::to_string).unwrap_or_default())
        })
    })
}

impl From<&Route> for WayfoldRoute {
    fn from(route: &Route) -> Self {
        let status = match route {
            Route::Complete(_) => WayfoldStatus::Complete,
            Route::Partial(..) => WayfoldStatus::Partial,
            Route::Unreachable(_) => WayfoldStatus::Unreachable,
        };
        let reason = route.reason().map(WayfoldReason::from).unwrap_or_default();
        let (length, cost, count) =
            route.path().map(|it| (it.length, it.cost, it.points.len())).unwrap_or_default();
        Self { status, reason, length, cost, count }
    }
}

fn copy_points(route: &Route, buffer: &mut [MaybeUninit<WayfoldPoint>]) -> Result<(), Failure> {
    let points = route.path().map_or(&[][..], |path| &path.points);
    for (place, &point) in pointers::room("points", buffer, points.len())?.iter_mut().zip(points) {
        place.write(point.into());
    }
    Ok(())
}
