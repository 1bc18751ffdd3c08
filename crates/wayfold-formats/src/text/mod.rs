//! Text as people really save it: with any line ends, in either letter case.

mod decode;
mod json;
mod number;

pub use decode::decode_unicode;
pub(crate) use decode::{decode_text, encoding_named};
pub use json::strict_json;
pub(crate) use json::{is_json_list_of_objects, is_json_object};
pub(crate) use number::{Coordinates, is_number, number, whole_number};

/// A line's number, from 1, and its text.
pub(crate) type Line<'a> = (usize, &'a str);

/// The lines that are not blank, trimmed.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_padding))).filter(|line| !line.1.is_empty())
}

/// Joined files carry a byte order mark in the middle, and DOS tools end a file with Ctrl-Z.
pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{1a}')
}

/// What follows `prefix`, in either letter case, at the start of `text`.
pub(crate) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// The first word of a trimmed line, and the rest.
pub(crate) fn first_word(line: &str) -> (&str, &str) {
    line.split_once(char::is_whitespace)
        .map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//")
}
