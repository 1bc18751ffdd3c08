//! What the `navmesh` module does without, to stay small.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::Query;
use wayfold_api::{Report, Request};

use super::Engine;
use crate::failure::Result;
use crate::wire::Reader;

#[wasm_bindgen]
impl Engine {
    pub fn save(&self, keeps_pieces: bool) -> Result<Vec<u8>> {
        let map = self.session.world().to_map();
        Ok(if keeps_pieces { map } else { map.without_pieces()? }.to_bytes())
    }

    pub fn takes_pieces(&self) -> bool {
        self.session.world().map().pieces().is_some()
    }

    pub fn has_piece(&self, id: &str) -> bool {
        self.session.world().map().pieces().is_some_and(|pieces| pieces.get(id).is_some())
    }

    /// Nine numbers for each triangle of the ground that the agent of a query can use.
    pub fn ground_for(&self, query: &[f64]) -> Result<Vec<f64>> {
        let ground = self.session.world().map().ground_for(&self.query(query)?.filter)?;
        Ok(ground.into_flattened().into_flattened())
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
