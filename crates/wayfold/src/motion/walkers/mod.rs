//! Agents on a navmesh or a grid, which steer round one another and never leave the surface.
//!
//! In a step each finds its desired velocity by [`steering`], jams are broken by [`yielding`], and each
//! makes the [`movement`] that [`avoidance`] allows. A walker reads only where the others were when the
//! step began, so they can be moved in any order, on any number of threads.

mod avoidance;
mod crowding;
mod map_kinds;
mod movement;
mod placement;
mod recovery;
mod stall;
mod steering;
mod surroundings;
mod walker;
mod yielding;

use crowding::Gatherings;
use movement::CRAWL;
pub(super) use placement::OnSurface;
use steering::{Desired, RANGE, SHORT_RANGE};
use surroundings::{Surroundings, query_range};
use walker::Walker;

use super::agents::{Agent, AgentState, Locomotion, Mover, ProximityGrid, Step, TOUCHING};
use crate::Error;
use crate::base::parallel::Workers;
use crate::contract::Scratch;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2};
use crate::kinds::Surface;

#[derive(Default)]
pub(super) struct Walkers {
    /// One for each agent.
    walkers: Vec<Walker>,
    grid: ProximityGrid,
    workers: Workers<Surroundings>,
}

/// The surface for each filter that is in use.
struct Surfaces<'a>(Vec<Option<&'a Surface<'a>>>);

impl Surfaces<'_> {
    /// `None` if it is on a link, or off the map.
    #[inline]
    fn under(&self, agent: &Agent) -> Option<&Surface<'_>> {
        self.0[agent.filter].filter(|_| agent.can_move())
    }
}

impl Locomotion for Walkers {
    fn add(&mut self, home: Spot) {
        self.walkers.push(Walker { home, ..Walker::default() });
    }

    fn remove(&mut self, number: usize) {
        self.walkers.remove(number);
    }

    fn mover(&mut self, number: usize) -> &mut dyn Mover {
        &mut self.walkers[number]
    }

    fn step(
        &mut self,
        agents: &mut [Agent],
        step: &Step,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        let storey = step.world.map().agent().height.max(0.5);
        self.grid.rebuild(agents, storey, |agent| query_range(&agent.body, step.seconds));
        let views = Vec::from_iter(step.filters.iter().map(|it| it.is_in_use().then(|| it.view())));
        let surfaces = Surfaces(views.iter().map(|it| map_kinds::surface(it.as_ref()?)).collect());

        self.steer(agents, &surfaces, step);
        yielding::make_way(agents, &mut self.walkers, &self.grid, |agent, offset| {
            let (at, from) = (agent.body.at, agent.body.at.spot.plan);
            surfaces
                .under(agent)
                .map_or(0.0, |it| it.cast(at, [from, from + offset], GRAZE, scratch).share)
        });
        self.advance(agents, &surfaces, step);
        self.finish(agents, &surfaces, step, scratch);
        Ok(())
    }
}

impl Walkers {
    fn steer(&mut self, agents: &mut [Agent], surfaces: &Surfaces, step: &Step) {
        self.workers.for_each_pair(agents, &mut self.walkers, |around, _, agent, walker| {
            walker.desired = match (surfaces.under(agent), &mut agent.corridor) {
                (None, _) => Desired::default(),
                (Some(_), None) => Desired::toward(walker.home.plan, &agent.body, step.seconds),
                (Some(surface), Some(corridor)) => {
                    let own = &step.filters[agent.filter];
                    let is_flat = own.area_costs.is_flat() && !own.filter.relief().counts();
                    let (range, scratch) =
                        (if is_flat { RANGE } else { SHORT_RANGE }, &mut around.scratch);
                    walker.steering.steer(&agent.body, corridor, surface, range, step, scratch)
                }
            };
        });
    }

    fn advance(&mut self, agents: &mut [Agent], surfaces: &Surfaces, step: &Step) {
        self.workers.for_each_pair(agents, &mut self.walkers, |around, number, agent, walker| {
            let Some(surface) = surfaces.under(agent) else {
                agent.body.velocity = Vec2::default();
                return;
            };
            around.gather((number, agent), walker.desired, surface, &self.grid, step.seconds);
            walker.advance(agent, surface, step, around);
            if walker.desired.is_lost {
                agent.replan(step.options.replan_interval);
            }
        });
    }

    /// What depends on the walkers before it, and so is done for each in turn.
    fn finish(
        &mut self,
        agents: &mut [Agent],
        surfaces: &Surfaces,
        step: &Step,
        scratch: &mut Scratch,
    ) {
        // Where walkers have come off links in this step, with their radii. The grid lacks them.
        let mut landings = Vec::<(Spot, f64)>::new();
        let gatherings = Gatherings::default();
        for at in 0..agents.len() {
            if self.walkers[at].stall.stuck_since().is_some() && !agents[at].is_on_link() {
                self.stop_if_crowded_out(agents, at, (surfaces, &gatherings), step, scratch);
            }
            let (agent, walker) = (&mut agents[at], &mut self.walkers[at]);
            let (radius, was_on_link) = (agent.body.radius, agent.state() == AgentState::OnLink);
            let is_taken = |exit| {
                let mut is_taken =
                    landings.iter().any(|&(spot, other)| spot.distance(exit) < radius + other);
                self.grid.visit(exit, radius + TOUCHING, |other, _| {
                    is_taken |= other.agent != at as u32
                });
                walker.waits_to_land = is_taken;
                is_taken
            };
            if was_on_link && agent.cross(step.seconds, is_taken) {
                landings.push((agent.body.at.spot, radius));
                walker.steering.leave_link();
                if let Some(surface) = surfaces.0[agent.filter] {
                    walker.find_surface_point(agent, &step.filters[agent.filter], surface, scratch);
                }
            }
            let is_moving = agent.body.velocity.length() > CRAWL / 5.0 * agent.body.pace.speed;
            agent.update_state(is_moving || was_on_link);
        }
    }

    fn stop_if_crowded_out(
        &mut self,
        agents: &mut [Agent],
        at: usize,
        (surfaces, gatherings): (&Surfaces, &Gatherings),
        step: &Step,
        scratch: &mut Scratch,
    ) {
        let (from, surface) = (agents[at].body.at, surfaces.under(&agents[at]));
        let sees = |end: Spot| {
            surface.is_some_and(|it| {
                it.cast(from, [from.spot.plan, end.plan], GRAZE, scratch).wall.is_none()
            })
        };
        if crowding::is_end_filled(
            agents,
            &self.walkers,
            at,
            (&self.grid, gatherings, step.now),
            sees,
        ) {
            agents[at].end_leg(step.now + step.seconds, &mut self.walkers[at]);
        } else if crowding::is_in_vain(agents, at, &self.grid) {
            agents[at].halt(&mut self.walkers[at]);
        }
    }
}
