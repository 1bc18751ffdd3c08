//! A* (Hart, Nilsson and Raphael, 1968), and Dijkstra's search as A* with no estimate.
//!
//! Invariant: a cell is opened again whenever a cheaper way to it turns up, and the search ends
//! only when no key left is below the goal's cost. So the queue need not be exactly in order.

use super::queues::Queue;
use super::visits::Visits;
use super::{CellGraph, DIAGONAL};
use crate::base::work::{Exhausted, Work};
use crate::grid::lattice::CellId;
use crate::grid::layer::STEPS;

pub(super) fn begin(graph: &CellGraph, ends: [CellId; 2], least_cost: f64, open: &mut impl Queue) {
    let [start, goal] = ends.map(|end| graph.lattice.cell(end));
    let key = least_cost * graph.distance(start, goal);
    open.begin(key);
    open.push(key, ends[0] as u32);
}

/// Given its length in plan view, `least_cost` bounds the way from a cell to the goal, and `step_cost`
/// prices a step.
#[inline(never)]
pub(super) fn search(
    graph: &CellGraph,
    goal: CellId,
    (least_cost, step_cost): (impl Fn(CellId, f64) -> f64, impl Fn([CellId; 2], f64) -> f64),
    visits: &mut Visits,
    open: &mut impl Queue,
    work: &mut Work,
) -> Result<bool, Exhausted> {
    let (lattice, offsets) = (graph.lattice, graph.offsets());
    let target = lattice.cell(goal);
    let estimate = |cell, at: [usize; 2]| least_cost(cell, graph.distance(at, target));

    while let Some((_, cell)) = open.pop().filter(|&(floor, _)| floor < visits.cost(goal)) {
        let cell = cell as CellId;
        if !visits.close(cell) {
            continue;
        }
        let (at, cost) = (lattice.cell(cell), visits.cost(cell));
        if cost + estimate(cell, at) >= visits.cost(goal) {
            continue;
        }
        work.close(lattice.number(at))?;
        for step in graph.steps_from(cell) {
            let next = cell.wrapping_add_signed(offsets[step]);
            let total = cost + step_cost([cell, next], if step < 4 { 1.0 } else { DIAGONAL });
            if total < visits.cost(next) {
                let there = [0, 1].map(|axis| at[axis].wrapping_add_signed(STEPS[step][axis]));
                visits.reach(next, total, step);
                open.push(total + estimate(next, there), next as u32);
                work.open(lattice.number(there));
            }
        }
        if work.is_due() {
            return Ok(false);
        }
    }
    Ok(true)
}
