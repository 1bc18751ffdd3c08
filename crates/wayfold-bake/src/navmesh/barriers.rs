//! What really stops an agent near one cell of floor: the level's triangles, seen from above.

use wayfold::EdgeKind;

use super::floors::{Floors, Member, NONE};
use super::ledges::Ledges;
use crate::geometry::{self, Position};
use crate::plan::{Vec2, lerp, where_positive};
use crate::scene::Part;
use crate::voxels::{OBSTACLE_DEPTH, Touches};

/// What a height may be off by in `f32`, in metres.
const ROUNDING: f64 = 1e-3;

/// A line that the agent cannot cross.
#[derive(Clone, Copy)]
pub(super) struct Barrier {
    /// A ledge has its floor on the right.
    pub(super) ends: [Vec2; 2],
    pub(super) kind: EdgeKind,
}

/// The ground under an agent that stands in the middle of a cell.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    middle: Vec2,
    height: f64,
    slope: Vec2,
    /// What is between these heights over that slope can be stepped on.
    own_ground: [f64; 2],
    /// The first of the four blocks that hold the nine cells round it.
    first_block: [i32; 2],
}

impl Stance {
    /// Whether the same barriers are near both.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.first_block, it.height, it.slope, it.own_ground);
        key(self) == key(other) && self.slope == Vec2([0.0; 2])
    }
}

pub(super) struct Barriers<'a> {
    touches: &'a Touches<'a>,
    floors: &'a Floors,
    ledges: Ledges,
    /// For each triangle, the last search that met it.
    met_in: Vec<u32>,
    searches: u32,
}

impl<'a> Barriers<'a> {
    pub(super) fn new(touches: &'a Touches<'a>, floors: &'a Floors) -> Self {
        let (ledges, met_in) = (Ledges::new(touches), vec![0; touches.len()]);
        Self { touches, floors, ledges, met_in, searches: 0 }
    }

    pub(super) fn stance(&self, member: Member) -> Stance {
        let (cell, height) = (member.cell(), f64::from(self.floors.get(member.floor).height));
        Stance {
            middle: Vec2::middle_of(cell),
            height,
            slope: self.slope(cell, height),
            own_ground: self.own_ground(member, &self.floors.around(member)),
            first_block: self.touches.block(cell.map(|at| at - 1)),
        }
    }

    /// Fills `found` with the barriers of the triangles in the nine cells round `stance`, and more.
    pub(super) fn near(&mut self, stance: &Stance, found: &mut Vec<Barrier>) {
        found.clear();
        self.searches += 1;
        let [x, y] = stance.first_block;
        for block in [[x, y], [x + 1, y], [x, y + 1], [x + 1, y + 1]] {
            self.add_block(stance, block, found);
        }
    }

    /// Adds to the last search the barriers within `reach` of a point.
    pub(super) fn widen(
        &mut self,
        stance: &Stance,
        at: Vec2,
        reach: f64,
        found: &mut Vec<Barrier>,
    ) {
        let is_new = |block: &[i32; 2]| {
            (0..2).any(|at| !(0..2).contains(&(block[at] - stance.first_block[at])))
        };
        self.touches
            .blocks_round(at, reach)
            .filter(is_new)
            .for_each(|it| self.add_block(stance, it, found));
    }

    fn add_block(&mut self, stance: &Stance, block: [i32; 2], found: &mut Vec<Barrier>) {
        let (touches, Stance { middle, height, slope, own_ground: [down, up], .. }) =
            (self.touches, *stance);
        let rise = |at: Position| at[2] - height - slope.dot(Vec2::of(at) - middle);
        let (headroom, tilt) =
            (f64::from(touches.scene.headroom), 3.5 * (slope.0[0].abs() + slope.0[1].abs()));
        for triangle in touches
            .in_block(block, [height + down - tilt, height + headroom + tilt].map(|it| it as f32))
        {
            if std::mem::replace(&mut self.met_in[triangle as usize], self.searches)
                == self.searches
            {
                continue;
            }
            let part = touches.part(triangle);
            let low = if part == Part::Obstacle { -f64::from(OBSTACLE_DEPTH) } else { up };
            let corners = touches.corners(triangle).map(|at| [at[0], at[1], rise(at)]);
            add_slice(corners, [low, headroom], found);
            if part.is_floor() && touches.inner_sides(triangle) != 0b111 {
                for &[from, to] in self.ledges.of(touches, triangle) {
                    let ends = [from, to].map(Vec2::of);
                    if (down..=up).contains(&rise(lerp(from, to, middle.share_along(ends)))) {
                        found.push(Barrier { ends, kind: EdgeKind::Ledge });
                    }
                }
            }
        }
    }

    /// How far below and above `member` the ground that it stands on goes. On short treads, its own
    /// stairs can be more than a step away within two cells.
    fn own_ground(&self, member: Member, around: &[Member]) -> [f64; 2] {
        let (floors, step) = (self.floors, self.floors.step);
        let rise = |floor: u32| floors.get(floor).height - floors.get(member.floor).height;
        let mut range = [-f64::from(step), f64::from(step)];
        let linked =
            around.iter().filter(|next| next.floor != NONE && rise(next.floor).abs() > step / 4.0);
        for next in linked {
            let beyond = (0..4).filter_map(|side| floors.beyond(next.floor, side));
            for rise in beyond.chain([next.floor]).map(rise).map(f64::from) {
                range = [range[0].min(rise - ROUNDING), range[1].max(rise + ROUNDING)];
            }
        }
        range
    }

    /// The rise for a cell along each axis, of the floor that is at `height` in the middle of `cell`.
    fn slope(&self, cell: [i32; 2], height: f64) -> Vec2 {
        let heights = [height - ROUNDING, height + ROUNDING].map(|it| it as f32);
        let floors =
            self.touches.near_cell(cell, heights).filter(|&it| self.touches.part(it).is_floor());
        let own = floors.map(|triangle| self.touches.corners(triangle)).find(|&corners| {
            let found = geometry::height_at(corners, Vec2::middle_of(cell).0);
            found.is_some_and(|found| (found - height).abs() <= ROUNDING)
        });
        own.map(geometry::normal)
            .map_or(Vec2([0.0; 2]), |normal| Vec2::of(normal) * (-1.0 / normal[2]))
    }
}

/// Adds the outline of the part of a triangle that is between two heights.
fn add_slice(corners: [Position; 3], [low, high]: [f64; 2], found: &mut Vec<Barrier>) {
    if corners.iter().all(|at| at[2] <= low) || corners.iter().all(|at| at[2] >= high) {
        return;
    }
    let (mut outline, mut count) = ([Vec2([0.0; 2]); 6], 0);
    for [from, to] in [[0, 1], [1, 2], [2, 0]].map(|ends| ends.map(|end| corners[end])) {
        let above = where_positive([0.0, 1.0], from[2] - low, to[2] - low);
        let [start, end] = where_positive(above, high - from[2], high - to[2]);
        for share in [start, end].into_iter().filter(|_| start <= end) {
            let at = Vec2::of(if share == 1.0 { to } else { lerp(from, to, share) });
            if !outline[..count].contains(&at) {
                outline[count] = at;
                count += 1;
            }
        }
    }
    let kind =
        if corners.iter().any(|at| at[2] >= high) { EdgeKind::Wall } else { EdgeKind::Furniture };
    let sides = if count == 2 { 1 } else { count };
    let side = |at: usize| Barrier { ends: [outline[at], outline[(at + 1) % count]], kind };
    found.extend((0..sides).map(side));
}
