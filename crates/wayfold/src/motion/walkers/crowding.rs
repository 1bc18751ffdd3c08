//! When a walker that is stuck has come as near as others will ever let it.

use super::walker::Walker;
use crate::geometry::Spot;
use crate::motion::agents::{Agent, AgentState, ProximityGrid, TOUCHING, Task};

/// Whether it touches an agent that has arrived, and that stands on its goal or is there for the same;
/// or one that stands on the entry of its next link, which it `sees`.
pub(super) fn is_end_filled(
    agents: &[Agent],
    walkers: &[Walker],
    at: usize,
    grid: &ProximityGrid,
    sees: impl FnOnce(Spot) -> bool,
) -> bool {
    let agent = &agents[at];
    let corridor =
        agent.corridor.as_ref().filter(|it| it.ends_at_goal() || it.next_exit().is_some());
    let Some(corridor) = corridor else { return false };
    let end = corridor.track.spot(corridor.leg[1]);
    let fills_end = |number: usize| {
        let (other, home) = (&agents[number], walkers[number].home);
        let is_for_same = corridor.ends_at_goal()
            && matches!(other.task(), Task::GoTo(_))
            && other.task() == agent.task();
        let is_there_to_stay = other.has_arrived() || *other.task() == Task::Idle;
        is_there_to_stay
            && (is_for_same || home.distance(end) < 0.99 * (agent.body.radius + other.body.radius))
    };
    touches(agents, at, grid, fills_end) && (corridor.ends_at_goal() || sees(end))
}

/// Whether it is pushing on only to stand where others who cannot reach their goals want to.
pub(super) fn is_in_vain(agents: &[Agent], at: usize, grid: &ProximityGrid) -> bool {
    let (agent, is_blocked) =
        (&agents[at], |other: usize| agents[other].state() == AgentState::Blocked);
    agent.reason().is_some()
        && agent
            .corridor
            .as_ref()
            .is_some_and(|it| it.is_blocked() || touches(agents, at, grid, is_blocked))
}

/// Whether the agent `at` touches another whose number passes `test`.
fn touches(
    agents: &[Agent],
    at: usize,
    grid: &ProximityGrid,
    test: impl Fn(usize) -> bool,
) -> bool {
    let (body, mut found) = (&agents[at].body, false);
    grid.visit(body.at.spot, body.radius + TOUCHING, |other, _| {
        found |= other.agent as usize != at && test(other.agent as usize);
    });
    found
}
