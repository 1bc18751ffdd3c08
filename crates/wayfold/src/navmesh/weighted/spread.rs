//! A* from any number of sources to any number of targets, across ground of any cost.

use super::lattice::Lattices;
use super::nodes::{self, Beam, Node, Way};
use super::{Bend, Line};
use crate::base::open_list::OpenList;
use crate::base::sort::Sort;
use crate::base::stamped::Stamped;
use crate::base::work::{Exhausted, Work};
use crate::contract::{LinkEnds, TargetSet};
use crate::geometry::Vec2;
use crate::model::areas::Rates;
use crate::navmesh::MeshView;
use crate::navmesh::index::Guide;
use crate::navmesh::locate::Location;
use crate::navmesh::mesh::PolygonId;
use crate::navmesh::pockets::Pocket;
use crate::navmesh::search::{Cone, Sightings, Waypoint, ties};

/// Set in an open list id that names a cone; clear in one that names a node.
pub(super) const CONE: u32 = 1 << 31;

#[derive(Default)]
pub(in crate::navmesh) struct Spread {
    pub(super) open: OpenList,
    pub(super) nodes: Vec<Node>,
    pub(super) beams: Vec<Beam>,
    /// Those that wait on the open list, with their beams.
    pub(super) cones: Vec<(Cone, u32)>,
    pub(super) seen: Sightings,
    /// The node of each vertex, by its corner; or else, past the corners, by each of its edges.
    pub(super) vertices: Stamped<u32>,
    pub(super) lattices: Lattices,
    pub(super) targets: Vec<Node>,
    /// How many of those are goals. They come first, and then the entry of each link.
    pub(super) goals: usize,
    /// The targets in each polygon, sorted; and where each polygon's begin.
    pub(super) homes: Vec<(PolygonId, u32)>,
    pub(super) first_homes: Stamped<u32>,
    /// Those that hold a target, in order.
    pub(super) pockets: Vec<Pocket>,
    pub(super) polygons: Vec<PolygonId>,
}

/// What a search goes by.
pub(in crate::navmesh) struct Field<'a> {
    pub(in crate::navmesh) view: MeshView<'a>,
    pub(in crate::navmesh) rates: Rates,
    pub(in crate::navmesh) guide: Option<Guide<'a>>,
    pub(in crate::navmesh) links: Option<&'a dyn LinkEnds>,
    /// The last corners of a route to the only target, which is known to be the best from each.
    pub(in crate::navmesh) tail: &'a [Waypoint],
    pub(in crate::navmesh) target_set: &'a mut TargetSet,
}

pub(super) struct Search<'a, 'b> {
    pub(super) state: &'a mut Spread,
    pub(super) field: &'a mut Field<'b>,
    pub(super) work: &'a mut Work,
    /// That of whatever was last taken from the open list.
    pub(super) bound: f64,
}

impl Field<'_> {
    /// No way from `point`, which is in `polygon`, to a goal costs less.
    pub(super) fn rest_within(&mut self, polygon: PolygonId, point: Vec2) -> f64 {
        let uncut = self.view.mesh.uncut(polygon);
        let guided = self.guide.as_mut().map_or(0.0, |guide| guide.within(uncut, point));
        self.target_set.estimate(point).max(self.rates.least * guided)
    }
}

impl Spread {
    /// Starts afresh. No route is expected to cost less than `scale`.
    pub(in crate::navmesh) fn aim(
        &mut self,
        view: MeshView,
        targets: &[Option<Location>],
        goals: usize,
        scale: f64,
    ) {
        self.open.clear();
        self.nodes.clear();
        self.beams.clear();
        self.cones.clear();
        self.seen.clear();
        self.targets.clear();
        self.homes.clear();
        self.goals = goals;
        self.vertices.reset(view.mesh.corner_count() + view.mesh.edge_count());
        self.lattices.reset(view, scale, targets[..goals].iter().flatten().map(|it| it.spot.plan));
        for (target, number) in targets.iter().zip(0..) {
            let position = target.map_or(Vec2::default(), |it| it.spot.plan);
            self.targets.push(Node::unreached(position, 0.0));
            if let Some(target) = *target {
                view.homes(target, &mut self.polygons);
                self.homes.extend(self.polygons.iter().map(|&polygon| (polygon, number)));
            }
        }
        self.homes.arrange();
        self.first_homes.reset(view.mesh.polygon_count());
        for (at, (polygon, _)) in self.homes.iter().enumerate().rev() {
            self.first_homes.set(polygon.index(), at as u32);
        }
        self.pockets.clear();
        self.pockets.extend(self.homes.iter().map(|&(polygon, _)| view.mesh.pocket(polygon)));
        self.pockets.arrange();
    }

    /// Sets out from `at` too: the start, or the exit of the link whose number is `tag`.
    pub(in crate::navmesh) fn seed(
        &mut self,
        field: &mut Field,
        at: Location,
        cost: f64,
        tag: u32,
    ) {
        let entry = self.targets.get(self.goals.saturating_add(tag as usize));
        if entry.is_none() {
            self.lattices.add_end(at.spot.plan);
        }
        let order = (entry.map_or(0, |entry| entry.way.order.0 + 1), tag);
        let rest = field.rest_within(at.polygon, at.spot.plan);
        self.open.push(cost + rest, self.nodes.len() as u32);
        self.nodes.push(Node {
            way: Way { score: cost.into(), order, lines: 0, from: at.spot.plan },
            polygons: [at.polygon; 2],
            is_open: true,
            ..Node::unreached(at.spot.plan, rest)
        });
    }

    /// As [`MultiSearch::spread`](crate::contract::MultiSearch::spread).
    pub(in crate::navmesh) fn advance(
        &mut self,
        field: &mut Field,
        work: &mut Work,
    ) -> Option<Result<(), Exhausted>> {
        while self.open.least() <= ties::ceiling(field.target_set.horizon()).min(f64::MAX) {
            if work.is_due() {
                return None;
            }
            let (bound, id) = self.open.pop()?;
            let mut search = Search { state: self, field, work, bound };
            let outcome =
                if id & CONE == 0 { search.expand(id) } else { search.resume(id & !CONE) };
            if outcome.is_err() {
                return Some(outcome);
            }
        }
        Some(Ok(()))
    }

    /// Fills `lines` with the way to a target that has been reached, and gives its source.
    pub(in crate::navmesh) fn trace(
        &self,
        view: MeshView,
        target: usize,
        lines: &mut Vec<Line>,
    ) -> Vec2 {
        nodes::trace(view, &self.nodes, &self.targets[target], lines)
    }

    /// Fills `lines` with the way to the node that is nearest to `goal`.
    pub(in crate::navmesh) fn trace_toward(
        &self,
        view: MeshView,
        goal: Vec2,
        lines: &mut Vec<Line>,
    ) {
        let distance = |node: &&Node| (node.position - goal).length_squared();
        let reached = self.nodes.iter().filter(|node| node.way.score.cost.is_finite());
        let nearest = reached.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let end = nearest.map_or(Node::unreached(goal, 0.0), |it| Node { bend: Bend::End, ..*it });
        nodes::trace(view, &self.nodes, &end, lines);
    }
}
