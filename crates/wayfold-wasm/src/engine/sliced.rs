//! A search that runs a little at a time.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Map, Searcher, SlicedSearch};
use wayfold_api::Answer;

use super::Engine;
use crate::failure::Result;
use crate::wire;

#[wasm_bindgen]
pub struct Search {
    map: Map,
    search: SlicedSearch,
}

#[wasm_bindgen]
impl Engine {
    pub fn start_search(&self, query: &[f64]) -> Result<Search> {
        let world = self.session.world();
        let search = SlicedSearch::new(Searcher::new(), world, &self.query(query)?);
        Ok(Search { map: world.map().clone(), search })
    }
}

#[wasm_bindgen]
impl Search {
    /// The answer, or no numbers while there is none.
    pub fn advance(&mut self, steps: f64) -> Result<Vec<f64>> {
        let mut numbers = Vec::new();
        if let Some(route) = self.search.advance(steps as u64)? {
            wire::write(&Answer::of_route(&self.map, &route), &mut numbers);
        }
        Ok(numbers)
    }

    pub fn work(&self) -> f64 {
        self.search.work() as f64
    }
}
