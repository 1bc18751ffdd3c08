//! From a point in space to a point on the navmesh.

use super::NavMesh;
use super::mesh::{Mesh, PolygonId};
use crate::SnapLimits;
use crate::geometry::tolerance::{LEVEL, SAME_FLOOR_SLOPE, UNDER_ABOVE, UNDER_ASIDE};
use crate::geometry::{Box3, Spot, Vec2, is_between, orient};

/// A point on the navmesh. In plan view it is exactly inside `polygon`, or on its border.
#[derive(Clone, Copy, Debug)]
pub(super) struct Location {
    pub(super) polygon: PolygonId,
    pub(super) spot: Spot,
    /// Whether it is known not to be on the border.
    is_inner: bool,
}

impl Location {
    /// Fills `homes` with its polygon and, if it is on the border, the others that share it.
    #[inline]
    pub(super) fn homes(&self, mesh: &Mesh, homes: &mut Vec<PolygonId>) {
        homes.clear();
        let point = self.spot.plan;
        for id in mesh.edge_ids(self.polygon).take_while(|_| !self.is_inner) {
            let [a, b] = mesh.ends(id);
            if a == point {
                homes.clear();
                homes.extend(mesh.fan(id).map(|spoke| mesh.edge(spoke).polygon));
                return;
            }
            if orient(a, b, point) == 0.0 && is_between(a, b, point) {
                homes.extend(mesh.edge(id).neighbour());
            }
        }
        homes.push(self.polygon);
    }
}

/// How a point lies in a polygon.
///
/// A point on a border is owned by the polygon that lies just past it along both plan axes. Where
/// two floors touch at a point, that picks the side that a grid's cell would.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hold {
    Inner,
    OwnBorder,
    Border,
}

/// Keeps the location with the least score, and among equals the lowest polygon.
#[derive(Default)]
struct Best(Option<(f64, Location)>);

impl Best {
    fn offer(&mut self, score: f64, location: Location) {
        let beats =
            |&(best, held): &(f64, Location)| (score, location.polygon) < (best, held.polygon);
        if self.0.as_ref().is_none_or(beats) {
            self.0 = Some((score, location));
        }
    }

    fn location(&self) -> Option<Location> {
        self.0.map(|(_, location)| location)
    }
}

impl NavMesh {
    /// The place at `plan`, which must be in `polygon`.
    #[inline]
    pub(super) fn location(&self, polygon: PolygonId, plan: Vec2) -> Location {
        Location { polygon, spot: self.spot(polygon, plan), is_inner: false }
    }

    /// Where `point` lands: on the floor under it that is nearest in height, or failing that on
    /// the nearest floor within `limits`.
    pub(super) fn snap(&self, point: Spot, limits: &SnapLimits) -> Option<Location> {
        let under = SnapLimits {
            aside: limits.aside.min(UNDER_ASIDE),
            below: limits.below,
            above: limits.above.min(UNDER_ABOVE),
        };
        let found = self.floor_under(point, &under).or_else(|| {
            let mut nearest = Best::default();
            self.within(point, limits, |found, _| {
                nearest.offer(found.spot.distance_squared(point), found);
            });
            nearest.location()
        });
        found.map(|found| self.settle(found))
    }

    /// The walkable point nearest to `point`, on one island or on any.
    pub(super) fn nearest(&self, point: Spot, island: Option<u32>) -> Location {
        let mut nearest = Best::default();
        self.polygon_boxes.nearest(&Box3::at(point), f64::INFINITY, |item| {
            let polygon = PolygonId(item);
            if island.is_none_or(|island| island == self.island_of(polygon)) {
                let found = self.location(polygon, self.nearest_in_plan(polygon, point.plan));
                nearest.offer(found.spot.distance_squared(point), found);
            }
            nearest.0.map_or(f64::INFINITY, |(distance, _)| distance)
        });
        self.settle(nearest.location().expect("every island has a polygon"))
    }

    #[inline]
    fn floor_under(&self, point: Spot, limits: &SnapLimits) -> Option<Location> {
        let drop = |found: Location| (found.spot.height - point.height).abs();
        // Most points stand right on a floor, which nothing beside them can beat.
        let mut straight = Best::default();
        let column = Box3::at(point).grown(0.0, limits.below + LEVEL, limits.above + LEVEL);
        self.polygon_boxes.overlapping(&column, |item| {
            let polygon = PolygonId(item);
            let Some(hold) = self.hold(polygon, point.plan) else { return };
            let found =
                Location { is_inner: hold == Hold::Inner, ..self.location(polygon, point.plan) };
            if is_within_height(found.spot, point, limits) {
                straight.offer(drop(found) + if hold == Hold::Border { LEVEL } else { 0.0 }, found);
            }
        });
        let straight = straight.location();
        if straight.is_some_and(|found| drop(found) <= LEVEL) {
            return straight;
        }

        // On a slope, the polygon next door is nearer in height, but it is the same floor.
        let mut beside = Best::default();
        self.within(point, limits, |found, aside| {
            let climb = SAME_FLOOR_SLOPE * aside;
            let is_better_floor = |straight: Location| {
                (found.spot.height - straight.spot.height).abs() > climb + LEVEL
                    && drop(found) < drop(straight)
            };
            if straight.is_none_or(is_better_floor) {
                beside.offer(drop(found) + climb, found);
            }
        });
        beside.location().or(straight)
    }

    /// Calls `visit` with each polygon's nearest point that is within `limits` of `point`, and its
    /// distance in plan view.
    fn within(&self, point: Spot, limits: &SnapLimits, mut visit: impl FnMut(Location, f64)) {
        let region =
            Box3::at(point).grown(limits.aside, limits.below + LEVEL, limits.above + LEVEL);
        self.polygon_boxes.overlapping(&region, |item| {
            let polygon = PolygonId(item);
            let plan = self.nearest_in_plan(polygon, point.plan);
            let aside = plan.distance(point.plan);
            if aside <= limits.aside {
                let found = self.location(polygon, plan);
                if is_within_height(found.spot, point, limits) {
                    visit(found, aside);
                }
            }
        });
    }

    /// `None` if `point` is outside `polygon`.
    #[inline]
    fn hold(&self, polygon: PolygonId, point: Vec2) -> Option<Hold> {
        const NUDGE: Vec2 = Vec2::new(1.0, 1.37);
        let mut hold = Hold::Inner;
        for (edge, end) in self.mesh.sides(polygon) {
            let side = orient(edge.origin, end, point);
            if side < 0.0 {
                return None;
            } else if side == 0.0 {
                let is_owned = (end - edge.origin).cross(NUDGE) > 0.0;
                hold = hold.max(if is_owned { Hold::OwnBorder } else { Hold::Border });
            }
        }
        Some(hold)
    }

    fn nearest_in_plan(&self, polygon: PolygonId, point: Vec2) -> Vec2 {
        let facing =
            self.mesh.sides(polygon).filter(|(edge, end)| orient(edge.origin, *end, point) < 0.0);
        let nearest = facing.map(|(edge, end)| point.onto_segment(edge.origin, end));
        let distance = |other: &Vec2| (*other - point).length_squared();
        nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(point)
    }

    /// Rounding can leave a point that was put on an edge just outside it. Searches need it inside.
    #[inline]
    fn settle(&self, found: Location) -> Location {
        let Location { polygon, spot, is_inner } = found;
        if is_inner || self.mesh.contains(polygon, spot.plan) {
            return found;
        }
        let middle = self.mesh.middle(polygon);
        let shares = std::iter::successors(Some(f64::EPSILON), |share| Some(share * 2.0));
        let inside = shares
            .take_while(|&share| share < 1.0)
            .map(|share| spot.plan.lerp(middle, share))
            .find(|&plan| self.mesh.contains(polygon, plan));
        let plan = inside.unwrap_or(self.mesh.edges(polygon)[0].origin);
        self.location(polygon, plan)
    }
}

fn is_within_height(floor: Spot, point: Spot, limits: &SnapLimits) -> bool {
    (-limits.below - LEVEL..=limits.above + LEVEL).contains(&(floor.height - point.height))
}
