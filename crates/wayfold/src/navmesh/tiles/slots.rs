//! Ids in an overlay for the polygons of tiles.
//!
//! Tiles and obstacles take slots without knowing of each other, so they have every other *lane* of them.
//! A polygon with many edges takes several slots in a row, and has the id of the first.

use crate::navmesh::overlay::PIECE_EDGES;

/// The slots in a lane.
pub(in crate::navmesh) const LANE: u32 = 64;
pub(super) const MAX_EDGES: usize = LANE as usize * PIECE_EDGES;

#[inline]
pub(in crate::navmesh) fn is_for_tiles(slot: u32) -> bool {
    slot & LANE == 0
}

#[derive(Clone, Default)]
pub(super) struct Slots {
    /// The first that has never been taken.
    next: u32,
    /// The first slot of each free run, by the logarithm of its length.
    free: [Vec<u32>; LANE.ilog2() as usize + 1],
}

impl Slots {
    /// The first of enough for a polygon with this many edges.
    pub(super) fn take(&mut self, edges: usize) -> u32 {
        let class = class_of(edges);
        self.free[class].pop().unwrap_or_else(|| {
            while !self.next.is_multiple_of(1 << class) {
                let skipped = self.advance(1);
                self.free[0].push(skipped);
            }
            self.advance(1 << class)
        })
    }

    pub(super) fn give_back(&mut self, slot: u32, edges: usize) {
        self.free[class_of(edges)].push(slot);
    }

    fn advance(&mut self, count: u32) -> u32 {
        let first = self.next;
        self.next += count + if is_for_tiles(first + count) { 0 } else { LANE };
        first
    }
}

fn class_of(edges: usize) -> usize {
    edges.div_ceil(PIECE_EDGES).next_power_of_two().ilog2() as usize
}
