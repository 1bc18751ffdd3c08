//! The places that stand for some goals in a search.
//!
//! A way into a region crosses its outline, or comes off a link inside it. So points along that, and the ends of those
//! links, stand for all of it.

use std::f64::consts::TAU;

use super::Probe;
use crate::contract::Scratch;
use crate::geometry::{Prism, Section, Spot, Vec2, sides};
use crate::kinds::{MapView, Surface};
use crate::limits::MAX_STOPS;
use crate::{Goal, Place, SnapLimits};

/// The metres between two points of an outline, unless that would make more than the next number.
const SPACING: f64 = 0.5;
const MOST_POINTS: usize = 1024;
/// They are this far inside it.
const INSET: f64 = 0.01;
/// Floors are looked for at this many heights at most.
const MOST_LEVELS: f64 = 64.0;

impl Probe<'_> {
    /// The solid of a goal that is a region.
    pub(crate) fn region(&self, goal: &Goal) -> Option<Prism> {
        goal.prism(self.up(), self.world.map().agent().height)
    }

    /// At least one place for each of `goals`, with its index there. That of a region with no floor is its middle.
    pub(crate) fn places_of(&mut self, goals: &[Goal]) -> (Vec<Place>, Vec<usize>) {
        let most = (MAX_STOPS / goals.len().max(1)).max(1);
        let (mut places, mut owners) = (Vec::new(), Vec::new());
        for (owner, goal) in goals.iter().enumerate() {
            match (goal, self.region(goal)) {
                (Goal::At(place), _) => places.push(place.clone()),
                (_, Some(region)) => {
                    let found = self.ways_into(&region, most.min(MOST_POINTS));
                    let every = found.len().div_ceil(most).max(1);
                    places.extend(found.into_iter().step_by(every));
                    if places.len() == owners.len() {
                        places.push(self.up().point(middle(&region)).into());
                    }
                }
                (_, None) => {}
            }
            owners.resize(places.len(), owner);
        }
        (places, owners)
    }

    fn ways_into(&mut self, region: &Prism, most: usize) -> Vec<Place> {
        let up = self.up();
        let surface = match &self.view {
            MapView::Surface(surface) => surface,
            #[cfg(feature = "graph")]
            MapView::Lanes(graph) => {
                let is_inside = |point| region.covers(up.spot(point));
                let nodes = graph.nodes().filter(|it| it.position().is_some_and(is_inside));
                return nodes.map(|it| it.id().into()).collect();
            }
        };
        let (outline, centre) = (region.section.grown(0.0), middle(region).plan);
        let reach = outline.iter().map(|it| it.distance(centre)).fold(0.0, f64::max);
        let links = self.world.placed_links().around(Some(centre), reach);
        let mut spots = Vec::from_iter(links.flat_map(|it| it.spots).flatten());
        spots.extend(along_outline(surface, region, most, self.scratch));
        let inside = spots.into_iter().filter(|&spot| region.covers(spot));
        let mut places = Vec::from_iter(inside.map(|spot| Place::from(up.point(spot))));
        places.dedup();
        places
    }
}

/// The floor near even steps along the outline, on every storey that the region covers.
fn along_outline(
    surface: &Surface,
    region: &Prism,
    most: usize,
    scratch: &mut Scratch,
) -> Vec<Spot> {
    let outline = match region.section {
        Section::Disc { centre, radius } => {
            let corners = (TAU * radius / SPACING).clamp(8.0, MOST_POINTS as f64).ceil();
            let turn = |at| Vec2::new(radius, 0.0).turned(TAU * f64::from(at) / corners);
            (0..corners as u32).map(|at| centre + turn(at)).collect()
        }
        Section::Ring(ref ring) => ring.clone(),
    };
    let perimeter: f64 = sides(&outline).map(|[a, b]| a.distance(b)).sum();
    let (spacing, [low, high]) = (SPACING.max(perimeter / most as f64), region.floors);
    let levels = (high - low).ceil().clamp(1.0, MOST_LEVELS);
    let rise = (high - low) / levels / 2.0;
    let limits = SnapLimits { aside: spacing, below: rise, above: rise };
    let mut spots = Vec::new();
    for [a, b] in sides(&outline) {
        let (parts, inward) = ((a.distance(b) / spacing).ceil(), (b - a).perpendicular().unit());
        // A route on a grid ends in the middle of a cell.
        let inset = surface.cell_size().map_or(INSET, |size| INSET.max(size / 2.0));
        for part in 0..parts as u32 {
            let plan = a.lerp(b, (f64::from(part) + 0.5) / parts) + inward * inset;
            let heights = (0..levels as u32).map(|level| low + rise * f64::from(2 * level + 1));
            let found = heights.filter_map(|height| {
                surface.surface_point(Spot { plan, height }, &limits, scratch)
            });
            spots.extend(found.map(|it| it.spot));
        }
    }
    spots
}

/// That of its underside.
fn middle(region: &Prism) -> Spot {
    let bounds = region.bounds();
    let [x, y] = [0, 1].map(|axis| bounds.min[axis].midpoint(bounds.max[axis]));
    Spot { plan: Vec2::new(x, y), height: region.heights[0] }
}
