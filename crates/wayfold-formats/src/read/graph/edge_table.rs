//! Tables with an edge in each row, under a header or without one.

use std::cmp::Reverse;

use wayfold::{Network, Up};

use super::builder::{Builder, Direction, checked_cost, point_of};
use super::columns::{self, Columns, Measure, Yes};
use super::words::{listed, plain, yes_or_no};
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;
use crate::table::{self, Numbers, Row, Table};
use crate::text;

/// How many rows are looked at to find the header and the number of columns.
pub(crate) const OPENING_ROWS: usize = 64;

/// The first rows of a table.
struct Opening(Vec<Row>);

/// Where a table's edges are.
struct Layout<'a> {
    columns: Columns,
    header: Option<&'a Row>,
    /// The line of the header, or else of the first edge.
    first_line: usize,
}

/// Whether `text` is a table whose header names an edge's two ends.
pub(crate) fn has_header(text: &str) -> bool {
    !text.contains('\0')
        && table::rows(text).is_ok_and(|table| Opening::of(&table).header().is_some())
}

/// Whether such a header, with separators other than spaces, stands above `line`. A row under it may
/// then look like a line of another format.
pub(crate) fn has_header_above(text: &str, line: usize) -> bool {
    // The whole of a large model would take long to look through.
    let top = &text[..text.floor_char_boundary(1 << 16)];
    table::rows(top).is_ok_and(|table| {
        let is_above = |header: &Row| header.line < line && !is_comment(header);
        !table.is_spaced() && Opening::of(&table).header().is_some_and(is_above)
    })
}

/// Whether a table with no such header, and that is no grid, is meant to hold edges. Any prose
/// splits into words, so without a telling name it takes a column of numbers, or separators other
/// than spaces.
pub(crate) fn is_telling(text: &str, extension: &str) -> bool {
    let is_named = matches!(extension, "csv" | "tsv" | "edges" | "edgelist");
    let Ok(table) = table::rows(text) else { return is_named };
    let opening = Opening::of(&table);
    let is_edge = |row: &&Row| match row.fields().len() {
        2 if !table.is_spaced() => true,
        width => (2..=3).contains(&width) && table::is_numeral(row.field(width - 1)),
    };
    let edges = opening.data().filter(is_edge).count();
    is_named || (edges > 1 && 2 * edges > opening.data().count())
}

pub(super) fn read(text: &str, up: Up, notes: &mut Notes) -> Result<Network, Fault> {
    let table = table::rows(text)?;
    let opening = Opening::of(&table);
    let Layout { columns, header, first_line } = opening.layout(notes)?;
    if !columns.ignored.is_empty() {
        let names = listed(columns.ignored.iter().cloned());
        notes.push(format!("these columns were ignored: {names}"));
    }
    let measures = columns.coordinates.as_flattened().iter().chain([&columns.cost]).flatten();
    let numbers = table.numbers(
        &Vec::from_iter(measures.map(|at| at.column)),
        first_line + usize::from(header.is_some()),
    );
    let mut reader = Reader { columns, up, numbers, builder: Builder::default() };
    // Joined files repeat their header.
    let is_header = |row: &Row| header.is_some_and(|header| header.fields().eq(row.fields()));
    let mut comments = Vec::new();
    for row in table.iter().filter(|row| row.line >= first_line && !is_header(row)) {
        if !is_comment(&row) {
            reader.edge(&row).map_err(|fault| fault.on_line(row.line))?;
        } else if row.fields().len() > 1 {
            comments.push((row.line, row.field(0).to_owned()));
        }
    }
    if let Some((line, id)) = comments.iter().find(|(_, id)| reader.builder.find(id).is_some()) {
        notes.push(format!(
            "line {line} was taken as a comment, though a node is called {}",
            quoted(id)
        ));
    }
    reader.builder.finish(up, notes)
}

/// A node may be called `#1`, so a row is a comment only with a space after its mark, or alone.
fn is_comment(row: &Row) -> bool {
    let first = row.field(0);
    let mark = text::first_word(first).0;
    let is_fence = first.starts_with("```");
    is_fence || text::is_comment(first) && (row.fields().len() == 1 || plain(mark).is_empty())
}

impl Opening {
    fn of(table: &Table) -> Self {
        Self(table.iter().take(OPENING_ROWS).collect())
    }

    fn data(&self) -> impl DoubleEndedIterator<Item = &Row> {
        self.0.iter().filter(|row| !is_comment(row))
    }

    /// The row that names both ends. A title may do so too, but has fewer known names.
    fn header(&self) -> Option<&Row> {
        let known = |row: &Row| row.fields().filter(|name| columns::is_known(name)).count();
        let is_prose = |row: &Row| is_comment(row) && row.fields().len() > 2 * known(row);
        let has_number = |row: &Row| row.fields().any(text::is_number);
        let candidates = self.0.iter().filter(|row| columns::names_both_ends(row));
        candidates
            .filter(|row| !is_prose(row) && !has_number(row))
            .min_by_key(|row| (Reverse(known(row)), row.fields().len()))
    }

    /// The commonest number of fields. Titles come first, so the later rows win a tie.
    fn width(&self) -> usize {
        let widths = || self.data().map(|row| row.fields().len());
        widths().max_by_key(|&width| widths().filter(|&other| other == width).count()).unwrap_or(0)
    }

    fn layout(&self, notes: &mut Notes) -> Result<Layout<'_>, Fault> {
        let layout = match self.header() {
            Some(header) => {
                // A lone `#` is a comment's mark, unless it heads a column of row numbers.
                let mut below = self.data().filter(|row| row.line > header.line);
                let is_marked =
                    header.field(0) == "#" && below.all(|row| row.written < header.fields().len());
                self.check_first_header(header)?;
                let columns = Columns::named(header, usize::from(is_marked))?;
                Layout { columns, header: Some(header), first_line: header.line }
            }
            None => self.layout_by_order(notes)?,
        };
        let titles = self.data().take_while(|row| row.line < layout.first_line);
        if let Some(last) = titles.filter(|row| row.fields().len() > 1).last() {
            notes.push(format!("the text down to line {} was taken as a title", last.line));
        }
        Ok(layout)
    }

    /// Refuses a table above `header` that has another header, since it would pass for titles.
    fn check_first_header(&self, header: &Row) -> Result<(), Fault> {
        let above = Vec::from_iter(self.data().filter(|row| row.line < header.line));
        let starts_a_table = |[first, next]: &&[&Row; 2]| {
            first.fields().len() > 1
                && first.fields().all(columns::is_known)
                && columns::names_both_ends(first)
                && next.written == first.written
        };
        let Some([first, _]) = above.array_windows().find(starts_a_table) else { return Ok(()) };
        let cause =
            format!("this header differs from that on line {}; use one for all rows", first.line);
        Err(Fault::at(header.line, cause))
    }

    /// Whether `row` has two fields and another row uses one of them, as no title would.
    fn shares_a_node(&self, row: &Row) -> bool {
        let mut others = self.data().filter(|other| other.line != row.line);
        let is_shared = |id: &str| row.fields().any(|own| own == id);
        row.fields().len() == 2 && others.any(|other| other.fields().take(2).any(is_shared))
    }

    fn layout_by_order(&self, notes: &mut Notes) -> Result<Layout<'_>, Fault> {
        let width = self.width();
        let could_be_first =
            |row: &&Row| row.fields().len() == width || has_cost(row) || self.shares_a_node(row);
        let first = self.data().find(could_be_first);
        let first = first.ok_or_else(|| Fault::new("the table has no rows"))?;
        let unnamed = |cause: String| {
            let advice = "an edge table needs a header such as from,to,cost, and a grid may hold \
                          only 0 and 1";
            Err(Fault::at(first.line, format!("{cause}; {advice}")))
        };
        if !(2..=3).contains(&width) {
            return unnamed(format!("the table has {}", counted(width, "column")));
        }
        let width = if has_cost(first) { 3 } else { width };
        let is_header = match first.fields().len() {
            3 => !has_cost(first),
            _ => first.fields().any(columns::names_a_cost),
        };
        if is_header && !columns::names_a_cost(first.field(2)) {
            let names = listed(first.fields().map(quoted));
            return unnamed(format!("{names} is neither an edge nor a known header"));
        }
        let reason = if is_header { "no column is named from or to" } else { "there is no header" };
        let order = if width == 3 { "from, to and cost" } else { "from and to" };
        notes.push(format!("{reason}, so the columns were taken as {order}"));
        let columns = Columns::in_order(width, if is_header { first.field(2) } else { "" });
        Ok(Layout { columns, header: is_header.then_some(first), first_line: first.line })
    }
}

fn has_cost(row: &Row) -> bool {
    row.fields().len() == 3 && table::is_numeral(row.field(2))
}

struct Reader {
    columns: Columns,
    up: Up,
    numbers: Numbers,
    builder: Builder,
}

impl Reader {
    fn edge(&mut self, row: &Row) -> Result<(), Fault> {
        if row.fields().len() > self.columns.count {
            return Err(Fault::new(format!(
                "this row has {} fields, but the table has {} columns; put quotes around a name \
                 or number that holds the separator",
                row.fields().len(),
                self.columns.count
            )));
        }
        let ends = [self.end(row, 0)?, self.end(row, 1)?];
        let cost = match self.columns.cost {
            Some(measure) => (self.number(row, measure, "the cost")?)
                .map(|cost| checked_cost(cost, row.field(measure.column)))
                .transpose()?,
            None => None,
        };
        let direction =
            self.columns.direction.map(|(column, yes)| direction(row.field(column), yes));
        self.builder.connect(ends, cost, direction.unwrap_or(Ok(Direction::Forward))?)
    }

    fn end(&mut self, row: &Row, end: usize) -> Result<u32, Fault> {
        let id = row.field(self.columns.ends[end]);
        if id.is_empty() {
            let (which, fields) = (["from", "to"][end], listed(row.fields().map(quoted)));
            return Err(Fault::new(format!("the row {fields} has no node to go {which}")));
        }
        let mut coordinates = [None; 3];
        for (coordinate, measure) in coordinates.iter_mut().zip(self.columns.coordinates[end]) {
            if let Some(measure) = measure {
                *coordinate = self.number(row, measure, "the coordinate")?;
            }
        }
        self.builder.mention(id, point_of(coordinates, self.up)?)
    }

    fn number(&mut self, row: &Row, measure: Measure, what: &str) -> Result<Option<f64>, Fault> {
        match row.field(measure.column) {
            "" => Ok(None),
            word => Ok(Some(measure.in_metres(self.numbers.read(word, what, row.line)?))),
        }
    }
}

/// Reads a field of the direction column. An empty one is a no.
fn direction(word: &str, yes: Yes) -> Result<Direction, Fault> {
    // OpenStreetMap's way to say that a one-way street runs against its row.
    if word == "-1" && yes == Yes::OneWay {
        return Ok(Direction::Backward);
    }
    let answer = if word.is_empty() { Some(false) } else { yes_or_no(word) };
    match (plain(word).as_str(), answer, yes) {
        ("both" | "twoway" | "bidirectional" | "undirected" | "双向", ..) => Ok(Direction::Both),
        ("forward" | "oneway" | "directed" | "单向", ..) => Ok(Direction::Forward),
        ("backward" | "reverse", ..) => Ok(Direction::Backward),
        (_, Some(answer), Yes::TwoWay) => Ok(Direction::two_way_if(answer)),
        (_, Some(answer), Yes::OneWay) => Ok(Direction::two_way_if(!answer)),
        _ if word.is_empty() => Ok(Direction::Forward),
        _ => {
            let words = if yes == Yes::Nothing { "forward, backward or both" } else { "yes or no" };
            Err(Fault::new(format!("the direction {} is unknown; write {words}", quoted(word))))
        }
    }
}
