//! The `.wayfold` file: a checksummed envelope round one map.
//!
//! | Bytes | Content, little-endian |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | format version |
//! | 8 | length of the whole file |
//! | 4 | kind of map |
//! | … | the map and its index, as that kind stores them |
//! | 4 or 44 | how many bake settings follow, 0 or 1, and their five numbers |
//! | … | the areas' defaults, the links, and from version 2 the obstacles |
//! | 4 | CRC-32 of all that comes before |
//!
//! The first three fields and the checksum stay as they are in every version, so that any release
//! can tell a newer file from a damaged one.

mod codec;
mod extras;

use std::sync::Arc;

use crate::map::Content;
use crate::{BakeSettings, Error, ErrorCode, Map, graph, grid, navmesh};
pub(crate) use codec::{Reader, Writer};
pub(crate) use extras::{write_link, write_obstacle};

/// The first byte is not ASCII, so a transfer that mangles binary files shows at once.
pub(crate) const MAGIC: [u8; 8] = *b"\x89WAYFOLD";
const VERSION: u32 = 2;
const LENGTH_AT: usize = 12;
const CHECKSUM_BYTES: usize = 4;

const NAVMESH: u32 = 1;
const GRID: u32 = 2;
const GRAPH: u32 = 3;

pub(crate) fn write(map: &Map) -> Vec<u8> {
    let mut out = Writer::starting_with(&MAGIC);
    out.u32s([VERSION]);
    out.u64(0);
    match map.content() {
        Content::NavMesh(mesh, index) => {
            out.u32s([NAVMESH]);
            navmesh::write(mesh, index.as_deref(), &mut out);
        }
        Content::Grid(grid, index) => {
            out.u32s([GRID]);
            grid::write(grid, index.as_deref(), &mut out);
        }
        Content::Graph(graph, index) => {
            out.u32s([GRAPH]);
            graph::write(graph, index.as_deref(), &mut out);
        }
    }
    BakeSettings::write(map.bake_settings().as_ref(), &mut out);
    extras::write(map, &mut out);
    let mut bytes = out.finish();
    let length = (bytes.len() + CHECKSUM_BYTES) as u64;
    bytes[LENGTH_AT..LENGTH_AT + 8].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn read(bytes: &[u8]) -> Result<Map, Error> {
    let mut input = open_envelope(bytes)?;
    let content = match input.u32s()? {
        [NAVMESH] => {
            let (mesh, index) = navmesh::read(&mut input)?;
            Content::NavMesh(Arc::new(mesh), index.map(Arc::new))
        }
        [GRID] => {
            let (grid, index) = grid::read(&mut input)?;
            Content::Grid(Arc::new(grid), index.map(Arc::new))
        }
        [GRAPH] => {
            let (graph, index) = graph::read(&mut input)?;
            Content::Graph(Arc::new(graph), index.map(Arc::new))
        }
        [kind] => return Err(newer(format_args!("holds a map of kind {kind}"))),
    };
    let map = extras::read(Map::new(content, BakeSettings::read(&mut input)?), &mut input)?;
    input.finish()?;
    Ok(map)
}

/// The error for a file that has something that this release does not know.
pub(crate) fn newer(what: std::fmt::Arguments) -> Error {
    let message = format!("the file {what}, which this release cannot read; use a newer Wayfold");
    Error::new(ErrorCode::NewerFile, message)
}

fn open_envelope(bytes: &[u8]) -> Result<Reader<'_>, Error> {
    let Some(rest) = bytes.strip_prefix(&MAGIC) else {
        return Err(Error::new(ErrorCode::DamagedFile, "this is not a .wayfold file"));
    };
    let (rest, checksum) = rest.split_at(rest.len().saturating_sub(CHECKSUM_BYTES));
    let mut input = Reader::new(rest);
    let ([version], length) = (input.u32s()?, input.u64()?);
    let found = bytes.len() as u64;
    if found != length {
        let how = if found < length { "it is cut short, with" } else { "it has" };
        return Err(Error::damaged(format_args!(
            "{how} {found} bytes where {length} were written"
        )));
    }
    if crc32fast::hash(&bytes[..bytes.len() - CHECKSUM_BYTES]).to_le_bytes() != checksum {
        return Err(Error::damaged("its checksum does not match"));
    }
    if !(1..=VERSION).contains(&version) {
        return Err(newer(format_args!("has format version {version}")));
    }
    input.version = version;
    Ok(input)
}
