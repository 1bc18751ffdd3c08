//! Moving AI's `.scen`: a `version` line, then one query a line.

use wayfold::{Map, Query, Up};

use crate::Error;
use crate::error::{Fault, quoted};
use crate::text::{self, Coordinates, Line};

/// Bucket, map, width, height, start x, start y, goal x, goal y and cost.
const FIELDS: usize = 9;

/// Whether a file that starts with this text is a Moving AI scenario, rather than JSON Lines.
pub fn is_scenario(text_start: &str) -> bool {
    let mut before_json = text::lines(text_start).take_while(|(_, line)| !line.starts_with('{'));
    before_json.any(|(_, line)| is_version(line))
}

/// The queries of a Moving AI scenario, which messages call `name`, placed on `map`.
///
/// On a navmesh, (x, y) is that point in the plan axes, at height 0.
///
/// # Errors
/// If the `version` line is missing, or a row is malformed.
pub fn read_scenario(name: &str, text: &str, map: &Map) -> Result<Vec<Query>, Error> {
    let mut lines = text::lines(text).filter(|(_, line)| !text::is_comment(line));
    if !lines.any(|(_, line)| is_version(line)) {
        return Err(Fault::new("a scenario starts with the line `version 1`").in_file(name));
    }
    let mut coordinates = Coordinates::default();
    lines
        // Joined scenarios repeat the version, and spreadsheets save a blank row as separators.
        .filter(|(_, line)| !is_version(line) && !line.chars().all(is_separator))
        .map(|line| query(line, map.up(), &mut coordinates).map_err(|fault| fault.in_file(name)))
        .collect()
}

fn is_version(line: &str) -> bool {
    text::after(line, "version")
        .is_some_and(|rest| text::is_number(rest.trim_matches(is_separator)))
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '"') || c.is_whitespace()
}

fn query((number, line): Line, up: Up, coordinates: &mut Coordinates) -> Result<Query, Fault> {
    let split = |comma_separates: bool| -> Vec<&str> {
        let fields = line.split(|c| is_separator(c) && (comma_separates || c != ','));
        fields.filter(|field| !field.is_empty()).collect()
    };
    let fields = Some(split(false)).filter(|fields| fields.len() >= FIELDS);
    let fields = fields.unwrap_or_else(|| split(!line.contains(['\t', ';'])));
    // Counted from the end, since the map's name may have spaces in it.
    match fields[..] {
        [_, .., name, width, height, from_x, from_y, to_x, to_y, _]
            if [width, height].into_iter().all(text::is_number)
                && (fields.len() == FIELDS || !text::is_number(name)) =>
        {
            let mut point = |x, y| {
                let (x, y) = (coordinates.read(x, number)?, coordinates.read(y, number)?);
                Ok::<_, Fault>(if up == Up::Y { [x, 0.0, y] } else { [x, y, 0.0] })
            };
            Ok(Query::new(point(from_x, from_y)?, point(to_x, to_y)?))
        }
        _ => {
            let expected = "bucket, map, width, height, start x and y, goal x and y, and cost";
            Err(Fault::at(number, format!("expected {expected}, but found {}", quoted(line))))
        }
    }
}
