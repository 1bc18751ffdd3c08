//! Cutting the leaves that are stale, and joining their pieces to what lies round them.
//!
//! A leaf's outline is made of *stretches*, each along a wall or along one other leaf. Both leaves
//! of a stretch split it at the same points, so their pieces meet exactly. A polygon that has no
//! patch counts as one leaf.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::patch::{Address, Laid, Patch, ROOT, RimPoint, Stale};
use super::pieces::{self, Border};
use super::rect::Rect;
use super::region::Region;
use super::{Cuts, rim};
use crate::base::sort::Sort;
use crate::geometry::Vec2;
use crate::navmesh::mesh::{Edge, EdgeId, PolygonId};
use crate::navmesh::overlay::Origin;

pub(super) type Leaf = (PolygonId, Address);

/// A leaf's outline, with every point at which it is to be split.
pub(super) struct Rim {
    pub(super) points: Vec<Vec2>,
    /// The points that start each shared stretch's sides, and the leaf across it.
    pub(super) shared: Vec<(Range<usize>, Leaf)>,
}

/// A stretch's ends, and the leaf across it with its patch, if that has one.
type Stretch<'a> = ([Vec2; 2], Option<(Leaf, Option<&'a Patch>)>);

impl Cuts {
    pub(super) fn lay_stale(&mut self, mut stale: Stale) {
        // A leaf is stale too if a neighbour now splits their stretch at other points.
        let mut rims = Vec::new();
        while let Some(&leaf) = stale.leaves.get(rims.len()) {
            let rim = self.rim(leaf);
            for (sides, other) in &rim.shared {
                if !self.fits(&rim, sides, *other) {
                    self.change_patch(other.0, |it| it.leaf_mut(other.1).unlay(&mut stale));
                    stale.leaves.push(*other);
                }
            }
            rims.push((leaf, rim));
        }
        stale.pieces.iter().rev().for_each(|&piece| self.mesh.drop_outline(piece));
        let mut vertices = Vec::with_capacity(256);
        rims.iter().for_each(|(leaf, rim)| self.lay(*leaf, &rim.points, &mut vertices));
        let mut laid = stale.leaves;
        laid.arrange();
        for (leaf, rim) in &rims {
            self.stitch(*leaf, rim, &laid, &mut vertices);
        }
        let mut fan = Vec::new();
        for edge in vertices {
            self.mesh.refresh_vertex(edge, &mut fan);
        }
    }

    /// Gives `change` the patch of `polygon`, which is first made if there is none.
    pub(super) fn change_patch(&mut self, polygon: PolygonId, change: impl FnOnce(&mut Patch)) {
        let new = || Arc::new(Patch::new(Region::whole(&self.navmesh.mesh, polygon)));
        self.patches
            .update(polygon.index(), |it| change(Arc::make_mut(it.get_or_insert_with(new))));
    }

    fn leaf(&self, (polygon, address): Leaf) -> Option<&Patch> {
        Some(self.patch(polygon)?.leaf(address))
    }

    pub(super) fn rim(&self, leaf: Leaf) -> Rim {
        let mut rim = Rim { points: Vec::with_capacity(32), shared: Vec::with_capacity(8) };
        let Some(own) = self.leaf(leaf) else { return rim };
        let (mut near, mut stretches) = (Vec::with_capacity(16), Vec::new());
        self.list_leaves(leaf.0, &own.bounds, &mut near);
        near.retain(|it| it.0 != leaf);
        for (side, edge) in own.region.sides() {
            match edge
                .map(|edge| self.navmesh.mesh.edge(edge))
                .map(|it| it.neighbour().zip(it.twin()))
            {
                None => divide(side, None, &near, &mut stretches),
                Some(Some((across, twin))) if self.patch(across).is_some() => {
                    let mut leaves = Vec::new();
                    self.list_leaves(across, &Rect::of_line(side), &mut leaves);
                    divide(side, Some(twin), &leaves, &mut stretches);
                }
                Some(across) => stretches.push((side, across.map(|it| ((it.0, ROOT), None)))),
            }
            for (ends, across) in stretches.drain(..) {
                let patches = [own].into_iter().chain(across.and_then(|it| it.1));

                let first = rim.points.len();
                rim::extend(&mut rim.points, ends, patches.flat_map(Patch::parts));
                rim.shared.extend(across.map(|it| (first..rim.points.len(), it.0)));
            }
        }
        rim
    }

    fn list_leaves<'a>(
        &'a self,
        polygon: PolygonId,
        region: &Rect,
        list: &mut Vec<(Leaf, &'a Patch)>,
    ) {
        let mut add = |address, leaf| list.push(((polygon, address), leaf));
        self.patch(polygon).inspect(|patch| patch.leaves(ROOT, region, &mut add));
    }

    /// As [`Laid::rim`]; `None` if the leaf is waiting to be cut.
    fn laid_rim(&self, leaf: Leaf) -> Option<Cow<'_, [RimPoint]>> {
        let uncut = &self.navmesh.mesh;
        let own = || uncut.edge_ids(leaf.0).map(|it| (uncut.seat(it).0, Some(it))).collect();
        self.leaf(leaf).map_or_else(|| Some(own()), |it| Some(Cow::from(&it.laid.as_ref()?.rim)))
    }

    /// Whether the `other` leaf has these `sides` of `rim` too, or will when it is cut.
    pub(super) fn fits(&self, rim: &Rim, sides: &Range<usize>, other: Leaf) -> bool {
        self.laid_rim(other).is_none_or(|theirs| {
            let own = (sides.start..=sides.end).map(|at| rim.points[at % rim.points.len()]);
            backward(&theirs, rim.points[sides.start]).take(sides.len() + 1).map(|it| it.0).eq(own)
        })
    }

    /// Cuts a leaf, and adds its pieces to the mesh. Lists an edge from each vertex at a wall.
    fn lay(&mut self, leaf @ (polygon, address): Leaf, rim: &[Vec2], vertices: &mut Vec<EdgeId>) {
        self.mesh.drop_outline(polygon);
        let Some(own) = self.leaf(leaf) else { return };
        if address == ROOT && own.occupants.is_empty() && rim.len() == own.region.corners.len() {
            self.patches.replace(polygon.index(), None);
            return vertices.extend(self.mesh.edge_ids(polygon));
        }
        let (pieces, mesh) = (pieces::cut(&self.navmesh, own, rim), &mut self.mesh);
        let slots: Vec<(PolygonId, EdgeId)> =
            pieces.list.iter().map(|_| mesh.take_slot()).collect();
        let rim = rim.iter().map(|&point| (point, None)).collect();
        let mut laid = Laid { pieces: Vec::with_capacity(slots.len()), rim };
        // Leaves' addresses are spread out, so that their pieces' ranks do not meet.
        let mut rank = (address - ROOT).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        for ((sides, area), &slot @ (piece, first)) in pieces.list.into_iter().zip(&slots) {
            let sides = &pieces.sides[sides];
            let (mut edges, mut bounds) = (Vec::with_capacity(sides.len()), Rect::at(sides[0].0));
            for (&(corner, border), id) in sides.iter().zip((first.0..).map(EdgeId)) {
                let mut edge = Edge::wall(corner, piece);
                match border {
                    Border::Wall => vertices.push(id),
                    Border::Rim(along) => laid.rim[along as usize].1 = Some(id),
                    Border::Piece { piece, side } => {
                        let (other, first) = slots[piece as usize];
                        edge.link(Some((EdgeId(first.0 + side), other)));
                    }
                }
                edges.push(edge);
                bounds = bounds.with(corner);
            }
            mesh.add_polygon(slot, Some(Origin { polygon, rank, area }), edges);
            laid.pieces.push((piece, bounds));
            rank = rank.wrapping_add(1);
        }
        self.change_patch(polygon, |it| it.leaf_mut(address).laid = Some(Arc::new(laid)));
    }

    /// Joins a leaf to its neighbours. Lists the edges of its rim that are left as walls, and its
    /// neighbours' vertices along it unless they are `laid` anew.
    fn stitch(&mut self, leaf: Leaf, rim: &Rim, laid: &[Leaf], vertices: &mut Vec<EdgeId>) {
        let Some(own) = self.laid_rim(leaf) else { return };
        let mut leads = Vec::from_iter(own.iter().map(|it| (it.1, None)));
        for (sides, other) in &rim.shared {
            let Some(theirs) = self.laid_rim(*other) else { continue };
            let is_old = laid.binary_search(other).is_err();
            let twins = backward(&theirs, rim.points[sides.start]).skip(1).map(|it| it.1);
            for (at, twin) in sides.clone().zip(twins) {
                leads[at].1 = twin;
                if let Some(twin) = twin.filter(|_| is_old) {
                    leads.push((Some(twin), own[at].1));
                    let next = self.mesh.next(twin);
                    vertices.extend((vertices.last() != Some(&next)).then_some(next));
                    vertices.push(twin);
                }
            }
        }
        for (edge, twin) in leads {
            let Some(edge) = edge else { continue };
            self.mesh.lead(edge, twin);
            vertices.extend(twin.is_none().then_some(edge));
        }
    }
}

/// Lists in turn the stretches that `side` shares with `leaves`: along their edge `twin`, or else
/// along a border inside their polygon.
fn divide<'a>(
    side @ [a, b]: [Vec2; 2],
    twin: Option<EdgeId>,
    leaves: &[(Leaf, &'a Patch)],
    stretches: &mut Vec<Stretch<'a>>,
) {
    // One coordinate orders the points along it with no rounding.
    let (step, bounds) = (b - a, Rect::of_line(side));
    let axis = usize::from(step.y.abs() > step.x.abs());
    let place = |point: Vec2| point.along(axis) * step.along(axis).signum();
    let is_in_line = |end: Vec2| end.along(1 - axis) == a.along(1 - axis);
    for &(leaf, patch) in leaves.iter().filter(|it| it.1.bounds.overlaps(&bounds)) {
        let is_across = |&([c, d], edge): &([Vec2; 2], _)| {
            edge == twin && (twin.is_some() || (is_in_line(c) && is_in_line(d)))
        };
        if let Some(([c, d], _)) = patch.region.sides().find(is_across) {
            let start = if place(d) > place(a) { d } else { a };
            let end = if place(c) < place(b) { c } else { b };
            stretches.extend(
                (place(start) < place(end)).then_some(([start, end], Some((leaf, Some(patch))))),
            );
        }
    }
    stretches.arrange_by(|one, other| place(one.0[0]).total_cmp(&place(other.0[0])));
}

/// A rim's entries, clockwise from the one at `start`. None if it has no such point.
fn backward<T>(rim: &[(Vec2, T)], start: Vec2) -> impl Iterator<Item = &(Vec2, T)> {
    let halves = rim.iter().position(|it| it.0 == start).map(|at| rim.split_at(at + 1));
    halves.into_iter().flat_map(|(before, after)| before.iter().rev().chain(after.iter().rev()))
}
