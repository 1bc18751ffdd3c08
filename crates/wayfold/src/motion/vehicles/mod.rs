//! Agents on a graph, which keep to the lanes and queue.
//!
//! They move one after another, each as far as the [`right_of_way`] lets it, less a gap.

mod deadlock;
mod map_kinds;
mod placement;
mod right_of_way;
mod vehicle;

pub(super) use placement::OnLanes;
use vehicle::Vehicle;

use super::agents::{Agent, Locomotion, Mover, ProximityGrid, Step};
use crate::contract::Scratch;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2};
use crate::{Error, Reason};

/// A vehicle looks this many times its length, and the gap, ahead. That keeps lanes which merge at
/// 10° or more from wedging.
const LOOK_AHEAD: f64 = 6.0;

#[derive(Default)]
pub(super) struct Vehicles {
    /// One for each agent.
    vehicles: Vec<Vehicle>,
    grid: ProximityGrid,
}

/// How far a vehicle may go in a step.
struct Headway {
    distance: f64,
    /// The vehicle that keeps it from going further.
    behind: Option<usize>,
}

impl Locomotion for Vehicles {
    fn add(&mut self, _: Spot) {
        self.vehicles.push(Vehicle::default());
    }

    fn remove(&mut self, number: usize) {
        self.vehicles.remove(number);
    }

    fn mover(&mut self, number: usize) -> &mut dyn Mover {
        &mut self.vehicles[number]
    }

    fn step(
        &mut self,
        agents: &mut [Agent],
        step: &Step,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        for (agent, vehicle) in agents.iter_mut().zip(&mut self.vehicles) {
            vehicle.watch(agent, step, scratch)?;
        }
        let reach = 3.0 * agents.iter().map(|it| range(it, step)).fold(0.0, f64::max);
        self.grid.rebuild(agents, step.world.map().agent().height, |_| reach);
        let waits_for =
            Vec::from_iter((0..agents.len()).map(|at| self.advance(agents, at, reach, step)));
        deadlock::report(agents, &waits_for);
        Ok(())
    }
}

impl Vehicles {
    /// Moves one vehicle, and gives the one that it waits for if it has to stand.
    fn advance(
        &mut self,
        agents: &mut [Agent],
        at: usize,
        reach: f64,
        step: &Step,
    ) -> Option<usize> {
        let (before, exit) = (agents[at].body.at.spot, agents[at].link_exit());
        let mut headway = self.headway(agents, at, reach, step);
        if let Some(exit) = exit {
            let is_taken = agents.iter().any(|other| holds_exit(other, exit, &agents[at]));
            agents[at].cross(step.seconds, |_| is_taken);
            agents[at].body.velocity = Vec2::default();
        } else {
            let short_of_link = short_of_link(agents, at, headway.distance, step.options.gap);
            let is_at_link = short_of_link.as_ref().is_some_and(|it| it.distance <= 0.0);
            headway = short_of_link.unwrap_or(headway);
            if !is_at_link {
                self.vehicles[at].drive(&mut agents[at], headway.distance, step);
            }
            let body = &mut agents[at].body;
            body.velocity = (body.at.spot.plan - before.plan) * (1.0 / step.seconds);
        }
        let agent = &mut agents[at];
        agent.reason_mut().take_if(|reason| matches!(reason, Reason::Deadlock(_)));
        agent.update_state(agent.body.at.spot.distance(before) > GRAZE);
        headway.behind.filter(|_| headway.distance <= GRAZE)
    }

    /// What its speed, and the vehicles within `reach`, allow it.
    fn headway(&self, agents: &[Agent], at: usize, reach: f64, step: &Step) -> Headway {
        let (agent, storey) = (&agents[at], step.world.map().agent().height);
        let (radius, range) = (agent.body.radius, |agent: &Agent| range(agent, step));
        let mut headway = Headway { distance: agent.body.pace.speed * step.seconds, behind: None };
        if agent.corridor.is_none() || agent.is_on_link() {
            return headway;
        }
        self.grid.visit(agent.body.at.spot, radius + reach, |neighbour, distance| {
            let number = neighbour.agent as usize;
            let other = &agents[number];
            if number == at || distance > range(agent) + range(other) + radius + neighbour.radius {
                return;
            }
            let room = right_of_way::give_way(agent, other, at < number, range, storey);
            let room = room.map(|it| (it - step.options.gap).max(0.0));
            if let Some(distance) = room.filter(|&it| it < headway.distance) {
                headway = Headway { distance, behind: Some(number) };
            }
        });
        headway
    }
}

/// How far ahead a vehicle looks.
fn range(agent: &Agent, step: &Step) -> f64 {
    LOOK_AHEAD * (2.0 * agent.body.radius + step.options.gap) + agent.body.pace.speed * step.seconds
}

/// A vehicle would hang on a link whose exit a parked one holds. So it stops short of the link, if
/// that is within `most`.
fn short_of_link(agents: &[Agent], at: usize, most: f64, gap: f64) -> Option<Headway> {
    let corridor = agents[at].corridor.as_ref()?;
    let distance = (corridor.leg[1] - corridor.progress - gap).max(0.0);
    let exit = corridor.next_exit().filter(|_| distance <= most)?;
    let is_parked =
        |other: &Agent| other.corridor.is_none() && holds_exit(other, exit, &agents[at]);
    Some(Headway { distance, behind: Some(agents.iter().position(is_parked)?) })
}

/// Whether `other` leaves `agent` no room at `exit`.
fn holds_exit(other: &Agent, exit: Spot, agent: &Agent) -> bool {
    !other.is_on_link() && other.body.at.spot.distance(exit) < agent.body.radius + other.body.radius
}
