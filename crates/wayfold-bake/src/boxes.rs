//! Finding the boxes that overlap another, in a tree that is packed along a Z-order curve.

use crate::geometry::{self, Position};
use crate::sort::sort;

/// The least and the greatest corner.
pub(crate) type Extent = [Position; 2];

const FAN_OUT: usize = 8;

pub(crate) struct Boxes {
    /// The number of each box, in the order of the first level.
    numbers: Vec<u32>,
    /// The boxes, then those round each few of the level before.
    levels: Vec<Vec<Extent>>,
}

/// The box round `points`, grown by `aside` in plan view, and by `below` and `above`.
pub(crate) fn around(points: &[Position], aside: f64, [below, above]: [f64; 2]) -> Extent {
    let [low, high] = geometry::extent(points.iter().copied());
    [
        [low[0] - aside, low[1] - aside, low[2] - below],
        [high[0] + aside, high[1] + aside, high[2] + above],
    ]
}

impl Boxes {
    pub(crate) fn new(boxes: &[Extent]) -> Self {
        let [low, high] = around(boxes.as_flattened(), 0.0, [0.0; 2]);
        let scale = 511.0 / (0..3).map(|axis| high[axis] - low[axis]).fold(1e-9, f64::max);
        let key = |([from, to], number): (&Extent, u64)| {
            let place = |axis: usize| ((from[axis] + to[axis] - 2.0 * low[axis]) * scale) as u64;
            (0..3).fold(0, |code, axis| code | spread(place(axis)) << axis) << 32 | number
        };
        let mut keys: Vec<u64> = boxes.iter().zip(0..).map(key).collect();
        sort(&mut keys);
        let numbers: Vec<u32> = keys.iter().map(|&key| key as u32).collect();
        let mut levels = vec![Vec::from_iter(numbers.iter().map(|&at| boxes[at as usize]))];
        while let Some(last) = levels.last().filter(|level| level.len() > FAN_OUT) {
            let parents = last.chunks(FAN_OUT).map(|it| around(it.as_flattened(), 0.0, [0.0; 2]));
            levels.push(parents.collect());
        }
        Self { numbers, levels }
    }

    /// The numbers of those that overlap or touch `extent`.
    pub(crate) fn overlapping(&self, extent: &Extent) -> Vec<usize> {
        let mut found = Vec::new();
        self.descend(self.levels.len() - 1, 0, extent, &mut found);
        found
    }

    fn descend(&self, level: usize, first: usize, extent: &Extent, found: &mut Vec<usize>) {
        for ([low, high], at) in self.levels[level][first..].iter().zip(first..first + FAN_OUT) {
            if (0..3).all(|axis| low[axis] <= extent[1][axis] && high[axis] >= extent[0][axis]) {
                match level {
                    0 => found.push(self.numbers[at] as usize),
                    _ => self.descend(level - 1, at * FAN_OUT, extent, found),
                }
            }
        }
    }
}

/// Puts two zeros after each of ten bits.
fn spread(bits: u64) -> u64 {
    let steps = [(16, 0x0300_00ff), (8, 0x0300_f00f), (4, 0x030c_30c3), (2, 0x0924_9249)];
    steps.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}
