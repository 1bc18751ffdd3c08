//! Keeping a walker off dear ground that its route goes round, however it is jostled.

use super::recovery::IN_PLACE;
use super::steering::SHORT_RANGE;
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Vec2;
use crate::kinds::Surface;
use crate::motion::agents::{Agent, FilteredWorld};

/// Ground is kept off if it costs over this many times what the walker's own does.
const DEAR: f64 = 2.0;

/// What a metre costs at a point.
#[inline]
pub(super) fn cost_at(at: SurfacePoint, surface: &Surface, own: &FilteredWorld) -> f64 {
    own.area_costs.cost(surface.area(at.face))
}

/// If `end` is on ground that `agent` must keep off: the most that it may step onto.
#[inline]
pub(super) fn limit_passed(
    agent: &Agent,
    end: SurfacePoint,
    (surface, own): (&Surface, &FilteredWorld),
    scratch: &mut Scratch,
) -> Option<f64> {
    if own.area_costs.is_flat() || cost_at(end, surface, own) <= DEAR * own.least_cost {
        return None;
    }
    let cost = cost_at(end, surface, own);
    let cheaper = |areas: [u8; 2]| own.area_costs.cost(areas[0]).min(own.area_costs.cost(areas[1]));
    let axes = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)];
    let [one, other] = axes.map(|axis| cheaper(surface.areas_beside(agent.body.at, axis, scratch)));
    let mut dearest = one.min(other);
    if let Some(corridor) = agent.corridor.as_ref().filter(|_| cost > DEAR * dearest) {
        let window = [corridor.progress, corridor.end().min(corridor.progress + SHORT_RANGE)];
        let mut at = surface.surface_point(corridor.track.spot(window[0]), &IN_PLACE, scratch)?;
        for (_, line) in corridor.track.lines(window) {
            at = surface.areas_along(at, line, scratch, &mut |_, areas| {
                dearest = dearest.max(cheaper(areas))
            });
        }
    }
    (cost > DEAR * dearest).then_some(DEAR * dearest)
}
