//! Lines across a convex region, as points and the segments between them, none of which cross.
//!
//! Points within a tolerance of each other become one, and a line bends to pass through each point
//! within that tolerance of it. So outlines that nearly meet do meet, and leave no slivers. A leaf
//! has so few lines that every pair is tried.

use super::rect::Rect;
use crate::base::sort::Sort;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Vec2, crossing, sides};

pub(super) struct Arrangement {
    /// The rim's come first.
    pub(super) points: Vec<Vec2>,
    pub(super) segments: Vec<[usize; 2]>,
}

impl Arrangement {
    /// `rim` is the region with `corners`, and already has a point wherever a line meets it.
    pub(super) fn new(corners: &[Vec2], rim: &[Vec2], lines: &[[Vec2; 2]], tolerance: f64) -> Self {
        let borders = Vec::from_iter(sides(corners).map(|[a, b]| (a, (b - a).unit())));
        let mut points = Vec::with_capacity(rim.len() + 2 * lines.len());
        points.extend_from_slice(rim);
        let mut add = |point: Vec2, depth: f64| {
            if borders.iter().all(|&(a, along)| along.cross(point - a) > depth)
                && points
                    .iter()
                    .rev()
                    .all(|&it| (it - point).length_squared() > tolerance * tolerance)
            {
                points.push(point);
            }
        };
        for (at, &[a, b]) in lines.iter().enumerate() {
            if at == 0 || lines[at - 1][1] != a {
                add(a, FLUSH / 2.0);
            }
            add(b, FLUSH / 2.0);
        }
        let boxes =
            Vec::from_iter(lines.iter().map(|&it| Rect::of_line(it).grown(2.0 * tolerance)));
        for (at, (&line @ [a, b], bounds)) in lines.iter().zip(&boxes).enumerate() {
            for (&other, others) in lines[at + 1..].iter().zip(&boxes[at + 1..]) {
                if bounds.overlaps(others)
                    && b != other[0]
                    && a != other[1]
                    && let Some(share) = crossing(line, other)
                {
                    add(a.lerp(b, share), FLUSH / 64.0);
                }
            }
        }

        let (mut segments, mut near) = (Vec::with_capacity(2 * lines.len()), Vec::new());
        for (&[a, b], bounds) in lines.iter().zip(&boxes) {
            near.clear();
            for (at, &point) in points.iter().enumerate() {
                if bounds.overlaps(&Rect::at(point)) {
                    let share = point.share_along(a, b);
                    let gap = (a.lerp(b, share.clamp(0.0, 1.0)) - point).length_squared();
                    near.extend((gap <= 4.0 * tolerance * tolerance).then_some((share, at)));
                }
            }
            near.arrange_by(|one: &(f64, usize), other| one.0.total_cmp(&other.0));
            segments.extend(near.windows(2).map(|pair| [pair[0].1, pair[1].1]));
        }
        Self { points, segments }
    }
}
