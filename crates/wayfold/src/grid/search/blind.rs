//! Breadth-first and depth-first search, which look at neither costs nor the goal's direction.

use std::collections::VecDeque;

use super::CellGraph;
use super::visits::Visits;
use crate::base::work::{Exhausted, Work};
use crate::grid::lattice::CellId;

/// Finds the route with the fewest steps.
pub(super) fn breadth_first(
    graph: &CellGraph,
    goal: CellId,
    visits: &mut Visits,
    queue: &mut VecDeque<u32>,
    work: &mut Work,
) -> Result<bool, Exhausted> {
    let offsets = graph.offsets();
    while let Some(cell) = queue.pop_front().filter(|_| visits.cost(goal).is_infinite()) {
        let cell = cell as CellId;
        work.close(graph.number(cell))?;
        for step in graph.steps_from(cell) {
            let next = cell.wrapping_add_signed(offsets[step]);
            if visits.cost(next).is_infinite() {
                visits.reach(next, 0.0, step);
                queue.push_back(next as u32);
                work.open(graph.number(next));
            }
        }
        if work.is_due() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Goes on for as long as it can, and backs up along its own steps, so it needs no stack.
pub(super) fn depth_first(
    graph: &CellGraph,
    [start, goal]: [CellId; 2],
    deepest: &mut CellId,
    visits: &mut Visits,
    work: &mut Work,
) -> Result<bool, Exhausted> {
    let offsets = graph.offsets();
    while *deepest != goal {
        let cell = *deepest;
        if work.is_due() {
            return Ok(false);
        }
        if visits.close(cell) {
            work.close(graph.number(cell))?;
        }
        let mut onward =
            graph.steps_from(cell).map(|step| (step, cell.wrapping_add_signed(offsets[step])));
        *deepest = match onward.find(|&(_, next)| visits.cost(next).is_infinite()) {
            Some((step, next)) => {
                visits.reach(next, 0.0, step);
                work.open(graph.number(next));
                next
            }
            None if cell == start => break,
            None => cell.wrapping_add_signed(-offsets[visits.step_to(cell)]),
        };
    }
    Ok(true)
}
