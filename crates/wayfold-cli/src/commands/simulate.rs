//! `wayfold simulate`: agents that walk, and what became of them.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Instant;

use wayfold_api::Answer;
use wayfold_picture::{draw_timelines, draw_traffic, draw_trails};

use super::Outcome;
use crate::edits::EditsFlag;
use crate::load::{LoadFlags, Opened, Radius};
use crate::picture::{ANY_PICTURE, PictureFlags};
use crate::simulation::{Draws, Script, Simulation};
use crate::units::{Count, Time};
use crate::{Result, input, terminal, text, values};

/// Patrols never end, so a run with no `--seconds` stops this long after its start, or its last order.
const LONGEST_UNASKED: f64 = 300.0;
const MAX_SECONDS: f64 = 86_400.0;
/// Room for the most agents that a crowd takes.
const MAX_SCRIPT_BYTES: u64 = 200_000_000;

const EXAMPLES: &str = r#"Examples:
  wayfold simulate level.wayfold agents.json --seconds 60 --trace trace.jsonl
  wayfold simulate plant.xml shift.json --traffic lanes.png --timeline vehicles.png

A file of agents:
  {"agents": [{"id": "guard", "position": [1,0,1], "goal": [9,0,9], "radius": 0.3, "speed": 1.5},
              {"id": "dog", "position": [2,0,1], "task": {"chase": "guard", "distance": 1}}],
   "edits": [{"t": 2, "put_obstacle": {"id": "cart", "box": {"center": [5,0.5,5], "size": [1,1,2]}}},
             {"t": 6, "remove_obstacle": "cart"}]}

A fleet on a graph also takes:
  {"orders": [{"id": "o1", "t": 0, "pickup": "Dock", "dropoff": "Store", "dwell": 2}],
   "edits": [{"t": 12, "hold_agent": {"id": "v3", "seconds": 20}}]}

Exit status: 0 it ran, whether or not everyone arrived; 2 bad input."#;

/// Walk or drive a file of agents through a world that changes, and say how they fared
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    map: PathBuf,
    /// A JSON file of agents, orders and timed edits
    agents: PathBuf,
    /// How long to run [default: until everyone is at rest, and at most 300 after the last order]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Steps a second
    #[arg(long, value_name = "N", default_value = "30", value_parser = clap::value_parser!(u16).range(1..=1000))]
    rate: u16,
    /// Write a line of JSON for each step to this file; `-` is standard output
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Fleets: write the report on every order, vehicle and lane to this file, as JSON
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    /// Fleets: draw the use of each lane, and the waiting on it, into this .png or .svg file
    #[arg(long, value_name = "FILE", group = ANY_PICTURE)]
    traffic: Option<PathBuf>,
    /// Fleets: draw what each vehicle did when into this .png or .svg file
    #[arg(long, value_name = "FILE", group = ANY_PICTURE)]
    timeline: Option<PathBuf>,
    /// How many threads move the agents [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    edits: EditsFlag,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.picture.check()?;
        self.traffic
            .iter()
            .chain(&self.timeline)
            .try_for_each(|it| PictureFlags::check_name(it))?;
        self.check_outputs()?;
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        let (script, edits) = (self.script()?, self.edits.read()?);
        let has_pieces = script.timed.iter().any(|(_, cue)| cue.request.has_pieces());
        let (radius, step) = (Radius::Agents(script.radius), 1.0 / f64::from(self.rate));
        let (opened, session) = self.load.open_edited(&self.map, radius, &edits, has_pieces)?;
        let is_for_fleet =
            self.report.is_some() || self.traffic.is_some() || self.timeline.is_some();
        if is_for_fleet && opened.map.graph().is_none() {
            return Err(
                "--report, --traffic and --timeline are for a fleet, which needs a graph".into()
            );
        }
        let draws = Draws { trails: self.picture.wanted(), timelines: self.timeline.is_some() };
        let mut simulation = Simulation::new(session, script, step, draws)?;

        let started = Instant::now();
        self.play_and_trace(&mut simulation)?;
        let elapsed = started.elapsed();

        let summary = text::simulation::describe(&opened.name, &simulation);
        if self.traces_to_standard_output() {
            summary.lines().for_each(terminal::say);
        } else {
            terminal::print(summary)?;
        }
        if let left @ 1.. = simulation.edits_left() {
            terminal::say(format_args!("note: it ended before {}", Count(left as u64, "edit")));
        }
        if is_for_fleet {
            self.save_fleet(&opened, &mut simulation)?;
        }
        let trails = Vec::from_iter(simulation.records.into_iter().filter_map(|it| it.trail));
        self.picture.save(&opened, |options, format| {
            Ok(draw_trails(simulation.session.world(), &trails, options, format)?)
        })?;
        if self.stats {
            opened.say_timings();
            terminal::say(format_args!("steps    {}, with their trace", Time(elapsed)));
        }
        Ok(Outcome::Done)
    }

    fn script(&self) -> Result<Script> {
        let text = input::read_text(&self.agents, "agents", MAX_SCRIPT_BYTES)?;
        Script::read(&terminal::printable(self.agents.display()), &text)
    }

    fn traces_to_standard_output(&self) -> bool {
        self.trace.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }

    fn check_outputs(&self) -> Result<()> {
        for (name, path) in [("trace", &self.trace), ("report", &self.report)] {
            let Some(output) = path.as_ref().and_then(|path| path.canonicalize().ok()) else {
                continue;
            };
            let is_output = |input: &&PathBuf| input.canonicalize().is_ok_and(|it| it == output);
            if let Some(input) = [&self.map, &self.agents].into_iter().find(is_output) {
                return Err(
                    format!("{}: the {name} would replace this file", input.display()).into()
                );
            }
        }
        Ok(())
    }

    fn save_fleet(&self, opened: &Opened, simulation: &mut Simulation) -> Result<()> {
        let report = simulation.crowd().fleet_report()?;
        if let Some(path) = &self.traffic {
            let world = simulation.session.world();
            self.picture.save_as(path, opened, |options, format| {
                Ok(draw_traffic(world, &report, options, format)?)
            })?;
        }
        if let Some(path) = &self.timeline {
            let all =
                Vec::from_iter(simulation.records.iter_mut().filter_map(|it| it.timeline.take()));
            self.picture.save_as(path, opened, |options, format| {
                Ok(draw_timelines(&all, options, format)?)
            })?;
        }
        if let Some(path) = &self.report {
            wayfold_formats::write_atomically(
                path,
                (Answer::of_fleet(report).to_json() + "\n").as_bytes(),
            )?;
            terminal::say(format_args!("Wrote {}", path.display()));
        }
        Ok(())
    }

    fn play_and_trace(&self, simulation: &mut Simulation) -> Result<()> {
        let Some(path) = &self.trace else { return self.play(simulation, None) };
        if self.traces_to_standard_output() {
            let is_closed = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
            return match self.play(simulation, Some(&mut io::stdout())) {
                Err(error) if error.downcast_ref().is_some_and(is_closed) => Ok(()),
                outcome => outcome,
            };
        }
        // A fault in the script ends the writing, but is not the file's.
        let mut fault = None;
        let written = wayfold_formats::write_atomically_with(path, |file| {
            self.play(simulation, Some(file)).map_err(|error| match error.downcast() {
                Ok(error) => *error,
                Err(error) => io::Error::other(fault.insert(error).to_string()),
            })
        });
        fault.map_or_else(|| Ok(written?), Err)
    }

    fn play(&self, simulation: &mut Simulation, mut trace: Option<&mut dyn Write>) -> Result<()> {
        let steps_in = |seconds: f64| (seconds * f64::from(self.rate) - 1e-6).ceil();
        let steps = steps_in(self.seconds.unwrap_or(MAX_SECONDS));
        terminal::with_bar(["Simulating"; 2], |progress| {
            for step in 1..=steps as u64 {
                simulation.advance()?;
                if let Some(trace) = &mut trace {
                    writeln!(trace, "{}", Answer::of_crowd(simulation.crowd(), false).to_json())?;
                }
                match self.seconds {
                    Some(_) => progress(step as f64 / steps),
                    None if simulation.is_at_rest() => break,
                    None if step as f64 >= steps_in(simulation.busy_until + LONGEST_UNASKED) => {
                        break;
                    }
                    None => {}
                }
            }
            Ok(())
        })
    }
}

fn seconds(text: &str) -> std::result::Result<f64, String> {
    let seconds = values::number(text).ok().filter(|it| (0.0..=MAX_SECONDS).contains(it));
    seconds.ok_or_else(|| format!("expected a number of seconds from 0 to {MAX_SECONDS}"))
}
