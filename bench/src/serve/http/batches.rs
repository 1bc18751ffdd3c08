//! Batches on one connection, beside one thread of the library on the same queries.

use std::hint::black_box;

use anyhow::Result;
use wayfold::{Map, Point, Query, Searcher, World};
use wayfold_api::{Answer, Request};

use super::client::{Client, post};
use super::{Replica, query_json};
use crate::timing::Rounds;

const BATCH: usize = 500;

pub struct Race {
    /// The seconds for one route: in the library, in the library from and to JSON, and over HTTP.
    pub seconds: [f64; 3],
    /// Whether HTTP always gave the library's bytes.
    pub is_sound: bool,
}

pub fn race(map: &Map, ends: &[[Point; 2]], replica: &Replica, rounds: Rounds) -> Result<Race> {
    let (world, mut searcher) = (World::new(map.clone()), Searcher::new());
    let batches = Vec::from_iter(ends.chunks_exact(BATCH).map(|ends| {
        let queries = Vec::from_iter(ends.iter().map(|[from, to]| Query::new(from, to)));
        let lines = Vec::from_iter(ends.iter().map(query_json));
        let answers = answer(&lines, &world, &mut searcher);
        (queries, post("batch", &lines.join("\n")), lines, answers)
    }));
    let (mut client, mut is_sound) = (Client::connect(replica.address)?, true);
    let mut run = |side: usize, batch: usize| {
        let (queries, request, lines, answers) = &batches[batch];
        match side {
            0 => queries.iter().for_each(|it| drop(black_box(searcher.find_path(&world, it)))),
            1 => drop(black_box(answer(lines, &world, &mut searcher))),
            _ => {
                let status = client.send(request).ok();
                is_sound &= status == Some(200) && client.body == answers.as_bytes();
            }
        }
    };
    // The server has its own copy of the map. So each side goes through the list twice, and the
    // first time only takes the caches back from the other copy.
    let times = rounds.time(6, batches.len(), |turn, batch| run(turn / 2, batch));
    Ok(Race { seconds: [1, 3, 5].map(|turn| times[turn].mean / BATCH as f64), is_sound })
}

fn answer(lines: &[String], world: &World, searcher: &mut Searcher) -> String {
    let answers = lines.iter().map(|line| {
        let answer = Request::from_json(line.as_bytes()).and_then(|it| it.answer(world, searcher));
        answer.unwrap_or_else(Answer::from).to_json() + "\n"
    });
    answers.collect()
}
