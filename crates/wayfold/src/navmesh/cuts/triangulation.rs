//! A constrained Delaunay triangulation of the few points of one leaf, as rings of sides.
//!
//! Points are joined to the hull from left to right, and sides are flipped until the triangles are
//! round (Lawson, 1977). A segment is forced in by flipping the sides that cross it (Sloan, 1993).
//!
//! It is ours because every edit waits for it: a leaf of 24 points takes 3.4 µs, and 15 µs in `spade`.
//!
//! Invariant: only exact orientation tests allow a flip, so every triangle is anticlockwise.

use std::collections::VecDeque;

use crate::base::sort::Sort;
use crate::geometry::{Vec2, orient};

/// Its ring is on its left. Its twin has the number that differs in the last bit.
#[derive(Clone, Copy, Default)]
struct Side {
    origin: Vec2,
    /// The number of that point.
    point: u32,
    next: u32,
    previous: u32,
    is_fixed: bool,
}

pub(super) struct Triangulation<'a> {
    points: &'a [Vec2],
    sides: Vec<Side>,
    /// A side from each point.
    spokes: Vec<usize>,
}

impl<'a> Triangulation<'a> {
    /// `None` if two points are the same, or all are in line.
    pub(super) fn new(points: &'a [Vec2]) -> Option<Self> {
        let mut order = Vec::from_iter(0..points.len());
        let key = |at: usize| (points[at].x, points[at].y);
        order.arrange_by(|&a, &b| key(a).partial_cmp(&key(b)).unwrap_or(std::cmp::Ordering::Equal));
        let (sides, spokes) = (Vec::with_capacity(6 * points.len()), vec![0; points.len()]);
        let (mut mesh, mut hull, mut doubtful) =
            (Self { points, sides, spokes }, None, Vec::with_capacity(16));
        for pair in order.windows(2) {
            (points[pair[0]] != points[pair[1]]).then_some(())?;
            hull = Some(mesh.extend([pair[0], pair[1]], hull, &mut doubtful));
            while let Some(side) = doubtful.pop() {
                let beyond = [mesh.next(side ^ 1), mesh.previous(side ^ 1)];
                if mesh.improve(side) {
                    doubtful.extend_from_slice(&beyond);
                }
            }
        }
        (mesh.len() >= 2 * points.len()).then_some(mesh)
    }

    /// Joins `new` to all that it sees of the hull, and lists those sides. `hull` is the outer side
    /// from `last`, and the one from `new` is returned.
    fn extend(
        &mut self,
        [last, new]: [usize; 2],
        hull: Option<usize>,
        seen: &mut Vec<usize>,
    ) -> usize {
        let mut arriving = self.add();
        let mut leaving = arriving ^ 1;
        for (side, point) in [(arriving, last), (leaving, new)] {
            (self.sides[side].origin, self.sides[side].point) = (self.points[point], point as u32);
            self.spokes[point] = side;
        }
        self.link(hull.map_or(leaving, |hull| self.previous(hull)), arriving);
        self.link(arriving, leaving);
        self.link(leaving, hull.unwrap_or(arriving));
        while self.bend(arriving) > 0.0 {
            let (base, side) = (self.previous(arriving), self.add());
            self.attach(side, leaving, base);
            seen.push(base);
            arriving = side ^ 1;
        }
        while self.bend(self.next(leaving)) > 0.0 {
            let (base, side) = (self.next(leaving), self.add());
            self.attach(side, leaving, self.next(base));
            seen.push(base);
            leaving = side;
        }
        leaving
    }

    /// Makes a side between two points that nothing will flip. `None` if such a side or a point is
    /// in the way.
    pub(super) fn fix(&mut self, from: usize, to: usize) -> Option<usize> {
        let find = |mesh: &Self| mesh.fan(from).find(|&side| mesh.point(side ^ 1) == to);
        let mut flipped = Vec::new();
        let side = find(self).or_else(|| {
            flipped = self.clear_way(from, to)?;
            find(self)
        })?;
        (self.sides[side].is_fixed, self.sides[side ^ 1].is_fixed) = (true, true);
        while flipped.iter().any(|&side| self.improve(side)) {}
        Some(side)
    }

    /// Flips the sides that cross the way between two points, and lists them.
    fn clear_way(&mut self, from: usize, to: usize) -> Option<Vec<usize>> {
        let [a, b] = [from, to].map(|at| self.points[at]);
        let offset = |mesh: &Self, side: usize| orient(a, b, mesh.origin(side));
        let is_crossed =
            |mesh: &Self, side| offset(mesh, side) < 0.0 && offset(mesh, side ^ 1) > 0.0;
        let faces =
            |&it: &usize| offset(self, it ^ 1) < 0.0 && offset(self, self.previous(it)) > 0.0;
        let (mut side, mut crossed) = (self.next(self.fan(from).find(faces)?), Vec::new());
        loop {
            (is_crossed(self, side) && !self.sides[side].is_fixed).then_some(())?;
            crossed.push(side);
            let apex = self.previous(side ^ 1);
            if self.point(apex) == to {
                break;
            }
            side = if offset(self, apex) > 0.0 { self.next(side ^ 1) } else { apex };
        }
        let mut waiting = VecDeque::from(crossed.clone());
        while let Some(side) = waiting.pop_front() {
            if !self.flip(side) || is_crossed(self, side) || is_crossed(self, side ^ 1) {
                waiting.push_back(side);
            }
        }
        Some(crossed)
    }

    /// Flips `side` if one triangle's circle surely holds the other's far corner, and says so.
    fn improve(&mut self, side: usize) -> bool {
        let far = self.origin(self.previous(side ^ 1));
        let [a, b, c] = self.corners(side);
        let (a, b, c) = (a - far, b - far, c - far);
        let (x, y, z) = (a.length_squared(), b.length_squared(), c.length_squared());
        let depth = x * b.cross(c) + y * c.cross(a) + z * a.cross(b);
        // This is more than rounding can give, so flips cannot go round in a circle.
        depth > 1e-14 * (x * (y + z) + y * z) && !self.sides[side].is_fixed && self.flip(side)
    }

    /// Makes `side` the other diagonal of its two triangles, if they are convex together.
    fn flip(&mut self, side: usize) -> bool {
        let (left, right) = (self.previous(side), self.previous(side ^ 1));
        let ([a, b, c], d) = (self.corners(side), self.origin(right));
        // The outside of the hull fails one of the first two.
        let is_convex = orient(a, b, c) > 0.0
            && orient(b, a, d) > 0.0
            && orient(c, a, d) > 0.0
            && orient(d, b, c) > 0.0;
        if is_convex {
            self.remove(side);
            self.attach(side, left, right);
        }
        is_convex
    }

    /// Joins the rings on the two sides of `side`.
    pub(super) fn remove(&mut self, side: usize) {
        for own in [side, side ^ 1] {
            let after = self.next(own ^ 1);
            self.link(self.previous(own), after);
            let point = self.point(own);
            self.spokes[point] = after;
        }
    }

    /// Lays `side` across a ring, from the origin of `from` to that of `to`.
    fn attach(&mut self, side: usize, from: usize, to: usize) {
        let (before_from, before_to) = (self.previous(from), self.previous(to));
        for (own, start, before, after) in
            [(side, from, before_from, to), (side ^ 1, to, before_to, from)]
        {
            self.sides[own] = Side { is_fixed: false, ..self.sides[start] };
            self.link(before, own);
            self.link(own, after);
        }
    }

    fn add(&mut self) -> usize {
        self.sides.extend([Side::default(); 2]);
        self.len() - 2
    }

    fn link(&mut self, before: usize, after: usize) {
        (self.sides[before].next, self.sides[after].previous) = (after as u32, before as u32);
    }

    /// Positive if its ring turns left at the origin of `side`.
    fn bend(&self, side: usize) -> f64 {
        let [a, b, c] = self.corners(side);
        if b == c { 0.0 } else { orient(a, b, c) }
    }

    fn fan(&self, point: usize) -> impl Iterator<Item = usize> {
        let first = self.spokes[point];
        let turn = move |&side: &usize| Some(self.previous(side) ^ 1).filter(|&it| it != first);
        std::iter::successors(Some(first), turn)
    }

    pub(super) fn ring(&self, first: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(first), move |&it| Some(self.next(it)).filter(|&it| it != first))
    }

    /// How many sides there are.
    pub(super) fn len(&self) -> usize {
        self.sides.len()
    }

    pub(super) fn origin(&self, side: usize) -> Vec2 {
        self.sides[side].origin
    }

    /// The ends of `side`, and the corner before them.
    #[inline]
    pub(super) fn corners(&self, side: usize) -> [Vec2; 3] {
        [self.origin(side), self.origin(side ^ 1), self.origin(self.previous(side))]
    }

    fn point(&self, side: usize) -> usize {
        self.sides[side].point as usize
    }

    pub(super) fn next(&self, side: usize) -> usize {
        self.sides[side].next as usize
    }

    pub(super) fn previous(&self, side: usize) -> usize {
        self.sides[side].previous as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::{crossing, is_between};

    #[test]
    fn the_hull_is_tiled_and_a_segment_is_refused_only_if_something_is_in_its_way() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            // On so small a lattice, many are in line or on one circle.
            let mut points = [(0, 0), (6, 0), (6, 6), (0, 6)]
                .map(|(x, y)| Vec2::new(x.into(), y.into()))
                .to_vec();
            for _ in 0..random.usize(..30) {
                let point = Vec2::new(random.u8(..7).into(), random.u8(..7).into());
                points.extend((!points.contains(&point)).then_some(point));
            }
            let (mut mesh, mut fixed) = (Triangulation::new(&points).unwrap(), Vec::new());
            for _ in 0..12 {
                let [from, to] = [(); 2].map(|()| random.usize(..points.len()));
                let line @ [a, b] = [points[from], points[to]];
                let is_on = |it: &Vec2| orient(a, b, *it) == 0.0 && is_between(a, b, *it);
                let crosses =
                    |&(_, other): &_| crossing(line, other).is_some_and(|it| 0.0 < it && it < 1.0);
                let is_free =
                    points.iter().filter(|it| is_on(it)).count() == 2 && !fixed.iter().any(crosses);
                let side = mesh.fix(from, to);
                assert_eq!(side.is_some(), is_free, "{line:?} among {points:?}");
                fixed.extend(side.map(|side| (side, line)));
            }
            assert!(fixed.iter().all(|&(it, line)| [mesh.origin(it), mesh.origin(it ^ 1)] == line));
            let inner = Vec::from_iter((0..mesh.len()).filter(|&it| mesh.ring(it).count() == 3));
            assert!(inner.iter().all(|&side| mesh.bend(side) > 0.0));
            assert_eq!(inner.iter().map(|&side| mesh.bend(side)).sum::<f64>(), 6.0 * 36.0);
        }
    }
}
