//! The requests that set up, direct and step a [`Crowd`].

mod selection;

use serde::Deserialize;
use serde::de::Error as _;
use wayfold::{Crowd, CrowdOptions, ErrorCode, Point, World};

use crate::answer::{Answer, Finding};
use crate::error::Error;
#[cfg(feature = "graph")]
use crate::fleet::{FleetCommand, HoldJson, OrderJson, WhereaboutsJson};
use crate::json::{Fault, Object};
use crate::settings::{AgentJson, CrowdJson, MoveJson, Newcomer, Orders, OrdersJson};
use selection::Selection;

/// The keys that make a request one for a crowd.
pub(crate) const KEYS: &[&str] = &[
    "new_crowd",
    "put_agent",
    "direct_agent",
    "remove_agent",
    "move_agent",
    "finish_link",
    "list_agents",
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
    Put(Box<Newcomer>),
    Direct(Orders),
    Remove(String),
    Move(String, Point),
    FinishLink(String),
    List(Selection),
    Step {
        seconds: f64,
        selection: Selection,
        lists_routes: bool,
    },
    #[cfg(feature = "graph")]
    Fleet(FleetCommand),
}

/// It has exactly one of these, but that `routes`, `changed` and `agents` go with another. The last five are for graphs.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "CrowdCommand", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "CrowdCommand"))]
pub(crate) struct CommandJson {
    new_crowd: Option<CrowdJson>,
    put_agent: Option<AgentJson>,
    direct_agent: Option<OrdersJson>,
    remove_agent: Option<String>,
    /// Puts a player, or an agent on a manual link, where the game has it.
    move_agent: Option<MoveJson>,
    /// The id of an agent whose manual link the game has played.
    finish_link: Option<String>,
    /// Gives the agents as `put_agent` takes them, with their tasks.
    list_agents: Option<bool>,
    step: Option<f64>,
    /// With `step`: give the rest of each route too.
    routes: Option<bool>,
    /// With `step`: give only the agents that it changed.
    changed: Option<bool>,
    /// With `step` or `list_agents`: give only those with these ids.
    agents: Option<Vec<String>>,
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

impl Command {
    pub(crate) fn is_meant(request: &Object<'_>) -> bool {
        let is_question = request.keys().any(|key| ["from", "to", "ask"].contains(&key));
        !is_question && request.keys().any(|key| KEYS.contains(&key))
    }

    pub(crate) fn read(request: &mut Object<'_>) -> Result<Self, Fault> {
        let json: CommandJson = request.rest()?;
        let CommandJson { new_crowd, put_agent, direct_agent, remove_agent, step, routes, .. } =
            json;
        let lists = json.list_agents == Some(true);
        let extras = [
            ("routes", routes.is_some()),
            ("changed", json.changed.is_some()),
            ("agents", json.agents.is_some() && !lists),
        ];
        if let Some((key, _)) = extras.into_iter().find(|it| it.1 && step.is_none()) {
            return Err(Fault::at(key, format_args!(r#"goes with "step""#)));
        }
        let selection = Selection { ids: json.agents, only_changed: json.changed == Some(true) };
        let commands = [
            new_crowd.map(|json| Self::New(json.into())),
            put_agent
                .map(|json| json.into_newcomer().map(Box::new).map(Self::Put))
                .transpose()
                .map_err(|it| it.within("put_agent"))?,
            direct_agent
                .map(|json| json.into_orders().map(Self::Direct))
                .transpose()
                .map_err(|it| it.within("direct_agent"))?,
            remove_agent.map(Self::Remove),
            json.move_agent.map(|MoveJson { id, position }| Self::Move(id, position)),
            json.finish_link.map(Self::FinishLink),
            lists.then(|| Self::List(selection.clone())),
            step.map(|seconds| Self::Step {
                seconds,
                selection,
                lists_routes: routes == Some(true),
            }),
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
            Self::Put(newcomer) => {
                let Newcomer { id, place, options, task } = &**newcomer;
                max_agents.map_or(Ok(()), |limit| check_room(crowd, id, limit))?;
                task.iter().try_for_each(|task| task.check(crowd, id, options.player))?;
                crowd.put_agent(world, id, place.clone(), options.clone())?;
                task.iter().try_for_each(|task| task.give(crowd, id))?;
            }
            Self::Direct(Orders { id, task, pace }) => {
                let is_player = crowd.agent(id).is_some_and(|it| it.options().player);
                task.iter().try_for_each(|task| task.check(crowd, id, is_player))?;
                let own = crowd.agent(id).map(|agent| agent.options().pace).unwrap_or_default();
                crowd.set_pace(id, pace.applied_to(own))?;
                task.iter().try_for_each(|task| task.give(crowd, id))?;
            }
            Self::Remove(id) => crowd.remove_agent(id)?,
            #[cfg(feature = "graph")]
            Self::Fleet(command) => {
                return Ok(command.perform(crowd)?.map_or_else(Answer::done, Answer::of_fleet));
            }
            Self::Move(id, point) => crowd.move_agent(id, *point)?,
            Self::FinishLink(id) => crowd.finish_link(id)?,
            Self::List(selection) => {
                return Ok(Answer::found(Ok(Finding::settings(crowd, selection.of(crowd)?)?)));
            }
            Self::Step { seconds, selection, lists_routes } => {
                selection.check(crowd)?;
                crowd.step(world, *seconds)?;
                return Ok(Answer::found(Ok(Finding::crowd(
                    crowd,
                    selection.of(crowd)?,
                    *lists_routes,
                ))));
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
