//! What a caller can say about a file.

use std::path::PathBuf;

use wayfold::{IslandChoice, MeshOptions, Up};
use wayfold_bake::NamedOption;

use crate::NameRule;

/// What the triangles of a file are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MeshRole {
    /// The walkable surface itself.
    NavMesh,
    /// A level with its walls and props, from which that surface has to be baked.
    Scene,
}

impl MeshRole {
    pub(crate) const OPTION: NamedOption = NamedOption::renamed("treat_as", "as");

    /// The option that states this role.
    pub(crate) fn option(self) -> NamedOption {
        match self {
            Self::NavMesh => Self::OPTION.choice("MeshRole::NavMesh", "navmesh"),
            Self::Scene => Self::OPTION.choice("MeshRole::Scene", "scene"),
        }
    }
}

/// How to load a map. What is left unset comes from the file, or else from [`MeshOptions`].
///
/// An option that the file's format cannot honour is an error, never ignored.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Which axis points up.
    pub up: Option<Up>,
    /// Negate every x, to undo an exporter's change of handedness.
    pub mirror_x: bool,
    /// The metres in one of the file's units, such as 0.001 for millimetres. The map and all other
    /// options are in metres.
    pub scale: Option<f64>,
    /// Vertices within this many metres are one.
    pub weld: Option<f64>,
    /// The highest step, in metres, across which open edges are joined.
    pub seam_height: Option<f64>,
    /// The triangles of a navmesh lie on the ground everywhere, and hide no hills.
    pub exact_heights: bool,
    /// The side of a grid's cells, in metres.
    pub cell_size: Option<f64>,
    /// The radius, in metres, by which a navmesh was shrunk or a scene's is to be, or the default
    /// `radius` of queries on a grid.
    pub agent_radius: Option<f64>,
    /// The headroom, in metres, that the agent needs.
    pub agent_height: Option<f64>,
    /// The radius that queries will ask for. A scene is baked for it, if no other radius is set.
    /// Any other file needs nothing done.
    pub query_radius: Option<f64>,
    /// Whether pieces may be put. A scene is then baked as [`editable`](SceneOptions::editable), if its other
    /// options allow that, and an editable file is made ready for its first piece.
    pub expects_pieces: bool,
    /// Whether queries will ask for the height, climb and slope of `scene`, so that a `.wayfold` file
    /// needs nothing done.
    pub is_shape_for_queries: bool,
    /// How to bake. Setting any of it says that the file is a scene.
    pub scene: SceneOptions,
    /// Whether the file is a navmesh or a scene. Unset, its shape decides.
    pub treat_as: Option<MeshRole>,
    /// Drop all but this island. A point is taken after mirroring and scaling.
    pub keep_island: Option<IslandChoice>,
    /// The encoding of a text file, by any of its names on the web, such as `windows-1252` or
    /// `gbk`. The default is UTF-8. A byte order mark overrides it, and so does an XML declaration
    /// of a code page.
    pub encoding: Option<String>,
    /// The vehicle type whose tracks are read from a LIF file. It may be left unset if the file has
    /// only one.
    pub vehicle_type: Option<String>,
    /// The `.co` file with a DIMACS graph's positions. Unset, the file of the same name beside the
    /// graph is read, if there is one.
    pub coordinates: Option<PathBuf>,
}

/// How to bake a scene, in metres and degrees. What is left unset comes from
/// [`BakeOptions`](wayfold_bake::BakeOptions).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneOptions {
    /// The agent's radius.
    pub radius: Option<f64>,
    /// The headroom that the agent needs.
    pub height: Option<f64>,
    /// The highest step that the agent takes.
    pub climb: Option<f64>,
    /// The steepest slope that the agent walks.
    pub slope: Option<f64>,
    /// The side of a voxel, and of a grid's cell.
    pub cell: Option<f64>,
    /// The greatest fall for which ledges get links down.
    pub drop: Option<f64>,
    /// The widest gap that gets links across.
    pub jump: Option<f64>,
    /// Bake a grid and not a navmesh.
    pub grid: bool,
    /// The height of the storey that the grid covers.
    pub floor: Option<f64>,
    /// Keep the floor inside closed solids.
    pub hollow_solids: bool,
    /// Make a navmesh that takes pieces, and has the scene's named objects as its own.
    pub editable: bool,
    /// What to do with named parts. Of the rules that match a triangle, the last decides.
    pub rules: Vec<NameRule>,
}

impl LoadOptions {
    /// An option that says that the file is a scene, if any does.
    pub(crate) fn scene_option(&self) -> Option<NamedOption> {
        let scene = &self.scene;
        let settings = [
            (scene.radius.is_some(), "radius"),
            (scene.height.is_some(), "height"),
            (scene.climb.is_some(), "climb"),
            (scene.slope.is_some(), "slope"),
            (scene.cell.is_some(), "cell"),
            (scene.drop.is_some(), "drop"),
            (scene.jump.is_some(), "jump"),
            (scene.grid, "grid"),
            (scene.floor.is_some(), "floor"),
            (scene.hollow_solids, "hollow_solids"),
            (scene.editable, "editable"),
        ];
        let setting =
            settings.into_iter().find(|(given, _)| *given).map(|(_, name)| NamedOption::new(name));
        let stated = (self.treat_as == Some(MeshRole::Scene)).then(|| MeshRole::Scene.option());
        setting.or(scene.rules.first().map(NameRule::option)).or(stated)
    }

    pub(crate) fn rescales(&self) -> bool {
        self.scale.is_some_and(|scale| scale != 1.0)
    }

    /// `settings`, with each that is set here replaced.
    pub(crate) fn over(&self, mut settings: MeshOptions) -> MeshOptions {
        settings.up = self.up.unwrap_or(settings.up);
        settings.weld = self.weld.unwrap_or(settings.weld);
        settings.seam_height = self.seam_height.unwrap_or(settings.seam_height);
        settings.exact_heights |= self.exact_heights;
        settings.agent.radius = self.agent_radius.unwrap_or(settings.agent.radius);
        settings.agent.height = self.agent_height.unwrap_or(settings.agent.height);
        settings
    }
}
