//! Walkers getting onto links and off them, as capacities and those at the exits allow.

use rustc_hash::FxHashMap;

use super::walker::Walker;
use crate::geometry::Spot;
use crate::motion::agents::{Agent, Mover, ProximityGrid, Step, TOUCHING};
use crate::{Link, World};

/// A walker stands this many metres short of a full link, which leaves room for those who come off it there.
const WAITING_DISTANCE: f64 = 1.5;
/// Further back, it stands when it has got nowhere for this many seconds, and does not press on those ahead.
const QUEUEING: f64 = 0.5;

/// Who is on links, in one step.
#[derive(Default)]
pub(super) struct Riders {
    /// By the id of each link that has a capacity, and anyone on it: how many more it has room for.
    room: FxHashMap<String, u32>,
    /// Where walkers have come off links, with their radii. The proximity grid lacks them.
    landings: Vec<(Spot, f64)>,
}

impl Riders {
    pub(super) fn count(agents: &[Agent], world: &World) -> Self {
        let mut riders = Self::default();
        for id in agents.iter().filter(|it| it.is_on_link()).filter_map(link_of) {
            riders.take_room(id, world);
        }
        riders
    }

    /// The id of the link that `agent` is bound for, if that is full.
    #[inline]
    pub(super) fn full_link<'a>(&self, agent: &'a Agent) -> Option<&'a str> {
        let id = (!self.room.is_empty() && !agent.is_on_link()).then(|| link_of(agent))??;
        (self.room.get(id) == Some(&0)).then_some(id)
    }

    /// Whether it should stand, as its next link is full.
    #[inline]
    pub(super) fn must_wait(&self, agent: &Agent, walker: &Walker) -> bool {
        !self.room.is_empty()
            && (walker.left(agent) < WAITING_DISTANCE + agent.body.radius
                || walker.seconds_in_vain() > QUEUEING)
            && self.full_link(agent).is_some()
    }

    /// Lets the agent with this number onto the link that it has come to, and carries it along any that it is on. Says whether
    /// it has come off.
    pub(super) fn carry(
        &mut self,
        (number, agent): (usize, &mut Agent),
        walker: &mut Walker,
        grid: &ProximityGrid,
        step: &Step,
    ) -> bool {
        let mut seconds = step.seconds;
        if let Some(spare) = walker.at_link.take().filter(|_| self.full_link(agent).is_none())
            && let Some(id) = link_of(agent)
        {
            let link = self.take_room(id, step.world);
            agent.enter_link(link);
            (seconds, walker.stall) = (spare, Default::default());
        }
        if !agent.is_on_link() {
            return false;
        }
        let radius = agent.body.radius;
        walker.waits_to_land = false;
        let has_landed = agent.cross([seconds, step.seconds], |exit| {
            let mut is_taken =
                self.landings.iter().any(|&(spot, other)| spot.distance(exit) < radius + other);
            grid.visit(exit, radius + TOUCHING, |other, _| {
                is_taken |= other.agent != number as u32
            });
            walker.waits_to_land = is_taken;
            is_taken
        });
        if walker.waits_to_land {
            walker.stall.headway.update(0.0, radius, step.seconds);
        } else if has_landed {
            self.landings.push((agent.body.at.spot, radius));
            walker.steering.leave_link();
            walker.stall = Default::default();
        }
        has_landed
    }

    fn take_room<'a>(&mut self, id: &str, world: &'a World) -> Option<&'a Link> {
        let link = &world.placed_links().get(id)?.value.link;
        if let Some(capacity) = link.capacity {
            let room = self.room.entry(id.to_owned()).or_insert(capacity);
            *room = room.saturating_sub(1);
        }
        Some(link)
    }
}

fn link_of(agent: &Agent) -> Option<&str> {
    Some(&agent.corridor.as_ref()?.link()?.id)
}
