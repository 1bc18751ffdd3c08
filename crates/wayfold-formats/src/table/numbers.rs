//! Numbers whose commas and points may be decimal marks or may group thousands.

use crate::error::{Fault, quoted};
use crate::text::{self, Coordinates};

/// What groups thousands and nothing else: spaces of several widths, and the Swiss apostrophe.
const SPACERS: [char; 6] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\'', '’'];

/// Reads the numbers of one file, which all have the same decimal mark.
#[derive(Default)]
pub(crate) struct Numbers {
    marks: Coordinates,
    /// The mark that is known to group thousands.
    grouping: Option<char>,
    /// Whether `1,250` is 1.25 when nothing else shows.
    trusts_comma: bool,
    /// Whether `1.250` is refused when nothing else shows.
    doubts_point: bool,
}

impl Numbers {
    /// A reader for `words`, in which one number such as `0,5` or `1.234,5` settles the others.
    pub(super) fn among(words: impl Iterator<Item = String>, separator: u8) -> Self {
        let (mut has_whole_number, mut has_spare_zero) = (false, false);
        let grouping = words
            .inspect(|word| {
                has_whole_number |= word.parse::<i16>().is_ok();
                has_spare_zero |= word.ends_with('0') && is_grouped(word, '.');
            })
            .find_map(|word| grouping_shown_by(&word));
        // Spreadsheets use semicolons exactly where the comma is the decimal mark. A program that
        // writes three decimals after a point writes them on every number.
        // They use tabs in every locale, so there it takes a zero that a decimal would not have.
        let has_semicolons = separator == b';';
        let doubts_point =
            has_whole_number && (has_semicolons || (separator == b'\t' && has_spare_zero));
        Self { grouping, trusts_comma: has_semicolons, doubts_point, ..Self::default() }
    }

    /// Reads a finite number, which a message calls `what`, as in "the cost".
    pub(crate) fn read(&mut self, word: &str, what: &str, line: usize) -> Result<f64, Fault> {
        let doubts = [(',', !self.trusts_comma), ('.', self.doubts_point)];
        let is_doubtful = |&(mark, doubt): &(char, bool)| doubt && is_grouped(word, mark);
        if self.grouping.is_none() && doubts.iter().any(is_doubtful) {
            let (shown, whole) = (quoted(word), word.replace(['.', ','], ""));
            let cause = format!(
                "{what} {shown} could be a decimal number or {whole}; write it with more or fewer \
                 than three decimals, or without a thousands separator"
            );
            return Err(Fault::at(line, cause));
        }
        match SPACERS.into_iter().chain(self.grouping).find(|&mark| is_grouped(word, mark)) {
            Some(mark) => self.marks.number(&word.replace(mark, ""), what, line),
            None => self.marks.number(word, what, line),
        }
    }
}

/// Whether `word` is a number in some locale, perhaps with its thousands grouped.
pub(crate) fn is_numeral(word: &str) -> bool {
    text::is_number(word)
        || SPACERS.into_iter().chain(['.', ',']).any(|mark| is_grouped(word, mark))
}

/// Which of the point and the comma is not the decimal mark, if `word` can be read only one way.
fn grouping_shown_by(word: &str) -> Option<char> {
    let last = word.chars().rfind(|c| matches!(c, '.' | ','))?;
    match (is_grouped(word, last), word.matches(last).count()) {
        (true, 1) => None,
        (true, _) => Some(last),
        (false, _) => Some(if last == '.' { ',' } else { '.' }),
    }
}

/// Whether `mark` stands in `word` just where it would if it grouped thousands.
fn is_grouped(word: &str, mark: char) -> bool {
    let Some((first, rest)) = word.trim_start_matches(['-', '+']).split_once(mark) else {
        return false;
    };
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let (groups, fraction) =
        rest.split_once(|c| c != mark && matches!(c, '.' | ',')).unwrap_or((rest, ""));
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && is_digits(first)
        && is_digits(fraction)
        && groups.split(mark).all(|group| group.len() == 3 && is_digits(group))
}
