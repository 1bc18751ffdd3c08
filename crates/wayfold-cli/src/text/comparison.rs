//! How the algorithms did on one query, as a table.

use std::collections::BTreeSet;

use wayfold::Route;

use super::table::aligned;
use crate::load::Opened;
use crate::trial::Trial;
use crate::units::{Grouped, Rounded, Time};

pub fn describe(opened: &Opened, trials: &[Trial]) -> String {
    let names = ["algorithm", "cost", "excess", "expanded", "time", ""].map(String::from);
    let table = aligned(1..5, std::iter::once(names).chain(trials.iter().map(row)));
    let heading = format!("Searches on {}: {}", opened.name, super::report::summary(&opened.map));
    let reasons = trials.iter().filter_map(|trial| trial.route.reason());
    let reasons: BTreeSet<_> = reasons.map(super::route::sentence).collect();
    [heading, table].into_iter().chain(reasons).collect::<Vec<_>>().join("\n\n")
}

/// The figures of one row, for the head of its panel in a picture.
pub fn figures(trial: &Trial) -> String {
    let cost = match (trial.cost(), trial.excess) {
        (None, _) => outcome(&trial.route).to_owned(),
        (Some(cost), None | Some(0.0)) => format!("cost {}", Rounded(cost)),
        (Some(cost), Some(excess)) => format!("cost {} ({})", Rounded(cost), percent(excess)),
    };
    format!("{cost} · {} expanded · {}", Grouped(trial.expanded), Time(trial.time))
}

fn row(trial: &Trial) -> [String; 6] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    [
        trial.name.clone(),
        or_dash(trial.route.path().map(|path| format!("{:.3}", path.cost))),
        or_dash(trial.excess.map(percent)),
        Grouped(trial.expanded).to_string(),
        Time(trial.time).to_string(),
        outcome(&trial.route).to_owned(),
    ]
}

fn percent(excess: f64) -> String {
    match 100.0 * excess {
        0.0 => "0".to_owned(),
        percent @ 100.0.. => format!("{percent:+.0}%"),
        percent => format!("{percent:+.2}%"),
    }
}

fn outcome(route: &Route) -> &'static str {
    match route {
        Route::Complete(_) => "",
        Route::Partial(..) => "partial route",
        Route::Unreachable(_) => "no route",
    }
}
