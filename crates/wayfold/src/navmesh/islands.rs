//! The connected parts of a navmesh. Their labels answer `disconnected` without a search.

use super::mesh::{NONE, PolygonId};
use super::{NavMesh, Parts};
use crate::base::sort::Sort;
use crate::contract::DOCKING;
use crate::geometry::{Box3, tolerance};
use crate::model::island;
use crate::model::query::Role;
use crate::model::reason::Position;
use crate::{Error, Island, IslandChoice, Place, Point, SnapLimits};

impl NavMesh {
    /// A label, which on a whole mesh is the island's number.
    #[inline]
    pub(super) fn island_of(&self, polygon: PolygonId) -> u32 {
        match self.edited_tiles().zip(self.mesh.homes.get()) {
            Some((tiles, homes)) => tiles.label(homes.of(polygon)),
            None => self.polygon_islands[polygon.index()],
        }
    }

    /// What callers know the island with this label by.
    pub(super) fn island_number(&self, island: u32) -> u32 {
        self.edited_tiles().map_or(island, |tiles| tiles.island_number(island))
    }

    /// How many polygons `island` has.
    pub(super) fn island_size(&self, island: u32) -> usize {
        let own = || self.islands[island as usize].size;
        self.edited_tiles().map_or_else(own, |tiles| tiles.island(island).size)
    }

    /// Whether all of `island` is at one height.
    pub(super) fn is_level(&self, island: u32) -> bool {
        let [low, high] = match self.edited_tiles() {
            Some(tiles) => tiles.island(island).heights,
            None => {
                let bounds = &self.islands[island as usize].bounds;
                [bounds.min, bounds.max].map(|corner| self.up.height(corner))
            }
        };
        high - low <= tolerance::SURFACE
    }

    /// Whether each island is, though they may be at different heights.
    pub(super) fn is_all_level(&self) -> bool {
        (0..self.islands.len() as u32).all(|island| self.is_level(island))
    }

    /// Finds the islands and numbers them, largest first.
    pub(super) fn label_islands(&mut self, boxes: &[Box3]) {
        let mut labels = vec![NONE; self.mesh.polygon_count()];
        let mut islands = Vec::new();
        let mut members = Vec::new();
        for seed in self.mesh.polygon_ids() {
            if labels[seed.index()] == NONE {
                let label = islands.len() as u32;
                self.flood(seed, label, &mut labels, &mut members);
                let island = self.describe(&members, boxes);
                // An edited mesh of the same tiles must come to the same order.
                let (rank, ground) = self.island_in_tiles(seed).unwrap_or((label, island.ground));
                islands.push(((label, rank), Island { ground, ..island }));
            }
        }
        islands.arrange_by(|a, b| b.1.ground.total_cmp(&a.1.ground).then(a.0.1.cmp(&b.0.1)));
        let mut numbers = vec![0; islands.len()];
        for (((label, _), _), number) in islands.iter().zip(0..) {
            numbers[*label as usize] = number;
        }
        self.polygon_islands = labels.into_iter().map(|label| numbers[label as usize]).collect();
        self.islands = islands.into_iter().map(|(_, island)| island).collect();
    }

    fn flood(&self, seed: PolygonId, label: u32, labels: &mut [u32], members: &mut Vec<PolygonId>) {
        members.clear();
        members.push(seed);
        labels[seed.index()] = label;
        let mut done = 0;
        while let Some(&polygon) = members.get(done) {
            for next in self.mesh.edges(polygon).iter().filter_map(|edge| edge.neighbour()) {
                if labels[next.index()] == NONE {
                    labels[next.index()] = label;
                    members.push(next);
                }
            }
            done += 1;
        }
    }

    fn describe(&self, members: &[PolygonId], boxes: &[Box3]) -> Island {
        let (mut ground, mut bounds, mut largest) = (0.0, Box3::EMPTY, (0.0, members[0]));
        for &polygon in members {
            let own = self.mesh.ground(polygon);
            ground += own;
            bounds = bounds.union(boxes[polygon.index()]);
            if own > largest.0 {
                largest = (own, polygon);
            }
        }
        let point = self.up.point(self.spot(largest.1, self.mesh.middle(largest.1)));
        Island { size: members.len(), ground, bounds: bounds.bounds(self.up), point }
    }

    fn island_at(&self, point: Point) -> Result<u32, Error> {
        let spot = self.up.spot(point);
        match self.view().snap(spot, &SnapLimits::default()) {
            Some(found) => Ok(self.island_of(found.polygon)),
            None => Err(Error::map(format!(
                "there is no island to keep at {}; the nearest walkable point is {}",
                Position(point),
                Position(self.up.point(self.view().nearest_spot(spot)))
            ))),
        }
    }

    /// `None` for the largest, which depends on the links.
    fn chosen_island(&self, choice: IslandChoice) -> Result<Option<u32>, Error> {
        match choice {
            IslandChoice::Largest => Ok(None),
            IslandChoice::At(point) => self.island_at(point).map(Some),
            IslandChoice::Triangle(face) => self.island_of_source(face).map(Some),
        }
    }

    /// `joins`, less the drops whose tops cannot be got to from the chosen island.
    #[cfg(feature = "navmesh")]
    pub(crate) fn without_stray_drops<L>(
        &self,
        choice: IslandChoice,
        joins: Vec<(L, [Place; 2])>,
        is_drop: impl Fn(&L) -> bool,
    ) -> Result<Vec<(L, [Place; 2])>, Error> {
        if !joins.iter().any(|(link, _)| is_drop(link)) {
            return Ok(joins);
        }
        let mut pairs = Vec::new();
        for (link, [from, to]) in &joins {
            pairs.push((is_drop(link), [self.island_of_end(from)?, self.island_of_end(to)?]));
        }
        let (chosen, mut is_kept) = (self.chosen_island(choice)?, vec![false; self.islands.len()]);
        loop {
            let counts =
                |&(is_drop, [top, _]): &(bool, [u32; 2])| !is_drop || is_kept[top as usize];
            let counted = Vec::from_iter(pairs.iter().filter(|it| counts(it)).map(|it| it.1));
            let joined = island::joined(&self.islands, &counted, chosen);
            if joined == is_kept {
                let joins = joins.into_iter().zip(&pairs);
                return Ok(joins.filter(|(_, pair)| counts(pair)).map(|(join, _)| join).collect());
            }
            is_kept = joined;
        }
    }

    fn island_of_end(&self, end: &Place) -> Result<u32, Error> {
        let found = self.view().locate(Role::End, end, &DOCKING)?;
        found.map(|it| self.island_of(it.polygon)).map_err(|reason| Error::map(reason.to_string()))
    }

    fn island_of_source(&self, face: usize) -> Result<u32, Error> {
        match self.source_islands.get(face) {
            Some(&NONE) => Err(Error::map(format!(
                "triangle {face} is on no island, as it was dropped; choose another"
            ))),
            Some(&island) => Ok(island),
            None => Err(Error::map(format!(
                "there is no triangle {face} to keep: the mesh has {}, numbered from 0",
                self.source_islands.len()
            ))),
        }
    }

    fn parts_of(&self, is_kept: &[bool]) -> Parts {
        let kept = || self.mesh.polygon_ids().filter(|&it| is_kept[self.island_of(it) as usize]);
        let mut new_edges = vec![NONE; self.mesh.all_edges().len()];
        for (edge, number) in kept().flat_map(|polygon| self.mesh.span(polygon)).zip(0..) {
            new_edges[edge] = number;
        }
        let mut parts = Parts::default();
        for polygon in kept() {
            let edges = self.mesh.edges(polygon);
            parts.outlines.sizes.push(edges.len() as u32);
            parts.outlines.edges.extend(edges.iter().map(|edge| {
                (edge.origin, edge.twin().map_or(NONE, |twin| new_edges[twin.index()]))
            }));
            let (plane, facets) = self.surfaces.get(polygon);
            parts.surfaces.push(*plane, facets);
            parts.areas.push(self.areas[polygon.index()]);
        }
        parts
    }
}

impl NavMesh {
    /// The polygons of a whole mesh of tiles, in one that has none.
    pub(crate) fn untiled(&self) -> Result<Self, Error> {
        let parts = self.parts_of(&vec![true; self.islands.len()]);
        let floor_edges = self.floor_edges.gathered().unwrap_or_default().into();
        Ok(Self { floor_edges, ..Self::assemble(parts, self.up, self.agent)? })
    }
}

/// What is left, and which of `joins` are on it.
pub(crate) fn keep_island(
    navmesh: &NavMesh,
    choice: IslandChoice,
    joins: &[[Place; 2]],
) -> Result<(NavMesh, Vec<bool>), Error> {
    let chosen = navmesh.chosen_island(choice)?;
    let islands = |[a, b]: &[Place; 2]| Ok([navmesh.island_of_end(a)?, navmesh.island_of_end(b)?]);
    let joins = joins.iter().map(islands).collect::<Result<Vec<_>, Error>>()?;
    let is_kept = island::joined(&navmesh.islands, &joins, chosen);
    let mut kept = NavMesh::assemble(navmesh.parts_of(&is_kept), navmesh.up, navmesh.agent)?;
    let polygons = navmesh.mesh.polygon_ids().filter(|&it| is_kept[navmesh.island_of(it) as usize]);
    kept.leeway = navmesh.leeway.of(&Vec::from_iter(polygons));
    kept.floor_edges =
        navmesh.floor_edges.gathered().map_or(navmesh.floor_edges.clone(), Into::into);

    // Islands are numbered by size, so those that stay keep their order.
    let mut count = 0..;
    let numbers: Vec<u32> =
        is_kept.iter().map(|it| it.then(|| count.next()).flatten().unwrap_or(NONE)).collect();
    let renumber = |island: u32| numbers.get(island as usize).copied().unwrap_or(NONE);
    kept.source_islands = navmesh.source_islands.iter().copied().map(renumber).collect();

    let (mut repairs, dropped) = (navmesh.repairs.clone(), is_kept.len() - kept.islands.len());
    repairs.dropped_islands = repairs.dropped_islands.saturating_add(dropped);
    repairs.seams.iter_mut().for_each(|seam| seam.island = renumber(seam.island));
    repairs.seams.retain(|seam| seam.island != NONE);
    repairs.near_misses.iter_mut().for_each(|miss| miss.islands = miss.islands.map(renumber));
    repairs.near_misses.retain(|miss| !miss.islands.contains(&NONE));
    kept.repairs = repairs;
    Ok((kept, joins.iter().map(|join| is_kept[join[0] as usize]).collect()))
}
