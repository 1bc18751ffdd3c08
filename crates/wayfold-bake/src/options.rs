//! What a caller can say about a bake.

use wayfold::{BakeSettings, Up};

use crate::{Error, NamedOption, message};

/// Shrinking takes time in proportion to the radius in cells, and gains nothing past a few.
const MAX_RADIUS_IN_CELLS: f64 = 64.0;
/// The cell for an agent of no size.
const POINT_AGENT_CELL: f64 = 0.1;
/// The finest cell that is chosen without being asked for.
const FINEST_DERIVED_CELL: f64 = 0.02;

/// What to bake.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Target {
    /// A navmesh of every storey, shrunk by the agent's radius.
    #[default]
    NavMesh,
    /// A grid of one storey. It is not shrunk: the radius becomes the default of its queries.
    #[non_exhaustive]
    Grid {
        /// Take each cell's floor nearest to this height, within the agent's height of it. `None`
        /// takes each cell's lowest floor.
        floor: Option<f64>,
    },
}

impl Target {
    /// A [`Grid`](Self::Grid).
    pub fn grid(floor: Option<f64>) -> Self {
        Self::Grid { floor }
    }
}

/// How to bake. Lengths are in metres, after scaling.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BakeOptions {
    /// What to bake.
    pub target: Target,
    /// The agent's radius. The default is 0.3.
    pub radius: f64,
    /// The headroom that the agent needs. The default is 1.8.
    pub height: f64,
    /// The highest step that the agent takes. The default is 0.4.
    pub climb: f64,
    /// The steepest slope that the agent walks, in degrees, up to 89. The default is 45.
    pub slope: f64,
    /// The side of a voxel. `None` means a third of the radius.
    pub cell: Option<f64>,
    /// The greatest fall for which ledges get one-way links down. The default is 0, for none.
    pub drop: f64,
    /// The widest gap that gets two-way links across, up to 50. The default is 0, for none.
    pub jump: f64,
    /// Which axis points up. The map keeps the level's axes.
    pub up: Up,
    /// The metres in one of the level's units, such as 0.001 for millimetres. The map is in metres.
    pub scale: f64,
    /// Whether there is floor inside a closed solid whose faces point outward. Off by default.
    pub hollow_solids: bool,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self {
            target: Target::NavMesh,
            radius: 0.3,
            height: 1.8,
            climb: 0.4,
            slope: 45.0,
            cell: None,
            drop: 0.0,
            jump: 0.0,
            up: Up::Y,
            scale: 1.0,
            hollow_solids: false,
        }
    }
}

impl BakeOptions {
    /// Whether there are options for a navmesh that lead to `settings`, which may be from a file.
    pub(crate) fn could_give(settings: BakeSettings) -> bool {
        let BakeSettings { radius, height, climb, slope, cell, drop, jump, .. } = settings;
        Self { radius, height, climb, slope, drop, jump, cell: Some(cell), ..Self::default() }
            .settings()
            .is_ok()
    }

    pub(crate) fn settings(&self) -> Result<BakeSettings, Error> {
        let Self { radius, height, climb, slope, drop, jump, scale, .. } = *self;
        // To the micrometre, so that a third of 0.3 is 0.1.
        let third = ((radius / 3.0 * 1e6).round() / 1e6).max(FINEST_DERIVED_CELL);
        let cell = self.cell.unwrap_or(if radius == 0.0 { POINT_AGENT_CELL } else { third });
        let floor = if let Target::Grid { floor: Some(floor) } = self.target { floor } else { 0.0 };
        let ranges = [
            ("radius", radius, 0.0, 1e4),
            ("height", height, 1e-3, 1e4),
            ("climb", climb, 0.0, 1e4),
            ("slope", slope, 0.0, 89.0),
            ("cell", cell, 1e-3, 1e4),
            ("drop", drop, 0.0, 1e4),
            ("jump", jump, 0.0, 50.0),
            ("scale", scale, 1e-9, 1e9),
            ("floor", floor, -1e9, 1e9),
        ];
        for (name, value, least, most) in ranges {
            if !(least..=most).contains(&value) {
                return Err(Error::invalid(message!(
                    NamedOption::new(name),
                    format!(" is {value}, but must be from {least} to {most}")
                )));
            }
        }
        if climb >= height {
            return Err(Error::invalid(message!(
                NamedOption::new("climb"),
                format!(" is {climb}, but must be less than "),
                NamedOption::new("height"),
                format!(", {height}")
            )));
        }
        if self.target == Target::NavMesh && radius > MAX_RADIUS_IN_CELLS * cell {
            let finest = radius / MAX_RADIUS_IN_CELLS;
            return Err(Error::invalid(message!(
                NamedOption::new("cell").number(cell),
                " is too fine for ",
                NamedOption::new("radius").number(radius),
                format!("; it must be at least {finest}, and {third} is usual")
            )));
        }
        if self.target != Target::NavMesh && drop + jump > 0.0 {
            return Err(Error::invalid(message!(
                NamedOption::new(if drop > 0.0 { "drop" } else { "jump" }),
                " needs a navmesh, as a grid has only one storey and no true edges; leave out ",
                NamedOption::new("grid")
            )));
        }
        let mut settings = BakeSettings::default();
        (settings.drop, settings.jump) = (drop, jump);
        (settings.radius, settings.height, settings.climb) = (radius, height, climb);
        (settings.slope, settings.cell) = (slope, cell);
        Ok(settings)
    }
}
