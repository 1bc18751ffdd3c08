//! Which polygons and connections Detour's queries keep off.
//!
//! The library's default filter passes none whose flags are 0. The demo, whose format this is, also
//! has a flag that its tools set on what they prune or switch off, and that its filters exclude.

use std::collections::BTreeMap;

use wayfold::{Area, Map};

use super::tile::Tile;
use crate::error::counted;
use crate::notes::Notes;

/// `SAMPLE_POLYFLAGS_DISABLED`.
const DISABLED: u16 = 0x10;
/// What is added to the area of anything with that flag. Detour's own areas are all below it.
const DISABLED_AREAS: u8 = 64;

/// Leaves out what has no flags, and moves what is disabled to an area of its own. Another program
/// may mean something else by that flag, so a query can still open it.
pub(super) fn apply(tiles: &mut [Tile], notes: &mut Notes) {
    let [drops, disables] = [
        applies(tiles, |flags| flags == 0, "has flags 0", notes),
        applies(tiles, |flags| flags & DISABLED != 0, "has the flag 0x10", notes),
    ];
    let (mut dropped, mut disabled) = ([0; 2], [0; 2]);
    let mut keeps = |kind: usize, flags: u16, area: &mut u8| {
        if disables && flags & DISABLED != 0 {
            (*area, disabled[kind]) = (*area + DISABLED_AREAS, disabled[kind] + 1);
        }
        let is_dropped = drops && flags == 0;
        dropped[kind] += usize::from(is_dropped);
        !is_dropped
    };
    for tile in tiles {
        for polygon in tile.polygons.iter_mut().filter(|polygon| polygon.is_ground) {
            polygon.is_ground = keeps(0, polygon.flags, &mut polygon.shape.area);
        }
        tile.connections.retain_mut(|it| keeps(1, it.flags, &mut it.area));
    }
    for (kind, name) in ["polygon", "off-mesh connection"].into_iter().enumerate() {
        if let count @ 1.. = dropped[kind] {
            notes.push(format!("left out {} with flags 0, as Detour does", counted(count, name)));
        }
        if let count @ 1.. = disabled[kind] {
            notes.push(format!(
                "routes keep off {} with the flag 0x10, which the Recast demo takes as disabled; \
                 to open them, give a cost to their area plus {DISABLED_AREAS}",
                counted(count, name)
            ));
        }
    }
}

/// If a rule would close all the ground, the program that saved the file does not follow it.
fn applies(tiles: &[Tile], closes: impl Fn(u16) -> bool, wording: &str, notes: &mut Notes) -> bool {
    let mut ground = tiles.iter().flat_map(|tile| &tile.polygons).filter(|it| it.is_ground);
    let closes_all = ground.all(|polygon| closes(polygon.flags));
    if closes_all {
        notes.push(format!("every polygon {wording}, which would disable it; all were kept"));
    }
    !closes_all
}

/// The defaults that keep routes off what is disabled in `map`.
pub(super) fn disabled_areas(map: &Map) -> BTreeMap<u8, Area> {
    let ground = map.navmesh().into_iter().flat_map(|mesh| mesh.polygons()).map(|it| it.area());
    let areas = ground.chain(map.links().filter_map(|(_, link)| link.area));
    let mut disabled = Area::default();
    (disabled.name, disabled.excluded) = ("disabled".to_owned(), true);
    areas.filter(|&area| area >= DISABLED_AREAS).map(|area| (area, disabled.clone())).collect()
}
