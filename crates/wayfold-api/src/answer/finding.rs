//! The JSON answers to the questions that are not for a route. `null` means that there is none.

use serde::Serialize;
use wayfold::{CostMatrix, Obstruction, Point, Ray, Wall, World};

use super::Status;
use crate::edit::{LinkJson, ObstacleJson};
use crate::number::{Number, Position, position};

/// Each has the status `ok`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Finding {
    Point { status: Status, point: Option<Position> },
    Height { status: Status, height: Number },
    Ray { status: Status, hit: bool, point: Position, share: Number, normal: Option<Position> },
    Wall { status: Status, wall: Option<WallJson> },
    Reachable { status: Status, reachable: bool },
    Matrix { status: Status, costs: Vec<Vec<Option<Number>>>, exact: bool },
    Check { status: Status, open: bool, obstruction: Option<ObstructionJson> },
    Digest { status: Status, digest: String },
    World { status: Status, digest: String, obstacles: Vec<ObstacleJson>, links: Vec<LinkJson> },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct WallJson {
    distance: Number,
    point: Position,
    normal: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct ObstructionJson {
    index: usize,
    point: Option<Position>,
    obstacles: Vec<String>,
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
            point: position(ray.end),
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
        Self::Matrix { status: Status::Ok, costs, exact: matrix.is_exact }
    }

    pub(crate) fn check(obstruction: Option<Obstruction>) -> Self {
        let obstruction = obstruction.map(|it| ObstructionJson {
            index: it.index,
            point: it.point.map(position),
            obstacles: it.obstacles,
        });
        Self::Check { status: Status::Ok, open: obstruction.is_none(), obstruction }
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
        }
    }
}
