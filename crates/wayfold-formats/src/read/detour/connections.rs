//! Off-mesh connections, which become the map's links.

use std::collections::BTreeMap;

use wayfold::{Link, Map, Point, Query, Route, Searcher, World};

use super::bytes::Bytes;
use super::flags;
use super::tile::{TilePolygon, as_typed};
use crate::error::{Fault, counted};
use crate::notes::Notes;

/// The bit of a connection's own flags that makes it two-way.
const BIDIRECTIONAL: u8 = 1;

pub(crate) struct Connection {
    pub(crate) ends: [Point; 2],
    /// How far an end may be from the mesh in plan view, and in height.
    reach: [f64; 2],
    /// Those of the polygon that stands in for it.
    pub(super) flags: u16,
    pub(super) area: u8,
    bidirectional: bool,
    user_id: u32,
}

impl Connection {
    pub(super) fn read(
        bytes: &mut Bytes,
        polygons: &[TilePolygon],
        rise: f64,
    ) -> Result<Self, Fault> {
        let ends = bytes.many(Bytes::point)?;
        let radius = as_typed(bytes.f32()?);
        let number = bytes.u16()?;
        let [flags, _side] = bytes.many(Bytes::u8)?;
        let stand_in = polygons.get(usize::from(number)).filter(|polygon| !polygon.is_ground);
        let stand_in = stand_in.ok_or_else(|| {
            Fault::new(format!(
                "an off-mesh connection has polygon {number}, but that is ground or does not exist"
            ))
        })?;
        Ok(Self {
            ends,
            reach: [radius, rise],
            flags: stand_in.flags,
            area: stand_in.shape.area,
            bidirectional: flags & BIDIRECTIONAL != 0,
            user_id: bytes.u32()?,
        })
    }

    /// Moves each end to the nearest ground within its reach, as Detour does.
    fn link(&self, world: &World, searcher: &mut Searcher, scale: f64) -> Result<Link, String> {
        let [aside, rise] = self.reach.map(|length| length * scale);
        let mut attach = |end: Point, name: &str| {
            let mut query = Query::new(end, end);
            (query.snap.aside, query.snap.below, query.snap.above) = (aside, rise, rise);
            match searcher.find_path(world, &query).map_err(|it| format!("is malformed: {it}"))? {
                Route::Complete(path) => Ok(path.points[0]),
                _ => Err(format!(
                    "has its {name} further from the mesh than its radius, {aside} m, or the climb"
                )),
            }
        };
        let mut link = Link::new(attach(self.ends[0], "start")?, attach(self.ends[1], "end")?);
        (link.bidirectional, link.area) = (self.bidirectional, Some(self.area));
        Ok(link)
    }
}

/// `map` with a link for each connection whose ends land on it, and with what is disabled excluded.
/// Detour keeps the other connections in its files too, and never takes them.
pub(crate) fn add_to(
    map: &Map,
    connections: &[Connection],
    scale: f64,
    notes: &mut Notes,
) -> Result<Map, Fault> {
    let (world, mut searcher) = (World::new(map.clone()), Searcher::new());
    let (mut links, mut refusals, mut uses) =
        (Vec::new(), Vec::new(), BTreeMap::<u32, usize>::new());
    for connection in connections {
        let user_id = connection.user_id;
        let id = match *uses.entry(user_id).and_modify(|count| *count += 1).or_insert(1) {
            1 => user_id.to_string(),
            repeat => format!("{user_id}.{repeat}"),
        };
        match connection.link(&world, &mut searcher, scale) {
            Ok(link) => links.push((id, link)),
            Err(fault) => refusals.push(format!("{id:?} {fault}")),
        }
    }
    if let Some(first) = refusals.first() {
        notes.push(format!("left out {}: {first}", counted(refusals.len(), "off-mesh connection")));
    }
    let map = map.with_links(links)?;
    Ok(map.with_areas(flags::disabled_areas(&map))?)
}
