//! Maps that take pieces.

mod afresh;
mod carrying;
mod enclosing;
mod handling;

use std::collections::BTreeMap;

use wayfold::{Map, Point, Query, Route, Searcher, World};
use wayfold_bake::{BakeOptions, bake_editable};

use crate::shapes::Shapes;

/// A world, and the pieces that it should have.
struct Site {
    world: World,
    pieces: BTreeMap<String, Shapes>,
    options: BakeOptions,
}

impl Site {
    fn new<const N: usize>(pieces: [(&str, Shapes); N]) -> Self {
        Self::of(pieces.map(|(id, shapes)| (id.to_owned(), shapes)).into())
    }

    fn of(pieces: BTreeMap<String, Shapes>) -> Self {
        Self::baked_with(pieces, BakeOptions::default())
    }

    fn baked_with(pieces: BTreeMap<String, Shapes>, options: BakeOptions) -> Self {
        Self { world: World::new(fresh(&pieces, &options)), pieces, options }
    }

    /// Two banks, with a river from 9 to 13 along x.
    fn river() -> Self {
        let east = Shapes::default().sheet([13.0, 0.0], [22.0, 20.0], [0.0; 2]);
        Self::new([("west", Shapes::ground(9.0, 20.0)), ("east", east)])
    }

    fn put(&mut self, id: &str, shapes: Shapes) {
        self.world.put_piece(id, shapes.piece()).unwrap();
        self.pieces.insert(id.to_owned(), shapes);
    }

    fn remove(&mut self, id: &str) {
        self.world.remove_piece(id).unwrap();
        self.pieces.remove(id);
    }

    fn route(&self, from: Point, to: Point) -> Route {
        Searcher::new().find_path(&self.world, &Query::new(from, to)).unwrap()
    }

    fn cost(&self, from: Point, to: Point) -> Option<f64> {
        self.route(from, to).path().map(|path| path.cost)
    }

    /// Whether a point is on the map as it is.
    fn has_floor(&self, at: Point) -> bool {
        self.route(at, at).path().is_some_and(|path| path.start_moved < 0.05)
    }

    #[track_caller]
    fn assert_is_fresh(&self) {
        let own = self.world.map().without_index();
        let fresh = fresh(&self.pieces, &self.options);
        assert!(own.to_bytes() == fresh.to_bytes(), "it differs from a fresh bake");
    }
}

fn all_of(pieces: &BTreeMap<String, Shapes>) -> Shapes {
    pieces.values().cloned().fold(Shapes::default(), Shapes::and)
}

fn fresh(pieces: &BTreeMap<String, Shapes>, options: &BakeOptions) -> Map {
    let (mut level, mut end) = (all_of(pieces).level(), 0);
    for (id, shapes) in pieces {
        level.pieces.push((id.clone(), end..end + shapes.triangles.len()));
        end += shapes.triangles.len();
    }
    bake_editable(&level, options, |_| {}).unwrap().map
}

/// Over the river, from `z` on.
fn bridge(z: f64) -> Shapes {
    Shapes::default().sheet([8.0, z], [14.0, z + 2.0], [0.0; 2])
}
