//! Recast, through `shim.cpp`.

#![allow(unsafe_code)]

use std::ffi::c_int;

use anyhow::{Result, ensure};
use wayfold::{BakeSettings, Triangles};

#[repr(C)]
struct Input {
    vertices: *const [f32; 3],
    indices: *const [c_int; 3],
    vertex_count: c_int,
    triangle_count: c_int,
}

/// The agent's sizes are in cells.
#[repr(C)]
struct Settings {
    cell: f32,
    slope: f32,
    radius: c_int,
    height: c_int,
    climb: c_int,
    is_monotone: bool,
}

/// How much navmesh a bake made.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Summary {
    pub polygons: usize,
    /// The triangles that give the polygons their heights.
    pub triangles: usize,
    /// In plan view, in square metres.
    pub ground: f64,
}

unsafe extern "C" {
    fn shim_bake(input: &Input, settings: &Settings, summary: &mut Summary) -> bool;
}

/// How Recast divides the floors before it outlines them.
#[derive(Clone, Copy, PartialEq)]
pub enum Regions {
    Watershed,
    Monotone,
}

/// A level in the form that Recast takes.
pub struct Recast {
    vertices: Vec<[f32; 3]>,
    indices: Vec<[c_int; 3]>,
}

impl Recast {
    pub fn new(triangles: &Triangles) -> Result<Self> {
        triangles.validate()?;
        let Triangles { vertices, indices, .. } = triangles;
        ensure!(!indices.is_empty(), "the level has no triangles");
        let most = c_int::MAX as usize / 3;
        ensure!(vertices.len().max(indices.len()) <= most, "the level is too large for Recast");
        Ok(Self {
            vertices: vertices.iter().map(|point| point.map(|value| value as f32)).collect(),
            indices: indices.iter().map(|face| face.map(|vertex| vertex as c_int)).collect(),
        })
    }

    /// Bakes a navmesh that Detour can search, and frees it.
    pub fn bake(&self, settings: &BakeSettings, regions: Regions) -> Result<Summary> {
        let input = Input {
            vertices: self.vertices.as_ptr(),
            indices: self.indices.as_ptr(),
            vertex_count: self.vertices.len() as c_int,
            triangle_count: self.indices.len() as c_int,
        };
        // To the nearest, so that no rounding error in 0.3 / 0.1 costs Recast a cell.
        let cells = |metres: f64| (metres / settings.cell).round() as c_int;
        let settings = Settings {
            cell: settings.cell as f32,
            slope: settings.slope as f32,
            radius: cells(settings.radius),
            height: cells(settings.height),
            climb: cells(settings.climb),
            is_monotone: regions == Regions::Monotone,
        };
        let mut summary = Summary::default();
        // SAFETY: each pointer comes with its length, and `new` checked every index.
        let is_baked = unsafe { shim_bake(&input, &settings, &mut summary) };
        ensure!(is_baked, "Recast could not bake the level");
        Ok(summary)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_floor_loses_its_ledge_and_the_radius_on_every_side() {
        let corners = vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]];
        let recast = Recast::new(&Triangles::new(corners, vec![[0, 1, 2], [0, 2, 3]])).unwrap();
        let mut settings = BakeSettings::default();
        (settings.radius, settings.height, settings.climb) = (0.3, 1.8, 0.4);
        (settings.slope, settings.cell) = (45.0, 0.1);
        for regions in [Regions::Watershed, Regions::Monotone] {
            let summary = recast.bake(&settings, regions).unwrap();
            assert_eq!((summary.polygons, summary.triangles), (1, 2));
            assert!((summary.ground - 8.2 * 8.2).abs() < 0.01, "{}", summary.ground);
        }
    }
}
