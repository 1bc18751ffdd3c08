//! The layer that shows the ground on which a query's agent has no room.

use wayfold::{Filter, Map, Point};

use crate::outline::Region;
use crate::page::{Layer, Swatch};
use crate::style::{self, Colour};
use crate::view::{Spot, View};

/// Over the ground, which shows through.
pub(crate) const TINT: Colour = style::FAULT.faded(80);

/// The ground that one agent can use, where that is not all of it.
pub(crate) struct Room(Vec<[Point; 3]>);

impl Room {
    /// `None` if `filter` asks for no more than the map's own agent, or for what the map cannot tell.
    pub(crate) fn new(map: &Map, filter: &Filter) -> Option<Self> {
        let shown = map.grid().map_or(map.agent().radius, |grid| grid.cell_size() / 2.0);
        let is_wider = filter.radius.is_some_and(|radius| radius > shown);
        let has_limits = [filter.height, filter.climb, filter.slope] != [None; 3];
        ((is_wider || has_limits) && map.graph().is_none())
            .then(|| map.ground_for(filter).ok().map(Self))?
    }

    pub(crate) fn triangles(&self, view: View) -> impl Iterator<Item = [Spot; 3]> {
        self.0.iter().map(move |triangle| triangle.map(|point| view.spot(point)))
    }

    /// Draws the rest of the cells of a grid.
    pub(crate) fn draw_rest(&self, map: &Map, view: View, layer: &mut Layer) {
        let mut point = Filter::default();
        point.radius = Some(0.0);
        let (whole, mut rest) =
            (Self(map.ground_for(&point).unwrap_or_default()), Region::default());
        whole.triangles(view).for_each(|triangle| rest.add(&triangle));
        self.triangles(view).for_each(|triangle| rest.subtract(&triangle));
        layer.shapes.extend(rest.tint(TINT));
        explain(layer);
    }
}

pub(crate) fn explain(layer: &mut Layer) {
    layer.explain(Swatch::Fill(TINT), "where this agent cannot go");
}
