//! Links down from ledges and across gaps.
//!
//! A tile's ledges are straightened (`ledges.rs`), and the triangles round each are turned into its own
//! frame (`site.rs`). Places at short steps along it look straight out for a landing (`landings.rs`).
//! Neighbours that agree share one flight, which is checked against the triangles (`flight.rs`), and
//! what is left of them is one wide link.
//!
//! Invariant: a tile's links depend only on its own ledges and on the triangles within [`reach`] of
//! it, in whatever order. So no tile waits for another, and any can be baked again alone.

mod body;
mod flight;
mod landings;
mod ledges;
mod site;

use std::collections::BTreeMap;

use wayfold::{Area, BakeSettings, FloorEdge, Link, LinkKind, Map, Point};

use crate::ground::Ground;
use crate::{Error, NamedOption, message};
use body::Body;
use landings::Run;
use ledges::Ledge;
use site::{Site, Surroundings};

/// The area of the links that [`drop`](crate::BakeOptions::drop) and [`jump`](crate::BakeOptions::jump) make.
pub const JUMP_AREA: u8 = 255;

pub(crate) fn are_wanted(settings: &BakeSettings) -> bool {
    settings.drop > 0.0 || settings.jump > 0.0
}

/// How many cells from a tile's own a triangle can have a say in its links, if it is to have any.
pub(crate) fn reach(settings: &BakeSettings) -> Option<i64> {
    let body = Body::new(settings);
    let out = body.straying + body.furthest_landing() + 2.0 * body.widest;
    let metres = libm::hypot(out, body.widest + body.inset);
    // A ledge is found from a cell that is up to three cells away.
    are_wanted(settings).then(|| (metres / settings.cell).ceil() as i64 + 3)
}

/// The links that start from those of `edges` that are ledges.
pub(crate) fn find(ground: &Ground, edges: &[FloorEdge]) -> Vec<(String, Link)> {
    let settings = &ground.scene.settings;
    let body = Body::new(settings);
    let ledges = if are_wanted(settings) { ledges::find(ground, edges, &body) } else { Vec::new() };
    if ledges.is_empty() {
        return Vec::new();
    }
    let (surroundings, mut links) = (Surroundings::new(ground), Vec::new());
    for ledge in &ledges {
        let runs = landings::find(&Site::new(&surroundings, ledge, &body, body.size()), ledge);
        if !runs.is_empty() {
            let site = Site::new(&surroundings, ledge, &body, [body.widest, body.tallest]);
            links.extend(runs.iter().map(|run| link(ground, &site, ledge, run)));
        }
    }
    links
}

/// Refuses floor in the links' area, which a query could not tell from them.
pub(crate) fn check_areas(areas: &[u8], settings: &BakeSettings) -> Result<(), Error> {
    if are_wanted(settings) && areas.contains(&JUMP_AREA) {
        return Err(Error::invalid(message!(
            format!("some triangles are in area {JUMP_AREA}, which is kept for the links that "),
            NamedOption::new("drop"),
            " and ",
            NamedOption::new("jump"),
            " make; give them another"
        )));
    }
    Ok(())
}

/// `map`, with a name for the area of its links if it was to have any.
pub(crate) fn name_area(map: Map, settings: &BakeSettings) -> Result<Map, Error> {
    if !are_wanted(settings) {
        return Ok(map);
    }
    let mut area = Area::default();
    area.name = "jumps".to_owned();
    Ok(map.with_areas(BTreeMap::from([(JUMP_AREA, area)]))?)
}

fn link(ground: &Ground, site: &Site, ledge: &Ledge, run: &Run) -> (String, Link) {
    let Run { flight, along: [first, last], heights } = run;
    let ends = [0, 1].map(|end| {
        let at = ledge.position([first.midpoint(*last), flight.ends[end], heights[end]]);
        ground.point(at).map(|metres| (metres * 1e5).round() / 1e5)
    });
    let mut link = Link::new(ends[0], ends[1]);
    (link.kind, link.area) = (Some(flight.kind), Some(JUMP_AREA));
    link.bidirectional = flight.kind == LinkKind::Jump;
    link.width = ((last - first) * 1e4).floor() / 1e4;
    link.clearances = flight.clearances(site, run.along);
    (format!("{}-{:012x}", flight.kind.name(), fingerprint(ends) >> 16), link)
}

/// FNV-1a, so that a link keeps its id for as long as it stays where it is.
fn fingerprint(ends: [Point; 2]) -> u64 {
    let bytes = ends.as_flattened().iter().flat_map(|at| ((at * 1e3).round() as i64).to_le_bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    })
}
