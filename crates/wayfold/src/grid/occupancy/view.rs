//! A grid's bits as obstacles and excluded areas leave them, mended a window at a time.
//!
//! A window is worked out as a small grid of its own, with enough round it that its edge cannot be
//! felt inside, and copied in.

use std::sync::Arc;

use super::Occupancy;
use super::footprint::Window;
use crate::grid::bits::Bits;
use crate::grid::lattice::Lattice;
use crate::grid::layer::Layer;

/// What a view is for.
#[derive(Clone, PartialEq)]
pub(super) struct Key {
    /// The clearance and whether steps are diagonal, for an agent that does not fit in a cell.
    pub(super) size: Option<(u64, bool)>,
    pub(super) excluded: Vec<u8>,
}

#[derive(Clone)]
pub(in crate::grid) struct View {
    /// The free cells.
    pub(in crate::grid) base: Arc<Layer>,
    /// What a larger agent can use of them.
    pub(in crate::grid) shrunk: Option<Arc<Layer>>,
    /// As the grid's own, once a mark has changed one.
    pub(in crate::grid) areas: Option<Vec<u8>>,
}

impl View {
    /// Brings everything that depends on the cells of `changed` in line with `occupancy`.
    pub(super) fn mend(&mut self, occupancy: &Occupancy, key: &Key, changed: &Window) {
        let (grid, lattice) = (&*occupancy.grid, &occupancy.grid.lattice);
        if changed[0].is_empty() {
            return;
        }
        // The radius in cells, and what corners, squeezes and stops each add.
        let felt =
            key.size.map_or(0, |(needed, _)| (needed.isqrt() / 2).min(1 << 17) as usize + 1) + 3;
        let [inner, outer] = [felt, 2 * felt].map(|margin| -> Window {
            let ends = [lattice.columns, lattice.rows];
            [0, 1].map(|axis| {
                changed[axis].start.saturating_sub(margin)
                    ..(changed[axis].end + margin).min(ends[axis])
            })
        });
        let small = Lattice::new(outer[0].len(), outer[1].len());
        let mut free = Bits::empty(&small);
        for (row, claims) in outer[1].clone().zip(occupancy.claims(&outer).chunks(small.columns)) {
            let first = lattice.id([outer[0].start, row]);
            let is_free = claims.iter().zip(first..).map(|(&claim, cell)| {
                let area = claim.mark.unwrap_or(grid.area_of(cell));
                if area != self.areas.as_ref().map_or(grid.area_of(cell), |areas| areas[cell]) {
                    let all = || (0..lattice.len()).map(|cell| grid.area_of(cell)).collect();
                    self.areas.get_or_insert_with(all)[cell] = area;
                }
                grid.base.is_free(cell) && !claim.is_blocked && !key.excluded.contains(&area)
            });
            free.set_from(small.id([0, row - outer[1].start]), is_free);
        }

        let base = Layer::of_free_cells(&small, free);
        let source = (&small, [outer[0].start, outer[1].start]);
        if let Some(((needed, diagonal), shrunk)) = key.size.zip(self.shrunk.as_mut()) {
            Arc::make_mut(shrunk).paste(
                lattice,
                &inner,
                &base.shrunk(&small, needed, diagonal),
                source,
            );
        }
        Arc::make_mut(&mut self.base).paste(lattice, &inner, &base, source);
    }
}

impl Layer {
    /// Copies `window` from a layer on a small lattice, whose first cell is at `offset`.
    fn paste(
        &mut self,
        lattice: &Lattice,
        window: &Window,
        from: &Self,
        (small, offset): (&Lattice, [usize; 2]),
    ) {
        let copy = |target: &mut Bits, source: &Bits, [along, across]: [usize; 2]| {
            let [large, small] =
                [lattice, small].map(|it| if along == 0 { *it } else { it.transposed() });
            let first = window[along].start;
            for line in window[across].clone() {
                let from = small.id([first - offset[along], line - offset[across]]);
                target.copy(large.id([first, line]), source, from..from + window[along].len());
            }
        };
        for (own, other, axes) in
            [(&mut self.rows, &from.rows, [0, 1]), (&mut self.columns, &from.columns, [1, 0])]
        {
            copy(&mut own.free, &other.free, axes);
            own.stops.iter_mut().zip(&other.stops).for_each(|(own, other)| copy(own, other, axes));
        }
        copy(&mut self.corners, &from.corners, [0, 1]);
        if self.squeezes.is_some() || from.squeezes.is_some() {
            let own = self.squeezes.get_or_insert_with(|| Bits::empty(lattice));
            copy(own, from.squeezes.as_ref().unwrap_or(&Bits::empty(small)), [0, 1]);
        }
    }
}
