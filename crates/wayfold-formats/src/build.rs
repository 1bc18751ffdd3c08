//! Makes a map of what a reader found, honouring each load option or refusing it.

mod graph;
mod grid;

use wayfold::{Grid, Map, MeshOptions, Point, PolygonMesh, Triangles, Up};

pub(crate) use self::graph::check_reader_options;
use crate::error::Fault;
use crate::read::Source;
use crate::scene::Scene;
use crate::{LoadOptions, MeshRole, role};

pub(crate) fn map(
    source: Source,
    options: &LoadOptions,
    notes: &mut Vec<String>,
) -> Result<Map, Fault> {
    if !matches!(source, Source::Scene(_) | Source::Grid(_) | Source::Graph(_)) {
        let as_scene = options.treat_as == Some(MeshRole::Scene);
        refuse(&[(as_scene, "--as scene")], "this format holds a finished map")?;
    }
    if !matches!(source, Source::Map(_) | Source::Grid(_)) {
        refuse(&[(options.cell_size.is_some(), "--cell-size")], "this file holds no grid")?;
    }
    match source {
        Source::Map(map) => unchanged(map, options),
        Source::Triangles(triangles) => from_triangles(triangles, MeshOptions::default(), options),
        Source::Scene(scene) => from_scene(scene, options, notes),
        Source::Polygons(polygons) => {
            let repairs = [
                (options.weld.is_some(), "--weld"),
                (options.seam_height.is_some(), "--seam-height"),
            ];
            refuse(&repairs, "this format states each polygon's neighbours, so nothing is joined")?;
            from_polygons(polygons, MeshOptions::default(), options)
        }
        Source::Tiles(polygons, settings) => from_polygons(polygons, settings, options),
        Source::Grid(layout) => grid::map(layout, options, notes),
        Source::Graph(network) => graph::map(network, options),
    }
}

/// Passes a finished map on. An option that only repeats what the map records is harmless.
fn unchanged(map: Map, options: &LoadOptions) -> Result<Map, Fault> {
    let agent = map.agent();
    let changes = [
        (options.up.is_some_and(|up| up != map.up()), "--up"),
        (options.mirror_x, "--mirror-x"),
        (options.weld.is_some(), "--weld"),
        (options.seam_height.is_some(), "--seam-height"),
        (
            options.cell_size.is_some_and(|size| Some(size) != map.grid().map(Grid::cell_size)),
            "--cell-size",
        ),
        (options.agent_radius.is_some_and(|radius| radius != agent.radius), "--agent-radius"),
        (options.agent_height.is_some_and(|height| height != agent.height), "--agent-height"),
    ];
    refuse(
        &changes,
        "a .wayfold map is already built; give the option when converting its source",
    )?;
    Ok(map)
}

fn from_scene(scene: Scene, options: &LoadOptions, notes: &mut Vec<String>) -> Result<Map, Fault> {
    let settings = scene.stamp.unwrap_or_default();
    role::require_navmesh(&scene, options.treat_as, options.over(settings).up, notes)?;
    from_triangles(scene.into_triangles(), settings, options)
}

fn from_triangles(
    mut triangles: Triangles,
    settings: MeshOptions,
    options: &LoadOptions,
) -> Result<Map, Fault> {
    if options.mirror_x {
        mirror(&mut triangles.vertices);
        triangles.indices.iter_mut().for_each(|corners| corners.swap(1, 2));
    }
    Ok(Map::from_triangles(&triangles, &options.over(settings))?)
}

fn from_polygons(
    mut mesh: PolygonMesh,
    settings: MeshOptions,
    options: &LoadOptions,
) -> Result<Map, Fault> {
    refuse(&[(options.up == Some(Up::Z), "--up z")], "Y is always up in this format")?;
    if options.mirror_x {
        mirror(&mut mesh.vertices);
        mesh.polygons.iter_mut().for_each(|polygon| mirror(polygon.detail.as_flattened_mut()));
    }
    Ok(Map::from_polygons(&mesh, &options.over(settings))?)
}

fn mirror(points: &mut [Point]) {
    points.iter_mut().for_each(|point| point[0] = -point[0]);
}

/// Fails on the first of the flags that was given.
fn refuse(flags: &[(bool, &str)], reason: &str) -> Result<(), Fault> {
    match flags.iter().find(|(given, _)| *given) {
        Some((_, flag)) => Err(Fault::new(format!("{flag} does not apply: {reason}"))),
        None => Ok(()),
    }
}
