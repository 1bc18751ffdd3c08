//! Where moving obstacles are going.
//!
//! The shortest way round a cart that is crossing often leads in front of it, is cut again, and so on
//! for as long as the cart moves. So an agent that a moving obstacle has blocked plans round the
//! ground that it is about to cover too, and passes behind it.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::geometry::{Prism, Spot, Vec2};
use crate::{Shape, World};

/// The seconds of an obstacle's way that are avoided, up to this many metres.
pub(super) const HORIZON: f64 = 2.0;
const FURTHEST: f64 = 10.0;
/// An obstacle that has not moved for this many seconds is at rest.
const MEMORY: f64 = 1.0;

#[derive(Default)]
pub(super) struct Forecast {
    /// When each obstacle last moved, and its velocity.
    moves: FxHashMap<Arc<str>, (f64, Vec2)>,
}

impl Forecast {
    pub(super) fn note(&mut self, before: &World, after: &World, now: f64) {
        self.moves.retain(|_, (time, _)| now - *time <= MEMORY);
        for (id, step) in before.moves_to(after) {
            let (time, velocity) = self.moves.entry(id).or_insert((now, Vec2::default()));
            if now > *time {
                (*time, *velocity) = (now, step * (1.0 / (now - *time)));
            }
        }
    }

    /// `world` with each of `obstacles` that is moving drawn out along its way, unless that comes
    /// within `margin` of `goal`. `None` if that changes nothing.
    pub(super) fn apply(
        &self,
        world: &World,
        obstacles: &[String],
        (goal, margin): (Spot, f64),
        now: f64,
    ) -> Option<World> {
        let mut predicted = None;
        for id in obstacles {
            let moving = self
                .moves
                .get(id.as_str())
                .filter(|(time, velocity)| now - time <= MEMORY && velocity.length() > 0.0);
            let Some(((_, velocity), prism)) = moving.zip(world.solid_of(id)) else { continue };
            if let Some(swath) = swath(&prism, *velocity, goal.plan, margin) {
                // The shape is sound unless it is at the very limit of coordinates.
                predicted.get_or_insert_with(|| world.clone()).put_obstacle(id, swath).ok()?;
            }
        }
        predicted
    }
}

fn swath(prism: &Prism, velocity: Vec2, goal: Vec2, margin: f64) -> Option<Shape> {
    let (axes, outline) =
        ([velocity.unit(), velocity.unit().perpendicular()], prism.section.grown(0.0));
    let [[back, front], [right, left]] = axes.map(|axis| {
        let along = outline.iter().map(|point| axis.dot(*point));
        [along.clone().fold(f64::INFINITY, f64::min), along.fold(f64::NEG_INFINITY, f64::max)]
    });
    let front = front + FURTHEST.min(HORIZON * velocity.length());
    let has_goal =
        |axis: Vec2, low: f64, high: f64| (low - margin..=high + margin).contains(&axis.dot(goal));
    let corners = [(back, right), (front, right), (front, left), (back, left)]
        .map(|(a, b)| axes[0] * a + axes[1] * b);
    let (points, [bottom, top]) = (corners.map(|it| [it.x, it.y]).to_vec(), prism.heights);
    (!(has_goal(axes[0], back, front) && has_goal(axes[1], right, left)))
        .then_some(Shape::Polygon { points, bottom, top })
}
