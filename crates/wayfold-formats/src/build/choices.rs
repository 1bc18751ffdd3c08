//! Which options a file takes: those that the rest of `build` does not refuse for it.

use wayfold::{Map, MapKind};

use crate::Format;

const BAKING: [&str; 7] = ["radius", "height", "climb", "slope", "cell", "hollow_solids", "grid"];
const BAKING_A_NAVMESH: [&str; 3] = ["drop", "jump", "editable"];
const REPAIRS: [&str; 2] = ["weld", "seam_height"];
const AGENT: [&str; 2] = ["agent_radius", "agent_height"];

/// Their keys, for a file of `format` that was read as `map`.
pub(crate) fn choices(format: Format, map: &Map) -> Vec<&'static str> {
    use Format::*;
    if format == Wayfold {
        return Vec::new();
    }
    let is_baked = map.bake_settings().is_some();
    let [is_navmesh, is_grid] = [MapKind::NavMesh, MapKind::Grid].map(|kind| map.kind() == kind);
    let has_positions =
        map.graph().is_none_or(|graph| graph.nodes().any(|node| node.position().is_some()));
    let has_own_up = matches!(
        format,
        UnityExport | Polyanya | Detour | GroundAndBoxes | Ros | OpenTcs | Nav2 | Lif
    );
    let groups: [(&[&str], bool); 13] = [
        (&["as"], matches!(format, Obj | Gltf | Glb | JsonMesh | UnityText)),
        (&["up"], has_positions && !has_own_up),
        (&["mirror_x"], has_positions),
        (&["scale"], is_navmesh || is_baked),
        (&REPAIRS, is_navmesh && !is_baked && format != Polyanya),
        (&["exact_heights"], is_navmesh && !is_baked),
        (&["cell_size"], is_grid && !is_baked && format != Ros),
        (&AGENT, (is_navmesh || is_grid) && !is_baked),
        (&["encoding"], !matches!(format, Glb | Detour | Png)),
        (&["vehicle_type"], format == Lif),
        (&BAKING, is_baked),
        (&BAKING_A_NAVMESH, is_baked && is_navmesh),
        (&["floor"], is_baked && is_grid),
    ];
    groups.into_iter().filter(|group| group.1).flat_map(|group| group.0).copied().collect()
}
