//! Markdown tables that also read well in a terminal, and the figures in them.

use std::fmt;

/// A table whose first column is text, and whose others are aligned right.
pub struct Table {
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        Self { rows: vec![headings.iter().map(|&heading| heading.to_owned()).collect()] }
    }

    /// Adds a row, which has a cell for each heading.
    pub fn row(&mut self, cells: impl Into<Vec<String>>) {
        self.rows.push(cells.into());
    }

    fn width(&self, column: usize) -> usize {
        self.rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widths: Vec<usize> = (0..self.rows[0].len()).map(|column| self.width(column)).collect();
        for (number, row) in self.rows.iter().enumerate() {
            write!(f, "| {:<1$} |", row[0], widths[0])?;
            for (cell, &width) in row.iter().zip(&widths).skip(1) {
                write!(f, " {cell:>width$} |")?;
            }
            if number == 0 {
                write!(f, "\n|{}|", "-".repeat(widths[0] + 2))?;
                widths[1..]
                    .iter()
                    .try_for_each(|width| write!(f, "{}:|", "-".repeat(width + 1)))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// A time, such as `1.25 ms`.
pub fn duration(seconds: f64) -> String {
    scaled(seconds * 1e9, &["ns", "µs", "ms", "s"])
}

/// A size in powers of a thousand, such as `79.0 MB`.
pub fn bytes(count: f64) -> String {
    scaled(count, &["B", "kB", "MB", "GB"])
}

/// A ratio, such as `9.50×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", three_digits(ratio))
}

/// A share of one, such as `22.0%`.
pub fn percent(share: f64) -> String {
    format!("{}%", three_digits(share * 100.0))
}

fn scaled(value: f64, units: &[&str]) -> String {
    match units {
        [_, larger @ ..] if value >= 999.5 && !larger.is_empty() => scaled(value / 1e3, larger),
        _ => format!("{} {}", three_digits(value), units[0]),
    }
}

fn three_digits(value: f64) -> String {
    let decimals = match value {
        0.0 | 99.95.. => 0,
        9.995.. => 1,
        _ => 2,
    };
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_have_three_digits_and_the_unit_that_fits() {
        assert_eq!(duration(0.001_254), "1.25 ms");
        assert_eq!(duration(0.000_999_9), "1.00 ms");
        assert_eq!(duration(4000.0), "4000 s");
        assert_eq!(bytes(79e6), "79.0 MB");
        assert_eq!(percent(0.0), "0%");
    }

    #[test]
    fn columns_line_up() {
        let mut table = Table::new(&["Engine", "Mean"]);
        table.row(["A".to_owned(), duration(2e-6)]);
        let lines = ["| Engine |    Mean |", "|--------|--------:|", "| A      | 2.00 µs |"];
        assert_eq!(table.to_string().lines().collect::<Vec<_>>(), lines);
    }
}
