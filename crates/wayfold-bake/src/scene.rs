//! A level made ready for voxels: positions counted in cells, and each triangle's part decided.
//!
//! Cells are counted from the world's origin, so walls at round coordinates fall on cell borders,
//! and moving one end of a level changes nothing at the other.

use wayfold::{AgentSize, BakeSettings, Point, Up};

use crate::geometry::{Position, dot};
use crate::mesh::{Frame, Mesh};
use crate::solids::{self, Shells};
use crate::topology::{Edges, Side};
use crate::{BakeOptions, Level, Message};

/// Heights are `f32`. Beyond this they are counted from the level's lowest point, not from zero.
pub(crate) const FAR_HEIGHT: f64 = 1024.0;
/// What a step may exceed a limit by, in metres, so that one of exactly the limit passes in `f32`.
const ROUNDING: f64 = 1e-3;
/// The most that an upright face leans, as a sine.
const PLUMB: f64 = 0.01;
/// With less of its gentle ground facing up than this, a level is taken to be wound backwards.
const BACKWARDS_SHARE: f64 = 0.02;

/// What a triangle is to the agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Gentle, and not the underside of a solid. Models are often wound wrongly, so it may face down.
    Floor { area: u8, faces_down: bool },
    /// In the way, unless it is low enough to step onto.
    Solid,
    /// In the way, however low.
    Obstacle,
}

impl Part {
    #[inline]
    pub(crate) fn is_floor(self) -> bool {
        matches!(self, Self::Floor { .. })
    }
}

pub(crate) struct Scene<'a> {
    pub(crate) settings: BakeSettings,
    pub(crate) up: Up,
    pub(crate) base: f64,
    pub(crate) mesh: Mesh<'a>,
    pub(crate) parts: Vec<Part>,
    pub(crate) shells: Shells,
    /// For each triangle of floor, a bit for each side that is no ledge: another goes on from there,
    /// or a wall stands on it.
    pub(crate) inner_sides: Vec<u8>,
    /// The greatest rise, in metres, of walkable ground across one cell.
    pub(crate) rise: f32,
    /// The highest step.
    pub(crate) climb: f32,
    /// The greatest difference in height between neighbouring floors, by a step or by a slope.
    pub(crate) step: f32,
    pub(crate) headroom: f32,
}

/// Given the sum of [`Scene::facing`] over a level.
pub(crate) fn is_wound_backwards([up, all]: [f64; 2]) -> bool {
    up < BACKWARDS_SHARE * all
}

impl<'a> Scene<'a> {
    pub(crate) fn new(
        level: &'a Level,
        options: &BakeOptions,
        settings: BakeSettings,
        notes: &mut Vec<Message>,
    ) -> Self {
        let (up, scale) = (options.up, options.scale);
        let heights = level.triangles.vertices.iter().map(|&point| up.height(point) * scale);
        let lowest = heights.fold(f64::INFINITY, f64::min);
        let base = if lowest.abs() > FAR_HEIGHT { lowest.floor() } else { 0.0 };
        let frame = Frame { up, scale, base, cell: settings.cell, is_turned_over: false };
        let mut scene = Self::bare(frame.mesh(&level.triangles), frame, settings);
        let facing = (0..scene.mesh.len()).map(|triangle| scene.facing(triangle));
        if is_wound_backwards(facing.fold([0.0; 2], |sum, it| [sum[0] + it[0], sum[1] + it[1]])) {
            scene.mesh.is_reversed ^= true;
            notes.push(
                "nearly all level ground faces down, so every triangle was turned over".into(),
            );
        }
        let edges = Edges::new(&scene.mesh);
        if !options.hollow_solids {
            scene.shells = solids::find(&scene.mesh, &edges, scene.headroom);
        }
        scene.sorted(level, &edges)
    }

    /// With no shells, and no triangle's part decided.
    pub(crate) fn bare(mesh: Mesh<'a>, frame: Frame, settings: BakeSettings) -> Self {
        let rise = settings.cell * libm::tan(settings.slope.to_radians()) + ROUNDING;
        // Floors can only be told apart if a step is less than the headroom.
        let step = (settings.climb + ROUNDING).max(rise).min(settings.height - 2.0 * ROUNDING);
        Self {
            settings,
            up: frame.up,
            base: frame.base,
            mesh,
            parts: Vec::new(),
            shells: Shells::default(),
            inner_sides: Vec::new(),
            rise: rise as f32,
            climb: step.min(settings.climb + ROUNDING) as f32,
            step: step as f32,
            headroom: (settings.height - ROUNDING) as f32,
        }
    }

    /// With each triangle's part decided. It must have its shells.
    pub(crate) fn sorted(mut self, level: &Level, edges: &Edges) -> Self {
        self.parts = (0..self.mesh.len()).map(|triangle| self.part_of(level, triangle)).collect();
        self.inner_sides = self.find_inner_sides(edges);
        self
    }

    /// Whether ground with this normal is within the slope, whichever way it faces.
    pub(crate) fn is_gentle(&self, [x, y, up]: [f64; 3]) -> bool {
        let steepest = f64::from(self.rise) / self.settings.cell;
        up != 0.0 && x * x + y * y <= steepest * steepest * up * up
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

    /// Twice a triangle's gentle ground that faces up, and that faces either way.
    pub(crate) fn facing(&self, triangle: usize) -> [f64; 2] {
        let normal = self.mesh.normal(triangle);
        if self.is_gentle(normal) { [normal[2].max(0.0), normal[2].abs()] } else { [0.0; 2] }
    }

    fn part_of(&self, level: &Level, triangle: usize) -> Part {
        let normal = self.mesh.normal(triangle);
        let faces_down = normal[2] < 0.0;
        if level.obstacle_only.get(triangle) == Some(&true) {
            Part::Obstacle
        } else if self.is_gentle(normal) && !(faces_down && self.shells.faces_out(triangle)) {
            let area = level.triangles.areas.get(triangle).copied().unwrap_or(0);
            Part::Floor { area, faces_down }
        } else {
            Part::Solid
        }
    }

    fn find_inner_sides(&self, edges: &Edges) -> Vec<u8> {
        let mut inner = vec![0; self.mesh.len()];
        for edge in edges.list() {
            let floors =
                || edge.iter().filter(|side| self.parts[side.triangle as usize].is_floor());
            let is_left = |side: &Side| side.axis(&self.mesh)[2] > 0.0;
            if (floors().any(is_left) && !floors().all(is_left))
                || (floors().next().is_some() && edge.iter().any(|side| self.is_foot_of_wall(side)))
            {
                floors().for_each(|side| inner[side.triangle as usize] |= 1 << side.corner);
            }
        }
        inner
    }

    /// Whether the side's triangle goes straight up from it, by more than a step.
    fn is_foot_of_wall(&self, side: &Side) -> bool {
        let (corners, at) = (self.mesh.corners(side.triangle as usize), usize::from(side.corner));
        let [from, to, apex] = [0, 1, 2].map(|by| corners[(at + by) % 3][2]);
        let normal = self.mesh.normal(side.triangle as usize);
        apex - from.max(to) > self.step.into()
            && normal[2] * normal[2] <= PLUMB * PLUMB * dot(normal, normal)
    }
}
