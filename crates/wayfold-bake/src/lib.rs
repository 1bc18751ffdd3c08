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
mod workshop;

pub use error::Error;
pub use jumps::JUMP_AREA;
pub use level::Level;
pub use message::{Message, NamedOption};
pub use options::{BakeOptions, Target};
pub use tiles::MAX_COLUMNS;
pub use workshop::{attach, prepare};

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
    bake_by(level, options, &mut progress, |scene, notes, progress| match options.target {
        Target::NavMesh => navmesh::bake(scene, notes, progress),
        #[cfg(feature = "grid")]
        Target::Grid { floor } => grid::bake(scene, floor, notes, progress),
        #[cfg(not(feature = "grid"))]
        Target::Grid { .. } => {
            Err(Error::invalid("a grid needs the feature `grid`, which this build is without"))
        }
    })
}

/// As [`bake_reporting`], for a navmesh that takes [pieces](wayfold::Piece). It keeps the level's triangles,
/// as the pieces that [`Level::pieces`] names.
///
/// ```
/// use wayfold::{Piece, Query, Searcher, Triangles, World};
/// use wayfold_bake::{BakeOptions, Level, bake_editable};
///
/// let square = |x: f64| vec![[x, 0.0, 0.0], [x, 0.0, 9.0], [x + 9.0, 0.0, 9.0], [x + 9.0, 0.0, 0.0]];
/// let halves = vec![[0, 1, 2], [0, 2, 3]];
/// let level = Level::new(Triangles::new(square(0.0), halves.clone()));
/// let mut world = World::new(bake_editable(&level, &BakeOptions::default(), |_| {})?.map);
///
/// world.put_piece("annex", Piece::new(square(9.0), halves))?;
/// let route = Searcher::new().find_path(&world, &Query::new([1.0, 0.0, 4.0], [17.0, 0.0, 4.0]))?;
/// assert_eq!(route.path().unwrap().length, 16.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// As [`bake`], or if the target is a grid.
pub fn bake_editable(
    level: &Level,
    options: &BakeOptions,
    mut progress: impl FnMut(f64),
) -> Result<Baked, Error> {
    if options.target != Target::NavMesh {
        return Err(Error::invalid(message!(
            NamedOption::new("editable"),
            " is for navmeshes; a grid changes through obstacles"
        )));
    }
    bake_by(level, options, &mut progress, |scene, notes, progress| {
        workshop::bake(level.to_pieces(options.scale)?, scene, options, notes, progress)
    })
}

fn bake_by(
    level: &Level,
    options: &BakeOptions,
    progress: &mut dyn FnMut(f64),
    method: impl FnOnce(&Scene, &mut Vec<Message>, &mut dyn FnMut(f64)) -> Result<Map, Error>,
) -> Result<Baked, Error> {
    let settings = options.settings()?;
    level.validate(options.scale)?;
    jumps::check_areas(&level.triangles.areas, &settings)?;
    let mut notes = Vec::new();
    let scene = Scene::new(level, options, settings, &mut notes);
    if options.cell.is_none() {
        advice::check_units(&scene)?;
    }
    let map =
        method(&scene, &mut notes, progress).map_err(|error| advice::explain(error, &scene))?;
    notes.extend(advice::doubts(&scene));
    progress(1.0);
    Ok(Baked { map: map.with_bake_settings(settings)?, notes })
}
