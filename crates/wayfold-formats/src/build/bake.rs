//! Bakes a file's triangles, honouring each load option or refusing it.

use wayfold::{Map, Up};
use wayfold_bake::{BakeOptions, Level, NamedOption, Target, message};

use super::{place_triangles, refuse};
use crate::error::Fault;
use crate::notes::Notes;
use crate::read::Source;
use crate::{LoadOptions, rules};

/// The triangles of `source`, sorted by the name rules, mirrored and scaled.
pub(crate) fn level(source: Source, options: &LoadOptions) -> Result<Level, Fault> {
    let repairs =
        [(options.weld.is_some(), "weld"), (options.seam_height.is_some(), "seam_height")];
    let reason = message!(
        "a scene is baked, not repaired; ",
        NamedOption::new("climb"),
        " sets the highest step"
    );
    refuse(&repairs, reason)?;
    let reason = message!("a scene's is set by ", NamedOption::new("cell"));
    refuse(&[(options.cell_size.is_some(), "cell_size")], reason)?;
    let rules = &options.scene.rules;
    let mut level = match source {
        Source::Scene(scene) => rules::apply(rules, scene)?,
        Source::Triangles(triangles) => {
            let given: Vec<_> = rules.iter().map(|rule| (true, rule.option())).collect();
            refuse(&given, "this format has no names")?;
            Level::new(triangles)
        }
        _ => return Err(Fault::new(super::NOT_A_SCENE)),
    };
    place_triangles(&mut level.triangles, options);
    Ok(level)
}

pub(super) fn map(
    source: Source,
    up: Up,
    options: &LoadOptions,
    notes: &mut Notes,
    progress: &mut dyn FnMut(f64),
) -> Result<Map, Fault> {
    let settings = settings(up, options)?;
    let (scene, keeps_all) = (&options.scene, options.keep_island.is_none());
    let reason = message!(
        "a piece can join any islands, so ",
        NamedOption::new("editable"),
        " keeps them all"
    );
    refuse(&[(scene.editable && !keeps_all, "keep_island")], reason)?;
    let level = level(source, options)?;
    let baked = if scene.editable || (options.expects_pieces && keeps_all && !scene.grid) {
        wayfold_bake::bake_editable(&level, &settings, progress)?
    } else {
        wayfold_bake::bake_reporting(&level, &settings, progress)?
    };
    notes.extend(baked.notes);
    Ok(baked.map)
}

fn settings(up: Up, options: &LoadOptions) -> Result<BakeOptions, Fault> {
    let scene = &options.scene;
    let lacks_grid = scene.floor.is_some() && !scene.grid;
    let reason =
        message!("a navmesh has every storey; add ", NamedOption::new("grid"), " to bake one");
    refuse(&[(lacks_grid, "floor")], reason)?;
    let radius = agreed(["radius", "agent_radius"], scene.radius, options.agent_radius)?;
    let height = agreed(["height", "agent_height"], scene.height, options.agent_height)?;
    let mut settings = BakeOptions::default();
    settings.target = if scene.grid { Target::grid(scene.floor) } else { Target::NavMesh };
    settings.radius = radius.or(options.query_radius).unwrap_or(settings.radius);
    settings.height = height.unwrap_or(settings.height);
    settings.climb = scene.climb.unwrap_or(settings.climb);
    settings.slope = scene.slope.unwrap_or(settings.slope);
    settings.cell = scene.cell;
    settings.drop = scene.drop.unwrap_or(settings.drop);
    settings.jump = scene.jump.unwrap_or(settings.jump);
    settings.up = up;
    settings.hollow_solids = scene.hollow_solids;
    Ok(settings)
}

/// The value of a setting that two options give.
fn agreed(
    names: [&'static str; 2],
    baked: Option<f64>,
    agent: Option<f64>,
) -> Result<Option<f64>, Fault> {
    match (baked, agent) {
        (Some(baked), Some(agent)) if baked != agent => {
            let [one, other] = names.map(NamedOption::new);
            Err(Fault::new(message!(
                one,
                format!(" is {baked}, but "),
                other,
                format!(" is {agent}; give one")
            )))
        }
        _ => Ok(baked.or(agent)),
    }
}
