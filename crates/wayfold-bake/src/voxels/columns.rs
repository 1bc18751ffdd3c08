//! The solid spans in each column of a tile.
//!
//! Spans closer than the agent's height are one, since no agent fits between them. So the top of
//! every span has headroom, and is a floor if walkable ground lies within a step below it.

use super::Window;
use crate::scene::{Part, Scene};

const END: u32 = u32::MAX;
/// Where surfaces coincide, to within these heights in metres, an obstacle wins over a marked area,
/// that wins over plain ground, and a higher area wins over a lower one.
const OBSTACLE_BIAS: f32 = 0.02;
const MARKED_BIAS: f32 = 0.01;
const AREA_BIAS: f32 = 2e-5;

/// What one triangle, or several, fill of a column.
#[derive(Clone, Copy)]
pub(super) struct Span {
    low: f32,
    top: f32,
    /// The height of the highest floor or obstacle in it, with its bias.
    rank: f32,
    /// That one's height, in the middle of the cell.
    surface: f32,
    part: Part,
    next: u32,
}

impl Span {
    #[inline]
    pub(super) fn new([low, top]: [f32; 2], surface: f32, part: Part) -> Self {
        let rank = match part {
            Part::Floor(0) => surface,
            Part::Floor(area) => surface + MARKED_BIAS + AREA_BIAS * f32::from(area),
            Part::Obstacle => top + OBSTACLE_BIAS,
            Part::Solid => f32::NEG_INFINITY,
        };
        Self { low, top, rank, surface, part, next: END }
    }

    #[inline]
    fn absorb(&mut self, other: &Self) {
        (self.low, self.top) = (self.low.min(other.low), self.top.max(other.top));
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
    pub(crate) area: u8,
}

pub(crate) struct Columns {
    pub(crate) window: Window,
    /// The lowest span of each column. The rest follow upward.
    heads: Vec<u32>,
    spans: Vec<Span>,
    headroom: f32,
    step: f32,
    rise: f32,
}

impl Columns {
    pub(super) fn new(scene: &Scene, window: Window) -> Self {
        let Scene { headroom, step, rise, .. } = *scene;
        let spans = Vec::with_capacity(window.len());
        Self { window, heads: vec![END; window.len()], spans, headroom, step, rise }
    }

    #[inline]
    pub(super) fn add(&mut self, column: usize, mut span: Span) {
        let (mut below, mut at) = (END, self.heads[column]);
        while let Some(old) =
            self.spans.get(at as usize).filter(|old| old.top + self.headroom <= span.low)
        {
            (below, at) = (at, old.next);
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

    #[inline]
    fn spans(&self, column: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.spans.get(self.heads[column] as usize), |span| {
            self.spans.get(span.next as usize)
        })
    }

    /// The column's floors, from the lowest.
    #[inline]
    pub(crate) fn floors(&self, column: usize) -> impl Iterator<Item = Floor> {
        self.spans(column).filter_map(|span| {
            let Part::Floor(area) = span.part else { return None };
            let ceiling =
                self.spans.get(span.next as usize).map_or(f32::INFINITY, |above| above.low);
            // Whatever stands out by more than the ground's own slope is a kerb to step onto.
            let stands_out = span.top - span.surface;
            let height = if stands_out <= self.rise { span.surface } else { span.top };
            (stands_out <= self.step).then_some(Floor { height, ceiling, area })
        })
    }

    /// Whether an agent at `height` would fall if it stepped into `column`.
    pub(crate) fn is_drop(&self, column: usize, height: f32) -> bool {
        !self
            .spans(column)
            .any(|span| span.top >= height - self.step && span.low < height + self.headroom)
    }
}
