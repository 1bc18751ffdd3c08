//! What to tell someone whose level did not bake as they hoped.

use wayfold::{ErrorCode, Up};

use crate::geometry;
use crate::scene::{Part, Scene};
use crate::{Error, Message, NamedOption, message};

/// A level this large, in metres, whose typical triangle is this large too, is not in metres.
const HUGE_LEVEL: f64 = 1000.0;
const HUGE_TRIANGLE: f64 = 50.0;
/// More columns of floor than this are too long a wait to hear that the units were wrong.
const LONG_BAKE: f64 = 2e8;
/// An up axis is doubted if another gives this many times as much level ground.
const BETTER_AXIS: f64 = 2.0;

/// `error`, with what was found and what to try.
pub(crate) fn explain(error: Error, scene: &Scene) -> Error {
    let mut advice = doubts(scene);
    if error.is_empty {
        advice.insert(0, why_empty(scene));
    } else if error.code() == ErrorCode::TooLarge && advice.is_empty() {
        advice.push(message!(
            format!("the level is {}; try a larger ", size(scene)),
            NamedOption::new("cell"),
            ", or leave out distant scenery"
        ));
    }
    advice.into_iter().fold(error, Error::and)
}

/// Refuses to start a long bake of a level that does not seem to be in metres.
pub(crate) fn check_units(scene: &Scene) -> Result<(), Error> {
    let cell = scene.settings.cell;
    if !looks_oversized(scene) || ground(scene)[0] <= LONG_BAKE * cell * cell {
        return Ok(());
    }
    let error = explain(Error::too_large("this would be a very long bake"), scene);
    Err(error.and(message!(
        "to bake it as it is, give ",
        NamedOption::new("cell").number(cell),
        " or a larger one"
    )))
}

fn looks_oversized(scene: &Scene) -> bool {
    span(scene).into_iter().fold(0.0, f64::max) >= HUGE_LEVEL
        && typical_side(scene) >= HUGE_TRIANGLE
}

/// What suggests that the level's units or its up axis are not as they were given.
pub(crate) fn doubts(scene: &Scene) -> Vec<Message> {
    let mut doubts = Vec::new();
    if looks_oversized(scene) {
        doubts.push(message!(
            format!("the level is {}, ", size(scene)),
            "which suggests millimetres or centimetres; if so, try ",
            NamedOption::new("scale").number(0.001),
            " or ",
            NamedOption::new("scale").number(0.01)
        ));
    }
    let [ground, _] = ground(scene);
    let normals = (0..scene.mesh.len()).map(|triangle| scene.mesh.normal(triangle));
    // The other of Y and Z is the second plan axis. Which way along it is up depends on handedness.
    let sideways = normals.map(|[x, y, up]| [x, up, y]).filter(|&normal| scene.is_gentle(normal));
    let other = sideways.fold([0.0; 2], |[one, other], [_, _, z]| {
        [one + z.max(0.0) / 2.0, other - z.min(0.0) / 2.0]
    });
    let [_, depth, height] = span(scene);
    if other[0].max(other[1]) > BETTER_AXIS * ground && depth < height {
        let (up, axis) = if scene.up == Up::Y { (Up::Z, 'z') } else { (Up::Y, 'y') };
        doubts.push(message!(
            format!("more of the level faces along {axis} than faces up; if {axis} is up, try "),
            NamedOption::up(up)
        ));
    }
    doubts
}

fn why_empty(scene: &Scene) -> Message {
    let [floor, obstacles] = ground(scene).map(rounded);
    let (settings, count, size) = (scene.settings, scene.mesh.len(), size(scene));
    let found = format!("the level is {size}, with {count} triangles");
    if !scene.parts.iter().any(|part| part.is_floor()) {
        return message!(
            found,
            ", and none is floor within ",
            NamedOption::new("slope").number(settings.slope),
            format!(" ({obstacles} m² of such ground is marked as obstacle); check "),
            NamedOption::new("up"),
            ", or raise ",
            NamedOption::new("slope")
        );
    }
    let mut why = message!(
        format!("{found} and {floor} m² of floor, but none of that has room for "),
        NamedOption::new("radius").number(settings.radius),
        " and ",
        NamedOption::new("height").number(settings.height),
        "; try a smaller agent"
    );
    if span(scene)[..2].iter().any(|&side| side < 4.0 * settings.radius) {
        why = message!(why, ", or ", NamedOption::new("scale"), " if the level is not in metres");
    }
    if !scene.shells.list.is_empty() {
        let option = NamedOption::new("hollow_solids");
        why = message!(why, ", or ", option, " if the floor is inside a closed shape");
    }
    why
}

/// The gentle ground, in square metres of plan: that is floor, and that is marked as obstacle.
fn ground(scene: &Scene) -> [f64; 2] {
    let mut ground = [0.0; 2];
    for (triangle, part) in scene.parts.iter().enumerate() {
        let normal = scene.mesh.normal(triangle);
        let kind = match part {
            Part::Floor { .. } => 0,
            Part::Obstacle => 1,
            Part::Solid => continue,
        };
        ground[kind] += if scene.is_gentle(normal) { normal[2].abs() / 2.0 } else { 0.0 };
    }
    ground
}

/// The level's extent in metres: along the plan axes, then in height.
fn span(scene: &Scene) -> [f64; 3] {
    let [low, high] =
        geometry::extent((0..scene.mesh.len()).flat_map(|triangle| scene.mesh.corners(triangle)));
    let cell = scene.settings.cell;
    [(high[0] - low[0]) * cell, (high[1] - low[1]) * cell, high[2] - low[2]]
}

fn size(scene: &Scene) -> String {
    let [width, depth, height] = span(scene).map(rounded);
    format!("{width} by {depth} m and {height} m high")
}

/// The size, in metres, that a quarter of the triangles exceed.
fn typical_side(scene: &Scene) -> f64 {
    let side = |triangle| {
        scene.mesh.normal(triangle).iter().map(|part| part * part).sum::<f64>().sqrt().sqrt()
    };
    let mut sides: Vec<f64> = (0..scene.mesh.len()).map(side).collect();
    *sides.select_nth_unstable_by(3 * scene.mesh.len() / 4, f64::total_cmp).1
}

/// To about three digits, or to whole units.
fn rounded(value: f64) -> f64 {
    let per_unit =
        [1.0, 10.0, 100.0, 1e3, 1e4].into_iter().find(|per_unit| value * per_unit >= 100.0);
    (value * per_unit.unwrap_or(1e5)).round() / per_unit.unwrap_or(1e5)
}
