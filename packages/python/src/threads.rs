//! Working with the interpreter released: on the caller's thread or on all cores, until Ctrl-C.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use wayfold::Searcher;

use crate::error::Result;

/// A look for signals may have to wait for the interpreter, so it is rare.
const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

thread_local! {
    /// It is taken out while in use, since a signal's handler may ask for a route too.
    static SEARCHER: Cell<Option<Box<Searcher>>> = const { Cell::new(None) };
    /// What a signal's handler raised in the middle of a search.
    static INTERRUPTION: Cell<Option<PyErr>> = const { Cell::new(None) };
}

pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `job` on this thread. It must start no parallel work: see [`pool`].
pub(crate) fn search<T: Send>(
    py: Python<'_>,
    job: impl FnOnce(&mut Searcher) -> Result<T> + Send,
) -> Result<T> {
    let outcome = py.detach(|| with_searcher(watchful_searcher, job));
    INTERRUPTION.take().map_or(outcome, |error| Err(error.into()))
}

/// Runs `job`, which the engine may spread over all cores, to its end.
pub(crate) fn in_pool<T: Send>(
    py: Python<'_>,
    job: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    let pool = pool(py)?;
    py.detach(|| pool.install(job))
}

/// The outcome of `job` for each of `items`, in order.
pub(crate) fn for_each<T: Sync, R: Send>(
    py: Python<'_>,
    items: &[T],
    job: impl Fn(&T, &mut Searcher) -> R + Sync,
) -> Result<Vec<R>> {
    let (pool, is_stopped, mut outcomes) = (pool(py)?, AtomicBool::new(false), Vec::new());
    let run = |item| {
        (!is_stopped.load(Relaxed)).then(|| with_searcher(Searcher::new, |it| job(item, it)))
    };
    py.detach(|| {
        pool.in_place_scope(|scope| {
            let ((is_at_work, end), outcomes) = (mpsc::channel::<()>(), &mut outcomes);
            scope.spawn(move |_| {
                items.par_iter().map(run).collect_into_vec(outcomes);
                drop(is_at_work);
            });
            while end.recv_timeout(BETWEEN_LOOKS) == Err(RecvTimeoutError::Timeout) {
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| is_stopped.store(true, Relaxed))?;
            }
            PyResult::Ok(())
        })
    })?;
    Ok(outcomes.into_iter().flatten().collect())
}

/// As [`for_each`], but it gives the first failure, with its index.
pub(crate) fn try_for_each<T: Sync, R: Send>(
    py: Python<'_>,
    items: &[T],
    job: impl Fn(&T, &mut Searcher) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let outcomes = for_each(py, items, job)?.into_iter().enumerate();
    outcomes.map(|(index, outcome)| outcome.map_err(|failure| failure.at(index))).collect()
}

/// The child of a fork, as `multiprocessing` makes, has none of its parent's threads, and would wait
/// for ever on rayon's global pool. So each process makes its own. Holding the interpreter keeps a fork
/// from coming while the lock is held.
pub(crate) fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let (mut slot, process) = (lock(&POOL), std::process::id());
    if let Some((_, pool)) = slot.filter(|(owner, _)| *owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().thread_name(|number| format!("wayfold-{number}")).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(slot.insert((process, Box::leak(Box::new(pool)))).1)
}

fn with_searcher<T>(new: fn() -> Searcher, job: impl FnOnce(&mut Searcher) -> T) -> T {
    let mut searcher = SEARCHER.take().unwrap_or_else(|| Box::new(new()));
    let outcome = job(&mut searcher);
    SEARCHER.set(Some(searcher));
    outcome
}

fn watchful_searcher() -> Searcher {
    let (mut searcher, mut last_look) = (Searcher::new(), Instant::now());
    searcher.set_checkpoint(move || {
        let raised = INTERRUPTION.take().or_else(|| {
            (last_look.elapsed() > BETWEEN_LOOKS).then_some(())?;
            last_look = Instant::now();
            Python::attach(|py| py.check_signals()).err()
        });
        let flow =
            if raised.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        INTERRUPTION.set(raised);
        flow
    });
    searcher
}
