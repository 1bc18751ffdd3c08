//! The flag that names the file for a map, and the saving of it.

use std::fs;
use std::path::{Path, PathBuf};

use wayfold::Map;

use crate::load::{LoadFlags, Opened};
use crate::units::{Bytes, Count};
use crate::{Result, terminal, text};

#[derive(clap::Args)]
pub struct OutputFlag {
    /// The file to write: .wayfold, or .obj or .glb to look at
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

impl OutputFlag {
    /// Refuses a bad file name now, and not after a long load.
    pub fn check(&self, source: &Path, load: &LoadFlags) -> Result<()> {
        wayfold_formats::check_save_path(&self.output)?;
        if self.keeps_everything() {
            return Ok(());
        }
        let name = self.output.display();
        if load.is_editable() {
            return self.check_holds("pieces");
        }
        if load.wants_index() {
            return self.check_holds("an index");
        }
        match (source.canonicalize(), self.output.canonicalize()) {
            (Ok(source), Ok(target)) if source == target => {
                Err(format!("{name}: this would replace the source; choose another name").into())
            }
            _ => Ok(()),
        }
    }

    /// Refuses a format that would lose `what`.
    pub fn check_holds(&self, what: &str) -> Result<()> {
        if self.keeps_everything() {
            return Ok(());
        }
        Err(format!("{}: only a .wayfold file can hold {what}", self.output.display()).into())
    }

    /// Gives the map an index, if the file can hold one and no flag has said otherwise.
    pub fn prepare(&self, opened: &mut Opened, load: &LoadFlags) {
        if self.keeps_everything() && load.may_index() {
            opened.index_if_it_suits();
        }
    }

    /// Saves `map`, and says what was written.
    pub fn save(&self, map: &Map) -> Result<()> {
        let name = self.output.display();
        let save = || wayfold_formats::save(map, &self.output);
        if let Some(note) = terminal::with_spinner(&format!("Writing {name}"), save)? {
            terminal::say(format_args!("note: {name}: {note}"));
        }

        let size = fs::metadata(&self.output).map_err(|error| format!("{name}: {error}"))?.len();
        let mut content = text::report::summary(map);
        if self.keeps_everything() {
            let counts = [(map.obstacles().len(), "obstacle"), (map.links().len(), "link")];
            let stored = counts.into_iter().filter(|&(count, _)| count > 0);
            for ((count, noun), joint) in stored.zip([", with", " and"]) {
                content += &format!("{joint} {}", Count(count as u64, noun));
            }
            content += &format!("; index: {}", text::report::index(map));
        }
        terminal::say(format_args!("Wrote {name} ({}): {content}", Bytes(size)));
        Ok(())
    }

    fn keeps_everything(&self) -> bool {
        self.output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wayfold"))
    }
}
