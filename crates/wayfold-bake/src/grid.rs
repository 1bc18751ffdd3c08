//! A grid of one storey: one floor from each column of voxels.

use wayfold::limits::{MAX_CELLS, MAX_GRID_SIDE};
use wayfold::{Cells, Map, Restriction};

use crate::ground::{self, Ground, Wanted};
use crate::scene::Scene;
use crate::tiles::{self, Tile};
use crate::voxels::{self, Floor};
use crate::window::Window;
use crate::{Error, Message, NamedOption, message, restrictions};

/// The share of cells with several floors above which that is worth a note.
const STOREYS_SHARE: f64 = 0.1;

struct Baked {
    /// As [`choose_floors`].
    floors: Vec<(Option<Floor>, usize)>,
    restrictions: Vec<Restriction>,
}

pub(crate) fn bake(
    scene: &Scene,
    storey: Option<f64>,
    notes: &mut Vec<Message>,
    progress: &mut dyn FnMut(f64),
) -> Result<Map, Error> {
    let tiles = tiles::cut(scene, ground::MARGIN, None)?;
    let window = window(scene, &tiles)?;
    let mut cells = Cells::new(window.size[0], vec![true; window.len()]);
    (cells.heights, cells.areas) = (vec![0.0; window.len()], vec![0; window.len()]);
    let mut clearances = vec![[0.0; 2]; window.len()];
    let (mut with_floor, mut with_several) = (0, 0);
    let mut restrictions = Vec::new();
    let take = |tile: &Tile, mut baked: Baked| {
        restrictions.append(&mut baked.restrictions);
        for cell in tile.core.cells() {
            let (floor, count) = baked.floors[tile.window.column(cell)];
            (with_floor, with_several) =
                (with_floor + usize::from(count > 0), with_several + usize::from(count > 1));
            if let Some(Floor { height, ceiling, rise, area, .. }) = floor {
                let at = window.column(cell);
                (cells.blocked[at], cells.heights[at], cells.areas[at]) = (false, height, area);
                clearances[at] = [ceiling, rise];
            }
        }
    };
    tiles::for_each(&tiles, |tile| bake_tile(scene, tile, storey), take, progress);

    block_upper_cells(&mut cells, clearances, scene);
    let Some(first) = cells.blocked.iter().position(|blocked| !blocked) else {
        return Err(match storey.filter(|_| with_floor > 0) {
            Some(height) => Error::invalid(message!(
                "there is no floor within the agent's height of ",
                NamedOption::new("floor").number(height)
            )),
            None => Error::nothing_walkable(),
        });
    };
    if storey.is_none() && with_several as f64 > STOREYS_SHARE * with_floor as f64 {
        let share = (100 * with_several as u64) / with_floor as u64;
        notes.push(message!(
            format!("{share}% of the cells have several floors, and got the lowest; "),
            NamedOption::new("floor"),
            " picks a storey"
        ));
    }
    // Counted from one of the floors, a level grid has no heights to keep.
    let level = cells.heights[first];
    for (height, &blocked) in cells.heights.iter_mut().zip(&cells.blocked) {
        *height = if blocked { 0.0 } else { *height - level };
    }
    cells.origin = scene.point([window.first[0] as f64, window.first[1] as f64, level.into()]);
    (cells.cell_size, cells.up, cells.agent) = (scene.settings.cell, scene.up, scene.agent());
    Ok(Map::from_cells(&cells)?.with_restrictions(restrictions)?)
}

/// The cells that hold all of the level's floor.
fn window(scene: &Scene, tiles: &[Tile]) -> Result<Window, Error> {
    let first =
        [0, 1].map(|axis| tiles.iter().map(|tile| tile.core.first[axis]).min().unwrap_or(0));
    let end = [0, 1].map(|axis| tiles.iter().map(|tile| tile.core.end()[axis]).max().unwrap_or(0));
    let [columns, rows] = [0, 1].map(|axis| (end[axis] - first[axis]) as u64);
    if columns.max(rows) > MAX_GRID_SIDE as u64 || columns * rows > MAX_CELLS as u64 {
        return Err(Error::too_large(message!(
            "at ",
            NamedOption::new("cell").number(scene.settings.cell),
            format!(" the grid would have {columns} by {rows} cells, "),
            format!("past the limit of {MAX_CELLS} cells and {MAX_GRID_SIDE} a side")
        )));
    }
    Ok(Window::between(first, end))
}

fn bake_tile(scene: &Scene, tile: &Tile, storey: Option<f64>) -> Baked {
    let floors = choose_floors(scene, tile, storey);
    let footing =
        |column: usize, wanted: &Wanted| floors[column].0.is_some_and(|it| wanted.is_met_by(&it));
    let ground = Ground::new(scene, tile, &footing);
    let restrictions = restrictions::find(&ground, &ground.rims());
    Baked { floors, restrictions }
}

/// For each cell of the tile's window: its floor on the storey, and how many floors it has.
fn choose_floors(scene: &Scene, tile: &Tile, storey: Option<f64>) -> Vec<(Option<Floor>, usize)> {
    let columns = voxels::voxelise(scene, tile, |_, _, _| {});
    let choose = |column| {
        let mut floors = columns.floors(column);
        let floor = match storey.map(|height| (height - scene.base) as f32) {
            None => floors.next(),
            Some(wanted) => {
                let distance = |floor: &Floor| (floor.height - wanted).abs();
                let within = floors.filter(|floor| distance(floor) <= scene.headroom);
                within.min_by(|a, b| {
                    a.may_be_ceiling
                        .cmp(&b.may_be_ceiling)
                        .then(distance(a).total_cmp(&distance(b)))
                })
            }
        };
        (floor, columns.floors(column).filter(|floor| !floor.may_be_ceiling).count())
    };
    (0..tile.window.len()).map(choose).collect()
}

/// Wherever the agent cannot step between two cells side by side, blocks the upper one. Each has
/// its ceiling and its rise in `clearances`.
fn block_upper_cells(cells: &mut Cells, clearances: Vec<[f32; 2]>, scene: &Scene) {
    let (columns, was_blocked) = (cells.columns, cells.blocked.clone());
    for at in (0..was_blocked.len()).filter(|&at| !was_blocked[at]) {
        let before = [at.checked_sub(1).filter(|_| at % columns > 0), at.checked_sub(columns)];
        for other in before.into_iter().flatten().filter(|&other| !was_blocked[other]) {
            let [one, two] = [at, other].map(|it| {
                let (height, [ceiling, rise]) = (cells.heights[it], clearances[it]);
                Floor { height, ceiling, rise, area: 0, may_be_ceiling: false }
            });
            if !(one.is_within_step(&two, scene) && one.opening(&two) >= scene.headroom) {
                cells.blocked[if one.height > two.height { at } else { other }] = true;
            }
        }
    }
}
