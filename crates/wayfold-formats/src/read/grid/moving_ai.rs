//! Moving AI's `.map`: a header with the size, then one character a cell.

use wayfold::Cells;

use super::check_size;
use crate::error::{Fault, counted, quoted};
use crate::notes::Notes;
use crate::text::{self, Line};

/// Swamp costs the same as ground in the benchmarks. An area of its own lets a query say otherwise.
const SWAMP_AREA: u8 = 1;

pub(crate) fn is_telling(line: &str) -> bool {
    let (word, rest) = text::first_word(line);
    word.eq_ignore_ascii_case("type") && rest.eq_ignore_ascii_case("octile")
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<Cells, Fault> {
    let mut lines = text::lines(text);
    let (columns, rows) = header(&mut lines)?;
    let mut terrain = Vec::new();
    for row in 0..rows {
        let line = lines.next().ok_or_else(|| {
            Fault::new(format!(
                "the file is cut short, after {row} of its {}",
                counted(rows, "row")
            ))
        })?;
        check_row(line, row, columns)?;
        terrain.extend(line.1.bytes().map(|letter| letter.to_ascii_uppercase()));
    }
    if let Some((number, _)) = lines.find(|(_, line)| !text::is_comment(line)) {
        return Err(Fault::at(number, format!("the height is {rows}, but more rows follow")));
    }
    let is_blocked = |letter: &u8| !matches!(letter, b'.' | b'G' | b'S');
    let mut cells = Cells::new(columns, terrain.iter().map(is_blocked).collect());
    if terrain.contains(&b'S') {
        notes.push(format!("swamp (S) is free, in area {SWAMP_AREA}"));
        let area = |&letter| if letter == b'S' { SWAMP_AREA } else { 0 };
        cells.areas = terrain.iter().map(area).collect();
    }
    if terrain.contains(&b'W') {
        notes.push("water (W) is blocked, since it cannot be entered from land");
    }
    Ok(cells)
}

/// The columns and rows, read up to and including the line `map`.
fn header<'a>(lines: &mut impl Iterator<Item = Line<'a>>) -> Result<(usize, usize), Fault> {
    let (mut width, mut height) = (None, None);
    for (number, line) in lines {
        let (word, rest) = text::first_word(line);
        match (word.to_ascii_lowercase().as_str(), width.zip(height)) {
            ("width", _) => width = Some(text::whole_number(rest, "the width", number)?),
            ("height", _) => height = Some(text::whole_number(rest, "the height", number)?),
            ("map", Some((width, height))) => {
                check_size(width, height)?;
                return Ok((width as usize, height as usize));
            }
            _ => {}
        }
    }
    Err(Fault::new("the header needs the lines `height N` and `width N`, and then `map`"))
}

fn check_row((number, line): Line, row: usize, columns: usize) -> Result<(), Fault> {
    let is_terrain =
        |c: char| matches!(c.to_ascii_uppercase(), '.' | 'G' | 'S' | '@' | 'O' | 'T' | 'W');
    let cause = match line.char_indices().find(|&(_, letter)| !is_terrain(letter)) {
        Some((column, letter)) => format!(
            ", column {} is {}, but terrain is one of . G S (free) or @ O T W (blocked)",
            column + 1,
            quoted(&letter.to_string())
        ),
        None if line.len() == columns => return Ok(()),
        None => format!(" has {}, but the width is {columns}", counted(line.len(), "cell")),
    };
    Err(Fault::at(number, format!("row {}{cause}", row + 1)))
}
