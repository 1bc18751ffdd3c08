//! The options of `importFile`.

use serde::Deserialize;
use wayfold::{IslandChoice, Point, Up};
use wayfold_formats::{LoadOptions, MeshRole, NameRule, Treatment};

use crate::bake::options::SceneSettings;

/// How to read a file. An option that its format cannot honour is an error.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FileSettings {
    /// The axis that points up.
    #[cfg_attr(test, ts(inline))]
    up: Option<Axis>,
    /// Negate x, to go between left- and right-handed coordinates.
    mirror_x: Option<bool>,
    /// The metres in one of the file's units.
    scale: Option<f64>,
    /// What an OBJ or glTF file holds. The default is a guess.
    #[cfg_attr(test, ts(inline))]
    r#as: Option<Role>,
    /// Join vertices and open edges that are this close. The default is 0.05.
    weld: Option<f64>,
    /// Join open edges across a step up to this high. The default is 0.5.
    seam_height: Option<f64>,
    /// The navmesh's triangles lie on the ground everywhere, so allow for no hills between corners.
    exact_heights: Option<bool>,
    /// The side of a grid's cell, or of a floor plan's pixel.
    cell_size: Option<f64>,
    /// The radius that a navmesh was baked for, or the default radius of queries on a grid.
    agent_radius: Option<f64>,
    /// The height that a navmesh was baked for.
    agent_height: Option<f64>,
    /// Drop all but one island: the largest, the one at a point, or the one with a triangle.
    #[cfg_attr(test, ts(inline))]
    keep_island: Option<Island>,
    /// The encoding of a text file, such as `windows-1252` or `gbk`. The default is what its byte
    /// order mark or XML declaration says, or else UTF-8.
    encoding: Option<String>,
    /// The vehicle type whose lanes to read from a LIF file.
    vehicle_type: Option<String>,
    /// How to bake the file. Setting any of it says that the file is a scene.
    scene: Option<SceneSettings>,
    /// What to do with the named parts of a scene. The last rule that matches decides.
    rules: Option<Vec<Rule>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Axis {
    Y,
    Z,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Role {
    Navmesh,
    Scene,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Island {
    Largest,
    At(Point),
    Triangle(usize),
}

/// A node, mesh, group or material is named whole, in either case, and `*` stands for any text.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Rule {
    Ignore(String),
    Obstacle(String),
    Area(String, u8),
}

impl From<FileSettings> for LoadOptions {
    fn from(file: FileSettings) -> Self {
        let mut options = Self::default();
        options.up = file.up.map(|axis| match axis {
            Axis::Y => Up::Y,
            Axis::Z => Up::Z,
        });
        options.treat_as = file.r#as.map(|role| match role {
            Role::Navmesh => MeshRole::NavMesh,
            Role::Scene => MeshRole::Scene,
        });
        options.keep_island = file.keep_island.map(|island| match island {
            Island::Largest => IslandChoice::Largest,
            Island::At(point) => IslandChoice::At(point),
            Island::Triangle(index) => IslandChoice::Triangle(index),
        });
        (options.mirror_x, options.scale) = (file.mirror_x == Some(true), file.scale);
        (options.weld, options.seam_height) = (file.weld, file.seam_height);
        options.exact_heights = file.exact_heights == Some(true);
        (options.agent_radius, options.agent_height) = (file.agent_radius, file.agent_height);
        (options.cell_size, options.vehicle_type) = (file.cell_size, file.vehicle_type);
        options.encoding = file.encoding;

        let (given, scene) = (file.scene.unwrap_or_default(), &mut options.scene);
        (scene.radius, scene.height, scene.climb) = (given.radius, given.height, given.climb);
        (scene.slope, scene.cell, scene.floor) = (given.slope, given.cell, given.floor);
        (scene.drop, scene.jump) = (given.drop, given.jump);
        scene.editable = given.editable == Some(true);
        scene.grid = given.grid == Some(true);
        scene.hollow_solids = given.hollow_solids == Some(true);
        scene.rules = file.rules.into_iter().flatten().map(NameRule::from).collect();
        options
    }
}

impl From<Rule> for NameRule {
    fn from(rule: Rule) -> Self {
        match rule {
            Rule::Ignore(name) => Self::new(name, Treatment::Ignore),
            Rule::Obstacle(name) => Self::new(name, Treatment::Obstacle),
            Rule::Area(name, area) => Self::new(name, Treatment::Area(area)),
        }
    }
}
