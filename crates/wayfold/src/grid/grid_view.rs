//! A grid as one query finds it: with its obstacles, for an agent of one size, priced by area.

use std::sync::Arc;

use super::Grid;
use super::lattice::CellId;
use super::layer::Layer;
use super::locate::Site;
use super::occupancy::View;
use crate::base::work::Work;
use crate::contract::DOCKING;
use crate::geometry::Spot;
use crate::model::areas::{AreaCosts, Rates};
use crate::model::query::Role;
use crate::{Place, Reason, SnapLimits, TooNarrow};

pub(crate) struct GridView<'a> {
    pub(super) grid: &'a Grid,
    /// `None` if the grid is as it was built.
    pub(super) view: Option<Arc<View>>,
    /// Of the grid as it was built, for an agent that does not fit in a cell.
    pub(super) shrunk: Option<Arc<Layer>>,
    pub(super) area_costs: &'a AreaCosts,
    pub(super) rates: Rates,
    /// In metres.
    pub(super) radius: f64,
}

impl GridView<'_> {
    /// The free cells.
    #[inline]
    pub(super) fn base(&self) -> &Layer {
        self.view.as_ref().map_or(&self.grid.base, |view| &view.base)
    }

    /// The cells that the agent can stand in. Its labels take no account of obstacles.
    #[inline]
    pub(super) fn layer(&self) -> &Layer {
        self.view
            .as_ref()
            .map_or(&self.shrunk, |view| &view.shrunk)
            .as_deref()
            .unwrap_or(self.base())
    }

    /// By [`CellId`], or empty if all are 0.
    pub(super) fn areas(&self) -> &[u8] {
        self.view.as_ref().and_then(|view| view.areas.as_deref()).unwrap_or(&self.grid.areas)
    }

    /// The end of a link, unless it is covered.
    pub(super) fn dock(&self, end: &Place) -> Option<(Site, Spot)> {
        let Place::Point(point) = end else { return None };
        let point = self.grid.frame.up.spot(*point);
        Some((self.grid.snap_onto(self.base(), point, &DOCKING, |_| true)?, point))
    }

    /// As [`LinkSearch::link_bounds`](crate::contract::LinkSearch::link_bounds). An agent stands in
    /// the middle of a cell that has room for it.
    pub(super) fn link_bounds(&self, limits: &SnapLimits) -> (f64, f64) {
        (self.rates.least, (self.grid.reach(limits) + 1.0) * self.grid.cell_size())
    }

    /// The nearest cell in sight of `site`, where `point` landed, in which the agent has room.
    #[inline]
    pub(super) fn stand(&self, site: Site, point: Spot, limits: &SnapLimits) -> Option<CellId> {
        let (grid, layer) = (self.grid, self.layer());
        let is_in_sight = |other| grid.sees(self.base(), site.cell, grid.lattice.centre(other));
        let elsewhere = || grid.snap_onto(layer, point, limits, is_in_sight);
        Some(site).filter(|site| layer.is_free(site.cell)).or_else(elsewhere).map(|site| site.cell)
    }

    /// Whether the agent can stand in a cell.
    pub(crate) fn is_open(&self, cell: [usize; 2]) -> bool {
        let id = self.grid.lattice.id(cell);
        self.layer().is_free(id)
            && !self.area_costs.excludes(self.areas().get(id).copied().unwrap_or(0))
    }

    /// The cell in which the agent stands, if it is put at `point`.
    pub(crate) fn cell_for(&self, point: Spot, limits: &SnapLimits) -> Option<[usize; 2]> {
        let site = self.grid.snap_onto(self.base(), point, limits, |_| true)?;
        self.stand(site, point, limits).map(|id| self.grid.lattice.cell(id))
    }

    /// Why an agent of `radius` cannot get from one of these free cells to the other.
    pub(super) async fn barrier(
        &self,
        cells: [CellId; 2],
        radius: f64,
        role: Role,
        explains: bool,
        work: &mut Work,
    ) -> Reason {
        let ([from_island, to_island], stop) =
            (cells.map(|cell| self.grid.base.labels.of(cell)), role.stop());
        if from_island == to_island {
            // The searcher goes on to find the very place.
            let point = self.grid.up().point(self.grid.centre_of(cells[1]));
            return Reason::TooNarrow(TooNarrow { radius, point, stop });
        }
        let gap = if explains { self.grid.gap([from_island, to_island], work).await } else { None };
        Reason::disconnected([from_island, to_island], gap, role, None)
    }
}
