//! A level, as callers hand it in.

use wayfold::Triangles;
use wayfold::limits::MAX_COORDINATE;

use crate::Error;

/// Everything that an agent can stand on or bump into.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Level {
    /// The triangles, with the area of the ground that each one makes. One faces the way of
    /// `(b - a) × (c - a)`, which tells a solid from a room and a floor from a ceiling.
    pub triangles: Triangles,
    /// For each triangle, whether it is never floor and cannot be stepped over; or empty.
    pub obstacle_only: Vec<bool>,
}

impl Level {
    /// A level in which any of `triangles` may be floor.
    pub fn new(triangles: Triangles) -> Self {
        Self { triangles, obstacle_only: Vec::new() }
    }

    pub(crate) fn validate(&self, scale: f64) -> Result<(), Error> {
        self.triangles.validate()?;
        let (flags, count) = (self.obstacle_only.len(), self.triangles.indices.len());
        if flags != 0 && flags != count {
            return Err(Error::invalid(format!(
                "there are {flags} obstacle flags for {count} triangles"
            )));
        }
        let is_too_far = |value: &&f64| (*value * scale).abs() > MAX_COORDINATE / 2.0;
        match self.triangles.vertices.as_flattened().iter().find(is_too_far) {
            Some(value) => Err(Error::too_large(format!(
                "the coordinate {:e} is past the baker's limit of {:e}",
                value * scale,
                MAX_COORDINATE / 2.0
            ))),
            None => Ok(()),
        }
    }
}
