//! Roughly where obstacles are, so that most lines are known to meet none without being walked.

use std::sync::Arc;

use super::Footprint;
use crate::base::features::ForPieces;
use crate::base::sparse::Sparse;
use crate::geometry::{Box3, Vec2};

/// The cells along the longer side of the map.
const CELLS: usize = 64;
/// Cutting changes nothing further than this from an obstacle, in metres.
const MARGIN: f64 = 0.01;

/// The boxes of the obstacles that touch each cell of a coarse grid, on any storey.
#[derive(Clone)]
pub(super) struct Clutter {
    origin: Vec2,
    /// Cells to a metre.
    density: f64,
    boxes: Sparse<Arc<Vec<Listed>>>,
}

/// A box's middle and half its size, in cells; and its obstacle.
type Listed = ([Vec2; 2], ForPieces<Arc<Footprint>>);

impl Clutter {
    pub(super) fn new(map: Box3) -> Self {
        let size = (map.max[0] - map.min[0]).max(map.max[1] - map.min[1]).max(1.0);
        let origin = Vec2::new(map.min[0], map.min[1]);
        Self { origin, density: CELLS as f64 / size, boxes: Sparse::default() }
    }

    /// Records that an obstacle comes or goes.
    pub(super) fn note(&mut self, footprint: &Arc<Footprint>, comes: bool) {
        let [low, high] = self.corners(&footprint.bounds());
        let is_its = |it: &ForPieces<_>| it.get().is_none_or(|it| Arc::ptr_eq(it, footprint));
        let own = [low.lerp(high, 0.5), (high - low) * 0.5];
        for y in cell(low.y)..=cell(high.y) {
            for x in cell(low.x)..=cell(high.x) {
                self.boxes.update_list(y * CELLS + x, |list| {
                    if comes {
                        list.push((own, ForPieces::new(Arc::clone(footprint))));
                    } else if let Some(at) = list.iter().position(|it| it.0 == own && is_its(&it.1))
                    {
                        list.swap_remove(at);
                    }
                });
            }
        }
    }

    /// The obstacles whose boxes come near `region` in plan view, once for each cell.
    pub(super) fn near(&self, region: &Box3) -> Vec<Arc<Footprint>> {
        let ([low, high], mut found) = (self.corners(region), Vec::new());
        let column = region.grown(MARGIN, f64::INFINITY, f64::INFINITY);
        for y in cell(low.y)..=cell(high.y) {
            let listed = (cell(low.x)..=cell(high.x)).flat_map(|x| self.boxes.list(y * CELLS + x));
            let footprints = listed.filter_map(|it| it.1.get());
            found.extend(footprints.filter(|it| it.bounds().overlaps(&column)).cloned());
        }
        found
    }

    /// In how many cells `line` may meet an obstacle.
    pub(super) fn along(&self, [from, to]: [Vec2; 2]) -> usize {
        let (a, b) = (self.local(from), self.local(to));
        let (a, b) = if a.y <= b.y { (a, b) } else { (b, a) };
        let (middle, half) = (a.lerp(b, 0.5), (b - a) * 0.5);
        let meets = |&([centre, size], _): &Listed| {
            let gap = centre - middle;
            gap.x.abs() <= size.x + half.x.abs()
                && gap.y.abs() <= size.y + half.y
                && half.cross(gap).abs() <= size.x * half.y + size.y * half.x.abs()
        };
        let (rows, slope) = (cell(a.y)..=cell(b.y), half.x / half.y);
        let (mut enters, mut count) = (a.x, 0);
        for y in rows.clone() {
            let leaves = if y == *rows.end() { b.x } else { a.x + slope * ((y + 1) as f64 - a.y) };
            let columns = cell(enters.min(leaves))..cell(enters.max(leaves)) + 1;
            count += columns.filter(|x| self.boxes.list(y * CELLS + x).iter().any(meets)).count();
            enters = leaves;
        }
        count
    }

    /// The least and the greatest corner of `bounds` with the margin, in cells.
    fn corners(&self, bounds: &Box3) -> [Vec2; 2] {
        let Box3 { min, max } = bounds.grown(MARGIN, 0.0, 0.0);
        [min, max].map(|[x, y, _]| self.local(Vec2::new(x, y)))
    }

    fn local(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.density
    }
}

fn cell(at: f64) -> usize {
    (at as usize).min(CELLS - 1)
}
