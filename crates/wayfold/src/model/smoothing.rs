//! The styles of curve that a query can ask for.

use crate::Error;
use crate::limits::check_settings;

/// How a route becomes a curve.
///
/// The curve comes as points at which it turns by about 5° at most, but for [`Path::pivots`](crate::Path::pivots). It
/// passes through the stops and never leaves the walkable surface or the asked radius: where it
/// would, it tightens or swings wide. A grid's route is first straightened, between its true ends.
///
/// ```
/// # use wayfold::*;
/// # let world = World::new(Map::from_cells(&Cells::new(9, vec![false; 81]))?);
/// let mut query = Query::new([1.5, 0.0, 1.5], [7.5, 0.0, 7.5]);
/// query.via.push([7.5, 0.0, 1.5].into());
/// query.smooth = Some(Smoothing::default());
/// assert!(Searcher::new().find_path(&world, &query)?.path().unwrap().points.len() > 10);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Smoothing {
    /// Straight lines joined by arcs.
    #[non_exhaustive]
    Rounded {
        /// The radius of the arcs where there is room, in metres.
        turn_radius: f64,
        /// Graphs: how far the curve may be from the lanes, in metres.
        lane_offset: f64,
    },
    /// A spline through the route's corners.
    #[non_exhaustive]
    CatmullRom {
        /// As that of three.js's `CatmullRomCurve3`: 0 is straight, and 0.5 is usual.
        tension: f64,
        /// Graphs: how far the curve may be from the lanes, in metres.
        lane_offset: f64,
    },
}

/// Rounded, with the usual settings.
impl Default for Smoothing {
    fn default() -> Self {
        Self::Rounded { turn_radius: Self::TURN_RADIUS, lane_offset: Self::LANE_OFFSET }
    }
}

impl Smoothing {
    /// The usual `turn_radius`.
    pub const TURN_RADIUS: f64 = 1.0;
    /// The usual `lane_offset`.
    pub const LANE_OFFSET: f64 = 0.5;

    /// A [`Rounded`](Self::Rounded) curve.
    pub fn rounded(turn_radius: f64, lane_offset: f64) -> Self {
        Self::Rounded { turn_radius, lane_offset }
    }

    /// A [`CatmullRom`](Self::CatmullRom) curve.
    pub fn catmull_rom(tension: f64, lane_offset: f64) -> Self {
        Self::CatmullRom { tension, lane_offset }
    }

    pub(crate) fn check(self) -> Result<(), Error> {
        let own = match self {
            Self::Rounded { turn_radius, .. } => ("turn_radius", turn_radius),
            Self::CatmullRom { tension, .. } => ("tension", tension),
        };
        check_settings(&[own, ("lane_offset", self.lane_offset())])
    }

    pub(crate) fn lane_offset(self) -> f64 {
        let (Self::Rounded { lane_offset, .. } | Self::CatmullRom { lane_offset, .. }) = self;
        lane_offset
    }
}
