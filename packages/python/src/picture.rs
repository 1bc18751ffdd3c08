//! Drawing worlds, routes and crowds.

use std::path::PathBuf;

use pyo3::prelude::*;
use wayfold::MapKind;
use wayfold_picture::{ColourBy, FIELD_SAMPLES, ImageFormat, Panel, PictureOptions};

use crate::error::{Failure, Result};
use crate::route::Found;
use crate::snapshot::Snapshot;
use crate::threads::{in_pool, search};
use crate::value::{self, one_of};
use crate::world::World;

/// How to draw. Each method gives the content of a file.
#[pyclass(frozen, module = "wayfold._native")]
pub(crate) struct Canvas {
    options: PictureOptions,
    format: ImageFormat,
}

#[pymethods]
impl Canvas {
    #[new]
    #[pyo3(signature = (format, *, title = String::new(), size = None, floor = None, colour_by = "islands"))]
    fn new(
        format: &str,
        title: String,
        size: Option<u32>,
        floor: Option<f64>,
        colour_by: &str,
    ) -> Result<Self> {
        let mut options = PictureOptions::default();
        (options.title, options.size, options.floor) = (title, size, floor);
        let colours = [("islands", ColourBy::Islands), ("areas", ColourBy::Areas)];
        options.colour_by = one_of("colour_by", colour_by, colours)?;
        options.validate()?;
        let formats = [("png", ImageFormat::Png), ("svg", ImageFormat::Svg)];
        Ok(Self { options, format: one_of("format", format, formats)? })
    }

    fn world(&self, py: Python<'_>, snapshot: &Snapshot) -> Result<Vec<u8>> {
        in_pool(py, || Ok(wayfold_picture::draw(&snapshot.0, None, &self.options, self.format)?))
    }

    /// It is searched for again, for the corridor and the gap that only a picture needs.
    fn route(&self, py: Python<'_>, found: &Found) -> Result<Vec<u8>> {
        let (world, mut query) = (&found.asked.world, found.query());
        query.polygons |= world.map().kind() == MapKind::NavMesh;
        query.explain = true;
        let route = search(py, |searcher| Ok(searcher.find_path(&world.as_loaded(), &query)?))?;
        let route = Some((&query, &route));
        in_pool(py, || Ok(wayfold_picture::draw(world, route, &self.options, self.format)?))
    }

    /// It is measured again, everywhere and finely.
    fn field(&self, snapshot: &Snapshot, keys: &Bound<'_, PyAny>) -> Result<Vec<u8>> {
        let (world, request) = (&snapshot.0, value::question("distance_field", keys)?);
        let (goals, _, filter) = request.field().expect("it was read as that question");
        let field =
            search(keys.py(), |it| Ok(it.distance_field(world, goals, &FIELD_SAMPLES, filter)?))?;
        let field = field.map_err(Failure::of_query)?;
        in_pool(keys.py(), || {
            Ok(wayfold_picture::draw_field(world, goals, &field, &self.options, self.format)?)
        })
    }

    /// Each panel has a title, a line of figures, and a route between the same ends.
    fn comparison(
        &self,
        py: Python<'_>,
        given: Vec<(String, String, Py<Found>)>,
    ) -> Result<Vec<u8>> {
        let first =
            given.first().ok_or_else(|| Failure::of_query("there is nothing to compare"))?;
        let (world, query) = (&first.2.get().asked.world, first.2.get().query());
        let mut panels = Vec::new();
        for (title, figures, found) in &given {
            let (route, steps) = search(py, |it| Ok(it.trace_path(world, &found.get().query())?))?;
            let panel = panels.push_mut(Panel::new(title, route, &steps));
            panel.figures.clone_from(figures);
        }
        in_pool(py, || {
            Ok(wayfold_picture::draw_comparison(
                world,
                &query,
                &panels,
                &self.options,
                self.format,
            )?)
        })
    }

    fn trails(&self, py: Python<'_>, world: &World) -> Result<Vec<u8>> {
        world.with_state(py, |state| {
            let (world, trails) = (state.session.world(), state.trails());
            Ok(wayfold_picture::draw_trails(world, &trails, &self.options, self.format)?)
        })
    }

    fn traffic(&self, py: Python<'_>, world: &World) -> Result<Vec<u8>> {
        world.with_state(py, |state| {
            let (crowd, world) = state.session.crowd_mut()?;
            let report = crowd.fleet_report()?;
            Ok(wayfold_picture::draw_traffic(world, &report, &self.options, self.format)?)
        })
    }

    fn timelines(&self, py: Python<'_>, world: &World) -> Result<Vec<u8>> {
        world.with_state(py, |state| {
            Ok(wayfold_picture::draw_timelines(&state.timelines()?, &self.options, self.format)?)
        })
    }
}

/// Afterwards the file is whole, or as it was.
#[pyfunction]
pub(crate) fn write_file(py: Python<'_>, path: PathBuf, content: &[u8]) -> Result<()> {
    py.detach(|| Ok(wayfold_formats::write_atomically(&path, content)?))
}
