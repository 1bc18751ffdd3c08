//! Where a walker may not be jostled to: onto dear ground that its route goes round, or out of the region that it has come to.

use super::recovery::IN_PLACE;
use super::steering::SHORT_RANGE;
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Prism, Vec2};
use crate::kinds::Surface;
use crate::motion::agents::{Agent, FilteredWorld};

/// Ground is kept off if it costs over this many times what the walker's own does.
const DEAR: f64 = 2.0;
/// A strip that is thinner, in metres, may not be noticed on a route.
const THIN: f64 = 0.12;

/// The ground as one walker finds it.
#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) surface: &'a Surface<'a>,
    pub(super) own: &'a FilteredWorld,
}

pub(super) struct Fence<'a> {
    /// The most that a metre may cost.
    dearest: f64,
    region: Option<&'a Prism>,
}

impl<'a> Fence<'a> {
    /// That of `agent`, if a step to `end` would cross it. Its region counts only while it `makes_room` there.
    #[inline]
    pub(super) fn crossed(
        agent: &'a Agent,
        end: SurfacePoint,
        makes_room: bool,
        ground: Ground,
        scratch: &mut Scratch,
    ) -> Option<Self> {
        let Ground { own, .. } = ground;
        let region =
            makes_room.then(|| agent.region()).flatten().filter(|it| it.covers(agent.body.at.spot));
        let is_cheap = own.area_costs.is_flat() || ground.cost_at(end) <= DEAR * own.least_cost;
        let needed = if is_cheap {
            None
        } else {
            ground.dearest_needed(agent, ground.cost_at(end), scratch)
        };
        Some(Self { dearest: needed.map_or(f64::INFINITY, |it| DEAR * it), region })
            .filter(|it| !it.allows(end, ground))
    }

    #[inline]
    pub(super) fn allows(&self, at: SurfacePoint, ground: Ground) -> bool {
        (self.dearest == f64::INFINITY || ground.cost_at(at) <= self.dearest)
            && self.region.is_none_or(|it| it.covers(at.spot))
    }

    /// Whether it is only a thin strip, for one at `from` who goes along `way`. The tip of a corner is none, as it is
    /// thick a little to one side.
    pub(super) fn is_thin(
        &self,
        from: SurfacePoint,
        way: Vec2,
        ground: Ground,
        scratch: &mut Scratch,
    ) -> bool {
        [0.0, 1.0, -1.0].into_iter().all(|side| {
            let beyond = from.spot.plan + (way * 2.0 + way.perpendicular() * side) * THIN;
            self.allows(
                ground.surface.cast(from, [from.spot.plan, beyond], GRAZE, scratch).end,
                ground,
            )
        })
    }
}

impl Ground<'_> {
    #[inline]
    fn cost_at(self, at: SurfacePoint) -> f64 {
        self.own.area_costs.cost(self.surface.area(at.face))
    }

    /// The cost of the dearest ground that `agent` is on, or is about to be by its route. It stops looking once `cost` is not dear
    /// beside that.
    fn dearest_needed(self, agent: &Agent, cost: f64, scratch: &mut Scratch) -> Option<f64> {
        let Self { surface, own } = self;
        let cheaper =
            |areas: [u8; 2]| own.area_costs.cost(areas[0]).min(own.area_costs.cost(areas[1]));
        let axes = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];
        let [one, other] =
            axes.map(|axis| cheaper(surface.areas_beside(agent.body.at, axis, scratch)));
        let mut dearest = one.min(other);
        if let Some(corridor) = agent.corridor.as_ref().filter(|_| cost > DEAR * dearest) {
            let window = [corridor.progress, corridor.end().min(corridor.progress + SHORT_RANGE)];
            let mut at =
                surface.surface_point(corridor.track.spot(window[0]), &IN_PLACE, scratch)?;
            for (_, line) in corridor.track.lines(window) {
                at = surface.areas_along(at, line, scratch, &mut |_, areas| {
                    dearest = dearest.max(cheaper(areas))
                });
            }
        }
        Some(dearest)
    }
}
