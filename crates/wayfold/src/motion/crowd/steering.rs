//! Where an agent on a surface would like to go next.

use super::Agent;
use super::course::Course;
use crate::geometry::tolerance::GRAZE;
use crate::geometry::{Spot, Vec2};
use crate::probe::{Footing, Scratch, Surface};

/// Off its track, an agent makes for the furthest point of it in sight, up to this far along.
pub(super) const SIGHT: f64 = 8.0;
/// Where areas differ in cost it looks only this far, so as not to cut across dear ground.
pub(super) const SHORT_SIGHT: f64 = 1.5;
/// The seconds between two looks.
const GLANCE: f64 = 0.25;
/// The most corners that one look tries.
const MAX_CORNERS: usize = 4;
/// Ground further than this above or below a point of the track is another storey.
const STOREY: f64 = 1.0;

/// What an agent would do with nobody about.
#[derive(Clone, Copy, Default)]
pub(super) struct Wish {
    pub(super) velocity: Vec2,
    /// The progress that this brings it to, if it is exactly on its track afterwards.
    pub(super) progress: Option<f64>,
    /// It cannot see its track.
    pub(super) is_lost: bool,
    /// It has the right of way, or is making way, and so minds only those that it touches.
    pub(super) is_jostling: bool,
    /// It has others to make way for it, or is making way itself.
    pub(super) is_in_jam: bool,
}

impl Agent {
    #[inline]
    pub(super) fn wish(
        &mut self,
        surface: &Surface,
        sight: f64,
        [now, seconds]: [f64; 2],
        scratch: &mut Scratch,
    ) -> Wish {
        let (at, stride) = (self.at, self.pace.speed * seconds);
        let toward = |aim: Vec2| {
            let (step, length) = (aim - at.spot.plan, aim.distance(at.spot.plan));
            step * (if length > stride { stride / length } else { 1.0 } / seconds)
        };
        let Some(course) = &mut self.course else {
            return Wish { velocity: toward(self.home.plan), ..Wish::default() };
        };
        if std::mem::take(&mut course.is_shoved) && course.limit.is_some() {
            // Were it to wait, a moving obstacle would carry it off. So it slides on along that.
            let ahead = course.run[1].min(
                course.progress
                    + at.spot.distance(course.track.spot(course.progress))
                    + SHORT_SIGHT,
            );
            return Wish { velocity: toward(course.track.spot(ahead).plan), ..Wish::default() };
        }
        if course.is_on_track {
            let progress = course.end().min(course.progress + stride).max(course.progress);
            let velocity = (course.track.spot(progress).plan - at.spot.plan) * (1.0 / seconds);
            return Wish { velocity, progress: Some(progress), ..Wish::default() };
        }
        let is_fresh =
            |&(aim, until): &(Vec2, f64)| now < until && aim.distance(at.spot.plan) > stride;
        if !course.aim.as_ref().is_some_and(is_fresh) {
            course.project(at.spot, sight);
            let got = course.progress - at.spot.distance(course.track.spot(course.progress));
            course.record = (course.record.0.max(got), got <= course.record.0);
            let found = course.look(surface, at, self.radius, sight, scratch);
            let Some(aim) = found.or(course.aim.map(|it| it.0)) else {
                return Wish { is_lost: true, ..Wish::default() };
            };
            course.aim = Some((aim, now + GLANCE));
            if found.is_none() {
                return Wish { velocity: toward(aim), is_lost: true, ..Wish::default() };
            }
        }
        let aim = course.aim.map_or(at.spot.plan, |it| it.0);
        let is_last_step =
            aim.distance(at.spot.plan) <= stride && aim == course.track.spot(course.end()).plan;
        Wish {
            velocity: toward(aim),
            progress: is_last_step.then(|| course.end()),
            ..Wish::default()
        }
    }
}

impl Course {
    /// The best point to make for from `at`.
    fn look(
        &self,
        surface: &Surface,
        at: Footing,
        radius: f64,
        sight: f64,
        scratch: &mut Scratch,
    ) -> Option<Vec2> {
        let mut sees = |spot: &Spot| {
            let reach = surface.cast(at, [at.spot.plan, spot.plan], 2.0 * GRAZE, scratch);
            reach.wall.is_none() && (reach.end.spot.height - spot.height).abs() <= STOREY
        };
        let (track, far) = (&self.track, self.end().min(self.progress + sight));
        if let Some(spot) = Some(track.spot(far)).filter(&mut sees) {
            return Some(spot.plan);
        }
        let [first, last] =
            [self.progress, far.next_down()].map(|distance| track.line_at(distance));
        let every = last.saturating_sub(first).div_ceil(MAX_CORNERS).max(1);
        let corners =
            (first + 1..last + 1).step_by(every).rev().chain([first]).flat_map(|corner| {
                // Everyone's route touches the same corner. Passing it wide leaves room for the others.
                let (spot, outward) = (
                    track.spots[corner],
                    track.direction(corner.saturating_sub(1)) - track.direction(corner),
                );
                [Spot { plan: spot.plan + outward.unit() * radius, ..spot }, spot]
            });
        let beside = [radius, 0.0].map(|ahead| track.spot(far.min(self.progress + ahead)));
        let mut corners: Vec<Spot> = corners.collect();
        corners.splice(corners.len() - 2..corners.len() - 2, beside);
        corners
            .into_iter()
            .filter(|it| it.plan.distance(at.spot.plan) > GRAZE)
            .find(sees)
            .map(|spot| spot.plan)
    }
}
