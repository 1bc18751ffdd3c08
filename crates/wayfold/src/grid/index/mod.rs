//! The index for routes in eight directions: a contraction hierarchy on the graph of jump points
//! (Harabor, Uras, Stuckey and Koenig, "Regarding Jump Point Search and Subgoal Graphs", 2019).
//!
//! It weighs routes as jump point search does, ties included, and so finds the very same ones.

mod contract;
mod hierarchy;
mod points;
mod query;
mod wakes;

use std::sync::Arc;

use super::lattice::Lattice;
use super::layer::Layer;
use super::search::{CellGraph, weight};
use super::{Grid, clearance};
use crate::Error;
use crate::base::codec::{Reader, Writer};
use hierarchy::{Hierarchy, LABEL_ENTRIES, Plan};
use points::Points;
pub(super) use query::Scratch;
use wakes::Wakes;

/// The most arcs that contraction may look at: a second's worth, and more for each node. Among scattered specks, where
/// every way is nearly as good as the next, it would go on for minutes.
const MOST_WORK: u64 = 150_000_000;
const WORK_A_NODE: u64 = 1500;
/// Upper bounds on the memory that the index takes.
const CELL_BYTES: u64 = 2;
const LINE_BYTES: u64 = 32;
const NODE_BYTES: u64 = 100;
const ARC_BYTES: u64 = 32 * (1 + LABEL_ENTRIES as u64);

/// It is for the grid's own agent.
pub(super) struct JumpIndex {
    lattice: Lattice,
    layer: Arc<Layer>,
    points: Points,
    wakes: Wakes,
    hierarchy: Hierarchy,
}

impl JumpIndex {
    /// `None` if it would take more than `budget` bytes, or too much work.
    pub(super) fn build(grid: &Grid, budget: u64, progress: &mut dyn FnMut(f64)) -> Option<Self> {
        let (lattice, layer) = (grid.lattice, own_layer(grid));
        let graph = CellGraph { lattice, layer: &layer, diagonal: true, costs: None, hills: None };
        let sides = (lattice.columns + lattice.rows) as u64;
        // Arcs have 32-bit numbers.
        let budget = budget
            .checked_sub(CELL_BYTES * lattice.len() as u64 + LINE_BYTES * sides)?
            .min(u32::MAX.into());
        let points = Points::find(&graph, (budget / (NODE_BYTES + ARC_BYTES)) as usize)?;
        let most_arcs = (budget - NODE_BYTES * points.nodes.len() as u64) / ARC_BYTES;
        let most_work = MOST_WORK + WORK_A_NODE * points.nodes.len() as u64;
        let plan = contract::contract(&graph, &points, [most_work, most_arcs], progress)?;
        Self::assemble(lattice, layer, points, plan)
    }

    fn assemble(
        lattice: Lattice,
        layer: Arc<Layer>,
        mut points: Points,
        plan: Plan,
    ) -> Option<Self> {
        let hierarchy = Hierarchy::new(plan, &mut points, &lattice)?;
        let graph = CellGraph { lattice, layer: &layer, diagonal: true, costs: None, hills: None };
        Some(Self { wakes: Wakes::new(&graph, &points), lattice, layer, points, hierarchy })
    }

    /// Whether an agent of `radius` has the same room on `grid` as its own.
    pub(super) fn suits(&self, grid: &Grid, radius: f64) -> bool {
        radius == grid.agent.radius || needed(grid, radius) == needed(grid, grid.agent.radius)
    }

    fn graph(&self) -> CellGraph<'_> {
        CellGraph {
            lattice: self.lattice,
            layer: &self.layer,
            diagonal: true,
            costs: None,
            hills: None,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.points.bytes() + self.wakes.bytes() + self.hierarchy.bytes()) as u64
    }

    pub(super) fn write(&self, out: &mut Writer) {
        self.hierarchy.write(out);
    }

    pub(super) fn read(input: &mut Reader, grid: &Grid) -> Result<Self, Error> {
        let (plan, lattice, layer) = (Plan::read(input)?, grid.lattice, own_layer(grid));
        let graph = CellGraph { lattice, layer: &layer, diagonal: true, costs: None, hills: None };
        let points = Points::find(&graph, plan.order.len());
        let index = points.and_then(|points| Self::assemble(lattice, layer, points, plan));
        index.ok_or_else(|| Error::damaged("its index does not fit its cells"))
    }
}

/// All agents that fit in a cell need the same.
fn needed(grid: &Grid, radius: f64) -> u64 {
    clearance::needed(radius / grid.frame.cell_size).max(1)
}

fn own_layer(grid: &Grid) -> Arc<Layer> {
    match needed(grid, grid.agent.radius) {
        1 => Arc::clone(&grid.base),
        needed => grid.shrunk((needed, true)),
    }
}

/// A length that no shortest route reaches.
fn longest_route(lattice: &Lattice) -> u64 {
    (lattice.columns * lattice.rows) as u64 * weight::DIAGONAL
}
