//! A place that lets agents by only so fast, and the queue for it.

use std::f64::consts::PI;

use super::agent::Agent;
use super::corridor::Corridor;
use crate::contract::SurfacePoint;
use crate::geometry::tolerance::{FOOTING, GRAZE};
use crate::geometry::{Spot, Vec2, crossing};
use crate::kinds::MapView;
use crate::probe::Probe;
use crate::{Error, Shape, World};

/// Routes are looked along for this many metres.
pub(super) const FORESIGHT: f64 = 100.0;
/// A wider opening, in metres, is no bottleneck.
const WIDEST: f64 = 4.0;
/// Widths are measured at each corner of a route and this many metres apart, in this many directions.
const STRIDE: f64 = 0.5;
const DIRECTIONS: u32 = 8;
/// A gap reaches this far into its walls, since routes graze those.
const OVERLAP: f64 = 0.05;
/// In a crush, each lane of a gap lets one by in the time that it takes to walk this many diameters.
const HEADWAY: f64 = 3.0;
/// The seconds in which the next gets onto a link that has room again.
const BOARDING: f64 = 1.0;

#[derive(Clone, PartialEq)]
pub(super) enum Passage {
    /// From wall to wall, on the floor at this height.
    Gap([Vec2; 2], f64),
    /// The link with this id, which has a capacity.
    Link(String),
}

pub(super) struct Bottleneck {
    pub(super) passage: Passage,
    /// The seconds from one agent to the next.
    interval: f64,
    /// In how many seconds each agent that is bound through it would be there if it were alone, in order.
    pub(super) queue: Vec<f64>,
    /// For how many seconds nobody has got by, who tried.
    pub(super) standstill: f64,
    /// When it last held anyone up.
    pub(super) busy_at: f64,
    /// About how many seconds the way round it has been found to add.
    pub(super) detour: f64,
}

impl Bottleneck {
    /// The next link of `corridor` that has a capacity, or else its narrowest gap, within `range`.
    pub(super) fn on(
        corridor: &Corridor,
        range: f64,
        agent: &Agent,
        probe: &mut Probe,
        now: f64,
    ) -> Option<Self> {
        let (diameter, speed) = (2.0 * agent.body.radius, agent.body.pace.speed);
        let near = corridor.links_ahead().take_while(|it| it.0 <= corridor.progress + range);
        let link = near.into_iter().find_map(|(_, leg)| {
            let capacity = f64::from(probe.world.placed_links().get(&leg.id)?.value.link.capacity?);
            Some((Passage::Link(leg.id.clone()), (leg.seconds(speed) + BOARDING) / capacity))
        });
        let (passage, interval) = link.or_else(|| {
            let (ends @ [a, b], height) = narrowest(corridor, range, probe)?;
            let lanes = 1.0 + a.distance(b) / diameter;
            Some((Passage::Gap(ends, height), HEADWAY * diameter / (speed * lanes)))
        })?;
        let (queue, standstill, detour) = Default::default();
        interval.is_finite().then_some(Self {
            passage,
            interval,
            queue,
            standstill,
            busy_at: now,
            detour,
        })
    }

    /// The seconds that it will hold up one who would be there in `seconds`.
    pub(super) fn delay(&self, seconds: f64) -> f64 {
        let ahead = self.queue.partition_point(|&other| other < seconds);
        // What has not moved for so long is taken to stay for twice that.
        (self.interval * ahead as f64 - seconds).max(0.0) + 2.0 * self.standstill
    }

    pub(super) fn join(&mut self, seconds: f64) {
        self.queue.insert(self.queue.partition_point(|&other| other < seconds), seconds);
    }

    pub(super) fn leave(&mut self, seconds: f64) {
        let at = self.queue.partition_point(|&other| other < seconds);
        if let Some(last) = self.queue.len().checked_sub(1) {
            self.queue.remove(at.min(last));
        }
    }
}

impl Passage {
    /// How far on `corridor` goes through it, if it does within `range`.
    pub(super) fn distance_along(&self, corridor: &Corridor, range: f64) -> Option<f64> {
        let (from, to) = (corridor.progress, corridor.progress + range);
        let found = match self {
            Self::Link(id) => corridor.links_ahead().find(|it| it.1.id == *id).map(|it| it.0),
            &Self::Gap(ends, height) => {
                corridor.track.lines([from, to]).find_map(|(start, [a, b])| {
                    let share = crossing([a.plan, b.plan], reaching(ends, OVERLAP))?;
                    ((a.lerp(b, share).height - height).abs() < 4.0 * FOOTING)
                        .then(|| start + share * a.distance(b))
                })
            }
        };
        found.filter(|&it| it <= to).map(|it| (it - from).max(0.0))
    }

    /// Closes it in `world`, to agents whose centres keep `margin` from walls. `number` tells it from the others there.
    pub(super) fn close(&self, world: &mut World, number: usize, margin: f64) -> Result<(), Error> {
        match self {
            Self::Link(id) if world.placed_links().get(id).is_none() => Ok(()),
            Self::Link(id) => world.remove_link(id),
            &Self::Gap(ends, height) => {
                let [a, b] = reaching(ends, OVERLAP + margin);
                let side = (b - a).perpendicular().unit() * 0.01;
                let points =
                    [a - side, b - side, b + side, a + side].map(|it| [it.x, it.y]).to_vec();
                let wall = Shape::Polygon {
                    points,
                    bottom: height - FOOTING,
                    top: height + 2.0 * FOOTING,
                };
                world.put_obstacle(&format!("\0jam {number}"), wall)
            }
        }
    }

    /// The move that takes one at `spot` at least `margin` from it, on its own side.
    pub(super) fn retreat(&self, spot: Spot, margin: f64) -> Option<Vec2> {
        let &Self::Gap([a, b], _) = self else { return None };
        let away = spot.plan - spot.plan.onto_segment(a, b);
        (away.length() < margin).then(|| away.unit() * (margin - away.length()))
    }
}

fn reaching([a, b]: [Vec2; 2], further: f64) -> [Vec2; 2] {
    let step = (b - a).unit() * further;
    [a - step, b + step]
}

/// The shortest line from wall to wall that the leg of `corridor` passes within `range`, and its height.
fn narrowest(corridor: &Corridor, range: f64, probe: &mut Probe) -> Option<([Vec2; 2], f64)> {
    let MapView::Surface(surface) = &probe.view else { return None };
    let (track, scratch) = (&corridor.track, &mut *probe.scratch);
    let window = [corridor.progress, corridor.end().min(corridor.progress + range)];
    let mut at = surface.surface_point(track.spot(window[0]), &probe.filter.snap, scratch)?;
    let (mut best, mut width) = (None, WIDEST);
    for (start, [a, b]) in track.lines(window) {
        let parts = (a.distance(b) / STRIDE).ceil();
        for part in 1..=parts as u32 {
            let share = f64::from(part) / parts;
            at = surface.retrace(at, [at.spot, a.lerp(b, share)], scratch);
            let (SurfacePoint { spot: Spot { plan, height }, .. }, along) =
                (at, start + share * a.distance(b));
            let [before, after] = [-STRIDE, STRIDE].map(|it| track.spot(along + it).plan - plan);
            for direction in 0..DIRECTIONS {
                let across =
                    Vec2::new(1.0, 0.0).turned(PI * f64::from(direction) / f64::from(DIRECTIONS));
                if across.cross(before) * across.cross(after) >= -GRAZE {
                    continue;
                }
                let mut wall = |reach: f64| {
                    let cast = surface.cast(at, [plan, plan + across * reach], GRAZE, scratch);
                    cast.wall.map(|_| cast.end.spot.plan)
                };
                let Some(one) = wall(width) else { continue };
                let Some(other) = wall(one.distance(plan) - width) else { continue };
                // A door can be just as wide as the agent, and a gap needs a direction.
                width = one.distance(other);
                best = Some(([one + across * GRAZE, other - across * GRAZE], height));
            }
        }
    }
    best
}
