//! A* from any number of sources to any number of targets, across ground of any cost.
//!
//! A *node* is a place where a route can bend. A *beam* is the light that leaves a node into
//! ground of one cost.

use rustc_hash::FxHashMap;

use super::Line;
use super::fronts::Fronts;
use super::lattice::{self, END, Lattice};
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};
use crate::contract::TargetSet;
use crate::geometry::{Vec2, orient};
use crate::navmesh::MeshView;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::{EdgeId, NONE, PolygonId};
use crate::navmesh::search::{Cone, Sight, Sightings, Turn, TurnCosts, estimate};

/// Set in an open list id that names a node; clear in one that names a cone.
const NODE: u32 = 1 << 31;

#[derive(Clone, Copy)]
enum Bend {
    Source(Location),
    /// Round a corner, in ground of one cost.
    Turn(Turn),
    /// At a vertex where costs meet, by its edge in the polygon that it was reached through.
    Vertex(EdgeId),
    /// On a border, into the polygon of this edge.
    Border(EdgeId),
}

#[derive(Clone, Copy)]
struct Node {
    bend: Bend,
    position: Vec2,
    cost: f64,
    /// The beam that reaches it; `NONE` for a source.
    beam: u32,
    tag: u32,
    /// Its entry in the table of costs.
    key: (u32, u32),
}

#[derive(Clone, Copy)]
struct Beam {
    node: u32,
    polygon: PolygonId,
    weight: f64,
}

/// Where a beam arrives.
#[derive(Clone, Copy)]
struct End {
    position: Vec2,
    beam: u32,
    /// On the beam's side.
    polygon: PolygonId,
    border: Option<EdgeId>,
}

impl End {
    fn unreached(position: Vec2) -> Self {
        Self { position, beam: NONE, polygon: PolygonId(NONE), border: None }
    }
}

impl Node {
    fn end(&self, view: MeshView) -> End {
        let (polygon, border) = match self.bend {
            Bend::Source(at) => (Some(at.polygon), None),
            Bend::Turn(Turn { edge, .. }) | Bend::Vertex(edge) => {
                (Some(view.mesh.edge(edge).polygon), None)
            }
            Bend::Border(edge) => (view.mesh.edge(edge).neighbour(), Some(edge)),
        };
        End {
            position: self.position,
            beam: self.beam,
            polygon: polygon.unwrap_or(PolygonId(NONE)),
            border,
        }
    }
}

#[derive(Default)]
pub(in crate::navmesh) struct Spread {
    open: OpenList,
    nodes: Vec<Node>,
    beams: Vec<Beam>,
    cones: Vec<(Cone, u32)>,
    turn_costs: TurnCosts,
    /// The least cost of each vertex and each point of a border.
    costs: FxHashMap<(u32, u32), f64>,
    fronts: Fronts,
    /// Without borders, few roots see each edge, and fronts are not worth keeping.
    has_borders: bool,
    seen: Sightings,
    targets: Vec<End>,
    /// The targets in each polygon, sorted.
    homes: Vec<(PolygonId, u32)>,
    polygons: Vec<PolygonId>,
    numbers: Vec<u32>,
    anchors: Vec<Vec2>,
}

impl Spread {
    /// Starts afresh.
    pub(in crate::navmesh) fn aim(
        &mut self,
        view: MeshView,
        targets: impl Iterator<Item = Option<Location>>,
    ) {
        self.open.clear();
        self.nodes.clear();
        self.beams.clear();
        self.cones.clear();
        self.costs.clear();
        self.fronts.clear();
        self.has_borders = !view.rates().is_uniform();
        self.seen.clear();
        self.targets.clear();
        self.homes.clear();
        self.turn_costs.reset(view.mesh);
        for (target, number) in targets.zip(0..) {
            self.targets.push(End::unreached(target.map_or(Vec2::default(), |it| it.spot.plan)));
            if let Some(target) = target {
                view.homes(target, &mut self.polygons);
                self.homes.extend(self.polygons.iter().map(|&polygon| (polygon, number)));
            }
        }
        self.homes.arrange();
    }

    pub(in crate::navmesh) fn seed(
        &mut self,
        at: Location,
        cost: f64,
        tag: u32,
        target_set: &TargetSet,
    ) {
        let (bend, position) = (Bend::Source(at), at.spot.plan);
        self.add(Node { bend, position, cost, beam: NONE, tag, key: (NONE, 0) }, target_set);
    }

    /// As [`Planner::spread`](crate::contract::Planner::spread).
    pub(in crate::navmesh) fn advance(
        &mut self,
        view: MeshView,
        target_set: &mut TargetSet,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        while self.open.least() < target_set.horizon() {
            if work.is_due() {
                return None;
            }
            let (_, id) = self.open.pop()?;
            let mut search = Search { state: self, view, target_set, work };
            let outcome = if id & NODE == 0 { search.cross(id) } else { search.expand(id & !NODE) };
            if outcome.is_err() {
                return Some(outcome);
            }
        }
        Some(Ok(()))
    }

    /// Fills `lines` with the way to a target that has been reached.
    pub(in crate::navmesh) fn trace(&self, view: MeshView, target: usize, lines: &mut Vec<Line>) {
        self.trace_from(view, self.targets[target], lines);
    }

    /// Fills `lines` with the way to the node that is nearest to `goal`.
    pub(in crate::navmesh) fn trace_toward(
        &self,
        view: MeshView,
        goal: Vec2,
        lines: &mut Vec<Line>,
    ) {
        let distance = |node: &&Node| (node.position - goal).length_squared();
        let nearest = self.nodes.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let end = nearest.map_or(End::unreached(goal), |node| node.end(view));
        self.trace_from(view, End { border: None, ..end }, lines);
    }

    fn trace_from(&self, view: MeshView, mut at: End, lines: &mut Vec<Line>) {
        lines.clear();
        while let Some(&Beam { node, polygon, weight }) = self.beams.get(at.beam as usize) {
            let border = at.border.map(|edge| view.mesh.ends(edge));
            lines.push(Line { polygons: [polygon, at.polygon], weight, end: at.position, border });
            at = self.nodes[node as usize].end(view);
        }
        lines.reverse();
    }

    fn add(&mut self, node: Node, target_set: &TargetSet) {
        self.open
            .push(node.cost + target_set.estimate(node.position), NODE | self.nodes.len() as u32);
        self.nodes.push(node);
    }

    fn is_beaten(&self, node: &Node) -> bool {
        match node.bend {
            Bend::Source(_) => false,
            Bend::Turn(turn) => self.turn_costs.is_beaten(turn, node.cost),
            _ => self.costs.get(&node.key).is_some_and(|&least| least < node.cost),
        }
    }
}

struct Search<'a> {
    state: &'a mut Spread,
    view: MeshView<'a>,
    target_set: &'a mut TargetSet,
    work: &'a mut Work,
}

impl Search<'_> {
    fn expand(&mut self, number: u32) -> Result<(), Exhausted> {
        let (node, mesh) = (self.state.nodes[number as usize], self.view.mesh);
        if self.state.is_beaten(&node) {
            return Ok(());
        }
        let mut polygons = std::mem::take(&mut self.state.polygons);
        polygons.clear();
        match node.bend {
            Bend::Source(at) => self.view.homes(at, &mut polygons),
            Bend::Border(edge) => polygons.push(mesh.edge(edge).polygon),
            Bend::Vertex(edge) | Bend::Turn(Turn { edge, .. }) => {
                polygons.extend(self.view.open_fan(edge).map(|spoke| mesh.edge(spoke).polygon));
            }
        }
        for &polygon in &polygons {
            self.work.close(polygon.index())?;
            let beam = self.add_beam(number, polygon);
            self.light(beam, polygon, |_| true);
            self.follow_borders(beam);
            if !matches!(node.bend, Bend::Turn(_)) {
                Sight::everywhere(mesh).radiate_all(node.position, polygon, &mut self.state.seen);
                if let Bend::Border(edge) = node.bend {
                    self.state.seen.cones.retain(|cone| Some(cone.entry) != mesh.edge(edge).twin());
                }
                self.file_sightings(beam);
            }
        }
        self.state.polygons = polygons;
        if let Bend::Turn(turn) = node.bend {
            let from = self.root(node.beam).position;
            Sight::everywhere(mesh).look_round(turn, from, &mut self.state.seen, self.work)?;
            let beam = self.add_beam(number, mesh.edge(turn.edge).polygon);
            self.file_sightings(beam);
        }
        Ok(())
    }

    fn cross(&mut self, number: u32) -> Result<(), Exhausted> {
        let (cone, beam) = self.state.cones[number as usize];
        let root = self.root(beam);
        if !self.state.is_beaten(&root) && self.is_useful(beam, &cone) {
            self.work.close(cone.polygon.index())?;
            self.light(beam, cone.polygon, |target| cone.holds(root.position, target));
            Sight::everywhere(self.view.mesh).cross(root.position, &cone, &mut self.state.seen);
            self.file_sightings(beam);
        }
        Ok(())
    }

    fn is_useful(&mut self, beam: u32, cone: &Cone) -> bool {
        let (Node { position, cost, .. }, weight) =
            (self.root(beam), self.state.beams[beam as usize].weight);
        !self.state.has_borders
            || self.state.fronts.offer(self.view.mesh, cone, position, cost, weight)
    }

    fn add_beam(&mut self, node: u32, polygon: PolygonId) -> u32 {
        self.state.beams.push(Beam { node, polygon, weight: self.view.weight(polygon) });
        self.state.beams.len() as u32 - 1
    }

    fn root(&self, beam: u32) -> Node {
        self.state.nodes[self.state.beams[beam as usize].node as usize]
    }

    fn cost_to(&self, beam: u32, point: Vec2) -> f64 {
        let root = self.root(beam);
        root.cost + self.state.beams[beam as usize].weight * root.position.distance(point)
    }

    /// Reaches the targets in `polygon` that are lit.
    fn light(&mut self, beam: u32, polygon: PolygonId, is_lit: impl Fn(Vec2) -> bool) {
        let first = self.state.homes.partition_point(|&(home, _)| home < polygon);
        for at in first..self.state.homes.len() {
            let (home, target) = self.state.homes[at];
            if home != polygon {
                break;
            }
            let (position, tag) =
                (self.state.targets[target as usize].position, self.root(beam).tag);
            if is_lit(position)
                && self.target_set.arrive(target as usize, self.cost_to(beam, position), tag)
            {
                self.state.targets[target as usize] = End { position, beam, polygon, border: None };
            }
        }
    }

    /// Puts what a beam has just seen on the open list.
    fn file_sightings(&mut self, beam: u32) {
        let (view, root, weight) =
            (self.view, self.root(beam), self.state.beams[beam as usize].weight);
        while let Some(cone) = self.state.seen.cones.pop() {
            if view.weight(cone.polygon) != weight {
                self.reach_border(beam, cone.entry, cone.lit_shares(view.mesh, root.position));
                continue;
            }
            if !self.is_useful(beam, &cone) {
                continue;
            }
            let [a, b] = view.mesh.ends(cone.entry);
            let through = |beacon| estimate::through(view.mesh, root.position, &cone, beacon);
            let toll = (weight - self.target_set.rate()).max(0.0)
                * root.position.distance_to_segment(a, b);
            self.state.open.push(
                root.cost + toll + self.target_set.estimate_by(through),
                self.state.cones.len() as u32,
            );
            self.state.cones.push((cone, beam));
            self.work.open(cone.polygon.index());
        }
        while let Some(turn) = self.state.seen.turns.pop() {
            let mut fan = view.mesh.fan(turn.edge);
            if fan.any(|spoke| view.weight(view.mesh.edge(spoke).polygon) != weight) {
                self.reach_vertex(beam, turn.edge);
                continue;
            }
            let position = view.mesh.edge(turn.edge).origin;
            let cost = self.cost_to(beam, position);
            if self.state.turn_costs.offer(view.mesh, turn, cost) {
                self.state.add(
                    Node { bend: Bend::Turn(turn), position, cost, beam, ..root },
                    self.target_set,
                );
            }
        }
    }

    /// Goes along the borders of the beam's polygon that its root is in line with, which no cone
    /// lights.
    fn follow_borders(&mut self, beam: u32) {
        let (view, mesh, root) = (self.view, self.view.mesh, self.root(beam));
        let Beam { node, polygon, weight } = self.state.beams[beam as usize];
        for edge in mesh.edge_ids(polygon) {
            let (Some(twin), Some(beyond)) = (mesh.edge(edge).twin(), mesh.edge(edge).neighbour())
            else {
                continue;
            };
            let [a, b] = mesh.ends(edge);
            let is_own = matches!(root.bend, Bend::Border(own) if own == edge);
            if view.weight(beyond) == weight || (!is_own && orient(root.position, a, b) > 0.0) {
                continue;
            }
            if weight < view.weight(beyond) {
                self.reach_border(beam, twin, [0.0, 1.0]);
            } else if is_own && !self.came_along(&root, edge) {
                let cheaper = self.add_beam(node, beyond);
                self.reach_border(cheaper, edge, [0.0, 1.0]);
            } else if !is_own {
                let is_a_nearer = root.position.distance(a) < root.position.distance(b);
                self.reach_vertex(beam, if is_a_nearer { edge } else { mesh.next(edge) });
            }
        }
    }

    fn came_along(&self, node: &Node, edge: EdgeId) -> bool {
        let twin = self.view.mesh.edge(edge).twin();
        matches!(self.root(node.beam).bend, Bend::Border(own) if own == edge || Some(own) == twin)
    }

    /// Reaches the points of a border between the `lit` shares of `entry`, its far side.
    fn reach_border(&mut self, beam: u32, entry: EdgeId, lit: [f64; 2]) {
        let (mesh, root) = (self.view.mesh, self.root(beam));
        let Some(near_side) = mesh.edge(entry).twin() else { return };
        if lit[0] == 0.0 {
            self.reach_vertex(beam, mesh.next(near_side));
        }
        if lit[1] == 1.0 {
            self.reach_vertex(beam, near_side);
        }
        let [own, beyond] =
            [near_side, entry].map(|edge| self.view.weight(mesh.edge(edge).polygon));
        if beyond.is_infinite() {
            return;
        }
        // Both sides number the points alike.
        let [a, b] = mesh.ends(entry);
        let (name, border, lit) = if a.precedes(b) {
            (entry, [a, b], lit)
        } else {
            (near_side, [b, a], [1.0 - lit[1], 1.0 - lit[0]])
        };
        let mut numbers = std::mem::take(&mut self.state.numbers);
        self.list_anchors(entry, own < beyond);
        let anchors = &self.state.anchors;
        let bound = |point| self.cost_to(beam, point) + self.target_set.estimate(point);
        Lattice { border, lit, root: root.position, weights: [own, beyond], anchors, bound }
            .list(&mut numbers);
        for number in numbers.drain(..) {
            self.reach(beam, Bend::Border(entry), lattice::point(border, number), (name.0, number));
        }
        self.state.numbers = numbers;
    }

    /// Lists the [`Lattice::anchors`] past `entry`. Only dearer ground needs any.
    fn list_anchors(&mut self, entry: EdgeId, is_dearer: bool) {
        let (mesh, Spread { anchors, targets, homes, .. }) = (self.view.mesh, &mut *self.state);
        anchors.clear();
        if !is_dearer {
            return;
        }
        let (polygon, [a, b]) = (mesh.edge(entry).polygon, mesh.ends(entry));
        anchors.extend(
            mesh.edges(polygon).iter().map(|edge| edge.origin).filter(|&it| orient(a, b, it) > 0.0),
        );
        let weight = self.view.weight(polygon);
        let alike = homes.iter().filter(|&&(home, _)| self.view.weight(home) == weight);
        let positions = alike.map(|&(_, target)| targets[target as usize].position);
        anchors.extend(positions.filter(|it| it.distance_to_segment(a, b) < 8.0 * a.distance(b)));
    }

    /// Reaches the origin of `edge`, whose polygon is open.
    fn reach_vertex(&mut self, beam: u32, edge: EdgeId) {
        let name = self.view.open_fan(edge).min().unwrap_or(edge);
        self.reach(beam, Bend::Vertex(edge), self.view.mesh.edge(edge).origin, (name.0, END));
    }

    fn reach(&mut self, beam: u32, bend: Bend, position: Vec2, key: (u32, u32)) {
        let (cost, root) = (self.cost_to(beam, position), self.root(beam));
        let least = self.state.costs.entry(key).or_insert(f64::INFINITY);
        if cost < *least {
            *least = cost;
            self.state.add(Node { bend, position, cost, beam, key, ..root }, self.target_set);
        }
    }
}
