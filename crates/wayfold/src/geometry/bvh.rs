//! A static bounding volume hierarchy: which items are near a place.
//!
//! Nodes are stored in depth-first order, so a search for overlaps is one forward scan with skips.
//! Callers break ties by item, so no answer depends on the shape of the tree.

use super::{Bounds, Spot, Up, Vec2};

/// A box along the plan axes and height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Box3 {
    pub(crate) min: [f64; 3],
    pub(crate) max: [f64; 3],
}

impl Box3 {
    pub(crate) const EMPTY: Self = Self { min: [f64::INFINITY; 3], max: [f64::NEG_INFINITY; 3] };

    pub(crate) fn at(spot: Spot) -> Self {
        let corner = [spot.plan.x, spot.plan.y, spot.height];
        Self { min: corner, max: corner }
    }

    pub(crate) fn around(spots: impl IntoIterator<Item = Spot>) -> Self {
        spots.into_iter().map(Self::at).fold(Self::EMPTY, Self::union)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            min: [0, 1, 2].map(|axis| self.min[axis].min(other.min[axis])),
            max: [0, 1, 2].map(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub(crate) fn grown(self, aside: f64, below: f64, above: f64) -> Self {
        Self {
            min: [self.min[0] - aside, self.min[1] - aside, self.min[2] - below],
            max: [self.max[0] + aside, self.max[1] + aside, self.max[2] + above],
        }
    }

    pub(crate) fn bounds(self, up: Up) -> Bounds {
        let point = |[x, y, height]: [f64; 3]| up.point(Spot { plan: Vec2::new(x, y), height });
        Bounds { min: point(self.min), max: point(self.max) }
    }

    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        let all_within = |[a, b, c]: [f64; 3], [x, y, z]: [f64; 3]| (a <= x) & (b <= y) & (c <= z);
        all_within(self.min, other.max) & all_within(other.min, self.max)
    }

    pub(crate) fn distance_squared(&self, other: &Self) -> f64 {
        let gap = |axis: usize| {
            (self.min[axis] - other.max[axis]).max(other.min[axis] - self.max[axis]).max(0.0)
        };
        gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2)
    }
}

#[derive(Clone, Copy)]
struct Node {
    bounds: Box3,
    /// How many nodes the subtree has; 1 for a leaf.
    size: u32,
    item: u32,
}

pub(crate) struct Bvh {
    nodes: Vec<Node>,
}

impl Bvh {
    /// A tree whose items are the indices of `boxes`.
    pub(crate) fn new(boxes: &[Box3]) -> Self {
        let centre = |item: &Box3| [0, 1, 2].map(|axis| item.min[axis] + item.max[axis]);
        let mut items: Vec<([f64; 3], u32)> = boxes.iter().map(centre).zip(0..).collect();
        let mut tree = Self { nodes: Vec::with_capacity(2 * boxes.len()) };
        if !items.is_empty() {
            tree.add_subtree(&mut items, boxes);
        }
        tree
    }

    /// A box round all items.
    pub(crate) fn bounds(&self) -> Box3 {
        self.nodes.first().map_or(Box3::EMPTY, |root| root.bounds)
    }

    fn add_subtree(&mut self, items: &mut [([f64; 3], u32)], boxes: &[Box3]) -> Box3 {
        let (at, item) = (self.nodes.len(), items[0].1);
        let size = 2 * items.len() as u32 - 1;
        self.nodes.push(Node { bounds: boxes[item as usize], size, item });
        if items.len() > 1 {
            let spread = items.iter().fold(Box3::EMPTY, |all, &(centre, _)| {
                all.union(Box3 { min: centre, max: centre })
            });
            let extent = |axis: usize| spread.max[axis] - spread.min[axis];
            let axis = (0..3).max_by(|&a, &b| extent(a).total_cmp(&extent(b))).unwrap_or(0);
            let half = items.len() / 2;
            items.select_nth_unstable_by(half, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            let (low, high) = items.split_at_mut(half);
            self.nodes[at].bounds =
                self.add_subtree(low, boxes).union(self.add_subtree(high, boxes));
        }
        self.nodes[at].bounds
    }

    /// Calls `visit` with each item whose box touches `region`.
    #[inline]
    pub(crate) fn overlapping(&self, region: &Box3, mut visit: impl FnMut(u32)) {
        let mut at = 0;
        while let Some(node) = self.nodes.get(at) {
            if !node.bounds.overlaps(region) {
                at += node.size as usize;
                continue;
            }
            if node.size == 1 {
                visit(node.item);
            }
            at += 1;
        }
    }

    /// Calls `visit` with each item whose box is within `reach` (a squared distance) of `region`,
    /// near ones first. `visit` returns the new reach.
    pub(crate) fn nearest(&self, region: &Box3, mut reach: f64, mut visit: impl FnMut(u32) -> f64) {
        if !self.nodes.is_empty() {
            self.descend(0, region, &mut reach, &mut visit);
        }
    }

    fn descend(
        &self,
        at: usize,
        region: &Box3,
        reach: &mut f64,
        visit: &mut dyn FnMut(u32) -> f64,
    ) {
        if self.nodes[at].size == 1 {
            *reach = visit(self.nodes[at].item);
            return;
        }
        let mut children = [at + 1, at + 1 + self.nodes[at + 1].size as usize]
            .map(|child| (self.nodes[child].bounds.distance_squared(region), child));
        if children[1].0 < children[0].0 {
            children.reverse();
        }
        for (distance, child) in children {
            // The margin keeps items that tie, so that the tree's shape cannot pick among them.
            if distance <= *reach * (1.0 + 1e-9) {
                self.descend(child, region, reach, visit);
            }
        }
    }
}
