//! The tiles of a mesh in a binary tree, which says where polygons are and which of them are joined.
//!
//! It forks on the bits of the tiles' codes, as a PATRICIA trie does (Morrison, 1968), so each node is a
//! rectangle of tiles, and the shape depends on the set of tiles alone. Nodes never change: an edit makes
//! new ones from its tiles up to the root.
//!
//! An island's *label* is its place in the tree. Its *number*, which callers see, goes by size.

use std::sync::Arc;

use super::borders::Placed;
use super::islands::{Island, Islands};
use super::tile::Tile;
use crate::base::features::ForPieces;
use crate::geometry::{Box3, Bvh};
use crate::navmesh::mesh::PolygonId;

#[derive(Clone, Default)]
pub(in crate::navmesh) struct Directory(Option<Arc<Node>>);

/// What two directories have in one place.
pub(super) type Rivals<'a> = [Option<&'a Arc<Tile>>; 2];

struct Node {
    /// That of its first tile.
    code: u64,
    /// The bit that its halves differ in, or 0 in a leaf.
    bit: u64,
    totals: Totals,
    islands: Islands,
    kind: Kind,
}

enum Kind {
    Leaf(Box<Placed>),
    Fork([Arc<Node>; 2]),
}

#[derive(Clone, Copy)]
pub(in crate::navmesh) struct Totals {
    /// Round the polygons.
    pub(in crate::navmesh) bounds: Box3,
    /// Round those and the floor edges.
    reach: Box3,
    pub(super) polygons: u32,
    /// A bit for each area that is used.
    areas: [u64; 4],
    pub(super) hash: u64,
    /// How many islands are closed, and the ground of the largest of them.
    closed: (u32, f64),
}

/// Finds polygons by place, as a [`Bvh`] does: in its own tree, or in those of the tiles.
pub(in crate::navmesh) struct PolygonBoxes(Bvh, ForPieces<Directory>);

impl Totals {
    const NONE: Self = Self {
        bounds: Box3::EMPTY,
        reach: Box3::EMPTY,
        polygons: 0,
        areas: [0; 4],
        hash: 0,
        closed: (0, 0.0),
    };

    fn of(Tile { navmesh, hash, .. }: &Tile) -> Self {
        let (bounds, mut areas) = (navmesh.polygon_boxes.bounds(), [0; 4]);
        navmesh.areas_used.iter().for_each(|&it| areas[usize::from(it / 64)] |= 1 << (it % 64));
        let (reach, polygons) = (bounds.union(navmesh.floor_edges.bounds()), navmesh.size() as u32);
        Self { bounds, reach, polygons, areas, hash: *hash, ..Self::NONE }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            bounds: self.bounds.union(other.bounds),
            reach: self.reach.union(other.reach),
            polygons: self.polygons + other.polygons,
            areas: [0, 1, 2, 3].map(|at| self.areas[at] | other.areas[at]),
            hash: self.hash.wrapping_add(other.hash),
            closed: (self.closed.0 + other.closed.0, self.closed.1.max(other.closed.1)),
        }
    }

    pub(super) fn areas_used(&self) -> Vec<u8> {
        (0..=u8::MAX).filter(|it| self.areas[usize::from(it / 64)] >> (it % 64) & 1 == 1).collect()
    }
}

impl Node {
    fn new(kind: Kind) -> Arc<Self> {
        let (code, bit, mut totals, islands) = match &kind {
            Kind::Leaf(it) => (it.tile.code, 0, Totals::of(&it.tile), Islands::of_tile(it)),
            Kind::Fork([a, b]) => (
                a.code,
                1 << (a.code ^ b.code).ilog2(),
                a.totals.plus(b.totals),
                Islands::of_halves([&a.islands, &b.islands]),
            ),
        };
        for island in islands.closed() {
            totals.closed = (totals.closed.0 + 1, totals.closed.1.max(island.ground));
        }
        Arc::new(Self { code, bit, totals, islands, kind })
    }

    /// `node` as the halves on either side of `bit`, above which its codes must agree.
    fn halves(node: Option<&Arc<Self>>, bit: u64) -> [Option<&Arc<Self>>; 2] {
        match node.map(|node| (node, &node.kind)) {
            Some((node, Kind::Fork(halves))) if node.bit == bit => halves.each_ref().map(Some),
            _ => [0, bit].map(|side| node.filter(|node| node.code & bit == side)),
        }
    }

    fn with(node: Option<&Arc<Self>>, changes: &mut [(u64, Option<Placed>)]) -> Option<Arc<Self>> {
        let (Some(first), Some(last)) = (changes.first(), changes.last()) else {
            return node.cloned();
        };
        let spread = (first.0 ^ last.0) | node.map_or(0, |it| (it.code ^ first.0) | it.bit);
        let Some(bit) = spread.checked_ilog2().map(|bit| 1 << bit) else {
            return changes[0].1.take().map(|placed| Self::new(Kind::Leaf(Box::new(placed))));
        };
        let [a, b] = Self::halves(node, bit);
        let (low, high) = changes.split_at_mut(changes.partition_point(|it| it.0 & bit == 0));
        match (Self::with(a, low), Self::with(b, high)) {
            (Some(a), Some(b)) => Some(Self::new(Kind::Fork([a, b]))),
            (a, b) => a.or(b),
        }
    }

    fn leaves<'a>(&'a self, is_wanted: &impl Fn(&Self) -> bool, visit: &mut dyn FnMut(&'a Placed)) {
        match &self.kind {
            _ if !is_wanted(self) => {}
            Kind::Leaf(placed) => visit(placed),
            Kind::Fork(halves) => halves.iter().for_each(|half| half.leaves(is_wanted, visit)),
        }
    }

    fn nearest(&self, region: &Box3, reach: &mut f64, visit: &mut dyn FnMut(u32) -> f64) {
        let distance = |node: &Self| node.totals.bounds.distance_squared(region);
        match &self.kind {
            // The margin keeps polygons that tie.
            _ if distance(self) > *reach * (1.0 + 1e-9) => {}
            Kind::Leaf(placed) => {
                placed.tile.navmesh.polygon_boxes.0.nearest(region, *reach, |it| {
                    *reach = visit(placed.polygons[it as usize].0);
                    *reach
                })
            }
            Kind::Fork([a, b]) => {
                for half in if distance(b) < distance(a) { [b, a] } else { [a, b] } {
                    half.nearest(region, reach, visit);
                }
            }
        }
    }

    /// The label of a tile's island, or its place among the open ones here. This node's labels start at
    /// `first`: its own, and then those of each half.
    fn label(&self, code: u64, island: u32, first: u32) -> Result<u32, u32> {
        let source = match &self.kind {
            Kind::Leaf(_) => island,
            Kind::Fork([a, b]) => {
                let first = first + self.islands.closed().len() as u32;
                let (half, first, before) = match code & self.bit {
                    0 => (a, first, 0),
                    _ => (b, first + a.totals.closed.0, a.islands.open),
                };
                match half.label(code, island, first) {
                    Ok(label) => return Ok(label),
                    Err(open) => before + open,
                }
            }
        };
        let at = self.islands.became[source as usize];
        at.checked_sub(self.islands.open).map(|closed| first + closed).ok_or(at)
    }

    fn island(&self, label: u32) -> &Island {
        let own = self.islands.closed();
        match (&self.kind, label.checked_sub(own.len() as u32)) {
            (Kind::Fork([a, _]), Some(label)) if label < a.totals.closed.0 => a.island(label),
            (Kind::Fork([a, b]), Some(label)) => b.island(label - a.totals.closed.0),
            _ => &own[label as usize],
        }
    }

    /// How many islands are larger than the one with this ground and label, or as large and earlier.
    fn islands_before(&self, rival @ (ground, label): (f64, u32), first: u32) -> u32 {
        if self.totals.closed.1 < ground {
            return 0;
        }
        let own = self.islands.closed();
        let wins = |(it, at): &(&Island, u32)| (it.ground, label) > (ground, *at);
        let (count, first) =
            (own.iter().zip(first..).filter(wins).count(), first + own.len() as u32);
        let Kind::Fork([a, b]) = &self.kind else { return count as u32 };
        count as u32
            + a.islands_before(rival, first)
            + b.islands_before(rival, first + a.totals.closed.0)
    }

    fn compare(nodes: [Option<&Arc<Self>>; 2], visit: &mut dyn FnMut(Rivals)) {
        let [a, b] = nodes.map(|node| node.map(|node| node.totals.hash));
        let codes = nodes[0].zip(nodes[1]).map_or(0, |(a, b)| a.code ^ b.code);
        let spread = nodes.iter().flatten().fold(codes, |bits, node| bits | node.bit);
        match spread.checked_ilog2() {
            _ if a == b => {}
            Some(bit) => {
                let [a, b] = nodes.map(|node| Self::halves(node, 1 << bit));
                (0..2).for_each(|side| Self::compare([a[side], b[side]], visit));
            }
            None => visit(nodes.map(|node| match &node?.kind {
                Kind::Leaf(placed) => Some(&placed.tile),
                Kind::Fork(_) => None,
            })),
        }
    }
}

impl Directory {
    /// With each of these tiles put in or taken out. They must be in the order of their codes.
    pub(super) fn with(&self, mut changes: Vec<(u64, Option<Placed>)>) -> Self {
        Self(Node::with(self.0.as_ref(), &mut changes))
    }

    pub(in crate::navmesh) fn totals(&self) -> &Totals {
        self.0.as_ref().map_or(&Totals::NONE, |root| &root.totals)
    }

    pub(super) fn get(&self, code: u64) -> Option<&Placed> {
        let mut node = self.0.as_ref()?;
        loop {
            match &node.kind {
                Kind::Leaf(placed) => return (node.code == code).then_some(placed),
                Kind::Fork(halves) => node = &halves[usize::from(code & node.bit != 0)],
            }
        }
    }

    /// In the order of their codes.
    pub(super) fn list(&self) -> Vec<&Placed> {
        let mut list = Vec::new();
        self.0.iter().for_each(|root| root.leaves(&|_| true, &mut |placed| list.push(placed)));
        list
    }

    /// Calls `visit` with each tile that may have a floor edge in `region`.
    pub(in crate::navmesh) fn near<'a>(&'a self, region: &Box3, visit: &mut dyn FnMut(&'a Tile)) {
        let is_near = |node: &Node| node.totals.reach.overlaps(region);
        self.0.iter().for_each(|root| root.leaves(&is_near, &mut |placed| visit(&placed.tile)));
    }

    #[inline(never)]
    fn overlapping(&self, region: &Box3, visit: &mut dyn FnMut(u32)) {
        let Some(root) = &self.0 else { return };
        root.leaves(&|node| node.totals.bounds.overlaps(region), &mut |placed| {
            let own = &placed.tile.navmesh.polygon_boxes.0;
            own.overlapping(region, |item| visit(placed.polygons[item as usize].0));
        });
    }

    /// How many polygons the tiles before this one have.
    pub(super) fn polygons_before(&self, code: u64) -> u32 {
        let (mut node, mut count) = (self.0.as_deref(), 0);
        while let Some(Node { kind: Kind::Fork([a, b]), bit, .. }) = node {
            count += if code & bit == 0 { 0 } else { a.totals.polygons };
            node = Some(if code & bit == 0 { a } else { b });
        }
        count
    }

    pub(super) fn polygon(&self, mut number: u32) -> Option<PolygonId> {
        let mut node = self.0.as_ref()?;
        loop {
            match &node.kind {
                Kind::Leaf(placed) => return placed.polygons.get(number as usize).copied(),
                Kind::Fork([a, _]) if number < a.totals.polygons => node = a,
                Kind::Fork([a, b]) => (node, number) = (b, number - a.totals.polygons),
            }
        }
    }

    /// That of the island that a tile's own polygon is on.
    pub(in crate::navmesh) fn label(&self, (tile, polygon): (&Tile, PolygonId)) -> u32 {
        let label = self.root().label(tile.code, tile.navmesh.island_of(polygon), 0);
        label.expect("no contact leads out of the whole mesh")
    }

    pub(in crate::navmesh) fn island(&self, label: u32) -> &Island {
        self.root().island(label)
    }

    pub(in crate::navmesh) fn island_number(&self, label: u32) -> u32 {
        self.root().islands_before((self.island(label).ground, label), 0)
    }

    /// Calls `visit` with what each has, in every place where their tiles differ.
    pub(super) fn compare(&self, other: &Self, visit: &mut dyn FnMut(Rivals)) {
        Node::compare([self.0.as_ref(), other.0.as_ref()], visit);
    }

    pub(super) fn differences(&self, other: &Self) -> Vec<Box3> {
        let mut boxes = Vec::new();
        self.compare(other, &mut |tiles| {
            let reaches = tiles.into_iter().flatten().map(|tile| Totals::of(tile).reach);
            boxes.push(reaches.fold(Box3::EMPTY, Box3::union));
        });
        boxes.retain(|it| *it != Box3::EMPTY);
        boxes
    }

    fn root(&self) -> &Node {
        self.0.as_ref().expect("a mesh has polygons")
    }
}

impl PolygonBoxes {
    pub(in crate::navmesh) fn new(boxes: &[Box3]) -> Self {
        Self(Bvh::new(boxes), ForPieces::default())
    }

    pub(super) fn of_tiles(tiles: &Directory) -> Self {
        Self(Bvh::new(&[]), ForPieces::new(tiles.clone()))
    }

    pub(in crate::navmesh) fn bounds(&self) -> Box3 {
        self.1.get().map_or(self.0.bounds(), |tiles| tiles.totals().bounds)
    }

    #[inline]
    pub(in crate::navmesh) fn overlapping(&self, region: &Box3, mut visit: impl FnMut(u32)) {
        match self.1.get() {
            Some(tiles) => tiles.overlapping(region, &mut visit),
            None => self.0.overlapping(region, visit),
        }
    }

    pub(in crate::navmesh) fn nearest(
        &self,
        region: &Box3,
        mut reach: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        match self.1.get() {
            Some(tiles) => tiles.root().nearest(region, &mut reach, &mut visit),
            None => self.0.nearest(region, reach, visit),
        }
    }
}
