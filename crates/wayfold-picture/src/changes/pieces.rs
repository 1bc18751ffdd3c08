//! The pieces that edits have put, each as the box round it from above. The ground shows the rest.

use wayfold::Piece;

use super::solids::outline;
use super::{Changes, MAX_LABELS};
use crate::labels::Label;
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Shape};
use crate::style::{self, Stroke};

const PIECE: Stroke = style::NODE.pen(1.6).dashed(7.0, 3.0);

impl Changes<'_> {
    pub(super) fn draw_pieces(&self, layer: &mut Layer) -> Vec<Label> {
        let maps = [self.world.first_map(), self.world.map()];
        let [Some(first), Some(now)] = maps.map(|map| map.pieces()) else { return Vec::new() };
        let [_, mut ids] = first.changes_to(now);
        ids.retain(|id| first.get(id) != now.get(id));
        ids.sort_unstable();
        let boxed = ids.into_iter().filter_map(|id| Some((id, self.box_round(now.get(id)?)?)));
        let (ids, lines): (Vec<&str>, Vec<Line>) = boxed.unzip();
        let label = |(id, line): (&&str, &Line)| {
            let corners = &line[1..];
            let middle = |axis: usize| corners.iter().map(|it| it[axis]).sum::<f64>();
            let at = [0, 1].map(|axis| middle(axis) / corners.len() as f64);
            Label { at, clearance: 4.0, text: (*id).to_owned(), colour: PIECE.colour }
        };
        let named = ids.iter().zip(&lines).filter(|_| ids.len() <= MAX_LABELS);
        let labels = named.map(label).collect();
        if !lines.is_empty() {
            layer.shapes.push(Shape::stroked(lines, PIECE));
            layer.explain(Swatch::Line(PIECE), "piece that was put");
        }
        labels
    }

    fn box_round(&self, piece: &Piece) -> Option<Line> {
        let used = piece.indices.as_flattened().iter();
        let places = used.map(|&vertex| self.view.spot(piece.vertices[vertex as usize]).at);
        let [left, top, right, bottom] = places
            .map(|[x, y]| [x, y, x, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        outline(vec![[left, top], [right, top], [right, bottom], [left, bottom]], self.view.frame)
    }
}
