//! `wayfold convert`: a map, repaired, in another format.

use std::fs;
use std::path::PathBuf;

use super::Outcome;
use crate::load::LoadFlags;
use crate::text::{self, Bytes};
use crate::{Result, terminal};

const EXAMPLES: &str = "\
Examples:
  wayfold convert path_ground.dat -o level.wayfold --index
  wayfold convert level.obj -o level.wayfold --keep-island largest --index-memory 80MB
  wayfold convert level.wayfold -o level.glb
  wayfold convert sample -o house.obj";

/// Save a repaired map as .wayfold for fast loading, or as OBJ or GLB to look at
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    map: PathBuf,
    /// The file to write: .wayfold, .obj or .glb
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    load: LoadFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.check_output()?;
        let opened = self.load.open(&self.map)?;
        let name = self.output.display();
        let save = || wayfold_formats::save(&opened.map, &self.output);
        terminal::with_spinner(&format!("Writing {name}"), save)?;

        let size = fs::metadata(&self.output).map_err(|error| format!("{name}: {error}"))?.len();
        let mut content = text::report::summary(&opened.map);
        if self.keeps_everything() {
            content += &format!("; index: {}", text::report::index(&opened.map));
        }
        terminal::say(format_args!("Wrote {name} ({}): {content}", Bytes(size)));
        if self.stats {
            opened.say_timings();
        }
        Ok(Outcome::Done)
    }

    fn keeps_everything(&self) -> bool {
        self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wayfold"))
    }

    fn check_output(&self) -> Result<()> {
        wayfold_formats::check_save_path(&self.output)?;
        if self.keeps_everything() {
            return Ok(());
        }
        let name = self.output.display();
        if self.load.wants_index() {
            return Err(format!("{name}: only a .wayfold file can hold an index").into());
        }
        match (self.map.canonicalize(), self.output.canonicalize()) {
            (Ok(source), Ok(target)) if source == target => {
                Err(format!("{name}: this would replace the source; choose another name").into())
            }
            _ => Ok(()),
        }
    }
}
