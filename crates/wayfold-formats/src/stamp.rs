//! The line in an exported OBJ or GLB file that lets it read back as the same navmesh.
//!
//! The export is already repaired, and repairing it again at the default distances would close
//! gaps that the map left open. Neither format has a place for the up axis or the agent, either.

use wayfold::{Map, MeshOptions, Up};

const START: &str = "wayfold navmesh";

/// Enough to cover the rounding of a GLB file's 32-bit coordinates, in metres.
pub(crate) const ROUNDING: f64 = 0.001;

pub(crate) fn write(map: &Map, highest_step: f64) -> String {
    let up = if map.up() == Up::Y { "y" } else { "z" };
    let (seam_height, agent) = (highest_step + ROUNDING, map.agent());
    // A grid's radius is only a default for queries: its cells have not been shrunk by it.
    let radius = if map.grid().is_some() { 0.0 } else { agent.radius };
    let is_coarse = map.navmesh().is_some_and(|navmesh| !navmesh.has_exact_heights());
    let heights = if is_coarse { " heights=coarse" } else { "" };
    format!(
        "{START} up={up} weld={ROUNDING} seam_height={seam_height} agent_radius={radius} \
         agent_height={}{heights}",
        agent.height
    )
}

/// The settings in `text`, if it is a stamp.
pub(crate) fn read(text: &str) -> Option<MeshOptions> {
    let mut settings = MeshOptions::default();
    settings.exact_heights = true;
    for setting in text.trim().strip_prefix(START)?.strip_prefix(' ')?.split_whitespace() {
        match setting.split_once('=')? {
            ("up", "z") => settings.up = Up::Z,
            ("weld", value) => settings.weld = value.parse().ok()?,
            ("seam_height", value) => settings.seam_height = value.parse().ok()?,
            ("agent_radius", value) => settings.agent.radius = value.parse().ok()?,
            ("agent_height", value) => settings.agent.height = value.parse().ok()?,
            ("heights", "coarse") => settings.exact_heights = false,
            _ => {}
        }
    }
    Some(settings)
}
