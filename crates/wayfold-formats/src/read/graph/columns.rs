//! What the columns of an edge table mean, from the names in its header.

use super::words::plain;
use crate::error::{Fault, quoted};
use crate::table::Row;

/// The names of an edge's two ends, in [`plain`] form.
const ENDS: [&str; 2] = [
    "from source src start begin origin tail u von quelle de desde origen 起点",
    "to target dst dest destination end head v nach ziel à vers hasta destino 终点",
];

/// What may stand before or after the name of an end, as in `start_node_id`.
const NOUNS: [&str; 6] = ["id", "name", "node", "point", "vertex", "station"];

/// Where a table has several of these, the earliest in this list is the cost.
const COSTS: &str = "cost costs weight length len distance dist time traveltime duration kosten \
                     gewicht länge entfernung distanz coût longueur coste distancia 成本 权重 长度 距离";

const TWO_WAY: &str =
    "bidirectional isbidirectional bidir twoway istwoway bothways undirected 双向";
const ONE_WAY: &str = "oneway isoneway directed unidirectional 单向";
const DIRECTION: &str = "direction richtung 方向";

/// Units of length, and the metres in each as a fraction, so that 2500 mm is exactly 2.5 m.
const UNITS: [(&str, [f64; 2]); 5] = [
    ("m metres meters 米", [1.0, 1.0]),
    ("mm millimetres millimeters 毫米", [1.0, 1000.0]),
    ("cm centimetres centimeters 厘米", [1.0, 100.0]),
    ("km kilometres kilometers 千米 公里", [1000.0, 1.0]),
    ("ft feet", [3048.0, 10_000.0]),
];

/// What a yes means in the column that gives an edge's direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Yes {
    TwoWay,
    OneWay,
    /// The column holds words such as `both`.
    Nothing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    End(usize),
    /// With its rank among [`COSTS`].
    Cost(usize),
    Direction(Yes),
    Coordinate {
        end: usize,
        axis: usize,
    },
}

/// A column of numbers.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub(super) column: usize,
    metres: [f64; 2],
}

impl Measure {
    pub(super) fn in_metres(self, value: f64) -> f64 {
        value * self.metres[0] / self.metres[1]
    }
}

#[derive(Default)]
pub(super) struct Columns {
    pub(super) count: usize,
    pub(super) ends: [usize; 2],
    pub(super) cost: Option<Measure>,
    pub(super) direction: Option<(usize, Yes)>,
    /// By end, then by axis.
    pub(super) coordinates: [[Option<Measure>; 3]; 2],
    /// The names of the other columns, in quotes.
    pub(super) ignored: Vec<String>,
}

impl Columns {
    /// From, to and perhaps a cost, for a table whose header does not say.
    pub(super) fn in_order(count: usize, cost_name: &str) -> Self {
        let cost = (count > 2).then(|| Measure { column: 2, metres: name_and_unit(cost_name).1 });
        Self { count, ends: [0, 1], cost, ..Self::default() }
    }

    /// The columns of a row that [`names_both_ends`]. Its first `skipped` fields are no columns.
    pub(super) fn named(header: &Row, skipped: usize) -> Result<Self, Fault> {
        let names = Vec::from_iter(header.fields().skip(skipped));
        let roles = Vec::from_iter(names.iter().map(|name| role(name)));
        let rank = |role: &Option<Role>| role.and_then(Role::cost_rank);
        let best_cost = roles.iter().filter_map(rank).min();
        let mut columns = Self { count: names.len(), ..Self::default() };
        for (column, (&name, role)) in names.iter().zip(&roles).enumerate() {
            let Some(role) = role.filter(|_| rank(role).is_none() || rank(role) == best_cost)
            else {
                columns.ignored.push(quoted(name));
                continue;
            };
            let is_rival = |other: &Option<Role>| other.is_some_and(|other| role.rivals(other));
            if let Some(first) = roles[..column].iter().position(is_rival) {
                let (first, second) = (quoted(names[first]), quoted(name));
                let cause = format!("the column {second} repeats {first}; rename or remove one");
                return Err(Fault::at(header.line, cause));
            }
            let measure = Some(Measure { column, metres: name_and_unit(name).1 });
            match role {
                Role::End(end) => columns.ends[end] = column,
                Role::Cost(_) => columns.cost = measure,
                Role::Direction(yes) => columns.direction = Some((column, yes)),
                Role::Coordinate { end, axis } => columns.coordinates[end][axis] = measure,
            }
        }
        Ok(columns)
    }
}

impl Role {
    fn cost_rank(self) -> Option<usize> {
        if let Self::Cost(rank) = self { Some(rank) } else { None }
    }

    fn rivals(self, other: Self) -> bool {
        self == other || matches!((self, other), (Self::Direction(_), Self::Direction(_)))
    }
}

pub(super) fn names_both_ends(row: &Row) -> bool {
    [0, 1].iter().all(|&end| row.fields().any(|name| role(name) == Some(Role::End(end))))
}

pub(super) fn is_known(name: &str) -> bool {
    role(name).is_some()
}

pub(super) fn names_a_cost(name: &str) -> bool {
    role(name).and_then(Role::cost_rank).is_some()
}

fn role(name: &str) -> Option<Role> {
    let name = name_and_unit(name).0;
    let rank_in = |names: &str| names.split_whitespace().position(|known| known == name);
    let directions = [(TWO_WAY, Yes::TwoWay), (ONE_WAY, Yes::OneWay), (DIRECTION, Yes::Nothing)];
    let direction = directions.into_iter().find(|(names, _)| rank_in(names).is_some());
    (direction.map(|(_, yes)| Role::Direction(yes)))
        .or_else(|| rank_in(COSTS).map(Role::Cost))
        .or_else(|| end(&name).map(Role::End))
        .or_else(|| coordinate(&name))
}

fn end(name: &str) -> Option<usize> {
    let bare = NOUNS.iter().fold(name, |name, noun| without(name, noun).unwrap_or(name));
    let is_numbered = |end: usize| bare != name && [["1", "a"], ["2", "b"]][end].contains(&bare);
    (0..2).find(|&end| is_numbered(end) || ENDS[end].split(' ').any(|known| known == bare))
}

/// Reads names such as `from_x`, `x_from` and `x1`.
fn coordinate(name: &str) -> Option<Role> {
    ["x", "y", "z"].iter().enumerate().find_map(|(axis, letter)| {
        let rest = without(name, letter)?;
        let end = ["1", "2"].iter().position(|&number| number == rest).or_else(|| end(rest))?;
        Some(Role::Coordinate { end, axis })
    })
}

/// `name` without `part` at its end or its start.
fn without<'a>(name: &'a str, part: &str) -> Option<&'a str> {
    name.strip_suffix(part).or_else(|| name.strip_prefix(part))
}

/// Splits `Length (mm)` or `length_mm` into its [`plain`] name and its unit.
fn name_and_unit(heading: &str) -> (String, [f64; 2]) {
    let unit = |word: &str| {
        let word = plain(word.trim_start().trim_start_matches("in "));
        UNITS.iter().find(|(names, _)| names.split(' ').any(|name| name == word))
    };
    let (name, rest) = heading
        .split_once(['(', '[', '（'])
        .or_else(|| heading.rsplit_once(['_', ' ', '/']).filter(|(_, last)| unit(last).is_some()))
        .unwrap_or((heading, ""));
    (plain(name), unit(rest).map_or([1.0; 2], |&(_, metres)| metres))
}
