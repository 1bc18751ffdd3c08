//! Writes a navmesh as GLB: a node for each island, with a primitive for each area on it.
//!
//! Positions have only 32 bits, so they are measured from the middle of the map, and the root
//! node's translation carries the rest in full.

use serde_json::{Value, json};
use wayfold::Point;

use super::model::{Model, Patch};
use crate::vector::minus;

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

pub(super) fn write(model: &Model) -> Vec<u8> {
    let origin =
        [0, 1, 2].map(|axis| ((model.bounds.min[axis] + model.bounds.max[axis]) / 2.0).round());
    let mut parts = Parts::default();
    let (mut nodes, mut meshes) = (Vec::new(), Vec::new());
    for island in model.patches.chunk_by(|a, b| a.island == b.island) {
        let primitives: Vec<_> =
            island.iter().map(|patch| parts.primitive(patch, origin)).collect();
        nodes.push(json!({"name": island[0].group_name(), "mesh": meshes.len()}));
        meshes.push(json!({"primitives": primitives}));
    }
    let root = nodes.len();
    nodes.push(
        json!({"name": "navmesh", "translation": origin, "children": Vec::from_iter(0..root)}),
    );
    let document = json!({
        "asset": {"version": "2.0", "generator": "Wayfold", "extras": {"wayfold": model.stamp}},
        "scene": 0,
        "scenes": [{"nodes": [root]}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": parts.materials,
        "accessors": parts.accessors,
        "bufferViews": parts.views,
        "buffers": [{"byteLength": parts.buffer.len()}],
    });
    container(document.to_string().into_bytes(), &parts.buffer)
}

#[derive(Default)]
struct Parts {
    buffer: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    materials: Vec<Value>,
}

impl Parts {
    fn primitive(&mut self, patch: &Patch, origin: Point) -> Value {
        let points: Vec<[f32; 3]> = patch
            .vertices
            .iter()
            .map(|&point| minus(point, origin).map(|value| value as f32))
            .collect();
        let extreme = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).reduce(pick))
        };
        let positions = self.accessor(
            points.as_flattened().iter().map(|value| value.to_le_bytes()),
            ARRAY_BUFFER,
            json!({
                "type": "VEC3", "componentType": FLOAT, "count": points.len(),
                "min": extreme(f32::min), "max": extreme(f32::max),
            }),
        );
        let corners = patch.triangles.as_flattened();
        let indices = self.accessor(
            corners.iter().map(|index| index.to_le_bytes()),
            ELEMENT_ARRAY_BUFFER,
            json!({"type": "SCALAR", "componentType": UNSIGNED_INT, "count": corners.len()}),
        );
        json!({"attributes": {"POSITION": positions}, "indices": indices, "material": self.material(patch)})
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

    fn material(&mut self, patch: &Patch) -> usize {
        // glTF colours are linear. Squaring is near enough, and gives the same bits everywhere.
        let [red, green, blue] = patch.colour.map(|value| value * value);
        let material = json!({
            "name": patch.material_name(),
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
