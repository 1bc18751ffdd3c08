//! What a kind of map may know of a world's links, and what it may do to speed routes through them.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Locator;
use crate::base::serial::Serial;
use crate::base::work::{Exhausted, Work};
use crate::geometry::{Spot, Vec2};

pub(crate) trait LinkEnds: Sync {
    /// Calls `visit` with at least each end of a link that is within `radius` of `centre`.
    fn ends_near(&self, centre: Vec2, radius: f64, visit: &mut dyn FnMut(Vec2));
}

/// The ends of all a world's links on the bare map. Each is joined to the one whose number differs
/// in the lowest bit.
pub(crate) struct Ports {
    pub(crate) spots: Vec<Spot>,
    /// How many metres from each port its link can be taken too, as a wide one can.
    pub(crate) slacks: Vec<f32>,
    pub(crate) serial: Serial,
    pub(crate) table: Mutex<PortNotes>,
}

/// What an index has worked out about some ports. At first it is about those of the last links, most
/// of which are usually the same.
pub(crate) type PortNotes = Option<Arc<dyn Any + Send + Sync>>;

impl Ports {
    pub(crate) fn notes(&self) -> MutexGuard<'_, PortNotes> {
        self.table.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What the bare map says of the links for one leg. No real route costs less.
#[derive(Default)]
pub(crate) struct Sieve {
    /// Given: the least that the link from each port costs; infinity if it cannot be taken.
    pub(crate) costs: Vec<f32>,
    /// The cost of the best route.
    pub(crate) least: f64,
    /// The ports at which that enters links, if no other route is near to tying with it.
    pub(crate) chain: Option<Vec<usize>>,
    /// For each port, the cost of the best route that enters a link there.
    pub(crate) through: Vec<f32>,
}

/// Ways round a whole search for each leg. A kind of map may have none.
pub(crate) trait LinkSearch: Locator {
    /// What a metre costs at least, and how many metres from the end of a link its station can be.
    fn link_bounds(&self) -> (f64, f64) {
        (self.least_rate(), 0.0)
    }

    /// Whether a search for many targets finds the very best way to each.
    fn spreads_exactly(&self) -> bool {
        true
    }

    /// Comes before [`aim`](super::MultiSearch::aim): its first `goals` targets are goals, and no
    /// way to one is expected to cost less than `scale`.
    fn expect(&mut self, _goals: usize, _scale: f64) {}

    /// Adds the way that the last search for many found from `from` to a target, and says whether it could.
    fn add_found(&mut self, _from: Self::Station, _target: usize, _to: Self::Station) -> bool {
        false
    }

    /// Notes the path as it is, and says whether it can [`rewind`](Self::rewind) to that.
    fn mark(&mut self) -> bool {
        false
    }

    fn rewind(&mut self) {}

    /// Whether it has an index that can [`sift`](Self::sift).
    fn sifts(&self) -> bool {
        false
    }

    /// Does one stage of what sifting among `ports` needs, and says whether any are left.
    fn study(&mut self, _ports: &Ports) -> bool {
        false
    }

    /// Once the ports are studied: fills in the sieve's `least` and `chain`, and says whether it could.
    fn sift(
        &mut self,
        _ends: [Self::Station; 2],
        _sieve: &mut Sieve,
        _work: &mut Work,
    ) -> Result<bool, Exhausted> {
        Ok(false)
    }

    /// After a sift: fills in `through`, and guides searches to that leg's `goal` from now on. Gives the
    /// work that it took.
    fn narrow(&mut self, _goal: Self::Station, _sieve: &mut Sieve) -> u64 {
        0
    }

    /// After a sift: adds a leg of the sieve's chain, by its number, if it meets no obstacle or dear
    /// ground. Says whether it did.
    fn add_bare_leg(
        &mut self,
        _number: usize,
        _ends: [Self::Station; 2],
        _work: &mut Work,
    ) -> bool {
        false
    }
}
