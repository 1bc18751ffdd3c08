//! One vehicle's best route among the timetables of the others.
//!
//! Safe interval path planning (Phillips and Likhachev, 2011) in continuous time. A route may run
//! through the rests of vehicles that could be moved, at a price, and always ends in a rest of its own.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::gaps::{Gaps, Outlook};
use crate::plant::{Distances, Plant};
use crate::roadmap::{Heading, Move, Room};
use crate::schedule::{Schedule, Step, Visit};
use crate::{Build, Work};

/// Times within this many seconds are the same.
const INSTANT: f64 = 1e-9;
/// Estimates are rounded to this share of a second, so that rounding does not hide a tie.
const TICKS: f64 = 1e7;
/// What a second counts for once the goal has been visited.
const AFTERWARDS: f64 = 0.25;
/// Work is reported after this many labels.
const BATCH: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// Go there, and rest.
    Stay(u32),
    /// Spend `dwell` seconds there, become of `class`, and rest anywhere.
    Call { stop: u32, dwell: f64, class: u32 },
    /// Rest anywhere.
    Aside,
}

pub(super) struct Errand<'a> {
    pub(super) vehicle: usize,
    /// This many of its steps stay as they are.
    pub(super) keep: usize,
    pub(super) target: Target,
    /// To the target's stop.
    pub(super) distances: Option<Distances>,
    /// No route that is estimated to weigh more is wanted.
    pub(super) bound: f64,
    /// That of a vehicle which may be moved.
    pub(super) reluctance: &'a dyn Fn(usize) -> Option<f64>,
    /// What it costs to end at a stop, where the target leaves a choice.
    pub(super) rest_cost: &'a dyn Fn(u32) -> f64,
    /// Whether it may end there. That takes longer to tell, so it is asked last.
    pub(super) may_rest: &'a dyn Fn(u32) -> bool,
}

pub(super) struct Route {
    pub(super) start: u32,
    pub(super) steps: Vec<Step>,
    /// It counts from the first of `steps`.
    pub(super) visit: Option<Visit>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    ToGoal,
    ToRest,
    Done,
}

#[derive(Clone, Copy)]
struct Label {
    phase: Phase,
    stop: u32,
    gap: u32,
    heading: Heading,
    time: f64,
    cost: f64,
    parent: Option<u32>,
    /// The move from its parent, and when that starts.
    step: Option<(Move, f64)>,
}

#[derive(Default)]
pub(super) struct Search {
    gaps: Gaps,
    labels: Vec<Label>,
    /// The estimate of the whole, that of the rest, and the label.
    open: BinaryHeap<Reverse<(u64, u32, u32)>>,
    /// The least time and the least cost of any label, by phase, gap and heading.
    best: FxHashMap<(Phase, u32, u32), [f64; 2]>,
}

struct Run<'a> {
    search: &'a mut Search,
    plant: &'a Plant,
    schedule: &'a Schedule,
    errand: &'a Errand<'a>,
    build: Build,
    /// It cannot stay at its goal before this time.
    soonest: f64,
}

impl Target {
    pub(crate) fn stop(self) -> Option<u32> {
        match self {
            Self::Stay(stop) | Self::Call { stop, .. } => Some(stop),
            Self::Aside => None,
        }
    }
}

impl Search {
    pub(super) fn run(
        &mut self,
        (plant, schedule): (&Plant, &Schedule),
        errand: &Errand,
        deadline: u64,
        work: &mut Work,
    ) -> Option<Route> {
        self.gaps.restart(&plant.roadmap);
        self.labels.clear();
        self.open.clear();
        self.best.clear();
        let build = schedule.timetables[errand.vehicle].build_after(errand.keep);
        let mut run =
            Run { search: self, plant, schedule, errand, build, soonest: f64::NEG_INFINITY };
        run.start();
        let (mut reported, mut found) = (0, None);
        while let Some(Reverse((.., number))) = run.search.open.pop() {
            let Label { phase, stop, .. } = run.search.labels[number as usize];
            if phase != Phase::Done {
                run.expand(number);
            } else if (errand.may_rest)(stop) {
                found = Some(run.route_to(number));
                break;
            }
            if run.search.labels.len() >= reported + BATCH {
                work.spend(BATCH);
                reported += BATCH;
                if work.is_past(deadline) {
                    break;
                }
            }
        }
        work.spend(1 + self.labels.len() - reported);
        found
    }
}

impl Run<'_> {
    fn start(&mut self) -> Option<()> {
        let (roadmap, &Errand { vehicle, keep, target, .. }) = (&self.plant.roadmap, self.errand);
        if let Target::Stay(goal) = target {
            let last = self.outlook(Room::of_stop(goal)).gaps().last()?;
            let [from, until] = self.search.gaps.spans[last];
            self.soonest = (until == f64::INFINITY).then_some(from)?;
        }
        let own = &self.schedule.timetables[vehicle];
        let (stop, heading) = (own.stop_after(keep, roadmap), own.heading_after(keep, roadmap));
        let phase = if target == Target::Aside { Phase::ToRest } else { Phase::ToGoal };
        let (gap, time) = (self.gap_at(stop, own.ready_after(keep))?, own.ready_after(keep));
        self.open(Label { phase, stop, gap, heading, time, cost: 0.0, parent: None, step: None });
        Some(())
    }

    fn outlook(&mut self, room: Room) -> Outlook {
        let Errand { vehicle, reluctance, .. } = *self.errand;
        self.search.gaps.outlook((&self.plant.roadmap, self.schedule), vehicle, room, reluctance)
    }

    fn gap_at(&mut self, stop: u32, time: f64) -> Option<u32> {
        let (mut gaps, spans) = (self.outlook(Room::of_stop(stop)).gaps(), &self.search.gaps.spans);
        let gap = gaps.find(|&gap| time <= spans[gap][1] + INSTANT)?;
        (spans[gap][0] <= time + INSTANT).then_some(gap as u32)
    }

    fn key(&self, label: &Label) -> (Phase, u32, u32) {
        let entry = label.step.filter(|_| self.build.turn_rate.is_finite());
        (label.phase, label.gap, entry.map_or(u32::MAX, |it| it.0.index() as u32))
    }

    /// A label is of use if it is the earliest in its gap, or the cheapest.
    fn open(&mut self, label: Label) {
        let ahead = self.errand.distances.as_ref().filter(|_| label.phase == Phase::ToGoal);
        let ahead = ahead.map(|distances| distances.from(label.stop));
        let estimate = label.cost + ahead.map_or(0.0, |it| it.max(self.soonest - label.time));
        if estimate >= self.errand.bound {
            return;
        }
        let best = self.search.best.entry(self.key(&label)).or_insert([f64::INFINITY; 2]);
        if label.phase != Phase::Done
            && label.time + INSTANT >= best[0]
            && label.cost + INSTANT >= best[1]
        {
            return;
        }
        *best = [best[0].min(label.time), best[1].min(label.cost)];
        let (ticks, nearness) =
            ((estimate * TICKS + 0.5) as u64, (ahead.unwrap_or(0.0) as f32).to_bits());
        self.search.open.push(Reverse((ticks, nearness, self.search.labels.len() as u32)));
        self.search.labels.push(label);
    }

    fn expand(&mut self, number: u32) {
        let label = self.search.labels[number as usize];
        let [time, cost] = self.search.best[&self.key(&label)];
        if label.time <= time + INSTANT || label.cost <= cost + INSTANT {
            self.settle(Label { parent: Some(number), step: None, ..label });
            for &along in self.plant.roadmap.exits(label.stop) {
                self.drive(&label, number, along);
            }
        }
    }

    /// Opens what can follow without a move: the call at the goal, or the rest.
    fn settle(&mut self, label: Label) {
        let until = self.search.gaps.spans[label.gap as usize][1];
        let is_at_goal =
            label.phase == Phase::ToGoal && Some(label.stop) == self.errand.target.stop();
        match self.errand.target {
            Target::Call { dwell, .. } if is_at_goal && label.time + dwell <= until + INSTANT => {
                self.open(Label { phase: Phase::ToRest, time: label.time + dwell, ..label });
            }
            _ if until < f64::INFINITY => {}
            Target::Stay(_) if is_at_goal => self.open(Label { phase: Phase::Done, ..label }),
            _ if label.phase == Phase::ToRest => {
                let penalty = self.outlook(Room::of_stop(label.stop)).penalty(f64::INFINITY);
                let cost = label.cost + penalty + (self.errand.rest_cost)(label.stop);
                self.open(Label { phase: Phase::Done, cost, ..label });
            }
            _ => {}
        }
    }

    fn drive(&mut self, label: &Label, number: u32, along: Move) {
        let (class, rate) = match (self.errand.target, label.phase) {
            (Target::Call { class, .. }, Phase::ToRest) => (class, AFTERWARDS),
            _ => (self.build.class, 1.0),
        };
        let (roadmap, terms) = (&self.plant.roadmap, self.plant.terms(class)[along.index()]);
        if !terms.is_open() {
            return;
        }
        let ([first, heading], stop) = (roadmap.headings(along), roadmap.end(along));
        let ready = label.time + self.build.turn_time(label.heading, first);
        let (duration, weight) = (terms.duration(self.build.speed), terms.weight(self.build.speed));
        let (outlook, gone_by) =
            (self.outlook(along.into()), self.search.gaps.spans[label.gap as usize][1]);
        for gap in outlook.gaps() {
            let [from, until] = self.search.gaps.spans[gap];
            let (start, time) = (ready.max(from), ready.max(from) + duration);
            if start > gone_by {
                break;
            }
            if time <= until + INSTANT
                && let Some(gap) = self.gap_at(stop, time)
            {
                let cost = label.cost
                    + rate * (start - label.time + weight)
                    + outlook.penalty(time - INSTANT);
                let (parent, step) = (Some(number), Some((along, start)));
                self.open(Label {
                    phase: label.phase,
                    stop,
                    gap,
                    heading,
                    time,
                    cost,
                    parent,
                    step,
                });
            }
        }
    }

    fn route_to(&self, last: u32) -> Route {
        let labels = &self.search.labels;
        let (mut label, mut steps, mut after) = (&labels[last as usize], Vec::new(), 0);
        while let Some(parent) = label.parent {
            steps.extend(label.step.map(|(along, start)| Step { along, start, end: label.time }));
            after += usize::from(label.step.is_some() && label.phase == Phase::ToGoal);
            label = &labels[parent as usize];
        }
        steps.reverse();
        let visit = match self.errand.target {
            Target::Stay(_) => Some(Visit { after, dwell: 0.0, class: self.build.class }),
            Target::Call { dwell, class, .. } => Some(Visit { after, dwell, class }),
            Target::Aside => None,
        };
        Route { start: label.stop, steps, visit }
    }
}

impl Route {
    /// Each room that it uses, with the time until which it needs that.
    pub(super) fn rooms(&self, plant: &Plant) -> impl Iterator<Item = (Room, f64)> {
        let rest = self.steps.last().map_or(self.start, |step| plant.roadmap.end(step.along));
        let pieces = self.steps.iter().map(|step| (step.along.into(), step.end - INSTANT));
        pieces.chain([(Room::of_stop(rest), f64::INFINITY)])
    }
}
