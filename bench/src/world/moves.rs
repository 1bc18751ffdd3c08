//! Times the move of one cart, on maps that differ in size and not in kind of ground.

use std::hint::black_box;

use anyhow::{Context, Result, ensure};
use wayfold::{
    Cells, Map, MeshOptions, PolygonMesh, Query, Searcher, Shape, Side, SourcePolygon, World,
};

use super::scattered_carts;
use crate::navmesh::Source;
use crate::polygons::Polygons;
use crate::table::{Table, duration};
use crate::timing::Rounds;

const MOVES: u64 = 1000;
const GRID_SIDES: [usize; 3] = [256, 1024, 4096];

/// The mean time of a move, in seconds.
#[derive(Clone, Copy)]
pub struct MoveTimes {
    pub alone: f64,
    /// While a snapshot from just before it lives.
    pub held: f64,
}

/// A world with one cart, and the places that it goes to in turn.
struct Mover {
    world: World,
    carts: Vec<Shape>,
    holds_snapshot: bool,
    searcher: Searcher,
    /// Asked after each move.
    query: Option<Query>,
}

/// A tenth of the mesh, and then all of it.
pub fn on_navmeshes(source: &Source, rounds: Rounds) -> Result<[MoveTimes; 2]> {
    let maps = [tenth_of(&source.polygons)?, source.wayfold()?];
    let size =
        |map: &Map| format!("{} polygons", map.navmesh().map_or(0, |it| it.polygons().len()));
    race("Moving a cart on a navmesh", maps, size, None, rounds)
}

/// A grid's bits are mended by the next query, so a query of one step is timed with each move.
pub fn on_grids(rounds: Rounds) -> Result<[MoveTimes; 3]> {
    let [small, medium, large] = GRID_SIDES.map(pillared_hall);
    let size = |map: &Map| format!("{0} × {0} cells", map.grid().map_or(0, |it| it.columns()));
    let step = Query::new([0.5, 0.0, 0.5], [1.5, 0.0, 0.5]);
    race(
        "Moving a cart on a grid, and one step",
        [small?, medium?, large?],
        size,
        Some(step),
        rounds,
    )
}

fn race<const N: usize>(
    title: &str,
    maps: [Map; N],
    size: impl Fn(&Map) -> String,
    query: Option<Query>,
    rounds: Rounds,
) -> Result<[MoveTimes; N]> {
    eprintln!("{title}");
    let mut movers = Vec::new();
    for (map, holds_snapshot) in maps.iter().flat_map(|map| [(map, false), (map, true)]) {
        let world = World::new(map.clone());
        let (carts, query) = (scattered_carts(&world, MOVES)?, query.clone());
        let mut mover = Mover { world, carts, holds_snapshot, searcher: Searcher::new(), query };
        // This pass is also the warm-up.
        (0..MOVES as usize).try_for_each(|place| mover.go(place))?;
        movers.push(mover);
    }
    let times = rounds.time(movers.len(), MOVES as usize, |mover, place| {
        black_box(&movers[mover].go(place));
    });
    let mut table =
        Table::new(&["Map", "Mean", "p99", "Mean, snapshot held", "p99, snapshot held"]);
    for (map, [alone, held]) in maps.iter().zip(times.as_chunks().0) {
        let [a, b, c, d] = [alone.mean, alone.p99, held.mean, held.p99].map(duration);
        table.row([size(map), a, b, c, d]);
    }
    println!("### {title}\n\n{table}");
    Ok(std::array::from_fn(|map| MoveTimes {
        alone: times[2 * map].mean,
        held: times[2 * map + 1].mean,
    }))
}

impl Mover {
    fn go(&mut self, place: usize) -> Result<()> {
        let _snapshot = self.holds_snapshot.then(|| self.world.clone());
        self.world.put_obstacle("cart", self.carts[place].clone())?;
        if let Some(query) = &self.query {
            black_box(&self.searcher.find_path(&self.world, query)?);
        }
        Ok(())
    }
}

/// The tenth of the polygons that lie nearest to the middle of the mesh.
fn tenth_of(mesh: &Polygons) -> Result<Map> {
    let count = mesh.vertices.len() as f32;
    let middle = [0, 2].map(|axis| mesh.vertices.iter().map(|at| at[axis] / count).sum::<f32>());
    let remoteness = |face: &[u32]| {
        let [x, _, z] = mesh.vertices[face[0] as usize];
        (x - middle[0]).abs().max((z - middle[1]).abs())
    };
    let mut faces = mesh.faces.clone();
    faces.sort_by(|a, b| remoteness(a).total_cmp(&remoteness(b)));
    faces.truncate(faces.len() / 10);
    ensure!(!faces.is_empty(), "the mesh has under ten polygons");

    let part = Polygons { vertices: mesh.vertices.clone(), faces };
    let mut polygons = PolygonMesh::default();
    polygons.vertices = part.vertices.iter().map(|at| at.map(f64::from)).collect();
    for (face, neighbours) in part.faces.iter().zip(part.neighbours()) {
        let side = |other: Option<usize>| other.map_or(Side::Wall, |it| Side::Neighbour(it as u32));
        let mut polygon = SourcePolygon::default();
        polygon.corners = face.iter().copied().zip(neighbours.into_iter().map(side)).collect();
        polygons.polygons.push(polygon);
    }
    Map::from_polygons(&polygons, &MeshOptions::default())
        .context("cutting out a tenth of the mesh")
}

/// A square with a pillar of 2 by 2 cells in every 8 by 8.
fn pillared_hall(side: usize) -> Result<Map> {
    let is_blocked = |cell: usize| cell % side % 8 >= 6 && cell / side % 8 >= 6;
    Ok(Map::from_cells(&Cells::new(side as _, (0..side * side).map(is_blocked).collect()))?)
}
