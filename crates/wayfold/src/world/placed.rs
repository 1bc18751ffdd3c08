//! An obstacle or a link, checked and worked out for one map.

use std::sync::Arc;

use super::registry::Entry;
use super::{Link, Obstacle, digest, solid};
use crate::geometry::Spot;
use crate::limits::{self, MAX_COST, MAX_ID_BYTES, MAX_LINK_WIDTH};
use crate::map::Content;
use crate::query::Role;
use crate::{Error, Map, Place, Reason, SnapLimits, graph, grid, navmesh};

pub(crate) struct Placed {
    pub(crate) obstacle: Obstacle,
    pub(crate) cover: Cover,
}

/// The ground that an obstacle takes.
pub(crate) enum Cover {
    Mesh(Arc<navmesh::Footprint>),
    Cells(Arc<grid::Blot>),
    Lanes(Vec<graph::Stretch>),
}

#[derive(Clone, Debug)]
pub(crate) struct PlacedLink {
    pub(crate) link: Link,
    /// Snapped onto the map, if they are points.
    pub(crate) ends: [Place; 2],
    /// Where they are, unless the map has no positions.
    pub(crate) spots: Option<[Spot; 2]>,
}

pub(super) fn obstacle(map: &Map, id: &str, obstacle: &Obstacle) -> Result<Entry<Placed>, Error> {
    check_id("an obstacle", id)?;
    let fail = |fault: String| Error::edit(format!("the obstacle {id:?} {fault}"));
    let (id, area) = (Arc::<str>::from(id), obstacle.area);
    let cover = match (map.content(), solid::prism(&obstacle.shape, map).map_err(fail)?) {
        (Content::Graph(..), _) if area.is_some() => {
            return Err(fail("marks an area, but a graph has none".to_owned()));
        }
        (Content::Graph(graph, _), prism) => {
            Cover::Lanes(graph.stretches(&obstacle.shape, prism.as_ref()).map_err(fail)?)
        }
        (Content::NavMesh(mesh, _), Some(prism)) => {
            let rings = vec![prism.section.grown(mesh.agent().radius)];
            Cover::Mesh(Arc::new(navmesh::Footprint::new(&id, area, rings, prism.floors)))
        }
        (Content::Grid(grid, _), Some(prism)) => Cover::Cells(Arc::new(grid.blot(&prism, area))),
        (_, None) => {
            let kind = map.kind().name();
            return Err(fail(format!(
                "is for a graph, but this map is a {kind}; give it a solid shape"
            )));
        }
    };
    let hash = digest::of_entry(&id, |out| crate::file::write_obstacle(obstacle, out));
    Ok(Entry { id, hash, value: Placed { obstacle: obstacle.clone(), cover } })
}

pub(super) fn link(map: &Map, id: &str, link: &Link) -> Result<Entry<PlacedLink>, Error> {
    check_id("a link", id)?;
    let fail = |fault: String| Error::edit(format!("the link {id:?} cannot be placed: {fault}"));
    let width = link.width;
    if !(0.0..=MAX_LINK_WIDTH).contains(&width) {
        return Err(fail(format!("its width is {width}, but must be from 0 to {MAX_LINK_WIDTH}")));
    }
    if width > 0.0 && map.graph().is_some() {
        return Err(fail("it has a width, but the lanes of a graph have none".to_owned()));
    }
    let (from, start) = settle(map, Role::Start, &link.from).map_err(fail)?;
    let (to, end) = settle(map, Role::End, &link.to).map_err(fail)?;
    let spots = start.zip(end).map(<[Spot; 2]>::from);
    if let Some(cost) = link.cost.filter(|cost| !(0.0..=MAX_COST).contains(cost)) {
        return Err(fail(format!("its cost is {cost}, but must be from 0 to {MAX_COST:e}")));
    }
    let hash = digest::of_entry(id, |out| crate::file::write_link(link, out));
    let value = PlacedLink { link: link.clone(), ends: [from, to], spots };
    Ok(Entry { id: id.into(), hash: !hash, value })
}

/// Where the end of a link lands on the map.
fn settle(map: &Map, role: Role, place: &Place) -> Result<(Place, Option<Spot>), String> {
    if let Place::Point(point) = place
        && let Some(fault) = limits::coordinate_fault(point)
    {
        return Err(format!("{role} {fault}"));
    }
    let limits = SnapLimits::default();
    let found: Result<Result<Option<Spot>, Reason>, Error> = match map.content() {
        Content::NavMesh(mesh, _) => {
            mesh.ground().locate(role, place, &limits).map(|it| it.map(|it| Some(it.spot)))
        }
        Content::Grid(grid, _) => grid.locate_spot(role, place, &limits).map(|it| it.map(Some)),
        Content::Graph(graph, _) => graph.locate_spot(role, place, &limits),
    };
    let spot = found.map_err(|error| error.to_string())?.map_err(|reason| reason.about(role))?;
    Ok(match (place, spot) {
        (Place::Point(_), Some(spot)) => (Place::Point(map.up().point(spot)), Some(spot)),
        _ => (place.clone(), spot),
    })
}

fn check_id(owner: &str, id: &str) -> Result<(), Error> {
    if (1..=MAX_ID_BYTES).contains(&id.len()) {
        return Ok(());
    }
    let length = id.len();
    Err(Error::edit(format!(
        "{owner} has an id of {length} bytes, but it must have 1 to {MAX_ID_BYTES}"
    )))
}
