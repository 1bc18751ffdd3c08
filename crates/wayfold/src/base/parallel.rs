//! Independent jobs on all cores, or on one without the `parallel` feature, with the same results.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Scratch memory for jobs, kept from one batch to the next.
#[derive(Default)]
pub(crate) struct Workers<S> {
    idle: Mutex<Vec<S>>,
}

impl<S: Default + Send> Workers<S> {
    /// Runs `job` on each index of two lists of one length, with their items there.
    pub(crate) fn for_each_pair<A: Send, B: Send>(
        &self,
        first: &mut [A],
        second: &mut [B],
        job: impl Fn(&mut S, usize, &mut A, &mut B) + Sync,
    ) {
        /// Enough work to be worth waking a thread for.
        const CHUNK: usize = 256;
        let run = |(chunk, (first, second)): (usize, (&mut [A], &mut [B]))| {
            self.with_scratch(|scratch| {
                let items = (chunk * CHUNK..).zip(first.iter_mut().zip(second));
                items.for_each(|(at, (one, other))| job(scratch, at, one, other));
            });
        };
        #[cfg(feature = "parallel")]
        if first.len() > CHUNK && rayon::current_num_threads() > 1 {
            use rayon::prelude::*;
            return first
                .par_chunks_mut(CHUNK)
                .zip(second.par_chunks_mut(CHUNK))
                .enumerate()
                .for_each(run);
        }
        first.chunks_mut(CHUNK).zip(second.chunks_mut(CHUNK)).enumerate().for_each(run);
    }

    fn with_scratch<T>(&self, job: impl FnOnce(&mut S) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = idle().pop().unwrap_or_default();
        let result = job(&mut scratch);
        idle().push(scratch);
        result
    }

    /// The result of `job` for each of `items`, in order.
    pub(crate) fn map<T: Send>(
        &self,
        items: Range<usize>,
        job: impl Fn(&mut S, usize) -> T + Sync,
    ) -> Vec<T> {
        let run = |item| self.with_scratch(|scratch| job(scratch, item));
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            items.into_par_iter().with_max_len(1).map(run).collect()
        }
        #[cfg(not(feature = "parallel"))]
        items.map(run).collect()
    }
}
