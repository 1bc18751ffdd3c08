//! One polygon, less its obstacles, as convex pieces.
//!
//! The polygon is triangulated along the obstacles' outlines. Triangles that are covered are
//! dropped, and the rest are merged wherever they stay convex (Hertel and Mehlhorn, 1983).

use spade::handles::FixedDirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::arrangement::{Arrangement, flat};
use super::footprint::Occupant;
use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Box3, Bvh, Vec2, is_between, orient};
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::{EdgeId, PolygonId};
use crate::navmesh::overlay::PIECE_EDGES;

/// Bending lines through nearby points can make two of them cross. Then a coarser try is made.
const TOLERANCES: [f64; 3] = [FLUSH, 4.0 * FLUSH, 16.0 * FLUSH];

pub(super) struct Piece {
    /// Each side's first corner, and what is across it.
    pub(super) sides: Vec<(Vec2, Border)>,
    pub(super) area: u8,
}

#[derive(Clone, Copy)]
pub(super) enum Border {
    Wall,
    /// Part of this edge of the polygon.
    Rim(EdgeId),
    Piece {
        piece: usize,
        side: usize,
    },
}

impl Piece {
    pub(super) fn corners(&self) -> impl Iterator<Item = Vec2> {
        self.sides.iter().map(|&(corner, _)| corner)
    }
}

/// `ring` is the polygon's outline with the points where lines meet it, each with its edge.
pub(super) fn cut(
    navmesh: &NavMesh,
    polygon: PolygonId,
    ring: &[(Vec2, EdgeId)],
    occupants: &[Occupant],
) -> Vec<Piece> {
    let corners: Vec<Vec2> = navmesh.mesh.edges(polygon).iter().map(|edge| edge.origin).collect();
    let outline: Vec<Vec2> = ring.iter().map(|&(point, _)| point).collect();
    let bounds =
        corners.iter().map(|&it| flat([it])).fold(Box3::EMPTY, Box3::union).grown(FLUSH, 0.0, 0.0);
    let lines = occupants.iter().flat_map(Occupant::lines);
    let lines: Vec<_> = lines.filter(|&line| flat(line).overlaps(&bounds)).collect();

    let attempt = |&tolerance: &f64| {
        let arrangement = Arrangement::new(&corners, &outline, &lines, tolerance);
        Rings::triangulate(&arrangement, ring, tolerance < TOLERANCES[2])
    };
    // Only a polygon too thin to have any ground fails every try.
    let Some(mut rings) = TOLERANCES.iter().find_map(attempt) else { return Vec::new() };

    let footprints = Bvh::new(&Vec::from_iter(occupants.iter().map(|it| it.footprint.bounds)));
    rings.claim(|point| {
        let (spot, mut mark, mut is_blocked) = (navmesh.spot(polygon, point), None, false);
        footprints.overlapping(&Box3::at(spot), |item| {
            let footprint = &occupants[item as usize].footprint;
            if !is_blocked && footprint.covers(polygon, spot) {
                (mark, is_blocked) = (mark.max(footprint.area), footprint.area.is_none());
            }
        });
        (!is_blocked).then(|| mark.unwrap_or(navmesh.areas[polygon.index()]))
    });
    rings.merge();
    rings.pieces()
}

#[derive(Clone, Copy)]
struct Side {
    origin: Vec2,
    next: usize,
    previous: usize,
    twin: usize,
    rim: Option<EdgeId>,
    /// `None` if it is outside the polygon, covered, or merged away.
    area: Option<u8>,
}

/// Convex rings of sides. They start as triangles.
struct Rings(Vec<Side>);

impl Rings {
    /// `None` if the ring cannot be kept, or if a segment cannot and `is_strict`.
    fn triangulate(
        arrangement: &Arrangement,
        ring: &[(Vec2, EdgeId)],
        is_strict: bool,
    ) -> Option<Self> {
        let mut mesh = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
        let insert = |point: &Vec2| {
            mesh.insert(spade::mitigate_underflow(Point2::new(point.x, point.y))).ok()
        };
        let vertices: Vec<_> = arrangement.points.iter().map(insert).collect::<Option<_>>()?;
        if mesh.num_vertices() != vertices.len() || mesh.all_vertices_on_line() {
            return None;
        }
        let rim_ends = |at: usize| (vertices[at], vertices[(at + 1) % ring.len()]);
        for (from, to) in (0..ring.len()).map(rim_ends) {
            mesh.try_add_constraint(from, to);
        }
        for &[from, to] in &arrangement.segments {
            if mesh.try_add_constraint(vertices[from], vertices[to]).is_empty() && is_strict {
                return None;
            }
        }
        let side = |edge: FixedDirectedEdgeHandle| {
            let edge = mesh.directed_edge(edge);
            let [next, previous, twin] =
                [edge.next(), edge.prev(), edge.rev()].map(|it| it.index());
            let origin = arrangement.points[edge.from().index()];
            Side { origin, next, previous, twin, rim: None, area: None }
        };
        let mut sides: Vec<Side> = mesh.fixed_directed_edges().map(side).collect();
        for (at, &(_, along)) in ring.iter().enumerate() {
            let (from, to) = rim_ends(at);
            let edge = mesh.get_edge_from_neighbors(from, to)?;
            (edge.is_constraint_edge() && !edge.is_outer_edge()).then_some(())?;
            sides[edge.index()].rim = Some(along);
        }
        Some(Self(sides))
    }

    /// Gives each triangle within the rim the area at its middle.
    fn claim(&mut self, area_at: impl Fn(Vec2) -> Option<u8>) {
        let mut is_seen = vec![false; self.0.len()];
        let mut waiting: Vec<usize> =
            (0..self.0.len()).filter(|&at| self.0[at].rim.is_some()).collect();
        while let Some(first) = waiting.pop() {
            if is_seen[first] {
                continue;
            }
            let triangle = [first, self.0[first].next, self.0[first].previous];
            let [a, b, c] = triangle.map(|at| self.0[at].origin);
            let area = area_at(a + ((b - a) + (c - a)) * (1.0 / 3.0));
            for at in triangle {
                (is_seen[at], self.0[at].area) = (true, area);
                waiting.extend(self.0[at].rim.is_none().then_some(self.0[at].twin));
            }
        }
    }

    /// Removes sides between ground of one area, the longest first.
    fn merge(&mut self) {
        let is_inner = |&at: &usize| {
            let Side { twin, area, .. } = self.0[at];
            at < twin && area.is_some() && area == self.0[twin].area
        };
        let length =
            |at: usize| (self.0[at].origin - self.0[self.0[at].twin].origin).length_squared();
        let mut inner: Vec<usize> = (0..self.0.len()).filter(is_inner).collect();
        inner.arrange_by(|&a, &b| length(b).total_cmp(&length(a)));
        for at in inner {
            let pairs = [(at, self.0[at].twin), (self.0[at].twin, at)];
            let size: usize = pairs.iter().map(|&(own, _)| self.ring(own).count() - 1).sum();
            if size <= PIECE_EDGES
                && pairs.iter().all(|&(own, other)| self.stays_convex(own, other))
            {
                for (own, other) in pairs {
                    let (before, after) = (self.0[own].previous, self.0[other].next);
                    (self.0[before].next, self.0[after].previous) = (after, before);
                    self.0[own].area = None;
                }
            }
        }
    }

    /// Whether the origin of `own` is convex once that side and its twin, `other`, are gone.
    fn stays_convex(&self, own: usize, other: usize) -> bool {
        let after = self.0[self.0[other].next].next;
        let [a, b, c] = [self.0[own].previous, own, after].map(|at| self.0[at].origin);
        let bend = orient(a, b, c);
        bend > 0.0 || (bend == 0.0 && is_between(a, c, b))
    }

    fn ring(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&at| {
            Some(self.0[at].next).filter(|&next| next != first)
        })
    }

    fn pieces(&self) -> Vec<Piece> {
        let (mut places, mut firsts) = (vec![Border::Wall; self.0.len()], Vec::new());
        for first in 0..self.0.len() {
            if let (Some(area), Border::Wall) = (self.0[first].area, places[first]) {
                for (side, at) in self.ring(first).enumerate() {
                    places[at] = Border::Piece { piece: firsts.len(), side };
                }
                firsts.push((first, area));
            }
        }
        let side = |at: usize| {
            let Side { origin, twin, rim, .. } = self.0[at];
            (origin, rim.map_or(places[twin], Border::Rim))
        };
        let piece = |(first, area)| Piece { sides: self.ring(first).map(side).collect(), area };
        firsts.into_iter().map(piece).collect()
    }
}
