//! Keeping each chaser aimed at its quarry, and telling when it is near enough.

use super::agent::Agent;
use super::body::TOUCHING;
use super::locomotion::Mover;
use super::options::CrowdOptions;
use super::roster::{Member, Roster};
use super::task::{Quarry, Task};
use crate::geometry::Spot;
use crate::motion::event::MotionEvent;
use crate::probe::Probe;

/// A chaser replans when its quarry has moved this share of the way between them.
const STALE: f64 = 0.1;

/// Spares a crowd in which nobody is chasing from reading every task in every step.
#[derive(Default)]
pub(crate) struct Chasers {
    /// False only if there are none.
    may_be_any: bool,
}

impl Chasers {
    /// An agent has been given `task`.
    pub(crate) fn note(&mut self, task: &Task) {
        self.may_be_any |= matches!(task, Task::Chase { .. });
    }

    pub(crate) fn update(&mut self, roster: &mut Roster, options: &CrowdOptions, now: f64) {
        if !std::mem::take(&mut self.may_be_any) {
            return;
        }
        for number in 0..roster.agents.len() {
            let chaser = &roster.agents[number];
            let &Task::Chase { ref quarry, distance } = chaser.task() else { continue };
            self.may_be_any = true;
            let quarry = match quarry {
                Quarry::Point(point) => Some((chaser.cold.up.spot(*point), 0.0)),
                Quarry::Agent(id) => {
                    roster.agent(id).map(|it| (it.body.at.spot, it.body.radius + options.gap))
                }
            };
            let Member { agent, mover, filtered, searcher } = roster.member(number);
            match quarry {
                _ if !agent.can_move() => {}
                Some((spot, radius)) => {
                    let near = distance.max(radius + agent.body.radius + TOUCHING);
                    let mut probe = filtered.probe(&mut searcher.probe);
                    let spot = probe.onto_polygons(spot);
                    let is_near = is_near(agent, spot, near, &mut probe);
                    chase(agent, spot, is_near, options.replan_interval, mover);
                }
                None => {
                    agent.events.push(MotionEvent::QuarryLost);
                    agent.begin(Task::Idle, now, mover);
                }
            }
        }
    }
}

fn is_near(agent: &mut Agent, quarry: Spot, near: f64, probe: &mut Probe) -> bool {
    if agent.cold.task.met_at.is_some_and(|it| it.distance(quarry) <= TOUCHING) {
        return true;
    }
    // A point may be taken at a character's hips, and counts as the floor under that.
    let (own, snap) = (agent.body.at.spot, probe.filter.snap);
    let is_level = (-snap.above..=snap.below).contains(&(quarry.height - own.height));
    let away = if is_level { quarry.plan.distance(own.plan) } else { quarry.distance(own) };
    // Once there, it lets the quarry get a little way off, or it would start and stop each step.
    let is_close = if agent.has_arrived {
        away <= near + TOUCHING
    } else {
        let left = agent.corridor.as_ref().map(|it| it.track.length() - it.progress);
        away <= near && left.is_some_and(|left| left <= 2.0 * near)
    };
    let is_near = is_close && is_in_sight(own, quarry, probe);
    agent.cold.task.met_at = is_near.then_some(quarry);
    is_near
}

fn chase(agent: &mut Agent, quarry: Spot, is_near: bool, interval: f64, mover: &mut dyn Mover) {
    if is_near && !agent.has_arrived {
        agent.events.push(MotionEvent::Arrived);
        agent.halt(mover);
        let request = &mut agent.cold.request;
        (request.goal, request.reason, agent.replans_at) = (None, None, None);
    } else if !is_near {
        let slack = TOUCHING.max(STALE * quarry.distance(agent.body.at.spot));
        if agent.goal_spot().is_none_or(|goal| goal.distance(quarry) > slack)
            || agent.replans_at.is_some()
            || (agent.corridor.is_none() && agent.reason().is_none())
        {
            agent.cold.request.goal = Some(agent.cold.up.point(quarry).into());
            agent.replan(interval);
        }
    }
    agent.has_arrived = is_near;
}

/// Whether no wall is between, but for one that the quarry is in, as a player is in its own obstacle.
fn is_in_sight(from: Spot, quarry: Spot, probe: &mut Probe) -> bool {
    let Some(wall) = probe.check_surface(&[from, quarry]) else { return true };
    let past = wall.point.map(|point| probe.up().spot(point).plan.distance(quarry.plan));
    past.is_some_and(|past| past <= probe.filter.snap.aside)
        && probe.check_surface(&[quarry]).is_some()
}
