//! The obstacles and links that every world of a map starts with.

use std::sync::Arc;

use super::{Map, Stored};
use crate::contract::Obstacles;
use crate::kinds::AnyLive;
use crate::routing::{Links, placing};
use crate::{Edit, Error, Link, Obstacle, limits};

impl Map {
    /// This map with these links, by id, in place of any that it had. Every
    /// [`World`](crate::World) of it starts with them.
    ///
    /// # Errors
    /// If an end is off the map, or a cost or a width is bad.
    pub fn with_links(
        &self,
        links: impl IntoIterator<Item = (String, Link)>,
    ) -> Result<Self, Error> {
        let edits = Vec::from_iter(links.into_iter().map(|(id, it)| Edit::PutLink(id, it)));
        let stored = Stored { links: Arc::default(), ..self.stored.clone() };
        Ok(self.storing(stored.edited(self, &edits)?))
    }

    /// As [`with_links`](Self::with_links), but it leaves out those that cannot be placed. A baker calls this.
    ///
    /// # Errors
    /// If there are too many.
    pub fn with_links_that_land(&self, list: &[(String, Link)]) -> Result<Self, Error> {
        limits::check_count("links", list.len(), limits::MAX_LINKS)?;
        let mut links = Links::default();
        for placed in list.iter().flat_map(|(id, link)| placing::link(&*self.data, id, link)) {
            links.put(placed, &*self.data);
        }
        Ok(self.storing(Stored { links: links.into(), ..self.stored.clone() }))
    }

    /// This map with these obstacles, by id, in place of any that it had. Every
    /// [`World`](crate::World) of it starts with them, and can move or remove them.
    ///
    /// # Errors
    /// If a shape is malformed, or does not suit this map.
    pub fn with_obstacles(
        &self,
        obstacles: impl IntoIterator<Item = (String, Obstacle)>,
    ) -> Result<Self, Error> {
        let edits = Vec::from_iter(obstacles.into_iter().map(|(id, it)| Edit::PutObstacle(id, it)));
        let stored = Stored { links: Arc::clone(&self.stored.links), ..Stored::default() };
        Ok(self.storing(stored.edited(self, &edits)?))
    }

    /// The link that it stores with this id.
    pub fn link(&self, id: &str) -> Option<&Link> {
        self.stored.links.get(id).map(|entry| &entry.value.link)
    }

    /// The obstacle that it stores with this id.
    pub fn obstacle(&self, id: &str) -> Option<&Obstacle> {
        self.stored.obstacle(id)
    }

    /// The links that it stores, in the order of their ids.
    pub fn links(&self) -> impl ExactSizeIterator<Item = (&str, &Link)> {
        self.stored.links.listed()
    }

    /// The obstacles that it stores, in the order of their ids.
    pub fn obstacles(&self) -> impl ExactSizeIterator<Item = (&str, &Obstacle)> {
        self.stored.listed_obstacles()
    }

    pub(crate) fn stored(&self) -> &Stored {
        &self.stored
    }

    /// `stored` must have been placed on this map.
    pub(crate) fn storing(&self, mut stored: Stored) -> Self {
        let areas = stored.areas.take().unwrap_or_else(|| Arc::clone(&self.areas));
        Self { stored, areas, ..self.altered() }
    }

    /// The stored obstacles are cut out once, so that each new world stays cheap.
    pub(crate) fn starting_live(&self) -> Arc<AnyLive> {
        let obstacles = &self.stored.obstacles;
        if obstacles.is_empty() {
            return Arc::new(AnyLive::new(&self.data));
        }
        Arc::clone(self.live.get_or_init(|| {
            let mut live = AnyLive::new(&self.data);
            live.update(&Obstacles::default().changes_to(obstacles));
            Arc::new(live)
        }))
    }
}
