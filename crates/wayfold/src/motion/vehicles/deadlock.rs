//! Vehicles that wait for one another in a ring are in a deadlock, and say so.

use crate::base::sort::Sort;
use crate::motion::agents::Agent;
use crate::{Deadlock, Reason};

/// `waits_for` has, for each vehicle that stands, the one that holds it up most.
pub(super) fn report(agents: &mut [Agent], waits_for: &[Option<usize>]) {
    let mut found_from = vec![usize::MAX; waits_for.len()];
    for first in 0..waits_for.len() {
        let mut next = Some(first);
        while let Some(at) = next.filter(|&at| found_from[at] == usize::MAX) {
            (found_from[at], next) = (first, waits_for[at]);
        }
        let Some(start) = next.filter(|&at| found_from[at] == first) else { continue };
        let ring =
            std::iter::successors(Some(start), |&at| waits_for[at].filter(|&it| it != start));
        let mut ids = Vec::from_iter(ring.clone().map(|at| agents[at].id().to_owned()));
        ids.arrange();
        for at in ring {
            agents[at].block(|| Reason::Deadlock(Deadlock { agents: ids.clone() }));
        }
    }
}
