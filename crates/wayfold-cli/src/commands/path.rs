//! `wayfold path`: one route.

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Instant;

use wayfold::{Algorithm, Map, Place, Point, Query, Route, Searcher, World};
use wayfold_api::Answer;

use super::Outcome;
use crate::load::{self, LoadFlags};
use crate::picture::PictureFlags;
use crate::text::{self, Count, Time};
use crate::{Result, sample, terminal, values};

const EXAMPLES: &str = "\
Examples:
  wayfold path                                  a route through the built-in sample
  wayfold path --to 21.5,3,5 --partial          as near as it gets to a roof with no way up
  wayfold path path_ground.dat --from -3,0,-2 --to 14,3,8
  wayfold path level.obj --from '(1.5, 0, 3)' --via 4,0,4 --to 9,0,9 --json
  wayfold path level.obj --from 1,0,1 --to 9,3,9 --picture route.png --floor 3

Exit status: 0 the route is complete, 1 it is partial or there is none, 2 bad input.";

/// Find the shortest route between two points, or say why there is none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A map file, or `sample` for a built-in two-storey house
    #[arg(default_value = sample::NAME)]
    map: PathBuf,
    /// The start, as x,y,z
    #[arg(long, value_name = "POINT", value_parser = values::place, allow_hyphen_values = true)]
    from: Option<Place>,
    /// The goal, as x,y,z
    #[arg(long, value_name = "POINT", value_parser = values::place, allow_hyphen_values = true)]
    to: Option<Place>,
    /// A stop on the way; repeat it for more, in order
    #[arg(long, value_name = "POINT", value_parser = values::place, allow_hyphen_values = true)]
    via: Vec<Place>,
    /// `auto` (exact, with the index if there is one), `polyanya` (exact, without it) or `funnel`
    /// (A*, then string pulling)
    #[arg(long, value_name = "NAME", default_value_t)]
    algorithm: Algorithm,
    /// If the goal cannot be reached, go as near to it as possible
    #[arg(long)]
    partial: bool,
    /// Give up after this many search steps
    #[arg(long, value_name = "STEPS")]
    budget: Option<u64>,
    /// How far an end may move in plan view to get onto the map [default: 1]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    snap_aside: Option<f64>,
    /// How far an end may drop to a floor below it [default: 2]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    snap_below: Option<f64>,
    /// How far an end may rise to a floor above it [default: 1]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    snap_above: Option<f64>,
    /// The agent's radius, up to the one that the navmesh was baked for [default: 0]
    #[arg(long, value_name = "METRES", value_parser = values::distance, allow_negative_numbers = true)]
    radius: Option<f64>,
    /// List the polygons that the route crosses
    #[arg(long)]
    polygons: bool,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Print timings to standard error
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    load: LoadFlags,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let query = self.query()?;
        self.picture.check()?;
        let opened = self.load.open(&self.map)?;
        self.check_places(&opened.map)?;
        let world = World::new(opened.map.clone());

        let mut searcher = Searcher::new();
        let started = Instant::now();
        let route = searcher.find_path(&world, &query)?;
        let search_time = started.elapsed();

        self.print(&opened.name, &query, route.clone())?;
        self.picture.save(opened.title(), &world, Some((&query, &route)))?;
        if self.stats {
            opened.say_timings();
            let steps = Count(searcher.work(), "step");
            terminal::say(format_args!("search   {}, {steps}", Time(search_time)));
        }
        if std::env::args_os().len() == 2 && io::stderr().is_terminal() {
            suggest_next_steps();
        }
        Ok(if matches!(route, Route::Complete(_)) { Outcome::Done } else { Outcome::NoRoute })
    }

    fn query(&self) -> Result<Query> {
        let from = self.end("--from", self.from.as_ref(), sample::START)?;
        let mut query = Query::new(from, self.end("--to", self.to.as_ref(), sample::GOAL)?);
        query.via.clone_from(&self.via);
        query.algorithm = self.algorithm;
        query.partial = self.partial;
        query.budget = self.budget;
        query.snap.aside = self.snap_aside.unwrap_or(query.snap.aside);
        query.snap.below = self.snap_below.unwrap_or(query.snap.below);
        query.snap.above = self.snap_above.unwrap_or(query.snap.above);
        query.radius = self.radius;
        query.polygons = self.polygons || self.picture.wanted();
        query.explain = true;
        Ok(query)
    }

    /// The end that was given. Only the sample has ends of its own to fall back on.
    fn end(&self, flag: &str, given: Option<&Place>, [x, y, z]: Point) -> Result<Place> {
        match given {
            Some(place) => Ok(place.clone()),
            None if load::is_sample(&self.map) => {
                Ok([if self.load.mirror_x { -x } else { x }, y, z].into())
            }
            None => Err(format!(
                "give {flag} X,Y,Z; `wayfold inspect {}` shows points that are on the map",
                self.map.display()
            )
            .into()),
        }
    }

    /// A navmesh has no nodes, so what was read as a node id is a mistyped point.
    fn check_places(&self, map: &Map) -> Result<()> {
        let flags =
            [("--from", self.from.as_slice()), ("--via", &self.via), ("--to", self.to.as_slice())];
        for (flag, places) in flags {
            for place in places {
                if let (Place::Node(text), Some(_)) = (place, map.navmesh()) {
                    return Err(format!(
                        "{flag} {text:?} is not a point; a navmesh needs three numbers, such as \
                         1.5,0,-3 or, with decimal commas, \"1,5;0;-3\""
                    )
                    .into());
                }
            }
        }
        Ok(())
    }

    fn print(&self, map_name: &str, query: &Query, mut route: Route) -> Result<()> {
        // Asking for a picture must not change what is printed.
        if let (Route::Complete(path) | Route::Partial(path, _), false) =
            (&mut route, self.polygons)
        {
            path.polygons.clear();
        }
        if self.json {
            terminal::print(Answer::from(&route).to_json())
        } else {
            terminal::print(text::route::describe(map_name, query, &route))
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
