//! Makes a map of what a reader found, honouring each load option or refusing it.

mod bake;
mod choices;
mod graph;
mod grid;
mod unity_export;

use std::ops::RangeInclusive;

use wayfold::{BakeSettings, Grid, Map, MeshOptions, NavMesh, Point, PolygonMesh, Triangles, Up};
use wayfold_bake::{Message, NamedOption, message};

pub(crate) use self::bake::level;
pub(crate) use self::choices::choices;
use crate::error::Fault;
use crate::notes::Notes;
use crate::read::Source;
use crate::read::detour::connections;
use crate::role::{self, Guess, Model};
use crate::{Format, LoadOptions, MeshRole};

const SCALES: RangeInclusive<f64> = 1e-9..=1e9;
const NOT_A_SCENE: &str =
    "this file holds a finished map; a scene to bake is OBJ, glTF or a JSON mesh";

/// Refuses what is wrong whatever the file holds, before the time is spent to read it.
pub(crate) fn check_options(format: Format, options: &LoadOptions) -> Result<(), Fault> {
    if let Some(scale) = options.scale.filter(|scale| !SCALES.contains(scale)) {
        let (least, most) = SCALES.into_inner();
        let range = format!(" is {scale}, but must be from {least:e} to {most:e}");
        return Err(Fault::new(message!(NamedOption::new("scale"), range)));
    }
    if let (Some(option), Some(MeshRole::NavMesh)) = (options.scene_option(), options.treat_as) {
        let reason =
            message!(MeshRole::NavMesh.option().quoted(), " says that there is nothing to bake");
        return Err(Fault::inapplicable(option, reason));
    }
    graph::check_reader_options(format, options)
}

pub(crate) fn map(
    format: Format,
    source: Source,
    options: &LoadOptions,
    notes: &mut Notes,
    progress: &mut dyn FnMut(f64),
) -> Result<Map, Fault> {
    let for_queries = options.is_shape_for_queries && matches!(source, Source::Map(_));
    let options = &mut options.clone();
    if for_queries {
        (options.scene.height, options.scene.climb, options.scene.slope) = (None, None, None);
    }
    let (options, mut stamp) = (&*options, None);
    if let Source::Scene(scene) = &source {
        stamp = scene.stamp.clone();
        notes.extend(scene.area_note());
    }
    let up = options.over(stamp.clone().unwrap_or_default()).up;
    match (&source, options.scene_option()) {
        (Source::Scene(_) | Source::Triangles(_), Some(_)) => {
            return bake::map(source, up, options, notes, progress);
        }
        (_, Some(option)) => return Err(Fault::inapplicable(option, NOT_A_SCENE)),
        _ => {}
    }
    let is_stated = options.treat_as.is_some() || stamp.is_some();
    match if is_stated { None } else { guess(format, &source, up, options)? } {
        Some(Guess::NavMesh(note)) => notes.push(note),
        Some(Guess::Scene(note)) => {
            notes.push(note.clone());
            let map = bake::map(source, up, options, notes, progress)
                .map_err(|fault| fault.and(message!("The file was ", note)))?;
            notes.extend(map.bake_settings().map(settings_note));
            return Ok(map);
        }
        None => {}
    }
    let is_built = matches!(source, Source::Map(_));
    let map = without_baking(source, options, notes)?;
    if !is_built && map.navmesh().is_some_and(|navmesh| !navmesh.has_exact_heights()) {
        notes.push(no_detail_note());
    }
    Ok(map)
}

/// What `source` looks like, if it could be either a navmesh or a scene.
fn guess(
    format: Format,
    source: &Source,
    up: Up,
    options: &LoadOptions,
) -> Result<Option<Guess>, Fault> {
    let scale = options.scale.unwrap_or(1.0);
    let model = |vertices, triangles, scene| Model { vertices, triangles, scene, up, scale };
    match source {
        Source::Scene(it) => role::guess(model(&it.vertices, &it.triangles, Some(it))).map(Some),
        // Programs write their navmeshes as JSON, so that is one unless it is plainly a scene.
        Source::Triangles(it) if format == Format::JsonMesh && it.validate().is_ok() => {
            let guess = role::guess(model(&it.vertices, &it.indices, None));
            Ok(guess.ok().filter(|guess| matches!(guess, Guess::Scene(_))))
        }
        _ => Ok(None),
    }
}

fn no_detail_note() -> Message {
    message!(
        "the file has no height detail, so points and obstacles may lie well above or below its ",
        "large slopes; ",
        NamedOption::new("exact_heights").quoted(),
        " says that those are the ground itself"
    )
}

fn settings_note(settings: BakeSettings) -> Message {
    let BakeSettings { radius, height, climb, slope, cell, .. } = settings;
    let used = format!(
        "baked for radius {radius} m, height {height} m, climb {climb} m and slope {slope}°, \
         in cells of {cell} m; "
    );
    message!(used, NamedOption::command("wayfold bake", "save"), " saves the result")
}

fn without_baking(source: Source, options: &LoadOptions, notes: &mut Notes) -> Result<Map, Fault> {
    if !matches!(source, Source::Map(_) | Source::Grid(_)) {
        refuse(&[(options.cell_size.is_some(), "cell_size")], "this file holds no grid")?;
    }
    match source {
        Source::Map(map) => unchanged(map, options),
        Source::Triangles(triangles) => from_triangles(triangles, MeshOptions::default(), options),
        Source::Scene(scene) => {
            let settings =
                scene.stamp.clone().map(|stamp| in_metres(stamp, options)).unwrap_or_default();
            from_triangles(scene.into_triangles(), settings, options)
        }
        Source::Polygons(polygons) => {
            let repairs =
                [(options.weld.is_some(), "weld"), (options.seam_height.is_some(), "seam_height")];
            refuse(&repairs, "this format states each polygon's neighbours, so nothing is joined")?;
            from_polygons(polygons, MeshOptions::default(), options)
        }
        Source::DetourTiles(polygons, settings, mut connections) => {
            connections.iter_mut().for_each(|connection| place(&mut connection.ends, options));
            let map = from_polygons(polygons, in_metres(settings, options), options)?;
            connections::add_to(&map, &connections, options.scale.unwrap_or(1.0), notes)
        }
        Source::UnityExport(export) => unity_export::map(export, options, notes),
        Source::Grid(layout) => grid::map(layout, options, notes),
        Source::Graph(network) => graph::map(network, options),
    }
}

/// Passes a finished map on. An option that only repeats what the map records is harmless.
fn unchanged(map: Map, options: &LoadOptions) -> Result<Map, Fault> {
    let agent = map.agent();
    let changes = [
        (options.up.is_some_and(|up| up != map.up()), "up"),
        (options.mirror_x, "mirror_x"),
        (options.rescales(), "scale"),
        (
            options.exact_heights && !map.navmesh().is_some_and(NavMesh::has_exact_heights),
            "exact_heights",
        ),
        (options.weld.is_some(), "weld"),
        (options.seam_height.is_some(), "seam_height"),
        (
            options.cell_size.is_some_and(|size| Some(size) != map.grid().map(Grid::cell_size)),
            "cell_size",
        ),
        (options.agent_radius.is_some_and(|radius| radius != agent.radius), "agent_radius"),
        (options.agent_height.is_some_and(|height| height != agent.height), "agent_height"),
    ];
    refuse(
        &changes,
        "a .wayfold map is already built; give the option when converting its source",
    )?;
    Ok(if options.expects_pieces {
        wayfold_bake::prepare(&map)?
    } else {
        wayfold_bake::attach(&map)
    })
}

/// Scales the lengths that a file states in its own units.
fn in_metres(mut settings: MeshOptions, options: &LoadOptions) -> MeshOptions {
    let MeshOptions { weld, seam_height, agent, .. } = &mut settings;
    for length in [weld, seam_height, &mut agent.radius, &mut agent.height] {
        *length *= options.scale.unwrap_or(1.0);
    }
    settings
}

fn from_triangles(
    mut triangles: Triangles,
    settings: MeshOptions,
    options: &LoadOptions,
) -> Result<Map, Fault> {
    place_triangles(&mut triangles, options);
    Ok(Map::from_triangles(&triangles, &options.over(settings))?)
}

fn from_polygons(
    mut mesh: PolygonMesh,
    settings: MeshOptions,
    options: &LoadOptions,
) -> Result<Map, Fault> {
    refuse(
        &[(options.up == Some(Up::Z), NamedOption::up(Up::Z))],
        "Y is always up in this format",
    )?;
    place(&mut mesh.vertices, options);
    mesh.polygons.iter_mut().for_each(|polygon| place(polygon.detail.as_flattened_mut(), options));
    Ok(Map::from_polygons(&mesh, &options.over(settings))?)
}

/// Mirrors and scales `triangles`, so that what faced up still does.
fn place_triangles(triangles: &mut Triangles, options: &LoadOptions) {
    place(&mut triangles.vertices, options);
    if options.mirror_x {
        triangles.indices.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
}

fn place(points: &mut [Point], options: &LoadOptions) {
    let scale = options.scale.unwrap_or(1.0);
    let along_x = if options.mirror_x { -scale } else { scale };
    for [x, y, z] in points {
        (*x, *y, *z) = (*x * along_x, *y * scale, *z * scale);
    }
}

/// Fails on the first of the options that was given.
fn refuse(
    options: &[(bool, impl Into<NamedOption> + Clone)],
    reason: impl Into<Message>,
) -> Result<(), Fault> {
    match options.iter().find(|(given, _)| *given) {
        Some((_, option)) => Err(Fault::inapplicable(option.clone().into(), reason)),
        None => Ok(()),
    }
}
