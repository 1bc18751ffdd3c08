//! A whole query as legs from stop to stop. `via`, `partial` and `budget` mean the same on every
//! kind of map, so they are dealt with here, once.

use crate::query::Role;
use crate::work::Work;
use crate::{Error, OverBudget, Path, Place, Query, Reason, Route};

/// How one leg ended.
pub(crate) enum LegEnd {
    /// It was added whole.
    Arrived,
    /// The budget ran out. The leg was added as far as the search had got toward its end.
    Stopped,
    /// There is no way. Nothing was added.
    Barred(Reason),
}

/// What one kind of map does for one query. It builds the path as legs are added.
pub(crate) trait Planner {
    /// A place that has been found on the map.
    type Station: Copy;

    /// Finds `place` on the map, or says why it is not on it.
    fn locate(&mut self, role: Role, place: &Place)
    -> Result<Result<Self::Station, Reason>, Error>;

    fn begin(&mut self, start: Self::Station);

    /// Adds the way from `from`, where the path now ends, to `to`.
    fn add_leg(
        &mut self,
        from: Self::Station,
        to: Self::Station,
        role: Role,
        work: &mut Work,
    ) -> Result<LegEnd, Error>;

    /// Adds the way to the reachable point nearest to `place`, which cannot itself be reached.
    fn approach(
        &mut self,
        from: Self::Station,
        place: &Place,
        work: &mut Work,
    ) -> Result<LegEnd, Error>;

    /// The index that the path's present end will have in [`Path::points`].
    fn end_index(&self) -> usize;

    /// The path, with all but its `stops`.
    fn finish(self) -> Path;
}

pub(crate) fn travel(
    mut planner: impl Planner,
    query: &Query,
    work: &mut Work,
) -> Result<Route, Error> {
    // Every place is looked up first: bad input must not hide behind an unreachable stop.
    let start = planner.locate(Role::Start, &query.from)?;
    let mut first_off_map = None;
    for (role, place) in query.stops() {
        first_off_map = first_off_map.or(planner.locate(role, place)?.err());
    }
    let goal = planner.locate(Role::Goal, &query.to)?;
    let mut from = match (start, first_off_map.or_else(|| goal.clone().err())) {
        (Err(reason), _) => return Ok(Route::Unreachable(reason)),
        (_, Some(reason)) if !query.partial => return Ok(Route::Unreachable(reason)),
        (Ok(start), _) => start,
    };

    planner.begin(from);
    let (mut stops, mut failure) = (Vec::new(), None);
    for (role, place) in query.targets() {
        let station =
            if role == Role::Goal { goal.clone() } else { planner.locate(role, place)? };
        let end = match station {
            Ok(to) => {
                let end = planner.add_leg(from, to, role, work)?;
                if matches!(end, LegEnd::Arrived) {
                    from = to;
                }
                end
            }
            Err(reason) => LegEnd::Barred(reason),
        };
        let over_budget = || {
            Reason::Budget(OverBudget {
                budget: query.budget.unwrap_or(u64::MAX),
                stop: role.stop(),
            })
        };
        failure = Some(match end {
            LegEnd::Arrived => {
                stops.extend(role.stop().map(|_| planner.end_index()));
                continue;
            }
            LegEnd::Stopped => over_budget(),
            LegEnd::Barred(reason) if !query.partial => reason,
            LegEnd::Barred(reason) => match planner.approach(from, place, work)? {
                LegEnd::Stopped => over_budget(),
                LegEnd::Arrived | LegEnd::Barred(_) => reason,
            },
        });
        break;
    }
    Ok(match failure {
        None => Route::Complete(Path { stops, ..planner.finish() }),
        Some(reason) if query.partial => Route::Partial(Path { stops, ..planner.finish() }, reason),
        Some(reason) => Route::Unreachable(reason),
    })
}
