//! Worlds that change, and the questions asked of them, through the public API.

#[path = "../common/mod.rs"]
mod common;
#[path = "../navmesh/levels.rs"]
#[expect(dead_code, reason = "shared with the navmesh suite")]
mod levels;
#[path = "../graph/support.rs"]
#[expect(dead_code, unused_imports, reason = "shared with the graph suite")]
mod networks;
#[path = "../navmesh/support.rs"]
#[expect(dead_code, reason = "shared with the navmesh suite")]
mod support;

mod afresh;
mod budgets;
mod crowding;
mod edits;
mod guided;
mod journeys;
mod probes;
mod reasons;
mod relief;
mod scene;
mod solids;
mod stored;
mod weights;
mod wide_links;
