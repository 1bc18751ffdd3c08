//! A map of any kind, as something to draw.

use wayfold::{Filter, Graph, Grid, Map, NavMesh, Query, Route, World};

use crate::changes::Changes;
use crate::field::DrawnField;
use crate::graph_layout::GraphLayout;
use crate::labels::Label;
use crate::navmesh::DrawnNavMesh;
use crate::page::Layer;
use crate::room::Room;
use crate::route::{self, DrawnRoute};
use crate::sight::{InPlainSight, Sight};
use crate::theme::Theme;
use crate::view::{Extent, View};
use crate::{ColourBy, Error, PictureOptions, Trail, graph, grid, navmesh, trails};

pub(crate) struct Subject<'a> {
    pub(crate) world: &'a World,
    map: &'a Map,
    pub(crate) options: &'a PictureOptions,
    kind: Kind<'a>,
    trails: &'a [Trail],
    room: Option<Room>,
    field: Option<DrawnField<'a>>,
}

enum Kind<'a> {
    NavMesh(&'a NavMesh),
    Grid(&'a Grid),
    Graph(GraphLayout<'a>),
}

impl<'a> Subject<'a> {
    pub(crate) fn new(world: &'a World, options: &'a PictureOptions) -> Result<Self, Error> {
        options.validate()?;
        let map = world.map();
        let refuse = |why: &str| Err(Error::new(format!("a {} {why}", map.kind().name())));
        let kind = match (map.navmesh(), map.grid(), map.graph()) {
            (Some(mesh), ..) => Kind::NavMesh(mesh),
            _ if options.floor.is_some() => return refuse("has no storeys; leave the floor out"),
            (_, Some(grid), _) => Kind::Grid(grid),
            _ if options.colour_by == ColourBy::Areas => return refuse("has no areas to colour"),
            (.., Some(graph)) => Kind::Graph(GraphLayout::new(graph, map.up())?),
            _ => return refuse("cannot be drawn"),
        };
        Ok(Self { world, map, options, kind, trails: &[], room: None, field: None })
    }

    pub(crate) fn for_agent(self, filter: Option<&Filter>) -> Self {
        Self { room: filter.and_then(|filter| Room::new(self.map, filter)), ..self }
    }

    pub(crate) fn with_trails(self, trails: &'a [Trail]) -> Self {
        Self { trails, ..self }
    }

    pub(crate) fn with_field(self, field: DrawnField<'a>) -> Self {
        Self { field: Some(field), ..self }
    }

    /// The line under the title.
    pub(crate) fn summary(&self) -> String {
        match &self.kind {
            Kind::NavMesh(mesh) => navmesh::summary(mesh, self.options.floor),
            Kind::Grid(grid) => grid::summary(grid),
            Kind::Graph(layout) => layout.summary(),
        }
    }

    /// Whether places in the picture are the map's own, so that coordinates mean something.
    pub(crate) fn is_to_scale(&self) -> bool {
        self.map.graph().is_none_or(Graph::has_positions)
    }

    pub(crate) fn extent(&self) -> Extent {
        match &self.kind {
            Kind::NavMesh(_) => Extent::of(self.map.bounds(), self.map.up()),
            Kind::Grid(grid) => grid::extent(grid, self.map.up()),
            Kind::Graph(layout) => layout.extent(),
        }
    }

    pub(crate) fn route<'r>(&self, query: &Query, route: &'r Route) -> DrawnRoute<'r> {
        DrawnRoute::new(query, route, self.graph_layout(), self.map.up(), self.extent())
    }

    /// The map, and the route over it.
    pub(crate) fn draw(
        &self,
        view: View,
        theme: Theme<'_>,
        drawn_route: Option<&DrawnRoute<'_>>,
    ) -> Result<Layer, Error> {
        let mut layer = Layer::default();
        let changes =
            Changes::new(self.world, drawn_route.map(DrawnRoute::route), view, self.graph_layout());
        match &self.kind {
            Kind::NavMesh(mesh) => {
                let drawn = DrawnNavMesh::new(self.map, mesh, view, self.options.floor)?;
                drawn.draw(theme, self.room.as_ref(), &mut layer);
                self.draw_over(&changes, drawn_route, view, &drawn, &mut layer);
            }
            Kind::Grid(grid) => {
                grid::draw(grid, view, theme, &mut layer);
                if let Some(room) = &self.room {
                    room.draw_rest(self.map, view, &mut layer);
                }
                self.draw_over(&changes, drawn_route, view, &InPlainSight, &mut layer);
            }
            Kind::Graph(layout) => {
                graph::draw(layout, view, theme, &changes, drawn_route, &mut layer);
                let mut labels = self.draw_field(view, &InPlainSight, &mut layer);
                labels.extend(trails::draw(self.trails, view, &InPlainSight, &mut layer));
                route::draw_labels(None, labels, view, &InPlainSight, &mut layer);
            }
        }
        Ok(layer)
    }

    fn graph_layout(&self) -> Option<&GraphLayout<'a>> {
        if let Kind::Graph(layout) = &self.kind { Some(layout) } else { None }
    }

    fn draw_field(&self, view: View, sight: &impl Sight, layer: &mut Layer) -> Vec<Label> {
        let draw =
            |field: DrawnField<'_>| field.draw(self.map, self.graph_layout(), view, sight, layer);
        self.field.map(draw).unwrap_or_default()
    }

    /// What lies on a surface, from the bottom up.
    fn draw_over(
        &self,
        changes: &Changes<'_>,
        drawn_route: Option<&DrawnRoute<'_>>,
        view: View,
        sight: &impl Sight,
        layer: &mut Layer,
    ) {
        let mut labels = self.draw_field(view, sight, layer);
        labels.extend(changes.draw(sight, layer));
        labels.extend(trails::draw(self.trails, view, sight, layer));
        if let Some(drawn_route) = drawn_route {
            drawn_route.draw_line(view, sight, layer);
        }
        route::draw_labels(drawn_route, labels, view, sight, layer);
    }
}
