//! A graph's edges as lines: one a lane, with an arrow if it is one-way.

use wayfold::LoadRestriction;

use crate::graph_layout::GraphLayout;
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Position, Shape, along, arrowhead, length, segments};
use crate::style::{self, Colour};
use crate::view::View;

/// With more lanes than this, those that fall on the same pixels are drawn once.
const MAX_EXACT_LANES: usize = 20_000;
/// Page units. A shorter lane has no room for an arrow.
const MIN_ARROWED: f64 = 9.0;
/// How far along its lane an arrow is: past the middle, so that two lanes that cross at their
/// middles keep their arrows apart.
const ARROW_AT: f64 = 0.55;
const RESTRICTIONS: [(LoadRestriction, Colour, &str); 2] = [
    (LoadRestriction::OnlyLoaded, style::ONLY_LOADED, "only loaded"),
    (LoadRestriction::OnlyUnloaded, style::ONLY_UNLOADED, "only unloaded"),
];

pub(super) struct Lanes {
    two_way: Vec<Line>,
    one_way: Vec<Line>,
    /// The edges that are not for all vehicles.
    restricted: Vec<(LoadRestriction, Line)>,
    /// The nodes with an edge to themselves that has no shape.
    loops: Vec<Position>,
    usual_length: f64,
}

impl Lanes {
    pub(super) fn new(layout: &GraphLayout<'_>, view: View) -> Self {
        let (mut two_way, mut one_way, mut loops) = (Vec::new(), Vec::new(), Vec::new());
        let mut restricted = Vec::new();
        for (number, edge) in layout.graph.edges().enumerate() {
            let line: Line = layout.points_of(number, edge).map(|it| view.spot(it).at).collect();
            if edge.from == edge.to && line.len() == 2 {
                loops.push(line[0]);
                continue;
            }
            if edge.load_restriction != LoadRestriction::Unrestricted {
                restricted.push((edge.load_restriction, line.clone()));
            }
            if !edge.bidirectional {
                one_way.push(line);
            } else if edge.from < edge.to {
                two_way.push(line);
            }
        }
        let mut lengths: Vec<f64> = two_way.iter().chain(&one_way).map(|it| length(it)).collect();
        let usual_length = match lengths.len() {
            0 => f64::INFINITY,
            count => *lengths.select_nth_unstable_by(count / 2, f64::total_cmp).1,
        };
        if lengths.len() > MAX_EXACT_LANES {
            [two_way, one_way] = [two_way, one_way].map(|lanes| thinned(&lanes, view.pixel));
        }
        Self { two_way, one_way, restricted, loops, usual_length }
    }

    /// The median, in page units. It says how fine the drawing must be.
    pub(super) fn usual_length(&self) -> f64 {
        self.usual_length
    }

    /// The straight parts of all of them.
    pub(super) fn all(&self) -> impl Iterator<Item = [Position; 2]> {
        self.two_way.iter().chain(&self.one_way).flat_map(|line| segments(line))
    }

    /// Draws them to suit nodes of this radius.
    pub(super) fn draw(&self, radius: f64, layer: &mut Layer) {
        let width = (radius * 0.4).clamp(0.5, 1.5);
        layer.shapes.extend([
            Shape::stroked(self.two_way.clone(), style::TWO_WAY.pen(width * 1.3)),
            Shape::stroked(self.one_way.clone(), style::ONE_WAY.pen(width)),
            arrows(&self.one_way, radius, style::ONE_WAY),
        ]);
        if !self.two_way.is_empty() {
            layer.explain(Swatch::Line(style::TWO_WAY.pen(2.0)), "two-way");
        }
        if !self.one_way.is_empty() {
            layer.explain(Swatch::Arrow(style::ONE_WAY.pen(1.5)), "one-way");
        }
        for (restriction, colour, name) in RESTRICTIONS {
            let edges = self.restricted.iter().filter(|it| it.0 == restriction);
            let lines: Vec<Line> = edges.map(|it| it.1.clone()).collect();
            if !lines.is_empty() {
                let heads = arrows(&lines, radius, colour);
                layer.shapes.extend([Shape::stroked(lines, colour.pen(width * 1.3)), heads]);
                layer.explain(Swatch::Arrow(colour.pen(1.5)), name);
            }
        }
        if self.usual_length >= MIN_ARROWED && !self.loops.is_empty() {
            let (radius, pen) = (radius * 1.6, style::ONE_WAY.pen(width));
            let ring = |[x, y]: &Position| Shape::Disc {
                centre: [*x, y - radius],
                radius,
                fill: None,
                stroke: Some(pen),
            };
            layer.shapes.extend(self.loops.iter().map(ring));
            layer.explain(Swatch::Ring(pen), "loop");
        }
    }
}

/// Arrows along a route, large enough to cover those of the lanes under it. `is_bend` tells
/// the points that are inside a curved lane, which gets one arrow in all.
pub(super) fn route_arrows(
    route: &[Position],
    is_bend: impl Fn(usize) -> bool,
    radius: f64,
) -> Shape {
    let ends: Vec<usize> =
        (0..route.len()).filter(|&at| at == 0 || at + 1 == route.len() || !is_bend(at)).collect();
    let legs = ends.windows(2).map(|ends| &route[ends[0]..=ends[1]]);
    let roomy = legs.filter(|leg| length(leg) >= 2.0 * MIN_ARROWED);
    let lines = roomy.filter_map(|leg| arrow(leg, radius)).collect();
    Shape::Path { lines, fill: Some(style::ROUTE), stroke: Some(style::ROUTE.pen(2.0)) }
}

fn arrows(lines: &[Line], radius: f64, colour: Colour) -> Shape {
    let lines = lines.iter().filter_map(|line| arrow(line, radius)).collect();
    Shape::Path { lines, fill: Some(colour), stroke: None }
}

fn arrow(line: &[Position], radius: f64) -> Option<Line> {
    let length = Some(length(line)).filter(|&length| length >= MIN_ARROWED)?;
    let size = (radius * 2.4).clamp(5.0, 10.0).min(length * 0.5);
    let (middle, heading) = along(line, ARROW_AT);
    Some(arrowhead([0, 1].map(|axis| middle[axis] + heading[axis] * size / 2.0), heading, size))
}

/// The lanes' straight parts with their ends moved to whole pixels, and without repeats. Roads stay
/// joined, since lanes that share a node move together.
fn thinned(lanes: &[Line], pixel: f64) -> Vec<Line> {
    let snap =
        |ends: [Position; 2]| ends.map(|end| end.map(|value| (value / pixel).round() as i32));
    let parts = lanes.iter().flat_map(|line| segments(line));
    let mut parts: Vec<_> = parts.map(snap).filter(|[from, to]| from != to).collect();
    parts.sort_unstable();
    parts.dedup();
    let unsnap = |ends: [[i32; 2]; 2]| ends.map(|end| end.map(|value| f64::from(value) * pixel));
    parts.into_iter().map(|ends| unsnap(ends).to_vec()).collect()
}
