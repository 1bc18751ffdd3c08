//! Node ids beside their nodes, wherever there is room.

use wayfold::{Graph, Node};

use super::lanes::Lanes;
use super::nodes::fault;
use crate::shapes::{Anchor, Position, Rectangle, SIDES, Shape, points_along};
use crate::style;
use crate::text::Font;

/// On a graph with more nodes than this, only those at fault are named, and only this many.
const MAX_NAMES: usize = 1500;
/// Among more nodes than this, a sound node's name goes above it or nowhere, lest a name between
/// two nodes be taken for the wrong one's.
const CROWD: usize = 300;
const MAX_WIDTH: f64 = 130.0;
/// Page units: the side of the squares in which the frame's free room is kept track of.
const GRAIN: f64 = 1.5;

/// What a square of the frame holds.
#[derive(Clone, Copy, PartialEq)]
enum Square {
    Free,
    /// A name may cross it, for want of a better place.
    Lane,
    Taken,
}

pub(super) struct Names {
    frame: Rectangle,
    columns: usize,
    squares: Vec<Square>,
}

impl Names {
    /// Room for names in `frame`, among `lanes` and clear of what is `taken`.
    pub(super) fn new(frame: Rectangle, lanes: &Lanes, taken: &[Rectangle]) -> Self {
        let [columns, rows] = [frame.right - frame.left, frame.bottom - frame.top]
            .map(|side| (side / GRAIN) as usize + 1);
        let mut names = Self { frame, columns, squares: vec![Square::Free; columns * rows] };
        for point in lanes.all().flat_map(|[from, to]| points_along(from, to, GRAIN)) {
            names.mark(Rectangle::around(point, 0.0, 0.0), Square::Lane);
        }
        taken.iter().for_each(|area| names.mark(*area, Square::Taken));
        names
    }

    /// The ids that fit, those of nodes at fault first. Nodes that are `named` already are skipped.
    pub(super) fn place(
        &mut self,
        graph: &Graph,
        places: &[Position],
        radius: f64,
        named: &[&str],
    ) -> Vec<Shape> {
        let few = places.len() <= MAX_NAMES;
        for place in places.iter().filter(|_| few) {
            self.mark(Rectangle::around(*place, 2.0 * radius, 2.0 * radius), Square::Taken);
        }
        let font =
            Font::regular(if places.len() <= 30 { 12.0 } else { (radius * 2.4).clamp(7.5, 10.0) });
        let faulty = graph.nodes().filter(|node| fault(*node).is_some());
        let sound = graph.nodes().filter(|node| few && radius >= 2.0 && fault(*node).is_none());
        let nodes = faulty.chain(sound).take(MAX_NAMES).filter(|node| !named.contains(&node.id()));
        let shapes = nodes.filter_map(|node| self.name(node, places, radius, font));
        shapes.flatten().collect()
    }

    fn name(
        &mut self,
        node: Node<'_>,
        places: &[Position],
        radius: f64,
        font: Font,
    ) -> Option<Vec<Shape>> {
        let (colour, clearance) = match fault(node) {
            Some((colour, _)) => (colour, (radius * 1.5).max(2.5) + 2.0 * GRAIN),
            None => (style::MUTED, radius + 1.5 * GRAIN),
        };
        let at = places[node.index()];
        let text = font.fit(node.id(), MAX_WIDTH);
        let size = [font.width(&text), font.size * 0.9];
        let tags = SIDES.map(|side| {
            // A corner is further from the node than a side is, so it can come closer in.
            let clearance = if side[0] * side[1] == 0.0 { clearance } else { clearance * 0.75 };
            Rectangle::beside(at, clearance, side, size)
        });
        let sides = if places.len() > CROWD && fault(node).is_none() { 1 } else { SIDES.len() };
        let rated = tags[..sides].iter().filter_map(|tag| Some((self.lanes_under(*tag)?, *tag)));
        let (crossed, tag) = rated.min_by_key(|(crossed, _)| *crossed)?;
        self.mark(Rectangle::around(tag.centre(), size[0] + 3.0, size[1]), Square::Taken);

        let [x, y] = tag.centre();
        let backing = Shape::filled(tag.outline(), style::VOID.faded(215), None);
        let name =
            Shape::Text { at: [x, y + font.drop()], text, font, colour, anchor: Anchor::Middle };
        Some((crossed > 0).then_some(backing).into_iter().chain([name]).collect())
    }

    /// How many squares of lane `tag` would cover, if it may go there at all.
    fn lanes_under(&self, tag: Rectangle) -> Option<usize> {
        let inside = tag.outline().into_iter().all(|corner| self.frame.contains(corner));
        let squares = || self.indices(tag).map(|index| self.squares[index]);
        let allowed = inside && squares().all(|square| square != Square::Taken);
        allowed.then(|| squares().filter(|square| *square == Square::Lane).count())
    }

    fn mark(&mut self, area: Rectangle, square: Square) {
        for index in self.indices(area) {
            self.squares[index] = square;
        }
    }

    fn indices(&self, area: Rectangle) -> impl Iterator<Item = usize> + use<> {
        let Self { frame, columns, .. } = *self;
        let column = |x: f64| ((x.min(frame.right) - frame.left) / GRAIN) as usize;
        let row = |y: f64| ((y.min(frame.bottom) - frame.top) / GRAIN) as usize;
        let (first, last) = (column(area.left), column(area.right));
        (row(area.top)..=row(area.bottom))
            .flat_map(move |row| (first..=last).map(move |column| row * columns + column))
    }
}
