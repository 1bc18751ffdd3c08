//! Dividing a tile's walkable floors into regions that can be drawn flat.
//!
//! Invariant: a region has one area and at most one floor in a column, and two of its floors that
//! are side by side in plan view are linked. It may have holes. Where storeys overlap, it keeps to
//! one of them for [`HALO`] cells past its border too, since that border strays when it is simplified.

use super::floors::{Floors, NONE, SIDES};
use crate::voxels::Window;

/// In place of a region: the floor is walkable, and belongs to another tile.
pub(super) const OTHER_TILE: u32 = NONE - 1;
/// In place of a region: the floor is walkable, and has none yet.
const UNCLAIMED: u32 = NONE - 2;

/// How many steps past its border a region must still be on one storey.
const HALO: usize = 3;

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
        let mut claims = Claims::new(floors);
        members().for_each(|seed| {
            if found.of(seed.floor) == UNCLAIMED {
                found.grow(floors, seed, &mut claims);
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

    fn grow(&mut self, floors: &Floors, seed: Member, claims: &mut Claims) {
        let (id, area) = (self.regions.len() as u32, floors.get(seed.floor).area);
        let mut members = vec![seed];
        self.of_floors[seed.floor as usize] = id;
        claims.take(floors, seed, id);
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
                if floors.get(floor).area == area
                    && self.fits(floors, next, id, &claims.taken)
                    && claims.allow(floors, next, id)
                {
                    self.of_floors[floor as usize] = id;
                    claims.take(floors, next, id);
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

/// What the latest region to come to each column has there.
struct Claims {
    /// Its own floor.
    taken: Vec<u32>,
    /// Its id, and the floor that is in its halo. Kept only near columns with several floors.
    halos: Vec<(u32, u32)>,
    is_near_storeys: Vec<bool>,
}

impl Claims {
    fn new(floors: &Floors) -> Self {
        let (count, width) = (floors.window.len(), floors.window.size[0]);
        let mut is_near_storeys = vec![false; count];
        let mut halos = Vec::new();
        for column in (0..count).filter(|&column| floors.in_column(column).len() > 1) {
            halos.resize(count, (NONE, NONE));
            for row in 0..=2 * HALO {
                let end = (column + row * width + HALO + 1).saturating_sub(HALO * width).min(count);
                is_near_storeys[end.saturating_sub(2 * HALO + 1)..end].fill(true);
            }
        }
        Self { taken: vec![NONE; count], halos, is_near_storeys }
    }

    /// Whether the halo of `member` is on the same storey as that of region `id`.
    #[inline]
    fn allow(&self, floors: &Floors, member: Member, id: u32) -> bool {
        let mut agrees = true;
        if self.is_near_storeys[member.column(floors)] {
            for_halo(floors, member, |column, floor| {
                agrees &= self.halos[column].0 != id || self.halos[column].1 == floor;
            });
        }
        agrees
    }

    #[inline]
    fn take(&mut self, floors: &Floors, member: Member, id: u32) {
        self.taken[member.column(floors)] = member.floor;
        if self.is_near_storeys[member.column(floors)] {
            for_halo(floors, member, |column, floor| self.halos[column] = (id, floor));
        }
    }
}

/// Calls `visit` with the column and floor of `member`, and of the cells up to [`HALO`] steps from
/// it, straight on or with one turn to the left.
#[inline]
fn for_halo(floors: &Floors, member: Member, mut visit: impl FnMut(usize, u32)) {
    let (offsets, own) = (floors.offsets(), (member.column(floors), member.floor));
    let step = |(column, floor): (usize, u32), side: usize| {
        Some((column.wrapping_add_signed(offsets[side % 4]), floors.beyond(floor, side)?))
    };
    visit(own.0, own.1);
    for side in 0..4 {
        let mut ahead = own;
        for gone in 1..=HALO {
            let Some(next) = step(ahead, side) else { break };
            ahead = next;
            visit(ahead.0, ahead.1);
            let mut aside = ahead;
            for _ in gone..HALO {
                let Some(next) = step(aside, side + 1) else { break };
                aside = next;
                visit(aside.0, aside.1);
            }
        }
    }
}
