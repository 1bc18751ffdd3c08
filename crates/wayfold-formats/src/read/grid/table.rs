//! Rows of 0 and 1 as delimited text, or as bare digits.

use wayfold::Cells;

use super::{Rows, ZERO_OR_ONE, bit};
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;
use crate::table::{self, Row, Table};
use crate::text;

/// How many rows are looked at to find the cells, and to tell a grid from a table of edges.
const SAMPLE: usize = 64;

/// An edge's ends and cost.
const EDGE_COLUMNS: usize = 3;

/// Whether `text` is a table of 0 and 1. A wide one that nearly is counts too, so that a stray value
/// is refused and does not turn the grid into a list of edges.
pub(crate) fn is_telling(text: &str) -> bool {
    let Ok(table) = table::rows(text) else { return false };
    let frame = Frame::of(&table);
    let (mut all, mut bits, mut widest) = (0, 0, 0);
    for row in rows(&table).skip(frame.titles).take(SAMPLE) {
        let cells = cells(&row, frame.margin);
        all += cells.len();
        bits += cells.iter().filter(|word| bit(word).is_some()).count();
        widest = widest.max(cells.len());
    }
    all > 0 && (bits == all || (widest > EDGE_COLUMNS && 4 * bits > 3 * all))
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cells, Fault> {
    let table = table::rows(text)?;
    let frame = Frame::of(&table);
    let mut blocked = Rows::default();
    for row in rows(&table).skip(frame.titles) {
        let margin = if frame.is_numbered { frame.margin } else { frame.margin.min(indent(&row)) };
        for word in cells(&row, margin) {
            let value = bit(word).ok_or_else(|| {
                let found = if word.is_empty() { "empty".to_owned() } else { quoted(word) };
                Fault::at(row.line, format!("{} is {found}, but {ZERO_OR_ONE}", blocked.place()))
            })?;
            blocked.values.push(value);
        }
        blocked.end_row().map_err(|fault| fault.on_line(row.line))?;
    }
    if frame.titles > 0 {
        notes.push(format!("skipped {} of titles above the cells", counted(frame.titles, "row")));
    }
    Ok(Cells::new(blocked.columns, blocked.values))
}

/// The rows that are neither comments nor Markdown fences.
fn rows(table: &Table) -> impl Iterator<Item = Row> {
    // A comment's mark stands alone, unlike that of a spreadsheet's `#N/A`.
    let is_aside = |word: &str| matches!(word, "#" | "//") || word.starts_with("```");
    table.iter().filter(move |row| !is_aside(text::first_word(row.field(0)).0))
}

/// What stands above the cells and to their left.
struct Frame {
    /// Rows of titles and headings.
    titles: usize,
    /// Columns before the first cell.
    margin: usize,
    /// Whether the margin holds row numbers. Otherwise it is empty.
    is_numbered: bool,
}

impl Frame {
    fn of(table: &Table) -> Self {
        let sample = Vec::from_iter(rows(table).take(SAMPLE));
        let width = sample.last().map_or(0, |row| row.fields().len());
        let titles = sample.iter().take_while(|row| is_title(row, width)).count();
        let (above, below) = sample.split_at(titles);
        // Data frames are saved with an empty corner, and a number before each row.
        let is_numbered = above.last().is_some_and(|heading| indent(heading) == 1)
            && counts_up(below.iter().map(|row| row.field(0)));
        let margin = if is_numbered { 1 } else { below.iter().map(indent).min().unwrap_or(0) };
        Self { titles, margin, is_numbered }
    }
}

/// Whether `row` is a title or a heading above rows of `width` fields. A row of cells with a slip
/// in it must not pass for one.
fn is_title(row: &Row, width: usize) -> bool {
    let words = cells(row, indent(row));
    let is_value = |word: &str| bit(word).is_some() || text::is_number(word);
    let values = words.iter().filter(|word| is_value(word)).count();
    let is_text = values == 0
        || (!is_value(words[0]) && row.fields().len() != width && 2 * values <= words.len());
    is_text || (words.len() > 2 && counts_up(words.into_iter()))
}

/// Whether `words` are 0, 1, 2 and so on, or the same from 1.
fn counts_up<'a>(words: impl Iterator<Item = &'a str>) -> bool {
    let mut numbers = words.map(|word| word.parse::<usize>().ok());
    let first = numbers.next().flatten().filter(|&first| first <= 1);
    first.is_some_and(|first| numbers.zip(first + 1..).all(|(number, next)| number == Some(next)))
}

/// The number of empty fields that `row` starts with.
fn indent(row: &Row) -> usize {
    row.fields().take_while(|field| field.is_empty()).count()
}

/// The fields after the margin, or the characters of a lone field such as `0010`.
fn cells(row: &Row, margin: usize) -> Vec<&str> {
    let fields = Vec::from_iter(row.fields().skip(margin));
    match fields[..] {
        [digits]
            if bit(digits).is_none() && 2 * digits.matches(['0', '1']).count() > digits.len() =>
        {
            digits.split_inclusive(|_| true).collect()
        }
        _ => fields,
    }
}
