//! Opposite streams forming lanes.
//!
//! Avoidance alone passes each oncomer on whichever side is nearer, so two streams stay mixed and lock. Here a walker that
//! meets a stream keeps to one half of its passage for a while, the same half for all. Those behind it catch that from it, so
//! a stream has drawn aside before most of it meets the other.

use super::steering::{Desired, LOOK_INTERVAL};
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Vec2;
use crate::geometry::tolerance::GRAZE;
use crate::kinds::Surface;
use crate::motion::agents::{Agent, Body, Neighbour, Step};

/// It takes this many oncomers for a stream. One is simply passed.
const STREAM: u32 = 2;
/// The cosines of the angles between two headings past which they are opposite, and alike.
const OPPOSITE: f64 = -0.8;
const ALIKE: f64 = 0.7;
/// A walker keeps to its side for this many seconds after it has met a stream. One that catches that from another keeps to it
/// for so many fewer, so word goes back a dozen walkers.
const MEMORY: f32 = 5.0;
const FADING: f32 = 0.4;
/// Ground that is wider, in metres, is no passage.
const WIDEST: f64 = 10.0;
/// Nor is a gap between two things, where drawing aside only loses time. So the width is taken so many times, so many metres
/// apart, and may differ by this share.
const LOOKS: u32 = 3;
const STRIDE: f64 = 2.0;
const UNEVEN: f64 = 0.25;
/// A walker draws aside until it is so many radii past the middle, by at most this, as a tangent. Streams of 60 to 160 each
/// way, in passages of 3 to 8 m, get through in half of the time that they take with none, and a gentler turn gains less.
const CLEAR_BY: f64 = 2.5;
const VEER: f64 = 1.3;
/// One with fewer metres to go keeps to its way.
const LAST_METRES: f64 = 2.0;

/// What a walker sees of streams in one step.
#[derive(Default)]
pub(super) struct Counterflow {
    oncomers: u32,
    /// The most that it catches from those ahead.
    caught: f32,
}

impl Counterflow {
    /// `other` is at `offset` from `body`.
    #[inline]
    pub(super) fn see(&mut self, body: &Body, other: &Neighbour, offset: Vec2) {
        if other.is_under_way && offset.dot(body.heading) > 0.0 {
            let alike = other.heading().dot(body.heading);
            self.oncomers += u32::from(alike < OPPOSITE && other.priority >= body.priority);
            if alike > ALIKE {
                self.caught = self.caught.max(other.keeps_side - FADING);
            }
        }
    }

    /// For how many more seconds `body` keeps to its side, after a step of `seconds`.
    #[inline]
    pub(super) fn outcome(&self, body: &Body, seconds: f64) -> f32 {
        let own = if self.oncomers >= STREAM { MEMORY } else { body.keeps_side - seconds as f32 };
        own.max(self.caught).max(0.0)
    }
}

/// What a walker last made of its passage.
#[derive(Default)]
pub(super) struct Lane {
    /// How hard it draws aside, as a tangent.
    veer: f64,
    looks_at: f64,
}

impl Lane {
    /// Turns `desired` toward the agent's own half of its passage.
    pub(super) fn keep(
        &mut self,
        agent: &Agent,
        desired: &mut Desired,
        surface: &Surface,
        step: &Step,
        scratch: &mut Scratch,
    ) {
        let (body, Some(corridor)) = (&agent.body, &agent.corridor) else { return };
        let has_nothing_to_do = self.veer == 0.0 && step.now < self.looks_at;
        if has_nothing_to_do || corridor.end() - corridor.progress < LAST_METRES {
            return;
        }
        let along = corridor.track.direction(corridor.track.line_at(corridor.progress));
        if step.now >= self.looks_at {
            let share =
                room_in_passage(body, along, surface, scratch).map_or(0.0, |[other, own]| {
                    let astray = (own - other) / 2.0 + body.radius * CLEAR_BY;
                    (astray.min(own) / (2.0 * body.radius)).clamp(0.0, 1.0)
                });
            *self = Self { veer: share * VEER, looks_at: step.now + LOOK_INTERVAL };
        }
        if self.veer > 0.0 {
            let way = (desired.velocity.unit() - along.perpendicular() * self.veer).unit();
            (desired.velocity, desired.progress) = (way * desired.velocity.length(), None);
        }
    }
}

/// The metres to the wall of the other half and to that of its own, if `body` is going `along` a passage.
fn room_in_passage(
    body: &Body,
    along: Vec2,
    surface: &Surface,
    scratch: &mut Scratch,
) -> Option<[f64; 2]> {
    let mut cast = |at: SurfacePoint, way: Vec2| {
        surface.cast(at, [at.spot.plan, at.spot.plan + way], GRAZE, scratch)
    };
    let (mut at, mut first) = (body.at, None::<[f64; 2]>);
    for look in 0..LOOKS {
        at = if look == 0 { at } else { cast(at, along * STRIDE).end };
        let room =
            [WIDEST, -WIDEST].map(|reach| WIDEST * cast(at, along.perpendicular() * reach).share);
        let [width, here] = [room, *first.get_or_insert(room)].map(|[other, own]| other + own);
        if !(2.0 * body.radius..WIDEST).contains(&width) || (width - here).abs() > UNEVEN * here {
            return None;
        }
    }
    first
}
