//! Bounded load: each connection has one request out at a time, for a fixed spell.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use wayfold::Point;

use super::client::{Client, post};
use super::{Replica, query_json};

const OBSTACLES: usize = 10;

pub struct Outcome {
    pub rate: f64,
    pub median: f64,
    pub p99: f64,
    pub edits: usize,
    /// Those that got 503, with the code `busy`.
    pub refused: usize,
    pub failed: usize,
    /// The server's resident bytes after each third of the spell.
    pub memory: Vec<f64>,
}

#[derive(Default)]
struct Tally {
    seconds: Vec<f64>,
    refused: usize,
    failed: usize,
}

/// With `edits`, one more connection moves boxes from one query's start to another's all the while.
pub fn apply(
    replica: &Replica,
    ends: &[[Point; 2]],
    connections: usize,
    edits: bool,
    spell: Duration,
) -> Result<Outcome> {
    let queries = Vec::from_iter(ends.iter().map(|ends| post("path", &query_json(ends))));
    let moves = Vec::from_iter(ends.iter().enumerate().map(|(number, [center, _])| {
        let (id, shape) =
            (number % OBSTACLES, format!(r#"{{"center":{center:?},"size":[1,2,1]}}"#));
        post("edit", &format!(r#"{{"put_obstacle":{{"id":"{id}","box":{shape}}}}}"#))
    }));
    let lists = (0..connections).map(|it| (&queries, it * queries.len() / connections));
    let lists = lists.chain(edits.then_some((&moves, 0)));
    let clients = lists.map(|(list, first)| Ok((Client::connect(replica.address)?, list, first)));
    let clients = clients.collect::<Result<Vec<_>>>()?;

    let started = Instant::now();
    let (tallies, memory) = thread::scope(|scope| {
        let threads = Vec::from_iter(clients.into_iter().map(|(client, list, first)| {
            scope.spawn(move || {
                keep_asking(client, list.iter().cycle().skip(first), started + spell)
            })
        }));
        let memory = Vec::from_iter((0..3).filter_map(|_| {
            thread::sleep(spell / 3);
            replica.memory()
        }));
        (Vec::from_iter(threads.into_iter().map(|it| it.join().expect("no client panics"))), memory)
    });
    let elapsed = started.elapsed().as_secs_f64();
    let (askers, editor) = tallies.split_at(connections);
    let mut seconds = Vec::from_iter(askers.iter().flat_map(|it| it.seconds.iter().copied()));
    ensure!(!seconds.is_empty(), "the server answered no query");
    seconds.sort_by(f64::total_cmp);
    let percentile = |share: usize| seconds[(seconds.len() * share).div_ceil(100) - 1];
    Ok(Outcome {
        rate: seconds.len() as f64 / elapsed,
        median: percentile(50),
        p99: percentile(99),
        edits: editor.iter().map(|it| it.seconds.len()).sum(),
        refused: tallies.iter().map(|it| it.refused).sum(),
        failed: tallies.iter().map(|it| it.failed).sum(),
        memory,
    })
}

fn keep_asking<'a>(
    mut client: Client,
    requests: impl Iterator<Item = &'a String>,
    until: Instant,
) -> Tally {
    let mut tally = Tally::default();
    for request in requests.take_while(|_| Instant::now() < until) {
        let sent = Instant::now();
        match client.send(request) {
            Ok(200) => tally.seconds.push(sent.elapsed().as_secs_f64()),
            Ok(503) if String::from_utf8_lossy(&client.body).contains(r#""busy""#) => {
                tally.refused += 1
            }
            Ok(_) => tally.failed += 1,
            Err(_) => return Tally { failed: tally.failed + 1, ..tally },
        }
    }
    tally
}
