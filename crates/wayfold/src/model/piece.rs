//! The parts of a scene that a map can be baked again from.

use std::fmt;
use std::sync::Arc;

use crate::base::codec::{Reader, Writer};
use crate::base::hash;
use crate::base::registry::{Entry, Registry};
use crate::limits::{self, MAX_PIECES, MAX_TRIANGLES, MAX_VERTICES};
use crate::{Error, Point};

/// Part of a scene, in metres and the map's own axes. Unlike an obstacle, it can add floor.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// The corners of its triangles.
    pub vertices: Vec<Point>,
    /// Three vertices for each triangle, anticlockwise as seen from outside.
    pub indices: Vec<[u32; 3]>,
    /// For each triangle, the area of the floor that it makes; or empty, for area 0.
    pub areas: Vec<u8>,
    /// For each triangle, whether it is never floor and cannot be stepped over; or empty.
    pub obstacle_only: Vec<bool>,
}

/// The pieces of a level, by id. Clones are cheap, and so is finding how two of them differ.
#[derive(Clone, Default)]
pub struct Pieces {
    by_id: Registry<Arc<Piece>>,
    triangles: usize,
}

impl Piece {
    /// A piece in which any triangle may be floor.
    pub fn new(vertices: Vec<Point>, indices: Vec<[u32; 3]>) -> Self {
        Self { vertices, indices, ..Self::default() }
    }

    /// What is wrong with it, as the end of a sentence.
    fn fault(&self) -> Option<String> {
        let (count, vertices) = (self.indices.len(), self.vertices.len());
        if count == 0 {
            return Some("has no triangles".to_owned());
        }
        let lists = [("areas", self.areas.len()), ("obstacle flags", self.obstacle_only.len())];
        if let Some((what, given)) = lists.into_iter().find(|it| it.1 != 0 && it.1 != count) {
            return Some(format!("has {given} {what} for {count} triangles"));
        }
        let corners = self.indices.as_flattened();
        if let Some(at) = corners.iter().position(|&vertex| vertex as usize >= vertices) {
            let (vertex, triangle) = (corners[at], at / 3);
            return Some(format!(
                "uses vertex {vertex} in triangle {triangle}, but has {vertices}, numbered from 0"
            ));
        }
        limits::coordinate_fault(self.vertices.as_flattened())
    }

    /// A list that says nothing is left out, so that equal pieces have equal bytes.
    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(&self.vertices, |out, &vertex| out.f64s(vertex));
        out.list(&self.indices, |out, &corners| out.u32s(corners));
        let has_areas = self.areas.iter().any(|&area| area != 0);
        out.list(if has_areas { &self.areas[..] } else { &[] }, |out, &area| out.u8(area));
        let flags = if self.obstacle_only.contains(&true) { &self.obstacle_only[..] } else { &[] };
        out.list(flags, |out, &flag| out.u8(flag.into()));
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
        Ok(Self {
            vertices: input.list(24, Reader::coordinates)?,
            indices: input.list(12, Reader::u32s)?,
            areas: input.list(1, Reader::u8)?,
            obstacle_only: input.list(1, |input| Ok(input.u8()? != 0))?,
        })
    }
}

impl Pieces {
    /// Adds the piece with this id, in place of any that had it.
    ///
    /// # Errors
    /// If the id or the piece is malformed, or the level would be past a limit.
    pub fn put(&mut self, id: &str, piece: impl Into<Arc<Piece>>) -> Result<(), Error> {
        let piece = piece.into();
        limits::check_id("a piece", id)?;
        if let Some(fault) = piece.fault() {
            return Err(Error::edit(format!("the piece {id:?} {fault}")));
        }
        let old = self.by_id.get(id);
        let triangles =
            self.triangles - old.map_or(0, |it| it.value.indices.len()) + piece.indices.len();
        limits::check_count("pieces", self.len() + usize::from(old.is_none()), MAX_PIECES)?;
        limits::check_count("triangles", triangles, MAX_TRIANGLES)?;
        limits::check_count("vertices", piece.vertices.len(), MAX_VERTICES)?;
        let hash = hash::of_entry(id, |out| piece.write(out));
        if old.is_none_or(|old| old.hash != hash) {
            self.by_id.put(Entry { id: id.into(), hash, value: piece });
            self.triangles = triangles;
        }
        Ok(())
    }

    /// Takes away the piece with this id.
    ///
    /// # Errors
    /// If there is none.
    pub fn remove(&mut self, id: &str) -> Result<(), Error> {
        let missing = || Error::edit(format!("there is no piece {id:?} to remove"));
        self.triangles -= self.get(id).ok_or_else(missing)?.indices.len();
        self.by_id.remove(id);
        Ok(())
    }

    /// Carries out `edit` if it puts or removes a piece.
    #[cfg(feature = "navmesh")]
    pub(crate) fn take(&mut self, edit: &crate::Edit) -> Result<(), Error> {
        match edit {
            crate::Edit::PutPiece(id, piece) => self.put(id, piece.clone()),
            crate::Edit::RemovePiece(id) => self.remove(id),
            _ => Ok(()),
        }
    }

    /// The piece with this id.
    pub fn get(&self, id: &str) -> Option<&Arc<Piece>> {
        self.by_id.get(id).map(|entry| &entry.value)
    }

    /// Every piece, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Arc<Piece>)> {
        self.by_id.sorted().into_iter().map(|entry| (&*entry.id, &entry.value))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many triangles they have.
    pub fn triangles(&self) -> usize {
        self.triangles
    }

    /// The ids of those that `newer` lacks, and of those that it adds. One that differs is in both.
    pub fn changes_to<'a>(&'a self, newer: &'a Self) -> [Vec<&'a str>; 2] {
        let changes = self.by_id.changes_to(&newer.by_id);
        [changes.removed, changes.added].map(|list| list.into_iter().map(|it| &*it.id).collect())
    }

    pub(crate) fn hash(&self) -> u64 {
        self.by_id.sum_of_hashes()
    }

    pub(crate) fn write(&self, out: &mut Writer) {
        out.list(self.iter(), |out, (id, piece)| {
            out.text(id);
            piece.write(out);
        });
    }

    pub(crate) fn read(input: &mut Reader) -> Result<Self, Error> {
        let mut pieces = Self::default();
        input.list(21, |input| {
            let (id, piece) = (input.text()?, Piece::read(input)?);
            pieces.put(&id, piece).map_err(Error::damaged)
        })?;
        Ok(pieces)
    }
}

/// By a hash of 64 bits, in constant time.
impl PartialEq for Pieces {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for Pieces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = f.debug_struct("Pieces");
        pieces.field("len", &self.len()).field("triangles", &self.triangles).finish()
    }
}
