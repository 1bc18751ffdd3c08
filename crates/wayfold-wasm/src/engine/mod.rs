//! The module that searches: a session, as JavaScript calls it.
//!
//! Requests and answers cross as JSON. Those that are made every frame have a second way, through
//! a list of numbers that JavaScript reads in place.

mod build;
mod geometry;
mod motion;
mod sliced;
mod unicode;

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Map, Path, Query, Route, Up, World};
use wayfold_api::{Answer, Report, Request, Session};

use crate::failure::Result;

#[wasm_bindgen]
pub struct Engine {
    session: Session,
    /// How many numbers follow, and then those.
    numbers: Vec<f64>,
}

#[wasm_bindgen]
impl Engine {
    pub fn load(bytes: &[u8]) -> Result<Self> {
        unicode::install();
        Ok(Map::from_bytes(bytes)?.into())
    }

    pub fn save(&self) -> Vec<u8> {
        self.session.world().to_map().to_bytes()
    }

    pub fn snapshot(&self) -> Self {
        Self::new(self.session.world().clone())
    }

    pub fn kind(&self) -> String {
        self.session.world().map().kind().name().to_owned()
    }

    pub fn is_z_up(&self) -> bool {
        self.session.world().map().up() == Up::Z
    }

    pub fn has_obstacle(&self, id: &str) -> bool {
        self.session.world().obstacle(id).is_some()
    }

    pub fn request(&mut self, json: &str) -> Result<String> {
        Ok(self.session.perform_json(json.as_bytes())?.to_json())
    }

    /// A query with no options. If its route has only the keys that all routes have, those are left
    /// in the numbers. Any other answer comes as JSON.
    pub fn find_path(
        &mut self,
        from_x: f64,
        from_y: f64,
        from_z: f64,
        to_x: f64,
        to_y: f64,
        to_z: f64,
    ) -> Result<Option<String>> {
        let query = Query::new([from_x, from_y, from_z], [to_x, to_y, to_z]);
        let route = self.session.find_path(&query)?;
        let map = self.session.world().map();
        match route {
            Route::Complete(path) if path.links.is_empty() && map.graph().is_none() => {
                let Path { length, cost, exact, start_moved, goal_moved, .. } = path;
                let head = [length, cost, f64::from(exact), start_moved, goal_moved];
                publish(&mut self.numbers, &[&head, path.points.as_flattened()]);
                Ok(None)
            }
            route => Ok(Some(Answer::of_route(map, &route).to_json())),
        }
    }

    /// The address of the numbers, which holds until the next call.
    pub fn numbers(&self) -> *const f64 {
        self.numbers.as_ptr()
    }

    pub fn work(&self) -> f64 {
        self.session.work() as f64
    }

    /// The names of the algorithms that can answer a query, with spaces between.
    pub fn algorithms(&self, json: &str) -> Result<String> {
        let fitting = self.session.world().map().algorithms(&self.query(json)?);
        Ok(Vec::from_iter(fitting.iter().map(ToString::to_string)).join(" "))
    }

    pub fn report(&self) -> String {
        Report::of_world(self.session.world()).to_json()
    }
}

impl Engine {
    fn new(world: World) -> Self {
        Self { session: Session::new(world), numbers: Vec::new() }
    }

    fn query(&self, json: &str) -> Result<Query> {
        Ok(Request::from_json(json.as_bytes())?.query_for(self.session.world())?.clone())
    }
}

impl From<Map> for Engine {
    fn from(map: Map) -> Self {
        Self::new(World::new(map))
    }
}

fn publish(numbers: &mut Vec<f64>, parts: &[&[f64]]) {
    numbers.clear();
    numbers.push(0.0);
    for part in parts {
        // As in the JSON, a negative zero turns positive.
        numbers.extend(part.iter().map(|number| number + 0.0));
    }
    numbers[0] = (numbers.len() - 1) as f64;
}
