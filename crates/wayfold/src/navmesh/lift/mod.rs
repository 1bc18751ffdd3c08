//! From the bends of a route in plan view to points on the surface.

mod walk;

use super::NavMesh;
use super::locate::Location;
use super::mesh::PolygonId;
use super::search::{Leg, Waypoint};
use super::surface::Facet;
use crate::geometry::{Profile, Spot, Vec2, tolerance};

use walk::{Piece, Walker};

/// Builds a route's points, and its corridor, leg by leg.
#[derive(Default)]
pub(super) struct Lifter {
    profile: Profile,
    walker: Walker,
    /// The polygons round the vertex that the walk has got to, and round the next.
    here: Vec<PolygonId>,
    there: Vec<PolygonId>,
    creases: Vec<(f64, f64)>,
    corridor: Vec<PolygonId>,
    lists_corridor: bool,
}

impl Lifter {
    pub(super) fn begin(&mut self, start: Location, lists_corridor: bool) {
        self.profile.begin(start.spot);
        self.corridor.clear();
        self.lists_corridor = lists_corridor;
    }

    pub(super) fn points(&self) -> &[Spot] {
        self.profile.points()
    }

    pub(super) fn corridor(&self) -> &[PolygonId] {
        &self.corridor
    }

    /// Adds the leg, which bends at `waypoints`. `None` if they do not see one another.
    pub(super) fn add(
        &mut self,
        navmesh: &NavMesh,
        leg: Leg,
        waypoints: &[Waypoint],
    ) -> Option<()> {
        let mesh = &navmesh.mesh;
        let is_level = navmesh.is_level(navmesh.island_of(leg.start.polygon));
        let walks = self.lists_corridor || !is_level;
        if walks {
            leg.start.homes(mesh, &mut self.here);
        }
        let position = |at: usize| waypoints.get(at).map_or(leg.goal.spot.plan, |it| it.position);
        let (mut from, mut last_turn) = (leg.start.spot.plan, leg.start.spot.plan);
        for at in 0..=waypoints.len() {
            let to = position(at);
            if walks {
                self.walk(navmesh, [from, to], waypoints.get(at), leg.goal)?;
            }
            if is_level {
                self.profile.add(Spot { plan: to, ..leg.start.spot });
            } else {
                self.follow_surface(navmesh, from, to);
            }
            if at < waypoints.len() && is_turn(last_turn, to, position(at + 1)) {
                self.profile.fix();
                last_turn = to;
            }
            from = to;
        }
        self.profile.end_at(leg.goal.spot);
        Some(())
    }

    fn walk(
        &mut self,
        navmesh: &NavMesh,
        line: [Vec2; 2],
        waypoint: Option<&Waypoint>,
        goal: Location,
    ) -> Option<()> {
        let mesh = &navmesh.mesh;
        match waypoint {
            None => goal.homes(mesh, &mut self.there),
            Some(waypoint) => {
                self.there.clear();
                self.there.extend(mesh.fan(waypoint.edge).map(|edge| mesh.edge(edge).polygon));
            }
        }
        self.walker.walk(mesh, line, &self.here, &self.there)?;
        if self.lists_corridor {
            self.extend_corridor();
        }
        std::mem::swap(&mut self.here, &mut self.there);
        Some(())
    }

    /// Adds the polygons just walked, after those that lie between the two lines at their vertex.
    fn extend_corridor(&mut self) {
        let pieces = self.walker.pieces();
        let place = |polygon: &PolygonId| self.here.iter().position(|other| other == polygon);
        if let (Some(from), Some(to)) =
            (self.corridor.last().and_then(place), place(&pieces[0].polygon))
        {
            self.corridor.extend(&self.here[from.min(to)..to]);
            self.corridor.extend(self.here[to.min(from)..from].iter().rev());
        }
        self.corridor.extend(pieces.iter().map(|piece| piece.polygon));
        self.corridor.dedup();
    }

    /// Adds a point wherever the line just walked could change its slope.
    fn follow_surface(&mut self, navmesh: &NavMesh, from: Vec2, to: Vec2) {
        let length = from.distance(to);
        let margin = tolerance::STRAIGHT / length;
        for &Piece { polygon, enters, leaves } in self.walker.pieces() {
            // A polygon that is only touched may be a step higher or lower, and is not walked on.
            if leaves - enters <= margin && leaves - enters < 1.0 {
                continue;
            }
            let at = |share: f64| navmesh.spot(polygon, from.lerp(to, share));
            self.profile.add(at(enters));
            for facet in navmesh.surfaces.get(polygon).1 {
                find_creases(facet, [from, to], length, |share, height| {
                    if enters + margin < share && share < leaves - margin {
                        self.creases.push((share, height.unwrap_or_else(|| at(share).height)));
                    }
                });
            }
            self.creases.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
            for (share, height) in self.creases.drain(..) {
                self.profile.add(Spot { plan: from.lerp(to, share), height });
            }
            self.profile.add(at(leaves));
        }
    }
}

/// Calls `found` with the share of the line, and the height there, at which it leaves `facet`; and
/// with no height where it brushes a corner, as it does all along the border of a polygon.
#[inline]
fn find_creases(
    facet: &Facet,
    [from, to]: [Vec2; 2],
    length: f64,
    mut found: impl FnMut(f64, Option<f64>),
) {
    let sides = facet.map(|corner| (to - from).cross(corner.plan - from));
    let brush = tolerance::SURFACE * length;
    for (start, end) in [(0, 1), (1, 2), (2, 0)] {
        if sides[start].abs() <= brush {
            found(facet[start].plan.share_along(from, to), None);
        }
        if sides[start] < 0.0 && sides[end] > 0.0 {
            let crease = facet[start].lerp(facet[end], sides[start] / (sides[start] - sides[end]));
            found(crease.plan.share_along(from, to), Some(crease.height));
        }
    }
}

fn is_turn(before: Vec2, at: Vec2, after: Vec2) -> bool {
    (at - at.onto_segment(before, after)).length_squared()
        > tolerance::STRAIGHT * tolerance::STRAIGHT
}
