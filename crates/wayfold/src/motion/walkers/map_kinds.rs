//! All that walkers know of the kinds of map.

use crate::kinds::{MapView, Surface};

/// `None` for a map that cannot be walked on.
#[inline]
pub(super) fn surface<'a, 'b>(view: &'b MapView<'a>) -> Option<&'b Surface<'a>> {
    if let MapView::Surface(surface) = view { Some(surface) } else { None }
}
