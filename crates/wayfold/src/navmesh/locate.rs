//! From a point in space to a point on the navmesh.

use super::MeshView;
use super::mesh::{EdgeId, Mesh, PolygonId};
use super::search::Leg;
use crate::geometry::tolerance::{LEVEL, SAME_FLOOR_SLOPE, UNDER_ABOVE, UNDER_ASIDE};
use crate::geometry::{Box3, Spot, Vec2, is_between, orient};
use crate::model::query::Role;
use crate::{Error, Place, Reason, SnapLimits};

/// A point on the navmesh. In plan view it is exactly inside `polygon`, or on its border.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Location {
    pub(super) polygon: PolygonId,
    pub(crate) spot: Spot,
    /// Whether it is known not to be on the border.
    pub(super) is_inner: bool,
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
struct Best<'a>(Option<(f64, Location)>, &'a Mesh);

impl Best<'_> {
    fn offer(&mut self, score: f64, location: Location) {
        let beats = |&(best, held): &(f64, Location)| {
            (score, self.1.rank(location.polygon)) < (best, self.1.rank(held.polygon))
        };
        if self.0.as_ref().is_none_or(beats) {
            self.0 = Some((score, location));
        }
    }

    fn location(&self) -> Option<Location> {
        self.0.map(|(_, location)| location)
    }
}

impl MeshView<'_> {
    /// Where a query's place lands, or why it does not.
    #[inline]
    pub(crate) fn locate(
        self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Location, Reason>, Error> {
        let up = self.navmesh.up;
        let spot = up.spot(place.point(role, "a navmesh")?);
        let off_map = || Reason::off_map(role, spot, self.nearest_spot(spot), up);
        Ok(self.snap(spot, limits).ok_or_else(off_map))
    }

    /// The nearest walkable point; or, if nothing is walkable, the nearest that was.
    pub(super) fn nearest_spot(self, point: Spot) -> Spot {
        let found =
            [self, self.navmesh.view()].into_iter().find_map(|it| it.nearest(point, |_| true));
        found.map_or(point, |found| found.spot)
    }

    /// As [`Location::homes`], but only those that can be walked to without leaving the point.
    pub(super) fn homes(self, at: Location, homes: &mut Vec<PolygonId>) {
        match self
            .mesh
            .edge_ids(at.polygon)
            .find(|&edge| self.mesh.edge(edge).origin == at.spot.plan)
        {
            Some(edge) => {
                homes.clear();
                homes.extend(self.open_fan(edge).map(|spoke| self.mesh.edge(spoke).polygon));
            }
            None => {
                at.homes(self.mesh, homes);
                homes.retain(|&polygon| self.is_open(polygon));
            }
        }
    }

    /// As [`Mesh::fan`], with excluded polygons as walls.
    pub(super) fn open_fan(self, edge: EdgeId) -> impl Iterator<Item = EdgeId> {
        let is_open = move |spoke: &EdgeId| self.is_open(self.mesh.edge(*spoke).polygon);
        let mut first = edge;
        while let Some(before) = self.mesh.clockwise(first).filter(|it| *it != edge && is_open(it))
        {
            first = before;
        }
        std::iter::successors(Some(first), move |&spoke| {
            self.mesh.anticlockwise(spoke).filter(|it| *it != first && is_open(it))
        })
    }

    /// The same leg on the navmesh as it was built.
    #[inline]
    pub(super) fn uncut_leg(self, leg: Leg) -> Leg {
        Leg { start: self.uncut_location(leg.start), goal: self.uncut_location(leg.goal) }
    }

    #[inline]
    pub(super) fn uncut_location(self, at: Location) -> Location {
        let origin = self.mesh.origin(at.polygon);
        origin.map_or(at, |origin| self.navmesh.view().onto(origin.polygon, at.spot.plan))
    }

    /// The place in `polygon` that is nearest to `plan`.
    pub(super) fn onto(self, polygon: PolygonId, plan: Vec2) -> Location {
        self.settle(self.location(polygon, self.nearest_in_plan(polygon, plan)))
    }

    /// The place at `plan`, which must be in `polygon`.
    #[inline]
    pub(super) fn location(self, polygon: PolygonId, plan: Vec2) -> Location {
        Location { polygon, spot: self.spot(polygon, plan), is_inner: false }
    }

    /// Where `point` lands: on the floor under it that is nearest in height, or failing that on
    /// the nearest part of its own floor within `limits`.
    pub(super) fn snap_to_polygons(self, point: Spot, limits: &SnapLimits) -> Option<Location> {
        let under = SnapLimits {
            aside: limits.aside.min(UNDER_ASIDE),
            below: limits.below,
            above: limits.above.min(UNDER_ABOVE),
        };
        let found = match self.floor_under(point, &under) {
            Some(found) if self.stands_on(point, found) => Some(found),
            under => self.snap_from_strip(point, limits, under),
        };
        found.map(|found| self.settle(found))
    }

    /// The walkable point nearest to `point`, in a polygon that `accepts` takes.
    pub(super) fn nearest(
        self,
        point: Spot,
        accepts: impl Fn(PolygonId) -> bool,
    ) -> Option<Location> {
        let mut nearest = Best(None, self.mesh);
        self.outward(point, |polygon| {
            if accepts(polygon) {
                let found = self.location(polygon, self.nearest_in_plan(polygon, point.plan));
                nearest.offer(found.spot.distance_squared(point), found);
            }
            nearest.0.map_or(f64::INFINITY, |(distance, _)| distance)
        });
        nearest.location().map(|found| self.settle(found))
    }

    #[inline]
    pub(super) fn floor_under(self, point: Spot, limits: &SnapLimits) -> Option<Location> {
        let drop = |found: Location| (found.spot.height - point.height).abs();
        // Most points stand right on a floor, which nothing beside them can beat.
        let mut straight = Best(None, self.mesh);
        let column = Box3::at(point).grown(0.0, limits.below + LEVEL, limits.above + LEVEL);
        self.overlapping(&column, |polygon| {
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
        let mut beside = Best(None, self.mesh);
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
    pub(super) fn within(
        self,
        point: Spot,
        limits: &SnapLimits,
        mut visit: impl FnMut(Location, f64),
    ) {
        let region =
            Box3::at(point).grown(limits.aside, limits.below + LEVEL, limits.above + LEVEL);
        self.overlapping(&region, |polygon| {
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
    fn hold(self, polygon: PolygonId, point: Vec2) -> Option<Hold> {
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

    fn nearest_in_plan(self, polygon: PolygonId, point: Vec2) -> Vec2 {
        let facing =
            self.mesh.sides(polygon).filter(|(edge, end)| orient(edge.origin, *end, point) < 0.0);
        let nearest = facing.map(|(edge, end)| point.onto_segment(edge.origin, end));
        let distance = |other: &Vec2| (*other - point).length_squared();
        nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(point)
    }

    /// Rounding can leave a point that was put on an edge just outside it. Searches need it inside.
    #[inline]
    fn settle(self, found: Location) -> Location {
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

pub(super) fn is_within_height(floor: Spot, point: Spot, limits: &SnapLimits) -> bool {
    (-limits.below - LEVEL..=limits.above + LEVEL).contains(&(floor.height - point.height))
}
