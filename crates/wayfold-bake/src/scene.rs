//! A level made ready for voxels: positions counted in cells, and each triangle's part decided.
//!
//! Cells are counted from the world's origin, so walls at round coordinates fall on cell borders,
//! and moving one end of a level changes nothing at the other.

use wayfold::{AgentSize, BakeSettings, Point, Up};

use crate::solids::{self, Shells};
use crate::{BakeOptions, Level};

/// Heights are `f32`. Beyond this they are counted from the level's lowest point, not from zero.
const FAR_HEIGHT: f64 = 1024.0;
/// What a step may exceed a limit by, in metres, so that one of exactly the limit passes in `f32`.
const ROUNDING: f64 = 1e-3;
/// With less of its gentle ground facing up than this, a level is taken to be wound backwards.
const BACKWARDS_SHARE: f64 = 0.02;

/// Cells along the two plan axes, then metres above [`Scene::base`].
pub(crate) type Position = [f64; 3];

/// What a triangle is to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Gentle and facing up, with this area.
    Floor(u8),
    /// In the way, unless it is low enough to step onto.
    Solid,
    /// In the way, however low.
    Obstacle,
}

pub(crate) struct Scene<'a> {
    pub(crate) settings: BakeSettings,
    pub(crate) up: Up,
    pub(crate) base: f64,
    pub(crate) positions: Vec<Position>,
    pub(crate) parts: Vec<Part>,
    pub(crate) shells: Shells,
    /// The greatest rise, in metres, of walkable ground across one cell.
    pub(crate) rise: f32,
    /// The greatest difference in height between neighbouring floors.
    pub(crate) step: f32,
    pub(crate) headroom: f32,
    indices: &'a [[u32; 3]],
    /// Whether corners are taken in reverse, so that those of a floor go anticlockwise in plan.
    is_reversed: bool,
}

impl<'a> Scene<'a> {
    pub(crate) fn new(
        level: &'a Level,
        options: &BakeOptions,
        settings: BakeSettings,
        notes: &mut Vec<String>,
    ) -> Self {
        let (up, scale) = (options.up, options.scale);
        let vertices = &level.triangles.vertices;
        let lowest =
            vertices.iter().map(|&point| up.height(point) * scale).fold(f64::INFINITY, f64::min);
        let base = if lowest.abs() > FAR_HEIGHT { lowest.floor() } else { 0.0 };
        let position = |&point: &Point| {
            let [x, y] = up.plan(point).map(|at| at * scale / settings.cell);
            [x, y, up.height(point) * scale - base]
        };
        let rise = settings.cell * libm::tan(settings.slope.to_radians()) + ROUNDING;
        // Floors can only be told apart if a step is less than the headroom.
        let step = (settings.climb + ROUNDING).max(rise).min(settings.height - 2.0 * ROUNDING);
        let mut scene = Self {
            settings,
            up,
            base,
            positions: vertices.iter().map(position).collect(),
            parts: Vec::new(),
            shells: Shells::default(),
            rise: rise as f32,
            step: step as f32,
            headroom: (settings.height - ROUNDING) as f32,
            indices: &level.triangles.indices,
            // Seen along -Y, the plan axes x and z make a clockwise pair.
            is_reversed: up == Up::Y,
        };
        if scene.is_wound_backwards() {
            scene.is_reversed ^= true;
            notes.push(
                "nearly all level ground faces down, so every triangle was turned over".to_owned(),
            );
        }
        scene.parts = (0..scene.len()).map(|triangle| scene.part_of(level, triangle)).collect();
        if !options.hollow_solids {
            scene.shells = solids::find(&scene);
        }
        scene
    }

    pub(crate) fn len(&self) -> usize {
        self.indices.len()
    }

    pub(crate) fn vertices(&self, triangle: usize) -> [u32; 3] {
        let [a, b, c] = self.indices[triangle];
        if self.is_reversed { [a, c, b] } else { [a, b, c] }
    }

    #[inline]
    pub(crate) fn corners(&self, triangle: usize) -> [Position; 3] {
        self.vertices(triangle).map(|vertex| self.positions[vertex as usize])
    }

    /// The way that the triangle faces, as long as twice its area in square metres.
    pub(crate) fn normal(&self, triangle: usize) -> [f64; 3] {
        let ([x, y, up], cell) = (normal(self.corners(triangle)), self.settings.cell);
        [x * cell, y * cell, up * cell * cell]
    }

    /// Whether ground with this normal is within the slope, whichever way it faces.
    pub(crate) fn is_gentle(&self, [x, y, up]: [f64; 3]) -> bool {
        let steepest = f64::from(self.rise) / self.settings.cell;
        up != 0.0 && x * x + y * y <= steepest * steepest * up * up
    }

    /// Whether the agent gets between two places side by side, each a floor and its ceiling.
    #[inline]
    pub(crate) fn can_step(&self, one: [f32; 2], other: [f32; 2]) -> bool {
        (one[0] - other[0]).abs() <= self.step
            && one[1].min(other[1]) - one[0].max(other[0]) >= self.headroom
    }

    pub(crate) fn agent(&self) -> AgentSize {
        let mut agent = AgentSize::default();
        (agent.radius, agent.height) = (self.settings.radius, self.settings.height);
        agent
    }

    /// A position in the level's own axes, in metres.
    pub(crate) fn point(&self, [x, y, height]: Position) -> Point {
        // Heights lose the digits that `f32` made up, so that a floor at 1.8 is at 1.8.
        let height = ((height + self.base) * 1e5).round() / 1e5;
        let [x, y] = [x, y].map(|cells| cells / (1.0 / self.settings.cell));
        if self.up == Up::Y { [x, height, y] } else { [x, y, height] }
    }

    fn is_wound_backwards(&self) -> bool {
        let gentle =
            (0..self.len()).map(|triangle| self.normal(triangle)).filter(|&it| self.is_gentle(it));
        let (up, all) =
            gentle.fold((0.0, 0.0), |(up, all), [_, _, z]| (up + z.max(0.0), all + z.abs()));
        up < BACKWARDS_SHARE * all
    }

    fn part_of(&self, level: &Level, triangle: usize) -> Part {
        let normal = self.normal(triangle);
        if level.obstacle_only.get(triangle) == Some(&true) {
            Part::Obstacle
        } else if normal[2] > 0.0 && self.is_gentle(normal) {
            Part::Floor(level.triangles.areas.get(triangle).copied().unwrap_or(0))
        } else {
            Part::Solid
        }
    }
}

/// `(b - a) × (c - a)`.
#[inline]
pub(crate) fn normal([a, b, c]: [Position; 3]) -> [f64; 3] {
    let [u, v] = [b, c].map(|corner| [0, 1, 2].map(|axis| corner[axis] - a[axis]));
    [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]]
}

/// The least and the greatest of each coordinate.
pub(crate) fn extent(positions: impl IntoIterator<Item = Position>) -> [Position; 2] {
    positions.into_iter().fold([[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]], |[low, high], at| {
        [
            [0, 1, 2].map(|axis| low[axis].min(at[axis])),
            [0, 1, 2].map(|axis| high[axis].max(at[axis])),
        ]
    })
}
