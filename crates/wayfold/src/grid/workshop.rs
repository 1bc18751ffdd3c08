//! Making something slow in stages, between which a search can pause or stop.
//!
//! Whoever needs anything takes the one piece of work in hand a stage further. So no lock is held
//! through a pause, nothing is done twice, and callers cannot multiply the memory that it takes.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

pub(super) trait Stages: Sized {
    type Product;

    fn advance(self) -> ControlFlow<Self::Product, Self>;
}

pub(super) struct Workshop<K, S>(Mutex<Option<(K, S)>>);

impl<K, S> Default for Workshop<K, S> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K, S: Stages> Workshop<K, S> {
    /// Does one stage. With nothing in hand, that is `begin`, which may find that nothing is needed.
    pub(super) fn advance(
        &self,
        begin: impl FnOnce() -> Option<(K, S)>,
        deliver: impl FnOnce(K, S::Product),
    ) {
        let mut bench = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match bench.take().map(|(key, work)| (key, work.advance())) {
            Some((key, ControlFlow::Continue(work))) => *bench = Some((key, work)),
            Some((key, ControlFlow::Break(product))) => deliver(key, product),
            None => *bench = begin(),
        }
    }
}
