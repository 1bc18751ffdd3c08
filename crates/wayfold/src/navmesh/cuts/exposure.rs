//! Whether an obstacle makes any difference to a region, beside others that are there.
//!
//! The region is split along each one's lines in turn, as in a binary space partition, and only
//! what the one covers and the others do not is followed. So a heap costs what shows of it.

use std::sync::Arc;

use super::footprint::Occupant;
use super::rect::Rect;
use super::region::Region;
use crate::geometry::tolerance::FLUSH;
use crate::geometry::{Box3, Vec2, sides};
use crate::navmesh::NavMesh;

/// What shows by less than this is hidden. Cutting closes far wider gaps.
const HAIR: f64 = FLUSH / 64.0;
/// A share of a coordinate that is mere rounding.
const ROUNDING: f64 = 32.0 * f64::EPSILON;
/// An outline with more lines than this in a region is not worth trying until that is halved.
pub(super) const MOST_LINES: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Exposure {
    /// A point was found where it does.
    Shows,
    /// There is no such point, so it is hidden too by any others that cover as much.
    Hidden,
    /// It may show by a hair.
    NearlyHidden,
}

/// An occupant in one region.
pub(super) struct Part {
    pub(super) occupant: Arc<Occupant>,
    /// Those of its lines that may meet the region.
    pub(super) lines: Vec<[Vec2; 2]>,
    /// Round those lines.
    pub(super) bounds: Rect,
}

impl Part {
    pub(super) fn new(occupant: &Arc<Occupant>, region: &Rect) -> Self {
        let (mut lines, mut bounds) = (Vec::new(), Rect::of(&Box3::EMPTY));
        occupant.lines().filter(|&line| region.meets(line)).for_each(|line| {
            lines.push(line);
            bounds = bounds.with(line[0]).with(line[1]);
        });
        Self { occupant: Arc::clone(occupant), lines, bounds }
    }

    /// Whether it covers any of `region` that `others` do not block, or mark as highly.
    pub(super) fn exposure<'a>(
        &'a self,
        others: impl Iterator<Item = &'a Self> + Clone,
        region: &Region,
        navmesh: &NavMesh,
    ) -> Exposure {
        let own = &self.occupant.footprint;
        let others = others.filter(|other| {
            let other = &other.occupant.footprint;
            other.area.is_none_or(|area| own.area.is_some_and(|own| own <= area))
                && other.bounds.overlaps(&own.bounds)
        });
        let covers = |part: &Self, point| {
            part.occupant.footprint.covers(region.polygon, navmesh.spot(region.polygon, point))
        };
        let shows_at = |point| covers(self, point) && !others.clone().any(|it| covers(it, point));
        // Most show right inside their first sides.
        let inside = |&[a, b]: &[Vec2; 2]| {
            [0.03, 0.97].map(|it| a.lerp(b, it) + (b - a).perpendicular() * 0.001)
        };
        let mut samples =
            self.lines.iter().take(4).flat_map(inside).filter(|&it| region.holds(it)).take(3);
        if self.lines.len() > MOST_LINES || samples.any(shows_at) {
            return Exposure::Shows;
        }

        // Each fragment comes with the part that is to split it next, and that part's next line.
        let parts = Vec::from_iter([self].into_iter().chain(others.clone()));
        let (mut fragments, mut exposure) =
            (vec![(region.corners.clone(), 0, 0)], Exposure::Hidden);
        while let Some((mut fragment, turn, first_line)) = fragments.pop() {
            for (at, &line) in parts[turn].lines.iter().enumerate().skip(first_line) {
                if let Some([left, right]) = split(&fragment, line, &mut exposure) {
                    fragments.push((right, turn, at + 1));
                    fragment = left;
                }
            }
            let first = fragment[0];
            let sum = fragment.iter().fold(Vec2::default(), |sum, &it| sum + (it - first));
            let middle = first + sum * (1.0 / fragment.len() as f64);
            if covers(parts[turn], middle) != (turn == 0) {
                continue;
            } else if turn + 1 < parts.len() {
                fragments.push((fragment, turn + 1, 0));
            } else if shows_at(middle) {
                return Exposure::Shows;
            }
        }
        exposure
    }
}

/// What is left and right of `line` in a convex fragment, if it takes off more than a hair.
fn split(
    fragment: &[Vec2],
    line @ [a, b]: [Vec2; 2],
    exposure: &mut Exposure,
) -> Option<[Vec<Vec2>; 2]> {
    let depth = |point: Vec2| (b - a).cross(point - a);
    let (mut most, mut least) = (0.0, 0.0);
    for depth in fragment.iter().map(|&corner| depth(corner)) {
        most = if depth > most { depth } else { most };
        least = if depth < least { depth } else { least };
    }
    if most == 0.0 || least == 0.0 {
        return None;
    }
    let width = f64::min(most, -least) / a.distance(b);
    if width <= HAIR {
        if width > ROUNDING * (fragment[0].x.abs() + fragment[0].y.abs() + 1.0) {
            *exposure = Exposure::NearlyHidden;
        }
        return None;
    }
    if !Rect::around(fragment).overlaps(&Rect::of_line(line)) {
        return None;
    }
    let mut halves = [(); 2].map(|()| Vec::with_capacity(fragment.len() + 1));
    for [from, to] in sides(fragment) {
        let (here, there) = (depth(from), depth(to));
        halves[usize::from(here < 0.0)].push(from);
        if (here < 0.0) != (there < 0.0) {
            let crossing = from.lerp(to, here / (here - there));
            halves.iter_mut().for_each(|half| half.push(crossing));
        }
    }
    Some(halves)
}
