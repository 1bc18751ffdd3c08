//! Taking away the obstacles that a query ignores, out of its budget.

use std::borrow::Cow;

use super::search::Scratch;
use crate::base::features::{IS_BARE, unless_bare};
use crate::base::sort::Sort;
use crate::base::work::Work;
use crate::{Error, OverBudget, Query, Reason, World};

/// Taking one obstacle away counts as so many steps of a search.
pub(super) const STEPS_AN_EDIT: u64 = 64;
/// A search can pause or stop after this many.
const EDITS_AT_ONCE: usize = 32;

impl Scratch {
    /// The world that `query` is to be asked of, once it has been checked there. The inner error is
    /// that the budget ran out.
    #[inline]
    pub(super) async fn world_for<'a>(
        &mut self,
        world: &'a World,
        query: &Query,
        work: &mut Work,
    ) -> Result<Result<Cow<'a, World>, Reason>, Error> {
        let world = if IS_BARE || query.ignore.is_empty() {
            world.for_query(&query.ignore)?
        } else if let Some(rest) = Box::pin(unless_bare(without(world, query, work))).await? {
            Cow::Owned(rest)
        } else {
            // Bad input must not hide behind the budget.
            world.without_obstacles().check(query, &mut self.area_costs)?;
            let budget = query.budget.unwrap_or(u64::MAX);
            return Ok(Err(Reason::Budget(OverBudget { budget, stop: None })));
        };
        world.check(query, &mut self.area_costs)?;
        Ok(Ok(world))
    }
}

/// `None` if the budget runs out.
async fn without(world: &World, query: &Query, work: &mut Work) -> Result<Option<World>, Error> {
    let mut ids = query.ignore.clone();
    if let Some(unknown) = ids.iter().position(|id| world.placed().get(id).is_none()) {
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
