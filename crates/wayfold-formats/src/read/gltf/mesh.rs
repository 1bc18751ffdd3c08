//! The triangles of glTF meshes in their own space, each decoded once however often it is placed,
//! unless it is posed.

use std::collections::BTreeMap;
use std::rc::Rc;

use draco_gltf::{
    JsonRef, KHR_DRACO_MESH_COMPRESSION, MeshIndex, PackedAttribute, PrimitiveIndex, PrimitiveMode,
};
use wayfold::Point;
use wayfold::limits::MAX_VERTICES;

use super::accessor;
use super::document::{Document, items, reference};
use super::pose::{self, Influences, Pose};
use crate::error::Fault;
use crate::read::check_count;

/// Triangles of one material, with just the vertices that they use.
pub(super) struct Primitive {
    pub(super) vertices: Vec<Point>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) material: Option<usize>,
    /// Whether a skin has taken it to world space already.
    pub(super) is_skinned: bool,
}

pub(super) struct Meshes<'a> {
    document: &'a Document<'a>,
    /// For each mesh, its primitives that have a surface, and the sum of their triangles.
    declared: Vec<(Vec<Declared<'a>>, u64)>,
    decoded: Vec<Option<Vec<Primitive>>>,
    /// By accessor, since some exporters give every primitive the same long list of positions.
    positions: BTreeMap<usize, Rc<[Point]>>,
    /// Of all that has been read for vertices.
    element_count: u64,
}

/// What the JSON says of a primitive.
#[derive(Clone, Copy)]
struct Declared<'a> {
    json: JsonRef<'a>,
    index: PrimitiveIndex,
    mode: PrimitiveMode,
    positions: usize,
    indices: Option<usize>,
    material: Option<usize>,
    is_draco: bool,
    triangles: u64,
}

impl<'a> Meshes<'a> {
    pub(super) fn new(document: &'a Document<'a>) -> Result<Self, Fault> {
        let mut declared = Vec::new();
        for (mesh, json) in document.meshes.iter().enumerate() {
            let mut primitives = Vec::new();
            for (primitive, json) in items(json.at("primitives")).enumerate() {
                let index = PrimitiveIndex::new(MeshIndex(mesh), primitive);
                primitives.extend(Declared::read(json, index, document).map_err(within(index))?);
            }
            let triangles =
                primitives.iter().fold(0u64, |sum, one| sum.saturating_add(one.triangles));
            declared.push((primitives, triangles));
        }
        let decoded = declared.iter().map(|_| None).collect();
        Ok(Self { document, declared, decoded, positions: BTreeMap::new(), element_count: 0 })
    }

    pub(super) fn claimed_triangles(&self, mesh: usize) -> u64 {
        self.declared[mesh].1
    }

    pub(super) fn primitives(&mut self, mesh: usize) -> Result<&[Primitive], Fault> {
        let primitives = match self.decoded[mesh].take() {
            Some(primitives) => primitives,
            None => (self.declared[mesh].0.clone().iter())
                .map(|declared| self.decode(declared, None).map_err(within(declared.index)))
                .collect::<Result<_, _>>()?,
        };
        Ok(self.decoded[mesh].insert(primitives))
    }

    pub(super) fn posed(&mut self, mesh: usize, pose: &Pose) -> Result<Vec<Primitive>, Fault> {
        (self.declared[mesh].0.clone().iter())
            .map(|declared| self.decode(declared, Some(pose)).map_err(within(declared.index)))
            .collect()
    }

    fn decode(&mut self, declared: &Declared<'a>, pose: Option<&Pose>) -> Result<Primitive, Fault> {
        let unpacked =
            declared.is_draco.then(|| self.document.import.read_primitive(declared.index));
        let unpacked = unpacked.transpose()?;
        let (positions, indices, mode) = match &unpacked {
            Some(geometry) => {
                let positions = unpack(geometry.attributes(), "POSITION")?.unwrap_or_default();
                let indices = geometry.indices().map(accessor::unpack_indices).transpose()?;
                (positions.into(), indices, geometry.mode())
            }
            None => {
                let indices = declared.indices.map(|index| accessor::read(self.document, index));
                (self.positions(declared.positions)?, indices.transpose()?, declared.mode)
            }
        };
        let Some(pose) = pose else { return assemble(&positions, indices, mode, declared) };

        self.count(positions.len() as u64)?;
        let mut positions = positions.to_vec();
        self.morph(&mut positions, declared, pose)?;
        let packed = unpacked.as_ref().map_or(&[][..], |it| it.attributes());
        let influences =
            if pose.joints.is_some() { self.influences(declared, packed)? } else { Vec::new() };
        let joints = pose.joints.as_ref().filter(|_| !influences.is_empty());
        joints.map(|joints| pose::skin(&mut positions, &influences, joints)).transpose()?;
        let mut primitive = assemble(&positions, indices, mode, declared)?;
        primitive.is_skinned = joints.is_some();
        if joints.and_then(|it| it.first()).is_some_and(|joint| joint.mirrors()) {
            primitive.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        Ok(primitive)
    }

    fn morph(
        &mut self,
        positions: &mut [Point],
        declared: &Declared<'a>,
        pose: &Pose,
    ) -> Result<(), Fault> {
        let targets = Vec::from_iter(items(declared.json.at("targets")));
        for &(target, weight) in &pose.targets {
            let Some(target) = targets.get(target) else { break };
            if let Some(index) = self.document.accessor(target.at("POSITION"))? {
                pose::morph(positions, &self.read(index)?, weight)?;
            }
        }
        Ok(())
    }

    fn influences(
        &mut self,
        declared: &Declared<'a>,
        packed: &[PackedAttribute],
    ) -> Result<Vec<Influences>, Fault> {
        let mut read = |name: String| match unpack(packed, &name)? {
            Some(list) => Ok(Some(list)),
            None => {
                let index = self.document.accessor(declared.json.at("attributes").at(&name))?;
                index.map(|index| self.read(index)).transpose()
            }
        };
        let mut sets = Vec::new();
        while let Some(joints) = read(format!("JOINTS_{}", sets.len()))? {
            let weights = read(format!("WEIGHTS_{}", sets.len()))?;
            sets.push([joints, weights.ok_or_else(|| Fault::new("it has joints but no weights"))?]);
        }
        Ok(sets)
    }

    fn positions(&mut self, index: usize) -> Result<Rc<[Point]>, Fault> {
        if !self.positions.contains_key(&index) {
            let positions = self.read(index)?;
            self.positions.insert(index, positions.into());
        }
        Ok(Rc::clone(&self.positions[&index]))
    }

    fn read<const N: usize>(&mut self, index: usize) -> Result<Vec<[f64; N]>, Fault> {
        self.count(self.document.claimed_count(index)?)?;
        accessor::read(self.document, index)
    }

    fn count(&mut self, elements: u64) -> Result<(), Fault> {
        self.element_count = self.element_count.saturating_add(elements);
        check_count(self.element_count, "vertices", MAX_VERTICES)
    }
}

fn unpack<const N: usize>(
    attributes: &[PackedAttribute],
    name: &str,
) -> Result<Option<Vec<[f64; N]>>, Fault> {
    attributes.iter().find(|it| it.semantic() == name).map(accessor::unpack_attribute).transpose()
}

fn within(index: PrimitiveIndex) -> impl Fn(Fault) -> Fault {
    move |fault| fault.within(format!("mesh {}, primitive {}", index.mesh.0, index.primitive))
}

impl<'a> Declared<'a> {
    /// `None` for a primitive without a surface: points, lines, or no positions.
    fn read(
        json: JsonRef<'a>,
        index: PrimitiveIndex,
        document: &Document,
    ) -> Result<Option<Self>, Fault> {
        let Some(positions) = document.accessor(json.at("attributes").at("POSITION"))? else {
            return Ok(None);
        };
        let mode = json.get("mode").map_or(Some(PrimitiveMode::Triangles), |mode| {
            PrimitiveMode::from_gltf(mode.as_u64()?.try_into().ok()?)
        });
        let mode = mode.ok_or_else(|| Fault::new("its mode is not a number from 0 to 6"))?;
        let indices = document.accessor(json.at("indices"))?;
        let corners = document.claimed_count(indices.unwrap_or(positions))?;
        let triangles = match mode {
            PrimitiveMode::Triangles => corners.div_ceil(3),
            PrimitiveMode::TriangleStrip | PrimitiveMode::TriangleFan => corners.saturating_sub(2),
            _ => 0,
        };
        // A missing material is no reason to lose the geometry.
        let material =
            reference(json.at("material"), "material", &document.materials).unwrap_or(None);
        let is_draco = json.at("extensions").get(KHR_DRACO_MESH_COMPRESSION).is_some();
        let declared =
            Self { json, index, mode, positions, indices, material, is_draco, triangles };
        Ok((triangles > 0).then_some(declared))
    }
}

fn assemble(
    positions: &[Point],
    indices: Option<Vec<[f64; 1]>>,
    mode: PrimitiveMode,
    declared: &Declared,
) -> Result<Primitive, Fault> {
    let count = positions.len();
    let Some(indices) = indices else {
        let triangles = triangles(&(0..count as u32).collect::<Vec<_>>(), mode)?;
        return Ok(Primitive {
            vertices: positions.to_vec(),
            triangles,
            material: declared.material,
            is_skinned: false,
        });
    };
    let exists = |index: f64| (0.0..count as f64).contains(&index) && index.fract() == 0.0;
    if let Some([index]) = indices.iter().find(|[index]| !exists(*index)) {
        return Err(Fault::new(format!(
            "it uses vertex {index}, but has {count}, numbered from 0"
        )));
    }
    let mut used: Vec<usize> = indices.iter().map(|&[index]| index as usize).collect();
    used.sort_unstable();
    used.dedup();
    let renumber =
        |&[index]: &[f64; 1]| used.partition_point(|&other| other < index as usize) as u32;
    Ok(Primitive {
        vertices: used.iter().map(|&index| positions[index]).collect(),
        triangles: triangles(&indices.iter().map(renumber).collect::<Vec<_>>(), mode)?,
        material: declared.material,
        is_skinned: false,
    })
}

fn triangles(corners: &[u32], mode: PrimitiveMode) -> Result<Vec<[u32; 3]>, Fault> {
    let runs = corners.windows(3);
    match (mode, corners.as_chunks()) {
        (PrimitiveMode::TriangleFan, _) => {
            Ok(runs.map(|run| [corners[0], run[1], run[2]]).collect())
        }
        (PrimitiveMode::TriangleStrip, _) => {
            let unwind = |(n, run): (usize, &[u32])| [run[0], run[1 + n % 2], run[2 - n % 2]];
            Ok(runs.enumerate().map(unwind).collect())
        }
        (_, (triangles, [])) => Ok(triangles.to_vec()),
        _ => Err(Fault::new(format!("its {} corners do not make whole triangles", corners.len()))),
    }
}
