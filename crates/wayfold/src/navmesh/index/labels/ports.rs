//! The bare navmesh's distances between the ends of links.
//!
//! Each end is a *port*, with a label like any other point. Listing the ports by hub gives the
//! distance from a point to all of them in one pass over that point's label (Knopp and others,
//! "Computing Many-to-Many Shortest Paths Using Highway Hierarchies", 2007).

use std::sync::{Arc, OnceLock};

use super::Labels;
use super::guide::{Guide, Label, Scratch, least};
use super::query::Gate;
use crate::base::sort::Sort;
use crate::geometry::Vec2;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{Mesh, PolygonId};
use crate::navmesh::pockets::Pocket;
use crate::navmesh::search::Sight;

/// A hub of more than this share of the ports has a distance for all, which is quicker to go through.
const DENSE: f64 = 1.0 / 8.0;

pub(in crate::navmesh) struct PortTable {
    pub(super) ports: Vec<Arc<Port>>,
    /// Each one's distance to all, once a search has gone on from it.
    rows: Vec<OnceLock<Box<[f32]>>>,
    /// As [`Ports`](crate::contract::Ports) has them. Each is taken off every distance to its port.
    pub(super) slacks: Vec<f32>,
    /// Those that hold a port, in order.
    pub(super) pockets: Vec<Pocket>,
    /// Where each hub's ports begin in `by_hub`, and where the last one's end.
    starts: Vec<u32>,
    /// A dense hub has just one entry: the count of ports, plus where its distances begin.
    by_hub: Vec<(u32, f32)>,
    dense: Vec<f32>,
    /// The ports in each polygon, sorted; and a bit for each polygon that has any.
    homes: Vec<(PolygonId, u32)>,
    is_home: Vec<u64>,
}

pub(super) struct Port {
    pub(super) place: Location,
    pub(super) gates: Vec<Gate>,
    homes: Vec<PolygonId>,
    /// Its label, which has only the hubs that routes from it can use.
    hubs: Label,
    /// Its label for a guide, once one has led to it.
    label: OnceLock<Label>,
}

impl Port {
    pub(super) fn new(
        labels: &Labels,
        mesh: &Mesh,
        place: Location,
        scratch: &mut Scratch,
    ) -> Self {
        labels.survey(Sight::within(mesh, None), place, scratch, |_, _| {});
        let (gates, homes) = (scratch.gates.clone(), scratch.seen.homes.clone());
        Self {
            place,
            gates,
            homes,
            hubs: scratch.other.entries().collect(),
            label: OnceLock::new(),
        }
    }
}

impl PortTable {
    pub(super) fn new(labels: &Labels, mesh: &Mesh, ports: Vec<Arc<Port>>, slacks: &[f32]) -> Self {
        let (mut homes, mut is_home) = (Vec::new(), vec![0; mesh.polygon_count().div_ceil(64)]);
        let mut counts = vec![0_u32; labels.heads.len()];
        for (port, number) in ports.iter().zip(0_u32..) {
            for &polygon in &port.homes {
                homes.push((polygon, number));
                is_home[polygon.index() / 64] |= 1 << (polygon.index() % 64);
            }
            port.hubs.iter().for_each(|&(hub, _)| counts[hub as usize] += 1);
        }
        homes.arrange();
        let mut pockets = Vec::from_iter(homes.iter().map(|&(polygon, _)| mesh.pocket(polygon)));
        pockets.arrange();

        let (mut starts, mut by_hub, mut dense) = (vec![0], Vec::new(), Vec::new());
        for &count in &counts {
            if f64::from(count) > DENSE * ports.len() as f64 {
                by_hub.push(((ports.len() + dense.len()) as u32, 0.0));
                dense.resize(dense.len() + ports.len(), f32::INFINITY);
            } else {
                by_hub.resize(by_hub.len() + count as usize, (0, 0.0));
            }
            starts.push(by_hub.len() as u32);
        }
        for (number, port) in ports.iter().enumerate().rev() {
            for &(hub, distance) in &port.hubs {
                let (start, left) = (starts[hub as usize] as usize, &mut counts[hub as usize]);
                if let Some(first) = (by_hub[start].0 as usize).checked_sub(ports.len()) {
                    dense[first + number] = distance;
                } else {
                    *left -= 1;
                    by_hub[start + *left as usize] = (number as u32, distance);
                }
            }
        }
        let (rows, slacks) = (ports.iter().map(|_| OnceLock::new()).collect(), slacks.to_vec());
        Self { ports, rows, slacks, pockets, starts, by_hub, dense, homes, is_home }
    }

    /// Fills `row` with the distance from `point` to each port, and leaves that point's gates and
    /// label in the guide's scratch. It looks into `pockets`, and tells `light` what it sees.
    pub(super) fn measure(
        &self,
        guide: &mut Guide,
        (point, pockets): (Location, &[Pocket]),
        row: &mut Vec<f32>,
        mut light: impl FnMut(PolygonId, &dyn Fn(Vec2) -> bool),
    ) {
        row.clear();
        row.resize(self.ports.len(), f32::INFINITY);
        let sight = Sight::within(guide.mesh, Some(pockets));
        guide.labels.survey(sight, point, guide.scratch, |polygon, is_lit| {
            light(polygon, is_lit);
            if self.is_home[polygon.index() / 64] >> (polygon.index() % 64) & 1 == 0 {
                return;
            }
            let from = &self.homes[self.homes.partition_point(|it| it.0 < polygon)..];
            for &(_, port) in from.iter().take_while(|it| it.0 == polygon) {
                let place = self.ports[port as usize].place.spot.plan;
                if is_lit(place) {
                    row[port as usize] = place.distance(point.spot.plan) as f32;
                }
            }
        });
        for (hub, distance) in guide.scratch.other.entries() {
            let hub = hub as usize;
            for &(port, rest) in
                &self.by_hub[self.starts[hub] as usize..self.starts[hub + 1] as usize]
            {
                match row.get_mut(port as usize) {
                    Some(own) => *own = least(*own, distance + rest),
                    None => {
                        lower(row, &self.dense[port as usize - self.ports.len()..], 1.0, distance)
                    }
                }
            }
        }
        row.iter_mut().zip(&self.slacks).for_each(|(own, slack)| *own = (*own - slack).max(0.0));
    }

    pub(super) fn row(&self, guide: &mut Guide, port: usize) -> &[f32] {
        self.rows[port].get_or_init(|| {
            let mut row = Vec::new();
            self.measure(guide, (self.ports[port].place, &self.pockets), &mut row, |_, _| {});
            row.into_iter().map(|distance| (distance - self.slacks[port]).max(0.0)).collect()
        })
    }

    /// Makes `guide` lead to `port` as well, from where the goal is `rest` away.
    pub(super) fn lead_to(&self, guide: &mut Guide, port: usize, rest: f32) {
        let Port { place, label, .. } = &*self.ports[port];
        let label = label.get_or_init(|| {
            guide.labels.survey(Sight::survey(guide.mesh), *place, guide.scratch, |_, _| {});
            guide.scratch.other.entries().collect()
        });
        let rest = rest - self.slacks[port];
        guide.scratch.goal.lower(label.iter().map(|&(hub, distance)| (hub, distance + rest)));
    }
}

/// Lowers each of `costs` to `cost`, plus its distance at `rate`.
#[inline]
pub(super) fn lower(costs: &mut [f32], distances: &[f32], rate: f32, cost: f32) {
    for (own, distance) in costs.iter_mut().zip(distances) {
        *own = least(*own, cost + distance * rate);
    }
}
