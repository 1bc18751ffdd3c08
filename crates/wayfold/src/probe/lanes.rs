//! Whether a route on a graph can still be driven.

use super::{Obstruction, Probe};
use crate::contract::DOCKING;
use crate::geometry::tolerance::SURFACE;
use crate::graph::{Graph, Progress};
use crate::model::query::Role;
use crate::{Error, Place};

impl Probe<'_> {
    pub(super) fn check_lanes(
        &self,
        graph: &Graph,
        route: &[Place],
    ) -> Result<Option<Obstruction>, Error> {
        let dock = |end: &Place| graph.locate(Role::End, end, &DOCKING).ok()?.ok();
        let links = self.world.placed_links();
        let mut progress = Progress::default();
        for (at, place) in route.iter().enumerate() {
            let index = at.saturating_sub(1);
            let Ok(to) = graph.locate(Role::Listed("route", at), place, &self.limits())? else {
                let point = place.point(Role::End, "").ok();
                return Ok(Some(Obstruction { index, point, obstacles: Vec::new() }));
            };
            let is_link = |from, to| {
                let is_at =
                    |end: &Place, station| dock(end).is_some_and(|it| graph.coincide(it, station));
                let near =
                    links.around(graph.position(from).map(|it| it.plan), DOCKING.aside + SURFACE);
                Self::ways(self.area_costs, near).any(|(link, [entry, exit])| {
                    is_at(&link.ends[entry], from) && is_at(&link.ends[exit], to)
                })
            };
            let is_point = matches!(place, Place::Point(_));
            if let Err((spot, obstacles)) = progress.advance(graph, to, is_point, is_link) {
                return Ok(Some(Obstruction {
                    index,
                    point: spot.map(|it| self.up().point(it)),
                    obstacles,
                }));
            }
        }
        Ok(None)
    }
}
