//! A search that runs a little at a time.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Map, Searcher, SlicedSearch};
use wayfold_api::Answer;

use super::Engine;
use crate::failure::Result;

#[wasm_bindgen]
pub struct Search {
    map: Map,
    search: SlicedSearch,
}

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(engine: &Engine, json: &str) -> Result<Self> {
        let search =
            SlicedSearch::new(Searcher::new(), engine.session.world(), &engine.query(json)?);
        Ok(Self { map: engine.session.world().map().clone(), search })
    }

    pub fn advance(&mut self, steps: f64) -> Result<Option<String>> {
        let route = self.search.advance(steps as u64)?;
        Ok(route.map(|route| Answer::of_route(&self.map, &route).to_json()))
    }

    pub fn work(&self) -> f64 {
        self.search.work() as f64
    }
}
