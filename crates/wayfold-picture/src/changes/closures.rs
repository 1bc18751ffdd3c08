//! The lanes and nodes of a graph that obstacles close.

use std::collections::BTreeMap;

use wayfold::{Edit, Filter, Searcher};

use super::Changes;
use crate::graph::Plan;
use crate::page::{Layer, Swatch};
use crate::route::Label;
use crate::shapes::{Position, Shape, arrowhead, direction, distance};
use crate::style;

const WIDTH: f64 = 3.0;
const NODE_RADIUS: f64 = 8.0;

impl Changes<'_> {
    pub(super) fn draw_closures(&self, plan: &Plan<'_>, layer: &mut Layer) -> Vec<Label> {
        if self.obstacle_count == 0 {
            return Vec::new();
        }
        let (closed, mut lanes) = (self.closed_edges(), Layer::default());
        for (&[from, to], edge) in &closed {
            let is_whole = !edge.bidirectional || closed.contains_key(&[to, from]);
            let colour = if edge.is_to_blame { style::FAULT } else { style::OBSTACLE };
            let ends = [from, to].map(|node| self.view.spot(plan.point(node)).at);
            let name = if edge.is_to_blame { "closed lane in the way" } else { "closed lane" };
            let mut one = Layer::default();
            if is_whole {
                one.shapes.push(Shape::stroked(vec![ends.to_vec()], colour.pen(WIDTH)));
                one.explain(Swatch::Line(colour.pen(WIDTH)), name);
            } else {
                let (pen, size) = (colour.pen(WIDTH / 2.0), distance(ends[0], ends[1]).min(13.0));
                let head = arrowhead(between(ends, 0.7), direction(ends[0], ends[1]), size);
                one.shapes.extend([
                    Shape::stroked(vec![ends.to_vec()], pen),
                    Shape::filled(head, colour, None),
                ]);
                one.explain(Swatch::Arrow(pen), format!("{name}, in that direction"));
            }
            lanes.merge(one);
        }
        layer.merge(lanes);
        self.mark_places(plan, layer)
    }

    /// By the numbers of their nodes. The engine is asked, since it alone knows what a solid covers.
    fn closed_edges(&self) -> BTreeMap<[usize; 2], ClosedEdge> {
        let Some(graph) = self.world.map().graph() else { return BTreeMap::new() };
        // A link between the ends of a closed lane would pass for it.
        let mut world = self.world.clone();
        let unlink: Vec<_> = world.links().map(|(id, _)| Edit::RemoveLink(id.to_owned())).collect();
        world.edit(&unlink).expect("these are the links that it has");

        let (mut searcher, filter) = (Searcher::new(), Filter::default());
        let closed = graph.edges().filter_map(|edge| {
            let ids = [graph.node(edge.from)?.id(), graph.node(edge.to)?.id()];
            let obstacles = searcher.check_path(&world, ids, &filter).ok()??.obstacles;
            let is_to_blame = obstacles.iter().any(|id| self.is_to_blame(id));
            let closed = ClosedEdge { bidirectional: edge.bidirectional, is_to_blame };
            (!obstacles.is_empty()).then_some(([edge.from, edge.to], closed))
        });
        closed.collect()
    }

    /// Rings the closed nodes, and labels the obstacles that have no outline.
    fn mark_places(&self, plan: &Plan<'_>, layer: &mut Layer) -> Vec<Label> {
        let place = |id: &str| Some(self.view.spot(plan.point_of(id)?).at);
        let labels = self.world.obstacles().filter_map(|(id, obstacle)| match &obstacle.shape {
            wayfold::Shape::Edge { from, to, .. } => {
                self.obstacle_label(id, None, between([place(from)?, place(to)?], 0.5), WIDTH)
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
}

struct ClosedEdge {
    bidirectional: bool,
    is_to_blame: bool,
}

fn between([from, to]: [Position; 2], share: f64) -> Position {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}
