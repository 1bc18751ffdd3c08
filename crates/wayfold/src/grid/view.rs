//! A grid as callers see it.

use super::{Cells, Grid};
use crate::geometry::{Box3, Spot, Vec2};
use crate::{Bounds, Island, Point, Up};

impl Grid {
    /// How many cells a row has.
    pub fn columns(&self) -> usize {
        self.lattice.columns
    }

    /// How many rows there are.
    pub fn rows(&self) -> usize {
        self.lattice.rows
    }

    /// The side of a cell, in metres.
    pub fn cell_size(&self) -> f64 {
        self.frame.cell_size
    }

    /// The low corner of the first cell.
    pub fn origin(&self) -> Point {
        self.frame.up.point(self.frame.origin)
    }

    /// The turn about the origin, as [`Cells::yaw`] has it.
    pub fn yaw(&self) -> f64 {
        self.frame.yaw
    }

    /// Whether `cell` is in the grid and not blocked.
    pub fn is_free(&self, cell: [usize; 2]) -> bool {
        self.lattice.checked_id(cell).is_some_and(|id| self.base.is_free(id))
    }

    /// The area of `cell`; 0 outside the grid.
    pub fn area(&self, cell: [usize; 2]) -> u8 {
        self.lattice.checked_id(cell).map_or(0, |id| self.area_of(id))
    }

    /// The number of the island that `cell` is on, if it is free.
    pub fn island(&self, cell: [usize; 2]) -> Option<u32> {
        self.is_free(cell).then(|| self.base.labels.of(self.lattice.id(cell)))
    }

    /// The islands, largest first. An island's number is its index here.
    pub fn islands(&self) -> &[Island] {
        self.islands.get_or_init(|| self.describe_islands())
    }

    /// The cell that `point` is over or under. A cell has its two low borders, and those at the
    /// grid's far edges have their high ones too. So this undoes both [`center`](Self::center) and
    /// [`corner`](Self::corner).
    pub fn cell_at(&self, point: Point) -> Option<[usize; 2]> {
        let (local, size) =
            (self.frame.to_local(self.frame.up.spot(point).plan), self.lattice.size());
        let is_inside = (0.0..=size.x).contains(&local.x) && (0.0..=size.y).contains(&local.y);
        is_inside.then(|| self.lattice.clamped_cell(local))
    }

    /// The centre of `cell`, on its floor.
    pub fn center(&self, cell @ [column, row]: [usize; 2]) -> Point {
        let plan = self.frame.to_world(Vec2::new(column as f64 + 0.5, row as f64 + 0.5));
        let floor = self.lattice.checked_id(cell).map(|id| self.height_of(id));
        self.frame.up.point(Spot { plan, height: floor.unwrap_or(self.frame.origin.height) })
    }

    /// The low corner of a cell, at the height of the origin. `[columns, rows]` is the far corner.
    pub fn corner(&self, [column, row]: [usize; 2]) -> Point {
        let plan = self.frame.to_world(Vec2::new(column as f64, row as f64));
        self.frame.up.point(Spot { plan, ..self.frame.origin })
    }

    /// The cells, to change and make a new map of.
    pub fn to_cells(&self) -> Cells {
        let rows = (0..self.rows()).map(|row| self.lattice.id([0, row]));
        let cells = rows.flat_map(|first| first..first + self.columns());
        Cells {
            columns: self.columns(),
            blocked: cells.map(|cell| !self.base.is_free(cell)).collect(),
            areas: self.lattice.gather(&self.areas),
            heights: self.lattice.gather(&self.heights),
            cell_size: self.cell_size(),
            origin: self.origin(),
            yaw: self.yaw(),
            up: self.up(),
            agent: self.agent,
        }
    }

    /// The distance along the grid's own axes, in metres.
    pub(crate) fn manhattan_distance(&self, from: Vec2, to: Vec2) -> f64 {
        let step = self.frame.to_local(to) - self.frame.to_local(from);
        (step.x.abs() + step.y.abs()) * self.cell_size()
    }

    pub(crate) fn up(&self) -> Up {
        self.frame.up
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let runs = self.base.rows.free.all_runs();
        runs.map(|run| self.bounds_of(run)).fold(Box3::EMPTY, Box3::union).bounds(self.up())
    }
}
