//! A query on hub labels: find the corners that each end sees, and join their labels.

use std::ops::Range;

use super::{Labels, id_bits};
use crate::base::work::{Exhausted, Work};
use crate::geometry::Vec2;
use crate::navmesh::mesh::{CornerId, Mesh};
use crate::navmesh::search::{Leg, Outcome, Sight, Sightings, Waypoint};

const UNREACHED: u64 = f64::INFINITY.to_bits();

/// A corner that an end sees, with the part of its label that a route from that end can use.
struct Gate {
    corner: CornerId,
    rank: u32,
    distance: f64,
    entries: Range<u32>,
}

/// A route through one hub, by the numbers of a gate at each end.
struct Meeting {
    hub: u32,
    gates: [usize; 2],
}

#[derive(Default)]
pub(in crate::navmesh) struct Scratch {
    seen: Sightings,
    gates: [Vec<Gate>; 2],
    /// By hub: the bits of its distance from one end, with the gate in the lowest of them.
    /// `UNREACHED` between queries.
    reach: Vec<u64>,
}

impl Labels {
    /// Appends the corners of the shortest route to `waypoints`.
    pub(in crate::navmesh) fn search(
        &self,
        mesh: &Mesh,
        leg: Leg,
        scratch: &mut Scratch,
        work: &mut Work,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        let Scratch { seen, gates, reach } = scratch;
        let legs = [leg, Leg { start: leg.goal, goal: leg.start }];
        gates.iter_mut().for_each(Vec::clear);
        for (end, leg) in legs.into_iter().enumerate() {
            let looked = look(mesh, leg, seen, work);
            if seen.goal {
                return Outcome::Found;
            }
            self.add_gates(mesh, leg.start.spot.plan, seen, &mut gates[end]);
            if looked.is_err() {
                waypoints.extend(nearest_gate(mesh, &gates[0], legs[0]));
                return Outcome::Stopped;
            }
        }

        if reach.len() < 1 << self.id_bits {
            reach.resize(1 << self.id_bits, UNREACHED);
        }
        // The first end's entries are gone through twice, so that should be the one with fewer.
        let size = |gates: &[Gate]| gates.iter().map(|gate| gate.entries.len()).sum::<usize>();
        let first = usize::from(size(&gates[1]) < size(&gates[0]));
        let Some(mut meeting) = self.join(&gates[first], &gates[1 - first], reach) else {
            return Outcome::Stopped;
        };
        if first == 1 {
            meeting.gates.reverse();
        }
        self.unpack(mesh, &gates[0][meeting.gates[0]], meeting.hub, waypoints);
        waypoints.pop();
        let middle = waypoints.len();
        self.unpack(mesh, &gates[1][meeting.gates[1]], meeting.hub, waypoints);
        waypoints[middle..].reverse();
        Outcome::Found
    }

    fn add_gates(&self, mesh: &Mesh, from: Vec2, seen: &Sightings, gates: &mut Vec<Gate>) {
        gates.extend(seen.turns.iter().map(|turn| {
            let heading = mesh.edge(turn.edge).origin - from;
            Gate {
                corner: turn.corner,
                rank: self.heads[turn.corner.index()].rank,
                distance: heading.length_squared().sqrt(),
                entries: self.onward(
                    turn.corner,
                    mesh.corners.bearing(turn.edge, heading),
                    turn.spin,
                ),
            }
        }));
    }

    #[inline]
    fn entries_of(&self, gate: &Gate) -> &[u64] {
        &self.entries[gate.entries.start as usize..gate.entries.end as usize]
    }

    fn join(&self, first: &[Gate], second: &[Gate], reach: &mut [u64]) -> Option<Meeting> {
        let hub_mask = self.id_mask() as usize;
        let reach = &mut reach[..=hub_mask];
        let gate_mask = (1 << id_bits(first.len())) - 1;
        for (gate, number) in first.iter().zip(0_u64..) {
            let mut offer = |hub: usize, distance: f64| {
                let slot = &mut reach[hub & hub_mask];
                *slot = (distance.to_bits() & !gate_mask | number).min(*slot);
            };
            offer(gate.rank as usize, gate.distance);
            for &entry in self.entries_of(gate) {
                offer(entry as usize, gate.distance + f64::from_bits(entry));
            }
        }

        let mut best = (f64::INFINITY, None);
        for (number, gate) in second.iter().enumerate() {
            let mut enough = best.0 - gate.distance;
            let mut offer = |hub: usize, distance: f64| {
                let total = f64::from_bits(reach[hub & hub_mask]) + distance;
                if total < enough {
                    enough = total;
                    best = (total + gate.distance, Some((hub & hub_mask, number)));
                }
            };
            offer(gate.rank as usize, 0.0);
            for &entry in self.entries_of(gate) {
                offer(entry as usize, f64::from_bits(entry));
            }
        }
        let meeting = best.1.map(|(hub, gate)| Meeting {
            hub: hub as u32,
            gates: [(reach[hub] & gate_mask) as usize, gate],
        });

        for gate in first {
            reach[gate.rank as usize] = UNREACHED;
            self.entries_of(gate)
                .iter()
                .for_each(|&entry| reach[entry as usize & hub_mask] = UNREACHED);
        }
        meeting
    }

    /// Appends the corners from `gate` to `hub`, both included.
    fn unpack(&self, mesh: &Mesh, gate: &Gate, hub: u32, waypoints: &mut Vec<Waypoint>) {
        waypoints.push(Waypoint::at_corner(mesh, gate.corner));
        let is_hub = |entry: &u32| self.entries[*entry as usize] & self.id_mask() == u64::from(hub);
        let mut entry = gate.entries.clone().find(is_hub);
        // The bound only matters for links that go round in a circle, which no sound index has.
        for _ in 0..self.heads.len() {
            let Some(at) = entry else { break };
            let (corner, next) = self.follow(at, hub);
            waypoints.push(Waypoint::at_corner(mesh, corner));
            entry = next;
        }
    }
}

/// Finds what the start of `leg` sees.
fn look(mesh: &Mesh, leg: Leg, seen: &mut Sightings, work: &mut Work) -> Result<(), Exhausted> {
    let sight = Sight::along(mesh, leg, seen);
    sight.look_around(leg.start, seen, work)?;
    sight.sweep(leg.start.spot.plan, seen, work)
}

/// The gate nearest the goal, if that is nearer than the start.
fn nearest_gate(mesh: &Mesh, gates: &[Gate], leg: Leg) -> Option<Waypoint> {
    let distance = |from: Vec2| from.distance(leg.goal.spot.plan);
    let corners = gates.iter().map(|gate| Waypoint::at_corner(mesh, gate.corner));
    let nearest = corners.min_by(|a, b| distance(a.position).total_cmp(&distance(b.position)));
    nearest.filter(|corner| distance(corner.position) < distance(leg.start.spot.plan))
}
