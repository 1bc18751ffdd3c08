//! The layer that shows how far everywhere is from the nearest goal.

use wayfold::{DistanceField, Goal, Map, Place};

use crate::changes::prism;
use crate::graph_layout::GraphLayout;
use crate::labels::Label;
use crate::numbers::{count, decimal, round_step};
use crate::page::{Layer, Swatch};
use crate::shapes::{Line, Position, Shape, distance};
use crate::sight::{Sample, Sight};
use crate::style::{self, Colour};
use crate::view::{Spot, View};

/// Costs are cut into at most this many bands of a round width, so that their borders can be counted.
const MOST_BANDS: f64 = 10.0;
/// Walls show through it.
const OPACITY: u8 = 205;
const NO_WAY: Colour = style::BLOCKED;
/// With more goals than this, their numbers would hide the field.
const MAX_LABELS: usize = 20;

#[derive(Clone, Copy)]
pub(crate) struct DrawnField<'a> {
    pub(crate) goals: &'a [Goal],
    pub(crate) field: &'a DistanceField,
}

impl DrawnField<'_> {
    pub(crate) fn caption(self) -> (String, Colour) {
        let (goals, furthest) = (count(self.goals.len(), "goal"), decimal(self.furthest(), 1));
        let words = format!("Distance to the nearest of {goals}: at most {furthest}");
        match self.field.costs.iter().filter(|it| it.is_none()).count() {
            0 => (words, style::ROUTE),
            cut_off => {
                let share = (100.0 * cut_off as f64 / self.field.costs.len() as f64).ceil();
                (format!("{words}, and from {share}% of the map there is no way"), style::FAULT)
            }
        }
    }

    /// Draws it, and gives the labels of its goals.
    pub(crate) fn draw(
        self,
        map: &Map,
        graph: Option<&GraphLayout<'_>>,
        view: View,
        sight: &impl Sight,
        layer: &mut Layer,
    ) -> Vec<Label> {
        let spot_of = |place: &Place| match place {
            Place::Point(point) => Some(view.spot(*point)),
            Place::Node(id) => graph?.point_of(id).map(|point| view.spot(point)),
            _ => None,
        };
        let width = round_step(self.furthest().max(1e-3) / MOST_BANDS);
        let bands = (self.furthest() / width).ceil().max(1.0) as usize;
        let colour = |band: usize| shade(band as f64 / (bands - 1).max(1) as f64);

        let known = self.field.points.iter().zip(&self.field.costs);
        let (samples, costs): (Vec<_>, Vec<&Option<(f64, usize)>>) = known
            .filter_map(|(place, cost)| {
                Some((Sample { spot: spot_of(place)?, along: [1.0, 0.0] }, cost))
            })
            .unzip();
        // The last is for where there is no way.
        let mut by_band = vec![Vec::<Position>::new(); bands + 1];
        for ((sample, cost), is_hidden) in samples.iter().zip(costs).zip(sight.hidden(&samples)) {
            let band = cost.map_or(bands, |(cost, _)| ((cost / width) as usize).min(bands - 1));
            by_band[band].extend((!is_hidden).then_some(sample.spot.at));
        }
        for (band, centres) in by_band.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let colour = if band < bands { colour(band) } else { NO_WAY };
            match self.field.spacing {
                Some(spacing) => {
                    let (lines, fill) =
                        (tiles(centres, steps(map, spacing, view)), Some(colour.faded(OPACITY)));
                    layer.shapes.push(Shape::Path { lines, fill, stroke: None });
                }
                None => layer.shapes.extend(centres.iter().map(|&centre| Shape::Disc {
                    centre,
                    radius: 6.0,
                    fill: Some(colour),
                    stroke: Some(style::PAPER.pen(1.0)),
                })),
            }
            let [from, to] = [band, band + 1].map(|it| decimal(it as f64 * width, 3));
            let label = if band < bands { format!("{from} to {to}") } else { "no way".to_owned() };
            layer.explain(Swatch::Fill(colour), label);
        }
        self.draw_goals(spot_of, view, layer)
    }

    fn draw_goals(
        self,
        spot_of: impl Fn(&Place) -> Option<Spot>,
        view: View,
        layer: &mut Layer,
    ) -> Vec<Label> {
        let (mut labels, pen) = (Vec::new(), style::INK.pen(2.2));
        for (number, goal) in self.goals.iter().enumerate() {
            let outline = if let Goal::Within(shape) = goal { prism(shape, view.up) } else { None };
            let corners = outline.iter().flat_map(|it| it.0.iter().chain(it.0.first()));
            let ring = Line::from_iter(corners.map(|&it| view.position(it)));
            let point =
                if let Goal::At(place) = goal { spot_of(place).map(|it| it.at) } else { None };
            let Some(at) = point.or(ring.first().copied()).filter(|&at| view.frame.contains(at))
            else {
                continue;
            };
            layer.shapes.push(match point {
                Some(centre) => {
                    Shape::Disc { centre, radius: 5.5, fill: Some(style::PAPER), stroke: Some(pen) }
                }
                None => Shape::stroked(vec![ring], pen),
            });
            let label =
                Label { at, clearance: 7.0, text: format!("goal {number}"), colour: style::INK };
            labels.extend((self.goals.len() <= MAX_LABELS).then_some(label));
        }
        layer.explain(Swatch::Ring(pen), "goal");
        labels
    }

    fn furthest(self) -> f64 {
        self.field.costs.iter().flatten().map(|it| it.0).fold(0.0, f64::max)
    }
}

/// From 0, the nearest, to 1.
fn shade(share: f64) -> Colour {
    let along = share * (style::DISTANCES.len() - 1) as f64;
    let at = (along as usize).min(style::DISTANCES.len() - 2);
    style::DISTANCES[at].towards(style::DISTANCES[at + 1], along - at as f64)
}

/// The ways on the page from one point of the lattice to the next, along each of its axes.
fn steps(map: &Map, spacing: f64, view: View) -> [Position; 2] {
    let place = |[x, y]: [usize; 2]| match map.grid() {
        Some(grid) => view.spot(grid.corner([x, y])).at.map(|it| it * spacing / grid.cell_size()),
        None => view.position([x, y].map(|it| it as f64 * spacing)),
    };
    [[1, 0], [0, 1]].map(|next| [0, 1].map(|axis| place(next)[axis] - place([0, 0])[axis]))
}

/// A square round each of `centres`. Those in a row are one rectangle.
fn tiles(centres: &[Position], [along, across]: [Position; 2]) -> Vec<Line> {
    let moved = |at: Position, a: f64, b: f64| {
        [0, 1].map(|axis| at[axis] + a * along[axis] + b * across[axis])
    };
    let is_next = |one: &Position, other: &Position| {
        distance(moved(*one, 1.0, 0.0), *other) < 0.01 * distance([0.0; 2], along)
    };
    let outline = |row: &[Position]| {
        let corners = [
            (0, -0.5, -0.5),
            (row.len() - 1, 0.5, -0.5),
            (row.len() - 1, 0.5, 0.5),
            (0, -0.5, 0.5),
            (0, -0.5, -0.5),
        ];
        corners.map(|(at, a, b)| moved(row[at], a, b)).to_vec()
    };
    centres.chunk_by(is_next).map(outline).collect()
}
