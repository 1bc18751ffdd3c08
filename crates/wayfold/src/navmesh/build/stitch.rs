//! Giving both sides of an overlap the same vertices, without ever folding a triangle over.

use rustc_hash::FxHashMap;

use super::draft::{Draft, HalfEdge};
use super::overlap::Overlap;
use crate::base::sort::Sort;
use crate::geometry::{Vec2, orient};

/// A vertex that has to become part of an edge.
struct Split {
    edge: HalfEdge,
    share: f64,
    vertex: u32,
    height: f64,
}

pub(super) struct Stitcher<'a> {
    draft: &'a mut Draft,
    weld: f64,
    /// The triangles round each vertex that may move. Some may no longer have it.
    around: FxHashMap<u32, Vec<usize>>,
    /// What became of each vertex that was merged away.
    merged: FxHashMap<u32, u32>,
}

impl<'a> Stitcher<'a> {
    pub(super) fn new(draft: &'a mut Draft, weld: f64) -> Self {
        Self { draft, weld, around: FxHashMap::default(), merged: FxHashMap::default() }
    }

    /// Returns how many edges were split.
    pub(super) fn stitch(mut self, overlaps: &[Overlap]) -> usize {
        self.list_triangles(overlaps);
        let mut splits = Vec::new();
        for overlap in overlaps {
            for end in overlap.ends {
                let vertices = end.corners.map(|corner| self.draft.vertices(corner)[0]);
                if self.merge(vertices[0], vertices[1]) {
                    continue;
                }
                let edge = overlap.edges[1 - end.shorter];
                let ([a, b], spot) =
                    (self.draft.ends(edge), self.draft.origin(end.corners[end.shorter]));
                let share = spot.plan.share_along(a.plan, b.plan);
                splits.push(Split {
                    edge,
                    share,
                    vertex: vertices[end.shorter],
                    height: spot.height,
                });
            }
        }
        splits.arrange_by(|a, b| a.edge.cmp(&b.edge).then(a.share.total_cmp(&b.share)));
        let before = self.draft.triangles.len();
        for group in splits.chunk_by(|a, b| a.edge.triangle() == b.edge.triangle()) {
            self.split_triangle(group);
        }
        self.draft.triangles.len() - before
    }

    fn list_triangles(&mut self, overlaps: &[Overlap]) {
        let mut may_move = vec![false; self.draft.points.len()];
        for edge in overlaps.iter().flat_map(|overlap| overlap.edges) {
            self.draft.vertices(edge).into_iter().for_each(|at| may_move[at as usize] = true);
        }
        for (number, triangle) in self.draft.triangles.iter().enumerate() {
            for vertex in triangle.vertices.into_iter().filter(|&at| may_move[at as usize]) {
                self.around.entry(vertex).or_default().push(number);
            }
        }
    }

    /// Makes one vertex of two, if they are within the weld distance and one of them can move.
    fn merge(&mut self, one: u32, other: u32) -> bool {
        let (first, second) = (one.min(other), one.max(other));
        let point = |vertex: u32| self.draft.points[vertex as usize];
        if first == second || point(first).distance(point(second)) > self.weld {
            return first == second;
        }
        let ways = [(first, second), (second, first)];
        let Some((kept, gone)) =
            ways.into_iter().find(|&(to, from)| self.can_move(from, point(to)))
        else {
            return false;
        };
        let triangles = self.around.remove(&gone).unwrap_or_default();
        for &triangle in &triangles {
            let vertices = &mut self.draft.triangles[triangle].vertices;
            *vertices = vertices.map(|vertex| if vertex == gone { kept } else { vertex });
        }
        self.around.entry(kept).or_default().extend(triangles);
        self.merged.insert(gone, kept);
        true
    }

    fn can_move(&self, vertex: u32, to: Vec2) -> bool {
        let Draft { points, triangles, .. } = &*self.draft;
        self.around.get(&vertex).is_some_and(|around| {
            around.iter().all(|&triangle| {
                let moved = |at: u32| if at == vertex { to } else { points[at as usize] };
                let [a, b, c] = triangles[triangle].vertices.map(moved);
                orient(a, b, c) > 0.0
            })
        })
    }

    /// Makes all the splits of one triangle's edges, which are in order along each.
    fn split_triangle(&mut self, splits: &[Split]) {
        // Where what is left of each of the three edges is now.
        let mut rest = [0, 1, 2].map(|side| HalfEdge::new(splits[0].edge.triangle(), side));
        for split in splits {
            let mut vertex = split.vertex;
            while let Some(&kept) = self.merged.get(&vertex) {
                vertex = kept;
            }
            let edge = rest[split.edge.side()];
            let is_end = self.draft.vertices(edge).into_iter().any(|end| self.merge(end, vertex));
            if is_end || !self.make_room(edge, vertex) {
                continue;
            }
            let second_half = self.split(edge, vertex, split.height);
            for side in &mut rest {
                if *side == edge || *side == edge.next() {
                    *side = HalfEdge::new(second_half, side.side());
                }
            }
        }
    }

    /// Whether `edge` can bend to `vertex`. If its triangle is too thin for that, the vertex is
    /// moved onto the edge instead.
    fn make_room(&mut self, edge: HalfEdge, vertex: u32) -> bool {
        let [a, b, apex] =
            [edge, edge.next(), edge.next().next()].map(|at| self.draft.origin(at).plan);
        let fits = |point: Vec2| {
            let share = point.share_along(a, b);
            0.0 < share
                && share < 1.0
                && orient(a, point, apex) > 0.0
                && orient(point, b, apex) > 0.0
        };
        let point = self.draft.points[vertex as usize];
        if fits(point) {
            return true;
        }
        let onto = point.onto_segment(a, b);
        let moves = point != apex && fits(onto) && self.can_move(vertex, onto);
        if moves {
            self.draft.points[vertex as usize] = onto;
        }
        moves
    }

    /// Cuts the triangle of `edge` from `vertex` to the opposite corner, and returns the new one.
    /// That takes the second half of `edge` and the side after it, in the same places.
    fn split(&mut self, edge: HalfEdge, vertex: u32, neighbour_height: f64) -> usize {
        let [a, b] = self.draft.ends(edge);
        let share = self.draft.points[vertex as usize].share_along(a.plan, b.plan);
        let own = self.draft.along(edge, share).height;
        let height =
            if (own - neighbour_height).abs() <= self.weld { neighbour_height } else { own };

        let (old, new) = (edge.triangle(), self.draft.triangles.len());
        let (side, after) = (edge.side(), edge.next().side());
        self.draft.triangles.push(self.draft.triangles[old]);
        for (triangle, corner) in [(old, after), (new, side)] {
            let triangle = &mut self.draft.triangles[triangle];
            (triangle.vertices[corner], triangle.heights[corner]) = (vertex, height);
        }
        self.draft.link(HalfEdge::new(new, after), self.draft.twin(edge.next()));
        self.draft.link(edge.next(), HalfEdge::new(new, side + 2));

        let touched = self.draft.triangles[new].vertices.map(|corner| (corner, new));
        for (corner, triangle) in touched.into_iter().chain([(vertex, old)]) {
            if let Some(around) = self.around.get_mut(&corner) {
                around.push(triangle);
            }
        }
        new
    }
}
