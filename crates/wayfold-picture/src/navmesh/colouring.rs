//! Which colour each polygon gets, and what the legend calls it.
//!
//! A colour never stands for two named things: when the palette runs out, the rest share one.

use std::collections::BTreeSet;

use wayfold::{NavMesh, Reason, Route};

use crate::ColourBy;
use crate::numbers::count;
use crate::page::{Layer, Swatch};
use crate::style::{self, Colour, GROUNDS};

/// Paints below this one are those of [`GROUNDS`].
const OTHER: usize = GROUNDS.len();
const CORRIDOR: usize = OTHER + 1;
pub(super) const PAINTS: usize = CORRIDOR + 1;

pub(super) struct Colouring {
    /// "island" or "area".
    noun: &'static str,
    /// The island or area of each polygon.
    groups: Vec<u32>,
    /// The groups that have a colour of their own, in order.
    named: Vec<u32>,
    in_corridor: Vec<bool>,
}

impl Colouring {
    pub(super) fn new(mesh: &NavMesh, colour_by: ColourBy, route: Option<&Route>) -> Self {
        let polygons = mesh.polygons();
        let (noun, groups, ranked): (_, Vec<u32>, _) = match colour_by {
            ColourBy::Islands => {
                ("island", polygons.map(|p| p.island()).collect(), ranked_islands(mesh, route))
            }
            ColourBy::Areas => {
                ("area", polygons.map(|p| p.area().into()).collect(), ranked_areas(mesh))
            }
        };
        let mut named = BTreeSet::new();
        for group in ranked {
            if named.len() < GROUNDS.len() {
                named.insert(group);
            }
        }
        let mut in_corridor = vec![false; groups.len()];
        for id in route.and_then(Route::path).iter().flat_map(|path| &path.polygons) {
            if let Some(crossed) = in_corridor.get_mut(id.index()) {
                *crossed = true;
            }
        }
        Self { noun, groups, named: named.into_iter().collect(), in_corridor }
    }

    pub(super) fn paint(&self, polygon: usize) -> usize {
        if self.in_corridor[polygon] { CORRIDOR } else { self.paint_of_group(self.groups[polygon]) }
    }

    /// The colour of `paint` at a height from 0 to 1.
    pub(super) fn colour(&self, paint: usize, height: f64) -> Colour {
        match paint {
            // Its shades stay close together, since a dark yellow no longer reads as a highlight.
            CORRIDOR => style::CORRIDOR.shaded(0.15 + height / 2.0),
            OTHER => style::OTHER_GROUND.shaded(height),
            _ => GROUNDS[paint].shaded(height),
        }
    }

    /// The first colour in the legend at each of `heights`, given which polygons are `shown`.
    pub(super) fn scale(&self, shown: &[bool], heights: [f64; 8]) -> Swatch {
        let paint = shown_polygons(shown).map(|polygon| self.paint(polygon)).min().unwrap_or(OTHER);
        Swatch::Shades(heights.map(|height| self.colour(paint, height)))
    }

    /// Names the colours of the polygons that are `shown`, each paint in its given shade.
    pub(super) fn explain(&self, shown: &[bool], shades: [f64; PAINTS], layer: &mut Layer) {
        let (corridor, rest): (Vec<_>, Vec<_>) =
            shown_polygons(shown).partition(|polygon| self.in_corridor[*polygon]);
        let groups: BTreeSet<u32> = rest.into_iter().map(|polygon| self.groups[polygon]).collect();
        let (others, named): (Vec<u32>, Vec<u32>) =
            groups.into_iter().partition(|group| self.paint_of_group(*group) == OTHER);
        let mut explain =
            |paint, label| layer.explain(Swatch::Fill(self.colour(paint, shades[paint])), label);
        for group in named {
            explain(self.paint_of_group(group), format!("{} {group}", self.noun));
        }
        if !others.is_empty() {
            explain(OTHER, count(others.len(), &format!("other {}", self.noun)));
        }
        if !corridor.is_empty() {
            explain(CORRIDOR, "corridor".to_owned());
        }
    }

    fn paint_of_group(&self, group: u32) -> usize {
        self.named.binary_search(&group).unwrap_or(OTHER)
    }
}

fn shown_polygons(shown: &[bool]) -> impl Iterator<Item = usize> {
    (0..shown.len()).filter(|polygon| shown[*polygon])
}

/// The islands that the route's reason names, then the largest.
fn ranked_islands(mesh: &NavMesh, route: Option<&Route>) -> Vec<u32> {
    let mut ranked = match route.and_then(Route::reason) {
        Some(Reason::Disconnected(ends)) => vec![ends.from_island, ends.to_island],
        _ => Vec::new(),
    };
    ranked.extend((0..).take(mesh.islands().len().min(GROUNDS.len())));
    ranked
}

/// The areas in use, those with the most ground first.
fn ranked_areas(mesh: &NavMesh) -> Vec<u32> {
    let mut ground = [0.0_f64; 256];
    mesh.polygons().for_each(|polygon| ground[usize::from(polygon.area())] += polygon.ground());
    let mut areas: Vec<u32> = (0..256).filter(|area| ground[*area as usize] > 0.0).collect();
    areas.sort_by(|a, b| ground[*b as usize].total_cmp(&ground[*a as usize]));
    areas
}
