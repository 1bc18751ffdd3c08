//! glTF 2 and GLB: every triangle of the default scene, in world space.
//!
//! `draco-gltf` unpacks the container, accessors and compression. This module places the meshes,
//! and counts what a file claims before any of it is built.

mod accessor;
mod document;
mod import;
mod mesh;
mod nodes;
mod pose;
mod transform;

use wayfold::limits::MAX_TRIANGLES;

use self::document::Document;
use self::mesh::{Meshes, Primitive};
use self::nodes::Placement;
use self::pose::Poses;
use self::transform::Transform;
use super::check_count;
use crate::error::Fault;
use crate::files::Folder;
use crate::notes::Notes;
use crate::scene::{Label, Scene};
use crate::stamp;

pub(crate) fn read(
    bytes: &[u8],
    folder: Option<Folder>,
    notes: &mut Notes,
) -> Result<Scene, Fault> {
    let import = import::import(bytes, folder)?;
    let document = Document::new(&import);
    let mut scene = Scene {
        meshes: document.meshes.iter().map(|&json| document::name(json).to_owned()).collect(),
        materials: document.materials.iter().map(|&json| document::name(json).to_owned()).collect(),
        stamp: document.root.at("asset").at("extras").at("wayfold").as_str().and_then(stamp::read),
        ..Scene::default()
    };
    let (mut placements, worlds) = nodes::placements(&document, &mut scene)?;
    let mut meshes = Meshes::new(&document)?;
    placements.retain(|placement| meshes.claimed_triangles(placement.mesh) > 0);
    let hidden = placements.extract_if(.., |placement| placement.is_hidden).count();
    if hidden > 0 {
        notes.push(format!("meshes that are marked as not visible were left out: {hidden}"));
    }
    check_triangle_count(&placements, &meshes, &document)?;
    let mut poses = Poses::new(&document, worlds);
    for placement in &placements {
        let pose = poses.of(placement.node, placement.mesh);
        let pose = pose.map_err(|fault| fault.within(format!("node {}", placement.node)))?;
        let posed = pose.map(|pose| meshes.posed(placement.mesh, &pose)).transpose()?;
        let primitives = match &posed {
            Some(posed) => posed,
            None => meshes.primitives(placement.mesh)?,
        };
        for transform in placement.transforms(&document)? {
            for primitive in primitives {
                place(primitive, &transform, placement, &mut scene)?;
            }
        }
    }
    Ok(scene)
}

fn check_triangle_count(
    placements: &[Placement],
    meshes: &Meshes,
    document: &Document,
) -> Result<(), Fault> {
    let mut count = 0u64;
    for placement in placements {
        let each = meshes.claimed_triangles(placement.mesh);
        count = count.saturating_add(each.saturating_mul(placement.copies(document)?));
    }
    if count == 0 {
        return Err(Fault::new("the model's scene has no triangles"));
    }
    check_count(count, "triangles", MAX_TRIANGLES)
}

fn place(
    primitive: &Primitive,
    transform: &Transform,
    placement: &Placement,
    scene: &mut Scene,
) -> Result<(), Fault> {
    // Compressed data can hold more than its accessors claimed.
    let count = scene.triangles.len() + primitive.triangles.len();
    check_count(count as u64, "triangles", MAX_TRIANGLES)?;
    let first = scene.vertices.len() as u32;
    // Its joints alone place a skinned mesh.
    let transform = if primitive.is_skinned { &Transform::IDENTITY } else { transform };
    scene.vertices.extend(primitive.vertices.iter().map(|&point| transform.apply(point)));
    let mirrors = transform.mirrors();
    scene.triangles.extend(primitive.triangles.iter().map(|&[a, b, c]| {
        if mirrors { [a, c, b] } else { [a, b, c] }.map(|vertex| first + vertex)
    }));
    let (group, mesh) = (Some(placement.group), Some(placement.mesh));
    scene.label_new_triangles(Label { group, mesh, material: primitive.material });
    Ok(())
}
