//! `wayfold compare`: every algorithm on one query.

use serde::Serialize;
use wayfold::{Map, Searcher, World};
use wayfold_api::{Answer, Status};
use wayfold_picture::{Panel, draw_comparison};

use super::Outcome;
use crate::edits::EditsFlag;
use crate::ends::EndFlags;
use crate::load::LoadFlags;
use crate::picture::PictureFlags;
use crate::search::SearchFlags;
use crate::trial::{self, Trial};
use crate::{Result, prepare, terminal, text};

const EXAMPLES: &str = "\
Examples:
  wayfold compare                               the navmesh searches, on the built-in sample
  wayfold compare arena.map --from 3,0,5 --to 44,0,40 --picture explored.png
  wayfold compare arena.map --from 3,0,5 --to 44,0,40 --no-diagonal --json
  wayfold compare plant.xml --from Dock --to Store --index

Exit status: 0 done, whether or not there is a route; 2 bad input.";

/// Run every algorithm that fits the map, and show cost, nodes expanded and time side by side
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    ends: EndFlags,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchFlags,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    edits: EditsFlag,
}

#[derive(Serialize)]
struct TrialJson {
    algorithm: String,
    any_angle: bool,
    status: Status,
    reason: Option<&'static str>,
    cost: Option<f64>,
    excess: Option<f64>,
    expanded: u64,
    seconds: f64,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let (opened, query, session) = prepare::query_and_session(
            &self.ends,
            &self.search,
            &self.picture,
            &self.load,
            &self.edits,
        )?;
        let world = session.world();

        let trials = terminal::with_spinner("Searching", || trial::run_all(world, &query))?;
        if self.json {
            let rows: Vec<_> = trials.iter().map(|trial| json(&opened.map, trial)).collect();
            terminal::print(serde_json::to_string(&rows)?)?;
        } else {
            terminal::print(text::comparison::describe(&opened, &trials))?;
        }
        self.picture.save(&opened, |options, format| {
            let panels = panels(world, &trials)?;
            Ok(draw_comparison(world, &query, &panels, options, format)?)
        })?;
        Ok(Outcome::Done)
    }
}

fn json(map: &Map, trial: &Trial) -> TrialJson {
    TrialJson {
        algorithm: trial.query.algorithm.to_string(),
        any_angle: trial.query.any_angle,
        status: Answer::of_route(map, &trial.route).status(),
        reason: trial.route.reason().map(|reason| reason.code()),
        cost: trial.route.path().map(|path| path.cost),
        excess: trial.excess,
        expanded: trial.expanded,
        seconds: trial.time.as_secs_f64(),
    }
}

/// Runs each search once more, now recording its steps, which would have spoiled the timing.
fn panels(world: &World, trials: &[Trial]) -> Result<Vec<Panel>> {
    let mut searcher = Searcher::new();
    let panel = |trial: &Trial| {
        let (route, steps) = searcher.trace_path(world, &trial.query)?;
        let mut panel = Panel::new(&trial.name, route, &steps);
        panel.figures = text::comparison::figures(trial);
        Ok(panel)
    };
    trials.iter().map(panel).collect()
}
