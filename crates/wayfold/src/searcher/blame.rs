//! Whether obstacles, excluded areas or a load are why a route failed, and which.

use std::collections::BTreeMap;

use super::blockers::Trials;
use super::search::Scratch;
use crate::base::work::Work;
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::model::reason::Cause;
use crate::routing::Routed;
use crate::{
    Algorithm, Blocked, Error, ExcludedArea, Order, OverBudget, Path, Place, Query, Reason,
    RestrictedEdge, Route, World,
};

/// Gives the route its true reason. The leg that failed is tried with no obstacles. If that
/// works, those along it are suspects, and each that the leg can do with is let off. If it does
/// not, the excluded areas are suspects in the same way.
pub(super) async fn explain(
    scratch: &mut Scratch,
    world: &World,
    query: &Query,
    Routed { mut route, leg }: Routed,
    work: &mut Work,
) -> Result<Routed, Error> {
    let (Route::Partial(_, reason) | Route::Unreachable(reason)) = &mut route else {
        return Ok(Routed { route, leg });
    };
    let leg_query = leg_query(query, leg);
    let is_dead_end =
        matches!(reason, Reason::Disconnected(it) if it.cause == Some(Cause::NoWayOn));
    let steps = work.pause_recording();
    let bare = world.without_obstacles();
    if !world.placed().is_empty() {
        match scratch.route(&bare, &leg_query, work).await?.route {
            Route::Complete(path) => {
                *reason = blocked(scratch, world, &leg_query, &path, reason.stop(), work).await?;
            }
            Route::Unreachable(Reason::Disconnected(_)) if is_dead_end => {}
            Route::Partial(_, own) | Route::Unreachable(own) => {
                *reason = own.for_stop(leg[1].stop())
            }
        }
    }
    let staying = |at: &Place| Query {
        from: at.clone(),
        to: at.clone(),
        other_goals: Vec::new(),
        ..leg_query.clone()
    };
    let trial = match reason {
        Reason::Disconnected(it) => Some((&mut it.areas, leg_query.clone())),
        Reason::StartOffMap(it) => Some((&mut it.areas, staying(&leg_query.from))),
        Reason::GoalOffMap(it) => Some((&mut it.areas, staying(&leg_query.to))),
        _ => None,
    };
    if let Some((areas, trial)) = trial {
        *areas = excluded_areas(scratch, &bare, &trial, work).await?;
    }
    if let Reason::Disconnected(islands) = reason
        && islands.areas.is_empty()
        && !is_dead_end
        && let Some(edge) = restricted_edge(scratch, world, &leg_query, work).await?
    {
        islands.cause = Some(Cause::Load(edge));
    }
    work.resume_recording(steps);
    Ok(Routed { route, leg })
}

/// The query for one leg of `query` alone.
pub(super) fn leg_query(query: &Query, leg: [Role; 2]) -> Query {
    let [from, to] = leg.map(|role| query.place(role).clone());
    let other_goals = if leg[1].stop().is_none() { query.other_goals.clone() } else { Vec::new() };
    let mut leg_query = Query {
        from,
        to,
        other_goals,
        via: Vec::new(),
        order: Order::Given,
        partial: false,
        ..query.clone()
    };
    // Heights do not decide whether there is a way, and a search without them is quicker.
    (leg_query.measure, leg_query.ascent_cost) = Default::default();
    leg_query
}

/// Names the obstacles in the way of `leg`, which takes `path` on the bare map.
async fn blocked(
    scratch: &mut Scratch,
    world: &World,
    leg: &Query,
    path: &Path,
    stop: Option<usize>,
    work: &mut Work,
) -> Result<Reason, Error> {
    let Ok(stretches) = world.stretches_along(path, leg.radius, &scratch.area_costs, work).await
    else {
        return Ok(Reason::Budget(OverBudget { budget: leg.budget.unwrap_or(u64::MAX), stop }));
    };
    let leg = Query { explain: false, polygons: false, ..leg.clone() };
    scratch.area_costs = excluding(scratch.area_costs.excluded());
    let obstacles = Trials { scratch, work }.blockers(world, &leg, &stretches).await?;
    scratch.area_costs.set(world.areas(), &leg.area_costs, &leg.excluded_areas);
    Ok(Reason::Blocked(Blocked { obstacles, stop }))
}

/// Costs do not decide whether there is a way, and a search without them is quicker.
pub(super) fn excluding(areas: impl Iterator<Item = u8>) -> AreaCosts {
    let mut area_costs = AreaCosts::FLAT;
    area_costs.set(&BTreeMap::new(), &BTreeMap::new(), &Vec::from_iter(areas));
    area_costs
}

/// The first edge that the load bars on a way with the fewest of those, if there is such a way.
async fn restricted_edge(
    scratch: &mut Scratch,
    world: &World,
    leg: &Query,
    work: &mut Work,
) -> Result<Option<Box<RestrictedEdge>>, Error> {
    let Some(lenient) = world.live().lenient(leg.loaded) else { return Ok(None) };
    let query = Query { algorithm: Algorithm::Auto, ..leg.clone() };
    let is_complete =
        scratch.route_on(&lenient, world, &query, work).await?.route.reason().is_none();
    Ok(lenient.restricted_edge(&scratch.kinds, leg.loaded).filter(|_| is_complete).map(Box::new))
}

/// Some excluded areas that are enough to open, if any are.
async fn excluded_areas(
    scratch: &mut Scratch,
    world: &World,
    query: &Query,
    work: &mut Work,
) -> Result<Box<[ExcludedArea]>, Error> {
    let excluded: Vec<u8> = scratch.area_costs.excluded().collect();
    if excluded.is_empty() {
        return Ok(Box::default());
    }
    let opening = |open: &[u8], area_costs: &mut AreaCosts| {
        *area_costs = excluding(excluded.iter().copied().filter(|it| !open.contains(it)));
        Ok(world.clone())
    };
    scratch.area_costs = AreaCosts::FLAT;
    let needed = match scratch.route(world, query, work).await?.route {
        Route::Complete(_) => {
            Trials { scratch, work }.sift(excluded.clone(), &opening, query).await?
        }
        _ => Vec::new(),
    };
    let known = world.areas();
    scratch.area_costs.set(known, &query.area_costs, &query.excluded_areas);
    let name = |area| known.get(&area).map(|it| it.name.clone()).unwrap_or_default();
    Ok(needed.into_iter().map(|area| ExcludedArea { area, name: name(area) }).collect())
}
