//! The affine transforms of glTF nodes, in double precision.

use wayfold::Point;

use crate::vector::{cross, dot};

#[derive(Clone, Copy)]
pub(super) struct Transform {
    /// Where the three unit vectors go.
    axes: [Point; 3],
    origin: Point,
}

impl Transform {
    pub(super) const IDENTITY: Self =
        Self { axes: [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]], origin: [0.0; 3] };

    /// From a 4 by 4 matrix, column by column.
    pub(super) fn from_matrix(matrix: [f64; 16]) -> Self {
        let [x, y, z, origin] =
            [0, 4, 8, 12].map(|at| [matrix[at], matrix[at + 1], matrix[at + 2]]);
        Self { axes: [x, y, z], origin }
    }

    /// Scales, then rotates by a quaternion, then translates.
    pub(super) fn from_parts(
        translation: Option<Point>,
        rotation: Option<[f64; 4]>,
        scale: Option<Point>,
    ) -> Self {
        let axes = rotation.map_or(Self::IDENTITY.axes, rotated_axes);
        let scale = scale.unwrap_or([1.0; 3]);
        Self {
            axes: [0, 1, 2].map(|axis| axes[axis].map(|value| value * scale[axis])),
            origin: translation.unwrap_or_default(),
        }
    }

    /// The transform that applies `inner` and then this one.
    pub(super) fn after(&self, inner: &Self) -> Self {
        Self { axes: inner.axes.map(|axis| self.turn(axis)), origin: self.apply(inner.origin) }
    }

    pub(super) fn apply(&self, point: Point) -> Point {
        let turned = self.turn(point);
        [0, 1, 2].map(|axis| turned[axis] + self.origin[axis])
    }

    /// Whether it reverses the winding of triangles.
    pub(super) fn mirrors(&self) -> bool {
        dot(cross(self.axes[0], self.axes[1]), self.axes[2]) < 0.0
    }

    fn turn(&self, vector: Point) -> Point {
        [0, 1, 2].map(|row| dot(self.axes.map(|axis| axis[row]), vector))
    }
}

fn rotated_axes([x, y, z, w]: [f64; 4]) -> [Point; 3] {
    // A rounded or quantized quaternion is not quite a unit, and would also scale the mesh.
    let norm = x * x + y * y + z * z + w * w;
    let s = if norm > 0.0 { 2.0 / norm } else { 0.0 };
    [
        [1.0 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)],
        [s * (x * y - z * w), 1.0 - s * (x * x + z * z), s * (y * z + x * w)],
        [s * (x * z + y * w), s * (y * z - x * w), 1.0 - s * (x * x + y * y)],
    ]
}
