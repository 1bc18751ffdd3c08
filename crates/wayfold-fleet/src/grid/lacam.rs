//! A complete search over the cells of all vehicles at once: LaCAM (Okumura, 2023).
//!
//! It goes depth first, and makes one successor at a time with [`pibt`](super::pibt). Each return to a
//! configuration forces another choice of moves on its first vehicles, so in the end all are tried.

use std::cmp::Reverse;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::pibt::Stepper;
use super::{Floor, NONE, Trip, Walk};
use crate::Work;
use crate::refusal::Verdict;

/// One return in this many starts afresh, since the cause of a jam may lie far back.
const RESTART: usize = 1000;
/// What a successor costs besides a step for each vehicle.
const OVERHEAD: usize = 4;

struct Node {
    cells: Rc<[u32]>,
    parent: u32,
    /// By vehicle: the steps since it was last at its goal.
    waits: Box<[u32]>,
    /// The vehicles, with the most urgent first.
    order: Box<[u32]>,
    /// The choice of forced moves that is next: how many vehicles it binds, and its number among those.
    next: Option<(usize, u64)>,
}

pub(super) fn search(
    floor: &Floor,
    trips: &[&Trip],
    steps: u64,
    work: &mut Work,
) -> Verdict<Vec<Walk>> {
    let (deadline, mut stepper) = (work.after(steps), Stepper::new(floor, trips));
    let starts: Rc<[u32]> = trips.iter().map(|trip| trip.start).collect();
    let mut known = FxHashMap::from_iter([(Rc::clone(&starts), 0)]);
    let mut nodes = vec![Node::new(trips, starts, NONE, &vec![0; trips.len()])];
    let (mut stack, mut forced) = (vec![0_u32], Vec::new());
    while let Some(&number) = stack.last() {
        let node = &mut nodes[number as usize];
        if node.waits.iter().all(|&it| it == 0) {
            return Verdict::Found(walks_to(&nodes, number));
        }
        if !node.force_next(floor, &mut forced) {
            stack.pop();
            continue;
        }
        work.spend(trips.len() + OVERHEAD);
        if work.is_past(deadline) {
            return Verdict::GaveUp;
        }
        let Some(cells) = stepper.step(&node.cells, &node.order, &forced) else { continue };
        if let Some(&old) = known.get(cells) {
            let back = if stepper.dice.below(RESTART) == 0 { 0 } else { old };
            stack.extend((back != number).then_some(back));
        } else {
            let new = Node::new(trips, cells.into(), number, &node.waits);
            known.insert(Rc::clone(&new.cells), nodes.len() as u32);
            stack.push(nodes.len() as u32);
            nodes.push(new);
        }
    }
    Verdict::Impossible
}

impl Node {
    fn new(trips: &[&Trip], cells: Rc<[u32]>, parent: u32, waits: &[u32]) -> Self {
        let wait = |at: usize| if cells[at] == trips[at].goal { 0 } else { waits[at] + 1 };
        let waits: Box<[u32]> = (0..trips.len()).map(wait).collect();
        let mut order: Box<[u32]> = (0..trips.len() as u32).collect();
        order.sort_by_key(|&it| Reverse((waits[it as usize], trips[it as usize].length)));
        Self { cells, parent, waits, order, next: Some((0, 0)) }
    }

    /// Fills `forced` with the next choice of moves, unless all have been tried. Its number is read
    /// as one digit for each vehicle that it binds.
    fn force_next(&mut self, floor: &Floor, forced: &mut Vec<u32>) -> bool {
        let Some((bound, number)) = self.next else { return false };
        let (mut rest, mut choices) = (number, 1_u64);
        forced.clear();
        for &vehicle in &self.order[..bound] {
            let here = self.cells[vehicle as usize];
            let count = floor.neighbours(here).count() as u64 + 1;
            forced.push(floor.neighbours(here).nth((rest % count) as usize).unwrap_or(here));
            (rest, choices) = (rest / count, choices.saturating_mul(count));
        }
        let deeper = (bound < self.order.len()).then_some((bound + 1, 0));
        self.next = if number + 1 < choices { Some((bound, number + 1)) } else { deeper };
        true
    }
}

fn walks_to(nodes: &[Node], last: u32) -> Vec<Walk> {
    let back = std::iter::successors(nodes.get(last as usize), |it| nodes.get(it.parent as usize));
    let back = Vec::from_iter(back);
    let walk = |vehicle: usize| {
        let at_goal = back.iter().take_while(|node| node.waits[vehicle] == 0).count();
        back[at_goal - 1..].iter().rev().map(|node| node.cells[vehicle]).collect()
    };
    (0..back[0].cells.len()).map(walk).collect()
}
