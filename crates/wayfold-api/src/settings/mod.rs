//! The JSON forms of a crowd's settings and its agents', which commands take and `list_agents` gives back.

mod agent;
mod crowd;
mod task;

pub(crate) use agent::{AgentJson, MoveJson, Newcomer, Orders, OrdersJson};
pub(crate) use crowd::CrowdJson;
