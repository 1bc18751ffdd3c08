//! Makes a map of a graph's file, honouring each load option or refusing it.

use wayfold::{Map, Network, Up};
use wayfold_bake::NamedOption;

use super::refuse;
use crate::error::Fault;
use crate::{Format, LoadOptions, MeshRole};

/// Refuses the options that only some formats' readers look at.
pub(super) fn check_reader_options(format: Format, options: &LoadOptions) -> Result<(), Fault> {
    let is_binary = matches!(format, Format::Wayfold | Format::Glb | Format::Detour | Format::Png);
    refuse(&[(options.encoding.is_some() && is_binary, "encoding")], "this file is not text")?;
    let has_type = options.vehicle_type.is_some() && format != Format::Lif;
    refuse(&[(has_type, "vehicle_type")], "only a LIF file has vehicle types")?;
    let has_coordinates = options.coordinates.is_some() && format != Format::Dimacs;
    refuse(&[(has_coordinates, "coordinates")], "only a DIMACS graph has a file of coordinates")
}

pub(super) fn map(mut network: Network, options: &LoadOptions) -> Result<Map, Fault> {
    let for_ground = [
        (options.treat_as.is_some(), MeshRole::OPTION),
        (options.weld.is_some(), NamedOption::new("weld")),
        (options.seam_height.is_some(), NamedOption::new("seam_height")),
        (options.exact_heights, NamedOption::new("exact_heights")),
        (options.agent_radius.is_some(), NamedOption::new("agent_radius")),
        (options.agent_height.is_some(), NamedOption::new("agent_height")),
    ];
    refuse(&for_ground, "this file holds a graph, which has no surface")?;
    refuse(&[(options.rescales(), "scale")], "a graph's costs need not be lengths")?;
    let turns = options.up.is_some_and(|up| up != network.up);
    refuse(&[(turns, NamedOption::up(Up::Y))], "Z is always up in this format")?;
    if network.nodes.iter().all(|node| node.position.is_none()) {
        let for_positions = [
            (options.up == Some(Up::Z), NamedOption::up(Up::Z)),
            (options.mirror_x, NamedOption::new("mirror_x")),
        ];
        refuse(&for_positions, "the graph's nodes have no positions")?;
    }
    if options.mirror_x {
        let positions = network.nodes.iter_mut().filter_map(|node| node.position.as_mut());
        let bends = network.edges.iter_mut().flat_map(|edge| &mut edge.bends);
        positions.chain(bends).for_each(|point| point[0] = -point[0]);
    }
    Ok(Map::from_network(&network)?)
}
