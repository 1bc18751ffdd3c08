//! The points of a border that a route may cross at.
//!
//! On the way to a place at a distance `h`, missing the best crossing by `d` adds about `d² / 2h`.
//! So a border is halved until that is a small share of the route, for each place that a route may
//! have to reach from it: the far side of the dear ground, the route's ends, links, and corners.

use std::ops::Range;

use super::nodes::Node;
use super::spread::Field;
use crate::base::stamped::Stamped;
use crate::geometry::{Vec2, orient};
use crate::navmesh::MeshView;
use crate::navmesh::mesh::EdgeId;

/// The share of a route that one crossing may add, on the way to one of its ends or to a link.
const END_DETOUR: f64 = 1.0 / 128.0;
/// The same, on the way across the dear ground or to a corner.
const DETOUR: f64 = 1.0 / 48.0;
/// Thin ground gets no more parts than this. It is crossed at the foot of each point.
const MOST_EVEN_PARTS: f64 = 8.0;
/// A route may also bend at other borders, anywhere. So a part is at most this share of its length,
/// unless that would make more parts than the next number.
const LONGEST_PART: f64 = 1.0 / 16.0;
const MOST_LONG_PARTS: f64 = 64.0;
/// No part is a smaller share of its border.
const FINEST: f64 = 1.0 / 4096.0;

#[derive(Default)]
pub(super) struct Lattices {
    /// By the edge on the dear side: its run of `points`.
    borders: Stamped<(u32, u32)>,
    /// The share of its border at which each lies, and its node.
    pub(super) points: Vec<(f64, u32)>,
    /// No route is expected to cost less.
    scale: f64,
    ends: Vec<Vec2>,
    /// The places that matter to the border in hand, each with its share.
    anchors: Vec<(Vec2, f64)>,
}

/// One border, while it is divided.
struct Border {
    ends: [Vec2; 2],
    /// How far the route could go on the dear side.
    route: f64,
    /// The longest that a part may be.
    even: f64,
    /// The bound on the way on from each end, and what a metre takes off it.
    rests: [f64; 2],
    rate: f64,
}

impl Lattices {
    pub(super) fn reset(&mut self, view: MeshView, scale: f64, goals: impl Iterator<Item = Vec2>) {
        self.borders.reset(view.mesh.edge_count());
        self.points.clear();
        self.scale = scale;
        self.ends.clear();
        self.ends.extend(goals);
    }

    pub(super) fn add_end(&mut self, end: Vec2) {
        self.ends.push(end);
    }

    /// Where the points of a border are in `points`.
    #[inline]
    pub(super) fn on(
        &mut self,
        dear_side: EdgeId,
        field: &mut Field,
        nodes: &mut Vec<Node>,
    ) -> Range<usize> {
        let (first, end) = self.borders.get(dear_side.index()).unwrap_or_else(|| {
            let first = self.points.len() as u32;
            self.divide(dear_side, field, nodes);
            self.borders.set(dear_side.index(), (first, self.points.len() as u32));
            (first, self.points.len() as u32)
        });
        first as usize..end as usize
    }

    fn divide(&mut self, edge: EdgeId, field: &mut Field, nodes: &mut Vec<Node>) {
        let (view, own) = (field.view, field.view.mesh.edge(edge));
        let ends @ [a, b] = view.mesh.ends(edge);
        let (length, middle) = (a.distance(b), a.lerp(b, 0.5));
        let route = self.scale / view.weight(own.polygon);
        if length <= END_DETOUR * route {
            return;
        }
        // From further than this, the whole border is fine enough.
        let reach = |share: f64| {
            length * (length / (8.0 * share * route)).min((8.0 * share).sqrt().recip())
        };
        let depth = probe(view, edge, middle, reach(DETOUR)).map(|(_, far)| far.distance(middle));
        let even = depth.map_or(length, |depth| spacing(DETOUR, route, depth));

        let (anchors, radius) = (&mut self.anchors, reach(END_DETOUR) + length / 2.0);
        anchors.clear();
        let mut add_end = |end: Vec2| {
            if (end - middle).length_squared() < radius * radius {
                anchors.push((end, END_DETOUR));
            }
        };
        self.ends.iter().copied().for_each(&mut add_end);
        field.links.inspect(|links| links.ends_near(middle, radius, &mut add_end));
        for polygon in [own.polygon].into_iter().chain(own.neighbour()) {
            let corners = view.mesh.edges(polygon).iter().filter(|it| it.corner().is_some());
            let apart = corners.filter(|it| orient(a, b, it.origin) != 0.0);
            anchors.extend(apart.map(|it| (it.origin, DETOUR)));
        }

        let away =
            self.ends.iter().map(|end| end.distance_to_segment(a, b)).fold(f64::INFINITY, f64::min);
        let longest =
            (LONGEST_PART * away.max(self.scale / field.rates.least)).max(length / MOST_LONG_PARTS);
        let even = even.max(length / MOST_EVEN_PARTS).min(longest);
        let mut border = Border { ends, route, even, rests: [0.0; 2], rate: field.rates.least };
        if border.is_coarse([0.0, 1.0], &self.anchors) {
            border.rests = ends.map(|end| field.rest_within(own.polygon, end));
            let first = nodes.len();
            self.halve(&border, [0.0, 1.0], nodes);
            for node in &mut nodes[first..] {
                node.rest = node.rest.max(field.target_set.estimate(node.position));
            }
        }
    }

    fn halve(&mut self, border: &Border, [low, high]: [f64; 2], nodes: &mut Vec<Node>) {
        let ([a, b], share) = (border.ends, low.midpoint(high));
        let halves = [[low, share], [share, high]];
        let (length, is_coarse) =
            (a.distance(b), halves.map(|it| border.is_coarse(it, &self.anchors)));
        if is_coarse[0] {
            self.halve(border, halves[0], nodes);
        }
        let rest = (border.rests[0] - border.rate * length * share)
            .max(border.rests[1] - border.rate * length * (1.0 - share));
        let gap = Some(length * (share - low)).filter(|&gap| gap > END_DETOUR * border.route);
        self.points.push((share, nodes.len() as u32));
        nodes.push(Node {
            gap: gap.map_or(0.0, |gap| gap.min(border.even) as f32),
            ..Node::unreached(a.lerp(b, share), rest.max(0.0))
        });
        if is_coarse[1] {
            self.halve(border, halves[1], nodes);
        }
    }
}

impl Border {
    fn is_coarse(&self, part: [f64; 2], anchors: &[(Vec2, f64)]) -> bool {
        let [a, b] = part.map(|share| self.ends[0].lerp(self.ends[1], share));
        let length = self.ends[0].distance(self.ends[1]) * (part[1] - part[0]);
        let is_coarse_for = |&(anchor, share): &(Vec2, f64)| {
            length > spacing(share, self.route, anchor.distance_to_segment(a, b))
        };
        length > self.even || (part[1] - part[0] > FINEST && anchors.iter().any(is_coarse_for))
    }
}

/// How far apart points may be, to add at most `share` to a route that goes on for `depth`.
#[inline]
fn spacing(share: f64, route: f64, depth: f64) -> f64 {
    let allowance = share * (route + depth);
    (8.0 * allowance * depth).sqrt().max(allowance)
}

/// Goes square from `edge` at `from`, across the ground of its polygon. Gives the edge and the point
/// at which that ends, if it does within `reach`.
pub(super) fn probe(
    view: MeshView,
    edge: EdgeId,
    from: Vec2,
    reach: f64,
) -> Option<(EdgeId, Vec2)> {
    let (mesh, [a, b]) = (view.mesh, view.mesh.ends(edge));
    let (heading, mut polygon) = ((b - a).perpendicular().unit(), mesh.seat(edge).1);
    let weight = view.weight(polygon);
    loop {
        let (first, edges) = mesh.ring(polygon);
        let side = |at: usize| heading.cross(edges[at % edges.len()].origin - from);
        let at = (0..edges.len()).find(|&at| side(at) <= 0.0 && side(at + 1) > 0.0)?;
        let share = side(at) / (side(at) - side(at + 1));
        let point = edges[at].origin.lerp(edges[(at + 1) % edges.len()].origin, share);
        if heading.dot(point - from) > reach {
            return None;
        }
        match edges[at].neighbour().filter(|&it| view.weight(it) == weight) {
            Some(next) => polygon = next,
            None => return Some((EdgeId((first + at) as u32), point)),
        }
    }
}
