//! The JSON, described as TypeScript types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::answer::Body;
use crate::crowd::CommandJson;
use crate::edit::EditJson;
use crate::filter::FilterJson;
use crate::fleet::FleetQueryJson;
use crate::query::QueryJson;
use crate::report::{GraphJson, GridJson, NavMeshJson, Report};

/// The engine spells these in code, where no derive can see them.
const WORDS: [(&str, &str); 9] = [
    ("Action", "walk turn stairs ramp link stop arrive"),
    ("AgentState", "idle moving waiting on_link arrived blocked"),
    ("Algorithm", "auto polyanya funnel jps astar dijkstra bfs dfs"),
    ("EventName", "stop link_entered link_left arrived quarry_lost picked_up delivered"),
    ("Measure", "plan surface"),
    ("Order", "given best best_open"),
    ("OrderState", "waiting unreachable assigned carried delivered lost"),
    (
        "ReasonCode",
        "start_off_map goal_off_map disconnected blocked too_narrow too_low too_steep budget deadlock crowded",
    ),
    ("Up", "y z"),
];

/// A TypeScript module that exports a type for each part of a request, an answer and a report. It
/// needs the feature `typescript`.
pub fn typescript() -> String {
    let config = Config::new().with_large_int("number");
    let mut found = Declarations { config, by_name: BTreeMap::new() };
    found.visit::<Body>();
    found.visit::<CommandJson>();
    found.visit::<EditJson>();
    found.visit::<FilterJson>();
    found.visit::<FleetQueryJson>();
    found.visit::<QueryJson>();
    found.visit::<Report>();
    found.visit::<GraphJson>();
    found.visit::<GridJson>();
    found.visit::<NavMeshJson>();
    let words = WORDS.map(|(name, words)| {
        format!("export type {name} = \"{}\";\n", words.replace(' ', "\" | \""))
    });
    let types = Vec::from_iter(words.into_iter().chain(found.by_name.into_values())).join("\n");
    const POINT: &str = "[number, number, number]";
    format!("export type Point = {POINT};\n\n{}", types.replace(POINT, "Point"))
}

struct Declarations {
    config: Config,
    by_name: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only derived types have a path, and `Number` is TypeScript's own.
        let name = T::output_path().map(|_| T::ident(&self.config));
        if let Some(name) = name.filter(|name| name != "number") {
            let text =
                format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
            if self.by_name.insert(name, text).is_none() {
                T::visit_dependencies(self);
            }
        }
    }
}
