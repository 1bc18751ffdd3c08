//! The options of `wayfold/bake`. Messages call each by its key here.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use wayfold::Up;
use wayfold_bake::{BakeOptions, Target};

use crate::failure::{Failure, Result};
use crate::wire::Reader;

pub fn parse<T: DeserializeOwned>(numbers: &[f64]) -> Result<T> {
    T::deserialize(&mut Reader::new(numbers)).map_err(|error| invalid(&error.to_string()))
}

fn invalid(cause: &str) -> Failure {
    Failure::new("invalid_argument", &format_args!("the options cannot be used: {cause}"))
}

/// How to bake, in metres and degrees.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SceneSettings {
    /// The agent's radius. The default is 0.3.
    pub(super) radius: Option<f64>,
    /// The headroom that the agent needs. The default is 1.8.
    pub(super) height: Option<f64>,
    /// The highest step that the agent takes. The default is 0.4.
    pub(super) climb: Option<f64>,
    /// The steepest slope that the agent walks. The default is 45.
    pub(super) slope: Option<f64>,
    /// The side of a voxel, and of a grid's cell. The default is a third of the radius.
    pub(super) cell: Option<f64>,
    /// Bake a grid of one storey, and not a navmesh.
    pub(super) grid: Option<bool>,
    /// The height of the storey that the grid covers.
    pub(super) floor: Option<f64>,
    /// Keep the floor inside closed solids.
    pub(super) hollow_solids: Option<bool>,
    /// Add one-way links down from ledges of up to this height. The default is none.
    pub(super) drop: Option<f64>,
    /// Add two-way links across gaps of up to this width. The default is none.
    pub(super) jump: Option<f64>,
    /// Make a navmesh that takes pieces. It keeps the level's triangles, as its first ones.
    pub(super) editable: Option<bool>,
}

impl SceneSettings {
    pub fn into_options(self, is_z_up: bool) -> Result<BakeOptions> {
        let mut options = BakeOptions::default();
        match (self.grid, self.floor) {
            (Some(true), floor) => options.target = Target::grid(floor),
            (_, Some(_)) => return Err(invalid("`floor` is only for a `grid`")),
            (_, None) => {}
        }
        options.radius = self.radius.unwrap_or(options.radius);
        options.height = self.height.unwrap_or(options.height);
        options.climb = self.climb.unwrap_or(options.climb);
        options.slope = self.slope.unwrap_or(options.slope);
        options.cell = self.cell;
        options.drop = self.drop.unwrap_or(options.drop);
        options.jump = self.jump.unwrap_or(options.jump);
        options.hollow_solids = self.hollow_solids == Some(true);
        options.up = if is_z_up { Up::Z } else { Up::Y };
        Ok(options)
    }
}

/// So many of a level's triangles, which are in one piece.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    id: String,
    triangles: u32,
}

impl Run {
    pub fn in_turn(runs: Vec<Self>) -> Vec<(String, Range<usize>)> {
        let mut end = 0_usize;
        let place = |Self { id, triangles }| {
            let start = end;
            end = end.saturating_add(triangles as usize);
            (id, start..end)
        };
        runs.into_iter().map(place).collect()
    }
}
