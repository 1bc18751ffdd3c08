//! Links, as arrows between their ends. A lift's ends are one place from above, so each has a ring.
//! A wide link also has a band between its two segments.

use std::collections::BTreeSet;

use wayfold::{Link, Place, Route};

use super::{Changes, MAX_LABELS};
use crate::labels::Label;
use crate::page::{Layer, Swatch};
use crate::shapes::{Position, Shape, arrowhead, direction, distance};
use crate::style::{self, Colour, Stroke};

const LINK: Stroke = style::LINK.pen(1.8).dashed(6.0, 4.5);
const TAKEN: Stroke = style::LINK.pen(3.4);
const SPAN: Colour = style::LINK.faded(36);
const SPAN_END: Stroke = style::LINK.pen(1.8);
const END_RADIUS: f64 = 4.5;
const HEAD: f64 = 12.0;

impl Changes<'_> {
    pub(super) fn draw_links(&self, layer: &mut Layer) -> Vec<Label> {
        let legs = self.route.and_then(Route::path).into_iter().flat_map(|path| &path.links);
        let taken: BTreeSet<&str> = legs.map(|leg| leg.id.as_str()).collect();
        let is_plain = |(_, link): &(&str, &Link)| self.flight(link).is_none();
        let links = Vec::from_iter(self.world.links().filter(is_plain));
        let (count, mut labels) = (links.len(), Vec::new());
        for (id, link) in links {
            let Some((from, to)) = self.position(&link.from).zip(self.position(&link.to)) else {
                continue;
            };
            if let Some(segments) = link.segments(self.world.map().up()) {
                let [[a, b], [c, d]] = segments.map(|end| end.map(|tip| self.view.spot(tip).at));
                layer.shapes.push(Shape::filled(vec![a, b, d, c], SPAN, None));
                layer.shapes.push(Shape::stroked(vec![vec![a, b], vec![c, d]], SPAN_END));
            }
            layer.shapes.push(Shape::stroked(vec![vec![from, to]], LINK));
            layer
                .shapes
                .extend(ends(from, to).chain(head(to, from).filter(|_| link.bidirectional)));
            if count <= MAX_LABELS || taken.contains(id) {
                let at = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
                labels.push(Label {
                    at,
                    clearance: END_RADIUS + 2.0,
                    text: id.to_owned(),
                    colour: style::LINK,
                });
            }
        }
        if count > 0 {
            layer.explain(Swatch::Arrow(LINK), "link");
        }
        labels
    }

    fn position(&self, place: &Place) -> Option<Position> {
        let point = match place {
            Place::Point(point) => *point,
            Place::Node(id) => self.graph?.point_of(id)?,
            _ => return None,
        };
        Some(self.view.spot(point).at)
    }
}

/// The legs of a route that are links.
pub(crate) fn draw_taken(legs: &[[Position; 2]], layer: &mut Layer) {
    for &[from, to] in legs {
        layer.shapes.push(Shape::stroked(vec![vec![from, to]], TAKEN));
        layer.shapes.extend(ends(from, to));
    }
    if !legs.is_empty() {
        layer.explain(Swatch::Arrow(TAKEN), "route by a link");
    }
}

fn ends(from: Position, to: Position) -> impl Iterator<Item = Shape> {
    let stroke = Some(style::LINK.pen(2.0));
    let ring =
        |centre| Shape::Disc { centre, radius: END_RADIUS, fill: Some(style::PAPER), stroke };
    [from, to].map(ring).into_iter().chain(head(from, to))
}

/// An arrowhead that touches the ring at `to`, if there is room for one.
fn head(from: Position, to: Position) -> Option<Shape> {
    let heading = direction(from, to);
    let tip = [0, 1].map(|axis| to[axis] - heading[axis] * END_RADIUS);
    let has_room = distance(from, to) >= 2.0 * (HEAD + END_RADIUS);
    has_room.then(|| Shape::filled(arrowhead(tip, heading, HEAD), style::LINK, None))
}
