//! The world that a query is asked of: fitted to its agent, less the obstacles that it ignores, and paid
//! for out of its budget.

use std::borrow::Cow;

use super::search::Scratch;
use crate::base::features::{IS_BARE, unless_bare};
use crate::base::sort::Sort;
use crate::base::work::Work;
use crate::model::areas::AreaCosts;
use crate::{Error, OverBudget, Query, Reason, World};

/// Taking one obstacle away counts as so many steps of a search.
pub(super) const STEPS_AN_EDIT: u64 = 64;
/// A search can pause or stop after this many.
const EDITS_AT_ONCE: usize = 32;

/// What is to be asked of a world.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wanted {
    /// Only the query's route, which a navmesh may be able to find with no fitting.
    Route,
    Ground,
}

impl Scratch {
    /// The world that `query` is to be asked of, once it has been checked there. The inner error is
    /// that the budget ran out.
    #[inline]
    pub(super) async fn world_for<'a>(
        &mut self,
        world: &'a World,
        (query, wanted): (&Query, Wanted),
        work: &mut Work,
    ) -> Result<Result<Cow<'a, World>, Reason>, Error> {
        let asked = match fitted(world, (query, wanted), &mut self.area_costs, work)? {
            Some(world) if !IS_BARE && !query.ignore.is_empty() => {
                Box::pin(unless_bare(without(&world, query, work))).await?.map(Cow::Owned)
            }
            _ if IS_BARE => Some(world.for_query(&query.ignore)?),
            asked => asked,
        };
        let Some(world) = asked else {
            // Bad input must not hide behind the budget.
            world.without_obstacles().check(query, &mut self.area_costs)?;
            let budget = query.budget.unwrap_or(u64::MAX);
            return Ok(Err(Reason::Budget(OverBudget { budget, stop: None })));
        };
        world.check(query, &mut self.area_costs)?;
        Ok(Ok(world))
    }
}

/// `None` if the budget does not cover that.
#[inline]
#[cfg_attr(not(feature = "any-agent"), expect(unused_variables))]
fn fitted<'a>(
    world: &'a World,
    (query, wanted): (&Query, Wanted),
    area_costs: &mut AreaCosts,
    work: &Work,
) -> Result<Option<Cow<'a, World>>, Error> {
    #[cfg(feature = "any-agent")]
    if let Some(shape) = world.map().shape_for(query)? {
        if wanted == Wanted::Route && world.takes_unfitted(shape, query, area_costs)? {
            return Ok(Some(if work.shows() {
                Cow::Borrowed(world)
            } else {
                world.with_any_index_for(shape)
            }));
        }
        let fit = || world.fitted(shape, !work.shows()).map(Cow::Owned);
        return work.covers(world.effort_of_fitting()).then(fit).transpose();
    }
    Ok(Some(Cow::Borrowed(world)))
}

/// `None` if the budget runs out.
async fn without(world: &World, query: &Query, work: &mut Work) -> Result<Option<World>, Error> {
    let mut ids = query.ignore.clone();
    if let Some(unknown) = ids.iter().position(|id| world.obstacle(id).is_none()) {
        // That says which.
        world.ignoring(&ids[unknown..=unknown])?;
    }
    ids.arrange();
    ids.dedup();
    let mut rest = world.clone();
    for group in ids.chunks(EDITS_AT_ONCE) {
        if work.save_up(group.len() as u64 * STEPS_AN_EDIT).await.is_err() {
            return Ok(None);
        }
        rest = rest.ignoring(group)?;
    }
    Ok(Some(rest))
}
