//! The obstacles and links of a map or a world, and how edits change them.

use std::sync::Arc;

use super::Map;
use crate::base::features::{HAS_PIECES, IS_BARE};
use crate::contract::Obstacles;
use crate::limits::{self, MAX_LINKS, MAX_OBSTACLES};
use crate::routing::{Links, placing};
use crate::{Edit, Error, Link, Obstacle};

#[derive(Clone, Default)]
pub(crate) struct Stored {
    pub(crate) obstacles: Arc<Obstacles>,
    pub(crate) links: Arc<Links>,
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
                Edit::PutObstacle(id, obstacle) => {
                    Arc::make_mut(&mut self.obstacles)
                        .put(placing::obstacle(&*map.data, id, obstacle)?);
                }
                Edit::PutLink(id, link) => {
                    Arc::make_mut(&mut self.links)
                        .put(placing::link(&*map.data, id, link)?, &*map.data);
                }
                Edit::RemoveObstacle(id) => {
                    found(Arc::make_mut(&mut self.obstacles).remove(id), "obstacle", id)?
                }
                Edit::RemoveLink(id) => {
                    found(Arc::make_mut(&mut self.links).remove(id), "link", id)?
                }
                Edit::PutPiece(..) | Edit::RemovePiece(_) => return Err(map.takes_no_pieces()),
                Edit::Reset => self = map.stored().clone(),
            }
            limits::check_count("obstacles", self.obstacles.len(), MAX_OBSTACLES)?;
            limits::check_count("links", self.links.len(), MAX_LINKS)?;
        }
        Ok(self)
    }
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

impl Obstacles {
    pub(crate) fn listed(&self) -> impl ExactSizeIterator<Item = (&str, &Obstacle)> {
        self.sorted().into_iter().map(|entry| (&*entry.id, &entry.value.obstacle))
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
