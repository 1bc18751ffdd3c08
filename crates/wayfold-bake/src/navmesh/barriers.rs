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

    /// Fills `found` with the barriers of the triangles in the nine cells round `member`.
    pub(super) fn near(&mut self, member: Member, found: &mut Vec<Barrier>) -> Stance {
        let (height, around) =
            (f64::from(self.floors.get(member.floor).height), self.floors.around(member));
        let stance = Stance {
            middle: Vec2::middle_of(member.cell()),
            height,
            slope: self.slope(member.cell(), height),
            own_ground: self.own_ground(member, &around),
        };
        found.clear();
        self.searches += 1;
        for next in around.iter().filter(|next| next.floor == NONE) {
            self.add_cell(&stance, next.cell(), true, found);
        }
        for next in around.iter().filter(|next| next.floor != NONE) {
            self.add_cell(&stance, next.cell(), false, found);
        }
        stance
    }

    /// Adds to the last search the barriers within `reach` of a point, if that is past the nine cells.
    pub(super) fn widen(
        &mut self,
        stance: &Stance,
        at: Vec2,
        reach: f64,
        found: &mut Vec<Barrier>,
    ) {
        let ([left, bottom], [right, top]) =
            ((at - Vec2([reach; 2])).cell(), (at + Vec2([reach; 2])).cell());
        let middle = stance.middle.cell();
        for y in bottom..=top {
            for x in (left..=right).filter(|x| x.abs_diff(middle[0]).max(y.abs_diff(middle[1])) > 1)
            {
                self.add_cell(stance, [x, y], true, found);
            }
        }
    }

    fn add_cell(
        &mut self,
        stance: &Stance,
        cell: [i32; 2],
        may_block: bool,
        found: &mut Vec<Barrier>,
    ) {
        let (touches, Stance { middle, height, slope, own_ground: [down, up] }) =
            (self.touches, *stance);
        let rise = |at: Position| at[2] - height - slope.dot(Vec2::of(at) - middle);
        let (headroom, tilt) =
            (f64::from(touches.scene.headroom), 2.5 * (slope.0[0].abs() + slope.0[1].abs()));
        for triangle in touches
            .in_cell(cell, [height + down - tilt, height + headroom + tilt].map(|it| it as f32))
        {
            if std::mem::replace(&mut self.met_in[triangle as usize], self.searches)
                == self.searches
            {
                continue;
            }
            let part = touches.part(triangle);
            if may_block {
                let low = if part == Part::Obstacle { -f64::from(OBSTACLE_DEPTH) } else { up };
                let corners = touches.corners(triangle).map(|at| [at[0], at[1], rise(at)]);
                add_slice(corners, [low, headroom], found);
            }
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
            self.touches.in_cell(cell, heights).filter(|&it| self.touches.part(it).is_floor());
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
