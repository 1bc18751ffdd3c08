//! Which of the obstacles on the bare map's route have to go.
//!
//! Trying a world without some obstacles costs an edit for each, and a search that fails floods all
//! that it can reach. So the route is divided at open places between the suspects, and the world is
//! searched as it is, from one such place to another. Only the stretches that this does not get
//! round are looked into.

use super::asked_world::STEPS_AN_EDIT;
use super::search::Scratch;
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::model::areas::AreaCosts;
use crate::world::Stretch;
use crate::{Error, Query, Reason, World};

/// With at most this many, each is tried against the whole route.
const FEW: usize = 16;

/// Why the trials end early.
enum Halt {
    Exhausted,
    Failed(Error),
}

impl From<Exhausted> for Halt {
    fn from(_: Exhausted) -> Self {
        Self::Exhausted
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub(super) struct Trials<'a> {
    pub(super) scratch: &'a mut Scratch,
    pub(super) work: &'a mut Work,
}

impl Trials<'_> {
    /// Obstacles whose removal opens a way for `leg`, which has none in `world`. If the budget runs
    /// out, there may be some to spare.
    pub(super) async fn blockers(
        &mut self,
        world: &World,
        leg: &Query,
        stretches: &[Stretch],
    ) -> Result<Vec<String>, Error> {
        let mut suspects = ids(stretches);
        if suspects.len() > 1 && stretches.len() > 1 {
            match self.narrow(world, leg, stretches, suspects.len()).await {
                Ok(Some(fewer)) if fewer.len() > FEW => return Ok(fewer),
                Ok(fewer) => suspects = fewer.unwrap_or(suspects),
                Err(Halt::Exhausted) => return Ok(suspects),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
        self.sift(suspects, &|ids, _| world.ignoring(ids), leg).await
    }

    /// Those that close their own stretches. `None` if that is not enough for the whole leg, as when
    /// an end snaps elsewhere without them. `count` is that of all suspects, which are enough.
    async fn narrow(
        &mut self,
        world: &World,
        leg: &Query,
        stretches: &[Stretch],
        count: usize,
    ) -> Result<Option<Vec<String>>, Halt> {
        let between = |first: usize, end: usize| {
            let from = stretches[first].start.as_ref().unwrap_or(&leg.from).clone();
            match stretches.get(end).and_then(|it| it.start.clone()) {
                Some(to) => Query { from, to, other_goals: Vec::new(), ..leg.clone() },
                None => Query { from, ..leg.clone() },
            }
        };
        // A closed run of stretches is halved. If its first half is open, the second must be closed.
        let (mut runs, mut closed) = (vec![(0, stretches.len(), true)], Vec::new());
        while let Some((first, end, is_known)) = runs.pop() {
            if !is_known && self.is_open(world, &between(first, end)).await? {
                continue;
            }
            let middle = first.midpoint(end);
            if middle > first {
                let is_open = self.is_open(world, &between(first, middle)).await?;
                runs.push((middle, end, is_open));
                runs.extend((!is_open).then_some((first, middle, true)));
            } else if let Some(&last) = closed.last()
                && self.is_open(world, &between(last, end)).await?
            {
                // The route went into a closed room, and out again.
                closed.pop();
            } else {
                closed.push(first);
            }
        }
        let mut named = Vec::new();
        for at in closed {
            let (suspects, query) = (ids(&stretches[at..=at]), between(at, at + 1));
            named.extend(self.sift(suspects, &|ids, _| world.ignoring(ids), &query).await?);
        }
        named.arrange();
        named.dedup();
        if named.len() == count {
            return Ok(Some(named));
        }
        self.pay_for_edits(named.len()).await?;
        Ok(self.is_open(&world.ignoring(&named)?, leg).await?.then_some(named))
    }

    /// Those of `suspects` that have to go. `without` gives the world, and sets the area costs, for
    /// when some have gone.
    pub(super) async fn sift<T: Clone>(
        &mut self,
        mut suspects: Vec<T>,
        without: &(impl Fn(&[T], &mut AreaCosts) -> Result<World, Error> + Sync),
        query: &Query,
    ) -> Result<Vec<T>, Error> {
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
                } else if self.pay_for_edits(rest.len()).await.is_err() {
                    return Ok(suspects);
                }
                let world = without(&rest, &mut self.scratch.area_costs)?;
                match self.is_open(&world, query).await {
                    Ok(true) => suspects = rest,
                    Ok(false) => first = last,
                    Err(Halt::Exhausted) => return Ok(suspects),
                    Err(Halt::Failed(error)) => return Err(error),
                }
            }
        }
        Ok(suspects)
    }

    async fn pay_for_edits(&mut self, count: usize) -> Result<(), Exhausted> {
        self.work.save_up(count as u64 * STEPS_AN_EDIT).await
    }

    async fn is_open(&mut self, world: &World, query: &Query) -> Result<bool, Halt> {
        // Snapping costs something, even if there is nothing to search.
        self.work.spend(1)?;
        self.work.rest().await;
        match self.scratch.route(world, query, self.work).await?.route.reason() {
            Some(Reason::Budget(_)) => Err(Halt::Exhausted),
            reason => Ok(reason.is_none()),
        }
    }
}

/// In order, and once each.
fn ids(stretches: &[Stretch]) -> Vec<String> {
    let mut ids: Vec<String> = stretches.iter().flat_map(|it| &it.obstacles).cloned().collect();
    ids.arrange();
    ids.dedup();
    ids
}
