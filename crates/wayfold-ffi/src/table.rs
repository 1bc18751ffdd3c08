//! The objects behind handles.
//!
//! A handle is a kind, a generation and a slot. Slots never move or go away, so a look-up takes no
//! lock but its own slot's, and a stale handle finds a slot that now answers to another.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, RwLock};

use crate::error::{Failure, WayfoldError};

const SLOT_BITS: u32 = 24;
const KIND_SHIFT: u32 = 60;
const NEXT_GENERATION: u64 = 1 << SLOT_BITS;

static LIVE: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Map = 1,
    World,
    Searcher,
}

const KIND_NAMES: [&str; 3] = ["map", "world", "searcher"];

pub(crate) struct Table<T> {
    kind: Kind,
    /// Page `n` has the slots from `2^n` up to `2^(n + 1)`. There is no slot 0.
    pages: [OnceLock<Box<[Slot<T>]>>; SLOT_BITS as usize],
    /// How many slots have ever been used, and the next handle of each that is free again.
    spare: Mutex<(u64, Vec<u64>)>,
}

/// Aligned so that two threads' searchers never share a cache line.
#[repr(align(128))]
struct Slot<T>(RwLock<Tenant<T>>);

/// An object, with the one handle that names it.
type Tenant<T> = Option<(u64, Box<T>)>;

impl<T> Table<T> {
    pub(crate) const fn new(kind: Kind) -> Self {
        Self { kind, pages: [const { OnceLock::new() }; _], spare: Mutex::new((0, Vec::new())) }
    }

    pub(crate) fn insert(&self, value: T) -> Result<u64, Failure> {
        let handle = self.unused_handle()?;
        let page = (handle % NEXT_GENERATION).ilog2();
        let empty = || (0..1 << page).map(|_| Slot(RwLock::new(None))).collect();
        self.pages[page as usize].get_or_init(empty);
        let mut slot = self.slot(handle)?.write().unwrap_or_else(PoisonError::into_inner);
        *slot = Some((handle, Box::new(value)));
        LIVE.fetch_add(1, Ordering::Relaxed);
        Ok(handle)
    }

    /// Waits for the calls that are using the object. The handle 0 names nothing to free.
    pub(crate) fn remove(&self, handle: u64) -> Result<(), Failure> {
        if handle == 0 {
            return Ok(());
        }
        let lock = self.slot(handle)?;
        let mut slot = lock.write().unwrap_or_else(PoisonError::into_inner);
        let entry = slot.take_if(|entry| entry.0 == handle).ok_or_else(|| self.refusal(handle))?;
        lock.clear_poison();
        drop((slot, entry));
        LIVE.fetch_sub(1, Ordering::Relaxed);
        // A slot whose generations have run out is retired, so that no handle is given out twice.
        let next = handle + NEXT_GENERATION;
        if next >> KIND_SHIFT == self.kind as u64 {
            self.spare.lock().unwrap_or_else(PoisonError::into_inner).1.push(next);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn read<R>(
        &self,
        handle: u64,
        action: impl FnOnce(&T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        match &*self.slot(handle)?.read().map_err(|_| self.broken())? {
            Some((current, value)) if *current == handle => action(value),
            _ => Err(self.refusal(handle)),
        }
    }

    #[inline]
    pub(crate) fn write<R>(
        &self,
        handle: u64,
        action: impl FnOnce(&mut T) -> Result<R, Failure>,
    ) -> Result<R, Failure> {
        match &mut *self.slot(handle)?.write().map_err(|_| self.broken())? {
            Some((current, value)) if *current == handle => action(value),
            _ => Err(self.refusal(handle)),
        }
    }

    #[inline]
    fn slot(&self, handle: u64) -> Result<&RwLock<Tenant<T>>, Failure> {
        let number = (handle % NEXT_GENERATION) as usize;
        let slot = number.checked_ilog2().and_then(|page| {
            self.pages[page as usize].get().and_then(|slots| slots.get(number - (1 << page)))
        });
        slot.map(|slot| &slot.0).ok_or_else(|| self.refusal(handle))
    }

    fn unused_handle(&self) -> Result<u64, Failure> {
        let (used, freed) = &mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(handle) = freed.pop() {
            return Ok(handle);
        }
        if *used + 1 == NEXT_GENERATION {
            let message = format!("{used} {}s are in use, which is the limit", self.name());
            return Err(Failure::new(WayfoldError::TooLarge, message));
        }
        *used += 1;
        Ok((self.kind as u64) << KIND_SHIFT | *used)
    }

    #[cold]
    fn refusal(&self, handle: u64) -> Failure {
        let (name, kind) = (self.name(), (handle >> KIND_SHIFT) as usize);
        let cause = match KIND_NAMES.get(kind.wrapping_sub(1)) {
            Some(&other) if other != name => format!("is that of a {other}"),
            Some(_) => "was freed".to_owned(),
            None => "was never given out".to_owned(),
        };
        Failure::new(WayfoldError::InvalidHandle, format!("the {name} handle {handle:#x} {cause}"))
    }

    #[cold]
    pub(crate) fn broken(&self) -> Failure {
        let message = format!("an earlier bug in Wayfold broke this {}; free it", self.name());
        Failure::new(WayfoldError::Internal, message)
    }

    fn name(&self) -> &'static str {
        KIND_NAMES[self.kind as usize - 1]
    }
}

/// How many handles have been given out and not freed. A leak checker cannot see these.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_live_handles() -> usize {
    LIVE.load(Ordering::Relaxed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::guard;

    #[test]
    fn a_panic_becomes_a_code_and_breaks_only_its_own_object() {
        let table = Table::new(Kind::World);
        let [first, second] = [1, 2].map(|value| table.insert(value).ok().unwrap());
        let touch = |handle| guard(|| table.read(handle, |_| Ok(())));
        assert_eq!(guard(|| table.write(first, |_| panic!("oops"))), WayfoldError::Internal);
        assert_eq!((touch(first), touch(second)), (WayfoldError::Internal, WayfoldError::None));

        assert_eq!(guard(|| table.remove(first)), WayfoldError::None);
        let third = table.insert(3).ok().unwrap();
        assert_eq!(third, first + NEXT_GENERATION);
        assert_eq!((touch(first), touch(third)), (WayfoldError::InvalidHandle, WayfoldError::None));
    }
}
