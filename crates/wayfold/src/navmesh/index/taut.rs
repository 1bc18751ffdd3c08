//! Dijkstra's search over the corner graph, taking only taut turns.

use super::graph::Graph;
use crate::base::open_list::OpenList;
use crate::base::stamped::Stamped;
use crate::navmesh::mesh::{CornerId, NONE};
use crate::navmesh::search::{Score, ties};

/// A corner in a tree of shortest routes.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub(super) distance: f64,
    pub(super) corner: CornerId,
    /// The parent's place in the tree, or `NONE` for the root.
    pub(super) parent: u32,
    /// The unrolled bearing of the way back to the parent.
    pub(super) bearing: f32,
}

#[derive(Default)]
pub(super) struct TautSearch {
    open: OpenList,
    distances: Stamped<f64>,
    /// The parent and bearing that go with each distance.
    ways: Vec<(u32, f32)>,
}

impl TautSearch {
    /// The tree from `root`, parents first. It leaves out, and does not go on from, corners that
    /// `may_enter` refuses or that `is_needed` refuses at their distance.
    pub(super) fn grow(
        &mut self,
        graph: &Graph,
        root: CornerId,
        may_enter: impl Fn(CornerId) -> bool,
        is_needed: impl Fn(CornerId, f64) -> bool,
    ) -> Vec<Reached> {
        self.open.clear();
        self.distances.reset(graph.len());
        self.ways.resize(graph.len(), (NONE, 0.0));
        self.distances.set(root.index(), 0.0);
        let mut tree = vec![Reached { distance: 0.0, corner: root, parent: NONE, bearing: 0.0 }];
        self.relax(graph, graph.arcs(root).iter(), &tree, &may_enter);

        while let Some((distance, corner)) = self.open.pop() {
            let corner = CornerId(corner);
            if self.distances.get(corner.index()) == Some(distance) && is_needed(corner, distance) {
                let (parent, bearing) = self.ways[corner.index()];
                tree.push(Reached { distance, corner, parent, bearing });
                let before = tree[parent as usize].corner;
                self.relax(graph, graph.onward(before, corner, bearing), &tree, &may_enter);
            }
        }
        tree
    }

    /// Offers `arcs`, which leave the last corner of `tree`.
    #[inline]
    fn relax<'a>(
        &mut self,
        graph: &Graph,
        arcs: impl Iterator<Item = &'a super::graph::Arc>,
        tree: &[Reached],
        may_enter: &impl Fn(CornerId) -> bool,
    ) {
        let parent = tree.len() - 1;
        arcs.for_each(|arc| {
            let distance = tree[parent].distance + arc.length;
            if !may_enter(arc.target) {
                return;
            }
            let at = arc.target.index();
            let least = self.distances.get(at).unwrap_or(f64::INFINITY);
            let score = |parent: u32| score(graph, tree, parent, arc.target);
            if ties::is_cheaper(distance, least)
                || (!ties::is_cheaper(least, distance)
                    && arc.target != tree[0].corner
                    && score(parent as u32).beats(score(self.ways[at].0)))
            {
                self.distances.set(at, distance);
                self.ways[at] = (parent as u32, arc.arrival);
                if distance != least {
                    self.open.push(distance, arc.target.0);
                }
            }
        });
    }
}

/// That of the way to `corner` from the root, through a place in the tree.
#[cold]
fn score(graph: &Graph, tree: &[Reached], parent: u32, corner: CornerId) -> Score {
    let way = std::iter::successors(tree.get(parent as usize), |it| tree.get(it.parent as usize));
    let corners = [corner].into_iter().chain(way.map(|it| it.corner));
    Score::default().along(&graph.mesh, corners.map(|it| graph.mesh.corners.position(it)))
}
