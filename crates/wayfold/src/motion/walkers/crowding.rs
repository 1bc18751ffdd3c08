//! When a walker that is stuck has come as near as others will ever let it.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::movement::ASTRAY;
use super::walker::Walker;
use crate::base::sort::Sort;
use crate::geometry::Spot;
use crate::motion::agents::{Agent, AgentState, Mover, ProximityGrid, TOUCHING, Task};
use crate::{Crowded, Reason};

/// The share of the ground that those at one goal cover, when they stand as close as they easily can.
const DENSITY: f64 = 0.6;
/// Walls can leave less room than a whole disc. So a gathering counts as this share wider for each second in
/// which a newcomer gets no nearer, once it has tried for a few.
const WIDENING: f64 = 0.2;
const PATIENCE: f64 = 4.0;

/// For each goal, the sum of the squared radii of those who have arrived. It is found when first needed.
#[derive(Default)]
pub(super) struct Gatherings(OnceCell<FxHashMap<u64, f64>>);

impl Gatherings {
    /// How far from its goal `agent` may have to stop, after so many seconds of getting no nearer.
    fn reach(&self, agents: &[Agent], agent: &Agent, in_vain: f64) -> f64 {
        let sums = self.0.get_or_init(|| {
            let mut sums = FxHashMap::default();
            for other in agents.iter().filter(|it| it.has_arrived() && !it.is_aloof()) {
                let radius = other.body.radius;
                other
                    .gathering()
                    .inspect(|&goal| *sums.entry(goal).or_default() += radius * radius);
            }
            sums
        });
        let others = agent.gathering().and_then(|goal| sums.get(&goal)).unwrap_or(&0.0);
        let packed = (others / DENSITY).sqrt() + agent.body.radius + TOUCHING;
        packed * (1.0 + WIDENING * (in_vain - PATIENCE).max(0.0))
    }
}

pub(super) fn share_goal(agents: [&Agent; 2]) -> bool {
    matches!(agents.map(Agent::gathering), [Some(one), Some(other)] if one == other)
}

/// Whether it touches an agent that has arrived, and that stands on its goal or is one of a gathering there that
/// reaches this far; or one that stands on the entry of its next link, which it `sees`. A region counts only from inside.
pub(super) fn is_end_filled(
    agents: &[Agent],
    walkers: &[Walker],
    at: usize,
    (grid, gatherings): (&ProximityGrid, &Gatherings),
    sees: impl FnOnce(Spot) -> bool,
) -> bool {
    let agent = &agents[at];
    let corridor = agent.corridor.as_ref().filter(|it| it.ends_at_goal() || it.link().is_some());
    let Some(corridor) = corridor else { return false };
    let (end, in_vain) = (corridor.track.spot(corridor.leg[1]), walkers[at].seconds_in_vain());
    if corridor.has_region() && corridor.ends_at_goal() {
        return false;
    }
    let is_gathered = || {
        let left = (corridor.end() - corridor.progress).max(end.distance(agent.body.at.spot));
        left <= gatherings.reach(agents, agent, in_vain)
    };
    let fills_end = |number: usize| {
        let other = &agents[number];
        let home = if other.is_player() { other.body.at.spot } else { walkers[number].home };
        let is_there_to_stay =
            (other.has_arrived() && !other.is_aloof()) || *other.task() == Task::Idle;
        is_there_to_stay
            && home.distance(other.body.at.spot) <= ASTRAY
            && (home.distance(end) < 0.99 * (agent.body.radius + other.body.radius)
                || (corridor.ends_at_goal() && share_goal([agent, other]) && is_gathered()))
    };
    touches(agents, at, grid, fills_end) && (corridor.ends_at_goal() || sees(end))
}

/// Whether it is pushing on only to stand where others who cannot reach their goals want to.
pub(super) fn is_in_vain(agents: &[Agent], at: usize, grid: &ProximityGrid) -> bool {
    let (agent, is_blocked) =
        (&agents[at], |other: usize| agents[other].state() == AgentState::Blocked);
    agent.failure().is_some()
        && agent
            .corridor
            .as_ref()
            .is_some_and(|it| it.is_blocked() || touches(agents, at, grid, is_blocked))
}

/// What holds up the agent `at`: the `link` that it waits for, and those who are close to where it stands or would land.
pub(super) fn holdup(
    agents: &[Agent],
    at: usize,
    link: Option<&str>,
    grid: &ProximityGrid,
) -> Reason {
    let (agent, mut ids) = (&agents[at], Vec::new());
    let spot = agent.next_stand();
    grid.visit(spot, 2.0 * agent.body.radius + TOUCHING, |other, _| {
        let other = other.agent as usize;
        ids.extend((other != at).then(|| agents[other].id().to_owned()));
    });
    ids.arrange();
    Reason::Crowded(Crowded { agents: ids, link: link.map(str::to_owned), point: agent.footing() })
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
