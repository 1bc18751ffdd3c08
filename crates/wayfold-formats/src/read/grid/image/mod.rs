//! Pictures as grids: the pixels of a PNG or PGM file, and a floor plan made of them.

pub(crate) mod pgm;
mod png;

use wayfold::Cells;

use crate::error::Fault;
use crate::strangers::stranger;
use crate::text::decode_text;

pub(crate) const PNG_MAGIC: &[u8] = b"\x89PNG";

/// A pixel's shade, kept as whole numbers so that a threshold is met exactly where it should be.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    /// The sum of the colour channels.
    light: u32,
    /// That sum for white.
    white: u32,
    /// From 0 to 1.
    pub(super) opacity: f64,
}

impl Pixel {
    pub(super) fn lightness(self) -> f64 {
        f64::from(self.light) / f64::from(self.white)
    }

    pub(super) fn darkness(self) -> f64 {
        f64::from(self.white - self.light) / f64::from(self.white)
    }
}

/// The width of the picture in `bytes`, and what `judge` makes of each pixel, top row first.
pub(super) fn pixels<T>(
    bytes: &[u8],
    judge: impl FnMut(Pixel) -> T,
) -> Result<(usize, Vec<T>), Fault> {
    if let Some(what) = stranger(&decode_text(&bytes[..bytes.len().min(1024)])) {
        return Err(Fault::new(format!("this is {what}")));
    }
    if bytes.starts_with(PNG_MAGIC) { png::pixels(bytes, judge) } else { pgm::pixels(bytes, judge) }
}

/// A floor plan as it would look on white paper: what is darker than middle grey is blocked.
pub(crate) fn read(bytes: &[u8], notes: &mut Vec<String>) -> Result<Cells, Fault> {
    let (columns, blocked) = pixels(bytes, |pixel| pixel.darkness() * pixel.opacity > 0.5)?;
    if !blocked.contains(&true) {
        notes.push("nothing is blocked, since no pixel is darker than middle grey".into());
    }
    Ok(Cells::new(columns, blocked))
}

/// A sample of one byte, or of two with the high byte first.
fn sample(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
