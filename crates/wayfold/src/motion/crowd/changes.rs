//! What agents do when the world has been edited: step out, stop short, and resume.

use std::f64::consts::TAU;

use super::kinds::{Difference, Kind};
use super::{Agent, Crowd, Task};
use crate::geometry::tolerance::{FOOTING, GRAZE, SURFACE};
use crate::geometry::{Box3, Spot, Vec2};
use crate::probe::{Footing, Land, Probe, Scratch, Surface};
use crate::query::Role;
use crate::{Blocked, Error, Path, Place, Reason, SnapLimits, World};

/// An agent that has not been moved is found again within these.
pub(super) const IN_PLACE: SnapLimits =
    SnapLimits { aside: SURFACE, below: FOOTING, above: FOOTING };
/// It looks for a way out of an obstacle in this many directions, ever further.
const DIRECTIONS: u32 = 16;
/// What it leaves between itself and an obstacle that it waits for, besides its radius.
const SHORT: f64 = 0.05;

impl Crowd {
    /// Brings every agent in line with `world`, if that is not the one that they know.
    pub(super) fn follow(&mut self, world: &World) -> Result<(), Error> {
        if self.world.is_same(world) {
            return Ok(());
        }
        let difference = Difference {
            is_new_map: !self.world.has_same_map(world),
            regions: self.world.closed_regions(world),
        };
        if difference.is_new_map {
            self.transfer(self.plan_transfer(world)?);
        }
        self.forecast.note(&self.world, world, self.clock);
        self.world = world.clone();
        self.kinds.iter_mut().try_for_each(|kind| kind.follow(world))?;
        for (number, kind) in self.kinds.iter().enumerate().filter(|(_, kind)| kind.members > 0) {
            let regions: Vec<Box3> = difference
                .regions
                .iter()
                .map(|it| it.grown(kind.margin(), FOOTING, FOOTING))
                .collect();
            let mut probe = kind.probe(&mut self.searcher.probe);
            for agent in self.agents.iter_mut().filter(|agent| agent.kind == number) {
                let was_moved = agent.find_feet(kind, &probe.land, probe.scratch);
                if was_moved && agent.has_lost_its_goal(kind) {
                    agent.begin(agent.mind.task.clone(), self.clock);
                }
                let is_doubtful = agent.course.as_ref().is_some_and(|it| {
                    it.limit.is_some() || regions.iter().any(|region| it.passes(region))
                });
                if is_doubtful {
                    agent.check_course(&mut probe)?;
                }
                let is_held = agent.course.as_ref().map_or(agent.mind.reason.is_some(), |it| {
                    it.limit.is_some() || agent.mind.reason.is_some()
                });
                if is_held || was_moved || difference.is_new_map {
                    agent.replan(self.options.replan_interval);
                }
            }
        }
        Ok(())
    }

    /// Has each vehicle that is driving out of an obstacle look ahead, in case it meets that again.
    pub(super) fn watch_covered(&mut self) -> Result<(), Error> {
        for agent in &mut self.agents {
            if agent.course.as_ref().is_some_and(|it| it.is_covered) {
                agent.check_course(&mut self.kinds[agent.kind].probe(&mut self.searcher.probe))?;
                if agent.course.as_ref().is_some_and(|it| it.limit.is_some()) {
                    agent.replan(self.options.replan_interval);
                }
            }
        }
        Ok(())
    }
}

impl Kind {
    pub(super) fn probe<'a>(&'a self, scratch: &'a mut Scratch) -> Probe<'a> {
        Probe {
            world: &self.world,
            land: self.land(),
            tariff: &self.tariff,
            filter: &self.filter,
            scratch,
        }
    }

    /// The obstacles that are on `spot`, or touch it.
    fn obstacles_at(&self, spot: Spot) -> Vec<String> {
        let here = Path::from(vec![self.world.map().up().point(spot)]);
        self.world.obstacles_along(&here, self.filter.radius, &self.tariff)
    }

    /// The world without just those obstacles that leave no footing at `spot`.
    fn uncovered(&self, spot: Spot, scratch: &mut Scratch) -> World {
        let mut without = |ids: &[String]| {
            let world = self.world.ignoring(ids).ok()?;
            let Land::Surface(surface) = Land::of(&world, &self.tariff, &self.filter) else {
                return None;
            };
            surface.footing(spot, &IN_PLACE, scratch)?;
            Some(world)
        };
        let mut ids = self.obstacles_at(spot);
        let Some(mut world) = without(&ids) else { return self.world.without_obstacles() };
        // One that it only leans on, such as a door that it has been pushed against, must stay.
        for at in (0..ids.len()).rev() {
            let fewer = [&ids[..at], &ids[at + 1..]].concat();
            if let Some(fuller) =
                Some(&fewer).filter(|it| !it.is_empty()).and_then(|it| without(it))
            {
                (world, ids) = (fuller, fewer);
            }
        }
        world
    }
}

impl Agent {
    /// Finds the ground under it afresh, or steps out of an obstacle. Says whether it had to.
    pub(super) fn find_feet(&mut self, kind: &Kind, land: &Land, scratch: &mut Scratch) -> bool {
        let (Land::Surface(surface), false) = (land, self.is_on_link()) else { return false };
        let was_crushed = !self.is_grounded;
        self.mind.reason.take_if(|_| was_crushed);
        if let Some(at) = surface.footing(self.at.spot, &IN_PLACE, scratch) {
            (self.at, self.is_grounded) = (at, true);
            return was_crushed;
        }
        let way_out = way_out(kind, surface, self.at.spot, scratch);
        (self.at, self.is_grounded) = (way_out.unwrap_or(self.at), way_out.is_some());
        (self.home, self.mind.met_at) = (self.at.spot, None);
        if way_out.is_none() {
            let obstacles = kind.obstacles_at(self.at.spot);
            self.mind.reason = Some(if obstacles.is_empty() {
                let nearest = surface.nearest(self.at.spot, scratch).unwrap_or(self.at.spot);
                Reason::off_map(Role::Start, self.at.spot, nearest, self.mind.up)
            } else {
                Reason::Blocked(Blocked { obstacles, stop: None })
            });
        }
        if let Some(course) = &mut self.course {
            (course.is_on_track, course.aim, course.is_shoved) = (false, None, true);
        }
        true
    }

    /// Whether it had arrived, and is now too far from its goal for that to hold.
    pub(super) fn has_lost_its_goal(&self, kind: &Kind) -> bool {
        let Task::GoTo(Place::Point(goal)) = self.mind.task else { return false };
        let away = self.mind.up.spot(goal).plan.distance(self.at.spot.plan);
        self.has_arrived && away > kind.filter.snap.aside
    }

    /// Finds how far its course is open.
    pub(super) fn check_course(&mut self, probe: &mut Probe) -> Result<(), Error> {
        let Some(course) = &mut self.course else { return Ok(()) };
        let (distances, spots): (Vec<f64>, Vec<Spot>) = course.ahead().unzip();
        let up = probe.up();
        let obstruction = match probe.land {
            Land::Surface(_) => probe.check_surface(&spots),
            Land::Lanes(graph) => {
                // A vehicle drives on out of whatever has landed on it.
                let covering = graph.obstacles_under(spots[0]);
                course.is_covered = !covering.is_empty();
                let world = probe.world.for_query(&covering)?;
                let land = Land::of(&world, probe.tariff, probe.filter);
                let mut probe =
                    Probe { world: &world, land, scratch: &mut *probe.scratch, ..*probe };
                probe.check_route(&Vec::from_iter(
                    spots.iter().map(|&it| Place::Point(up.point(it))),
                ))?
            }
        };
        let was_barred = course.limit.is_some();
        course.aim = None;
        course.barred_by = obstruction.iter().flat_map(|found| found.obstacles.clone()).collect();
        let barrier = obstruction.map(|found| {
            let past = found.point.map_or(0.0, |point| up.spot(point).distance(spots[found.index]));
            let is_link = course.is_link_at(distances[found.index]);
            distances[found.index] + if is_link { 0.0 } else { past }
        });
        // The points alone do not show a lost link, if its ends can be walked between.
        let first = barrier.into_iter().chain(course.lost_link(probe.world)).reduce(f64::min);
        course.limit = first.map(|it| (it - self.radius - SHORT).max(course.progress));
        if was_barred && course.limit.is_none() && self.is_grounded {
            (self.mind.reason, self.plans_at) = (None, None);
        }
        Ok(())
    }
}

/// The nearest free point that it could have walked to, but for the obstacles that are on it.
fn way_out(kind: &Kind, surface: &Surface, from: Spot, scratch: &mut Scratch) -> Option<Footing> {
    let bare_world = kind.uncovered(from, scratch);
    let Land::Surface(bare) = Land::of(&bare_world, &kind.tariff, &kind.filter) else {
        return None;
    };
    let Some(start) = bare.footing(from, &IN_PLACE, scratch) else {
        return surface.footing(from, &kind.filter.snap, scratch);
    };
    step_out(&bare, start, surface, scratch)
}

/// The nearest point of `surface` that can be walked to in a line from `start`, on `bare`.
pub(super) fn step_out(
    bare: &Surface,
    start: Footing,
    surface: &Surface,
    scratch: &mut Scratch,
) -> Option<Footing> {
    let from = start.spot;
    let nearest = surface.nearest(from, scratch)?;
    let mut toward = |plan: Vec2| {
        let end = bare.cast(start, [from.plan, plan], GRAZE, scratch).end;
        let found = surface.footing(end.spot, &IN_PLACE, scratch)?;
        // Come back as far as the obstacle.
        Some(surface.cast(found, [found.spot.plan, from.plan], GRAZE / 8.0, scratch).end)
    };
    if let Some(found) = toward(nearest.plan) {
        return Some(found);
    }
    let reaches =
        std::iter::successors(Some(nearest.distance(from).max(0.1)), |reach| Some(reach * 1.5));
    reaches.take(16).find_map(|reach| {
        let spokes = (0..DIRECTIONS)
            .map(|at| Vec2::new(reach, 0.0).turned(TAU * f64::from(at) / f64::from(DIRECTIONS)));
        spokes
            .filter_map(|spoke| toward(from.plan + spoke))
            .min_by(|a, b| a.spot.distance(from).total_cmp(&b.spot.distance(from)))
    })
}
