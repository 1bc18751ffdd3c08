//! What an agent's task needs a route for now, and how it takes that route up.

use std::f64::consts::TAU;
use std::sync::Arc;

use super::agent::{Agent, Cold};
use super::corridor::{Corridor, Ending};
use super::filters::FilteredWorld;
use super::locomotion::Mover;
use super::task::Task;
use crate::base::features::HAS_MANY_GOALS;
use crate::geometry::{Spot, Vec2};
use crate::model::goal;
use crate::model::track::Track;
use crate::probe::Probe;
use crate::{Error, Path, Place, Query, Searcher, World};

/// One that flees looks for safety in this many directions from the threat.
const REFUGES: u32 = 16;

/// A query from where the agent stands.
pub(crate) struct Errand {
    pub(crate) query: Query,
    /// If the task has a choice of goals: which of them each of the query's is for.
    pub(super) owners: Vec<usize>,
}

impl Errand {
    /// Which of the task's goals `path` leads to.
    pub(super) fn choice(&self, path: &Path) -> Option<usize> {
        self.owners.get(path.other_goal.map_or(0, |at| at + 1)).copied()
    }
}

impl Agent {
    /// The route to find now, which it then no longer waits for. A wanderer that has no goal draws one.
    pub(crate) fn take_errand(
        &mut self,
        filtered: &FilteredWorld,
        searcher: &mut Searcher,
        now: f64,
    ) -> Result<Option<Errand>, Error> {
        self.note_planned(now);
        self.count_stops_passed();
        let Cold { task, request, .. } = &mut *self.cold;
        if let (Task::Wander { within, .. }, None) = (&task.current, &request.goal) {
            let point = searcher.draw(
                &filtered.world,
                Some(*within),
                &filtered.filter,
                &mut task.random,
            )?;
            request.goal = Some(point.unwrap_or(within.center).into());
        }
        Ok(self.errand(&mut filtered.probe(&mut searcher.probe)))
    }

    pub(super) fn note_planned(&mut self, now: f64) {
        let request = &mut self.cold.request;
        (self.replans_at, request.planned_at, request.is_alone) = (None, now, false);
    }

    pub(super) fn errand(&self, probe: &mut Probe) -> Option<Errand> {
        let here = Place::from(probe.up().point(self.body.at.spot));
        let (mut via, mut owners) = (Vec::new(), Vec::new());
        let goals = match self.task() {
            Task::GoToAny { goals, .. } if HAS_MANY_GOALS => {
                let places;
                (places, owners) = match self.region_around(probe) {
                    Some(owner) => (vec![here.clone()], vec![owner]),
                    None => probe.places_of(goals),
                };
                places
            }
            Task::Along(points) => {
                via = points[self.next_stop()..].to_vec();
                Vec::from_iter(via.pop())
            }
            Task::Flee { .. } if HAS_MANY_GOALS => self.refuges(self.goal_spot()?, probe),
            _ => vec![self.cold.request.goal.clone()?],
        };
        let mut goals = goals.into_iter();
        let partial = self.task().is_moving() || matches!(self.task(), Task::Along(_));
        let query = probe.filter.query(here, goals.next()?);
        Some(Errand {
            query: Query { via, other_goals: goals.collect(), partial, ..query },
            owners,
        })
    }

    /// The index of a goal that is a region, and that it is in.
    pub(super) fn region_around(&self, probe: &Probe) -> Option<usize> {
        let Task::GoToAny { goals, .. } = self.task() else { return None };
        goals.iter().position(|it| probe.region(it).is_some_and(|it| it.covers(self.body.at.spot)))
    }

    /// How far it runs from a threat: a second's way more than it must, so as not to stop and start.
    pub(super) fn flight_distance(&self) -> f64 {
        let Task::Flee { distance, .. } = *self.task() else { return 0.0 };
        distance + self.options().pace.speed.max(self.body.radius)
    }

    /// Places that are far enough from `threat`. The first is straight away from it, and may be off the map.
    fn refuges(&self, threat: Spot, probe: &mut Probe) -> Vec<Place> {
        let (own, far, up) = (self.body.at.spot, self.flight_distance(), probe.up());
        let away = Some(own.plan - threat.plan).filter(|it| it.length() > 0.0);
        let away: Vec2 = away.map_or(self.body.heading, Vec2::unit) * far;
        let ring = (0..REFUGES).map(|at| Spot {
            plan: threat.plan + away.turned(TAU * f64::from(at) / f64::from(REFUGES)),
            ..own
        });
        let least = far - self.options().pace.speed / 2.0;
        let safe =
            ring.filter_map(|it| probe.nearest(it)).filter(|it| it.distance(threat) >= least);
        let mut refuges = Vec::from_iter(safe);
        // It is past the snap limit, or the nearest wall could pass for safety.
        let beyond = threat.plan + away + away.unit() * probe.filter.snap.aside;
        let beyond = Spot { plan: beyond, ..own };
        refuges.insert(0, beyond);
        refuges.into_iter().map(|it| up.point(it).into()).collect()
    }

    /// The corridor of `path`, which was found in `world`. It leads to the task's goal with the index `choice`, if
    /// that has several, and to the point `goal`, unless it falls short.
    pub(super) fn corridor_along(
        &self,
        path: &Path,
        (choice, goal): (Option<usize>, Option<Spot>),
        world: &World,
    ) -> Result<Corridor, Error> {
        let (up, mut ending) = (self.cold.up, Ending { goal, ..Ending::default() });
        match self.task() {
            Task::GoToAny { goals, leaves } => {
                ending.region = choice
                    .and_then(|at| goals[at].prism(up, world.map().agent().height))
                    .map(Arc::new);
                ending.is_lax = *leaves && ending.region.is_none();
            }
            Task::Visit { stops, .. } => ending.is_lax = self.next_stop() + 1 < stops.len(),
            _ => {}
        }
        Ok(Corridor::new(Track::new(path, up)?, path.cost, self.body.at.spot, ending, world))
    }

    /// Sets out along `corridor`, toward the task's goal with the index `choice`.
    pub(super) fn adopt(
        &mut self,
        corridor: Corridor,
        choice: Option<usize>,
        mover: &mut dyn Mover,
    ) {
        let Cold { task, request, .. } = &mut *self.cold;
        if let (Task::GoToAny { goals, .. }, Some(at)) = (&task.current, choice) {
            task.gathering = Some(goal::key(&goals[at..=at]));
        }
        (task.region, request.waits_since) = (corridor.region(), None);
        mover.adopt(&corridor, self.body.at.spot);
        self.corridor = Some(corridor);
    }

    /// Checks its new corridor, if that was found in another world than it is now in.
    pub(super) fn catch_up(
        &mut self,
        (then, interval): (&World, f64),
        probe: &mut Probe,
        mover: &mut dyn Mover,
    ) -> Result<(), Error> {
        if !then.is_same(probe.world) {
            self.check_corridor(probe, mover)?;
            if self.falls_short() {
                self.replan(interval);
            }
        }
        Ok(())
    }
}
