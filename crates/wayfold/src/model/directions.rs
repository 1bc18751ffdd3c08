//! A route's walking time and its steps, as data and in English.

use std::f64::consts::PI;
use std::fmt;

use crate::limits::MAX_COORDINATE;
use crate::{Error, LinkKind, LinkLeg};

/// In metres a second, of people and of agents that are given none.
pub(crate) const WALKING_SPEED: f64 = 1.5;
/// In metres, likewise.
pub(crate) const BODY_RADIUS: f64 = 0.3;

/// How a route is to be told to a person. See [`Query::directions`](crate::Query::directions).
///
/// ```
/// # use wayfold::*;
/// # let world = World::new(Map::from_cells(&Cells::new(20, vec![false; 400]))?);
/// let mut query = Query::new([1.5, 0.0, 9.5], [13.5, 0.0, 6.5]);
/// query.via.push([13.5, 0.0, 9.5].into());
/// query.directions = Some(DirectionsOptions::default());
/// let route = Searcher::new().find_path(&world, &query)?;
/// let told = route.path().unwrap().directions.as_ref().unwrap();
/// let words = Vec::from_iter(told.steps.iter().map(Direction::to_string));
/// assert_eq!(words, ["go 12 m", "call at stop 0", "turn left", "go 3 m", "arrive"]);
/// assert_eq!(told.time, 10.0);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DirectionsOptions {
    /// Metres a second. The default is an agent's, 1.5.
    pub speed: f64,
    /// Whether the map's axes are left-handed, as Unity's are. That swaps left and right. By default the
    /// [map says](crate::Map::is_left_handed).
    pub left_handed: Option<bool>,
}

impl Default for DirectionsOptions {
    fn default() -> Self {
        Self { speed: WALKING_SPEED, left_handed: None }
    }
}

impl DirectionsOptions {
    pub(crate) fn check(self) -> Result<(), Error> {
        let (speed, least) = (self.speed, 1.0 / MAX_COORDINATE);
        if (least..=MAX_COORDINATE).contains(&speed) {
            return Ok(());
        }
        Err(Error::query(format!(
            "the speed of directions is {speed}, but must be from {least:e} to {MAX_COORDINATE:e}"
        )))
    }
}

/// A route as a person is told it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Directions {
    /// The seconds that a lone walker takes, with the speeds of areas and the durations of links.
    pub time: f64,
    /// In turn. The last is to arrive. Their lengths and times add up to the route's.
    pub steps: Vec<Direction>,
}

/// One step of [`Directions`]. Its `Display` is an English phrase, such as `turn left`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Direction {
    /// What to do.
    pub manoeuvre: Manoeuvre,
    /// The index of the point of the path at which it begins.
    pub point: usize,
    /// The metres of the path that it covers, in 3D.
    pub length: f64,
    /// The seconds that it takes.
    pub time: f64,
}

/// What to do in a [`Direction`]. A `rise` is in metres, and negative on the way down. `storeys` is 0 for less than one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Manoeuvre {
    /// Go straight on.
    Walk,
    /// Turn by this many radians: to the left, or to the right if it is negative.
    Turn(f64),
    /// Take stairs, or a slope that is too steep for a ramp.
    #[non_exhaustive]
    Stairs {
        /// How far up.
        rise: f64,
        /// How many floors that is.
        storeys: u32,
    },
    /// Take a ramp.
    #[non_exhaustive]
    Ramp {
        /// How far up.
        rise: f64,
        /// How many floors that is.
        storeys: u32,
    },
    /// Take a link.
    #[non_exhaustive]
    Link {
        /// Its id.
        id: String,
        /// Its kind, if it has one.
        kind: Option<LinkKind>,
        /// How far up.
        rise: f64,
        /// How many floors that is.
        storeys: u32,
    },
    /// The stop with this index in `via` is here.
    Stop(usize),
    /// The route ends here.
    Arrive,
}

impl Manoeuvre {
    /// The kind as front ends spell it, such as `stairs`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Turn(_) => "turn",
            Self::Stairs { .. } => "stairs",
            Self::Ramp { .. } => "ramp",
            Self::Link { .. } => "link",
            Self::Stop(_) => "stop",
            Self::Arrive => "arrive",
        }
    }

    /// The rise and the storeys, if it has those.
    pub fn climb(&self) -> Option<(f64, u32)> {
        match *self {
            Self::Stairs { rise, storeys }
            | Self::Ramp { rise, storeys }
            | Self::Link { rise, storeys, .. } => Some((rise, storeys)),
            _ => None,
        }
    }

    /// With no rise yet.
    pub(crate) fn link(leg: &LinkLeg) -> Self {
        Self::Link { id: leg.id.clone(), kind: leg.kind, rise: 0.0, storeys: 0 }
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rise, storeys) = self.manoeuvre.climb().unwrap_or_default();
        let way = if rise > 0.0 { "up" } else { "down" };
        match &self.manoeuvre {
            Manoeuvre::Walk => write!(f, "go {} m", self.length.round().max(1.0)),
            Manoeuvre::Turn(angle) => {
                let side = if *angle > 0.0 { "left" } else { "right" };
                match angle.abs() / PI {
                    ..0.25 => write!(f, "bear {side}"),
                    ..0.7 => write!(f, "turn {side}"),
                    ..0.9 => write!(f, "turn sharp {side}"),
                    _ => write!(f, "turn round"),
                }
            }
            Manoeuvre::Stairs { .. } => write!(f, "take the stairs {way}"),
            Manoeuvre::Ramp { .. } => write!(f, "take the ramp {way}"),
            // A bake makes up the ids of these.
            Manoeuvre::Link { kind: Some(LinkKind::Drop), .. } => write!(f, "jump down"),
            Manoeuvre::Link { kind: Some(LinkKind::Jump), .. } => write!(f, "jump across"),
            Manoeuvre::Link { id, .. } if storeys > 0 => write!(f, "take the link {id:?} {way}"),
            Manoeuvre::Link { id, .. } => write!(f, "take the link {id:?}"),
            Manoeuvre::Stop(stop) => write!(f, "call at stop {stop}"),
            Manoeuvre::Arrive => write!(f, "arrive"),
        }?;
        match storeys {
            0 => Ok(()),
            1 => write!(f, " one storey"),
            _ => write!(f, " {storeys} storeys"),
        }
    }
}
