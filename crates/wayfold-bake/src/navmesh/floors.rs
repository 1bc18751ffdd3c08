//! The floors of a tile, linked to those that an agent can step to.

use super::treads;
use crate::sort::sort_by;
use crate::voxels::{Columns, Floor, Touches};
use crate::window::Window;

pub(super) const NONE: u32 = u32::MAX;
/// The four sides of a cell, anticlockwise, as the step to the cell beyond each.
pub(super) const SIDES: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// A floor beside a drop may be mostly air, since a triangle fills every cell that it touches. A
/// radius of this many cells trims that off.
const RADIUS_OVER_AIR: f64 = 2.0;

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
    pub(super) fn cell(self) -> [i32; 2] {
        self.cell.map(i32::from)
    }

    #[inline]
    pub(super) fn column(self, floors: &Floors) -> usize {
        usize::from(self.cell[1]) * floors.window.size[0] + usize::from(self.cell[0])
    }
}

pub(super) struct Floors {
    pub(super) window: Window,
    pub(super) step: f32,
    /// Where each column's floors begin, and where the last one's end.
    starts: Vec<u32>,
    floors: Vec<Floor>,
    /// The floor beyond each side, or `NONE`.
    links: Vec<[u32; 4]>,
    /// Whether the navmesh may cover it.
    has_room: Vec<bool>,
    /// The floors that lack a link on some side, but for footholds.
    rims: Vec<Member>,
}

impl Floors {
    /// `radius` is in cells.
    pub(super) fn new(touches: &Touches, columns: &Columns, radius: f64) -> Self {
        let window = columns.window;
        let (mut starts, mut floors) =
            (Vec::with_capacity(window.len() + 1), Vec::with_capacity(columns.span_count()));
        for column in 0..window.len() {
            starts.push(floors.len() as u32);
            columns.floors(column).for_each(|floor| floors.push(floor));
        }
        starts.push(floors.len() as u32);
        let (links, has_room) = (vec![[NONE; 4]; floors.len()], vec![true; floors.len()]);
        let step = touches.scene.step;
        let mut linked = Self { window, step, starts, floors, links, has_room, rims: Vec::new() };
        let steep = linked.link(touches);
        linked.drop_footholds(touches, steep);
        linked.rims = linked.find_rims();
        if radius < RADIUS_OVER_AIR {
            linked.drop_ledges(columns);
        }
        linked
    }

    pub(super) fn len(&self) -> usize {
        self.floors.len()
    }

    #[inline]
    pub(super) fn in_column(&self, column: usize) -> std::ops::Range<u32> {
        self.starts[column]..self.starts[column + 1]
    }

    #[inline]
    pub(super) fn get(&self, floor: u32) -> &Floor {
        &self.floors[floor as usize]
    }

    /// The floor beyond a side, whether or not the agent has room there.
    #[inline]
    pub(super) fn beyond(&self, floor: u32, side: usize) -> Option<u32> {
        Some(self.links[floor as usize][side % 4]).filter(|&next| next != NONE)
    }

    #[inline]
    pub(super) fn has_room(&self, floor: u32) -> bool {
        self.has_room[floor as usize]
    }

    /// What a step beyond each side adds to a column's number.
    pub(super) fn offsets(&self) -> [isize; 4] {
        SIDES.map(|[x, y]| (x + y * self.window.size[0] as i64) as isize)
    }

    pub(super) fn rims(&self) -> impl Iterator<Item = Member> {
        self.rims.iter().copied()
    }

    /// Whether the window hides some of the cells round `member`.
    pub(super) fn is_on_window_rim(&self, member: Member) -> bool {
        (0..2).any(|axis| !(1..self.window.size[axis] - 1).contains(&member.cell[axis].into()))
    }

    /// The cell of `member` and the eight round it, each with the floor that it is linked to there, or `NONE`.
    pub(super) fn around(&self, member: Member) -> [Member; 9] {
        let mut around = [member; 9];
        for side in 0..4 {
            let by = |first, then| self.beyond(self.beyond(member.floor, first)?, then);
            let beside = member.beyond(side, self.links[member.floor as usize][side]);
            let corner =
                beside.beyond(side + 1, by(side, side + 1).or(by(side + 1, side)).unwrap_or(NONE));
            (around[2 * side], around[2 * side + 1]) = (beside, corner);
        }
        around
    }

    fn find_rims(&self) -> Vec<Member> {
        let (width, mut column) = (self.window.size[0], 0);
        let rims =
            (0..self.len() as u32).filter(|&floor| self.is_rim(floor) && self.has_room(floor));
        let member = |floor| {
            column += self.starts[column + 1..].iter().take_while(|&&start| start <= floor).count();
            Member { floor, cell: [(column % width) as u16, (column / width) as u16] }
        };
        rims.map(member).collect()
    }

    /// The floor beyond each side, or `NONE`.
    #[inline]
    pub(super) fn links(&self, floor: u32) -> [u32; 4] {
        self.links[floor as usize]
    }

    /// Whether it lacks a link on some side.
    #[inline]
    pub(super) fn is_rim(&self, floor: u32) -> bool {
        self.links[floor as usize].iter().fold(false, |any, &link| any | (link == NONE))
    }

    /// Calls `visit` with each floor in a part of the window, row by row.
    #[inline]
    pub(super) fn for_members(&self, part: Window, mut visit: impl FnMut(Member)) {
        let [left, bottom] =
            [0, 1].map(|axis| (part.first[axis] - self.window.first[axis]) as usize);
        for y in bottom..bottom + part.size[1] {
            for x in left..left + part.size[0] {
                for floor in self.in_column(y * self.window.size[0] + x) {
                    visit(Member { floor, cell: [x as u16, y as u16] });
                }
            }
        }
    }

    /// Returns the floors that rise enough toward a neighbour to be footholds, some more than once.
    fn link(&mut self, touches: &Touches) -> Vec<Member> {
        let (scene, [width, depth]) = (touches.scene, self.window.size);
        let (half_too_steep, mut steep) = (too_steep(touches) / 2.0, Vec::new());
        let (plain, headroom) = (scene.climb.min(half_too_steep), scene.headroom);
        let mut links = std::mem::take(&mut self.links);
        for (side, offset) in [(0, 1), (1, width)] {
            for y in 0..depth.saturating_sub(side) {
                let row = |first: usize| self.starts[first..first + width + side].windows(2);
                for (x, (here, there)) in row(y * width).zip(row(y * width + offset)).enumerate() {
                    let (mut floor, mut next) = (here[0], there[0]);
                    // Both go upward, and a floor can be linked only to one that it overlaps.
                    while floor < here[1] && next < there[1] {
                        let (own, other) = (self.get(floor), self.get(next));
                        let rise = (other.height - own.height).abs();
                        let mut climbs = || {
                            let member = Member { floor, cell: [x as u16, y as u16] };
                            let ends = [member, member.beyond(side, next)];
                            let climbs =
                                own.is_within_step(other, scene) || self.has_treads(touches, ends);
                            if climbs && rise > half_too_steep {
                                steep.extend(ends);
                            }
                            climbs
                        };
                        if own.opening(other) >= headroom && (rise <= plain || climbs()) {
                            links[floor as usize][side] = next;
                            links[next as usize][side + 2] = floor;
                            (floor, next) = (floor + 1, next + 1);
                        } else if own.ceiling < other.ceiling {
                            floor += 1;
                        } else {
                            next += 1;
                        }
                    }
                }
            }
        }
        self.links = links;
        steep
    }

    /// Whether short treads join two floors that are more than a step apart.
    #[cold]
    fn has_treads(&self, touches: &Touches, mut ends: [Member; 2]) -> bool {
        let height = |end: Member| self.get(end.floor).height;
        if height(ends[0]) > height(ends[1]) {
            ends.reverse();
        }
        let heights @ [low, high] = ends.map(height);
        high - low <= touches.scene.headroom / 2.0
            && treads::lead_up(touches, ends[1].cell(), heights)
    }

    /// A floor whose neighbours are more than a step apart is a tread, or else a mere foothold on
    /// something too steep.
    fn drop_footholds(&mut self, touches: &Touches, mut suspects: Vec<Member>) {
        sort_by(&mut suspects, |a, b| a.floor.cmp(&b.floor));
        suspects.dedup_by_key(|member| member.floor);
        suspects.retain(|member| {
            let own = self.get(member.floor).height;
            let beyond = (0..4).filter_map(|side| self.beyond(member.floor, side));
            let heights = beyond.map(|floor| self.get(floor).height);
            let (low, high) =
                heights.fold((own, own), |(low, high), it| (low.min(it), high.max(it)));
            high - low > too_steep(touches) && !treads::holds_a_foot(touches, member.cell(), own)
        });
        for Member { floor, .. } in suspects {
            self.has_room[floor as usize] = false;
            let links = std::mem::replace(&mut self.links[floor as usize], [NONE; 4]);
            for (side, beyond) in links.into_iter().enumerate().filter(|(_, it)| *it != NONE) {
                self.links[beyond as usize][(side + 2) % 4] = NONE;
            }
        }
    }

    fn drop_ledges(&mut self, columns: &Columns) {
        for &member in &self.rims {
            let is_drop = |side: usize| {
                let beyond = member.beyond(side, NONE);
                self.beyond(member.floor, side).is_none()
                    && columns.is_drop(beyond.column(self), self.get(member.floor).height)
            };
            self.has_room[member.floor as usize] =
                !self.is_on_window_rim(member) && !(0..4).any(is_drop);
        }
    }
}

/// The greatest difference in height between a floor's neighbours that needs no looking into.
fn too_steep(touches: &Touches) -> f32 {
    touches.scene.step.max(2.0 * touches.scene.rise)
}
