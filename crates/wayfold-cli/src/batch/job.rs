//! A run of requests that one worker answers.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use wayfold::{Searcher, World};
use wayfold_api::{Answer, Error, Request, Status};

use super::indexer::Meter;

pub struct Job {
    /// What messages call the input.
    pub source: Arc<str>,
    /// The number, from 1, of the first line or request.
    pub first: u64,
    pub requests: Requests,
    pub world: World,
    pub meter: Arc<Meter>,
}

pub enum Requests {
    /// JSON Lines, each ending in `\n`.
    Lines(Vec<u8>),
    /// Requests from a file that has been read already.
    Read(Vec<Request>),
}

/// What a job comes to.
#[derive(Default)]
pub struct Answers {
    /// One line a request.
    pub text: String,
    pub tally: Tally,
}

/// How requests turned out.
#[derive(Default)]
pub struct Tally {
    pub complete: u64,
    pub partial: u64,
    pub unreachable: u64,
    pub ok: u64,
    pub invalid: u64,
    pub first_invalid: Option<Error>,
    /// The workers' time, added up.
    pub busy: Duration,
    /// The requests that were answered with an index at hand.
    pub indexed: u64,
}

impl Job {
    pub fn run(self, searcher: &mut Searcher) -> Answers {
        let Self { source, first, requests, world, meter } = self;
        let started = Instant::now();
        let mut answers = Answers::default();
        let (length, mut steps) = (requests.len(), 0);
        let mut answer = |request: Request| {
            let answer = request.answer(&world, searcher)?;
            if request.gains_from_index() {
                steps += searcher.work();
                if request.query().is_some_and(|query| query.any_angle) {
                    meter.has_any_angle.store(true, Relaxed);
                }
            }
            Ok(answer)
        };
        match requests {
            Requests::Lines(text) => {
                let lines = (first..).zip(text.split(|byte| *byte == b'\n'));
                for (number, line) in lines.filter(|(_, line)| !is_blank(line)) {
                    let result = Request::from_json(line).and_then(&mut answer);
                    answers.push(result, format_args!("{source}:{number}"));
                }
            }
            Requests::Read(requests) => {
                for (number, request) in (first..).zip(requests) {
                    answers.push(answer(request), format_args!("{source}: query {number}"));
                }
            }
        }
        meter.input.fetch_add(length as u64, Relaxed);
        meter.steps.fetch_add(steps, Relaxed);
        answers.tally.indexed = world.map().index().map_or(0, |_| answers.tally.total());
        answers.tally.busy = started.elapsed();
        answers
    }
}

impl Requests {
    /// Its bytes, or its requests if they have been read.
    fn len(&self) -> usize {
        match self {
            Self::Lines(text) => text.len(),
            Self::Read(requests) => requests.len(),
        }
    }
}

/// A line that was cut short at the limit may have gone on to hold something.
pub fn is_blank(line: &[u8]) -> bool {
    let content = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    line.len() <= Request::MAX_BYTES && content.trim_ascii().is_empty()
}

impl Answers {
    pub fn of_edit(
        result: Result<Answer, Error>,
        origin: fmt::Arguments<'_>,
        took: Duration,
    ) -> Self {
        let mut answers = Self::default();
        answers.push(result, origin);
        answers.tally.busy = took;
        answers
    }

    fn push(&mut self, result: Result<Answer, Error>, origin: fmt::Arguments<'_>) {
        let answer = result.unwrap_or_else(|error| {
            let error = error.at(origin);
            self.tally.first_invalid.get_or_insert_with(|| error.clone());
            error.into()
        });
        match answer.status() {
            Status::Partial => self.tally.partial += 1,
            Status::Unreachable => self.tally.unreachable += 1,
            Status::Ok => self.tally.ok += 1,
            Status::Invalid => self.tally.invalid += 1,
            _ => self.tally.complete += 1,
        }
        self.text += &answer.to_json();
        self.text.push('\n');
    }
}

impl Tally {
    pub fn total(&self) -> u64 {
        self.complete + self.partial + self.unreachable + self.ok + self.invalid
    }

    pub(super) fn add(&mut self, later: Self) {
        self.complete += later.complete;
        self.partial += later.partial;
        self.unreachable += later.unreachable;
        self.ok += later.ok;
        self.invalid += later.invalid;
        self.first_invalid = self.first_invalid.take().or(later.first_invalid);
        self.busy += later.busy;
        self.indexed += later.indexed;
    }
}
