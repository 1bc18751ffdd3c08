//! What a game does to agents itself: moving them, playing their links, and picking their next stop.

use super::Crowd;
use crate::model::query::Role;
use crate::{Error, Place, Point};

impl Crowd {
    /// Puts a [`player`](crate::AgentOptions::player), or an agent on a [`manual`](crate::Link::manual) link, right at
    /// `point`, which need not be on the map. A player's velocity in the next step is its move since the last.
    ///
    /// # Errors
    /// If there is no such agent, the engine moves it, or the point is malformed.
    pub fn move_agent(&mut self, id: &str, point: Point) -> Result<(), Error> {
        let number = self.number(id)?;
        Place::from(point).check(Role::End)?;
        let agent = self.roster.agent_mut(number).0;
        if !agent.is_player() && !agent.is_played() {
            return Err(Error::query(format!(
                "the agent {id:?} is no player, and is not on a manual link; put it again to move it"
            )));
        }
        self.players.put(&mut self.roster, number, self.world.map().up().spot(point));
        Ok(())
    }

    /// Ends an agent's crossing of a [`manual`](crate::Link::manual) link. It comes off in the next step in which the exit
    /// is free.
    ///
    /// # Errors
    /// If there is no such agent, or it is not on such a link.
    pub fn finish_link(&mut self, id: &str) -> Result<(), Error> {
        let number = self.number(id)?;
        let agent = self.roster.agent_mut(number).0;
        if !agent.is_played() {
            return Err(Error::query(format!("the agent {id:?} is not on a manual link")));
        }
        agent.finish_link();
        Ok(())
    }

    /// Has an agent go on from one of its task's [`stops`](crate::Task::stops). If that is next anyway, nothing changes.
    ///
    /// # Errors
    /// If there is no such agent or stop.
    pub fn set_next_stop(&mut self, id: &str, stop: usize) -> Result<(), Error> {
        let number = self.number(id)?;
        let (agent, mover) = self.roster.agent_mut(number);
        let count = agent.task().stops().len();
        if stop >= count {
            return Err(Error::query(format!("next is {stop}, but the task has {count} stops")));
        } else if stop != agent.next_stop() {
            self.paths.cancel(number);
            agent.go_on_from(stop, self.clock.now(), mover);
        }
        Ok(())
    }
}
