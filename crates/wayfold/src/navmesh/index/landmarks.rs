//! The small index: each corner's true distance to a few landmarks.
//!
//! Two places whose distances to a landmark differ by `d` are at least `d` apart (Goldberg and
//! Harrelson, 2005). That bound knows about walls, so it keeps the search out of most detours.

use crate::base::codec::{Reader, Writer};
use crate::base::open_list::OpenList;
use crate::base::work::{Exhausted, Work};
use crate::navmesh::NavMesh;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{CornerId, Mesh};
use crate::navmesh::search::{Sight, Sightings, Turn, TurnCosts};

use crate::{Error, ErrorCode, geometry::Vec2};

/// More than this make searches no faster.
const MAX_LANDMARKS: usize = 32;
/// The share of a distance that storing and adding it as an `f32` can lose, with a margin.
const ROUNDING: f32 = 4.0 * f32::EPSILON;

/// Every island has its own landmarks, in the same columns.
pub(crate) struct Landmarks {
    columns: usize,
    /// A row for each corner.
    distances: Vec<f32>,
}

#[derive(Default)]
pub(in crate::navmesh) struct Scratch {
    seen: Sightings,
    goal: Vec<f32>,
}

impl Landmarks {
    /// As many landmarks as fit in `budget`, and `most` at most, each the corner furthest from those before it.
    pub(super) fn build(
        navmesh: &NavMesh,
        [budget, most]: [u64; 2],
        progress: &mut dyn FnMut(f64),
    ) -> Result<Self, Error> {
        let mesh = &navmesh.mesh;
        let column_bytes = (size_of::<f32>() * mesh.corners.len().max(1)) as u64;
        let columns = (budget / column_bytes).min(most).min(MAX_LANDMARKS as u64) as usize;
        if columns == 0 {
            let message = format!(
                "the smallest index of this map takes {column_bytes} bytes, but the memory budget is {budget}"
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let mut flood = Flood::default();
        let mut distances = vec![0.0; columns * mesh.corners.len()];
        let mut remoteness = flood.run(mesh, &furthest(navmesh, &vec![0.0; mesh.corners.len()]));
        for column in 0..columns {
            let found = flood.run(mesh, &furthest(navmesh, &remoteness));
            for (corner, &distance) in found.iter().enumerate() {
                distances[corner * columns + column] = distance as f32;
                remoteness[corner] =
                    if column == 0 { distance } else { remoteness[corner].min(distance) };
            }
            progress((column + 1) as f64 / columns as f64);
        }
        Ok(Self { columns, distances })
    }

    pub(super) fn bytes(&self) -> u64 {
        size_of_val(&self.distances[..]) as u64
    }

    fn row(&self, corner: CornerId) -> &[f32] {
        let first = corner.index() * self.columns;
        self.distances.get(first..first + self.columns).unwrap_or_default()
    }

    /// A lower bound on the distance from any corner of its island to `goal`; 0 for one that an
    /// obstacle has made.
    pub(in crate::navmesh) fn toward<'a>(
        &'a self,
        mesh: &Mesh,
        goal: Location,
        scratch: &'a mut Scratch,
        work: &mut Work,
    ) -> Result<impl Fn(CornerId) -> f64 + use<'a>, Exhausted> {
        let Scratch { seen, goal: own } = scratch;
        let sight = Sight::survey(mesh);
        seen.clear();
        sight.look_around(goal, seen, work)?;
        sight.sweep(goal.spot.plan, seen, work)?;
        own.clear();
        own.resize(self.columns, f32::INFINITY);
        // The corner that the goal may be standing on is not among those seen.
        let edges =
            seen.corners.iter().map(|&edge| mesh.edge(edge)).chain(mesh.edges(goal.polygon));
        for (corner, position) in edges.filter_map(|edge| Some((edge.corner()?, edge.origin))) {
            let last_line = position.distance(goal.spot.plan) as f32;
            own.iter_mut()
                .zip(self.row(corner))
                .for_each(|(own, far)| *own = own.min(far + last_line));
        }
        let own = &*own;
        Ok(move |corner| {
            let bounds =
                self.row(corner).iter().zip(own).map(|(a, b)| (a - b).abs() - (a + b) * ROUNDING);
            f64::from(bounds.fold(0.0, |most, bound| if bound > most { bound } else { most }))
        })
    }

    pub(in crate::navmesh) fn write(&self, out: &mut Writer) {
        out.u32s([self.columns as u32]);
        out.list(&self.distances, |out, distance| out.u32s([distance.to_bits()]));
    }

    pub(in crate::navmesh) fn read(input: &mut Reader, corners: usize) -> Result<Self, Error> {
        let [columns] = input.u32s()?.map(|columns| columns as usize);
        let distances = input.list(4, |input| input.u32s().map(|[bits]| f32::from_bits(bits)))?;
        let is_sound = columns <= MAX_LANDMARKS
            && columns.checked_mul(corners) == Some(distances.len())
            && distances.iter().all(|distance| (0.0..f32::INFINITY).contains(distance));
        let landmarks = Self { columns, distances };
        is_sound
            .then_some(landmarks)
            .ok_or_else(|| Error::damaged("its landmarks are inconsistent"))
    }
}

/// On each island, the corner with the greatest `remoteness`.
fn furthest(navmesh: &NavMesh, remoteness: &[f64]) -> Vec<CornerId> {
    let mesh = &navmesh.mesh;
    let mut found: Vec<Option<CornerId>> = vec![None; navmesh.islands.len()];
    for corner in mesh.corners.ids() {
        let island = navmesh.island_of(mesh.edge(mesh.corners.wall(corner)).polygon);
        let best = &mut found[island as usize];
        if best.is_none_or(|best| remoteness[corner.index()] > remoteness[best.index()]) {
            *best = Some(corner);
        }
    }
    found.into_iter().flatten().collect()
}

/// Dijkstra's search over shadows, which needs no graph.
#[derive(Default)]
struct Flood {
    open: OpenList,
    seen: Sightings,
    turn_costs: TurnCosts,
    /// Each turn offered, and where it was seen from.
    turns: Vec<(Turn, Vec2)>,
}

impl Flood {
    /// The distance from each corner to the one of `sources` that is on its island.
    fn run(&mut self, mesh: &Mesh, sources: &[CornerId]) -> Vec<f64> {
        let sight = Sight::survey(mesh);
        let mut distances = vec![f64::INFINITY; mesh.corners.len()];
        self.turn_costs.reset(mesh);
        self.turns.clear();
        for &source in sources {
            let root = mesh.corners.position(source);
            distances[source.index()] = 0.0;
            for spoke in mesh.fan(mesh.corners.wall(source)) {
                sight.radiate_all(root, mesh.edge(spoke).polygon, &mut self.seen);
            }
            self.spread(mesh, root, 0.0, &mut distances);
        }
        while let Some((cost, number)) = self.open.pop() {
            let (turn, from) = self.turns[number as usize];
            if !self.turn_costs.is_beaten(turn, cost) {
                let _ = sight.look_round(turn, from, &mut self.seen, &mut Work::unlimited());
                self.spread(mesh, mesh.corners.position(turn.corner), cost, &mut distances);
            }
        }
        distances
    }

    fn spread(&mut self, mesh: &Mesh, root: Vec2, cost: f64, distances: &mut [f64]) {
        let _ = Sight::survey(mesh).sweep(root, &mut self.seen, &mut Work::unlimited());
        for edge in self.seen.corners.drain(..).map(|edge| mesh.edge(edge)) {
            if let Some(corner) = edge.corner() {
                let distance = &mut distances[corner.index()];
                *distance = distance.min(cost + root.distance(edge.origin));
            }
        }
        for turn in self.seen.turns.drain(..) {
            let cost = cost + root.distance(mesh.corners.position(turn.corner));
            if self.turn_costs.offer(mesh, turn, cost.into()) {
                self.open.push(cost, self.turns.len() as u32);
                self.turns.push((turn, root));
            }
        }
    }
}
