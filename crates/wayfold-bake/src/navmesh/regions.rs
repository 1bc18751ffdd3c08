//! Dividing a tile's walkable floors into regions that can be drawn flat.
//!
//! Invariant: a region has one area and at most one floor in a column, and two of its floors that
//! are side by side in plan view are linked. It may have holes. Its halo, the floors within the
//! agent's reach of it, is on the same storey too: so the walls of the halo can be drawn flat over the
//! region, and no wall of one storey narrows another.

use super::floors::{Floors, Member, NONE};
use crate::window::Window;

/// In place of a region: the floor is walkable, and belongs to another tile.
pub(super) const OTHER_TILE: u32 = NONE - 1;
/// In place of a region: the floor is walkable, and has none yet.
const UNCLAIMED: u32 = NONE - 2;

/// Where a region that overlaps itself is cut, as a share of its range of heights. Landings are often
/// at a half, and rounding would scatter their cells between the two parts.
const CUT: f32 = 0.47;
/// A region that rises by less than this share of a step is not worth cutting.
const FLAT: f32 = 0.25;

pub(super) struct Region {
    pub(super) id: u32,
    pub(super) area: u8,
    pub(super) members: Vec<Member>,
    /// Its links to floors outside it: a member, a side, and the floor beyond.
    pub(super) exits: Vec<(Member, usize, u32)>,
    pub(super) halo: Vec<Member>,
}

impl Region {
    /// Whether it is joined to nothing, and nowhere `span` cells wide along both axes.
    pub(super) fn is_thinner_than(&self, floors: &Floors, span: usize) -> bool {
        let run = |floor: u32, side: usize| {
            std::iter::successors(Some(floor), |&at| floors.beyond(at, side)).take(span).count()
        };
        let is_wide = |member: &Member| {
            (0..2).all(|axis| run(member.floor, axis) + run(member.floor, axis + 2) > span)
        };
        self.exits.is_empty() && !self.members.iter().any(is_wide)
    }
}

pub(super) struct Regions {
    /// The region of each floor; `NONE` if it is not walkable.
    of_floors: Vec<u32>,
    regions: Vec<Region>,
}

impl Regions {
    /// Halos are `reach` steps wide.
    pub(super) fn new(floors: &Floors, core: Window, reach: usize) -> Self {
        let mark = |floor| if floors.has_room(floor) { OTHER_TILE } else { NONE };
        let mut found =
            Self { of_floors: (0..floors.len() as u32).map(mark).collect(), regions: Vec::new() };
        floors.for_members(core, |member| {
            if floors.has_room(member.floor) {
                found.of_floors[member.floor as usize] = UNCLAIMED;
            }
        });
        let mut claims = Claims::new(floors, reach);
        floors.for_members(core, |seed| {
            if found.of(seed.floor) == UNCLAIMED {
                found.add(floors, seed, &mut claims);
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

    /// Adds the region of `seed`, within ever narrower heights until its halo is on one storey.
    fn add(&mut self, floors: &Floors, seed: Member, claims: &mut Claims) {
        let mut bounds = [f32::NEG_INFINITY, f32::INFINITY];
        loop {
            let mut region = self.grow(floors, seed, bounds, &mut claims.taken);
            if claims.spread_halo(floors, self, &mut region) {
                return self.regions.push(region);
            }
            let heights = || region.members.iter().map(|member| floors.get(member.floor).height);
            let (low, high) =
                (heights().fold(f32::MAX, f32::min), heights().fold(f32::MIN, f32::max));
            let cut = low + CUT * (high - low);
            if high - low <= FLAT * floors.step || cut <= low || cut >= high {
                return self.regions.push(region);
            }
            bounds = if floors.get(seed.floor).height <= cut { [low, cut] } else { [cut, high] };
            region.members.iter().for_each(|it| self.of_floors[it.floor as usize] = UNCLAIMED);
        }
    }

    fn grow(
        &mut self,
        floors: &Floors,
        seed: Member,
        [low, high]: [f32; 2],
        taken: &mut [u32],
    ) -> Region {
        let (id, area) = (self.regions.len() as u32, floors.get(seed.floor).area);
        let (mut members, mut exits) = (vec![seed], Vec::new());
        self.of_floors[seed.floor as usize] = id;
        taken[seed.column(floors)] = seed.floor;
        let mut done = 0;
        while let Some(&member) = members.get(done) {
            done += 1;
            for (side, floor) in floors.links(member.floor).into_iter().enumerate() {
                let owner = self.of_floors.get(floor as usize).copied().unwrap_or(id);
                if owner == id {
                    continue;
                }
                let (next, ground) = (member.beyond(side, floor), floors.get(floor));
                if owner == UNCLAIMED
                    && ground.area == area
                    && (low..=high).contains(&ground.height)
                    && self.of(taken[next.column(floors)]) != id
                    // Elsewhere than at a rim, another storey next door shows in the halo.
                    && !(floors.is_rim(floor) && self.brushes(floors, next, id, taken))
                {
                    self.of_floors[floor as usize] = id;
                    taken[next.column(floors)] = floor;
                    members.push(next);
                } else {
                    exits.push((member, side, floor));
                }
            }
        }
        Region { id, area, members, exits, halo: Vec::new() }
    }

    /// Whether `member` is beside a floor of region `id` that it is not linked to.
    #[cold]
    fn brushes(&self, floors: &Floors, member: Member, id: u32, taken: &[u32]) -> bool {
        let (column, offsets) = (member.column(floors), floors.offsets());
        let own_at = |offset: isize| {
            Some(taken[column.wrapping_add_signed(offset)]).filter(|&it| self.of(it) == id)
        };
        let height = floors.get(member.floor).height;
        let is_level = |other: u32| (floors.get(other).height - height).abs() <= 2.0 * floors.step;
        !(0..4).all(|side| {
            own_at(offsets[side])
                .is_none_or(|other| floors.beyond(member.floor, side) == Some(other))
                && own_at(offsets[side] + offsets[(side + 1) % 4]).is_none_or(is_level)
        })
    }
}

/// What the latest region has claimed.
struct Claims {
    reach: usize,
    /// Its own floor in each column.
    taken: Vec<u32>,
    /// For each floor, the last halo that it was in.
    halo_of_floors: Vec<u32>,
    /// For each column, the last halo that had a floor there.
    halo_of_columns: Vec<u32>,
    halos: u32,
}

impl Claims {
    fn new(floors: &Floors, reach: usize) -> Self {
        let columns = floors.window.len();
        let (halo_of_floors, halo_of_columns) = (vec![0; floors.len()], vec![0; columns]);
        Self { reach, taken: vec![NONE; columns], halo_of_floors, halo_of_columns, halos: 0 }
    }

    /// Finds the region's halo, which has the nearest floor of each column, and says whether no other
    /// was in reach.
    fn spread_halo(&mut self, floors: &Floors, regions: &Regions, region: &mut Region) -> bool {
        self.halos += 1;
        let (id, halo, mut is_flat) = (region.id, &mut region.halo, true);
        let mut enter = |member: Member, halo: &mut Vec<Member>| {
            let met = &mut self.halo_of_floors[member.floor as usize];
            if regions.of(member.floor) != id && std::mem::replace(met, self.halos) != self.halos {
                let column = member.column(floors);
                let earlier = std::mem::replace(&mut self.halo_of_columns[column], self.halos);
                let is_alone = earlier != self.halos && regions.of(self.taken[column]) != id;
                is_flat &= is_alone;
                halo.extend(is_alone.then_some(member));
            }
        };
        region
            .exits
            .iter()
            .for_each(|&(member, side, floor)| enter(member.beyond(side, floor), halo));
        let mut done = 0;
        for _ in 1..self.reach {
            for at in std::mem::replace(&mut done, halo.len())..halo.len() {
                for side in 0..4 {
                    if let Some(floor) = floors.beyond(halo[at].floor, side) {
                        enter(halo[at].beyond(side, floor), halo);
                    }
                }
            }
        }
        is_flat
    }
}
