//! Small maps to draw.

use wayfold::{
    Cells, Map, MeshOptions, Network, Point, Query, SourceEdge, SourceNode, Triangles, Up, World,
};

pub type Quad = [Point; 4];

/// A level rectangle of a Y-up map.
pub fn floor([left, right]: [f64; 2], [near, far]: [f64; 2], height: f64) -> Quad {
    [[left, height, near], [left, height, far], [right, height, far], [right, height, near]]
}

pub fn triangles(quads: &[Quad]) -> Triangles {
    let firsts = (0..).step_by(4).take(quads.len());
    let indices = firsts.flat_map(|n| [[n, n + 1, n + 2], [n, n + 2, n + 3]]);
    Triangles::new(quads.concat(), indices.collect())
}

pub fn world_of(triangles: &Triangles, up: Up) -> World {
    let mut options = MeshOptions::default();
    options.up = up;
    World::new(Map::from_triangles(triangles, &options).unwrap())
}

pub fn world(quads: &[Quad]) -> World {
    world_of(&triangles(quads), Up::Y)
}

/// Island 0 from x = 0 to 10, and island 1 from x = 13 to 20.
pub fn two_islands() -> World {
    world(&[floor([0.0, 10.0], [0.0, 10.0], 0.0), floor([13.0, 20.0], [0.0, 10.0], 0.0)])
}

/// A hall at height 0, a ramp from its end at x = 20, and a way back to a gallery at height 4 over
/// the hall, from x = 6 to 14.
pub fn two_storeys() -> World {
    world(&[
        floor([0.0, 20.0], [0.0, 10.0], 0.0),
        [[20.0, 0.0, 0.0], [20.0, 0.0, 4.0], [30.0, 4.0, 4.0], [30.0, 4.0, 0.0]],
        floor([30.0, 34.0], [0.0, 16.0], 4.0),
        floor([14.0, 30.0], [12.0, 16.0], 4.0),
        floor([6.0, 14.0], [-2.0, 16.0], 4.0),
    ])
}

/// A query that asks for all that can be drawn.
pub fn query(from: Point, to: Point) -> Query {
    let mut query = Query::new(from, to);
    query.polygons = true;
    query.explain = true;
    query
}

/// A square of cells, blocked where `is_wall` says so of a column and a row.
pub fn cells(side: usize, is_wall: impl Fn(usize, usize) -> bool) -> Cells {
    Cells::new(side, (0..side * side).map(|cell| is_wall(cell % side, cell / side)).collect())
}

pub fn grid(cells: &Cells) -> World {
    World::new(Map::from_cells(cells).unwrap())
}

/// Nodes, each at its place in plan view if there are `places`, and one-way edges.
pub fn graph(ids: &[&str], places: &[[f64; 2]], edges: &[[u32; 2]]) -> World {
    let node = |(index, id): (usize, &&str)| {
        SourceNode::new(id.to_string(), places.get(index).map(|&[x, z]| [x, 0.0, z]))
    };
    let edges = edges.iter().map(|&[from, to]| SourceEdge::new(from, to, None));
    let network = Network::new(ids.iter().enumerate().map(node).collect(), edges.collect());
    World::new(Map::from_network(&network).unwrap())
}
