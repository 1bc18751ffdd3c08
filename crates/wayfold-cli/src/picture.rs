//! The flags for drawing a map, and the saving of the picture.

use std::path::{Path, PathBuf};

use wayfold_picture::{ColourBy, ImageFormat, MAX_SIZE, MIN_SIZE, PictureOptions};

use crate::load::{ONE_STOREY, Opened, one_of};
use crate::{Result, terminal};

/// The group of the flags that name a picture's file.
pub const ANY_PICTURE: &str = "any picture";

#[derive(clap::Args)]
#[command(next_help_heading = "Picture", group = clap::ArgGroup::new(ANY_PICTURE).arg("picture").multiple(true))]
pub struct PictureFlags {
    /// Draw a view from above into this .png or .svg file
    #[arg(long, value_name = "FILE", group = ONE_STOREY)]
    picture: Option<PathBuf>,
    /// What the colours tell apart [default: islands]
    #[arg(long, alias = "color-by", value_name = "WHAT", requires = "picture", ignore_case = true,
        value_parser = one_of([("islands", ColourBy::Islands), ("areas", ColourBy::Areas)]))]
    colour_by: Option<ColourBy>,
    /// The length of the longer side [default: 1600]
    #[arg(long, value_name = "PIXELS", requires = ANY_PICTURE,
        value_parser = clap::value_parser!(u32).range(i64::from(MIN_SIZE)..=i64::from(MAX_SIZE)))]
    size: Option<u32>,
}

impl PictureFlags {
    pub fn wanted(&self) -> bool {
        self.picture.is_some()
    }

    /// Refuses a bad file name now, and not after a long load.
    pub fn check(&self) -> Result<()> {
        self.picture.as_deref().map_or(Ok(()), Self::check_name)
    }

    pub fn check_name(path: &Path) -> Result<()> {
        ImageFormat::from_path(path)?;
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => {
                Err(format!("{}: there is no folder {}", path.display(), folder.display()).into())
            }
            None => Ok(()),
        }
    }

    /// Has the picture drawn and saves it, if one was asked for.
    pub fn save(
        &self,
        opened: &Opened,
        draw: impl FnOnce(&PictureOptions, ImageFormat) -> Result<Vec<u8>>,
    ) -> Result<()> {
        self.picture.as_ref().map_or(Ok(()), |path| self.save_as(path, opened, draw))
    }

    /// The same for another picture, with these flags.
    pub fn save_as(
        &self,
        path: &Path,
        opened: &Opened,
        draw: impl FnOnce(&PictureOptions, ImageFormat) -> Result<Vec<u8>>,
    ) -> Result<()> {
        if opened.comes_from(path) {
            let name = path.display();
            return Err(
                format!("{name}: this would replace the source; choose another name").into()
            );
        }
        let mut options = PictureOptions::default();
        options.title = opened.title();
        options.colour_by = self.colour_by.unwrap_or_default();
        options.floor = opened.floor;
        options.size = self.size;
        let format = ImageFormat::from_path(path)?;
        let draw = || draw(&options, format);
        wayfold_formats::write_atomically(path, &terminal::with_spinner("Drawing", draw)?)?;
        terminal::say(format_args!("Wrote {}", path.display()));
        Ok(())
    }
}
