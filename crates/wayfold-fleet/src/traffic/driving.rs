//! Moving one vehicle on through a step of time.

use super::{Activity, Duty, Event, Traffic};
use crate::roadmap::line;

/// What is left of a hold or a dwell is over when it is less than this many seconds.
const MOMENT: f64 = 1e-9;

impl Traffic {
    pub(super) fn drive(&mut self, vehicle: usize, seconds: f64) {
        let activity = self.act(vehicle, seconds);
        let (own, driver) = (&self.schedule.timetables[vehicle], &mut self.drivers[vehicle]);
        driver.activity = activity;
        driver.tally.seconds[activity as usize] += seconds;
        driver.tally.on_orders += if driver.job.is_some() { seconds } else { 0.0 };
        if activity == Activity::Waiting {
            let next = own.steps.first().map(|step| self.plant.roadmap.piece(step.along).lane);
            if let Some(lane) = next.or(driver.lane) {
                self.lane_tallies[lane as usize].waited += seconds;
            }
        }
    }

    fn act(&mut self, vehicle: usize, seconds: f64) -> Activity {
        let is_handling = self.drivers[vehicle].is_handling();
        let (own, driver) = (&self.schedule.timetables[vehicle], &mut self.drivers[vehicle]);
        if driver.hold > 0.0 || own.build.speed == 0.0 {
            if count_down(&mut driver.hold, seconds) {
                self.review_freezing(vehicle);
            }
            Activity::Held
        } else if driver.dwell > 0.0 || is_handling {
            if count_down(&mut driver.dwell, seconds) && is_handling {
                self.finish_handling(vehicle, self.now + seconds);
            }
            Activity::Dwelling
        } else if self.arrive(vehicle) || self.go_on(vehicle, seconds) {
            Activity::Driving
        } else if self.has_somewhere_to_go(vehicle) {
            Activity::Waiting
        } else {
            Activity::Idle
        }
    }

    fn has_somewhere_to_go(&self, vehicle: usize) -> bool {
        let (own, driver) = (&self.schedule.timetables[vehicle], &self.drivers[vehicle]);
        !own.steps.is_empty()
            || (!matches!(driver.duty, Duty::Home(_)) && self.target(vehicle).is_some())
    }

    /// Says whether it moves.
    fn go_on(&mut self, vehicle: usize, mut left: f64) -> bool {
        if let Some(metres) = self.settings.release {
            return self.release(vehicle, metres, left);
        }
        let all = left;
        while left > 0.0 && self.set_off(vehicle, &mut left) {
            let own = &mut self.schedule.timetables[vehicle];
            let duration = self.plant.duration(&own.build, own.steps[0].along);
            let needed = (1.0 - own.progress) * duration;
            if needed > left + MOMENT {
                own.progress += left / duration;
                return true;
            }
            left -= needed;
            self.finish_step(vehicle);
            if self.arrive(vehicle) {
                return true;
            }
        }
        left < all
    }

    /// Turns to its next step, and says whether it may drive along that.
    fn set_off(&mut self, vehicle: usize, left: &mut f64) -> bool {
        let own = &mut self.schedule.timetables[vehicle];
        let Some(step) = own.steps.first().filter(|_| own.released == 0) else {
            return own.released > 0;
        };
        let wanted = self.plant.roadmap.headings(step.along)[0];
        let turn = own.build.turn_time(own.heading, wanted);
        if turn > *left {
            own.heading =
                line::turned(own.heading, wanted, std::mem::take(left) * own.build.turn_rate);
            return false;
        } else if turn > 0.0 {
            (own.heading, *left) = (wanted, *left - turn);
        }
        self.release_next(vehicle)
    }

    /// Releases one more step, if all that must come before it is done.
    pub(super) fn release_next(&mut self, vehicle: usize) -> bool {
        if !self.schedule.is_clear(&self.plant.roadmap, vehicle) {
            return false;
        }
        self.schedule.timetables[vehicle].released += 1;
        if self.schedule.timetables[vehicle].released == 1 {
            self.note_entry(vehicle);
        }
        true
    }

    fn note_entry(&mut self, vehicle: usize) {
        self.drivers[vehicle].events.extend(
            self.schedule.timetables[vehicle].link(&self.plant.roadmap).map(Event::LinkEntered),
        );
    }

    pub(super) fn finish_step(&mut self, vehicle: usize) {
        let (roadmap, own) = (&self.plant.roadmap, &self.schedule.timetables[vehicle]);
        let (along, driver) = (own.steps[0].along, &mut self.drivers[vehicle]);
        driver.events.extend(own.link(roadmap).map(Event::LinkLeft));
        driver.tally.metres += roadmap.length(along);
        (driver.lane, driver.sequence) = (Some(roadmap.piece(along).lane), driver.sequence + 1);
        if let (0.0 | 1.0, Some(tally)) = (
            roadmap.shares(along)[1],
            self.lane_tallies.get_mut(roadmap.piece(along).lane as usize),
        ) {
            tally.passes += 1;
        }
        self.schedule.finish_step(roadmap, vehicle);
        self.note_entry(vehicle);
    }

    /// Says whether it has just come to its goal. It then stands until its next goal has been planned for.
    fn arrive(&mut self, vehicle: usize) -> bool {
        let (own, driver) = (&mut self.schedule.timetables[vehicle], &mut self.drivers[vehicle]);
        let Some(visit) = own.visit.take_if(|visit| visit.after == 0) else { return false };
        (own.build.class, driver.dwell) = (visit.class, visit.dwell);
        driver.wake(self.now);
        let next = match driver.duty {
            Duty::Go(stop) => Duty::Home(stop),
            Duty::Call(..) => Duty::Wait,
            Duty::Home(_) | Duty::Wait => return true,
            Duty::Free => {
                self.start_handling(vehicle);
                return true;
            }
        };
        driver.duty = next;
        driver.events.push(Event::Arrived);
        self.gathering.has_news = true;
        true
    }
}

/// Says whether it is over.
fn count_down(left: &mut f64, seconds: f64) -> bool {
    *left = if *left - seconds > MOMENT { *left - seconds } else { 0.0 };
    *left == 0.0
}
