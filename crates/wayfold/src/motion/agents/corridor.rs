//! An agent's route, how far it has got, and how far the way is open.

use super::body::{Body, TOUCHING};
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Box3, Spot, Vec2};
use crate::motion::track::{Mark, Track};
use crate::routing::PlacedLink;
use crate::{Obstruction, World};

/// What an agent leaves between itself and an obstacle that it waits for, besides its radius.
const CLEARANCE: f64 = 0.05;

#[derive(Debug)]
pub(crate) struct Corridor {
    pub(crate) track: Track,
    /// The distance along the track that the agent is at, or beside.
    pub(crate) progress: f64,
    /// The distances between which it goes before the next link, or the end.
    pub(crate) leg: [f64; 2],
    /// Where it stops, if the way is not open to the end.
    blocked_at: Option<f64>,
    /// The first of the track's marks that has not been passed. They are all links.
    link: usize,
    /// On that link: the share of it that is done.
    crossing: Option<f64>,
    /// Its end is not the goal of the present task.
    is_abandoned: bool,
    cold: Box<Cold>,
}

/// What an ordinary step does not read.
#[derive(Debug)]
struct Cold {
    /// The point that was asked for, unless the route falls short of that.
    goal: Option<Spot>,
    /// Each link, as it was when the route was found.
    links: Box<[Option<PlacedLink>]>,
    blocked_by: Vec<String>,
}

/// What comes after a leg.
pub(super) enum LegEnd {
    /// The link with this id, which the agent is now on.
    Link(String),
    /// Nothing, and the route was for an earlier task.
    Abandoned,
    /// Nothing. This is the point that was asked for, unless the route fell short of that.
    Goal(Option<Spot>),
}

impl Corridor {
    /// For an agent that is now at `from`, and may have moved since the search in `world` began.
    pub(super) fn new(mut track: Track, from: Spot, goal: Option<Spot>, world: &World) -> Self {
        track.marks.retain(|mark| matches!(mark.1, Mark::Link { .. }));
        let links = track.marks.iter().map(|mark| link_of(&mark.1, world).cloned()).collect();
        let mut corridor = Self {
            leg: leg_before(&track, 0),
            track,
            progress: 0.0,
            blocked_at: None,
            link: 0,
            crossing: None,
            is_abandoned: false,
            cold: Box::new(Cold { goal, links, blocked_by: Vec::new() }),
        };
        if !corridor.starts_at(from) {
            corridor.project(from, 2.0 * from.distance(corridor.track.spots[0]));
        }
        corridor
    }

    pub(crate) fn starts_at(&self, spot: Spot) -> bool {
        self.track.spots[0].plan.distance(spot.plan) <= GRAZE
    }

    /// How far the agent may go.
    #[inline]
    pub(crate) fn end(&self) -> f64 {
        self.blocked_at.map_or(self.leg[1], |it| it.min(self.leg[1]))
    }

    /// The progress after going `distance` further, or as far as it may.
    #[inline]
    pub(crate) fn after(&self, distance: f64) -> f64 {
        self.end().min(self.progress + distance).max(self.progress)
    }

    /// Whether the end of its leg is the end of the whole track, and is open.
    pub(crate) fn ends_at_goal(&self) -> bool {
        self.blocked_at.is_none() && self.link == self.track.marks.len()
    }

    pub(crate) fn is_blocked(&self) -> bool {
        self.blocked_at.is_some()
    }

    #[inline]
    pub(crate) fn is_on_link(&self) -> bool {
        self.crossing.is_some()
    }

    fn is_leg_open(&self) -> bool {
        self.blocked_at.is_none_or(|it| it > self.leg[1])
    }

    fn is_link_at(&self, distance: f64) -> bool {
        self.track.marks[self.link..].iter().any(|mark| self.track.distances[mark.0] == distance)
    }

    /// The distance to the first link ahead that has gone from `world`, or has moved.
    fn lost_link(&self, world: &World) -> Option<f64> {
        let is_same = |old: &PlacedLink, new: &PlacedLink| {
            let is_near =
                |[a, b]: [[Spot; 2]; 2]| (0..2).all(|end| a[end].distance(b[end]) <= TOUCHING);
            (old.ends == new.ends || old.spots.zip(new.spots).is_some_and(|it| is_near(it.into())))
                && (new.link.bidirectional || !old.link.bidirectional)
                && old.link.area == new.link.area
                && old.link.segments(world.map().up()) == new.link.segments(world.map().up())
        };
        let next = self.link + usize::from(self.crossing.is_some());
        let mut ahead = self.track.marks.iter().zip(&self.cold.links).skip(next);
        let ((at, _), _) = ahead.find(|((_, mark), old)| {
            !old.as_ref().zip(link_of(mark, world)).is_some_and(|(old, new)| is_same(old, new))
        })?;
        Some(self.track.distances[*at])
    }

    /// Where the link at the end of its leg lets out, if the way is open as far as that.
    pub(crate) fn next_exit(&self) -> Option<Spot> {
        let is_open = !self.is_on_link() && self.is_leg_open();
        self.track.marks.get(self.link).filter(|_| is_open).map(|it| self.track.spots[it.0 + 1])
    }

    /// Drops all that comes after the link that it is on, which cannot be left halfway.
    pub(super) fn end_after_link(&mut self) {
        let count = self.track.marks[self.link].0 + 2;
        self.track.spots.truncate(count);
        self.track.distances.truncate(count);
        self.track.marks.truncate(self.link + 1);
        (self.blocked_at, self.is_abandoned) = (None, true);
    }

    /// The rest of the track as points, each with its distance.
    pub(crate) fn ahead(&self) -> impl Iterator<Item = (f64, Spot)> {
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

    /// The way to face at its progress, so as to look `look_ahead` further along the leg.
    #[inline]
    pub(crate) fn outlook(&self, look_ahead: f64) -> Option<Vec2> {
        self.track.outlook(self.progress, self.leg[1].min(self.progress + look_ahead.max(0.01)))
    }

    /// Stops an agent of `radius` short of whichever comes first: `obstruction`, which was found on
    /// the points [`ahead`](Self::ahead), or a link that `world` has lost. With neither, it is open.
    pub(super) fn close_at(
        &mut self,
        obstruction: Option<Obstruction>,
        world: &World,
        radius: f64,
    ) {
        let blocked = obstruction.as_ref().and_then(|found| {
            let (distance, spot) = self.ahead().nth(found.index)?;
            let past = found.point.map_or(0.0, |point| world.map().up().spot(point).distance(spot));
            Some(distance + if self.is_link_at(distance) { 0.0 } else { past })
        });
        // The points alone do not show a lost link, if its ends can be walked between.
        let first = blocked.into_iter().chain(self.lost_link(world)).reduce(f64::min);
        self.blocked_at = first.map(|it| (it - radius - CLEARANCE).max(self.progress));
        self.cold.blocked_by = obstruction.map(|found| found.obstacles).unwrap_or_default();
    }

    /// The obstacles that block it, if they have not been taken since it was last checked.
    pub(super) fn take_blockers(&mut self) -> Vec<String> {
        std::mem::take(&mut self.cold.blocked_by)
    }

    /// What the agent does at the end of its leg, unless it is blocked before that.
    pub(super) fn end_leg(&mut self) -> Option<LegEnd> {
        if !self.is_leg_open() {
            return None;
        }
        Some(match self.track.marks.get(self.link) {
            Some((_, Mark::Link { id, .. })) => {
                (self.crossing, self.progress) = (Some(0.0), self.leg[1]);
                LegEnd::Link(id.clone())
            }
            _ if self.is_abandoned => LegEnd::Abandoned,
            _ => LegEnd::Goal(self.cold.goal),
        })
    }

    /// Carries `body` on along the link that it is on, and gives that link's id if it has come off.
    /// It stays on for as long as `is_taken` says that the exit is.
    pub(super) fn cross(
        &mut self,
        body: &mut Body,
        seconds: f64,
        is_taken: impl FnOnce(Spot) -> bool,
    ) -> Option<String> {
        let done = self.crossing?;
        let &(at, Mark::Link { ref id, cost }) = &self.track.marks[self.link] else { return None };
        let [entry, exit] = [self.track.spots[at], self.track.spots[at + 1]];
        let further =
            if cost > 0.0 { (done + body.pace.speed * seconds / cost).min(1.0) } else { 1.0 };
        if further == 1.0 && is_taken(exit) {
            return None;
        }
        body.at.spot = entry.lerp(exit, further);
        body.turn(self.track.direction(at), seconds);
        self.crossing = Some(further).filter(|&it| it < 1.0);
        if self.crossing.is_some() {
            return None;
        }
        (self.progress, self.link) = (self.track.distances[at + 1], self.link + 1);
        self.leg = leg_before(&self.track, self.link);
        Some(id.clone())
    }

    /// Sets its progress to the point nearest to `spot` that is within `reach` of where it was.
    pub(crate) fn project(&mut self, spot: Spot, reach: f64) {
        let window =
            [self.leg[0].max(self.progress - reach), self.end().min(self.progress + reach)];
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

fn leg_before(track: &Track, link: usize) -> [f64; 2] {
    let Track { marks, distances, .. } = track;
    let start = link.checked_sub(1).map_or(0.0, |last| distances[marks[last].0 + 1]);
    [start, marks.get(link).map_or(track.length(), |next| distances[next.0])]
}
