//! How the time and memory of repair grow with the size of a triangle soup.

use std::hint::black_box;

use anyhow::{Context, Result};
use fastrand::Rng;
use wayfold::{Map, MeshOptions, Point, Triangles};

use crate::heap;
use crate::table::{Table, bytes, duration};
use crate::timing::Rounds;

const SIZES: [usize; 2] = [100_000, 1_000_000];
/// The side of a tile, in metres.
const TILE: f64 = 24.0;
/// Cells along a tile's side. They alternate like a chessboard, so every border has T-junctions.
const CELLS: [usize; 2] = [8, 12];
/// The share of cells that are holes.
const HOLES: f64 = 0.08;
/// How far each copy of a vertex strays on each axis: well within the default weld distance.
const JITTER: f64 = 0.005;

/// The larger soup's cost over the smaller one's.
#[derive(Clone, Copy)]
pub struct Growth {
    pub time: f64,
    pub heap: f64,
}

/// Repairs both soups and prints their table.
pub fn run(rounds: Rounds) -> Result<Growth> {
    eprintln!("repair: timing");
    let soups = SIZES.map(soup);
    let repair = |size: usize| Map::from_triangles(&soups[size], &MeshOptions::default());
    let measured = [0, 1].map(|size| heap::measure(|| repair(size)));
    let times = rounds.time(SIZES.len(), 1, |size, _| drop(black_box(repair(size))));

    let headings =
        ["Triangles", "Time", "Peak heap", "Map", "Welded", "T-junctions", "Polygons", "Islands"];
    let mut table = Table::new(&headings);
    for (size, (map, heap)) in measured.iter().enumerate() {
        let map = map.as_ref().map_err(Clone::clone)?;
        let navmesh = map.navmesh().context("the map is not a navmesh")?;
        table.row([
            SIZES[size].to_string(),
            duration(times[size].mean),
            bytes(heap.peak as f64),
            bytes(heap.kept as f64),
            navmesh.repairs().welded_vertices.to_string(),
            navmesh.repairs().t_junctions.to_string(),
            navmesh.polygons().len().to_string(),
            navmesh.islands().len().to_string(),
        ]);
    }
    println!("### Repair\n\n{table}");
    let [small, large] = measured.map(|(_, heap)| heap.peak as f64);
    Ok(Growth { time: times[1].mean / times[0].mean, heap: large / small })
}

/// A square of hilly tiles, as `count` triangles that share no vertex.
fn soup(count: usize) -> Triangles {
    let mut random = Rng::with_seed(1);
    let triangles_a_tile = (CELLS[0].pow(2) + CELLS[1].pow(2)) as f64 * (1.0 - HOLES);
    let columns = (count as f64 / triangles_a_tile).sqrt().ceil() as usize;
    let tiles = (0..).flat_map(|tile| tile_vertices(tile % columns, tile / columns, &mut random));
    let vertices = tiles.take(3 * count).collect();
    let indices = (0..count as u32).map(|triangle| [0, 1, 2].map(|corner| 3 * triangle + corner));
    Triangles::new(vertices, indices.collect())
}

/// Three vertices for each triangle of one tile.
fn tile_vertices(column: usize, row: usize, random: &mut Rng) -> Vec<Point> {
    let cells = CELLS[(column + row) % 2];
    let metres = |tile: usize, cell: usize| TILE * (tile as f64 + cell as f64 / cells as f64);
    let mut vertices = Vec::new();
    for cell in 0..cells * cells {
        if random.f64() < HOLES {
            continue;
        }
        for (right, down) in [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)] {
            let (x, z) = (metres(column, cell % cells + right), metres(row, cell / cells + down));
            let height = 4.0 * (x / 17.0).sin() * (z / 23.0).cos();
            vertices.push([x, height, z].map(|value| value + JITTER * (2.0 * random.f64() - 1.0)));
        }
    }
    vertices
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_soup_needs_welds_and_seams_and_then_holds_together() {
        let map = Map::from_triangles(&soup(2000), &MeshOptions::default()).unwrap();
        let navmesh = map.navmesh().unwrap();
        assert_eq!(navmesh.repairs().source_faces, 2000);
        assert!(navmesh.repairs().welded_vertices > 4000 && navmesh.repairs().t_junctions > 50);
        let ground: f64 = navmesh.islands().iter().map(|island| island.ground).sum();
        assert!(navmesh.islands()[0].ground > 0.98 * ground);
    }
}
