//! Where to get to: a place, or anywhere in a region.

use super::query::Role;
use super::{bytes, solid};
use crate::base::hash;
use crate::geometry::Prism;
use crate::{Error, Place, Point, Shape, Up, limits};

/// One of the places that would do, such as an exit.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Goal {
    /// A point or a node.
    At(Place),
    /// Anywhere on the floor that a box, a cylinder or a polygon stands on, or hangs over within the agent's
    /// height. On a graph, any node there.
    Within(Shape),
}

impl From<Place> for Goal {
    fn from(place: Place) -> Self {
        Self::At(place)
    }
}

impl From<Point> for Goal {
    fn from(point: Point) -> Self {
        Self::At(point.into())
    }
}

impl From<Shape> for Goal {
    fn from(shape: Shape) -> Self {
        Self::Within(shape)
    }
}

impl Goal {
    /// The solid of a region that has been [checked](check), for an agent of `height`.
    pub(crate) fn prism(&self, up: Up, height: f64) -> Option<Prism> {
        let Self::Within(shape) = self else { return None };
        solid::prism(shape, up, height).ok().flatten()
    }
}

/// `check_place` refuses a place that the map cannot have.
pub(crate) fn check(
    goals: &[Goal],
    mut check_place: impl FnMut(Role, &Place) -> Result<(), Error>,
) -> Result<(), Error> {
    if goals.is_empty() {
        return Err(Error::query("goals is empty, but needs a place or a region"));
    }
    limits::check_count("goals", goals.len(), limits::MAX_STOPS)?;
    goals.iter().enumerate().try_for_each(|(at, goal)| {
        let role = Role::Listed("goals", at);
        match goal {
            Goal::At(place) => place.check(role).and_then(|()| check_place(role, place)),
            Goal::Within(shape) => match solid::prism(shape, Up::Y, 0.0) {
                Ok(Some(_)) => Ok(()),
                Ok(None) => Err(Error::query(format!("{role} is no box, cylinder or polygon"))),
                Err(fault) => Err(Error::query(format!("{role} {fault}"))),
            },
        }
    })
}

/// The same for equal lists.
pub(crate) fn key(goals: &[Goal]) -> u64 {
    hash::of_entry("", |out| {
        out.list(goals, |out, goal| match goal {
            Goal::At(Place::Point(point)) => out.f64s(point.map(|it| it + 0.0)),
            Goal::At(Place::Node(id)) => out.text(id),
            Goal::Within(shape) => bytes::write_obstacle(&shape.clone().into(), out),
        });
    })
}
