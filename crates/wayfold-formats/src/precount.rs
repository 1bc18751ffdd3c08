//! Refuses a huge text file that is past a limit, without the seconds and gigabytes of loading it.
//! An OBJ of 21 million triangles (784 MB) is refused in 0.4 s of processor time and 29 MB; its
//! reader alone takes 8.8 s and 2.6 GB.
//!
//! The file passes through one small buffer, in which things are counted and not parsed. A count can
//! only fall short. What it misses, such as a file in UTF-16, the reader refuses when it gets there.

use std::io::Read;
use std::path::Path;

use memchr::memmem;
use wayfold::limits::{MAX_CELLS, MAX_EDGES, MAX_TRIANGLES, MAX_VERTICES};

use crate::error::Fault;
use crate::notes::Notes;
use crate::read::graph::edge_table;
use crate::read::{Input, grid};
use crate::wrong_file::wrong_file_kind;
use crate::{Format, LoadOptions, detect, text};

/// A smaller file is quickly loaded.
const SMALLEST: u64 = 50_000_000;
/// The format is told from the first piece.
const PIECE: usize = 1 << 19;

type Limit = (&'static str, usize);
const TRIANGLES: Limit = ("triangles", MAX_TRIANGLES);
const VERTICES: Limit = ("vertices", MAX_VERTICES);
const CELLS: Limit = ("cells", MAX_CELLS);
const EDGES: Limit = ("edges", MAX_EDGES);

enum Mark {
    /// The numbers between two texts, so many to an item.
    Listed {
        start: Option<&'static str>,
        end: Option<u8>,
        each: u64,
    },
    LineStart([u8; 2]),
    Text(&'static str),
    /// A line that starts with a letter or a digit, and has `each` items. The first piece may have
    /// titles, so its items come counted, as `above`.
    Row {
        each: u64,
        above: u64,
        is_head: bool,
    },
    ObjTriangle,
}

struct Tally {
    limit: Limit,
    mark: Mark,
    marks: u64,
}

/// `length` is that of all of `content`.
pub(crate) fn check(
    name: &Path,
    length: u64,
    content: impl Read,
    options: &LoadOptions,
) -> Result<(), Fault> {
    if length < SMALLEST {
        return Ok(());
    }
    take(name, content, options, PIECE, |tally| match tally.limit {
        (what, most) if tally.items() > most as u64 => {
            Err(Fault::too_large(format!("the file is past the limit of {most} {what}")))
        }
        _ => Ok(()),
    })
}

/// Shows each tally to `watch` whenever it may have grown.
fn take(
    name: &Path,
    mut content: impl Read,
    options: &LoadOptions,
    piece: usize,
    mut watch: impl FnMut(&Tally) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (mut buffer, mut chosen) = (Vec::with_capacity(2 * piece), None);
    loop {
        // The reader proper will report a failure.
        let is_last =
            content.by_ref().take(piece as u64).read_to_end(&mut buffer).unwrap_or(0) == 0;
        // A piece ends before a separator, so that no mark is cut in two.
        let separator = [b'\n', b','].into_iter().find_map(|it| {
            memchr::memrchr(it, &buffer).filter(|&at| at > 0 && at + piece >= buffer.len())
        });
        let end = separator.filter(|_| !is_last).unwrap_or(buffer.len());
        let tallies = match &mut chosen {
            Some(tallies) => tallies,
            None => chosen.insert(tallies_for(&Input::new(name, &buffer[..end], None, options)?)?),
        };
        for tally in tallies.iter_mut() {
            tally.add(&buffer[..end]);
            watch(tally)?;
        }
        if is_last || tallies.is_empty() {
            return Ok(());
        }
        buffer.drain(..end);
    }
}

fn tallies_for(head: &Input) -> Result<Vec<Tally>, Fault> {
    let list = |start, end, each| Mark::Listed { start: Some(start), end: Some(end), each };
    let rows = |each: usize, above: usize| Mark::Row {
        each: each as u64,
        above: above as u64,
        is_head: true,
    };
    // The piece may end inside a character, so a fault in its text is left to the reader.
    let text = head.text().unwrap_or_default();
    let marks = match detect::format_of(head) {
        _ if text::is_json_object(text) || text::is_json_list_of_objects(text) => {
            let indices = ["\"indices\"", "\"triangles\"", "\"pathTriangles\""];
            (indices.into_iter().map(|key| (TRIANGLES, list(key, b'"', 3))))
                .chain([(CELLS, list("\"cells\"", b'"', 1))])
                .chain(["\"to\":", "\"end\":", "\"target\":"].map(|key| (EDGES, Mark::Text(key))))
                .collect()
        }
        Ok(Format::JsonGrid) => vec![(CELLS, list("[", b'"', 1))],
        Ok(Format::Obj) => {
            vec![(TRIANGLES, Mark::ObjTriangle), (VERTICES, Mark::LineStart(*b"v "))]
        }
        Ok(Format::UnityText) => {
            vec![(TRIANGLES, list("indices:", b':', 3)), (VERTICES, Mark::LineStart(*b"x:"))]
        }
        Ok(Format::CsvGrid) => {
            let top = grid::table::read(text, &mut Notes::default());
            Vec::from_iter(top.map(|top| (CELLS, rows(top.columns, top.blocked.len()))))
        }
        Ok(Format::EdgeTable) => {
            let top = if head.bytes.contains(&b'"') { 0 } else { row_starts(head.bytes) };
            vec![(EDGES, rows(1, (top as usize).saturating_sub(edge_table::OPENING_ROWS)))]
        }
        Err(fault)
            if detect::is_binary(head)
                || wrong_file_kind(head.bytes).or(wrong_file_kind(text.as_bytes())).is_some() =>
        {
            return Err(fault);
        }
        _ => Vec::new(),
    };
    Ok(marks.into_iter().map(|(limit, mark)| Tally { limit, mark, marks: 0 }).collect())
}

impl Tally {
    fn items(&self) -> u64 {
        match self.mark {
            Mark::Listed { each, .. } => self.marks / each,
            Mark::Row { each, above, .. } => above + self.marks * each,
            _ => self.marks,
        }
    }

    fn add(&mut self, mut bytes: &[u8]) {
        self.marks += match &mut self.mark {
            Mark::Listed { start, end, .. } => {
                if let Some(text) = *start {
                    let Some(at) = memmem::find(bytes, text.as_bytes()) else { return };
                    (*start, bytes) = (None, &bytes[at + text.len()..]);
                }
                let Some(last) = *end else { return };
                if let Some(at) = memchr::memchr(last, bytes) {
                    (*end, bytes) = (None, &bytes[..at]);
                }
                pairs(bytes, |a, b| ((a == b',') | (a == b'[') | (a <= b' ')) & b.is_ascii_digit())
            }
            Mark::LineStart([first, second]) => {
                triples(bytes, |a, b, c| (a == b'\n') & (b == *first) & (c == *second))
            }
            Mark::Text(text) => memmem::find_iter(bytes, text).count() as u64,
            // A field in quotes may have several lines.
            Mark::Row { is_head, .. } if *is_head || memchr::memchr(b'"', bytes).is_some() => {
                *is_head = false;
                0
            }
            Mark::Row { .. } => row_starts(bytes),
            Mark::ObjTriangle => obj_triangles(bytes),
        };
    }
}

fn row_starts(bytes: &[u8]) -> u64 {
    pairs(bytes, |a, b| (a == b'\n') & b.is_ascii_alphanumeric())
}

/// A face has two triangles fewer than corners. Those are counted only in a piece that is all faces.
fn obj_triangles(bytes: &[u8]) -> u64 {
    let lines = pairs(bytes, |a, _| a == b'\n');
    let faces = triples(bytes, |a, b, c| (a == b'\n') & (b == b'f') & (c == b' '));
    if faces < lines || !bytes.starts_with(b"\n") || memchr::memchr(b'#', bytes).is_some() {
        return faces;
    }
    let corners = pairs(bytes, |a, b| (a == b' ') & (b.is_ascii_digit() | (b == b'-')));
    corners.saturating_sub(2 * faces)
}

fn pairs(bytes: &[u8], test: impl Fn(u8, u8) -> bool) -> u64 {
    let last = bytes.last_chunk().is_some_and(|&[a, b]| test(a, b));
    triples(bytes, |a, b, _| test(a, b)) + u64::from(last)
}

/// How many runs of three bytes pass `test`. Sums of one byte let the compiler test many at once.
fn triples(bytes: &[u8], test: impl Fn(u8, u8, u8) -> bool) -> u64 {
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

    fn most(text: &str, limit: Limit) -> u64 {
        let mut most = 0;
        let watch = |tally: &Tally| {
            most = most.max(if tally.limit == limit { tally.items() } else { 0 });
            Ok(())
        };
        take("map".as_ref(), text.as_bytes(), &LoadOptions::default(), 100, watch).unwrap();
        most
    }

    #[test]
    fn counts_are_close_and_never_too_high() {
        let many = |part: &str| part.repeat(1000);
        let unity = format!("{}indices:{}\nareas:0,0", many("x: 0,y: 0,z: 0\n"), many("0,11,2,"));
        let cases = [
            (format!("v 0 0 0\n{}", many("f 1/1 2/2 3/3 -1\r\n")), TRIANGLES, 2000),
            (format!("v 0 0 0\n{}", many("vn 0 1 0\nf 1 2 3 # 5 6\n")), TRIANGLES, 1000),
            (format!("# title\n{}", many("v 0 0 0\nvt 0 0\n")), VERTICES, 1000),
            (unity.clone(), TRIANGLES, 1000),
            (unity, VERTICES, 1000),
            (
                format!(r#"{{"indices": [{}], "areas": [0, 0, 0]}}"#, many("[0, 1.0, 2e0],")),
                TRIANGLES,
                1000,
            ),
            (format!(r#"{{"cells": [{}], "areas": [[0, 0]]}}"#, many("[0,1],\n")), CELLS, 2000),
            (format!("[{}]", many("[0,1],")), CELLS, 2000),
            (format!("[{}]", many(r#"{"begin": "end", "end": "to"},"#)), EDGES, 1000),
            (format!("Plan\nHall\n{}", many("0;1;0;0\n\n# note\n")), CELLS, 4000),
            (format!("from,to\n{}", many("aa,bb\n,\n")), EDGES, 1000),
        ];
        for (text, limit, count) in cases {
            let found = most(&text, limit);
            assert!((count - 20..=count).contains(&found), "{found} in {}", &text[..40]);
        }
        assert_eq!(most(&format!("from,to\n{}", many("aa,\"b\nb\"\n")), EDGES), 0);
    }

    #[test]
    fn endless_content_is_refused() {
        let refusal = |start: &str, byte| {
            let content = start.as_bytes().chain(std::io::repeat(byte));
            check("map".as_ref(), SMALLEST, content, &LoadOptions::default())
                .unwrap_err()
                .in_file("map")
                .to_string()
        };
        assert!(refusal("", 0).contains("unknown binary format"));
        assert!(refusal("; FBX 7.4", b' ').contains("an FBX file"));
    }
}
