//! Text as people really save it: in any encoding, with any line ends, in either letter case.

mod json;
mod names;
mod number;

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub use json::strict_json;
pub(crate) use json::{is_json_list_of_objects, is_json_object};
pub(crate) use names::decode_names;
pub(crate) use number::{Coordinates, is_number, number, whole_number};

/// The text in `bytes`, without a byte order mark.
///
/// It reads UTF-8, and UTF-16 with or without a mark. Anything else is taken as Windows-1252,
/// which keeps the digits and keywords of every other legacy code page intact.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked(bytes), 0));
    let bytes = &bytes[mark..];
    match encoding.decode_without_bom_handling(bytes) {
        (_, true) if encoding == UTF_8 && mark == 0 => {
            WINDOWS_1252.decode_without_bom_handling(bytes).0
        }
        (text, _) => text,
    }
}

/// UTF-16 shows itself by the zero in every other byte of mostly Latin text.
fn unmarked(bytes: &[u8]) -> &'static Encoding {
    let (pairs, _) = bytes[..bytes.len().min(1024)].as_chunks::<2>();
    let mostly_zero = |side: usize| {
        2 * pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len()
    };
    match (mostly_zero(0), mostly_zero(1)) {
        (true, _) => UTF_16BE,
        (_, true) => UTF_16LE,
        _ => UTF_8,
    }
}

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
