//! The requests that leave a world as it is. The key `"ask"` says which one is meant.

use serde::Deserialize;
use wayfold::{Error, Filter, Goal, Place, Point, Query, Samples, Searcher, Sphere, World};

use crate::Answer;
use crate::answer::Finding;
use crate::filter::FilterJson;
use crate::goal::{GoalJson, goals};
use crate::json::{Fault, Object, Quoted};
use crate::place::{PlaceJson, places};
use crate::query::QueryJson;

/// Without them, the code that saves a map and lists its contents need not be linked.
pub(crate) const AUDITS: bool = cfg!(feature = "audit");

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Question {
    Path(Query),
    /// A route, with the steps of its search.
    Trace(Query),
    Probe(Probe, Filter),
    #[cfg(feature = "fleet")]
    Fleet(wayfold::FleetQuery),
    Digest,
    World,
}

/// A question about the ground, as one agent finds it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Probe {
    NearestPoint(Point),
    GroundHeight(Point),
    Area(Point),
    Raycast(Point, Point),
    Slide(Point, Point),
    NearestWall(Point, f64),
    Reachable(Place, Place),
    RandomPoint(u64, Option<Sphere>),
    CostMatrix(Vec<Place>, Vec<Place>),
    Field(Vec<Goal>, Samples),
    CheckPath(Vec<Place>),
    JudgePath(Vec<Point>),
}

#[derive(Deserialize)]
struct AskJson {
    ask: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct NothingJson {}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct PointJson {
    point: Point,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct MoveJson {
    from: Point,
    to: Point,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct WallJson {
    point: Point,
    reach: Option<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ReachableJson {
    from: PlaceJson,
    to: PlaceJson,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct RandomJson {
    seed: u64,
    within: Option<SphereJson>,
}

#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"center": [1,0,1], "radius": 5}"#)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Region"))]
struct SphereJson {
    center: Point,
    radius: f64,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct MatrixJson {
    from: Vec<PlaceJson>,
    to: Option<Vec<PlaceJson>>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct FieldJson {
    goals: Vec<GoalJson>,
    /// Where to measure. Without these it is everywhere: on a lattice, or at every node.
    points: Option<Vec<PlaceJson>>,
    /// The metres between the points of that lattice. By default it suits the map's size.
    spacing: Option<f64>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct CheckJson {
    route: Vec<PlaceJson>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct JudgeJson {
    route: Vec<Point>,
}

impl Question {
    pub(crate) const NAMES: &[&str] = &[
        "path",
        "nearest_point",
        "ground_height",
        "area",
        "raycast",
        "slide",
        "nearest_wall",
        "reachable",
        "random_point",
        "cost_matrix",
        "distance_field",
        "check_path",
        "judge_path",
        #[cfg(feature = "fleet")]
        "plan_fleet",
        "digest",
        "world",
    ];

    /// `known` is the question's name, if that came some other way than in the object.
    pub(crate) fn read(object: &mut Object<'_>, known: Option<&str>) -> Result<Self, Fault> {
        let AskJson { ask } = object.some()?;
        let name = known.or(ask.as_deref()).unwrap_or("path");
        if let Some(ask) = ask.as_deref().filter(|ask| *ask != name) {
            return Err(Fault::at(
                "ask",
                format_args!("must be {} here, not {}", Quoted(name), Quoted(ask)),
            ));
        }
        match name {
            "digest" => return object.rest().map(|NothingJson {}| Self::Digest),
            "world" => return object.rest().map(|NothingJson {}| Self::World),
            _ => {}
        }
        let filter = object.some::<FilterJson>()?.into();
        match name {
            "path" => {
                let json: QueryJson = object.rest()?;
                let question = if json.lists_steps() { Self::Trace } else { Self::Path };
                json.into_query(&filter).map(question)
            }
            #[cfg(feature = "fleet")]
            "plan_fleet" => object
                .rest()
                .map(|it: crate::fleet::FleetQueryJson| Self::Fleet(it.into_query(filter))),
            _ => Ok(Self::Probe(Probe::read(object, name)?, filter)),
        }
    }

    /// Whether it needs the feature `audit`, and so must not be answered without.
    pub(crate) fn is_audit(&self) -> bool {
        matches!(
            self,
            Self::Digest | Self::World | Self::Probe(Probe::JudgePath(_) | Probe::Field(..), _)
        )
    }

    pub(crate) fn answer(&self, world: &World, searcher: &mut Searcher) -> Result<Answer, Error> {
        let map = world.map();
        Ok(match self {
            Self::Path(query) => Answer::of_route(map, &searcher.find_path(world, query)?),
            Self::Trace(query) => {
                let (route, steps) = searcher.trace_path(world, query)?;
                Answer::traced(map, &route, &steps)
            }
            Self::Probe(probe, filter) => probe.answer(world, filter, searcher)?,
            #[cfg(feature = "fleet")]
            Self::Fleet(query) => Answer::of_plan(searcher.plan_fleet(world, query)?),
            Self::Digest | Self::World if !AUDITS => unreachable!(),
            Self::Digest => Answer::found(Ok(Finding::digest(world))),
            Self::World => Answer::found(Ok(Finding::world(world))),
        })
    }
}

impl Probe {
    fn read(object: &mut Object<'_>, name: &str) -> Result<Self, Fault> {
        match name {
            "nearest_point" => object.rest().map(|PointJson { point }| Self::NearestPoint(point)),
            "ground_height" => object.rest().map(|PointJson { point }| Self::GroundHeight(point)),
            "area" => object.rest().map(|PointJson { point }| Self::Area(point)),
            "distance_field" if !AUDITS => Ok(Self::Field(Vec::new(), Samples::default())),
            "distance_field" => {
                let json: FieldJson = object.rest()?;
                let samples = match (json.points, json.spacing) {
                    (Some(_), Some(_)) => {
                        return Err(Fault::at(
                            "spacing",
                            format_args!(r#"is for a field with no "points""#),
                        ));
                    }
                    (Some(points), _) => Samples::At(places(points)),
                    (_, spacing) => spacing.map(Samples::Spaced).unwrap_or_default(),
                };
                Ok(Self::Field(goals(json.goals), samples))
            }
            "raycast" => object.rest().map(|MoveJson { from, to }| Self::Raycast(from, to)),
            "slide" => object.rest().map(|MoveJson { from, to }| Self::Slide(from, to)),
            "nearest_wall" => object.rest().map(|WallJson { point, reach }| {
                Self::NearestWall(point, reach.unwrap_or(f64::INFINITY))
            }),
            "reachable" => {
                object.rest().map(|ReachableJson { from, to }| Self::Reachable(from.0, to.0))
            }
            "random_point" => object.rest().map(|RandomJson { seed, within }| {
                let sphere = |SphereJson { center, radius }| Sphere { center, radius };
                Self::RandomPoint(seed, within.map(sphere))
            }),
            "cost_matrix" => object.rest().map(|MatrixJson { from, to }| {
                let to = to.unwrap_or_else(|| from.clone());
                Self::CostMatrix(places(from), places(to))
            }),
            "judge_path" => object.rest().map(|JudgeJson { route }| Self::JudgePath(route)),
            "check_path" => object.rest().map(|CheckJson { route }| Self::CheckPath(places(route))),
            _ => {
                let (names, name) = (Question::NAMES.join(", "), Quoted(name));
                Err(Fault::at("ask", format_args!("must be one of {names}, not {name}")))
            }
        }
    }

    fn answer(
        &self,
        world: &World,
        filter: &Filter,
        searcher: &mut Searcher,
    ) -> Result<Answer, Error> {
        Ok(Answer::found(match self {
            Self::NearestPoint(point) => {
                Ok(Finding::point(searcher.nearest_point(world, *point, filter)?))
            }
            Self::GroundHeight(point) => {
                searcher.ground_height(world, *point, filter)?.map(Finding::height)
            }
            Self::Area(point) => {
                searcher.area_at(world, *point, filter)?.map(|it| Finding::area(it, world, filter))
            }
            #[cfg(feature = "audit")]
            Self::Field(goals, samples) => searcher
                .distance_field(world, goals, samples, filter)?
                .map(|it| Finding::field(&it)),
            #[cfg(not(feature = "audit"))]
            Self::Field(..) => unreachable!(),
            Self::Raycast(from, to) => {
                searcher.raycast(world, *from, *to, filter)?.map(Finding::ray)
            }
            Self::Slide(from, to) => {
                searcher.slide(world, *from, *to, filter)?.map(Some).map(Finding::point)
            }
            Self::NearestWall(point, reach) => {
                searcher.nearest_wall(world, *point, *reach, filter)?.map(Finding::wall)
            }
            Self::Reachable(from, to) => searcher
                .is_reachable(world, from.clone(), to.clone(), filter)?
                .map(Finding::reachable),
            Self::RandomPoint(seed, within) => {
                searcher.random_point(world, *seed, *within, filter)?.map(Finding::point)
            }
            Self::CostMatrix(from, to) => {
                searcher.cost_matrix(world, from, to, filter)?.map(Finding::matrix)
            }
            Self::JudgePath(_) if !AUDITS => unreachable!(),
            Self::JudgePath(route) => {
                Ok(Finding::judgement(searcher.judge_path(world, route, filter)?))
            }
            Self::CheckPath(route) => {
                Ok(Finding::check(searcher.check_path(world, route.clone(), filter)?))
            }
        }))
    }
}
