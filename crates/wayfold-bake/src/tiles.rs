//! Cutting a level into tiles, and working through them on all cores.
//!
//! Only tiles that some floor touches exist, so empty space costs nothing.

use std::collections::BTreeMap;

use crate::geometry::{self, Position, clip_to_band};
use crate::scene::Scene;
use crate::window::Window;
use crate::{Error, NamedOption, message};

/// The most columns of voxels, in tiles that have floor, that one bake may take: 43 km² at a cell of
/// 0.1 m.
pub const MAX_COLUMNS: u64 = 1 << 32;

/// Large enough that the margin adds about a sixth, and small enough to stay in a core's cache.
const TILE_CELLS: i64 = 160;
/// How many tiles are baked between two reports of progress: enough to keep all cores busy.
const BATCH: usize = if cfg!(feature = "parallel") { 64 } else { 1 };

pub(crate) struct Tile {
    /// The cells that are its own.
    pub(crate) core: Window,
    /// Those with the margin round them, which it must see to agree with its neighbours.
    pub(crate) window: Window,
    pub(crate) triangles: Vec<u32>,
    /// The triangles that a flight from it can meet, if the map is to have jumps.
    pub(crate) surroundings: Vec<u32>,
}

impl Tile {
    /// The one in this column and row, cut down to the extent of its `floor`. It has no triangles yet.
    pub(crate) fn new(key: [i64; 2], side: i64, margin: i64, [low, high]: [Position; 2]) -> Self {
        let first = [0, 1].map(|axis| (key[axis] * side).max(low[axis].floor() as i64));
        let end = [0, 1].map(|axis| ((key[axis] + 1) * side).min(high[axis].floor() as i64 + 1));
        let core = Window::between(first, end);
        Self { core, window: core.grown(margin), triangles: Vec::new(), surroundings: Vec::new() }
    }
}

pub(crate) fn too_many(cell: f64) -> Error {
    Error::too_large(message!(
        "at ",
        NamedOption::new("cell").number(cell),
        " the level's floors take more than the limit of ",
        format!("{MAX_COLUMNS} columns of voxels")
    ))
}

/// Whether a triangle comes within `margin` cells of the tile in this column and row.
pub(crate) fn is_near(
    corners: [Position; 3],
    [column, row]: [i64; 2],
    side: i64,
    margin: i64,
) -> bool {
    tiles_over(geometry::extent(corners), 1, side, margin).contains(&row)
        && columns_in_row(corners, row, side, margin).contains(&column)
}

/// The column and the row of each tile that a triangle is in.
pub(crate) fn under(corners: [Position; 3], side: i64) -> impl Iterator<Item = [i64; 2]> {
    tiles_over(geometry::extent(corners), 1, side, 0)
        .flat_map(move |row| columns_in_row(corners, row, side, 0).map(move |column| [column, row]))
}

/// The tiles that have floor, in a fixed order. Their surroundings go on for `reach` cells, if that is given.
pub(crate) fn cut(scene: &Scene, margin: i64, reach: Option<i64>) -> Result<Vec<Tile>, Error> {
    let side = TILE_CELLS.max(4 * margin);
    let is_floor = |&triangle: &usize| scene.parts[triangle].is_floor();
    let most_tiles = (MAX_COLUMNS / (side * side) as u64) as usize;

    // By row and then column: the extent of the floor in each.
    let mut floors: BTreeMap<[i64; 2], [Position; 2]> = BTreeMap::new();
    for corners in
        (0..scene.mesh.len()).filter(is_floor).map(|triangle| scene.mesh.corners(triangle))
    {
        let extent = geometry::extent(corners);
        for [column, row] in under(corners, side) {
            let held = floors.entry([row, column]).or_insert(extent);
            *held = geometry::extent(held.iter().chain(&extent).copied());
            if floors.len() > most_tiles {
                return Err(too_many(scene.settings.cell));
            }
        }
    }

    let tile = |([row, column], floor): ([i64; 2], _)| {
        ([row, column], Tile::new([column, row], side, margin, floor))
    };
    let mut tiles: BTreeMap<[i64; 2], Tile> = floors.into_iter().map(tile).collect();
    list_triangles(scene, &mut tiles, [side, margin], |tile| &mut tile.triangles);
    if let Some(reach) = reach {
        list_triangles(scene, &mut tiles, [side, reach], |tile| &mut tile.surroundings);
    }
    Ok(tiles.into_values().collect())
}

/// Adds each triangle to a `list` of each tile that it comes within `margin` cells of.
fn list_triangles(
    scene: &Scene,
    tiles: &mut BTreeMap<[i64; 2], Tile>,
    [side, margin]: [i64; 2],
    list: fn(&mut Tile) -> &mut Vec<u32>,
) {
    for triangle in 0..scene.mesh.len() {
        let corners = scene.mesh.corners(triangle);
        let rows = tiles_over(geometry::extent(corners), 1, side, margin + 1);
        let mut next_row = *rows.start();
        // Only rows that have tiles are looked at, however far a stray triangle reaches.
        while let Some((&[row, _], _)) =
            tiles.range([next_row, i64::MIN]..).next().filter(|(key, _)| rows.contains(&key[0]))
        {
            let columns = columns_in_row(corners, row, side, margin + 1);
            if !columns.is_empty() {
                let touched = tiles.range_mut([row, *columns.start()]..=[row, *columns.end()]);
                touched.for_each(|(_, tile)| list(tile).push(triangle as u32));
            }
            next_row = row + 1;
        }
    }
}

/// The rows or columns of tiles that come within `margin` cells of an extent.
fn tiles_over(
    [low, high]: [Position; 2],
    axis: usize,
    side: i64,
    margin: i64,
) -> std::ops::RangeInclusive<i64> {
    let tile = |at: f64, offset: i64| (at.floor() as i64).saturating_add(offset).div_euclid(side);
    tile(low[axis], -margin)..=tile(high[axis], margin)
}

fn columns_in_row(
    corners: [Position; 3],
    row: i64,
    side: i64,
    margin: i64,
) -> std::ops::RangeInclusive<i64> {
    let band =
        clip_to_band(corners, (row * side - margin) as f64, ((row + 1) * side + margin) as f64);
    tiles_over(geometry::extent(band.iter().copied()), 0, side, margin)
}

/// Hands the result of `job` for each tile to `take`, in order.
pub(crate) fn for_each<Tile: Sync, T: Send>(
    tiles: &[Tile],
    job: impl Fn(&Tile) -> T + Sync,
    mut take: impl FnMut(&Tile, T),
    progress: &mut dyn FnMut(f64),
) {
    let mut done = 0;
    for batch in tiles.chunks(BATCH.max(tiles.len() / 100)) {
        #[cfg(feature = "parallel")]
        let results: Vec<T> = {
            use rayon::prelude::*;
            batch.par_iter().with_max_len(1).map(&job).collect()
        };
        #[cfg(not(feature = "parallel"))]
        let results: Vec<T> = batch.iter().map(&job).collect();
        batch.iter().zip(results).for_each(|(tile, result)| take(tile, result));
        done += batch.len();
        progress(done as f64 / tiles.len() as f64);
    }
}
