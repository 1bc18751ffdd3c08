//! Following a beam across its ground, to the corners, borders and targets that it lights.

use super::Bend;
use super::nodes::{Beam, Node};
use super::spread::{CONE, Field, Search};
use crate::base::work::Exhausted;
use crate::geometry::Vec2;
use crate::navmesh::mesh::{EdgeId, PolygonId};
use crate::navmesh::search::{Cone, Sight, Sightings, Spin, estimate, ties};

/// Under a guide, straight lines say little about a cone. So this many polygons are crossed before
/// any cone is ranked, which is all that most corners see.
const UNRANKED: u32 = 48;

/// Trying this many points of a border takes about as long as crossing a polygon.
const POINTS_A_STEP: u64 = 8;

impl Search<'_, '_> {
    /// The light from `node` into `polygon`.
    pub(super) fn beam(&self, node: u32, polygon: PolygonId) -> Beam {
        let Node { position: root, way, rest, .. } = self.state.nodes[node as usize];
        Beam { node, polygon, weight: self.field.view.weight(polygon), root, way, rest }
    }

    /// Lights the beam's polygon and all beyond, except back through `behind`. With a `shadow`, it
    /// keeps to that side of the line from that point through the root.
    pub(super) fn shine(
        &mut self,
        beam: &Beam,
        shadow: Option<(Vec2, Spin)>,
        behind: Option<EdgeId>,
    ) -> Result<(), Exhausted> {
        self.work.close(beam.polygon.index())?;
        self.light_targets(beam, beam.polygon, |_| true);
        self.look(beam, |sight, seen| sight.radiate_beyond(beam.root, beam.polygon, shadow, seen));
        if behind.is_some() {
            self.state.seen.cones.retain(|cone| Some(cone.entry) != behind);
        }
        self.follow(beam, None)
    }

    /// Goes on with a cone that has waited on the open list.
    pub(super) fn resume(&mut self, number: u32) -> Result<(), Exhausted> {
        let (cone, stored) = self.state.cones[number as usize];
        let beam = self.state.beams[stored as usize];
        if self.state.nodes[beam.node as usize].way.beats(beam.way) {
            return Ok(());
        }
        self.cross(&beam, &cone)?;
        self.follow(&beam, Some(stored))
    }

    #[inline(always)]
    fn look(&mut self, beam: &Beam, look: impl FnOnce(Sight<false>, &mut Sightings)) {
        // A dead end can be worth a visit only from dear ground.
        let is_cheapest = beam.weight == self.field.rates.least;
        let pockets = Some(&self.state.pockets[..]).filter(|_| is_cheapest);
        look(Sight::within(self.field.view.mesh, pockets), &mut self.state.seen);
    }

    #[inline(always)]
    fn cross(&mut self, beam: &Beam, cone: &Cone) -> Result<(), Exhausted> {
        self.work.close(cone.polygon.index())?;
        self.light_targets(beam, cone.polygon, |target| cone.holds(beam.root, target));
        self.look(beam, |sight, seen| sight.cross(beam.root, cone, seen));
        Ok(())
    }

    /// Takes the waiting cones as far as they would be next on the open list. `stored` is the
    /// beam's number, if it has one.
    fn follow(&mut self, beam: &Beam, mut stored: Option<u32>) -> Result<(), Exhausted> {
        let (view, least) = (self.field.view, self.field.rates.least);
        let is_guided = self.field.guide.is_some() && beam.weight == least && stored.is_none();
        let mut unranked = if is_guided { UNRANKED } else { 0 };
        while let Some(cone) = self.state.seen.cones.pop() {
            if view.weight(cone.polygon) != beam.weight {
                self.reach_border(beam, cone.entry, cone.lit_shares(view.mesh, beam.root));
                continue;
            }
            if unranked > 0 {
                unranked -= 1;
            } else if let Some(bound) =
                Some(self.bound_of(beam, &cone)).filter(|&it| it > self.bound)
            {
                let stored = *stored.get_or_insert_with(|| {
                    self.state.beams.push(*beam);
                    self.state.beams.len() as u32 - 1
                });
                self.state.open.push(bound, CONE | self.state.cones.len() as u32);
                self.state.cones.push((cone, stored));
                self.work.open(cone.polygon.index());
                continue;
            }
            self.cross(beam, &cone)?;
        }
        while let Some(turn) = self.state.seen.turns.pop() {
            self.reach_vertex(beam, turn.edge, turn.spin);
        }
        Ok(())
    }

    /// No route through `cone` costs less.
    #[inline]
    fn bound_of(&self, beam: &Beam, cone: &Cone) -> f64 {
        let Field { view, rates, guide, target_set, .. } = &*self.field;
        // Each bound charges its own rate for the way to the cone's edge. The rest is a toll.
        let reach = if beam.weight > target_set.rate() {
            let [a, b] = view.mesh.ends(cone.entry);
            beam.root.distance_to_segment(a, b)
        } else {
            0.0
        };
        let mut rest = beam.rest + (beam.weight - rates.least) * reach;
        if guide.is_none() || beam.weight == rates.least {
            let through = |beacon| estimate::through(view.mesh, beam.root, cone, beacon);
            rest = rest
                .max(target_set.estimate_by(through) + (beam.weight - target_set.rate()) * reach);
        }
        beam.way.score.cost + rest
    }

    #[inline(always)]
    pub(super) fn light_targets(
        &mut self,
        beam: &Beam,
        polygon: PolygonId,
        is_lit: impl Fn(Vec2) -> bool,
    ) {
        let Some(first) = self.state.first_homes.get(polygon.index()) else { return };
        let homes = self.state.homes[first as usize..].iter().take_while(|it| it.0 == polygon);
        for &(_, number) in homes {
            let target = &mut self.state.targets[number as usize];
            let cost = beam.weight * beam.root.distance(target.position);
            let way = beam.way_to(self.field.view.mesh, target.position, cost);
            if way.beats(target.way) && is_lit(target.position) {
                *target =
                    Node { way, parent: beam.node, polygons: [beam.polygon, polygon], ..*target };
                self.field.target_set.replace(number as usize, way.score.cost, way.order.1);
            }
        }
    }

    /// Reaches the points of a border between the `lit` shares of `entry`, its far side.
    pub(super) fn reach_border(&mut self, beam: &Beam, entry: EdgeId, lit: [f64; 2]) {
        let view = self.field.view;
        let far_side = view.mesh.edge(entry);
        let (Some(edge), Some(polygon)) = (far_side.twin(), far_side.neighbour()) else { return };
        if lit[0] == 0.0 {
            self.reach_vertex(beam, view.mesh.next(edge), Spin::Left);
        }
        if lit[1] == 1.0 {
            self.reach_vertex(beam, edge, Spin::Right);
        }
        let beyond = view.weight(far_side.polygon);
        if beyond.is_infinite() {
            return;
        }
        let (dear_side, [low, high]) =
            if beyond > beam.weight { (entry, lit) } else { (edge, [1.0 - lit[1], 1.0 - lit[0]]) };
        let points = self.state.lattices.on(dear_side, self.field, &mut self.state.nodes);
        // If that spends the budget, the next step fails.
        let _ = self.work.spend(points.len() as u64 / POINTS_A_STEP);
        for at in points {
            let (share, node) = self.state.lattices.points[at];
            if (low..=high).contains(&share) {
                self.reach(beam, node, polygon, Bend::Border(edge));
            }
        }
    }

    /// Reaches the origin of `edge`, whose polygon is of the beam's ground.
    #[inline]
    pub(super) fn reach_vertex(&mut self, beam: &Beam, edge: EdgeId, spin: Spin) {
        let (view, own) = (self.field.view, self.field.view.mesh.edge(edge));
        if own.origin == beam.root {
            return;
        }
        // Excluded ground can divide a corner in two.
        let corner = own.corner().filter(|_| !self.field.rates.excludes);
        let slot = |spoke: EdgeId| view.mesh.corner_count() + spoke.index();
        let name = corner.map_or_else(|| slot(edge), |corner| corner.index());
        let node = self.state.vertices.get(name).unwrap_or_else(|| {
            let node = self.state.nodes.len() as u32;
            let guided = self.field.guide.as_mut().zip(own.corner());
            let rest = match guided.and_then(|(guide, corner)| guide.at_corner(corner)) {
                Some(distance) => self.field.rates.least * distance.max(0.0),
                None => self.field.rest_within(own.polygon, own.origin),
            };
            self.state.nodes.push(Node::unreached(own.origin, rest));
            self.state.vertices.set(name, node);
            if corner.is_none() {
                view.open_fan(edge).for_each(|spoke| self.state.vertices.set(slot(spoke), node));
            }
            node
        });
        if self.reach(beam, node, own.polygon, Bend::Vertex(edge)) {
            self.state.nodes[node as usize].spin = spin;
        }
    }

    /// Offers a node the way by `beam`, and says whether that is its best.
    #[inline(always)]
    pub(super) fn reach(
        &mut self,
        beam: &Beam,
        number: u32,
        polygon: PolygonId,
        bend: Bend,
    ) -> bool {
        let node = &mut self.state.nodes[number as usize];
        let length = beam.root.distance(node.position);
        let cost = beam.weight * length;
        if ties::is_cheaper(node.way.score.cost, beam.way.score.cost + cost) {
            return false;
        }
        let way = beam.way_to(self.field.view.mesh, node.position, cost);
        let is_best = way.beats(node.way);
        if is_best {
            let rest = node.rest.max(beam.rest - self.field.rates.least * length);
            let polygons = [beam.polygon, polygon];
            *node = Node { way, rest, parent: beam.node, polygons, bend, is_open: true, ..*node };
            self.state.open.push(way.score.cost + rest, number);
        }
        is_best
    }
}
