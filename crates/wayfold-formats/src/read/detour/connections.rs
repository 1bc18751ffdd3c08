//! Off-mesh connections, which become the map's links.

use std::collections::BTreeMap;

use wayfold::{Link, Map, Point, World};

use super::bytes::Bytes;
use super::tile::TilePolygon;
use crate::error::{Fault, counted};

/// The bit of a connection's own flags that makes it two-way.
const BIDIRECTIONAL: u8 = 1;

pub(crate) struct Connection {
    pub(crate) ends: [Point; 2],
    /// Those of the polygon that stands in for it.
    pub(super) flags: u16,
    area: u8,
    bidirectional: bool,
    user_id: u32,
}

impl Connection {
    pub(super) fn read(bytes: &mut Bytes, polygons: &[TilePolygon]) -> Result<Self, Fault> {
        let ends = bytes.many(Bytes::point)?;
        let _radius = bytes.f32()?;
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
            flags: stand_in.flags,
            area: stand_in.shape.area,
            bidirectional: flags & BIDIRECTIONAL != 0,
            user_id: bytes.u32()?,
        })
    }
}

/// `map` with a link for each connection whose ends land on it. Detour keeps the others in its
/// files too, and never takes them.
pub(crate) fn add_to(
    map: &Map,
    connections: &[Connection],
    notes: &mut Vec<String>,
) -> Result<Map, Fault> {
    let (mut world, mut uses) = (World::new(map.clone()), BTreeMap::<u32, usize>::new());
    let mut refusals = Vec::new();
    for connection in connections {
        let Connection { ends: [from, to], user_id, .. } = *connection;
        let id = match *uses.entry(user_id).and_modify(|count| *count += 1).or_insert(1) {
            1 => user_id.to_string(),
            repeat => format!("{user_id}.{repeat}"),
        };
        let mut link = Link::new(from, to);
        (link.bidirectional, link.area) = (connection.bidirectional, Some(connection.area));
        refusals.extend(world.put_link(&id, link).err());
    }
    if let Some(first) = refusals.first() {
        notes.push(format!("left out {}: {first}", counted(refusals.len(), "off-mesh connection")));
    }
    Ok(map.with_links(world.links().map(|(id, link)| (id.to_owned(), link.clone())))?)
}
