//! `wayfold bake`: a scene, made into a navmesh or a grid and saved.

use std::path::PathBuf;

use wayfold::World;
use wayfold_picture::draw;

use super::Outcome;
use crate::load::{CommonFlags, LoadFlags, Radius, RadiusFlag, SceneFlags};
use crate::output::OutputFlag;
use crate::picture::PictureFlags;
use crate::{Result, terminal, text};

const EXAMPLES: &str = "\
Examples:
  wayfold bake level.glb -o level.wayfold --picture level.png
  wayfold bake level.glb -o ogre.wayfold --radius 0.8 --height 3 --climb 0.6
  wayfold bake level.glb -o level.wayfold --ignore 'Door*' --obstacle Table --area Mud=3
  wayfold bake level.glb -o level.wayfold --drop 3 --jump 2
  wayfold bake level.glb -o level.wayfold --editable
  wayfold bake plant.obj -o plant.wayfold --up z --scale 0.001
  wayfold bake house.glb -o upstairs.wayfold --grid --floor 3 --cell 0.25";

/// Find where an agent can walk in a 3D scene, and save that as a navmesh or a grid
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A level, with its walls and props: OBJ, glTF, GLB or a JSON mesh
    scene: PathBuf,
    #[command(flatten)]
    output: OutputFlag,
    /// How many threads work; the result is the same [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    radius: RadiusFlag,
    #[command(flatten)]
    settings: SceneFlags,
    #[command(flatten)]
    common: CommonFlags,
    #[command(flatten)]
    picture: PictureFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let load = LoadFlags::for_scene(self.common, self.settings);
        self.output.check(&self.scene, &load)?;
        self.picture.check()?;
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let mut opened = load.open(&self.scene, Radius::Bake(self.radius.radius))?;
        if let Some(settings) = opened.map.bake_settings() {
            let settings = text::report::bake_settings(settings);
            terminal::say(format_args!("Baked {} for {settings}", opened.name));
        }
        self.output.prepare(&mut opened, &load);
        self.output.save(&opened.map)?;
        self.picture.save(&opened, |options, format| {
            Ok(draw(&World::new(opened.map.clone()), None, options, format)?)
        })?;
        if self.stats {
            opened.say_timings();
        }
        Ok(Outcome::Done)
    }
}
