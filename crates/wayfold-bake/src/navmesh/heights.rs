//! The ground's height over one region, and a little way past its border.
//!
//! Past the border it follows the floors that are really there. So two regions, or two tiles, find
//! the same height at a point of the border between them.

use super::floors::{Floors, Member};
use super::regions::{Region, Regions};
use crate::geometry::Position;
use crate::order::{max, min};
use crate::plan::cell_of;

/// A simplified border strays by up to a cell, and heights are blended from half a cell further.
const RINGS: u8 = 2;
const UNKNOWN: u8 = u8::MAX;
/// The side of a block, in cells.
const BLOCK: usize = 8;
const NO_HEIGHTS: [f32; 2] = [f32::INFINITY, f32::NEG_INFINITY];

pub(super) struct Heights {
    /// The corner of the tile's window, in the level's cells.
    pub(super) origin: [i64; 2],
    /// The first cell that it covers, from that corner.
    first: [i32; 2],
    size: [usize; 2],
    /// Each cell's height, and how many steps it is from the region.
    cells: Vec<(f32, u8)>,
    /// The lowest and the highest ground in each block of cells.
    blocks: Vec<[f32; 2]>,
    step: f32,
}

impl Heights {
    pub(super) fn new(floors: &Floors, regions: &Regions, region: &Region) -> Self {
        let cells = region.members.iter().map(|member| member.cell);
        let [low, high] = cells.fold([[u16::MAX; 2], [0; 2]], |[low, high], [x, y]| {
            [[low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]]
        });
        let first = low.map(|at| i32::from(at) - i32::from(RINGS));
        let size =
            [0, 1].map(|axis| usize::from(high[axis] - low[axis] + 1 + 2 * u16::from(RINGS)));
        let mut heights = Self {
            origin: floors.window.first,
            first,
            size,
            cells: vec![(0.0, UNKNOWN); size[0] * size[1]],
            blocks: vec![NO_HEIGHTS; size[0].div_ceil(BLOCK) * size[1].div_ceil(BLOCK)],
            step: floors.step,
        };
        for &member in &region.members {
            heights.enter(floors, member, 0);
        }
        let mut rim: Vec<Member> = region.exits.iter().map(|&(member, ..)| member).collect();
        for ring in 1..=RINGS {
            let mut next = Vec::new();
            for member in &rim {
                for side in 0..4 {
                    let beyond =
                        floors.beyond(member.floor, side).filter(|&it| regions.of(it) != region.id);
                    next.extend(
                        beyond
                            .map(|it| member.beyond(side, it))
                            .filter(|&it| heights.enter(floors, it, ring)),
                    );
                }
            }
            rim = next;
        }
        heights
    }

    /// Records a floor, unless its cell has one, and says whether it did.
    #[inline]
    fn enter(&mut self, floors: &Floors, member: Member, ring: u8) -> bool {
        let Some(at) =
            self.index(member.cell.map(i32::from)).filter(|&at| self.cells[at].1 == UNKNOWN)
        else {
            return false;
        };
        let height = floors.get(member.floor).height;
        self.cells[at] = (height, ring);
        let [x, y] = [0, 1].map(|axis| (member.cell()[axis] - self.first[axis]) as usize / BLOCK);
        let [low, high] = &mut self.blocks[y * self.size[0].div_ceil(BLOCK) + x];
        (*low, *high) = (min(*low, height), max(*high, height));
        true
    }

    #[inline]
    fn index(&self, cell: [i32; 2]) -> Option<usize> {
        let [x, y] = [0, 1].map(|axis| (cell[axis] - self.first[axis]) as usize);
        (x < self.size[0] && y < self.size[1]).then(|| y * self.size[0] + x)
    }

    /// Whether the ground in and just round a box rises by no more than `rise`.
    pub(super) fn is_level_round(&self, [low, high]: [Position; 2], rise: f64) -> bool {
        let [columns, rows] = [0, 1].map(|axis| {
            let block = |at: f64| {
                ((at - f64::from(self.first[axis])) as usize).min(self.size[axis] - 1) / BLOCK
            };
            block(low[axis] - 1.0)..block(high[axis] + 1.0) + 1
        });
        let blocks =
            self.blocks.chunks(self.size[0].div_ceil(BLOCK)).take(rows.end).skip(rows.start);
        let ranges = blocks.flat_map(|row| &row[columns.clone()]);
        let [low, high] =
            ranges.fold(NO_HEIGHTS, |all, it| [min(all[0], it[0]), max(all[1], it[1])]);
        f64::from(high - low) <= rise
    }

    /// The height in the middle of one of the region's own cells.
    #[inline]
    pub(super) fn of_cell(&self, cell: [i32; 2]) -> Option<f64> {
        let (height, ring) = self.cells[self.index(cell)?];
        (ring == 0).then_some(height.into())
    }

    /// The height at a point, in cells from the window's corner, blended from the four cells round it.
    pub(super) fn at(&self, point: [f64; 2]) -> f64 {
        let low = point.map(|at| cell_of(at - 0.5));
        let samples = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|offset| {
            let cell = [0, 1].map(|axis| low[axis] as i32 + offset[axis]);
            let weight = |axis: usize| 1.0 - (f64::from(cell[axis]) + 0.5 - point[axis]).abs();
            let (height, ring) = self.index(cell).map_or((0.0, UNKNOWN), |at| self.cells[at]);
            (height, ring, weight(0) * weight(1))
        });
        let known = || samples.iter().filter(|(_, ring, _)| *ring != UNKNOWN);
        let Some(&(nearest, ..)) = known().min_by_key(|(_, ring, _)| *ring) else {
            return self.of_nearest_cell(point);
        };
        // A ramp can run right beside the floor that it left, and must not be blended with it.
        let same_floor = known().filter(|(height, ..)| (height - nearest).abs() <= 2.0 * self.step);
        let (rise, total) = same_floor.fold((0.0, 0.0), |(rise, total), (height, _, weight)| {
            (rise + f64::from(height - nearest) * weight, total + weight)
        });
        f64::from(nearest) + if total > 0.0 { rise / total } else { 0.0 }
    }

    #[cold]
    fn of_nearest_cell(&self, point: [f64; 2]) -> f64 {
        let distance = |at: usize| {
            let cell = [at % self.size[0], at / self.size[0]];
            (0..2)
                .map(|axis| {
                    (f64::from(self.first[axis]) + cell[axis] as f64 + 0.5 - point[axis]).abs()
                })
                .sum::<f64>()
        };
        let known = (0..self.cells.len()).filter(|&at| self.cells[at].1 != UNKNOWN);
        known
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .map_or(0.0, |at| self.cells[at].0)
            .into()
    }
}
