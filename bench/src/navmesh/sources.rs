//! A map file, and the polygons that the other engines get from it.

use anyhow::{Context, Result};
use polyanya::{Mesh, PolyanyaFile, Trimesh};
use wayfold::Map;
use wayfold_formats::LoadOptions;

use crate::detour::MOST_CORNERS;
use crate::polygons::Polygons;

/// A Polyanya `.mesh` file, or an OBJ file of triangles.
pub struct Source {
    name: &'static str,
    bytes: Vec<u8>,
    /// The file's own polygons.
    pub polygons: Polygons,
}

impl Source {
    pub fn new(name: &'static str, bytes: Vec<u8>) -> Result<Self> {
        let mut source = Self { name, bytes, polygons: Polygons::default() };
        // Wayfold reads it first: it says what is wrong with a file, where the crate panics.
        source.wayfold()?;
        source.polygons = if source.is_mesh() {
            mesh_polygons(PolyanyaFile::from_bytes(&source.bytes))
        } else {
            // Unity writes each polygon as a fan with vertices of its own, so merging before the
            // weld gives back the polygons that it baked.
            source.obj_triangles()?.merged(MOST_CORNERS).welded()
        };
        Ok(source)
    }

    /// The map as Wayfold reads it, without an index.
    pub fn wayfold(&self) -> Result<Map> {
        Ok(wayfold_formats::read(self.name, &self.bytes, &LoadOptions::default())?.map)
    }

    /// The map as the polyanya crate reads it, then merged, tidied and baked by that crate.
    pub fn polyanya(&self) -> Result<Mesh> {
        let mut mesh: Mesh = if self.is_mesh() {
            PolyanyaFile::from_bytes(&self.bytes).try_into()?
        } else {
            let Polygons { vertices, faces } = self.obj_triangles()?.welded();
            let vertices = vertices.iter().map(|&[x, _, z]| glam::vec2(x, z)).collect();
            let triangles = faces.iter().map(|face| [0, 1, 2].map(|at| face[at] as usize));
            Trimesh { vertices, triangles: triangles.collect() }.try_into()?
        };
        // It finds more to merge even in the meshes that come merged, and is faster for it.
        while mesh.merge_polygons() {}
        mesh.update_is_one_way();
        mesh.bake();
        Ok(mesh)
    }

    fn is_mesh(&self) -> bool {
        self.name.ends_with(".mesh")
    }

    fn obj_triangles(&self) -> Result<Polygons> {
        let (mut vertices, mut faces) = (Vec::new(), Vec::new());
        for (number, line) in String::from_utf8_lossy(&self.bytes).lines().enumerate() {
            let fault = || format!("{}:{}: expected three plain numbers", self.name, number + 1);
            match line.split_once(' ') {
                Some(("v", rest)) => vertices.push(three(rest).with_context(fault)?),
                Some(("f", rest)) => {
                    let face: [u32; 3] = three(rest).with_context(fault)?;
                    faces.push(face.map(|vertex| vertex - 1).to_vec());
                }
                _ => {}
            }
        }
        Ok(Polygons::new(vertices, faces))
    }
}

fn mesh_polygons(file: PolyanyaFile) -> Polygons {
    let vertices = file.vertices.iter().map(|vertex| [vertex.coords.x, 0.0, vertex.coords.y]);
    let faces = file.polygons.into_iter().map(|polygon| polygon.vertices);
    Polygons::new(vertices.collect(), faces.collect())
}

fn three<T: std::str::FromStr>(text: &str) -> Option<[T; 3]> {
    let values: Option<Vec<T>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
    values?.try_into().ok()
}
