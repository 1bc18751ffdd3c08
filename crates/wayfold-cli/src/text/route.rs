//! A route, or the lack of one, in words and a table.

use wayfold::{OffMap, Path, Query, Reason, Route, SnapLimits};

use super::table::headed;
use super::{Count, Rounded};

/// Less than this rounds to nothing in the table, so it is not worth a remark.
const NOTICEABLE: f64 = 0.0005;

pub fn describe(map_name: &str, query: &Query, route: &Route) -> String {
    let mut paragraphs = vec![match route {
        Route::Complete(path) => format!("Route on {map_name}: {}", size(path)),
        Route::Partial(path, _) => format!("Partial route on {map_name}: {}", size(path)),
        Route::Unreachable(_) => format!("No route on {map_name}"),
    }];
    if let Some(path) = route.path() {
        paragraphs.push(points(path, route.reason().is_none()));
        if !path.polygons.is_empty() {
            let ids: Vec<_> = path.polygons.iter().map(|id| id.index().to_string()).collect();
            paragraphs.push(format!("Polygons crossed: {}", ids.join(" ")));
        }
    }
    if let Some(reason) = route.reason() {
        let lines = [Some(sentence(reason)), advice(query, reason)];
        paragraphs.push(lines.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    }
    paragraphs.join("\n\n")
}

fn size(path: &Path) -> String {
    let (length, points) = (Rounded(path.length), Count(path.points.len() as u64, "point"));
    if (path.length - path.cost).abs() < NOTICEABLE {
        format!("{length} m, {points}")
    } else {
        format!("{length} m ({} m in plan view), {points}", Rounded(path.cost))
    }
}

fn points(path: &Path, complete: bool) -> String {
    let (mut walked, mut previous) = (0.0, None);
    let rows = path.points.iter().zip(remarks(path, complete)).map(|(point, remarks)| {
        let from = previous.replace(point).unwrap_or(point);
        walked += from.iter().zip(point).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt();
        let [x, y, z, walked] = [point[0], point[1], point[2], walked].map(fixed);
        [x, y, z, walked, remarks.join("; ")]
    });
    headed(["x", "y", "z", "walked", ""], 4, rows)
}

fn fixed(value: f64) -> String {
    format!("{:.3}", if value.abs() < NOTICEABLE { 0.0 } else { value })
}

/// What to say beside each point.
fn remarks(path: &Path, complete: bool) -> Vec<Vec<String>> {
    let snapped = |end: &str, moved: f64| match moved {
        ..NOTICEABLE => end.to_owned(),
        _ => format!("{end}, moved {} m onto the map", Rounded(moved)),
    };
    let mut remarks = vec![Vec::new(); path.points.len()];
    remarks[0].push(snapped("start", path.start_moved));
    for (stop, &point) in path.stops.iter().enumerate() {
        remarks[point].push(format!("via[{stop}]"));
    }
    remarks[path.points.len() - 1].push(if complete {
        snapped("goal", path.goal_moved)
    } else {
        format!("end, {} m from the goal", Rounded(path.goal_moved))
    });
    remarks
}

fn sentence(reason: &Reason) -> String {
    let mut text = format!("{reason}.").replace("; ", ";\n");
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

/// The flags that would get further.
fn advice(query: &Query, reason: &Reason) -> Option<String> {
    match reason {
        Reason::StartOffMap(off) | Reason::GoalOffMap(off) => wider_snap(off, query.snap),
        Reason::Disconnected(_) if !query.partial => {
            Some("Add --partial to go as near as possible.".to_owned())
        }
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
