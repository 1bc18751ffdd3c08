//! Which obstacles are on which cells of a grid.

mod footprint;
mod pool;
mod view;

use std::sync::Arc;

use super::floor::Floor;
use super::{Grid, clearance};
use crate::base::registry::{Changes, Entry};
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::contract::{Obstacles, PlacedObstacle};
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;
use crate::model::areas::{Marks, Rates, Tariff};
pub(crate) use footprint::Blot;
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
    blocks: Sparse<Arc<Vec<Arc<Blot>>>>,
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
        for (_, blot) in blots(&changes.removed) {
            self.marks.remove(blot.area);
            for block in self.blocks_of(&blot.window) {
                self.blocks
                    .update_list(block, |list| list.retain(|other| !Arc::ptr_eq(other, blot)));
            }
        }
        for (_, blot) in blots(&changes.added) {
            self.marks.add(blot.area);
            for block in self.blocks_of(&blot.window) {
                self.blocks.update_list(block, |list| list.push(Arc::clone(blot)));
            }
        }
    }

    pub(crate) fn rates(&self, tariff: &Tariff) -> Rates {
        tariff.rates(self.areas())
    }

    /// What an agent of `radius` walks on. `obstacles` must be those that this was updated with.
    #[inline]
    pub(crate) fn floor<'a>(
        &'a self,
        obstacles: &Arc<Obstacles>,
        tariff: &'a Tariff,
        radius: Option<f64>,
        diagonal: bool,
    ) -> Floor<'a> {
        let (grid, rates) = (&*self.grid, self.rates(tariff));
        let radius = radius.unwrap_or(grid.agent.radius);
        let size = Some((clearance::needed(radius / grid.frame.cell_size), diagonal))
            .filter(|it| it.0 > 1);
        let shrunk = size.map(|size| grid.shrunk(size));
        let view = (!obstacles.is_empty() || rates.excludes).then(|| {
            let excluded = (0..=u8::MAX)
                .take_while(|_| !tariff.is_flat())
                .filter(|&area| tariff.excludes(area));
            let key = Key { size, excluded: excluded.collect() };
            let bare = || {
                let mut view =
                    View { base: Arc::clone(&grid.base), shrunk: shrunk.clone(), areas: None };
                if grid.areas_used.iter().any(|&area| tariff.excludes(area)) {
                    view.mend(self, &key, &[0..grid.columns(), 0..grid.rows()]);
                }
                view
            };
            self.views.get(key.clone(), obstacles, bare, |view, changes| {
                let changed = blots(&changes.removed).chain(blots(&changes.added));
                changed.for_each(|(_, blot)| view.mend(self, &key, &blot.window));
            })
        });
        Floor { grid, view, shrunk, tariff, rates, radius }
    }

    /// Whether an agent that follows `line` touches a cell of `blot`.
    pub(crate) fn meets(&self, blot: &Blot, line: [Spot; 2], radius: Option<f64>) -> bool {
        // Open space keeps up to 2% more than the radius from a corner.
        let reach = 1.02 * radius.unwrap_or(self.grid.agent.radius) + SURFACE;
        blot.is_near(
            line.map(|end| self.grid.frame.to_local(end.plan)),
            reach / self.grid.frame.cell_size,
        )
    }

    /// Panics unless each obstacle is in just the blocks that it reaches, and its area is counted.
    #[cfg(feature = "check-invariants")]
    pub(super) fn check_invariants(&self, obstacles: &Obstacles) {
        let mut entries = 0;
        for blot in obstacles.iter().filter_map(|it| it.value.cover.downcast_ref::<Arc<Blot>>()) {
            for block in self.blocks_of(&blot.window) {
                assert!(self.blocks.list(block).iter().any(|it| Arc::ptr_eq(it, blot)));
                entries += 1;
            }
            assert!(blot.area.is_none_or(|area| self.marks.areas().any(|it| it == area)));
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
        let mut blots: Vec<&Arc<Blot>> =
            self.blocks_of(window).flat_map(|it| self.blocks.list(it)).collect();
        blots.arrange_by_unique_key(|blot| Arc::as_ptr(blot));
        blots.dedup_by_key(|blot| Arc::as_ptr(blot));
        let mut claims = vec![Claim::default(); columns.len() * rows.len()];
        for blot in blots {
            for (row, run) in blot.runs(rows) {
                for column in run.start.max(columns.start)..run.end.min(columns.end) {
                    let claim =
                        &mut claims[(row - rows.start) * columns.len() + column - columns.start];
                    *claim = Claim {
                        is_blocked: claim.is_blocked || blot.area.is_none(),
                        mark: claim.mark.max(blot.area),
                    };
                }
            }
        }
        claims
    }
}

pub(super) fn blots<'a>(
    entries: &'a [&Arc<Entry<PlacedObstacle>>],
) -> impl Iterator<Item = (&'a Arc<str>, &'a Arc<Blot>)> {
    entries.iter().filter_map(|entry| Some((&entry.id, entry.value.cover.downcast_ref()?)))
}
