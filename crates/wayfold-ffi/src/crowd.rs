//! A world's crowd, which begins with its first agent.

use std::ffi::c_char;

use wayfold::{Agent, AgentOptions, AgentState, Crowd, Place, Point, Quarry, Task, World};

use crate::error::{Failure, guard};
use crate::world::WORLDS;
use crate::{WayfoldError, WayfoldPoint, WayfoldReason, WayfoldWorld, pointers};

/// What an agent is doing. Later releases may add states.
#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum WayfoldAgentState {
    /// It has no task.
    #[default]
    Idle = 0,
    /// It is on its way.
    Moving = 1,
    /// It stands for now: for a route, behind an obstacle or another agent, or in a pause.
    Waiting = 2,
    /// It is between the ends of a link.
    OnLink = 3,
    /// It is at its goal, or as near to its quarry as it was asked to be.
    Arrived = 4,
    /// It cannot go on. It tries again when the world changes.
    Blocked = 5,
    /// Another state, which only a JSON answer names.
    Other = 6,
}

/// An agent, as the last step left it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WayfoldAgent {
    /// Where it is.
    pub position: WayfoldPoint,
    /// The level unit vector that it faces along.
    pub heading: WayfoldPoint,
    /// Its level velocity, in metres a second.
    pub velocity: WayfoldPoint,
    /// What it is doing.
    pub state: WayfoldAgentState,
    /// Why it cannot reach its goal. It may still be moving, as far as it can get.
    pub reason: WayfoldReason,
}

/// Adds the idle agent `id` to the world's crowd, or moves it and keeps its task. It stays `radius`
/// from other agents and from walls. A JSON request can give it more options, which this call keeps too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_put_agent(
    world: WayfoldWorld,
    id: *const c_char,
    position: WayfoldPoint,
    radius: f64,
    speed: f64,
) -> WayfoldError {
    let put = |crowd: &mut Crowd, world: &World, id: &str| {
        let mut options =
            crowd.agent(id).map_or_else(AgentOptions::default, |it| it.options().clone());
        (options.radius, options.pace.speed, options.heading) = (Some(radius), speed, None);
        Ok(crowd.put_agent(world, id, place(&position), options)?)
    };
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, put) }
}

/// Takes the agent `id` out. The others keep their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_remove_agent(
    world: WayfoldWorld,
    id: *const c_char,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, |crowd, _, id| Ok(crowd.remove_agent(id)?)) }
}

/// Tells an agent to stand.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_agent_stop(
    world: WayfoldWorld,
    id: *const c_char,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, |crowd, _, id| Ok(crowd.set_task(id, Task::Idle)?)) }
}

/// Tells an agent to go to `goal` and stop. If it cannot, its state and reason will say so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_agent_go_to(
    world: WayfoldWorld,
    id: *const c_char,
    goal: WayfoldPoint,
) -> WayfoldError {
    let task = Task::GoTo(place(&goal));
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, |crowd, _, id| Ok(crowd.set_task(id, task)?)) }
}

/// Tells an agent to go to each stop in turn, round and round, waiting `pause` seconds at each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_agent_patrol(
    world: WayfoldWorld,
    id: *const c_char,
    stops: *const WayfoldPoint,
    count: usize,
    pause: f64,
) -> WayfoldError {
    let patrol = |crowd: &mut Crowd, _: &World, id: &str| {
        // SAFETY: the caller keeps to the header's rules.
        let stops = unsafe { pointers::input("stops", stops, count) }?.iter().map(place).collect();
        Ok(crowd.set_task(id, Task::patrol(stops, pause))?)
    };
    // SAFETY: as above.
    unsafe { direct(world, id, patrol) }
}

/// Tells an agent to get within `distance` of `quarry`. Call it whenever the quarry moves: the
/// agent keeps its route, and looks for a new one no more often than usual.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_agent_chase(
    world: WayfoldWorld,
    id: *const c_char,
    quarry: WayfoldPoint,
    distance: f64,
) -> WayfoldError {
    let task = Task::chase(Quarry::Point(quarry.into()), distance);
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, |crowd, _, id| Ok(crowd.set_task(id, task)?)) }
}

/// Puts a player, or an agent on a manual link, where the game has it. A JSON request makes an agent
/// a player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_move_agent(
    world: WayfoldWorld,
    id: *const c_char,
    position: WayfoldPoint,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, |crowd, _, id| Ok(crowd.move_agent(id, position.into())?)) }
}

/// Ends an agent's crossing of a manual link, which the game has played.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_finish_link(
    world: WayfoldWorld,
    id: *const c_char,
) -> WayfoldError {
    // SAFETY: the caller keeps to the header's rules.
    unsafe { direct(world, id, |crowd, _, id| Ok(crowd.finish_link(id)?)) }
}

/// Moves the world's agents on by `seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_crowd_step(world: WayfoldWorld, seconds: f64) -> WayfoldError {
    guard(|| with_crowd(world, |crowd, world| Ok(crowd.step(world, seconds)?)))
}

/// Sets `count` to the number of the world's agents, and writes them in the order in which they
/// were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_crowd_agents(
    world: WayfoldWorld,
    agents: *mut WayfoldAgent,
    capacity: usize,
    count: *mut usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let (count, buffer) = unsafe {
            (pointers::output("count", count)?, pointers::outputs("agents", agents, capacity)?)
        };
        with_crowd(world, |crowd, _| {
            *count = crowd.agents().len();
            for (to, agent) in
                pointers::room("agents", buffer, *count)?.iter_mut().zip(crowd.agents())
            {
                to.write(agent.into());
            }
            Ok(())
        })
    })
}

impl From<&Agent> for WayfoldAgent {
    fn from(agent: &Agent) -> Self {
        let state = match agent.state() {
            AgentState::Idle => WayfoldAgentState::Idle,
            AgentState::Moving => WayfoldAgentState::Moving,
            AgentState::Waiting => WayfoldAgentState::Waiting,
            AgentState::OnLink => WayfoldAgentState::OnLink,
            AgentState::Arrived => WayfoldAgentState::Arrived,
            AgentState::Blocked => WayfoldAgentState::Blocked,
            _ => WayfoldAgentState::Other,
        };
        let pose = agent.pose();
        Self {
            position: pose.position.into(),
            heading: pose.heading.into(),
            velocity: agent.velocity().into(),
            state,
            reason: agent.reason().map(WayfoldReason::from).unwrap_or_default(),
        }
    }
}

fn place(&point: &WayfoldPoint) -> Place {
    Point::from(point).into()
}

unsafe fn direct(
    world: WayfoldWorld,
    id: *const c_char,
    order: impl FnOnce(&mut Crowd, &World, &str) -> Result<(), Failure>,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let id = unsafe { pointers::text("id", id) }?;
        with_crowd(world, |crowd, world| order(crowd, world, id))
    })
}

fn with_crowd(
    world: WayfoldWorld,
    action: impl FnOnce(&mut Crowd, &World) -> Result<(), Failure>,
) -> Result<(), Failure> {
    WORLDS.read(world, |entry| {
        let mut session = entry.session()?;
        let (crowd, world) = session.crowd_mut()?;
        action(crowd, world)
    })
}
