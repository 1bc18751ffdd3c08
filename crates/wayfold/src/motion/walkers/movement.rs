//! Moving one walker along the surface, as nearly as it desires as its constraints allow.

use super::avoidance::Constraints;
use super::fence::{Fence, Ground};
use super::stall::Headway;
use super::surroundings::Surroundings;
use super::walker::Walker;
use crate::contract::SurfacePoint;
use crate::geometry::Vec2;
use crate::geometry::tolerance::GRAZE;
use crate::kinds::Surface;
use crate::motion::agents::{Agent, Mover, Step};

/// The seconds for which one that stepped aside pushes to get home, before it stays where it is.
const RETURN_TIMEOUT: f64 = 5.0;
/// One that is pushed further than this many metres from where it arrived is there no more.
pub(super) const ASTRAY: f64 = 3.0;
/// Below this share of its speed a walker is getting nowhere.
pub(super) const CRAWL: f64 = 0.25;
/// A walker that is held up veers by up to this, as a tangent. All veer to the same side, so they
/// pass, and a knot of them turns like a roundabout.
const VEER: f64 = 0.6;
/// The turns, in radians, by which one that would cross a fence tries to go along it.
const SKIRTINGS: [f64; 8] = [0.4, -0.4, 0.8, -0.8, 1.2, -1.2, 1.5, -1.5];
/// One that has got nowhere for this many seconds at a fence, with nobody in its way, asks for a route from there.
const CORNERED: f64 = 1.5;
/// After this many it may cross a thin strip.
const FENCED_IN: f64 = 4.0;

impl Walker {
    #[inline]
    pub(super) fn advance(
        &mut self,
        agent: &mut Agent,
        surface: &Surface,
        step: &Step,
        around: &mut Surroundings,
    ) {
        let (before, desired, seconds) = (agent.body.at, self.desired, step.seconds);
        let is_free = around.constraints.allow(desired.velocity);
        let on_track = desired.progress.filter(|_| is_free);
        let ground = Ground { surface, own: &step.filters[agent.filter] };
        agent.body.at = match (on_track, &agent.corridor) {
            (Some(progress), Some(corridor)) if self.steering.is_on_track => corridor
                .track
                .lines([corridor.progress, progress])
                .fold(before, |at, (_, line)| surface.retrace(at, line, &mut around.scratch)),
            (Some(progress), Some(corridor)) => {
                surface.slide(before, corridor.track.spot(progress).plan, &mut around.scratch)
            }
            _ if is_free => self.skirt(agent, ground, desired.velocity, seconds, around),
            _ => {
                let velocity = dodge(agent, desired.velocity, &mut around.constraints);
                self.skirt(agent, ground, velocity, seconds, around)
            }
        };
        let plan = agent.body.at.spot.plan;
        agent.body.velocity = (plan - before.spot.plan) * (1.0 / seconds);

        if desired.moves_up {
            self.halt(agent.body.at.spot);
        } else {
            self.update_stall(agent, step);
        }

        let body = &mut agent.body;
        let Some(corridor) = &mut agent.corridor else {
            if self.is_sent && body.velocity.length() > CRAWL * body.pace.speed {
                body.turn(body.velocity.unit(), seconds);
            }
            return;
        };
        let walked = on_track.map_or(f64::INFINITY, |progress| progress - corridor.progress);
        self.steering.is_on_track =
            on_track.is_some() || (self.steering.is_on_track && plan == before.spot.plan);
        corridor.progress = on_track.unwrap_or(corridor.progress);
        let outlook = match on_track {
            Some(_) => corridor.outlook(body.pace.look_ahead),
            // In a crush the velocity jitters, and the target does not.
            None if desired.is_pushing => self.steering.target().map(|it| (it - plan).unit()),
            None => Some((body.velocity + desired.velocity).unit()),
        };
        if let Some(outlook) = outlook.filter(|it| it.length_squared() > 0.0) {
            body.turn(outlook, seconds);
        }

        let is_at_end = on_track.is_some_and(|progress| progress >= corridor.leg[1])
            || (!self.steering.is_on_track && corridor.is_near_enough(body));
        if is_at_end {
            let spare = (seconds - walked / body.pace.speed).max(0.0);
            self.at_link = agent.end_leg(step.now + seconds, self).then_some(spare);
        }
    }

    /// As [`go`], but along any fence that it would cross.
    #[inline]
    fn skirt(
        &mut self,
        agent: &Agent,
        ground: Ground,
        velocity: Vec2,
        seconds: f64,
        around: &mut Surroundings,
    ) -> SurfacePoint {
        let (from, way) = (agent.body.at, velocity.unit());
        let end = go(ground.surface, from, velocity, seconds, around);
        let scratch = &mut around.scratch;
        let fence = Fence::crossed(agent, end, self.desired.moves_up, ground, scratch);
        let Some(fence) = fence else { return end };
        let in_vain = if self.desired.makes_way { 0.0 } else { self.seconds_in_vain() };
        if in_vain > FENCED_IN && fence.is_thin(from, way, ground, scratch) {
            return end;
        }
        self.desired.is_lost |= in_vain > CORNERED && self.desired.velocity == velocity;
        let ways = SKIRTINGS.into_iter().map(|angle| way.turned(angle));
        let end = ways.map(|way| way * way.dot(velocity)).find_map(|velocity| {
            let is_allowed = around.constraints.hard_allow(velocity);
            let end = is_allowed.then(|| go(ground.surface, from, velocity, seconds, around));
            end.filter(|&end| fence.allows(end, ground))
        });
        end.unwrap_or(from)
    }

    #[inline]
    fn update_stall(&mut self, agent: &mut Agent, step: &Step) {
        let (desired, has_route) = (self.desired.velocity, agent.corridor.is_some());
        let is_slow = agent.body.velocity.dot(desired) < CRAWL * desired.length_squared();
        let gets_nowhere = is_slow || (has_route && self.steering.gets_nowhere());
        let is_held = gets_nowhere || self.desired.is_in_jam;
        self.stall.update([is_held, self.desired.makes_way], self.left(agent), step);
        let (body, left) = (&agent.body, self.left(agent));
        match agent.corridor.as_ref().filter(|it| !it.is_blocked() || left > body.radius) {
            Some(_) => {
                self.stall.headway.update(left, body.radius.min(body.pace.speed), step.seconds)
            }
            None => self.stall.headway = Headway::default(),
        }
        if has_route {
            return;
        }
        let gives_up = self.stall.stuck_since().is_some_and(|it| step.now > it + RETURN_TIMEOUT);
        let astray = self.home.distance(agent.body.at.spot);
        if agent.has_arrived() && astray > if gives_up { ASTRAY / 2.0 } else { ASTRAY } {
            agent.set_out_again(step.now, self);
        }
        if gives_up {
            agent.halt(self);
        }
    }
}

fn dodge(agent: &Agent, desired: Vec2, constraints: &mut Constraints) -> Vec2 {
    let speed = agent.body.pace.speed;
    let (plain, wanted) = (constraints.solve(desired, speed), desired.length_squared());
    let held = if wanted > 0.0 { 1.0 - plain.dot(desired) / wanted } else { 0.0 };
    if held < 0.1 || agent.corridor.is_none() {
        return plain;
    }
    // It keeps to the side that it is already being turned to, if it is.
    let side = if desired.cross(plain) > 0.1 * wanted { 1.0 } else { -1.0 };
    let veered = desired + desired.perpendicular() * (side * VEER * (2.0 * held).min(1.0));
    constraints.solve(veered.unit() * wanted.sqrt(), speed)
}

/// Where a step ends. It slides along a wall only if that takes it no nearer to others than it may go.
fn go(
    surface: &Surface,
    from: SurfacePoint,
    velocity: Vec2,
    seconds: f64,
    around: &mut Surroundings,
) -> SurfacePoint {
    if velocity.length() * seconds <= GRAZE / 8.0 {
        return from;
    }
    let to = from.spot.plan + velocity * seconds;
    let slid = surface.slide(from, to, &mut around.scratch);
    if slid.spot.plan == to
        || around.constraints.hard_allow((slid.spot.plan - from.spot.plan) * (1.0 / seconds))
    {
        return slid;
    }
    surface.cast(from, [from.spot.plan, to], GRAZE / 8.0, &mut around.scratch).end
}
