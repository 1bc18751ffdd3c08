//! Following the border of a region, one side of a cell at a time, with the region on the left.

use super::floors::{Floors, Member, NONE};
use super::regions::{OTHER_TILE, Region, Regions};

/// What is across a stretch of border.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Across {
    Wall,
    Region(u32),
    /// The side of the tile, and the area there. Each change makes a vertex in both tiles.
    Tile(u8, u8),
}

/// One side of one cell.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    /// Where it starts, from the corner of the tile's window.
    pub(super) start: [i32; 2],
    /// The side of a cell that it heads toward.
    pub(super) heading: u8,
    pub(super) across: Across,
    /// Whether it starts where the region across touches itself by a corner only. That region's
    /// border goes on another way from there, so neither may simplify past it.
    pub(super) is_at_pinch: bool,
    /// Whether the region is deep enough here, on the left and on the right, for the border to
    /// stray into it without meeting another border.
    pub(super) is_deep: [bool; 2],
}

/// The region's outer border and those of its holes. `traced` has a bit for each side of each floor.
pub(super) fn trace(
    floors: &Floors,
    regions: &Regions,
    region: &Region,
    traced: &mut [u8],
) -> Vec<Vec<Stretch>> {
    let tracer = Tracer { floors, regions };
    let mut outlines = Vec::new();
    for &member in &region.members {
        for (side, beyond) in floors.links(member.floor).into_iter().enumerate() {
            if regions.of(beyond) != region.id && traced[member.floor as usize] >> side & 1 == 0 {
                outlines.push(tracer.follow(member, side, traced));
            }
        }
    }
    outlines
}

struct Tracer<'a> {
    floors: &'a Floors,
    regions: &'a Regions,
}

impl Tracer<'_> {
    /// The floor beyond a side, if it is in the same region.
    #[inline]
    fn within(&self, floor: u32, side: usize) -> Option<u32> {
        self.floors
            .beyond(floor, side)
            .filter(|&next| self.regions.of(next) == self.regions.of(floor))
    }

    fn follow(&self, mut member: Member, mut side: usize, traced: &mut [u8]) -> Vec<Stretch> {
        let mut outline = Vec::new();
        while traced[member.floor as usize] >> side & 1 == 0 {
            traced[member.floor as usize] |= 1 << side;
            outline.push(self.stretch(member, side));
            let heading = (side + 1) % 4;
            (member, side) =
                match self.within(member.floor, heading).map(|it| member.beyond(heading, it)) {
                    None => (member, heading),
                    Some(ahead) => match self.within(ahead.floor, side) {
                        None => (ahead, side),
                        Some(round) => (ahead.beyond(side, round), (side + 3) % 4),
                    },
                };
        }
        outline
    }

    /// Whether one region is beyond both `side` and the side before, but not round the corner.
    fn is_pinch(&self, floor: u32, side: usize, beyond: u32) -> bool {
        let round = self.within(beyond, side + 3).and_then(|corner| self.within(corner, side + 2));
        self.floors.beyond(floor, side + 3).is_some_and(|before| {
            self.regions.of(before) == self.regions.of(beyond) && round != Some(before)
        })
    }

    fn stretch(&self, Member { floor, cell: [x, y] }: Member, side: usize) -> Stretch {
        let beyond = self.floors.beyond(floor, side).unwrap_or(NONE);
        let across = match self.regions.of(beyond) {
            NONE => Across::Wall,
            OTHER_TILE => Across::Tile(side as u8, self.floors.get(beyond).area),
            region => Across::Region(region),
        };
        let within = |floor, side| self.within(floor, side);
        let [right, up] = [[1, 0], [1, 1], [0, 1], [0, 0]][side];
        Stretch {
            start: [i32::from(x) + right, i32::from(y) + up],
            heading: (side as u8 + 1) % 4,
            across,
            is_at_pinch: matches!(across, Across::Region(_)) && self.is_pinch(floor, side, beyond),
            is_deep: [
                is_deep(floor, side + 2, within),
                across != Across::Wall && is_deep(beyond, side, within),
            ],
        }
    }
}

/// Whether `step` leads on from `floor` for two more cells toward `side`, and to both sides there.
fn is_deep(floor: u32, side: usize, step: impl Fn(u32, usize) -> Option<u32>) -> bool {
    let inner = step(floor, side).and_then(|next| step(next, side));
    inner.is_some_and(|inner| [1, 3].into_iter().all(|turn| step(inner, side + turn).is_some()))
}
