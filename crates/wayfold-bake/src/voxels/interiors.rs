//! Filling the insides of closed solids, so that the ground under a crate is not floor.
//!
//! Going down the middle of a column, a solid is entered by a face that points up and left by one
//! that points down; a room is the other way round. Where shells nest, the smallest decides: a room
//! in a building is hollow, and a crate in that room is solid again. A solid whose faces cannot be
//! trusted is entered and left by turns.

use super::columns::{Columns, Span};
use crate::geometry::{self, Position};
use crate::scene::{Part, Scene};
use crate::sort::sort_by;
use crate::tiles::Tile;

/// Faces of one shell this near in height, in metres, are the two faces of one sheet.
const SAME_SHEET: f32 = 1e-3;

#[derive(Clone, Copy)]
struct Crossing {
    height: f32,
    shell: u32,
    enters: bool,
    /// The one found before it in the same column.
    earlier: u32,
}

pub(super) fn fill(scene: &Scene, tile: &Tile, columns: &mut Columns) {
    fill_tubes(scene, tile, columns);
    fill_shells(scene, tile, columns);
}

fn fill_tubes(scene: &Scene, tile: &Tile, columns: &mut Columns) {
    for tube in &scene.shells.tubes {
        let [low, high] = tube.extent;
        let within = |axis: usize| tile.window.clamp(axis, middles_in(low[axis], high[axis]));
        if within(0).next().is_none() {
            continue;
        }
        let solid = Span::new([low[2] as f32, high[2] as f32], 0.0, 0.0, Part::Solid);
        for row in within(1) {
            let mut walls = Vec::from_iter(tube.crossings(row as f64 + 0.5));
            sort_by(&mut walls, f64::total_cmp);
            for pair in walls.chunks_exact(2) {
                for x in tile.window.clamp(0, middles_in(pair[0], pair[1])) {
                    columns.add(tile.window.column([x, row]), solid);
                }
            }
        }
    }
}

/// The first and the last cell whose middles are from one place up to another.
fn middles_in(from: f64, to: f64) -> [i64; 2] {
    [(from - 0.5).ceil() as i64, (to - 0.5).ceil() as i64 - 1]
}

fn fill_shells(scene: &Scene, tile: &Tile, columns: &mut Columns) {
    let volume = |shell: u32| scene.shells.list[shell as usize].volume;
    let closed = || {
        tile.triangles.iter().filter_map(|&it| Some((it as usize, scene.shells.of(it as usize)?)))
    };
    if !closed().any(|(_, shell)| volume(shell) > 0.0) {
        return;
    }
    let mut latest = vec![u32::MAX; tile.window.len()];
    let mut crossings = Vec::new();
    for (triangle, shell) in closed() {
        let corners = scene.mesh.corners(triangle);
        let enters = (geometry::normal(corners)[2] > 0.0) == (volume(shell) > 0.0);
        cover(corners, tile, |column, height| {
            let earlier = std::mem::replace(&mut latest[column], crossings.len() as u32);
            crossings.push(Crossing { height, shell, enters, earlier });
        });
    }

    let (mut stack, mut within) = (Vec::<Crossing>::new(), Vec::new());
    for (column, &last) in latest.iter().enumerate() {
        stack.clear();
        stack.extend(std::iter::successors(crossings.get(last as usize), |it| {
            crossings.get(it.earlier as usize)
        }));
        orient(scene, &mut stack);
        sort_by(&mut stack, |a, b| b.height.total_cmp(&a.height).then(b.enters.cmp(&a.enters)));
        within.clear();
        for pair in stack.windows(2) {
            if pair[0].enters {
                within.push(pair[0].shell);
            } else if let Some(at) = within.iter().position(|&shell| shell == pair[0].shell) {
                within.swap_remove(at);
            }
            let innermost = within
                .iter()
                .map(|&shell| volume(shell))
                .min_by(|a, b| a.abs().total_cmp(&b.abs()));
            // A gap with no headroom is filled already.
            let is_base = scene.shells.list[pair[1].shell as usize].base.is_some();
            if innermost > Some(0.0)
                && (is_base || pair[0].height - pair[1].height >= scene.headroom)
            {
                columns.add(
                    column,
                    Span::new([pair[1].height, pair[0].height], 0.0, 0.0, Part::Solid),
                );
            }
        }
    }
}

/// Works out which way one column crosses the shells that are not oriented, and adds their bases.
fn orient(scene: &Scene, stack: &mut Vec<Crossing>) {
    let shell = |crossing: &Crossing| scene.shells.list[crossing.shell as usize];
    if stack.iter().all(|crossing| shell(crossing).is_oriented) {
        return;
    }
    sort_by(stack, |a, b| a.shell.cmp(&b.shell).then(b.height.total_cmp(&a.height)));
    stack.dedup_by(|lower, upper| {
        !shell(lower).is_oriented
            && lower.shell == upper.shell
            && upper.height - lower.height <= SAME_SHEET
    });
    let mut bases = Vec::new();
    for own in stack.chunk_by_mut(|a, b| a.shell == b.shell).filter(|it| !shell(&it[0]).is_oriented)
    {
        own.iter_mut().enumerate().for_each(|(at, crossing)| crossing.enters = at % 2 == 0);
        let last = own[own.len() - 1];
        if last.enters {
            let height = shell(&last).base.map_or(last.height, |base| base.min(last.height));
            bases.push(Crossing { height, enters: false, ..last });
        }
    }
    stack.append(&mut bases);
}

/// Calls `found` with each column whose middle the triangle covers, and its height there. A middle
/// on an edge that two triangles share goes to exactly one of them.
fn cover(mut corners: [Position; 3], tile: &Tile, mut found: impl FnMut(usize, f32)) {
    // With every edge taken upward, both of its triangles work out the same crossing.
    sort_by(&mut corners, |a, b| a[1].total_cmp(&b[1]).then(a[0].total_cmp(&b[0])));
    let [bottom, middle, top] = corners;
    for row in tile.window.clamp(1, middles_in(bottom[1], top[1])) {
        let y = row as f64 + 0.5;
        let cross = |from: Position, to: Position| {
            let share = (y - from[1]) / (to[1] - from[1]);
            [0, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
        };
        let (one, other) = (
            cross(bottom, top),
            if y < middle[1] { cross(bottom, middle) } else { cross(middle, top) },
        );
        let [left, right] = if one[0] <= other[0] { [one, other] } else { [other, one] };
        for x in tile.window.clamp(0, middles_in(left[0], right[0])) {
            let share = (x as f64 + 0.5 - left[0]) / (right[0] - left[0]);
            found(tile.window.column([x, row]), (left[1] + (right[1] - left[1]) * share) as f32);
        }
    }
}
