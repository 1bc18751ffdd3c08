//! A graph's nodes as dots, coloured by whether traffic gets stuck there or by a search's progress.

use std::collections::BTreeMap;

use wayfold::{Graph, Node};

use crate::explored::Explored;
use crate::numbers::grouped;
use crate::page::{Layer, Swatch};
use crate::shapes::{Position, Shape};
use crate::style::{self, Colour};

/// Page units. Dots that would be smaller are left out, unless they have something to tell.
const MIN_RADIUS: f64 = 1.2;

/// What is wrong with a node, as a colour and in words.
pub(super) fn fault(node: Node<'_>) -> Option<(Colour, &'static str)> {
    match (node.can_be_reached(), node.can_return()) {
        (true, true) => None,
        (false, true) => Some((style::NEAR_MISS, "cannot be reached")),
        (true, false) => Some((style::SEAM, "cannot be left")),
        (false, false) => Some((style::FAULT, "cannot be reached or left")),
    }
}

pub(super) fn by_reach(
    graph: &Graph,
    places: &[Position],
    radius: f64,
    pixel: f64,
    layer: &mut Layer,
) -> Vec<Shape> {
    let mut faults: BTreeMap<_, (Colour, Vec<Position>)> = BTreeMap::new();
    let mut sound = Vec::new();
    for (node, place) in graph.nodes().zip(places) {
        match fault(node) {
            Some((colour, words)) => {
                faults.entry(words).or_insert((colour, Vec::new())).1.push(*place)
            }
            None if radius >= MIN_RADIUS => sound.push((*place, style::NODE)),
            None => {}
        }
    }
    let mut shapes = dots(sound.into_iter(), radius, pixel);
    for (words, (colour, places)) in faults {
        layer.explain(Swatch::Dot(colour), format!("{words} ({})", grouped(places.len())));
        let marks = places.into_iter().map(|place| (place, colour));
        shapes.extend(dots(marks, (radius * 1.5).max(2.5), pixel));
    }
    shapes
}

pub(super) fn by_stage(
    explored: &Explored,
    places: &[Position],
    radius: f64,
    pixel: f64,
) -> Vec<Shape> {
    let plain =
        |colour| places.iter().filter(|_| radius >= MIN_RADIUS).map(move |place| (*place, colour));
    let touched =
        explored.touched().filter_map(|(node, colour)| Some((*places.get(node)?, colour)));
    let mut shapes = dots(plain(style::TWO_WAY), radius, pixel);
    shapes.extend(dots(plain(style::UNEXPLORED), radius * 0.7, pixel));
    shapes.extend(dots(touched, touched_radius(radius), pixel));
    shapes
}

/// The radius of a node that a search has touched, where others have `radius`.
pub(super) fn touched_radius(radius: f64) -> f64 {
    (radius * 1.5).clamp(MIN_RADIUS, 6.0)
}

/// At most one dot a pixel, so that a picture's size has a bound however many nodes there are.
fn dots(marks: impl Iterator<Item = (Position, Colour)>, radius: f64, pixel: f64) -> Vec<Shape> {
    let spacing = pixel.max(radius / 2.0);
    let keyed = marks.map(|mark| (mark.0.map(|value| (value / spacing).round() as i64), mark));
    let mut apart = BTreeMap::new();
    apart.extend(keyed);
    let dot = |(centre, colour)| Shape::Disc { centre, radius, fill: Some(colour), stroke: None };
    apart.into_values().map(dot).collect()
}
