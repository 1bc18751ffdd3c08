//! From the bends of a route in plan view to points on the surface.

mod walk;

use super::MeshView;
use super::clutter::Clutter;
use super::locate::Location;
use super::mesh::{EdgeId, Mesh, PolygonId};
use super::search::{Leg, Waypoint};
use super::surface::Facet;
use super::weighted::Line;
use crate::base::sort::Sort;
use crate::geometry::{Caster, Piece, Profile, Spot, Vec2, tolerance};

use walk::Walker;

/// Builds a route's points, and its corridor, leg by leg.
#[derive(Default)]
pub(super) struct Lifter {
    profile: Profile,
    walker: Walker,
    /// The polygons round the vertex that the walk has got to, and round the next.
    here: Vec<PolygonId>,
    there: Vec<PolygonId>,
    creases: Vec<(f64, f64)>,
    retraced: Vec<Waypoint>,
    /// Of the uncut navmesh.
    corridor: Vec<PolygonId>,
    last_polygon: Option<PolygonId>,
    lists_corridor: bool,
}

/// How far a route had been built, between two legs.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    points: usize,
    corridor: usize,
    last_polygon: Option<PolygonId>,
}

impl Lifter {
    pub(super) fn mark(&self) -> Mark {
        let (points, corridor) = (self.points().len(), self.corridor.len());
        Mark { points, corridor, last_polygon: self.last_polygon }
    }

    pub(super) fn rewind(&mut self, mark: Mark) {
        self.profile.truncate(mark.points);
        self.corridor.truncate(mark.corridor);
        self.last_polygon = mark.last_polygon;
    }

    /// Whether a leg that bends at `waypoints`, which are on `mesh`, can be walked in `view` over
    /// polygons that are `open`. If so, the waypoints are moved onto the view's mesh. Lines that
    /// pass no `clutter` are taken on trust.
    pub(super) fn retrace(
        &mut self,
        view: MeshView,
        (mesh, leg, waypoints): (&Mesh, Leg, &mut Vec<Waypoint>),
        clutter: Option<&Clutter>,
        is_open: impl Fn(PolygonId) -> bool,
    ) -> bool {
        let (Self { walker, here, there, retraced, .. }, cut) = (self, view.mesh);
        let is_trusted = |line| clutter.is_some_and(|it| it.along(line) == 0);
        let mut from = leg.start.spot.plan;
        let find_starts = |last: Option<&Waypoint>, here: &mut Vec<PolygonId>| match last {
            None => view.homes(leg.start, here),
            Some(last) => {
                here.clear();
                here.extend(view.open_fan(last.edge).map(|spoke| cut.seat(spoke).1));
            }
        };
        retraced.clear();
        for &Waypoint { position, mut edge } in waypoints.iter() {
            let line = [std::mem::replace(&mut from, position), position];
            if !is_trusted(line) || (!std::ptr::eq(mesh, cut) && view.is_cut_at(edge)) {
                let spoke = |polygon| {
                    let (first, edges) = cut.ring(polygon);
                    let at = edges.iter().position(|edge| edge.origin == position)?;
                    let is_there = |spoke| mesh.uncut(mesh.seat(spoke).1) == cut.uncut(polygon);
                    mesh.fan(edge).any(is_there).then_some(EdgeId((first + at) as u32))
                };
                find_starts(retraced.last(), here);
                let walked = walker.walk(cut, line, here, |it| spoke(it).is_some(), &is_open);
                let last = walked.and(walker.pieces().last());
                let Some(own) = last.and_then(|it| spoke(PolygonId(it.face))) else { return false };
                edge = own;
            }
            retraced.push(Waypoint { position, edge });
        }
        let line = [from, leg.goal.spot.plan];
        let is_walked = is_trusted(line) || {
            find_starts(retraced.last(), here);
            view.homes(leg.goal, there);
            walker.walk(cut, line, here, |it| there.contains(&it), is_open).is_some()
        };
        if is_walked {
            std::mem::swap(waypoints, retraced);
        }
        is_walked
    }

    pub(super) fn begin(&mut self, start: Location, lists_corridor: bool) {
        self.profile.begin(start.spot);
        self.corridor.clear();
        self.last_polygon = None;
        self.lists_corridor = lists_corridor;
    }

    pub(super) fn points(&self) -> &[Spot] {
        self.profile.points()
    }

    pub(super) fn corridor(&self) -> &[PolygonId] {
        &self.corridor
    }

    /// Adds a leg that leaves the surface.
    pub(super) fn jump(&mut self, to: Location) {
        self.profile.jump(to.spot);
        self.last_polygon = None;
    }

    /// Adds the leg from `start` along `lines`, and gives its cost. `end` is where they end, if
    /// that is known.
    pub(super) fn add_lines(
        &mut self,
        view: MeshView,
        start: Location,
        lines: &[Line],
        mut end: Option<Spot>,
        caster: &mut Caster,
    ) -> f64 {
        let (mut from, mut last_turn, mut cost) = (start.spot.plan, start.spot.plan, 0.0);
        let is_level = view.navmesh.is_level(view.island_of(start.polygon));
        for (at, line @ &Line { weight, end: to, .. }) in lines.iter().enumerate() {
            if !is_level || self.lists_corridor {
                line.cast(view, from, tolerance::GRAZE, caster);
            }
            if is_level {
                self.profile.add(Spot { plan: to, ..start.spot });
            } else {
                follow_surface(
                    view,
                    caster.pieces(),
                    [from, to],
                    &mut self.profile,
                    &mut self.creases,
                );
            }
            if self.lists_corridor {
                self.corridor
                    .extend(caster.pieces().iter().map(|it| view.mesh.uncut(PolygonId(it.face))));
            }
            match lines.get(at + 1) {
                Some(next) if is_turn(last_turn, to, next.end) => {
                    self.profile.fix();
                    last_turn = to;
                }
                Some(_) => {}
                None => end = end.or(Some(view.spot(line.polygons[1], to))),
            }
            (cost, from) = (cost + weight * from.distance(to), to);
        }
        self.corridor.dedup();
        self.last_polygon = None;
        self.profile.end_at(end.unwrap_or(start.spot));
        cost
    }

    /// Adds the leg, which bends at `waypoints`, and gives its length in plan view. `None` if they
    /// do not see one another.
    pub(super) fn add(&mut self, view: MeshView, leg: Leg, waypoints: &[Waypoint]) -> Option<f64> {
        let (mesh, first_point) = (view.mesh, self.points().len() - 1);
        let is_level = view.navmesh.is_level(view.island_of(leg.start.polygon));
        let walks = self.lists_corridor || !is_level;
        if walks {
            leg.start.homes(mesh, &mut self.here);
        }
        let position = |at: usize| waypoints.get(at).map_or(leg.goal.spot.plan, |it| it.position);
        let (mut from, mut last_turn) = (leg.start.spot.plan, leg.start.spot.plan);
        for at in 0..=waypoints.len() {
            let to = position(at);
            if walks {
                self.walk(view, [from, to], waypoints.get(at), leg.goal)?;
            }
            if is_level {
                self.profile.add(Spot { plan: to, ..leg.start.spot });
            } else {
                follow_surface(
                    view,
                    self.walker.pieces(),
                    [from, to],
                    &mut self.profile,
                    &mut self.creases,
                );
            }
            if at < waypoints.len() && is_turn(last_turn, to, position(at + 1)) {
                self.profile.fix();
                last_turn = to;
            }
            from = to;
        }
        self.profile.end_at(leg.goal.spot);
        let lines = self.points()[first_point..].windows(2);
        Some(lines.fold(0.0, |sum, pair| sum + pair[0].plan.distance(pair[1].plan)))
    }

    fn walk(
        &mut self,
        view: MeshView,
        line: [Vec2; 2],
        waypoint: Option<&Waypoint>,
        goal: Location,
    ) -> Option<()> {
        let mesh = view.mesh;
        match waypoint {
            None => goal.homes(mesh, &mut self.there),
            Some(waypoint) => {
                self.there.clear();
                self.there.extend(mesh.fan(waypoint.edge).map(|edge| mesh.edge(edge).polygon));
            }
        }
        self.walker.walk(
            mesh,
            line,
            &self.here,
            |it| self.there.contains(&it),
            |it| view.is_open(it),
        )?;
        if self.lists_corridor {
            self.extend_corridor(view);
        }
        std::mem::swap(&mut self.here, &mut self.there);
        Some(())
    }

    /// Adds the polygons just walked, after those that lie between the two lines at their vertex.
    fn extend_corridor(&mut self, view: MeshView) {
        let walked = self.walker.pieces().iter().map(|piece| PolygonId(piece.face));
        let place = |polygon: PolygonId| self.here.iter().position(|&other| other == polygon);
        let known = self.corridor.len();
        if let (Some(from), Some(to)) =
            (self.last_polygon.and_then(place), walked.clone().next().and_then(place))
        {
            self.corridor.extend(&self.here[from.min(to)..to]);
            self.corridor.extend(self.here[to.min(from)..from].iter().rev());
        }
        self.corridor.extend(walked);
        self.last_polygon = self.corridor.last().copied();
        self.corridor[known..].iter_mut().for_each(|polygon| *polygon = view.mesh.uncut(*polygon));
        self.corridor.dedup();
    }
}

/// Adds a point wherever a line, which crosses `pieces`, could change its slope.
pub(super) fn follow_surface(
    view: MeshView,
    pieces: &[Piece],
    [from, to]: [Vec2; 2],
    profile: &mut Profile,
    creases: &mut Vec<(f64, f64)>,
) {
    let length = from.distance(to);
    let margin = tolerance::STRAIGHT / length;
    for &Piece { face, enters, leaves } in pieces {
        // A polygon that is only touched may be a step higher or lower, and is not walked on.
        if leaves - enters <= margin && leaves - enters < 1.0 {
            continue;
        }
        let (navmesh, polygon) = (view.navmesh, view.mesh.uncut(PolygonId(face)));
        let at = |share: f64| navmesh.spot(polygon, from.lerp(to, share));
        profile.add(at(enters));
        for facet in navmesh.surfaces.get(polygon).1 {
            find_creases(facet, [from, to], length, |share, height| {
                if enters + margin < share && share < leaves - margin {
                    creases.push((share, height.unwrap_or_else(|| at(share).height)));
                }
            });
        }
        creases.arrange_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for (share, height) in creases.drain(..) {
            profile.add(Spot { plan: from.lerp(to, share), height });
        }
        profile.add(at(leaves));
    }
}

/// Calls `found` with the share of the line, and the height there, at which it leaves `facet`; and
/// with no height where it brushes a corner, as it does all along the border of a polygon.
#[inline]
pub(super) fn find_creases(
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
