//! Curves in place of corners, checked against the world.

mod curves;
mod knots;
mod room;
mod spans;

use crate::contract::SurfacePoint;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Profile, Spot, turns};
use crate::kinds::MapView;
use crate::model::query::Relief;
use crate::probe::Probe;
use crate::{Path, Place, Query, Smoothing};
use room::Room;

impl Smoothing {
    /// Smooths `path`, which answers `query`, and reaches its goal if `is_complete`.
    pub(crate) fn apply(
        self,
        probe: &mut Probe,
        query: &Query,
        path: &mut Path,
        is_complete: bool,
    ) {
        let (up, relief) = (probe.up(), query.relief());
        let goal = is_complete.then(|| path.goal(query));
        let (points, breaks) = with_true_places(probe, query, path, goal);
        let mut room = match &probe.view {
            MapView::Surface(surface) => Room::Surface(surface, probe.scratch),
            #[cfg(feature = "graph")]
            MapView::Lanes(_) => {
                Room::Lanes { offset: self.lane_offset(), solids: probe.world.solids() }
            }
        };

        let (mut profile, mut stops) = (Profile::default(), Vec::new());
        // Of the route and of the curve.
        let (mut lengths, mut climbs) = ([0.0; 2], [0.0; 2]);
        let (mut first, mut straight_cost) = (0, 0.0);
        path.pivots.clear();
        for (end, link) in breaks.into_iter().chain([(points.len(), None)]) {
            let mut knots = knots::of_run(&mut room, &points[first..end]);
            if !query.any_angle {
                knots::straighten(&mut room, &mut knots, relief);
            }
            if first == 0 {
                profile.begin(points[0].0)
            } else {
                profile.jump(points[first].0)
            }
            let known = profile.points().len() - 1;
            spans::draw(&mut room, &points[first..end], &knots, self, &mut profile, &mut stops);

            let run = &profile.points()[known..];
            let sharp = turns(run).filter(|&(_, angle)| angle > 2.0 * curves::STEP);
            path.pivots.extend(sharp.map(|(at, _)| known + at));
            let route = Vec::from_iter(points[first..end].iter().map(|it| it.0));
            for (at, spots) in [&route, run].into_iter().enumerate() {
                lengths[at] += relief.length_along(spots);
                climbs[at] += relief.climb_along(spots);
            }
            straight_cost += cost_on_grid(&mut room, knots[0].at, run, relief);
            if let Some(link) = link {
                path.links[link].point = profile.points().len() - 1;
            }
            first = end;
        }

        let links_cost: f64 = path.links.iter().map(|link| link.cost).sum();
        let cost = match room {
            _ if room.has_cells() => straight_cost + links_cost,
            Room::Surface(..) if lengths[0] > 0.0 => {
                (path.cost - links_cost - climbs[0]) * (lengths[1] / lengths[0])
                    + climbs[1]
                    + links_cost
            }
            _ => path.cost,
        };
        let curve =
            Path::along(profile.points(), cost, up, [&query.from, goal.unwrap_or(&query.to)]);
        if room.has_cells() {
            path.start_moved = curve.start_moved;
            path.goal_moved = if is_complete { curve.goal_moved } else { path.goal_moved };
        }
        (path.points, path.length, path.cost, path.stops) =
            (curve.points, curve.length, cost, stops);
        path.exact = false;
    }
}

/// Has `path`, which answers `query` on a grid, begin and end at the places that were asked for. It keeps its bends.
pub(crate) fn join_true_ends(probe: &mut Probe, query: &Query, path: &mut Path) {
    let (points, breaks) = with_true_places(probe, query, path, Some(&query.to));
    for (first, link) in breaks {
        link.inspect(|&link| path.links[link].point = first - 1);
    }
    path.points = points.into_iter().map(|it| probe.up().point(it.0)).collect();
    path.pivots.clear();
}

/// The start of a new run of points, and the link that leads to it, if one does.
type Break = (usize, Option<usize>);

/// The path's points with the number of stops at each, and where they break into runs. On a grid, the
/// places that were asked for join the centres of their cells.
fn with_true_places(
    probe: &mut Probe,
    query: &Query,
    path: &Path,
    goal: Option<&Place>,
) -> (Vec<(Spot, usize)>, Vec<Break>) {
    let (up, is_on_lanes) = (probe.up(), !matches!(probe.view, MapView::Surface(_)));
    let mut beside = |place: &Place, centre: Spot| {
        let (MapView::Surface(surface), Place::Point(point), false) =
            (&probe.view, place, query.any_angle)
        else {
            return None;
        };
        surface.cell_size()?;
        let at = surface.surface_point(up.spot(*point), &query.snap, probe.scratch)?;
        surface
            .cast(at, [at.spot.plan, centre.plan], GRAZE / 2.0, probe.scratch)
            .wall
            .is_none()
            .then_some(at.spot)
    };
    let (mut points, mut breaks) = (Vec::<(Spot, usize)>::new(), Vec::new());
    let (mut stops, mut links) =
        (path.stops.iter().enumerate().peekable(), path.links.iter().enumerate().peekable());
    for (index, &point) in path.points.iter().enumerate() {
        let spot = up.spot(point);
        let link = links.next_if(|(_, link)| link.point + 1 == index).map(|(number, _)| number);
        let is_lift = is_on_lanes
            && points.last().is_some_and(|(last, _)| {
                last.plan.distance(spot.plan) <= GRAZE && last.height != spot.height
            });
        breaks.extend((link.is_some() || is_lift).then_some((points.len(), link)));
        points.extend((index == 0).then(|| beside(&query.from, spot)).flatten().map(|it| (it, 0)));
        points.push((spot, 0));
        while let Some((turn, _)) = stops.next_if(|&(_, &at)| at == index) {
            let place =
                query.via.get(path.order.get(turn).copied().unwrap_or(turn)).unwrap_or(&query.to);
            points.extend([(beside(place, spot).unwrap_or(spot), 1), (spot, 0)]);
        }
        points.extend(
            goal.filter(|_| index + 1 == path.points.len())
                .and_then(|it| beside(it, spot))
                .map(|it| (it, 0)),
        );
    }
    (points, breaks)
}

/// 0 on other maps.
fn cost_on_grid(room: &mut Room, mut at: SurfacePoint, run: &[Spot], relief: Relief) -> f64 {
    let Some((surface, scratch)) = room.cells() else { return 0.0 };
    run.windows(2).fold(0.0, |sum, pair| {
        at = surface.cast(at, [pair[0].plan, pair[1].plan], 2.0 * GRAZE, scratch).end;
        sum + relief.cost(surface.mean_cost(scratch), pair[0], pair[1])
    })
}
