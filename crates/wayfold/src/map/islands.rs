//! Keeping one part of a map.

use super::{Map, Stored};
use crate::{Edit, Error, IslandChoice, Link, Obstacle, limits};

impl Map {
    /// This map with only one island and those that its links join to it, in either direction, and
    /// without an index or pieces. On a navmesh a one-way [drop](crate::LinkKind::Drop) joins only what it leads
    /// to, so roofs still go. It keeps the links between them, and every obstacle but those that name a
    /// node that has gone.
    ///
    /// # Errors
    /// If the chosen point or triangle is not on the map.
    pub fn keep_island(&self, choice: IslandChoice) -> Result<Self, Error> {
        if let IslandChoice::At(point) = choice
            && let Some(fault) = limits::coordinate_fault(&point)
        {
            return Err(Error::map(format!("the point of the island to keep {fault}")));
        }
        let joins = (self.stored.links.iter())
            .flat_map(|link| link.value.joins(self.up()).into_iter().map(move |ends| (link, ends)));
        let joins = Vec::from_iter(joins);
        #[cfg(feature = "navmesh")]
        let joins = match self.navmesh() {
            Some(navmesh) => navmesh.without_stray_drops(choice, joins, |link| {
                link.value.link.kind == Some(crate::LinkKind::Drop)
                    && !link.value.link.bidirectional
            })?,
            None => joins,
        };
        let (links, joins): (Vec<_>, Vec<_>) = joins.into_iter().unzip();
        let (data, is_kept) = self.data.keep_island(choice, &joins)?;
        #[cfg(feature = "navmesh")]
        let kept = self.untiled(data)?;
        #[cfg(not(feature = "navmesh"))]
        let kept = Self { data, stored: Stored::default(), ..self.altered() };
        let mut links: Vec<(&str, &Link)> = (links.into_iter().zip(is_kept))
            .filter_map(|(link, is_kept)| is_kept.then_some((&*link.id, &link.value.link)))
            .collect();
        links.dedup_by_key(|(id, _)| *id);
        let fits = |(id, obstacle): &(String, Obstacle)| {
            let put = Edit::PutObstacle(id.clone(), obstacle.clone());
            Stored::default().edited(&kept, &[put]).is_ok()
        };
        let obstacles = self.obstacles().map(|(id, it)| (id.to_owned(), it.clone())).filter(fits);
        kept.with_links(links.into_iter().map(|(id, it)| (id.to_owned(), it.clone())))?
            .with_obstacles(obstacles)
    }
}
