//! Bakes the triangles of a 3D level into a [`wayfold`] navmesh or grid.
//!
//! ```
//! use wayfold::Triangles;
//! use wayfold_bake::{BakeOptions, Level};
//!
//! let floor = Triangles::new(
//!     vec![[0.0, 0.0, 0.0], [0.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, 0.0]],
//!     vec![[0, 1, 2], [0, 2, 3]],
//! );
//! let baked = wayfold_bake::bake(&Level::new(floor), &BakeOptions::default())?;
//! assert_eq!(baked.map.navmesh().unwrap().polygons().len(), 1);
//! # Ok::<(), wayfold_bake::Error>(())
//! ```
//!
//! The level is cut into tiles, and each tile into columns of solid spans, as Mikko Mononen's
//! Recast does. The tops of spans that have headroom are floors. A grid takes one floor a column.
//! A navmesh fits the floors' outlines to the level's own triangles, and keeps the agent's radius
//! from those.

#![cfg_attr(not(feature = "grid"), allow(dead_code))]

mod advice;
mod boxes;
mod components;
mod convex;
mod error;
mod geometry;
#[cfg(feature = "grid")]
mod grid;
mod ground;
mod jumps;
mod level;
mod mesh;
mod message;
mod navmesh;
mod options;
mod order;
mod plan;
mod restrictions;
mod scene;
mod solids;
mod sort;
mod tiles;
mod topology;
mod tubes;
mod voxels;
mod window;

pub use error::Error;
pub use jumps::JUMP_AREA;
pub use level::Level;
pub use message::{Message, NamedOption};
pub use options::{BakeOptions, Target};
pub use tiles::MAX_COLUMNS;

use scene::Scene;
use wayfold::Map;

/// A baked map, and what the baker has to say about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Baked {
    /// The map. It remembers the settings, as [`Map::bake_settings`].
    pub map: Map,
    /// What was assumed or looks wrong, in sentences for people.
    pub notes: Vec<Message>,
}

/// Bakes `level`. The same level and options give the same bytes, on any number of threads.
///
/// # Errors
/// If the triangles or the options are bad, the level is too large, or nothing in it is walkable.
/// The message says what was found and what to try.
pub fn bake(level: &Level, options: &BakeOptions) -> Result<Baked, Error> {
    bake_reporting(level, options, |_| {})
}

/// As [`bake`], calling `progress` with the share done, from 0 to 1.
pub fn bake_reporting(
    level: &Level,
    options: &BakeOptions,
    mut progress: impl FnMut(f64),
) -> Result<Baked, Error> {
    let settings = options.settings()?;
    level.validate(options.scale)?;
    jumps::check_areas(&level.triangles.areas, &settings)?;
    let mut notes = Vec::new();
    let scene = Scene::new(level, options, settings, &mut notes);
    if options.cell.is_none() {
        advice::check_units(&scene)?;
    }
    let map = match options.target {
        Target::NavMesh => navmesh::bake(&scene, &mut notes, &mut progress),
        #[cfg(feature = "grid")]
        Target::Grid { floor } => grid::bake(&scene, floor, &mut notes, &mut progress),
        #[cfg(not(feature = "grid"))]
        Target::Grid { .. } => {
            return Err(Error::invalid(
                "a grid needs the feature `grid`, which this build is without",
            ));
        }
    };
    let map = map.map_err(|error| advice::explain(error, &scene))?;
    notes.extend(advice::doubts(&scene));
    progress(1.0);
    Ok(Baked { map: map.with_bake_settings(settings)?, notes })
}
