//! Dead ends that a search can skip.
//!
//! A pocket is a part of the mesh with one way in: a single edge. A shortest route never crosses
//! an edge twice, so it enters a pocket only if one of its ends is inside. Those edges are the
//! bridges of the graph of polygons (Tarjan, 1974), and in depth-first order each pocket is one
//! run of numbers. An obstacle on the edge voids that, and the pieces that it leaves have no bridges.

use super::mesh::{EdgeId, Mesh, NONE, PolygonId};
use crate::base::sort::Sort;

/// A polygon's depth-first number, and the numbers of the innermost pocket that it is in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pocket {
    number: u32,
    first: u32,
    size: u32,
}

impl Pocket {
    /// Holds every polygon, on a mesh that has no pockets.
    pub(super) const ALL: Self = Self { number: 0, first: 0, size: u32::MAX };

    /// Whether the polygon that `other` belongs to is in this pocket.
    #[inline]
    pub(super) fn holds(self, other: Self) -> bool {
        other.number.wrapping_sub(self.first) < self.size
    }

    /// If there are more than two `others`, they must be in order.
    #[inline(always)]
    pub(super) fn holds_any(self, others: &[Self]) -> bool {
        match *others {
            [one, other] => self.holds(one) | self.holds(other),
            _ => others
                .get(others.partition_point(|it| it.number < self.first))
                .is_some_and(|&it| self.holds(it)),
        }
    }
}

pub(super) fn find(mesh: &Mesh) -> Vec<Pocket> {
    // What surrounds the root is never skipped, so root each island in its largest part.
    let trial = number_from(mesh, mesh.polygon_ids());
    let mut members = vec![0_u32; trial.len()];
    trial.iter().for_each(|pocket| members[pocket.first as usize] += 1);
    let mut roots: Vec<PolygonId> = mesh.polygon_ids().collect();
    roots.retain(|root| trial[root.index()].number == trial[root.index()].first);
    roots.arrange_by_key(|root| std::cmp::Reverse(members[trial[root.index()].first as usize]));
    number_from(mesh, roots.into_iter())
}

struct Visit {
    polygon: PolygonId,
    entry: Option<EdgeId>,
    next_edge: usize,
    /// The lowest number that its subtree has an edge to, other than through `entry`.
    lowest: u32,
}

fn number_from(mesh: &Mesh, roots: impl Iterator<Item = PolygonId>) -> Vec<Pocket> {
    let mut pockets = vec![Pocket { number: NONE, first: NONE, size: 0 }; mesh.polygon_count()];
    let mut count = 0;
    let (mut stack, mut unassigned) = (Vec::<Visit>::new(), Vec::new());
    for root in roots {
        let mut arrival = (pockets[root.index()].number == NONE).then_some((root, None));
        loop {
            if let Some((polygon, entry)) = arrival.take() {
                pockets[polygon.index()].number = count;
                let next_edge = mesh.span(polygon).start;
                stack.push(Visit { polygon, entry, next_edge, lowest: count });
                unassigned.push(polygon);
                count += 1;
            }
            let Some(visit) = stack.last_mut() else { break };
            if visit.next_edge < mesh.span(visit.polygon).end {
                let id = EdgeId(visit.next_edge as u32);
                visit.next_edge += 1;
                let edge = mesh.edge(id);
                match edge.neighbour().map(|next| (next, pockets[next.index()].number)) {
                    Some((next, NONE)) => arrival = Some((next, edge.twin())),
                    Some((_, number)) if visit.entry != Some(id) => {
                        visit.lowest = visit.lowest.min(number);
                    }
                    _ => {}
                }
                continue;
            }
            let (first, lowest) = (pockets[visit.polygon.index()].number, visit.lowest);
            stack.pop();
            if let Some(parent) = stack.last_mut() {
                parent.lowest = parent.lowest.min(lowest);
            }
            if lowest == first {
                while let Some(member) = unassigned.pop_if(|p| pockets[p.index()].number >= first) {
                    let pocket = &mut pockets[member.index()];
                    (pocket.first, pocket.size) = (first, count - first);
                }
            }
        }
    }
    pockets
}
