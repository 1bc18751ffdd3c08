//! Which obstacles are on which cells of a grid.

mod footprint;
mod pool;
mod view;

use std::sync::Arc;

use super::grid_view::GridView;
use super::{Grid, clearance};
use crate::base::registry::{Changes, Entry};
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::contract::{Obstacles, PlacedObstacle};
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;
use crate::model::areas::{AreaCosts, Marks, Rates};
pub(crate) use footprint::Footprint;
use footprint::Window;
pub(super) use pool::Pool;
use view::Key;
pub(super) use view::View;

/// The side of a block, in cells.
const BLOCK: usize = 32;

#[derive(Clone)]
pub(crate) struct Occupancy {
    grid: Arc<Grid>,
    /// The obstacles that reach into each block.
    blocks: Sparse<Arc<Vec<Arc<Footprint>>>>,
    marks: Marks,
    views: Arc<Pool<Key, View>>,
}

/// What the obstacles on a cell do to it.
#[derive(Clone, Copy, Default)]
struct Claim {
    is_blocked: bool,
    mark: Option<u8>,
}

impl Occupancy {
    pub(crate) fn new(grid: Arc<Grid>) -> Self {
        let (blocks, marks, views) = Default::default();
        Self { grid, blocks, marks, views }
    }

    /// The same grid with no obstacles. It keeps the flat copies, which will be needed again.
    pub(crate) fn cleared(&self) -> Self {
        Self { views: Arc::clone(&self.views), ..Self::new(Arc::clone(&self.grid)) }
    }

    pub(crate) fn update(&mut self, changes: &Changes<PlacedObstacle>) {
        for (_, footprint) in footprints(&changes.removed) {
            self.marks.remove(footprint.area);
            for block in self.blocks_of(&footprint.window) {
                self.blocks
                    .update_list(block, |list| list.retain(|other| !Arc::ptr_eq(other, footprint)));
            }
        }
        for (_, footprint) in footprints(&changes.added) {
            self.marks.add(footprint.area);
            for block in self.blocks_of(&footprint.window) {
                self.blocks.update_list(block, |list| list.push(Arc::clone(footprint)));
            }
        }
    }

    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(crate) fn rates(&self, area_costs: &AreaCosts) -> Rates {
        area_costs.rates(self.areas())
    }

    /// What an agent of `radius` walks on. `obstacles` must be those that this was updated with.
    #[inline]
    pub(crate) fn grid_view<'a>(
        &'a self,
        obstacles: &Arc<Obstacles>,
        area_costs: &'a AreaCosts,
        radius: Option<f64>,
        diagonal: bool,
    ) -> GridView<'a> {
        let (grid, rates) = (&*self.grid, self.rates(area_costs));
        let radius = radius.unwrap_or(grid.agent.radius);
        let size = Some((clearance::needed(radius / grid.frame.cell_size), diagonal))
            .filter(|it| it.0 > 1);
        let shrunk = size.map(|size| grid.shrunk(size));
        let view = (!obstacles.is_empty() || rates.excludes).then(|| {
            let excluded = (0..=u8::MAX)
                .take_while(|_| !area_costs.is_flat())
                .filter(|&area| area_costs.excludes(area));
            let key = Key { size, excluded: excluded.collect() };
            let bare = || {
                let mut view =
                    View { base: Arc::clone(&grid.base), shrunk: shrunk.clone(), areas: None };
                if grid.areas_used.iter().any(|&area| area_costs.excludes(area)) {
                    view.mend(self, &key, &[0..grid.columns(), 0..grid.rows()]);
                }
                view
            };
            let is_kept = |key: &Key| key.size.is_none_or(|size| grid.layers.holds(&size));
            self.views.get(key.clone(), obstacles, is_kept, bare, |view, changes| {
                let changed = footprints(&changes.removed).chain(footprints(&changes.added));
                changed.for_each(|(_, footprint)| view.mend(self, &key, &footprint.window));
            })
        });
        GridView { grid, view, shrunk, area_costs, rates, radius }
    }

    /// Whether an agent that follows `line` touches a cell of `footprint`.
    pub(crate) fn meets(
        &self,
        footprint: &Footprint,
        line: [Spot; 2],
        radius: Option<f64>,
    ) -> bool {
        // Open space keeps up to 2% more than the radius from a corner.
        let reach = 1.02 * radius.unwrap_or(self.grid.agent.radius) + SURFACE;
        footprint.is_near(
            line.map(|end| self.grid.frame.to_local(end.plan)),
            reach / self.grid.frame.cell_size,
        )
    }

    /// Panics unless each obstacle is in just the blocks that it reaches, and its area is counted.
    #[cfg(feature = "check-invariants")]
    pub(super) fn check_invariants(&self, obstacles: &Obstacles) {
        let mut entries = 0;
        for footprint in
            obstacles.iter().filter_map(|it| it.value.cover.downcast_ref::<Arc<Footprint>>())
        {
            for block in self.blocks_of(&footprint.window) {
                assert!(self.blocks.list(block).iter().any(|it| Arc::ptr_eq(it, footprint)));
                entries += 1;
            }
            assert!(footprint.area.is_none_or(|area| self.marks.areas().any(|it| it == area)));
        }
        assert_eq!(self.blocks.values().map(|list| list.len()).sum::<usize>(), entries);
    }

    fn areas(&self) -> impl Iterator<Item = u8> {
        self.grid.areas_used.iter().copied().chain(self.marks.areas())
    }

    fn blocks_of(&self, [columns, rows]: &Window) -> impl Iterator<Item = usize> + use<> {
        let width = self.grid.columns().div_ceil(BLOCK);
        let [columns, rows] =
            [columns, rows].map(|cells| cells.start / BLOCK..cells.end.div_ceil(BLOCK));
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The claim on each cell of `window`, row by row.
    fn claims(&self, window @ [columns, rows]: &Window) -> Vec<Claim> {
        let mut footprints: Vec<&Arc<Footprint>> =
            self.blocks_of(window).flat_map(|it| self.blocks.list(it)).collect();
        footprints.arrange_by_unique_key(|footprint| Arc::as_ptr(footprint));
        footprints.dedup_by_key(|footprint| Arc::as_ptr(footprint));
        let mut claims = vec![Claim::default(); columns.len() * rows.len()];
        for footprint in footprints {
            for (row, run) in footprint.runs(rows) {
                for column in run.start.max(columns.start)..run.end.min(columns.end) {
                    let claim =
                        &mut claims[(row - rows.start) * columns.len() + column - columns.start];
                    *claim = Claim {
                        is_blocked: claim.is_blocked || footprint.area.is_none(),
                        mark: claim.mark.max(footprint.area),
                    };
                }
            }
        }
        claims
    }
}

pub(super) fn footprints<'a>(
    entries: &'a [&Arc<Entry<PlacedObstacle>>],
) -> impl Iterator<Item = (&'a Arc<str>, &'a Arc<Footprint>)> {
    entries.iter().filter_map(|entry| Some((&entry.id, entry.value.cover.downcast_ref()?)))
}
