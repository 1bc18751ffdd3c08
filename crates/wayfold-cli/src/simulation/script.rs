//! The file of agents and timed edits, as requests.

use std::collections::HashSet;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use wayfold::AgentOptions;
use wayfold_api::Request;
use wayfold_formats::strict_json;

use crate::Result;

const SHAPE: &str = r#"{"agents": [{"id": "a", "position": [1,0,1], "goal": [9,0,9]}]}"#;

/// What `edits` may hold besides the edits of a world.
const COMMANDS: [&str; 8] = [
    "put_agent",
    "direct_agent",
    "remove_agent",
    "move_agent",
    "finish_link",
    "hold_agent",
    "put_order",
    "remove_order",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"an object with the key "agents""#)]
struct ScriptJson<'a> {
    #[serde(borrow)]
    agents: Vec<&'a RawValue>,
    #[serde(default)]
    edits: Vec<&'a RawValue>,
    #[serde(default)]
    orders: Vec<&'a RawValue>,
    crowd: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an edit with its time, such as {"t": 2, "remove_obstacle": "cart"}"#)]
struct TimedJson {
    t: f64,
    #[serde(flatten)]
    request: Request,
}

/// A request, and where it stands in the file.
pub struct Cue {
    pub origin: String,
    pub request: Request,
}

#[derive(Default)]
pub struct Script {
    /// What sets up the crowd.
    pub opening: Vec<Cue>,
    /// Edits, commands and orders with their times, earliest first.
    pub timed: Vec<(f64, Cue)>,
    /// That of the smallest agent.
    pub radius: Option<f64>,
}

impl Script {
    /// Messages call the text `name`.
    pub fn read(name: &str, text: &str) -> Result<Self> {
        let strict = strict_json(text);
        let text = &*String::from_utf8_lossy(&strict);
        let file: ScriptJson = serde_json::from_str(text).map_err(|error| {
            let (line, cause) = (error.line().max(1), cause(&error));
            format!("{name}:{line}: {cause}; a file of agents reads {SHAPE}")
        })?;
        let breaks: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let origin = |part: &RawValue| {
            let offset = part.get().as_ptr().addr() - text.as_ptr().addr();
            format!("{name}:{}", 1 + breaks.partition_point(|&at| at < offset))
        };

        let mut script = Self::default();
        if let Some(crowd) = file.crowd {
            script.opening.push(Cue::new(origin(crowd), "new_crowd", crowd.get())?);
            if serde_json::from_str::<Value>(crowd.get())?["release"].is_number() {
                return Err(format!(
                    "{}: \"release\" is for real vehicles, and these are simulated",
                    origin(crowd)
                )
                .into());
            }
        }
        script.add_agents(file.agents.iter().map(|it| (origin(it), it.get())))?;
        script.add_orders(file.orders.iter().map(|it| (origin(it), it.get())))?;
        for (index, edit) in file.edits.iter().enumerate() {
            script.add_timed(format!("{}: edits[{index}]", origin(edit)), edit.get())?;
        }
        script.timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(script)
    }

    /// Tasks are given once everyone is there, so that an agent can chase one listed after it.
    fn add_agents<'a>(&mut self, agents: impl Iterator<Item = (String, &'a str)>) -> Result<()> {
        let (mut ids, mut orders) = (HashSet::new(), Vec::new());
        for (index, (line, json)) in agents.enumerate() {
            let origin = format!("{line}: agents[{index}]");
            let whole = Cue::new(origin.clone(), "put_agent", json)?;
            let mut agent: serde_json::Map<String, Value> = serde_json::from_str(json)?;
            let id = agent["id"].clone();
            if !ids.insert(id.to_string()) {
                return Err(format!("{origin}: an earlier agent has the id {id} too").into());
            }
            let own =
                agent.get("radius").and_then(Value::as_f64).unwrap_or(AgentOptions::DEFAULT_RADIUS);
            self.radius = Some(self.radius.map_or(own, |least| least.min(own)));
            let Some(task) = agent.remove("task").filter(|task| !task.is_null()) else {
                self.opening.push(whole);
                continue;
            };
            let order = json!({"id": id, "task": task}).to_string();
            orders.push(Cue::new(origin.clone(), "direct_agent", &order)?);
            self.opening.push(Cue::new(origin, "put_agent", &Value::from(agent).to_string())?);
        }
        self.opening.extend(orders);
        Ok(())
    }

    fn add_orders<'a>(&mut self, orders: impl Iterator<Item = (String, &'a str)>) -> Result<()> {
        let mut ids = HashSet::new();
        for (index, (line, json)) in orders.enumerate() {
            let origin = format!("{line}: orders[{index}]");
            let mut order: Value = serde_json::from_str(json)?;
            let time = match order.as_object_mut().and_then(|keys| keys.remove("t")) {
                None | Some(Value::Null) => Some(0.0),
                Some(time) => time.as_f64().filter(|time| *time >= 0.0),
            };
            let time =
                time.ok_or_else(|| format!("{origin}: \"t\" must be a number of seconds from 0"))?;
            let cue = Cue::new(origin.clone(), "put_order", &order.to_string())?;
            if !ids.insert(order["id"].to_string()) {
                return Err(
                    format!("{origin}: an earlier order has the id {} too", order["id"]).into()
                );
            }
            self.timed.push((time, cue));
        }
        Ok(())
    }

    fn add_timed(&mut self, origin: String, json: &str) -> Result<()> {
        let TimedJson { t, request } =
            serde_json::from_str(json).map_err(|error| format!("{origin}: {}", cause(&error)))?;
        let keys: serde_json::Map<String, Value> = serde_json::from_str(json)?;
        if !request.is_edit() && !COMMANDS.iter().any(|it| keys.contains_key(*it)) {
            return Err(format!(
                "{origin}: this must be an edit, or one of {}",
                COMMANDS.join(", ")
            )
            .into());
        }
        if t < 0.0 {
            return Err(format!("{origin}: \"t\" is {t}, but time starts at 0").into());
        }
        self.timed.push((t, Cue { origin, request }));
        Ok(())
    }
}

impl Cue {
    fn new(origin: String, key: &str, value: &str) -> Result<Self> {
        match Request::from_json(format!(r#"{{"{key}":{value}}}"#).as_bytes()) {
            Ok(request) if request.is_for_crowd() => Ok(Self { origin, request }),
            Ok(_) => Err(format!("{origin}: this must be an object").into()),
            // The file does not have that key.
            Err(error) => {
                let cause = error.to_string().replacen(&format!("\"{key}."), "\"", 1);
                Err(format!("{origin}: {}", cause.replacen(&format!("\"{key}\""), "it", 1)).into())
            }
        }
    }
}

/// The error without its place, which would count from the start of a part.
fn cause(error: &serde_json::Error) -> String {
    let place = format!(" at line {} column {}", error.line(), error.column());
    let text = error.to_string().replace("EOF while parsing", "the file ends in the middle of");
    text.trim_end_matches(&place).replace('`', "\"").replace(" field ", " key ")
}
