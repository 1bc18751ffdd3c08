//! A world's links as an index takes them.

use std::sync::{Arc, Mutex};

use super::links::{LinkEntry, crossings};
use super::{PlacedLink, SPACING};
use crate::base::registry::Registry;
use crate::base::serial::Serial;
use crate::base::sort::Sort;
use crate::contract::{PortNotes, Ports};
use crate::model::areas::AreaCosts;
use crate::model::query::Relief;

/// Each crossing of each link, in the order of their ids.
pub(super) struct Network {
    pub(super) ports: Ports,
    pub(super) links: Vec<Arc<LinkEntry>>,
    /// What the link from each port is like.
    fares: Vec<Fare>,
}

/// The least that a link costs in one direction.
#[derive(Clone, Copy)]
struct Fare {
    fixed: f32,
    /// To be paid for at the cost of its area.
    length: f32,
    /// To be paid for at the cost of ascent.
    climb: f32,
    area: Option<u8>,
}

impl Network {
    pub(super) fn new(by_id: &Registry<PlacedLink>, notes: PortNotes) -> Self {
        let mut sorted = Vec::from_iter(by_id.shared());
        sorted.arrange_by(|a, b| a.id.cmp(&b.id));
        let (mut spots, mut slacks, mut links, mut fares): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            Default::default();
        for entry in sorted {
            let PlacedLink { link, span, .. } = &entry.value;
            for ends in crossings(&entry.value) {
                let climb =
                    |spots| entry.value.climb(spots, Relief { stretch: 0.0, ascent: 1.0 }) as f32;
                let fare = Fare {
                    climb: climb(ends),
                    fixed: link.cost.unwrap_or(0.0) as f32,
                    length: link.cost.map_or(ends[0].distance(ends[1]), |_| 0.0) as f32,
                    area: link.area,
                };
                let back = Fare { climb: climb([ends[1], ends[0]]), ..fare };
                let closed = Fare { fixed: f32::INFINITY, ..fare };
                fares.extend([fare, if link.bidirectional { back } else { closed }]);
                spots.extend(ends);
                slacks.extend([span.as_ref().map_or(0.0, |_| SPACING as f32); 2]);
                links.push(Arc::clone(entry));
            }
        }
        let ports = Ports { spots, slacks, serial: Serial::default(), table: Mutex::new(notes) };
        Self { ports, links, fares }
    }

    /// Fills `costs` as a [`Sieve`](crate::contract::Sieve) takes them.
    pub(super) fn price(&self, area_costs: &AreaCosts, relief: Relief, costs: &mut Vec<f32>) {
        costs.clear();
        costs.extend(self.fares.iter().map(|fare| {
            let own = fare.area.map_or(1.0, |area| area_costs.cost(area)) as f32;
            if own.is_finite() {
                fare.fixed + fare.length * own + fare.climb * relief.ascent as f32
            } else {
                own
            }
        }));
    }
}
