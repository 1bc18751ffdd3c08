//! Small maps and shorthands that the tests share.

use wayfold::{
    IndexKind, IndexOptions, Map, MeshOptions, Path, Point, Query, Route, Searcher, Triangles,
    World,
};

pub fn soup(triangles: impl IntoIterator<Item = [Point; 3]>) -> Triangles {
    let vertices: Vec<Point> = triangles.into_iter().flatten().collect();
    let indices =
        (0..vertices.len() as u32 / 3).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    Triangles::new(vertices, indices)
}

pub fn quad([a, b, c, d]: [Point; 4]) -> [[Point; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

/// A level rectangle between two corners in plan view.
pub fn floor([x0, z0]: [f64; 2], [x1, z1]: [f64; 2], y: f64) -> [[Point; 3]; 2] {
    quad([[x0, y, z0], [x0, y, z1], [x1, y, z1], [x1, y, z0]])
}

/// A square metre of floor for each `.`; rows run along z.
pub fn drawn(rows: &[&str]) -> Map {
    let cells = rows.iter().zip(0..).flat_map(|(row, z)| {
        row.chars().zip(0..).filter(|(cell, _)| *cell == '.').map(move |(_, x)| (x, z))
    });
    let floors = cells.map(|(x, z): (i32, i32)| [x, z].map(f64::from));
    map(floors.flat_map(|[x, z]| floor([x, z], [x + 1.0, z + 1.0], 0.0)))
}

pub fn map(triangles: impl IntoIterator<Item = [Point; 3]>) -> Map {
    Map::from_triangles(&soup(triangles), &MeshOptions::default()).unwrap()
}

pub fn route(map: &Map, query: &Query) -> Route {
    Searcher::new().find_path(&World::new(map.clone()), query).unwrap()
}

pub fn path(map: &Map, from: Point, to: Point) -> Path {
    match route(map, &Query::new(from, to)) {
        Route::Complete(path) => path,
        other => panic!("no complete route from {from:?} to {to:?}: {other:?}"),
    }
}

/// The map with each index that suits it, as its memory gets less.
pub fn indexed(map: &Map) -> Vec<Map> {
    let labelled = map.with_index(&IndexOptions::default()).unwrap();
    let (mut maps, mut options) = (vec![labelled], IndexOptions::default());
    while let Some(last) = maps[maps.len() - 1].index().filter(|it| it.kind == IndexKind::HubLabels)
    {
        options.memory_budget = last.bytes - 1;
        maps.push(map.with_index(&options).unwrap());
        assert!(maps[maps.len() - 1].index().is_none_or(|it| it.bytes <= options.memory_budget));
    }
    maps
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_points(found: &[Point], expected: &[Point]) {
    let is_near = |(a, b): (&f64, &f64)| (a - b).abs() < 1e-9;
    let same = found.as_flattened().iter().zip(expected.as_flattened()).all(is_near);
    assert!(same && found.len() == expected.len(), "{found:?} is not {expected:?}");
}
