//! Writes a navmesh as GLB: a node for each island, with a primitive for each area on it.
//!
//! Positions have only 32 bits, so they are measured from the middle of the map, and the root
//! node's translation carries the rest in full.

use serde_json::{Value, json};
use wayfold::{Bounds, Point};

use super::model::{Model, Patch};
use crate::vector::minus;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub(super) fn write(model: &Model) -> Vec<u8> {
    let mut parts = Parts::around(model.bounds);
    for island in model.patches.chunk_by(|a, b| a.island == b.island) {
        let primitives = island.iter().map(|patch| parts.patch(patch)).collect();
        parts.add_node(&island[0].group_name(), primitives);
    }
    parts.into_file("navmesh", json!({"wayfold": model.stamp}))
}

/// A GLB file in the making.
#[derive(Default)]
pub(super) struct Parts {
    origin: Point,
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
}

impl Parts {
    pub(super) fn around(bounds: Bounds) -> Self {
        let origin = [0, 1, 2].map(|axis| ((bounds.min[axis] + bounds.max[axis]) / 2.0).round());
        Self { origin, ..Self::default() }
    }

    pub(super) fn add_node(&mut self, name: &str, primitives: Vec<Value>) {
        self.nodes.push(json!({"name": name, "mesh": self.meshes.len()}));
        self.meshes.push(json!({"primitives": primitives}));
    }

    /// The file, with all its nodes under a root called `name`.
    pub(super) fn into_file(mut self, name: &str, extras: Value) -> Vec<u8> {
        let root = self.nodes.len();
        let children = Vec::from_iter(0..root);
        self.nodes.push(json!({"name": name, "translation": self.origin, "children": children}));
        let document = json!({
            "asset": {"version": "2.0", "generator": "Wayfold", "extras": extras},
            "scene": 0,
            "scenes": [{"nodes": [root]}],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{"byteLength": self.buffer.len()}],
        });
        container(document.to_string().into_bytes(), &self.buffer)
    }

    fn patch(&mut self, patch: &Patch) -> Value {
        json!({
            "attributes": {"POSITION": self.positions(&patch.vertices)},
            "indices": self.indices(patch.triangles.as_flattened()),
            "material": self.material(&patch.material_name(), patch.colour),
        })
    }

    pub(super) fn positions(&mut self, vertices: &[Point]) -> usize {
        let narrow = |&point| minus(point, self.origin).map(|value| value as f32);
        let points: Vec<[f32; 3]> = vertices.iter().map(narrow).collect();
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick))
        };
        self.accessor(
            points.as_flattened().iter().map(|value| value.to_le_bytes()),
            ARRAY_BUFFER,
            json!({
                "type": "VEC3", "componentType": FLOAT, "count": points.len(),
                "min": extreme(f32::min), "max": extreme(f32::max),
            }),
        )
    }

    pub(super) fn indices(&mut self, indices: &[u32]) -> usize {
        self.accessor(
            indices.iter().map(|index| index.to_le_bytes()),
            ELEMENT_ARRAY_BUFFER,
            json!({"type": "SCALAR", "componentType": UNSIGNED_INT, "count": indices.len()}),
        )
    }

    fn accessor(
        &mut self,
        values: impl Iterator<Item = [u8; 4]>,
        target: u32,
        mut accessor: Value,
    ) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(values.flatten());
        let length = self.buffer.len() - start;
        accessor["bufferView"] = self.views.len().into();
        self.views.push(
            json!({"buffer": 0, "byteOffset": start, "byteLength": length, "target": target}),
        );
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// The material with this name and sRGB `colour`.
    pub(super) fn material(&mut self, name: &str, colour: [f64; 3]) -> usize {
        // glTF colours are linear. Squaring is near enough, and gives the same bits everywhere.
        let [red, green, blue] = colour.map(|value| value * value);
        let material = json!({
            "name": name,
            "doubleSided": true,
            "pbrMetallicRoughness": {"baseColorFactor": [red, green, blue, 1], "metallicFactor": 0},
        });
        self.materials.iter().position(|other| *other == material).unwrap_or_else(|| {
            self.materials.push(material);
            self.materials.len() - 1
        })
    }
}

/// The GLB file of `json` and a `buffer` whose length is a multiple of 4.
fn container(mut json: Vec<u8>, buffer: &[u8]) -> Vec<u8> {
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |value: usize| (value as u32).to_le_bytes();
    let header =
        [*b"glTF", word(2), word(28 + json.len() + buffer.len()), word(json.len()), *b"JSON"];
    [header.as_flattened(), &json, &word(buffer.len()), b"BIN\0", buffer].concat()
}
