//! A graph's edges as lines: one a pair of nodes, with an arrow if it is one-way.

use wayfold::Graph;

use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Position, Shape, arrowhead, direction, distance};
use crate::style;

/// With more lanes than this, those that fall on the same pixels are drawn once.
const MAX_EXACT_LANES: usize = 20_000;
/// Page units. A shorter lane has no room for an arrow.
const MIN_ARROWED: f64 = 9.0;

pub(super) struct Lanes {
    two_way: Vec<[Position; 2]>,
    one_way: Vec<[Position; 2]>,
    /// The nodes with an edge to themselves.
    loops: Vec<Position>,
    usual_length: f64,
}

impl Lanes {
    /// `places` are those of the nodes, and `pixel` is the size of one.
    pub(super) fn new(graph: &Graph, places: &[Position], pixel: f64) -> Self {
        let (mut two_way, mut one_way, mut loops) = (Vec::new(), Vec::new(), Vec::new());
        for edge in graph.edges() {
            let ends = [places[edge.from], places[edge.to]];
            if edge.from == edge.to {
                loops.push(ends[0]);
            } else if !edge.bidirectional {
                one_way.push(ends);
            } else if edge.from < edge.to {
                two_way.push(ends);
            }
        }
        let mut lengths: Vec<f64> =
            two_way.iter().chain(&one_way).map(|[from, to]| distance(*from, *to)).collect();
        let usual_length = match lengths.len() {
            0 => f64::INFINITY,
            count => *lengths.select_nth_unstable_by(count / 2, f64::total_cmp).1,
        };
        if lengths.len() > MAX_EXACT_LANES {
            [two_way, one_way] = [two_way, one_way].map(|lanes| thinned(&lanes, pixel));
        }
        Self { two_way, one_way, loops, usual_length }
    }

    /// The median, in page units. It says how fine the drawing must be.
    pub(super) fn usual_length(&self) -> f64 {
        self.usual_length
    }

    pub(super) fn all(&self) -> impl Iterator<Item = [Position; 2]> {
        self.two_way.iter().chain(&self.one_way).copied()
    }

    /// Draws them to suit nodes of this radius.
    pub(super) fn draw(&self, radius: f64, layer: &mut Layer) {
        let width = (radius * 0.4).clamp(0.5, 1.5);
        let lines = |lanes: &[[Position; 2]]| lanes.iter().map(|ends| ends.to_vec()).collect();
        let arrows = self.one_way.iter().filter_map(|ends| arrow(*ends, radius)).collect();
        layer.shapes.extend([
            Shape::stroked(lines(&self.two_way), style::TWO_WAY.pen(width * 1.3)),
            Shape::stroked(lines(&self.one_way), style::ONE_WAY.pen(width)),
            Shape::Path { lines: arrows, fill: Some(style::ONE_WAY), stroke: None },
        ]);
        if !self.two_way.is_empty() {
            layer.explain(Swatch::Line(style::TWO_WAY.pen(2.0)), "two-way");
        }
        if !self.one_way.is_empty() {
            layer.explain(Swatch::Arrow(style::ONE_WAY.pen(1.5)), "one-way");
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

/// Arrows along a route, large enough to cover those of the lanes under it.
pub(super) fn route_arrows(route: &[Position], radius: f64) -> Shape {
    let roomy = route.windows(2).filter(|leg| distance(leg[0], leg[1]) >= 2.0 * MIN_ARROWED);
    let lines = roomy.filter_map(|leg| arrow([leg[0], leg[1]], radius)).collect();
    Shape::Path { lines, fill: Some(style::ROUTE), stroke: Some(style::ROUTE.pen(2.0)) }
}

/// It is past the middle, so that two lanes that cross at their middles keep their arrows apart.
fn arrow([from, to]: [Position; 2], radius: f64) -> Option<Line> {
    let (length, heading) = (distance(from, to), direction(from, to));
    let size = (radius * 2.4).clamp(5.0, 10.0).min(length * 0.5);
    let tip = [0, 1].map(|axis| from[axis] + heading[axis] * (length * 0.55 + size / 2.0));
    (length >= MIN_ARROWED).then(|| arrowhead(tip, heading, size))
}

/// The lanes with their ends moved to whole pixels, and without repeats. Roads stay joined, since
/// lanes that share a node move together.
fn thinned(lanes: &[[Position; 2]], pixel: f64) -> Vec<[Position; 2]> {
    let snap =
        |ends: &[Position; 2]| ends.map(|end| end.map(|value| (value / pixel).round() as i32));
    let mut lanes: Vec<_> = lanes.iter().map(snap).filter(|[from, to]| from != to).collect();
    lanes.sort_unstable();
    lanes.dedup();
    lanes
        .into_iter()
        .map(|ends| ends.map(|end| end.map(|value| f64::from(value) * pixel)))
        .collect()
}
