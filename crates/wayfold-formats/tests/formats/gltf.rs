//! glTF and GLB.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use wayfold::Map;

use crate::support::*;

/// A floor of 8 m by 8 m in 32 triangles, packed by the reference encoders.
pub const DRACO: &str = include_str!("../fixtures/floor-draco.gltf");
pub const MESHOPT: &str = include_str!("../fixtures/floor-meshopt.gltf");

const BYTE: u32 = 5121;
const SHORT: u32 = 5122;
const FLOAT: u32 = 5126;

/// A model under construction, which starts as a rectangle of 2 m by 1 m.
pub struct Model {
    json: Value,
    buffer: Vec<u8>,
}

impl Model {
    pub fn rectangle() -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
            "accessors": [], "bufferViews": [], "images": [{"uri": "missing.png"}],
        });
        let mut model = Self { json, buffer: Vec::new() };
        model.floats("VEC3", &[[0., 0., 0.], [0., 0., 1.], [2., 0., 1.], [2., 0., 0.]]);
        model.accessor("SCALAR", BYTE, 6, &[0, 1, 2, 0, 2, 3]);
        model
    }

    /// Adds an accessor with a view of its own, under the same index.
    fn accessor(&mut self, kind: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let views = self.json["bufferViews"].as_array_mut().unwrap();
        let index = views.len();
        views
            .push(json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()}));
        let accessor =
            json!({"bufferView": index, "type": kind, "componentType": component, "count": count});
        self.json["accessors"].as_array_mut().unwrap().push(accessor);
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"] = json!([{"byteLength": self.buffer.len()}]);
        index
    }

    fn floats<const N: usize>(&mut self, kind: &str, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> = elements.as_flattened().iter().flat_map(|v| v.to_le_bytes()).collect();
        self.accessor(kind, FLOAT, elements.len(), &bytes)
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn instances(&mut self, attributes: Value) {
        self.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = attributes;
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let chunk =
            |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
        let chunks = [chunk(b"JSON", &json), chunk(b"BIN\0", &self.buffer)].concat();
        [b"glTF\x02\0\0\0", &(12 + chunks.len() as u32).to_le_bytes()[..], &chunks].concat()
    }

    fn gltf(&self, address: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = address.into();
        json.to_string()
    }

    fn open_in(&self, folder: &Path, address: &str) -> Result<Map, String> {
        let path = folder.join("model.gltf");
        fs::write(&path, self.gltf(address)).unwrap();
        let loaded = wayfold_formats::open(path, &as_navmesh());
        loaded.map(|loaded| loaded.map).map_err(|error| error.to_string())
    }
}

fn changed(change: impl FnOnce(&mut Model)) -> Vec<u8> {
    let mut model = Model::rectangle();
    change(&mut model);
    model.glb()
}

fn flipped(map: &Map) -> usize {
    map.navmesh().unwrap().repairs().flipped_triangles
}

#[test]
fn transforms_compose_down_the_tree_of_the_default_scene() {
    let map = load(changed(|model| {
        model.json["scene"] = json!(1);
        model.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
        model.json["nodes"] = json!([
            {"mesh": 0},
            {"matrix": [2,0,0,0, 0,1,0,0, 0,0,1,0, 100,5,0,1], "children": [2]},
            {"mesh": 0, "translation": [1,0,0], "rotation": [0,0.707,0,0.707], "scale": [3,1,1]},
        ]);
    }));
    let expected = [[102.0, 5.0, -6.0], [104.0, 5.0, 0.0]];
    for (value, expected) in corners(&map).as_flattened().iter().zip(expected.as_flattened()) {
        assert_near(*value, *expected, 1e-12);
    }
}

#[test]
fn a_mirrored_node_still_faces_up() {
    let map = load(changed(|model| {
        model.json["nodes"] = json!([{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}]);
        model.json["scenes"] = json!([]);
    }));
    assert_eq!((ground(&map), islands(&map), flipped(&map)), (4.0, 1, 0));
}

#[test]
fn instances_are_placed_inside_their_node() {
    let map = load(changed(|model| {
        let translations = model.floats("VEC3", &[[0., 0., 0.], [10., 0., 0.]]);
        let rotations = model.floats("VEC4", &[[0., 0., 0., 1.], [0., 1., 0., 0.]]);
        let scales = model.floats("VEC3", &[[1., 1., 1.], [1., 1., -3.]]);
        model.instances(
            json!({"TRANSLATION": translations, "ROTATION": rotations, "SCALE": scales}),
        );
        model.json["nodes"][0]["scale"] = json!([2, 1, 1]);
    }));
    assert_eq!((corners(&map)[1], ground(&map), flipped(&map)), ([20.0, 0.0, 3.0], 16.0, 0));
}

#[test]
fn strips_and_fans_keep_their_winding() {
    let strip = changed(|model| {
        let indices = model.accessor("SCALAR", BYTE, 4, &[0, 1, 3, 2]);
        *model.primitive() = json!({"attributes": {"POSITION": 0}, "indices": indices, "mode": 5});
    });
    let fan =
        changed(|model| *model.primitive() = json!({"attributes": {"POSITION": 0}, "mode": 6}));
    for map in [load(strip), load(fan)] {
        assert_eq!((ground(&map), flipped(&map)), (2.0, 0));
    }
    assert_refused(changed(|model| model.primitive()["mode"] = json!(1)), "no triangles");
}

#[test]
fn quantized_interleaved_positions_are_unpacked() {
    let map = load(changed(|model| {
        let rows =
            [[-32768, 0, 0, 77], [-32767, 0, 32767, 77], [0, 0, 32767, 77], [0i16, 0, 0, 77]];
        let bytes: Vec<u8> = rows.as_flattened().iter().flat_map(|v| v.to_le_bytes()).collect();
        let positions = model.accessor("VEC3", SHORT, 4, &bytes);
        model.json["accessors"][positions]["normalized"] = json!(true);
        model.json["bufferViews"][positions]["byteStride"] = json!(8);
        model.primitive()["attributes"]["POSITION"] = json!(positions);
    }));
    assert_eq!((corners(&map), ground(&map)), ([[-1.0, 0.0, 0.0], [0.0, 0.0, 1.0]], 1.0));
}

/// Replaces the third element of an accessor.
fn sparse(model: &mut Model) -> Value {
    let indices = model.accessor("SCALAR", BYTE, 1, &[2]);
    let values = model.floats("VEC3", &[[2., 0., 5.]]);
    json!({"count": 1, "indices": {"bufferView": indices, "componentType": BYTE}, "values": {"bufferView": values}})
}

#[test]
fn sparse_positions_replace_their_base() {
    let map = load(changed(|model| model.json["accessors"][0]["sparse"] = sparse(model)));
    assert_eq!(ground(&map), 6.0);
}

#[test]
fn compressed_meshes_are_decoded() {
    for model in [DRACO, MESHOPT, &MESHOPT.replace("EXT_meshopt", "KHR_meshopt")] {
        let map = load(model);
        assert_eq!(map.navmesh().unwrap().repairs().source_faces, 32);
        assert_near(ground(&map), 64.0, 0.01);
    }
    assert_same(utf16(&format!("\u{feff}{DRACO}"), u16::to_le_bytes), DRACO);
}

#[test]
fn only_a_required_extension_that_may_shape_geometry_is_refused() {
    let requiring = |name| changed(|model| model.json["extensionsRequired"] = json!([name]));
    assert_eq!(ground(&load(requiring("KHR_texture_basisu"))), 2.0);
    assert_refused(requiring("ACME_mesh_folding"), "requires the extension \"ACME_mesh_folding\"");
}

fn corners(map: &Map) -> [[f64; 3]; 2] {
    [map.bounds().min, map.bounds().max]
}

#[test]
fn morph_targets_count_by_the_weights_of_the_node_or_else_of_the_mesh() {
    let morphed = |nodes: Value| {
        load(changed(|model| {
            let stretch = model.floats("VEC3", &[[0.; 3], [0.; 3], [4., 0., 0.], [4., 0., 0.]]);
            let lift = model.floats("VEC3", &[[0., 3., 0.]; 4]);
            model.primitive()["targets"] = json!([{"POSITION": stretch}, {"POSITION": lift}]);
            model.json["meshes"][0]["weights"] = json!([0.5, 0]);
            model.json["nodes"][0] = nodes;
        }))
    };
    assert_eq!(corners(&morphed(json!({"mesh": 0}))), [[0.0; 3], [4.0, 0.0, 1.0]]);
    let node = json!({"mesh": 0, "weights": [0, 1], "translation": [1, 0, 0]});
    assert_eq!(corners(&morphed(node)), [[1.0, 3.0, 0.0], [3.0, 3.0, 1.0]]);
}

/// Its far side hangs half on a joint that is 4 m from where it was bound.
fn skinned(change: impl FnOnce(&mut Model)) -> Vec<u8> {
    changed(|model| {
        let joints = model.accessor("VEC4", BYTE, 4, &[0, 1, 0, 0].repeat(4));
        let [near, far] = [[1., 0., 0., 0.], [0.5, 0.5, 0., 0.]];
        let weights = model.floats("VEC4", &[near, near, far, far]);
        let unbind = |x: f32| [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., -x, 0., 0., 1.];
        let matrices = model.floats("MAT4", &[unbind(0.), unbind(2.)]);
        model.primitive()["attributes"] =
            json!({"POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights});
        model.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": matrices}]);
        model.json["scenes"][0]["nodes"] = json!([0, 1]);
        model.json["nodes"] = json!([
            {"mesh": 0, "skin": 0, "translation": [50, 0, 0]},
            {"translation": [0, 1, 0], "children": [2]},
            {"translation": [6, 0, 0]},
        ]);
        change(model);
    })
}

#[test]
fn a_skinned_mesh_is_placed_by_its_joints_alone() {
    assert_eq!(corners(&load(skinned(|_| ()))), [[0.0, 1.0, 0.0], [4.0, 1.0, 1.0]]);
    let mirrored = load(skinned(|model| model.json["nodes"][1]["scale"] = json!([-1, 1, 1])));
    assert_eq!((corners(&mirrored)[0], flipped(&mirrored)), ([-4.0, 1.0, 0.0], 0));
    let with_joints = |joints| skinned(|model| model.json["skins"][0]["joints"] = joints);
    assert_refused(with_joints(json!([1])), "uses joint 1");
    assert_refused(with_joints(json!([1, 2, 0])), "skin 0: joint 2 has no matrix");
    let adrift = skinned(|model| model.json["scenes"][0]["nodes"] = json!([0]));
    assert_refused(adrift, "joint 0 is not in the scene");
}

#[test]
fn a_node_that_is_not_visible_is_left_out_with_all_below_it() {
    let model = changed(|model| {
        let visible = |it| json!({"KHR_node_visibility": {"visible": it}});
        model.json["nodes"] = json!([
            {"mesh": 0, "children": [1]},
            {"translation": [9, 0, 0], "children": [2], "extensions": visible(false)},
            {"mesh": 0, "extensions": visible(true)},
        ]);
    });
    let loaded = load_with(model, &as_navmesh());
    assert_eq!(ground(&loaded.map), 2.0);
    assert_says(&loaded.notes[0], "not visible");
}

#[test]
fn broken_references_are_named() {
    let with_node = |node| changed(|model| model.json["nodes"][0] = node);
    assert_refused(with_node(json!({"children": [0]})), "node 0: it is its own ancestor");
    assert_refused(with_node(json!({"mesh": 3})), "node 0: there is no mesh 3");
    assert_refused(with_node(json!({"scale": [1, 1]})), "its scale is not a list of 3 numbers");
    assert_refused(changed(|model| model.buffer[48] = 4), "mesh 0, primitive 0: it uses vertex 4");
    assert_refused(changed(|model| model.buffer[12..16].fill(0xff)), "element 1 is not a finite");
    assert_refused(&Model::rectangle().glb()[..100], "cut short");
}

#[test]
fn a_very_deep_tree_is_walked() {
    let map = load(changed(|model| {
        let links = (1..20_000).map(|child| json!({"children": [child], "translation": [1, 0, 0]}));
        model.json["nodes"] = links.chain([json!({"mesh": 0})]).collect();
    }));
    assert_eq!(map.bounds().min[0], 19_999.0);
}

#[test]
fn claimed_counts_are_refused_before_anything_is_built() {
    let instanced = |count: u64| {
        changed(|model| {
            let sparse = sparse(model);
            model.json["accessors"][2] =
                json!({"type": "VEC3", "componentType": FLOAT, "count": count, "sparse": sparse});
            model.instances(json!({"TRANSLATION": 2}));
        })
    };
    assert_refused(instanced(4_000_000_000), "8000000000 triangles are past the limit");
    assert_refused(instanced(9_000_000), "claims more data than a file of its size may");
    let with_count =
        |count: u64| changed(|model| model.json["accessors"][0]["count"] = json!(count));
    assert_refused(with_count(50_000_000), "accessor 0");
    assert_refused(with_count(u64::MAX), "past the limit");
    let mut swollen: Value = serde_json::from_str(MESHOPT).unwrap();
    swollen["buffers"][1]["byteLength"] = json!(1_900_000_000);
    assert_refused(swollen.to_string(), "claims more data");
}

#[test]
fn buffers_are_read_from_the_models_folder_and_nowhere_else() {
    let outer = tempfile::tempdir().unwrap();
    let (folder, model) = (outer.path().join("model"), Model::rectangle());
    let outside = outer.path().join("outside.bin");
    fs::create_dir_all(folder.join("data")).unwrap();
    fs::write(folder.join("data/the floor.bin"), &model.buffer).unwrap();
    fs::write(folder.join("short.bin"), &model.buffer[..9]).unwrap();
    fs::write(&outside, &model.buffer).unwrap();

    for address in ["data/the%20floor.bin", "./data\\the floor.bin"] {
        assert_eq!(ground(&model.open_in(&folder, address).unwrap()), 2.0);
    }
    let refusal = |address: &str| model.open_in(&folder, address).unwrap_err();
    for address in ["../outside.bin", "%2e%2e/outside.bin", outside.to_str().unwrap()] {
        assert_says(&refusal(address), "outside the model's folder");
    }
    assert_says(&refusal(&format!("file://{}", outside.display())), "never fetched");
    assert_says(&refusal("gone.bin"), "the buffer \"gone.bin\": there is no such file");
    assert_says(&refusal("short.bin"), "cut short, at 9 of 56 bytes");
    assert_refused(model.gltf("short.bin"), "read from memory");
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.join("link.bin")).unwrap();
        assert_says(&refusal("link.bin"), "outside the model's folder");
    }
}

#[test]
fn a_rule_names_a_node_an_ancestor_a_mesh_or_a_material() {
    use wayfold_formats::{NameRule, Treatment, read_level};
    let model = changed(|model| {
        model.json["scenes"] = json!([{"nodes": [0, 2]}]);
        model.json["nodes"] = json!([
            {"name": "House", "children": [1]}, {"name": "Porch", "mesh": 0}, {"mesh": 1},
        ]);
        let plain = model.json["meshes"][0].clone();
        model.json["meshes"][0]["name"] = json!("Slab");
        model.json["meshes"].as_array_mut().unwrap().push(plain);
        model.json["materials"] = json!([{"name": "Oak"}]);
        model.primitive()["material"] = json!(0);
    });
    for name in ["house", "PORCH", "s*b", "Oak"] {
        let rule = NameRule::new(name, Treatment::Area(7));
        let level = read_level("map", &model, &options(|options| options.scene.rules = vec![rule]));
        assert_eq!(level.unwrap().triangles.areas, [7, 7, 0, 0], "{name}");
    }
}
