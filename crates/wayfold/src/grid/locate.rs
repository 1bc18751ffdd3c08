//! From a point in space to a free cell.

use super::Grid;
use super::lattice::CellId;
use super::layer::Layer;
use crate::geometry::tolerance::LEVEL;
use crate::geometry::{Spot, Vec2};
use crate::model::query::Role;
use crate::{Error, Place, Reason, SnapLimits};

/// A point of a free cell's square, counted in cells.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub(super) cell: CellId,
    pub(super) local: Vec2,
}

impl Grid {
    /// Where a query's place lands, with the point that was asked for; or why it does not.
    pub(super) fn locate(
        &self,
        free: &Layer,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<(Site, Spot), Reason>, Error> {
        let point = self.frame.up.spot(place.point(role, "a grid")?);
        Ok(self.snap_onto(free, point, limits, |_| true).map(|site| (site, point)).ok_or_else(
            || {
                let local = self.frame.to_local(point.plan);
                let nearest = |layer| self.nearest(layer, local, f64::INFINITY, None, |_| true);
                let site = nearest(free).or_else(|| nearest(&self.base));
                let nearest = site.map_or(point, |site| self.spot(site.cell, site.local));
                Reason::off_map(role, point, nearest, self.frame.up)
            },
        ))
    }

    pub(crate) fn locate_spot(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Spot, Reason>, Error> {
        Ok(self
            .locate(&self.base, role, place, limits)?
            .map(|(site, _)| self.spot(site.cell, site.local)))
    }

    pub(crate) fn snap_spot(&self, point: Spot, limits: &SnapLimits) -> Option<Spot> {
        self.snap(point, limits).map(|site| self.spot(site.cell, site.local))
    }

    /// The nearest point of a free cell within `limits`.
    pub(super) fn snap(&self, point: Spot, limits: &SnapLimits) -> Option<Site> {
        self.snap_onto(&self.base, point, limits, |_| true)
    }

    /// The nearest point within `limits` of a cell of `layer` that `accepts` takes.
    pub(super) fn snap_onto(
        &self,
        layer: &Layer,
        point: Spot,
        limits: &SnapLimits,
        accepts: impl Fn(CellId) -> bool,
    ) -> Option<Site> {
        let is_in_reach = |floor: f64| {
            (-limits.below - LEVEL..=limits.above + LEVEL).contains(&(floor - point.height))
        };
        if self.heights.is_empty() && !is_in_reach(self.frame.origin.height) {
            return None;
        }
        let suits = |cell| is_in_reach(self.height_of(cell)) && accepts(cell);
        self.nearest(layer, self.frame.to_local(point.plan), self.reach(limits), None, suits)
    }

    /// How many cells an end may move aside. A limit that has not been tightened reaches one cell
    /// at least, however large cells are.
    pub(super) fn reach(&self, limits: &SnapLimits) -> f64 {
        let cells = limits.aside / self.frame.cell_size;
        if limits.aside >= SnapLimits::default().aside { cells.max(1.0) } else { cells }
    }

    /// The point nearest to `local`, within `reach`, of a cell of `layer` that is on `island`, if
    /// one is given, and that `accepts` takes. Of cells that tie, the one that holds `local` wins.
    pub(super) fn nearest(
        &self,
        layer: &Layer,
        local: Vec2,
        reach: f64,
        island: Option<u32>,
        accepts: impl Fn(CellId) -> bool,
    ) -> Option<Site> {
        let lattice = &self.lattice;
        let site = |cell: CellId| {
            let low = lattice.low_corner(cell);
            let onto =
                Vec2::new(local.x.clamp(low.x, low.x + 1.0), local.y.clamp(low.y, low.y + 1.0));
            ((onto - local).length_squared(), Site { cell, local: onto })
        };
        let is_on_island = |cell| island.is_none_or(|island| layer.labels.of(cell) == island);
        let [column, home_row] = lattice.clamped_cell(local);
        let home = lattice.id([column, home_row]);
        let mut limit = (reach * reach).next_up();
        if layer.is_free(home) && is_on_island(home) && accepts(home) {
            return Some(site(home))
                .filter(|(distance, _)| *distance < limit)
                .map(|(_, site)| site);
        }

        let mut best = None;
        for offset in 0..lattice.rows {
            let rows =
                [home_row.checked_sub(offset).filter(|_| offset > 0), Some(home_row + offset)];
            let mut is_any_in_reach = false;
            for row in rows.into_iter().flatten().filter(|&row| row < lattice.rows) {
                let (first, middle) = (lattice.id([0, row]), lattice.id([column, row]));
                if site(middle).0 >= limit {
                    continue;
                }
                is_any_in_reach = true;
                let span = (limit.sqrt() + 1.0).min(lattice.columns as f64) as usize;
                let range = middle.saturating_sub(span).max(first)
                    ..(middle + span + 1).min(first + lattice.columns);
                for run in layer.rows.free.runs(range).filter(|run| is_on_island(run.start)) {
                    let split = middle.clamp(run.start, run.end);
                    let (mut right, mut left) = (split..run.end, (run.start..split).rev());
                    for side in [&mut right as &mut dyn Iterator<Item = CellId>, &mut left] {
                        let mut near = side.map(site).take_while(|(distance, _)| *distance < limit);
                        if let Some((distance, site)) = near.find(|(_, site)| accepts(site.cell)) {
                            (limit, best) = (distance, Some(site));
                        }
                    }
                }
            }
            if !is_any_in_reach {
                break;
            }
        }
        best
    }
}
