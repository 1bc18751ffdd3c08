//! The readers, one a format, and what passes in and out of them.
//!
//! A new format needs a [`Format`], a sign in `detect`, and an arm in [`source`]. A new kind of map
//! also needs a [`Source`], and an arm in `build` that says which options it honours.

pub(crate) mod detour;
mod gltf;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod json;
pub(crate) mod obj;
mod outline;
pub(crate) mod polyanya;
pub(crate) mod scenario;
pub(crate) mod unity;
pub(crate) mod unity_export;

use std::borrow::Cow;
use std::cell::OnceCell;
use std::path::Path;

use encoding_rs::Encoding;
use wayfold::{Map, MeshOptions, Network, PolygonMesh, Triangles};

use self::grid::Layout;
use crate::error::Fault;
use crate::files::Folder;
use crate::notes::Notes;
use crate::scene::Scene;
use crate::text::{decode_text, encoding_named, strict_json};
use crate::{Format, LoadOptions, files};

/// A file to be read.
pub(crate) struct Input<'a> {
    name: &'a Path,
    pub(crate) bytes: &'a [u8],
    /// In lower case.
    pub(crate) extension: String,
    /// Where the files that this one names may be read from.
    folder: Option<Folder<'a>>,
    /// The one that the options name.
    pub(crate) encoding: Option<&'static Encoding>,
    text: OnceCell<Result<Cow<'a, str>, Fault>>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(
        name: &'a Path,
        bytes: &'a [u8],
        folder: Option<Folder<'a>>,
        options: &LoadOptions,
    ) -> Result<Self, Fault> {
        let encoding = options.encoding.as_deref().map(encoding_named).transpose()?;
        let extension = files::extension_of(name);
        Ok(Self { name, bytes, extension, folder, encoding, text: OnceCell::new() })
    }

    pub(crate) fn text(&self) -> Result<&str, Fault> {
        let text = self.text.get_or_init(|| decode_text(self.bytes, self.encoding));
        text.as_deref().map_err(Fault::clone)
    }
}

/// What a file holds, before any load option is applied.
pub(crate) enum Source {
    /// A finished map.
    Map(Map),
    /// A navmesh to be repaired.
    Triangles(Triangles),
    /// A navmesh to be repaired, with its agent, areas and links.
    UnityExport(unity_export::Export),
    /// A navmesh that states all its neighbours.
    Polygons(PolygonMesh),
    /// A navmesh with seams between its tiles, the settings that suit it, and its links.
    DetourTiles(PolygonMesh, MeshOptions, Vec<detour::connections::Connection>),
    /// A model, which may be a navmesh or a level.
    Scene(Scene),
    /// A grid.
    Grid(Layout),
    /// A directed graph.
    Graph(Network),
}

pub(crate) fn source(
    format: Format,
    input: &Input,
    options: &LoadOptions,
    notes: &mut Notes,
) -> Result<Source, Fault> {
    Ok(match format {
        Format::Wayfold => Source::Map(Map::from_bytes(input.bytes)?),
        Format::UnityText => Source::Triangles(unity::read(input.text()?)?),
        Format::UnityExport => Source::UnityExport(unity_export::read(input.text()?)?),
        Format::JsonMesh => Source::Triangles(json::read(input.text()?)?),
        Format::Obj => Source::Scene(obj::read(input.text()?, notes)?),
        Format::Gltf => {
            Source::Scene(gltf::read(&strict_json(input.text()?), input.folder, notes)?)
        }
        Format::Glb => Source::Scene(gltf::read(input.bytes, input.folder, notes)?),
        Format::Polyanya => Source::Polygons(polyanya::read(input.text()?)?),
        Format::Detour => {
            let (polygons, settings, connections) = detour::read(input.bytes, notes)?;
            Source::DetourTiles(polygons, settings, connections)
        }
        Format::JsonGrid => Source::Grid(Layout::Rows(grid::json::read(input.text()?, notes)?)),
        Format::CsvGrid => Source::Grid(Layout::Rows(grid::table::read(input.text()?, notes)?)),
        Format::MovingAi => {
            Source::Grid(Layout::Rows(grid::moving_ai::read(input.text()?, notes)?))
        }
        Format::GroundAndBoxes => {
            Source::Grid(Layout::GroundAndBoxes(grid::ground::read(input.text()?, notes)?))
        }
        Format::Pgm if input.encoding.is_some() && !grid::image::pgm::is_telling(input.bytes) => {
            Source::Grid(Layout::Pixels(grid::image::read(input.text()?.as_bytes(), notes)?))
        }
        Format::Png | Format::Pgm => {
            Source::Grid(Layout::Pixels(grid::image::read(input.bytes, notes)?))
        }
        Format::Ros => {
            Source::Grid(Layout::Surveyed(grid::ros::read(input.text()?, input.folder, notes)?))
        }
        Format::JsonGraph
        | Format::RoadList
        | Format::EdgeTable
        | Format::Dimacs
        | Format::OpenTcs
        | Format::Nav2
        | Format::Lif => Source::Graph(graph::read(format, input, options, notes)?),
    })
}

/// Refuses more than `limit` of `what`.
fn check_count(count: u64, what: &str, limit: usize) -> Result<(), Fault> {
    if count <= limit as u64 {
        return Ok(());
    }
    Err(Fault::too_large(format!("{count} {what} are past the limit of {limit}")))
}
