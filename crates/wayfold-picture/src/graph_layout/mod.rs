//! Where a graph's nodes and edges are drawn, for every layer that shows something on them.

mod stress;

use wayfold::{Edge, Graph, Point, Up};

use crate::Error;
use crate::numbers::{count, grouped};
use crate::shapes::Position;
use crate::view::Extent;

/// A graph, and where each of its nodes is drawn.
pub(crate) struct GraphLayout<'a> {
    pub(crate) graph: &'a Graph,
    up: Up,
    pub(crate) points: Vec<Point>,
}

impl<'a> GraphLayout<'a> {
    /// Nodes that have no positions are laid out, if they are few.
    pub(crate) fn new(graph: &'a Graph, up: Up) -> Result<Self, Error> {
        let points = match graph.nodes().len() {
            _ if graph.has_positions() => {
                graph.nodes().filter_map(|node| node.position()).collect()
            }
            nodes @ ..=stress::MAX_NODES => {
                let places = stress::arrange(nodes, graph.edges().map(|edge| [edge.from, edge.to]));
                let point = |[x, y]: Position| if up == Up::Y { [x, 0.0, y] } else { [x, y, 0.0] };
                places.into_iter().map(point).collect()
            }
            nodes => {
                return Err(Error::new(format!(
                    "the graph's {} nodes have no positions, and at most {} can be laid out for a \
                     picture; give them positions, such as a DIMACS .co file's",
                    grouped(nodes),
                    stress::MAX_NODES
                )));
            }
        };
        Ok(Self { graph, up, points })
    }

    /// The line under the title.
    pub(crate) fn summary(&self) -> String {
        format!(
            "{} · {} · {}{}",
            count(self.graph.nodes().len(), "node"),
            count(self.graph.edges().len(), "edge"),
            count(self.graph.islands().len(), "island"),
            if self.graph.has_positions() { "" } else { " · no positions, so not to scale" },
        )
    }

    pub(crate) fn extent(&self) -> Extent {
        let places =
            self.points.iter().copied().chain(self.bends()).map(|point| self.up.plan(point));
        let extent = Extent::around(places);
        // Ids stand beside their nodes, so the outermost need room.
        extent.grown(extent.size()[0].max(extent.size()[1]) * 0.03)
    }

    /// Those of all its edges.
    pub(crate) fn bends(&self) -> impl Iterator<Item = Point> {
        (0..self.graph.edges().len()).flat_map(|edge| self.graph.bends(edge))
    }

    /// From end to end of the edge with this `number`.
    pub(crate) fn points_of(&self, number: usize, edge: Edge) -> impl Iterator<Item = Point> {
        let [from, to] = [edge.from, edge.to].map(|node| [self.points[node]]);
        from.into_iter().chain(self.graph.bends(number)).chain(to)
    }

    pub(crate) fn point_of(&self, id: &str) -> Option<Point> {
        self.graph.find(id).map(|node| self.points[node.index()])
    }
}
