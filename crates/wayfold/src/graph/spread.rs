//! A* from any number of stations to any number of others.

use super::lane::Station;
use super::leg::{self, Doors};
use super::weight::{Frontier, SHUT, Weight};
use super::{Graph, Link};
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::base::stamped::Stamped;
use crate::base::work::{Exhausted, Work};
use crate::contract::TargetSet;
use crate::geometry::Vec2;
use crate::geometry::tolerance::TIE;

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Label {
    /// From its source.
    weight: Weight,
    cost: f64,
    tag: u32,
    is_closed: bool,
}

impl Label {
    const UNREACHED: Self = Self { weight: SHUT, cost: f64::INFINITY, tag: 0, is_closed: false };

    fn extended(self, cost: f64, weight: Weight) -> Self {
        Self { weight: self.weight + weight, cost: self.cost + cost, is_closed: false, ..self }
    }

    /// From one source it chooses as the search for a single leg does, so their costs have the same bits.
    fn beats(self, other: Self) -> bool {
        let [own, known] = [self.weight, other.weight];
        if self.tag == other.tag { own < known } else { self.cost < other.cost }
    }
}

#[derive(Default)]
pub(super) struct Spread {
    labels: Stamped<Label>,
    open: Frontier,
    /// Each node that leads to a target, that target, and the cost and weight of the way there. Sorted.
    doors: Vec<(u32, usize, f64, Weight)>,
    /// The targets that are inside lanes.
    inside: Vec<(usize, Station)>,
    /// By target: where it is, and the best way there.
    targets: Vec<(Vec2, Label)>,
    /// The targets that have been reached. The target set hears of one when no way can tie with its own.
    arriving: OpenList,
    /// Whether it goes against the edges.
    is_backward: bool,
}

impl Spread {
    pub(super) fn aim(&mut self, graph: &Graph, targets: &[Option<Station>], is_backward: bool) {
        self.is_backward = is_backward;
        self.labels.reset(graph.layout.node_count());
        self.open.clear();
        self.doors.clear();
        self.inside.clear();
        self.targets.clear();
        self.arriving.clear();
        let plan = |it: Option<Station>| Some(graph.layout.position(it?)?.plan);
        self.targets
            .extend(targets.iter().map(|&it| (plan(it).unwrap_or_default(), Label::UNREACHED)));
        for (number, target) in targets.iter().enumerate().filter_map(|(at, &it)| Some((at, it?))) {
            let doors = if is_backward { Doors::out_of } else { Doors::into };
            let doors = doors(graph, target).weighed(graph.scale());
            self.doors.extend(doors.map(|(node, cost, weight)| (node, number, cost, weight)));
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
        let (source, scale) = (Label { weight: 0, cost, tag, is_closed: false }, graph.scale());
        for inside in 0..self.inside.len() {
            let (number, target) = self.inside[inside];
            let [from, to] = if self.is_backward { [target, at] } else { [at, target] };
            let direct = leg::inner_cost(graph, from, to);
            self.arrive(number, source.extended(direct, scale.part(direct)), target_set);
        }
        let doors = if self.is_backward { Doors::into } else { Doors::out_of };
        for (node, exit, weight) in doors(graph, at).weighed(scale) {
            self.reach(graph, node, source.extended(exit, weight), target_set);
        }
    }

    /// As [`Planner::spread`](crate::contract::Planner::spread).
    pub(super) fn advance(
        &mut self,
        graph: &Graph,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        while !work.is_due() {
            let limit = target_set.horizon().min(self.arriving.least()) * (1.0 + TIE);
            let is_within = |key: f64| key.is_finite() && key <= limit;
            if let Some(node) = self.open.pop_within(limit * (1.0 + TIE)) {
                if let Err(spent) = self.expand(graph, node, target_set, work) {
                    return Some(Err(spent));
                }
            } else if !is_within(self.arriving.least()) {
                return Some(Ok(()));
            } else {
                while is_within(self.arriving.least()) {
                    let target = self.arriving.pop()?.1 as usize;
                    let Label { cost, tag, .. } = self.targets[target].1;
                    target_set.arrive(target, cost, tag);
                }
            }
        }
        None
    }

    pub(super) fn has_reached(&self, node: u32) -> bool {
        self.labels.get(node as usize).is_some()
    }

    #[inline]
    fn expand(
        &mut self,
        graph: &Graph,
        node: u32,
        target_set: &TargetSet,
        work: &mut Work,
    ) -> Result<(), Exhausted> {
        let Some(label) = self.labels.get(node as usize).filter(|it| !it.is_closed) else {
            return Ok(());
        };
        work.close(node as usize)?;
        self.labels.set(node as usize, Label { is_closed: true, ..label });
        let mut door = self.doors.partition_point(|door| door.0 < node);
        while let Some(&(_, target, cost, weight)) = self.doors.get(door).filter(|it| it.0 == node)
        {
            self.arrive(target, label.extended(cost, weight), target_set);
            door += 1;
        }
        let scale = graph.scale();
        let links = if self.is_backward { &graph.layout.incoming } else { &graph.layout.outgoing };
        for &Link { far, edge } in links.get(node) {
            let cost = graph.fare(edge);
            if self.reach(graph, far, label.extended(cost, scale.weigh(cost, edge)), target_set) {
                work.open(far as usize);
            }
        }
        Ok(())
    }

    fn arrive(&mut self, target: usize, label: Label, target_set: &TargetSet) {
        let (plan, best) = &mut self.targets[target];
        if label.beats(*best) {
            *best = label;
            self.arriving.push(label.cost + target_set.estimate(*plan), target as u32);
        }
    }

    /// Says whether that is the best way to `node` so far.
    fn reach(&mut self, graph: &Graph, node: u32, label: Label, target_set: &TargetSet) -> bool {
        let is_better = label.beats(self.labels.get(node as usize).unwrap_or(Label::UNREACHED));
        if is_better {
            self.labels.set(node as usize, label);
            let position = graph.layout.position(Station::Node(node)).unwrap_or_default();
            self.open.push(label.cost + target_set.estimate(position.plan), label.weight, node);
        }
        is_better
    }
}
