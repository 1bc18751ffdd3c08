//! All that walkers know of the kinds of map.

use crate::Map;
use crate::kinds::{MapView, Surface};

/// `None` for a map that cannot be walked on.
#[inline]
pub(super) fn surface<'a, 'b>(view: &'b MapView<'a>) -> Option<&'b Surface<'a>> {
    if let MapView::Surface(surface) = view { Some(surface) } else { None }
}

/// `None` unless the map is a grid.
pub(super) fn cell_size(map: &Map) -> Option<f64> {
    #[cfg(feature = "grid")]
    if let Some(grid) = map.grid() {
        return Some(grid.cell_size());
    }
    None
}
