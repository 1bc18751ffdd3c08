//! A disc's ends and legs, in place of those of the map's own agent.

use super::Disc;
use crate::base::work::Work;
use crate::contract::SurfacePoint;
use crate::geometry::Vec2;
use crate::geometry::tolerance::GRAZE;
use crate::model::query::Role;
use crate::navmesh::mesh::PolygonId;
use crate::navmesh::planner::{MeshPlanner, Scratch};
use crate::navmesh::search::{Leg, Outcome};
use crate::navmesh::weighted::{Bend, Line};
use crate::navmesh::{Data, Location};
use crate::{Error, Place, Reason, SnapLimits, TooNarrow};

/// After so many roots, a search from the goal takes one turn in a few. That ends soon if the goal is shut in.
const ROOTS_ALONE: u32 = 1024;
const ROOTS_A_TURN: u32 = 16;

impl MeshPlanner<'_> {
    /// Where `disc` stands for `place`, where the map's own agent would stand at `own`.
    pub(in crate::navmesh) fn find_room(
        &mut self,
        disc: Disc,
        (role, place): (Role, &Place),
        own: Location,
    ) -> Result<Result<Location, Reason>, Error> {
        let (up, Scratch { disc: scratch, caster, .. }) =
            (self.view.navmesh.up, &mut *self.scratch);
        let point = up.spot(place.point(role, "a navmesh")?);
        let found = disc.nearest_room(
            self.view,
            (point, own),
            &self.query.snap,
            (&mut scratch.room, caster),
        );
        let radius = self.query.radius.unwrap_or_default();
        Ok(found.ok_or(Reason::TooNarrow(TooNarrow {
            radius,
            point: up.point(own.spot),
            stop: role.stop(),
        })))
    }

    /// Adds the leg, if all of it is found.
    pub(in crate::navmesh) async fn search_for(
        &mut self,
        disc: Disc<'_>,
        leg: Leg,
        work: &mut Work,
    ) -> Outcome {
        self.scratch.disc.bends.clear();
        let outcome = match disc.shrunk.and_then(|shrunk| Some((shrunk, onto(shrunk, leg)?))) {
            Some((shrunk, leg)) => self.search_shrunk(shrunk, leg, work).await,
            None => self.search_whiskers(disc, leg, work).await,
        };
        if outcome == Outcome::Found {
            let ends = [leg.start, leg.goal].map(|end| end.spot.plan);
            straighten(&mut self.scratch.disc.bends, ends, disc.whiskers.lattice.grain());
            self.add_bends(leg);
        }
        outcome
    }

    async fn search_shrunk(&mut self, shrunk: &Data, leg: Leg, work: &mut Work) -> Outcome {
        if shrunk.navmesh.island_of(leg.start.polygon) != shrunk.navmesh.island_of(leg.goal.polygon)
        {
            return Outcome::NoWay;
        }
        let mut planner = MeshPlanner::new(
            shrunk.navmesh.view(),
            shrunk.index.as_deref(),
            self.query,
            self.scratch,
        );
        planner.scratch.detour.clear();
        let outcome = match planner.look_up(leg, work) {
            Some(outcome) => outcome,
            None => planner.search_online(leg, work).await,
        };
        self.scratch.disc.bends.extend(self.scratch.waypoints.iter().map(|it| it.position));
        outcome
    }

    async fn search_whiskers(&mut self, disc: Disc<'_>, leg: Leg, work: &mut Work) -> Outcome {
        // A disc's route can dip into a dead end, so the guide leaves none out.
        self.aim_guide(leg.goal, None, work);
        let (labels, Scratch { disc: scratch, index, .. }) = (self.labels(), &mut *self.scratch);
        let mut guide = labels.map(|labels| labels.guide(disc.mesh, &mut index.guide));
        let lower_bound =
            &mut |corner| guide.as_mut().and_then(|it| it.at_corner(corner)).unwrap_or(0.0);
        let [forward, backward] = &mut scratch.searches;
        forward.begin(disc, leg);
        backward.begin(disc, Leg { start: leg.goal, goal: leg.start });
        let mut may_be_shut_in = true;
        for count in 0.. {
            let Ok(outcome) = forward.advance(disc, lower_bound, work) else { break };
            if let Some(outcome) = outcome {
                scratch.bends.extend(forward.bends());
                scratch.bends.reverse();
                return outcome;
            }
            if may_be_shut_in && count >= ROOTS_ALONE && count % ROOTS_A_TURN == 0 {
                match backward.advance(disc, &mut |_| 0.0, work) {
                    Ok(Some(Outcome::NoWay)) => return Outcome::NoWay,
                    Ok(outcome) => may_be_shut_in = outcome.is_none(),
                    Err(_) => break,
                }
            }
            work.rest().await;
        }
        Outcome::Stopped
    }

    fn add_bends(&mut self, Leg { start, goal }: Leg) {
        let (view, Scratch { disc, lines, lifter, caster, .. }) = (self.view, &mut *self.scratch);
        let needs_polygons =
            self.query.polygons || !view.navmesh.is_level(view.island_of(start.polygon));
        let (mut from, mut polygon) = (start.spot.plan, start.polygon);
        lines.clear();
        for end in disc.bends.iter().copied().chain([goal.spot.plan]) {
            let first = polygon;
            if needs_polygons {
                caster.cast(&view, first.0, [std::mem::replace(&mut from, end), end], GRAZE);
                polygon = PolygonId(caster.last().face);
            }
            lines.push(Line {
                polygons: [first, polygon],
                weight: self.rates.least,
                end,
                bend: Bend::End,
            });
        }
        self.cost += lifter.add_lines(view, start, lines, Some(goal.spot), caster);
    }
}

/// The same leg on the shrunk navmesh.
fn onto(shrunk: &Data, leg: Leg) -> Option<Leg> {
    let limits = SnapLimits { aside: 0.0, ..SurfacePoint::EXACTLY };
    let [start, goal] =
        [leg.start, leg.goal].map(|end| shrunk.navmesh.view().floor_under(end.spot, &limits));
    Some(Leg { start: start?, goal: goal? })
}

/// Drops the bends that are within `grain` of the line between their neighbours. The straightest goes first, so
/// that one which only rounding made cannot take a true one with it.
fn straighten(bends: &mut Vec<Vec2>, [start, goal]: [Vec2; 2], grain: f64) {
    let offset = |bends: &[Vec2], at: usize| {
        let (before, after) =
            (at.checked_sub(1).map_or(start, |it| bends[it]), *bends.get(at + 1).unwrap_or(&goal));
        let area = (after - before).cross(bends[at] - before);
        area * area / ((after - before).length_squared() + f64::MIN_POSITIVE)
    };
    let mut at = 0;
    while at < bends.len() {
        let own = offset(bends, at);
        if own > grain * grain || (at + 1 < bends.len() && offset(bends, at + 1) < own) {
            at += 1;
        } else {
            bends.remove(at);
            at = at.saturating_sub(1);
        }
    }
}
