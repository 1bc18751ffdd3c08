//! The places that a query names, and what messages call them.

use std::fmt;

use crate::{Error, Point, limits};

/// An end of a route, or a stop on it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Place {
    /// A position in the map's own axes. It is snapped onto the map.
    Point(Point),
    /// A node of a graph, by id.
    Node(String),
}

impl Place {
    #[inline]
    pub(crate) fn check(&self, role: Role) -> Result<(), Error> {
        let Self::Point(point) = self else { return Ok(()) };
        limits::coordinate_fault(point)
            .map_or(Ok(()), |fault| Err(Error::query(format!("{role} {fault}"))))
    }

    /// The point, on a `map` that has no named nodes.
    #[inline]
    pub(crate) fn point(&self, role: Role, map: &str) -> Result<Point, Error> {
        match self {
            Self::Point(point) => Ok(*point),
            Self::Node(id) => Err(Error::query(format!(
                "{role} is {id:?}, but {map} has no named nodes; give a point, as x, y, z"
            ))),
        }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Self {
        Self::Point(point)
    }
}

impl From<&Point> for Place {
    fn from(point: &Point) -> Self {
        Self::Point(*point)
    }
}

impl From<&str> for Place {
    fn from(id: &str) -> Self {
        Self::Node(id.to_owned())
    }
}

/// Which of a query's places is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Stop(usize),
    Goal,
    OtherGoal(usize),
    /// Of a link or a move.
    End,
    /// One of a list that is not a query's.
    Listed(&'static str, usize),
    /// What the sentence calls it.
    Named(&'static str),
}

impl Role {
    pub(crate) fn stop(self) -> Option<usize> {
        match self {
            Self::Stop(index) => Some(index),
            _ => None,
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Start => f.write_str("the start"),
            Self::Stop(index) => write!(f, "the stop via[{index}]"),
            Self::Goal => f.write_str("the goal"),
            Self::OtherGoal(index) => write!(f, "the goal other_goals[{index}]"),
            Self::End => f.write_str("the end"),
            Self::Named(name) => f.write_str(name),
            Self::Listed(list, index) => write!(f, "{list}[{index}]"),
        }
    }
}
