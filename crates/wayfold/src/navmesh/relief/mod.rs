//! Routes whose cost depends on heights: the length over the ground, and the metres climbed.
//!
//! A *cell* is the part of a polygon that lies in one plane, so the best way across it is straight.
//! Cells meet at *seams*. A* runs over the cells' corners and a few points of each seam (Lanthier,
//! Maheshwari and Sack, 1997), which are made as it comes to them and kept for no other query.
//!
//! A route that had to pass through those points would zigzag. So each carries a *window*: the stretch
//! of its seam that its last bend sees, with the cells between unfolded into one plane (Mitchell, Mount
//! and Papadimitriou, 1987). A seam is *sharp* if routes bend there even when unfolded, because the cost
//! of a metre changes, or what they climb depends on where they cross. That gets more points and no
//! windows, and [`slide`] later moves the crossing to where it should be.
//!
//! Invariant: every cost is that of a real route, and no index has any say in the search.

mod beam;
mod chart;
mod legs;
mod pull;
mod seams;
mod slide;
mod spread;

use pull::Puller;
use slide::{Crossing, Slider};
pub(super) use spread::Ground;
use spread::Spread;

/// One searcher's memory for these routes.
#[derive(Default)]
pub(super) struct Scratch {
    pub(super) spread: Spread,
    crossings: Vec<Crossing>,
    slider: Slider,
    puller: Puller,
}
