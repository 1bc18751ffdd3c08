//! Joining many small pieces into a few long lines.
//!
//! Polygons that are filled one by one show hairline cracks, and make huge files. So a region keeps
//! only the edges that no other piece runs back along, which leaves the same ground inside.

use crate::shapes::{Line, Position, Shape, cross, distance};
use crate::style::Colour;
use crate::view::Spot;

/// Positions are snapped to this many steps a page unit, so that ends can be matched exactly.
const GRAIN: f64 = 100.0;
/// Page units. A corner is dropped if it is this close to the line that would replace it.
const STRAIGHT: f64 = 0.02;
/// Page units. Antialiasing lets the background through where two fills meet, unless they overlap.
const OVERLAP: f64 = 0.9;

type Node = [i32; 2];

/// Segments with a direction.
#[derive(Clone, Default)]
pub(crate) struct Segments(Vec<[Node; 2]>);

/// Ground of one colour, from pieces that are all wound the same way.
#[derive(Clone, Default)]
pub(crate) struct Region {
    edges: Segments,
    area: f64,
}

impl Segments {
    pub(crate) fn add(&mut self, from: Position, to: Position) {
        let ends = [from, to].map(|end| end.map(|value| (value * GRAIN).round() as i32));
        if ends[0] != ends[1] {
            self.0.push(ends);
        }
    }

    /// Lines that take in every segment once. They are closed wherever the segments form loops.
    pub(crate) fn join(self) -> Vec<Line> {
        let mut segments = self.0;
        segments.sort_unstable();
        let mut used = vec![false; segments.len()];
        let mut lines = Vec::new();
        for first in 0..segments.len() {
            let mut line = Vec::new();
            let mut next = Some(first).filter(|first| !used[*first]);
            while let Some(index) = next {
                used[index] = true;
                let [from, to] = segments[index];
                if line.is_empty() {
                    extend(&mut line, from);
                }
                extend(&mut line, to);
                let leaving = segments.partition_point(|segment| segment[0] < to)..segments.len();
                next = leaving.take_while(|i| segments[*i][0] == to).find(|i| !used[*i]);
            }
            if !line.is_empty() {
                lines.push(line);
            }
        }
        lines
    }
}

/// Adds a corner to `line`, in place of the last one if the line runs straight on through that.
fn extend(line: &mut Line, node: Node) {
    let next = node.map(|value| f64::from(value) / GRAIN);
    if let [.., before, last] = line[..] {
        let (direct, step) = (distance(before, next), distance(last, next));
        let onward = direct > distance(before, last) && direct > step;
        // Judged by the turn as well, or many small steps round a curve would each pass.
        let allowed = STRAIGHT * direct.min(step * step);
        if onward && cross(before, last, next).abs() <= allowed {
            line.pop();
        }
    }
    line.push(next);
}

impl Region {
    pub(crate) fn add(&mut self, piece: &[Spot]) {
        for (index, corner) in piece.iter().enumerate() {
            let next = piece[(index + 1) % piece.len()].at;
            self.edges.add(corner.at, next);
            self.area += cross(piece[0].at, corner.at, next).abs() / 2.0;
        }
    }

    /// Takes out a piece that lies within those added.
    pub(crate) fn subtract(&mut self, piece: &[Spot]) {
        for (index, corner) in piece.iter().enumerate() {
            self.edges.add(piece[(index + 1) % piece.len()].at, corner.at);
        }
    }

    /// As [`fill`](Self::fill), with no overlap, for a colour that lets the ground show.
    pub(crate) fn tint(self, colour: Colour) -> Option<Shape> {
        let lines = self.outline();
        (!lines.is_empty()).then_some(Shape::Path { lines, fill: Some(colour), stroke: None })
    }

    pub(crate) fn area(&self) -> f64 {
        self.area
    }

    pub(crate) fn fill(self, colour: Colour) -> Option<Shape> {
        let lines = self.outline();
        let stroke = Some(colour.pen(OVERLAP));
        (!lines.is_empty()).then_some(Shape::Path { lines, fill: Some(colour), stroke })
    }

    fn outline(self) -> Vec<Line> {
        let undirected = |&[from, to]: &[Node; 2]| [from.min(to), from.max(to)];
        let Segments(mut edges) = self.edges;
        edges.sort_unstable_by_key(undirected);
        let mut border = Vec::new();
        for same in edges.chunk_by(|a, b| undirected(a) == undirected(b)) {
            let [low, high] = undirected(&same[0]);
            let forward = same.iter().filter(|edge| edge[0] == low).count();
            let backward = same.len() - forward;
            let edge = if forward > backward { [low, high] } else { [high, low] };
            border.extend(std::iter::repeat_n(edge, forward.abs_diff(backward)));
        }
        Segments(border).join()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_of_squares_becomes_two_loops_of_four_corners() {
        let mut region = Region::default();
        for cell in (0..9).filter(|cell| *cell != 4) {
            let (x, y) = (f64::from(cell % 3), f64::from(cell / 3));
            let corners = [[x, y], [x + 1.0, y], [x + 1.0, y + 1.0], [x, y + 1.0]];
            region.add(&corners.map(|at| Spot { at, height: 0.0 }));
        }
        let outer = [[0.0, 0.0], [3.0, 0.0], [3.0, 3.0], [0.0, 3.0], [0.0, 0.0]];
        let hole = [[1.0, 1.0], [1.0, 2.0], [2.0, 2.0], [2.0, 1.0], [1.0, 1.0]];
        assert_eq!(region.outline(), [outer, hole]);
    }
}
