//! Building blocks for test levels. Y is up.

use wayfold::{Piece, Point, Triangles};
use wayfold_bake::Level;

#[derive(Clone, Default)]
pub struct Shapes {
    pub triangles: Vec<[Point; 3]>,
}

impl Shapes {
    /// A level floor from the origin.
    pub fn ground(width: f64, depth: f64) -> Self {
        Self::default().sheet([0.0; 2], [width, depth], [0.0; 2])
    }

    pub fn quad(mut self, [a, b, c, d]: [Point; 4]) -> Self {
        self.triangles.extend([[a, b, c], [a, c, d]]);
        self
    }

    /// A rectangle that faces up, and goes from one height to another along x.
    pub fn sheet(self, [x0, z0]: [f64; 2], [x1, z1]: [f64; 2], [y0, y1]: [f64; 2]) -> Self {
        self.quad([[x0, y0, z0], [x0, y0, z1], [x1, y1, z1], [x1, y1, z0]])
    }

    /// A closed box that faces outward.
    pub fn block(self, low: Point, high: Point) -> Self {
        let corner = |bits: usize| {
            [0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { low[axis] } else { high[axis] })
        };
        let faces =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        faces.into_iter().fold(self, |shapes, face| shapes.quad(face.map(corner)))
    }

    /// A closed box that faces inward.
    pub fn room(self, low: Point, high: Point) -> Self {
        self.and(Self::default().block(low, high).turned_over())
    }

    /// Solid steps that go up along x, with treads of 0.3.
    pub fn stairs(self, [x, y, z]: Point, width: f64, rise: f64, steps: u32) -> Self {
        (0..steps).map(f64::from).fold(self, |shapes, step| {
            shapes.block(
                [x + 0.3 * step, y, z],
                [x + 0.3 * (step + 1.0), y + rise * (step + 1.0), z + width],
            )
        })
    }

    /// An upright prism over a convex outline that goes clockwise in x and z, closed at both ends.
    pub fn prism(mut self, outline: &[[f64; 2]], [bottom, top]: [f64; 2]) -> Self {
        let at = |corner: usize, y| {
            [outline[corner % outline.len()][0], y, outline[corner % outline.len()][1]]
        };
        for corner in 0..outline.len() {
            let next = corner + 1;
            self =
                self.quad([at(corner, bottom), at(next, bottom), at(next, top), at(corner, top)]);
            if (1..outline.len() - 1).contains(&corner) {
                self.triangles.push([0, corner, next].map(|corner| at(corner, top)));
                self.triangles.push([0, next, corner].map(|corner| at(corner, bottom)));
            }
        }
        self
    }

    /// A round post.
    pub fn post(self, [x, z]: [f64; 2], radius: f64, heights: [f64; 2]) -> Self {
        let angles =
            (0..24).map(|side| libm::sincos(f64::from(side) * std::f64::consts::TAU / 24.0));
        self.prism(
            &Vec::from_iter(angles.map(|(sin, cos)| [x + radius * cos, z - radius * sin])),
            heights,
        )
    }

    /// A wall of no thickness along z.
    pub fn screen(self, x: f64, [z0, z1]: [f64; 2], height: f64) -> Self {
        self.quad([[x, 0.0, z0], [x, 0.0, z1], [x, height, z1], [x, height, z0]])
    }

    /// Square metres of ground at `height` of x and z.
    pub fn terrain(side: u32, height: impl Fn(f64, f64) -> f64) -> Self {
        let cells = (0..side).flat_map(|x| (0..side).map(move |z| [x, z].map(f64::from)));
        cells.fold(Self::default(), |shapes, [x, z]| {
            shapes.quad(
                [[x, z], [x, z + 1.0], [x + 1.0, z + 1.0], [x + 1.0, z]]
                    .map(|[x, z]| [x, height(x, z), z]),
            )
        })
    }

    pub fn and(mut self, other: Self) -> Self {
        self.triangles.extend(other.triangles);
        self
    }

    pub fn turned_over(mut self) -> Self {
        self.triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        self
    }

    pub fn map(mut self, change: impl Fn(Point) -> Point) -> Self {
        self.triangles.as_flattened_mut().iter_mut().for_each(|point| *point = change(*point));
        self
    }

    pub fn piece(&self) -> Piece {
        let Triangles { vertices, indices, .. } = self.level().triangles;
        Piece::new(vertices, indices)
    }

    pub fn level(&self) -> Level {
        let indices = (0..self.triangles.len() as u32).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]);
        Level::new(Triangles::new(self.triangles.as_flattened().to_vec(), indices.collect()))
    }
}

/// Turns by `angle` about the up axis, then moves by `offset`.
pub fn placing(angle: f64, offset: Point) -> impl Fn(Point) -> Point + Copy {
    let (sin, cos) = libm::sincos(angle);
    move |[x, y, z]| [x * cos - z * sin + offset[0], y + offset[1], x * sin + z * cos + offset[2]]
}
