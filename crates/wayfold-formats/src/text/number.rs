//! Numbers as any locale writes them.

use std::str::FromStr;

use wayfold::limits::MAX_COORDINATE;

use crate::error::{Fault, quoted};

/// Reads the coordinates of one file, which may use a decimal point or a decimal comma.
///
/// It may not use both: `1,250` beside `0.5` could as well be a thousand and more.
#[derive(Default)]
pub(crate) struct Coordinates {
    /// The decimal mark, and the line on which it was first seen.
    mark: Option<(char, usize)>,
}

impl Coordinates {
    pub(crate) fn read(&mut self, word: &str, line: usize) -> Result<f64, Fault> {
        let value = self.number(word, "the coordinate", line)?;
        if value.abs() > MAX_COORDINATE {
            let cause = format!("is past the limit of {MAX_COORDINATE:e}");
            return Err(Fault::at(line, format!("the coordinate {} {cause}", quoted(word))));
        }
        Ok(value)
    }

    /// Reads a finite number of any size, which a message calls `what`.
    pub(crate) fn number(&mut self, word: &str, what: &str, line: usize) -> Result<f64, Fault> {
        let fault = |cause: &str| Fault::at(line, format!("{what} {} {cause}", quoted(word)));
        let value: f64 = parse(word).ok_or_else(|| fault("is not a number"))?;
        if !value.is_finite() {
            return Err(fault("is not a finite number"));
        }
        if let Some(mark) = word.chars().find(|c| matches!(c, '.' | ',')) {
            let (first, first_line) = *self.mark.get_or_insert((mark, line));
            if mark != first {
                return Err(fault(&format!(
                    "has '{mark}' where line {first_line} has '{first}'; use one decimal mark \
                     throughout, and no thousands separator"
                )));
            }
        }
        Ok(value)
    }
}

pub(crate) fn is_number(word: &str) -> bool {
    number(word).is_some()
}

/// A number on its own, with either decimal mark.
pub(crate) fn number(word: &str) -> Option<f64> {
    parse(word)
}

/// Reads a count or an index, which a message calls `what`.
pub(crate) fn whole_number<T: FromStr>(word: &str, what: &str, line: usize) -> Result<T, Fault> {
    parse(word)
        .ok_or_else(|| Fault::at(line, format!("expected {what}, but found {}", quoted(word))))
}

fn parse<T: FromStr>(word: &str) -> Option<T> {
    word.parse().ok().or_else(|| word.chars().filter_map(plain).collect::<String>().parse().ok())
}

/// The character that the invariant culture writes in place of `c`, if any.
fn plain(c: char) -> Option<char> {
    match c {
        // The comma, and the Arabic decimal separator.
        ',' | '\u{66b}' => Some('.'),
        // The minus sign of Swedish and Finnish, and the dash that editors put in its place.
        '\u{2212}' | '\u{2013}' => Some('-'),
        // The direction marks before a sign in Arabic, Hebrew and Persian.
        '\u{61c}' | '\u{200e}' | '\u{200f}' => None,
        _ => Some(c),
    }
}
