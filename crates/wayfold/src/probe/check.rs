//! Whether a route can still be walked.

use super::Probe;
use crate::contract::DOCKING;
use crate::contract::{Scratch, SurfacePoint};
use crate::geometry::Spot;
use crate::geometry::tolerance::{GRAZE, SURFACE};
use crate::kinds::{MapView, Surface};
use crate::model::areas::AreaCosts;
use crate::model::query::Role;
use crate::routing::PlacedLink;
use crate::{Error, Path, Place, Point, SnapLimits};

/// The first place where a route cannot be walked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Obstruction {
    /// It is on the way from the point, or node, with this index to the next.
    pub index: usize,
    /// Where, unless the map has no positions.
    pub point: Option<Point>,
    /// The ids of the obstacles there, in order. With none, it is the map itself, an excluded area,
    /// or a link that has gone.
    pub obstacles: Vec<String>,
}

impl Probe<'_> {
    pub(crate) fn check_route(&mut self, route: &[Place]) -> Result<Option<Obstruction>, Error> {
        #[cfg(feature = "graph")]
        if let MapView::Lanes(graph) = self.view {
            return self.check_lanes(graph, route);
        }
        let point =
            |(at, place): (usize, &Place)| place.point(Role::Listed("route", at), "this map");
        let spots = route
            .iter()
            .enumerate()
            .map(point)
            .map(|point| Ok(self.onto_polygons(self.up().spot(point?))));
        let spots = spots.collect::<Result<Vec<Spot>, Error>>()?;
        Ok(self.check_surface(&spots))
    }

    /// Each direction of each of `links` whose area is not excluded.
    pub(super) fn ways<'a>(
        area_costs: &AreaCosts,
        links: impl Iterator<Item = &'a PlacedLink>,
    ) -> impl Iterator<Item = (&'a PlacedLink, [usize; 2])> {
        let open = links.filter(|it| !it.link.area.is_some_and(|area| area_costs.excludes(area)));
        open.flat_map(|it| {
            [(it, [0, 1]), (it, [1, 0])].into_iter().take(1 + usize::from(it.link.bidirectional))
        })
    }

    /// How far from its place a point of a route may be.
    pub(super) fn limits(&self) -> SnapLimits {
        SnapLimits { aside: SURFACE, ..self.filter.snap }
    }

    pub(crate) fn check_surface(&mut self, route: &[Spot]) -> Option<Obstruction> {
        let MapView::Surface(surface) = &self.view else { return None };
        let slack = |end: Spot| surface.docking_reach(end, &self.filter.snap);
        let links = self.world.placed_links();
        let (limits, mut at) = (self.limits(), None::<SurfacePoint>);
        let mut was_snapped = false;
        for (index, &to) in route.iter().enumerate() {
            let from = route[index.saturating_sub(1)];
            let joins = |(link, ends): (&PlacedLink, [usize; 2])| {
                let is_near = |end: Spot, spot: Spot| {
                    end.plan.distance(spot.plan) <= slack(end)
                        && (end.height - spot.height).abs() <= DOCKING.above
                };
                match (&link.span, link.spots) {
                    (Some(span), _) => span.joins(ends.map(|at| [from, to][at]), slack),
                    (None, spots) => spots
                        .is_some_and(|it| is_near(it[ends[0]], from) && is_near(it[ends[1]], to)),
                }
            };
            // No end has more slack than this.
            let reach = || 3.0 * slack(from) + 2.0 * self.filter.snap.aside.max(1.0);
            let is_link = !links.is_empty()
                && Self::ways(self.area_costs, links.around(Some(from.plan), reach())).any(joins);
            let is_fresh = std::mem::replace(&mut was_snapped, is_link || at.is_none());
            let arrival = match at.filter(|_| !is_link) {
                Some(last) => {
                    walk(surface, last, [from, to], &limits, self.scratch).or_else(|barred| {
                        let other =
                            is_fresh.then(|| set_off(surface, [from, to], &limits, self.scratch));
                        other.flatten().ok_or(barred)
                    })
                }
                None => surface.surface_point(to, &limits, self.scratch).ok_or([to; 2]),
            };
            match arrival {
                Ok(end) => at = Some(end),
                Err(stretch) => {
                    let points = stretch.map(|spot| self.up().point(spot));
                    let stretch = Path { points: points.to_vec(), ..Path::default() };
                    let obstacles =
                        self.world.obstacles_along(&stretch, self.filter.radius, self.area_costs);
                    return Some(Obstruction {
                        index: index.saturating_sub(1),
                        point: Some(points[0]),
                        obstacles,
                    });
                }
            }
        }
        None
    }
}

/// The end of a first leg, from the side that it leaves by. Where ground only touches at a corner, a
/// start right on that is on both sides, and may have been snapped to the other.
fn set_off(
    surface: &Surface,
    [from, to]: [Spot; 2],
    limits: &SnapLimits,
    scratch: &mut Scratch,
) -> Option<SurfacePoint> {
    let share = 4.0 * GRAZE / from.plan.distance(to.plan);
    let near = from.lerp(to, Some(share).filter(|&share| share < 1.0)?);
    let at = surface.surface_point(near, &SnapLimits { aside: GRAZE, ..*limits }, scratch)?;
    walk(surface, at, [near, to], limits, scratch).ok()
}

/// The end of a leg that starts at `at`; or the stretch of it in which it is barred.
fn walk(
    surface: &Surface,
    at: SurfacePoint,
    [from, to]: [Spot; 2],
    limits: &SnapLimits,
    scratch: &mut Scratch,
) -> Result<SurfacePoint, [Spot; 2]> {
    if let Some(end) = surface.arrival(at, to, 2.0 * GRAZE, scratch) {
        return Ok(end);
    }
    let reach = surface.cast(at, [from.plan, to.plan], 2.0 * GRAZE, scratch);
    let rise = reach.end.spot.height - from.lerp(to, reach.share).height;
    let is_level = (-limits.below..=limits.above).contains(&rise);
    if reach.wall.is_some() && is_level {
        return Err([reach.end.spot; 2]);
    }
    let is_on_another_floor = surface.cell_size().is_none()
        && surface
            .surface_point(to, &SurfacePoint::EXACTLY, scratch)
            .is_some_and(|it| (it.spot.height - reach.end.spot.height).abs() > 2.0 * SURFACE);

    if is_level && !is_on_another_floor { Ok(reach.end) } else { Err([from, to]) }
}
