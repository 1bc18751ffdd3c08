//! What the `navmesh` module does without, to stay small.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::Query;
use wayfold_api::{Report, Request};

use super::Engine;
use crate::failure::Result;
use crate::wire::Reader;

#[wasm_bindgen]
impl Engine {
    pub fn save(&self) -> Vec<u8> {
        self.session.world().to_map().to_bytes()
    }

    /// Leaves the names of the algorithms that can answer a query.
    pub fn algorithms(&mut self, query: &[f64]) -> Result<()> {
        let fitting = self.session.world().map().algorithms(&self.query(query)?);
        self.leave(&Vec::from_iter(fitting.iter().map(ToString::to_string)));
        Ok(())
    }

    /// Leaves the report.
    pub fn report(&mut self) {
        self.leave(&Report::of_world(self.session.world()));
    }
}

impl Engine {
    pub(super) fn query(&self, query: &[f64]) -> Result<Query> {
        let request = Request::from_serde(&mut Reader::new(query))?;
        Ok(request.query_for(self.session.world())?.clone())
    }
}
