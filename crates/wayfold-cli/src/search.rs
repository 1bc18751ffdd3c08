//! The flags that set a query's options, which `path`, `compare` and `batch` share.

use wayfold::{Algorithm, Measure, Query, Smoothing};

use crate::{Result, areas, values};

/// Apart from the rest, since `compare` tries them all.
#[derive(Clone, Copy, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Searching")]
pub struct AlgorithmFlag {
    /// `auto` is the fastest exact one. Navmeshes also have `polyanya` and `funnel`; graphs have
    /// `astar`, `dijkstra`, `bfs` and `dfs`; grids have those four and `jps`
    #[arg(long, value_name = "NAME", default_value_t)]
    pub algorithm: Algorithm,
}

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Searching")]
pub struct SearchFlags {
    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    partial: bool,
    /// The agent's whole radius. A scene is baked for it [default: the map's]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    pub radius: Option<f64>,
    /// The --height, --climb and --slope that no scene was baked for.
    #[arg(skip)]
    pub shape: [Option<f64>; 3],
    /// What a metre costs in an area, such as 3=10; repeat it for more areas [default: the map's, or 1]
    #[arg(long, value_name = "AREA=COST", value_parser = values::area_cost)]
    area_cost: Vec<(u8, f64)>,
    /// An area to keep off; repeat it for more
    #[arg(long, value_name = "AREA", value_delimiter = ',')]
    exclude_area: Vec<u8>,
    /// Which length to minimise: `plan`, as seen from above, or `surface`, over the ground
    #[arg(long, value_name = "NAME", default_value_t)]
    measure: Measure,
    /// What each metre climbed adds to the cost [default: 0]
    #[arg(long, value_name = "COST", value_parser = values::number, allow_negative_numbers = true)]
    ascent_cost: Option<f64>,
    /// An obstacle to pass through, such as the vehicle's own; repeat it for more
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    ignore_obstacle: Vec<String>,
    /// The vehicle carries a load, so it keeps off the lanes for unloaded ones, and may take those
    /// for loaded ones
    #[arg(long)]
    loaded: bool,
    /// On a grid, step in four directions and not eight
    #[arg(long)]
    no_diagonal: bool,
    /// On a grid, leave the cell centres and take the true shortest route
    #[arg(long)]
    pub any_angle: bool,
    /// Round the corners, where there is room
    #[arg(long)]
    smooth: bool,
    /// Smooth with arcs of this radius [default: 1]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    turn_radius: Option<f64>,
    /// Smooth with a Catmull-Rom spline of this tension; 0.5 is usual
    #[arg(long, value_name = "NUMBER", value_parser = values::number, conflicts_with = "turn_radius")]
    tension: Option<f64>,
    /// On a graph, smooth within this distance of the lanes [default: 0.5]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    lane_offset: Option<f64>,
    /// Give up after this many search steps
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    /// How far an end may move in plan view to get onto the map [default: 1]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    snap_aside: Option<f64>,
    /// How far an end may drop to a floor below it [default: 2]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    snap_below: Option<f64>,
    /// How far an end may rise to a floor above it [default: 1]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    snap_above: Option<f64>,
}

impl SearchFlags {
    /// Refuses flags that contradict each other.
    pub fn check(&self) -> Result<()> {
        areas::check_once("--area-cost", &self.area_cost)
    }

    /// `query` with these options.
    pub fn apply(&self, mut query: Query) -> Query {
        query.partial = self.partial;
        query.radius = self.radius;
        let filter = &mut query.filter;
        [filter.height, filter.climb, filter.slope] = self.shape;
        query.area_costs = self.area_cost.iter().copied().collect();
        query.excluded_areas.clone_from(&self.exclude_area);
        query.measure = self.measure;
        query.ascent_cost = self.ascent_cost.unwrap_or(0.0);
        query.ignore.clone_from(&self.ignore_obstacle);
        query.loaded = self.loaded;
        query.diagonal = !self.no_diagonal;
        query.any_angle = self.any_angle;
        query.smooth = self.smoothing();
        query.budget = self.budget;
        query.snap.aside = self.snap_aside.unwrap_or(query.snap.aside);
        query.snap.below = self.snap_below.unwrap_or(query.snap.below);
        query.snap.above = self.snap_above.unwrap_or(query.snap.above);
        query
    }

    fn smoothing(&self) -> Option<Smoothing> {
        let is_set = [self.turn_radius, self.tension, self.lane_offset].iter().any(Option::is_some);
        let lane_offset = self.lane_offset.unwrap_or(Smoothing::LANE_OFFSET);
        let turn_radius = self.turn_radius.unwrap_or(Smoothing::TURN_RADIUS);
        (self.smooth || is_set).then_some(match self.tension {
            Some(tension) => Smoothing::catmull_rom(tension, lane_offset),
            None => Smoothing::rounded(turn_radius, lane_offset),
        })
    }
}
