//! Carrying agents over to another map, which may have a wall, or nothing, where one of them stands.

use super::agent::Agent;
use super::filters::Filters;
use super::placement::Placement;
use super::roster::{Member, Roster};
use crate::geometry::tolerance::{FOOTING, SURFACE};
use crate::geometry::{Box3, Spot};
use crate::{Error, Reason, Searcher, World};

/// What a crowd would become on another map.
pub(crate) struct Transfer {
    filters: Filters,
    /// For each agent, the number of its filter among those, and its place or why it has none.
    agents: Vec<(usize, Result<Spot, Reason>)>,
}

impl Transfer {
    /// `placement` is that for the map of `world`.
    pub(crate) fn plan(
        roster: &Roster,
        placement: &'static dyn Placement,
        world: &World,
    ) -> Result<Self, Error> {
        let (mut filters, mut numbers) = (Filters::default(), Vec::new());
        let searcher = &mut Searcher::new();
        for agent in &roster.agents {
            let number = placement
                .check_task(world, agent.task())
                .and_then(|()| {
                    placement.find_filter(&mut filters, world, agent.options(), searcher)
                })
                .map_err(|error| unfit(agent, &error))?;
            filters.acquire(number);
            numbers.push(number);
        }
        // Obstacles are stepped out of afterwards, as at any other time.
        let bare = Vec::from_iter(filters.iter().map(|it| it.world.without_obstacles()));
        let agents = roster.agents.iter().zip(numbers).map(|(agent, number)| {
            let (old, new) = (&roster.filters[agent.filter], &filters[number]);
            let spot = agent.next_stand();
            if agent.is_aloof() {
                return Ok((number, Ok(spot)));
            }
            Ok((number, placement.relocate(spot, old, new, &bare[number], &mut searcher.probe)?))
        });
        Ok(Self { agents: agents.collect::<Result<_, Error>>()?, filters })
    }

    /// Refuses a transfer that leaves an agent with no place.
    pub(crate) fn check(self, roster: &Roster) -> Result<(), Error> {
        roster.agents.iter().zip(self.agents).try_for_each(|(agent, (_, place))| {
            place.map(drop).map_err(|reason| unfit(agent, &Error::query(reason.to_string())))
        })
    }

    pub(crate) fn apply(self, roster: &mut Roster, now: f64) {
        roster.filters = self.filters;
        for (number, (filter, place)) in self.agents.into_iter().enumerate() {
            roster.agents[number].filter = filter;
            move_to(roster.member(number), place, now);
        }
    }
}

/// Moves the agents who have lost their place in `regions`, where pieces have changed the ground of
/// `world`. Gives their numbers. All others walk on undisturbed.
///
/// One that a piece was `put` on steps out, however far. One whose floor has only gone stays where it is, unless it can
/// snap, or it would be swept along by the edge of streamed ground.
pub(crate) fn resettle(
    roster: &mut Roster,
    placement: &'static dyn Placement,
    world: &World,
    [regions, put]: [&[Box3]; 2],
    replan_interval: f64,
    now: f64,
) -> Result<Vec<usize>, Error> {
    let (mut filters, mut moved) = (roster.filters.clone(), Vec::new());
    filters.sync(world)?;
    for number in 0..roster.agents.len() {
        let agent = &roster.agents[number];
        let (spot, filtered) = (agent.next_stand(), &roster.filters[agent.filter]);
        let place = Box3::at(spot).grown(filtered.margin + SURFACE, FOOTING, FOOTING);
        if !agent.body.is_on_map
            || agent.is_aloof()
            || !regions.iter().any(|region| region.overlaps(&place))
        {
            continue;
        }
        let new = &filters[agent.filter];
        let bare = new.world.without_obstacles();
        let old = if put.iter().any(|it| it.overlaps(&place)) { filtered } else { new };
        let found = placement.relocate(spot, old, new, &bare, &mut roster.searcher.probe)?;
        let stays = |it: &Spot| {
            it.plan.distance(spot.plan) <= SURFACE && (it.height - spot.height).abs() <= FOOTING
        };
        if !found.as_ref().is_ok_and(stays) {
            move_to(roster.member(number), found, now);
            roster.agents[number].replan(replan_interval);
            moved.push(number);
        }
    }
    roster.filters = filters;
    Ok(moved)
}

/// Puts an agent in its place, with no route. A link cannot be left halfway, so it is crossed first.
fn move_to(Member { agent, mover, filtered, .. }: Member, place: Result<Spot, Reason>, now: f64) {
    agent.cold.up = filtered.world.map().up();
    let spot = *place.as_ref().unwrap_or(&agent.next_stand());
    if let Some(corridor) = agent.corridor.as_mut().filter(|it| it.is_on_link()) {
        corridor.end_after_link();
        if let Some(exit) = corridor.track.spots.last_mut() {
            *exit = spot;
        }
        return;
    }
    let was_moved = spot.distance(agent.body.at.spot) > SURFACE;
    agent.cold.request.reason.take_if(|_| !agent.body.is_on_map);
    (agent.body.at.spot, agent.body.is_on_map) = (spot, place.is_ok());
    agent.halt(mover);
    if was_moved {
        agent.forget_meeting();
        agent.return_to_goal(&filtered.filter, now, mover);
    }
    if let Err(reason) = place {
        agent.cold.request.reason = Some(reason);
    }
}

fn unfit(agent: &Agent, error: &Error) -> Error {
    Error::new(error.code(), format!("the agent {:?} cannot use the new map: {error}", agent.id()))
}
