//! A map as coloured patches of triangles, which is what the OBJ and GLB writers share.

use std::collections::{BTreeMap, HashMap};

use wayfold::{Bounds, Map, Point, Up};

use super::{quads, steps};
use crate::error::Fault;
use crate::scene::AREA_PREFIX;
use crate::stamp;

/// Colours that are easy to tell apart, in sRGB.
const PALETTE: [[u8; 3]; 8] = [
    [66, 150, 220],
    [240, 160, 50],
    [80, 180, 110],
    [220, 90, 90],
    [160, 120, 210],
    [230, 210, 80],
    [70, 195, 195],
    [225, 130, 185],
];

pub(super) struct Model {
    /// By island, then by area.
    pub(super) patches: Vec<Patch>,
    pub(super) bounds: Bounds,
    pub(super) stamp: String,
}

/// The triangles of one area on one island, facing up.
pub(super) struct Patch {
    pub(super) island: u32,
    pub(super) area: u8,
    /// In sRGB, from 0 to 1.
    pub(super) colour: [f64; 3],
    pub(super) vertices: Vec<Point>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Model {
    /// Coloured by area if the map has several, and otherwise by island.
    pub(super) fn of(map: &Map) -> Result<Self, Fault> {
        let up = map.up();
        let mut groups = BTreeMap::<(u32, u8), Vec<[Point; 3]>>::new();
        let mut add = |island, area, triangles: &[[Point; 3]]| {
            // Anticlockwise in x and z is clockwise when seen from +Y.
            let face_up = |&[a, b, c]: &[Point; 3]| if up == Up::Y { [a, c, b] } else { [a, b, c] };
            groups.entry((island, area)).or_default().extend(triangles.iter().map(face_up));
        };
        let highest_step = if let Some(navmesh) = map.navmesh() {
            for polygon in navmesh.polygons() {
                add(polygon.island(), polygon.area(), &polygon.triangles());
            }
            steps::highest_step(navmesh, up)
        } else if let Some(grid) = map.grid() {
            for quads::Quad { island, area, corners: [a, b, c, d] } in quads::quads(grid, up) {
                add(island, area, &[[a, b, c], [a, c, d]]);
            }
            quads::highest_step(grid, up)
        } else {
            return Err(Fault::new("only a navmesh or a grid can be exported"));
        };
        let first_area = groups.keys().next().map(|&(_, area)| area);
        let by_area = groups.keys().any(|&(_, area)| Some(area) != first_area);
        let patches = groups.into_iter().map(|((island, area), triangles)| {
            let shade = if by_area { usize::from(area) } else { island as usize };
            let colour = PALETTE[shade % PALETTE.len()].map(|value| f64::from(value) / 255.0);
            let (vertices, triangles) = share_vertices(&triangles);
            Patch { island, area, colour, vertices, triangles }
        });
        Ok(Self {
            patches: patches.collect(),
            bounds: map.bounds(),
            stamp: stamp::write(map, highest_step),
        })
    }
}

impl Patch {
    pub(super) fn group_name(&self) -> String {
        format!("island_{}", self.island)
    }

    pub(super) fn material_name(&self) -> String {
        format!("{AREA_PREFIX}{}", self.area)
    }
}

fn share_vertices(triangles: &[[Point; 3]]) -> (Vec<Point>, Vec<[u32; 3]>) {
    let mut vertices = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |point: Point| {
        *numbers.entry(point.map(f64::to_bits)).or_insert_with(|| {
            vertices.push(point);
            vertices.len() as u32 - 1
        })
    };
    let triangles = triangles.iter().map(|corners| corners.map(&mut number)).collect();
    (vertices, triangles)
}
