//! The scene that three.js demos start from: a square of ground, and boxes that stand on it.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Map, Value};
use wayfold::Cells;

use super::check_size;
use super::value::{note_unread, number_in, shown};
use crate::error::{Fault, quoted};
use crate::notes::Notes;
use crate::read::json::{fault, plain_key};
use crate::text::strict_json;

/// The share of a cell that is put down to rounding: 0.3 / 0.1 is not quite 3, and less so after a
/// pass through 32-bit numbers.
const SLACK: f64 = 1e-5;

/// Keys by which a scene might turn a box. Their unit and sense are not known.
const TURNS: [&str; 7] = ["yaw", "rotation", "rotationY", "rot", "rotY", "ry", "angle"];

/// A square about the origin.
pub(crate) struct GroundAndBoxes {
    side: f64,
    pub(crate) cell_size: Option<f64>,
    /// Each box's extent in x and in z.
    boxes: Vec<[Range<f64>; 2]>,
}

pub(crate) fn is_telling(key: &str) -> bool {
    plain_key(key) == "groundsize"
}

pub(crate) fn read(text: &str, notes: &mut Notes) -> Result<GroundAndBoxes, Fault> {
    let mut file = Object(serde_json::from_slice(&strict_json(text)).map_err(fault)?);
    let side = file.required(&["groundSize"])?;
    if side <= 0.0 {
        return Err(Fault::new(format!("\"groundSize\" is {side}, but must be above 0")));
    }
    let cell_size = file.number(&["gridSize"])?;
    let Some(Value::Array(obstacles)) = file.take(&["obstacles"])? else {
        return Err(Fault::new("the JSON needs a list of \"obstacles\", which may be empty"));
    };
    let mut unread = BTreeSet::from_iter(file.into_keys());
    let boxes = (1..).zip(obstacles).map(|(number, obstacle)| {
        extents(obstacle, &mut unread).map_err(|fault| fault.within(format!("obstacle {number}")))
    });
    let boxes = boxes.collect::<Result<_, _>>()?;
    note_unread(&unread, notes);
    Ok(GroundAndBoxes { side, cell_size, boxes })
}

fn extents(obstacle: Value, unread: &mut BTreeSet<String>) -> Result<[Range<f64>; 2], Fault> {
    let Value::Object(keys) = obstacle else {
        return Err(Fault::new(format!("expected x, z, w and d, but found {}", shown(&obstacle))));
    };
    let mut obstacle = Object(keys);
    let mut extent = |axis, size_names: &[&str]| {
        let (middle, size) = (obstacle.required(&[axis])?, obstacle.required(size_names)?);
        if size < 0.0 {
            return Err(Fault::new(format!(
                "\"{}\" is {size}, but cannot be negative",
                size_names[0]
            )));
        }
        Ok(middle - size / 2.0..middle + size / 2.0)
    };
    let extents = [extent("x", &["w", "width"])?, extent("z", &["d", "depth"])?];
    for key in TURNS {
        if obstacle.take(&[key])?.is_some_and(|turn| !is_zero(&turn)) {
            return Err(Fault::new(format!(
                "\"{key}\" turns it, but these boxes lie along x and z; put a turned box in the \
                 world as an obstacle, or bake the scene"
            )));
        }
    }
    unread.extend(obstacle.into_keys());
    Ok(extents)
}

/// Whether an angle, or each of a list or an object of them, is 0.
fn is_zero(turn: &Value) -> bool {
    match turn {
        Value::Array(angles) => angles.iter().all(is_zero),
        Value::Object(angles) => angles.values().all(is_zero),
        _ => number_in(turn).is_none_or(|angle| angle == 0.0),
    }
}

/// A JSON object, whose keys are taken out as they are read.
struct Object(Map<String, Value>);

impl Object {
    fn take(&mut self, names: &[&str]) -> Result<Option<Value>, Fault> {
        let is_named = |key: &&String| names.iter().any(|name| plain_key(name) == plain_key(key));
        match &Vec::from_iter(self.0.keys().filter(is_named).cloned())[..] {
            [] => Ok(None),
            [key] => Ok(self.0.remove(key)),
            [first, second, ..] => {
                Err(Fault::new(format!("{} repeats {}; keep one", quoted(second), quoted(first))))
            }
        }
    }

    fn number(&mut self, names: &[&str]) -> Result<Option<f64>, Fault> {
        let Some(value) = self.take(names)? else { return Ok(None) };
        let refusal = || format!("\"{}\" is {}, but must be a number", names[0], shown(&value));
        number_in(&value).map(Some).ok_or_else(|| Fault::new(refusal()))
    }

    fn required(&mut self, names: &[&str]) -> Result<f64, Fault> {
        self.number(names)?.ok_or_else(|| Fault::new(format!("\"{}\" is missing", names[0])))
    }

    fn into_keys(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(key, _)| key)
    }
}

impl GroundAndBoxes {
    /// Cuts the ground into cells of a positive size, from its low corner.
    pub(crate) fn cells(&self, cell_size: f64, notes: &mut Notes) -> Result<Cells, Fault> {
        let exact = self.side / cell_size;
        let count = (exact + SLACK).floor();
        check_size(count as u64, count as u64)?;
        if exact - count > SLACK {
            notes.push(format!(
                "cells of {cell_size} do not divide the ground's {}, so a strip along its +x and +z \
                 edges is left out",
                self.side
            ));
        }
        let low = -self.side / 2.0;
        let overlapped = |extent: &Range<f64>| {
            let first = ((extent.start - low) / cell_size + SLACK).floor();
            let end = ((extent.end - low) / cell_size - SLACK).ceil();
            first.clamp(0.0, count) as usize..end.clamp(0.0, count) as usize
        };
        let boxes = self.boxes.iter().map(|extents| extents.each_ref().map(overlapped));
        let mut cells = Cells::new(count as usize, cover(count as usize, boxes));
        cells.cell_size = cell_size;
        cells.origin = [low, 0.0, low];
        Ok(cells)
    }
}

/// Which cells of a square lie in a box of columns and rows. It sweeps the rows once, so the time
/// does not depend on how large the boxes are.
fn cover(side: usize, boxes: impl Iterator<Item = [Range<usize>; 2]>) -> Vec<bool> {
    let mut changes = vec![Vec::new(); side + 1];
    for [columns, rows] in boxes.filter(|spans| !spans.iter().any(Range::is_empty)) {
        changes[rows.start].extend([(columns.start, 1), (columns.end, -1)]);
        changes[rows.end].extend([(columns.start, -1), (columns.end, 1)]);
    }
    // How many more boxes cover each column of the current row than the column before it.
    let mut steps = vec![0_i64; side + 1];
    let mut blocked = Vec::with_capacity(side * side);
    for row in &changes[..side] {
        row.iter().for_each(|&(column, change)| steps[column] += change);
        blocked.extend(steps[..side].iter().scan(0, |depth, step| {
            *depth += step;
            Some(*depth > 0)
        }));
    }
    blocked
}
