//! The strongly connected parts of a graph, and what their order says about where a way can lead.
//!
//! Tarjan's search (1972) finishes a part only after every part that it leads to, so no way leads
//! from an earlier part to a later one.

use std::cmp::Reverse;

use super::lane::Station;
use super::{Edges, Graph, Layout, Link, Lists, NONE, bounds_of, input};
use crate::base::sort::Sort;
use crate::contract::DOCKING;
use crate::geometry::Spot;
use crate::model::query::Role;
use crate::model::reason::Position;
use crate::{Error, Island, IslandChoice, Place, Point, SnapLimits, Up};

pub(super) struct Islands {
    /// By node: its part, in the order in which they were finished.
    parts: Vec<u32>,
    /// By part.
    ties: Vec<Ties>,
    pub(super) list: Vec<Island>,
}

/// How a part is joined to the others.
#[derive(Clone, Copy, Default)]
pub(super) struct Ties {
    island: u32,
    pub(super) has_way_in: bool,
    pub(super) has_way_out: bool,
    /// From the main network.
    pub(super) can_be_reached: bool,
    /// To the main network.
    pub(super) can_return: bool,
}

impl Islands {
    pub(super) fn find(outgoing: &Lists<Link>, spots: &[Spot], up: Up) -> Self {
        let (parts, count) = strong_parts(outgoing);
        let members = Lists::grouped(count as usize, parts.iter().copied().zip(0..));
        let mut by_size: Vec<u32> = (0..count).collect();
        by_size.arrange_by_key(|&part| (Reverse(members.get(part).len()), members.get(part)[0]));

        let mut ties = vec![Ties::default(); members.len()];
        by_size.iter().zip(0..).for_each(|(&part, island)| ties[part as usize].island = island);
        let main = &mut ties[by_size[0] as usize];
        (main.can_be_reached, main.can_return) = (true, true);
        let crossings = members.items().iter().flat_map(|&node: &u32| {
            let parts = &parts;
            let ends = move |link: &Link| [node, link.far].map(|end| parts[end as usize] as usize);
            outgoing.get(node).iter().map(ends).filter(|[from, to]| from != to)
        });
        for [from, to] in crossings.clone() {
            (ties[from].has_way_out, ties[to].has_way_in) = (true, true);
            ties[from].can_return |= ties[to].can_return;
        }
        for [from, to] in crossings.rev() {
            ties[to].can_be_reached |= ties[from].can_be_reached;
        }

        let describe = |&part: &u32| {
            let nodes = members.get(part);
            let mut spots = nodes.iter().filter_map(|&node| spots.get(node as usize).copied());
            let bounds = bounds_of(spots.clone(), up);
            let point = up.point(spots.next().unwrap_or_default());
            Island { size: nodes.len(), ground: 0.0, bounds, point }
        };
        Self { list: by_size.iter().map(describe).collect(), parts, ties }
    }

    pub(super) fn of(&self, node: u32) -> u32 {
        self.ties(node).island
    }

    pub(super) fn ties(&self, node: u32) -> Ties {
        self.ties[self.parts[node as usize] as usize]
    }

    /// False if it is plain that no way leads from one node to the other.
    pub(super) fn may_lead(&self, from: u32, to: u32) -> bool {
        let [first, second] = [from, to].map(|node| self.parts[node as usize]);
        let [from, to] = [from, to].map(|node| self.ties(node));
        first == second
            || first > second
                && from.has_way_out
                && to.has_way_in
                && (to.can_be_reached || !from.can_be_reached)
                && (from.can_return || !to.can_return)
    }
}

/// Each node's part, and how many parts there are.
fn strong_parts(outgoing: &Lists<Link>) -> (Vec<u32>, u32) {
    let (mut parts, mut count) = (vec![NONE; outgoing.len()], 0);
    // Nodes that have no part yet wait on a stack. This is the lowest place in it that each reaches.
    let mut lowest = vec![NONE; outgoing.len()];
    let (mut waiting, mut calls) = (Vec::new(), Vec::new());
    for root in 0..outgoing.len() as u32 {
        if lowest[root as usize] == NONE {
            calls.push((root, 0, 0));
        }
        while let Some((node, place, next)) = calls.pop() {
            if lowest[node as usize] == NONE {
                lowest[node as usize] = place;
                waiting.push(node);
            }
            match outgoing.get(node).get(next as usize).map(|link| link.far as usize) {
                Some(far) if lowest[far] == NONE => {
                    calls.extend([(node, place, next), (far as u32, waiting.len() as u32, 0)]);
                }
                Some(far) => {
                    if parts[far] == NONE {
                        lowest[node as usize] = lowest[node as usize].min(lowest[far]);
                    }
                    calls.push((node, place, next + 1));
                }
                None if lowest[node as usize] == place => {
                    waiting.drain(place as usize..).for_each(|node| parts[node as usize] = count);
                    count += 1;
                }
                None => {}
            }
        }
    }
    (parts, count)
}

/// What is left, and which of `joins` are on it.
pub(crate) fn keep_island(
    graph: &Graph,
    choice: IslandChoice,
    joins: &[[Place; 2]],
) -> Result<(Graph, Vec<bool>), Error> {
    let layout = &*graph.layout;
    let joins = joins.iter().map(|ends| nodes_joined(graph, ends));
    let joins = joins.collect::<Result<Vec<_>, Error>>()?;
    let islands = with_joins(layout, &joins);
    let island = match choice {
        IslandChoice::Largest => 0,
        IslandChoice::At(point) => islands.of(node_at(graph, point)?),
        IslandChoice::Triangle(_) => {
            return Err(Error::map("a graph has no triangles; choose its island by a point"));
        }
    };
    let nodes: Vec<u32> =
        (0..layout.node_count() as u32).filter(|&node| islands.of(node) == island).collect();
    let mut numbers = vec![NONE; layout.node_count()];
    nodes.iter().zip(0..).for_each(|(&node, number)| numbers[node as usize] = number);

    let ids = input::collect_ids(nodes.iter().map(|&node| layout.ids.get(node)))?;
    let spots = nodes.iter().filter_map(|&node| layout.spots.get(node as usize).copied()).collect();
    let (mut edges, mut costs, mut originals) = (Edges::default(), Vec::new(), Vec::new());
    for (ends, edge) in layout.ends.iter().zip(0..) {
        let ends = ends.map(|node| numbers[node as usize]);
        if !ends.contains(&NONE) {
            let bends = Some(layout.bends_of(edge)).filter(|bends| !bends.is_empty());
            edges.bends.extend(bends.map(|bends| (costs.len() as u32, bends)));
            edges.ends.push(ends);
            edges.restrictions.push(layout.restriction(edge));
            costs.push(graph.cost(edge));
            originals.push(edge);
        }
    }
    let mut kept = Layout::new(ids, spots, edges, layout.up);
    kept.plant = layout.plant.renumbered(&numbers, &originals, &kept)?;
    let kept = Graph::assemble(kept, &costs);
    Ok((kept, joins.iter().map(|join| islands.of(join[0]) == island).collect()))
}

/// The nodes that a link needs: those at its ends, or at the ends of the lanes that they are on.
fn nodes_joined(graph: &Graph, ends: &[Place; 2]) -> Result<Vec<u32>, Error> {
    let mut nodes = Vec::new();
    for end in ends {
        match graph.locate(Role::End, end, &DOCKING)?.map_err(|it| Error::map(it.to_string()))? {
            Station::Node(node) => nodes.push(node),
            Station::Lane { lane, .. } => nodes.extend(lane.ends),
        }
    }
    Ok(nodes)
}

/// The islands, if the nodes of each join led to one another. So a one-way ramp back from where a
/// lift lets out is on the lift's island.
fn with_joins(layout: &Layout, joins: &[Vec<u32>]) -> Islands {
    let pairs = joins.iter().flat_map(|nodes| nodes.windows(2));
    let arcs = pairs.flat_map(|it| [[it[0], it[1]], [it[1], it[0]]]);
    let arcs = layout.ends.iter().copied().chain(arcs);
    let outgoing = arcs.map(|[from, far]| (from, Link { far, edge: NONE }));
    Islands::find(&Lists::grouped(layout.node_count(), outgoing), &[], layout.up)
}

fn node_at(graph: &Graph, point: Point) -> Result<u32, Error> {
    let layout = &*graph.layout;
    if layout.spots.is_empty() {
        return Err(Error::map("this graph has no positions, so a point cannot choose its island"));
    }

    let spot = layout.up.spot(point);
    match graph.snap(spot, &SnapLimits::default()) {
        Some(station) => Ok(station.nearer_node()),
        None => Err(Error::map(format!(
            "there is no island to keep at {}; the nearest point of the graph is {}",
            Position(point),
            Position(layout.up.point(layout.nearest_spot(spot)))
        ))),
    }
}
