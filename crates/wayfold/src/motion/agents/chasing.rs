//! Keeping those who chase, follow or flee aimed by what moves, and telling when they have done enough.

use super::agent::Agent;
use super::body::{Body, TOUCHING};
use super::locomotion::Mover;
use super::options::CrowdOptions;
use super::roster::{Member, Roster};
use super::task::{Quarry, Task};
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::geometry::{Spot, Vec2};
use crate::kinds::MapView;
use crate::motion::event::MotionEvent;
use crate::probe::Probe;
use crate::{SnapLimits, Up};

/// A chaser replans when its quarry has moved this share of the way between them.
pub(super) const STALE: f64 = 0.1;
/// Within this many metres of its place, a follower needs no route.
const IN_WAKE: f64 = 2.0;

/// What an agent keeps near, or away from.
#[derive(Clone, Copy)]
struct Mark {
    spot: Spot,
    heading: Vec2,
    /// 0 for a point.
    radius: f64,
    /// Whether the engine keeps it on the floor.
    is_grounded: bool,
}

/// Spares a crowd in which nobody is chasing from reading every task in every step.
#[derive(Default)]
pub(crate) struct Chasers {
    /// False only if there are none.
    may_be_any: bool,
}

impl Chasers {
    /// An agent has been given `task`.
    pub(crate) fn note(&mut self, task: &Task) {
        self.may_be_any |= task.is_moving();
    }

    pub(crate) fn update(&mut self, roster: &mut Roster, options: &CrowdOptions, now: f64) {
        if !std::mem::take(&mut self.may_be_any) {
            return;
        }
        for number in 0..roster.agents.len() {
            if !roster.agents[number].task().is_moving() {
                continue;
            }
            self.may_be_any = true;
            let mark = mark_of(&roster.agents[number], roster);
            let Member { agent, mover, filtered, searcher } = roster.member(number);
            match mark {
                _ if !agent.can_move() => {}
                Some(mark) => {
                    let mut probe = filtered.probe(&mut searcher.probe);
                    let spot = if mark.is_grounded {
                        mark.spot
                    } else {
                        floor_under(mark.spot, &mut probe)
                    };
                    aim(agent, Mark { spot, ..mark }, options, &mut probe, mover);
                }
                None => {
                    agent.events.push(MotionEvent::QuarryLost);
                    agent.begin(Task::Idle, now, mover);
                }
            }
        }
    }
}

/// `None` if it has been removed.
fn mark_of(agent: &Agent, roster: &Roster) -> Option<Mark> {
    if let Task::Chase { quarry: Quarry::Point(point), .. }
    | Task::Flee { threat: Quarry::Point(point), .. } = agent.task()
    {
        let (spot, heading) = (agent.cold.up.spot(*point), Vec2::default());
        return Some(Mark { spot, heading, radius: 0.0, is_grounded: false });
    }
    let other = roster.agent(agent.task().other_agent()?)?;
    let Body { at, heading, radius, .. } = other.body;
    Some(Mark { spot: at.spot, heading, radius, is_grounded: !other.is_player() })
}

/// A point may be taken at a character's hips, and counts as the floor under that.
fn floor_under(spot: Spot, probe: &mut Probe) -> Spot {
    let (spot, limits) = (probe.onto_polygons(spot), probe.filter.snap);
    let MapView::Surface(surface) = &probe.view else { return spot };
    let floor = surface.surface_point(spot, &limits, probe.scratch);
    Spot { height: floor.map_or(spot.height, |it| it.spot.height), ..spot }
}

fn aim(
    agent: &mut Agent,
    mark: Mark,
    options: &CrowdOptions,
    probe: &mut Probe,
    mover: &mut dyn Mover,
) {
    let has_surface = matches!(probe.view, MapView::Surface(_));
    let (goal, is_done) = match *agent.task() {
        Task::Flee { distance, .. } => {
            let enough = if agent.corridor.is_some() {
                agent.flight_distance() - TOUCHING
            } else {
                distance
            };
            let away = agent.body.at.spot.distance(mark.spot);
            if (distance..enough).contains(&away) {
                return;
            }
            (mark.spot, away >= enough)
        }
        Task::Follow { distance, aside, .. } if has_surface => {
            let place = place_behind(mark, [distance, aside], agent.body.radius, probe);
            if keep_in_wake(agent, place, probe, mover) {
                return;
            }
            (place, false)
        }
        Task::Chase { distance, .. } | Task::Follow { distance, .. } => {
            let gap = if has_surface || mark.radius == 0.0 { 0.0 } else { options.gap };
            let near = distance.max(mark.radius + gap + agent.body.radius + TOUCHING);
            (mark.spot, is_near(agent, mark.spot, near, probe))
        }
        _ => return,
    };
    chase(agent, goal, is_done, options.replan_interval, mover);
}

/// The place so far behind `leader` and to its left, or as near to that as walls allow. It is clear of the leader by `radius`.
fn place_behind(leader: Mark, [distance, aside]: [f64; 2], radius: f64, probe: &mut Probe) -> Spot {
    let MapView::Surface(surface) = &probe.view else { return leader.spot };
    let is_mirrored = (probe.up() == Up::Y) != probe.world.map().is_left_handed();
    let left = leader.heading.perpendicular() * if is_mirrored { -1.0 } else { 1.0 };
    let (offset, least) =
        (left * aside - leader.heading * distance, leader.radius + radius + TOUCHING);
    let way = if offset.length() > GRAZE { offset.unit() } else { leader.heading * -1.0 };
    let Some(at) = surface.surface_point(leader.spot, &probe.filter.snap, probe.scratch) else {
        return leader.spot;
    };
    surface.slide(at, at.spot.plan + way * offset.length().max(least), probe.scratch).spot
}

/// Sends a follower straight to `place` if that is near and in sight, and says whether it did.
fn keep_in_wake(agent: &mut Agent, place: Spot, probe: &mut Probe, mover: &mut dyn Mover) -> bool {
    let (own, MapView::Surface(surface)) = (agent.body.at, &probe.view) else { return false };
    let SnapLimits { above, .. } = probe.filter.snap;
    let mut sees = || {
        let reach = surface.cast(own, [own.spot.plan, place.plan], 2.0 * GRAZE, probe.scratch);
        reach.wall.is_none() && (reach.end.spot.height - place.height).abs() <= above
    };
    if own.spot.distance(place) > IN_WAKE || !sees() {
        agent.cold.task.met_at = None;
        return false;
    }
    if agent.cold.request.goal.take().is_some() {
        agent.halt(mover);
        (agent.cold.request.reason, agent.replans_at) = (None, None);
    }
    // Its place may be taken. It then stands where it is, until the leader moves again.
    let is_still = agent.cold.task.met_at.is_some_and(|it| it.distance(place) <= SURFACE);
    if !is_still {
        agent.cold.task.met_at = Some(place);
        mover.make_for(place);
    }
    let has_arrived = is_still && (agent.has_arrived || agent.body.velocity.length() <= SURFACE);
    agent.events.extend((has_arrived && !agent.has_arrived).then_some(MotionEvent::Arrived));
    agent.has_arrived = has_arrived;
    true
}

fn is_near(agent: &mut Agent, quarry: Spot, near: f64, probe: &mut Probe) -> bool {
    if agent.cold.task.met_at.is_some_and(|it| it.distance(quarry) <= TOUCHING) {
        return true;
    }
    let (own, away) = (agent.body.at.spot, quarry.distance(agent.body.at.spot));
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
            || (agent.corridor.is_none() && agent.failure().is_none())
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
