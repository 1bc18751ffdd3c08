//! What a link can say of the way between its ends.

/// How an agent takes a [`Link`](crate::Link), so that a game can play the animation.
///
/// An agent whose `climb` is less than that of a baked map takes no link that has a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkKind {
    /// Down from a ledge.
    Drop,
    /// Across a gap.
    Jump,
}

impl LinkKind {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Drop => "drop",
            Self::Jump => "jump",
        }
    }
}

/// Room for an agent in the flight of a [`Link`](crate::Link), in metres.
///
/// An agent that is wider than the map's own starts further back and lands further on, each by the
/// difference in radius.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clearance {
    /// The greatest radius that it is for.
    pub radius: f64,
    /// The greatest height that it is for.
    pub height: f64,
    /// The whole agent must keep between these distances from the link's centre line. They rise from the
    /// first point of each of its [segments](crate::Link::segments) to the second.
    pub between: [f64; 2],
}

impl Clearance {
    /// Room for agents up to this radius and height, `between` two sides.
    pub fn new(radius: f64, height: f64, between: [f64; 2]) -> Self {
        Self { radius, height, between }
    }

    pub(crate) fn fault(&self) -> Option<String> {
        let Self { radius, height, between: [first, second] } = *self;
        [
            ("a clearance's radius", radius),
            ("a clearance's height", height),
            ("the distance between a clearance's sides", second - first),
        ]
        .into_iter()
        .find_map(|(name, value)| crate::limits::distance_fault(name, value))
    }
}
