//! The solid spans in each column of a tile.
//!
//! Spans closer than the agent's height are one, since no agent fits between them. So the top of
//! every span has headroom, and is a floor if walkable ground lies within a step below it.

use crate::order::{max, min};
use crate::scene::{Part, Scene};
use crate::window::Window;

const END: u32 = u32::MAX;
/// Where surfaces coincide, to within these heights in metres, an obstacle wins over a marked area,
/// that wins over plain ground, and a higher area wins over a lower one.
pub(crate) const OBSTACLE_DEPTH: f32 = 0.02;
const MARKED_BIAS: f32 = 0.01;
const AREA_BIAS: f32 = 2e-5;
/// Of a sheet's two faces, the one that faces up wins.
const DOWNWARD_BIAS: f32 = -1e-3;

/// What one triangle, or several, fill of a column.
#[derive(Clone, Copy)]
pub(super) struct Span {
    low: f32,
    top: f32,
    /// The height of the highest floor or obstacle in it, with its bias.
    rank: f32,
    /// That one's height, in the middle of the cell.
    surface: f32,
    /// As [`Floor::rise`].
    rise: f32,
    part: Part,
    next: u32,
}

impl Span {
    #[inline]
    pub(super) fn new([low, top]: [f32; 2], surface: f32, rise: f32, part: Part) -> Self {
        let rank = match part {
            Part::Floor { area, faces_down } => {
                let marked =
                    if area == 0 { 0.0 } else { MARKED_BIAS + AREA_BIAS * f32::from(area) };
                surface + marked + if faces_down { DOWNWARD_BIAS } else { 0.0 }
            }
            Part::Obstacle => top + OBSTACLE_DEPTH,
            Part::Solid => f32::NEG_INFINITY,
        };
        let rise = if part.is_floor() { rise } else { 0.0 };
        Self { low, top, rank, surface, rise, part, next: END }
    }

    #[inline]
    fn absorb(&mut self, other: &Self) {
        (self.low, self.top) = (min(self.low, other.low), max(self.top, other.top));
        self.rise = max(self.rise, other.rise);
        if other.rank > self.rank {
            (self.rank, self.surface, self.part) = (other.rank, other.surface, other.part);
        }
    }
}

/// A place to stand.
#[derive(Clone, Copy)]
pub(crate) struct Floor {
    pub(crate) height: f32,
    pub(crate) ceiling: f32,
    /// How much the steepest floor in its span rises across the cell.
    pub(crate) rise: f32,
    pub(crate) area: u8,
    /// Whether it faces down, with something below it and nothing above.
    pub(crate) may_be_ceiling: bool,
}

impl Floor {
    /// The height of the opening between this floor and one beside it.
    #[inline]
    pub(crate) fn opening(&self, other: &Self) -> f32 {
        min(self.ceiling, other.ceiling) - max(self.height, other.height)
    }

    /// Whether that one is within a step, once the slope of the two has been allowed for.
    #[inline]
    pub(crate) fn is_within_step(&self, other: &Self, scene: &Scene) -> bool {
        // A cell has the height of the highest floor in it, which can be half a cell further on.
        let by_slope = scene.climb + 1.5 * max(self.rise, other.rise);
        (self.height - other.height).abs() <= min(by_slope, max(scene.step, 2.0 * scene.rise))
    }
}

pub(crate) struct Columns {
    pub(crate) window: Window,
    /// The lowest span of each column. The rest follow upward.
    heads: Vec<u32>,
    spans: Vec<Span>,
    headroom: f32,
    climb: f32,
    step: f32,
    rise: f32,
}

impl Columns {
    pub(super) fn new(scene: &Scene, window: Window) -> Self {
        let Scene { headroom, climb, step, rise, .. } = *scene;
        let spans = Vec::with_capacity(2 * window.len());
        Self { window, heads: vec![END; window.len()], spans, headroom, climb, step, rise }
    }

    #[inline]
    pub(super) fn add(&mut self, column: usize, mut span: Span) {
        let (mut below, mut at) = (END, self.heads[column]);
        while let Some(old) =
            self.spans.get(at as usize).filter(|old| old.top + self.headroom <= span.low)
        {
            (below, at) = (at, old.next);
        }
        // Most spans only add to one that is there already.
        if let Some(old) = self
            .spans
            .get_mut(at as usize)
            .filter(|old| old.low < span.top + self.headroom && span.top <= old.top)
        {
            return old.absorb(&span);
        }
        let mut slot = END;
        while let Some(old) =
            self.spans.get(at as usize).filter(|old| old.low < span.top + self.headroom)
        {
            span.absorb(old);
            (slot, at) = (at, old.next);
        }
        span.next = at;
        if slot == END {
            slot = self.spans.len() as u32;
            self.spans.push(span);
        } else {
            self.spans[slot as usize] = span;
        }
        match self.spans.get_mut(below as usize) {
            Some(below) => below.next = slot,
            None => self.heads[column] = slot,
        }
    }

    /// No fewer than the tile has floors.
    pub(crate) fn span_count(&self) -> usize {
        self.spans.len()
    }

    #[inline]
    fn spans(&self, column: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(self.heads[column] as usize), |span| {
            self.spans.get(span.next as usize)
        })
    }

    /// The column's floors, from the lowest.
    #[inline]
    pub(crate) fn floors(&self, column: usize) -> impl Iterator<Item = Floor> {
        self.spans(column).enumerate().filter_map(|(below, span)| {
            let Part::Floor { area, faces_down } = span.part else { return None };
            let ceiling =
                self.spans.get(span.next as usize).map_or(f32::INFINITY, |above| above.low);
            // Whatever stands out by more than the ground's own slope is a kerb to step onto.
            let (stands_out, most) = (span.top - span.surface, self.climb + span.rise);
            let height = if stands_out <= min(self.rise, most) { span.surface } else { span.top };
            let may_be_ceiling = faces_down && below > 0 && span.next == END;
            (stands_out <= min(self.step, most)).then_some(Floor {
                height,
                ceiling,
                rise: span.rise,
                area,
                may_be_ceiling,
            })
        })
    }

    /// Whether `column` has a wall that ends at `height`.
    pub(crate) fn has_wall_up_to(&self, column: usize, height: f32) -> bool {
        self.spans(column)
            .any(|span| (span.top - height).abs() <= self.step && span.low < height - self.headroom)
    }

    /// Whether an agent at `height` would fall if it stepped into `column`.
    pub(crate) fn is_drop(&self, column: usize, height: f32) -> bool {
        !self
            .spans(column)
            .any(|span| span.top >= height - self.step && span.low < height + self.headroom)
    }
}
