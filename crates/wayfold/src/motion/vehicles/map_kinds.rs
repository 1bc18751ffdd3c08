//! All that vehicles know of the kinds of map.

use crate::graph::Graph;
use crate::kinds::MapView;
use crate::{Error, Map};

/// The lanes as one filter finds them.
pub(super) fn lanes<'a>(view: &MapView<'a>) -> Result<&'a Graph, Error> {
    if let MapView::Lanes(graph) = view { Ok(graph) } else { Err(no_lanes()) }
}

/// The lanes with nothing closed.
pub(super) fn bare_lanes(map: &Map) -> Result<&Graph, Error> {
    map.graph().ok_or_else(no_lanes)
}

fn no_lanes() -> Error {
    Error::query("vehicles need a graph")
}
