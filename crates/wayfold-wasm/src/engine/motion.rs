//! Stepping a crowd or one follower, without JSON.
//!
//! Events cross as text, three items each: the agent's id, the event's name, and its stop or link.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Agent, Crowd, Follower, LinkLeg, MotionEvent, Pace, Path, Track};
use wayfold_api::Answer;

use super::{Engine, publish};
use crate::arrays::triples;
use crate::failure::Result;

#[wasm_bindgen]
impl Engine {
    pub fn step(&mut self, seconds: f64) -> Result<Vec<String>> {
        let crowd = self.session.step(seconds)?;
        let mut events = Vec::new();
        crowd.agents().iter().for_each(|agent| spell(agent.id(), agent.events(), &mut events));
        Ok(events)
    }

    pub fn agents(&mut self, lists_routes: bool) -> Result<String> {
        let (crowd, _) = self.session.crowd_mut()?;
        Ok(Answer::of_crowd(crowd, lists_routes).to_json())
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
        publish(&mut self.numbers, &[&[time], &positions, &headings, &velocities]);
    }
}

fn spell(agent: &str, events: &[MotionEvent], list: &mut Vec<String>) {
    for event in events {
        let detail = match event {
            MotionEvent::Stop(stop) => stop.to_string(),
            MotionEvent::LinkEntered(id) | MotionEvent::LinkLeft(id) => id.clone(),
            _ => String::new(),
        };
        list.extend([agent.to_owned(), event.name().to_owned(), detail]);
    }
}

#[wasm_bindgen]
pub struct Walker {
    follower: Follower,
    pace: Pace,
}

#[wasm_bindgen]
impl Walker {
    /// The arguments are a route's lists. `link_legs` has a point and a cost for each link.
    #[wasm_bindgen(constructor)]
    pub fn new(
        engine: &Engine,
        points: &[f64],
        stops: Vec<usize>,
        order: Vec<usize>,
        pivots: Vec<usize>,
        link_ids: Vec<String>,
        link_legs: &[f64],
    ) -> Result<Self> {
        let mut path = Path::from(triples("points", points)?);
        (path.stops, path.order, path.pivots) = (stops, order, pivots);
        let legs = link_ids.into_iter().zip(link_legs.as_chunks().0);
        path.links = legs.map(|(id, &[at, cost])| LinkLeg::new(id, at as usize, cost)).collect();
        let (track, pace) =
            (Track::new(&path, engine.session.world().map().up())?, Pace::default());
        Ok(Self { follower: Follower::new(track, pace)?, pace })
    }

    pub fn set_pace(
        &mut self,
        speed: Option<f64>,
        turn_rate: Option<f64>,
        look_ahead: Option<f64>,
    ) -> Result<()> {
        let mut pace = self.pace;
        pace.speed = speed.unwrap_or(pace.speed);
        pace.turn_rate = turn_rate.unwrap_or(pace.turn_rate);
        pace.look_ahead = look_ahead.unwrap_or(pace.look_ahead);
        self.follower.set_pace(pace)?;
        self.pace = pace;
        Ok(())
    }

    pub fn advance(&mut self, seconds: f64) -> Result<Vec<String>> {
        let mut events = Vec::new();
        spell("", &self.follower.advance(seconds)?, &mut events);
        Ok(events)
    }

    /// Its position, its heading, how far it has come, and 1 if it has arrived.
    pub fn pose(&self) -> Vec<f64> {
        let (follower, pose) = (&self.follower, self.follower.pose());
        let progress = [follower.distance(), follower.has_arrived().into()];
        [&pose.position[..], &pose.heading, &progress].concat()
    }
}
