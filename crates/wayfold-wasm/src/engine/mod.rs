//! A session, as JavaScript calls it. This file is all that the `lite` module has of it.
//!
//! Requests come by the [wire](crate::wire), and answers are left in a list of numbers that
//! JavaScript reads in place.

#[cfg(feature = "engine")]
mod build;
#[cfg(feature = "engine")]
mod cells;
#[cfg(feature = "whole")]
mod follower;
#[cfg(feature = "whole")]
mod geometry;
#[cfg(feature = "navmesh")]
mod motion;
#[cfg(feature = "level")]
mod pieces;
#[cfg(feature = "whole")]
mod sliced;
#[cfg(feature = "engine")]
mod unicode;
#[cfg(feature = "whole")]
mod whole;
#[cfg(feature = "navmesh")]
mod world;

use serde::Serialize;
use wasm_bindgen::JsValue;
use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Map, MapKind, Path, Query, Route, Up, World};
use wayfold_api::{Answer, Request, Session};

use crate::failure::Result;
use crate::wire::{self, Reader};

#[wasm_bindgen]
pub struct Engine {
    session: Session,
    /// How many numbers follow, and then those.
    numbers: Vec<f64>,
    /// Those that its [mirror](pieces) has.
    #[cfg(feature = "level")]
    mirrored: Option<wayfold::Pieces>,
}

#[wasm_bindgen]
impl Engine {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Ok(Self::read(bytes)?.into())
    }

    pub fn kind(&self) -> String {
        self.session.world().map().kind().name().to_owned()
    }

    pub fn is_z_up(&self) -> bool {
        self.session.world().map().up() == Up::Z
    }

    /// Leaves the answer to the question called `name`.
    pub fn ask(&mut self, name: &str, question: &[f64]) -> Result<()> {
        let question = Request::question_from_serde(name, &mut Reader::new(question))?;
        let answer = self.session.answer(&question)?;
        self.leave(&answer);
        Ok(())
    }

    /// A query with no options. If its route has only the keys that all routes have, it leaves just
    /// their numbers, and gives `true`. Otherwise it leaves the answer.
    pub fn find_path(
        &mut self,
        from_x: f64,
        from_y: f64,
        from_z: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
    ) -> Result<bool> {
        let query = Query::new([from_x, from_y, from_z], [to_x, to_y, to_z]);
        let route = self.session.find_path(&query)?;
        let map = self.session.world().map();
        match route {
            Route::Complete(path) if path.links.is_empty() && map.kind() != MapKind::Graph => {
                let Path { length, cost, exact, start_moved, goal_moved, .. } = path;
                let head = [length, cost, f64::from(exact), start_moved, goal_moved];
                self.leave_numbers(&[&head, path.points.as_flattened()]);
                Ok(true)
            }
            route => {
                self.leave(&Answer::of_route(map, &route));
                Ok(false)
            }
        }
    }

    /// The address of the numbers, which holds until the next call.
    pub fn numbers(&self) -> *const f64 {
        self.numbers.as_ptr()
    }

    /// What that address is in.
    #[wasm_bindgen(unchecked_return_type = "WebAssembly.Memory")]
    pub fn memory(&self) -> JsValue {
        wasm_bindgen::memory()
    }

    pub fn work(&self) -> f64 {
        self.session.work() as f64
    }
}

impl Engine {
    fn new(world: World) -> Self {
        Self {
            session: Session::new(world),
            numbers: Vec::new(),
            #[cfg(feature = "level")]
            mirrored: None,
        }
    }

    fn read(bytes: &[u8]) -> Result<Map> {
        #[cfg(feature = "engine")]
        unicode::install();
        let map = Map::from_bytes(bytes)?;
        #[cfg(feature = "level")]
        let map = wayfold_bake::attach(&map);
        Ok(map)
    }

    fn leave(&mut self, value: &impl Serialize) {
        self.leave_with(|numbers| wire::write(value, numbers));
    }

    fn leave_numbers(&mut self, parts: &[&[f64]]) {
        self.leave_with(|numbers| {
            for part in parts {
                // As in the JSON, a negative zero turns positive.
                numbers.extend(part.iter().map(|number| number + 0.0));
            }
        });
    }

    fn leave_with(&mut self, fill: impl FnOnce(&mut Vec<f64>)) {
        self.numbers.clear();
        self.numbers.push(0.0);
        fill(&mut self.numbers);
        self.numbers[0] = (self.numbers.len() - 1) as f64;
    }
}

impl From<Map> for Engine {
    fn from(map: Map) -> Self {
        Self::new(World::new(map))
    }
}
