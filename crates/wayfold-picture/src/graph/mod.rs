//! The layer that shows a graph: its lanes, its nodes and their ids.

mod lanes;
mod layout;
mod names;
mod nodes;

use std::collections::BTreeSet;

use wayfold::{Edge, Graph, Point, Up};

use self::lanes::Lanes;
pub(crate) use self::lanes::{along, length};
use crate::Error;
use crate::changes::Changes;
use crate::numbers::{count, grouped};
use crate::page::Layer;
use crate::route::{Journey, draw_labels};
use crate::shapes::Position;
use crate::sight::InPlainSight;
use crate::subject::Theme;
use crate::view::{Extent, View};

/// Page units. Dots get a radius this large only where nodes stand well apart.
const MIN_APART: f64 = 2.0;

/// A graph, and where each of its nodes is drawn.
pub(crate) struct Plan<'a> {
    graph: &'a Graph,
    up: Up,
    points: Vec<Point>,
}

impl<'a> Plan<'a> {
    /// Nodes that have no positions are laid out, if they are few.
    pub(crate) fn new(graph: &'a Graph, up: Up) -> Result<Self, Error> {
        let points = match graph.nodes().len() {
            _ if graph.has_positions() => {
                graph.nodes().filter_map(|node| node.position()).collect()
            }
            nodes @ ..=layout::MAX_NODES => {
                let places = layout::arrange(nodes, graph.edges().map(|edge| [edge.from, edge.to]));
                let point = |[x, y]: Position| if up == Up::Y { [x, 0.0, y] } else { [x, y, 0.0] };
                places.into_iter().map(point).collect()
            }
            nodes => {
                return Err(Error::new(format!(
                    "the graph's {} nodes have no positions, and at most {} can be laid out for a \
                     picture; give them positions, such as a DIMACS .co file's",
                    grouped(nodes),
                    layout::MAX_NODES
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

pub(crate) fn draw(
    plan: &Plan<'_>,
    view: View,
    theme: Theme<'_>,
    changes: &Changes<'_>,
    journey: Option<&Journey<'_>>,
    layer: &mut Layer,
) {
    let places: Vec<Position> = plan.points.iter().map(|point| view.spot(*point).at).collect();
    let lanes = Lanes::new(plan, view);
    let radius = (lanes.usual_length() * 0.11).min(4.5);
    lanes.draw(radius, layer);
    let labels = changes.draw(&InPlainSight, layer);
    let (dots, widest) = match theme {
        Theme::Parts(..) => {
            (nodes::by_reach(plan.graph, &places, radius, view.pixel, layer), radius)
        }
        Theme::Search(explored) => {
            (nodes::by_stage(explored, &places, radius, view.pixel), nodes::touched_radius(radius))
        }
    };
    let mut route = Layer::default();
    let mut ends = Layer::default();
    let taken = draw_labels(journey, labels, view, &InPlainSight, &mut ends);
    let mut named = Vec::new();
    if let Some(journey) = journey {
        journey.draw_line(view, &InPlainSight, &mut route);
        let bends: BTreeSet<_> = plan.bends().map(|bend| bend.map(f64::to_bits)).collect();
        let arrows = |walk: &[Point]| {
            let route = Vec::from_iter(walk.iter().map(|it| view.spot(*it).at));
            lanes::route_arrows(&route, |at| bends.contains(&walk[at].map(f64::to_bits)), radius)
        };
        route.shapes.extend(journey.walks().map(arrows));
        named.extend(journey.named_nodes());
    }
    if radius >= MIN_APART || matches!(theme, Theme::Parts(..)) {
        let mut names = names::Names::new(view.frame, &lanes, &taken);
        layer.shapes.extend(names.place(plan.graph, &places, widest, &named));
    }
    let dots = Layer { shapes: dots, legend: Vec::new() };
    // Dots that stand well apart sit on the route. A crowd of them would bury it.
    for part in if radius >= MIN_APART { [route, dots] } else { [dots, route] } {
        layer.merge(part);
    }
    layer.merge(ends);
}
