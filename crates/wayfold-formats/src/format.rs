//! The formats that maps are read from.

use std::fmt;

/// A map file's format. It displays as a name for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Wayfold's own file: a repaired map, with or without an index.
    Wayfold,
    /// Unity's triangulation as lines of text, often named `path_ground.dat`.
    UnityText,
    /// The JSON of Wayfold's Unity package: a navmesh with its agent, areas and links.
    UnityExport,
    /// Wavefront OBJ.
    Obj,
    /// glTF 2 as JSON.
    Gltf,
    /// glTF 2 in its binary container.
    Glb,
    /// JSON with lists of vertices and indices.
    JsonMesh,
    /// Polyanya's `.mesh`, version 2 or 3.
    Polyanya,
    /// A Detour tile set, or a single tile.
    Detour,
    /// Rows of 0 and 1 as JSON, bare or under `cells`.
    JsonGrid,
    /// JSON with a square of ground and the boxes that stand on it.
    GroundAndBoxes,
    /// Rows of 0 and 1 as delimited text, or as bare digits.
    CsvGrid,
    /// Moving AI's `.map`.
    MovingAi,
    /// A floor plan as a PNG image.
    Png,
    /// A floor plan as a PGM image.
    Pgm,
    /// A ROS occupancy map: a YAML file, and the image that it names.
    Ros,
    /// Wayfold's JSON of nodes and edges.
    JsonGraph,
    /// JSON with a `roadList` of one-way roads.
    RoadList,
    /// Delimited text with an edge in each row.
    EdgeTable,
    /// A DIMACS `.gr` graph.
    Dimacs,
    /// A plant model of openTCS.
    OpenTcs,
    /// A route graph of Nav2, in GeoJSON.
    Nav2,
    /// VDMA's Layout Interchange Format.
    Lif,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Wayfold => "Wayfold map",
            Self::UnityText => "Unity text export",
            Self::UnityExport => "Unity package export",
            Self::Obj => "Wavefront OBJ",
            Self::Gltf => "glTF",
            Self::Glb => "binary glTF",
            Self::JsonMesh => "JSON mesh",
            Self::Polyanya => "Polyanya mesh",
            Self::Detour => "Detour tile set",
            Self::JsonGrid => "JSON grid",
            Self::GroundAndBoxes => "JSON ground and boxes",
            Self::CsvGrid => "CSV grid",
            Self::MovingAi => "Moving AI map",
            Self::Png => "PNG floor plan",
            Self::Pgm => "PGM floor plan",
            Self::Ros => "ROS occupancy map",
            Self::JsonGraph => "JSON graph",
            Self::RoadList => "JSON road list",
            Self::EdgeTable => "edge table",
            Self::Dimacs => "DIMACS graph",
            Self::OpenTcs => "openTCS plant model",
            Self::Nav2 => "Nav2 route graph",
            Self::Lif => "VDMA LIF layout",
        })
    }
}
