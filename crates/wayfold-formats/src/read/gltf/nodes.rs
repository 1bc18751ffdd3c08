//! Walks a glTF scene's tree of nodes to find where each mesh stands.

use draco_gltf::{EXT_MESH_GPU_INSTANCING, JsonRef};

use super::accessor;
use super::document::{self, Document, items, numbers, reference};
use super::transform::Transform;
use crate::error::Fault;
use crate::scene::Scene;

/// A node that shows a mesh.
pub(super) struct Placement {
    pub(super) node: usize,
    pub(super) mesh: usize,
    /// The node's group in the scene.
    pub(super) group: usize,
    /// Whether it, or a node above it, is marked as not visible.
    pub(super) is_hidden: bool,
    world: Transform,
    /// The accessors of its instances' translations, rotations and scales.
    instances: [Option<usize>; 3],
}

/// The placements of the default scene, in the order of its tree. Each node becomes a group.
/// With them come the world transforms of all the nodes that are in that scene.
pub(super) fn placements(
    document: &Document,
    scene: &mut Scene,
) -> Result<(Vec<Placement>, Vec<Option<Transform>>), Fault> {
    let mut placements = Vec::new();
    let mut worlds = vec![None; document.nodes.len()];
    // A stack rather than recursion, since the file chooses the depth.
    let mut pending: Vec<_> = roots(document)?
        .into_iter()
        .rev()
        .map(|node| (node, None, Transform::IDENTITY, false))
        .collect();
    while let Some((node, parent, parent_world, is_hidden)) = pending.pop() {
        let json = document.nodes[node];
        let mut visit = || {
            if worlds[node].is_some() {
                return Err(Fault::new("it is its own ancestor, or has two parents"));
            }
            let group = scene.add_group(document::name(json), parent);
            let world = parent_world.after(&local_transform(json)?);
            worlds[node] = Some(world);
            let visible = json.at("extensions").at("KHR_node_visibility").at("visible");
            let is_hidden = is_hidden || visible.as_bool() == Some(false);
            placements.extend(Placement::read(node, group, world, is_hidden, document)?);
            let children = node_list(json.at("children"), document)?;
            pending.extend(
                children.into_iter().rev().map(|child| (child, Some(group), world, is_hidden)),
            );
            Ok(())
        };
        visit().map_err(|fault| fault.within(format!("node {node}")))?;
    }
    Ok((placements, worlds))
}

/// The top nodes of the default scene; in a file without scenes, those that have no parent.
fn roots(document: &Document) -> Result<Vec<usize>, Fault> {
    let chosen = reference(document.root.at("scene"), "scene", &document.scenes)?;
    if let Some(scene) = document.scenes.get(chosen.unwrap_or(0)) {
        return node_list(scene.at("nodes"), document);
    }
    let mut is_root = vec![true; document.nodes.len()];
    for node in &document.nodes {
        for child in node_list(node.at("children"), document)? {
            is_root[child] = false;
        }
    }
    Ok((0..is_root.len()).filter(|&node| is_root[node]).collect())
}

fn node_list(json: JsonRef, document: &Document) -> Result<Vec<usize>, Fault> {
    items(json).filter_map(|node| reference(node, "node", &document.nodes).transpose()).collect()
}

fn local_transform(node: JsonRef) -> Result<Transform, Fault> {
    Ok(match numbers(node, "matrix")? {
        Some(matrix) => Transform::from_matrix(matrix),
        None => Transform::from_parts(
            numbers(node, "translation")?,
            numbers(node, "rotation")?,
            numbers(node, "scale")?,
        ),
    })
}

impl Placement {
    fn read(
        node: usize,
        group: usize,
        world: Transform,
        is_hidden: bool,
        document: &Document,
    ) -> Result<Option<Self>, Fault> {
        let json = document.nodes[node];
        let Some(mesh) = reference(json.at("mesh"), "mesh", &document.meshes)? else {
            return Ok(None);
        };
        let attributes = json.at("extensions").at(EXT_MESH_GPU_INSTANCING).at("attributes");
        let accessor = |key| document.accessor(attributes.at(key));
        let instances = [accessor("TRANSLATION")?, accessor("ROTATION")?, accessor("SCALE")?];
        Ok(Some(Self { node, mesh, group, is_hidden, world, instances }))
    }

    /// How many copies of the mesh the node claims to show.
    pub(super) fn copies(&self, document: &Document) -> Result<u64, Fault> {
        let mut copies = None;
        for &accessor in self.instances.iter().flatten() {
            let count = document.claimed_count(accessor)?;
            let expected = *copies.get_or_insert(count);
            if count != expected {
                let cause = format!("accessor {accessor} has {count} instances, not {expected}");
                return Err(Fault::new(cause));
            }
        }
        Ok(copies.unwrap_or(1))
    }

    /// The way from the mesh's space to the world's, for each copy.
    pub(super) fn transforms(
        &self,
        document: &Document,
    ) -> Result<impl Iterator<Item = Transform>, Fault> {
        let [translations, rotations, scales] = self.instances;
        let translations = read_or_empty(document, translations)?;
        let rotations = read_or_empty(document, rotations)?;
        let scales = read_or_empty(document, scales)?;
        Ok((0..self.copies(document)? as usize).map(move |copy| {
            self.world.after(&Transform::from_parts(
                translations.get(copy).copied(),
                rotations.get(copy).copied(),
                scales.get(copy).copied(),
            ))
        }))
    }
}

fn read_or_empty<const N: usize>(
    document: &Document,
    index: Option<usize>,
) -> Result<Vec<[f64; N]>, Fault> {
    index.map_or(Ok(Vec::new()), |index| accessor::read(document, index))
}
