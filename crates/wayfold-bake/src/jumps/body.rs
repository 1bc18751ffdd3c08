//! The measures of an agent that jumps, in metres.

use wayfold::BakeSettings;

/// What a length may exceed a limit by, so that one of exactly the limit passes in `f32`.
pub(super) const ROUNDING: f64 = 1e-3;
/// How much further from an edge than its radius the navmesh can stop, with some to spare.
const MARGIN: f64 = 0.03;
/// The furthest that a drop goes out to clear a cliff or a plinth.
const FURTHEST_OUT: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) struct Body {
    /// The agent's, but never less than `spacing`.
    pub(super) radius: f64,
    pub(super) height: f64,
    /// The greatest difference in height that it walks over.
    pub(super) step: f64,
    pub(super) drop: f64,
    pub(super) jump: f64,
    /// How far from an edge the navmesh is sure to have begun.
    pub(super) inset: f64,
    /// The most between two of the places that are tried along a ledge.
    pub(super) spacing: f64,
    /// How far a ledge's outline may stray from its straight line.
    pub(super) straying: f64,
    /// The most that the floor under one end of a link rises. The engine looks a quarter further.
    pub(super) unevenness: f64,
    /// The greatest radius and height for which flights are measured.
    pub(super) widest: f64,
    pub(super) tallest: f64,
}

impl Body {
    pub(super) fn new(settings: &BakeSettings) -> Self {
        let BakeSettings { radius, height, climb, cell, drop, jump, .. } = *settings;
        let (spacing, inset) = (cell / 2.0, radius.max(2.0 * cell) + MARGIN);
        Self {
            radius: radius.max(spacing),
            height,
            step: climb.max(spacing.min(height / 2.0)) + ROUNDING,
            drop,
            jump,
            inset,
            spacing,
            straying: inset / 2.0,
            unevenness: 0.8 * height.min(1.0),
            widest: (3.0 * radius.max(spacing)).max(2.0),
            tallest: settings.tallest(),
        }
    }

    pub(super) fn size(&self) -> [f64; 2] {
        [self.radius, self.height]
    }

    /// How much further out than it must a drop may land.
    pub(super) fn furthest_out(&self) -> f64 {
        self.drop.min(FURTHEST_OUT)
    }

    /// From the edge.
    pub(super) fn furthest_landing(&self) -> f64 {
        (self.jump + 1.5 * self.inset).max(self.inset + self.furthest_out())
    }
}
