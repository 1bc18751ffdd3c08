//! Baking one tile from the surfaces near it, as a small scene of its own.
//!
//! Its triangles are put in the order of their coordinates, so it shows neither how the level is divided
//! into pieces nor how it was edited.

use wayfold::{Tile, Triangles};

use super::stock::Stock;
use super::surface::soup;
use super::{Key, Measures};
use crate::geometry;
use crate::navmesh::{self, Square, Survey};
use crate::scene::Scene;
use crate::solids::{Inside, Shells};
use crate::sort::sort_by;
use crate::topology::Edges;
use crate::{Error, Level, tiles};

pub(super) struct Baked {
    pub(super) tile: Tile,
    /// Whether it has a triangle that could be floor, if others went.
    pub(super) has_ground: bool,
    pub(super) regions: Regions,
}

/// What tells ceilings from floors: a survey of each region, and whether it was left out as one.
pub(super) struct Regions {
    pub(super) surveys: Vec<Survey>,
    pub(super) ceilings: Vec<bool>,
}

/// `is_ceiling` is as in [`navmesh::bake_square`].
pub(super) fn bake(
    stock: &Stock,
    measures: &Measures,
    key: Key,
    is_ceiling: &dyn Fn(usize, bool) -> bool,
) -> Result<Baked, Error> {
    let (level, shells) = gather(stock, measures, key);
    let mesh = measures.frame.mesh(&level.triangles);
    let edges = Edges::new(&mesh);
    let scene = Scene { shells, ..Scene::bare(mesh, measures.frame, measures.settings) };
    let (scene, side) = (scene.sorted(&level, &edges), measures.side());

    let own =
        (0..scene.mesh.len()).filter(|&it| tiles::is_near(scene.mesh.corners(it), key, side, 0));
    let own = Vec::from_iter(own);
    let floors = Vec::from_iter(own.iter().filter(|&&it| scene.parts[it].is_floor()));
    let Square { mut parts, surveys, ceilings } = if floors.is_empty() {
        Square::default()
    } else {
        let floor = geometry::extent(floors.iter().flat_map(|&&it| scene.mesh.corners(it)));
        let mut tile = tiles::Tile::new(key, side, measures.margin, floor);
        tile.surroundings.extend(0..scene.mesh.len() as u32);
        let is_near = |&it: &u32| {
            tiles::is_near(scene.mesh.corners(it as usize), key, side, measures.margin + 1)
        };
        tile.triangles.extend(tile.surroundings.iter().copied().filter(is_near));
        navmesh::bake_square(&scene, &tile, is_ceiling)
    };
    parts.key = key.map(|at| at as i32);
    parts.square = [0, 1].map(|far| {
        let [x, y] = key.map(|at| ((at + far) * side) as f64);
        scene.up.plan(scene.point([x, y, 0.0]))
    });
    Ok(Baked {
        tile: Tile::new(parts, &measures.tiles)?,
        has_ground: own.iter().any(|&it| !level.obstacle_only[it] && scene.facing(it)[1] > 0.0),
        regions: Regions { surveys, ceilings },
    })
}

/// The triangles that the tile must see, and what they enclose.
fn gather(stock: &Stock, measures: &Measures, key: Key) -> (Level, Shells) {
    let window = measures.window(key);
    let mut bodies = stock.bodies.near(&window);
    bodies.sort_by(|a, b| a.surface.rank().cmp(&b.surface.rank()));
    let (mut shells, mut found) = (Shells::default(), Vec::new());
    for body in bodies {
        let own = measures.seen_by(key, &body.surface);
        let form =
            body.surface.form.as_ref().filter(|_| !own.is_empty() || body.inside == Inside::Tube);
        let shell = form.map_or(crate::solids::OPEN, |form| shells.add(form, body.inside));
        found.extend(own.into_iter().map(|it| (it.points(), it.area(), it.is_obstacle(), shell)));
    }
    sort_by(&mut found, |a, b| {
        let places = a.0.as_flattened().iter().zip(b.0.as_flattened());
        let order = places.map(|(a, b)| a.total_cmp(b)).find(|order| order.is_ne());
        order.unwrap_or_else(|| (a.1, a.2, a.3).cmp(&(b.1, b.2, b.3)))
    });
    let vertices = found.iter().flat_map(|it| it.0).collect();
    let mut level = Level::new(Triangles::new(vertices, soup(found.len())));
    level.triangles.areas = found.iter().map(|it| it.1).collect();
    level.obstacle_only = found.iter().map(|it| it.2).collect();
    shells.of_triangles = found.iter().map(|it| it.3).collect();
    (level, shells)
}
