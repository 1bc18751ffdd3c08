//! Whether an agent's shape is why a route failed, and where it is stopped.
//!
//! The leg is tried for the map's own agent. If that gets through, its route is followed back from the goal
//! to the last place that the agent can get near. What lies just beyond is what stops it.

use super::blame::{excluding, leg_query};
use super::search::Scratch;
use crate::base::work::Work;
use crate::geometry::tolerance::{FOOTING, UNDER_ASIDE};
use crate::geometry::{Outline, Spot};
use crate::model::agent_shape::AgentShape;
use crate::model::query::Role;
use crate::routing::Routed;
use crate::{
    Algorithm, Error, Limit, Map, MapKind, OverBudget, Path, Point, Query, Reason, Route,
    SnapLimits, TooLow, TooNarrow, TooSteep, World,
};

/// The last line that the agent can start on is searched at this many places, and then halved this often.
const SAMPLES: u32 = 32;
const HALVINGS: u32 = 8;
/// If so many trials would take longer than fitting the map, that is done first.
const MANY_TRIALS: u64 = 32;

/// The answer that was found in `fitted`, which is `world` for the query's agent, in the terms of `world`.
pub(super) async fn retell(
    scratch: &mut Scratch,
    worlds @ [_, fitted]: [&World; 2],
    query: &Query,
    Routed { mut route, leg }: Routed,
    work: &mut Work,
) -> Result<Route, Error> {
    let ground = fitted.map().data().fits();
    work.steps().iter_mut().for_each(|step| step.node = ground.source_face(step.node));
    if let (Route::Complete(path) | Route::Partial(path, _), true) = (&mut route, query.polygons) {
        ground.list_source_faces(path);
    }
    if let Route::Partial(_, reason) | Route::Unreachable(reason) = &mut route
        && !matches!(reason, Reason::Blocked(_) | Reason::Budget(_))
    {
        let steps = work.pause_recording();
        *reason =
            explain(scratch, worlds, leg_query(query, leg), work).await?.for_stop(leg[1].stop());
        scratch.area_costs.set(fitted.areas(), &query.area_costs, &query.excluded_areas);
        work.resume_recording(steps);
    }
    Ok(route)
}

/// Why there is no way for `leg`, given that no obstacle is to blame.
async fn explain(
    scratch: &mut Scratch,
    worlds: [&World; 2],
    mut leg: Query,
    work: &mut Work,
) -> Result<Reason, Error> {
    let [world, mut fitted] = worlds.map(World::without_obstacles);
    (leg.polygons, leg.algorithm) = (false, Algorithm::Auto);
    let mut own = leg.clone();
    (own.radius, own.height, own.climb, own.slope, own.any_angle) =
        (Some(0.0), None, None, None, false);
    let path = match scratch.explained_route(&world, &own, work).await?.route {
        Route::Complete(path) => path,
        Route::Partial(_, reason) | Route::Unreachable(reason) => return Ok(reason),
    };
    scratch.area_costs = excluding(scratch.area_costs.excluded());
    let unfitted_shape = fitted.map().shape_for(&leg)?;
    let shape = unfitted_shape.unwrap_or_else(|| fitted.map().own_shape());
    if unfitted_shape.is_some()
        && !work.shows()
        && work.done() > fitted.effort_of_fitting() / MANY_TRIALS
    {
        fitted = fitted.with_at_hand(&fitted.map().fitting(shape)?.map);
    }
    let radius =
        leg.radius.filter(|_| world.map().kind() == MapKind::Grid).unwrap_or(shape.size.radius);
    let reach = fitted.map().data().fits().reach(radius);
    let trial = &mut Query { other_goals: Vec::new(), explain: false, ..leg };
    let found = Walk { scratch, fitted: &fitted, trial, reach, landing: path.points[0], work }
        .last_place(&path)
        .await?;
    Ok(found.map_or_else(Reason::Budget, |line| blame(world.map(), shape, (radius, reach), line)))
}

struct Walk<'a> {
    scratch: &'a mut Scratch,
    fitted: &'a World,
    /// From the leg's start.
    trial: &'a mut Query,
    /// How far from a route the agent may have to stand.
    reach: f64,
    /// The last place that the agent has got to.
    landing: Point,
    work: &'a mut Work,
}

impl Walk<'_> {
    /// The last place on `path` that the agent gets near, and the end of the line that it is on.
    async fn last_place(&mut self, path: &Path) -> Result<Result<[Spot; 2], OverBudget>, Error> {
        let up = self.fitted.map().up();
        let spots = Vec::from_iter(path.points.iter().map(|&point| up.spot(point)));
        let (first, last) = (spots[0], spots[spots.len() - 1]);
        macro_rules! gets_to {
            ($spot:expr, $limits:expr) => {
                match self.gets_to($spot, $limits).await? {
                    Ok(answer) => answer,
                    Err(over) => return Ok(Err(over)),
                }
            };
        }
        let asked = self.trial.snap;
        let near = SnapLimits {
            aside: self.reach,
            below: self.reach + FOOTING,
            above: self.reach + FOOTING,
        };
        let start = self.trial.from.point(Role::Start, "this map").map_or(first, |it| up.spot(it));
        if !gets_to!(start, asked) {
            return Ok(Ok([first, *spots.get(1).unwrap_or(&first)]));
        }
        // From here on, the limits are for the places along the route.
        self.trial.from = self.landing.into();
        let mut at = spots.len();
        while at > 0 && !gets_to!(spots[at - 1], near) {
            at -= 1;
        }
        let (from, Some(&to)) = (spots[at.saturating_sub(1)], spots.get(at)) else {
            return Ok(Ok([last; 2]));
        };
        if path.links.iter().any(|link| link.point + 1 == at) {
            return Ok(Ok([to; 2]));
        }
        let (mut share, mut step) = (1.0 - 1.0 / f64::from(SAMPLES), 1.0 / f64::from(SAMPLES));
        while share > 0.0 && !gets_to!(from.lerp(to, share), near) {
            share -= step;
        }
        for _ in 0..HALVINGS {
            step /= 2.0;
            if gets_to!(from.lerp(to, share + step), near) {
                share += step;
            }
        }
        Ok(Ok([from.lerp(to, share + step), to]))
    }

    async fn gets_to(
        &mut self,
        spot: Spot,
        limits: SnapLimits,
    ) -> Result<Result<bool, OverBudget>, Error> {
        (self.trial.to, self.trial.snap) = (self.fitted.map().up().point(spot).into(), limits);
        self.work.rest().await;
        let route = self.scratch.route(self.fitted, self.trial, self.work).await?.route;
        self.landing = route.path().map_or(self.landing, |path| path.points[path.points.len() - 1]);
        Ok(match route.reason() {
            Some(Reason::Budget(over)) => Err(over.clone()),
            reason => Ok(reason.is_none()),
        })
    }
}

/// What stops `shape` where a route for the map's own agent passes `at`, on its way to `next`.
fn blame(
    map: &Map,
    shape: AgentShape,
    (radius, reach): (f64, f64),
    [at, next]: [Spot; 2],
) -> Reason {
    let stop = None;
    let (own, up) = (map.agent(), map.up());
    let kept = if map.kind() == MapKind::NavMesh { own.radius } else { reach } + UNDER_ASIDE;
    let heading = (next.plan - at.plan).unit();
    // One that the route meets is the cause. One that it passes only narrows the way.
    let ahead = |outline: &Outline| {
        let places = (-8..=8)
            .map(|eighths| at.plan + heading * (f64::from(eighths) / 8.0 * (radius + reach)));
        let gaps = places
            .map(|plan| (outline.nearest(plan).plan.distance(plan), outline.nearest(at.plan)));
        gaps.min_by(|a, b| a.0.total_cmp(&b.0))
    };
    let most = if radius > own.radius { kept } else { radius + reach };
    let near = map.restrictions_on(shape).filter_map(|restriction| {
        let outline = Outline::new(&map.spots_of(restriction));
        let nearest = outline.nearest(at.plan);
        let is_near = nearest.plan.distance(at.plan) <= 2.0 * (radius + reach)
            && (nearest.height - at.height).abs() <= outline.storey(own.height) + reach;
        let (gap, spot) = is_near.then(|| ahead(&outline))??;
        (gap <= most).then_some((gap + spot.plan.distance(at.plan), restriction.limit, spot))
    });
    match near.min_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, Limit::Headroom(headroom), spot)) => Reason::TooLow(TooLow {
            height: shape.size.height,
            headroom,
            point: up.point(spot),
            stop,
        }),
        Some((_, limit, spot)) => Reason::TooSteep(TooSteep { limit, point: up.point(spot), stop }),
        None => Reason::TooNarrow(TooNarrow { radius, point: up.point(at), stop }),
    }
}
