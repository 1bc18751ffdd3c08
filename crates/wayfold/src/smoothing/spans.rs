//! A curve through knots, fitted span by span.
//!
//! At a corner with room inside it, the curve cuts the corner on an arc. Otherwise it passes through
//! the corner, heading midway between the two lines, and so swings wide. Each span between two such
//! poses is checked, and tightened at the nearer end until it fits. An end that cannot be tightened
//! further gives up its heading. With both given up, the span is the route's own line, which fits.

use super::curves::{self, End};
use super::knots::Knot;
use super::room::Room;
use crate::Smoothing;
use crate::contract::SurfacePoint;
use crate::geometry::{Profile, Spot, Vec2};

/// A turn is tightened by halves, down to this share of what was asked for.
const TIGHTEST: f64 = 1.0 / 32.0;
/// A turn of more radians than this (170°) doubles back, which a lane has no room for.
const REVERSAL: f64 = 2.967;

/// How the curve gets past one knot.
struct Passage {
    enters: End,
    /// The arc that cuts the corner, if one does.
    arc: Vec<Vec2>,
    leaves: End,
}

/// Adds the curve to `profile`, which ends at the first knot, and each stop's index to `stops`.
pub(super) fn draw(
    room: &mut Room,
    run: &[(Spot, usize)],
    knots: &[Knot],
    style: Smoothing,
    profile: &mut Profile,
    stops: &mut Vec<usize>,
) {
    // On a navmesh the route's own heights say which floor it is on between the knots.
    let (spots, places): (Vec<Spot>, Vec<usize>) = match room {
        Room::Surface(..) if !room.has_cells() => {
            (run.iter().map(|it| it.0).collect(), knots.iter().map(|knot| knot.index).collect())
        }
        _ => knots.iter().map(|knot| knot.at.spot).zip(0..).unzip(),
    };
    let (mut at, mut from) = (knots[0].at, None);
    for (index, knot) in knots.iter().enumerate() {
        let [before, here, after] =
            [index.saturating_sub(1), index, (index + 1).min(knots.len() - 1)].map(|it| places[it]);
        let (line, route) = (&spots[before..=here], &spots[before..=after]);
        let free = End { point: knot.at.spot.plan, heading: Vec2::default(), ease: 0.0 };
        let passage = if before < here && here < after {
            pass(room, *knot, route, style)
        } else {
            Passage { enters: free, arc: Vec::new(), leaves: free }
        };
        if let Some(from) = from.replace(passage.leaves) {
            let span = fit(room, at, [from, passage.enters], line, style);
            at = room.lay(at, &span, line, profile);
        }
        at = room.lay(at, &passage.arc, route, profile);
        stops.extend(std::iter::repeat_n(profile.points().len() - 1, knot.stops));
    }
}

fn pass(room: &mut Room, knot: Knot, route: &[Spot], style: Smoothing) -> Passage {
    let (point, before, after) = (knot.at.spot.plan, route[0], route[route.len() - 1]);
    let (inward, outward) = (point - before.plan, after.plan - point);
    let turn = inward.angle_to(outward);
    let through = |heading: Vec2, ease: f64| {
        let end = End { point, heading, ease };
        Passage { enters: end, arc: Vec::new(), leaves: end }
    };
    let midway = inward.unit().turned(turn / 2.0);
    let is_on_lanes = matches!(room, Room::Lanes { .. });
    let asked = match style {
        _ if is_on_lanes && turn.abs() > REVERSAL => return through(midway, 0.0),
        Smoothing::CatmullRom { tension, .. } if turn.abs() > REVERSAL => {
            return through(midway, tension * inward.length().min(outward.length()));
        }
        Smoothing::CatmullRom { tension, .. } => {
            return through((inward + outward).unit(), tension * (inward + outward).length());
        }
        Smoothing::Rounded { turn_radius, .. } => turn_radius,
    };

    let slope = libm::tan(turn.abs() / 2.0);
    let mut radius = asked.min(inward.length().min(outward.length()) / 2.0 / slope);
    if let Room::Lanes { offset, .. } = room {
        radius = radius.min(*offset / (1.0 - libm::cos(turn / 2.0)));
    }
    // On a surface, swinging wide keeps more of the radius than cutting much tighter would.
    let least = asked * if is_on_lanes { TIGHTEST } else { 0.5 };
    while knot.stops == 0 && radius >= least && radius > 0.0 {
        let [enters, leaves] = [(inward, -1.0), (outward, 1.0)].map(|(line, side)| End {
            point: point + line.unit() * (side * radius * slope),
            heading: line.unit(),
            ease: asked,
        });
        let centre = enters.point + enters.heading.perpendicular() * radius.copysign(turn);
        let arc: Vec<Vec2> = curves::arc(centre, enters.point, turn).collect();
        if room
            .check(knot.at, &[enters.point], route)
            .and_then(|at| room.check(at, &arc, route))
            .is_ok()
        {
            return Passage { enters, arc, leaves };
        }
        radius /= 2.0;
    }
    through(midway, asked)
}

fn fit(
    room: &mut Room,
    at: SurfacePoint,
    asked: [End; 2],
    route: &[Spot],
    style: Smoothing,
) -> Vec<Vec2> {
    let (mut ends, chord) = (asked, asked[1].point - asked[0].point);
    let bends = |end: End| end.ease > 0.0 && end.heading.angle_to(chord).abs() > 1e-9;
    while chord.length() > crate::geometry::tolerance::GRAZE && ends.into_iter().any(bends) {
        let curve = match style {
            Smoothing::Rounded { .. } => curves::turns_and_line(ends),
            Smoothing::CatmullRom { .. } => curves::cubic(ends),
        };
        let suspect = match curve.map(|curve| (room.check(at, &curve, route), curve)) {
            Some((Ok(_), curve)) => return curve,
            Some((Err(fault), _)) => {
                usize::from(fault.share_along(ends[0].point, ends[1].point) > 0.5)
            }
            None => usize::from(ends[1].ease > ends[0].ease),
        };
        // An end that is as tight as it can be keeps its heading for as long as the other can give.
        let can_tighten = |at: usize| {
            ends[at].ease / 2.0 >= TIGHTEST * asked[at].ease.min(chord.length())
                && ends[at].ease > 0.0
        };
        let suspects = [suspect, 1 - suspect];
        match suspects.into_iter().find(|&at| can_tighten(at)) {
            Some(at) => ends[at].ease /= 2.0,
            None => ends[suspects[usize::from(!bends(ends[suspect]))]].ease = 0.0,
        }
    }
    vec![asked[1].point]
}
