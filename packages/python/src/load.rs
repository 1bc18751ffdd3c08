//! Making maps: from files, from their bytes and from arrays.

use std::collections::BTreeMap;
use std::path::PathBuf;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;
use wayfold::{Cells, IslandChoice, Network, Point, SourceEdge, SourceNode, Triangles};
use wayfold_formats::{Format, LoadOptions, Loaded, MeshRole, NameRule, Treatment};

use crate::arrays::{read_list, read_rows};
use crate::error::{Failure, Result, spell};
use crate::map::Map;
use crate::threads::in_pool;
use crate::value::{one_of, up};

/// A map, the notes on it, and whether it was baked just now.
type Made = (Map, Vec<String>, bool);

#[pyfunction]
pub(crate) fn open(py: Python<'_>, path: PathBuf, keys: &Bound<'_, PyDict>) -> Result<Made> {
    let options = options(keys)?;
    in_pool(py, || Ok(made(wayfold_formats::open(path, &options)?)))
}

#[pyfunction]
pub(crate) fn read(
    py: Python<'_>,
    name: &str,
    content: &[u8],
    files: BTreeMap<String, PyBackedBytes>,
    keys: &Bound<'_, PyDict>,
) -> Result<Made> {
    let options = options(keys)?;
    let files = Vec::from_iter(files.iter().map(|(name, content)| (&**name, &**content)));
    in_pool(py, || {
        Ok(made(wayfold_formats::read_with_files(name, content, &files, &options, drop)?))
    })
}

#[pyfunction]
pub(crate) fn from_triangles(
    py: Python<'_>,
    vertices: PyReadonlyArray2<'_, f64>,
    faces: PyReadonlyArray2<'_, u32>,
    areas: Option<PyReadonlyArray1<'_, u8>>,
    keys: &Bound<'_, PyDict>,
) -> Result<Made> {
    let options = options(keys)?;
    let mut triangles = Triangles::new(read_rows(&vertices), read_rows(&faces));
    triangles.areas = read_list(areas);
    in_pool(py, || Ok(made(wayfold_formats::read_triangles("the mesh", triangles, &options)?)))
}

/// The layers are flat, row after row.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GivenCells<'py> {
    columns: usize,
    blocked: PyReadonlyArray1<'py, bool>,
    areas: Option<PyReadonlyArray1<'py, u8>>,
    heights: Option<PyReadonlyArray1<'py, f32>>,
    cell_size: f64,
    origin: Point,
    yaw: f64,
    up: String,
    radius: Option<f64>,
    height: Option<f64>,
}

#[pyfunction]
pub(crate) fn from_cells(py: Python<'_>, given: GivenCells<'_>) -> Result<Map> {
    let mut cells = Cells::new(given.columns, read_list(Some(given.blocked)));
    (cells.areas, cells.heights) = (read_list(given.areas), read_list(given.heights));
    (cells.cell_size, cells.origin, cells.yaw) = (given.cell_size, given.origin, given.yaw);
    cells.up = up(&given.up)?;
    cells.agent.radius = given.radius.unwrap_or(cells.agent.radius);
    cells.agent.height = given.height.unwrap_or(cells.agent.height);
    in_pool(py, || Ok(Map(wayfold::Map::from_cells(&cells)?)))
}

/// `costs` and `speeds` have one for each edge, or `None` where that has none.
#[pyfunction]
pub(crate) fn from_network(
    py: Python<'_>,
    ids: Vec<String>,
    positions: Option<PyReadonlyArray2<'_, f64>>,
    edges: PyReadonlyArray2<'_, u32>,
    costs: Vec<Option<f64>>,
    speeds: Vec<Option<f64>>,
    up_axis: &str,
) -> Result<Map> {
    let mut positions = positions.iter().flat_map(read_rows);
    let nodes = ids.into_iter().map(|id| SourceNode::new(id, positions.next())).collect();
    let edge = |([from, to], (cost, speed)): ([u32; 2], _)| {
        let mut edge = SourceEdge::new(from, to, cost);
        edge.speed_limit = speed;
        edge
    };
    let edges = read_rows(&edges).into_iter().zip(costs.into_iter().zip(speeds));
    let mut network = Network::new(nodes, edges.map(edge).collect());
    network.up = up(up_axis)?;
    in_pool(py, || Ok(Map(wayfold::Map::from_network(&network)?)))
}

fn made(Loaded { map, format, notes, .. }: Loaded) -> Made {
    let was_baked = map.bake_settings().is_some() && format != Format::Wayfold;
    (Map(map), notes.iter().map(spell).collect(), was_baked)
}

fn options(keys: &Bound<'_, PyDict>) -> Result<LoadOptions> {
    let mut options = LoadOptions::default();
    options.expects_pieces = true;
    for (key, value) in keys.iter().filter(|(_, value)| !value.is_none()) {
        let key = key.to_string();
        set(&mut options, &key, &value).map_err(|failure| match failure {
            Failure::Python(error) => {
                PyTypeError::new_err(format!("`{key}`: {}", error.value(keys.py()))).into()
            }
            coded => coded,
        })?;
    }
    Ok(options)
}

fn set(options: &mut LoadOptions, key: &str, value: &Bound<'_, PyAny>) -> Result<()> {
    let scene = &mut options.scene;
    match key {
        "up" => options.up = Some(up(value.extract()?)?),
        "mirror_x" => options.mirror_x = value.extract()?,
        "scale" => options.scale = value.extract()?,
        "weld" => options.weld = value.extract()?,
        "seam_height" => options.seam_height = value.extract()?,
        "exact_heights" => options.exact_heights = value.extract()?,
        "cell_size" => options.cell_size = value.extract()?,
        "agent_radius" => options.agent_radius = value.extract()?,
        "agent_height" => options.agent_height = value.extract()?,
        "pieces" => options.expects_pieces = value.extract()?,
        "treat_as" => {
            let roles = [("navmesh", MeshRole::NavMesh), ("scene", MeshRole::Scene)];
            options.treat_as = Some(one_of(key, value.extract()?, roles)?);
        }
        "keep_island" => options.keep_island = Some(island(value)?),
        "encoding" => options.encoding = value.extract()?,
        "vehicle_type" => options.vehicle_type = value.extract()?,
        "coordinates" => options.coordinates = value.extract()?,
        "radius" => scene.radius = value.extract()?,
        "height" => scene.height = value.extract()?,
        "climb" => scene.climb = value.extract()?,
        "slope" => scene.slope = value.extract()?,
        "cell" => scene.cell = value.extract()?,
        "drop" => scene.drop = value.extract()?,
        "jump" => scene.jump = value.extract()?,
        "grid" => scene.grid = value.extract()?,
        "floor" => scene.floor = value.extract()?,
        "hollow_solids" => scene.hollow_solids = value.extract()?,
        "ignore" | "obstacle" => {
            let treatment = if key == "ignore" { Treatment::Ignore } else { Treatment::Obstacle };
            let names: Vec<String> =
                value.extract().map(|one| vec![one]).or_else(|_| value.extract())?;
            scene.rules.extend(names.into_iter().map(|name| NameRule::new(name, treatment)));
        }
        "area_names" => {
            for entry in value.call_method0("items")?.try_iter()? {
                let (name, area): (String, u8) = entry?.extract()?;
                scene.rules.push(NameRule::new(name, Treatment::Area(area)));
            }
        }
        _ => Err(PyTypeError::new_err("there is no such option; wayfold.LoadKeys lists them"))?,
    }
    Ok(())
}

fn island(value: &Bound<'_, PyAny>) -> Result<IslandChoice> {
    if let Ok(word) = value.extract() {
        return one_of("keep_island", word, [("largest", IslandChoice::Largest)]);
    }
    Ok(value
        .extract()
        .map(IslandChoice::Triangle)
        .or_else(|_| value.extract().map(IslandChoice::At))?)
}
