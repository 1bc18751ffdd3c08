//! Running a job with the planner of a world's kind of map.

use super::asked_world::Wanted;
use super::blame;
use crate::base::features::{IS_BARE, unless_bare};
use crate::base::work::{Exhausted, Work};
use crate::contract::{Setting, Sieve, TargetSet};
use crate::kinds::{AnyLive, AnyScratch};
use crate::model::areas::AreaCosts;
use crate::routing::{Context, Descents, FindRoute, Flood, Routed, Tabulate};
use crate::{CostMatrix, Error, Place, Query, Reason, Route, World};

/// One searcher's memory for searches.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) kinds: AnyScratch,
    target_set: TargetSet,
    sieve: Sieve,
    pub(crate) area_costs: AreaCosts,
}

impl Scratch {
    pub(super) async fn find_path(
        &mut self,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Route, Error> {
        let asked = match self.world_for(world, (query, Wanted::Route), work).await? {
            Ok(world) => world,
            Err(reason) => return Ok(Route::Unreachable(reason)),
        };
        let routed = self.explained_route(&asked, query, work).await?;
        #[cfg(feature = "any-agent")]
        if !asked.has_same_map(world.unfitted())
            || routed.route.reason().is_some_and(|reason| {
                matches!(reason, Reason::TooNarrow(_))
                    || world.map().shape_for(query).is_ok_and(|it| it.is_some())
            })
        {
            return Box::pin(super::misfit::retell(
                self,
                [world.unfitted(), &asked],
                query,
                routed,
                work,
            ))
            .await;
        }
        Ok(routed.route)
    }

    /// As [`route`](Self::route), with whatever obstacles, areas or loads are to blame.
    #[inline]
    pub(super) async fn explained_route(
        &mut self,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Routed, Error> {
        let routed = self.route(world, query, work).await?;
        if IS_BARE
            || matches!(routed.route.reason(), None | Some(Reason::Budget(_)))
            || (world.placed().is_empty()
                && self.area_costs.excluded().next().is_none()
                && !world.live().restricts_loads())
        {
            return Ok(routed);
        }
        Box::pin(unless_bare(blame::explain(self, world, query, routed, work))).await
    }

    /// Whether the route is complete, without the work of saying why not.
    pub(super) async fn is_reachable(
        &mut self,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Result<bool, Reason>, Error> {
        let world = match self.world_for(world, (query, Wanted::Route), work).await? {
            Ok(world) => world,
            Err(reason) => return Ok(Err(reason)),
        };
        Ok(match self.route(&world, query, work).await?.route.reason() {
            Some(reason @ Reason::Budget(_)) => Err(reason.clone()),
            reason => Ok(reason.is_none()),
        })
    }

    /// The query must have been checked, which sets the area costs.
    #[inline]
    pub(super) async fn route(
        &mut self,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Routed, Error> {
        self.route_on(world.live(), world, query, work).await
    }

    /// As [`route`](Self::route), with `live` in place of the world's own.
    #[inline]
    pub(super) async fn route_on(
        &mut self,
        live: &AnyLive,
        world: &World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Routed, Error> {
        let (kinds, setting, context) = self.parts(world, query);
        live.run(setting, kinds, FindRoute(context), work).await
    }

    pub(super) async fn cost_matrix(
        &mut self,
        world: &World,
        query: &Query,
        [from, to]: [&[Place]; 2],
        work: &mut Work,
    ) -> Result<Result<CostMatrix, Reason>, Error> {
        let world = match self.world_for(world, (query, Wanted::Ground), work).await? {
            Ok(world) => world,
            Err(reason) => return Ok(Err(reason)),
        };
        let (kinds, setting, context) = self.parts(&world, query);
        world.live().run(setting, kinds, Tabulate { context, from, to }, work).await
    }

    /// The inner error is that the budget ran out.
    pub(crate) async fn flood(
        &mut self,
        world: &World,
        query: &Query,
        [goals, starts]: [&[Place]; 2],
        wants_paths: bool,
        work: &mut Work,
    ) -> Result<Result<Descents, Exhausted>, Error> {
        let Ok(world) = self.world_for(world, (query, Wanted::Ground), work).await? else {
            return Ok(Err(Exhausted));
        };
        let (kinds, setting, context) = self.parts(&world, query);
        world.live().run(setting, kinds, Flood { context, goals, starts, wants_paths }, work).await
    }

    #[inline]
    fn parts<'a>(
        &'a mut self,
        world: &'a World,
        query: &'a Query,
    ) -> (&'a mut AnyScratch, Setting<'a>, Context<'a>) {
        let Self { kinds, target_set, sieve, area_costs } = self;
        let (map, links, obstacles) =
            (&**world.map().data(), &**world.placed_links(), world.placed());
        let obstacle_sides = (!obstacles.is_empty()).then_some(world.live() as _);
        let setting = Setting::new(query, area_costs, obstacles, links);
        #[cfg(feature = "any-agent")]
        let setting = Setting { fitted: world.fitted_at_hand(), ..setting };
        (
            kinds,
            setting,
            Context { query, map, links, obstacle_sides, area_costs, target_set, sieve },
        )
    }
}
