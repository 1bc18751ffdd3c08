//! A map's area defaults and pieces, and the obstacles and links on it, as tables.

use std::sync::Arc;

use wayfold::{Area, Link, Obstacle, Piece, Place, Shape, World};

use super::report::{SHOWN, list};
use super::table::headed;
use crate::terminal::printable;
use crate::units::{Count, Position, Rounded};

/// A section for each of the four that there is any of.
pub(super) fn sections(world: &World) -> Vec<String> {
    let areas = world.areas().iter();
    let all = [
        section("Area defaults", ["area", "name", "cost of a metre", "speed"], areas.map(area)),
        world
            .map()
            .pieces()
            .and_then(|all| section("Pieces", ["id", "triangles"], all.iter().map(piece))),
        section("Obstacles", ["id", "shape", "effect"], world.obstacles().map(obstacle)),
        section(
            "Links",
            ["id", "from", "to", "way", "cost", "area", "width"],
            world.links().map(link),
        ),
    ];
    all.into_iter().flatten().collect()
}

fn section<const N: usize>(
    heading: &str,
    names: [&str; N],
    rows: impl ExactSizeIterator<Item = [String; N]>,
) -> Option<String> {
    (rows.len() > 0).then(|| list(heading, rows.len(), &headed(names, 0, rows.take(SHOWN))))
}

fn area((number, area): (&u8, &Area)) -> [String; 4] {
    let cost = if area.excluded { "excluded".to_owned() } else { area.cost.to_string() };
    [number.to_string(), printable(&area.name), cost, area.speed.to_string()]
}

fn piece((id, piece): (&str, &Arc<Piece>)) -> [String; 2] {
    [printable(id), piece.indices.len().to_string()]
}

fn obstacle((id, obstacle): (&str, &Obstacle)) -> [String; 3] {
    let shape = match &obstacle.shape {
        Shape::Box { center, .. } => format!("box at {}", Position(*center)),
        Shape::Cylinder { center, .. } => format!("cylinder at {}", Position(*center)),
        Shape::Polygon { points, .. } => {
            format!("polygon of {}", Count(points.len() as u64, "point"))
        }
        Shape::Edge { from, to, one_way: true } => format!("edge from {from} to {to}"),
        Shape::Edge { from, to, .. } => format!("edge between {from} and {to}"),
        Shape::Node(id) => format!("node {id}"),
        _ => String::new(),
    };
    let marks = [
        obstacle.area.map(|area| format!("marks area {area}")),
        obstacle.cost.map(|cost| format!("costs {}", Rounded(cost))),
        obstacle.speed.map(|speed| format!("limits to {} m/s", Rounded(speed))),
    ];
    let marks = Vec::from_iter(marks.into_iter().flatten());
    let effect = if marks.is_empty() { "blocks".to_owned() } else { marks.join(", ") };
    [printable(id), printable(shape), if obstacle.enabled { effect } else { "disabled".to_owned() }]
}

fn link((id, link): (&str, &Link)) -> [String; 7] {
    let end = |place: &Place| match place {
        Place::Point(point) => Position(*point).to_string(),
        Place::Node(id) => printable(id),
        _ => String::new(),
    };
    let way = if link.bidirectional { "two-way" } else { "one-way" };
    let traits = [
        Some(link.kind.map_or(way.to_owned(), |kind| format!("{way} {}", kind.name()))),
        link.duration.map(|seconds| format!("{} s", Rounded(seconds))),
        link.capacity.map(|count| format!("{count} at once")),
        link.manual.then(|| "manual".to_owned()),
    ];
    [
        printable(id),
        end(&link.from),
        end(&link.to),
        Vec::from_iter(traits.into_iter().flatten()).join(", "),
        link.cost.map_or("its length".to_owned(), |cost| Rounded(cost).to_string()),
        link.area.map_or("-".to_owned(), |area| area.to_string()),
        if link.width > 0.0 { Rounded(link.width).to_string() } else { "-".to_owned() },
    ]
}
