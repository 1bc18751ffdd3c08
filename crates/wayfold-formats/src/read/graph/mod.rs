//! The readers of directed graphs, and how to tell their JSON formats apart.
//!
//! Each gathers nodes and edges in a `builder`. The JSON ones read through `value`, and openTCS
//! through `xml`, so that ids keep their spelling and faults their place.

mod builder;
mod columns;
pub(crate) mod dimacs;
pub(crate) mod edge_table;
mod lif;
mod lists;
mod nav2;
mod opentcs;
mod shape;
mod spline;
pub(super) mod value;
mod words;
mod xml;

use wayfold::{Network, Up};

use self::value::Value;
use self::words::is_same;
pub(crate) use self::xml::is_xml;
use crate::error::Fault;
use crate::notes::Notes;
use crate::read::Input;
use crate::text::{is_json_list_of_objects, strict_json};
use crate::{Format, LoadOptions};

/// Keys that give a JSON object away. The first of them that it has decides.
const TELLING_KEYS: [(&str, Format); 4] = [
    ("roadList", Format::RoadList),
    ("layouts", Format::Lif),
    ("features", Format::Nav2),
    ("edges", Format::JsonGraph),
];

/// The format of a JSON object with these `keys`, if it is a graph.
pub(crate) fn format_of_object(keys: &[String]) -> Option<Format> {
    let telling = TELLING_KEYS.iter().find(|(name, _)| keys.iter().any(|key| is_same(key, name)));
    telling.map(|&(_, format)| format)
}

/// The format of a JSON list, if it holds objects, which are then edges.
pub(crate) fn format_of_list(text: &str) -> Result<Option<Format>, Fault> {
    if !is_json_list_of_objects(text) {
        return Ok(None);
    }
    let strict = strict_json(text);
    let Some(first) = Value::root(&strict)?.list()?.into_iter().next() else { return Ok(None) };
    let is_road = first.object()?.take(&["begin", "start"])?.is_some();
    Ok(Some(if is_road { Format::RoadList } else { Format::JsonGraph }))
}

/// Reads a graph of the given `format`, with its positions on the plan axes that `options` imply.
pub(super) fn read(
    format: Format,
    input: &Input,
    options: &LoadOptions,
    notes: &mut Notes,
) -> Result<Network, Fault> {
    let up = options.up.unwrap_or(Up::Y);
    if format == Format::Dimacs {
        return dimacs::read(input, options.coordinates.as_deref(), up, notes);
    }
    let text = input.text()?;
    match format {
        Format::EdgeTable => edge_table::read(text, up, notes),
        Format::OpenTcs => opentcs::read(text, notes),
        _ => {
            let strict = strict_json(text);
            let root = Value::root(&strict)?;
            match format {
                Format::Nav2 => nav2::read(root, notes),
                Format::Lif => lif::read(root, options.vehicle_type.as_deref(), notes),
                Format::RoadList => lists::read(root, &lists::ROAD_LIST, up, notes),
                _ => lists::read(root, &lists::NODES_AND_EDGES, up, notes),
            }
        }
    }
}
