//! The lanes and nodes of a graph that obstacles close.

use std::collections::BTreeMap;

use wayfold::{Edit, Filter, Obstacle, Place, Searcher};

use super::Changes;
use crate::graph_layout::GraphLayout;
use crate::labels::Label;
use crate::numbers::decimal;
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Shape, along, arrowhead, length};
use crate::style;

const WIDTH: f64 = 3.0;
const NODE_RADIUS: f64 = 8.0;

impl Changes<'_> {
    pub(super) fn draw_closures(&self, layout: &GraphLayout<'_>, layer: &mut Layer) -> Vec<Label> {
        if self.obstacle_count == 0 {
            return Vec::new();
        }
        let (closed, mut lanes) = (self.closed_edges(layout), Layer::default());
        for (&[from, to], edge) in
            closed.iter().flat_map(|(ends, all)| all.iter().map(move |it| (ends, it)))
        {
            let is_whole = !edge.bidirectional || closed.contains_key(&[to, from]);
            let colour = if edge.is_to_blame { style::FAULT } else { style::OBSTACLE };
            let name = if edge.is_to_blame { "closed lane in the way" } else { "closed lane" };
            let mut one = Layer::default();
            if is_whole {
                one.shapes.push(Shape::stroked(vec![edge.line.clone()], colour.pen(WIDTH)));
                one.explain(Swatch::Line(colour.pen(WIDTH)), name);
            } else {
                let (pen, size) = (colour.pen(WIDTH / 2.0), length(&edge.line).min(13.0));
                let (tip, heading) = along(&edge.line, 0.7);
                let head = arrowhead(tip, heading, size);
                one.shapes.extend([
                    Shape::stroked(vec![edge.line.clone()], pen),
                    Shape::filled(head, colour, None),
                ]);
                one.explain(Swatch::Arrow(pen), format!("{name}, in that direction"));
            }
            lanes.merge(one);
        }
        layer.merge(lanes);
        self.mark_places(layout, &closed, layer)
    }

    /// The engine is asked, since it alone knows what a solid covers.
    fn closed_edges(&self, layout: &GraphLayout<'_>) -> ClosedEdges {
        let Some(graph) = self.world.map().graph() else { return BTreeMap::new() };
        // A link between the ends of a closed lane would pass for it.
        let mut world = self.world.clone();
        let unlink: Vec<_> = world.links().map(|(id, _)| Edit::RemoveLink(id.to_owned())).collect();
        world.edit(&unlink).expect("these are the links that it has");

        let (mut searcher, mut filter, mut closed) =
            (Searcher::new(), Filter::default(), ClosedEdges::new());
        // Ids do not say which lane between two nodes is meant.
        let has_curves = layout.bends().next().is_some();
        for (number, edge) in graph.edges().enumerate() {
            let route: Vec<Place> = if has_curves {
                layout.points_of(number, edge).map(Place::from).collect()
            } else {
                [edge.from, edge.to]
                    .iter()
                    .filter_map(|&it| Some(graph.node(it)?.id().into()))
                    .collect()
            };
            filter.loaded = !edge.load_restriction.allows(false);
            let found = searcher.check_path(&world, route, &filter).ok().flatten();
            let Some(found) = found.filter(|it| !it.obstacles.is_empty()) else { continue };
            closed.entry([edge.from, edge.to]).or_default().push(ClosedEdge {
                line: layout.points_of(number, edge).map(|it| self.view.spot(it).at).collect(),
                bidirectional: edge.bidirectional,
                is_to_blame: found.obstacles.iter().any(|id| self.is_to_blame(id)),
            });
        }
        closed
    }

    /// Rings the closed nodes, and labels the obstacles that have no outline.
    fn mark_places(
        &self,
        layout: &GraphLayout<'_>,
        closed: &ClosedEdges,
        layer: &mut Layer,
    ) -> Vec<Label> {
        let place = |id: &str| Some(self.view.spot(layout.point_of(id)?).at);
        let labels = self.obstacles().filter_map(|(id, obstacle)| match &obstacle.shape {
            wayfold::Shape::Edge { from, to, .. } if obstacle.marks_lane() => {
                self.draw_mark(layout, id, obstacle, [from, to], layer)
            }
            wayfold::Shape::Edge { from, to, .. } => {
                let graph = self.world.map().graph()?;
                let [from, to] = [graph.find(from)?.index(), graph.find(to)?.index()];
                let edge = closed.get(&[from, to]).or(closed.get(&[to, from]))?.first()?;
                self.obstacle_label(id, None, along(&edge.line, 0.5).0, WIDTH)
            }
            wayfold::Shape::Node(node) => {
                let (centre, pen) = (place(node)?, self.colour(id, None).pen(WIDTH));
                let mut ring = Layer::default();
                ring.shapes.push(Shape::Disc {
                    centre,
                    radius: NODE_RADIUS,
                    fill: None,
                    stroke: Some(pen),
                });
                ring.explain(Swatch::Ring(style::OBSTACLE.pen(2.0)), "closed node");
                layer.merge(ring);
                self.obstacle_label(id, None, centre, NODE_RADIUS + WIDTH)
            }
            _ => None,
        });
        labels.collect()
    }

    /// A lane that has been given a cost or a speed, and a label that says which.
    fn draw_mark(
        &self,
        layout: &GraphLayout<'_>,
        id: &str,
        mark: &Obstacle,
        ends: [&str; 2],
        layer: &mut Layer,
    ) -> Option<Label> {
        let graph = self.world.map().graph()?;
        let [from, to] = [graph.find(ends[0])?.index(), graph.find(ends[1])?.index()];
        let mut edges = graph.edges().enumerate();
        let (number, edge) =
            edges.find(|(_, it)| [[it.from, it.to], [it.to, it.from]].contains(&[from, to]))?;
        let line: Line = layout.points_of(number, edge).map(|it| self.view.spot(it).at).collect();
        let (at, pen, mut one) =
            (along(&line, 0.5).0, style::MARK.pen(WIDTH).dashed(6.0, 5.0), Layer::default());
        one.shapes.push(Shape::stroked(vec![line], pen));
        one.explain(Swatch::Line(pen), "lane with another cost or speed");
        layer.merge(one);
        let cost = mark.cost.map(|cost| format!("cost {}", decimal(cost, 2)));
        let speed = mark.speed.map(|speed| format!("{} m/s", decimal(speed, 2)));
        let text = format!("{id}: {}", Vec::from_iter(cost.into_iter().chain(speed)).join(", "));
        Some(Label { text, colour: style::MARK, ..self.obstacle_label(id, None, at, WIDTH)? })
    }
}

/// By the numbers of their nodes.
type ClosedEdges = BTreeMap<[usize; 2], Vec<ClosedEdge>>;

struct ClosedEdge {
    line: Line,
    bidirectional: bool,
    is_to_blame: bool,
}
