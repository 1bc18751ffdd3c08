//! The settings of a crowd and of its agents.

use super::body::Stance;
use crate::Smoothing;
use crate::geometry::Vec2;
use crate::limits::check_settings;
use crate::motion::pace::Pace;
use crate::{Error, Filter, Point, Up, limits};

/// Settings for a whole [`Crowd`](crate::Crowd).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CrowdOptions {
    /// About the most search steps to spend on routes in one step, for all agents together. A
    /// search that needs more goes on in the next. The default is 20,000. Many that wait for routes to one goal
    /// share a search, which may take a two-hundredth of this again for each of them.
    pub work_budget: u64,
    /// The least seconds between two routes for one agent and one task. The default is 0.5.
    pub replan_interval: f64,
    /// Graphs: the least metres between vehicles that queue in a lane. The default is 0.25.
    pub gap: f64,
    /// Graphs: with this the vehicles are real ones. Steps do not move them, but release this many metres
    /// of [`waypoints`](crate::Agent::waypoints) ahead of each where that is safe, and they
    /// [report](crate::Crowd::report_agent) where they are. They wait only at nodes.
    pub release: Option<f64>,
    /// Wandering agents draw their goals from this and their ids.
    pub seed: u64,
    /// Whether walkers take another way when that is quicker than a queue. The default is true.
    pub avoid_jams: bool,
}

impl Default for CrowdOptions {
    fn default() -> Self {
        Self {
            work_budget: 20_000,
            replan_interval: 0.5,
            gap: 0.25,
            release: None,
            seed: 0,
            avoid_jams: true,
        }
    }
}

impl CrowdOptions {
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_settings(&[
            ("replan_interval", self.replan_interval),
            ("gap", self.gap),
            ("release", self.release.unwrap_or(0.0)),
        ])?;
        if self.work_budget == 0 {
            return Err(Error::query("work_budget is 0, so no agent would ever get a route"));
        }
        Ok(())
    }
}

/// Settings for one [`Agent`](crate::Agent).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentOptions {
    /// What it keeps from other agents, and from walls. For walls it is rounded up a little, so that
    /// agents of much the same size share their ground. With none it is [`DEFAULT_RADIUS`](Self::DEFAULT_RADIUS)
    /// wide, and can go wherever a navmesh's own agent can.
    pub radius: Option<f64>,
    /// How it moves.
    pub pace: Pace,
    /// Where it may go. With a radius here, that is what it keeps from walls. Obstacles to ignore
    /// need not exist yet.
    pub filter: Filter,
    /// Whether its routes are curves.
    pub smooth: Option<Smoothing>,
    /// The direction to face at once. Without it, a new agent faces +X, and one that is put again
    /// keeps its heading.
    pub heading: Option<Point>,
    /// Walkers: where two meet, the one with less of this gives way. The default is 0.
    pub priority: i16,
    /// Walkers: whether it steps aside for one that cannot get by. The default is true.
    pub pushable: bool,
    /// Walkers: whether the game [moves](crate::Crowd::move_agent) it. It then takes no task, and
    /// nothing else moves it. Others avoid it, and make way for it.
    pub player: bool,
}

impl Default for AgentOptions {
    fn default() -> Self {
        let (pace, filter) = Default::default();
        Self {
            radius: None,
            pace,
            filter,
            smooth: None,
            heading: None,
            priority: 0,
            pushable: true,
            player: false,
        }
    }
}

impl AgentOptions {
    /// That of an agent that is given none.
    pub const DEFAULT_RADIUS: f64 = crate::model::directions::BODY_RADIUS;

    /// What it keeps from other agents.
    pub fn body_radius(&self) -> f64 {
        self.radius.unwrap_or(Self::DEFAULT_RADIUS)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_settings(&[("radius", self.body_radius())])?;
        self.pace.check()?;
        self.smooth.map_or(Ok(()), Smoothing::check)
    }

    pub(super) fn stance(&self) -> Stance {
        match (self.player, self.pushable) {
            (true, _) => Stance::Player,
            (_, true) => Stance::Yielding,
            (_, false) => Stance::Firm,
        }
    }

    /// The heading in plan view, as a unit vector.
    pub(crate) fn level_heading(&self, up: Up) -> Result<Option<Vec2>, Error> {
        let Some(heading) = self.heading else { return Ok(None) };
        if let Some(fault) = limits::coordinate_fault(&heading) {
            return Err(Error::query(format!("heading {fault}")));
        }
        match up.spot(heading).plan {
            plan if plan.length() > 0.0 => Ok(Some(plan.unit())),
            _ => Err(Error::query("heading is zero or upright, so it gives no way to face")),
        }
    }
}
