//! Baking through the public API.

mod agents;
mod buildings;
mod facing;
mod grids;
mod jumps;
mod navmeshes;
mod openings;
mod pieces;
mod random_jumps;
mod random_levels;
mod refusals;
mod restrictions;
mod shapes;
mod snapping;

use wayfold::{Map, Path, Point, Query, Route, Searcher, World};
use wayfold_bake::{BakeOptions, bake};

use shapes::Shapes;

fn baked(shapes: &Shapes, change: impl FnOnce(&mut BakeOptions)) -> Map {
    let mut options = BakeOptions::default();
    change(&mut options);
    bake(&shapes.level(), &options).unwrap().map
}

fn navmesh(shapes: &Shapes) -> Map {
    baked(shapes, |_| {})
}

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WAYFOLD_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

fn route(map: &Map, from: Point, to: Point) -> Route {
    Searcher::new().find_path(&World::new(map.clone()), &Query::new(from, to)).unwrap()
}

/// The route's status: `complete`, or the code of its reason.
fn status(map: &Map, from: Point, to: Point) -> &'static str {
    route(map, from, to).reason().map_or("complete", |reason| reason.code())
}

#[track_caller]
fn path(map: &Map, from: Point, to: Point) -> Path {
    match route(map, from, to) {
        Route::Complete(path) => path,
        other => panic!("no route from {from:?} to {to:?}: {other:?}"),
    }
}
