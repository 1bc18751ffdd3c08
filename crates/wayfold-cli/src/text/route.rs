//! A route, or the lack of one, in words and a table.

use wayfold::{
    Direction, Directions, ExcludedArea, Graph, OffMap, Order, Path, Point, Query, Reason, Route,
    SnapLimits, Up,
};

use super::table::headed;
use crate::load::Opened;
use crate::terminal::printable;
use crate::units::{Count, Position, Rounded};

/// Less than this rounds to nothing in the table, so it is not worth a remark.
const NOTICEABLE: f64 = 0.0005;

pub fn describe(opened: &Opened, query: &Query, route: &Route) -> String {
    let (map_name, graph) = (&opened.name, opened.map.graph());
    let size =
        |path| if graph.is_some() { size_on_graph(path) } else { size(path, opened.map.up()) };
    let mut paragraphs = vec![match route {
        Route::Complete(path) => {
            let quality = if path.exact { "exact" } else { "approximate" };
            format!("Route on {map_name}: {}, {quality}", size(path))
        }
        Route::Partial(path, _) => format!("Partial route on {map_name}: {}", size(path)),
        Route::Unreachable(_) => format!("No route on {map_name}"),
    }];
    if let Some(path) = route.path() {
        let complete = route.reason().is_none();
        paragraphs.push(match (graph, &path.directions) {
            (_, Some(told)) => directions(path, told),
            (Some(graph), _) if !graph.has_positions() => nodes(path, query),
            _ => points(path, query, graph, complete),
        });
        if !path.order.is_empty() {
            let stops: Vec<_> = path.order.iter().map(|&stop| stop_name(query, stop)).collect();
            paragraphs.push(format!("Order of the stops: {}", stops.join(", ")));
        }
        if !path.polygons.is_empty() {
            let ids: Vec<_> = path.polygons.iter().map(|id| id.index().to_string()).collect();
            paragraphs.push(format!("Polygons crossed: {}", ids.join(" ")));
        }
    }
    if let Some(reason) = route.reason() {
        let lines = [Some(sentence(reason)), advice(query, graph, reason)];
        paragraphs.push(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    }
    paragraphs.join("\n\n")
}

fn directions(path: &Path, told: &Directions) -> String {
    let starts =
        told.steps.iter().scan(0.0, |sum, step| Some(std::mem::replace(sum, *sum + step.time)));
    let row = |(step, start): (&Direction, f64)| {
        [format!("{start:.0}"), printable(step), Position(path.points[step.point]).to_string()]
    };
    let table = headed(["at s", "step", "from"], 1, told.steps.iter().zip(starts).map(row));
    format!("{table}\n\nWalking time: {:.1} s", told.time)
}

fn size(path: &Path, up: Up) -> String {
    let leg = |ends: &[Point]| {
        let [[x0, y0], [x1, y1]] = [up.plan(ends[0]), up.plan(ends[1])];
        (x1 - x0).hypot(y1 - y0)
    };
    let in_plan: f64 = path.points.windows(2).map(leg).sum();
    let (length, points) = (Rounded(path.length), Count(path.points.len() as u64, "point"));
    if (path.length - path.cost).abs() < NOTICEABLE {
        format!("{length} m, {points}")
    } else if (in_plan - path.cost).abs() < NOTICEABLE {
        format!("{length} m ({} m in plan view), {points}", Rounded(path.cost))
    } else {
        format!("{length} m at a cost of {}, {points}", Rounded(path.cost))
    }
}

fn size_on_graph(path: &Path) -> String {
    let (cost, nodes) = (Rounded(path.cost), Count(path.nodes.len() as u64, "node"));
    match path.points.len() {
        0 => format!("cost {cost}, {nodes}"),
        _ => format!("cost {cost}, {} m, {nodes}", Rounded(path.length)),
    }
}

/// The nodes of a route that has no points, which is never partial.
fn nodes(path: &Path, query: &Query) -> String {
    let ids = path.nodes.iter().zip(remarks(path, query, path.nodes.len(), true));
    headed(["node", ""], 0, ids.map(|(id, remarks)| [printable(id), remarks.join("; ")]))
}

/// The id of the node at each point. An end or a stop part of the way along an edge has none.
fn ids_at_points(path: &Path, graph: &Graph) -> Vec<String> {
    let mut nodes = path.nodes.iter().filter_map(|id| graph.find(id)).peekable();
    let id_at = |point: &_| {
        let node = nodes.next_if(|node| node.position().as_ref() == Some(point));
        node.map_or_else(String::new, |node| printable(node.id()))
    };
    path.points.iter().map(id_at).collect()
}

fn points(path: &Path, query: &Query, graph: Option<&Graph>, complete: bool) -> String {
    let (mut walked, mut previous) = (0.0, None);
    let remarks = remarks(path, query, path.points.len(), complete);
    let rows = path.points.iter().zip(remarks).map(|(point, remarks)| {
        let from = previous.replace(point).unwrap_or(point);
        walked += crate::units::distance(*from, *point);
        let [x, y, z, walked] = [point[0], point[1], point[2], walked].map(fixed);
        [x, y, z, walked, remarks.join("; ")]
    });
    let Some(graph) = graph else { return headed(["x", "y", "z", "walked", ""], 4, rows) };
    let rows = rows.zip(ids_at_points(path, graph));
    let rows = rows.map(|([x, y, z, walked, remarks], id)| [x, y, z, walked, id, remarks]);
    // A curved lane has dozens of points, which would bury the nodes.
    let is_exit = |at: usize| path.links.iter().any(|link| link.point + 1 == at);
    let is_listed = |(at, [.., id, remarks]): &(usize, [String; 6])| {
        query.smooth.is_some() || !id.is_empty() || !remarks.is_empty() || is_exit(*at)
    };
    let rows = Vec::from_iter(rows.enumerate().filter(is_listed).map(|(_, row)| row));
    let bends = (path.points.len() - rows.len()) as u64;
    let table = headed(["x", "y", "z", "along", "node", ""], 4, rows);
    match bends {
        0 => table,
        _ => format!("{table}\n\n--json also lists the {} of its lanes.", Count(bends, "bend")),
    }
}

fn fixed(value: f64) -> String {
    format!("{:.3}", if value.abs() < NOTICEABLE { 0.0 } else { value })
}

/// What to say beside each of the path's `rows`: its points or, if it has none, its nodes.
fn remarks(path: &Path, query: &Query, rows: usize, complete: bool) -> Vec<Vec<String>> {
    let snapped = |end: &str, moved: f64| match moved {
        ..NOTICEABLE => end.to_owned(),
        _ => format!("{end}, moved {} m onto the map", Rounded(moved)),
    };
    let mut remarks = vec![Vec::new(); rows];
    remarks[0].push(snapped("start", path.start_moved));
    for (turn, &point) in path.stops.iter().enumerate() {
        remarks[point].push(stop_name(query, path.order.get(turn).copied().unwrap_or(turn)));
    }
    for &point in &path.pivots {
        remarks[point].push("turns on the spot".to_owned());
    }
    for link in &path.links {
        let kind = link.kind.map_or("link", |kind| kind.name());
        remarks[link.point].push(format!("takes the {kind} {}", printable(&link.id)));
    }
    let goal = match path.other_goal {
        Some(index) => format!("other_goals[{index}]"),
        None if query.order == Order::BestOpen => "end".to_owned(),
        None => "goal".to_owned(),
    };
    remarks[rows - 1].push(if complete {
        snapped(&goal, path.goal_moved)
    } else {
        format!("end, {} m from the goal", Rounded(path.goal_moved))
    });
    remarks
}

/// In an open round, the goal is the stop after the last of `via`.
fn stop_name(query: &Query, stop: usize) -> String {
    if stop < query.via.len() { format!("via[{stop}]") } else { "goal".to_owned() }
}

pub(super) fn sentence(reason: &Reason) -> String {
    let mut text = format!("{}.", printable(reason)).replace("; ", ";\n");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// The flags that would get further.
fn advice(query: &Query, graph: Option<&Graph>, reason: &Reason) -> Option<String> {
    let suggests_partial = !query.partial && graph.is_none_or(Graph::has_positions);
    let opening = |areas: &[ExcludedArea]| {
        let step = |&ExcludedArea { area, .. }| match query.excluded_areas.contains(&area) {
            true => format!("leave out --exclude-area {area}"),
            false => format!("add --area-cost {area}=1"),
        };
        Some(format!("To allow that, {}.", Vec::from_iter(areas.iter().map(step)).join(" and ")))
    };
    match reason {
        Reason::StartOffMap(off) | Reason::GoalOffMap(off) if !off.areas.is_empty() => {
            opening(&off.areas)
        }
        Reason::Disconnected(it) if !it.areas.is_empty() => opening(&it.areas),
        Reason::StartOffMap(off) | Reason::GoalOffMap(off) => wider_snap(off, query.snap),
        Reason::Disconnected(islands) if islands.restricted_edge().is_some() && !query.loaded => {
            Some("Add --loaded if the vehicle carries a load.".to_owned())
        }
        Reason::Disconnected(_) if suggests_partial => {
            Some("Add --partial to go as near as possible.".to_owned())
        }
        Reason::TooNarrow(_) if suggests_partial => {
            Some("Lower --radius, or add --partial to go as near as possible.".to_owned())
        }
        Reason::TooLow(_) | Reason::TooSteep(_) if suggests_partial => {
            Some("Add --partial to go as near as possible.".to_owned())
        }
        Reason::Blocked(_) if suggests_partial => Some(
            "Add --partial to go as near as possible, or --ignore-obstacle ID to pass one."
                .to_owned(),
        ),
        Reason::Budget(_) => Some("Raise --budget, or leave it out.".to_owned()),
        _ => None,
    }
}

fn wider_snap(off: &OffMap, limits: SnapLimits) -> Option<String> {
    let flags = super::raised_flags([
        ("--snap-aside", off.aside, limits.aside),
        ("--snap-below", off.rise, limits.below),
        ("--snap-above", -off.rise, limits.above),
    ]);
    flags.map(|flags| format!("Add {flags} to let it move that far."))
}
