//! Merging convex shapes on a floor into fewer.
//!
//! Two of one band become their hull if that adds no ground to speak of. One that lies within another
//! that is at least as severe is dropped.

use crate::boxes::{self, Boxes};
use crate::convex::{self, ON_LINE, Outline, Plane};

/// The most square metres that merging may add to a shape.
const MOST_ADDED: f64 = 2e-4;
/// How far a shape may be from its plane, as a share of the agent's height.
const UNEVENNESS: f64 = 0.05;
/// Shapes double in size with each pass, so few need more.
const MOST_PASSES: usize = 12;
const MOST_CORNERS: usize = 64;

pub(super) struct Shape {
    /// A hull, or empty once it has been merged into another.
    pub(super) outline: Outline,
    pub(super) plane: Plane,
    band: i32,
    /// The greater, the more agents it stops.
    pub(super) severity: f64,
    /// How much of its area merging has added.
    added: f64,
    /// The last pass in which it grew.
    grown: usize,
}

impl Shape {
    /// `None` if it is no more than a point.
    pub(super) fn new(points: Outline, plane: Plane, band: i32, severity: f64) -> Option<Self> {
        let outline = convex::hull(points);
        let has_size = convex::sides(&outline).any(|side| convex::length(side) > 2.0 * ON_LINE);
        has_size.then_some(Self { outline, plane, band, severity, added: 0.0, grown: 0 })
    }

    /// What this becomes by taking in `other`, if it can.
    fn with(&self, other: &Self, unevenness: f64) -> Option<Self> {
        let is_on = |one: &Self, other: &Self| {
            other.outline.iter().all(|&at| one.plane.gap(at).abs() <= unevenness)
        };
        let is_within = || other.outline.iter().all(|&at| convex::holds(&self.outline, at));
        if self.severity >= other.severity && is_within() && is_on(self, other) {
            return Some(Self { outline: self.outline.clone(), ..*self });
        }
        let are_segments = [self, other].map(|it| it.outline.len() == 2);
        if self.band != other.band || are_segments[0] != are_segments[1] || !is_on(self, other) {
            return None;
        }
        let outline = convex::hull([&self.outline[..], &other.outline].concat());
        let mut added = convex::area(&outline) + self.added + other.added;
        added -= convex::area(&self.outline) + convex::area(&other.outline);
        if are_segments[0] {
            let reaches = |one: &Self, other: &Self| {
                one.outline.iter().any(|&at| convex::holds(&other.outline, at))
            };
            if outline.len() > 2 || !(reaches(self, other) || reaches(other, self)) {
                return None;
            }
        } else if !convex::are_apart(&self.outline, &other.outline) {
            let mut shared = self.outline.clone();
            convex::clip_to(&mut shared, &other.outline);
            added += convex::area(&shared);
        }
        let severity = self.severity.max(other.severity);
        (added <= MOST_ADDED && outline.len() <= MOST_CORNERS).then_some(Self {
            outline,
            severity,
            added: added.max(0.0),
            ..*self
        })
    }
}

/// `height` is the agent's.
pub(super) fn merged(mut shapes: Vec<Shape>, height: f64) -> Vec<Shape> {
    let unevenness = UNEVENNESS * height + ON_LINE;
    let extent = |shape: &Shape| boxes::around(&shape.outline, ON_LINE, [unevenness / 2.0; 2]);
    let merge = |shapes: &mut [Shape], at: usize, other: usize, pass: usize| {
        let (one, two) = (&shapes[at], &shapes[other]);
        let are_there = at != other && !one.outline.is_empty() && !two.outline.is_empty();
        if are_there
            && one.grown.max(two.grown) + 1 >= pass
            && let Some(both) = one.with(two, unevenness)
        {
            shapes[at] = Shape { grown: pass, ..both };
            shapes[other].outline = Outline::new();
        }
    };
    // Models list the halves of a quad together, and quads merge further than other pairs do.
    for at in 1..shapes.len() {
        merge(&mut shapes, at - 1, at, 0);
    }
    for pass in 1..=MOST_PASSES {
        shapes.retain(|shape| !shape.outline.is_empty());
        let extents = Vec::from_iter(shapes.iter().map(extent));
        let boxes = Boxes::new(&extents);
        for (at, extent) in extents.iter().enumerate() {
            if !shapes[at].outline.is_empty() && shapes[at].grown + 1 >= pass {
                for other in boxes.overlapping(extent) {
                    merge(&mut shapes, at, other, pass);
                    if pass > 1 {
                        merge(&mut shapes, other, at, pass);
                    }
                }
            }
        }
        if shapes.iter().all(|shape| shape.grown < pass) {
            break;
        }
    }
    shapes.retain(|shape| !shape.outline.is_empty());
    shapes
}
