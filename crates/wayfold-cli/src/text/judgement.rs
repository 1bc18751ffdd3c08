//! The report on a route, as a table.

use wayfold::PathReport;

use super::table::table;
use super::{Position, Rounded};
use crate::terminal::printable;

pub fn describe(report: &PathReport) -> String {
    let valid = report.obstruction.as_ref().map_or("yes".to_owned(), |found| {
        let place = found.point.map_or_else(String::new, |it| format!(" at {}", Position(it)));
        match found.obstacles.as_slice() {
            [] => format!("no: it leaves the map{place}"),
            ids => format!("no: it meets {}{place}", printable(ids.join(", "))),
        }
    });
    let ratio = |ratio| Rounded(ratio).to_string();
    let clearance = |(metres, point)| format!("{} m at {}", Rounded(metres), Position(point));
    let turn =
        |(angle, point): (f64, _)| format!("{:.1}° at {}", angle.to_degrees(), Position(point));
    let rows = [
        ("valid", Some(valid)),
        ("least clearance", report.clearance.map(clearance)),
        ("over the straight line", report.over_straight.map(ratio)),
        ("over Manhattan distance", report.over_manhattan.map(ratio)),
        ("sharpest turn", report.sharpest_turn.map(turn)),
    ];
    table(0, rows.into_iter().filter_map(|(name, value)| Some([name.to_owned(), value?])))
}
