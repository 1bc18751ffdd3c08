//! What searches run against: a map, with the obstacles and links that are on it now.
//!
//! The obstacles and links are the truth. The [`Terrain`] is worked out from them and the map,
//! only where they changed, and never from what it was before. So the order of edits does not
//! matter, and removal leaves no trace.

mod culprits;
mod differences;
mod digest;
mod edit;
mod placed;
mod registry;
mod solid;
mod span;
mod stored;
mod terrain;

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

pub use digest::Digest;
pub(crate) use digest::hash;
pub use edit::{Edit, Link, Obstacle, Shape};
pub(crate) use placed::{Cover, Placed, PlacedLink};
pub(crate) use registry::{Changes, Entry, Registry};
pub(crate) use span::{Crossing, SPACING, Span};
pub(crate) use stored::Stored;
pub(crate) use terrain::Terrain;

use crate::{Error, Map};

pub(crate) type Obstacles = Registry<Placed>;
pub(crate) type Links = Registry<PlacedLink>;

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
    obstacles: Arc<Obstacles>,
    links: Arc<Links>,
    terrain: Arc<Terrain>,
}

impl World {
    /// A world of `map` as it was built, with the obstacles and links that it stores.
    pub fn new(map: Map) -> Self {
        let Stored { obstacles, links } = map.stored().clone();
        Self { terrain: map.starting_terrain(), map, obstacles, links }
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
        let (obstacles, links) = (Arc::clone(&self.obstacles), Arc::clone(&self.links));
        self.map.storing(Stored { obstacles, links })
    }

    /// The map underneath.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// Applies all of `edits`, in order, or none of them. A group is also quicker than its edits
    /// one by one, as ground that several touch is worked out once.
    ///
    /// # Errors
    /// If a shape or a link does not suit this map, or an id to remove does not exist.
    pub fn edit(&mut self, edits: &[Edit]) -> Result<(), Error> {
        let (obstacles, links) = (Arc::clone(&self.obstacles), Arc::clone(&self.links));
        let Stored { obstacles, links } = Stored { obstacles, links }.edited(&self.map, edits)?;
        self.links = links;
        self.set_obstacles(obstacles);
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
        self.obstacles.get(id).map(|entry| &entry.value.obstacle)
    }

    /// Every obstacle, in the order of their ids.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (&str, &Obstacle)> {
        self.obstacles.listed()
    }

    /// Every link, in the order of their ids.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (&str, &Link)> {
        self.links.listed()
    }

    /// The fingerprint of the map, the obstacles and the links. The first call for a map reads
    /// all of it; after that it takes no time.
    pub fn digest(&self) -> Digest {
        let parts = [self.map.hash(), self.obstacles.sum_of_hashes(), self.links.sum_of_hashes()];
        Digest(hash(parts.map(u64::to_le_bytes).as_flattened()))
    }

    pub(crate) fn placed(&self) -> &Arc<Obstacles> {
        &self.obstacles
    }

    pub(crate) fn placed_links(&self) -> &Arc<Links> {
        &self.links
    }

    pub(crate) fn terrain(&self) -> &Terrain {
        &self.terrain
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
        let mut obstacles = Obstacles::clone(&self.obstacles);
        for id in ids {
            if !obstacles.remove(id) && self.obstacles.get(id).is_none() {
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
        if obstacles.is_empty() && !self.obstacles.is_empty() {
            self.terrain = Arc::new(self.terrain.cleared(&self.map));
        } else if !Arc::ptr_eq(&obstacles, &self.obstacles) {
            Arc::make_mut(&mut self.terrain).update(&self.obstacles.changes_to(&obstacles));
        }
        self.obstacles = obstacles;
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("map", &self.map)
            .field("obstacles", &self.obstacles.len())
            .field("links", &self.links.len())
            .finish()
    }
}
