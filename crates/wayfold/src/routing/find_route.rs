//! A whole query as legs from stop to stop.

use super::explore::Wanted;
use super::router::Router;
use super::{Context, matrix, round};
use crate::base::features::if_many_goals;
use crate::base::work::{Exhausted, Work};
use crate::contract::{Job, LegEnd, Planner};
use crate::model::query::Role;
use crate::model::reason::Cause;
use crate::{Error, Order, OverBudget, Path, Query, Reason, Route};

pub(crate) struct FindRoute<'a>(pub(crate) Context<'a>);

pub(crate) struct Routed {
    pub(crate) route: Route,
    /// The ends of the leg that failed, if one did.
    pub(crate) leg: [Role; 2],
}

/// Each of a query's places on the map, or why it is not.
struct Stations<S> {
    start: S,
    stops: Vec<Result<S, Reason>>,
    goal: Result<S, Reason>,
    other_goals: Vec<Option<S>>,
}

/// The places to go to, in turn.
#[derive(Default)]
struct Itinerary {
    /// Empty if the stops are to be passed as they are given.
    ordered: Vec<Role>,
    /// How many of those can be reached from the start. They come first.
    reachable: usize,
    is_heuristic: bool,
    other_goal: Option<usize>,
}

impl Job for FindRoute<'_> {
    type Output = Routed;

    async fn run<P: Planner>(self, mut planner: P, work: &mut Work) -> Result<Routed, Error> {
        let (query, context) = (self.0.query, self.0);
        let stations = match Stations::locate(&mut planner, query)? {
            Ok(stations) => stations,
            Err((reason, leg)) => return Ok(Routed { route: Route::Unreachable(reason), leg }),
        };
        let mut router = Router::new(planner, context);
        let over_budget = |role: Role| {
            Reason::Budget(OverBudget {
                budget: query.budget.unwrap_or(u64::MAX),
                stop: role.stop(),
            })
        };
        let (itinerary, mut failure) = match stations.plan(&mut router, query, work).await? {
            Ok(itinerary) => (itinerary, None),
            Err(Exhausted) => (Itinerary::default(), Some(over_budget(Role::Goal))),
        };

        router.begin(stations.start);
        let (mut from, mut leg) = (stations.start, [Role::Start; 2]);
        let (mut stops, mut order) = (Vec::new(), Vec::new());
        for turn in 0..if failure.is_none() { query.via.len() + 1 } else { 0 } {
            let role = itinerary.role(turn, query);
            leg = [leg[1], role];
            let end = match stations.get(role) {
                Ok(to) => {
                    let end = router.go(from, to, role, work).await?;
                    from = if matches!(end, LegEnd::Arrived) { to } else { from };
                    end
                }
                Err(reason) => LegEnd::Barred(reason),
            };
            failure = Some(match end {
                LegEnd::Arrived => {
                    if role.stop().is_some() || query.order == Order::BestOpen {
                        stops.push(router.planner.end_index());
                        order.extend(
                            (query.order != Order::Given)
                                .then(|| role.stop().unwrap_or(query.via.len())),
                        );
                    }
                    continue;
                }
                LegEnd::Stopped => over_budget(role),
                LegEnd::Barred(reason) => {
                    let is_stopped = query.partial
                        && matches!(
                            Box::pin(router.approach(from, query.place(role), work)).await?,
                            LegEnd::Stopped
                        );
                    if is_stopped {
                        over_budget(role)
                    } else {
                        itinerary.blame(reason, turn, leg[0])
                    }
                }
            });
            break;
        }

        let exact = router.is_exact() && !itinerary.is_heuristic;
        let Router { planner, links_taken: links, links_cost, .. } = router;
        let finish = || {
            let path =
                planner.finish([&query.from, query.place(itinerary.role(query.via.len(), query))]);
            let other_goal = itinerary.other_goal;
            Path { cost: path.cost + links_cost, exact, stops, order, other_goal, links, ..path }
        };
        let route = match failure {
            None => Route::Complete(finish()),
            Some(reason) if query.partial => Route::Partial(finish(), reason),
            Some(reason) => Route::Unreachable(reason),
        };
        Ok(Routed { route, leg })
    }
}

/// A place that is off the map, and a leg that it ends.
type Stray = (Reason, [Role; 2]);

impl<S: Copy> Stations<S> {
    /// Every place is looked up first: bad input must not hide behind an unreachable stop.
    #[inline]
    fn locate(
        planner: &mut impl Planner<Station = S>,
        query: &Query,
    ) -> Result<Result<Self, Stray>, Error> {
        let start = planner.locate(Role::Start, &query.from)?;
        let (mut stops, mut other_goals) = (Vec::new(), Vec::new());
        for (at, place) in query.via.iter().enumerate() {
            stops.push(planner.locate(Role::Stop(at), place)?);
        }
        let goal = planner.locate(Role::Goal, &query.to)?;
        for (at, place) in query.other_goals.iter().enumerate() {
            other_goals.push(planner.locate(Role::OtherGoal(at), place)?.ok());
        }
        let given = |turn: usize| Itinerary::default().role(turn, query);
        let start = match start {
            Ok(start) => start,
            Err(reason) => return Ok(Err((reason, [Role::Start, given(0)]))),
        };
        let needed = stops.iter().chain(other_goals.iter().all(Option::is_none).then_some(&goal));
        let mut strays =
            needed.enumerate().filter_map(|(turn, found)| Some((turn, found.as_ref().err()?)));
        if let Some((turn, reason)) = strays.next().filter(|_| !query.partial) {
            return Ok(Err((
                reason.clone(),
                [turn.checked_sub(1).map_or(Role::Start, given), given(turn)],
            )));
        }
        Ok(Ok(Self { start, stops, goal, other_goals }))
    }

    fn get(&self, role: Role) -> Result<S, Reason> {
        match role {
            Role::Stop(at) => self.stops[at].clone(),
            Role::OtherGoal(at) => self.other_goals[at].map_or_else(|| self.goal.clone(), Ok),
            _ => self.goal.clone(),
        }
    }

    #[inline]
    async fn plan<P: Planner<Station = S>>(
        &self,
        router: &mut Router<'_, P>,
        query: &Query,
        work: &mut Work,
    ) -> Result<Result<Itinerary, Exhausted>, Error> {
        let found = |station: &Result<S, Reason>| station.as_ref().ok().copied();
        if query.order != Order::Given {
            let mut all = vec![Some(self.start)];
            all.extend(self.stops.iter().chain([&self.goal]).map(found));
            let is_open = query.order == Order::BestOpen;
            let table = Box::pin(if_many_goals(matrix::table(
                router,
                &all[..all.len() - usize::from(!is_open)],
                &all,
                work,
            )))
            .await?;
            return Ok(table.and_then(|table| Itinerary::cheapest(&table, is_open, work)));
        }
        let last_stop = self.stops.last().map_or(Some(self.start), found);
        let Some(from) = last_stop.filter(|_| !self.other_goals.is_empty()) else {
            return Ok(Ok(Itinerary::default()));
        };
        let goals: Vec<_> =
            [found(&self.goal)].into_iter().chain(self.other_goals.iter().copied()).collect();
        Ok(Box::pin(if_many_goals(router.costs(from, &goals, Wanted::Cheapest, work))).await?.map(
            |costs| {
                let cheapest = (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b]));
                Itinerary {
                    other_goal: cheapest.and_then(|at| at.checked_sub(1)),
                    ..Itinerary::default()
                }
            },
        ))
    }
}

impl Itinerary {
    /// `table` has the costs between the start, the stops and the goal.
    fn cheapest(table: &[Vec<f64>], is_open: bool, work: &mut Work) -> Result<Self, Exhausted> {
        let goal = table[0].len() - 1;
        let (near, far): (Vec<usize>, Vec<usize>) =
            (1..goal + usize::from(is_open)).partition(|&stop| table[0][stop].is_finite());
        let place = |number: usize| {
            number.checked_sub(1).map_or(0, |at| near.get(at).copied().unwrap_or(goal))
        };
        let (numbers, is_best) = round::order(
            near.len(),
            |from, to| {
                if is_open && to > near.len() { 0.0 } else { table[place(from)][place(to)] }
            },
            work,
        )?;
        let reachable = near.len() + usize::from(far.is_empty() && table[0][goal].is_finite());
        let places = numbers.into_iter().map(place).chain(far).chain((!is_open).then_some(goal));
        let ordered =
            places.map(|at| if at == goal { Role::Goal } else { Role::Stop(at - 1) }).collect();
        Ok(Self { ordered, reachable, is_heuristic: !is_best, other_goal: None })
    }

    #[inline]
    fn role(&self, turn: usize, query: &Query) -> Role {
        let goal = self.other_goal.map_or(Role::Goal, Role::OtherGoal);
        let given = if turn < query.via.len() { Role::Stop(turn) } else { goal };
        self.ordered.get(turn).copied().unwrap_or(given)
    }

    /// If the place that was not reached can be from the start, the stop before it is a dead end.
    fn blame(&self, mut reason: Reason, turn: usize, from: Role) -> Reason {
        if let (Reason::Disconnected(islands), true) = (&mut reason, turn < self.reachable) {
            (islands.cause, islands.stop) = (Some(Cause::NoWayOn), from.stop());
        }
        reason
    }
}
