//! From a list of shapes to the bytes of a file.

mod png;
mod svg;

use crate::shapes::{Drawing, Position};
use crate::{Error, ImageFormat};

pub(crate) fn encode(drawing: &Drawing, format: ImageFormat) -> Result<Vec<u8>, Error> {
    match format {
        ImageFormat::Png => png::png(drawing),
        ImageFormat::Svg => svg::svg(drawing),
    }
}

/// The positions of a line without a repeat of the first, and whether it closes.
fn corners(line: &[Position]) -> (&[Position], bool) {
    match line {
        [first, _, .., last] if first == last => (&line[..line.len() - 1], true),
        _ => (line, false),
    }
}
