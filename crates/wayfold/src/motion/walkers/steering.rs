//! Where a walker would like to go next, with nobody about.

use crate::contract::Scratch;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2};
use crate::kinds::Surface;
use crate::motion::agents::{Body, Corridor, Step};

/// Off its track, a walker steers for the furthest point of it in sight, up to this far along.
pub(super) const RANGE: f64 = 8.0;
/// Where areas differ in cost it looks only this far, so as not to cut across dear ground.
pub(super) const SHORT_RANGE: f64 = 1.5;
/// The seconds between two looks.
pub(super) const LOOK_INTERVAL: f64 = 0.25;
/// The most corners that one look tries.
const MAX_CORNERS: usize = 4;
/// Within this many of its radii, a walker is at a corner.
const AT_CORNER: f64 = 1.25;
/// Ground further than this above or below a point of the track is another storey.
const STOREY: f64 = 1.0;

/// What a walker would do in a step, before it avoids others.
#[derive(Clone, Copy, Default)]
pub(super) struct Desired {
    pub(super) velocity: Vec2,
    /// The progress that this brings it to, if it is exactly on its track afterwards.
    pub(super) progress: Option<f64>,
    /// It cannot see its track.
    pub(super) is_lost: bool,
    /// It has the right of way, or is making way, and so heeds only those that it touches.
    pub(super) is_pushing: bool,
    /// It has others to make way for it, or is making way itself.
    pub(super) is_in_jam: bool,
    pub(super) makes_way: bool,
    /// It is making room at its goal for another, and will not go back.
    pub(super) moves_up: bool,
}

impl Desired {
    /// Straight for `target`, and no further.
    #[inline]
    pub(super) fn toward(target: Vec2, body: &Body, seconds: f64) -> Self {
        let (from, stride) = (body.at.spot.plan, body.pace.speed * seconds);
        let length = target.distance(from);
        let share = if length > stride { stride / length } else { 1.0 };
        Self { velocity: (target - from) * (share / seconds), ..Self::default() }
    }
}

/// How a walker stands to its corridor.
#[derive(Default)]
pub(super) struct Steering {
    /// Whether it is exactly at its corridor's progress.
    pub(super) is_on_track: bool,
    /// Off the track: the point that it steers for, and the time at which it looks again.
    target: Option<(Vec2, f64)>,
    /// An obstacle has just pushed it aside.
    was_pushed: bool,
    /// Off the track: the furthest that it has got.
    furthest: f64,
    /// Whether its last look found it no further than that.
    is_no_further: bool,
    /// How far it was from the track, at its last look.
    off_track: f64,
}

impl Steering {
    /// For a new corridor.
    pub(super) fn new(is_on_track: bool) -> Self {
        Self { is_on_track, furthest: f64::NEG_INFINITY, ..Self::default() }
    }

    pub(super) fn target(&self) -> Option<Vec2> {
        self.target.map(|(target, _)| target)
    }

    pub(super) fn off_track(&self) -> f64 {
        if self.is_on_track { 0.0 } else { self.off_track }
    }

    pub(super) fn forget_target(&mut self) {
        self.target = None;
    }

    pub(super) fn push_aside(&mut self) {
        (self.is_on_track, self.target, self.was_pushed) = (false, None, true);
    }

    pub(super) fn leave_link(&mut self) {
        (self.is_on_track, self.target) = (true, None);
    }

    /// One that dodges to and fro is fast, and still gets nowhere.
    pub(super) fn gets_nowhere(&self) -> bool {
        !self.is_on_track && self.is_no_further
    }

    #[inline]
    pub(super) fn steer(
        &mut self,
        body: &Body,
        corridor: &mut Corridor,
        surface: &Surface,
        range: f64,
        step: &Step,
        scratch: &mut Scratch,
    ) -> Desired {
        let (spot, seconds) = (body.at.spot, step.seconds);
        let (stride, toward) = (body.pace.speed * seconds, |to| Desired::toward(to, body, seconds));
        let off_track = |it: &Corridor| spot.distance(it.track.spot(it.progress));
        if std::mem::take(&mut self.was_pushed) && corridor.is_blocked() {
            // Were it to wait, a moving obstacle would carry it off. So it slides on along that.
            let ahead = corridor.leg[1].min(corridor.progress + off_track(corridor) + SHORT_RANGE);
            return toward(corridor.track.spot(ahead).plan);
        }
        if self.is_on_track {
            let progress = corridor.after(stride);
            let velocity = (corridor.track.spot(progress).plan - spot.plan) * (1.0 / seconds);
            return Desired { velocity, progress: Some(progress), ..Desired::default() };
        }
        let is_fresh =
            |(target, until): (Vec2, f64)| step.now < until && target.distance(spot.plan) > stride;
        if !self.target.is_some_and(is_fresh) {
            corridor.project(spot, range);
            self.off_track = off_track(corridor);
            let got = corridor.progress - self.off_track;
            (self.furthest, self.is_no_further) = (self.furthest.max(got), got <= self.furthest);
            let found = find_target(body, corridor, surface, range, scratch);
            self.target = found.or(self.target()).map(|it| (it, step.now + LOOK_INTERVAL));
            if found.is_none() {
                return Desired { is_lost: true, ..self.target().map(toward).unwrap_or_default() };
            }
        }
        let (target, end) = (self.target().unwrap_or(spot.plan), corridor.end());
        let is_last_step =
            target.distance(spot.plan) <= stride && target == corridor.track.spot(end).plan;
        Desired { progress: is_last_step.then_some(end), ..toward(target) }
    }
}

/// The best point of `corridor` to steer for.
fn find_target(
    &Body { at, radius, .. }: &Body,
    corridor: &Corridor,
    surface: &Surface,
    range: f64,
    scratch: &mut Scratch,
) -> Option<Vec2> {
    let mut sees = |spot: &Spot| {
        // No looser than a step is, or it could see past a corner that it cannot get round.
        let reach = surface.cast(at, [at.spot.plan, spot.plan], GRAZE / 8.0, scratch);
        reach.wall.is_none() && (reach.end.spot.height - spot.height).abs() <= STOREY
    };
    let (track, far) = (&corridor.track, corridor.end().min(corridor.progress + range));
    if let Some(spot) = Some(track.spot(far)).filter(&mut sees) {
        return Some(spot.plan);
    }
    let [first, last] =
        [corridor.progress, far.next_down()].map(|distance| track.line_at(distance));
    let every = last.saturating_sub(first).div_ceil(MAX_CORNERS).max(1);
    // From a corner the next is in sight, whichever others are.
    let second = (every > 1).then_some(first + 2);
    let further = (first + 1..last + 1).step_by(every).skip(1).rev().chain(second);
    let corners =
        further.chain((first < last).then_some(first + 1)).chain([first]).flat_map(|corner| {
            // Everyone's route touches the same corner. Passing it wide leaves room for the others, but one that
            // has come that near must not go out again.
            let (spot, outward) = (
                track.spots[corner],
                track.direction(corner.saturating_sub(1)) - track.direction(corner),
            );
            let wide =
                if spot.plan.distance(at.spot.plan) > AT_CORNER * radius { radius } else { 0.0 };
            [Spot { plan: spot.plan + outward.unit() * wide, ..spot }, spot]
        });
    let beside = [radius, 0.0].map(|ahead| track.spot(far.min(corridor.progress + ahead)));
    let mut corners: Vec<Spot> = corners.collect();
    corners.splice(corners.len() - 2..corners.len() - 2, beside);
    corners
        .into_iter()
        .filter(|it| it.plan.distance(at.spot.plan) > GRAZE)
        .find(sees)
        .map(|spot| spot.plan)
}
