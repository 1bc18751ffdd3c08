//! Pruned labelling (Akiba, Iwata and Yoshida, 2013) of the corner graph.
//!
//! Each corner in order of rank searches outward and enters itself in the labels of those that it
//! reaches, stopping wherever earlier hubs already give a shorter way. One that only ties stops
//! nothing, so that a query meets each route that could [win the tie](ties).
//!
//! Invariant: for any stretch of a shortest route between two corners, the labels of both hold a
//! hub that gives its length.

use super::graph::Graph;
use super::taut::{Reached, TautSearch};
use crate::base::parallel::Workers;
use crate::navmesh::mesh::CornerId;
use crate::navmesh::search::ties;

/// Hubs of one batch search at the same time, and cannot prune one another. Early hubs prune the
/// most, so batches start small. Their sizes do not depend on the number of threads.
const BATCH_DIVISOR: usize = 16;
const MAX_BATCH: usize = 128;

/// One corner's label, in order of rank, without the corner itself.
#[derive(Clone, Default)]
pub(super) struct List {
    pub(super) hubs: Vec<u32>,
    pub(super) distances: Vec<f64>,
    pub(super) steps: Vec<FirstStep>,
}

/// How the way to a hub leaves a corner.
#[derive(Clone, Copy)]
pub(super) struct FirstStep {
    pub(super) bearing: f32,
    pub(super) corner: CornerId,
    /// Where the hub is in that corner's list, unless that corner is the hub.
    pub(super) place: u32,
}

#[derive(Default)]
struct Scratch {
    search: TautSearch,
    /// The searching hub's own label, spread out by rank. Infinite between searches.
    own: Vec<f64>,
}

/// The label of each corner, or `None` if they come to more than `most_entries`.
pub(super) fn label(
    graph: &Graph,
    hubs: &[CornerId],
    most_entries: u64,
    progress: &mut dyn FnMut(f64),
) -> Option<Vec<List>> {
    let ranks = ranks(hubs);
    let workers = Workers::<Scratch>::default();
    let mut lists = vec![List::default(); hubs.len()];
    let (mut done, mut entries) = (0, 0);
    while done < hubs.len() {
        let batch = done..hubs.len().min(done + (done / BATCH_DIVISOR).clamp(2, MAX_BATCH));
        done = batch.end;
        let trees = workers
            .map(batch.clone(), |scratch, rank| scratch.reach(graph, &ranks, &lists, hubs[rank]));
        for (rank, tree) in batch.zip(trees) {
            enter(&mut lists, rank as u32, &tree);
            entries += tree.len() as u64 - 1;
        }
        if entries > most_entries {
            return None;
        }
        progress((done as f64 / hubs.len() as f64).sqrt());
    }
    Some(lists)
}

/// The rank of each corner.
pub(super) fn ranks(hubs: &[CornerId]) -> Vec<u32> {
    let mut ranks = vec![0; hubs.len()];
    hubs.iter().zip(0..).for_each(|(hub, rank)| ranks[hub.index()] = rank);
    ranks
}

impl Scratch {
    /// The corners that need `hub` in their labels.
    fn reach(
        &mut self,
        graph: &Graph,
        ranks: &[u32],
        lists: &[List],
        hub: CornerId,
    ) -> Vec<Reached> {
        let list = &lists[hub.index()];
        self.own.resize(graph.len(), f64::INFINITY);
        list.hubs.iter().zip(&list.distances).for_each(|(&at, &far)| self.own[at as usize] = far);
        let own = &self.own;
        let is_needed = |corner: CornerId, distance: f64| {
            let List { hubs, distances, .. } = &lists[corner.index()];
            let enough = distance - (ties::ceiling(distance) - distance);
            !hubs.iter().zip(distances).any(|(&at, far)| own[at as usize] + far < enough)
        };
        let is_lower = |corner: CornerId| ranks[corner.index()] > ranks[hub.index()];
        let tree = self.search.grow(graph, hub, is_lower, is_needed);
        list.hubs.iter().for_each(|&at| self.own[at as usize] = f64::INFINITY);
        tree
    }
}

fn enter(lists: &mut [List], rank: u32, tree: &[Reached]) {
    for reached in &tree[1..] {
        let corner = tree[reached.parent as usize].corner;
        let place = lists[corner.index()].hubs.len().saturating_sub(1) as u32;
        let list = &mut lists[reached.corner.index()];
        list.hubs.push(rank);
        list.distances.push(reached.distance);
        list.steps.push(FirstStep { bearing: reached.bearing, corner, place });
    }
}
