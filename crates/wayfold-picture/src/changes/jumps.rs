//! Wide drops and jumps, as bands with an arrow. A level has too many for rings and labels.

use wayfold::{Link, LinkKind, Point};

use super::Changes;
use crate::page::{Layer, Swatch};
use crate::shapes::{Position, Shape, arrowhead, direction, distance};
use crate::sight::{Sample, Sight};
use crate::style;

const HEAD: f64 = 7.0;
/// The opacity of a band, and of one that starts on a floor that is out of sight.
const BAND: [u8; 2] = [80, 24];

impl Changes<'_> {
    /// The kind and the two ends of a link that is drawn here.
    pub(super) fn flight(&self, link: &Link) -> Option<(LinkKind, [[Point; 2]; 2])> {
        link.kind.zip(link.segments(self.world.map().up()))
    }

    pub(super) fn draw_jumps(&self, sight: &impl Sight, layer: &mut Layer) {
        let links = self.world.links().filter_map(|(_, link)| Some((link, self.flight(link)?)));
        let links = Vec::from_iter(links);
        let middle = |[a, b]: [Point; 2]| self.view.spot([0, 1, 2].map(|at| a[at].midpoint(b[at])));
        let start = |[from, to]: [[Point; 2]; 2]| Sample {
            spot: middle(from),
            along: direction(middle(from).at, middle(to).at),
        };
        let hidden = sight.hidden(&Vec::from_iter(links.iter().map(|(_, it)| start(it.1))));
        for (&(link, (kind, segments)), is_hidden) in links.iter().zip(hidden) {
            let colour = if kind == LinkKind::Drop { style::DROP } else { style::JUMP };
            let [[a, b], [c, d]] = segments.map(|end| end.map(|tip| self.view.spot(tip).at));
            let fill = colour.faded(BAND[usize::from(is_hidden)]);
            layer.shapes.push(Shape::filled(vec![a, b, d, c], fill, None));
            if !is_hidden {
                let [from, to] = segments.map(|end| middle(end).at);
                let size =
                    HEAD.min(distance(from, to) / if link.bidirectional { 2.0 } else { 1.0 });
                let head = |from: Position, to: Position| {
                    Shape::filled(arrowhead(to, direction(from, to), size), colour, None)
                };
                layer
                    .shapes
                    .push(Shape::stroked(vec![vec![a, b], vec![from, to]], colour.pen(1.0)));
                layer.shapes.push(head(from, to));
                layer.shapes.extend(link.bidirectional.then(|| head(to, from)));
            }
        }
        for (kind, colour) in [(LinkKind::Drop, style::DROP), (LinkKind::Jump, style::JUMP)] {
            if links.iter().any(|(_, flight)| flight.0 == kind) {
                layer.explain(Swatch::Arrow(colour.pen(1.8)), kind.name());
            }
        }
    }
}
