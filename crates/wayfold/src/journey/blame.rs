//! Whether obstacles are why a route failed, and which.

use super::{Scratch, Travel, Travelled};
use crate::reason::Cause;
use crate::work::Work;
use crate::{Blocked, Error, Order, Path, Query, Reason, Route, World};

/// Gives the route its true reason. The leg that failed is tried with no obstacles. If that
/// works, those along it are suspects, and each that the leg can do with is let off.
pub(super) async fn explain(
    scratch: &mut Scratch,
    world: &World,
    query: &Query,
    Travelled { mut route, leg }: Travelled,
    work: &mut Work,
) -> Result<Route, Error> {
    let (Route::Partial(_, reason) | Route::Unreachable(reason)) = &mut route else {
        return Ok(route);
    };
    let [from, to] = leg.map(|role| query.place(role).clone());
    let other_goals = if leg[1].stop().is_none() { query.other_goals.clone() } else { Vec::new() };
    let leg_query = Query {
        from,
        to,
        other_goals,
        via: Vec::new(),
        order: Order::Given,
        partial: false,
        ..query.clone()
    };

    let is_dead_end =
        matches!(reason, Reason::Disconnected(it) if it.cause == Some(Cause::NoWayOn));
    let steps = work.pause_recording();
    match scratch.run(&world.without_obstacles(), &leg_query, Travel, work).await?.route {
        Route::Complete(path) => {
            let obstacles = culprits(scratch, world, &leg_query, &path, work).await?;
            *reason = Reason::Blocked(Blocked { obstacles, stop: reason.stop() });
        }
        Route::Unreachable(Reason::Disconnected(_)) if is_dead_end => {}
        Route::Partial(_, own) | Route::Unreachable(own) => *reason = own.for_stop(leg[1].stop()),
    }
    work.resume_recording(steps);
    Ok(route)
}

async fn culprits(
    scratch: &mut Scratch,
    world: &World,
    query: &Query,
    path: &Path,
    work: &mut Work,
) -> Result<Vec<String>, Error> {
    let mut suspects = world.obstacles_along(path, query.radius, &scratch.tariff);
    // Most are innocent, so they are let off in groups that shrink.
    let mut group = suspects.len();
    while group > 1 {
        group = group.div_ceil(2);
        let mut first = 0;
        while first < suspects.len() && suspects.len() > 1 {
            let last = (first + group).min(suspects.len());
            let rest = [&suspects[..first], &suspects[last..]].concat();
            if rest.is_empty() {
                break;
            }
            match scratch.run(&world.ignoring(&rest)?, query, Travel, work).await?.route.reason() {
                None => suspects = rest,
                Some(Reason::Budget(_)) => return Ok(suspects),
                Some(_) => first = last,
            }
        }
    }
    Ok(suspects)
}
