//! A complete search over the stops of a group of vehicles, of which one moves at a time.
//!
//! Whatever vehicles can do at once without holding clashing pieces, they can do in turn, so nothing
//! is lost by that. It is tried first with moves from node to node, where there are far fewer states.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::gridlock::Rests;
use crate::plant::{Distances, Plant};
use crate::refusal::Verdict;
use crate::roadmap::{Move, Roadmap};
use crate::schedule::{Schedule, Timetable};
use crate::{Build, Work};

/// The estimate counts this many times over. The plan is improved afterwards, and need only be found.
const GREED: f64 = 4.0;

pub(crate) struct Member {
    pub(crate) vehicle: usize,
    pub(crate) build: Build,
    pub(crate) start: u32,
    /// `None` if it may end anywhere.
    pub(crate) goal: Option<u32>,
}

impl Member {
    /// It starts where its timetable ends.
    pub(crate) fn at_rest(
        roadmap: &Roadmap,
        vehicle: usize,
        own: &Timetable,
        goal: Option<u32>,
    ) -> Self {
        Self { vehicle, build: own.build_after(own.steps.len()), start: own.rest(roadmap), goal }
    }
}

/// Each vehicle that moves, in turn, and how.
pub(crate) type Turns = Vec<(usize, Vec<Move>)>;

struct State {
    stops: Rc<[u32]>,
    cost: f64,
    /// The state before, the member that moved, and its first move.
    origin: Option<(u32, u32, Move)>,
}

struct Joint<'a> {
    plant: &'a Plant,
    group: &'a [Member],
    distances: Vec<Option<Distances>>,
    walls: Option<&'a Schedule>,
    bumped: &'a mut Vec<usize>,
    /// Whether a vehicle may wait at any stop, and not only at nodes, starts and goals.
    is_fine: bool,
}

/// With `walls`, the rests there of all other vehicles are in the way, and those that were met are
/// added to `bumped`.
pub(crate) fn search(
    plant: &mut Plant,
    group: &[Member],
    (walls, bumped): (Option<&Schedule>, &mut Vec<usize>),
    steps: u64,
    work: &mut Work,
) -> Verdict<Turns> {
    let measure = |it: &Member| it.goal.map(|goal| plant.distances(&it.build, goal, work));
    let distances = group.iter().map(measure).collect();
    let mut joint = Joint { plant, group, distances, walls, bumped, is_fine: false };
    if let found @ Verdict::Found(_) = joint.run(work.after(steps / 2), work) {
        return found;
    }
    joint.is_fine = true;
    joint.run(work.after(steps / 2), work)
}

/// Adds what a search found. False if that has put one with no goal in a gridlock, and should be taken back.
pub(crate) fn append(
    plant: &Plant,
    schedule: &mut Schedule,
    group: &[Member],
    turns: &Turns,
) -> bool {
    let is_free =
        |schedule: &Schedule, vehicle| Rests::of(plant, schedule, vehicle).gridlock().is_none();
    let aimless = group.iter().filter(|it| it.goal.is_none()).map(|it| it.vehicle);
    let free = Vec::from_iter(aimless.filter(|&vehicle| is_free(schedule, vehicle)));
    turns.iter().for_each(|(vehicle, moves)| schedule.append(plant, *vehicle, moves));
    free.into_iter().all(|vehicle| is_free(schedule, vehicle))
}

impl Joint<'_> {
    fn run(&mut self, deadline: u64, work: &mut Work) -> Verdict<Turns> {
        let (plant, group) = (self.plant, self.group);
        let starts: Rc<[u32]> = group.iter().map(|member| member.start).collect();
        let (mut seen, mut open) = (FxHashSet::from_iter([Rc::clone(&starts)]), BinaryHeap::new());
        let (mut states, mut next) =
            (vec![State { stops: starts, cost: 0.0, origin: None }], Vec::new());
        open.push(Reverse((0, 0)));
        while let Some(Reverse((_, number))) = open.pop() {
            let (stops, cost) =
                (Rc::clone(&states[number as usize].stops), states[number as usize].cost);
            if group.iter().zip(&*stops).all(|(it, &stop)| it.goal.is_none_or(|goal| goal == stop))
            {
                return Verdict::Found(self.turns_to(&states, number));
            }
            work.spend(group.len() * (2 + group.len() / 8));
            if work.is_past(deadline) {
                return Verdict::GaveUp;
            }
            for (member, &stop) in stops.iter().enumerate() {
                for &exit in plant.roadmap.exits(stop) {
                    let Some((end, duration)) = self.drive(&stops, member, exit) else { continue };
                    stops[..].clone_into(&mut next);
                    next[member] = end;
                    let estimate = cost + duration + GREED * self.estimate(&next);
                    if estimate.is_finite() && !seen.contains(&next[..]) {
                        let (stops, origin) =
                            (Rc::from(&next[..]), Some((number, member as u32, exit)));
                        seen.insert(Rc::clone(&stops));
                        open.push(Reverse((estimate.to_bits(), states.len() as u32)));
                        states.push(State { stops, cost: cost + duration, origin });
                    }
                }
            }
        }
        Verdict::Impossible
    }

    fn estimate(&self, stops: &[u32]) -> f64 {
        self.distances.iter().zip(stops).flat_map(|(it, &stop)| Some(it.as_ref()?.from(stop))).sum()
    }

    /// The move after `along`, unless that ends where a vehicle may wait.
    fn onward(&self, along: Move) -> Option<Move> {
        let (roadmap, stop) = (&self.plant.roadmap, self.plant.roadmap.end(along));
        let is_an_end = || self.group.iter().any(|it| it.start == stop || it.goal == Some(stop));
        match *roadmap.exits(stop) {
            [one, other] if !self.is_fine && roadmap.node(stop).is_none() && !is_an_end() => {
                Some(if one == along.reversed() { other } else { one })
            }
            _ => None,
        }
    }

    /// Where a member gets to by `exit`, and in how long, if nobody is in the way.
    fn drive(&mut self, stops: &[u32], member: usize, exit: Move) -> Option<(u32, f64)> {
        let (roadmap, Member { vehicle, build, .. }) = (&self.plant.roadmap, &self.group[member]);
        let (mut along, mut duration) = (exit, 0.0);
        loop {
            let terms =
                Some(self.plant.terms(build.class)[along.index()]).filter(|it| it.is_open())?;
            for near in roadmap.stops_near(along.into()) {
                let other = stops.iter().position(|&stop| stop == near.room.number());
                let other = other.filter(|&other| other != member);
                if other.is_some_and(|it| near.clashes(build.radius + self.group[it].build.radius))
                {
                    return None;
                }
            }
            let mut rests = self
                .walls
                .into_iter()
                .flat_map(|it| it.rests_near(roadmap, *vehicle, along.into()));
            if let Some(wall) =
                rests.find(|rest| self.group.iter().all(|it| it.vehicle != rest.vehicle))
            {
                if !self.bumped.contains(&wall.vehicle) {
                    self.bumped.push(wall.vehicle);
                }
                return None;
            }
            duration += terms.duration(build.speed);
            let Some(next) = self.onward(along) else {
                return Some((roadmap.end(along), duration));
            };
            along = next;
        }
    }

    fn turns_to(&self, states: &[State], last: u32) -> Turns {
        let (mut state, mut turns) = (&states[last as usize], Vec::new());
        while let Some((before, member, exit)) = state.origin {
            let moves = std::iter::successors(Some(exit), |&along| self.onward(along));
            turns.push((self.group[member as usize].vehicle, moves.collect()));
            state = &states[before as usize];
        }
        turns.reverse();
        turns
    }
}
