//! Makes a map of the Unity package's export: its links are placed, and stray islands dropped.

use std::collections::BTreeSet;

use wayfold::{Link, Map, Place, Point, Query, Reason, Searcher, Triangles, Up, World};

use super::{in_metres, place, place_triangles, refuse};
use crate::LoadOptions;
use crate::error::{Fault, counted, quoted};
use crate::read::unity_export::Export;

pub(super) fn map(
    export: Export,
    options: &LoadOptions,
    notes: &mut Vec<String>,
) -> Result<Map, Fault> {
    refuse(&[(options.up == Some(Up::Z), "--up z")], "Y is always up in Unity")?;
    let Export { mut triangles, settings, areas, links, mut keep } = export;
    let settings = options.over(in_metres(settings, options));
    place_triangles(&mut triangles, options);
    place(keep.as_mut_slice(), options);

    let mut map = Map::from_triangles(&triangles, &settings)?;
    let mut finder = IslandFinder { world: World::new(map.clone()), searcher: Searcher::new() };
    let mut bridges = Vec::new();
    for (id, link) in links {
        bridges.extend(Bridge::land(id, link, options, &mut finder, notes)?);
    }
    if let Some(point) = keep {
        let first = finder.island_at(point)?.map_err(|reason| {
            Fault::new(format!("\"keep_island\" marks no island: {}", said_of("it", &reason)))
        })?;
        let kept = joined_islands(first, &bridges);
        let dropped = map.navmesh().map_or(0, |navmesh| navmesh.islands().len()) - kept.len();
        if dropped > 0 {
            map = Map::from_triangles(&finder.only(&kept, triangles)?, &settings)?;
            bridges.retain(|bridge| kept.contains(&bridge.islands[0]));
            let islands = counted(dropped, "island");
            notes.push(format!(
                "dropped {islands} that no link joins to the one marked \"keep_island\""
            ));
        }
    }
    Ok(map.with_areas(areas)?.with_links(bridges.into_iter().map(|it| (it.id, it.link)))?)
}

/// A link whose ends are both on the navmesh.
struct Bridge {
    id: String,
    link: Link,
    islands: [u32; 2],
}

impl Bridge {
    /// Unity lets a link hang in the air, unused. Here it is left out with a note.
    fn land(
        id: String,
        mut link: Link,
        options: &LoadOptions,
        finder: &mut IslandFinder,
        notes: &mut Vec<String>,
    ) -> Result<Option<Self>, Fault> {
        link.cost = link.cost.map(|cost| cost * options.scale.unwrap_or(1.0));
        let mut islands = [0; 2];
        let ends = [("its start", &mut link.from), ("its end", &mut link.to)];
        for (island, (name, end)) in islands.iter_mut().zip(ends) {
            let Place::Point(point) = end else { continue };
            place(std::slice::from_mut(point), options);
            let link = format_args!("the link {}", quoted(&id));
            match finder.island_at(*point).map_err(|fault| fault.within(link))? {
                Ok(found) => *island = found,
                Err(reason) => {
                    notes.push(format!("left out {link}: {}", said_of(name, &reason)));
                    return Ok(None);
                }
            }
        }
        Ok(Some(Self { id, link, islands }))
    }
}

/// `first`, and all that links join to it in either direction.
fn joined_islands(first: u32, bridges: &[Bridge]) -> BTreeSet<u32> {
    let both_ways = |&Bridge { islands: [a, b], .. }| [(a, b), (b, a)];
    let steps: BTreeSet<(u32, u32)> = bridges.iter().flat_map(both_ways).collect();
    let (mut joined, mut waiting) = (BTreeSet::new(), vec![first]);
    while let Some(island) = waiting.pop() {
        if joined.insert(island) {
            waiting.extend(steps.range((island, 0)..=(island, u32::MAX)).map(|step| step.1));
        }
    }
    joined
}

/// The engine calls the point that it was asked about "the start".
fn said_of(subject: &str, reason: &Reason) -> String {
    reason.to_string().replacen("the start", subject, 1)
}

struct IslandFinder {
    world: World,
    searcher: Searcher,
}

impl IslandFinder {
    /// The inner error is that the point is off the navmesh.
    fn island_at(&mut self, point: Point) -> Result<Result<u32, Reason>, Fault> {
        let mut query = Query::new(point, point);
        query.polygons = true;
        let route = self.searcher.find_path(&self.world, &query)?;
        if let Some(reason) = route.reason() {
            return Ok(Err(reason.clone()));
        }
        let polygon = route
            .path()
            .and_then(|path| self.world.map().navmesh()?.polygon(*path.polygons.first()?));
        polygon.map(|it| Ok(it.island())).ok_or_else(|| Fault::new("a point lies in no polygon"))
    }

    /// Those of `triangles` that lie on one of the `kept` islands.
    fn only(&mut self, kept: &BTreeSet<u32>, mut triangles: Triangles) -> Result<Triangles, Fault> {
        let mut is_kept = Vec::with_capacity(triangles.indices.len());
        for corners in &triangles.indices {
            let [a, b, c] = corners.map(|vertex| triangles.vertices[vertex as usize]);
            let middle = [0, 1, 2].map(|axis| (a[axis] + b[axis] + c[axis]) / 3.0);
            is_kept.push(self.island_at(middle)?.is_ok_and(|island| kept.contains(&island)));
        }
        triangles.indices = chosen(triangles.indices, &is_kept);
        triangles.areas = chosen(triangles.areas, &is_kept);
        Ok(triangles)
    }
}

fn chosen<T>(items: Vec<T>, is_chosen: &[bool]) -> Vec<T> {
    items.into_iter().zip(is_chosen).filter_map(|(item, &keep)| keep.then_some(item)).collect()
}
