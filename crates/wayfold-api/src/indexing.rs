//! What an index costs, for front ends that build one once it will pay.

use wayfold::Map;

/// Building an index takes about as long as this many steps of a search with none, for each polygon,
/// cell or edge. They are from the benchmarks' maps.
const STEPS_A_POLYGON: u64 = 1000;
const STEPS_A_CELL: u64 = 15;
const STEPS_AN_EDGE: u64 = 20;

/// How many steps of searching take as long as building the index of `map`.
pub fn index_effort(map: &Map) -> u64 {
    match (map.navmesh(), map.grid(), map.graph()) {
        (Some(navmesh), ..) => STEPS_A_POLYGON * navmesh.polygons().len() as u64,
        (_, Some(grid), _) => STEPS_A_CELL * (grid.columns() * grid.rows()) as u64,
        (.., graph) => STEPS_AN_EDGE * graph.map_or(0, |graph| graph.edges().len() as u64),
    }
}
