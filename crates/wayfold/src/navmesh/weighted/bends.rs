//! The ways on from a node.
//!
//! A route that bends within ground of one cost could be pulled tighter, unless it bends round
//! something. So a node lights its own side only in the shadow that it casts, and all other sides whole.

use super::Bend;
use super::lattice::probe;
use super::nodes::{Beam, Node};
use super::spread::Search;
use crate::base::work::Exhausted;
use crate::geometry::{Vec2, orient};
use crate::navmesh::mesh::{EdgeId, Mesh, PolygonId};
use crate::navmesh::search::{Spin, joins_tail};

/// A foot nearer than this share of the gap to a vertex, or to the point that it is from, adds nothing.
const CLOSEST_FOOT: f64 = 1.0 / 1024.0;

/// The tangent of an angle that may be no more than the rounding of a point on a border.
const GRAZING: f64 = 1e-5;

impl Search<'_, '_> {
    pub(super) fn expand(&mut self, number: u32) -> Result<(), Exhausted> {
        let node = &mut self.state.nodes[number as usize];
        if !std::mem::take(&mut node.is_open) {
            return Ok(());
        }
        let node = *node;
        match node.bend {
            Bend::End => self.leave_source(number, &node),
            Bend::Vertex(edge) => self.leave_vertex(number, &node, edge),
            Bend::Border(edge) => self.leave_border(number, &node, edge),
        }
    }

    fn leave_source(&mut self, number: u32, node: &Node) -> Result<(), Exhausted> {
        let (view, mut homes) = (self.field.view, std::mem::take(&mut self.state.polygons));
        view.homes(view.location(node.polygons[0], node.position), &mut homes);
        for &polygon in &homes {
            let beam = self.beam(number, polygon);
            self.shine(&beam, None, None)?;
            // No cone lights a border that the source is in line with.
            for (edge, end) in view.mesh.sides(polygon) {
                if let (Some(twin), Some(beyond)) = (edge.twin(), edge.neighbour())
                    && view.weight(beyond) != beam.weight
                    && orient(edge.origin, end, node.position) <= 0.0
                {
                    self.reach_border(&beam, twin, [0.0, 1.0]);
                }
            }
        }
        self.state.polygons = homes;
        Ok(())
    }

    fn leave_border(&mut self, number: u32, node: &Node, edge: EdgeId) -> Result<(), Exhausted> {
        let own = self.field.view.mesh.edge(edge);
        let (Some(twin), Some(beyond)) = (own.twin(), own.neighbour()) else { return Ok(()) };
        let (beam, back) = (self.beam(number, beyond), self.beam(number, own.polygon));
        self.shine(&beam, None, Some(edge))?;
        if beam.weight < back.weight {
            self.reach_border(&beam, edge, [0.0, 1.0]);
        }
        if node.gap != 0.0 {
            self.drop_foot(&beam, twin, node.gap.abs());
        }
        // What a point offers must not depend on the side that it was first reached from.
        if node.gap > 0.0 {
            self.drop_foot(&back, edge, node.gap);
        }
        Ok(())
    }

    /// Reaches the point straight across from the root, which is on `edge`, if the ground there is
    /// thin. The points of its far border are too far apart to cross it squarely.
    fn drop_foot(&mut self, beam: &Beam, edge: EdgeId, gap: f32) {
        let (view, reach) = (self.field.view, 2.0 * f64::from(gap));
        let Some((border, foot)) = probe(view, edge, beam.root, reach) else { return };
        let ([a, b], own) = (view.mesh.ends(border), view.mesh.edge(border));
        let is_apart = [a, b].iter().all(|it| it.distance(foot) > CLOSEST_FOOT * reach);
        if is_apart && own.neighbour().is_some_and(|beyond| view.is_open(beyond)) {
            let number = self.state.nodes.len() as u32;
            self.state.nodes.push(Node { gap: -gap, ..Node::unreached(foot, 0.0) });
            self.reach(beam, number, own.polygon, Bend::Border(border));
        }
    }

    fn leave_vertex(&mut self, number: u32, node: &Node, edge: EdgeId) -> Result<(), Exhausted> {
        let from = self.state.nodes[node.parent as usize].position;
        let (mesh, tail) = (self.field.view.mesh, self.field.tail);
        if !tail.is_empty()
            && let Some(at) = joins_tail(mesh, (tail, self.state.targets[0].position), from, edge)
        {
            let beam = self.beam(number, mesh.seat(edge).1);
            match (tail.get(at + 1), self.state.homes.first()) {
                (Some(next), _) => self.reach_vertex(&beam, next.edge, Spin::Left),
                (None, Some(&(home, _))) => self.light_targets(&beam, home, |_| true),
                (None, None) => {}
            }
            return Ok(());
        }
        let arrival = self.arrival_spoke(node, edge, from);
        let (edge, from) = (arrival.unwrap_or(edge), arrival.map(|_| from));
        let (left_end, left_beyond) = self.round_own_side(number, edge, from, Spin::Left)?;
        let (right_end, right_beyond) = self.round_own_side(number, edge, from, Spin::Right)?;
        if !self.round_other_sides(number, left_beyond, right_end, Spin::Left)? {
            self.round_other_sides(number, right_beyond, left_end, Spin::Right)?;
        }
        Ok(())
    }

    /// The edge from a vertex whose polygon the line from `from` comes in through. `None` if it comes
    /// so nearly along an edge that rounding may have put `from` on the wrong side.
    fn arrival_spoke(&self, node: &Node, mut spoke: EdgeId, from: Vec2) -> Option<EdgeId> {
        let view = self.field.view;
        let weight = view.weight(node.polygons[1]);
        loop {
            let [back, out] =
                [Side::of(view.mesh, spoke, Spin::Left), Side::of(view.mesh, spoke, Spin::Right)];
            let depth = |side: &Side| orient(from, node.position, side.far_end);
            let is_in_doubt = |side: &Side| {
                let along = (side.far_end - node.position).dot(from - node.position);
                depth(side) != 0.0 && depth(side).abs() < GRAZING * along
            };
            if is_in_doubt(&back) || is_in_doubt(&out) {
                return None;
            }
            match if node.spin == Spin::Left { out.across } else { back.across } {
                Some((_, next, polygon))
                    if (depth(&out) < 0.0 || depth(&back) > 0.0)
                        && view.weight(polygon) == weight =>
                {
                    spoke = next;
                }
                _ => return Some(spoke),
            }
        }
    }

    /// Goes round a vertex while the cost stays the same, lighting the shadow that it casts when
    /// seen from `from`; or with none, all. Gives the last edge, and the next if its ground is open.
    fn round_own_side(
        &mut self,
        number: u32,
        first: EdgeId,
        from: Option<Vec2>,
        spin: Spin,
    ) -> Result<(EdgeId, Option<EdgeId>), Exhausted> {
        let (view, mut spoke, mut is_in_shadow) = (self.field.view, first, from.is_none());
        let from = from.unwrap_or_default();
        let mut beam = self.beam(number, view.mesh.seat(first).1);
        loop {
            let Side { far_end, across } = Side::of(view.mesh, spoke, spin);
            let depth =
                orient(from, beam.root, far_end) * if spin == Spin::Left { 1.0 } else { -1.0 };
            if is_in_shadow || depth > 0.0 {
                self.shine(&beam, (!is_in_shadow).then_some((from, spin)), None)?;
            }
            is_in_shadow |=
                depth > 0.0 || (depth == 0.0 && (far_end - beam.root).dot(beam.root - from) > 0.0);
            let Some((twin, next, beyond)) = across else { return Ok((spoke, None)) };
            let weight = view.weight(beyond);
            if weight == beam.weight {
                if next == first {
                    return Ok((spoke, None));
                }
                (spoke, beam.polygon) = (next, beyond);
                continue;
            }
            if weight < beam.weight {
                self.follow_border(number, twin);
            } else {
                self.reach_border(&beam, twin, [0.0, 1.0]);
            }
            return Ok((spoke, weight.is_finite().then_some(next)));
        }
    }

    /// Lights each polygon round a vertex from `first` on, and says whether it came to `end`.
    fn round_other_sides(
        &mut self,
        number: u32,
        first: Option<EdgeId>,
        end: EdgeId,
        spin: Spin,
    ) -> Result<bool, Exhausted> {
        let (view, mut next) = (self.field.view, first);
        while let Some(spoke) = next {
            let beam = self.beam(number, view.mesh.seat(spoke).1);
            self.shine(&beam, None, None)?;
            let Some((twin, after, beyond)) = Side::of(view.mesh, spoke, spin).across else {
                break;
            };
            if after == end {
                return Ok(true);
            }
            let weight = view.weight(beyond);
            if weight < beam.weight {
                self.follow_border(number, twin);
            } else if weight > beam.weight {
                self.reach_border(&beam, twin, [0.0, 1.0]);
            }
            next = weight.is_finite().then_some(after);
        }
        Ok(false)
    }

    /// Goes along a border that the node is on, by its `cheap_side`.
    fn follow_border(&mut self, number: u32, cheap_side: EdgeId) {
        let edge = self.field.view.mesh.edge(cheap_side);
        if let Some(entry) = edge.twin() {
            self.reach_border(&self.beam(number, edge.polygon), entry, [0.0, 1.0]);
        }
    }
}

/// The edge by which a polygon is left on the way round one of its vertices.
struct Side {
    far_end: Vec2,
    /// That edge's twin, the next edge from the vertex, and their polygon.
    across: Option<(EdgeId, EdgeId, PolygonId)>,
}

impl Side {
    #[inline]
    fn of(mesh: &Mesh, spoke: EdgeId, spin: Spin) -> Self {
        let (first, edges) = mesh.ring(mesh.seat(spoke).1);
        let at = spoke.index() - first;
        let (edge, far_end) = if spin == Spin::Left {
            let before = &edges[at.checked_sub(1).unwrap_or(edges.len() - 1)];
            (before, before.origin)
        } else {
            (&edges[at], edges.get(at + 1).unwrap_or(&edges[0]).origin)
        };
        let across = edge.twin().zip(edge.neighbour()).map(|(twin, polygon)| {
            (twin, if spin == Spin::Left { twin } else { mesh.next(twin) }, polygon)
        });
        Self { far_end, across }
    }
}
