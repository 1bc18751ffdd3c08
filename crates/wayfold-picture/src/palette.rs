//! Which colour each island or area gets, and what the legend calls it.
//!
//! A colour never stands for two named things: when the palette runs out, the rest share one.

use std::collections::BTreeSet;

use wayfold::{Reason, Route};

use crate::numbers::count;
use crate::page::{Layer, Swatch};
use crate::style::{self, Colour, GROUNDS};

/// Paints below this one are those of [`GROUNDS`].
pub(crate) const OTHER: usize = GROUNDS.len();

pub(crate) struct Palette {
    /// "island" or "area".
    noun: &'static str,
    /// The groups that have a colour of their own, in order.
    named: Vec<u32>,
}

impl Palette {
    /// Colours for the islands that the route's reason names, then for the largest.
    pub(crate) fn of_islands(islands: usize, route: Option<&Route>) -> Self {
        let ends = match route.and_then(Route::reason) {
            Some(Reason::Disconnected(ends)) => vec![ends.from_island, ends.to_island],
            _ => Vec::new(),
        };
        Self::new("island", ends.into_iter().chain((0..).take(islands)))
    }

    /// Colours for the areas with the most ground, given the area and ground of each piece.
    pub(crate) fn of_areas(pieces: impl Iterator<Item = (u8, f64)>) -> Self {
        let mut ground = [0.0_f64; 256];
        pieces.for_each(|(area, piece)| ground[usize::from(area)] += piece);
        let mut areas: Vec<u32> = (0..256).filter(|area| ground[*area as usize] > 0.0).collect();
        areas.sort_by(|a, b| ground[*b as usize].total_cmp(&ground[*a as usize]));
        Self::new("area", areas.into_iter())
    }

    fn new(noun: &'static str, mut ranked: impl Iterator<Item = u32>) -> Self {
        let mut named = BTreeSet::new();
        while let Some(group) = ranked.next().filter(|_| named.len() < GROUNDS.len()) {
            named.insert(group);
        }
        Self { noun, named: named.into_iter().collect() }
    }

    pub(crate) fn paint(&self, group: u32) -> usize {
        self.named.binary_search(&group).unwrap_or(OTHER)
    }

    /// Names the `shown` groups, in order, each paint in the colour that `shade` gives it.
    pub(crate) fn explain(
        &self,
        shown: impl Iterator<Item = u32>,
        shade: impl Fn(usize) -> Colour,
        layer: &mut Layer,
    ) {
        let mut others = 0;
        for group in shown {
            match self.paint(group) {
                OTHER => others += 1,
                paint => {
                    layer.explain(Swatch::Fill(shade(paint)), format!("{} {group}", self.noun))
                }
            }
        }
        if others > 0 {
            let label = count(others, &format!("other {}", self.noun));
            layer.explain(Swatch::Fill(shade(OTHER)), label);
        }
    }
}

pub(crate) fn colour(paint: usize) -> Colour {
    GROUNDS.get(paint).copied().unwrap_or(style::OTHER_GROUND)
}
