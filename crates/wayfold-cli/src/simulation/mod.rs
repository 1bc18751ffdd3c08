//! Plays a script in a world, a step at a time, and notes how each agent fares.

mod script;

use std::collections::{HashMap, VecDeque};

use wayfold::{Agent, AgentState, Crowd, MotionEvent, Point};
use wayfold_api::Session;
use wayfold_picture::{Timeline, Trail};

use crate::Result;
use script::Cue;
pub use script::Script;

/// An edit that is due within this many seconds is due now: times are sums of inexact steps.
const PUNCTUAL: f64 = 1e-9;

pub struct Simulation {
    pub session: Session,
    seconds_a_step: f64,
    timed: VecDeque<(f64, Cue)>,
    draws: Draws,
    /// When the last order is put, or one was last picked up or delivered if that is later.
    pub busy_until: f64,
    /// Of every agent that there has been, in order of appearance.
    pub records: Vec<Record>,
    numbers: HashMap<String, usize>,
}

/// What has to be noted for the pictures that are wanted.
#[derive(Clone, Copy)]
pub struct Draws {
    pub trails: bool,
    pub timelines: bool,
}

/// How one agent has fared.
pub struct Record {
    pub id: String,
    /// Metres, without the jumps of being put somewhere.
    pub walked: f64,
    /// When it arrived, if it still has.
    pub arrived_at: Option<f64>,
    pub trail: Option<Trail>,
    pub timeline: Option<Timeline>,
    position: Point,
}

impl Simulation {
    /// Sets up the crowd, once the world has the edits of time 0.
    pub fn new(
        mut session: Session,
        script: Script,
        seconds_a_step: f64,
        draws: Draws,
    ) -> Result<Self> {
        // A map that can have no crowd is refused even if the script has no agents.
        session.crowd_mut()?;
        let orders = script.timed.iter().filter(|(_, cue)| cue.request.puts_order());
        let busy_until = orders.map(|(time, _)| *time).fold(0.0, f64::max);
        let (scenery, timed): (VecDeque<_>, _) =
            script.timed.into_iter().partition(|(time, cue)| *time == 0.0 && cue.request.is_edit());
        let (records, numbers) = Default::default();
        let mut this = Self { session, seconds_a_step, timed, draws, busy_until, records, numbers };
        let mut opening = scenery.into_iter().map(|(_, cue)| cue).chain(script.opening);
        opening.try_for_each(|cue| this.perform(&cue))?;
        this.take_notes(false);
        Ok(this)
    }

    /// Does what is due, and takes a step.
    pub fn advance(&mut self) -> Result<()> {
        let (now, waiting) = (self.crowd().time() + PUNCTUAL, self.timed.len());
        while let Some((_, cue)) = self.timed.pop_front_if(|(time, _)| *time <= now) {
            self.perform(&cue)?;
        }
        if self.timed.len() < waiting {
            self.take_notes(false);
        }
        self.session.step(self.seconds_a_step)?;
        self.take_notes(true);
        Ok(())
    }

    pub fn crowd(&self) -> &Crowd {
        self.session.crowd().expect("it is made at the start")
    }

    /// How many timed edits have not come yet.
    pub fn edits_left(&self) -> usize {
        self.timed.len()
    }

    /// Whether nobody has anything left to do, or any way to do it.
    pub fn is_at_rest(&self) -> bool {
        let rests = |agent: &Agent| {
            matches!(agent.state(), AgentState::Idle | AgentState::Arrived | AgentState::Blocked)
        };
        self.timed.is_empty() && self.crowd().agents().iter().all(rests)
    }

    fn perform(&mut self, cue: &Cue) -> Result<()> {
        self.session.perform(&cue.request).map_err(|error| error.at(&cue.origin))?;
        Ok(())
    }

    fn take_notes(&mut self, has_stepped: bool) {
        let Self { session, records, numbers, draws, busy_until, .. } = self;
        let Some(crowd) = session.crowd() else { return };
        for agent in crowd.agents() {
            let position = agent.pose().position;
            let number = numbers.get(agent.id()).copied().unwrap_or_else(|| {
                let (id, trail) = (agent.id().to_owned(), draws.trails.then(|| Trail::new(agent)));
                let timeline = draws.timelines.then(|| Timeline::new(agent, crowd.time()));
                numbers.insert(id.clone(), records.len());
                records.push(Record {
                    id,
                    walked: 0.0,
                    arrived_at: None,
                    trail,
                    timeline,
                    position,
                });
                records.len() - 1
            });
            let record = &mut records[number];
            let before = std::mem::replace(&mut record.position, position);
            if has_stepped {
                record.walked += crate::units::distance(before, position);
                record.timeline.iter_mut().for_each(|it| it.extend(agent, crowd.time()));
                if agent
                    .events()
                    .iter()
                    .any(|it| matches!(it, MotionEvent::PickedUp(_) | MotionEvent::Delivered(_)))
                {
                    *busy_until = busy_until.max(crowd.time());
                }
            }
            let has_arrived = agent.state() == AgentState::Arrived;
            record.arrived_at = has_arrived.then(|| record.arrived_at.unwrap_or(crowd.time()));
            record.trail.iter_mut().for_each(|trail| trail.extend(agent));
        }
    }
}
