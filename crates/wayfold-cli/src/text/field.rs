//! A distance field, summed up by goal.

use wayfold::{DistanceField, Place};

use super::report::{SHOWN, list};
use super::table::headed;
use crate::terminal::printable;
use crate::units::{Count, Grouped, Position, Rounded};

/// `goals` are as they were typed.
pub fn describe(map_name: &str, goals: &[String], field: &DistanceField) -> String {
    let points = Count(field.points.len() as u64, "point");
    let spacing = field.spacing.map_or_else(String::new, |it| format!(", {} m apart", Rounded(it)));
    let mut text = format!("Distances on {map_name} at {points}{spacing}");
    let name = |at: usize| match &field.points[at] {
        Place::Point(point) => Position(*point).to_string(),
        Place::Node(id) => printable(id),
        _ => String::new(),
    };
    let rows = goals.iter().enumerate().take(SHOWN).map(|(number, goal)| {
        let own = field.costs.iter().enumerate();
        let own = own.filter_map(|(at, it)| it.filter(|it| it.1 == number).map(|it| (it.0, at)));
        let furthest = own.clone().max_by(|a, b| a.0.total_cmp(&b.0));
        let [cost, place] =
            furthest.map_or_else(Default::default, |(cost, at)| [format!("{cost:.1}"), name(at)]);
        [Grouped(own.count() as u64).to_string(), cost, place, printable(goal)]
    });
    let table = headed(["nearest for", "furthest", "at", "goal"], 2, rows);
    text += &format!("\n\n{}", list("Goals", goals.len(), &table));
    let mut cut_off = (0..field.costs.len()).filter(|&at| field.costs[at].is_none());
    if let Some(first) = cut_off.next() {
        let count = Count(1 + cut_off.count() as u64, "point");
        text += &format!("\n\nThere is no way from {count}, such as {}.", name(first));
    }
    text
}
