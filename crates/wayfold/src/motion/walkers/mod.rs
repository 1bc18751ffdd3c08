//! Agents on a navmesh or a grid, which steer round one another and never leave the surface.
//!
//! In a step each finds its desired velocity by [`steering`], jams are broken by [`yielding`], and each
//! makes the [`movement`] that [`avoidance`] allows. A walker reads only where the others were when the
//! step began, so they can be moved in any order, on any number of threads.

mod avoidance;
mod crowding;
mod fence;
mod lanes;
mod links;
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
use fence::{Fence, Ground};
use links::Riders;
use movement::CRAWL;
pub(super) use placement::OnSurface;
use steering::{Desired, RANGE, SHORT_RANGE};
use surroundings::{Surroundings, query_range};
use walker::Walker;

use super::agents::{Agent, Locomotion, Mover, ProximityGrid, Stance, Step};
use crate::Error;
use crate::base::parallel::Workers;
use crate::contract::Scratch;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2};
use crate::kinds::Surface;

/// A walker that has got no further for this many seconds says why.
const HELD_UP: f64 = 5.0;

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
        let views = Vec::from_iter(step.filters.iter().map(|it| it.is_in_use().then(|| it.view())));
        let surfaces = Surfaces(views.iter().map(|it| map_kinds::surface(it.as_ref()?)).collect());
        if step.filters.iter().any(|it| it.is_in_use() && it.area_speeds.is_some()) {
            self.pace(agents, &surfaces, step);
        }
        let storey = step.world.map().agent().height.max(0.5);
        self.grid.rebuild(agents, storey, |agent| query_range(&agent.body, step.seconds));
        let mut riders = Riders::count(agents, step.world);

        self.steer(agents, &surfaces, &riders, step);
        yielding::make_way(agents, &mut self.walkers, &self.grid, |agent, offset| {
            let (at, from) = (agent.body.at, agent.body.at.spot.plan);
            let Some(surface) = surfaces.under(agent) else { return 0.0 };
            let reach = surface.cast(at, [from, from + offset], GRAZE, scratch);
            let ground = Ground { surface, own: &step.filters[agent.filter] };
            let fence = Fence::crossed(agent, reach.end, agent.has_arrived(), ground, scratch);
            fence.map_or(reach.share, |_| 0.0)
        });
        self.advance(agents, &surfaces, step);
        self.finish(agents, &surfaces, &mut riders, step, scratch);
        Ok(())
    }
}

impl Walkers {
    pub(super) fn free_scratch(&mut self) {
        self.workers = Workers::default();
    }

    /// Sets each one's speed by the area that it is in.
    fn pace(&mut self, agents: &mut [Agent], surfaces: &Surfaces, step: &Step) {
        self.workers.for_each_pair(agents, &mut self.walkers, |around, _, agent, _| {
            let speeds = step.filters[agent.filter].area_speeds.as_ref();
            if let Some((surface, speeds)) = surfaces.under(agent).zip(speeds) {
                let way = agent
                    .corridor
                    .as_ref()
                    .map(|it| it.track.direction(it.track.line_at(it.progress)));
                let areas = surface.areas_beside(
                    agent.body.at,
                    way.unwrap_or(agent.body.heading),
                    &mut around.scratch,
                );
                agent.body.pace.speed = agent.options().pace.speed * speeds.between(areas);
            }
        });
    }

    fn steer(&mut self, agents: &mut [Agent], surfaces: &Surfaces, riders: &Riders, step: &Step) {
        self.workers.for_each_pair(agents, &mut self.walkers, |around, _, agent, walker| {
            let must_wait = riders.must_wait(agent, walker);
            walker.desired = match (surfaces.under(agent), &mut agent.corridor) {
                (None, _) if agent.body.stance == Stance::Player => {
                    Desired { velocity: agent.body.velocity, ..Desired::default() }
                }
                (None, _) => Desired::default(),
                _ if must_wait => Desired::default(),
                (Some(_), None) => Desired::toward(walker.home.plan, &agent.body, step.seconds),
                (Some(surface), Some(corridor)) => {
                    let own = &step.filters[agent.filter];
                    let is_flat = own.area_costs.is_flat() && !own.filter.relief().counts();
                    let range = if is_flat && !corridor.is_given() { RANGE } else { SHORT_RANGE };
                    walker.steering.steer(
                        &agent.body,
                        corridor,
                        surface,
                        range,
                        step,
                        &mut around.scratch,
                    )
                }
            };
            if let Some(surface) = surfaces.under(agent).filter(|_| agent.body.keeps_side > 0.0) {
                walker.lane.keep(agent, &mut walker.desired, surface, step, &mut around.scratch);
            }
        });
    }

    fn advance(&mut self, agents: &mut [Agent], surfaces: &Surfaces, step: &Step) {
        self.workers.for_each_pair(agents, &mut self.walkers, |around, number, agent, walker| {
            let Some(surface) = surfaces.under(agent) else {
                if !agent.is_player() {
                    agent.body.velocity = Vec2::default();
                }
                return;
            };
            let seen =
                around.gather((number, agent), walker.desired, surface, &self.grid, step.seconds);
            agent.body.keeps_side = seen.outcome(&agent.body, step.seconds);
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
        riders: &mut Riders,
        step: &Step,
        scratch: &mut Scratch,
    ) {
        let gatherings = Gatherings::default();
        for at in 0..agents.len() {
            if self.walkers[at].stall.stuck_since().is_some() && !agents[at].is_on_link() {
                self.stop_if_crowded_out(agents, at, (surfaces, &gatherings), step, scratch);
            }
            let (agent, walker) = (&mut agents[at], &mut self.walkers[at]);
            let has_landed = riders.carry((at, agent), walker, &self.grid, step);
            if let Some(surface) = surfaces.0[agent.filter].filter(|_| has_landed) {
                walker.find_surface_point(agent, &step.filters[agent.filter], surface, scratch);
            }
            let in_vain = walker.seconds_in_vain();
            if in_vain < HELD_UP && agent.is_held_up() {
                agent.set_holdup(None);
            } else if in_vain >= HELD_UP && (!agent.is_held_up() || in_vain.fract() < step.seconds)
            {
                let reason =
                    crowding::holdup(agents, at, riders.full_link(&agents[at]), &self.grid);
                agents[at].set_holdup(Some(reason));
            }
            let agent = &mut agents[at];
            let is_moving = agent.body.velocity.length() > CRAWL / 5.0 * agent.body.pace.speed;
            agent.update_state(is_moving || has_landed);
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
        if crowding::is_end_filled(agents, &self.walkers, at, (&self.grid, gatherings), sees) {
            let walker = &mut self.walkers[at];
            walker.at_link = agents[at].end_leg(step.now + step.seconds, walker).then_some(0.0);
        } else if crowding::is_in_vain(agents, at, &self.grid) {
            agents[at].halt(&mut self.walkers[at]);
        }
    }
}
