//! A map as flat arrays, for drawing. The package's `geometry.ts` says what each one holds.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::NavMesh;
#[cfg(feature = "engine")]
use wayfold::{Graph, Grid, Up};

use super::Engine;

/// Lists to be taken in turn, in the order in which they were written.
#[wasm_bindgen]
#[derive(Default)]
pub struct Lists {
    lists: Vec<Vec<f64>>,
    names: Vec<String>,
}

#[wasm_bindgen]
impl Lists {
    pub fn take(&mut self) -> Vec<f64> {
        self.lists.remove(0)
    }

    pub fn names(self) -> Vec<String> {
        self.names
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn geometry(&self) -> Lists {
        let map = self.session.world().map();
        let lists = map.navmesh().map(navmesh);
        #[cfg(feature = "engine")]
        let lists =
            lists.or_else(|| Some(grid(map.grid()?, map.up()))).or_else(|| map.graph().map(graph));
        lists.unwrap_or_default()
    }
}

fn navmesh(mesh: &NavMesh) -> Lists {
    let mut lists = vec![Vec::new(); 7];
    let [triangles, owners, corners, starts, neighbours, islands, areas] = &mut lists[..] else {
        unreachable!()
    };
    starts.push(0.0);
    for polygon in mesh.polygons() {
        for triangle in polygon.triangles() {
            triangles.extend_from_slice(triangle.as_flattened());
            owners.push(polygon.id().index() as f64);
        }
        for (corner, neighbour) in polygon.corners() {
            corners.extend_from_slice(&corner);
            neighbours.push(neighbour.map_or(-1.0, |id| id.index() as f64));
        }
        starts.push(neighbours.len() as f64);
        islands.push(polygon.island().into());
        areas.push(polygon.area().into());
    }
    Lists { lists, names: Vec::new() }
}

#[cfg(feature = "engine")]
fn grid(grid: &Grid, up: Up) -> Lists {
    let size = vec![grid.columns() as f64, grid.rows() as f64, grid.cell_size(), grid.yaw()];
    let corners = [[0, 0], [1, 0], [0, 1]].map(|cell| grid.corner(cell)).concat();
    let (mut heights, mut islands, mut areas) = (Vec::new(), Vec::new(), Vec::new());
    for row in 0..grid.rows() {
        for cell in (0..grid.columns()).map(|column| [column, row]) {
            heights.push(grid.center(cell)[if up == Up::Z { 2 } else { 1 }]);
            islands.push(grid.island(cell).map_or(-1.0, f64::from));
            areas.push(grid.area(cell).into());
        }
    }
    Lists { lists: vec![size, corners, heights, islands, areas], names: Vec::new() }
}

#[cfg(feature = "engine")]
fn graph(graph: &Graph) -> Lists {
    let (mut names, mut positions, mut islands) = (Vec::new(), Vec::new(), Vec::new());
    for node in graph.nodes() {
        names.push(node.id().to_owned());
        positions.extend_from_slice(node.position().as_slice().as_flattened());
        islands.push(node.island().into());
    }
    let (mut ends, mut costs, mut bidirectional) = (Vec::new(), Vec::new(), Vec::new());
    let (mut bends, mut bend_starts, mut restrictions) = (Vec::new(), vec![0.0], Vec::new());
    for (number, edge) in graph.edges().enumerate() {
        bends.extend_from_slice(graph.bends(number).as_flattened());
        bend_starts.push((bends.len() / 3) as f64);
        restrictions.push((edge.load_restriction as u8).into());
        ends.extend_from_slice(&[edge.from as f64, edge.to as f64]);
        costs.push(edge.cost);
        bidirectional.push(edge.bidirectional.into());
    }
    let lists =
        vec![positions, islands, ends, costs, bidirectional, bends, bend_starts, restrictions];
    Lists { lists, names }
}
