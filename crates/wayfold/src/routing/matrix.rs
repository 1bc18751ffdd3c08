//! The costs between many places at once.

use super::Context;
use super::explore::Wanted;
use super::router::Router;
use crate::base::work::{Exhausted, Work};
use crate::contract::{Job, Planner};
use crate::model::query::Role;
use crate::{Error, OverBudget, Place, Reason};

/// The answer of [`Searcher::cost_matrix`](crate::Searcher::cost_matrix).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CostMatrix {
    /// A row for each start, with the cost to each goal. `None` where there is no way, or either
    /// place is off the map.
    pub costs: Vec<Vec<Option<f64>>>,
    /// As [`Path::exact`](crate::Path::exact).
    pub exact: bool,
}

pub(crate) struct Tabulate<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) from: &'a [Place],
    pub(crate) to: &'a [Place],
}

impl Job for Tabulate<'_> {
    type Output = Result<CostMatrix, Reason>;

    async fn run<P: Planner>(self, mut planner: P, work: &mut Work) -> Result<Self::Output, Error> {
        let mut locate = |list, places: &[Place]| {
            let found = places.iter().enumerate().map(|(at, place)| {
                place.check(Role::Listed(list, at))?;
                Ok(planner.locate(Role::Listed(list, at), place)?.ok())
            });
            found.collect::<Result<Vec<_>, Error>>()
        };
        let (starts, goals) = (locate("from", self.from)?, locate("to", self.to)?);
        let budget = self.context.query.budget.unwrap_or(u64::MAX);
        let mut router = Router::new(planner, self.context);
        let Ok(rows) = table(&mut router, &starts, &goals, work).await? else {
            return Ok(Err(Reason::Budget(OverBudget { budget, stop: None })));
        };
        let known =
            |row: Vec<f64>| row.into_iter().map(|it| it.is_finite().then_some(it)).collect();
        let costs = rows.into_iter().map(known).collect();
        Ok(Ok(CostMatrix { costs, exact: router.is_exact() }))
    }
}

pub(super) async fn table<P: Planner>(
    router: &mut Router<'_, P>,
    starts: &[Option<P::Station>],
    goals: &[Option<P::Station>],
    work: &mut Work,
) -> Result<Result<Vec<Vec<f64>>, Exhausted>, Error> {
    let mut rows = vec![vec![f64::INFINITY; goals.len()]; starts.len()];
    for (row, start) in rows.iter_mut().zip(starts) {
        let Some(start) = start.filter(|_| !goals.is_empty()) else { continue };
        match router.costs(start, goals, Wanted::All, work).await? {
            Ok(costs) => *row = costs,
            Err(Exhausted) => return Ok(Err(Exhausted)),
        }
    }
    Ok(Ok(rows))
}
