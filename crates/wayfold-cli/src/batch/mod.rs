//! Answers a stream of requests on many threads, in order, in bounded memory.
//!
//! One thread reads and cuts what has arrived into jobs. Workers parse, search and format. The
//! calling thread writes each job's answers in turn. The reader never waits to fill a job, so a
//! caller on a pipe is answered at once, and it stops reading while too many jobs are unwritten.
//!
//! Each job holds its own snapshot of the world, taken by the reader, which alone sees the input in
//! order, and so keeps the session. Workers share nothing that changes.

mod indexer;
mod job;
mod lines;
mod pool;
mod scenario;

use std::io::Read;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

use wayfold_api::{Request, Session};

use crate::units::Bytes;
use crate::{Result, input, terminal};
pub use indexer::Indexer;
use job::{Answers, Job, Requests};
pub use job::{Tally, is_blank};
pub use lines::LineReader;
use pool::Pool;
pub use scenario::Scenario;

/// The most requests in a job: enough to dwarf the cost of handing it over, and few enough that
/// slow queries still spread over the threads.
const JOB_SIZE: usize = 128;
/// A `.scen` file is read whole, so it needs a limit. The largest published ones are about 1 MB.
const MAX_SCENARIO_BYTES: usize = 100_000_000;

/// Where requests come from.
pub struct Source {
    /// What messages call it, safe to print.
    pub name: String,
    pub bytes: Box<dyn Read + Send>,
}

/// Writes an answer to each request, until the input ends or nobody reads the output.
pub fn answer_all(
    source: Source,
    scenario: Scenario,
    session: Session,
    indexer: Indexer,
    threads: usize,
) -> Result<Tally> {
    let (pool, results) = Pool::start(threads)?;
    let lines = LineReader::new(source.bytes);
    let feeder =
        Feeder { name: source.name.into(), lines, scenario, session, indexer, pool, threads };
    // Not a scoped thread: if the output closes, it may be waiting for input that never comes.
    let reader = thread::Builder::new().spawn(move || feeder.run())?;

    let mut tally = Tally::default();
    for result in results {
        let answers = result.recv().map_err(|_| "a search crashed; please report this")?;
        tally.add(answers.tally);
        if terminal::stream(&answers.text)?.is_break() {
            return Ok(tally);
        }
    }
    reader.join().map_err(|_| "reading the requests crashed; please report this")??;
    Ok(tally)
}

/// Turns the input into jobs.
struct Feeder {
    name: Arc<str>,
    lines: LineReader<Box<dyn Read + Send>>,
    scenario: Scenario,
    session: Session,
    indexer: Indexer,
    pool: Pool,
    threads: usize,
}

impl Feeder {
    fn run(mut self) -> Result<()> {
        let (mut line_number, mut started) = (1, false);
        while let Some(block) = self.next_block()? {
            if !started && !block.trim_ascii().is_empty() {
                started = true;
                if wayfold_formats::is_scenario(&String::from_utf8_lossy(&block)) {
                    let blank_lines = vec![b'\n'; line_number as usize - 1];
                    return self.feed_scenario([blank_lines, block].concat());
                }
                // It is no reason to stop: a caller on a pipe is owed an answer to every line.
                if let Err(mistake) = input::check_start(&self.name, &block) {
                    terminal::say(format_args!("note: {mistake}"));
                }
                self.scenario.check_unused(&self.name)?;
            }
            let lines: Vec<&[u8]> = block.split_inclusive(|byte| *byte == b'\n').collect();
            self.feed_lines(line_number, &lines)?;
            line_number += lines.len() as u64;
        }
        Ok(())
    }

    /// Applies each edit once the lines before it have their snapshot.
    fn feed_lines(&mut self, first: u64, lines: &[&[u8]]) -> Result<()> {
        let mut fed = 0;
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| Request::may_edit(line)) {
            let started = Instant::now();
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            let Some(edit) = Request::from_json(line).ok().filter(|it| !it.is_question()) else {
                continue;
            };
            let reading = started.elapsed();
            self.feed_questions(first + fed as u64, &lines[fed..index])?;
            fed = index + 1;

            let started = Instant::now();
            let map = self.session.world().map();
            let (pieces, was_indexed) = (map.pieces().cloned(), map.index().is_some());
            let result = self.session.perform(&edit);
            if self.session.world().map().pieces() != pieces.as_ref() || was_indexed {
                self.indexer.notice_edit(self.session.world());
            }
            let origin = format_args!("{}:{}", self.name, first + index as u64);
            self.pool.pass_on(Answers::of_edit(result, origin, reading + started.elapsed()))?;
        }
        self.feed_questions(first + fed as u64, &lines[fed..])
    }

    fn feed_questions(&mut self, first: u64, lines: &[&[u8]]) -> Result<()> {
        let size = self.job_size(lines.len());
        let mut jobs = (first..).step_by(size).zip(lines.chunks(size));
        jobs.try_for_each(|(first, lines)| self.submit(first, Requests::Lines(lines.concat())))
    }

    fn feed_scenario(mut self, mut bytes: Vec<u8>) -> Result<()> {
        while let Some(block) = self.next_block()? {
            bytes.extend(block);
            if bytes.len() > MAX_SCENARIO_BYTES {
                let limit = Bytes(MAX_SCENARIO_BYTES as u64);
                return Err(
                    format!("{}: the scenario is past the limit of {limit}", self.name).into()
                );
            }
        }
        let queries = self.scenario.read(&self.name, &bytes, self.session.world().map())?;
        self.indexer.length = Some(queries.len() as u64);
        let size = self.job_size(queries.len());
        for (first, queries) in (1..).step_by(size).zip(queries.chunks(size)) {
            self.submit(
                first,
                Requests::Read(queries.iter().cloned().map(Request::from).collect()),
            )?;
        }
        Ok(())
    }

    fn next_block(&mut self) -> Result<Option<Vec<u8>>> {
        self.lines.next_block().map_err(|error| format!("{}: {error}", self.name).into())
    }

    fn job_size(&self, waiting: usize) -> usize {
        waiting.div_ceil(self.threads).clamp(1, JOB_SIZE)
    }

    fn submit(&mut self, first: u64, requests: Requests) -> Result<()> {
        self.indexer.attend(self.session.world_mut());
        self.pool.submit(Job {
            source: Arc::clone(&self.name),
            first,
            requests,
            world: self.session.world().clone(),
            meter: Arc::clone(&self.indexer.meter),
        })
    }
}
