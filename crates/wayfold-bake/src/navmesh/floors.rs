//! The floors of a tile, linked to those that an agent can step to, and shrunk by its radius.

use crate::scene::Scene;
use crate::voxels::{Columns, Floor, Window};

pub(super) const NONE: u32 = u32::MAX;
/// The four sides of a cell, anticlockwise, as the step to the cell beyond each.
pub(super) const SIDES: [[i64; 2]; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// Distances are counted in tenths of a cell.
const STRAIGHT: u16 = 10;
const DIAGONAL: u16 = 14;

pub(super) struct Floors {
    pub(super) window: Window,
    pub(super) step: f32,
    /// Where each column's floors begin, and where the last one's end.
    starts: Vec<u32>,
    floors: Vec<Floor>,
    /// The floor beyond each side, or `NONE`.
    links: Vec<[u32; 4]>,
    /// Whether an agent's centre can be there.
    has_room: Vec<bool>,
}

impl Floors {
    /// `radius` is in cells.
    pub(super) fn new(scene: &Scene, columns: &Columns, radius: f64) -> Self {
        let window = columns.window;
        let (mut starts, mut floors) =
            (Vec::with_capacity(window.len() + 1), Vec::with_capacity(window.len()));
        for column in 0..window.len() {
            starts.push(floors.len() as u32);
            floors.extend(columns.floors(column));
        }
        starts.push(floors.len() as u32);
        let links = vec![[NONE; 4]; floors.len()];
        let mut linked =
            Self { window, step: scene.step, starts, floors, links, has_room: Vec::new() };
        linked.link(scene);
        let is_ledge = linked.ledges(scene, columns);
        linked.has_room =
            linked.shrink(&is_ledge, (radius * f64::from(STRAIGHT) - 0.01).ceil() as u16);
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

    fn link(&mut self, scene: &Scene) {
        let [width, depth] = self.window.size;
        for (y, x) in (0..depth).flat_map(|y| (0..width).map(move |x| (y, x))) {
            let column = y * width + x;
            for floor in self.in_column(column) {
                let own = *self.get(floor);
                let joins = |other: &Floor| {
                    scene.can_step([own.height, own.ceiling], [other.height, other.ceiling])
                };
                let ahead = [
                    (x + 1 < width).then_some(column + 1),
                    (y + 1 < depth).then_some(column + width),
                ];
                let found = ahead
                    .map(|column| self.in_column(column?).find(|&other| joins(self.get(other))));
                for (side, other) in found.into_iter().enumerate() {
                    if let Some(other) = other {
                        self.links[floor as usize][side] = other;
                        self.links[other as usize][side + 2] = floor;
                    }
                }
            }
        }
    }

    /// A floor beside a drop may be mostly air, since a triangle fills every cell that it touches.
    /// One whose neighbours are more than a step apart is a foothold on something too steep.
    fn ledges(&self, scene: &Scene, columns: &Columns) -> Vec<bool> {
        let (offsets, too_steep) = (self.offsets(), scene.step.max(2.0 * scene.rise));
        let mut is_ledge = vec![true; self.len()];
        for column in self.window.grown(-1).cells().map(|cell| self.window.column(cell)) {
            for floor in self.in_column(column) {
                let height = self.get(floor).height;
                let (mut low, mut high, mut is_beside_drop) = (height, height, false);
                for (side, offset) in offsets.into_iter().enumerate() {
                    match self.beyond(floor, side).map(|other| self.get(other).height) {
                        Some(other) => {
                            (low, high) = (
                                if other < low { other } else { low },
                                if other > high { other } else { high },
                            )
                        }
                        None => {
                            is_beside_drop |=
                                columns.is_drop(column.wrapping_add_signed(offset), height)
                        }
                    }
                }
                is_ledge[floor as usize] = is_beside_drop || high - low > too_steep;
            }
        }
        is_ledge
    }

    /// Which floors are at least `reach` from the rim, by a chamfer distance in two sweeps.
    fn shrink(&self, is_ledge: &[bool], reach: u16) -> Vec<bool> {
        let is_missing = |&floor: &u32| floor == NONE || is_ledge[floor as usize];
        let start = |(links, &ledge): (&[u32; 4], &bool)| {
            if ledge || links.iter().any(is_missing) { 0 } else { reach }
        };
        let mut distances: Vec<u16> = self.links.iter().zip(is_ledge).map(start).collect();
        let mut relax = |floor: usize, sides: [usize; 2]| {
            if distances[floor] == 0 {
                return;
            }
            for side in sides {
                let beside = self.links[floor][side];
                let diagonal = self
                    .beyond(beside, side + 1)
                    .map_or(reach, |it| distances[it as usize] + DIAGONAL);
                distances[floor] =
                    distances[floor].min(diagonal).min(distances[beside as usize] + STRAIGHT);
            }
        };
        (0..self.len()).for_each(|floor| relax(floor, [2, 3]));
        (0..self.len()).rev().for_each(|floor| relax(floor, [0, 1]));
        distances
            .into_iter()
            .zip(is_ledge)
            .map(|(distance, ledge)| distance >= reach && !ledge)
            .collect()
    }
}
