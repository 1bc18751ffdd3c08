//! `wayfold batch`: many requests, answered in order.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use wayfold_api::Session;

use super::Outcome;
use crate::batch::{self, Indexer, Scenario, Source, Tally};
use crate::load::{LoadFlags, Radius};
use crate::search::{AlgorithmFlag, SearchFlags};
use crate::units::{Count, Grouped, Time};
use crate::{Result, input, terminal};

const ONE_QUERY: &str = r#"{"from": [1, 0, 1], "to": [9, 0, 9]}"#;

const EXAMPLES: &str = r#"Examples:
  echo '{"from": [1, 0, 1], "to": [2, 3, 12]}' | wayfold batch sample
  wayfold batch level.wayfold queries.jsonl > answers.jsonl
  wayfold batch arena.mesh arena.scen --index --threads 1 --stats
  wayfold batch arena.map arena.map.scen --algorithm astar --radius 0.4
  echo '{"from": "Dock", "to": "Store"}' | wayfold batch plant.xml

A request is one line of JSON, and gets one line back, at once. It sees the edits before it.
  A query     has "from" and "to", and may have "via", "order", "other_goals", "algorithm",
              "partial", "radius", "height", "climb", "slope", "area_costs", "excluded_areas",
              "measure", "ascent_cost", "ignore", "loaded", "diagonal", "any_angle", "smooth",
              "budget", "snap", "polygons", "explain", "steps", and "directions" with its "speed"
              and "left_handed".
  An edit     is "put_obstacle", "remove_obstacle", "enable_obstacle", "disable_obstacle",
              "put_link", "remove_link", "put_piece", "remove_piece", "put_area", "reset", or a
              group of them in "edits":
              {"put_obstacle": {"id": "cart", "box": {"center": [4, 0.5, 4], "size": [1, 1, 2]}}}
  A question  has "ask": "nearest_point", "ground_height", "area", "raycast", "slide",
              "nearest_wall", "reachable", "random_point", "cost_matrix", "distance_field",
              "check_path", "judge_path", "plan_fleet", "digest" or "world":
              {"ask": "raycast", "from": [1, 0, 1], "to": [9, 0, 9]}
  A crowd     takes "put_agent", "direct_agent", "move_agent", "finish_link", "remove_agent",
              "list_agents", "step" and "new_crowd"; on a graph also "put_order", "remove_order",
              "hold_agent", "report_agent" and "fleet_report".
The flags under Searching are for a .scen file, whose rows have no options of their own.

Exit status: 0 every line was valid, whether or not it has a route; 2 some input was bad."#;

/// Answer many queries and edits on all cores, one line each, in order
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    map: PathBuf,
    /// A file of JSON Lines or a Moving AI .scen; `-` is standard input
    #[arg(default_value = "-")]
    requests: PathBuf,
    /// How many threads search [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print timings and counts to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    algorithm: AlgorithmFlag,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    load: LoadFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        let source = self.source()?;
        let opened =
            self.load.open_expecting(&self.map, Radius::Queries(self.search.radius), true)?;
        let search = self.load.with_shape(&opened, &self.search);
        if self.reads_standard_input() && io::stdin().is_terminal() {
            terminal::say(format_args!("Type one query a line, such as {ONE_QUERY}"));
        }
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = self.threads.map_or_else(cores, usize::from);

        let leave = [self.load.may_index(), !self.load.refuses_index()];
        let indexer = Indexer::new(&opened.map, self.length(), leave, self.load.index_memory());
        let scenario = Scenario { algorithm: self.algorithm.algorithm, search };
        let started = Instant::now();
        let session = Session::from(opened.map.clone());
        let tally = batch::answer_all(source, scenario, session, indexer, threads)?;
        if self.stats {
            opened.say_timings();
            if opened.map.index().is_none() && tally.indexed > 0 {
                let questions = Count(tally.indexed, "question");
                terminal::say(format_args!("index    built on the way, for the last {questions}"));
            }
            say_stats(&tally, started.elapsed(), threads);
        }
        let Some(first) = &tally.first_invalid else { return Ok(Outcome::Done) };
        let (invalid, all) = (Grouped(tally.invalid), Count(tally.total(), "request"));
        terminal::say(format_args!("error: {first}"));
        terminal::say(format_args!("note: {invalid} of {all} had an invalid answer"));
        if tally.invalid == tally.total() {
            terminal::say(format_args!("note: give one whole query a line, such as {ONE_QUERY}"));
        }
        Ok(Outcome::BadInput)
    }

    fn reads_standard_input(&self) -> bool {
        self.requests.as_os_str() == "-"
    }

    /// The bytes of the requests, if they are in a plain file.
    fn length(&self) -> Option<u64> {
        let about = self.requests.metadata().ok().filter(|_| !self.reads_standard_input())?;
        about.is_file().then_some(about.len())
    }

    fn source(&self) -> Result<Source> {
        if self.reads_standard_input() {
            return Ok(Source { name: "stdin".to_owned(), bytes: Box::new(io::stdin()) });
        }
        let file = input::open(&self.requests, "requests")?;
        let name = terminal::printable(self.requests.display());
        Ok(Source { name, bytes: Box::new(file) })
    }
}

fn say_stats(tally: &Tally, elapsed: Duration, threads: usize) {
    let total = tally.total();
    let [complete, partial, unreachable, ok, invalid] =
        [tally.complete, tally.partial, tally.unreachable, tally.ok, tally.invalid].map(Grouped);
    terminal::say(format_args!(
        "answers  {complete} complete, {partial} partial, {unreachable} unreachable, {ok} ok, {invalid} invalid"
    ));
    if total > 0 {
        terminal::say(format_args!(
            "batch    {} on {}: {} a second",
            Time(elapsed),
            Count(threads as u64, "thread"),
            Grouped((total as f64 / elapsed.as_secs_f64()) as u64),
        ));
        let each = Time(tally.busy.div_f64(total as f64));
        terminal::say(format_args!("request  {each} on average, with its JSON"));
    }
}
