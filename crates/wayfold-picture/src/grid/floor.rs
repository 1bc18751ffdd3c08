//! The colour of each free cell: its island or area, shaded by its height.

use wayfold::{Grid, Route, Up};

use crate::ColourBy;
use crate::numbers::decimal;
use crate::page::{Layer, Swatch};
use crate::palette::{self, Palette};
use crate::style::{Colour, FLAT};

pub(super) struct Floor<'a> {
    grid: &'a Grid,
    up: Up,
    colour_by: ColourBy,
    palette: Palette,
    /// The islands or areas that there are, in order.
    groups: Vec<u32>,
    /// The lowest and the highest floor, unless the grid is flat.
    heights: Option<[f64; 2]>,
}

impl<'a> Floor<'a> {
    pub(super) fn new(grid: &'a Grid, up: Up, colour_by: ColourBy, route: Option<&Route>) -> Self {
        let islands = grid.islands();
        let (palette, groups) = match colour_by {
            ColourBy::Islands => {
                (Palette::of_islands(islands.len(), route), (0..).take(islands.len()).collect())
            }
            ColourBy::Areas => {
                let areas = cells_by_area(grid);
                let groups = areas.iter().map(|(area, _)| u32::from(*area)).collect();
                (Palette::of_areas(areas.into_iter()), groups)
            }
        };
        let low =
            islands.iter().map(|island| up.height(island.bounds.min)).fold(f64::MAX, f64::min);
        let high =
            islands.iter().map(|island| up.height(island.bounds.max)).fold(f64::MIN, f64::max);
        let heights = (high - low >= FLAT).then_some([low, high]);
        Self { grid, up, colour_by, palette, groups, heights }
    }

    pub(super) fn colour(&self, cell: [usize; 2]) -> Colour {
        let group = match self.colour_by {
            ColourBy::Islands => self.grid.island(cell).unwrap_or(0),
            ColourBy::Areas => self.grid.area(cell).into(),
        };
        let colour = palette::colour(self.palette.paint(group));
        self.heights.map_or(colour, |[low, high]| {
            colour.shaded((self.up.height(self.grid.center(cell)) - low) / (high - low))
        })
    }

    pub(super) fn explain(&self, layer: &mut Layer) {
        self.palette.explain(self.groups.iter().copied(), palette::colour, layer);
        if let Some(heights) = self.heights {
            let shades = std::array::from_fn(|step| palette::colour(0).shaded(step as f64 / 7.0));
            let [low, high] = heights.map(|height| decimal(height, 2));
            layer.explain(Swatch::Shades(shades), format!("height {low} to {high}"));
        }
    }
}

/// Each area in use, and how many free cells it has.
fn cells_by_area(grid: &Grid) -> Vec<(u8, f64)> {
    let mut counts = [0.0; 256];
    for row in 0..grid.rows() {
        for cell in (0..grid.columns()).map(|column| [column, row]) {
            counts[usize::from(grid.area(cell))] += f64::from(grid.is_free(cell));
        }
    }
    (0..=u8::MAX).zip(counts).filter(|(_, cells)| *cells > 0.0).collect()
}
