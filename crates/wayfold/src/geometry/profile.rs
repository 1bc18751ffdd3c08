//! Keeping only the points at which a route changes its slope.
//!
//! From the last point kept, each later point narrows the range of slopes that pass close to it.
//! When a new point falls outside that range, the one before it is kept. So however gently the
//! ground curves, the route stays within [`SURFACE`] of it.

use crate::geometry::Spot;
use crate::geometry::tolerance::{STRAIGHT, SURFACE};

#[derive(Default)]
pub(crate) struct Profile {
    points: Vec<Spot>,
    /// The latest point, if it is not yet known to be needed.
    pending: Option<Spot>,
    /// The least and greatest slope from the last point kept that suit the points since.
    slopes: [f64; 2],
}

impl Profile {
    pub(crate) fn begin(&mut self, start: Spot) {
        self.points.clear();
        self.points.push(start);
        self.pending = None;
    }

    pub(crate) fn points(&self) -> &[Spot] {
        &self.points
    }

    /// Goes back to when it had `count` points, and none pending.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.points.truncate(count);
        self.pending = None;
    }

    /// Adds a point that is straight on, in plan view, from the last one that was fixed.
    #[inline]
    pub(crate) fn add(&mut self, spot: Spot) {
        let latest = self.pending.unwrap_or(self.anchor());
        if (spot.plan - latest.plan).length_squared() <= STRAIGHT * STRAIGHT {
            if (spot.height - latest.height).abs() > SURFACE {
                self.fix();
                self.points.push(spot);
            }
            return;
        }
        let (mut run, mut rise) = self.offset(spot);
        if self.pending.is_some() && !(self.slopes[0] * run..=self.slopes[1] * run).contains(&rise)
        {
            self.fix();
            (run, rise) = self.offset(spot);
        }
        let [least, greatest] = [rise - SURFACE, rise + SURFACE].map(|rise| rise / run);
        self.slopes = match self.pending.replace(spot) {
            Some(_) => [self.slopes[0].max(least), self.slopes[1].min(greatest)],
            None => [least, greatest],
        };
    }

    /// Keeps the latest point.
    #[inline]
    pub(crate) fn fix(&mut self) {
        self.points.extend(self.pending.take());
    }

    /// Adds and keeps a point that the ground does not lead to.
    pub(crate) fn jump(&mut self, to: Spot) {
        self.fix();
        self.points.push(to);
    }

    /// Adds and keeps exactly this point.
    pub(crate) fn end_at(&mut self, end: Spot) {
        self.add(end);
        if self.pending.take().is_some() || self.anchor().plan != end.plan {
            self.points.push(end);
        }
    }

    fn anchor(&self) -> Spot {
        self.points[self.points.len() - 1]
    }

    fn offset(&self, spot: Spot) -> (f64, f64) {
        (spot.plan.distance(self.anchor().plan), spot.height - self.anchor().height)
    }
}
