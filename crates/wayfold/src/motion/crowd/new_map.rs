//! Carrying agents over to another map, which may have a wall, or nothing, where one of them stands.

use super::changes::{IN_PLACE, step_out};
use super::kinds::{Kind, enrol};
use super::{Agent, Crowd};
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;
use crate::probe::{Land, Scratch};
use crate::query::Role;
use crate::{Error, Reason, Searcher, SnapLimits, World};

/// A floor within an ordinary step of the old one is that floor, rebuilt. A higher one may be a crate.
const SAME_FLOOR: SnapLimits = SnapLimits { aside: SURFACE, below: 0.4, above: 0.4 };

/// What a crowd would become on another map.
pub(super) struct Transfer {
    kinds: Vec<Kind>,
    /// For each agent, its number among those, and its place or why it has none.
    agents: Vec<(usize, Result<Spot, Reason>)>,
}

impl Crowd {
    /// Checks that every agent could go on in `world`, which may have another map.
    ///
    /// # Errors
    /// That of a [`step`](Self::step), or if the map has no place for an agent.
    #[doc(hidden)]
    pub fn check_world(&self, world: &World) -> Result<(), Error> {
        let transfer = self.plan_transfer(world)?;
        let mut places = self.agents.iter().zip(transfer.agents);
        places.try_for_each(|(agent, (_, place))| {
            place.map(drop).map_err(|reason| unfit(agent, &Error::query(reason.to_string())))
        })
    }

    pub(super) fn plan_transfer(&self, world: &World) -> Result<Transfer, Error> {
        super::check_map(world)?;
        let (mut kinds, mut numbers, mut searcher) = (Vec::new(), Vec::new(), Searcher::new());
        for agent in &self.agents {
            let number = super::check_places(world, &agent.mind.task)
                .and_then(|()| enrol(&mut kinds, world, &agent.mind.options, &mut searcher))
                .map_err(|error| unfit(agent, &error))?;
            kinds[number].members += 1;
            numbers.push(number);
        }
        // Obstacles are stepped out of afterwards, as at any other time.
        let bare = world.without_obstacles();
        let agents = self.agents.iter().zip(numbers).map(|(agent, number)| {
            let (old, new) = (&self.kinds[agent.kind], &kinds[number]);
            Ok((number, place_for(agent.foothold(), old, new, &bare, &mut searcher.probe)?))
        });
        Ok(Transfer { agents: agents.collect::<Result<_, Error>>()?, kinds })
    }

    /// Puts each agent in its place, with no route. A link cannot be left halfway, so it is crossed first.
    pub(super) fn transfer(&mut self, Transfer { kinds, agents }: Transfer) {
        for (agent, (kind, place)) in self.agents.iter_mut().zip(agents) {
            (agent.kind, agent.mind.up) = (kind, kinds[kind].world.map().up());
            let spot = *place.as_ref().unwrap_or(&agent.foothold());
            if let Some(course) = agent.course.as_mut().filter(|it| it.crossing.is_some()) {
                course.end_after_link();
                if let Some(exit) = course.track.spots.last_mut() {
                    *exit = spot;
                }
                continue;
            }
            let was_moved = spot.distance(agent.at.spot) > SURFACE;
            agent.mind.reason.take_if(|_| !agent.is_grounded);
            (agent.at.spot, agent.is_grounded) = (spot, place.is_ok());
            agent.halt();
            if was_moved {
                agent.mind.met_at = None;
                if agent.has_lost_its_goal(&kinds[kind]) {
                    agent.begin(agent.mind.task.clone(), self.clock);
                }
            }
            if let Err(reason) = place {
                agent.mind.reason = Some(reason);
            }
        }
        (self.kinds, self.search) = (kinds, None);
    }
}

impl Agent {
    /// Where it stands, or where it will come off its link.
    fn foothold(&self) -> Spot {
        let crossing = self.course.as_ref().filter(|it| it.crossing.is_some());
        crossing.and_then(|it| it.ahead().next()).map_or(self.at.spot, |(_, exit)| exit)
    }
}

/// The same spot if that is still floor. If not, the nearest that it could have walked to on the old
/// map, which is neither through a wall nor on top of one. Failing that, wherever it snaps to.
fn place_for(
    spot: Spot,
    old: &Kind,
    new: &Kind,
    bare: &World,
    scratch: &mut Scratch,
) -> Result<Result<Spot, Reason>, Error> {
    let (up, snap) = (bare.map().up(), &new.filter.snap);
    let surface = match Land::of(bare, &new.tariff, &new.filter) {
        Land::Surface(surface) => surface,
        Land::Lanes(graph) => {
            let found = graph.locate_spot(Role::Start, &up.point(spot).into(), snap)?;
            return Ok(found.map(|it| it.unwrap_or(spot)));
        }
    };
    let found = surface.footing(spot, &SAME_FLOOR, scratch).or_else(|| {
        let Land::Surface(before) = old.land() else { return None };
        step_out(&before, before.footing(spot, &IN_PLACE, scratch)?, &surface, scratch)
    });
    let found = found.or_else(|| surface.footing(spot, snap, scratch));
    Ok(found.map(|it| it.spot).ok_or_else(|| {
        Reason::off_map(Role::Start, spot, surface.nearest(spot, scratch).unwrap_or(spot), up)
    }))
}

fn unfit(agent: &Agent, error: &Error) -> Error {
    Error::new(error.code(), format!("the agent {:?} cannot use the new map: {error}", agent.id()))
}
