//! Size limits. Input past one is refused.

use crate::{Error, ErrorCode};

/// The most triangles, or polygons, in a mesh.
pub const MAX_TRIANGLES: usize = 20_000_000;
/// The most vertices in a mesh.
pub const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
/// The most corners of one polygon.
pub const MAX_POLYGON_CORNERS: usize = 1024;
/// The most cells in a grid: 16,384 by 16,384.
pub const MAX_CELLS: usize = 1 << 28;
/// The most columns, or rows, in a grid.
pub const MAX_GRID_SIDE: usize = 1 << 16;
/// The most nodes in a graph.
pub const MAX_NODES: usize = 20_000_000;
/// The most one-way edges in a graph.
pub const MAX_EDGES: usize = 50_000_000;
/// The most bends in all the edges of a graph.
pub const MAX_BENDS: usize = 20_000_000;
/// The longest id of a node, an obstacle, a link or a piece, in bytes of UTF-8.
pub const MAX_ID_BYTES: usize = 1024;
/// The highest cost of an edge or a link.
pub const MAX_COST: f64 = 1e15;
/// The largest coordinate, of either sign. Out there an `f64` still resolves 0.1 µm.
pub const MAX_COORDINATE: f64 = 1e9;
/// The highest cost of a metre in an area. The lowest is one over this.
pub const MAX_AREA_COST: f64 = 1e6;
/// The most that an area can multiply a walker's speed by. The least is one over this.
pub const MAX_AREA_SPEED: f64 = 100.0;
/// The most points in a distance field.
pub const MAX_FIELD_POINTS: usize = 1_000_000;
/// The most `via` stops, or goals, in a query.
pub const MAX_STOPS: usize = 10_000;
/// The most `via` stops that can be put in the best order.
pub const MAX_ORDERED_STOPS: usize = 200;
/// The most entries in a cost matrix.
pub const MAX_MATRIX_ENTRIES: usize = 1_000_000;
/// The most obstacles in a world.
pub const MAX_OBSTACLES: usize = 1_000_000;
/// The most points in the outline of an obstacle.
pub const MAX_OUTLINE_POINTS: usize = 4096;
/// The most restrictions in a baked map.
pub const MAX_RESTRICTIONS: usize = 20_000_000;
/// The most agents in a crowd.
pub const MAX_AGENTS: usize = 1_000_000;
/// The most shapes of agent in one crowd that each need a map of their own, and so its memory.
pub const MAX_AGENT_SHAPES: usize = 64;
/// The most vehicles in a plan, or in a crowd on a graph.
pub const MAX_VEHICLES: usize = 10_000;
/// The most orders that a crowd keeps, done or not.
pub const MAX_ORDERS: usize = 1_000_000;
/// The highest effort of a fleet's plan.
pub const MAX_EFFORT: f64 = 1000.0;
/// The most edges, or nodes, in a graph that has a fleet.
pub const MAX_FLEET_EDGES: usize = 2_000_000;
/// The most pairs of nodes that share a square as wide as a fleet's widest vehicle, beyond 16 for each node.
pub const MAX_NEAR_PAIRS: usize = 2_000_000;
/// The most cells in a grid that has a fleet: 4,096 by 4,096.
pub const MAX_FLEET_CELLS: usize = 1 << 24;
/// The most vehicles times free cells in a plan on a grid. Each pair takes up to two bytes.
pub const MAX_FLEET_DISTANCES: usize = 1_000_000_000;
/// The longest step of a crowd, in seconds.
pub const MAX_TIME_STEP: f64 = 60.0;
/// The most links in a world.
pub const MAX_LINKS: usize = 100_000;
/// The most clearances of one link.
pub const MAX_CLEARANCES: usize = 64;
/// The most pieces in a level. Between them they have at most [`MAX_TRIANGLES`].
pub const MAX_PIECES: usize = 1_000_000;
/// The greatest width of a link, in metres.
pub const MAX_LINK_WIDTH: f64 = 1000.0;

pub(crate) fn check_count(what: &str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("{count} {what} are past the limit of {limit}")))
}

pub(crate) fn check_id(owner: &str, id: &str) -> Result<(), Error> {
    if (1..=MAX_ID_BYTES).contains(&id.len()) {
        return Ok(());
    }
    let length = id.len();
    Err(Error::edit(format!(
        "{owner} has an id of {length} bytes, but it must have 1 to {MAX_ID_BYTES}"
    )))
}

/// Why `coordinates` cannot be used, as the end of a sentence about their owner.
pub(crate) fn coordinate_fault(coordinates: &[f64]) -> Option<String> {
    let bad =
        coordinates.iter().find(|value| !(-MAX_COORDINATE..=MAX_COORDINATE).contains(*value))?;
    Some(if bad.is_finite() {
        format!("has the coordinate {bad:e}, past the limit of {MAX_COORDINATE:e}")
    } else {
        format!("has the coordinate {bad}, which is not a finite number")
    })
}

/// Why the setting `name` is not a usable distance.
pub(crate) fn distance_fault(name: &str, value: f64) -> Option<String> {
    let usable = (0.0..=MAX_COORDINATE).contains(&value);
    (!usable).then(|| format!("{name} is {value}, but must be from 0 to {MAX_COORDINATE:e}"))
}

/// Refuses a named setting that is negative, too large or not a number.
pub(crate) fn check_settings(settings: &[(&str, f64)]) -> Result<(), Error> {
    let fault = settings.iter().find_map(|&(name, value)| distance_fault(name, value));
    fault.map_or(Ok(()), |fault| Err(Error::query(fault)))
}
