//! Building a world's index again, on a thread of its own, once its pieces have stopped changing.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::{WORLDS, edit_aside};
use crate::WayfoldWorld;
use crate::error::Failure;

/// An index that is begun sooner after an edit would mostly be outdated by the next.
const QUIET: Duration = Duration::from_secs(1);

/// Dropping it waits for the thread, so that the library can be unloaded once its handles are freed.
#[derive(Default)]
pub(crate) struct Indexer {
    /// While the thread will look for more work. Only one who holds the world's lock sends or sets it.
    nudges: Option<Sender<()>>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Indexer {
    fn drop(&mut self) {
        self.nudges = None;
        _ = self.thread.take().map(JoinHandle::join);
    }
}

/// Sees to it that `world` gets an index, if it began with one and has lost it. Without a thread to be
/// had, it goes on with none.
pub(crate) fn catch_up(world: WayfoldWorld) -> Result<(), Failure> {
    WORLDS.write(world, |entry| {
        if !entry.wants_index || entry.world().map().index().is_some() {
            return Ok(());
        }
        if entry.indexer.nudges.as_ref().is_none_or(|nudges| nudges.send(()).is_err()) {
            let (sender, nudges) = mpsc::channel();
            let thread = thread::Builder::new().spawn(move || _ = run(world, &nudges)).ok();
            entry.indexer = Indexer { nudges: Some(sender), thread };
        }
        Ok(())
    })
}

/// It fails once the world has been freed.
fn run(world: WayfoldWorld, nudges: &Receiver<()>) -> Result<(), Failure> {
    loop {
        match nudges.recv_timeout(QUIET) {
            Ok(()) => continue,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        let map = WORLDS.read(world, |entry| Ok(entry.world().map().clone()))?;
        let indexed = map.with_suitable_index(|_| {});
        edit_aside(world, |world| world.adopt_index(&indexed))?;
        let is_done = WORLDS.write(world, |entry| {
            Ok(entry.indexer.nudges.take_if(|_| nudges.try_recv().is_err()).is_some())
        })?;
        if is_done {
            return Ok(());
        }
    }
}
