//! The flag that names a file of edits, and the applying of them.

use std::path::PathBuf;

use wayfold::Map;
use wayfold_api::{Request, Session};

use crate::batch::{LineReader, is_blank};
use crate::{Result, input, terminal};

#[derive(clap::Args)]
#[command(next_help_heading = "Loading the map")]
pub struct EditsFlag {
    /// Put obstacles, links and pieces on the map first: JSON Lines of edits, as `batch` takes them
    #[arg(long, value_name = "FILE")]
    edits: Option<PathBuf>,
}

/// The edits of a file, each with where it stands.
#[derive(Default)]
pub struct Edits(Vec<(String, Request)>);

impl EditsFlag {
    pub fn is_given(&self) -> bool {
        self.edits.is_some()
    }

    /// Reads the file. That needs no map, so a slip in it is found before a long load.
    pub fn read(&self) -> Result<Edits> {
        let Some(path) = &self.edits else { return Ok(Edits::default()) };
        let name = terminal::printable(path.display());
        let unreadable = |error| format!("{name}: {error}");
        let mut reader = LineReader::new(input::open(path, "edits")?);
        let (mut edits, mut numbers) = (Vec::new(), 1_u64..);
        while let Some(block) = reader.next_block().map_err(unreadable)? {
            if numbers.start == 1 {
                input::check_start(&name, &block)?;
            }
            let lines = block[..block.len() - 1].split(|byte| *byte == b'\n').zip(&mut numbers);
            for (line, number) in lines.filter(|(line, _)| !is_blank(line)) {
                let origin = format!("{name}:{number}");
                let request = Request::from_json(line).map_err(|error| error.at(&origin))?;
                if !request.is_edit() {
                    return Err(format!(
                        "{origin}: this is not an edit; questions are for `wayfold batch`"
                    )
                    .into());
                }
                edits.push((origin, request));
            }
        }
        Ok(Edits(edits))
    }
}

impl Edits {
    pub fn have_pieces(&self) -> bool {
        self.0.iter().any(|(_, request)| request.has_pieces())
    }

    /// A session in the world that they make of `map`.
    pub fn apply(&self, map: &Map) -> Result<Session> {
        let mut session = Session::from(map.clone());
        for (origin, request) in &self.0 {
            session.perform(request).map_err(|error| error.at(origin))?;
        }
        Ok(session)
    }
}
