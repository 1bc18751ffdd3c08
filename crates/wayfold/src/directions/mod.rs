//! A route as a person is told it: go so far, turn, take the stairs.
//!
//! The route is cut at links, stops and [`flights`]. The level parts between are straightened into [`walks`].

mod flights;
mod walks;

use crate::base::random::running_sums;
use crate::geometry::Vec2;
use crate::kinds::MapView;
use crate::model::areas::AreaSpeeds;
use crate::model::track::{Mark, Track};
use crate::probe::Probe;
use crate::{Direction, Directions, DirectionsOptions, Error, Manoeuvre, Path, Up};

/// A smaller change of heading, in radians, is not told.
const LEAST_TURN: f64 = 0.35;
/// A shorter walk, in metres, only leads from one thing to the next.
const LEAST_WALK: f64 = 1.0;

/// The points from one index to another, and what they are.
struct Part {
    ends: [usize; 2],
    manoeuvre: Manoeuvre,
}

/// The directions for `path`, which was found in the probe's world.
pub(crate) fn tell(
    path: &Path,
    options: DirectionsOptions,
    probe: &mut Probe,
) -> Result<Directions, Error> {
    if path.points.is_empty() {
        return Err(Error::query("directions need positions, and this graph has none"));
    }
    let track = Track::new(path, probe.up())?;
    let (parts, times) = (parts(&track, probe), times(&track, options.speed, probe));
    let is_left_handed = options.left_handed.unwrap_or(probe.world.map().is_left_handed());
    let is_mirrored = (track.up == Up::Y) != is_left_handed;
    let mut steps = Vec::<Direction>::new();
    for Part { ends: [from, to], manoeuvre } in with_turns(&track, parts, is_mirrored) {
        let (length, time) = (track.distances[to] - track.distances[from], times[to] - times[from]);
        match steps
            .last_mut()
            .filter(|it| it.manoeuvre == Manoeuvre::Walk && manoeuvre == Manoeuvre::Walk)
        {
            Some(last) => (last.length, last.time) = (last.length + length, last.time + time),
            None => steps.push(Direction { manoeuvre, point: from, length, time }),
        }
    }
    Ok(Directions { time: times[times.len() - 1], steps })
}

/// All of the track, in turn, but for its turns.
fn parts(track: &Track, probe: &mut Probe) -> Vec<Part> {
    let (mut parts, mut from, last) = (Vec::new(), 0, track.spots.len() - 1);
    let marks = track.marks.iter().filter_map(|&(at, ref mark)| match mark {
        Mark::Stop(stop) => Some(([at, at], Manoeuvre::Stop(*stop))),
        Mark::Link(leg) => Some(([at, at + 1], Manoeuvre::link(leg))),
        Mark::Pivot => None,
    });
    for (ends, mut manoeuvre) in marks.chain([([last, last], Manoeuvre::Arrive)]) {
        for flight in flights::between(track, [from, ends[0].max(from)], probe) {
            parts.extend(walks::between(track, [from, flight.ends[0]]));
            from = flight.ends[1];
            parts.push(flight);
        }
        parts.extend(walks::between(track, [from, ends[0].max(from)]));
        if let Manoeuvre::Link { rise, storeys, .. } = &mut manoeuvre {
            let spots = ends.map(|at| track.spots[at]);
            (*rise, *storeys) = (spots[1].height - spots[0].height, flights::storeys(spots, probe));
        }
        parts.push(Part { ends, manoeuvre });
        from = ends[1].max(from);
    }
    parts
}

/// Puts a turn between parts that go different ways. A short walk between two others is taken into the one before, so a
/// corner that is rounded or has two edges is one turn.
fn with_turns(track: &Track, parts: Vec<Part>, is_mirrored: bool) -> Vec<Part> {
    let (mut told, mut heading) = (Vec::<Part>::new(), None::<Vec2>);
    for part in parts {
        let [from, to] = part.ends.map(|at| track.distances[at]);
        let (is_walk, is_short) = (part.manoeuvre == Manoeuvre::Walk, to - from < LEAST_WALK);
        let [first, last] = match part.manoeuvre {
            Manoeuvre::Link { .. } => {
                heading = None;
                [None; 2]
            }
            Manoeuvre::Walk if is_short => [None; 2],
            Manoeuvre::Walk => [track.outlook(from, to); 2],
            _ => [
                track.outlook(from, to.min(from + LEAST_WALK)),
                track.outlook(from.max(to - LEAST_WALK), to),
            ],
        };
        if let Some(angle) =
            heading.zip(first).map(|(a, b)| a.angle_to(b)).filter(|it| it.abs() >= LEAST_TURN)
        {
            let manoeuvre = Manoeuvre::Turn(if is_mirrored { -angle } else { angle });
            told.push(Part { ends: [part.ends[0]; 2], manoeuvre });
        }
        heading = last.or(heading);
        let is_flight = |it: &&mut Part| {
            matches!(it.manoeuvre, Manoeuvre::Stairs { .. } | Manoeuvre::Ramp { .. })
        };
        match told.last_mut().filter(|it| is_walk && is_short && is_flight(it)) {
            Some(flight) => flight.ends[1] = part.ends[1],
            None => told.push(part),
        }
    }
    told
}

/// The seconds from the start to each point.
fn times(track: &Track, speed: f64, probe: &mut Probe) -> Vec<f64> {
    let mut seconds =
        Vec::from_iter(track.spots.windows(2).map(|it| it[0].distance(it[1]) / speed));
    let mut is_link = vec![false; seconds.len()];
    for (at, mark) in &track.marks {
        if let Mark::Link(leg) = mark {
            (seconds[*at], is_link[*at]) = (leg.seconds(speed), true);
        }
    }
    if let (Some(speeds), MapView::Surface(surface)) =
        (AreaSpeeds::of(probe.world.areas()), &probe.view)
    {
        let mut last = None;
        for (at, line) in track.spots.windows(2).enumerate() {
            let start = last
                .take()
                .or_else(|| surface.surface_point(line[0], &probe.filter.snap, probe.scratch));
            let Some(start) = start.filter(|_| !is_link[at]) else { continue };
            seconds[at] = 0.0;
            last = Some(surface.areas_along(
                start,
                [line[0], line[1]],
                probe.scratch,
                &mut |length, areas| {
                    seconds[at] += length / (speed * speeds.between(areas));
                },
            ));
        }
    }
    running_sums([0.0].into_iter().chain(seconds))
}
