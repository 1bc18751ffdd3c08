//! Other programs' files.

pub mod options;

use wasm_bindgen::prelude::wasm_bindgen;

use super::labels::Labels;
use super::options::parse;
use super::{Made, Progress};
use crate::failure::{Failure, Result};
use options::FileSettings;

/// Files on their way in. The first is the map, and may name the others.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Vec<(String, Vec<u8>)>);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: String, bytes: Vec<u8>) {
        self.0.push((name, bytes));
    }

    pub fn read(self, settings: &[f64], labels: &[f64], progress: &Progress) -> Result<Made> {
        let options = parse::<FileSettings>(settings)?.into();
        let labels: Labels = parse(labels)?;
        let files = Vec::from_iter(self.0.iter().map(|(name, bytes)| (&name[..], &bytes[..])));
        let [(name, bytes), others @ ..] = &files[..] else {
            return Err(Failure::new("invalid_argument", &"there is no file to read"));
        };
        let report = |share| progress.report(share);
        let loaded = wayfold_formats::read_with_files(name, bytes, others, &options, report)
            .map_err(|error| labels.failure(error.code(), &error.message()))?;
        Ok(Made {
            choices: loaded.choices(),
            map: loaded.map,
            format: loaded.format.to_string(),
            notes: labels.spell_all(&loaded.notes),
        })
    }
}
