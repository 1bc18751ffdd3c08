//! The layer that shows what is on a map: obstacles, the lanes that they close, links and pieces.

mod closures;
mod jumps;
mod links;
mod pieces;
mod solids;

pub(crate) use solids::prism;
use wayfold::{Obstacle, Reason, Route, World};

use crate::graph_layout::GraphLayout;
use crate::labels::Label;
use crate::page::Layer;
use crate::shapes::Position;
use crate::sight::Sight;
use crate::style::{self, Colour};
use crate::view::View;

pub(crate) use links::draw_taken;

/// With more obstacles or links than this, only those that the route names get a label.
const MAX_LABELS: usize = 20;

pub(crate) struct Changes<'a> {
    world: &'a World,
    route: Option<&'a Route>,
    view: View,
    graph: Option<&'a GraphLayout<'a>>,
    obstacle_count: usize,
}

impl<'a> Changes<'a> {
    pub(crate) fn new(
        world: &'a World,
        route: Option<&'a Route>,
        view: View,
        graph: Option<&'a GraphLayout<'a>>,
    ) -> Self {
        Self { world, route, view, graph, obstacle_count: world.obstacles().len() }
    }

    /// Draws them, and gives the labels that they want.
    pub(crate) fn draw(&self, sight: &impl Sight, layer: &mut Layer) -> Vec<Label> {
        let pieces = self.draw_pieces(layer);
        let mut labels = self.draw_solids(sight, layer);
        if let Some(graph) = self.graph {
            labels.extend(self.draw_closures(graph, layer));
        }
        labels.sort_by_key(|label| label.colour != style::FAULT);
        labels.truncate(MAX_LABELS);
        self.draw_jumps(sight, layer);
        labels.extend(self.draw_links(layer).into_iter().take(MAX_LABELS));
        labels.extend(pieces);
        labels
    }

    /// Those that are enabled.
    fn obstacles(&self) -> impl Iterator<Item = (&'a str, &'a Obstacle)> + use<'a> {
        self.world.obstacles().filter(|it| it.1.enabled)
    }

    fn is_to_blame(&self, id: &str) -> bool {
        matches!(
            self.route.and_then(Route::reason),
            Some(Reason::Blocked(blocked)) if blocked.obstacles.iter().any(|it| it == id)
        )
    }

    fn obstacle_label(
        &self,
        id: &str,
        area: Option<u8>,
        at: Position,
        clearance: f64,
    ) -> Option<Label> {
        let is_wanted = self.is_to_blame(id) || self.obstacle_count <= MAX_LABELS;
        let text = area.map_or_else(|| id.to_owned(), |area| format!("{id}: area {area}"));
        is_wanted.then(|| Label { at, clearance, text, colour: self.colour(id, area) })
    }

    fn colour(&self, id: &str, area: Option<u8>) -> Colour {
        match area {
            _ if self.is_to_blame(id) => style::FAULT,
            Some(_) => style::MARK,
            None => style::OBSTACLE,
        }
    }
}
