//! Convex polygons as linked rings of edges, so that joining two takes a few steps.
//!
//! Invariant: every ring is convex, and two rings never share two edges in a row. A vertex that
//! would stand between such edges, or in the middle of a straight wall, is taken out.

use super::draft::{Draft, HalfEdge};
use crate::geometry::{Spot, is_between, orient, tolerance};
use crate::navmesh::mesh::NONE;

#[derive(Clone, Copy)]
pub(super) struct Link {
    next: u32,
    previous: u32,
    /// `NONE` at a wall.
    pub(super) twin: u32,
    /// The ring that it is in, named by one of its triangles, or `NONE` once it has been removed.
    pub(super) ring: u32,
    /// Whether the two sides differ in height.
    pub(super) is_step: bool,
}

/// The edges are numbered as the draft's half-edges, and start where those do.
pub(super) struct Rings<'a> {
    draft: &'a Draft,
    links: Vec<Link>,
}

impl<'a> Rings<'a> {
    pub(super) fn new(draft: &'a Draft) -> Self {
        let link = |edge: HalfEdge| {
            let twin = Some(draft.twin(edge)).filter(|twin| twin.exists());
            Link {
                next: edge.next().0,
                previous: edge.next().next().0,
                twin: twin.map_or(NONE, |twin| twin.0),
                ring: edge.triangle() as u32,
                is_step: twin.is_some_and(|twin| draft.step(edge, twin) > tolerance::LEVEL),
            }
        };
        Self { draft, links: draft.half_edges().map(link).collect() }
    }

    pub(super) fn link(&self, edge: u32) -> Link {
        self.links[edge as usize]
    }

    pub(super) fn origin(&self, edge: u32) -> Spot {
        self.draft.origin(HalfEdge(edge))
    }

    pub(super) fn length_squared(&self, edge: u32) -> f64 {
        (self.origin(self.link(edge).next).plan - self.origin(edge).plan).length_squared()
    }

    /// The edges of the ring that `first` is in, starting there.
    pub(super) fn ring(&self, first: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(first), move |&edge| {
            Some(self.link(edge).next).filter(|&next| next != first)
        })
    }

    /// Whether the two rings on either side of `edge` would be convex as one.
    pub(super) fn is_removable(&self, edge: u32) -> bool {
        let twin = self.link(edge).twin;
        [(edge, twin), (twin, edge)].into_iter().all(|(own, other)| {
            let after = self.link(self.link(other).next).next;
            let [a, b, c] = [self.link(own).previous, own, after].map(|at| self.origin(at).plan);
            let bend = orient(a, b, c);
            bend > 0.0 || (bend == 0.0 && is_between(a, c, b))
        })
    }

    /// Removes `edge`, so that its ring takes in the one across it.
    pub(super) fn remove(&mut self, edge: u32) {
        let own = self.link(edge);
        let other = self.link(own.twin);
        let mut at = other.next;
        while at != own.twin {
            self.links[at as usize].ring = own.ring;
            at = self.link(at).next;
        }
        self.chain(own.previous, other.next);
        self.chain(other.previous, own.next);
        self.links[edge as usize].ring = NONE;
        self.links[own.twin as usize].ring = NONE;
        self.straighten(other.next);
        self.straighten(own.next);
    }

    /// Takes out the origin of `edge` if it is on a straight line and nothing else meets there.
    fn straighten(&mut self, edge: u32) {
        let link = self.link(edge);
        let before = self.link(link.previous);
        let twin_after = if link.twin == NONE { NONE } else { self.link(link.twin).next };
        let [a, b, c] = [link.previous, edge, link.next].map(|at| self.origin(at).plan);
        if before.twin != twin_after || orient(a, b, c) != 0.0 {
            return;
        }
        self.chain(link.previous, link.next);
        self.links[edge as usize].ring = NONE;
        if link.twin != NONE {
            self.chain(link.twin, self.link(twin_after).next);
            self.links[twin_after as usize].ring = NONE;
            for (one, other) in [(link.previous, link.twin), (link.twin, link.previous)] {
                let one = &mut self.links[one as usize];
                (one.twin, one.is_step) = (other, link.is_step || before.is_step);
            }
        }
    }

    fn chain(&mut self, edge: u32, next: u32) {
        self.links[edge as usize].next = next;
        self.links[next as usize].previous = edge;
    }
}
