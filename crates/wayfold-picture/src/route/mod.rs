//! The layer that shows a query and its answer: the route, or the reason that there is none.

mod ends;

use wayfold::{Path, Point, Query, Reason, Route, Up};

use self::ends::End;
use crate::changes;
use crate::graph_layout::GraphLayout;
use crate::labels::{Label, Labels};
use crate::numbers::{self, count, decimal};
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Position, Rectangle, Shape, distance};
use crate::sight::{Sample, Sight, Stretches};
use crate::style::{self, Colour, Stroke};
use crate::view::{Extent, View};

const ROUTE: Stroke = style::ROUTE.pen(3.0);
const HIDDEN_ROUTE: Stroke = style::ROUTE.pen(2.2).dashed(4.0, 5.5);
/// Under the route, to lift it off walls and dark ground.
const CASING: Stroke = style::PAPER.faded(225).pen(5.4);
const GAP: Stroke = style::FAULT.pen(2.6);
const SHORTFALL: Stroke = style::FAULT.pen(1.8).dashed(3.0, 4.5);

/// A difference of less than this does not show in a caption.
const UNPRINTED: f64 = 0.005;

/// A query and its answer, ready to draw.
pub(crate) struct DrawnRoute<'a> {
    route: &'a Route,
    /// The route's points or, on a graph that has no positions, where its nodes are drawn.
    points: Vec<Point>,
    /// Whether its cost says more than its length does.
    is_weighted: bool,
    stops: usize,
    ends: Vec<End>,
}

impl<'a> DrawnRoute<'a> {
    pub(crate) fn new(
        query: &Query,
        route: &'a Route,
        graph: Option<&GraphLayout<'_>>,
        up: Up,
        ground: Extent,
    ) -> Self {
        let points = route.path().map_or_else(Vec::new, |path| match graph {
            Some(graph) if path.points.is_empty() => {
                path.nodes.iter().filter_map(|id| graph.point_of(id)).collect()
            }
            _ => path.points.clone(),
        });
        let ends = ends::of(query, route, &points, graph, up, ground);
        let leg = |ends: &[Point]| distance(up.plan(ends[0]), up.plan(ends[1]));
        let in_plan: f64 = points.windows(2).map(leg).sum();
        let differs = route.path().is_some_and(|path| (path.cost - in_plan).abs() > UNPRINTED);
        let is_weighted = graph.is_some() || !query.area_costs.is_empty() || differs;
        Self { route, points, is_weighted, stops: query.via.len(), ends }
    }

    /// The ids of the nodes that its ends are at.
    pub(crate) fn named_nodes(&self) -> impl Iterator<Item = &str> {
        self.ends.iter().filter_map(|end| end.id.as_deref())
    }

    /// The places in the plan axes that the picture must take in.
    pub(crate) fn positions(&self) -> impl Iterator<Item = [f64; 2]> {
        self.ends.iter().map(|end| end.plan)
    }

    /// The answer in words.
    pub(crate) fn caption(&self) -> (String, Colour) {
        let length = |path: &Path| {
            let [metres, cost] = [path.length, path.cost].map(|value| decimal(value, 2));
            match path.points.len() {
                0 => format!("{} at a cost of {cost}", count(path.nodes.len(), "node")),
                _ if self.is_weighted => format!("{metres} m at a cost of {cost}"),
                _ => format!("{metres} m"),
            }
        };
        match self.route {
            Route::Complete(path) if self.stops == 0 => {
                (format!("Route of {}", length(path)), style::ROUTE)
            }
            Route::Complete(path) => {
                let stops = count(self.stops, "stop");
                (format!("Route of {} through {stops}", length(path)), style::ROUTE)
            }
            Route::Partial(path, reason) => {
                (format!("Partial route of {}: {reason}", length(path)), style::FAULT)
            }
            Route::Unreachable(reason) => (format!("No route: {reason}"), style::FAULT),
        }
    }

    pub(crate) fn route(&self) -> &'a Route {
        self.route
    }

    /// The runs of points between its links.
    pub(crate) fn walks(&self) -> impl Iterator<Item = &[Point]> {
        let ends = self.link_starts().map(|start| start + 1).chain([self.points.len()]);
        ends.scan(0, |start, end| self.points.get(std::mem::replace(start, end)..end))
    }

    fn link_starts(&self) -> impl Iterator<Item = usize> {
        self.route.path().into_iter().flat_map(|path| &path.links).map(|leg| leg.point)
    }

    /// Where its points are on the page.
    fn line(&self, view: View) -> Line {
        self.points.iter().map(|point| view.spot(*point).at).collect()
    }

    pub(crate) fn draw_line(&self, view: View, sight: &impl Sight, layer: &mut Layer) {
        draw_path(self.walks(), view, sight, layer);
        let line = self.line(view);
        let legs = self.link_starts().filter_map(|start| line.get(start..)?.first_chunk().copied());
        changes::draw_taken(&legs.collect::<Vec<_>>(), layer);
    }

    /// Draws all but the line, and gives the labels that it wants.
    fn draw_ends(
        &self,
        view: View,
        sight: &impl Sight,
        labels: &mut Labels,
        layer: &mut Layer,
    ) -> Vec<Label> {
        labels.avoid(&self.line(view));
        self.draw_shortfall(view, labels, layer);
        let gap = self.draw_gap(view, labels, layer).or_else(|| self.draw_misfit(view, layer));
        // The start goes on top, where a stop or the goal is in the same place.
        layer.shapes.extend(self.ends.iter().rev().flat_map(|end| end.marker(view)));
        let sample = |end: &End| Sample { spot: end.spot(view), along: [1.0, 0.0] };
        let hidden = sight.hidden(&self.ends.iter().map(sample).collect::<Vec<_>>());
        let ends = self
            .ends
            .iter()
            .zip(hidden)
            .filter_map(|(end, hidden)| end.label(view, hidden.then(|| sight.hidden_means())));
        ends.chain(gap).collect()
    }

    /// The line from the end that was not reached to where the map, or the partial route, ends.
    fn draw_shortfall(&self, view: View, labels: &mut Labels, layer: &mut Layer) {
        let Some((end, nearest)) = self.ends.iter().find_map(|end| Some((end, end.nearest?)))
        else {
            return;
        };
        let line = vec![view.spot(nearest).at, view.position(end.plan)];
        labels.avoid(&line);
        let dot = ring(line[0], 3.2, Some(style::PAPER));
        layer.shapes.extend([Shape::stroked(vec![line], SHORTFALL), dot]);
        let label = match self.route {
            Route::Partial(..) => "not reached",
            _ => "to the nearest walkable point",
        };
        layer.explain(Swatch::Line(SHORTFALL), label);
    }

    /// Where the agent's shape stops it.
    fn draw_misfit(&self, view: View, layer: &mut Layer) -> Option<Label> {
        let reason = self.route.reason()?;
        let at = view.spot(reason.point()?).at;
        layer.shapes.push(ring(at, 11.0, None));
        Some(Label {
            at,
            clearance: 12.0,
            text: reason.code().replace('_', " "),
            colour: style::FAULT,
        })
    }

    /// Where two islands come closest. It is ringed, since it is often too short to see.
    fn draw_gap(&self, view: View, labels: &mut Labels, layer: &mut Layer) -> Option<Label> {
        let Reason::Disconnected(islands) = self.route.reason()? else { return None };
        let gap = islands.gap?;
        let [from, to] = [gap.from, gap.to].map(|end| view.spot(end));
        let middle = from.towards(to, 0.5).at;
        let line: Line = vec![from.at, to.at];
        labels.avoid(&line);
        layer.shapes.extend([CASING, GAP].map(|pen| Shape::stroked(vec![line.clone()], pen)));
        let clearance = if distance(from.at, to.at) < 14.0 {
            layer.shapes.push(ring(middle, 11.0, None));
            layer.explain(Swatch::Ring(GAP), "where the islands come closest");
            12.0
        } else {
            layer.shapes.extend(line.iter().map(|end| ring(*end, 3.2, Some(style::PAPER))));
            layer.explain(Swatch::Line(GAP), "where the islands come closest");
            8.0
        };
        let text = match gap.distance {
            0.0 => "not joined".to_owned(),
            metres if (to.height - from.height).abs() * view.scale > distance(from.at, to.at) => {
                format!("gap of {}, mostly in height", numbers::distance(metres))
            }
            metres => format!("gap of {}", numbers::distance(metres)),
        };
        Some(Label { at: middle, clearance, text, colour: style::FAULT })
    }
}

/// Draws the route's markers and labels, and then `others`. It gives the room that they take.
pub(crate) fn draw_labels(
    drawn_route: Option<&DrawnRoute<'_>>,
    others: Vec<Label>,
    view: View,
    sight: &impl Sight,
    layer: &mut Layer,
) -> Vec<Rectangle> {
    let mut labels = Labels::new(view.frame);
    let mut all =
        drawn_route.map_or_else(Vec::new, |it| it.draw_ends(view, sight, &mut labels, layer));
    all.extend(others);
    layer.shapes.extend(labels.place(all));
    labels.into_taken()
}

fn draw_path<'p>(
    walks: impl Iterator<Item = &'p [Point]>,
    view: View,
    sight: &impl Sight,
    layer: &mut Layer,
) {
    let spots = |walk: &[Point]| Vec::from_iter(walk.iter().map(|point| view.spot(*point)));
    let stretches =
        Stretches::of(&Vec::from_iter(walks.map(spots)), |samples| sight.hidden(samples));
    if !stretches.seen.is_empty() {
        layer.explain(Swatch::Line(ROUTE), "route");
    }
    if !stretches.hidden.is_empty() {
        layer.explain(Swatch::Line(HIDDEN_ROUTE), format!("route {}", sight.hidden_means()));
    }
    layer.shapes.extend([
        Shape::stroked(stretches.hidden.clone(), style::PAPER.faded(120).pen(5.0)),
        Shape::stroked(stretches.hidden, HIDDEN_ROUTE),
        Shape::stroked(stretches.seen.clone(), CASING),
        Shape::stroked(stretches.seen, ROUTE),
    ]);
}

fn ring(centre: Position, radius: f64, fill: Option<Colour>) -> Shape {
    Shape::Disc { centre, radius, fill, stroke: Some(style::FAULT.pen(2.0)) }
}
