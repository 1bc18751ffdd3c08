//! What a caller can choose about a picture.

use std::path::Path;

use crate::Error;

/// The longer side of a picture, in pixels, unless [`PictureOptions::size`] says otherwise.
pub const DEFAULT_SIZE: u32 = 1600;
/// The least [`PictureOptions::size`]. Below it the text cannot be read.
pub const MIN_SIZE: u32 = 256;
/// The greatest [`PictureOptions::size`]. A square PNG of it has 268 MB of pixels.
pub const MAX_SIZE: u32 = 8192;

/// Settings for [`draw`](crate::draw) and [`draw_comparison`](crate::draw_comparison).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The heading, such as the map's file name. Any text is safe; a long one is shortened.
    pub title: String,
    /// What the colours of the ground stand for.
    pub colour_by: ColourBy,
    /// On a navmesh, show the storey at this height: the ground within half the agent's height of
    /// it. The rest is greyed out.
    pub floor: Option<f64>,
    /// The longer side in pixels, from [`MIN_SIZE`] to [`MAX_SIZE`]. The map's shape decides the
    /// other side.
    pub size: Option<u32>,
}

/// What the colours of the ground stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColourBy {
    /// The parts that can be walked from end to end.
    #[default]
    Islands,
    /// Areas, such as Unity's area indices.
    Areas,
}

/// The kinds of file that a picture can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImageFormat {
    /// Pixels.
    Png,
    /// Vectors, which stay sharp when zoomed.
    Svg,
}

impl ImageFormat {
    /// The format that the extension of `path` names, in either case.
    ///
    /// # Errors
    /// If it is neither `.png` nor `.svg`.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("png") => Ok(Self::Png),
            Some(extension) if extension.eq_ignore_ascii_case("svg") => Ok(Self::Svg),
            _ => Err(Error::new(format!(
                "{}: a picture's name must end in .png or .svg",
                path.display()
            ))),
        }
    }
}

impl PictureOptions {
    /// Checks what does not depend on the map, so that a caller can refuse before a long load.
    ///
    /// # Errors
    /// If the size is out of range, or the floor is not a finite number.
    pub fn validate(&self) -> Result<(), Error> {
        if let Some(size) = self.size.filter(|size| !(MIN_SIZE..=MAX_SIZE).contains(size)) {
            return Err(Error::new(format!(
                "the picture's size is {size}, but must be from {MIN_SIZE} to {MAX_SIZE} pixels"
            )));
        }
        match self.floor.filter(|floor| !floor.is_finite()) {
            Some(floor) => Err(Error::new(format!("the floor is {floor}, but must be a height"))),
            None => Ok(()),
        }
    }
}
