//! Independent jobs on all cores, or on one without the `parallel` feature, with the same results.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

/// Scratch memory for jobs, kept from one batch to the next.
#[derive(Default)]
pub(crate) struct Workers<S> {
    idle: Mutex<Vec<S>>,
}

impl<S: Default + Send> Workers<S> {
    /// The result of `job` for each of `items`, in order.
    pub(crate) fn map<T: Send>(
        &self,
        items: Range<usize>,
        job: impl Fn(&mut S, usize) -> T + Sync,
    ) -> Vec<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let run = |item| {
            let mut scratch = idle().pop().unwrap_or_default();
            let result = job(&mut scratch, item);
            idle().push(scratch);
            result
        };
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            items.into_par_iter().with_max_len(1).map(run).collect()
        }
        #[cfg(not(feature = "parallel"))]
        items.map(run).collect()
    }
}
