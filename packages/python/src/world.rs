//! A world that changes. Writers take turns, and publish it whole; questions never wait for them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use pyo3::types::PyDict;
use wayfold::{IndexOptions, Place, Query};
use wayfold_api::{Answer, Request, Session, index_effort, replay};

use crate::arrays::{self, Rows};
use crate::error::{Failure, Refusable, Result};
use crate::map::Map;
use crate::route::{Asked, Found, Places};
use crate::snapshot::{Reply, Snapshot};
use crate::state::State;
use crate::threads::{for_each, in_pool, lock, pool, search, try_for_each};
use crate::value;

/// How many routes of a batch are found first, to judge whether an index would pay for the rest.
const SAMPLE: usize = 16;

#[pyclass(frozen, module = "wayfold._native")]
pub(crate) struct World {
    /// It is locked only with the interpreter released, so neither waits for the other.
    state: Mutex<State>,
    published: Mutex<Arc<wayfold::World>>,
    #[pyo3(get)]
    may_index: bool,
    /// Of the batches that an index would have served.
    unindexed_steps: AtomicU64,
}

#[pymethods]
impl World {
    /// `edits` and `crowd` are from [`saved`](Self::saved).
    #[new]
    #[pyo3(signature = (map, may_index, edits = Vec::new(), crowd = None))]
    fn new(
        py: Python<'_>,
        map: &Map,
        may_index: bool,
        edits: Vec<String>,
        crowd: Option<&str>,
    ) -> Result<Self> {
        in_pool(py, || {
            let mut world = wayfold::World::new(map.0.clone());
            replay::restore(&mut world, &replay::from_json(edits.iter().map(String::as_str))?)?;
            Self::of(world, crowd, may_index)
        })
    }

    /// The map that it began with, the edits since, and the crowd.
    fn saved(&self, py: Python<'_>) -> (Map, Vec<String>, Option<String>) {
        self.write(py, |State { session, .. }| {
            let edits = replay::edits_of(session.world()).iter().map(replay::to_json).collect();
            (Map(session.world().first_map().clone()), edits, replay::crowd_to_json(session))
        })
    }

    fn copy(&self, py: Python<'_>) -> Result<Self> {
        self.with_state(py, |State { session, .. }| {
            let crowd = replay::crowd_to_json(session);
            Self::of(session.world().clone(), crowd.as_deref(), self.may_index)
        })
    }

    fn copy_without_agents(&self) -> Result<Self> {
        Self::of(wayfold::World::clone(&self.now()), None, self.may_index)
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot(self.now())
    }

    fn find_path(&self, keys: &Bound<'_, PyAny>) -> Result<Found> {
        self.find(keys.py(), value::question("path", keys)?)
    }

    /// For a query with no other keys, it saves reading a request. `None` unless both ends are plain.
    fn find_plain_path(
        &self,
        start: &Bound<'_, PyAny>,
        goal: &Bound<'_, PyAny>,
    ) -> Result<Option<Found>> {
        let ends = value::plain_place(start).zip(value::plain_place(goal));
        ends.map(|(from, to)| self.find(start.py(), Query::new(from, to).into())).transpose()
    }

    /// With the status of each, and its length and cost.
    fn find_paths<'py>(
        &self,
        starts: Places<'py>,
        goals: Places<'py>,
        keys: &Bound<'py, PyDict>,
    ) -> Result<(Vec<Found>, Vec<&'static str>, Rows<'py>)> {
        let (py, request) = (keys.py(), value::route_template(keys)?);
        let ends =
            Vec::from_iter(starts.read().into_iter().zip(goals.read()).map(<[Place; 2]>::from));
        let find_all = |ends| {
            let asked = Arc::new(Asked { request: request.clone(), world: self.now() });
            try_for_each(py, ends, |it: &[Place; 2], searcher| {
                Found::search(&asked, Some(it.clone()), searcher)
            })
        };
        if self.may_index
            && request.gains_from_index()
            && self.now().map().index().is_none()
            && ends.len() > 4 * SAMPLE
        {
            let steps: u64 = find_all(&ends[..SAMPLE])?.iter().map(|found| found.expanded).sum();
            self.index_if_it_pays(py, steps * (ends.len() / SAMPLE) as u64, &request)?;
        }
        let found = find_all(&ends)?;
        let figures = arrays::rows(py, found.iter().map(Found::length_and_cost).collect());
        let statuses = found.iter().map(Found::status).collect();
        Ok((found, statuses, figures))
    }

    fn perform(&self, keys: &Bound<'_, PyAny>) -> Result<Reply> {
        self.carry_out(keys.py(), &value::request(keys)?).map(Reply)
    }

    /// With the position, the heading and the velocity of each agent after it.
    fn step<'py>(&self, keys: &Bound<'py, PyAny>) -> Result<(Reply, Rows<'py>)> {
        let request = value::request(keys)?;
        let (answer, motion) = self.with_state(keys.py(), |state| {
            let answer = state.perform(&request)?;
            let agents = state.session.agents().iter();
            let motion =
                agents.flat_map(|it| [it.pose().position, it.pose().heading, it.velocity()]);
            Ok((answer, Vec::from_iter(motion)))
        })?;
        Ok((Reply(answer), arrays::points(keys.py(), motion)))
    }

    /// In order, but with each run of questions on all cores. A bad request gets an `invalid` answer.
    fn perform_all(&self, py: Python<'_>, given: Vec<Bound<'_, PyAny>>) -> Result<Vec<Reply>> {
        let requests = Vec::from_iter(given.iter().map(value::request));
        let is_asked = |it: &Refusable<Request>| it.as_ref().map_or(true, Request::is_question);
        let mut answers = Vec::new();
        for run in requests.chunk_by(|a, b| is_asked(a) && is_asked(b)) {
            if let [Ok(change)] = run
                && !change.is_question()
            {
                py.check_signals()?;
                answers.push(self.change(py, change)?);
            } else {
                let world = self.now();
                answers.extend(for_each(py, run, |request, searcher| {
                    request.as_ref().map_err(Clone::clone)?.answer(&world, searcher)
                })?);
            }
        }
        Ok(answers.into_iter().map(|it| Reply(it.unwrap_or_else(Answer::from))).collect())
    }

    fn adopt_index(&self, py: Python<'_>, indexed: &Map) -> Result<bool> {
        self.with_state(py, |state| Ok(state.session.world_mut().adopt_index(&indexed.0)))
    }

    fn record(&self, py: Python<'_>) -> Result<()> {
        self.with_state(py, |state| {
            state.start_recording();
            Ok(())
        })
    }
}

impl World {
    fn of(world: wayfold::World, crowd: Option<&str>, may_index: bool) -> Result<Self> {
        let (published, mut session) = (Mutex::new(Arc::new(world.clone())), Session::new(world));
        crowd.iter().try_for_each(|crowd| replay::restore_crowd(&mut session, crowd))?;
        let state = Mutex::new(State::new(session));
        Ok(Self { published, state, may_index, unindexed_steps: AtomicU64::new(0) })
    }

    fn now(&self) -> Arc<wayfold::World> {
        Arc::clone(&lock(&self.published))
    }

    fn find(&self, py: Python<'_>, request: Request) -> Result<Found> {
        let asked = Arc::new(Asked { request, world: self.now() });
        search(py, |searcher| Found::search(&asked, None, searcher))
    }

    /// Runs `job`, which may use all cores, as the one writer.
    pub(crate) fn with_state<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut State) -> Result<T> + Send,
    ) -> Result<T> {
        // A thread of the pool that waited for the lock could be the very one that holds it.
        let pool = pool(py)?;
        self.write(py, |state| pool.install(|| job(state)))
    }

    fn write<T: Send>(&self, py: Python<'_>, job: impl FnOnce(&mut State) -> T + Send) -> T {
        py.detach(|| {
            let mut state = lock(&self.state);
            let outcome = job(&mut state);
            let world = Arc::new(state.session.world().clone());
            // The old one is freed outside the lock.
            let _old = std::mem::replace(&mut *lock(&self.published), world);
            outcome
        })
    }

    fn change(&self, py: Python<'_>, request: &Request) -> Result<Refusable<Answer>> {
        // Waking the pool takes longer than an obstacle or a link does.
        if request.is_edit() && !request.has_pieces() {
            return Ok(self.write(py, |state| state.perform(request)));
        }
        self.with_state(py, |state| Ok(state.perform(request)))
    }

    fn carry_out(&self, py: Python<'_>, request: &Request) -> Result<Answer> {
        if request.is_question() {
            let world = self.now();
            return search(py, |searcher| Ok(request.answer(&world, searcher)?));
        }
        self.change(py, request)?.map_err(Failure::from)
    }

    /// `steps` lie ahead. An index changes no answer, so one that cannot be built is no error.
    fn index_if_it_pays(&self, py: Python<'_>, steps: u64, request: &Request) -> Result<()> {
        let map = self.now().map().clone();
        if self.unindexed_steps.fetch_add(steps, Relaxed) + steps < index_effort(&map) {
            return Ok(());
        }
        self.unindexed_steps.store(0, Relaxed);
        let mut options = IndexOptions::default();
        options.any_angle = request.query().is_some_and(|query| query.any_angle);
        let indexed = in_pool(py, || Ok(map.with_index(&options).unwrap_or(map)))?;
        self.adopt_index(py, &Map(indexed)).map(drop)
    }
}
