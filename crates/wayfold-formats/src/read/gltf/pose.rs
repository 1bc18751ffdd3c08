//! Morph weights and skins, which move a mesh's vertices to where a viewer first shows them.

use std::collections::BTreeMap;
use std::rc::Rc;

use draco_gltf::JsonRef;
use wayfold::Point;

use super::accessor;
use super::document::{Document, items, reference};
use super::transform::Transform;
use crate::error::Fault;

/// How one node deforms its mesh.
pub(super) struct Pose {
    /// The morph targets that count, each with its weight.
    pub(super) targets: Vec<(usize, f64)>,
    /// For each joint of its skin, the way from the mesh's space to the world's.
    pub(super) joints: Option<Rc<[Transform]>>,
}

/// Up to four joints for each vertex, and their weights.
pub(super) type Influences = [Vec<[f64; 4]>; 2];

pub(super) struct Poses<'a> {
    document: &'a Document<'a>,
    /// Of each node that is in the scene.
    worlds: Vec<Option<Transform>>,
    skins: BTreeMap<usize, Rc<[Transform]>>,
}

impl<'a> Poses<'a> {
    pub(super) fn new(document: &'a Document<'a>, worlds: Vec<Option<Transform>>) -> Self {
        Self { document, worlds, skins: BTreeMap::new() }
    }

    /// `None` if `node` shows `mesh` as it is stored.
    pub(super) fn of(&mut self, node: usize, mesh: usize) -> Result<Option<Pose>, Fault> {
        let (node, mesh) = (self.document.nodes[node], self.document.meshes[mesh]);
        let weights: Option<Vec<f64>> =
            items(node.get("weights").unwrap_or(mesh.at("weights"))).map(JsonRef::as_f64).collect();
        let weights = weights.ok_or_else(|| Fault::new("its weights are not all numbers"))?;
        let targets = Vec::from_iter(weights.into_iter().enumerate().filter(|it| it.1 != 0.0));
        let skin = reference(node.at("skin"), "skin", &self.document.skins)?;
        let joints = skin.map(|skin| self.joints(skin)).transpose()?;
        Ok((!targets.is_empty() || joints.is_some()).then_some(Pose { targets, joints }))
    }

    fn joints(&mut self, skin: usize) -> Result<Rc<[Transform]>, Fault> {
        if !self.skins.contains_key(&skin) {
            let joints = self.read_joints(self.document.skins[skin]);
            self.skins.insert(skin, joints.map_err(|it| it.within(format!("skin {skin}")))?);
        }
        Ok(Rc::clone(&self.skins[&skin]))
    }

    fn read_joints(&self, skin: JsonRef) -> Result<Rc<[Transform]>, Fault> {
        let document = self.document;
        let matrices = document.accessor(skin.at("inverseBindMatrices"))?;
        if let Some(index) = matrices.filter(|&it| {
            document.claimed_count(it).is_ok_and(|count| count > document.nodes.len() as u64)
        }) {
            return Err(Fault::new(format!(
                "accessor {index} has more matrices than there are nodes"
            )));
        }
        let matrices = matrices.map(|index| accessor::read::<16>(document, index)).transpose()?;
        let joint = |(at, json)| {
            let world = reference(json, "node", &document.nodes)?.and_then(|it| self.worlds[it]);
            let world =
                world.ok_or_else(|| Fault::new(format!("joint {at} is not in the scene")))?;
            let Some(matrices) = &matrices else { return Ok(world) };
            let unbind: Option<&[f64; 16]> = matrices.get(at);
            let unbind = unbind.ok_or_else(|| Fault::new(format!("joint {at} has no matrix")))?;
            Ok(world.after(&Transform::from_matrix(*unbind)))
        };
        items(skin.at("joints")).enumerate().map(joint).collect()
    }
}

/// Adds `weight` times each of `shifts` to its vertex.
pub(super) fn morph(vertices: &mut [Point], shifts: &[Point], weight: f64) -> Result<(), Fault> {
    check_length("a morph target", shifts.len(), vertices.len())?;
    for (vertex, shift) in vertices.iter_mut().zip(shifts) {
        *vertex = [0, 1, 2].map(|axis| vertex[axis] + weight * shift[axis]);
    }
    Ok(())
}

/// Takes each vertex to the weighted mean of where its joints would.
pub(super) fn skin(
    vertices: &mut [Point],
    influences: &[Influences],
    joints: &[Transform],
) -> Result<(), Fault> {
    for list in influences.as_flattened() {
        check_length("a list of joints or weights", list.len(), vertices.len())?;
    }
    let joint = |number: f64| {
        let missing = || Fault::new(format!("it uses joint {number}, but its skin has none such"));
        joints.get(number as usize).ok_or_else(missing)
    };
    for (at, vertex) in vertices.iter_mut().enumerate() {
        let (mut sum, mut total) = ([0.0; 3], 0.0);
        let pulls =
            influences.iter().flat_map(|[joints, weights]| joints[at].iter().zip(weights[at]));
        for (&number, weight) in pulls.filter(|(_, weight)| *weight > 0.0) {
            let moved = joint(number)?.apply(*vertex);
            sum = [0, 1, 2].map(|axis| sum[axis] + weight * moved[axis]);
            total += weight;
        }
        // Quantized weights do not quite add up to 1, and some exporters leave a vertex with none.
        *vertex = if total > 0.0 { sum.map(|it| it / total) } else { joint(0.0)?.apply(*vertex) };
    }
    Ok(())
}

fn check_length(what: &str, length: usize, vertices: usize) -> Result<(), Fault> {
    if length == vertices {
        return Ok(());
    }
    Err(Fault::new(format!("{what} has {length} elements for {vertices} vertices")))
}
