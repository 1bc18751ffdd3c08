//! The walks that have been planned, and who is in each cell when.

use super::{Floor, Walk};

/// The end of a vehicle's stay at its goal.
pub(super) const FOR_EVER: u32 = u32::MAX / 2;

/// A vehicle is in a cell from one time until just before another.
#[derive(Clone, Copy)]
pub(super) struct Stay {
    pub(super) from: u32,
    pub(super) until: u32,
    pub(super) vehicle: u32,
}

pub(super) struct Table {
    /// By cell, in order of time.
    stays: Vec<Vec<Stay>>,
    /// By vehicle. Empty if it has none yet.
    walks: Vec<Walk>,
}

impl Table {
    pub(super) fn new(floor: &Floor, vehicles: usize) -> Self {
        Self { stays: vec![Vec::new(); floor.cell_count()], walks: vec![Vec::new(); vehicles] }
    }

    pub(super) fn of(floor: &Floor, walks: Vec<Walk>) -> Self {
        let mut table = Self::new(floor, walks.len());
        walks.into_iter().enumerate().for_each(|(vehicle, walk)| table.put(vehicle, walk));
        table
    }

    pub(super) fn into_walks(self) -> Vec<Walk> {
        self.walks
    }

    pub(super) fn walk(&self, vehicle: usize) -> &[u32] {
        &self.walks[vehicle]
    }

    /// When a vehicle that has a walk last arrives.
    pub(super) fn arrival(&self, vehicle: usize) -> u32 {
        self.walks[vehicle].len() as u32 - 1
    }

    #[inline]
    pub(super) fn stays(&self, cell: u32) -> &[Stay] {
        &self.stays[cell as usize]
    }

    pub(super) fn occupant(&self, cell: u32, time: u32) -> Option<usize> {
        let stay = self.stays(cell).iter().find(|stay| time < stay.until)?;
        (stay.from <= time).then_some(stay.vehicle as usize)
    }

    pub(super) fn put(&mut self, vehicle: usize, walk: Walk) {
        let mut from = 0;
        for run in walk.chunk_by(|a, b| a == b) {
            let end = from + run.len() as u32;
            let until = if end as usize == walk.len() { FOR_EVER } else { end };
            let stays = &mut self.stays[run[0] as usize];
            let at = stays.partition_point(|stay| stay.from < from);
            stays.insert(at, Stay { from, until, vehicle: vehicle as u32 });
            from = end;
        }
        self.walks[vehicle] = walk;
    }

    pub(super) fn take(&mut self, vehicle: usize) -> Walk {
        let walk = std::mem::take(&mut self.walks[vehicle]);
        for run in walk.chunk_by(|a, b| a == b) {
            self.stays[run[0] as usize].retain(|stay| stay.vehicle as usize != vehicle);
        }
        walk
    }
}
