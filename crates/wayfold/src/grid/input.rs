//! A raw grid, as callers hand it in.

use super::frame::Frame;
use super::lattice::Lattice;
use crate::geometry::Vec2;
use crate::limits::{self, MAX_CELLS, MAX_COORDINATE, MAX_GRID_SIDE};
use crate::{AgentSize, Error, Point, Up};

/// The smallest cell, in metres: ten times what a coordinate at the limit can resolve.
const MIN_CELL_SIZE: f64 = 1e-6;

/// Rows of square cells. Columns run along the first plan axis and rows along the second.
///
/// ```
/// let mut cells = wayfold::Cells::new(3, vec![false, true, false, false, false, false]);
/// cells.cell_size = 0.5;
/// let map = wayfold::Map::from_cells(&cells)?;
/// assert_eq!(map.grid().unwrap().center([2, 1]), [1.25, 0.0, 0.75]);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Cells {
    /// How many cells a row has.
    pub columns: usize,
    /// For each cell, row by row, whether it is blocked.
    pub blocked: Vec<bool>,
    /// An area for each cell, or none at all, which puts them all in area 0.
    pub areas: Vec<u8>,
    /// The height of each cell's floor above the origin, or none at all for a level grid.
    pub heights: Vec<f32>,
    /// The side of a cell, in metres. The default is 1.
    pub cell_size: f64,
    /// The low corner of the first cell.
    pub origin: Point,
    /// The grid's turn about its origin, in radians. It turns +X toward -Z, or where Z is up,
    /// toward +Y.
    pub yaw: f64,
    /// Which axis points up.
    pub up: Up,
    /// The agent that the grid is for. Its radius is the default of queries.
    pub agent: AgentSize,
}

impl Cells {
    /// A level grid of metre cells at the origin.
    pub fn new(columns: usize, blocked: Vec<bool>) -> Self {
        Self {
            columns,
            blocked,
            areas: Vec::new(),
            heights: Vec::new(),
            cell_size: 1.0,
            origin: [0.0; 3],
            yaw: 0.0,
            up: Up::Y,
            agent: AgentSize::default(),
        }
    }

    pub(super) fn validate(&self) -> Result<Lattice, Error> {
        let (columns, count) = (self.columns, self.blocked.len());
        limits::check_count("cells", count, MAX_CELLS)?;
        if count == 0 || columns == 0 {
            return Err(Error::map("the grid has no cells"));
        }
        if count % columns != 0 {
            return Err(Error::map(format!("{count} cells do not make whole rows of {columns}")));
        }
        limits::check_count("columns", columns, MAX_GRID_SIDE)?;
        limits::check_count("rows", count / columns, MAX_GRID_SIDE)?;
        let lattice = Lattice::new(columns, count / columns);
        match self.fault_in_cells().or_else(|| self.fault_in_placement(&lattice)) {
            Some(fault) => Err(Error::map(fault)),
            None => Ok(lattice),
        }
    }

    fn fault_in_cells(&self) -> Option<String> {
        let count = self.blocked.len();
        for (name, given) in [("areas", self.areas.len()), ("heights", self.heights.len())] {
            if given != 0 && given != count {
                return Some(format!("there are {given} {name} for {count} cells"));
            }
        }
        let is_usable = |height: &f32| f64::from(height.abs()) <= MAX_COORDINATE;
        if let Some(at) = self.heights.iter().position(|height| !is_usable(height)) {
            let (column, row, height) = (at % self.columns, at / self.columns, self.heights[at]);
            return Some(format!("the cell in column {column}, row {row} has the height {height}"));
        }
        (!self.blocked.contains(&false)).then(|| format!("all {count} cells are blocked"))
    }

    fn fault_in_placement(&self, lattice: &Lattice) -> Option<String> {
        if !(MIN_CELL_SIZE..=MAX_COORDINATE).contains(&self.cell_size) {
            return Some(format!(
                "the cell size is {}, but must be at least {MIN_CELL_SIZE}",
                self.cell_size
            ));
        }
        if !self.yaw.is_finite() {
            return Some(format!("the yaw is {}, which is not a finite number", self.yaw));
        }
        let (frame, size) = (Frame::new(self), lattice.size());
        let far =
            [size, Vec2::new(size.x, 0.0), Vec2::new(0.0, size.y)].map(|at| frame.to_world(at));
        let fault = limits::coordinate_fault(&self.origin)
            .or_else(|| limits::coordinate_fault(far.map(|at| [at.x, at.y]).as_flattened()));
        fault.map(|fault| format!("a corner of the grid {fault}")).or_else(|| self.agent.fault())
    }
}
