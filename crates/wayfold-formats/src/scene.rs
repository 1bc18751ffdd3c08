//! The one form that OBJ and glTF are read into: triangles in world space, in named parts.

use std::collections::BTreeSet;
use std::ops::Range;

use wayfold::{MeshOptions, Point, Triangles};

use crate::error::quoted;
use crate::text;

/// A material named `area_3` puts its triangles in area 3.
pub(crate) const AREA_PREFIX: &str = "area_";

/// The triangles of a model, anticlockwise when seen from their front.
#[derive(Debug, Default)]
pub(crate) struct Scene {
    pub(crate) vertices: Vec<Point>,
    /// Valid indices into `vertices`.
    pub(crate) triangles: Vec<[u32; 3]>,
    /// Runs of `triangles`, in order, that together cover them all.
    pub(crate) parts: Vec<Part>,
    pub(crate) groups: Vec<Group>,
    /// The names of a glTF file's meshes.
    pub(crate) meshes: Vec<String>,
    /// The names of the materials.
    pub(crate) materials: Vec<String>,
    /// The settings that Wayfold recorded, if it exported this model.
    pub(crate) stamp: Option<MeshOptions>,
}

/// A glTF node, or an OBJ object or group.
#[derive(Debug)]
pub(crate) struct Group {
    /// Empty if it has none.
    pub(crate) name: String,
    /// An earlier group.
    pub(crate) parent: Option<usize>,
}

/// Triangles of one group, one mesh and one material.
#[derive(Debug)]
pub(crate) struct Part {
    pub(crate) triangles: Range<usize>,
    pub(crate) label: Label,
}

/// Indices into a scene's groups, meshes and materials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label {
    pub(crate) group: Option<usize>,
    pub(crate) mesh: Option<usize>,
    pub(crate) material: Option<usize>,
}

impl Scene {
    pub(crate) fn add_group(&mut self, name: &str, parent: Option<usize>) -> usize {
        self.groups.push(Group { name: name.to_owned(), parent });
        self.groups.len() - 1
    }

    /// Gives `label` to the triangles added since the last call.
    pub(crate) fn label_new_triangles(&mut self, label: Label) {
        let end = self.triangles.len();
        match self.parts.last_mut() {
            Some(last) if last.label == label => last.triangles.end = end,
            last => {
                let start = last.map_or(0, |last| last.triangles.end);
                self.parts.push(Part { triangles: start..end, label });
            }
        }
    }

    /// The name of the part's group, or of the nearest group above it that has one.
    pub(crate) fn name_of(&self, part: &Part) -> Option<&str> {
        std::iter::successors(part.label.group, |&group| self.groups[group].parent)
            .map(|group| self.groups[group].name.as_str())
            .find(|name| !name.is_empty())
    }

    /// Every name that some triangle answers to.
    pub(crate) fn names(&self) -> BTreeSet<&str> {
        let mut names = BTreeSet::new();
        let mut is_listed = vec![false; self.groups.len()];
        for Part { label, .. } in &self.parts {
            names.extend(label.mesh.map(|mesh| self.meshes[mesh].as_str()));
            names.extend(label.material.map(|material| self.materials[material].as_str()));
            let mut next = label.group;
            while let Some(group) = next.filter(|&group| !is_listed[group]) {
                is_listed[group] = true;
                names.insert(&self.groups[group].name);
                next = self.groups[group].parent;
            }
        }
        names.remove("");
        names
    }

    /// The area that the part's material names, or 0.
    pub(crate) fn area_of(&self, part: &Part) -> u8 {
        let number = part.label.material.and_then(|material| area_in(&self.materials[material]));
        number.and_then(|number| number.try_into().ok()).unwrap_or(0)
    }

    /// Points out the first material that names an area which cannot exist.
    pub(crate) fn area_note(&self) -> Option<String> {
        let is_beyond = |name: &&String| area_in(name).is_some_and(|it| u8::try_from(it).is_err());
        let name = quoted(self.materials.iter().find(is_beyond)?);
        Some(format!("the material {name} gives no area, since areas go from 0 to 255"))
    }

    /// The scene as a finished navmesh.
    pub(crate) fn into_triangles(self) -> Triangles {
        let mut areas = Vec::new();
        self.parts.iter().for_each(|part| areas.resize(part.triangles.end, self.area_of(part)));
        let mut triangles = Triangles::new(self.vertices, self.triangles);
        triangles.areas = areas;
        triangles
    }
}

fn area_in(material: &str) -> Option<i64> {
    // Blender tells materials of one name apart as `area_3.001`, and Unity as `area_3 (Instance)`.
    text::after(material, AREA_PREFIX)?.split(['.', ' ']).next()?.parse().ok()
}
