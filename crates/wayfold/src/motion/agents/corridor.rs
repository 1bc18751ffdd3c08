//! An agent's route, how far it has got, and how far the way is open.

use std::sync::Arc;

use super::body::{Body, TOUCHING};
use super::crossing::Crossing;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Box3, Prism, Spot, Vec2};
use crate::model::track::{Mark, Track};
use crate::routing::PlacedLink;
use crate::{Link, LinkLeg, Obstruction, World};

/// What an agent leaves between itself and an obstacle that it waits for, besides its radius.
const CLEARANCE: f64 = 0.05;
/// One that is beside its track is near the end only with about this many metres of it left.
const LAST_STRETCH: f64 = 1.5;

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
    /// If it is on that link.
    crossing: Option<Box<Crossing>>,
    /// Whether it is enough to come near the end, or into a region there.
    is_lax: bool,
    has_region: bool,
    /// Whether the task says which way to go, and not only where to.
    is_given: bool,
    /// Whether it has needless bends, and so is to be walked by sight and not kept to.
    pub(super) is_rough: bool,
    /// Its end is not the goal of the present task.
    is_abandoned: bool,
    cold: Box<Cold>,
}

/// What an ordinary step does not read.
#[derive(Debug)]
struct Cold {
    ending: Ending,
    /// The route's cost over its length.
    rate: f64,
    /// The distance to each stop on the way.
    stops: Vec<f64>,
    /// Each link, as it was when the route was found.
    links: Box<[Option<PlacedLink>]>,
    blocked_by: Vec<String>,
}

/// What a route leads to.
#[derive(Debug, Default)]
pub(super) struct Ending {
    /// The point that was asked for, unless the route falls short of that.
    pub(super) goal: Option<Spot>,
    /// Whether it is enough for the agent's body to cover the end.
    pub(super) is_lax: bool,
    /// It is enough to be anywhere in this.
    pub(super) region: Option<Arc<Prism>>,
}

/// What comes after a leg.
pub(super) enum LegEnd {
    Link,
    /// Nothing, and the route was for an earlier task.
    Abandoned,
    /// Nothing. This is the point that was asked for, unless the route fell short of that.
    Goal(Option<Spot>),
}

impl Corridor {
    /// For an agent that is now at `from`, and may have moved since the search in `world` began.
    pub(super) fn new(
        mut track: Track,
        cost: f64,
        from: Spot,
        ending: Ending,
        world: &World,
    ) -> Self {
        let stops = track.marks.iter().filter(|mark| matches!(mark.1, Mark::Stop(_)));
        let stops = Vec::from_iter(stops.map(|mark| track.distances[mark.0]));
        track.marks.retain(|mark| matches!(mark.1, Mark::Link(_)));
        let rate = cost / track.length().max(GRAZE);
        let links = track.marks.iter().map(|mark| link_of(&mark.1, world).cloned()).collect();
        let mut corridor = Self {
            leg: leg_before(&track, 0),
            track,
            progress: 0.0,
            blocked_at: None,
            link: 0,
            crossing: None,
            is_abandoned: false,
            is_lax: ending.is_lax,
            has_region: ending.region.is_some(),
            is_given: !stops.is_empty(),
            is_rough: false,
            cold: Box::new(Cold { ending, rate, stops, links, blocked_by: Vec::new() }),
        };
        if !corridor.starts_at(from) {
            corridor.project(from, 2.0 * from.distance(corridor.track.spots[0]));
        }
        corridor
    }

    /// Whether one at `spot` can keep exactly to it.
    pub(crate) fn starts_at(&self, spot: Spot) -> bool {
        !self.is_rough && self.track.spots[0].plan.distance(spot.plan) <= GRAZE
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

    #[inline]
    pub(crate) fn is_given(&self) -> bool {
        self.is_given
    }

    /// Whether it ends in a region.
    #[inline]
    pub(crate) fn has_region(&self) -> bool {
        self.has_region
    }

    /// Whether `body`, which is beside the track, is as good as at the end of its leg. In a crowd, few could stand on the
    /// very entry of a link or of a region.
    #[inline]
    pub(crate) fn is_near_enough(&self, body: &Body) -> bool {
        let (spot, has_link) = (body.at.spot, self.link < self.track.marks.len());
        let is_near = (has_link || self.is_lax)
            && self.leg[1] - self.progress <= LAST_STRETCH + body.radius
            && self.track.spot(self.leg[1]).distance(spot) <= body.radius;
        let region = || self.cold.ending.region.as_ref();
        is_near || (self.has_region && !has_link && region().is_some_and(|it| it.covers(spot)))
    }

    pub(super) fn region(&self) -> Option<Arc<Prism>> {
        self.cold.ending.region.clone()
    }

    /// About what the rest of it costs.
    pub(super) fn cost_left(&self) -> f64 {
        self.cold.rate * (self.track.length() - self.progress)
    }

    pub(super) fn stops_passed(&self) -> usize {
        self.cold.stops.partition_point(|&stop| stop <= self.progress)
    }

    /// Gives the number of stops that have been passed, which then no longer count.
    pub(super) fn take_stops_passed(&mut self) -> usize {
        self.cold.stops.drain(..self.stops_passed()).len()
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

    /// The link that it is on, or that ends its leg, if the way is open as far as that.
    #[inline]
    pub(crate) fn link(&self) -> Option<&LinkLeg> {
        self.links_ahead().next().filter(|_| self.is_on_link() || self.is_leg_open()).map(|it| it.1)
    }

    /// Each link that it has not left, with the distance along the track at which that is entered.
    pub(super) fn links_ahead(&self) -> impl Iterator<Item = (f64, &LinkLeg)> {
        self.track.marks[self.link..].iter().filter_map(|(at, mark)| match mark {
            Mark::Link(leg) => Some((self.track.distances[*at], leg)),
            _ => None,
        })
    }

    /// Drops all that comes after the link that it is on, which cannot be left halfway.
    pub(super) fn end_after_link(&mut self) {
        let count = self.track.marks[self.link].0 + 2;
        self.track.spots.truncate(count);
        self.track.distances.truncate(count);
        self.track.marks.truncate(self.link + 1);
        self.cold.stops.clear();
        (self.blocked_at, self.is_abandoned) = (None, true);
        (self.is_lax, self.has_region) = (false, false);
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
        } else if self.link < self.track.marks.len() {
            return Some(LegEnd::Link);
        }
        self.progress = self.leg[1];
        Some(if self.is_abandoned {
            LegEnd::Abandoned
        } else {
            LegEnd::Goal(self.cold.ending.goal)
        })
    }

    /// Puts an agent that is at `from` on its next link, which the world now has as `link`.
    pub(super) fn enter_link(&mut self, from: Spot, link: Option<&Link>) {
        (self.crossing, self.progress) = (Some(Box::new(Crossing::new(from, link))), self.leg[1]);
    }

    pub(super) fn crossing_mut(&mut self) -> Option<&mut Crossing> {
        self.crossing.as_deref_mut()
    }

    /// Carries `body`, which walks at `speed`, on along the link that it is on, and gives that link's id if it has come off.
    /// It stays on for as long as `is_taken` says that the exit is.
    pub(super) fn cross(
        &mut self,
        (body, speed): (&mut Body, f64),
        seconds: f64,
        is_taken: impl FnOnce(Spot) -> bool,
    ) -> Option<String> {
        let (at, Mark::Link(leg)) = self.track.marks.get(self.link)? else { return None };
        let (crossing, exit) = (self.crossing.as_mut()?, self.track.spots[at + 1]);
        let has_landed = crossing.advance(body, (exit, leg.seconds(speed)), seconds, is_taken);
        body.turn(self.track.direction(*at), seconds);
        if !has_landed {
            return None;
        }
        (self.crossing, self.progress) = (None, self.track.distances[at + 1]);
        self.link += 1;
        self.leg = leg_before(&self.track, self.link);
        Some(leg.id.clone())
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
    let Mark::Link(leg) = mark else { return None };
    world.placed_links().get(&leg.id).map(|entry| &entry.value)
}

fn leg_before(track: &Track, link: usize) -> [f64; 2] {
    let Track { marks, distances, .. } = track;
    let start = link.checked_sub(1).map_or(0.0, |last| distances[marks[last].0 + 1]);
    [start, marks.get(link).map_or(track.length(), |next| distances[next.0])]
}
