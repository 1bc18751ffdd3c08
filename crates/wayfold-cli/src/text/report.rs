//! What a map is made of, in words and tables.

use wayfold::{
    BakeSettings, Bounds, Graph, Grid, Island, Map, MeshOptions, NavMesh, NearMiss, Repairs, Up,
    World,
};
use wayfold_api::{AreaReport, Report};
use wayfold_formats::Format;

use super::table::{headed, table};
use crate::load::Opened;
use crate::units::{Bytes, Count, Grouped, Position, Rounded};

/// The most rows in a list. `--json` has them all.
pub(super) const SHOWN: usize = 8;

/// The whole report. `options` are the limits that the map was repaired with.
pub fn describe(opened: &Opened, world: &World, options: &MeshOptions) -> String {
    let map = &opened.map;
    let mut sections = vec![format!("Map: {}\n{}", opened.name, overview(opened))];
    let report = Report::of_map(map);
    if let Some(grid) = map.grid() {
        sections.extend([islands(grid.islands(), "cells"), areas(&report.areas(), "cells")]);
    }
    if let Some((graph, edges)) = map.graph().zip(report.edges()) {
        sections.extend(super::graph::sections(graph, edges));
    }
    if let Some(navmesh) = map.navmesh() {
        sections.push(islands(navmesh.islands(), "polygons"));
        sections.push(areas(&report.areas(), "polygons"));
    }
    sections.extend(super::world::sections(world));
    // The baker's output needs no repair, and its gaps are meant.
    if let Some(navmesh) = map.navmesh().filter(|_| map.bake_settings().is_none()) {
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
    let count = |number: usize, noun| Count(number as u64, noun);
    let (size, islands) = match (map.navmesh(), map.grid(), map.graph()) {
        (Some(navmesh), ..) => {
            (count(navmesh.polygons().len(), "polygon").to_string(), navmesh.islands())
        }
        (_, Some(grid), _) => {
            (format!("{} by {} cells", grid.columns(), grid.rows()), grid.islands())
        }
        (.., Some(graph)) => {
            let (nodes, edges) = (graph.nodes().len(), graph.edges().len());
            (format!("{} and {}", count(nodes, "node"), count(edges, "edge")), graph.islands())
        }
        _ => return map.kind().name().to_owned(),
    };
    format!("{} of {size} in {}", map.kind().name(), count(islands.len(), "island"))
}

pub fn index(map: &Map) -> String {
    map.index().map_or("none".to_owned(), |index| {
        format!("{}, {}", index.kind.name().replace('_', " "), Bytes(index.bytes))
    })
}

pub fn bake_settings(settings: BakeSettings) -> String {
    let BakeSettings { radius, height, climb, slope, cell, drop, jump, .. } = settings;
    let links = [("drop", drop), ("jump", jump)].into_iter().filter(|(_, metres)| *metres > 0.0);
    let links = String::from_iter(links.map(|(name, metres)| format!(", {name} {metres} m")));
    format!(
        "radius {radius} m, height {height} m, climb {climb} m, slope {slope}°, cell {cell} m{links}"
    )
}

fn overview(opened: &Opened) -> String {
    let map = &opened.map;
    let mut rows = Vec::from_iter(opened.format.map(|format| ("format", format.to_string())));
    rows.push(("content", summary(map)));
    rows.extend(map.grid().into_iter().flat_map(placement));
    rows.push(("bounds", bounds(map)));
    if let Some(settings) = map.bake_settings() {
        rows.push(("baked", bake_settings(settings)));
    } else if map.graph().is_none() {
        let [radius, height] = [map.agent().radius, map.agent().height].map(Rounded);
        rows.push(("agent", format!("radius {radius} m, height {height} m")));
    }
    rows.push(("index", index(map)));
    table(0, rows.into_iter().map(|(name, value)| [name.to_owned(), value]))
}

fn bounds(map: &Map) -> String {
    if !map.graph().is_none_or(Graph::has_positions) {
        return "none, since the nodes have no positions".to_owned();
    }
    let Bounds { min, max } = map.bounds();
    let range = |axis: usize| format!("{} to {}", Rounded(min[axis]), Rounded(max[axis]));
    let up = if map.up() == Up::Y { "y" } else { "z" };
    format!("x {}, y {}, z {}; {up} is up", range(0), range(1), range(2))
}

fn placement(grid: &Grid) -> [(&'static str, String); 2] {
    let free: usize = grid.islands().iter().map(|island| island.size).sum();
    let free_share = share(free as f64, (grid.columns() * grid.rows()) as f64);
    let turn = match grid.yaw() {
        0.0 => String::new(),
        yaw => format!(", with a yaw of {} radians", Rounded(yaw)),
    };
    [
        (
            "cells",
            format!("{} m wide; {} are free ({free_share})", grid.cell_size(), grouped(free)),
        ),
        ("origin", format!("{}{turn}", Position(grid.origin()))),
    ]
}

/// `unit` is what their sizes count.
fn islands(islands: &[Island], unit: &str) -> String {
    let total = islands.iter().map(|island| island.ground).sum();
    let rows = islands.iter().take(SHOWN).enumerate().map(|(number, island)| {
        let [size, ground, share] = extent(island.size, island.ground, total);
        [number.to_string(), size, ground, share, Position(island.point).to_string()]
    });
    let names = ["island", unit, "ground m²", "share", "a point on it"];
    list("Islands", islands.len(), &headed(names, 4, rows))
}

fn areas(areas: &[AreaReport], unit: &str) -> String {
    let total = areas.iter().map(|area| area.ground).sum();
    let rows = areas.iter().take(SHOWN).map(|area| {
        let [size, ground, share] = extent(area.size, area.ground, total);
        [area.area.to_string(), size, ground, share]
    });
    list("Areas", areas.len(), &headed(["area", unit, "ground m²", "share"], 4, rows))
}

fn extent(size: usize, ground: f64, total: f64) -> [String; 3] {
    [grouped(size), format!("{ground:.2}"), share(ground, total)]
}

pub(super) fn share(part: f64, whole: f64) -> String {
    format!("{:.1}%", if whole > 0.0 { 100.0 * part / whole } else { 0.0 })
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
    [gap, step, length, islands, Position(miss.point).to_string(), flags.unwrap_or_default()]
}

pub(super) fn list(heading: &str, count: usize, table: &str) -> String {
    let rest = match count.saturating_sub(SHOWN) {
        0 => String::new(),
        hidden => format!("\n  and {} more; --json lists them all", grouped(hidden)),
    };
    format!("{heading}: {}\n{table}{rest}", grouped(count))
}

pub(super) fn grouped(count: usize) -> String {
    Grouped(count as u64).to_string()
}
