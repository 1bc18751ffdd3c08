//! Dividing a tile's walkable floors into regions that can be drawn flat.
//!
//! Invariant: a region has one area and at most one floor in a column, and two of its floors that
//! are side by side in plan view are linked. It may have holes.

use super::floors::{Floors, NONE, SIDES};
use crate::voxels::Window;

/// In place of a region: the floor is walkable, and belongs to another tile.
pub(super) const OTHER_TILE: u32 = NONE - 1;
/// In place of a region: the floor is walkable, and has none yet.
const UNCLAIMED: u32 = NONE - 2;

/// A floor, and its cell counted from the corner of the tile's window.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) floor: u32,
    pub(super) cell: [u16; 2],
}

impl Member {
    #[inline]
    pub(super) fn beyond(self, side: usize, floor: u32) -> Self {
        Self {
            floor,
            cell: [0, 1]
                .map(|axis| self.cell[axis].wrapping_add_signed(SIDES[side % 4][axis] as i16)),
        }
    }

    #[inline]
    pub(super) fn column(self, floors: &Floors) -> usize {
        usize::from(self.cell[1]) * floors.window.size[0] + usize::from(self.cell[0])
    }
}

pub(super) struct Region {
    pub(super) id: u32,
    pub(super) area: u8,
    pub(super) members: Vec<Member>,
}

pub(super) struct Regions {
    /// The region of each floor; `NONE` if it is not walkable.
    of_floors: Vec<u32>,
    regions: Vec<Region>,
}

impl Regions {
    pub(super) fn new(floors: &Floors, core: Window) -> Self {
        let window = floors.window;
        let mark = |floor| if floors.has_room(floor) { OTHER_TILE } else { NONE };
        let mut found =
            Self { of_floors: (0..floors.len() as u32).map(mark).collect(), regions: Vec::new() };
        let members = || {
            core.cells().flat_map(|cell| {
                let local = [0, 1].map(|axis| (cell[axis] - window.first[axis]) as u16);
                floors
                    .in_column(window.column(cell))
                    .map(move |floor| Member { floor, cell: local })
            })
        };
        members()
            .filter(|it| floors.has_room(it.floor))
            .for_each(|it| found.of_floors[it.floor as usize] = UNCLAIMED);
        // By column: the last floor that a region took there.
        let mut taken = vec![NONE; window.len()];
        members().for_each(|seed| {
            if found.of(seed.floor) == UNCLAIMED {
                found.grow(floors, seed, &mut taken);
            }
        });
        found
    }

    pub(super) fn list(&self) -> &[Region] {
        &self.regions
    }

    #[inline]
    pub(super) fn of(&self, floor: u32) -> u32 {
        self.of_floors.get(floor as usize).copied().unwrap_or(NONE)
    }

    fn grow(&mut self, floors: &Floors, seed: Member, taken: &mut [u32]) {
        let (id, area) = (self.regions.len() as u32, floors.get(seed.floor).area);
        let mut members = vec![seed];
        (self.of_floors[seed.floor as usize], taken[seed.column(floors)]) = (id, seed.floor);
        let mut done = 0;
        while let Some(&member) = members.get(done) {
            done += 1;
            for side in 0..4 {
                let Some(floor) =
                    floors.beyond(member.floor, side).filter(|&it| self.of(it) == UNCLAIMED)
                else {
                    continue;
                };
                let next = member.beyond(side, floor);
                if floors.get(floor).area == area && self.fits(floors, next, id, taken) {
                    (self.of_floors[floor as usize], taken[next.column(floors)]) = (id, floor);
                    members.push(next);
                }
            }
        }
        self.regions.push(Region { id, area, members });
    }

    /// Whether `member` can join region `id` without lying over, or brushing, another of its floors.
    #[inline]
    fn fits(&self, floors: &Floors, member: Member, id: u32, taken: &[u32]) -> bool {
        let (column, offsets) = (member.column(floors), floors.offsets());
        let own_at = |offset: isize| {
            Some(taken[column.wrapping_add_signed(offset)]).filter(|&it| self.of(it) == id)
        };
        let height = floors.get(member.floor).height;
        let is_level = |other: u32| (floors.get(other).height - height).abs() <= 2.0 * floors.step;
        own_at(0).is_none()
            && (0..4).all(|side| {
                own_at(offsets[side])
                    .is_none_or(|other| floors.beyond(member.floor, side) == Some(other))
                    && own_at(offsets[side] + offsets[(side + 1) % 4]).is_none_or(is_level)
            })
    }
}
