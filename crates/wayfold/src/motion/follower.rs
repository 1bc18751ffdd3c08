//! One follower on one path, with nothing in its way.
//!
//! Its place is a function of time alone, so the frame rate cannot change it. Only the way that it
//! faces is stepped.

use super::event::MotionEvent;
use super::pace::Pace;
use crate::Error;
use crate::geometry::Vec2;
use crate::limits::check_settings;
use crate::model::track::{Mark, Pose, Track};

/// Moves along a [`Track`] at a steady speed, stopping only to turn on the spot where the path says
/// so, and ends exactly on its last point. It knows nothing of the world: for that, use a
/// [`Crowd`](crate::Crowd).
///
/// ```
/// use wayfold::{Follower, Pace, Path, Track, Up};
///
/// let path = Path::from(vec![[0.0, 0.0, 0.0], [3.0, 0.0, 0.0]]);
/// let mut follower = Follower::new(Track::new(&path, Up::Y)?, Pace::default())?;
/// while !follower.has_arrived() {
///     follower.advance(1.0 / 60.0)?;
/// }
/// assert_eq!(follower.pose().position, [3.0, 0.0, 0.0]);
/// # Ok::<(), wayfold::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    track: Track,
    pace: Pace,
    distance: f64,
    heading: Vec2,
    /// The first mark that has not been passed.
    mark: usize,
    /// If that mark has been reached, the share of it that is done.
    passage: Option<f64>,
    has_arrived: bool,
}

impl Follower {
    /// A follower at the start of `track`, facing along it.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(track: Track, pace: Pace) -> Result<Self, Error> {
        pace.check()?;
        let heading = track.direction(0);
        Ok(Self { track, pace, distance: 0.0, heading, mark: 0, passage: None, has_arrived: false })
    }

    /// Moves on for `seconds`, and gives what happened in that time.
    ///
    /// # Errors
    /// If `seconds` is negative or not finite.
    pub fn advance(&mut self, mut seconds: f64) -> Result<Vec<MotionEvent>, Error> {
        check_settings(&[("the time step", seconds)])?;
        let mut events = Vec::new();
        while !self.has_arrived {
            let rest = match self.passage {
                None => self.walk(seconds, &mut events),
                Some(done) => self.pass(done, seconds, &mut events),
            };
            let Some(rest) = rest else { break };
            seconds = rest;
        }
        Ok(events)
    }

    /// Changes how it moves from now on.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_pace(&mut self, pace: Pace) -> Result<(), Error> {
        pace.check().map(|()| self.pace = pace)
    }

    /// How it moves now.
    pub fn pace(&self) -> Pace {
        self.pace
    }

    /// What it follows.
    pub fn track(&self) -> &Track {
        &self.track
    }

    /// Where it is, and the way that it faces.
    pub fn pose(&self) -> Pose {
        Pose::new(self.track.up, self.track.spot(self.distance), self.heading)
    }

    /// How far along the track it is.
    pub fn distance(&self) -> f64 {
        self.distance
    }

    /// Whether it is at the end.
    pub fn has_arrived(&self) -> bool {
        self.has_arrived
    }

    /// Goes toward the next mark, and gives the time that is left if it gets there.
    fn walk(&mut self, seconds: f64, events: &mut Vec<MotionEvent>) -> Option<f64> {
        let (track, pace) = (&self.track, self.pace);
        let ahead = &track.marks[self.mark..];
        let distance =
            |mark: Option<&(usize, Mark)>| mark.map_or(track.length(), |it| track.distances[it.0]);
        let (end, halt) = (
            distance(ahead.first()),
            distance(ahead.iter().find(|it| !matches!(it.1, Mark::Stop(_)))),
        );
        let needed = if end > self.distance { (end - self.distance) / pace.speed } else { 0.0 };
        self.distance =
            if needed <= seconds { end } else { end.min(self.distance + pace.speed * seconds) };
        let own = || track.direction(track.line_at(self.distance.min(halt.next_down())));
        let wanted = track
            .outlook(self.distance, halt.min(self.distance + pace.look_ahead))
            .unwrap_or_else(own);
        self.heading = pace.turn(self.heading, wanted, needed.min(seconds));
        if needed > seconds {
            return None;
        }
        match ahead.first() {
            Some((_, Mark::Stop(stop))) => events.push(MotionEvent::Stop(*stop)),
            Some((_, Mark::Link(leg))) => events.push(MotionEvent::LinkEntered(leg.id.clone())),
            Some((_, Mark::Pivot)) => {}
            None => events.push(MotionEvent::Arrived),
        }
        (self.passage, self.has_arrived) = (Some(0.0), ahead.is_empty());
        Some(seconds - needed)
    }

    /// Goes on through the mark that it is at, and gives the time that is left if it gets through.
    fn pass(&mut self, done: f64, seconds: f64, events: &mut Vec<MotionEvent>) -> Option<f64> {
        let (track, pace) = (&self.track, self.pace);
        let (at, mark) = &track.marks[self.mark];
        let onward = track.direction(*at);
        let whole = match mark {
            Mark::Pivot => {
                track.direction(at.saturating_sub(1)).angle_to(onward).abs() / pace.turn_rate
            }
            Mark::Link(leg) => leg.seconds(pace.speed),
            Mark::Stop(_) => 0.0,
        };
        let needed = (1.0 - done) * whole;
        let done = if needed <= seconds { 1.0 } else { done + seconds / whole };
        self.heading = pace.turn(self.heading, onward, needed.min(seconds));
        if let Mark::Link(leg) = mark {
            let [first, last] = [track.distances[*at], track.distances[at + 1]];
            self.distance = if done < 1.0 { first + (last - first) * done } else { last };
            events.extend((done >= 1.0).then(|| MotionEvent::LinkLeft(leg.id.clone())));
        }
        self.passage = Some(done).filter(|&done| done < 1.0);
        self.mark += usize::from(self.passage.is_none());
        self.passage.is_none().then(|| (seconds - needed).max(0.0))
    }
}
