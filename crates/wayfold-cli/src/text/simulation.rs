//! How a simulation ended, in words and a table.

use std::collections::BTreeMap;

use wayfold::AgentState;

use super::table::aligned;
use crate::simulation::{Record, Simulation};
use crate::terminal::printable;
use crate::units::{Count, Grouped, Position, Rounded};

/// The table has at most this many agents. Those that need looking at come first.
const MAX_ROWS: usize = 20;

pub fn describe(map_name: &str, simulation: &Simulation) -> String {
    let (crowd, records) = (simulation.crowd(), &simulation.records);
    let state = |record: &Record| crowd.agent(&record.id).map(|agent| agent.state());
    let name = |record: &Record| state(record).map_or("removed", AgentState::name);
    let mut counts = BTreeMap::<_, u64>::new();
    records.iter().for_each(|record| *counts.entry(name(record)).or_default() += 1);
    let counts = counts.into_iter().map(|(state, count)| format!("{} {state}", Grouped(count)));
    let (agents, seconds) = (Count(records.len() as u64, "agent"), Rounded(crowd.time()));
    let mut text = format!("{agents} on {map_name} after {seconds} s");
    if records.is_empty() {
        return text;
    }
    text += &format!(": {}\n\n", Vec::from_iter(counts).join(", "));

    let mut listed = Vec::from_iter(records);
    if listed.len() > MAX_ROWS {
        listed.sort_by_key(|record| match state(record) {
            _ if crowd.agent(&record.id).is_some_and(|it| it.reason().is_some()) => 0,
            Some(AgentState::Arrived | AgentState::Idle) | None => 2,
            Some(_) => 1,
        });
    }
    let rows = listed.iter().take(MAX_ROWS).map(|record| {
        let agent = crowd.agent(&record.id);
        [
            printable(&record.id),
            name(record).to_owned(),
            record.arrived_at.map_or_else(String::new, |time| format!("{time:.2}")),
            format!("{:.2}", record.walked),
            agent.map_or_else(String::new, |it| Position(it.pose().position).to_string()),
            agent.and_then(|it| it.reason()).map_or_else(String::new, printable),
        ]
    });
    let heading = ["agent", "state", "since s", "walked m", "position", ""].map(String::from);
    text += &aligned(2..4, [heading].into_iter().chain(rows));
    if let more @ 1.. = records.len().saturating_sub(MAX_ROWS) {
        text += &format!("\n  and {} more", Grouped(more as u64));
    }
    for section in crowd.fleet_report().iter().flat_map(super::fleet::sections) {
        text += &format!("\n\n{section}");
    }
    text
}
