//! Detour tile sets, as the Recast demo saves them, and single tiles.
//!
//! Neighbours inside a tile are taken from the file. Those across a tile's border are found by the
//! engine, as Detour finds them on loading: the links in a file are stale or absent.

mod bytes;
pub(crate) mod connections;
mod flags;
mod tile;

use wayfold::{MeshOptions, PolygonMesh, Side, SourcePolygon};

use self::bytes::Bytes;
use self::connections::Connection;
use self::tile::Tile;
use crate::error::Fault;
use crate::notes::Notes;

/// `MSET` and `DNAV`, as little-endian integers.
pub(crate) const SET_MAGIC: &[u8] = b"TESM";
pub(crate) const TILE_MAGIC: &[u8] = b"VAND";

/// How far apart in plan view Detour lets two portals be, in metres.
const PORTAL_GAP: f64 = 0.01;
/// It links them if they come within this many times the climb of each other in height.
const PORTAL_CLIMBS: f64 = 2.0;

/// The size of a tile's reference and of the whole record before the tile: for 32-bit references,
/// then for 64-bit ones with and without padding.
const RECORD_LAYOUTS: [(usize, usize); 3] = [(4, 8), (8, 16), (8, 12)];

pub(crate) fn read(
    bytes: &[u8],
    notes: &mut Notes,
) -> Result<(PolygonMesh, MeshOptions, Vec<Connection>), Fault> {
    let mut tiles =
        if bytes.starts_with(TILE_MAGIC) { vec![Tile::read(bytes)?] } else { tiles(bytes)? };
    let first = tiles.first().ok_or_else(|| Fault::new("the tile set has no tiles"))?;
    let mut settings = MeshOptions::default();
    settings.weld = PORTAL_GAP;
    (settings.seam_height, settings.loose_seams) = (PORTAL_CLIMBS * first.climb, true);
    settings.agent = first.agent;

    flags::apply(&mut tiles, notes);
    let (mut mesh, mut connections) = (PolygonMesh::default(), Vec::new());
    for mut tile in tiles {
        connections.append(&mut tile.connections);
        append(tile, &mut mesh);
    }
    Ok((mesh, settings, connections))
}

fn tiles(bytes: &[u8]) -> Result<Vec<Tile>, Fault> {
    let mut file = Bytes::new(bytes);
    let mut header = Bytes::new(file.take(40).map_err(|fault| fault.within("the header"))?);
    let [_magic, version, count] = header.many(Bytes::u32)?;
    if version != 1 {
        return Err(Fault::new(format!("the tile set has version {version}; only 1 is supported")));
    }
    let (reference_size, record_size) = RECORD_LAYOUTS
        .into_iter()
        .find(|&(_, size)| file.rest().get(size..).is_some_and(|rest| rest.starts_with(TILE_MAGIC)))
        .unwrap_or(RECORD_LAYOUTS[0]);
    let mut next_tile = || {
        let size = Bytes::new(&file.take(record_size)?[reference_size..]).u32()?;
        Tile::read(file.take(size as usize)?)
    };
    (1..=count)
        .map(|number| {
            next_tile().map_err(|fault| fault.within(format!("tile {number} of {count}")))
        })
        .collect()
}

fn append(tile: Tile, mesh: &mut PolygonMesh) {
    let mut numbers = mesh.polygons.len() as u32..;
    let new_numbers: Vec<Option<u32>> = (tile.polygons.iter())
        .map(|polygon| if polygon.is_ground { numbers.next() } else { None })
        .collect();
    let first_vertex = mesh.vertices.len() as u32;
    let renumber = |mut polygon: SourcePolygon| {
        for (vertex, side) in &mut polygon.corners {
            *vertex += first_vertex;
            if let Side::Neighbour(other) = *side {
                *side = new_numbers[other as usize].map_or(Side::Wall, Side::Neighbour);
            }
        }
        polygon
    };
    let kept = tile.polygons.into_iter().zip(&new_numbers).filter(|(_, number)| number.is_some());
    mesh.polygons.extend(kept.map(|(polygon, _)| renumber(polygon.shape)));
    mesh.vertices.extend(tile.vertices);
}
