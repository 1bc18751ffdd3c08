//! Moving AI's `.scen`: a `version` line, then one query a line.

use wayfold::{ErrorCode, Filter, Grid, Map, Point, Query, Up};

use crate::Error;
use crate::error::{Fault, quoted};
use crate::text::{self, Coordinates, Line};
use crate::vector::minus;

/// Bucket, map, width, height, start x, start y, goal x, goal y and cost.
const FIELDS: usize = 9;

/// Whether a file that starts with this text is a Moving AI scenario, rather than JSON Lines.
pub fn is_scenario(text_start: &str) -> bool {
    let mut before_json = text::lines(text_start).take_while(|(_, line)| !line.starts_with('{'));
    before_json.any(|(_, line)| is_version(line))
}

/// The queries of a Moving AI scenario, which messages call `name`, placed on `map` for the agent
/// of `filter`.
///
/// On a navmesh, (x, y) is that point in the plan axes, at height 0. On a grid it counts columns
/// and rows, wherever the grid lies. Whole numbers then mean a cell's centre; or with `any_angle`
/// its low corner, which is how the published any-angle answers were worked out.
///
/// ```
/// use wayfold::{Cells, Filter, Map};
///
/// let map = Map::from_cells(&Cells::new(4, vec![false; 16]))?;
/// let scenario = b"version 1\n0 yard.map 4 4 0 0 3 0 3";
/// let queries = wayfold_formats::read_scenario("yard.scen", scenario, &map, &Filter::default())?;
/// assert_eq!(queries[0].to, [3.5, 0.0, 0.5].into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the `version` line is missing, a row is malformed, or it is for a grid of another size.
pub fn read_scenario(
    name: &str,
    bytes: &[u8],
    map: &Map,
    filter: &Filter,
) -> Result<Vec<Query>, Error> {
    queries(&text::decode_unicode(name, bytes)?, map, filter)
        .map_err(|fault| fault.coded(ErrorCode::InvalidQuery).in_file(name))
}

fn queries(text: &str, map: &Map, filter: &Filter) -> Result<Vec<Query>, Fault> {
    let mut lines = text::lines(text).filter(|(_, line)| !text::is_comment(line));
    if !lines.any(|(_, line)| is_version(line)) {
        return Err(Fault::new("a scenario starts with the line `version 1`"));
    }
    let mut coordinates = Coordinates::default();
    lines
        // Joined scenarios repeat the version, and spreadsheets save a blank row as separators.
        .filter(|(_, line)| !is_version(line) && !line.chars().all(is_separator))
        .map(|line| {
            let row = row(line, &mut coordinates)?;
            row.query(map, filter).map_err(|fault| fault.on_line(line.0))
        })
        .collect()
}

fn is_version(line: &str) -> bool {
    text::after(line, "version")
        .is_some_and(|rest| text::is_number(rest.trim_matches(is_separator)))
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '"') || c.is_whitespace()
}

fn row((number, line): Line, coordinates: &mut Coordinates) -> Result<Row, Fault> {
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
            let mut pair =
                |x, y| Ok::<_, Fault>([coordinates.read(x, number)?, coordinates.read(y, number)?]);
            Ok(Row {
                size: pair(width, height)?,
                from: pair(from_x, from_y)?,
                to: pair(to_x, to_y)?,
            })
        }
        _ => {
            let expected = "bucket, map, width, height, start x and y, goal x and y, and cost";
            Err(Fault::at(number, format!("expected {expected}, but found {}", quoted(line))))
        }
    }
}

/// A query in the scenario's own two axes.
struct Row {
    size: [f64; 2],
    from: [f64; 2],
    to: [f64; 2],
}

impl Row {
    fn query(&self, map: &Map, filter: &Filter) -> Result<Query, Fault> {
        let place = |[x, y]: [f64; 2]| match map.grid() {
            Some(grid) => self.on_grid(grid, [x, y], filter.any_angle),
            None => Ok(if map.up() == Up::Y { [x, 0.0, y] } else { [x, y, 0.0] }),
        };
        Ok(filter.query(place(self.from)?, place(self.to)?))
    }

    fn on_grid(&self, grid: &Grid, [x, y]: [f64; 2], any_angle: bool) -> Result<Point, Fault> {
        let ([width, height], (columns, rows)) = (self.size, (grid.columns(), grid.rows()));
        if self.size != [columns as f64, rows as f64] {
            return Err(Fault::new(format!(
                "this query is for a map of {width} by {height}, but the grid is {columns} by {rows}"
            )));
        }
        let cell = [x as usize, y as usize];
        let is_centre = !any_angle && x.fract() == 0.0 && y.fract() == 0.0;
        let margin = f64::from(is_centre);
        if !(0.0..=width - margin).contains(&x) || !(0.0..=height - margin).contains(&y) {
            return Err(Fault::new(format!(
                "({x}, {y}) is outside the map of {width} by {height}"
            )));
        }
        if is_centre {
            return Ok(grid.center(cell));
        }
        let [origin, along, across] = [[0, 0], [1, 0], [0, 1]].map(|corner| grid.corner(corner));
        let (corner, along, across) =
            (grid.corner(cell), minus(along, origin), minus(across, origin));
        Ok([0, 1, 2].map(|axis| corner[axis] + x.fract() * along[axis] + y.fract() * across[axis]))
    }
}
