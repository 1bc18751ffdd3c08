//! One step of every agent on a navmesh or a grid.
//!
//! Each agent reads only where the others were when the step began, so they can be moved in any
//! order, on any number of threads.

use super::avoidance::{HORIZON, Limits};
use super::neighbours::{Body, Neighbours};
use super::planning::TOUCHING;
use super::steering::{SHORT_SIGHT, SIGHT, Wish};
use super::{Agent, AgentState, Crowd, Task, yielding};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2};
use crate::probe::{Footing, Land, Scratch, Surface};

/// The most neighbours that an agent looks ahead at.
const MAX_NEIGHBOURS: usize = 8;
/// The seconds of getting nowhere after which an agent claims the right of way.
const PATIENCE: f64 = 0.75;
/// After this many seconds in which it has got no further, it goes to the back of the queue for that
/// right. Whoever is in its way may be cornered, and have to come out first.
const TURN: f64 = 3.0;
/// The seconds for which one that stepped aside pushes to get back, before it stays where it is.
const HOMESICKNESS: f64 = 5.0;
/// Below this share of its speed an agent is getting nowhere.
const CRAWL: f64 = 0.25;
/// An agent that is held up veers by up to this, as a tangent. All veer to the same side, so they
/// pass, and a knot of them turns like a roundabout.
const VEER: f64 = 0.6;

#[derive(Default)]
pub(super) struct Workspace {
    probe: Scratch,
    limits: Limits,
    /// With the gap to each.
    near: Vec<(f64, Body)>,
}

impl Crowd {
    pub(super) fn walk(&mut self, seconds: f64) {
        let (now, interval) = (self.clock, self.options.replan_interval);
        let Self { agents, wishes, kinds, neighbours, workers, searcher, .. } = self;
        neighbours
            .sort(agents, self.world.map().agent().height.max(0.5), |agent| agent.reach(seconds));
        let lands: Vec<_> =
            kinds.iter().map(|kind| (kind.members > 0).then(|| kind.land())).collect();
        let surface = |agent: &Agent| match &lands[agent.kind] {
            Some(Land::Surface(surface)) if agent.is_grounded && !agent.is_on_link() => {
                Some(surface)
            }
            _ => None,
        };

        wishes.resize(agents.len(), Wish::default());
        workers.for_each_pair(agents, wishes, |work, _, agent, wish| {
            let sight = if kinds[agent.kind].tariff.is_flat() { SIGHT } else { SHORT_SIGHT };
            *wish = surface(agent)
                .map(|it| agent.wish(it, sight, [now, seconds], &mut work.probe))
                .unwrap_or_default();
        });
        yielding::make_way(agents, wishes, neighbours, |agent, step| {
            let (from, scratch) = (agent.at.spot.plan, &mut searcher.probe);
            surface(agent)
                .map_or(0.0, |it| it.cast(agent.at, [from, from + step], GRAZE, scratch).share)
        });
        workers.for_each_pair(agents, wishes, |work, number, agent, wish| {
            let Some(surface) = surface(agent) else {
                agent.velocity = Vec2::default();
                return;
            };
            agent.mind_others(number, surface, *wish, neighbours, seconds, work);
            agent.take_step(surface, *wish, [now, seconds], work);
            if wish.is_lost {
                agent.replan(interval);
            }
        });

        let mut landings = Vec::<(Spot, f64)>::new();
        for at in 0..agents.len() {
            if agents[at].patience.ended_at.is_some() && !agents[at].is_on_link() {
                let agent = &agents[at];
                let sees = |end: Spot| {
                    let line = [agent.at.spot.plan, end.plan];
                    let cast = |it: &Surface| it.cast(agent.at, line, GRAZE, &mut searcher.probe);
                    surface(agent).map(cast).is_some_and(|reach| reach.wall.is_none())
                };
                if is_end_filled(agents, at, neighbours, sees) {
                    agents[at].end_run(now + seconds);
                } else if is_in_vain(agents, at, neighbours) {
                    agents[at].halt();
                }
            }
            let agent = &mut agents[at];
            let (radius, was_on_link) = (agent.radius, agent.state == AgentState::OnLink);
            let is_taken = |exit| {
                let mut is_taken =
                    landings.iter().any(|&(spot, other)| spot.distance(exit) < radius + other);
                neighbours.visit(exit, radius + TOUCHING, |body, _| {
                    is_taken |= body.is_under_way && body.agent != at as u32
                });
                is_taken
            };
            if was_on_link && agent.cross(seconds, is_taken) {
                landings.push((agent.at.spot, radius));
                if let Some(land) = &lands[agent.kind] {
                    agent.find_feet(&kinds[agent.kind], land, &mut searcher.probe);
                }
            }
            agent.settle_state(
                agent.velocity.length() > CRAWL / 5.0 * agent.pace.speed || was_on_link,
            );
        }
    }
}

/// Whether it touches an agent that has arrived, and that stands on its goal or is there for the same;
/// or one that stands on the entry of its next link, which it `sees`.
fn is_end_filled(
    agents: &[Agent],
    at: usize,
    neighbours: &Neighbours,
    sees: impl FnOnce(Spot) -> bool,
) -> bool {
    let agent = &agents[at];
    let course = agent.course.as_ref().filter(|it| it.ends_at_goal() || it.next_exit().is_some());
    let Some(course) = course else { return false };
    let end = course.track.spot(course.run[1]);
    touches(agents, at, neighbours, |other| {
        let is_for_same = course.ends_at_goal()
            && matches!(other.mind.task, Task::GoTo(_))
            && other.mind.task == agent.mind.task;
        let is_there_to_stay = other.has_arrived || other.mind.task == Task::Idle;
        is_there_to_stay
            && (is_for_same || other.home.distance(end) < 0.99 * (agent.radius + other.radius))
    }) && (course.ends_at_goal() || sees(end))
}

/// Whether it is pushing on only to stand where others who cannot reach their goals want to.
fn is_in_vain(agents: &[Agent], at: usize, neighbours: &Neighbours) -> bool {
    let (agent, is_blocked) = (&agents[at], |other: &Agent| other.state == AgentState::Blocked);
    agent.mind.reason.is_some()
        && (agent.course.as_ref())
            .is_some_and(|it| it.limit.is_some() || touches(agents, at, neighbours, is_blocked))
}

/// Whether the agent `at` touches another that passes `test`.
fn touches(
    agents: &[Agent],
    at: usize,
    neighbours: &Neighbours,
    test: impl Fn(&Agent) -> bool,
) -> bool {
    let mut found = false;
    neighbours.visit(agents[at].at.spot, agents[at].radius + TOUCHING, |body, _| {
        found |= body.agent as usize != at && test(&agents[body.agent as usize]);
    });
    found
}

impl Agent {
    /// How far from its rim it minds others.
    fn reach(&self, seconds: f64) -> f64 {
        self.pace.speed * HORIZON.max(2.0 * seconds) + self.radius
    }

    /// Fills the workspace's limits.
    #[inline]
    fn mind_others(
        &self,
        number: usize,
        surface: &Surface,
        wish: Wish,
        neighbours: &Neighbours,
        seconds: f64,
        work: &mut Workspace,
    ) {
        let Workspace { limits, near, probe } = work;
        let (spot, radius, speed) = (self.at.spot, self.radius, self.pace.speed);
        let looks_ahead = self.course.is_some() && !wish.is_jostling;
        let reach = if looks_ahead { self.reach(seconds) } else { 2.0 * speed * seconds };
        limits.clear();
        near.clear();
        let mut is_alone = true;
        neighbours.visit(spot, radius + reach, |body, distance| {
            let gap = distance - radius - body.radius;
            if body.agent as usize == number {
                return;
            }
            is_alone = false;
            if gap < 2.0 * speed * seconds {
                // Agents on the very same spot part along a line of their own.
                let parting = || {
                    Vec2::new(if (body.agent as usize) < number { 1.0 } else { -1.0 }, 0.0)
                        .turned((number + body.agent as usize) as f64)
                };
                let away = if distance > 0.0 {
                    (spot.plan - body.spot.plan) * (1.0 / distance)
                } else {
                    parting()
                };
                limits.keep_gap(away, gap / 2.0, seconds);
                if gap < -GRAZE {
                    limits.back_off(away, (-gap / 2.0 / seconds).min(speed / 2.0));
                }
            }
            if looks_ahead
                && gap > 0.0
                && (near.len() < MAX_NEIGHBOURS || gap < near[MAX_NEIGHBOURS - 1].0)
            {
                near.truncate(MAX_NEIGHBOURS - 1);
                near.insert(
                    near.iter().rposition(|it| it.0 <= gap).map_or(0, |at| at + 1),
                    (gap, *body),
                );
            }
        });
        // One that stands beyond where this is going is not in its way.
        let left = self.course.as_ref().map_or(0.0, |course| course.end() - course.progress);
        for (_, body) in near.iter().filter(|(gap, body)| body.is_under_way || *gap < left) {
            limits.avoid(self.velocity, body, body.spot.plan - spot.plan, radius + body.radius);
        }
        if is_alone || (wish.progress.is_some() && limits.allow(wish.velocity)) {
            return;
        }
        let (margin, reach) = (surface.margin(), surface.margin() + speed * seconds);
        surface.walls(self.at, reach, probe, |[a, b]| {
            let (share, inward) = (spot.plan.share_along(a, b), (b - a).perpendicular().unit());
            let offset = spot.plan - spot.plan.onto_segment(a, b);
            if 0.0 < share && share < 1.0 && offset.dot(inward) > -GRAZE {
                limits.keep_gap(inward, offset.dot(inward) - margin, seconds);
            } else if margin > GRAZE {
                limits.keep_gap(offset.unit(), offset.length() - margin, seconds);
            }
            reach
        });
    }

    #[inline]
    fn take_step(
        &mut self,
        surface: &Surface,
        wish: Wish,
        [now, seconds]: [f64; 2],
        work: &mut Workspace,
    ) {
        let (before, pace) = (self.at, self.pace);
        let is_free = work.limits.allow(wish.velocity);
        let on_track = wish.progress.filter(|_| is_free);
        self.at = match (on_track, &self.course) {
            (Some(progress), Some(course)) if course.is_on_track => course
                .track
                .lines([course.progress, progress])
                .fold(before, |at, (_, line)| surface.retrace(at, line, &mut work.probe)),
            (Some(progress), Some(course)) => {
                surface.slide(before, course.track.spot(progress).plan, &mut work.probe)
            }
            _ => {
                let velocity =
                    if is_free { wish.velocity } else { self.dodge(wish, &mut work.limits) };
                go(surface, before, velocity, seconds, work)
            }
        };
        self.velocity = (self.at.spot.plan - before.spot.plan) * (1.0 / seconds);

        self.keep_patience(wish, now, seconds);

        let Some(course) = &mut self.course else { return };
        course.is_on_track =
            on_track.is_some() || (course.is_on_track && self.at.spot.plan == before.spot.plan);
        course.progress = on_track.unwrap_or(course.progress);
        let outlook = match on_track {
            Some(progress) => course
                .track
                .outlook(progress, course.run[1].min(progress + pace.look_ahead.max(0.01))),
            // In a crush the velocity jitters, and the wish does not.
            None if wish.is_jostling => course.aim.map(|(aim, _)| (aim - self.at.spot.plan).unit()),
            None => Some((self.velocity + wish.velocity).unit()),
        };
        if let Some(outlook) = outlook.filter(|it| it.length_squared() > 0.0) {
            self.heading = pace.turn(self.heading, outlook, seconds);
        }

        if on_track.is_some_and(|progress| progress >= course.run[1]) {
            self.end_run(now + seconds);
        }
    }

    fn keep_patience(&mut self, wish: Wish, now: f64, seconds: f64) {
        // One that dodges to and fro is fast, and still gets nowhere.
        let is_stalled = self.course.as_ref().is_some_and(|it| !it.is_on_track && it.record.1);
        let is_slow = self.velocity.dot(wish.velocity) < CRAWL * wish.velocity.length_squared();
        let (is_held, patience) = (is_slow || is_stalled || wish.is_in_jam, &mut self.patience);
        patience.lost =
            (patience.lost + if is_held { seconds } else { -seconds }).clamp(0.0, PATIENCE);
        if patience.lost == PATIENCE || patience.lost == 0.0 {
            patience.ended_at = patience.ended_at.or(Some(now)).filter(|_| is_held);
        }
        let is_fruitless =
            patience.ended_at.is_some() && self.course.is_some() && (is_stalled || is_slow);
        patience.fruitless = if is_fruitless { patience.fruitless + seconds } else { 0.0 };
        if patience.fruitless > TURN {
            (patience.ended_at, patience.fruitless) = (Some(now), 0.0);
        }
        if self.course.is_none() && patience.ended_at.is_some_and(|time| now > time + HOMESICKNESS)
        {
            self.halt();
        }
    }

    fn dodge(&self, wish: Wish, limits: &mut Limits) -> Vec2 {
        let (speed, wanted) = (self.pace.speed, wish.velocity.length_squared());
        let plain = limits.solve(wish.velocity, speed);
        let held = if wanted > 0.0 { 1.0 - plain.dot(wish.velocity) / wanted } else { 0.0 };
        if held < 0.1 || self.course.is_none() {
            return plain;
        }
        // It keeps to the side that it is already being turned to, if it is.
        let side = if wish.velocity.cross(plain) > 0.1 * wanted { 1.0 } else { -1.0 };
        let veered =
            wish.velocity + wish.velocity.perpendicular() * (side * VEER * (2.0 * held).min(1.0));
        limits.solve(veered.unit() * wanted.sqrt(), speed)
    }
}

/// Where a step ends. It slides along a wall only if that takes it no nearer to others than it may go.
fn go(
    surface: &Surface,
    from: Footing,
    velocity: Vec2,
    seconds: f64,
    work: &mut Workspace,
) -> Footing {
    if velocity.length() * seconds <= GRAZE / 8.0 {
        return from;
    }
    let to = from.spot.plan + velocity * seconds;
    let slid = surface.slide(from, to, &mut work.probe);
    if slid.spot.plan == to
        || work.limits.firmly_allow((slid.spot.plan - from.spot.plan) * (1.0 / seconds))
    {
        return slid;
    }
    surface.cast(from, [from.spot.plan, to], GRAZE / 8.0, &mut work.probe).end
}
