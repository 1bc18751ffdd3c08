//! The obstacles, links and areas of a map or a world, and how edits change them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Map;
use crate::base::features::{HAS_PIECES, IS_BARE};
use crate::base::sort::Sort;
use crate::contract::Obstacles;
use crate::limits::{self, MAX_LINKS, MAX_OBSTACLES};
use crate::routing::{Links, placing};
use crate::{Area, Edit, Error, Link, Obstacle};

#[derive(Clone, Default)]
pub(crate) struct Stored {
    /// Those that are enabled.
    pub(crate) obstacles: Arc<Obstacles>,
    pub(crate) disabled: Arc<Obstacles>,
    pub(crate) links: Arc<Links>,
    /// In place of the map's own, once a world has edited those.
    pub(crate) areas: Option<Arc<BTreeMap<u8, Area>>>,
}

impl Stored {
    /// These after `edits`, placed on `map`. No ground is worked out.
    pub(crate) fn edited(mut self, map: &Map, edits: &[Edit]) -> Result<Self, Error> {
        if IS_BARE {
            let refusal = || Error::left_out("the map has obstacles or links", "live-navmesh");
            return if edits.is_empty() { Ok(self) } else { Err(refusal()) };
        }
        for edit in edits {
            match edit {
                Edit::PutObstacle(id, obstacle) => self.put_obstacle(map, id, obstacle)?,
                Edit::SwitchObstacle(id, enabled) => {
                    let missing = || Error::edit(format!("there is no obstacle {id:?} to switch"));
                    let old = self.obstacle(id).ok_or_else(missing)?;
                    if old.enabled != *enabled {
                        self.put_obstacle(map, id, &Obstacle { enabled: *enabled, ..old.clone() })?;
                    }
                }
                Edit::PutArea(number, area) => self.put_area(map, *number, area)?,
                Edit::PutLink(id, link) => {
                    Arc::make_mut(&mut self.links)
                        .put(placing::link(&*map.data, id, link)?, &*map.data);
                }
                Edit::RemoveObstacle(id) => {
                    let was_there = take(&mut self.obstacles, id) || take(&mut self.disabled, id);
                    found(was_there, "obstacle", id)?
                }
                Edit::RemoveLink(id) => {
                    found(Arc::make_mut(&mut self.links).remove(id), "link", id)?
                }
                Edit::PutPiece(..) | Edit::RemovePiece(_) => return Err(map.takes_no_pieces()),
                Edit::Reset => self = map.stored().clone(),
            }
            let obstacles = self.obstacles.len() + self.disabled.len();
            limits::check_count("obstacles", obstacles, MAX_OBSTACLES)?;
            limits::check_count("links", self.links.len(), MAX_LINKS)?;
        }
        Ok(self)
    }

    pub(crate) fn obstacle(&self, id: &str) -> Option<&Obstacle> {
        self.obstacles.get(id).or_else(|| self.disabled.get(id)).map(|entry| &entry.value.obstacle)
    }

    /// Enabled or not, in the order of their ids.
    pub(crate) fn listed_obstacles(&self) -> impl ExactSizeIterator<Item = (&str, &Obstacle)> {
        let mut entries = Vec::from_iter(self.obstacles.iter().chain(self.disabled.iter()));
        entries.arrange_by(|a, b| a.id.cmp(&b.id));
        entries.into_iter().map(|entry| (&*entry.id, &entry.value.obstacle))
    }

    #[inline]
    pub(crate) fn areas_on<'a>(&'a self, map: &'a Map) -> &'a BTreeMap<u8, Area> {
        self.areas.as_deref().unwrap_or(&map.areas)
    }

    fn put_obstacle(&mut self, map: &Map, id: &str, obstacle: &Obstacle) -> Result<(), Error> {
        let entry = placing::obstacle(&*map.data, id, obstacle)?;
        let [own, other] = match obstacle.enabled {
            true => [&mut self.obstacles, &mut self.disabled],
            false => [&mut self.disabled, &mut self.obstacles],
        };
        take(other, id);
        Arc::make_mut(own).put(entry);
        Ok(())
    }

    fn put_area(&mut self, map: &Map, number: u8, area: &Area) -> Result<(), Error> {
        if !map.data.has_surface() {
            return Err(Error::edit("a graph has no areas"));
        } else if let Some(fault) = area.fault(number) {
            return Err(Error::edit(fault));
        }
        limits::check_count("bytes in an area's name", area.name.len(), limits::MAX_ID_BYTES)?;
        if self.areas_on(map).get(&number) != Some(area) {
            let areas = self.areas.get_or_insert_with(|| Arc::clone(&map.areas));
            Arc::make_mut(areas).insert(number, area.clone());
        }
        Ok(())
    }
}

/// Says whether it was there. If not, the registry stays shared, so it is not taken for changed.
fn take(obstacles: &mut Arc<Obstacles>, id: &str) -> bool {
    obstacles.get(id).is_some() && Arc::make_mut(obstacles).remove(id)
}

impl Map {
    pub(super) fn takes_no_pieces(&self) -> Error {
        if !HAS_PIECES {
            return Error::left_out("the edit is of a piece", "navmesh");
        }
        let (what, remedy) = match (self.kind().name(), self.bake_settings.is_some()) {
            ("navmesh", true) => {
                ("was baked without them", "bake its scene as editable, and keep every island")
            }
            ("grid", true) => {
                ("is a grid", "use obstacles, or bake its scene as an editable navmesh")
            }
            _ => ("was not baked from a scene", "use obstacles and links"),
        };
        Error::edit(format!("this map takes no pieces, as it {what}; {remedy}"))
    }
}

impl Links {
    pub(crate) fn listed(&self) -> impl ExactSizeIterator<Item = (&str, &Link)> {
        self.sorted().into_iter().map(|entry| (&*entry.id, &entry.value.link))
    }
}

fn found(was_there: bool, kind: &str, id: &str) -> Result<(), Error> {
    if was_there {
        return Ok(());
    }
    Err(Error::edit(format!("there is no {kind} {id:?} to remove")))
}
