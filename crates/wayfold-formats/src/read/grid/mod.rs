//! The readers of grids, and the limits that they share.

pub(crate) mod ground;
pub(crate) mod image;
pub(crate) mod json;
pub(crate) mod moving_ai;
pub(crate) mod ros;
pub(crate) mod table;
mod value;

use wayfold::Cells;
use wayfold::limits::{MAX_CELLS, MAX_GRID_SIDE};

use crate::error::{Fault, counted};

/// What a grid's file holds. The kinds differ in what they leave for the load options to say.
pub(crate) enum Layout {
    /// Rows of cells, which may be of any size and lie in either plane.
    Rows(Cells),
    /// The same, from a picture, whose scale is seldom the default.
    Pixels(Cells),
    /// A robot's map, whose scale and axes are given.
    Surveyed(Cells),
    /// Boxes on the ground, not yet cut into cells.
    GroundAndBoxes(ground::GroundAndBoxes),
}

/// Refuses a size that no grid can have, before memory is set aside for it.
fn check_size(columns: u64, rows: u64) -> Result<(), Fault> {
    let cause = |what: &str| format!("a grid of {columns} by {rows} {what}");
    let past = |limit: String| Fault::too_large(cause(&format!("is past the limit of {limit}")));
    if columns == 0 || rows == 0 {
        Err(Fault::new(cause("has no cells")))
    } else if columns.max(rows) > MAX_GRID_SIDE as u64 {
        Err(past(format!("{MAX_GRID_SIDE} cells a side")))
    } else if columns * rows > MAX_CELLS as u64 {
        Err(past(format!("{MAX_CELLS} cells")))
    } else {
        Ok(())
    }
}

/// Rows of one length, gathered a value at a time.
#[derive(Default)]
struct Rows<T> {
    values: Vec<T>,
    columns: usize,
    /// The rows that have ended.
    count: usize,
}

impl<T> Rows<T> {
    /// Where the next value goes, counted from 1 as in a spreadsheet.
    fn place(&self) -> String {
        format!("row {}, column {}", self.count + 1, self.row_length() + 1)
    }

    fn row_length(&self) -> usize {
        self.values.len() - self.count * self.columns
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        let length = self.row_length();
        self.count += 1;
        if self.count == 1 {
            self.columns = length;
        }
        if length != self.columns {
            let (row, cells) = (self.count, counted(length, "cell"));
            return Err(Fault::new(format!(
                "row {row} has {cells}, but row 1 has {}",
                self.columns
            )));
        }
        check_size(self.columns as u64, self.count as u64)
    }
}

/// How a message ends that refuses a cell's value.
const ZERO_OR_ONE: &str = "a cell is 0 (free) or 1 (blocked)";

/// Whether the cell written as `word` is blocked, if it is 0 or 1 in any usual spelling.
fn bit(word: &str) -> Option<bool> {
    match word.as_bytes() {
        b"0" => Some(false),
        b"1" => Some(true),
        // `0001` is rather four cells than one.
        [_, b'0'..=b'9', ..] => None,
        _ if word.eq_ignore_ascii_case("false") => Some(false),
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ => crate::text::number(word)
            .filter(|&value| value == 0.0 || value == 1.0)
            .map(|value| value == 1.0),
    }
}
