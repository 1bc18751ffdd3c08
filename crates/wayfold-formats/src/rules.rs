//! Rules that say, by name, what the parts of a scene are to the baker.

use std::collections::BTreeSet;

use wayfold::Triangles;
use wayfold::limits::MAX_ID_BYTES;
use wayfold_bake::{Level, NamedOption, message};

use crate::error::{Fault, quoted};
use crate::scene::Scene;

/// How many names are offered in place of one that matches nothing.
const SUGGESTIONS: usize = 5;
/// Likeness takes quadratic time, so only this many characters of a name are compared.
const COMPARED_CHARACTERS: usize = 60;

/// What a [`NameRule`] does with the triangles that it matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Treatment {
    /// They are left out.
    Ignore,
    /// They block the way, and are never floor.
    Obstacle,
    /// The floor that they make is in this area.
    Area(u8),
}

impl Treatment {
    fn option(self) -> NamedOption {
        match self {
            Self::Ignore => NamedOption::renamed("Treatment::Ignore", "ignore"),
            Self::Obstacle => NamedOption::renamed("Treatment::Obstacle", "obstacle"),
            Self::Area(_) => NamedOption::renamed("Treatment::Area", "area"),
        }
    }
}

/// A treatment for the triangles of a node and all below it, of a mesh, of an OBJ object or group,
/// or of a material. A rule that matches no triangle is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NameRule {
    /// A whole name, in either case. `*` stands for any text.
    pub pattern: String,
    /// What becomes of the triangles.
    pub treatment: Treatment,
}

impl NameRule {
    /// A rule that gives `treatment` to whatever `pattern` names.
    pub fn new(pattern: impl Into<String>, treatment: Treatment) -> Self {
        Self { pattern: pattern.into(), treatment }
    }

    pub(crate) fn option(&self) -> NamedOption {
        self.treatment.option()
    }

    /// For each part of `scene`, whether the rule names it.
    fn matches(&self, scene: &Scene) -> Vec<bool> {
        let pattern = self.pattern.to_lowercase();
        let is_named = |name: &String| fits(&pattern, &name.to_lowercase());
        let mut groups: Vec<bool> = Vec::with_capacity(scene.groups.len());
        for group in &scene.groups {
            let inherits = group.parent.is_some_and(|parent| groups[parent]);
            groups.push(inherits || is_named(&group.name));
        }
        let meshes: Vec<bool> = scene.meshes.iter().map(is_named).collect();
        let materials: Vec<bool> = scene.materials.iter().map(is_named).collect();
        let names_everything = fits(&pattern, "");
        let labels = scene.parts.iter().map(|part| part.label);
        let matches = labels.map(|label| {
            names_everything
                || label.group.is_some_and(|group| groups[group])
                || label.mesh.is_some_and(|mesh| meshes[mesh])
                || label.material.is_some_and(|material| materials[material])
        });
        matches.collect()
    }

    fn unmatched(&self, scene: &Scene) -> Fault {
        let offer = match nearest(&self.pattern, scene.names()).join(", ") {
            names if names.is_empty() => "nothing in the file has a name".to_owned(),
            names => format!("the nearest names are {names}"),
        };
        let pattern = quoted(&self.pattern);
        Fault::new(message!(
            self.option(),
            format!(" {pattern} matches no node, mesh, group or material that has triangles; "),
            offer
        ))
    }
}

/// The level that `rules` make of `scene`. The last rule that names a part decides.
pub(crate) fn apply(rules: &[NameRule], mut scene: Scene) -> Result<Level, Fault> {
    let mut treatments: Vec<_> =
        scene.parts.iter().map(|part| Treatment::Area(scene.area_of(part))).collect();
    for rule in rules {
        let matches = rule.matches(&scene);
        if !matches.contains(&true) {
            return Err(rule.unmatched(&scene));
        }
        let named = treatments.iter_mut().zip(matches).filter(|(_, is_named)| *is_named);
        named.for_each(|(treatment, _)| *treatment = rule.treatment);
    }
    let mut level = Level::new(Triangles::new(std::mem::take(&mut scene.vertices), Vec::new()));
    for (part, treatment) in scene.parts.iter().zip(treatments) {
        let (area, is_obstacle) = match treatment {
            Treatment::Ignore => continue,
            Treatment::Obstacle => (0, true),
            Treatment::Area(area) => (area, false),
        };
        level.triangles.indices.extend(&scene.triangles[part.triangles.clone()]);
        let count = level.triangles.indices.len();
        let name = scene.name_of(part).map(|name| &name[..name.floor_char_boundary(MAX_ID_BYTES)]);
        level
            .pieces
            .extend(name.map(|name| (name.to_owned(), count - part.triangles.len()..count)));
        level.triangles.areas.resize(count, area);
        level.obstacle_only.resize(count, is_obstacle);
    }
    if level.triangles.indices.is_empty() && !rules.is_empty() {
        return Err(Fault::new(message!(Treatment::Ignore.option(), " leaves out every triangle")));
    }
    drop_unused_vertices(&mut level.triangles);
    Ok(level)
}

/// So that an ignored backdrop has no say in the level's extent.
fn drop_unused_vertices(triangles: &mut Triangles) {
    let all = std::mem::take(&mut triangles.vertices);
    let mut new_index = vec![None; all.len()];
    for index in triangles.indices.as_flattened_mut() {
        let old = *index as usize;
        *index = *new_index[old].get_or_insert_with(|| {
            triangles.vertices.push(all[old]);
            triangles.vertices.len() as u32 - 1
        });
    }
}

/// Whether `name` is `pattern`, with some text in place of each `*`.
fn fits(pattern: &str, name: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return !name.is_empty() && pattern == name;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = name.strip_prefix(first).and_then(|name| name.strip_suffix(last));
    let left = inner.and_then(|inner| {
        middle.split('*').try_fold(inner, |text, piece| Some(text.split_once(piece)?.1))
    });
    left.is_some()
}

/// The names most like `pattern`, quoted. Those that contain it come first.
fn nearest(pattern: &str, names: BTreeSet<&str>) -> Vec<String> {
    let plain = |text: &str| -> String {
        let characters = text.chars().filter(|&character| character != '*');
        characters.take(COMPARED_CHARACTERS).flat_map(char::to_lowercase).collect()
    };
    let wanted = plain(pattern);
    let likeness = |name: &str| {
        let name = plain(name);
        f64::from(u8::from(name.contains(&wanted))) + strsim::jaro_winkler(&wanted, &name)
    };
    let mut ranked: Vec<_> = names.into_iter().map(|name| (likeness(name), name)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    ranked.iter().take(SUGGESTIONS).map(|(_, name)| quoted(name)).collect()
}
