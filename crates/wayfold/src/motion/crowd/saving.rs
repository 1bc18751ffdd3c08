//! A crowd that rests, or is put together again from what was saved of it.

use super::Crowd;
use crate::motion::agents::{AgentOptions, Changes, CrowdOptions, Task, Transfer};
use crate::motion::vehicles::{TransportOrder, Vehicles};
use crate::motion::walkers::Walkers;
use crate::{Error, Point, World};

/// An agent, as [`Crowd::restore`] takes it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedAgent {
    /// Its id.
    pub id: String,
    /// Its [`footing`](crate::Agent::footing).
    pub position: Point,
    /// Its settings.
    pub options: AgentOptions,
    /// Its task.
    pub task: Task,
    /// Its [`next_stop`](crate::Agent::next_stop).
    pub next_stop: usize,
    /// Whether it had arrived, so that it does not do so again.
    pub has_arrived: bool,
    /// What [`Crowd::hold_of`] gave.
    pub hold: f64,
}

/// An order's id, the order, and the id of the vehicle that has its load.
pub type OpenOrder = (String, TransportOrder, Option<String>);

impl Crowd {
    /// A crowd at `time`, with agents who find their routes afresh. Unlike one that is put, an agent may be
    /// under an obstacle or off the map, as `world` may have been edited since it was saved.
    ///
    /// Real vehicles may have driven on meanwhile, so each is held until it is let go.
    ///
    /// # Errors
    /// If a setting, a task or an order does not suit the map.
    pub fn restore(
        world: &World,
        options: CrowdOptions,
        time: f64,
        agents: &[SavedAgent],
        orders: &[OpenOrder],
    ) -> Result<Self, Error> {
        crate::limits::check_settings(&[("the crowd's time", time)])?;
        let mut crowd = Self::new(world, options)?;
        crowd.clock.advance(time);
        crowd.roster.set_locomotion(crowd.mode.locomotion(world, &crowd.options, time)?);
        crowd.settle(world, agents)?;
        for (id, order, carrier) in orders {
            crowd.put_order(id, order.clone())?;
            let carrier = carrier.as_ref().map(|carrier| crowd.number(carrier)).transpose()?;
            if let Some((number, (vehicles, agents))) =
                carrier.zip(crowd.roster.moved_by::<Vehicles>())
            {
                vehicles.load(id, number, &agents[number]);
            }
        }
        agents
            .iter()
            .try_for_each(|agent| crowd.resume(agent).map_err(|error| about(agent, &error)))?;
        Ok(crowd)
    }

    /// The seconds that are left of a vehicle's [hold](Self::hold_agent). It is 0 for any other agent.
    pub fn hold_of(&self, id: &str) -> f64 {
        let vehicle = self.roster.locomotion::<Vehicles>().zip(self.roster.number(id));
        vehicle.map_or(0.0, |(vehicles, number)| vehicles.hold_of(number))
    }

    /// A fleet's orders that are neither delivered nor lost, the oldest first.
    pub fn open_orders(&self) -> Vec<OpenOrder> {
        self.roster.locomotion().map_or_else(Vec::new, Vehicles::list_open_orders)
    }

    /// Frees the memory of its searches, which grows with the map. No result changes.
    pub fn free_scratch(&mut self) {
        self.paths.free_scratch();
        self.roster.free_scratch();
        self.roster.moved_by().into_iter().for_each(|(it, _)| Walkers::free_scratch(it));
        self.roster.moved_by().into_iter().for_each(|(it, _)| Vehicles::free_scratch(it));
    }

    /// Has them find their places, as they would on a new map.
    fn settle(&mut self, world: &World, agents: &[SavedAgent]) -> Result<(), Error> {
        let (placement, now) = (self.mode.placement(), self.clock.now());
        for saved @ SavedAgent { id, position, options, .. } in agents {
            let (options, seed) = (options.clone(), self.options.seed);
            let agent = self.roster.spawn_unplaced(placement, world, id, *position, options, seed);
            self.roster.add(agent.map_err(|error| about(saved, &error))?);
        }
        let widest = agents.iter().map(|it| it.options.body_radius()).fold(0.0, f64::max);
        crate::fleet::check_radius(world.map(), widest)?;
        self.mode_for(world)?;
        Transfer::plan(&self.roster, placement, world)?.apply(&mut self.roster, now);
        self.roster.change_map(world)?;
        Changes::between(world, world).apply(
            &mut self.roster,
            world,
            self.options.replan_interval,
            now,
        )
    }

    fn resume(&mut self, saved: &SavedAgent) -> Result<(), Error> {
        let SavedAgent { id, task, .. } = saved;
        // One whose quarry was removed would have fallen idle in the next step.
        if task.other_agent().is_none_or(|other| self.agent(other).is_some()) {
            self.set_task(id, task.clone())?;
        }
        if saved.next_stop > 0 {
            self.set_next_stop(id, saved.next_stop)?;
        }
        if saved.has_arrived && !task.is_moving() {
            let number = self.number(id)?;
            self.roster.agent_mut(number).0.resume_arrived(self.clock.now());
        }
        match if self.options.release.is_some() { f64::INFINITY } else { saved.hold } {
            0.0 => Ok(()),
            seconds => self.hold_agent(id, seconds),
        }
    }
}

fn about(agent: &SavedAgent, error: &Error) -> Error {
    Error::new(error.code(), format!("the agent {:?} cannot come back: {error}", agent.id))
}
