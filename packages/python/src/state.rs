//! What one writer at a time may touch: the session, and what has been recorded of its crowd.

use std::collections::BTreeMap;

use wayfold::Searcher;
use wayfold_api::{Answer, Request, Session};
use wayfold_picture::{Timeline, Trail};

use crate::error::{Failure, Refusable, Result};

pub(crate) struct State {
    pub(crate) session: Session,
    /// By id, once recording has begun.
    records: Option<BTreeMap<String, (Trail, Timeline)>>,
}

impl State {
    pub(crate) fn new(session: Session) -> Self {
        Self { session, records: None }
    }

    /// For an edit or a command to the crowd. Neither needs a searcher's memory.
    pub(crate) fn perform(&mut self, request: &Request) -> Refusable<Answer> {
        let before = self.session.crowd().map_or(0.0, wayfold::Crowd::time);
        let answer = self.session.perform_with(request, &mut Searcher::new())?;
        if let Some((crowd, records)) = self.session.crowd().zip(self.records.as_mut()) {
            // Only a new crowd's time goes back.
            if crowd.time() < before {
                records.clear();
            }
            if crowd.time() > before {
                self.take_notes(before);
            }
        }
        Ok(answer)
    }

    pub(crate) fn start_recording(&mut self) {
        self.records = Some(BTreeMap::new());
        self.take_notes(self.session.crowd().map_or(0.0, wayfold::Crowd::time));
    }

    /// With nothing recorded, where the agents are now.
    pub(crate) fn trails(&self) -> Vec<Trail> {
        match self.records.as_ref().filter(|records| !records.is_empty()) {
            Some(records) => records.values().map(|record| record.0.clone()).collect(),
            None => self.session.agents().iter().map(Trail::new).collect(),
        }
    }

    pub(crate) fn timelines(&self) -> Result<Vec<Timeline>> {
        let records =
            self.records.as_ref().filter(|_| self.session.world().map().graph().is_some());
        let advice = "a timeline is of vehicles on a graph, stepped after `crowd.record()`";
        Ok(records.ok_or(Failure::of_query(advice))?.values().map(|it| it.1.clone()).collect())
    }

    /// The timeline of an agent that is new starts at `since`.
    fn take_notes(&mut self, since: f64) {
        let Some((crowd, records)) = self.session.crowd().zip(self.records.as_mut()) else {
            return;
        };
        for agent in crowd.agents() {
            let new = || (Trail::new(agent), Timeline::new(agent, since));
            let (trail, timeline) = records.entry(agent.id().to_owned()).or_insert_with(new);
            trail.extend(agent);
            timeline.extend(agent, crowd.time());
        }
    }
}
