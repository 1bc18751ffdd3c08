//! One walker on one route.

use wasm_bindgen::prelude::wasm_bindgen;
use wayfold::{Follower, LinkLeg, Pace, Path, Track};

use super::Engine;
use super::motion::spell;
use crate::arrays::triples;
use crate::failure::Result;

#[wasm_bindgen]
pub struct Walker {
    follower: Follower,
}

#[wasm_bindgen]
impl Engine {
    /// The arguments are a route's lists. `link_legs` has a point, a cost and a duration, or -1, for each link.
    pub fn follow(
        &self,
        points: &[f64],
        stops: Vec<usize>,
        order: Vec<usize>,
        pivots: Vec<usize>,
        link_ids: Vec<String>,
        link_legs: &[f64],
    ) -> Result<Walker> {
        let mut path = Path::from(triples("points", points)?);
        (path.stops, path.order, path.pivots) = (stops, order, pivots);
        let legs = link_ids.into_iter().zip(link_legs.as_chunks().0);
        let leg = |(id, &[at, cost, duration]): (String, &[f64; 3])| {
            let mut leg = LinkLeg::new(id, at as usize, cost);
            leg.duration = Some(duration).filter(|&seconds| seconds >= 0.0);
            leg
        };
        path.links = legs.map(leg).collect();
        let (track, pace) = (Track::new(&path, self.session.world().map().up())?, Pace::default());
        Ok(Walker { follower: Follower::new(track, pace)? })
    }
}

#[wasm_bindgen]
impl Walker {
    pub fn set_pace(
        &mut self,
        speed: Option<f64>,
        turn_rate: Option<f64>,
        look_ahead: Option<f64>,
    ) -> Result<()> {
        Ok(self.follower.set_pace(self.follower.pace().with(speed, turn_rate, look_ahead))?)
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
