//! Every fixed tolerance, in metres unless it says otherwise.
//!
//! None of them decides what a search can see: that is left to exact orientation tests.

/// Heights this close are the same height, so polygons that agree to within it are coplanar.
/// Unity prints seven digits, which leaves this much noise a few hundred metres from the origin.
pub(crate) const LEVEL: f64 = 1e-4;

/// A route gets a point for a change of slope only if it would otherwise leave the surface by
/// this much. It is well above [`LEVEL`], so that noise in a flat floor makes no points.
pub(crate) const SURFACE: f64 = 1e-3;

/// A corner this close to the straight line between its neighbours is not a turn.
pub(crate) const STRAIGHT: f64 = 1e-6;

/// A triangle narrower than this in plan view has no area: its winding is rounding noise.
pub(crate) const SLIVER: f64 = 1e-6;

/// A floor at most this far above a point still counts as under it.
pub(crate) const UNDER_ABOVE: f64 = 0.5;

/// A floor at most this far to the side of a point still counts as under it.
pub(crate) const UNDER_ASIDE: f64 = 0.05;

/// An obstacle stands on a floor that is at most this far above its underside, however low it is.
/// Navmeshes float a little above the ground that they were baked from.
pub(crate) const FOOTING: f64 = 0.25;

/// Obstacles are at least this thick, so that a flat one blocks too.
pub(crate) const THINNEST: f64 = 1e-3;

/// Outlines this close touch, so no route slips between an obstacle and the wall that it is set
/// against. It is the noise of a 32-bit coordinate a hundred metres from the origin.
pub(crate) const FLUSH: f64 = 1e-5;

/// A line that strays this far into a wall only grazes it. Routes run along walls, and rounding
/// leaves their points on either side.
pub(crate) const GRAZE: f64 = 1e-5;

/// The steepest rise over run (63°) at which ground beside a point is taken for the same floor.
pub(crate) const SAME_FLOOR_SLOPE: f64 = 2.0;

/// How far short of straight, as a bearing (about radians), the index still takes a turn for taut.
/// Too much only costs time. Routes that tie to within rounding differ by under 1e-5.
pub(crate) const TAUT: f32 = 1e-3;

/// The relative difference below which two sums of the same lengths count as equal.
pub(crate) const TIE: f64 = 1e-13;

/// Routes on a navmesh whose lengths are this close tie, whatever their length. Searches that add up
/// a route from different ends must agree on that.
pub(crate) const TIE_LENGTH: f64 = 1e-9;
