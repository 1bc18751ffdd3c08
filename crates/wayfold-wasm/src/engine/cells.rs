//! Changing the cells of a grid.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::World;

use super::Engine;
use crate::failure::{Failure, Result};

#[wasm_bindgen]
impl Engine {
    /// Goes on with a map whose cells with these numbers are as given. The edits so far and the agents carry over.
    pub fn put_cells(&mut self, numbers: &[u32], is_blocked: bool, area: u8) -> Result<()> {
        let map = self.session.world().to_map();
        let refuse = |fault: String| Failure::new("invalid_edit", &fault);
        let no_grid = || refuse(format!("cells are for grids, and this map is a {}", self.kind()));
        let mut cells = map.grid().ok_or_else(no_grid)?.to_cells();
        let count = cells.blocked.len();
        if area != 0 {
            cells.areas.resize(count, 0);
        }
        for cell in numbers.iter().map(|&number| number as usize) {
            let outside = || refuse(format!("there is no cell {cell}, as the grid has {count}"));
            *cells.blocked.get_mut(cell).ok_or_else(outside)? = is_blocked;
            cells.areas.get_mut(cell).into_iter().for_each(|own| *own = area);
        }
        Ok(self.session.set_world(World::new(map.with_cells(&cells)?))?)
    }
}
