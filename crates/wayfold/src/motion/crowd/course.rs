//! An agent's route, how far it has got, and how far the way is open.

use super::Agent;
use super::planning::TOUCHING;
use crate::World;
use crate::geometry::{Box3, Spot, Vec2};
use crate::motion::track::Mark;
use crate::motion::{MotionEvent, Track};
use crate::world::PlacedLink;

#[derive(Debug)]
pub(super) struct Course {
    pub(super) track: Track,
    /// The distance along the track that it is at, or beside.
    pub(super) progress: f64,
    /// Whether it is exactly there.
    pub(super) is_on_track: bool,
    /// Where it stops, if the way is not open to the end.
    pub(super) limit: Option<f64>,
    /// The obstacles there.
    pub(super) barred_by: Vec<String>,
    /// Off the track: the point that it makes for, and the time at which it looks again.
    pub(super) aim: Option<(Vec2, f64)>,
    /// An obstacle has just pushed it aside.
    pub(super) is_shoved: bool,
    /// Off the track: the furthest that it has got, and whether its last look found it no further.
    pub(super) record: (f64, bool),
    /// On a link: the share of it that is done.
    pub(super) crossing: Option<f64>,
    /// The first of the track's marks that has not been passed. They are all links.
    link: usize,
    /// Each of those links, as it was when the route was found.
    links: Box<[Option<PlacedLink>]>,
    /// The point that was asked for, unless the route falls short of that.
    pub(super) goal: Option<Spot>,
    /// On a graph: it is driving out of an obstacle, and has not looked for that further on.
    pub(super) is_covered: bool,
    /// The distances between which it walks before that link, or the end.
    pub(super) run: [f64; 2],
    /// Its end is not the goal of the present task.
    is_abandoned: bool,
}

impl Course {
    pub(super) fn new(mut track: Track, from: Spot, world: &World) -> Self {
        track.marks.retain(|mark| matches!(mark.1, Mark::Link { .. }));
        let links = track.marks.iter().map(|mark| link_of(&mark.1, world).cloned()).collect();
        let is_on_track =
            track.spots[0].plan.distance(from.plan) <= crate::geometry::tolerance::GRAZE;
        Self {
            run: run_before(&track, 0),
            track,
            progress: 0.0,
            is_on_track,
            limit: None,
            barred_by: Vec::new(),
            aim: None,
            record: (f64::NEG_INFINITY, false),
            is_shoved: false,
            crossing: None,
            link: 0,
            links,
            goal: None,
            is_covered: false,
            is_abandoned: false,
        }
    }

    /// How far it may walk.
    #[inline]
    pub(super) fn end(&self) -> f64 {
        self.limit.map_or(self.run[1], |limit| limit.min(self.run[1]))
    }

    /// Whether the end of its run is the end of the whole track, and is open.
    pub(super) fn ends_at_goal(&self) -> bool {
        self.limit.is_none() && self.link == self.track.marks.len()
    }

    pub(super) fn is_link_at(&self, distance: f64) -> bool {
        self.track.marks[self.link..].iter().any(|mark| self.track.distances[mark.0] == distance)
    }

    /// The distance to the first link ahead that has gone from `world`, or has moved.
    pub(super) fn lost_link(&self, world: &World) -> Option<f64> {
        let is_same = |old: &PlacedLink, new: &PlacedLink| {
            let is_near =
                |[a, b]: [[Spot; 2]; 2]| (0..2).all(|end| a[end].distance(b[end]) <= TOUCHING);
            (old.ends == new.ends || old.spots.zip(new.spots).is_some_and(|it| is_near(it.into())))
                && (new.link.bidirectional || !old.link.bidirectional)
                && old.link.area == new.link.area
                && old.link.segments(world.map().up()) == new.link.segments(world.map().up())
        };
        let next = self.link + usize::from(self.crossing.is_some());
        let mut ahead = self.track.marks.iter().zip(&self.links).skip(next);
        let ((at, _), _) = ahead.find(|((_, mark), old)| {
            !old.as_ref().zip(link_of(mark, world)).is_some_and(|(old, new)| is_same(old, new))
        })?;
        Some(self.track.distances[*at])
    }

    /// Where the link at the end of its run lets out, if the way is open as far as that.
    pub(super) fn next_exit(&self) -> Option<Spot> {
        let is_open = self.crossing.is_none() && self.limit.is_none_or(|it| it > self.run[1]);
        self.track.marks.get(self.link).filter(|_| is_open).map(|it| self.track.spots[it.0 + 1])
    }

    /// Drops all that comes after the link that it is on, which cannot be left halfway.
    pub(super) fn end_after_link(&mut self) {
        let count = self.track.marks[self.link].0 + 2;
        self.track.spots.truncate(count);
        self.track.distances.truncate(count);
        self.track.marks.truncate(self.link + 1);
        (self.limit, self.is_abandoned) = (None, true);
    }

    /// The rest of the track as points, each with its distance.
    pub(super) fn ahead(&self) -> impl Iterator<Item = (f64, Spot)> {
        let from = if self.crossing.is_some() {
            self.track.distances[self.track.marks[self.link].0 + 1]
        } else {
            self.progress
        };
        let rest = self.track.line_at(from) + 1..self.track.spots.len();
        [(from, self.track.spot(from))]
            .into_iter()
            .chain(rest.map(|at| (self.track.distances[at], self.track.spots[at])))
    }

    pub(super) fn passes(&self, region: &Box3) -> bool {
        let rest = &self.track.spots[self.track.line_at(self.progress)..];
        (0..rest.len())
            .any(|at| Box3::around([rest[at.saturating_sub(1)], rest[at]]).overlaps(region))
    }

    /// Sets its progress to the point nearest to `spot` that is within `reach` of where it was.
    pub(super) fn project(&mut self, spot: Spot, reach: f64) {
        let window =
            [self.run[0].max(self.progress - reach), self.end().min(self.progress + reach)];
        let onto = |(start, [a, b]): (f64, [Spot; 2])| {
            let share = spot.plan.share_along(a.plan, b.plan).clamp(0.0, 1.0);
            (a.lerp(b, share).distance_squared(spot), start + share * a.distance(b))
        };
        let nearest = self.track.lines(window).map(onto).min_by(|a, b| a.0.total_cmp(&b.0));
        self.progress = nearest.map_or(self.progress, |(_, distance)| distance.min(window[1]));
    }
}

fn link_of<'a>(mark: &Mark, world: &'a World) -> Option<&'a PlacedLink> {
    let Mark::Link { id, .. } = mark else { return None };
    world.placed_links().get(id).map(|entry| &entry.value)
}

fn run_before(track: &Track, link: usize) -> [f64; 2] {
    let Track { marks, distances, .. } = track;
    let start = link.checked_sub(1).map_or(0.0, |last| distances[marks[last].0 + 1]);
    [start, marks.get(link).map_or(track.length(), |next| distances[next.0])]
}

impl Agent {
    /// It is at the end of its run: arrives, or enters the link there.
    pub(super) fn end_run(&mut self, now: f64) {
        let Some(course) =
            self.course.as_mut().filter(|it| it.limit.is_none_or(|limit| limit > it.run[1]))
        else {
            return;
        };
        match course.track.marks.get(course.link) {
            Some((_, Mark::Link { id, .. })) => {
                self.events.push(MotionEvent::LinkEntered(id.clone()));
                (course.crossing, course.progress) = (Some(0.0), course.run[1]);
            }
            _ if course.is_abandoned => self.halt(),
            _ => self.arrive(now),
        }
    }

    /// Goes on along its link, and says whether it has come off it. It stays on for as long as
    /// `is_taken` says that the exit is.
    pub(super) fn cross(&mut self, seconds: f64, is_taken: impl FnOnce(Spot) -> bool) -> bool {
        let Some((course, done)) =
            self.course.as_mut().and_then(|it| it.crossing.map(|done| (it, done)))
        else {
            return false;
        };
        let &(at, Mark::Link { ref id, cost }) = &course.track.marks[course.link] else {
            return false;
        };
        let [entry, exit] = [course.track.spots[at], course.track.spots[at + 1]];
        let further =
            if cost > 0.0 { (done + self.pace.speed * seconds / cost).min(1.0) } else { 1.0 };
        if further == 1.0 && is_taken(exit) {
            return false;
        }
        (self.at.spot, course.crossing) =
            (entry.lerp(exit, further), Some(further).filter(|&it| it < 1.0));
        self.heading = self.pace.turn(self.heading, course.track.direction(at), seconds);
        if further == 1.0 {
            self.events.push(MotionEvent::LinkLeft(id.clone()));
            (course.progress, course.is_on_track, course.aim) =
                (course.track.distances[at + 1], true, None);
            course.link += 1;
            course.run = run_before(&course.track, course.link);
        }
        further == 1.0
    }
}
