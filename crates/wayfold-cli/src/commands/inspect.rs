//! `wayfold inspect`: what a map is made of.

use std::path::PathBuf;

use wayfold_api::Report;
use wayfold_picture::draw;

use super::Outcome;
use crate::edits::EditsFlag;
use crate::load::{LoadFlags, Radius, RadiusFlag};
use crate::picture::PictureFlags;
use crate::{Result, terminal, text};

const EXAMPLES: &str = "\
Examples:
  wayfold inspect sample
  wayfold inspect path_ground.dat --picture islands.png
  wayfold inspect level.obj --picture upstairs.svg --floor 3 --colour-by areas
  wayfold inspect level.obj --weld 0.1 --keep-island largest --json
  wayfold inspect warehouse.yaml --picture floor.png
  wayfold inspect plant.xml                     which nodes cannot be reached, or cannot be left";

/// Report a map's size, islands, areas and repairs, and a graph's dead ends
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    map: PathBuf,
    /// Print one line of JSON, with every list in full
    #[arg(long)]
    json: bool,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    edits: EditsFlag,
    #[command(flatten)]
    radius: RadiusFlag,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.picture.check()?;
        let edits = self.edits.read()?;
        let (opened, session) =
            self.load.open_edited(&self.map, Radius::Bake(self.radius.radius), &edits, false)?;
        let world = session.world();
        if self.json {
            terminal::print(Report::of_world(world).to_json())?;
        } else {
            terminal::print(text::report::describe(&opened, world, &self.load.mesh_options()))?;
        }
        self.picture.save(&opened, |options, format| Ok(draw(world, None, options, format)?))?;
        if self.stats {
            opened.say_timings();
        }
        Ok(Outcome::Done)
    }
}
