//! What searches run against: a map, with the obstacles and links that are on it now.
//!
//! The obstacles and links are the truth. The live map is worked out from them and the map,
//! only where they changed, and never from what it was before. So the order of edits does not
//! matter, and removal leaves no trace.

mod culprits;
mod differences;
mod digest;
#[cfg(feature = "any-agent")]
mod fitted;
mod late_index;
#[cfg(feature = "navmesh")]
mod pieces;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub(crate) use culprits::Stretch;
pub use digest::Digest;
#[cfg(feature = "any-agent")]
pub(crate) use fitted::HeldFitting;

use crate::base::features::IS_BARE;
use crate::base::hash::{hash, of_entry};
use crate::contract::Obstacles;
use crate::kinds::{AnyLive, MapView};
use crate::map::Stored;
use crate::model::areas::AreaCosts;
use crate::model::bytes::write_areas;
use crate::routing::Links;
use crate::{Area, Edit, Error, Filter, Link, Map, Obstacle, Query};

/// A map in play, with its obstacles and links.
///
/// A clone is a cheap snapshot that another thread can search while this one is edited. Many
/// worlds can share one [`Map`].
///
/// ```
/// use wayfold::{Cells, Map, Query, Searcher, Shape, World};
///
/// let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 27]))?);
/// let door = Shape::Box { center: [4.5, 1.0, 1.5], size: [0.2, 2.0, 3.0], yaw: 0.0 };
/// world.put_obstacle("door", door)?;
///
/// let query = Query::new([0.5, 0.0, 1.5], [8.5, 0.0, 1.5]);
/// let route = Searcher::new().find_path(&world, &query)?;
/// assert_eq!(route.reason().map(|reason| reason.code()), Some("blocked"));
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone)]
pub struct World {
    map: Map,
    stored: Stored,
    live: Arc<AnyLive>,
    /// If the index was [adopted](Self::adopt_index): `live` without it, once that has been needed.
    plain: Option<Arc<OnceLock<Arc<AnyLive>>>>,
    /// The map that it began with, once pieces have given it another.
    first: Option<Arc<Map>>,
    /// The world that a crowd fitted this one from.
    #[cfg(feature = "any-agent")]
    unfitted: Option<Arc<Self>>,
    /// The map fitted to the radius of the one query that this world is for.
    #[cfg(feature = "any-agent")]
    at_hand: Option<Arc<crate::kinds::AnyData>>,
}

impl World {
    /// A world of `map` as it was built, with the obstacles and links that it stores.
    pub fn new(map: Map) -> Self {
        let (stored, live) = (map.stored().clone(), map.starting_live());
        Self::of(map, stored, live)
    }

    fn of(map: Map, stored: Stored, live: Arc<AnyLive>) -> Self {
        Self {
            live,
            stored,
            map,
            plain: None,
            first: None,
            #[cfg(feature = "any-agent")]
            unfitted: None,
            #[cfg(feature = "any-agent")]
            at_hand: None,
        }
    }

    /// The map, storing the obstacles and links that are on it now in place of its own. This is
    /// how a world is saved.
    ///
    /// ```
    /// # use wayfold::*;
    /// # let mut world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
    /// world.put_obstacle("post", Shape::Cylinder { center: [4.0, 1.0, 4.0], radius: 0.5, height: 2.0 })?;
    /// let saved = world.to_map().to_bytes();
    /// assert!(World::new(Map::from_bytes(&saved)?).obstacle("post").is_some());
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    pub fn to_map(&self) -> Map {
        self.map.storing(self.stored.clone())
    }

    /// The map underneath, as its pieces are now.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Applies all of `edits`, in order, or none of them. A group is also quicker than its edits
    /// one by one, as ground that several touch is worked out once.
    ///
    /// # Errors
    /// If a shape, a link or a piece does not suit this map, an id to remove does not exist, or pieces would leave
    /// nothing walkable.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), Error> {
        #[cfg(feature = "navmesh")]
        if self.is_rebuilt_by(edits) {
            let mut world = self.clone();
            return world.rebuild(edits).map(|()| *self = world);
        }
        self.edit_stored(edits)
    }

    fn edit_stored(&mut self, edits: &[Edit]) -> Result<(), Error> {
        let stored = self.stored.clone().edited(&self.map, edits)?;
        self.set_obstacles(Arc::clone(&stored.obstacles));
        self.stored = stored;
        Ok(())
    }

    /// Adds or moves one obstacle, as [`edit`](Self::edit) does.
    pub fn put_obstacle(&mut self, id: &str, obstacle: impl Into<Obstacle>) -> Result<(), Error> {
        self.edit(&[Edit::PutObstacle(id.to_owned(), obstacle.into())])
    }

    /// Takes away one obstacle, as [`edit`](Self::edit) does.
    pub fn remove_obstacle(&mut self, id: &str) -> Result<(), Error> {
        self.edit(&[Edit::RemoveObstacle(id.to_owned())])
    }

    /// Switches one obstacle on or off, as [`edit`](Self::edit) does. It may be so already.
    pub fn switch_obstacle(&mut self, id: &str, enabled: bool) -> Result<(), Error> {
        self.edit(&[Edit::SwitchObstacle(id.to_owned(), enabled)])
    }

    /// Sets one area, as [`edit`](Self::edit) does.
    pub fn put_area(&mut self, number: u8, area: Area) -> Result<(), Error> {
        self.edit(&[Edit::PutArea(number, area)])
    }

    /// Adds or moves one link, as [`edit`](Self::edit) does.
    pub fn put_link(&mut self, id: &str, link: Link) -> Result<(), Error> {
        self.edit(&[Edit::PutLink(id.to_owned(), link)])
    }

    /// Takes away one link, as [`edit`](Self::edit) does.
    pub fn remove_link(&mut self, id: &str) -> Result<(), Error> {
        self.edit(&[Edit::RemoveLink(id.to_owned())])
    }

    /// The obstacle with this id.
    pub fn obstacle(&self, id: &str) -> Option<&Obstacle> {
        self.stored.obstacle(id)
    }

    /// Every obstacle, enabled or not, in the order of their ids.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (&str, &Obstacle)> {
        self.stored.listed_obstacles()
    }

    /// Every link, in the order of their ids.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (&str, &Link)> {
        self.stored.links.listed()
    }

    /// The map's [areas](Map::areas), as edits have left them.
    pub fn areas(&self) -> &BTreeMap<u8, Area> {
        self.stored.areas_on(&self.map)
    }

    /// The fingerprint of the map with its pieces and areas, the obstacles and the links. The first call for a map reads
    /// all of it; after that it takes no time.
    pub fn digest(&self) -> Digest {
        let Stored { obstacles, disabled, links, areas } = &self.stored;
        let areas = areas.as_deref().filter(|&areas| areas != self.map.areas());
        let parts = [
            self.map.hash() ^ areas.map_or(0, |it| of_entry("", |out| write_areas(it, out))),
            obstacles.sum_of_hashes().wrapping_add(disabled.sum_of_hashes()),
            links.sum_of_hashes(),
        ];
        Digest(hash(parts.map(u64::to_le_bytes).as_flattened()))
    }

    pub(crate) fn placed(&self) -> &Arc<Obstacles> {
        &self.stored.obstacles
    }

    pub(crate) fn placed_links(&self) -> &Arc<Links> {
        &self.stored.links
    }

    pub(crate) fn live(&self) -> &AnyLive {
        &self.live
    }

    /// This world as one agent finds it.
    pub(crate) fn view<'a>(&'a self, area_costs: &'a AreaCosts, filter: &Filter) -> MapView<'a> {
        self.live.view(&self.stored.obstacles, area_costs, filter)
    }

    /// Refuses what this world cannot honour, and sets `area_costs` to the query's.
    #[inline]
    pub(crate) fn check(&self, query: &Query, area_costs: &mut AreaCosts) -> Result<(), Error> {
        self.map.check(&self.live, &self.stored, query, area_costs)
    }

    /// This world for the shape of the agent of `filter`, with no index unless that is the map's own.
    #[inline]
    pub(crate) fn for_agent(&self, filter: &Filter) -> Result<Cow<'_, Self>, Error> {
        #[cfg(feature = "any-agent")]
        if let Some(shape) = self.map.shape_for(filter)? {
            return self.fitted(shape, false).map(Cow::Owned);
        }
        Ok(Cow::Borrowed(self))
    }

    /// This world without the obstacles that a query ignores.
    #[inline]
    pub(crate) fn for_query(&self, ignored: &[String]) -> Result<Cow<'_, Self>, Error> {
        if ignored.is_empty() {
            Ok(Cow::Borrowed(self))
        } else {
            self.ignoring(ignored).map(Cow::Owned)
        }
    }

    pub(crate) fn ignoring(&self, ids: &[String]) -> Result<Self, Error> {
        let mut obstacles = Obstacles::clone(&self.stored.obstacles);
        for id in ids {
            if !obstacles.remove(id) && self.obstacle(id).is_none() {
                return Err(Error::query(format!("there is no obstacle {id:?} to ignore")));
            }
        }
        let mut world = self.clone();
        world.set_obstacles(Arc::new(obstacles));
        Ok(world)
    }

    pub(crate) fn without_obstacles(&self) -> Self {
        let mut world = self.clone();
        world.set_obstacles(Arc::default());
        world
    }

    fn set_obstacles(&mut self, obstacles: Arc<Obstacles>) {
        if IS_BARE {
            return;
        }
        if self.plain.is_some() && !Arc::ptr_eq(&obstacles, &self.stored.obstacles) {
            self.plain = Some(Arc::default());
        }
        if obstacles.is_empty() && !self.stored.obstacles.is_empty() {
            self.live = Arc::new(self.live.cleared());
        } else if !Arc::ptr_eq(&obstacles, &self.stored.obstacles) {
            Arc::make_mut(&mut self.live).update(&self.stored.obstacles.changes_to(&obstacles));
        }
        self.stored.obstacles = obstacles;
        #[cfg(feature = "check-invariants")]
        if cfg!(debug_assertions) {
            self.live.check_invariants(&self.stored.obstacles);
        }
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("map", &self.map)
            .field("obstacles", &self.stored.obstacles.len())
            .field("links", &self.stored.links.len())
            .finish()
    }
}
