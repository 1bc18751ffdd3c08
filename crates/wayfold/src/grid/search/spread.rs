//! A* from any number of cells to any number of others.

use rustc_hash::FxHashMap;

use super::visits::Visits;
use super::{CellGraph, Hills, Scratch};
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::TargetSet;
use crate::grid::lattice::{At, CellId};

#[derive(Default)]
pub(super) struct Ends {
    /// The cost and the tag of each cell that the search set out from.
    sources: FxHashMap<CellId, (f64, u32)>,
    /// Each target's cell and number, sorted.
    targets: Vec<(CellId, usize)>,
}

impl Scratch {
    pub(in crate::grid) fn aim(
        &mut self,
        graph: &CellGraph,
        targets: impl Iterator<Item = Option<CellId>>,
    ) {
        self.visits.clear(&graph.lattice);
        self.heap.clear();
        self.ends.sources.clear();
        self.ends.targets.clear();
        self.ends
            .targets
            .extend(targets.zip(0..).filter_map(|(cell, number)| Some((cell?, number))));
        self.ends.targets.arrange();
    }

    pub(in crate::grid) fn seed(
        &mut self,
        graph: &CellGraph,
        cell: CellId,
        (cost, tag): (f64, u32),
        target_set: &TargetSet,
    ) {
        if cost < self.visits.cost(cell) {
            self.visits.reach(cell, cost, 0);
            self.ends.sources.insert(cell, (cost, tag));
            self.heap.push(cost + target_set.estimate(graph.lattice.centre(cell)), cell as u32);
        }
    }

    /// As [`Planner::spread`](crate::contract::Planner::spread). Where all cells cost the same, a
    /// straight step costs `unit`; elsewhere that is multiplied by their cost.
    pub(in crate::grid) fn spread(
        &mut self,
        graph: &CellGraph,
        unit: f64,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        let (Self { visits, heap, ends, .. }, offsets) = (self, graph.offsets());
        while heap.least() < target_set.horizon() {
            if work.is_due() {
                return None;
            }
            let cell = heap.pop()?.1 as CellId;
            if !visits.close(cell) {
                continue;
            }
            if let Err(spent) = work.close(graph.number(cell)) {
                return Some(Err(spent));
            }
            let cost = visits.cost(cell);
            let targets = ends.targets[ends.targets.partition_point(|it| it.0 < cell)..].iter();
            for &(_, target) in targets.take_while(|it| it.0 == cell) {
                target_set.arrive(target, cost, ends.source(visits, &offsets, cell).1);
            }
            for step in graph.steps_from(cell) {
                let next = cell.wrapping_add_signed(offsets[step]);
                let run = if step < 4 { 1.0 } else { std::f64::consts::SQRT_2 };
                let rate = graph.costs.map_or(1.0, |costs| costs.between(cell, next));
                let over_hills = |hills: Hills| unit * hills.cost([cell, next], run, rate);
                let total = cost + graph.hills.map_or(unit * run * rate, over_hills);
                // Sums of the same steps in another order are not cheaper.
                if total * (1.0 + 1e-12) < visits.cost(next) {
                    visits.reach(next, total, step);
                    heap.push(total + target_set.estimate(graph.lattice.centre(next)), next as u32);
                    work.open(graph.number(next));
                }
            }
        }
        Some(Ok(()))
    }

    /// Fills `bends` with the way that the last spread found between two cells, and says whether that starts at the first.
    pub(in crate::grid) fn trace_spread(
        &self,
        graph: &CellGraph,
        ends: [CellId; 2],
        bends: &mut Vec<At>,
    ) -> bool {
        let is_found = self.has_visited(ends[1])
            && self.ends.source(&self.visits, &graph.offsets(), ends[1]).0 == ends[0];
        if is_found {
            bends.clear();
            self.visits.trace_back(graph, ends, bends);
        }
        is_found
    }

    /// Visits every cell that can be walked to from one of `sources`.
    pub(in crate::grid) async fn flood(
        &mut self,
        graph: &CellGraph<'_>,
        sources: &[CellId],
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let Self { visits, queue, .. } = self;
        visits.clear(&graph.lattice);
        queue.clear();
        for &cell in sources {
            visits.reach(cell, 0.0, 0);
            queue.push_back(cell as u32);
        }
        // The first cell is in the margin, so it is never found.
        while !super::blind::breadth_first(graph, 0, visits, queue, work)? {
            work.rest().await;
        }
        Ok(())
    }

    pub(in crate::grid) fn has_visited(&self, cell: CellId) -> bool {
        self.visits.cost(cell).is_finite()
    }
}

impl Ends {
    /// The source that the way to `cell` starts from, and its tag.
    fn source(&self, visits: &Visits, offsets: &[isize; 8], mut cell: CellId) -> (CellId, u32) {
        loop {
            match self.sources.get(&cell) {
                Some(&(cost, tag)) if cost == visits.cost(cell) => return (cell, tag),
                _ => cell = cell.wrapping_add_signed(-offsets[visits.step_to(cell)]),
            }
        }
    }
}
