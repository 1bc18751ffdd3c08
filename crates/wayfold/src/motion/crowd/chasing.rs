//! Keeping each chaser aimed at its quarry, and telling when it is near enough.

use super::planning::TOUCHING;
use super::{Agent, Crowd, Quarry, Task};
use crate::geometry::Spot;
use crate::motion::MotionEvent;
use crate::probe::Probe;

/// A chaser replans when its quarry has moved this share of the way between them.
const STALE: f64 = 0.1;

impl Crowd {
    pub(super) fn aim_chasers(&mut self) {
        if !std::mem::take(&mut self.has_chasers) {
            return;
        }
        for at in 0..self.agents.len() {
            let Task::Chase { quarry, distance } = &self.agents[at].mind.task else { continue };
            self.has_chasers = true;
            let (distance, up) = (*distance, self.world.map().up());
            let quarry = match quarry {
                Quarry::Point(point) => Some((up.spot(*point), 0.0)),
                Quarry::Agent(id) => {
                    self.agent(id).map(|it| (it.at.spot, it.radius + self.options.gap))
                }
            };
            let agent = &mut self.agents[at];
            match quarry {
                _ if agent.is_on_link() || !agent.is_grounded => {}
                Some((spot, radius)) => {
                    let near = distance.max(radius + agent.radius + TOUCHING);
                    let mut probe = self.kinds[agent.kind].probe(&mut self.searcher.probe);
                    let spot = probe.onto_polygons(spot);
                    let is_near = agent.is_near(spot, near, &mut probe);
                    agent.chase(spot, is_near, self.options.replan_interval);
                }
                None => agent.begin(Task::Idle, self.clock),
            }
        }
    }
}

impl Agent {
    fn is_near(&mut self, quarry: Spot, near: f64, probe: &mut Probe) -> bool {
        if self.mind.met_at.is_some_and(|it| it.distance(quarry) <= TOUCHING) {
            return true;
        }
        // A point may be taken at a character's hips, and counts as the floor under that.
        let (own, snap) = (self.at.spot, probe.filter.snap);
        let is_level = (-snap.above..=snap.below).contains(&(quarry.height - own.height));
        let away = if is_level { quarry.plan.distance(own.plan) } else { quarry.distance(own) };
        // Once there, it lets the quarry get a little way off, or it would start and stop each step.
        let is_close = if self.has_arrived {
            away <= near + TOUCHING
        } else {
            let left = self.course.as_ref().map(|it| it.track.length() - it.progress);
            away <= near && left.is_some_and(|left| left <= 2.0 * near)
        };
        let is_near = is_close && is_in_sight(own, quarry, probe);
        self.mind.met_at = is_near.then_some(quarry);
        is_near
    }

    fn chase(&mut self, quarry: Spot, is_near: bool, interval: f64) {
        if is_near && !self.has_arrived {
            self.events.push(MotionEvent::Arrived);
            self.halt();
            (self.mind.goal, self.plans_at, self.mind.reason) = (None, None, None);
        } else if !is_near {
            let slack = TOUCHING.max(STALE * quarry.distance(self.at.spot));
            if self.mind.aim().is_none_or(|aim| aim.distance(quarry) > slack)
                || self.plans_at.is_some()
                || (self.course.is_none() && self.mind.reason.is_none())
            {
                self.mind.goal = Some(self.mind.up.point(quarry).into());
                self.replan(interval);
            }
        }
        self.has_arrived = is_near;
    }
}

/// Whether no wall is between, but for one that the quarry is in, as a player is in its own obstacle.
fn is_in_sight(from: Spot, quarry: Spot, probe: &mut Probe) -> bool {
    let Some(wall) = probe.check_surface(&[from, quarry]) else { return true };
    let past = wall.point.map(|point| probe.up().spot(point).plan.distance(quarry.plan));
    past.is_some_and(|past| past <= probe.filter.snap.aside)
        && probe.check_surface(&[quarry]).is_some()
}
