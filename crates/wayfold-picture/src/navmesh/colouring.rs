//! Which colour each polygon gets, and what the legend calls it.

use std::collections::BTreeSet;

use wayfold::{NavMesh, Route};

use crate::ColourBy;
use crate::explored::{self, STAGES};
use crate::page::{Layer, Swatch};
use crate::palette::{self, OTHER, Palette};
use crate::style::{self, Colour};
use crate::theme::Theme;

const CORRIDOR: usize = OTHER + 1;
/// The paints from here on are the stages of a search.
const FIRST_STAGE: usize = CORRIDOR + 1;
pub(super) const PAINTS: usize = FIRST_STAGE + STAGES;

pub(super) struct Colouring {
    palette: Palette,
    /// The island or area of each polygon.
    groups: Vec<u32>,
    paints: Vec<usize>,
}

impl Colouring {
    pub(super) fn new(mesh: &NavMesh, theme: Theme<'_>) -> Self {
        let (colour_by, route) = match theme {
            Theme::Parts(colour_by, route) => (colour_by, route),
            Theme::Search(_) => (ColourBy::Islands, None),
        };
        let (groups, palette): (Vec<u32>, _) = match colour_by {
            ColourBy::Islands => (
                mesh.polygons().map(|polygon| polygon.island()).collect(),
                Palette::of_islands(mesh.islands().len(), route),
            ),
            ColourBy::Areas => (
                mesh.polygons().map(|polygon| polygon.area().into()).collect(),
                Palette::of_areas(
                    mesh.polygons().map(|polygon| (polygon.area(), polygon.ground())),
                ),
            ),
        };
        let paint = |(polygon, group): (usize, &u32)| match theme {
            Theme::Parts(..) => palette.paint(*group),
            Theme::Search(explored) => FIRST_STAGE + explored.stage(polygon),
        };
        let mut paints: Vec<_> = groups.iter().enumerate().map(paint).collect();
        for id in route.and_then(Route::path).iter().flat_map(|path| &path.polygons) {
            if let Some(paint) = paints.get_mut(id.index()) {
                *paint = CORRIDOR;
            }
        }
        Self { palette, groups, paints }
    }

    pub(super) fn paint(&self, polygon: usize) -> usize {
        self.paints[polygon]
    }

    /// The colour of `paint` at a height from 0 to 1.
    pub(super) fn colour(&self, paint: usize, height: f64) -> Colour {
        match paint {
            FIRST_STAGE.. => explored::colour(paint - FIRST_STAGE),
            // Its shades stay close together, since a dark yellow no longer reads as a highlight.
            CORRIDOR => style::CORRIDOR.shaded(0.15 + height / 2.0),
            _ => palette::colour(paint).shaded(height),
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
            shown_polygons(shown).partition(|polygon| self.paints[*polygon] == CORRIDOR);
        let groups: BTreeSet<u32> = rest.into_iter().map(|polygon| self.groups[polygon]).collect();
        let shade = |paint| self.colour(paint, shades[paint]);
        self.palette.explain(groups.into_iter(), shade, layer);
        if !corridor.is_empty() {
            layer.explain(Swatch::Fill(shade(CORRIDOR)), "corridor");
        }
    }
}

fn shown_polygons(shown: &[bool]) -> impl Iterator<Item = usize> {
    (0..shown.len()).filter(|polygon| shown[*polygon])
}
