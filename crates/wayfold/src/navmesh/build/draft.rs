//! A navmesh under construction: linked triangles that can still be split and moved.
//!
//! Invariant: every triangle is strictly anticlockwise in plan view, and twins share both vertices.
//! A vertex is only a place in plan view. Each triangle keeps its own heights, so steps survive.

use rustc_hash::FxHashMap;

use crate::base::sort::Sort;
use crate::geometry::{Box3, Spot, Vec2, orient};
use crate::navmesh::surface::{Facet, facet_height};
use crate::{Point, Up};

/// Side `k` of triangle `t` is `3 * t + k`. It runs from corner `k` to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct HalfEdge(pub(super) u32);

impl HalfEdge {
    /// In place of a twin: nothing is there, and nothing may be joined.
    pub(super) const WALL: Self = Self(u32::MAX);
    /// In place of a twin: nothing is there yet.
    pub(super) const OPEN: Self = Self(u32::MAX - 1);

    pub(super) fn new(triangle: usize, side: usize) -> Self {
        Self((3 * triangle + side % 3) as u32)
    }

    pub(super) fn exists(self) -> bool {
        self < Self::OPEN
    }

    pub(super) fn triangle(self) -> usize {
        self.0 as usize / 3
    }

    pub(super) fn side(self) -> usize {
        self.0 as usize % 3
    }

    pub(super) fn next(self) -> Self {
        Self::new(self.triangle(), self.side() + 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub(super) vertices: [u32; 3],
    pub(super) heights: [f64; 3],
    pub(super) twins: [HalfEdge; 3],
    /// The face of the input that it is, or is part of.
    pub(super) source: u32,
    pub(super) area: u8,
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) points: Vec<Vec2>,
    pub(super) triangles: Vec<Triangle>,
    /// The heights of those source faces whose corners do not give them.
    pub(super) details: FxHashMap<u32, Vec<Facet>>,
    /// The group of each source face, if they are not all of one.
    pub(super) groups: Vec<u32>,
}

/// Those of a source's triangles of detail that cover any ground, turned anticlockwise.
pub(super) fn facets_of(detail: &[[Point; 3]], up: Up) -> Vec<Facet> {
    let facet = |points: &[Point; 3]| {
        let [a, b, c] = points.map(|point| up.spot(point));
        let area = orient(a.plan, b.plan, c.plan);
        (area != 0.0).then_some(if area > 0.0 { [a, b, c] } else { [a, c, b] })
    };
    detail.iter().filter_map(facet).collect()
}

/// The most open edges between the same two vertices that are compared with one another.
const MAX_RIVALS: usize = 16;

impl Draft {
    pub(super) fn half_edges(&self) -> impl Iterator<Item = HalfEdge> + use<> {
        (0..3 * self.triangles.len() as u32).map(HalfEdge)
    }

    pub(super) fn open_edges(&self) -> impl Iterator<Item = HalfEdge> {
        self.half_edges().filter(|&edge| self.twin(edge) == HalfEdge::OPEN)
    }

    pub(super) fn twin(&self, edge: HalfEdge) -> HalfEdge {
        self.triangles[edge.triangle()].twins[edge.side()]
    }

    /// Makes `twin` what lies across `edge`, and the other way round if `twin` is an edge.
    pub(super) fn link(&mut self, edge: HalfEdge, twin: HalfEdge) {
        self.triangles[edge.triangle()].twins[edge.side()] = twin;
        if twin.exists() {
            self.triangles[twin.triangle()].twins[twin.side()] = edge;
        }
    }

    pub(super) fn vertices(&self, edge: HalfEdge) -> [u32; 2] {
        let vertices = &self.triangles[edge.triangle()].vertices;
        [vertices[edge.side()], vertices[edge.next().side()]]
    }

    pub(super) fn origin(&self, edge: HalfEdge) -> Spot {
        let triangle = &self.triangles[edge.triangle()];
        let plan = self.points[triangle.vertices[edge.side()] as usize];
        Spot { plan, height: triangle.heights[edge.side()] }
    }

    pub(super) fn ends(&self, edge: HalfEdge) -> [Spot; 2] {
        [self.origin(edge), self.origin(edge.next())]
    }

    /// The face of the input that `edge` belongs to.
    pub(super) fn source(&self, edge: HalfEdge) -> u32 {
        self.triangles[edge.triangle()].source
    }

    pub(super) fn group(&self, edge: HalfEdge) -> Option<u32> {
        self.groups.get(self.source(edge) as usize).copied()
    }

    fn detail(&self, edge: HalfEdge) -> Option<&[Facet]> {
        self.details.get(&self.source(edge)).map(Vec::as_slice)
    }

    /// The ground at `share` of the way along `edge`, which need not be level with its ends.
    pub(super) fn along(&self, edge: HalfEdge, share: f64) -> Spot {
        let [a, b] = self.ends(edge);
        let Spot { plan, height } = a.lerp(b, share);
        Spot { plan, height: self.detail(edge).map_or(height, |facets| facet_height(facets, plan)) }
    }

    /// A box that holds the ground along `edge`.
    pub(super) fn bounds(&self, edge: HalfEdge) -> Box3 {
        let ends = self.ends(edge);
        let detail = self.detail(edge).unwrap_or_default().as_flattened();
        let heights = detail.iter().map(|spot| Spot { plan: ends[0].plan, height: spot.height });
        Box3::around(ends.into_iter().chain(heights))
    }

    pub(super) fn facet(&self, triangle: usize) -> Facet {
        [0, 1, 2].map(|side| self.origin(HalfEdge::new(triangle, side)))
    }

    /// About twice the area of the triangle of these vertices, with an exact sign.
    pub(super) fn orient(&self, vertices: [u32; 3]) -> f64 {
        let [a, b, c] = vertices.map(|vertex| self.points[vertex as usize]);
        orient(a, b, c)
    }

    /// The greater difference in height at the two ends of a pair of twins.
    pub(super) fn step(&self, edge: HalfEdge, twin: HalfEdge) -> f64 {
        let ([a, b], [c, d]) = (self.ends(edge), self.ends(twin));
        (a.height - d.height).abs().max((b.height - c.height).abs())
    }

    /// Links open edges that run opposite ways between the same vertices, least `misfit` first,
    /// and calls `linked` with one edge of each pair. `misfit` refuses a pair with `None`.
    ///
    /// Returns how many pairs of vertices had more edges between them than one each way.
    pub(super) fn link_matching(
        &mut self,
        misfit: impl Fn(&Self, HalfEdge, HalfEdge) -> Option<f64>,
        mut linked: impl FnMut(&Self, HalfEdge),
    ) -> usize {
        let mut keyed: Vec<(u32, u32, HalfEdge)> = Vec::with_capacity(self.open_edges().count());
        keyed.extend(self.open_edges().map(|edge| {
            let [a, b] = self.vertices(edge);
            (a.min(b), a.max(b), edge)
        }));
        keyed.arrange_by_unique_key(|&(low, high, edge)| {
            (u64::from(low) << 32 | u64::from(high), edge)
        });

        let mut crowded = 0;
        let mut pairs = Vec::new();
        for group in keyed.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let rivals = &group[..group.len().min(MAX_RIVALS)];
            let mut opposed = 0;
            for (at, &(_, _, one)) in rivals.iter().enumerate() {
                for &(_, _, other) in &rivals[at + 1..] {
                    if self.vertices(one) != self.vertices(other) {
                        opposed += 1;
                        pairs.extend(misfit(self, one, other).map(|misfit| (misfit, one, other)));
                    }
                }
            }
            crowded += usize::from(group.len() > 1 + opposed.min(1));
            pairs.arrange_by(|a, b| a.0.total_cmp(&b.0));
            for (_, one, other) in pairs.drain(..) {
                if !self.twin(one).exists() && !self.twin(other).exists() {
                    self.link(one, other);
                    linked(self, one);
                }
            }
        }
        crowded
    }

    /// How many vertices have more than one stretch of border through them.
    pub(super) fn point_contacts(&self) -> usize {
        let mut borders = vec![0_u8; self.points.len()];
        for edge in self.half_edges().filter(|&edge| !self.twin(edge).exists()) {
            let count = &mut borders[self.vertices(edge)[0] as usize];
            *count = count.saturating_add(1);
        }
        borders.into_iter().filter(|&count| count > 1).count()
    }
}
