//! Wavefront OBJ: positions, faces, and the names of objects, groups and materials.
//!
//! Texture coordinates and normals are never looked up, since Unity's exporters refer to ones that
//! they do not write.

use std::borrow::Cow;
use std::ops::Range;

use wayfold::limits::{MAX_TRIANGLES, MAX_VERTICES};

use super::{check_count, outline};
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;
use crate::scene::{Label, Scene};
use crate::stamp;
use crate::text::{self, Coordinates, Line};

/// Statements that add no surface.
const WITHOUT_SURFACE: [&str; 10] =
    ["vt", "vn", "vp", "vc", "s", "l", "p", "mtllib", "usemap", "maplib"];

/// Statements that end in a name, where `#` and `\` are ordinary characters.
const NAMING: [&str; 4] = ["o", "g", "usemtl", "mtllib"];

pub(crate) fn is_telling(line: &str) -> bool {
    let (keyword, rest) = text::first_word(line);
    matches!(keyword, "v" | "V")
        && rest.split_whitespace().take(3).filter(|word| text::is_number(bare(word))).count() == 3
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Scene, Fault> {
    let mut reader = Reader::default();
    let mut lines = text::lines(text);
    while let Some((number, line)) = lines.next() {
        if let Some(comment) = line.strip_prefix('#') {
            reader.scene.stamp = reader.scene.stamp.or_else(|| stamp::read(comment));
        } else if !text::is_comment(line) {
            reader.statement(&whole_statement(line, &mut lines), number)?;
        }
    }
    if let Some((first, count)) = reader.skipped.take() {
        notes.push(format!("skipped {} of unknown meaning, from {first}", counted(count, "line")));
    }
    if !text.ends_with(['\n', '\r']) {
        check_end(text, &reader, notes)?;
    }
    reader.finish()
}

/// Looks for signs that a file with no final line end has been cut off. The format has no surer one.
fn check_end(text: &str, reader: &Reader, notes: &mut Notes) -> Result<(), Fault> {
    let last_line = text.rsplit(['\n', '\r']).next().unwrap_or(text);
    let (keyword, corners) = text::first_word(last_line.trim());
    // Which of a corner's three numbers are given.
    let shape =
        |corner: &str| Vec::from_iter(corner.trim_end_matches('/').split('/').map(str::is_empty));
    let shapes = Vec::from_iter(corners.split_whitespace().map(shape));
    if let ([first, between @ .., last], Some(face)) = (&shapes[..], reader.faces.last())
        && keyword.eq_ignore_ascii_case("f")
        && !corners.contains('#')
        && last.len() < first.len()
        && first.starts_with(last)
        && between.iter().all(|shape| shape == first)
    {
        return Err(Fault::at(face.line, "the file is cut short, in the middle of a face"));
    }
    if reader.corners.iter().all(|&vertex| vertex as usize + 1 < reader.scene.vertices.len()) {
        notes.push(
            "the file may be cut short: its last line has no end, and no face uses its last vertex",
        );
    }
    Ok(())
}

/// The statement that starts with `line`, joined over continuations and without its comment.
fn whole_statement<'a>(line: &'a str, rest: &mut impl Iterator<Item = Line<'a>>) -> Cow<'a, str> {
    if is_one_of(text::first_word(line).0, &NAMING) {
        return Cow::Borrowed(line);
    }
    let code = |line: &'a str| line.split('#').next().unwrap_or(line).trim_end();
    let mut statement = Cow::Borrowed(code(line));
    while statement.ends_with('\\') {
        let joined = statement.to_mut();
        joined.pop();
        joined.push(' ');
        joined.push_str(rest.next().map_or("", |(_, line)| code(line)));
    }
    statement
}

fn is_one_of(keyword: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|known| known.eq_ignore_ascii_case(keyword))
}

/// Whether there are digits, and after the first character no letter but an exponent's.
fn is_mostly_numbers(statement: &str) -> bool {
    statement.contains(|c: char| c.is_ascii_digit())
        && !statement.chars().skip(1).any(|c| c.is_alphabetic() && !matches!(c, 'e' | 'E'))
}

/// `word` without the separator that some writers put after it.
fn bare(word: &str) -> &str {
    word.trim_end_matches([',', ';'])
}

#[derive(Default)]
struct Reader {
    scene: Scene,
    coordinates: Coordinates,
    /// Faces wait until the end, because they may come before their vertices.
    faces: Vec<Face>,
    /// The vertices of all faces, from 0.
    corners: Vec<u32>,
    object: Option<usize>,
    label: Label,
    /// Where the first unknown statement is, and how many there are.
    skipped: Option<(String, usize)>,
}

struct Face {
    corners: Range<usize>,
    line: usize,
    label: Label,
}

impl Reader {
    fn statement(&mut self, statement: &str, line: usize) -> Result<(), Fault> {
        let (keyword, rest) = text::first_word(statement);
        match keyword {
            "v" | "V" => self.vertex(rest, line)?,
            "f" | "F" => self.face(rest, line)?,
            "o" | "O" => {
                self.object = Some(self.scene.add_group(rest, None));
                self.label.group = self.object;
            }
            "g" | "G" => self.label.group = Some(self.scene.add_group(rest, self.object)),
            _ if keyword.eq_ignore_ascii_case("usemtl") => {
                self.label.material = Some(self.scene.materials.len());
                self.scene.materials.push(rest.to_owned());
            }
            _ if is_one_of(keyword, &WITHOUT_SURFACE) => {}
            _ => self.unknown(keyword, statement, line)?,
        }
        Ok(())
    }

    fn vertex(&mut self, values: &str, line: usize) -> Result<(), Fault> {
        let mut words = values.split_whitespace().map(bare);
        let miscounted = || {
            let cause = format!("a vertex needs three coordinates, but has {}", quoted(values));
            Fault::at(line, cause)
        };
        let mut point = [0.0; 3];
        for value in &mut point {
            *value = self.coordinates.read(words.next().ok_or_else(miscounted)?, line)?;
        }
        // A colour or a weight of 1 may follow. Anything else suggests a number split by a space.
        match (words.next(), words.count()) {
            (None, _) | (_, 2..) => {}
            (Some(weight), 0) if self.coordinates.read(weight, line) == Ok(1.0) => {}
            _ => return Err(miscounted()),
        }
        self.scene.vertices.push(point);
        check_count(self.scene.vertices.len() as u64, "vertices", MAX_VERTICES)
    }

    fn face(&mut self, corners: &str, line: usize) -> Result<(), Fault> {
        let start = self.corners.len();
        for word in corners.split_whitespace() {
            let position = bare(word).split('/').next().unwrap_or(word);
            let number = text::whole_number(position, "a vertex number", line)?;
            self.corners.push(self.vertex_index(number).map_err(|cause| Fault::at(line, cause))?);
        }
        let count = self.corners.len() - start;
        if !(3..=outline::MAX_CORNERS).contains(&count) {
            let (count, most) = (counted(count, "corner"), outline::MAX_CORNERS);
            return Err(Fault::at(line, format!("face has {count}, but needs from 3 to {most}")));
        }
        self.faces.push(Face { corners: start..self.corners.len(), line, label: self.label });
        let triangles = self.corners.len() - 2 * self.faces.len();
        check_count(triangles as u64, "triangles", MAX_TRIANGLES)
    }

    fn vertex_index(&self, number: i64) -> Result<u32, String> {
        let so_far = self.scene.vertices.len() as i64;
        let index = if number < 0 { so_far + number } else { number - 1 };
        u32::try_from(index).map_err(|_| match number {
            ..0 => format!("face uses vertex {number}, but only {so_far} come before it"),
            0 => "face uses vertex 0, but OBJ numbers vertices from 1".to_owned(),
            1.. => format!("face uses vertex {number}, past the limit of {MAX_VERTICES}"),
        })
    }

    /// Passes over titles and other programs' statements, but not over what may be a damaged vertex
    /// or face: losing a vertex would silently move every later one.
    fn unknown(&mut self, keyword: &str, statement: &str, line: usize) -> Result<(), Fault> {
        let in_title = self.scene.vertices.is_empty() && self.faces.is_empty();
        let is_word = keyword.chars().all(|c| c.is_alphabetic() || c == '_');
        let may_be_data = !in_title || keyword.starts_with(['v', 'V']);
        if statement.contains('\0') || may_be_data && !is_word && is_mostly_numbers(statement) {
            let cause =
                format!("expected a statement such as `v` or `f`, but found {}", quoted(statement));
            return Err(Fault::at(line, cause));
        }
        if !in_title {
            self.skipped
                .get_or_insert_with(|| (format!("{} on line {line}", quoted(statement)), 0))
                .1 += 1;
        }
        Ok(())
    }

    fn finish(self) -> Result<Scene, Fault> {
        let Self { mut scene, faces, corners, .. } = self;
        let count = scene.vertices.len();
        if faces.is_empty() {
            let cause =
                format!("the file has no triangles: it has {count} `v` lines and no `f` line");
            return Err(Fault::new(cause));
        }
        for face in faces {
            let corners = &corners[face.corners];
            if let Some(&missing) = corners.iter().find(|&&vertex| vertex as usize >= count) {
                let number = u64::from(missing) + 1;
                let cause = format!("face uses vertex {number}, but the file has {count}");
                return Err(Fault::at(face.line, cause));
            }
            outline::triangulate(corners, &scene.vertices, &mut scene.triangles);
            scene.label_new_triangles(face.label);
        }
        Ok(scene)
    }
}
