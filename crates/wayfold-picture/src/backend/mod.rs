//! From a list of shapes to the bytes of a file.

mod png;
mod svg;

pub(crate) use png::png;
pub(crate) use svg::svg;

use crate::shapes::Position;

/// The positions of a line without a repeat of the first, and whether it closes.
fn corners(line: &[Position]) -> (&[Position], bool) {
    match line {
        [first, _, .., last] if first == last => (&line[..line.len() - 1], true),
        _ => (line, false),
    }
}
