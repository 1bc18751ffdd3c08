//! `wayfold convert`: a map, repaired, in another format.

use std::path::PathBuf;

use super::Outcome;
use crate::Result;
use crate::areas::AreaFlags;
use crate::edits::EditsFlag;
use crate::load::{LoadFlags, Radius, RadiusFlag};
use crate::output::OutputFlag;

const EXAMPLES: &str = "\
Examples:
  wayfold convert path_ground.dat -o level.wayfold
  wayfold convert level.obj -o level.wayfold --keep-island largest --index-memory 80MB
  wayfold convert level.obj -o level.wayfold --edits lifts.jsonl --area-cost 3=10 --area-name 3=mud
  wayfold convert level.wayfold -o level.glb
  wayfold convert sample -o house.obj";

/// Save a repaired map as .wayfold for fast loading, or as OBJ or GLB to look at
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    map: PathBuf,
    #[command(flatten)]
    output: OutputFlag,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    edits: EditsFlag,
    #[command(flatten)]
    radius: RadiusFlag,
    #[command(flatten)]
    areas: AreaFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.output.check(&self.map, &self.load)?;
        if self.edits.is_given() || self.areas.are_given() {
            self.output.check_holds("obstacles, links and area defaults")?;
        }
        self.areas.check()?;
        let edits = self.edits.read()?;
        let radius = Radius::Bake(self.radius.radius);
        let (mut opened, mut session) = self.load.open_edited(&self.map, radius, &edits, false)?;
        self.output.prepare(&mut opened, &self.load);
        session.world_mut().adopt_index(&opened.map);
        self.output.save(&self.areas.store_in(&session.world().to_map())?)?;
        if self.stats {
            opened.say_timings();
        }
        Ok(Outcome::Done)
    }
}
