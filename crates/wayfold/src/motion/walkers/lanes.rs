//! Opposite streams forming lanes.
//!
//! Avoidance alone passes each oncomer on whichever side is nearer, so two streams stay mixed and lock. Here a walker that
//! meets a stream keeps to one half of its passage for a while, the same half for all. Those behind it catch that from it, so
//! a stream has drawn aside before most of it meets the other.

use super::steering::Desired;
use crate::contract::Scratch;
use crate::geometry::Vec2;
use crate::geometry::tolerance::GRAZE;
use crate::kinds::Surface;
use crate::motion::agents::{Agent, Body, Neighbour, Step};

pub(crate) fn tune(name: &str, usual: f64) -> f64 {
    static ALL: std::sync::OnceLock<Vec<(String, String)>> = std::sync::OnceLock::new();
    ALL.get_or_init(|| std::env::vars().filter(|it| it.0.starts_with("T_")).collect())
        .iter()
        .find(|it| it.0 == name)
        .map_or(usual, |it| it.1.parse().unwrap())
}

/// One with fewer metres to go keeps to its way.
const LAST_METRES: f64 = 2.0;
/// The seconds between two looks at the walls.
const LOOK_INTERVAL: f64 = 0.25;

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
            self.oncomers +=
                u32::from(alike < tune("T_OPP", -0.8) && other.priority >= body.priority);
            if alike > 0.7 {
                self.caught = self.caught.max(other.keeps_side - tune("T_HOP", 0.7) as f32);
            }
        }
    }

    /// For how many more seconds `body` keeps to its side, after a step of `seconds`.
    #[inline]
    pub(super) fn outcome(&self, body: &Body, seconds: f64) -> f32 {
        let own = if f64::from(self.oncomers) >= tune("T_N", 2.0) {
            tune("T_T", 4.0) as f32
        } else {
            body.keeps_side - seconds as f32
        };
        own.max(self.caught).max(0.0)
    }
}

/// How hard a walker draws aside, as a tangent, and the time at which it looks again.
#[derive(Default)]
pub(super) struct Lane(f64, f64);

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
        if corridor.end() - corridor.progress < LAST_METRES {
            return;
        }
        let across =
            corridor.track.direction(corridor.track.line_at(corridor.progress)).perpendicular();
        if step.now >= self.1 {
            let widest = tune("T_W", 10.0);
            let [other, own] = [widest, -widest].map(|reach| {
                let from = body.at.spot.plan;
                widest * surface.cast(body.at, [from, from + across * reach], GRAZE, scratch).share
            });
            let has_lanes = (2.0 * body.radius..widest).contains(&(own + other));
            let astray = (own - other) / 2.0 + body.radius * tune("T_M", 2.0);
            let share = if has_lanes {
                (astray.min(own) / (2.0 * body.radius)).clamp(0.0, 1.0)
            } else {
                0.0
            };
            *self = Self(share * tune("T_K", 0.8), step.now + LOOK_INTERVAL);
        }
        if self.0 > 0.0 {
            let way = (desired.velocity.unit() - across * self.0).unit();
            (desired.velocity, desired.progress) = (way * desired.velocity.length(), None);
        }
    }
}
