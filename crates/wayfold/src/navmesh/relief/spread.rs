//! A* over the nodes of a chart, from any number of sources to any number of targets.

use super::beam::{Beam, Light, step_cost};
use super::chart::{Chart, Node, Role, are_parallel};
use super::slide::Crossing;
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::TargetSet;
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;
use crate::model::query::Relief;
use crate::navmesh::MeshView;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{NONE, PolygonId};

/// A node that has been expanded is opened again only for a way that saves this share of its cost.
const WORTH_REOPENING: f64 = 1e-4;
/// Making or trying this many nodes takes about as long as crossing a polygon in plan view.
const NODES_A_STEP: usize = 8;

/// What a search goes by.
#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Ground<'a> {
    pub(in crate::navmesh) view: MeshView<'a>,
    pub(in crate::navmesh) relief: Relief,
}

#[derive(Default)]
pub(in crate::navmesh) struct Spread {
    chart: Chart,
    open: OpenList,
    beams: Vec<Beam>,
    /// By target: where it is, and the beam that it is best reached by.
    arrivals: Vec<(Spot, u32)>,
    /// The only target, if there are no links.
    goal: Option<Spot>,
    polygons: Vec<PolygonId>,
    /// How many of the chart's nodes the budget has paid for.
    paid: usize,
}

impl Spread {
    /// Starts afresh. No route is expected to cost less than `scale`.
    pub(in crate::navmesh) fn aim(
        &mut self,
        view: MeshView,
        targets: &[Option<Location>],
        scale: f64,
    ) {
        self.chart.reset(view);
        self.open.clear();
        self.beams.clear();
        self.arrivals.clear();
        self.arrivals
            .extend(targets.iter().map(|it| (it.map(|it| it.spot).unwrap_or_default(), NONE)));
        (self.goal, self.paid) =
            (if let [Some(only)] = targets { Some(only.spot) } else { None }, 0);
        let Chart { spacing, targets: homes, .. } = &mut self.chart;
        spacing.scale = scale;
        spacing.ends.clear();
        for (target, number) in targets.iter().zip(0..).filter_map(|(&it, at)| Some((it?, at))) {
            view.homes(target, &mut self.polygons);
            homes.extend(self.polygons.iter().map(|&polygon| (polygon, number, target.spot)));
            spacing.ends.push(target.spot.plan);
        }
        homes.arrange_by_key(|it| it.0);
    }

    /// Sets out from `at` too. Arrivals from there carry `tag`.
    pub(in crate::navmesh) fn seed(
        &mut self,
        ground: Ground,
        at: Location,
        (cost, tag): (f64, u32),
        target_set: &mut TargetSet,
    ) {
        // Once any edge has its marks, nothing that they depend on may change.
        if self.chart.nodes.is_empty() {
            self.chart.spacing.datum = at.spot.height;
            self.chart.spacing.ends.push(at.spot.plan);
        }
        ground.view.homes(at, &mut self.polygons);
        for home in 0..self.polygons.len() {
            let polygon = self.polygons[home];
            let (spot, weight) =
                (ground.view.spot(polygon, at.spot.plan), ground.view.weight(polygon));
            let cost = cost + step_cost(ground.relief, weight, spot.height - at.spot.height);
            let node = self.chart.add_source(ground, polygon, spot);
            let ([first, end], light) =
                (self.chart.nodes[node as usize].homes, Light::from(spot, cost, weight));
            for home in first..end {
                let cell = self.chart.homes[home as usize];
                let beam = Beam { nodes: [node; 2], parent: NONE, cell, tag, light };
                self.shine(ground.relief, beam, target_set);
            }
        }
    }

    /// As [`MultiSearch::spread`](crate::contract::MultiSearch::spread).
    pub(in crate::navmesh) fn advance(
        &mut self,
        ground: Ground,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        while self.open.least() < target_set.horizon() {
            if work.is_due() {
                return None;
            }
            let number = self.open.pop()?.1;
            let node = &mut self.chart.nodes[number as usize];
            if !std::mem::take(&mut node.is_open) {
                continue;
            }
            let (polygon, made) =
                (node.polygon, (self.chart.nodes.len() - self.paid) / NODES_A_STEP);
            self.paid += made * NODES_A_STEP;
            if let Err(spent) = work.spend(made as u64).and_then(|()| work.close(polygon.index())) {
                return Some(Err(spent));
            }
            let tried = self.expand(ground, number, target_set);
            // If that spends the budget, the next step fails.
            let _ = work.spend((tried / NODES_A_STEP / 2) as u64);
        }
        Some(Ok(()))
    }

    /// Goes on from a node in its own polygon, and in those that share its place. Gives the number
    /// of nodes that it tried.
    fn expand(&mut self, ground: Ground, number: u32, target_set: &mut TargetSet) -> usize {
        let (view, role) = (ground.view, self.chart.nodes[number as usize].role);
        let mut tried = self.leave(ground, [number; 2], target_set);
        match role {
            Role::Vertex(edge) => {
                for spoke in view.open_fan(edge).filter(|&spoke| spoke != edge) {
                    let mate = self.chart.run(ground, spoke).0;
                    tried += self.leave(ground, [number, mate], target_set);
                }
            }
            Role::Edge(edge, place) => {
                let edge = view.mesh.edge(edge);
                if let Some((twin, _)) =
                    edge.twin().zip(edge.neighbour().filter(|&it| view.is_open(it)))
                {
                    let (first, count) = self.chart.run(ground, twin);
                    tried += self.leave(ground, [number, first + count + 1 - place], target_set);
                }
            }
            _ => {}
        }
        tried
    }

    /// Lights the cells of the second node, by way of the first.
    fn leave(&mut self, ground: Ground, nodes: [u32; 2], target_set: &mut TargetSet) -> usize {
        let ([from, to], relief) = (nodes.map(|it| self.chart.nodes[it as usize]), ground.relief);
        let (weight, step) = (ground.view.weight(to.polygon), to.spot.height - from.spot.height);
        let cost = from.cost + step_cost(relief, weight, step);
        if nodes[0] != nodes[1] {
            if cost >= to.cost {
                return 0;
            }
            // At a vertex, the steps on from here are not those on from the first node.
            let is_open = to.is_open && step.abs() > SURFACE;
            let own = &mut self.chart.nodes[nodes[1] as usize];
            if !is_open {
                (own.cost, own.is_open) = (cost, false);
            }
        }
        let (behind, tag) =
            (self.beams[from.beam as usize].cell, self.beams[from.beam as usize].tag);
        let mut tried = 0;
        for home in to.homes[0]..to.homes[1] {
            let cell = self.chart.homes[home as usize];
            if cell != behind {
                let light = self.pass(relief, [&from, &to], cell);
                let light = light.unwrap_or_else(|| Light::from(to.spot, cost, weight));
                tried += self.shine(
                    relief,
                    Beam { nodes, parent: from.beam, cell, tag, light },
                    target_set,
                );
            }
        }
        tried
    }

    /// The light that goes on into `cell` through a window, if there is one.
    #[inline]
    fn pass(&self, relief: Relief, [from, to]: [&Node; 2], cell: u32) -> Option<Light> {
        if from.seam == NONE {
            return None;
        }
        let (parent, cells) = (&self.beams[from.beam as usize], &self.chart.cells);
        let sides @ [[a, b], _] = [from, to].map(|node| self.chart.seams[node.seam as usize]);
        let step = to.spot.height - from.spot.height;
        let through = || parent.light.through(relief, from.spot, sides);
        if from.gap > 0.0 && (relief.ascent == 0.0 || (b.height - a.height).abs() <= SURFACE) {
            return Some(through().fold(relief, from.spot.height, step));
        }
        let is_one_plane =
            are_parallel(cells[parent.cell as usize].slope, cells[cell as usize].slope);
        (is_one_plane && (from.gap > 0.0 || from.polygon == to.polygon))
            .then(|| through().step(relief, step))
    }

    /// Offers the beam to the nodes of its cell, and gives their number.
    fn shine(&mut self, relief: Relief, beam: Beam, target_set: &mut TargetSet) -> usize {
        let Chart { nodes, cells, members, seams, .. } = &mut self.chart;
        let (light, number, mut is_used) = (&beam.light, self.beams.len() as u32, false);
        // The window itself is the best way to the rest of its seam.
        let own_seam =
            if light.has_window() { nodes[beam.nodes[1] as usize].seam } else { NONE - 1 };
        let (members, least) =
            (&members[cells[beam.cell as usize].members.clone()], light.least_cost());
        for &member in members {
            let node = &mut nodes[member as usize];
            if node.cost <= least || node.seam == own_seam || member == beam.nodes[1] {
                continue;
            }
            let cost = light.cost_at(relief, node.spot);
            if let Role::Target(target) = node.role {
                if cost * (1.0 + 1e-12) < target_set.arrivals[target as usize].cost {
                    target_set.replace(target as usize, cost, beam.tag);
                    (self.arrivals[target as usize].1, is_used) = (number, true);
                }
                continue;
            }
            let is_better =
                cost * (1.0 + if node.is_open { 1e-12 } else { WORTH_REOPENING }) < node.cost;
            if !is_better {
                continue;
            }
            (node.cost, node.beam, node.is_open, is_used) = (cost, number, true, true);
            let rest = |spot: Spot| match self.goal {
                Some(goal) => relief.cost(target_set.rate(), spot, goal),
                None => target_set.estimate(spot.plan),
            };
            let mut bound = cost + rest(node.spot);
            if node.gap > 0.0 {
                // The bound is convex along the seam, so its tangent is under it in all the gap.
                let [a, b] = seams[node.seam as usize];
                let share = f64::from(node.gap) / 64.0 / a.plan.distance(b.plan);
                let aside = Spot {
                    plan: node.spot.plan + (b.plan - a.plan) * share,
                    height: node.spot.height + (b.height - a.height) * share,
                };
                bound -= 64.0 * (light.cost_at(relief, aside) + rest(aside) - bound).abs();
            }
            self.open.push(if bound > 0.0 { bound } else { 0.0 }, member);
        }
        if is_used {
            self.beams.push(beam);
        }
        members.len()
    }

    /// Fills `crossings` with the way to a target that has been reached, from its source on. Gives
    /// where the target is.
    pub(super) fn trace(
        &self,
        relief: Relief,
        target: usize,
        crossings: &mut Vec<Crossing>,
    ) -> Spot {
        let (goal, mut number) = self.arrivals[target];
        let mut next = goal;
        crossings.clear();
        while let Some(Beam { nodes, parent, light, .. }) = self.beams.get(number as usize) {
            let nodes = nodes.map(|it| &self.chart.nodes[it as usize]);
            let seam = |node: &Node| self.chart.seams.get(node.seam as usize).copied();
            let sides = nodes.map(|node| seam(node).unwrap_or([node.spot; 2]));
            let own =
                || seam(nodes[0]).map(|[a, b]| nodes[0].spot.plan.share_along(a.plan, b.plan));
            let share = light.share_toward(relief, next).or_else(own).unwrap_or(0.0);
            let crossing =
                Crossing { sides, share, polygon: nodes[1].polygon, weight: light.weight };
            crossings.push(crossing);
            (next, number) = (crossing.spots(share)[0], *parent);
        }
        crossings.reverse();
        goal
    }
}
