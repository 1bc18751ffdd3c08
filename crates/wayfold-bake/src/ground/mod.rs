//! The triangles of one tile that an agent can stand on, for what must be measured exactly.
//!
//! Voxels say which triangles matter, and the triangles say where and how much. Positions here are in
//! metres, from the corner of the tile's own cells.

mod bevels;
mod rims;

pub(crate) use rims::Rim;

use wayfold::Point;

use crate::boxes::{self, Boxes};
use crate::convex::{self, Outline, Plane};
use crate::geometry::{self, Position};
use crate::order::{max, min};
use crate::plan::{cell_of, lerp, where_positive};
use crate::scene::Scene;
use crate::tiles::Tile;
use crate::voxels::Floor;
use crate::window::Window;

/// How many cells past its own a tile must see.
pub(crate) const MARGIN: i64 = 3;
/// How far a voxel's height can be below the floor that it stands for.
const VOXEL_SLACK: f64 = 0.02;
/// Ground that rises less for a metre is level: half a degree.
pub(crate) const LEVEL: f64 = 0.0087;

/// The part of a triangle of floor that is in or near the tile.
pub(crate) struct Facet {
    /// Anticlockwise.
    pub(crate) outline: Outline,
    pub(crate) plane: Plane,
    /// Whether it is too short for a slope, and only rounds off a step.
    pub(crate) is_bevel: bool,
    triangle: u32,
}

/// The ranges of heights in which a floor and its ceiling are looked for.
pub(crate) struct Wanted {
    pub(crate) floor: [f64; 2],
    pub(crate) ceiling: [f64; 2],
}

impl Wanted {
    pub(crate) fn floor(floor: [f64; 2]) -> Self {
        Self { floor, ceiling: [f64::NEG_INFINITY, f64::INFINITY] }
    }

    #[inline]
    pub(crate) fn is_met_by(&self, floor: &Floor) -> bool {
        let is_within = |height: f32, [low, high]: [f64; 2]| (low..=high).contains(&height.into());
        is_within(floor.height, self.floor) && is_within(floor.ceiling, self.ceiling)
    }
}

/// Whether a column of the tile's window has such a floor, which the map may keep.
pub(crate) type Footing<'a> = &'a dyn Fn(usize, &Wanted) -> bool;

pub(crate) struct Ground<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) tile: &'a Tile,
    footing: Footing<'a>,
    /// Some may be partly or wholly buried under others.
    pub(crate) facets: Vec<Facet>,
    boxes: Boxes,
    /// The upper edges of bevels that are only the tips of triangles. The upper floor is on the left.
    brinks: Vec<[Position; 2]>,
}

impl<'a> Ground<'a> {
    pub(crate) fn new(scene: &'a Scene<'a>, tile: &'a Tile, footing: Footing<'a>) -> Self {
        let (facets, brinks) = Default::default();
        let mut ground = Self { scene, tile, footing, facets, boxes: Boxes::new(&[]), brinks };
        let floors = tile.triangles.iter().filter(|&&it| scene.parts[it as usize].is_floor());
        ground.facets = floors.filter_map(|&triangle| ground.facet(triangle)).collect();
        let extent = |facet: &Facet| boxes::around(&facet.outline, 0.0, [0.0; 2]);
        ground.boxes = Boxes::new(&Vec::from_iter(ground.facets.iter().map(extent)));
        ground.find_bevels();
        ground
    }

    pub(crate) fn corners(&self, triangle: u32) -> [Position; 3] {
        let ([left, bottom], cell) = (self.tile.core.first, self.scene.settings.cell);
        let corners = self.scene.mesh.corners(triangle as usize);
        corners.map(|[x, y, height]| [(x - left as f64) * cell, (y - bottom as f64) * cell, height])
    }

    /// A position in the level's own axes.
    pub(crate) fn point(&self, [x, y, height]: Position) -> Point {
        let ([left, bottom], cell) = (self.tile.core.first, self.scene.settings.cell);
        self.scene.point([left as f64 + x / cell, bottom as f64 + y / cell, height])
    }

    /// The opposite of [`point`](Self::point).
    pub(crate) fn position(&self, point: Point) -> Position {
        let (Scene { up, base, settings, .. }, [left, bottom]) = (self.scene, self.tile.core.first);
        let ([x, y], cell) = (up.plan(point), settings.cell);
        [x - left as f64 * cell, y - bottom as f64 * cell, up.height(point) - base]
    }

    /// The part of `outline` that is within `margin` cells of the tile's own.
    pub(crate) fn within_tile(&self, mut outline: Outline, margin: i64) -> Outline {
        for (axis, size) in self.tile.core.size.into_iter().enumerate() {
            let range =
                [-margin, size as i64 + margin].map(|it| it as f64 * self.scene.settings.cell);
            convex::clip_axis(&mut outline, axis, range);
        }
        outline
    }

    /// The facets that may come within `aside` of `points`, and within `reach` below and above.
    pub(crate) fn near(
        &self,
        points: &[Position],
        aside: f64,
        reach: [f64; 2],
    ) -> impl Iterator<Item = &Facet> + use<'_> {
        let found = self.boxes.overlapping(&boxes::around(points, aside, reach));
        found.into_iter().map(|at| &self.facets[at])
    }

    /// Whether any column within `reach` cells of `outline` has such a floor.
    pub(crate) fn has_floor(&self, outline: &[Position], reach: f64, wanted: &Wanted) -> bool {
        let (Tile { core, window, .. }, cell) = (self.tile, self.scene.settings.cell);
        let cells = |window: &Window, axis: usize, [low, high]: [f64; 2]| {
            let ends = [low / cell - reach, high / cell + reach];
            window.clamp(axis, ends.map(|at| cell_of(at).saturating_add(core.first[axis])))
        };
        let [low, high] = boxes::around(outline, 0.0, [0.0; 2]);
        cells(window, 1, [low[1], high[1]]).any(|row| {
            let bottom = ((row - core.first[1]) as f64 - reach) * cell;
            let (top, mut across) = (bottom + (1.0 + 2.0 * reach) * cell, [high[0], low[0]]);
            for [from, to] in convex::sides(outline) {
                let above = where_positive([0.0, 1.0], from[1] - bottom, to[1] - bottom);
                let [start, end] = where_positive(above, top - from[1], top - to[1]);
                if start <= end {
                    let [a, b] = [start, end].map(|share| lerp(from, to, share)[0]);
                    across = [min(across[0], min(a, b)), max(across[1], max(a, b))];
                }
            }
            cells(window, 0, across).any(|x| (self.footing)(window.column([x, row]), wanted))
        })
    }

    fn facet(&self, triangle: u32) -> Option<Facet> {
        let mut corners = self.corners(triangle);
        if geometry::normal(corners)[2] < 0.0 {
            corners.reverse();
        }
        let outline = self.within_tile(corners.to_vec(), MARGIN);
        // A cell has the height of the highest of the short treads in it.
        let reach = [VOXEL_SLACK, f64::from(self.scene.headroom) / 2.0];
        let heights = boxes::around(&outline, 0.0, reach).map(|corner| corner[2]);
        (convex::area(&outline) > 1e-9 && self.has_floor(&outline, 0.0, &Wanted::floor(heights)))
            .then(|| Facet { outline, plane: Plane::of(corners), is_bevel: false, triangle })
    }
}
