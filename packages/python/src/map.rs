//! The immutable map: what it holds, and the maps that can be made of it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfold::{Area, Graph, Grid, IndexOptions, Place, Up};

use crate::arrays::{self, NOWHERE, Rows, read_rows};
use crate::error::{Failure, Result};
use crate::threads::in_pool;
use crate::value;

#[pyclass(frozen, module = "wayfold._native")]
pub(crate) struct Map(pub(crate) wayfold::Map);

#[pymethods]
impl Map {
    fn kind(&self) -> &str {
        self.0.kind().name()
    }

    fn up(&self) -> &str {
        if self.0.up() == Up::Y { "y" } else { "z" }
    }

    fn bounds<'py>(&self, py: Python<'py>) -> Rows<'py> {
        arrays::points(py, [self.0.bounds().min, self.0.bounds().max])
    }

    fn is_indexed(&self) -> bool {
        self.0.index().is_some()
    }

    fn to_bytes(&self, py: Python<'_>) -> Vec<u8> {
        py.detach(|| self.0.to_bytes())
    }

    /// Gives a note on what the format cannot hold.
    fn save(&self, py: Python<'_>, path: PathBuf) -> Result<Option<String>> {
        in_pool(py, || Ok(wayfold_formats::save(&self.0, path)?))
    }

    fn with_index(&self, py: Python<'_>, memory: Option<u64>) -> Result<Self> {
        let mut options = IndexOptions::default();
        options.memory_budget = memory.unwrap_or(options.memory_budget);
        in_pool(py, || Ok(Self(self.0.with_index(&options)?)))
    }

    fn with_suitable_index(&self, py: Python<'_>) -> Result<Self> {
        in_pool(py, || Ok(Self(self.0.with_suitable_index(drop))))
    }

    fn without_index(&self) -> Self {
        Self(self.0.without_index())
    }

    fn with_areas(
        &self,
        costs: BTreeMap<u8, f64>,
        excluded: Vec<u8>,
        names: BTreeMap<u8, String>,
        speeds: BTreeMap<u8, f64>,
    ) -> Result<Self> {
        let mut areas = self.0.areas().clone();
        for (number, cost) in costs {
            let area: &mut Area = areas.entry(number).or_default();
            (area.cost, area.excluded) = (cost, false);
        }
        excluded.into_iter().for_each(|number| areas.entry(number).or_default().excluded = true);
        names.into_iter().for_each(|(number, name)| areas.entry(number).or_default().name = name);
        speeds
            .into_iter()
            .for_each(|(number, speed)| areas.entry(number).or_default().speed = speed);
        Ok(Self(self.0.with_areas(areas)?))
    }

    fn with_edge_costs(&self, py: Python<'_>, costs: Vec<(usize, f64)>) -> Result<Self> {
        in_pool(py, || Ok(Self(self.0.with_edge_costs(&costs)?)))
    }

    /// Three rows for each triangle.
    fn ground<'py>(&self, keys: &Bound<'py, PyDict>) -> Result<Rows<'py>> {
        let filter = value::filter(keys, &wayfold::World::new(self.0.clone()))?;
        let triangles = in_pool(keys.py(), || Ok(self.0.ground_for(&filter)?))?;
        Ok(arrays::points(keys.py(), triangles.into_flattened()))
    }

    fn prepare_for(&self, keys: &Bound<'_, PyDict>) -> Result<()> {
        let filter = value::filter(keys, &wayfold::World::new(self.0.clone()))?;
        in_pool(keys.py(), || Ok(self.0.prepare_for(&filter)?))
    }

    /// The start and then the goal of each row.
    fn read_scenario<'py>(
        &self,
        name: &str,
        content: &[u8],
        keys: &Bound<'py, PyDict>,
    ) -> Result<Rows<'py>> {
        let filter = value::filter(keys, &wayfold::World::new(self.0.clone()))?;
        let queries = wayfold_formats::read_scenario(name, content, &self.0, &filter)?;
        let ends = queries.into_iter().flat_map(|query| [query.from, query.to]);
        let point = |end| if let Place::Point(point) = end { point } else { NOWHERE };
        Ok(arrays::points(keys.py(), ends.map(point)))
    }

    /// With the number of columns.
    fn blocked<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyArray1<bool>>, usize)> {
        let cells = self.grid()?.to_cells();
        Ok((cells.blocked.into_pyarray(py), cells.columns))
    }

    fn cell_centers<'py>(&self, cells: PyReadonlyArray2<'py, u32>) -> Result<Rows<'py>> {
        let grid = self.grid()?;
        let (rows, columns) = (grid.rows(), grid.columns());
        let center = |cell: [u32; 2]| match cell.map(|it| it as usize) {
            [row, column] if row < rows && column < columns => Ok(grid.center([column, row])),
            [row, column] => Err(Failure::of_query(format_args!(
                "there is no cell ({row}, {column}) in {rows} rows and {columns} columns"
            ))),
        };
        let centers: Vec<_> = read_rows(&cells).into_iter().map(center).collect::<Result<_>>()?;
        Ok(arrays::points(cells.py(), centers))
    }

    fn cells_at<'py>(&self, points: PyReadonlyArray2<'py, f64>) -> Result<Rows<'py, i64>> {
        let grid = self.grid()?;
        let cell = |point| match grid.cell_at(point) {
            Some([column, row]) => Ok([row as i64, column as i64]),
            None => Err(Failure::of_query(format_args!("{point:?} is outside the grid"))),
        };
        let cells = read_rows(&points).into_iter().map(cell).collect::<Result<_>>()?;
        Ok(arrays::rows(points.py(), cells))
    }

    fn node_ids(&self) -> Result<Vec<&str>> {
        Ok(self.graph()?.nodes().map(|node| node.id()).collect())
    }

    fn node_positions<'py>(&self, py: Python<'py>) -> Result<Rows<'py>> {
        Ok(arrays::points(py, self.graph()?.nodes().map(|it| it.position().unwrap_or(NOWHERE))))
    }

    fn edges<'py>(&self, py: Python<'py>) -> Result<Rows<'py, i64>> {
        let ends = self.graph()?.edges().map(|edge| [edge.from as i64, edge.to as i64]);
        Ok(arrays::rows(py, ends.collect()))
    }

    fn edge_costs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyArray1<f64>>> {
        Ok(PyArray1::from_iter(py, self.graph()?.edges().map(|edge| edge.cost)))
    }
}

impl Map {
    fn grid(&self) -> Result<&Grid> {
        self.0.grid().ok_or_else(|| self.is_no("grid"))
    }

    fn graph(&self) -> Result<&Graph> {
        self.0.graph().ok_or_else(|| self.is_no("graph"))
    }

    fn is_no(&self, kind: &str) -> Failure {
        Failure::of_map(format_args!("this is for a {kind}, and the map is a {}", self.kind()))
    }
}
