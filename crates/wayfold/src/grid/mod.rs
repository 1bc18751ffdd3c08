//! Grids: square cells that are free or blocked, held as rows of bits.
//!
//! What an agent of some size can use is a [`Layer`], worked out from the free cells when first
//! asked for. All of it but the island labels can be mended locally when an obstacle moves.

mod any_angle;
mod bits;
mod clearance;
mod fitted;
mod frame;
mod grid_view;
mod index;
mod indexes;
mod input;
mod islands;
mod kind;
mod lattice;
mod layer;
mod line;
mod locate;
mod occupancy;
mod planner;
mod probe;
mod search;
mod storage;
mod view;
mod workshop;

use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use grid_view::GridView;
pub use input::Cells;
pub(crate) use kind::{Data, Live};
use occupancy::{Footprint, Occupancy};
use planner::CellPlanner;

use crate::base::cache::Cache;
use crate::geometry::{Spot, Vec2};
use crate::{AgentSize, Error, Island};
use bits::Bits;
use frame::Frame;
use indexes::Indexes;
use lattice::{CellId, Lattice};
use layer::Layer;

/// The cells of a grid, with their place in the world. A cell is named by `[column, row]`.
pub struct Grid {
    frame: Frame,
    agent: AgentSize,
    lattice: Lattice,
    /// By [`CellId`], or empty if all are 0.
    areas: Vec<u8>,
    /// The areas that free cells have.
    areas_used: Vec<u8>,
    /// Above the origin, by [`CellId`], or empty if all are 0.
    heights: Vec<f32>,
    /// Whether all free cells are at one height.
    is_level: bool,
    /// For agents that fit in a cell.
    base: Arc<Layer>,
    /// For larger ones, by their clearance and whether they step diagonally.
    layers: Cache<(u64, bool), Arc<Layer>>,
    meshes: any_angle::Meshes,
    islands: OnceLock<Vec<Island>>,
}

impl Grid {
    pub(crate) fn new(cells: &Cells) -> Result<Self, Error> {
        Ok(Self::on(cells.validate()?, cells))
    }

    fn on(lattice: Lattice, cells: &Cells) -> Self {
        let mut free = Bits::empty(&lattice);
        for (row, blocked) in cells.blocked.chunks(cells.columns).enumerate() {
            free.set_from(lattice.id([0, row]), blocked.iter().map(|blocked| !blocked));
        }
        let used = cells.areas.iter().zip(&cells.blocked).filter(|it| !it.1).map(|it| *it.0);
        let mut floors = cells.heights.iter().zip(&cells.blocked).filter(|it| !it.1).map(|it| it.0);
        Self {
            is_level: floors.next().is_none_or(|first| floors.all(|floor| floor == first)),
            frame: Frame::new(cells),
            agent: cells.agent,
            areas: lattice.spread(&cells.areas),
            areas_used: crate::model::areas::distinct(
                used.chain(cells.areas.is_empty().then_some(0)),
            ),
            heights: lattice.spread(&cells.heights),
            base: Arc::new(Layer::of_free_cells(&lattice, free)),
            lattice,
            layers: Cache::default(),
            meshes: Default::default(),
            islands: OnceLock::new(),
        }
    }

    /// What an agent with this clearance, which does not fit in a cell, can use.
    fn shrunk(&self, size @ (needed, diagonal): (u64, bool)) -> Arc<Layer> {
        // A layer has about eight bits a cell.
        let make =
            || (Arc::new(self.base.shrunk(&self.lattice, needed, diagonal)), self.lattice.len());
        self.layers.get(size, make)
    }

    fn area_of(&self, cell: CellId) -> u8 {
        self.areas.get(cell).copied().unwrap_or(0)
    }

    fn height_of(&self, cell: CellId) -> f64 {
        self.frame.origin.height + self.heights.get(cell).map_or(0.0, |&height| height.into())
    }

    /// The point at `local`, in cells, on the floor of `cell`.
    fn spot(&self, cell: CellId, local: Vec2) -> Spot {
        Spot { plan: self.frame.to_world(local), height: self.height_of(cell) }
    }

    fn centre_of(&self, cell: CellId) -> Spot {
        self.spot(cell, self.lattice.centre(cell))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .finish_non_exhaustive()
    }
}
