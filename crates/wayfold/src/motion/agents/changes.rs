//! What agents do when the world has been edited: step out, stop short, and resume.

use super::roster::Roster;
use crate::geometry::Box3;
use crate::geometry::tolerance::FOOTING;
use crate::{Error, World};

/// How a world differs from the one before.
pub(crate) struct Changes {
    pub(crate) is_new_map: bool,
    /// Where pieces have changed the ground.
    pub(crate) rebuilt: Vec<Box3>,
    /// Where a route that was open may not be. Everywhere, if that cannot be told.
    regions: Vec<Box3>,
    /// Where a route that was the best may now cost more.
    repriced: Vec<Box3>,
}

impl Changes {
    pub(crate) fn between(old: &World, new: &World) -> Self {
        let rebuilt = old.rebuilt_regions(new);
        let regions = [old.closed_regions(new), rebuilt.clone()].concat();
        let repriced = old.repriced_regions(new);
        Self { is_new_map: !old.has_same_map(new), rebuilt, regions, repriced }
    }

    /// Brings every agent in line with `world`, whose map they are already on.
    pub(crate) fn apply(
        &self,
        roster: &mut Roster,
        world: &World,
        replan_interval: f64,
        now: f64,
    ) -> Result<(), Error> {
        let Roster { agents, filters, locomotion, searcher, .. } = roster;
        filters.sync(world)?;
        for (filter, filtered) in filters.iter().enumerate().filter(|(_, it)| it.is_in_use()) {
            // What hangs over the map's own agent can be in a taller one's way.
            let below = FOOTING + filtered.world.map().agent().height - world.map().agent().height;
            let grown = self.regions.iter().map(|it| it.grown(filtered.margin, below, FOOTING));
            let regions = Vec::from_iter(grown);
            let mut probe = filtered.probe(&mut searcher.probe);
            for (number, agent) in agents.iter_mut().enumerate().filter(|it| it.1.filter == filter)
            {
                let mover = locomotion.mover(number);
                agent.set_pace(agent.options().pace);
                agent.cold.request.is_alone = false;
                let was_moved = !agent.is_aloof() && mover.recover(agent, filtered, &mut probe);
                if was_moved {
                    agent.return_to_goal(&filtered.filter, now, mover);
                }
                let is_doubtful = agent.corridor.as_ref().is_some_and(|it| {
                    it.is_blocked() || regions.iter().any(|region| it.passes(region))
                });
                if is_doubtful {
                    agent.check_corridor(&mut probe, mover)?;
                }
                let is_repriced = (agent.corridor.as_ref()).is_some_and(|it| {
                    self.repriced.iter().any(|region| it.passes(&region.grown(0.0, below, FOOTING)))
                });
                if agent.falls_short() || was_moved || is_repriced || self.is_new_map {
                    agent.replan(replan_interval);
                }
            }
        }
        Ok(())
    }
}
