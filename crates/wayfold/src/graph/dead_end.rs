//! Why no way joins two places, in the words of whoever drew the network.

use super::lane::Station;
use super::leg::Leg;
use super::{Graph, Layout};
use crate::Reason;
use crate::model::query::Role;
use crate::model::reason::Cause;

pub(super) fn explain(graph: &Graph, [from, to]: [Station; 2], leg: &Leg, role: Role) -> Reason {
    let layout = &*graph.layout;
    let (exit, entry) = (leg.exits.iter().next(), leg.entries.iter().next());
    let first = exit.map_or(from.nearer_node(), |(node, _)| node);
    let last = entry.map_or(to.nearer_node(), |(node, _)| node);
    let fault = match (exit, entry) {
        (None, _) => "the lane that it starts on is closed".to_owned(),
        (_, None) => "the lane that it ends on is closed".to_owned(),
        _ => cause(layout, first, last),
    };
    let (from, to) = (name(layout, from), name(layout, to));
    let cause = Cause::Network(Box::new([from, to, fault]));
    Reason::disconnected([first, last].map(|node| layout.islands.of(node)), None, role, Some(cause))
}

fn cause(layout: &Layout, first: u32, last: u32) -> String {
    let [from_island, to_island] = [first, last].map(|node| layout.islands.of(node));
    let [from, to] = [first, last].map(|node| layout.islands.ties(node));
    let [start, goal] = [first, last].map(|node| layout.ids.get(node));
    if from_island == to_island || from.can_return && to.can_be_reached {
        "every way there has a closed edge".to_owned()
    } else if !to.has_way_in && to_island != 0 {
        format!("nothing leads into {}", island_name(layout, last))
    } else if !from.has_way_out && from_island != 0 {
        format!("nothing leaves {}", island_name(layout, first))
    } else if !to.can_be_reached {
        format!("{goal:?} cannot be reached from the main network")
    } else {
        format!("nothing leads from {start:?} back to the main network")
    }
}

fn name(layout: &Layout, station: Station) -> String {
    match station {
        Station::Node(node) => format!("{:?}", layout.ids.get(node)),
        Station::Lane { lane, .. } => {
            let runs = |lane| layout.edges_on(lane).next().is_some();
            let way = if runs(lane) { lane } else { lane.reversed() };
            let [from, to] = way.ends.map(|end| layout.ids.get(end));
            if runs(way.reversed()) {
                format!("the lane between {from:?} and {to:?}")
            } else {
                format!("the one-way lane {from:?} → {to:?}")
            }
        }
    }
}

fn island_name(layout: &Layout, node: u32) -> String {
    let (id, island) = (layout.ids.get(node), layout.islands.of(node));
    match layout.islands.list[island as usize].size {
        1 => format!("{id:?}"),
        size => format!("the {size} nodes round {id:?} (island {island})"),
    }
}
