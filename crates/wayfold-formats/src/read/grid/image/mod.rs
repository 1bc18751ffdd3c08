//! Pictures as grids: the pixels of a PNG or PGM file, and a floor plan made of them.

pub(crate) mod pgm;
mod png;

use wayfold::Cells;

use crate::error::Fault;
use crate::notes::Notes;
use crate::wrong_file::wrong_file_kind;

pub(crate) const PNG_MAGIC: &[u8] = b"\x89PNG";

/// The greys in which ROS saves unknown space and free space.
pub(super) const UNKNOWN_GREY: u8 = 205;
const FREE_GREY: u8 = 254;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shade {
    Dark,
    Unknown,
    Light,
}

/// A pixel's shade, kept as whole numbers so that a threshold is met exactly where it should be.
#[derive(Clone, Copy)]
pub(super) struct Pixel {
    /// Red, green and blue.
    channels: [u32; 3],
    /// What each is for white.
    white: u32,
    /// From 0 to 1.
    pub(super) opacity: f64,
}

impl Pixel {
    /// The byte that ROS's `map_server` makes of it, through GraphicsMagick: the luma of Rec. 601,
    /// rounded to 16 bits and then cut to 8.
    pub(super) fn grey(self) -> u8 {
        let [red, green, blue] = self.channels.map(f64::from);
        let luma = 0.299 * red + 0.587 * green + 0.114 * blue;
        ((luma * 65535.0 / f64::from(self.white) + 0.5) as u32 / 257) as u8
    }

    /// By the mean of its channels, from 0 to 1.
    fn darkness(self) -> f64 {
        let (light, white) = (self.channels.iter().sum::<u32>(), 3 * self.white);
        f64::from(white - light) / f64::from(white)
    }
}

/// The width of the picture in `bytes`, and what `judge` makes of each pixel, top row first.
pub(super) fn pixels<T>(
    bytes: &[u8],
    judge: impl FnMut(Pixel) -> T,
) -> Result<(usize, Vec<T>), Fault> {
    if let Some(what) = wrong_file_kind(bytes) {
        return Err(Fault::new(format!("this is {what}")));
    }
    if bytes.starts_with(PNG_MAGIC) { png::pixels(bytes, judge) } else { pgm::pixels(bytes, judge) }
}

/// A floor plan as it would look on white paper: what is darker than middle grey is blocked. So is
/// the unknown space of a robot's map, which is lighter.
pub(crate) fn read(bytes: &[u8], notes: &mut Notes) -> Result<Cells, Fault> {
    let (mut unknown, mut free, mut other) = (0_u64, 0_u64, 0_u64);
    let (columns, shades) = pixels(bytes, |pixel| {
        let is = |grey: u8| pixel.white == 255 && pixel.channels == [u32::from(grey); 3];
        if pixel.darkness() * pixel.opacity > 0.5 {
            return Shade::Dark;
        }
        *(if is(UNKNOWN_GREY) {
            &mut unknown
        } else if is(FREE_GREY) {
            &mut free
        } else {
            &mut other
        }) += 1;
        if is(UNKNOWN_GREY) { Shade::Unknown } else { Shade::Light }
    })?;
    // Maps are often touched up by hand, in other shades.
    let is_robots = unknown > 0 && free > other;
    if is_robots {
        notes.push(format!(
            "this image has the shades of a ROS map, so grey {UNKNOWN_GREY} is unknown space, and \
             blocked; open its YAML file to get its scale and origin"
        ));
    }
    let is_blocked = |shade| shade == Shade::Dark || (is_robots && shade == Shade::Unknown);
    let blocked: Vec<bool> = shades.into_iter().map(is_blocked).collect();
    if !blocked.contains(&true) {
        notes.push("nothing is blocked, since no pixel is darker than middle grey");
    }
    Ok(Cells::new(columns, blocked))
}

/// A sample of one byte, or of two with the high byte first.
fn sample(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |value, &byte| value << 8 | u32::from(byte))
}
