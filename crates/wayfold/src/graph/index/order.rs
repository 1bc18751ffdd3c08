//! Ranking the nodes by nested dissection: a small set that splits the graph goes on top, and the
//! pieces are ranked below it in the same way.

use std::cmp::Reverse;

use super::cut::Cutter;
use super::part::Part;
use crate::base::parallel::Workers;
use crate::graph::{Layout, Lists, NONE};

/// Peeling stops when a round would take less than one node in this many.
const PEELING_YIELD: usize = 100;

/// The nodes, lowest first. `None` as soon as it is clear that there would be too many arcs.
pub(super) fn rank(
    layout: &Layout,
    most_arcs: usize,
    progress: &mut dyn FnMut(f64),
) -> Option<Vec<u32>> {
    let mut order = Vec::with_capacity(layout.node_count());
    let core = peel(Part::whole(layout), &mut order);
    if core.neighbours.items().len() / 2 > most_arcs {
        return None;
    }
    // The nodes of a separator all end up joined to each other.
    let widest = (2 * most_arcs).isqrt() + 1;
    order.extend(dissect(&core, widest, progress)?.into_iter().rev());
    Some(children_together(layout, &order))
}

/// Ranks dead ends and the nodes along roads lowest, which leaves far less to dissect. Each round
/// takes every other one, so a long road becomes a shallow tree.
fn peel(mut part: Part, order: &mut Vec<u32>) -> Part {
    loop {
        let (mut gone, before) = (vec![false; part.len()], order.len());
        for node in [0..=1, 2..=2]
            .iter()
            .flat_map(|degrees| part.ids().filter(|&node| degrees.contains(&part.degree(node))))
        {
            if !part.neighbours.get(node).iter().any(|&next| gone[next as usize]) {
                gone[node as usize] = true;
                order.push(part.nodes[node as usize]);
            }
        }
        part = part.bypassing(&gone);
        if (order.len() - before) * PEELING_YIELD <= part.len() {
            return part;
        }
    }
}

/// The nodes, highest first.
fn dissect(core: &Part, widest: usize, progress: &mut dyn FnMut(f64)) -> Option<Vec<u32>> {
    let (workers, mut order) = (Workers::<Cutter>::default(), Vec::new());
    let mut parts = core.split(&[]);
    while !parts.is_empty() {
        progress(1.0 - levels_left(&parts) / levels_left(std::slice::from_ref(core)));
        let cuts = workers.map(0..parts.len(), |cutter, at| {
            let part = &parts[at];
            let mut top = cutter.separator(part, widest)?;
            top.sort_unstable_by_key(|&node| (Reverse(part.degree(node)), node));
            Some((part.split(&top), top))
        });
        let mut pieces = Vec::new();
        for (part, cut) in parts.iter().zip(cuts) {
            let (below, top) = cut?;
            order.extend(top.iter().map(|&node| part.nodes[node as usize]));
            pieces.extend(below);
        }
        parts = pieces;
    }
    Some(order)
}

/// The work that remains: each node is looked at once for every halving of its part.
fn levels_left(parts: &[Part]) -> f64 {
    parts.iter().map(|part| part.len() as f64 * f64::from(part.len().ilog2() + 1)).sum()
}

/// An order with the same shortcuts, in which all that is below a node comes just before it. Then
/// what a query reads is close together in memory.
fn children_together(layout: &Layout, order: &[u32]) -> Vec<u32> {
    // Liu's method for the elimination tree: `tops` leads to the highest node so far above each.
    let top = order.len() as u32;
    let (mut parents, mut tops) = (vec![top; order.len()], vec![NONE; order.len()]);
    for &node in order {
        tops[node as usize] = node;
        for mut below in layout.neighbours(node) {
            while ![NONE, node].contains(&tops[below as usize]) {
                let above = std::mem::replace(&mut tops[below as usize], node);
                if above == below {
                    parents[below as usize] = node;
                }
                below = above;
            }
        }
    }
    let children = Lists::grouped(order.len() + 1, parents.iter().copied().zip(0..));
    let (mut stack, mut downward) = (children.get(top).to_vec(), Vec::with_capacity(order.len()));
    while let Some(node) = stack.pop() {
        downward.push(node);
        stack.extend(children.get(node));
    }
    downward.reverse();
    downward
}
