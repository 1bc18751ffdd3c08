//! The `.wayfold` file: a checksummed envelope round one map.
//!
//! | Bytes | Content, little-endian |
//! |---|---|
//! | 8 | [`MAGIC`] |
//! | 4 | format version |
//! | 8 | length of the whole file |
//! | 4 | kind of map |
//! | … | the map and its index, as that kind stores them |
//! | 4 or 60 | how many bake settings follow, 0 or 1, and their seven numbers (five before version 3) |
//! | … | the areas' defaults, the links, and from version 2 the obstacles |
//! | … | from version 3, a count of bytes, and the restrictions in those |
//! | 0 or 1 | from version 3, a 1 if the axes are left-handed |
//! | 4 | CRC-32 of all that comes before |
//!
//! The first three fields and the checksum stay as they are in every version, so that any release
//! can tell a newer file from a damaged one.

use super::Map;
use crate::base::checksum::crc32;
use crate::base::codec::{Reader, VERSION, Writer, newer};
use crate::base::features::IS_BARE;
use crate::kinds::AnyData;
use crate::model::areas::AreaCosts;
use crate::model::bytes::{
    read_areas, read_link, read_obstacle, write_areas, write_link, write_obstacle,
};
use crate::model::restriction_list::Restrictions;
use crate::{BakeSettings, Error, ErrorCode, Query};

/// The first byte is not ASCII, so a transfer that mangles binary files shows at once.
pub(crate) const MAGIC: [u8; 8] = *b"\x89WAYFOLD";
const LENGTH_AT: usize = 12;
const CHECKSUM_BYTES: usize = 4;

pub(crate) fn write(map: &Map) -> Vec<u8> {
    let mut out = Writer::starting_with(&MAGIC);
    out.u32s([VERSION]);
    out.u64(0);
    map.data.write(&mut out);
    BakeSettings::write(map.bake_settings().as_ref(), &mut out);
    write_extras(map, &mut out);
    map.restrictions.write(&mut out);
    write_hand(map, &mut out);
    let mut bytes = out.finish();
    let length = (bytes.len() + CHECKSUM_BYTES) as u64;
    bytes[LENGTH_AT..LENGTH_AT + 8].copy_from_slice(&length.to_le_bytes());
    bytes.extend(crc32(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn read(bytes: &[u8]) -> Result<Map, Error> {
    let mut input = open_envelope(bytes)?;
    let map = Map::new(AnyData::read(&mut input)?);
    let mut map =
        read_extras(Map { bake_settings: BakeSettings::read(&mut input)?, ..map }, &mut input)?;
    if input.version >= 3 {
        map.restrictions = Restrictions::read(&mut input)?;
        map.is_left_handed = input.skips(&[1]);
    }
    input.finish()?;
    if IS_BARE {
        // Area costs that every query would be refused for.
        let query = Query::new([0.0; 3], [0.0; 3]);
        map.check(&map.starting_live(), map.stored(), &query, &mut AreaCosts::default())?;
    }
    Ok(map)
}

pub(super) fn write_hand(map: &Map, out: &mut Writer) {
    if map.is_left_handed {
        out.u8(1);
    }
}

/// The areas' defaults, the links and the obstacles.
fn write_extras(map: &Map, out: &mut Writer) {
    write_areas(map.areas(), out);
    out.list(map.links(), |out, (id, link)| {
        out.text(id);
        write_link(link, out);
    });
    out.list(map.obstacles(), |out, (id, obstacle)| {
        out.text(id);
        write_obstacle(obstacle, out);
    });
}

fn read_extras(map: Map, input: &mut Reader) -> Result<Map, Error> {
    let areas = read_areas(input)?;
    let links = input.list(23, |input| Ok((input.text()?, read_link(input)?)))?;
    let obstacles = if input.version >= 2 {
        input.list(13, |input| Ok((input.text()?, read_obstacle(input)?)))?
    } else {
        Vec::new()
    };
    let whole = || {
        let map = map.with_areas(areas)?.with_obstacles(obstacles)?;
        #[cfg(feature = "navmesh")]
        if map.tiling().is_some() {
            return map.with_any_links(links);
        }
        map.with_links(links)
    };
    let is_sound = |error: &Error| error.code() == ErrorCode::LeftOut;
    whole().map_err(|error| if is_sound(&error) { error } else { Error::damaged(error) })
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
    if crc32(&bytes[..bytes.len() - CHECKSUM_BYTES]).to_le_bytes() != checksum {
        return Err(Error::damaged("its checksum does not match"));
    }
    if !(1..=VERSION).contains(&version) {
        return Err(newer(format_args!("has format version {version}")));
    }
    input.version = version;
    Ok(input)
}
