//! The JSON form of a search's steps. There can be millions, so they are two flat lists.

use serde::Serialize;
use wayfold::{Map, Step, StepEvent};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Steps"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Steps"))]
pub(crate) struct StepsJson {
    /// A letter a step: `o` for opened, `c` for closed.
    events: String,
    nodes: Nodes,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StepNodes"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "StepNodes"))]
enum Nodes {
    Numbers(Vec<usize>),
    /// A caller knows a graph's nodes by id alone.
    Ids(Vec<String>),
}

impl StepsJson {
    pub(crate) fn new(map: &Map, steps: &[Step]) -> Self {
        let letter = |step: &Step| if step.event == StepEvent::Opened { 'o' } else { 'c' };
        let numbers = steps.iter().map(|step| step.node);
        let events = steps.iter().map(letter).collect();
        #[cfg(feature = "graph")]
        if let Some(graph) = map.graph() {
            let id = |index| graph.node(index).map_or("", |node| node.id()).to_owned();
            return Self { events, nodes: Nodes::Ids(numbers.map(id).collect()) };
        }
        Self { events, nodes: Nodes::Numbers(numbers.collect()) }
    }
}
