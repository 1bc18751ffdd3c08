//! Routes, which stay the engine's own until Python asks for their parts.

use std::sync::Arc;

use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pythonize::pythonize;
use wayfold::{Place, Query, Route, Searcher, Step, World};
use wayfold_api::{Answer, Request};

use crate::arrays::{self, Rows, read_rows};
use crate::error::Result;
use crate::snapshot::Snapshot;

/// What all the routes of a batch share.
pub(crate) struct Asked {
    pub(crate) world: Arc<World>,
    pub(crate) request: Request,
}

#[pyclass(frozen, module = "wayfold._native")]
pub(crate) struct Found {
    pub(crate) asked: Arc<Asked>,
    /// In a batch, in place of the request's own.
    ends: Option<[Place; 2]>,
    route: Route,
    steps: Vec<Step>,
    #[pyo3(get)]
    pub(crate) expanded: u64,
}

/// Many places of one sort.
#[derive(FromPyObject)]
pub(crate) enum Places<'py> {
    Points(PyReadonlyArray2<'py, f64>),
    Nodes(Vec<String>),
}

impl Places<'_> {
    pub(crate) fn read(self) -> Vec<Place> {
        match self {
            Self::Points(points) => read_rows(&points).into_iter().map(Place::Point).collect(),
            Self::Nodes(ids) => ids.into_iter().map(Place::Node).collect(),
        }
    }
}

impl Found {
    pub(crate) fn search(
        asked: &Arc<Asked>,
        ends: Option<[Place; 2]>,
        searcher: &mut Searcher,
    ) -> Result<Self> {
        let Asked { world, request } = &**asked;
        let (query, moved) = (request.query_for(world)?, ends.as_ref().map(|it| asked.query(it)));
        let query = moved.as_ref().unwrap_or(query);
        // As in `Request::answer`, an index that came on the way must not show in a budget or in steps.
        let (route, steps) = if request.gains_from_index() {
            (searcher.find_path(world, query)?, Vec::new())
        } else if request.lists_steps() {
            searcher.trace_path(&world.as_loaded(), query)?
        } else {
            (searcher.find_path(&world.as_loaded(), query)?, Vec::new())
        };
        Ok(Self { asked: Arc::clone(asked), ends, route, steps, expanded: searcher.work() })
    }

    pub(crate) fn query(&self) -> Query {
        self.ends.as_ref().map_or_else(|| self.asked.own().clone(), |ends| self.asked.query(ends))
    }

    pub(crate) fn status(&self) -> &'static str {
        match self.route {
            Route::Complete(_) => "complete",
            Route::Partial(..) => "partial",
            Route::Unreachable(_) => "unreachable",
        }
    }

    pub(crate) fn length_and_cost(&self) -> [f64; 2] {
        self.route.path().map_or([f64::INFINITY; 2], |path| [path.length + 0.0, path.cost + 0.0])
    }
}

impl Asked {
    fn own(&self) -> &Query {
        self.request.query().expect("it was read as a question for a route")
    }

    fn query(&self, ends: &[Place; 2]) -> Query {
        let mut query = self.own().clone();
        [query.from, query.to] = ends.clone();
        query
    }
}

#[pymethods]
impl Found {
    /// The status, the points, the length and the cost.
    fn outline<'py>(&self, py: Python<'py>) -> (&'static str, Rows<'py>, f64, f64) {
        let points = self.route.path().map_or(&[][..], |path| &path.points);
        let [length, cost] = self.length_and_cost();
        (self.status(), arrays::points(py, points.iter().copied()), length, cost)
    }

    fn json<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        let map = self.asked.world.map();
        let answer = match self.asked.request.lists_steps() {
            true => Answer::traced(map, &self.route, &self.steps),
            false => Answer::of_route(map, &self.route),
        };
        Ok(pythonize(py, &answer)?)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot(Arc::clone(&self.asked.world))
    }
}
