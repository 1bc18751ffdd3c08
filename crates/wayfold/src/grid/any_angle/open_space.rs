//! The space that an agent's centre can be in, as a navmesh counted in cells.
//!
//! That is the free cells, less a strip along each wall and a disc at each corner that juts out.
//! A disc is the 16-sided polygon round it, so routes keep the radius and little more.
//!
//! `i_triangle` both cuts and fills. Round 10,000 holes it took 0.08 s, and `earcut` 0.34 s.

use std::ops::ControlFlow;

use i_triangle::i_overlay::core::fill_rule::FillRule;
use i_triangle::i_overlay::core::overlay::{Overlay, ShapeType};
use i_triangle::i_overlay::core::overlay_rule::OverlayRule;
use i_triangle::i_overlay::i_float::int::point::IntPoint;
use i_triangle::int::triangulatable::IntTriangulatable;

use crate::grid::Grid;
use crate::grid::bits::Bits;
use crate::grid::lattice::{CellId, Lattice};
use crate::grid::workshop::Stages;
use crate::{Error, MeshOptions, NavMesh, Triangles, Up, navmesh};

/// Polygons are cut in whole numbers. This many bits span the grid, with room for the strips.
const GRID_BITS: u32 = 29;
/// What is added to the radius, in those units, so that rounding never takes from it.
const ROUNDING: f64 = 2.0;
const DISC_SIDES: u32 = 16;

struct Cutter {
    overlay: Overlay<i32>,
    units_per_cell: i32,
}

/// An open space in the making.
pub(super) struct Draft {
    stage: Stage,
    units_per_cell: i32,
}

enum Stage {
    Drawn(Box<Overlay<i32>>),
    Cut(Vec<Vec<Vec<IntPoint<i32>>>>),
    Filled(Box<Triangles>),
}

/// `radius` is in cells.
pub(super) fn draw(grid: &Grid, radius: f64) -> Draft {
    let lattice = &grid.lattice;
    if 2.0 * radius >= lattice.columns.min(lattice.rows) as f64 {
        return Draft { stage: Stage::Cut(Vec::new()), units_per_cell: 1 };
    }
    let side_bits = lattice.columns.max(lattice.rows).next_power_of_two().ilog2();
    let mut cutter =
        Cutter { overlay: Overlay::new(0), units_per_cell: 1 << (GRID_BITS - side_bits) };
    for run in grid.base.rows.free.all_runs() {
        let [x, y] = lattice.cell(run.start);
        cutter.add_box(
            cutter.units([x, y]),
            cutter.units([x + run.len(), y + 1]),
            ShapeType::Subject,
        );
    }
    if radius > 0.0 {
        let radius = (radius * f64::from(cutter.units_per_cell) + ROUNDING).ceil();
        cutter.cut_strips(lattice, &grid.base.rows.free, radius as i32, false);
        cutter.cut_strips(&lattice.transposed(), &grid.base.columns.free, radius as i32, true);
        cutter.cut_discs(lattice, &grid.base.rows.free, radius);
    }
    Draft { stage: Stage::Drawn(Box::new(cutter.overlay)), units_per_cell: cutter.units_per_cell }
}

/// What making one counts as: a step for each vertex of the discs and strips that it may have.
pub(super) fn effort(grid: &Grid) -> u64 {
    u64::from(jutting(&grid.lattice, &grid.base.rows.free).count()) * u64::from(DISC_SIDES + 8)
}

/// The corners where a blocked cell has free ones on both of its sides.
fn jutting(lattice: &Lattice, free: &Bits) -> Bits {
    let stride = lattice.stride as isize;
    free.derive(|first| {
        let [a, b, c, d] =
            [0, 1, stride + 1, stride].map(|back| free.window_anywhere(first - back));
        (a & c & !(b & d)) | (b & d & !(a & c))
    })
}

impl Cutter {
    fn units(&self, cell: [usize; 2]) -> [i32; 2] {
        cell.map(|cells| cells as i32 * self.units_per_cell)
    }

    fn add_box(&mut self, [x0, y0]: [i32; 2], [x1, y1]: [i32; 2], role: ShapeType) {
        let corners = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)];
        self.overlay.add_contour(&corners.map(|(x, y)| IntPoint::new(x, y)), role);
    }

    /// Cuts along each wall between two lines of `lattice`.
    fn cut_strips(&mut self, lattice: &Lattice, free: &Bits, radius: i32, is_transposed: bool) {
        let stride = lattice.stride as isize;
        let walls =
            free.derive(|first| free.window_anywhere(first) ^ free.window_anywhere(first - stride));
        for run in walls.all_runs() {
            let [along, across] = self.units(lattice.cell(run.start));
            let mut corners = [
                [along, across - radius],
                [along + self.units([run.len(), 0])[0], across + radius],
            ];
            if is_transposed {
                corners.iter_mut().for_each(|corner| corner.reverse());
            }
            self.add_box(corners[0], corners[1], ShapeType::Clip);
        }
    }

    fn cut_discs(&mut self, lattice: &Lattice, free: &Bits, radius: f64) {
        let half_side = std::f64::consts::PI / f64::from(DISC_SIDES);
        let rim = (0..DISC_SIDES).map(|side| {
            let (sin, cos) = libm::sincos(f64::from(2 * side + 1) * half_side);
            [cos, sin].map(|share| (share * radius / libm::cos(half_side)).round() as i32)
        });
        let rim: Vec<[i32; 2]> = rim.collect();
        for corner in jutting(lattice, free).ones().map(|corner: CellId| lattice.cell(corner)) {
            let [x, y] = self.units(corner);
            let disc = rim.iter().map(|[dx, dy]| IntPoint::new(x + dx, y + dy));
            self.overlay.add_path_iter(disc, ShapeType::Clip);
        }
    }
}

impl Stages for Draft {
    /// `None` if the radius leaves no space.
    type Product = Result<Option<NavMesh>, Error>;

    fn advance(self) -> ControlFlow<Self::Product, Self> {
        let stage = match self.stage {
            Stage::Drawn(mut overlay) => {
                Stage::Cut(overlay.overlay(OverlayRule::Difference, FillRule::NonZero))
            }
            Stage::Cut(shapes) if shapes.is_empty() => return ControlFlow::Break(Ok(None)),
            Stage::Cut(shapes) => {
                let triangulation = shapes.triangulate().into_delaunay().into_raw();
                let cells = |units: i32| f64::from(units) / f64::from(self.units_per_cell);
                let vertices =
                    triangulation.points().iter().map(|at| [cells(at.x), cells(at.y), 0.0]);
                let indices = triangulation.triangle_indices::<u32>().as_chunks().0.to_vec();
                Stage::Filled(Box::new(Triangles::new(vertices.collect(), indices)))
            }
            Stage::Filled(triangles) => {
                let options = MeshOptions { up: Up::Z, weld: 0.0, ..MeshOptions::default() };
                return ControlFlow::Break(navmesh::from_triangles(&triangles, &options).map(Some));
            }
        };
        ControlFlow::Continue(Self { stage, ..self })
    }
}
