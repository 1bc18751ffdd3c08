//! Questions about the ground at a place, or along a line.

use super::Searcher;
use crate::contract::Reach;
use crate::geometry::tolerance::{GRAZE, UNDER_ASIDE};
use crate::geometry::{Spot, Vec2};
use crate::kinds::MapView;
use crate::model::query::Role;
use crate::probe::Probe;
use crate::{Error, Filter, Obstruction, Place, Point, Reason, SnapLimits, Up, World, limits};

/// The answer of [`Searcher::raycast`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ray {
    /// Where it ended, on the surface.
    pub point: Point,
    /// How much of the way that is, from 0 to 1.
    pub share: f64,
    /// If it hit a wall: that wall's level unit normal, which points back over the ground.
    pub normal: Option<Point>,
}

/// The answer of [`Searcher::nearest_wall`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// How far the agent's centre can move toward it, in plan view.
    pub distance: f64,
    /// Where the centre would then be.
    pub point: Point,
    /// The level unit vector that points away from the wall there.
    pub normal: Point,
}

/// In each of these the outer error is for bad input, as in [`find_path`](Searcher::find_path). An
/// inner one says that the point to start from is off the map.
impl Searcher {
    /// The walkable point nearest to `point`, however far; `None` if nothing is walkable.
    pub fn nearest_point(
        &mut self,
        world: &World,
        point: Point,
        filter: &Filter,
    ) -> Result<Option<Point>, Error> {
        self.probe(world, filter, |probe| {
            let spot = probe.onto_polygons(probe.spot(Role::Start, point)?);
            Ok(probe.nearest(spot).map(|spot| probe.up().point(spot)))
        })
    }

    /// The height of the walkable ground under `point`, within the filter's snap limits up and down.
    pub fn ground_height(
        &mut self,
        world: &World,
        point: Point,
        filter: &Filter,
    ) -> Result<Result<f64, Reason>, Error> {
        self.probe(world, filter, |probe| {
            let limits = SnapLimits { aside: filter.snap.aside.min(UNDER_ASIDE), ..filter.snap };
            #[cfg(feature = "graph")]
            if let MapView::Lanes(graph) = probe.view {
                probe.spot(Role::Start, point)?;
                let found = graph.locate_spot(Role::Start, &point.into(), &limits)?;
                return Ok(found.map(|spot| spot.unwrap_or_default().height + 0.0));
            }
            probe.on_surface("ground_height", point, &limits, |_, at, _| at.spot.height + 0.0)
        })
    }

    /// The number of the area under `point`, marks included. [`World::areas`] has its name, cost and speed. Ground that
    /// the filter excludes counts too. Not for graphs.
    pub fn area_at(
        &mut self,
        world: &World,
        point: Point,
        filter: &Filter,
    ) -> Result<Result<u8, Reason>, Error> {
        let opened = world.areas().iter().filter(|it| it.1.excluded).map(|it| (*it.0, 1.0));
        let mut open = Filter { excluded_areas: Vec::new(), ..filter.clone() };
        // To collect them would sort them, and that is 2 kB of the smallest build.
        open.area_costs.clear();
        open.area_costs.extend(opened);
        self.probe(world, &open, |probe| {
            probe.on_surface("an area", point, &filter.snap, |surface, at, _| surface.area(at.face))
        })
    }

    /// Follows the surface straight from `from` toward `to`, whose height does not count, until a
    /// wall or an obstacle stops it. Not for graphs.
    pub fn raycast(
        &mut self,
        world: &World,
        from: Point,
        to: Point,
        filter: &Filter,
    ) -> Result<Result<Ray, Reason>, Error> {
        self.probe(world, filter, |probe| {
            let (up, to) = (probe.up(), probe.spot(Role::End, to)?.plan);
            probe.on_surface("a ray", from, &filter.snap, |surface, at, scratch| {
                let Reach { end, share, wall } =
                    surface.cast(at, [at.spot.plan, to], GRAZE, scratch);
                Ray {
                    point: up.point(end.spot),
                    share: share + 0.0,
                    normal: wall.map(|it| level(up, it)),
                }
            })
        })
    }

    /// Where a move from `from` toward `to` ends if it slides along the walls and obstacles that it
    /// meets. However long the move, it passes through none. Not for graphs.
    pub fn slide(
        &mut self,
        world: &World,
        from: Point,
        to: Point,
        filter: &Filter,
    ) -> Result<Result<Point, Reason>, Error> {
        self.probe(world, filter, |probe| {
            let (up, to) = (probe.up(), probe.spot(Role::End, to)?.plan);
            probe.on_surface("a slide", from, &filter.snap, |surface, at, scratch| {
                let end = surface.slide(at, to, scratch);
                up.point(surface.unambiguous(end, &filter.snap, scratch))
            })
        })
    }

    /// The nearest wall or obstacle on the storey of `point`, if one is within `reach`, which may
    /// be infinite. Not for graphs.
    pub fn nearest_wall(
        &mut self,
        world: &World,
        point: Point,
        reach: f64,
        filter: &Filter,
    ) -> Result<Result<Option<Wall>, Reason>, Error> {
        if let Some(fault) =
            limits::distance_fault("reach", reach).filter(|_| reach != f64::INFINITY)
        {
            return Err(Error::query(fault));
        }
        self.probe(world, filter, |probe| {
            let up = probe.up();
            probe.on_surface("the nearest wall", point, &filter.snap, |surface, at, scratch| {
                let (from, mut nearest) = (at.spot.plan, None::<(f64, [Vec2; 2])>);
                surface.walls(at, reach + surface.margin(), scratch, |wall @ [a, b]| {
                    let distance = from.distance_to_segment(a, b);
                    nearest
                        .insert(nearest.filter(|it| it.0 <= distance).unwrap_or((distance, wall)))
                        .0
                });
                nearest.map(|(gap, [a, b])| {
                    let normal = if gap > GRAZE {
                        from - from.onto_segment(a, b)
                    } else {
                        (b - a).perpendicular()
                    }
                    .unit();
                    let distance = (gap - surface.margin()).max(0.0);
                    let end =
                        surface.cast(at, [from, from - normal * distance], GRAZE, scratch).end;
                    Wall { distance, point: up.point(end.spot), normal: level(up, normal) }
                })
            })
        })
    }

    /// Where a route is not open, or `None` if all of it is. This takes no search.
    ///
    /// The route is any polyline, such as [`Path::points`](crate::Path::points), or on a graph also [`Path::nodes`](crate::Path::nodes). A
    /// leg between the ends of a link is open if the link is.
    ///
    /// # Errors
    /// If a place is malformed, or the filter has an option that this map cannot honour.
    pub fn check_path(
        &mut self,
        world: &World,
        route: impl IntoIterator<Item: Into<Place>>,
        filter: &Filter,
    ) -> Result<Option<Obstruction>, Error> {
        let route: Vec<Place> = route.into_iter().map(Into::into).collect();
        route
            .iter()
            .enumerate()
            .try_for_each(|(at, place)| place.check(Role::Listed("route", at)))?;
        self.probe(world, filter, |probe| probe.check_route(&route))
    }

    pub(crate) fn probe<T>(
        &mut self,
        world: &World,
        filter: &Filter,
        ask: impl FnOnce(&mut Probe) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let world = world.for_agent(filter)?;
        let world = &*world.for_query(&filter.ignore)?;
        self.check(world, &filter.query([0.0; 3], [0.0; 3]))?;
        let area_costs = &self.scratch.area_costs;
        ask(&mut Probe {
            world,
            view: world.view(area_costs, filter),
            area_costs,
            filter,
            scratch: &mut self.probe,
        })
    }
}

fn level(up: Up, plan: Vec2) -> Point {
    up.point(Spot { plan, height: 0.0 })
}
