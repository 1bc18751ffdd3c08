//! Agents that the game moves: players, and those on a link that it plays.

use std::collections::BTreeMap;

use super::roster::Roster;
use crate::geometry::{Spot, Vec2};

/// A move at over this many times an agent's own speed is a teleport, and gives it no velocity.
const FASTEST: f64 = 20.0;

#[derive(Default)]
pub(crate) struct Players {
    /// By id: where each that has lately been moved was after the last step.
    moved_from: BTreeMap<String, Spot>,
}

impl Players {
    pub(crate) fn put(&mut self, roster: &mut Roster, number: usize, spot: Spot) {
        let agent = &mut roster.agents[number];
        let before = std::mem::replace(&mut agent.body.at.spot, spot);
        if agent.is_player() {
            self.moved_from.entry(agent.id().to_owned()).or_insert(before);
        }
    }

    /// Takes their moves since the last step to be their velocities in this one.
    pub(crate) fn update(&mut self, roster: &mut Roster, seconds: f64) {
        self.moved_from.retain(|id, from| {
            let number = roster.number(id).filter(|&it| roster.agents[it].is_player());
            let Some(number) = number else { return false };
            let body = &mut roster.agents[number].body;
            let velocity = (body.at.spot.plan - from.plan) * (1.0 / seconds);
            let is_moving =
                (f64::MIN_POSITIVE..=FASTEST * body.pace.speed).contains(&velocity.length());
            (body.velocity, *from) =
                (if is_moving { velocity } else { Vec2::default() }, body.at.spot);
            if is_moving {
                body.turn(velocity.unit(), seconds);
            }
            is_moving
        });
    }
}
