//! The searches that need no index: A*, Dijkstra's, breadth first and depth first.
//!
//! A* estimates what remains as the straight line times the least that any edge costs for a metre.
//! No edge beats that rate, so the estimate is consistent. Costs order the search and weights choose
//! the route, so a node is expanded twice only where rounding has misled the order.

use std::collections::VecDeque;

use super::leg::{Leg, Outcome};
use super::weight::{Frontier, SHUT, Weight};
use super::{Graph, Link, NONE};
use crate::Algorithm;
use crate::base::stamped::Stamped;
use crate::base::work::{Exhausted, Work};
use crate::geometry::tolerance::TIE;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Label {
    weight: Weight,
    cost: f64,
    /// The edge by which the node was reached; `NONE` at a door.
    edge: u32,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Search {
    labels: Stamped<Label>,
    open: Frontier,
    queue: VecDeque<u32>,
    closed: Vec<u32>,
}

impl Search {
    pub(super) async fn run(
        &mut self,
        graph: &Graph,
        leg: &Leg,
        algorithm: Algorithm,
        work: &mut Work,
        edges: &mut Vec<u32>,
    ) -> Outcome {
        self.labels.reset(graph.layout.node_count());
        self.closed.clear();
        let last = match (algorithm, leg.aim) {
            (Algorithm::Bfs | Algorithm::Dfs, _) => {
                self.blind(graph, leg, algorithm == Algorithm::Dfs, work).await
            }
            (Algorithm::Dijkstra, _) | (_, None) => {
                self.best_first(graph, leg, |_| 0.0, work).await
            }
            (_, Some(aim)) => {
                let (rate, spots) = (graph.least_cost_of_a_metre(), &graph.layout.spots);
                self.best_first(graph, leg, |node| rate * spots[node as usize].distance(aim), work)
                    .await
            }
        };
        match last {
            Ok(Some(last)) => Outcome::Found { first: self.trace(graph, last, edges) },
            Ok(None) => Outcome::without_nodes(leg),
            Err(Exhausted) => {
                let last = self.nearest_closed(graph, leg);
                Outcome::Stopped { first: last.map(|last| self.trace(graph, last, edges)) }
            }
        }
    }

    /// The last node of the cheapest way, if that is cheaper than staying on the lane.
    async fn best_first(
        &mut self,
        graph: &Graph,
        leg: &Leg,
        estimate: impl Fn(u32) -> f64,
        work: &mut Work,
    ) -> Result<Option<u32>, Exhausted> {
        let reach = |search: &mut Self, work: &mut Work, edge: u32, (node, cost, weight)| {
            if weight < search.labels.get(node as usize).map_or(SHUT, |known| known.weight) {
                search.labels.set(node as usize, Label { weight, cost, edge, is_closed: false });
                search.open.push(cost + estimate(node), weight, node);
                work.open(node as usize);
            }
        };
        self.open.clear();
        let scale = graph.scale();
        leg.exits.weighed(scale).for_each(|door| reach(self, work, NONE, door));
        let (mut best, mut limit, mut last) = (scale.part(leg.direct), leg.direct, None);
        while let Some(node) = self.open.pop_within(limit * (1.0 + TIE)) {
            if work.is_due() {
                work.rest().await;
            }
            if self.labels.get(node as usize).is_some_and(|label| label.weight >= best) {
                continue;
            }
            let Some(Label { weight, cost, .. }) = self.close(node, work)? else { continue };
            let entry = leg.entries.cost_at(node);
            if entry.is_finite() && weight + scale.weigh(entry, !node) < best {
                (best, limit, last) =
                    (weight + scale.weigh(entry, !node), cost + entry, Some(node));
                if entry == 0.0 {
                    continue;
                }
            }
            for &Link { far, edge } in graph.layout.outgoing.get(node) {
                let own = graph.fare(edge);
                reach(self, work, edge, (far, cost + own, weight + scale.weigh(own, edge)));
            }
        }
        Ok(last)
    }

    /// The last node of the first way found. Costs only choose among parallel edges.
    async fn blind(
        &mut self,
        graph: &Graph,
        leg: &Leg,
        is_depth_first: bool,
        work: &mut Work,
    ) -> Result<Option<u32>, Exhausted> {
        if leg.direct.is_finite() {
            return Ok(None);
        }
        let reach = |search: &mut Self, work: &mut Work, node: u32, edge: u32| {
            if search.labels.get(node as usize).is_none_or(|old| is_depth_first && !old.is_closed) {
                search.labels.set(node as usize, Label { edge, ..Label::default() });
                search.queue.push_back(node);
                work.open(node as usize);
            }
        };
        self.queue.clear();
        leg.exits.iter().for_each(|(node, _)| reach(self, work, node, NONE));
        let next = if is_depth_first { VecDeque::pop_back } else { VecDeque::pop_front };
        while let Some(node) = next(&mut self.queue) {
            work.rest().await;
            if self.close(node, work)?.is_none() {
                continue;
            }
            if leg.entries.cost_at(node).is_finite() {
                return Ok(Some(node));
            }
            for parallel in graph.layout.outgoing.get(node).chunk_by(|a, b| a.far == b.far) {
                let open = parallel.iter().filter(|link| graph.cost(link.edge).is_finite());
                let cheapest =
                    open.min_by(|a, b| graph.fare(a.edge).total_cmp(&graph.fare(b.edge)));
                if let Some(link) = cheapest {
                    reach(self, work, link.far, link.edge);
                }
            }
        }
        Ok(None)
    }

    /// The node's label, unless it was closed before.
    #[inline]
    fn close(&mut self, node: u32, work: &mut Work) -> Result<Option<Label>, Exhausted> {
        let Some(label) = self.labels.get(node as usize).filter(|label| !label.is_closed) else {
            return Ok(None);
        };
        work.close(node as usize)?;
        self.labels.set(node as usize, Label { is_closed: true, ..label });
        self.closed.push(node);
        Ok(Some(label))
    }

    fn nearest_closed(&self, graph: &Graph, leg: &Leg) -> Option<u32> {
        let aim = leg.aim?;
        let distance = |node: u32| graph.layout.spots[node as usize].distance_squared(aim);
        self.closed.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    }

    /// Lists the edges that lead to `last`, and gives the node that they start from.
    fn trace(&self, graph: &Graph, last: u32, edges: &mut Vec<u32>) -> u32 {
        let mut node = last;
        while let Some(label) = self.labels.get(node as usize).filter(|label| label.edge != NONE) {
            edges.push(label.edge);
            node = graph.layout.ends[label.edge as usize][0];
        }
        edges.reverse();
        node
    }
}
