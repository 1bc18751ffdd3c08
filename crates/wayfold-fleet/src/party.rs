//! Bringing several vehicles to goals at which all of them can stay.
//!
//! They are brought one after another, and again if they had to make way. Where that fails in each of a
//! few orders, a joint search finds a plan or proves that there is none.

use crate::dice::Dice;
use crate::planner::joint::{self, Member};
use crate::planner::{Planner, Scratch, Target};
use crate::plant::Plant;
use crate::refusal::{self, MOST_SUSPECTS, Verdict};
use crate::schedule::{Schedule, Timetable, Visit};
use crate::{Cause, Jam, Work};

/// How many orders of the vehicles are tried.
const ATTEMPTS: usize = 4;
/// In seconds: the reluctance of a vehicle that has reached its goal, and of one that has no plan yet.
const SETTLED: f64 = 10.0;
const UNSETTLED: f64 = 0.05;
/// The search for a few suspects may take this small a part of the steps of that for all.
const PART_FOR_SUSPECTS: u64 = 8;

pub(crate) struct Party<'a> {
    plant: &'a mut Plant,
    schedule: &'a mut Schedule,
    scratch: &'a mut Scratch,
    /// By vehicle. One that has none only makes way. No two may overlap.
    goals: &'a [Option<u32>],
    /// The timetables as they were found.
    before: Vec<Timetable>,
    /// What a joint search for all may take.
    steps: u64,
}

/// Where a vehicle could not be brought past, that vehicle, and then other suspects.
type Failure = (u32, Vec<usize>);

impl<'a> Party<'a> {
    pub(crate) fn new(
        (plant, schedule, scratch): (&'a mut Plant, &'a mut Schedule, &'a mut Scratch),
        goals: &'a [Option<u32>],
        steps: u64,
    ) -> Self {
        let before = schedule.timetables.clone();
        Self { plant, schedule, scratch, goals, before, steps }
    }

    /// `order` has those with goals, as they are best tried. An error changes nothing.
    pub(crate) fn bring(mut self, order: Vec<usize>, work: &mut Work) -> Result<(), Jam> {
        let outcome = self.search(order, work);
        if outcome.is_err() {
            self.reset();
        }
        for (own, before) in self.schedule.timetables.iter_mut().zip(&self.before) {
            (own.aim, own.reluctance) = (before.aim, before.reluctance);
        }
        outcome
    }

    fn search(&mut self, mut order: Vec<usize>, work: &mut Work) -> Result<(), Jam> {
        self.put_deepest_first(&mut order);
        let Err((place, suspects)) = self.bring_in_turn(&order, work) else { return Ok(()) };
        if let Some(guilty) = refusal::convict(&suspects, |group| self.is_impossible(group, work)) {
            return Err(self.proven_jam(guilty, work));
        }
        let (mut late, mut dice) = (suspects[0], Dice::default());
        for _ in 1..ATTEMPTS {
            dice.shuffle(&mut order);
            self.put_deepest_first(&mut order);
            order.sort_by_key(|&vehicle| vehicle != late);
            let Err((_, suspects)) = self.bring_in_turn(&order, work) else { return Ok(()) };
            late = suspects[0];
        }
        match self.bring_jointly(work) {
            Verdict::Found(()) => Ok(()),
            Verdict::Impossible => {
                let guilty = refusal::acquit(order, |group| self.is_impossible(group, work));
                Err(self.proven_jam(guilty, work))
            }
            Verdict::GaveUp => Err(Jam::new(suspects, place, Cause::NoneFound)),
        }
    }

    fn reset(&mut self) {
        for (vehicle, (before, goal)) in self.before.iter().zip(self.goals).enumerate() {
            self.schedule.rewrite(&self.plant.roadmap, vehicle, |own| {
                *own = before.clone();
                if goal.is_some() {
                    (own.aim, own.reluctance) = (*goal, UNSETTLED);
                }
            });
        }
    }

    /// Where a lane has no way back, one that stays in it could never make way for those that go further.
    fn put_deepest_first(&self, order: &mut [usize]) {
        let depth = |it: usize| {
            self.goals[it].map(|goal| self.plant.depth(self.before[it].build.class, goal))
        };
        order.sort_by_key(|&vehicle| std::cmp::Reverse(depth(vehicle)));
    }

    /// Its goal, unless its timetable ends there.
    fn unmet_goal(&self, vehicle: usize) -> Option<u32> {
        let rest = self.schedule.timetables[vehicle].rest(&self.plant.roadmap);
        self.goals[vehicle].filter(|&goal| goal != rest)
    }

    fn bring_in_turn(&mut self, order: &[usize], work: &mut Work) -> Result<(), Failure> {
        self.reset();
        let (mut sendings, mut turn) = (vec![0; self.goals.len()], 0);
        loop {
            let mut turns = (turn..order.len()).chain(0..turn);
            let Some((next, goal)) = turns.find_map(|at| Some((at, self.unmet_goal(order[at])?)))
            else {
                return Ok(());
            };
            let vehicle = order[next];
            turn = next + 1;
            sendings[vehicle] += 1;
            self.schedule.timetables[vehicle].visit = None;
            let mut planner = Planner::new(self.plant, self.schedule, self.scratch, work);
            (planner.restores_aims, planner.moves_all) = (true, order.len() == self.goals.len());
            let is_circling = sendings[vehicle] as usize > 4 + order.len().min(20);
            if is_circling || planner.bring(vehicle, goal, Target::Stay(goal)).is_err() {
                let (place, mut suspects) = planner.obstruction(vehicle, goal);
                let mut others = refusal::suspects(&sendings);
                others.retain(|it| !suspects.contains(it));
                others.truncate(MOST_SUSPECTS.saturating_sub(suspects.len()));
                suspects.extend(others);
                return Err((place, suspects));
            }
            self.schedule.timetables[vehicle].reluctance = SETTLED;
        }
    }

    fn bring_jointly(&mut self, work: &mut Work) -> Verdict<()> {
        self.reset();
        let free = (0..self.goals.len()).filter(|&it| self.before[it].is_free());
        let members = Vec::from_iter(free.map(|vehicle| self.member(vehicle)));
        let walls = (Some(&*self.schedule), &mut Vec::new());
        let turns = match joint::search(self.plant, &members, walls, self.steps, work) {
            Verdict::Found(turns) => turns,
            Verdict::Impossible => return Verdict::Impossible,
            Verdict::GaveUp => return Verdict::GaveUp,
        };
        if !joint::append(self.plant, self.schedule, &members, &turns) {
            return Verdict::GaveUp;
        }
        for (own, _) in
            self.schedule.timetables.iter_mut().zip(self.goals).filter(|it| it.1.is_some())
        {
            own.visit = Some(Visit { after: own.steps.len(), dwell: 0.0, class: own.build.class });
        }
        Verdict::Found(())
    }

    /// It starts where its timetable ended.
    fn member(&self, vehicle: usize) -> Member {
        Member::at_rest(&self.plant.roadmap, vehicle, &self.before[vehicle], self.goals[vehicle])
    }

    fn is_impossible(&mut self, group: &[usize], work: &mut Work) -> bool {
        let group = Vec::from_iter(group.iter().map(|&vehicle| self.member(vehicle)));
        let steps = self.steps / PART_FOR_SUSPECTS;
        let verdict = joint::search(self.plant, &group, (None, &mut Vec::new()), steps, work);
        matches!(verdict, Verdict::Impossible)
    }

    /// The place is the middle of the stops that the best ways of two of `vehicles` share.
    fn proven_jam(&mut self, vehicles: Vec<usize>, work: &mut Work) -> Jam {
        let (mut seen, mut shared) = (rustc_hash::FxHashSet::default(), Vec::new());
        for &vehicle in &vehicles {
            let Member { build, start, goal, .. } = self.member(vehicle);
            let distances = self.plant.distances(&build, goal.unwrap_or(start), work);
            let way = self.plant.best_way(&build, start, &distances).into_iter();
            let stops = [start].into_iter().chain(way.map(|along| self.plant.roadmap.end(along)));
            shared.extend(stops.filter(|&stop| !seen.insert(stop)));
        }
        let place = shared.get(shared.len() / 2).copied().unwrap_or(self.member(vehicles[0]).start);
        Jam::new(vehicles, place, Cause::NoRoom)
    }
}
