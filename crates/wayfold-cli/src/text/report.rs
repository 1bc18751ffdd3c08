//! What a map is made of, in words and tables.

use wayfold::{Bounds, Island, Map, MeshOptions, NavMesh, NearMiss, Repairs, Up};
use wayfold_api::{Area, Report};
use wayfold_formats::Format;

use super::table::{headed, table};
use super::{Bytes, Count, Grouped, Position, Rounded};
use crate::load::Opened;

/// The most rows in a list. `--json` has them all.
const SHOWN: usize = 8;

/// The whole report. `options` are the limits that the map was repaired with.
pub fn describe(opened: &Opened, options: &MeshOptions) -> String {
    let map = &opened.map;
    let mut sections = vec![format!("Map: {}\n{}", opened.name, overview(opened))];
    if let Some(navmesh) = map.navmesh() {
        sections.push(islands(navmesh.islands()));
        sections.push(areas(Report::new(map).areas()));
        sections.push(repairs(navmesh.repairs()));
        sections.push(near_misses(navmesh, options));
        if opened.format == Some(Format::Wayfold) && !navmesh.repairs().near_misses.is_empty() {
            sections.push("To join one, convert the source again with its flags.".to_owned());
        }
    }
    sections.join("\n\n")
}

/// The kind and size of a map in a few words.
pub fn summary(map: &Map) -> String {
    let kind = map.kind().name();
    map.navmesh().map_or(kind.to_owned(), |navmesh| {
        let polygons = Count(navmesh.polygons().len() as u64, "polygon");
        format!("{kind} of {polygons} in {}", Count(navmesh.islands().len() as u64, "island"))
    })
}

pub fn index(map: &Map) -> String {
    map.index().map_or("none (--index builds one)".to_owned(), |index| {
        format!("{}, {}", index.kind.name().replace('_', " "), Bytes(index.bytes))
    })
}

fn overview(opened: &Opened) -> String {
    let map = &opened.map;
    let Bounds { min, max } = map.bounds();
    let range = |axis: usize| format!("{} to {}", Rounded(min[axis]), Rounded(max[axis]));
    let up = if map.up() == Up::Y { "y" } else { "z" };
    let agent = map.agent();
    let rows = [
        ("content", summary(map)),
        ("bounds", format!("x {}, y {}, z {}; {up} is up", range(0), range(1), range(2))),
        (
            "agent",
            format!("radius {} m, height {} m", Rounded(agent.radius), Rounded(agent.height)),
        ),
        ("index", index(map)),
    ];
    let format = opened.format.map(|format| ("format", format.to_string()));
    table(0, format.into_iter().chain(rows).map(|(name, value)| [name.to_owned(), value]))
}

fn islands(islands: &[Island]) -> String {
    let total = islands.iter().map(|island| island.ground).sum();
    let rows = islands.iter().take(SHOWN).enumerate().map(|(number, island)| {
        let [polygons, ground, share] = extent(island.size, island.ground, total);
        [number.to_string(), polygons, ground, share, Position(island.point).to_string()]
    });
    let names = ["island", "polygons", "ground m²", "share", "a point on it"];
    list("Islands", islands.len(), &headed(names, 4, rows))
}

fn areas(areas: &[Area]) -> String {
    let total = areas.iter().map(|area| area.ground).sum();
    let rows = areas.iter().take(SHOWN).map(|area| {
        let [polygons, ground, share] = extent(area.polygons, area.ground, total);
        [area.area.to_string(), polygons, ground, share]
    });
    list("Areas", areas.len(), &headed(["area", "polygons", "ground m²", "share"], 4, rows))
}

fn extent(polygons: usize, ground: f64, total: f64) -> [String; 3] {
    [grouped(polygons), format!("{ground:.2}"), format!("{:.1}%", 100.0 * ground / total)]
}

fn repairs(repairs: &Repairs) -> String {
    let counts = [
        (repairs.repeated_vertices, "repeated vertices merged"),
        (repairs.welded_vertices, "nearby vertices welded"),
        (repairs.flipped_triangles, "flipped triangles turned"),
        (repairs.repeated_triangles, "repeated triangles dropped"),
        (repairs.zero_area_triangles, "zero-area triangles dropped"),
        (repairs.t_junctions, "T-junctions split"),
        (repairs.seams.len(), "seams joined"),
        (repairs.crowded_edges, "edges with more than two triangles resolved"),
        (repairs.point_contacts, "point contacts kept apart"),
        (repairs.dropped_islands, "islands dropped"),
    ];
    let faces = Count(repairs.source_faces as u64, "face");
    let heading = format!("Repairs to {faces} and {} vertices", grouped(repairs.source_vertices));
    if counts.iter().all(|(count, _)| *count == 0) {
        return format!("{heading}: none needed");
    }
    let rows = counts.map(|(count, what)| [grouped(count), what.to_owned()]);
    format!("{heading}\n{}", table(1, rows))
}

fn near_misses(navmesh: &NavMesh, options: &MeshOptions) -> String {
    let misses = &navmesh.repairs().near_misses;
    if misses.is_empty() {
        return "Near misses: none".to_owned();
    }
    let rows = misses.iter().take(SHOWN).map(|miss| near_miss(miss, options));
    let names = ["gap m", "step m", "length m", "islands", "at", "to join it"];
    list("Near misses (open edges that were not joined)", misses.len(), &headed(names, 3, rows))
}

fn near_miss(miss: &NearMiss, options: &MeshOptions) -> [String; 6] {
    let [gap, step, length] = [miss.gap, miss.step, miss.length].map(|value| format!("{value:.3}"));
    let islands = match miss.islands {
        [one, other] if one == other => format!("within {one}"),
        [one, other] => format!("{} and {}", one.min(other), one.max(other)),
    };
    let flags = super::raised_flags([
        ("--weld", miss.gap, options.weld),
        ("--seam-height", miss.step, options.seam_height),
    ]);
    [gap, step, length, islands, Position(miss.position).to_string(), flags.unwrap_or_default()]
}

fn list(heading: &str, count: usize, table: &str) -> String {
    let rest = match count.saturating_sub(SHOWN) {
        0 => String::new(),
        hidden => format!("\n  and {} more; --json lists them all", grouped(hidden)),
    };
    format!("{heading}: {}\n{table}{rest}", grouped(count))
}

fn grouped(count: usize) -> String {
    Grouped(count as u64).to_string()
}
