//! A query on hub labels: find the corners that each end sees, and join their labels.

use std::ops::Range;

use super::choice::Merit;
use super::{Labels, windows};
use crate::base::work::{Exhausted, Work};
use crate::geometry::Vec2;
use crate::navmesh::mesh::{CornerId, Mesh};
use crate::navmesh::search::{Leg, Outcome, Sight, Sightings, Spin, Turn, Waypoint, ties};

/// The share by which two sums of entries can be wrong. See [`MAX_ID_BITS`](super::MAX_ID_BITS).
const ROUNDING: f64 = 1e-9;

/// A corner that an end sees, with the part of its label that a route from that end can use.
#[derive(Clone)]
pub(in crate::navmesh) struct Gate {
    pub(super) corner: CornerId,
    pub(super) rank: u32,
    pub(super) distance: f64,
    pub(super) entries: Range<u32>,
}

/// A route through one hub, by the numbers of a gate at each end.
#[derive(Clone, Copy)]
struct Meeting {
    length: f64,
    hub: usize,
    gates: [usize; 2],
}

#[derive(Default)]
pub(in crate::navmesh) struct Scratch {
    seen: Sightings,
    gates: [Vec<Gate>; 2],
    /// By hub: its distance from one end. Infinite between queries.
    reach: Vec<f64>,
    /// The ways from the second end to a hub that may be on a shortest route.
    halves: Vec<Meeting>,
    meetings: Vec<Meeting>,
    rival: Vec<Waypoint>,
}

impl Labels {
    /// Fills `waypoints` with the corners of the shortest route.
    pub(in crate::navmesh) fn search(
        &self,
        mesh: &Mesh,
        leg: Leg,
        scratch: &mut Scratch,
        work: &mut Work,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        let Scratch { seen, gates, .. } = scratch;
        waypoints.clear();
        let legs = [leg, Leg { start: leg.goal, goal: leg.start }];
        let has_windows = !self.windows.is_empty() && leg.start.is_inner && leg.goal.is_inner;
        let is_straight = has_windows.then(|| windows::is_straight(mesh, leg)).flatten();
        for (end, leg) in legs.into_iter().enumerate() {
            if is_straight.is_some() || (has_windows && end == 1) {
                if work.close(leg.start.polygon.index()).is_err() {
                    return Outcome::Stopped;
                } else if is_straight == Some(true) {
                    return Outcome::Found;
                }
                let inside = (leg.start.polygon, leg.start.spot.plan);
                self.windows.find_gates(inside, &leg.pockets(mesh), &mut gates[end]);
                continue;
            }
            let looked = look(mesh, leg, seen, work);
            if seen.goal {
                return Outcome::Found;
            }
            self.find_gates(mesh, leg.start.spot.plan, &seen.turns, &mut gates[end]);
            if looked.is_err() {
                waypoints.extend(nearest_gate(mesh, &gates[0], legs[0]));
                return Outcome::Stopped;
            }
        }
        self.connect(mesh, leg, scratch, waypoints)
    }

    /// As [`search`](Self::search), for ends that do not see each other and whose gates are known.
    pub(in crate::navmesh) fn search_between(
        &self,
        (mesh, leg): (&Mesh, Leg),
        gates: [&[Gate]; 2],
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        scratch.gates.iter_mut().zip(gates).for_each(|(own, known)| known.clone_into(own));
        self.connect(mesh, leg, scratch, waypoints)
    }

    fn connect(
        &self,
        mesh: &Mesh,
        leg: Leg,
        scratch: &mut Scratch,
        waypoints: &mut Vec<Waypoint>,
    ) -> Outcome {
        let Scratch { gates, reach, .. } = scratch;
        if reach.len() < 1 << self.id_bits {
            reach.resize(1 << self.id_bits, f64::INFINITY);
        }
        // The first end's entries are gone through twice, so that should be the one with fewer.
        let size = |gates: &[Gate]| gates.iter().map(|gate| gate.entries.len()).sum::<usize>();
        let first = usize::from(size(&gates[1]) < size(&gates[0]));
        self.join(first, scratch);

        let Scratch { gates, meetings, rival, .. } = scratch;
        let Some((&meeting, others)) = meetings.split_first() else { return Outcome::Stopped };
        self.unpack_both(mesh, gates, meeting, waypoints);
        let mut best = None;
        for &other in others {
            self.unpack_both(mesh, gates, other, rival);
            let merit = Merit::of(mesh, leg, rival);
            if merit.beats(*best.get_or_insert_with(|| Merit::of(mesh, leg, waypoints))) {
                best = Some(merit);
                std::mem::swap(waypoints, rival);
            }
        }
        Outcome::Found
    }

    /// `corner` as a gate for routes that come to it at the bearing `heading`, from no distance.
    pub(super) fn gate(&self, corner: CornerId, heading: f32, spin: Spin) -> Gate {
        let (rank, entries) = (self.heads[corner.index()].rank, self.onward(corner, heading, spin));
        Gate { corner, rank, distance: 0.0, entries }
    }

    /// Fills `gates` with those of the `turns` that are seen from `from`.
    pub(super) fn find_gates(
        &self,
        mesh: &Mesh,
        from: Vec2,
        turns: &[Turn],
        gates: &mut Vec<Gate>,
    ) {
        // In two passes, so that the waits for memory in each overlap.
        gates.clear();
        gates.extend(turns.iter().map(|turn| {
            let head = self.heads[turn.corner.index()];
            let first_bearing = self.groups.get(head.first_group as usize).map(|it| it.bearing);
            std::hint::black_box((first_bearing, mesh.corners.edge_bearing(turn.edge)));
            let distance = (mesh.seat(turn.edge).0 - from).length();
            Gate { corner: turn.corner, rank: head.rank, distance, entries: 0..0 }
        }));
        for (gate, turn) in gates.iter_mut().zip(turns) {
            let bearing = mesh.corners.bearing(turn.edge, mesh.seat(turn.edge).0 - from);
            gate.entries = self.onward(turn.corner, bearing, turn.spin);
            std::hint::black_box(self.entries.get(gate.entries.start as usize).copied());
        }
    }

    #[inline]
    pub(super) fn entries_of(&self, gate: &Gate) -> &[u64] {
        &self.entries[gate.entries.start as usize..gate.entries.end as usize]
    }

    /// Calls `visit` with each hub that `gate` leads to, and its distance from the gate.
    #[inline(always)]
    fn each_hub(&self, gate: &Gate, mask: usize, mut visit: impl FnMut(usize, f64)) {
        visit(gate.rank as usize & mask, 0.0);
        for &entry in self.entries_of(gate) {
            visit(entry as usize & mask, f64::from_bits(entry));
        }
    }

    /// Lists every meeting that is shortest to within rounding. Nearly always there is just one.
    fn join(&self, first: usize, scratch: &mut Scratch) {
        let Scratch { gates, reach, halves, meetings, .. } = scratch;
        let mask = self.id_mask() as usize;
        let reach = &mut reach[..=mask];
        for gate in &gates[first] {
            self.each_hub(
                gate,
                mask,
                #[inline(always)]
                |hub, distance| {
                    let (own, least) = (gate.distance + distance, reach[hub]);
                    reach[hub] = if own < least { own } else { least };
                },
            );
        }

        halves.clear();
        let mut limit = f64::MAX;
        for (number, gate) in gates[1 - first].iter().enumerate() {
            let mut enough = limit - gate.distance;
            self.each_hub(
                gate,
                mask,
                #[inline(always)]
                |hub, distance| {
                    if reach[hub] + distance <= enough {
                        let length = distance + gate.distance;
                        halves.push(Meeting { length, hub, gates: [number; 2] });
                        limit = limit.min(ties::ceiling((reach[hub] + length) * (1.0 + ROUNDING)));
                        enough = limit - gate.distance;
                    }
                },
            );
        }
        halves.retain(|half| reach[half.hub] + half.length <= limit);

        meetings.clear();
        let only_hub = if let [half] = halves[..] { half.hub } else { usize::MAX };
        let is_crowded = halves.len() > 1;
        for (number, gate) in gates[first].iter().enumerate() {
            self.each_hub(
                gate,
                mask,
                #[inline(always)]
                |hub, distance| {
                    reach[hub] = f64::INFINITY;
                    if hub == only_hub || is_crowded {
                        for mut half in halves.iter().copied().filter(|half| half.hub == hub) {
                            half.gates[first] = number;
                            meetings.extend(
                                (half.length + gate.distance + distance <= limit).then_some(half),
                            );
                        }
                    }
                },
            );
        }
    }

    fn unpack_both(
        &self,
        mesh: &Mesh,
        gates: &[Vec<Gate>; 2],
        Meeting { hub, gates: [first, last], .. }: Meeting,
        waypoints: &mut Vec<Waypoint>,
    ) {
        waypoints.clear();
        self.unpack(mesh, &gates[0][first], hub as u32, waypoints);
        waypoints.pop();
        let middle = waypoints.len();
        self.unpack(mesh, &gates[1][last], hub as u32, waypoints);
        waypoints[middle..].reverse();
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
    let pockets = leg.pockets(mesh);
    let sight = Sight::along(mesh, leg, &pockets, seen);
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
