//! What a caller can say about a file.

use std::path::PathBuf;

use wayfold::{IslandChoice, MeshOptions, Up};

/// What the triangles of an OBJ or glTF file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeshRole {
    /// The walkable surface itself.
    NavMesh,
    /// A level with its walls and props, from which that surface has to be baked.
    Scene,
}

/// How to load a map. What is left unset comes from the file, or else from [`MeshOptions`].
///
/// An option that the file's format cannot honour is an error, never ignored. Messages call each
/// option by its command-line flag.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Which axis points up (`--up`).
    pub up: Option<Up>,
    /// Negate every x, to undo an exporter's change of handedness (`--mirror-x`).
    pub mirror_x: bool,
    /// Vertices within this many metres are one (`--weld`).
    pub weld: Option<f64>,
    /// The highest step, in metres, across which open edges are joined (`--seam-height`).
    pub seam_height: Option<f64>,
    /// The side of a grid's cells, in metres (`--cell-size`).
    pub cell_size: Option<f64>,
    /// The radius, in metres, by which a navmesh was shrunk, or the default `radius` of queries on
    /// a grid (`--agent-radius`).
    pub agent_radius: Option<f64>,
    /// The headroom, in metres, that the agent needs (`--agent-height`).
    pub agent_height: Option<f64>,
    /// Whether the file is a navmesh or a scene (`--as`). Unset, an OBJ or glTF file's share of
    /// wall decides.
    pub treat_as: Option<MeshRole>,
    /// Drop all but this island (`--keep-island`). A point is taken after mirroring.
    pub keep_island: Option<IslandChoice>,
    /// The vehicle type whose tracks are read from a LIF file (`--vehicle-type`). It may be left
    /// unset if the file has only one.
    pub vehicle_type: Option<String>,
    /// The `.co` file with a DIMACS graph's positions (`--coordinates`). Unset, the file of the same
    /// name beside the graph is read, if there is one.
    pub coordinates: Option<PathBuf>,
}

impl LoadOptions {
    /// `settings`, with each that is set here replaced.
    pub(crate) fn over(&self, mut settings: MeshOptions) -> MeshOptions {
        settings.up = self.up.unwrap_or(settings.up);
        settings.weld = self.weld.unwrap_or(settings.weld);
        settings.seam_height = self.seam_height.unwrap_or(settings.seam_height);
        settings.agent.radius = self.agent_radius.unwrap_or(settings.agent.radius);
        settings.agent.height = self.agent_height.unwrap_or(settings.agent.height);
        settings
    }
}
