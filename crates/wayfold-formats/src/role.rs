//! Tells a finished navmesh from a scene that has yet to be baked.

use std::ops::Range;

use wayfold::Up;

use crate::error::{Fault, counted, quoted};
use crate::scene::Scene;
use crate::vector::{dot, normal};

/// A triangle is wall if it is steeper than 75°, which has this cosine. Unity bakes slopes of up to
/// 60°, and simplifying the outline leaves a few triangles that are steeper.
const WALL_COSINE: f64 = 0.2588;

/// The greatest share of a navmesh's surface that is wall. Of the models that we measured, the
/// navmeshes had at most 0.6%, and the levels at least 3.4%.
const MOST_WALL_SURFACE: f64 = 0.015;

/// The greatest share of a navmesh's triangles that are wall. This catches a few props on a ground
/// plane so vast that it hides their surface.
const MOST_WALL_TRIANGLES: f64 = 0.25;

/// What a model looks like, with a note that says why.
pub(crate) enum Guess {
    NavMesh(String),
    Scene(String),
}

pub(crate) fn guess(scene: &Scene, up: Up) -> Result<Guess, Fault> {
    let survey = |up| Survey::of(scene, 0..scene.triangles.len(), up);
    let found = survey(up);
    let percent = 100.0 * found.wall_surface / found.surface.max(f64::MIN_POSITIVE);
    if found.suits_a_navmesh() {
        return Ok(Guess::NavMesh(format!(
            "taken as a finished navmesh, since {percent:.1}% of its surface is wall; \
             `--as navmesh` confirms it, and `--as scene` bakes it"
        )));
    }
    let (other_up, flag) = if up == Up::Y { (Up::Z, "z") } else { (Up::Y, "y") };
    if survey(other_up).suits_a_navmesh() {
        return Err(Fault::new(format!(
            "{percent:.1}% of the surface is wall, so this looks like a navmesh on its side; \
             try `--up {flag}`"
        )));
    }
    let example = name_with_most_wall(scene, up)
        .map_or_else(String::new, |name| format!(", as in {}", quoted(name)));
    Ok(Guess::Scene(format!(
        "taken as a scene to bake, since walls make up {} of its {} and {percent:.1}% of its \
         surface{example}; `--as navmesh` takes the triangles as they are",
        found.wall_triangles,
        counted(found.triangles, "triangle")
    )))
}

fn name_with_most_wall(scene: &Scene, up: Up) -> Option<&str> {
    let parts = scene.parts.iter();
    let walls =
        parts.map(|part| (Survey::of(scene, part.triangles.clone(), up).wall_surface, part));
    scene.name_of(walls.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
}

/// How much of some triangles is wall.
#[derive(Default)]
struct Survey {
    triangles: usize,
    wall_triangles: usize,
    surface: f64,
    wall_surface: f64,
}

impl Survey {
    fn of(scene: &Scene, triangles: Range<usize>, up: Up) -> Self {
        let mut survey = Self { triangles: triangles.len(), ..Self::default() };
        for triangle in triangles {
            let normal = normal(scene.corners(triangle));
            let length = dot(normal, normal).sqrt();
            survey.surface += length / 2.0;
            if up.height(normal).abs() < WALL_COSINE * length {
                survey.wall_triangles += 1;
                survey.wall_surface += length / 2.0;
            }
        }
        survey
    }

    fn suits_a_navmesh(&self) -> bool {
        self.wall_surface <= MOST_WALL_SURFACE * self.surface
            && self.wall_triangles as f64 <= MOST_WALL_TRIANGLES * self.triangles as f64
    }
}
