//! A map as its obstacles leave it, whatever its kind.

use std::sync::Arc;

use super::{Changes, Cover, Entry, Obstacles, Placed};
use crate::Map;
use crate::graph::Closures;
use crate::grid::Occupancy;
use crate::map::Content;
use crate::navmesh::{Cuts, Footprint, NavIndex};

#[derive(Clone)]
pub(crate) enum Terrain {
    NavMesh(Cuts, Option<Arc<NavIndex>>),
    Grid(Occupancy),
    Graph(Closures),
}

impl Terrain {
    pub(crate) fn of(map: &Map) -> Self {
        match map.content().clone() {
            Content::NavMesh(mesh, index) => Self::NavMesh(Cuts::new(mesh), index),
            Content::Grid(grid, index) => Self::Grid(Occupancy::new(grid, index)),
            Content::Graph(graph, index) => Self::Graph(Closures::new(graph, index)),
        }
    }

    pub(crate) fn under(map: &Map, obstacles: &Obstacles) -> Self {
        let mut terrain = Self::of(map);
        terrain.update(&Obstacles::default().changes_to(obstacles));
        terrain
    }

    /// This terrain with no obstacles.
    pub(super) fn cleared(&self, map: &Map) -> Self {
        match self {
            Self::Grid(occupancy) => Self::Grid(occupancy.cleared()),
            _ => Self::of(map),
        }
    }

    pub(super) fn update(&mut self, changes: &Changes<Placed>) {
        match self {
            Self::NavMesh(cuts, _) => {
                cuts.update(&footprints(&changes.removed), &footprints(&changes.added));
            }
            Self::Grid(occupancy) => occupancy.update(changes),
            Self::Graph(closures) => closures.update(changes),
        }
    }
}

fn footprints(entries: &[&Arc<Entry<Placed>>]) -> Vec<Arc<Footprint>> {
    let footprint = |entry: &&Arc<Entry<Placed>>| match &entry.value.cover {
        Cover::Mesh(footprint) => Some(Arc::clone(footprint)),
        _ => None,
    };
    entries.iter().filter_map(footprint).collect()
}
