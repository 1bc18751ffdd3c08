//! The report on a route, as a table.

use wayfold::{Extreme, PathReport};

use super::table::table;
use crate::terminal::printable;
use crate::units::{Position, Rounded};

pub fn describe(report: &PathReport) -> String {
    let valid = report.obstruction.as_ref().map_or("yes".to_owned(), |found| {
        let place = found.point.map_or_else(String::new, |it| format!(" at {}", Position(it)));
        match found.obstacles.as_slice() {
            [] => format!("no: it leaves the map{place}"),
            ids => format!("no: it meets {}{place}", printable(ids.join(", "))),
        }
    });
    let ratio = |ratio| Rounded(ratio).to_string();
    let clearance = |it: Extreme| format!("{} m at {}", Rounded(it.value), Position(it.point));
    let turn = |it: Extreme| format!("{:.1}° at {}", it.value.to_degrees(), Position(it.point));
    let rows = [
        ("valid", Some(valid)),
        ("least clearance", report.clearance.map(clearance)),
        ("over the straight line", report.over_straight.map(ratio)),
        ("over Manhattan distance", report.over_manhattan.map(ratio)),
        ("sharpest turn", report.sharpest_turn.map(turn)),
    ];
    table(0, rows.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?])))
}
