//! ROS occupancy maps: a YAML file that places an image, and says what its shades mean.
//!
//! A pixel means what it does to Nav2's `map_server`, down to that program's 32-bit arithmetic,
//! which decides the shades that lie on a threshold.

mod settings;

use wayfold::{Cells, Up};

use self::settings::{Mode, Settings};
use super::image::{self, Pixel, UNKNOWN_GREY};
use crate::error::{Fault, quoted};
use crate::files::Folder;
use crate::notes::Notes;
use crate::text;

/// Occupancy runs from 0 to this. An unknown cell gets it too, since both are blocked.
const BLOCKED: u8 = 100;

pub(crate) fn is_telling(line: &str) -> bool {
    let Some((key, value)) = line.split_once(':') else { return false };
    // A title above a table may well start with `Image:`, but not go on to name a file.
    let names_a_file = || value.contains('.') && key == "image";
    names_a_file()
        || ["occupied_thresh", "free_thresh"]
            .iter()
            .any(|name| text::after(key.trim(), name) == Some(""))
}

pub(crate) fn read(text: &str, folder: Option<Folder>, notes: &mut Notes) -> Result<Cells, Fault> {
    let settings = Settings::read(text, notes)?;
    let mut frees_the_unknown = false;
    let judge = |pixel: Pixel| {
        let occupancy = occupancy(pixel, &settings);
        frees_the_unknown |= occupancy == 0 && pixel.grey() == UNKNOWN_GREY;
        occupancy
    };
    let (columns, pixels) = image_file(&settings.image, folder, notes)
        .and_then(|bytes| image::pixels(&bytes, judge))
        .map_err(|fault| fault.within(format!("the image {}", quoted(&settings.image))))?;
    if frees_the_unknown {
        notes.push(format!(
            "free_thresh {} makes grey 205 free, though ROS saves unknown space in it; 0.196 blocks it",
            settings.free
        ));
    }
    let bottom_up = || pixels.rchunks_exact(columns).flatten().copied();
    let mut cells = Cells::new(columns, bottom_up().map(|value| value == BLOCKED).collect());
    if pixels.iter().any(|value| (1..BLOCKED).contains(value)) {
        notes.push("partly occupied cells are free, and their area is their occupancy, 1 to 99");
        cells.areas = bottom_up().map(|value| value % BLOCKED).collect();
    }
    let [x, y, yaw] = settings.origin;
    (cells.origin, cells.yaw, cells.cell_size, cells.up) =
        ([x, y, 0.0], yaw, settings.resolution, Up::Z);
    Ok(cells)
}

fn occupancy(pixel: Pixel, settings: &Settings) -> u8 {
    let [free, occupied] = [settings.free, settings.occupied].map(|threshold| threshold as f32);
    let lightness = f32::from(pixel.grey()) / 255.0;
    let chance = if settings.negate { lightness } else { 1.0 - lightness };
    match settings.mode {
        Mode::Raw => pixel.grey().min(BLOCKED),
        _ if pixel.opacity < 1.0 => BLOCKED,
        _ if chance <= free => 0,
        Mode::Scale if chance < occupied => {
            let range = (settings.occupied - settings.free) as f32;
            (((chance - free) / range * 100.0).round() as u8).min(BLOCKED)
        }
        Mode::Scale | Mode::Trinary => BLOCKED,
    }
}

/// The content of the image that the YAML file calls `name`.
fn image_file(name: &str, folder: Option<Folder>, notes: &mut Notes) -> Result<Vec<u8>, Fault> {
    let folder = folder.ok_or_else(|| {
        Fault::new("a map read from memory cannot use other files; convert it to .wayfold")
    })?;
    // Map savers record the path on the robot, which means nothing once the files are copied.
    let bare_name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    folder.read(name, "YAML file").or_else(|fault| {
        let bytes = folder.read(bare_name, "YAML file").map_err(|_| fault)?;
        notes.push(format!(
            "read {} beside the YAML file, in place of {}",
            quoted(bare_name),
            quoted(name)
        ));
        Ok(bytes)
    })
}
