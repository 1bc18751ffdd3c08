//! Refuses a huge text file that is past a limit, without the seconds and gigabytes of parsing it.
//!
//! Each count is one pass over the bytes, and can only fall short. What it misses, such as a file in
//! UTF-16, the reader refuses when it gets there.

use memchr::memmem;
use wayfold::limits::{MAX_CELLS, MAX_EDGES, MAX_TRIANGLES, MAX_VERTICES};

use crate::error::Fault;
use crate::read::{Input, check_count, grid};
use crate::{Format, detect, text};

/// A smaller file is quickly parsed.
const SMALLEST: usize = 50_000_000;
/// The format is told from this many bytes.
const HEAD: usize = 1 << 20;

#[derive(Debug, Default, PartialEq)]
struct Census {
    triangles: u64,
    vertices: u64,
    cells: u64,
    edges: u64,
}

pub(crate) fn check(input: &Input) -> Result<(), Fault> {
    if input.bytes.len() < SMALLEST {
        return Ok(());
    }
    let Census { triangles, vertices, cells, edges } = take(input, HEAD);
    check_count(triangles, "triangles", MAX_TRIANGLES)?;
    check_count(vertices, "vertices", MAX_VERTICES)?;
    check_count(cells, "cells", MAX_CELLS)?;
    check_count(edges, "edges", MAX_EDGES)
}

fn take(input: &Input, head_length: usize) -> Census {
    let (bytes, mut census) = (input.bytes, Census::default());
    let cut = memchr::memrchr(b'\n', &bytes[..head_length]).unwrap_or(head_length);
    let (head, rest) = (Input::new(input.name, &bytes[..cut], None), &bytes[cut..]);
    let listed = |key: &str| numbers(span(bytes, key, "\""));
    if text::is_json_object(head.text()) {
        let keys = ["\"indices\"", "\"triangles\"", "\"pathTriangles\""];
        census.triangles = keys.into_iter().map(listed).max().unwrap_or(0) / 3;
        census.cells = listed("\"cells\"");
        return census;
    }
    match detect::format_of(&head) {
        Ok(Format::JsonGrid) => census.cells = listed("["),
        Ok(Format::Obj) => {
            census.triangles = obj_triangles(bytes);
            census.vertices = lines_starting(bytes, *b"v ");
        }
        Ok(Format::UnityText) => {
            census.triangles = numbers(span(bytes, "indices:", ":")) / 3;
            census.vertices = lines_starting(bytes, *b"x:");
        }
        Ok(Format::CsvGrid) => {
            if let Ok(top) = grid::table::read(head.text(), &mut Vec::new()) {
                let rows = count(rest, |a, b, _| (a == b'\n') & b.is_ascii_digit());
                census.cells = top.blocked.len() as u64 + rows * top.columns as u64;
            }
        }
        // A field in quotes may have several lines.
        Ok(Format::EdgeTable) if memchr::memchr(b'"', rest).is_none() => {
            census.edges = count(rest, |a, b, _| (a == b'\n') & b.is_ascii_alphanumeric());
        }
        _ => {}
    }
    census
}

fn obj_triangles(bytes: &[u8]) -> u64 {
    let faces = lines_starting(bytes, *b"f ");
    if faces > MAX_TRIANGLES as u64 {
        return faces;
    }
    let corners = |start: usize| {
        let line = &bytes[start + 2..];
        let line = &line[..memchr::memchr2(b'\n', b'#', line).unwrap_or(line.len())];
        line.windows(2).filter(|it| it[0] == b' ' && matches!(it[1], b'-' | b'1'..=b'9')).count()
    };
    memmem::find_iter(bytes, "\nf ").map(|start| corners(start).saturating_sub(2) as u64).sum()
}

/// What lies between the first `start` and the next `end`.
fn span<'a>(bytes: &'a [u8], start: &str, end: &str) -> &'a [u8] {
    let rest =
        memmem::find(bytes, start.as_bytes()).map_or(&[][..], |at| &bytes[at + start.len()..]);
    &rest[..memmem::find(rest, end.as_bytes()).unwrap_or(rest.len())]
}

fn numbers(bytes: &[u8]) -> u64 {
    count(bytes, |a, b, _| ((a == b',') | (a == b'[') | (a <= b' ')) & b.is_ascii_digit())
}

fn lines_starting(bytes: &[u8], [first, second]: [u8; 2]) -> u64 {
    count(bytes, |a, b, c| (a == b'\n') & (b == first) & (c == second))
}

/// How many runs of three bytes pass `test`. Sums of one byte let the compiler test many at once.
fn count(bytes: &[u8], test: impl Fn(u8, u8, u8) -> bool) -> u64 {
    let from = |start: usize| bytes.get(start..).unwrap_or_default().chunks(192);
    let passes = |((a, b), c): ((&[u8], &[u8]), &[u8])| {
        let runs = a.iter().zip(b).zip(c);
        runs.fold(0_u8, |sum, ((&a, &b), &c)| sum.wrapping_add(test(a, b, c).into()))
    };
    from(0).zip(from(1)).zip(from(2)).map(passes).map(u64::from).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_close_and_never_too_high() {
        let many = |part: &str| part.repeat(1000);
        let cases = [
            (format!("v 0 0 0\n{}", many("vn 0 1 0\nf 1/1 2/2 3/3 -1 # 5 6\r\n")), [2000, 0, 0, 0]),
            (format!("# title\n{}", many("v 0 0 0\n")), [0, 1000, 0, 0]),
            (
                format!("{}indices:{}\nareas:0,0", many("\nx: 0,y: 0,z: 0"), many(" 0,11,2,")),
                [1000, 1000, 0, 0],
            ),
            (
                format!(r#"{{"indices": [{}], "areas": [0, 0]}}"#, many("[0, 1.0, 2e0],")),
                [1000, 0, 0, 0],
            ),
            (format!(r#"{{"cells": [{}], "areas": [[0, 0]]}}"#, many("[0,1],\n")), [0, 0, 2000, 0]),
            (format!("[{}]", many("[0,1],")), [0, 0, 2000, 0]),
            (format!("Hall\n{}", many("0;1;0;0\n\n# note\n")), [0, 0, 4000, 0]),
            (format!("from,to\n{}", many("aa,bb\n,\n")), [0, 0, 0, 988]),
            (format!("from,to\n{}", many("aa,\"b\nb\"\n")), [0; 4]),
        ];
        for (text, [triangles, vertices, cells, edges]) in cases {
            let census = take(&Input::new("map".as_ref(), text.as_bytes(), None), 102);
            assert_eq!(census, Census { triangles, vertices, cells, edges }, "{}", &text[..40]);
        }
    }
}
