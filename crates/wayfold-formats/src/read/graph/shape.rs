//! The shape of an edge in a format that draws it in plan view, with Z up.

use wayfold::Point;

use super::spline::{Plan, distance, length};

/// The end of a line that is this near its node is that node, in metres.
const AT_NODE: f64 = 1e-3;

pub(super) fn in_plan([x, y, _]: Point) -> Plan {
    [x, y]
}

/// The way from one node to another by `line`, which is joined to them straight. It climbs evenly.
pub(super) struct Shape {
    pub(super) bends: Box<[Point]>,
    /// In plan view.
    pub(super) length: f64,
}

impl Shape {
    pub(super) fn new([from, to]: [Point; 2], mut line: &[Plan]) -> Self {
        let is_at = |end: &Plan, node| distance(*end, in_plan(node)) <= AT_NODE;
        if let [first, rest @ ..] = line
            && is_at(first, from)
        {
            line = rest;
        }
        if let [rest @ .., last] = line
            && is_at(last, to)
        {
            line = rest;
        }
        let whole = [&[in_plan(from)], line, &[in_plan(to)]].concat();
        let (length, mut passed) = (length(&whole), 0.0);
        let bend = |pair: &[Plan]| {
            passed += distance(pair[0], pair[1]);
            let share = if length > 0.0 { passed / length } else { 0.0 };
            [pair[1][0], pair[1][1], from[2] + (to[2] - from[2]) * share]
        };
        Self { bends: whole.windows(2).take(line.len()).map(bend).collect(), length }
    }
}
