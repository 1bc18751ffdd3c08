//! A* from any number of stations to any number of others.

use super::lane::Station;
use super::leg::{self, Doors};
use super::{Graph, Link};
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::base::stamped::Stamped;
use crate::base::work::{Exhausted, Work};
use crate::contract::TargetSet;

#[derive(Clone, Copy, Default)]
struct Label {
    cost: f64,
    tag: u32,
    is_closed: bool,
}

#[derive(Default)]
pub(super) struct Spread {
    labels: Stamped<Label>,
    open: OpenList,
    /// Each node that leads to a target, that target, and the cost of the way there. Sorted.
    doors: Vec<(u32, usize, f64)>,
    /// The targets that are inside lanes.
    inside: Vec<(usize, Station)>,
}

impl Spread {
    pub(super) fn aim(&mut self, graph: &Graph, targets: &[Option<Station>]) {
        self.labels.reset(graph.layout.node_count());
        self.open.clear();
        self.doors.clear();
        self.inside.clear();
        for (number, target) in targets.iter().enumerate().filter_map(|(at, &it)| Some((at, it?))) {
            self.doors
                .extend(Doors::into(graph, target).iter().map(|(node, cost)| (node, number, cost)));
            self.inside.extend(matches!(target, Station::Lane { .. }).then_some((number, target)));
        }
        self.doors.arrange_by_key(|door| door.0);
    }

    pub(super) fn seed(
        &mut self,
        graph: &Graph,
        at: Station,
        (cost, tag): (f64, u32),
        target_set: &mut TargetSet,
    ) {
        for &(number, target) in &self.inside {
            target_set.arrive(number, cost + leg::inner_cost(graph, at, target), tag);
        }
        for (node, exit) in Doors::out_of(graph, at).iter() {
            self.reach(graph, node, Label { cost: cost + exit, tag, is_closed: false }, target_set);
        }
    }

    /// As [`Planner::spread`](crate::contract::Planner::spread).
    pub(super) fn advance(
        &mut self,
        graph: &Graph,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        while self.open.least() < target_set.horizon() {
            if work.is_due() {
                return None;
            }
            let (_, node) = self.open.pop()?;
            let Some(label) = self.labels.get(node as usize).filter(|it| !it.is_closed) else {
                continue;
            };
            if let Err(spent) = work.close(node as usize) {
                return Some(Err(spent));
            }
            self.labels.set(node as usize, Label { is_closed: true, ..label });
            let doors = self.doors[self.doors.partition_point(|door| door.0 < node)..].iter();
            for &(_, target, entry) in doors.take_while(|door| door.0 == node) {
                target_set.arrive(target, label.cost + entry, label.tag);
            }
            for &Link { far, edge } in graph.layout.outgoing.get(node) {
                if self.reach(
                    graph,
                    far,
                    Label { cost: label.cost + graph.cost(edge), ..label },
                    target_set,
                ) {
                    work.open(far as usize);
                }
            }
        }
        Some(Ok(()))
    }

    pub(super) fn has_reached(&self, node: u32) -> bool {
        self.labels.get(node as usize).is_some()
    }

    /// Says whether that is the best way to `node` so far.
    fn reach(&mut self, graph: &Graph, node: u32, label: Label, target_set: &TargetSet) -> bool {
        let is_better =
            label.cost < self.labels.get(node as usize).map_or(f64::INFINITY, |it| it.cost);
        if is_better {
            self.labels.set(node as usize, label);
            let position = graph.layout.position(Station::Node(node)).unwrap_or_default();
            self.open.push(label.cost + target_set.estimate(position.plan), node);
        }
        is_better
    }
}
