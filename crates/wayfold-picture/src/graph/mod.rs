//! The layer that shows a graph: its lanes, its nodes and their ids.

mod lanes;
mod names;
mod nodes;

use std::collections::BTreeSet;

use wayfold::Point;

use self::lanes::Lanes;
use crate::changes::Changes;
use crate::graph_layout::GraphLayout;
use crate::page::Layer;
use crate::route::{DrawnRoute, draw_labels};
use crate::shapes::Position;
use crate::sight::InPlainSight;
use crate::theme::Theme;
use crate::view::View;

/// Page units. Dots get a radius this large only where nodes stand well apart.
const MIN_APART: f64 = 2.0;

pub(crate) fn draw(
    layout: &GraphLayout<'_>,
    view: View,
    theme: Theme<'_>,
    changes: &Changes<'_>,
    drawn_route: Option<&DrawnRoute<'_>>,
    layer: &mut Layer,
) {
    let places: Vec<Position> = layout.points.iter().map(|point| view.spot(*point).at).collect();
    let lanes = Lanes::new(layout, view);
    let radius = (lanes.usual_length() * 0.11).min(4.5);
    lanes.draw(radius, layer);
    let labels = changes.draw(&InPlainSight, layer);
    let (dots, widest) = match theme {
        Theme::Parts(..) => {
            (nodes::by_reach(layout.graph, &places, radius, view.pixel, layer), radius)
        }
        Theme::Search(explored) => {
            (nodes::by_stage(explored, &places, radius, view.pixel), nodes::touched_radius(radius))
        }
    };
    let mut route = Layer::default();
    let mut ends = Layer::default();
    let taken = draw_labels(drawn_route, labels, view, &InPlainSight, &mut ends);
    let mut named = Vec::new();
    if let Some(drawn_route) = drawn_route {
        drawn_route.draw_line(view, &InPlainSight, &mut route);
        let bends: BTreeSet<_> = layout.bends().map(|bend| bend.map(f64::to_bits)).collect();
        let arrows = |walk: &[Point]| {
            let route = Vec::from_iter(walk.iter().map(|it| view.spot(*it).at));
            lanes::route_arrows(&route, |at| bends.contains(&walk[at].map(f64::to_bits)), radius)
        };
        route.shapes.extend(drawn_route.walks().map(arrows));
        named.extend(drawn_route.named_nodes());
    }
    if radius >= MIN_APART || matches!(theme, Theme::Parts(..)) {
        let mut names = names::Names::new(view.frame, &lanes, &taken);
        layer.shapes.extend(names.place(layout.graph, &places, widest, &named));
    }
    let dots = Layer { shapes: dots, legend: Vec::new() };
    // Dots that stand well apart sit on the route. A crowd of them would bury it.
    for part in if radius >= MIN_APART { [route, dots] } else { [dots, route] } {
        layer.merge(part);
    }
    layer.merge(ends);
}
