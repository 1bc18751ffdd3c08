//! Makes strict JSON of what scripts and people write.

use std::borrow::Cow;
use std::ops::Range;

/// Whether `text` is a JSON object, perhaps after comments or in a Markdown fence.
pub(crate) fn is_json_object(text: &str) -> bool {
    past_comments(text).starts_with('{')
}

/// Whether `text` is a JSON list that starts with an object.
pub(crate) fn is_json_list_of_objects(text: &str) -> bool {
    past_comments(text).strip_prefix('[').is_some_and(is_json_object)
}

fn past_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(length) = comment_length(rest.as_bytes()) {
        rest = rest[length..].trim_start();
    }
    rest
}

/// `text` with spaces in place of comments, Markdown fences and trailing commas. All else keeps its
/// line and column, so messages still point at the right place.
pub fn strict_json(text: &str) -> Cow<'_, [u8]> {
    let bytes = text.as_bytes();
    let mut strict = Cow::Borrowed(bytes);
    let mut blank = |range: Range<usize>| {
        let bytes = strict.to_mut()[range].iter_mut();
        bytes.filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
    };
    let mut last_comma = None;
    let mut at = 0;
    while let Some(&byte) = bytes.get(at) {
        if let Some(length) = comment_length(&bytes[at..]) {
            blank(at..at + length);
            at += length;
            continue;
        }
        if let (b']' | b'}', Some(comma)) = (byte, last_comma) {
            blank(comma..comma + 1);
        }
        if !byte.is_ascii_whitespace() {
            last_comma = (byte == b',').then_some(at);
        }
        at += if byte == b'"' { string_length(&bytes[at..]) } else { 1 };
    }
    strict
}

/// The length of the comment or fence at the start of `bytes`, if there is one.
fn comment_length(bytes: &[u8]) -> Option<usize> {
    let end = match bytes {
        [b'/', b'*', rest @ ..] => rest.windows(2).position(|pair| pair == b"*/").map(|at| at + 4),
        [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => {
            bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'))
        }
        _ => return None,
    };
    Some(end.unwrap_or(bytes.len()))
}

/// The length of the string at the start of `bytes`, with its quotes.
fn string_length(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'"') {
        at += if byte == b'\\' { 2 } else { 1 };
    }
    at + 1
}
