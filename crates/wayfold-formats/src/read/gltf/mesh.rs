//! The triangles of glTF meshes in their own space, each decoded once however often it is placed.

use std::collections::BTreeMap;
use std::rc::Rc;

use draco_gltf::{JsonRef, KHR_DRACO_MESH_COMPRESSION, MeshIndex, PrimitiveIndex, PrimitiveMode};
use wayfold::Point;
use wayfold::limits::MAX_VERTICES;

use super::accessor;
use super::document::{Document, items, reference};
use crate::error::Fault;
use crate::read::check_count;

/// Triangles of one material, with just the vertices that they use.
pub(super) struct Primitive {
    pub(super) vertices: Vec<Point>,
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) material: Option<usize>,
}

pub(super) struct Meshes<'a> {
    document: &'a Document<'a>,
    /// For each mesh, its primitives that have a surface, and the sum of their triangles.
    declared: Vec<(Vec<Declared>, u64)>,
    decoded: Vec<Option<Vec<Primitive>>>,
    /// By accessor, since some exporters give every primitive the same long list of positions.
    positions: BTreeMap<usize, Rc<[Point]>>,
    position_count: u64,
}

/// What the JSON says of a primitive.
#[derive(Clone, Copy)]
struct Declared {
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
        Ok(Self { document, declared, decoded, positions: BTreeMap::new(), position_count: 0 })
    }

    pub(super) fn claimed_triangles(&self, mesh: usize) -> u64 {
        self.declared[mesh].1
    }

    pub(super) fn primitives(&mut self, mesh: usize) -> Result<&[Primitive], Fault> {
        let primitives = match self.decoded[mesh].take() {
            Some(primitives) => primitives,
            None => (self.declared[mesh].0.clone().iter())
                .map(|declared| self.decode(declared).map_err(within(declared.index)))
                .collect::<Result<_, _>>()?,
        };
        Ok(self.decoded[mesh].insert(primitives))
    }

    fn decode(&mut self, declared: &Declared) -> Result<Primitive, Fault> {
        if declared.is_draco {
            let geometry = self.document.import.read_primitive(declared.index)?;
            let positions = geometry.attributes().iter().find(|data| data.semantic() == "POSITION");
            let positions = positions.map(accessor::unpack_attribute).transpose()?;
            let indices = geometry.indices().map(accessor::unpack_indices).transpose()?;
            return assemble(&positions.unwrap_or_default(), indices, geometry.mode(), declared);
        }
        let positions = self.positions(declared.positions)?;
        let indices = declared.indices.map(|index| accessor::read(self.document, index));
        assemble(&positions, indices.transpose()?, declared.mode, declared)
    }

    fn positions(&mut self, index: usize) -> Result<Rc<[Point]>, Fault> {
        if !self.positions.contains_key(&index) {
            let count = self.document.claimed_count(index)?;
            self.position_count = self.position_count.saturating_add(count);
            check_count(self.position_count, "vertices", MAX_VERTICES)?;
            self.positions.insert(index, accessor::read(self.document, index)?.into());
        }
        Ok(Rc::clone(&self.positions[&index]))
    }
}

fn within(index: PrimitiveIndex) -> impl Fn(Fault) -> Fault {
    move |fault| fault.within(format!("mesh {}, primitive {}", index.mesh.0, index.primitive))
}

impl Declared {
    /// `None` for a primitive without a surface: points, lines, or no positions.
    fn read(
        json: JsonRef,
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
        let declared = Self { index, mode, positions, indices, material, is_draco, triangles };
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
