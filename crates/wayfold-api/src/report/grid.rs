//! The part of a report that only a grid has: its size and where it lies.

use serde::Serialize;
use wayfold::Grid;

use super::ground::{AreaReport, GroundJson, Size};
use crate::number::{Number, Position, position};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GridReport"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GridReport"))]
pub(crate) struct GridJson {
    columns: usize,
    rows: usize,
    cell_size: Number,
    origin: Position,
    yaw: Number,
    free_cells: usize,
    #[serde(flatten)]
    pub(super) ground: GroundJson,
}

impl From<&Grid> for GridJson {
    fn from(grid: &Grid) -> Self {
        let cells =
            (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| [column, row]));
        let free = cells.filter(|cell| grid.is_free(*cell));
        // Whole cells add up exactly, where millions of small squares would gather rounding.
        let mut areas = AreaReport::tally(free.map(|cell| (grid.area(cell), 1.0)));
        for area in &mut areas {
            area.ground *= grid.cell_size() * grid.cell_size();
        }
        Self {
            columns: grid.columns(),
            rows: grid.rows(),
            cell_size: Number(grid.cell_size()),
            origin: position(grid.origin()),
            yaw: Number(grid.yaw()),
            free_cells: areas.iter().map(|area| area.size).sum(),
            ground: GroundJson::new(grid.islands(), &areas, Size::Cells),
        }
    }
}
