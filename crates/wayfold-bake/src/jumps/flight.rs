//! The room that a flight takes, and what is in its way.
//!
//! The agent goes out level until it is over its landing, and then straight down. That is two boxes
//! as long as the ledge, so what a triangle has in them blocks one stretch of it. The agent's own disc at
//! each end is left to the navmesh.

use wayfold::limits::MAX_CLEARANCES;
use wayfold::{Clearance, LinkKind};

use super::body::ROUNDING;
use super::site::Site;
use crate::boxes::Extent;
use crate::convex::{self, Outline};
use crate::geometry::{self, Position};
use crate::scene::Part;
use crate::sort::sort_by;
use crate::voxels::OBSTACLE_DEPTH;

/// How much wider each radius that is tried is than the last, and how much taller each height, in metres.
const WIDER: f64 = 1.2;
const TALLER: f64 = 0.25;
/// The most heights that are tried for one radius.
const MOST_HEIGHTS: usize = 6;

/// In the frame of a ledge.
#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub(super) kind: LinkKind,
    /// How far out it starts and lands.
    pub(super) ends: [f64; 2],
    /// The ledge's rise for a metre.
    pub(super) tilt: f64,
    /// The lowest floor that it leaves and the highest that it passes, each less that rise.
    pub(super) level: [f64; 2],
    /// The lowest and the highest floor that it lands on.
    pub(super) landing: [f64; 2],
}

impl Flight {
    /// The stretches of the ledge, between two distances along it, at which something is in the way of
    /// an agent of this size. They are not grown by its radius.
    pub(super) fn blocked(&self, site: &Site, size: [f64; 2], along: [f64; 2]) -> Vec<[f64; 2]> {
        let mut stretches = Vec::new();
        self.meet(site, size, along, &mut |part| {
            stretches.push(geometry::extent(part.iter().copied()).map(|corner| corner[0]));
        });
        stretches
    }

    /// The room for each size of agent, on a link between two distances along the ledge.
    pub(super) fn clearances(&self, site: &Site, link: [f64; 2]) -> Vec<Clearance> {
        let (body, middle) = (site.body, link[0].midpoint(link[1]));
        // The map's own agent is known to fit.
        let own = [link[0] - body.radius, link[1] + body.radius];
        let mut found = vec![Clearance::new(body.radius, body.height, own)];
        let mut radius = Some(body.radius);
        while let Some(tried) = radius {
            let (mut height, mut served) = (body.height, body.widest);
            for _ in 0..MOST_HEIGHTS {
                let Some(room) = self.room(site, [tried, height], link) else { break };
                found.push(room);
                served = served.min(room.radius);
                if room.height >= body.tallest {
                    break;
                }
                height = (room.height + TALLER).min(body.tallest);
            }
            let has_room = found.last().is_some_and(|last| last.radius >= tried);
            radius = (has_room && served < body.widest)
                .then(|| (WIDER * served.max(tried)).min(body.widest));
        }
        let down = |metres: f64| (metres * 1e3 + 1e-3).floor() / 1e3;
        let mut kept: Vec<Clearance> = Vec::new();
        for Clearance { radius, height, between: [from, to], .. } in found {
            let between = [-down(middle - from), down(to - middle)];
            let next = Clearance::new(down(radius), down(height), between);
            if !kept.iter().any(|it| holds(it, &next)) {
                kept.retain(|it| !holds(&next, it));
                kept.push(next);
            }
        }
        kept.truncate(MAX_CLEARANCES);
        kept
    }

    /// The stretch in which an agent of this size can use most of `link`, with the greatest size that
    /// fits there.
    fn room(&self, site: &Site, size @ [radius, _]: [f64; 2], link: [f64; 2]) -> Option<Clearance> {
        let body = site.body;
        let all = [link[0] - body.widest, link[1] + body.widest];
        let mut blocked = self.blocked(site, size, all);
        sort_by(&mut blocked, |a, b| a[0].total_cmp(&b[0]));
        let (mut best, mut reached) = ((0.0, None), all[0]);
        for [from, to] in blocked.into_iter().chain([[all[1]; 2]]) {
            let usable = (from - radius).min(link[1]) - (reached + radius).max(link[0]);
            if usable > best.0 {
                best = (usable, Some([reached, from]));
            }
            reached = reached.max(to);
        }
        let between = best.1?;
        let inside = [between[0] + 1e-6, between[1] - 1e-6];

        let mut height = body.tallest;
        self.meet(site, [radius, height], inside, &mut |part| {
            height = part.iter().fold(height, |it, &at| it.min(self.headroom(radius, at)));
        });
        let height = height.max(size[1]);
        let mut widest = body.widest;
        // On a tilted ledge a wider agent needs more headroom, which this one's must not count against.
        let lower = height - self.tilt.abs() * (widest - radius) - ROUNDING;
        self.meet(site, [widest, lower], inside, &mut |part| {
            let excess = part.iter().fold(f64::INFINITY, |it, at| it.min(self.excess(site, at[1])));
            widest = widest.min(body.radius + excess);
        });
        Some(Clearance::new(widest.max(radius), height, between))
    }

    /// The height of the agent of this radius whose head touches `at`.
    fn headroom(&self, radius: f64, at: Position) -> f64 {
        at[2] - self.level[1] - self.tilt * at[0] - self.tilt.abs() * radius
    }

    /// How much wider than the map's own an agent must be to get as far as `out`.
    fn excess(&self, site: &Site, out: f64) -> f64 {
        let past = out - self.ends[1];
        let past = if self.kind == LinkKind::Drop { (past - site.body.radius) / 2.0 } else { past };
        past.max(self.ends[0] - out)
    }

    /// Calls `visit` with each part of a triangle that is in the way.
    fn meet(
        &self,
        site: &Site,
        [radius, height]: [f64; 2],
        along: [f64; 2],
        visit: &mut dyn FnMut(&Outline),
    ) {
        let (body, excess) = (site.body, radius - site.body.radius);
        let far = self.ends[1] + excess + if self.kind == LinkKind::Drop { radius } else { 0.0 };
        let brink = self.ends[1] - body.radius;
        let boxes = [
            ([self.ends[0] - excess, brink], self.tilt, [self.level[0]; 2]),
            ([brink, far], 0.0, self.landing),
        ];
        let over_head = |at: Position| self.headroom(radius, at) - height + ROUNDING;
        for (number, face) in site.faces.iter().enumerate() {
            let [low, high]: Extent = face.extent;
            let lowest = [if self.tilt > 0.0 { high[0] } else { low[0] }, 0.0, low[2]];
            if low[0] > along[1] || high[0] < along[0] || over_head(lowest) > 0.0 {
                continue;
            }
            for (out, tilt, floor) in boxes.into_iter().filter(|it| low[1] <= it.0[1]) {
                // Feet stand on a slope that the corners of a box would cut into.
                let slope = || site.steepness(number).map_or(0.0, |it| 1.5 * it.min(1.0));
                let bottom = match face.part {
                    _ if high[1] < out[0] => continue,
                    Part::Obstacle => floor[0] - f64::from(OBSTACLE_DEPTH),
                    _ => floor[1] + body.step + slope() * body.radius,
                };
                let over_feet = |at: Position| at[2] - bottom - tilt * at[0];
                if face.corners.iter().all(|&at| over_feet(at) < 0.0) {
                    continue;
                }
                let mut part = face.corners.to_vec();
                convex::clip_axis(&mut part, 1, out);
                convex::clip(&mut part, &over_feet);
                convex::clip(&mut part, &|at| -over_head(at));
                convex::clip_axis(&mut part, 0, along);
                if !part.is_empty() {
                    visit(&part);
                }
            }
        }
    }
}

/// Whether `one` serves every agent that `other` does, everywhere.
fn holds(one: &Clearance, other: &Clearance) -> bool {
    one.radius >= other.radius
        && one.height >= other.height
        && one.between[0] <= other.between[0]
        && one.between[1] >= other.between[1]
}
