//! Which floor a point or an obstacle belongs to, given the leeway of chords.
//!
//! A floor that is at the right height as it stands always comes first, whether or not it is
//! covered or excluded. So leeway never takes anything from its own storey.

use super::Chord;
use crate::SnapLimits;
use crate::base::sort::Sort;
use crate::geometry::tolerance::{FOOTING, LEVEL, SAME_FLOOR_SLOPE, UNDER_ASIDE};
use crate::geometry::{Box3, Spot, Vec2, bounds_of, crossing, sides, winding};
use crate::navmesh::mesh::PolygonId;
use crate::navmesh::{Location, MeshView, NavMesh};

/// The most places in one chord at which an obstacle is asked for its storey.
const MAX_COLUMNS: usize = 8;

/// A point of the navmesh as it was built.
#[derive(Clone, Copy)]
struct Floor {
    polygon: PolygonId,
    spot: Spot,
    leeway: f64,
}

impl MeshView<'_> {
    /// Where `point` lands, if `limits` are measured to the ground that the polygons stand for.
    #[inline]
    pub(crate) fn snap(self, point: Spot, limits: &SnapLimits) -> Option<Location> {
        if let Some(source) = self.navmesh.source() {
            return source.snap(self, point, limits);
        }
        let found = self.snap_to_polygons(point, limits);
        if self.navmesh.leeway.is_empty() || is_under(found, point) {
            return found;
        }
        let moved = self.navmesh.moved_by_leeway(point, limits);
        moved.and_then(|moved| self.snap_to_polygons(moved, limits)).or(found)
    }
}

impl NavMesh {
    /// `point`, moved up or down to the polygon whose real ground it is on, unless that is within
    /// `limits` as it stands. This is for comparing its height with those of the navmesh.
    pub(crate) fn onto_polygons(&self, point: Spot, limits: &SnapLimits) -> Spot {
        if let Some(source) = self.source() {
            return source.navmesh.onto_polygons(point, limits);
        }
        if self.leeway.is_empty() || is_under(self.view().snap_to_polygons(point, limits), point) {
            return point;
        }
        self.moved_by_leeway(point, limits).unwrap_or(point)
    }

    fn moved_by_leeway(&self, point: Spot, limits: &SnapLimits) -> Option<Spot> {
        let Floor { spot, leeway, .. } = self.floor_of(point, limits)?;
        let height = spot.height.clamp(point.height - leeway, point.height + leeway);
        (leeway > 0.0).then_some(Spot { height, ..point })
    }

    /// The polygons on whose real ground a solid may stand, each with the lowest and the highest
    /// of its points that the solid then covers. On exact ground those would be `floors`.
    pub(in crate::navmesh) fn floors_in_doubt(
        &self,
        ring: &[Vec2],
        bottom: f64,
        floors: [f64; 2],
    ) -> Vec<(PolygonId, [f64; 2])> {
        if let Some(source) = self.source() {
            return source.floors_in_doubt(self, ring, bottom, floors);
        }
        let (mut reached, mut other_storeys) = (Vec::new(), Vec::new());
        for &(polygon, chord) in self.leeway.overlapping(&bounds_of(ring.iter().copied(), floors)) {
            let points = common_points(&chord, ring);
            let leeway = points.iter().map(|&plan| chord.leeway(plan)).fold(0.0, f64::max);
            let is_elsewhere = |&plan: &Vec2| {
                let own = self.floor_of(Spot { plan, height: bottom }, &SnapLimits::default());
                let here = Floor { polygon, spot: chord.spot(plan), leeway };
                own.is_some_and(|own| !self.is_one_floor(own, here))
            };
            if points.iter().take(MAX_COLUMNS).any(is_elsewhere) {
                other_storeys.push(polygon);
            } else if leeway > 0.0 {
                let lowest = floors[0].min(bottom - leeway - FOOTING);
                reached.push((polygon, [lowest, floors[1] + leeway]));
            }
        }
        // A cart can overhang its bridge so far that nothing there tells of the bridge.
        reached.retain(|&(polygon, _)| !other_storeys.iter().any(|&it| self.adjoin(polygon, it)));
        reached.arrange_by_key(|&(polygon, _)| polygon);
        reached
    }

    fn floor_of(&self, point: Spot, limits: &SnapLimits) -> Option<Floor> {
        // Tighter limits would hide the point's own floor, and leave it to a chord of another.
        let usual = SnapLimits::default();
        let limits = SnapLimits {
            aside: limits.aside.max(usual.aside),
            below: limits.below.max(usual.below),
            above: limits.above.max(usual.above),
        };
        let aside = |floor: &Floor| floor.spot.plan.distance(point.plan);
        let error = |floor: &Floor| (floor.spot.height - point.height).abs();
        let chords = self.chords_near(point, &limits);
        let Some(Location { polygon, spot, .. }) = self.view().snap_to_polygons(point, &limits)
        else {
            let doubt = |floor: &Floor| (aside(floor) > UNDER_ASIDE, error(floor) / floor.leeway);
            let open = chords.filter(|floor| !self.has_storey_between(point, floor.spot.height));
            return least_by(open, doubt);
        };
        // On a slope, the floor comes within the limits further along than it should.
        let plain = Floor { polygon, spot, leeway: 0.0 };
        let nearer = chords
            .filter(|&floor| aside(&floor) <= aside(&plain) + LEVEL)
            .filter(|&floor| self.is_one_floor(floor, plain));
        least_by(nearer, |floor| (aside(floor), error(floor))).or(Some(plain))
    }

    /// The nearest point of each chord whose ground can be within `limits` of `point`.
    fn chords_near(&self, point: Spot, limits: &SnapLimits) -> impl Iterator<Item = Floor> {
        let region = Box3::at(point).grown(limits.aside, limits.below, limits.above);
        self.leeway.overlapping(&region).into_iter().filter_map(move |&(polygon, chord)| {
            let outline = chord.corners.map(|corner| corner.plan);
            let borders = sides(&outline).map(|[a, b]| point.plan.onto_segment(a, b));
            let inside = (winding(&outline, point.plan) != 0).then_some(point.plan);
            let plan = inside.or_else(|| least_by(borders, |it| it.distance(point.plan)))?;
            let (spot, leeway) = (chord.spot(plan), chord.leeway(plan));
            let rises = -limits.below - leeway..=limits.above + leeway;
            let is_near = plan.distance(point.plan) <= limits.aside
                && rises.contains(&(spot.height - point.height));
            (is_near && leeway > 0.0).then_some(Floor { polygon, spot, leeway })
        })
    }

    /// Whether a floor lies between `point` and `height`, with headroom between it and the latter.
    /// One with less tells nothing: a chord that passes so close to a floor is plainly off.
    fn has_storey_between(&self, point: Spot, height: f64) -> bool {
        let headroom = self.agent.height.max(FOOTING);
        let [low, high] = if height < point.height {
            [height + headroom, point.height]
        } else {
            [point.height, height - headroom]
        };
        let mut is_found = false;
        self.view().overlapping(&bounds_of([point.plan], [low, high]), |polygon| {
            is_found |= self.mesh.contains(polygon, point.plan)
                && (low..=high).contains(&self.spot(polygon, point.plan).height);
        });
        is_found
    }

    fn is_one_floor(&self, one: Floor, other: Floor) -> bool {
        let climb = SAME_FLOOR_SLOPE * one.spot.plan.distance(other.spot.plan) + LEVEL;
        let is_slope = (one.spot.height - other.spot.height).abs() <= climb.min(self.agent.height);
        is_slope || self.adjoin(one.polygon, other.polygon)
    }

    fn adjoin(&self, one: PolygonId, other: PolygonId) -> bool {
        one == other || self.mesh.edges(one).iter().any(|edge| edge.neighbour() == Some(other))
    }
}

fn is_under(found: Option<Location>, point: Spot) -> bool {
    found.is_some_and(|found| found.spot.plan.distance(point.plan) <= UNDER_ASIDE)
}

/// The middle of the ground that `chord` and `ring` share in plan view, and then its corners.
fn common_points(chord: &Chord, ring: &[Vec2]) -> Vec<Vec2> {
    let outline = chord.corners.map(|corner| corner.plan);
    let mut points = Vec::new();
    for (own, other) in [(ring, &outline[..]), (&outline[..], ring)] {
        points.extend(own.iter().filter(|&&point| winding(other, point) != 0));
    }
    for edge @ [a, b] in sides(&outline) {
        points.extend(sides(ring).filter_map(|side| crossing(edge, side)).map(|it| a.lerp(b, it)));
    }
    if let Some(sum) = points.iter().copied().reduce(|sum, point| sum + point) {
        points.insert(0, sum * (1.0 / points.len() as f64));
    }
    points
}

/// The first of those with the least key.
fn least_by<T, K: PartialOrd>(items: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Option<T> {
    items.reduce(|best, item| if key(&item) < key(&best) { item } else { best })
}
