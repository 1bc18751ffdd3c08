//! Where a wide link can be crossed.
//!
//! A crossing goes straight over at one offset along the width, like a thin link. A search is
//! offered some at even steps, and one at each place where the ground under an end changes. So no
//! opening is missed, however narrow it is.

use std::borrow::Cow;

use crate::base::sort::Sort;
use crate::contract::{MapData, Sides};
use crate::geometry::tolerance::{FOOTING, GRAZE, SURFACE, UNDER_ABOVE, UNDER_ASIDE};
use crate::geometry::{Box3, Spot, Vec2};
use crate::{Link, Place, Point, SnapLimits, Up};

/// The most metres between two of the crossings that a search is offered.
pub(crate) const SPACING: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    /// From the link's centre line, in metres.
    pub(crate) offset: f64,
    /// Its two ends, on the map.
    pub(crate) spots: [Spot; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Span {
    ends: [End; 2],
    /// Those that the bare map has, in order.
    crossings: Vec<Crossing>,
}

/// A level segment, and how far from it the floor may be.
#[derive(Clone, Copy, Debug)]
struct End {
    middle: Spot,
    across: Vec2,
    half_width: f64,
    reach: SnapLimits,
}

impl Link {
    /// The two segments that a wide link joins: at `from`, and at `to`. `None` if it is thin, goes
    /// straight up, or has a node for an end.
    pub fn segments(&self, up: Up) -> Option<[[Point; 2]; 2]> {
        Some(End::pair(self, up)?.map(|end| end.tips().map(|tip| up.point(tip))))
    }
}

impl Span {
    /// `None` if `link` has no [segments](Link::segments).
    pub(super) fn new(map: &dyn MapData, link: &Link) -> Option<Self> {
        let ends = End::pair(link, map.up())?
            .map(|end| if link.clearances.is_empty() { end.fitted(map) } else { end.fixed(map) });
        let mut span = Self { ends, crossings: Vec::new() };
        let offsets = offsets(map, &ends).into_iter();
        span.crossings = offsets.filter_map(|offset| span.crossing(map, offset)).collect();
        Some(span)
    }

    pub(crate) fn bare_crossings(&self) -> &[Crossing] {
        &self.crossings
    }

    /// Those of the bare map, and more at the rims of obstacles, which are among `sides`. Some may
    /// be covered.
    pub(crate) fn crossings(
        &self,
        map: &dyn MapData,
        sides: Option<&dyn Sides>,
    ) -> Cow<'_, [Crossing]> {
        let mut crossings = Cow::Borrowed(&self.crossings[..]);
        if let Some(sides) = sides {
            let mut borders = Vec::new();
            self.ends.iter().for_each(|end| end.borders(sides, &mut borders));
            let is_known = |offset: f64| {
                let next = self.crossings.partition_point(|it| it.offset < offset - GRAZE);
                self.crossings.get(next).is_some_and(|it| it.offset <= offset + GRAZE)
            };
            let borders = distinct(borders);
            let middles = borders.windows(2).filter(|it| it[1] - it[0] < SPACING);
            let offsets = borders.iter().copied().chain(middles.map(|it| it[0].midpoint(it[1])));
            for offset in offsets.filter(|&offset| !is_known(offset)) {
                crossings.to_mut().extend(self.crossing(map, offset));
            }
        }
        crossings
    }

    /// `None` if that is past the width, or either end is off the map there.
    pub(crate) fn crossing(&self, map: &dyn MapData, offset: f64) -> Option<Crossing> {
        let [from, to] = &self.ends;
        Some(Crossing { offset, spots: [from.landing(map, offset)?, to.landing(map, offset)?] })
    }

    /// The offset that `plan` is in line with, and how far it is from the line of the nearer end.
    pub(crate) fn measure(&self, plan: Vec2) -> (f64, f64) {
        let [from, to] = self.ends.map(|end| end.local(plan));
        (from.x, from.y.abs().min(to.y.abs()))
    }

    /// Whether a crossing joins these places, at `from` and at `to`. `slack` says how far from a
    /// point of an end a route may take it.
    pub(crate) fn joins(&self, spots: [Spot; 2], slack: impl Fn(Spot) -> f64) -> bool {
        let half_width = self.ends[0].half_width;
        let (mut least, mut most) = (-half_width, half_width);
        self.ends.iter().zip(spots).enumerate().all(|(side, (end, spot))| {
            // Where polygons may hide a hill, a crossing can land well above or below its end.
            let landings = self.crossings.iter().map(|it| it.spots[side].height);
            let is_level_with =
                |height: f64| (spot.height - height).abs() <= end.reach.below + FOOTING;
            if ![end.middle.height].into_iter().chain(landings).any(is_level_with) {
                return false;
            }
            let Vec2 { x: offset, y: off } = end.local(spot.plan);
            let slack = slack(end.at(offset.clamp(-half_width, half_width)));
            let play = off.abs().min(end.reach.aside) + slack;
            (least, most) = (least.max(offset - play), most.min(offset + play));
            off.abs() <= end.reach.aside + slack && least <= most
        })
    }
}

impl End {
    fn pair(link: &Link, up: Up) -> Option<[Self; 2]> {
        let (Place::Point(from), Place::Point(to)) = (&link.from, &link.to) else { return None };
        let middles = [up.spot(*from), up.spot(*to)];
        let step = middles[1].plan - middles[0].plan;
        let (across, half_width) = (step.unit().perpendicular(), link.width / 2.0);
        let end = |middle| Self { middle, across, half_width, reach: SnapLimits::default() };
        (half_width > 0.0 && step.length() > SURFACE).then(|| middles.map(end))
    }

    fn at(&self, offset: f64) -> Spot {
        Spot { plan: self.middle.plan + self.across * offset, ..self.middle }
    }

    fn tips(&self) -> [Spot; 2] {
        [self.at(-self.half_width), self.at(self.half_width)]
    }

    /// `plan` as an offset, and a distance from the segment's line.
    fn local(&self, plan: Vec2) -> Vec2 {
        let step = plan - self.middle.plan;
        Vec2::new(self.across.dot(step), self.across.cross(step))
    }

    /// Keeps it to the floor that it is nearest to, or what overhangs a ledge would land on the
    /// ground below. The strip that the agent's radius trims off a navmesh counts as floor.
    fn fitted(self, map: &dyn MapData) -> Self {
        let landings = offsets(map, &[self]).into_iter();
        let moves = landings.filter_map(|at| Some([self.at(at), self.landing(map, at)?]));
        let length = |[from, to]: &[Spot; 2]| from.distance(*to);
        let Some([from, to]) = moves.min_by(|a, b| length(a).total_cmp(&length(b))) else {
            return self;
        };
        let aside = from.plan.distance(to.plan) + map.trimmed() + UNDER_ASIDE;
        let reach = SnapLimits { aside, below: UNDER_ABOVE, above: UNDER_ABOVE };
        Self { middle: Spot { height: to.height, ..self.middle }, reach, ..self }
    }

    /// Keeps it where its flight was measured. No two floors are within the heights that it reaches.
    fn fixed(self, map: &dyn MapData) -> Self {
        let rise = UNDER_ABOVE.min(map.agent().height / 2.0).max(SURFACE);
        Self { reach: SnapLimits { aside: GRAZE, below: rise, above: rise }, ..self }
    }

    /// It may move along the link to find the floor, but not in from the side.
    fn landing(&self, map: &dyn MapData, offset: f64) -> Option<Spot> {
        let point = (offset.abs() <= self.half_width).then(|| self.at(offset))?;
        let spot = map.snap(point, &self.reach)?;
        let local = self.local(spot.plan);
        ((local.x - offset).abs() <= local.y.abs() + GRAZE).then_some(spot)
    }

    /// Adds the offsets of the polygons' corners that are in reach, and of their sides that cross it.
    fn borders(&self, sides: &dyn Sides, offsets: &mut Vec<f64>) {
        let SnapLimits { aside, below, above } = self.reach;
        sides.sides_within(&Box3::around(self.tips()).grown(aside, below, above), &mut |side| {
            let [a, b] = side.map(|corner| self.local(corner));
            let corner = (a.y.abs() <= aside).then_some(a.x);
            let meeting = (a.y * b.y < 0.0).then(|| a.lerp(b, a.y / (a.y - b.y)).x);
            offsets
                .extend(corner.into_iter().chain(meeting).filter(|it| it.abs() < self.half_width));
        });
    }
}

/// Where to cross between `ends` on the bare map, in order.
fn offsets(map: &dyn MapData, ends: &[End]) -> Vec<f64> {
    let half_width = ends[0].half_width;
    let mut borders = vec![-half_width, half_width];
    // On a border between cells, rounding could put the two ends of a crossing out of line.
    let mut takes_borders = true;
    for end in ends {
        end.borders(map, &mut borders);
        if let Some(shares) = map.cell_borders(end.tips().map(|tip| tip.plan)) {
            borders.extend(shares.into_iter().map(|share| half_width * (2.0 * share - 1.0)));
            takes_borders = false;
        }
    }
    let borders = distinct(borders);
    if borders.len() < 2 {
        return vec![0.0];
    }
    let mut offsets = Vec::from_iter(takes_borders.then_some(borders[0]));
    for pair in borders.windows(2) {
        let parts = ((pair[1] - pair[0]) / (2.0 * SPACING)).ceil() * 2.0;
        let inner = (1..parts as u32).map(|part| f64::from(part) / parts);
        offsets.extend(inner.map(|share| pair[0] + (pair[1] - pair[0]) * share));
        offsets.extend(takes_borders.then_some(pair[1]));
    }
    offsets
}

fn distinct(mut offsets: Vec<f64>) -> Vec<f64> {
    offsets.arrange_by(f64::total_cmp);
    offsets.dedup_by(|next, kept| *next - *kept <= GRAZE);
    offsets
}
