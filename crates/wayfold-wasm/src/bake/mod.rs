//! Making maps: baking, other programs' files, and indexes.

#[cfg(feature = "bake")]
pub mod files;
mod labels;
pub mod options;

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{IndexOptions, Map};
use wayfold_bake::{Level, bake_editable, bake_reporting};

use crate::arrays::triangles;
use crate::failure::Result;
use labels::Labels;
use options::{Run, SceneSettings, parse};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "{ report(share: number): void }")]
    pub type Progress;

    #[wasm_bindgen(method)]
    fn report(this: &Progress, share: f64);
}

/// A map on its way out.
#[wasm_bindgen]
pub struct Made {
    map: Map,
    format: String,
    choices: Vec<&'static str>,
    notes: Vec<String>,
}

#[wasm_bindgen]
impl Made {
    #[expect(clippy::too_many_arguments, reason = "arrays cross into wasm one by one")]
    pub fn bake(
        positions: &[f64],
        indices: &[u32],
        areas: Vec<u8>,
        obstacle_only: &[u8],
        pieces: &[f64],
        is_z_up: bool,
        settings: &[f64],
        labels: &[f64],
        progress: &Progress,
    ) -> Result<Self> {
        let settings: SceneSettings = parse(settings)?;
        let is_editable = settings.editable == Some(true);
        let options = settings.into_options(is_z_up)?;
        let labels: Labels = parse(labels)?;
        let mut level = Level::new(triangles(positions, indices, areas)?);
        level.obstacle_only = obstacle_only.iter().map(|&flag| flag != 0).collect();
        level.pieces = Run::in_turn(parse(pieces)?);
        let bake = if is_editable { bake_editable } else { bake_reporting };
        let baked = bake(&level, &options, |share| progress.report(share))
            .map_err(|error| labels.failure(error.code(), &error.message()))?;
        Ok(Self { notes: labels.spell_all(&baked.notes), ..baked.map.into() })
    }

    /// Reads a `.wayfold` file, to index it.
    pub fn load(bytes: &[u8]) -> Result<Self> {
        Ok(Map::from_bytes(bytes)?.into())
    }

    pub fn index(&mut self, memory_budget: Option<f64>, progress: &Progress) -> Result<()> {
        let mut options = IndexOptions::default();
        options.memory_budget = memory_budget.map_or(options.memory_budget, |bytes| bytes as u64);
        self.map = self.map.with_index_reporting(&options, |share| progress.report(share))?;
        Ok(())
    }

    /// Gives it the index that suits it, if one does.
    pub fn index_suitably(&mut self, progress: &Progress) {
        self.map = self.map.with_suitable_index(|share| progress.report(share));
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.map.to_bytes()
    }

    pub fn takes_pieces(&self) -> bool {
        self.map.pieces().is_some()
    }

    pub fn format(&self) -> String {
        self.format.clone()
    }

    pub fn notes(&self) -> Vec<String> {
        self.notes.clone()
    }

    pub fn choices(&self) -> Vec<String> {
        self.choices.iter().map(|&key| key.to_owned()).collect()
    }
}

impl From<Map> for Made {
    fn from(map: Map) -> Self {
        Self { map, format: String::new(), choices: Vec::new(), notes: Vec::new() }
    }
}
