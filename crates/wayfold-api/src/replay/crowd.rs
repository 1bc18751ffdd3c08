//! A crowd as JSON from which it can be put together again.

use serde::{Deserialize, Serialize};
use wayfold::{Agent, AgentState, Crowd, Place, SavedAgent, TransportOrder};

use crate::place::PlaceJson;
use crate::settings::{AgentJson, CrowdJson, Newcomer};
use crate::{Error, Session};

#[derive(Deserialize, Serialize)]
struct SavedCrowdJson {
    crowd: CrowdJson,
    t: f64,
    agents: Vec<SavedAgentJson>,
    orders: Vec<SavedOrderJson>,
}

#[derive(Deserialize, Serialize)]
struct SavedAgentJson {
    settings: AgentJson,
    arrived: bool,
    /// `None` for a breakdown, as JSON has no infinity.
    hold: Option<f64>,
}

#[derive(Deserialize, Serialize)]
struct SavedOrderJson {
    id: String,
    pickup: PlaceJson,
    dropoff: PlaceJson,
    dwell: f64,
    carrier: Option<String>,
}

/// The crowd's settings and time, its agents with their tasks and holds, and its open orders. `None` if
/// the session has no crowd.
pub fn crowd_to_json(session: &Session) -> Option<String> {
    let crowd = session.crowd()?;
    let agent = |agent: &Agent| SavedAgentJson {
        settings: agent.into(),
        arrived: agent.state() == AgentState::Arrived,
        hold: Some(crowd.hold_of(agent.id())).filter(|seconds| seconds.is_finite()),
    };
    let order = |(id, TransportOrder { pickup, dropoff, dwell, .. }, carrier)| SavedOrderJson {
        id,
        pickup: PlaceJson(pickup),
        dropoff: PlaceJson(dropoff),
        dwell,
        carrier,
    };
    let saved = SavedCrowdJson {
        crowd: crowd.options().into(),
        t: crowd.time(),
        agents: crowd.agents().iter().map(agent).collect(),
        orders: crowd.open_orders().into_iter().map(order).collect(),
    };
    Some(serde_json::to_string(&saved).expect("it has only string keys"))
}

/// Gives `session` the crowd that [`crowd_to_json`] wrote, as [`Crowd::restore`] does.
///
/// # Errors
/// If the text is something else, or the crowd does not suit the session's map.
pub fn restore_crowd(session: &mut Session, json: &str) -> Result<(), Error> {
    let saved: SavedCrowdJson = serde_json::from_str(json).map_err(unreadable)?;
    let agents: Vec<_> =
        saved.agents.into_iter().map(SavedAgentJson::read).collect::<Result<_, _>>()?;
    let orders = Vec::from_iter(saved.orders.into_iter().map(|json| {
        let mut order = TransportOrder::new(json.pickup.0, json.dropoff.0);
        order.dwell = json.dwell;
        (json.id, order, json.carrier)
    }));
    let crowd =
        Crowd::restore(&session.world().as_loaded(), saved.crowd.into(), saved.t, &agents, &orders);
    // An empty crowd is no reason to refuse a map on which there can be no agents.
    if crowd.is_ok() || !agents.is_empty() || !orders.is_empty() {
        session.set_crowd(crowd?);
    }
    Ok(())
}

impl SavedAgentJson {
    fn read(self) -> Result<SavedAgent, Error> {
        let Newcomer { id, place, options, task } =
            self.settings.into_newcomer().map_err(unreadable)?;
        let Place::Point(position) = place else {
            return Err(unreadable("a position is no point"));
        };
        let mut agent = SavedAgent::default();
        (agent.id, agent.position, agent.options) = (id, position, options);
        (agent.has_arrived, agent.hold) = (self.arrived, self.hold.unwrap_or(f64::INFINITY));
        if let Some(given) = task {
            (agent.task, agent.next_stop) = (given.task, given.next.unwrap_or(0));
        }
        Ok(agent)
    }
}

fn unreadable(cause: impl std::fmt::Display) -> Error {
    Error::json(format!("the saved crowd cannot be read: {cause}"))
}
