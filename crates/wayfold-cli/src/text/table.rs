//! Rows in aligned columns.

use std::ops::Range;

/// The rows, indented. The first `numeric` columns are set to the right, and the rest to the left.
pub fn table<const N: usize>(
    numeric: usize,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    aligned(0..numeric, rows)
}

/// A [`table`] whose `numeric` columns need not come first.
pub fn aligned<const N: usize>(
    numeric: Range<usize>,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
            if numeric.contains(&column) {
                format!("  {cell:>width$}")
            } else {
                format!("  {cell:width$}")
            }
        });
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A [`table`] under a row of column names.
pub fn headed<const N: usize>(
    names: [&str; N],
    numeric: usize,
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    table(numeric, std::iter::once(names.map(String::from)).chain(rows))
}
