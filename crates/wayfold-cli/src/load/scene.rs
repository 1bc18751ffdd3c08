//! The flags for baking a scene.

use clap::ArgGroup;
use wayfold_formats::SceneOptions;

use super::rules::RuleFlags;
use crate::values;

/// The flags that give `--floor` something to do.
pub const ONE_STOREY: &str = "one_storey";

/// Apart from the rest, since a command that searches has its queries' `--radius`.
#[derive(clap::Args)]
#[command(next_help_heading = "Baking a scene")]
pub struct RadiusFlag {
    /// The agent's radius [default: 0.3]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    pub radius: Option<f64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Baking a scene", group = ArgGroup::new(ONE_STOREY).multiple(true))]
pub struct SceneFlags {
    /// The headroom that the agent needs. A baked map honours it too [default: 1.8]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    height: Option<f64>,
    /// The highest step that the agent takes. A baked map honours it too [default: 0.4]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    climb: Option<f64>,
    /// The steepest slope that the agent walks. A baked map honours it too [default: 45]
    #[arg(long, value_name = "DEGREES", value_parser = values::number, allow_negative_numbers = true)]
    slope: Option<f64>,
    /// The side of a voxel, and of a grid's cell [default: a third of the radius]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    cell: Option<f64>,
    /// Add one-way links down from ledges up to this high
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    drop: Option<f64>,
    /// Add two-way links across gaps up to this wide
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    jump: Option<f64>,
    /// Bake a grid of one storey, and not a navmesh of them all
    #[arg(long, group = ONE_STOREY)]
    grid: bool,
    /// The height of the storey to bake with --grid, or else to draw with --picture
    #[arg(long, value_name = "HEIGHT", requires = ONE_STOREY, value_parser = values::number,
        allow_hyphen_values = true)]
    floor: Option<f64>,
    /// Keep the floor inside closed solids
    #[arg(long)]
    hollow_solids: bool,
    /// Keep the scene in the map, so that pieces of it can be put and removed
    #[arg(long, conflicts_with = "grid")]
    editable: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl SceneFlags {
    pub fn options(&self) -> SceneOptions {
        let mut options = SceneOptions::default();
        options.height = self.height;
        options.climb = self.climb;
        options.slope = self.slope;
        options.cell = self.cell;
        options.drop = self.drop;
        options.jump = self.jump;
        options.grid = self.grid;
        options.floor = self.floor.filter(|_| self.grid);
        options.hollow_solids = self.hollow_solids;
        options.editable = self.editable;
        options.rules.clone_from(&self.rules.0);
        options
    }

    pub fn is_editable(&self) -> bool {
        self.editable
    }

    /// The storey that pictures show.
    pub fn drawn_floor(&self) -> Option<f64> {
        self.floor.filter(|_| !self.grid)
    }
}
