//! `wayfold distances`: how far everywhere is from the nearest goal.

use std::path::PathBuf;

use wayfold::{Goal, Map, Query, Samples, Searcher};
use wayfold_api::{Answer, Request};
use wayfold_picture::{FIELD_SAMPLES, draw_field};

use super::Outcome;
use crate::edits::EditsFlag;
use crate::load::{LoadFlags, Radius};
use crate::picture::PictureFlags;
use crate::search::SearchFlags;
use crate::{Result, ends, terminal, text, values};

const EXAMPLES: &str = r#"Examples:
  wayfold distances sample --goal 1.5,0,6.5 --goal 19,0,7 --picture exits.png
  wayfold distances level.wayfold --goal '{"box": {"center": [9,1,0], "size": [4,2,1]}}' --json
  wayfold distances level.wayfold --goal 1,0,1 --climb 0.03 --floor 3 --picture upstairs.png
  wayfold distances plant.xml --goal Charger

Exit status: 0 it was measured, 1 no goal is on the map or the budget ran out, 2 bad input."#;

/// Measure how far everywhere is from the nearest of some goals, such as the exits
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    map: PathBuf,
    /// A goal: x,y,z, a node id, or a region as JSON; repeat it for more
    #[arg(long, value_name = "PLACE", required = true, allow_hyphen_values = true)]
    goal: Vec<String>,
    /// The distance between the points that are measured [default: one that suits the map]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    spacing: Option<f64>,
    /// Print every point and its distance, as one line of JSON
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

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        self.search.check()?;
        self.picture.check()?;
        let anywhere = || Query::new([0.0; 3], [0.0; 3]);
        let asked = self.search.apply(anywhere());
        if asked.partial || asked.smooth.is_some() {
            return Err("--partial and the flags for curves are for routes; leave them out".into());
        }
        let (edits, radius) = (self.edits.read()?, Radius::Queries(self.search.radius));
        let (opened, session) = self.load.open_edited(&self.map, radius, &edits, false)?;
        let filter = self.load.with_shape(&opened, &self.search).apply(anywhere()).filter;
        let goals = self.goal.iter().map(|text| goal(text, &opened.map));
        let goals = goals.collect::<Result<Vec<_>>>()?;
        let measure = |usual: Samples| {
            let samples = self.spacing.map_or(usual, Samples::Spaced);
            Searcher::new().distance_field(session.world(), &goals, &samples, &filter)
        };

        let outcome = measure(Samples::default())?;
        terminal::print(match &outcome {
            _ if self.json => Answer::of_field(&outcome).to_json(),
            Ok(field) => text::field::describe(&opened.name, &self.goal, field),
            Err(reason) => {
                format!("No distances on {}: {}", opened.name, terminal::printable(reason))
            }
        })?;
        if outcome.is_err() {
            return Ok(Outcome::NoRoute);
        }
        self.picture.save(&opened, |options, format| {
            let field = measure(FIELD_SAMPLES)?.map_err(|reason| reason.to_string())?;
            Ok(draw_field(session.world(), &goals, &field, options, format)?)
        })?;
        Ok(Outcome::Done)
    }
}

fn goal(text: &str, map: &Map) -> Result<Goal> {
    if !text.trim_start().starts_with('{') {
        return Ok(ends::place("--goal", text, map)?.into());
    }
    let question = format!(r#"{{"goals": [{text}]}}"#);
    let request = Request::question_from_json("distance_field", question.as_bytes());
    let request = request.map_err(|error| format!("--goal {text}: {error}"))?;
    match request.field() {
        Some(([goal], ..)) => Ok(goal.clone()),
        _ => Err(format!("--goal {text}: give one region for each --goal").into()),
    }
}
