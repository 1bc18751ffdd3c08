//! Which obstacles are on which cells of a grid.

mod blot;
mod pool;
mod view;

use std::sync::Arc;

use super::floor::Floor;
use super::{Grid, GridIndex, clearance};
use crate::Error;
use crate::areas::{Marks, Rates, Tariff};
use crate::geometry::tolerance::SURFACE;
use crate::geometry::{Section, Spot};
use crate::navmesh::{Cuts, Footprint, NavIndex};
use crate::sort::Sort;
use crate::sparse::Sparse;
use crate::world::{Changes, Cover, Entry, Obstacles, Placed};
pub(crate) use blot::Blot;
use blot::Window;
use pool::Pool;
use view::Key;
pub(super) use view::View;

/// The side of a block, in cells.
const BLOCK: usize = 32;

#[derive(Clone)]
pub(crate) struct Occupancy {
    grid: Arc<Grid>,
    index: Option<Arc<GridIndex>>,
    /// The obstacles that reach into each block.
    blocks: Sparse<Arc<Vec<Arc<Blot>>>>,
    marks: Marks,
    views: Arc<Pool<Key, View>>,
    /// By the bits of a radius.
    spaces: Arc<Pool<u64, Cuts>>,
}

/// What the obstacles on a cell do to it.
#[derive(Clone, Copy, Default)]
struct Claim {
    is_blocked: bool,
    mark: Option<u8>,
}

/// The space that an agent's centre can be in, counted in cells.
pub(crate) struct OpenSpace<'a> {
    pub(super) cuts: Arc<Cuts>,
    pub(super) index: Option<&'a NavIndex>,
}

impl Occupancy {
    pub(crate) fn new(grid: Arc<Grid>, index: Option<Arc<GridIndex>>) -> Self {
        let (blocks, marks, views, spaces) = Default::default();
        Self { grid, index, blocks, marks, views, spaces }
    }

    /// The same grid with no obstacles. It keeps the flat copies, which will be needed again.
    pub(crate) fn cleared(&self) -> Self {
        let (views, spaces) = (Arc::clone(&self.views), Arc::clone(&self.spaces));
        Self { views, spaces, ..Self::new(Arc::clone(&self.grid), self.index.clone()) }
    }

    pub(crate) fn update(&mut self, changes: &Changes<Placed>) {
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

    /// `None` if the radius leaves no space.
    pub(crate) fn open_space(
        &self,
        obstacles: &Arc<Obstacles>,
        radius: Option<f64>,
    ) -> Result<Option<OpenSpace<'_>>, Error> {
        let radius = radius.unwrap_or(self.grid.agent.radius) + 0.0;
        let index = self.index.as_deref().filter(|_| radius == self.grid.agent.radius);
        let mesh = index
            .map_or_else(|| self.grid.open_mesh(radius), |it| Ok(Some(Arc::clone(&it.mesh))))?;
        let Some(mesh) = mesh else { return Ok(None) };
        let footprints = |entries: &[&Arc<Entry<Placed>>]| -> Vec<Arc<Footprint>> {
            let grown = |ring: [_; 4]| {
                Section::Ring(ring.to_vec()).grown(radius / self.grid.frame.cell_size)
            };
            let blocking = blots(entries).filter(|(_, blot)| blot.area.is_none());
            blocking
                .map(|(id, blot)| {
                    Arc::new(Footprint::new(
                        id,
                        None,
                        blot.rectangles().map(grown).collect(),
                        [-1.0, 1.0],
                    ))
                })
                .collect()
        };
        let cuts = if obstacles.is_empty() {
            Arc::new(Cuts::new(mesh))
        } else {
            self.spaces.get(
                radius.to_bits(),
                obstacles,
                || Cuts::new(mesh),
                |cuts, changes| {
                    cuts.update(&footprints(&changes.removed), &footprints(&changes.added));
                },
            )
        };
        Ok(Some(OpenSpace { cuts, index: index.map(|it| &it.index) }))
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

fn blots<'a>(
    entries: &'a [&Arc<Entry<Placed>>],
) -> impl Iterator<Item = (&'a Arc<str>, &'a Arc<Blot>)> {
    entries.iter().filter_map(|entry| match &entry.value.cover {
        Cover::Cells(blot) => Some((&entry.id, blot)),
        _ => None,
    })
}
