//! How good a route is.

use crate::contract::Scratch;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2, crossing, turns};
use crate::kinds::{MapView, Surface};
use crate::probe::Probe;
use crate::{Error, Filter, Map, MapKind, Obstruction, Point, Searcher, SnapLimits, World};

/// A line is checked for walls in pieces of this many metres, so that each looks only near itself.
const PIECE: f64 = 2.0;
const MAX_PIECES: f64 = 1000.0;

/// The answer of [`Searcher::judge_path`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PathReport {
    /// The first place where it cannot be walked. It is valid if there is none.
    pub obstruction: Option<Obstruction>,
    /// Its 3D length.
    pub length: f64,
    /// Its length over the straight line between its ends, unless they are one point.
    pub over_straight: Option<f64>,
    /// On a grid with `diagonal` off: its length in plan view over the Manhattan distance.
    pub over_manhattan: Option<f64>,
    /// How near it comes to a wall or an obstacle in plan view, and where. On a navmesh that
    /// includes the radius that the mesh was shrunk by. `None` on a graph, or if it is obstructed.
    pub clearance: Option<Extreme>,
    /// Its largest change of heading in plan view, in radians, and where.
    pub sharpest_turn: Option<Extreme>,
}

/// The worst of something along a route, and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extreme {
    /// How much.
    pub value: f64,
    /// Where.
    pub point: Point,
}

impl Searcher {
    /// Judges any polyline, such as [`Path::points`](crate::Path::points), for the filter's agent.
    ///
    /// ```
    /// # use wayfold::*;
    /// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
    /// let route = [[2.0, 0.0, 1.0], [5.0, 0.0, 5.0]];
    /// let report = Searcher::new().judge_path(&world, &route, &Filter::default())?;
    /// assert_eq!((report.length, report.clearance.unwrap().value), (5.0, 1.0));
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`check_path`](Self::check_path).
    pub fn judge_path(
        &mut self,
        world: &World,
        route: &[Point],
        filter: &Filter,
    ) -> Result<PathReport, Error> {
        let obstruction = self.check_path(world, route, filter)?;
        let (map, up) = (world.map(), world.map().up());
        let spots: Vec<Spot> = route.iter().map(|&point| up.spot(point)).collect();
        let [first, last] =
            [spots.first(), spots.last()].map(|end| end.copied().unwrap_or_default());
        let sum = |measure: fn(Spot, Spot) -> f64| {
            spots.windows(2).fold(0.0, |sum, it| sum + measure(it[0], it[1]))
        };
        let over = |length: f64, least: f64| (least > 0.0).then(|| length / least);
        let length = sum(Spot::distance);
        let over_manhattan = manhattan_distance(map, [first, last])
            .filter(|_| !filter.diagonal)
            .and_then(|least| over(sum(|a, b| a.plan.distance(b.plan)), least));
        let radius = map.agent().radius.max(filter.radius.unwrap_or(0.0));
        let shrunk_by = if map.kind() == MapKind::NavMesh { radius } else { 0.0 };
        let clearance = self.probe(world, filter, |probe| {
            Ok(obstruction.is_none().then(|| clearance(probe, &spots)).flatten())
        })?;
        Ok(PathReport {
            obstruction,
            length,
            over_straight: over(length, first.distance(last)),
            over_manhattan,
            clearance: clearance.map(|(distance, spot)| Extreme {
                value: distance + shrunk_by,
                point: up.point(spot),
            }),
            sharpest_turn: turns(&spots)
                .reduce(|a, b| if b.1 > a.1 { b } else { a })
                .map(|(at, angle)| Extreme { value: angle, point: route[at] }),
        })
    }
}

/// `None` unless the map is a grid.
fn manhattan_distance(map: &Map, [from, to]: [Spot; 2]) -> Option<f64> {
    #[cfg(feature = "grid")]
    if let Some(grid) = map.grid() {
        return Some(grid.manhattan_distance(from.plan, to.plan));
    }
    None
}

fn clearance(probe: &mut Probe, spots: &[Spot]) -> Option<(f64, Spot)> {
    let MapView::Surface(surface) = &probe.view else { return None };
    let limits = SnapLimits { aside: 0.01, ..probe.filter.snap };
    let spots = Vec::from_iter(spots.iter().map(|&spot| probe.onto_polygons(spot)));
    let mut least = None;
    for at in 0..spots.len() {
        measure_line(
            surface,
            [spots[at.saturating_sub(1)], spots[at]],
            &limits,
            probe.scratch,
            &mut least,
        );
    }
    least
}

fn measure_line(
    surface: &Surface,
    [from, to]: [Spot; 2],
    limits: &SnapLimits,
    scratch: &mut Scratch,
    least: &mut Option<(f64, Spot)>,
) -> Option<()> {
    let mut at = surface.surface_point(from, limits, scratch)?;
    // A line that does not keep to the surface is a link, and only its end counts.
    let whole = surface.cast(at, [from.plan, to.plan], 2.0 * GRAZE, scratch);
    if whole.wall.is_some() || (whole.end.spot.height - to.height).abs() > limits.above {
        return (from != to).then(|| measure_line(surface, [to; 2], limits, scratch, least))?;
    }
    let count = (from.plan.distance(to.plan) / PIECE).ceil().clamp(1.0, MAX_PIECES);
    for number in 0..count as u32 {
        let piece = [number, number + 1].map(|end| from.plan.lerp(to.plan, f64::from(end) / count));
        let reach = |least: Option<(f64, Spot)>| {
            least.map_or(f64::INFINITY, |it| it.0) + piece[0].distance(piece[1])
        };
        surface.walls(at, reach(*least), scratch, |wall| {
            let (distance, plan) = nearest_approach(piece, wall);
            if least.is_none_or(|it| distance < it.0) {
                *least = Some((distance, Spot { plan, ..at.spot }));
            }
            reach(*least)
        });
        at = surface.cast(at, piece, 2.0 * GRAZE, scratch).end;
    }
    Some(())
}

/// How near `line` comes to `wall`, and the point of it that does.
fn nearest_approach(line @ [from, to]: [Vec2; 2], wall @ [a, b]: [Vec2; 2]) -> (f64, Vec2) {
    let met = crossing(line, wall).map(|share| from.lerp(to, share));
    let points =
        [from, to, a.onto_segment(from, to), b.onto_segment(from, to)].into_iter().chain(met);
    points
        .map(|it| (it.distance_to_segment(a, b), it))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .unwrap_or((0.0, from))
}
