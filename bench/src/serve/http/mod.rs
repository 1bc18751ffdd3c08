//! The HTTP server, in a process of its own on loopback: batches beside the library, then load.

mod batches;
mod client;
mod load;
mod replica;

use std::time::Duration;

use anyhow::{Context, Result};
use wayfold::{IndexOptions, Point};

use crate::data::DataFolder;
use crate::navmesh::Case;
use crate::table::{Table, bytes, duration, percent, times};
use crate::targets::{Goal, Target};
use crate::timing::Rounds;
use replica::Replica;
pub use replica::serve_standard_input;

const CONNECTIONS: usize = 256;

/// Prints the tables, and gives the targets. Each spell of load lasts for `spell`.
pub fn run(data: &DataFolder, rounds: Rounds, spell: Duration) -> Result<Vec<Target>> {
    let mut batches =
        Table::new(&["Map", "Library", "Library with JSON", "HTTP", "Share of the library's rate"]);
    let mut loads = Table::new(&[
        "Map",
        "Connections",
        "Routes a second",
        "Median",
        "p99",
        "Edits",
        "Refused",
        "Failed",
        "Memory, at each third",
    ]);
    let mut targets = Vec::new();
    let cases = [
        (Case::Aurora, "HTTP batches, share of the library's rate: aurora"),
        (Case::Laya, "HTTP batches, share of the library's rate: laya.obj"),
    ];
    let (mut failures, mut growth) = (0, 0.0);
    for (case, name) in cases {
        let workload = case.workload(data, 1)?.context("the case has no queries")?;
        eprintln!("HTTP: {}", workload.title);
        let map = workload.source.wayfold()?.with_index(&IndexOptions::default())?;
        let ends = workload.queries.iter().map(|it| [it.from, it.to].map(|end| end.map(f64::from)));
        let (ends, replica) = (Vec::from_iter(ends), Replica::start(&map)?);

        let race = batches::race(&map, &ends, &replica, rounds)?;
        let ([library, json, http], share) =
            (race.seconds.map(duration), race.seconds[0] / race.seconds[2]);
        batches.row([workload.title.into(), library, json, http, percent(share)]);
        let (goal, measured) = (Goal::AtLeast(0.7), Some(share));
        targets.push(Target { name, goal, measured, is_sound: race.is_sound, show: percent });

        for (connections, edits) in [(1, false), (CONNECTIONS, true)] {
            let load = load::apply(&replica, &ends, connections, edits, spell)?;
            loads.row(row(workload.title, connections, &load));
            failures += load.failed;
            if let [first, .., last] = load.memory[..] {
                growth = f64::max(growth, last / first);
            }
        }
    }
    println!("### HTTP batches, the time of one route\n\n{batches}");
    println!("### HTTP, one route a request\n\n{loads}");
    let at_most = |name, bound, measured, show| Target {
        name,
        goal: Goal::AtMost(bound),
        measured,
        is_sound: true,
        show,
    };
    let growth = (growth > 0.0).then_some(growth);
    targets
        .push(at_most("HTTP failures under load", 0.0, Some(failures as f64), |it| it.to_string()));
    targets.push(at_most("HTTP memory, end over first third", 1.1, growth, times));
    Ok(targets)
}

fn row(title: &str, connections: usize, load: &load::Outcome) -> [String; 9] {
    [
        title.into(),
        connections.to_string(),
        format!("{:.0}", load.rate),
        duration(load.median),
        duration(load.p99),
        load.edits.to_string(),
        load.refused.to_string(),
        load.failed.to_string(),
        Vec::from_iter(load.memory.iter().copied().map(bytes)).join(", "),
    ]
}

fn query_json([from, to]: &[Point; 2]) -> String {
    format!(r#"{{"from":{from:?},"to":{to:?}}}"#)
}
