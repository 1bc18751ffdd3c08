//! The JSON answers to the questions that are not for a route. `null` means that there is none.

use serde::Serialize;
use wayfold::{Agent, CostMatrix, Crowd, Filter, Obstruction, PathReport, Point, Ray, Wall, World};

use super::Status;
use super::motion::{AgentJson, ExtremeJson};
use crate::Error;
use crate::edit::{LinkJson, ListedAreaJson, ObstacleJson};
use crate::number::{Number, Position, position};

/// Each has the status `ok`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Finding"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) enum Finding {
    Point {
        status: Status,
        point: Option<Position>,
    },
    Height {
        status: Status,
        height: Number,
    },
    Ray {
        status: Status,
        hit: bool,
        point: Position,
        share: Number,
        normal: Option<Position>,
    },
    Wall {
        status: Status,
        wall: Option<WallJson>,
    },
    Reachable {
        status: Status,
        reachable: bool,
    },
    Matrix {
        status: Status,
        costs: Vec<Vec<Option<Number>>>,
        exact: bool,
    },
    Check {
        status: Status,
        open: bool,
        obstruction: Option<ObstructionJson>,
    },
    Judgement {
        status: Status,
        valid: bool,
        obstruction: Option<ObstructionJson>,
        length: Number,
        over_straight: Option<Number>,
        over_manhattan: Option<Number>,
        clearance: Option<ExtremeJson>,
        sharpest_turn: Option<ExtremeJson>,
    },
    Crowd {
        status: Status,
        t: Number,
        agents: Vec<AgentJson>,
    },
    /// The crowd as `new_crowd` and `put_agent` take it.
    #[cfg(feature = "audit")]
    Settings {
        status: Status,
        crowd: crate::settings::CrowdJson,
        settings: Vec<crate::settings::AgentJson>,
    },
    Area {
        status: Status,
        area: u8,
        name: String,
        /// Of a metre, for the filter that asked. `null` if that excludes it.
        cost: Option<Number>,
        speed: Number,
    },
    /// For each of `points`: the cost to the cheapest goal, and the index of that.
    #[cfg(feature = "audit")]
    Field {
        status: Status,
        points: Vec<crate::place::PlaceJson>,
        distances: Vec<Option<Number>>,
        nearest: Vec<Option<usize>>,
        spacing: Option<Number>,
    },
    #[cfg(feature = "graph")]
    Fleet {
        status: Status,
        fleet: crate::fleet::FleetJson,
    },
    Digest {
        status: Status,
        digest: String,
    },
    World {
        status: Status,
        digest: String,
        obstacles: Vec<ObstacleJson>,
        links: Vec<LinkJson>,
        /// Only if any has a name, a cost or a speed.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        #[cfg_attr(feature = "typescript", ts(optional, as = "Option<_>"))]
        areas: Vec<ListedAreaJson>,
        /// Only if the map takes pieces.
        #[cfg(feature = "navmesh")]
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(feature = "typescript", ts(optional))]
        pieces: Option<Vec<crate::edit::ListedPieceJson>>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Wall"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Wall"))]
pub(crate) struct WallJson {
    distance: Number,
    point: Position,
    normal: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Obstruction"))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Obstruction"))]
pub(crate) struct ObstructionJson {
    index: usize,
    point: Option<Position>,
    obstacles: Vec<String>,
}

impl From<Obstruction> for ObstructionJson {
    fn from(found: Obstruction) -> Self {
        Self { index: found.index, point: found.point.map(position), obstacles: found.obstacles }
    }
}

impl Finding {
    pub(crate) fn point(point: Option<Point>) -> Self {
        Self::Point { status: Status::Ok, point: point.map(position) }
    }

    pub(crate) fn height(height: f64) -> Self {
        Self::Height { status: Status::Ok, height: Number(height) }
    }

    pub(crate) fn ray(ray: Ray) -> Self {
        Self::Ray {
            status: Status::Ok,
            hit: ray.normal.is_some(),
            point: position(ray.point),
            share: Number(ray.share),
            normal: ray.normal.map(position),
        }
    }

    pub(crate) fn wall(wall: Option<Wall>) -> Self {
        let wall = wall.map(|wall| WallJson {
            distance: Number(wall.distance),
            point: position(wall.point),
            normal: position(wall.normal),
        });
        Self::Wall { status: Status::Ok, wall }
    }

    pub(crate) fn reachable(reachable: bool) -> Self {
        Self::Reachable { status: Status::Ok, reachable }
    }

    pub(crate) fn matrix(matrix: CostMatrix) -> Self {
        let row = |row: Vec<Option<f64>>| row.into_iter().map(|cost| cost.map(Number)).collect();
        let costs = matrix.costs.into_iter().map(row).collect();
        Self::Matrix { status: Status::Ok, costs, exact: matrix.exact }
    }

    pub(crate) fn check(obstruction: Option<Obstruction>) -> Self {
        let obstruction = obstruction.map(ObstructionJson::from);
        Self::Check { status: Status::Ok, open: obstruction.is_none(), obstruction }
    }

    pub(crate) fn judgement(report: PathReport) -> Self {
        Self::Judgement {
            status: Status::Ok,
            valid: report.obstruction.is_none(),
            obstruction: report.obstruction.map(ObstructionJson::from),
            length: Number(report.length),
            over_straight: report.over_straight.map(Number),
            over_manhattan: report.over_manhattan.map(Number),
            clearance: report.clearance.map(ExtremeJson::from),
            sharpest_turn: report.sharpest_turn.map(ExtremeJson::from),
        }
    }

    pub(crate) fn crowd<'a>(
        crowd: &Crowd,
        agents: impl IntoIterator<Item = &'a Agent>,
        lists_routes: bool,
    ) -> Self {
        let agents = agents.into_iter().map(|agent| AgentJson::new(agent, lists_routes)).collect();
        Self::Crowd { status: Status::Ok, t: Number(crowd.time()), agents }
    }

    #[cfg_attr(not(feature = "audit"), expect(unused_variables))]
    pub(crate) fn settings(crowd: &Crowd, agents: Vec<&Agent>) -> Result<Self, Error> {
        #[cfg(not(feature = "audit"))]
        return Err(Error::no_audit());
        #[cfg(feature = "audit")]
        Ok(Self::Settings {
            status: Status::Ok,
            crowd: crowd.options().into(),
            settings: agents.into_iter().map(Into::into).collect(),
        })
    }

    pub(crate) fn area(area: u8, world: &World, filter: &Filter) -> Self {
        let own = world.areas().get(&area).cloned().unwrap_or_default();
        let cost = filter.area_costs.get(&area).copied().or((!own.excluded).then_some(own.cost));
        let cost = cost.filter(|_| !filter.excluded_areas.contains(&area)).map(Number);
        Self::Area { status: Status::Ok, area, name: own.name, cost, speed: Number(own.speed) }
    }

    #[cfg(feature = "audit")]
    pub(crate) fn field(field: &wayfold::DistanceField) -> Self {
        Self::Field {
            status: Status::Ok,
            points: crate::place::listed(&field.points),
            distances: field.costs.iter().map(|it| it.map(|it| Number(it.0))).collect(),
            nearest: field.costs.iter().map(|it| it.map(|it| it.1)).collect(),
            spacing: field.spacing.map(Number),
        }
    }

    pub(crate) fn digest(world: &World) -> Self {
        Self::Digest { status: Status::Ok, digest: world.digest().to_string() }
    }

    pub(crate) fn world(world: &World) -> Self {
        Self::World {
            status: Status::Ok,
            digest: world.digest().to_string(),
            obstacles: world.obstacles().map(ObstacleJson::from).collect(),
            links: world.links().map(LinkJson::from).collect(),
            areas: ListedAreaJson::list(world.areas()),
            #[cfg(feature = "navmesh")]
            pieces: crate::edit::ListedPieceJson::of_map(world.map()),
        }
    }
}
