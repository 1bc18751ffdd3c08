//! A world at one moment, which any number of threads can question.

use std::sync::Arc;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::pythonize;
use wayfold_api::{Answer, Report};

use crate::arrays::{Rows, read_rows};
use crate::error::Result;
use crate::map::Map;
use crate::threads::{in_pool, search};
use crate::{probes, value};

#[pyclass(frozen, module = "wayfold._native")]
pub(crate) struct Snapshot(pub(crate) Arc<wayfold::World>);

/// An answer that is written out only if it is read.
#[pyclass(frozen, module = "wayfold._native")]
pub(crate) struct Reply(pub(crate) Answer);

#[pymethods]
impl Reply {
    fn json<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.0)?)
    }
}

#[pymethods]
impl Snapshot {
    fn ask(&self, name: &str, keys: &Bound<'_, PyAny>) -> Result<Reply> {
        let request = value::question(name, keys)?;
        search(keys.py(), |searcher| Ok(Reply(request.answer(&self.0, searcher)?)))
    }

    fn report<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(pythonize(py, &in_pool(py, || Ok(Report::of_world(&self.0)))?)?)
    }

    fn algorithms(&self, keys: &Bound<'_, PyAny>) -> Result<Vec<String>> {
        let request = value::question("path", keys)?;
        let algorithms = self.0.map().algorithms(request.query_for(&self.0)?);
        Ok(algorithms.iter().map(ToString::to_string).collect())
    }

    fn map(&self) -> Map {
        Map(self.0.map().clone())
    }

    fn to_map(&self) -> Map {
        Map(self.0.to_map())
    }

    fn nearest_points<'py>(
        &self,
        points: PyReadonlyArray2<'py, f64>,
        keys: &Bound<'py, PyDict>,
    ) -> Result<Rows<'py>> {
        probes::each(&self.0, keys, &read_rows(&points), probes::nearest_point)
    }

    fn ground_heights<'py>(
        &self,
        points: PyReadonlyArray2<'py, f64>,
        keys: &Bound<'py, PyDict>,
    ) -> Result<Rows<'py>> {
        probes::each(&self.0, keys, &read_rows(&points), probes::ground_height)
    }

    fn raycasts<'py>(
        &self,
        moves: PyReadonlyArray2<'py, f64>,
        keys: &Bound<'py, PyDict>,
    ) -> Result<Rows<'py>> {
        probes::each(&self.0, keys, &read_rows(&moves), probes::raycast)
    }

    fn slides<'py>(
        &self,
        moves: PyReadonlyArray2<'py, f64>,
        keys: &Bound<'py, PyDict>,
    ) -> Result<Rows<'py>> {
        probes::each(&self.0, keys, &read_rows(&moves), probes::slide)
    }

    fn random_points<'py>(
        &self,
        seeds: PyReadonlyArray2<'py, u64>,
        within: Option<(wayfold::Point, f64)>,
        keys: &Bound<'py, PyDict>,
    ) -> Result<Rows<'py>> {
        let within = within.map(|(center, radius)| wayfold::Sphere { center, radius });
        probes::each(&self.0, keys, &read_rows(&seeds), |searcher, world, [seed], filter| {
            probes::random_point(searcher, world, seed, within, filter)
        })
    }
}
