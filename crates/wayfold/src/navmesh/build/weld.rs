//! Making one vertex of those that are close together.
//!
//! Each vertex goes to the earliest kept vertex within the distance, or is kept itself. So none
//! moves further than that distance: a finely divided floor cannot collapse link by link.

use rustc_hash::FxHashMap;

use crate::geometry::{Box3, Spot};
use crate::navmesh::mesh::NONE;

/// The side of a cell in weld distances. Larger cells mean fewer look-ups and longer lists.
const CELL_SIZE: f64 = 8.0;

pub(super) struct Welder {
    distance: f64,
    cells_per_metre: f64,
    /// The last kept vertex of each cell. Cells that share a key only make a longer list.
    cells: FxHashMap<u32, u32>,
    /// For each kept vertex, the one kept before it in its cell.
    earlier: Vec<u32>,
    pub(super) kept: Vec<Spot>,
    /// The group of each kept vertex. Only those of one group are welded.
    pub(super) groups: Vec<u32>,
    pub(super) repeated: usize,
    pub(super) moved: usize,
}

impl Welder {
    pub(super) fn new(distance: f64) -> Self {
        Self {
            distance,
            cells_per_metre: 1.0 / (CELL_SIZE * distance.max(1e-6)),
            cells: FxHashMap::default(),
            earlier: Vec::new(),
            kept: Vec::new(),
            groups: Vec::new(),
            repeated: 0,
            moved: 0,
        }
    }

    /// The index in `kept` that `spot` becomes.
    pub(super) fn add(&mut self, spot: Spot, group: u32) -> u32 {
        let reach = Box3::at(spot).grown(self.distance, self.distance, self.distance);
        let (low, high) = (self.cell(reach.min), self.cell(reach.max));
        let mut earliest = NONE;
        for x in low[0]..=high[0] {
            for y in low[1]..=high[1] {
                for z in low[2]..=high[2] {
                    earliest = earliest.min(self.earliest_near(spot, group, key([x, y, z])));
                }
            }
        }
        if earliest == NONE {
            earliest = self.kept.len() as u32;
            let home = key(self.cell(Box3::at(spot).min));
            self.earlier.push(self.cells.insert(home, earliest).unwrap_or(NONE));
            self.kept.push(spot);
            self.groups.push(group);
        } else if self.kept[earliest as usize] == spot {
            self.repeated += 1;
        } else {
            self.moved += 1;
        }
        earliest
    }

    fn earliest_near(&self, spot: Spot, group: u32, cell: u32) -> u32 {
        let mut earliest = NONE;
        let mut vertex = self.cells.get(&cell).copied().unwrap_or(NONE);
        while vertex != NONE {
            let distance = self.kept[vertex as usize].distance_squared(spot);
            if distance <= self.distance * self.distance && self.groups[vertex as usize] == group {
                earliest = vertex;
            }
            vertex = self.earlier[vertex as usize];
        }
        earliest
    }

    fn cell(&self, position: [f64; 3]) -> [i64; 3] {
        // The offset keeps round coordinates, such as a floor at zero, off the cells' borders.
        position.map(|value| (value * self.cells_per_metre + 0.37).floor() as i64)
    }
}

fn key(cell: [i64; 3]) -> u32 {
    let mix = |hash: u64, part: i64| {
        let product = (hash ^ part as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        product ^ (product >> 32)
    };
    cell.into_iter().fold(0, mix) as u32
}
