//! A level, as callers hand it in.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;
use wayfold::limits::MAX_COORDINATE;
use wayfold::{Piece, Pieces, Point, Triangles};

use crate::Error;

/// The id of the piece that has the triangles with no name.
const UNNAMED: &str = "scene";

/// Everything that an agent can stand on or bump into.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The triangles, with the area of the ground that each one makes. One faces the way of
    /// `(b - a) × (c - a)`, which tells a solid from a room and a floor from a ceiling.
    pub triangles: Triangles,
    /// For each triangle, whether it is never floor and cannot be stepped over; or empty.
    pub obstacle_only: Vec<bool>,
    /// For [`bake_editable`](crate::bake_editable): the id of the piece that each run of triangles is in,
    /// in order. An id may have several runs. All other triangles are the piece `scene`.
    pub pieces: Vec<(String, Range<usize>)>,
}

impl Level {
    /// A level in which any of `triangles` may be floor.
    pub fn new(triangles: Triangles) -> Self {
        Self { triangles, ..Self::default() }
    }

    pub(crate) fn validate(&self, scale: f64) -> Result<(), Error> {
        self.triangles.validate()?;
        let (flags, count) = (self.obstacle_only.len(), self.triangles.indices.len());
        if flags != 0 && flags != count {
            return Err(Error::invalid(format!(
                "there are {flags} obstacle flags for {count} triangles"
            )));
        }
        check_range(&self.triangles.vertices, scale)
    }

    /// Its pieces, in metres. It must be valid.
    pub(crate) fn to_pieces(&self, scale: f64) -> Result<Pieces, Error> {
        let (mut runs, mut next) = (BTreeMap::<&str, Vec<Range<usize>>>::new(), 0);
        let count = self.triangles.indices.len();
        for (id, run) in &self.pieces {
            if !(next <= run.start && run.start <= run.end && run.end <= count) {
                return Err(Error::invalid(format!(
                    "the piece {id:?} has the triangles {run:?}, which are not in order within {next}..{count}"
                )));
            }
            runs.entry(UNNAMED).or_default().push(next..run.start);
            runs.entry(id).or_default().push(run.clone());
            next = run.end;
        }
        runs.entry(UNNAMED).or_default().push(next..count);
        let mut pieces = Pieces::default();
        for (id, runs) in runs {
            let piece = self.piece(runs.into_iter().flatten(), scale);
            if !piece.indices.is_empty() {
                pieces.put(id, piece)?;
            }
        }
        Ok(pieces)
    }

    fn piece(&self, triangles: impl Iterator<Item = usize>, scale: f64) -> Piece {
        let (mut piece, mut numbers) = (Piece::default(), FxHashMap::default());
        for triangle in triangles {
            piece.indices.push(self.triangles.indices[triangle].map(|vertex| {
                *numbers.entry(vertex).or_insert_with(|| {
                    piece
                        .vertices
                        .push(self.triangles.vertices[vertex as usize].map(|at| at * scale));
                    piece.vertices.len() as u32 - 1
                })
            }));
            piece.areas.extend(self.triangles.areas.get(triangle));
            piece.obstacle_only.extend(self.obstacle_only.get(triangle));
        }
        piece
    }
}

pub(crate) fn check_range(vertices: &[Point], scale: f64) -> Result<(), Error> {
    let is_too_far = |value: &&f64| (*value * scale).abs() > MAX_COORDINATE / 2.0;
    match vertices.as_flattened().iter().find(is_too_far) {
        Some(value) => Err(Error::too_large(format!(
            "the coordinate {:e} is past the baker's limit of {:e}",
            value * scale,
            MAX_COORDINATE / 2.0
        ))),
        None => Ok(()),
    }
}
