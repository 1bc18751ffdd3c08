//! The part of a report that navmeshes and grids share: their ground, by island and by area.

use serde::Serialize;
use wayfold::Island;

use super::BoundsJson;
use crate::number::{Number, Position, position};

/// How much of a map is in one area.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AreaReport {
    /// The area's number, such as Unity's area index.
    pub area: u8,
    /// How many polygons or free cells it has.
    pub size: usize,
    /// Its ground in plan view, in square metres.
    pub ground: f64,
}

/// A count, under the name of what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GroundSize"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GroundSize"))]
pub(super) enum Size {
    Polygons(usize),
    Cells(usize),
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GroundReport"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "GroundReport"))]
pub(super) struct GroundJson {
    ground: Number,
    islands: Vec<IslandJson>,
    areas: Vec<AreaJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Island"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Island"))]
struct IslandJson {
    #[serde(flatten)]
    size: Size,
    ground: Number,
    bounds: BoundsJson,
    point: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "AreaReport"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "AreaReport"))]
struct AreaJson {
    area: u8,
    #[serde(flatten)]
    size: Size,
    ground: f64,
}

impl AreaReport {
    /// The areas in use, from the area and the ground of each polygon or cell.
    pub(super) fn tally(pieces: impl Iterator<Item = (u8, f64)>) -> Vec<Self> {
        let mut areas: Vec<_> =
            (0..=u8::MAX).map(|area| Self { area, size: 0, ground: 0.0 }).collect();
        pieces.for_each(|(area, ground)| {
            let total = &mut areas[usize::from(area)];
            total.size += 1;
            total.ground += ground;
        });
        areas.retain(|area| area.size > 0);
        areas
    }
}

impl GroundJson {
    pub(super) fn new(islands: &[Island], areas: &[AreaReport], unit: fn(usize) -> Size) -> Self {
        let island = |island: &Island| IslandJson {
            size: unit(island.size),
            ground: Number(island.ground),
            bounds: island.bounds.into(),
            point: position(island.point),
        };
        let area = |&AreaReport { area, size, ground }: &AreaReport| AreaJson {
            area,
            size: unit(size),
            ground,
        };
        Self {
            ground: Number(islands.iter().map(|island| island.ground).sum()),
            islands: islands.iter().map(island).collect(),
            areas: areas.iter().map(area).collect(),
        }
    }

    pub(super) fn areas(&self) -> Vec<AreaReport> {
        let area = |&AreaJson { area, size, ground }: &AreaJson| {
            let (Size::Polygons(size) | Size::Cells(size)) = size;
            AreaReport { area, size, ground }
        };
        self.areas.iter().map(area).collect()
    }
}
