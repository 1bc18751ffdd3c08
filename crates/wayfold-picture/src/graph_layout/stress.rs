//! Places for nodes that have none, by stress majorisation (Gansner, Koren and North, 2004).
//!
//! Each pair of nodes wants to be as far apart as it is edges apart. Every node in turn moves to
//! the mean of where the others want it, with near ones counting most, which never adds stress.

use std::collections::VecDeque;

use crate::shapes::{Position, direction, distance};

/// The work grows with the square of this, and a larger drawing could not be read anyway.
pub(super) const MAX_NODES: usize = 500;
const ROUNDS: usize = 200;

/// A place for each of `count` nodes, with edges about 1 long, and wider than it is high.
pub(super) fn arrange(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<Position> {
    let hops = hops(count, edges);
    let mut places = first_guess(&hops);
    for _ in 0..ROUNDS {
        for (node, hops) in hops.iter().enumerate() {
            places[node] = wanted_place(node, hops, &places);
        }
    }
    levelled(places)
}

/// How many edges apart each pair is, either way. Parts that are not joined count as a little
/// further apart than any that are.
fn hops(count: usize, edges: impl Iterator<Item = [usize; 2]>) -> Vec<Vec<f64>> {
    let mut neighbours = vec![std::collections::BTreeSet::new(); count];
    for [from, to] in edges {
        neighbours[from].insert(to);
        neighbours[to].insert(from);
    }
    let from = |start: usize| {
        let mut hops = vec![None; count];
        let mut queue = VecDeque::from([(start, 0.0)]);
        hops[start] = Some(0.0);
        while let Some((node, so_far)) = queue.pop_front() {
            for &next in &neighbours[node] {
                if hops[next].is_none() {
                    hops[next] = Some(so_far + 1.0);
                    queue.push_back((next, so_far + 1.0));
                }
            }
        }
        hops
    };
    let joined: Vec<Vec<Option<f64>>> = (0..count).map(from).collect();
    let apart = joined.iter().flatten().flatten().copied().fold(0.0, f64::max) * 0.6 + 1.5;
    joined.iter().map(|row| row.iter().map(|hops| hops.unwrap_or(apart)).collect()).collect()
}

/// Each node's distances from two pairs of far-flung ones, which unfolds most networks. A nudge
/// that differs from node to node parts those that would coincide.
fn first_guess(hops: &[Vec<f64>]) -> Vec<Position> {
    let mut pivots = Vec::new();
    for _ in 0..4 {
        let remoteness = |node: &usize| {
            let from_pivots = pivots.iter().map(|pivot: &usize| hops[*pivot][*node]);
            from_pivots.reduce(f64::min).unwrap_or(hops[0][*node])
        };
        pivots.extend((0..hops.len()).max_by(|a, b| remoteness(a).total_cmp(&remoteness(b))));
    }
    let place = |node: usize| {
        let nudge = [0.754_877_666, 0.569_840_291].map(|step| (node as f64 * step).fract() * 0.3);
        [0, 1].map(|axis| {
            (hops[pivots[2 * axis + 1]][node] - hops[pivots[2 * axis]][node]) / 2.0 + nudge[axis]
        })
    };
    (0..hops.len()).map(place).collect()
}

fn wanted_place(node: usize, hops: &[f64], places: &[Position]) -> Position {
    let (mut sum, mut weights) = ([0.0; 2], 0.0);
    for (other, apart) in places.iter().zip(hops).filter(|(_, apart)| **apart > 0.0) {
        let (away, weight) = (direction(*other, places[node]), 1.0 / (apart * apart));
        sum = [0, 1].map(|axis| sum[axis] + weight * (other[axis] + away[axis] * apart));
        weights += weight;
    }
    if weights > 0.0 { sum.map(|value| value / weights) } else { places[node] }
}

/// The places, turned so that the two that are furthest apart are level, the earlier on the left.
fn levelled(places: Vec<Position>) -> Vec<Position> {
    let pairs = (0..places.len()).flat_map(|to| (0..to).map(move |from| [from, to]));
    let span = |[from, to]: &[usize; 2]| distance(places[*from], places[*to]);
    let Some([from, to]) = pairs.max_by(|a, b| span(a).total_cmp(&span(b))) else { return places };
    let [cos, sin] = direction(places[from], places[to]);
    places.iter().map(|[x, y]| [x * cos + y * sin, y * cos - x * sin]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lattice_unfolds_and_loose_nodes_keep_their_distance() {
        let across = (0..36).filter(|node| node % 6 < 5).map(|node| [node, node + 1]);
        let edges: Vec<_> = across.chain((0..30).map(|node| [node, node + 6])).collect();
        let places = arrange(39, edges.iter().copied());
        assert!(edges.iter().all(|[a, b]| distance(places[*a], places[*b]) < 1.5));
        for (node, place) in places.iter().enumerate() {
            assert!(places[..node].iter().all(|other| distance(*place, *other) > 0.7));
        }
    }
}
