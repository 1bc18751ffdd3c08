//! Stepping a crowd.
//!
//! Events cross as text, three items each: the agent's id, the event's name, and its stop, link or order.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Agent, Crowd, MotionEvent};
use wayfold_api::Answer;

use super::Engine;
use crate::failure::Result;

#[wasm_bindgen]
impl Engine {
    pub fn step(&mut self, seconds: f64) -> Result<Vec<String>> {
        let crowd = self.session.step(seconds)?;
        let mut events = Vec::new();
        crowd.agents().iter().for_each(|agent| spell(agent.id(), agent.events(), &mut events));
        Ok(events)
    }

    /// Leaves the answer.
    pub fn agents(&mut self, lists_routes: bool) -> Result<()> {
        let (crowd, _) = self.session.crowd_mut()?;
        let answer = Answer::of_crowd(crowd, lists_routes);
        self.leave(&answer);
        Ok(())
    }

    pub fn agent_ids(&self) -> Vec<String> {
        self.session.agents().iter().map(|agent| agent.id().to_owned()).collect()
    }

    pub fn agent_state(&self, id: &str) -> Option<String> {
        Some(self.session.crowd()?.agent(id)?.state().name().to_owned())
    }

    pub fn agent_route(&self, id: &str) -> Vec<f64> {
        let agent = self.session.crowd().and_then(|crowd| crowd.agent(id));
        agent.map(Agent::route).unwrap_or_default().into_flattened()
    }

    /// Leaves in the numbers the time, then all positions, all headings and all velocities.
    pub fn publish_agents(&mut self) {
        let (mut positions, mut headings, mut velocities) = (Vec::new(), Vec::new(), Vec::new());
        for agent in self.session.agents() {
            positions.extend_from_slice(&agent.pose().position);
            headings.extend_from_slice(&agent.pose().heading);
            velocities.extend_from_slice(&agent.velocity());
        }
        let time = self.session.crowd().map_or(0.0, Crowd::time);
        self.leave_numbers(&[&[time], &positions, &headings, &velocities]);
    }
}

pub(super) fn spell(agent: &str, events: &[MotionEvent], list: &mut Vec<String>) {
    for event in events {
        let detail = match event {
            MotionEvent::Stop(stop) => stop.to_string(),
            MotionEvent::LinkEntered(id)
            | MotionEvent::LinkLeft(id)
            | MotionEvent::PickedUp(id)
            | MotionEvent::Delivered(id) => id.clone(),
            _ => String::new(),
        };
        list.extend([agent.to_owned(), event.name().to_owned(), detail]);
    }
}
