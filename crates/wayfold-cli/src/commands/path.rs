//! `wayfold path`: one route.

use std::io::{self, IsTerminal};
use std::time::Instant;

use wayfold::{DirectionsOptions, MapKind, Query, Route, Searcher};
use wayfold_api::Answer;
use wayfold_picture::draw;

use super::Outcome;
use crate::edits::EditsFlag;
use crate::ends::EndFlags;
use crate::load::{LoadFlags, Opened};
use crate::picture::PictureFlags;
use crate::search::{AlgorithmFlag, SearchFlags};
use crate::units::{Count, Time};
use crate::{Result, prepare, sample, terminal, text, values};

const EXAMPLES: &str = "\
Examples:
  wayfold path                                  a route through the built-in sample
  wayfold path --to 21.5,3,5 --partial          as near as it gets to a roof with no way up
  wayfold path --directions                     go 12 m, turn left, take the stairs
  wayfold path path_ground.dat --from -3,0,-2 --to 14,3,8
  wayfold path level.obj --from '(1.5, 0, 3)' --via 4,0,4 --to 9,0,9 --json
  wayfold path level.obj --from 1,0,1 --to 9,3,9 --picture route.png --floor 3
  wayfold path level.glb --from 1,0,1 --to 9,3,9 --radius 0.5 --ignore 'Door*'
  wayfold path warehouse.yaml --from -8,13,0 --to 3,8,0 --radius 0.3
  wayfold path arena.map --from 3,0,5 --to 44,0,40 --any-angle
  wayfold path arena.map --from 3,0,5 --to 44,0,40 --radius 0.3 --turn-radius 2
  wayfold path field.json --from 1,0,1 --to 9,0,9 --no-diagonal --area-cost 3=10
  wayfold path plant.xml --from Dock --via 'Aisle 2' --to Store
  wayfold path plant.xml --from Dock --via A --via B --via C --to Dock --order best
  wayfold path level.wayfold --edits carts.jsonl --from 1,0,1 --to 9,0,9 --ignore-obstacle me

Exit status: 0 the route is complete, 1 it is partial or there is none, 2 bad input.";

/// Find the shortest route between two places, or say why there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    ends: EndFlags,
    /// Tell the route as steps for a person, with its walking time
    #[arg(long)]
    directions: bool,
    /// The walking speed for that, in metres a second [default: 1.5]
    #[arg(long, value_name = "NUMBER", requires = "directions", value_parser = values::distance, allow_negative_numbers = true)]
    speed: Option<f64>,
    /// Take the axes for left-handed in those steps; a map from Unity's own formats is anyway
    #[arg(long, requires = "directions")]
    left_handed: bool,
    /// On a navmesh, list the polygons that the route crosses
    #[arg(long)]
    polygons: bool,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    algorithm: AlgorithmFlag,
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
        let (opened, mut query, mut session) = prepare::query_and_session(
            &self.ends,
            &self.search,
            &self.picture,
            &self.load,
            &self.edits,
        )?;
        query.algorithm = self.algorithm.algorithm;
        let mut told = DirectionsOptions::default();
        (told.speed, told.left_handed) =
            (self.speed.unwrap_or(told.speed), self.left_handed.then_some(true));
        query.directions = self.directions.then_some(told);
        let draws_corridor = self.picture.wanted() && opened.map.kind() == MapKind::NavMesh;
        (query.polygons, query.explain) = (self.polygons || draws_corridor, true);

        let started = Instant::now();
        let route = session.find_path(&query)?;
        let search_time = started.elapsed();

        self.print(&opened, &query, route.clone())?;
        if let Some(path) = route.path().filter(|path| !self.json && !path.points.is_empty()) {
            let report =
                Searcher::new().judge_path(session.world(), &path.points, &(&query).into())?;
            terminal::print(format_args!("\n{}", text::judgement::describe(&report)))?;
        }
        self.picture.save(&opened, |options, format| {
            Ok(draw(session.world(), Some((&query, &route)), options, format)?)
        })?;
        if self.stats {
            opened.say_timings();
            let steps = Count(session.work(), "step");
            terminal::say(format_args!("search   {}, {steps}", Time(search_time)));
        }
        if std::env::args_os().len() == 2 && io::stderr().is_terminal() {
            suggest_next_steps();
        }
        Ok(if matches!(route, Route::Complete(_)) { Outcome::Done } else { Outcome::NoRoute })
    }

    fn print(&self, opened: &Opened, query: &Query, mut route: Route) -> Result<()> {
        // Asking for a picture must not change what is printed.
        if let (Route::Complete(path) | Route::Partial(path, _), false) =
            (&mut route, self.polygons)
        {
            path.polygons.clear();
        }
        if self.json {
            terminal::print(Answer::of_route(&opened.map, &route).to_json())
        } else {
            terminal::print(text::route::describe(opened, query, &route))
        }
    }
}

fn suggest_next_steps() {
    let [x, y, z] = sample::ROOF;
    terminal::say("");
    terminal::say("Draw it:          wayfold path --picture route.png");
    terminal::say(format_args!("Find no route:    wayfold path --to {x},{y},{z}"));
    terminal::say("Use your own map: wayfold path MAP --from X,Y,Z --to X,Y,Z");
}
