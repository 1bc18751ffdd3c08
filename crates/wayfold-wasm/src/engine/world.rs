//! Edits, commands to the crowd, and what can be said of a whole world.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold_api::Request;

use super::Engine;
use crate::failure::Result;
use crate::wire::Reader;

#[wasm_bindgen]
impl Engine {
    /// Leaves the answer.
    pub fn request(&mut self, request: &[f64]) -> Result<()> {
        let answer = self.session.perform(&Request::from_serde(&mut Reader::new(request))?)?;
        self.leave(&answer);
        Ok(())
    }

    pub fn snapshot(&self) -> Self {
        Self::new(self.session.world().clone())
    }

    pub fn has_obstacle(&self, id: &str) -> bool {
        self.session.world().obstacle(id).is_some()
    }
}
