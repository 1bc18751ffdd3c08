//! Sharing the cores between quick requests and long ones.
//!
//! A job works only while it has one of the turns, which are given out in order. After a slice it
//! goes to the back of that line. While it waits it keeps its thread and that thread's memory, so
//! there are only so many *seats* for long jobs. A question that finds none gives up, and is
//! started again when it has one. So a quick request waits for a few slices at most.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use wayfold::Searcher;

const SEATS_A_TURN: usize = 3;
const SLICE: Duration = Duration::from_millis(5);
/// How long a job goes on with no seat. It is all that starting again can waste.
const GRACE: Duration = Duration::from_millis(20);

#[derive(Clone)]
pub(crate) struct Turns {
    turns: Arc<Semaphore>,
    seats: Arc<Semaphore>,
}

/// One job's claim on the cores.
pub(crate) struct Share {
    all: Turns,
    runtime: Handle,
    held: Mutex<Held>,
    has_client_gone: AtomicBool,
}

struct Held {
    turn: Option<OwnedSemaphorePermit>,
    seat: Option<OwnedSemaphorePermit>,
    since: Instant,
    /// The time of its earlier slices.
    used: Duration,
    may_give_up: bool,
    has_given_up: bool,
}

impl Turns {
    pub(crate) fn new(count: usize) -> Self {
        let [turns, seats] = [1, SEATS_A_TURN].map(|it| Arc::new(Semaphore::new(it * count)));
        Self { turns, seats }
    }

    /// How many threads the jobs of `count` turns can be on.
    pub(crate) fn threads(count: usize) -> usize {
        (1 + SEATS_A_TURN) * count
    }

    /// Only a job that changes nothing `may_give_up`.
    pub(crate) fn share(&self, may_give_up: bool) -> Arc<Share> {
        let (turn, seat, used, has_given_up) = Default::default();
        let held = Held { turn, seat, since: Instant::now(), used, may_give_up, has_given_up };
        let (all, runtime) = (self.clone(), Handle::current());
        Arc::new(Share { all, runtime, held: Mutex::new(held), has_client_gone: false.into() })
    }
}

impl Share {
    pub(crate) async fn take_turn(&self) {
        let turn = Arc::clone(&self.all.turns).acquire_owned().await.ok();
        let mut held = self.lock();
        (held.turn, held.since, held.has_given_up) = (turn, Instant::now(), false);
    }

    pub(crate) async fn take_seat(&self) {
        let seat = Arc::clone(&self.all.seats).acquire_owned().await.ok();
        self.lock().seat = seat;
    }

    /// Lets go of all that it holds.
    pub(crate) fn leave(&self) {
        let mut held = self.lock();
        (held.turn, held.seat, held.used) = (None, None, held.used + held.since.elapsed());
    }

    /// Lets others go first if its slice is over. It breaks if a question should go no further.
    pub(crate) fn pause(&self) -> ControlFlow<()> {
        if self.end_slice() {
            self.runtime.block_on(self.take_turn());
        }
        if self.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Says whether it has let go of its turn.
    fn end_slice(&self) -> bool {
        let mut held = self.lock();
        let time = held.since.elapsed();
        if time < SLICE || held.has_given_up {
            return false;
        }
        let free_seat = || Arc::clone(&self.all.seats).try_acquire_owned().ok();
        held.seat = held.seat.take().or_else(free_seat);
        if held.seat.is_some() {
            (held.turn, held.used) = (None, held.used + time);
        } else {
            held.has_given_up = held.may_give_up && time >= GRACE;
        }
        held.seat.is_some()
    }

    /// Has `searcher` [`pause`](Self::pause) between its steps.
    pub(crate) fn watch(self: &Arc<Self>, searcher: &mut Searcher) {
        let share = Arc::clone(self);
        searcher.set_checkpoint(move || share.pause());
    }

    /// Whether a search may have been cut short, so that its answer is of no use.
    pub(crate) fn is_stopped(&self) -> bool {
        self.has_client_gone() || self.has_given_up()
    }

    pub(crate) fn has_given_up(&self) -> bool {
        self.lock().has_given_up
    }

    pub(crate) fn has_client_gone(&self) -> bool {
        self.has_client_gone.load(Relaxed)
    }

    pub(crate) fn note_client_gone(&self) {
        self.has_client_gone.store(true, Relaxed);
    }

    /// How long it has had turns.
    pub(crate) fn used(&self) -> Duration {
        let held = self.lock();
        held.used + held.since.elapsed()
    }

    fn lock(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
