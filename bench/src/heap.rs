//! Heap use, through a counting allocator. It counts bytes asked for, on all threads.

use std::alloc::System;
use std::hint::black_box;

use peakmem_alloc::{PeakMemAlloc, PeakMemAllocTrait};

#[global_allocator]
static ALLOCATOR: PeakMemAlloc<System> = PeakMemAlloc::system();

/// What some work did to the heap, in bytes above what was in use before it.
#[derive(Clone, Copy)]
pub struct HeapUse {
    /// The most at any one time.
    pub peak: usize,
    /// What was still in use at the end.
    pub kept: usize,
}

/// Runs `work` and says what it took. Calls must not nest.
pub fn measure<T>(work: impl FnOnce() -> T) -> (T, HeapUse) {
    ALLOCATOR.reset_peak_memory();
    let result = work();
    let peak = ALLOCATOR.get_peak_memory();
    (result, HeapUse { peak, kept: in_use() })
}

/// What the work that is being measured has in use now. It spoils the peak that [`measure`] gives.
pub fn in_use() -> usize {
    // The allocator tells only its peak. A block the size of the old peak sets a new one, which
    // exceeds it by what is in use now.
    let peak = ALLOCATOR.get_peak_memory();
    drop(black_box(Vec::<u8>::with_capacity(peak)));
    ALLOCATOR.get_peak_memory() - peak
}
