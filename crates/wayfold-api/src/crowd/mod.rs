//! The requests that set up, direct and step a [`Crowd`].

mod agent;

use serde::Deserialize;
use serde::de::Error as _;
use wayfold::{AgentOptions, Crowd, CrowdOptions, ErrorCode, Place, Task, World};

use crate::answer::Answer;
use crate::error::Error;
use crate::filter::set;
#[cfg(feature = "graph")]
use crate::fleet::{FleetCommand, HoldJson, OrderJson, WhereaboutsJson};
use crate::json::{Fault, Object};
use agent::{AgentJson, OrdersJson, PaceChange};

/// The keys that make a request one for a crowd.
pub(crate) const KEYS: &[&str] = &[
    "new_crowd",
    "put_agent",
    "direct_agent",
    "remove_agent",
    "step",
    #[cfg(feature = "graph")]
    "put_order",
    #[cfg(feature = "graph")]
    "remove_order",
    #[cfg(feature = "graph")]
    "hold_agent",
    #[cfg(feature = "graph")]
    "report_agent",
    #[cfg(feature = "graph")]
    "fleet_report",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Command {
    New(CrowdOptions),
    Put {
        id: String,
        place: Place,
        options: Box<AgentOptions>,
        task: Option<Task>,
    },
    Direct {
        id: String,
        task: Option<Task>,
        pace: PaceChange,
    },
    Remove(String),
    Step {
        seconds: f64,
        lists_routes: bool,
    },
    #[cfg(feature = "graph")]
    Fleet(FleetCommand),
}

/// It has exactly one of these, but that `routes` goes with `step`. The last five are for graphs.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CrowdCommand", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CrowdCommand"))]
pub(crate) struct CommandJson {
    new_crowd: Option<CrowdJson>,
    put_agent: Option<AgentJson>,
    direct_agent: Option<OrdersJson>,
    remove_agent: Option<String>,
    step: Option<f64>,
    routes: Option<bool>,
    #[cfg(feature = "graph")]
    put_order: Option<OrderJson>,
    #[cfg(feature = "graph")]
    remove_order: Option<String>,
    #[cfg(feature = "graph")]
    hold_agent: Option<HoldJson>,
    #[cfg(feature = "graph")]
    report_agent: Option<WhereaboutsJson>,
    #[cfg(feature = "graph")]
    fleet_report: Option<bool>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"seed": 7}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CrowdOptions", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CrowdOptions"))]
struct CrowdJson {
    /// About the most search steps in one step of the crowd. The default is 20,000.
    work_budget: Option<u64>,
    /// The least seconds between two routes for one task. The default is 0.5.
    replan_interval: Option<f64>,
    /// Graphs: the least metres between vehicles that queue in a lane. The default is 0.25.
    gap: Option<f64>,
    /// Graphs: the vehicles are real ones, and this many metres are released ahead of each.
    release: Option<f64>,
    /// Wandering agents draw their goals from this and their ids.
    seed: Option<u64>,
}

impl Command {
    pub(crate) fn is_meant(request: &Object<'_>) -> bool {
        let is_question = request.keys().any(|key| ["from", "to", "ask"].contains(&key));
        !is_question && request.keys().any(|key| KEYS.contains(&key))
    }

    pub(crate) fn read(request: &mut Object<'_>) -> Result<Self, Fault> {
        let json: CommandJson = request.rest()?;
        let CommandJson { new_crowd, put_agent, direct_agent, remove_agent, step, routes, .. } =
            json;
        if routes.is_some() && step.is_none() {
            return Err(Fault::at("routes", format_args!(r#"goes with "step""#)));
        }
        let commands = [
            new_crowd.map(|json| Self::New(json.into())),
            put_agent
                .map(AgentJson::into_command)
                .transpose()
                .map_err(|it| it.within("put_agent"))?,
            direct_agent
                .map(OrdersJson::into_command)
                .transpose()
                .map_err(|it| it.within("direct_agent"))?,
            remove_agent.map(Self::Remove),
            step.map(|seconds| Self::Step { seconds, lists_routes: routes == Some(true) }),
        ];
        #[cfg(feature = "graph")]
        let commands = commands.into_iter().chain(
            [
                json.put_order.map(Into::into),
                json.remove_order.map(FleetCommand::RemoveOrder),
                json.hold_agent.map(Into::into),
                json.report_agent.map(WhereaboutsJson::into_command).transpose()?,
                (json.fleet_report == Some(true)).then_some(FleetCommand::Report),
            ]
            .map(|command| command.map(Self::Fleet)),
        );
        let mut given = commands.into_iter().flatten();
        let only = given.next().filter(|_| given.next().is_none());
        only.ok_or_else(|| Fault::custom(format_args!("must have just one of {}", KEYS.join(", "))))
    }

    /// `max_agents` is the front end's own limit, if it has one.
    pub(crate) fn perform(
        &self,
        world: &World,
        slot: &mut Option<Crowd>,
        max_agents: Option<usize>,
    ) -> Result<Answer, Error> {
        let crowd = match self {
            Self::New(options) => slot.insert(Crowd::new(world, options.clone())?),
            _ => get_or_create(slot, world)?,
        };
        match self {
            Self::New(_) => {}
            Self::Put { id, place, options, task } => {
                max_agents.map_or(Ok(()), |limit| check_room(crowd, id, limit))?;
                // A bad task must not leave half of the request done.
                task.iter().try_for_each(|task| crowd.check_task(id, task))?;
                crowd.put_agent(world, id, place.clone(), AgentOptions::clone(options))?;
                task.iter().try_for_each(|task| crowd.set_task(id, task.clone()))?;
            }
            Self::Direct { id, task, pace } => {
                task.iter().try_for_each(|task| crowd.check_task(id, task))?;
                let own = crowd.agent(id).map(|agent| agent.options().pace).unwrap_or_default();
                crowd.set_pace(id, pace.applied_to(own))?;
                task.iter().try_for_each(|task| crowd.set_task(id, task.clone()))?;
            }
            Self::Remove(id) => crowd.remove_agent(id)?,
            #[cfg(feature = "graph")]
            Self::Fleet(command) => {
                return Ok(command.perform(crowd)?.map_or_else(Answer::done, Answer::of_fleet));
            }
            Self::Step { seconds, lists_routes } => {
                crowd.step(world, *seconds)?;
                return Ok(Answer::of_crowd(crowd, *lists_routes));
            }
        }
        Ok(Answer::done())
    }
}

/// A crowd with the default settings is made for whatever first needs one.
pub(crate) fn get_or_create<'a>(
    slot: &'a mut Option<Crowd>,
    world: &World,
) -> Result<&'a mut Crowd, wayfold::Error> {
    match slot {
        Some(crowd) => Ok(crowd),
        None => Ok(slot.insert(Crowd::new(world, CrowdOptions::default())?)),
    }
}

fn check_room(crowd: &Crowd, id: &str, limit: usize) -> Result<(), Error> {
    if crowd.agents().len() < limit || crowd.agent(id).is_some() {
        return Ok(());
    }
    Err(Error::new(ErrorCode::TooLarge, format!("the crowd is at its limit of {limit} agents")))
}

impl From<CrowdJson> for CrowdOptions {
    fn from(json: CrowdJson) -> Self {
        let mut options = Self::default();
        set(&mut options.work_budget, json.work_budget);
        set(&mut options.replan_interval, json.replan_interval);
        set(&mut options.gap, json.gap);
        options.release = json.release;
        set(&mut options.seed, json.seed);
        options
    }
}
