//! Where one wall ends and the next begins.

use std::f64::consts::{PI, TAU};

use crate::geometry::{Vec2, arc};
use crate::navmesh::mesh::{EdgeId, Mesh};

pub(in crate::navmesh) struct Joint {
    pub(in crate::navmesh) at: Vec2,
    /// The wall that leaves it, and the one that arrives.
    pub(in crate::navmesh) walls: [EdgeId; 2],
    /// Theirs, pointing over the ground.
    pub(in crate::navmesh) normals: [Vec2; 2],
    /// How far the ground round it spans more than half a turn.
    pub(in crate::navmesh) bend: f64,
}

impl Joint {
    pub(in crate::navmesh) fn at_start_of(mesh: &Mesh, wall: EdgeId) -> Self {
        let (last, span) = mesh.fan(wall).fold((wall, 0.0), |(_, span), spoke| {
            let [out, back] = mesh.wedge(spoke);
            (spoke, span + out.angle_to(back).abs())
        });
        let walls = [wall, mesh.previous(last)];
        let normals =
            walls.map(|wall| mesh.ends(wall)).map(|[a, b]| (b - a).unit().perpendicular());
        // The sum tells only the whole turns, so that the bend does not depend on the polygons round it.
        let turn = normals[0].angle_to(normals[1]);
        let bend = turn + TAU * ((span - PI - turn) / TAU).round();
        Self { at: mesh.seat(wall).0, walls, normals, bend }
    }

    /// From it to each tip of a fan 1 deep, anticlockwise. It must bend.
    pub(in crate::navmesh) fn fan(&self) -> impl Iterator<Item = Vec2> + use<> {
        arc(Vec2::default(), self.normals[0], self.bend)
    }
}
