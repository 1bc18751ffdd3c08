//! Finds what separates the fields of a table, by a vote among its first lines.

use crate::text;

/// In the order in which they win a tie. The comma is late, since it is also a decimal mark.
const SEPARATORS: [u8; 5] = *b"\t;|, ";

const VOTING_LINES: usize = 64;

pub(super) fn of(text: &str) -> u8 {
    if let Some(separator) = stated(text.trim_start()) {
        return separator;
    }
    let mut votes = [0; SEPARATORS.len()];
    let lines = text::lines(text).map(|(_, line)| line).filter(|line| !line.starts_with("# "));
    // A later line counts for more, because titles come first.
    for (weight, line) in (1..=VOTING_LINES).zip(lines) {
        for (votes, is_there) in votes.iter_mut().zip(separators_in(line)) {
            *votes += weight * usize::from(is_there);
        }
    }
    let ranked = SEPARATORS.into_iter().zip(votes).rev();
    ranked.max_by_key(|&(_, votes)| votes).map_or(b',', |(separator, _)| separator)
}

/// The separator that Excel's line `sep=;` names, if `text` starts with such a line.
pub(super) fn stated(text: &str) -> Option<u8> {
    match text::after(text.trim_start_matches('"'), "sep=")?.as_bytes() {
        [separator] | [separator, b'\r' | b'\n' | b'"', ..] => {
            Some(*separator).filter(|byte| byte.is_ascii_punctuation() || b" \t".contains(byte))
        }
        _ => None,
    }
}

/// Which of the [`SEPARATORS`] could be at work in `line`.
fn separators_in(line: &str) -> [bool; SEPARATORS.len()] {
    let unquoted = Vec::from_iter(line.split('"').step_by(2)).join("_");
    // A tab after another separator only lines the columns up.
    let line = unquoted.replace(",\t", ", ").replace(";\t", "; ");
    let [tab, semicolon, bar, space] = ['\t', ';', '|', ' '].map(|mark| line.contains(mark));
    let is_plain = !(tab || semicolon || bar);
    let is_decimal = |word: &str| !word.ends_with(',') && text::is_number(word);
    let mut with_comma = line.split(['\t', ';', '|', ' ']).filter(|word| word.contains(','));
    let comma = with_comma.any(|word| (is_plain && !space) || !is_decimal(word));
    [tab, semicolon, bar, comma, space && is_plain && !comma]
}
