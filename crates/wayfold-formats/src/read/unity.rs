//! Unity's triangulation as text, in the locale of whoever exported it.
//!
//! ```text
//! x: 1,5,y: -1,23E-05,z: 3
//! …
//!
//! indices:0,1,2,
//! areas:0,
//! ```
//!
//! A comma can be both the decimal mark and the separator, so a vertex is split at its labels.

use std::iter::once;
use std::str::FromStr;

use wayfold::{Point, Triangles};

use crate::error::{Fault, counted, quoted};
use crate::text::{self, Coordinates, Line};

pub(crate) fn is_telling(line: &str) -> bool {
    labelled(line, "x").is_some() || labelled(line, "indices").is_some()
}

pub(crate) fn read(text: &str) -> Result<Triangles, Fault> {
    let mut lines = text::lines(text)
        .filter(|(_, line)| !text::is_comment(line))
        .skip_while(|(_, line)| is_title(line));

    let mut coordinates = Coordinates::default();
    let mut vertices = Vec::new();
    let first_indices = read_until(&mut lines, "indices", |(number, line)| {
        vertex(line, number, &mut coordinates).map(|point| vertices.push(point))
    })?;

    let mut indices = Vec::new();
    let first_areas =
        read_until(&mut once(first_indices).chain(&mut lines), "areas", |(number, line)| {
            read_indices(line, number, vertices.len(), &mut indices)
        })?;

    let mut triangles = Triangles::new(vertices, in_threes(&indices, first_indices.0)?);
    triangles.areas = once(first_areas)
        .chain(lines)
        .flat_map(|(number, line)| list(line, "an area from 0 to 255", number))
        .collect::<Result<_, _>>()?;
    check_area_count(&triangles, first_areas.0)?;
    Ok(triangles)
}

/// A damaged first vertex must not pass for a title, or all the others would move up by one.
fn is_title(line: &str) -> bool {
    !is_telling(line) && !line.contains("z:") && !line.contains("Z:")
}

/// Hands lines to `read` up to the one that starts with `label`, and returns the rest of that one.
fn read_until<'a>(
    lines: &mut impl Iterator<Item = Line<'a>>,
    label: &str,
    mut read: impl FnMut(Line<'a>) -> Result<(), Fault>,
) -> Result<Line<'a>, Fault> {
    let mut last = 1;
    for (number, line) in lines {
        if let Some(rest) = labelled(line, label) {
            return Ok((number, rest));
        }
        read((number, line))?;
        last = number;
    }
    Err(Fault::at(last, format!("the file is cut short: it ends here, before the `{label}:` line")))
}

fn vertex(line: &str, number: usize, coordinates: &mut Coordinates) -> Result<Point, Fault> {
    let split = || {
        let (x, rest) = split_at_label(labelled(line, "x")?, 'y')?;
        let (y, z) = split_at_label(rest, 'z')?;
        Some([x, y, z])
    };
    let words = split().ok_or_else(|| {
        let expected = "a vertex such as `x: 1.5,y: 0,z: 3`, or the `indices:` line";
        Fault::at(number, format!("expected {expected}, but found {}", quoted(line)))
    })?;
    let mut point = [0.0; 3];
    for (value, word) in point.iter_mut().zip(words) {
        let word = word.trim_start().trim_end_matches(is_separator);
        // The slash is the decimal mark of Persian on Windows.
        *value = if word.contains('/') {
            coordinates.read(&word.replace('/', ","), number)?
        } else {
            coordinates.read(word, number)?
        };
    }
    Ok(point)
}

fn read_indices(
    line: &str,
    number: usize,
    vertex_count: usize,
    indices: &mut Vec<u32>,
) -> Result<(), Fault> {
    for index in list::<u32>(line, "a vertex number", number) {
        let index = index?;
        if index as usize >= vertex_count {
            let triangle = indices.len() / 3;
            let cause = format!(
                "triangle {triangle} uses vertex {index}, but the file has {vertex_count}, \
                 numbered from 0"
            );
            return Err(Fault::at(number, cause));
        }
        indices.push(index);
    }
    Ok(())
}

fn in_threes(indices: &[u32], line: usize) -> Result<Vec<[u32; 3]>, Fault> {
    match indices.as_chunks() {
        (triangles, []) => Ok(triangles.to_vec()),
        _ => Err(Fault::at(line, format!("{} indices do not make whole triangles", indices.len()))),
    }
}

fn check_area_count(triangles: &Triangles, line: usize) -> Result<(), Fault> {
    let (areas, count) = (triangles.areas.len(), triangles.indices.len());
    if areas == count {
        return Ok(());
    }
    let advice = if areas < count { "the file may be cut short" } else { "give one a triangle" };
    let (areas, count) = (counted(areas, "area"), counted(count, "triangle"));
    Err(Fault::at(line, format!("`areas:` lists {areas} for {count}; {advice}")))
}

fn list<T: FromStr>(
    line: &str,
    what: &str,
    number: usize,
) -> impl Iterator<Item = Result<T, Fault>> {
    let words = line.split(is_separator).filter(|word| !word.is_empty());
    words.map(move |word| text::whole_number(word, what, number))
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';') || c.is_whitespace()
}

/// What follows `label:` at the start of `text`.
fn labelled<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    text::after(text, label)?.trim_start().strip_prefix(':')
}

/// The text before and after the label of `axis`.
fn split_at_label(text: &str, axis: char) -> Option<(&str, &str)> {
    let (before, after) = text.split_once(':')?;
    Some((before.trim_end().strip_suffix([axis, axis.to_ascii_uppercase()])?, after))
}
