//! The searches that a query can choose, and their names.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// How to search. It parses from, and displays as, its lower-case name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest exact search that the map allows. It uses the index, if there is one.
    #[default]
    Auto,
    /// Navmeshes: exact any-angle search, without the index.
    Polyanya,
    /// Navmeshes: A* over polygons, then string pulling. The route can be longer than the best.
    Funnel,
    /// Grids and graphs: A*. Exact.
    AStar,
    /// Grids and graphs: Dijkstra's search. Exact.
    Dijkstra,
    /// Grids whose cells all cost the same: jump point search. Exact.
    Jps,
    /// Grids and graphs: breadth-first search. It finds the fewest steps, whatever they cost.
    Bfs,
    /// Grids and graphs: depth-first search. It finds some route, often a very long one.
    Dfs,
}

impl Algorithm {
    pub(crate) const NAMES: [(Self, &'static str); 8] = [
        (Self::Auto, "auto"),
        (Self::Polyanya, "polyanya"),
        (Self::Funnel, "funnel"),
        (Self::Jps, "jps"),
        (Self::AStar, "astar"),
        (Self::Dijkstra, "dijkstra"),
        (Self::Bfs, "bfs"),
        (Self::Dfs, "dfs"),
    ];
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry = Self::NAMES.iter().find(|(algorithm, _)| algorithm == self);
        f.pad(entry.map_or("", |(_, name)| name))
    }
}

impl FromStr for Algorithm {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let entry = Self::NAMES.iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        entry.map(|(algorithm, _)| *algorithm).ok_or_else(|| {
            let names = Self::NAMES.map(|(_, name)| name).join(", ");
            Error::query(format!("there is no algorithm {text:?}; choose one of {names}"))
        })
    }
}
