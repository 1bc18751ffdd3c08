//! The choice between colouring a map by its parts and by a search.

use wayfold::Route;

use crate::ColourBy;
use crate::explored::Explored;

/// What the colours of a map tell.
#[derive(Clone, Copy)]
pub(crate) enum Theme<'a> {
    /// Its islands or areas, with those that the route names picked out.
    Parts(ColourBy, Option<&'a Route>),
    /// Where a search has been.
    Search(&'a Explored),
}
