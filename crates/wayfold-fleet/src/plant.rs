//! A roadmap as each class of vehicle finds it: what is open, how fast, how dear and how far.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::Work;
use crate::roadmap::{Heading, Move, Place, Roadmap, Split, line};

/// No move is quicker, in seconds, so that moves that must follow each other differ in their starts.
const SHORTEST_MOVE: f64 = 1e-6;
/// The tables of distances are dropped when they hold this many entries: 64 MB.
const MOST_ENTRIES: usize = 8_000_000;

/// How one class of vehicle may drive each lane: forward, and backward. Lanes past its end are closed.
pub type Access = Vec<[Way; 2]>;

/// One direction of a lane.
#[derive(Clone, Debug, PartialEq)]
pub struct Way {
    /// Infinity if it is closed. A link with no duration takes as long as driving this many metres.
    pub cost: f64,
    /// The seconds that a link takes whatever the vehicle, if it has those.
    pub duration: Option<f64>,
    /// Metres a second, or infinity.
    pub speed_limit: f64,
    /// The shares of the lane, from its first node, at which a vehicle would drive into an obstacle.
    pub barriers: Vec<f64>,
}

impl Way {
    /// No vehicle may drive it.
    pub const CLOSED: Self = Self::open(f64::INFINITY);

    /// With no limit and no obstacles.
    pub const fn open(cost: f64) -> Self {
        Self { cost, duration: None, speed_limit: f64::INFINITY, barriers: Vec::new() }
    }
}

/// What a vehicle is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    /// Of its disc.
    pub radius: f64,
    /// Metres a second.
    pub speed: f64,
    /// Radians a second, or infinity.
    pub turn_rate: f64,
    /// The number of its [`Access`].
    pub class: u32,
}

pub(crate) struct Plant {
    pub(crate) roadmap: Roadmap,
    classes: Vec<Class>,
    /// Whether routes are the cheapest, and not the quickest.
    heeds_costs: bool,
    /// By class, speed and goal.
    distances: FxHashMap<(u32, u64, u32), Arc<[f64]>>,
}

#[derive(Default)]
struct Class {
    access: Access,
    /// By move.
    terms: OnceLock<Vec<Terms>>,
    lowest_limit: OnceLock<f64>,
    /// By stop: its strongly connected part.
    parts: OnceLock<Vec<u32>>,
}

/// What a move means for one class.
#[derive(Clone, Copy)]
pub(crate) struct Terms {
    metres: f64,
    /// What it takes besides driving those.
    seconds: f64,
    /// The metres of an ordinary lane that cost as much. Infinity if it is closed.
    price: f64,
    pub(crate) speed_limit: f64,
    /// Whether it is open, or would be with no obstacles.
    pub(crate) is_permitted: bool,
}

/// The least weight from each stop to one goal.
#[derive(Clone)]
pub(crate) struct Distances {
    table: Arc<[f64]>,
    speed: f64,
}

impl Build {
    /// The seconds that it turns on the spot between two headings.
    #[inline]
    pub(crate) fn turn_time(&self, from: Heading, to: Heading) -> f64 {
        if self.turn_rate.is_finite() { line::turn(from, to) / self.turn_rate } else { 0.0 }
    }
}

impl Terms {
    pub(crate) fn is_open(&self) -> bool {
        self.price.is_finite()
    }

    #[inline]
    pub(crate) fn duration(&self, speed: f64) -> f64 {
        (self.metres / speed.min(self.speed_limit) + self.seconds).max(SHORTEST_MOVE)
    }

    /// What a search adds up: the duration, times how dear the lane is.
    #[inline]
    pub(crate) fn weight(&self, speed: f64) -> f64 {
        self.price / speed.min(self.speed_limit)
    }
}

impl Distances {
    #[inline]
    pub(crate) fn from(&self, stop: u32) -> f64 {
        self.table[stop as usize] / self.speed
    }
}

impl Plant {
    pub(crate) fn new(roadmap: Roadmap, heeds_costs: bool) -> Self {
        Self { roadmap, classes: Vec::new(), heeds_costs, distances: FxHashMap::default() }
    }

    /// Says whether that is a change.
    pub(crate) fn set_access(&mut self, class: u32, access: Access) -> bool {
        self.classes.resize_with(self.classes.len().max(class as usize + 1), Class::default);
        let is_new = self.classes[class as usize].access != access;
        if is_new {
            self.classes[class as usize] = Class { access, ..Class::default() };
            self.distances.retain(|key, _| key.0 != class);
        }
        is_new
    }

    pub(crate) fn stop_at(&mut self, place: Place) -> (u32, Option<Split>) {
        let (stops, found) = (self.roadmap.stop_count(), self.roadmap.stop_at(place));
        if self.roadmap.stop_count() > stops {
            self.note_change();
        }
        found
    }

    /// The roadmap has new stops or pieces.
    pub(crate) fn note_change(&mut self) {
        self.distances.clear();
        self.classes
            .iter_mut()
            .for_each(|it| (it.terms, it.lowest_limit, it.parts) = Default::default());
    }

    /// By move.
    #[inline]
    pub(crate) fn terms(&self, class: u32) -> &[Terms] {
        let Class { access, terms, .. } = &self.classes[class as usize];
        terms.get_or_init(|| {
            let rate = self.heeds_costs.then(|| self.usual_rate(access));
            let moves =
                (0..self.roadmap.move_count() as u32).map(|it| Move::new(it / 2, it % 2 == 1));
            moves.map(|along| self.terms_of(access, along, rate)).collect()
        })
    }

    pub(crate) fn duration(&self, build: &Build, along: Move) -> f64 {
        self.terms(build.class)[along.index()].duration(build.speed)
    }

    /// How far along a move the first obstacle is, in metres; 0 if there is none.
    pub(crate) fn room_before_barrier(&self, class: u32, along: Move) -> f64 {
        let (start, line) = (self.roadmap.shares(along)[0], &self.roadmap.lane_of(along).line);
        let barriers = self.barriers(&self.classes[class as usize].access, along);
        barriers.map(|share| (share - start).abs() * line.length).reduce(f64::min).unwrap_or(0.0)
    }

    fn way<'a>(&self, access: &'a Access, along: Move) -> Option<&'a Way> {
        access
            .get(self.roadmap.piece(along).lane as usize)
            .map(|it| &it[usize::from(along.is_backward())])
    }

    fn barriers(&self, access: &Access, along: Move) -> impl Iterator<Item = f64> {
        let [first, last] = self.roadmap.piece(along).span;
        let all = self.way(access, along).into_iter().flat_map(|way| &way.barriers);
        all.copied().filter(move |share| (first..=last).contains(share))
    }

    fn terms_of(&self, access: &Access, along: Move, rate: Option<f64>) -> Terms {
        let (length, [first, last]) = (self.roadmap.length(along), self.roadmap.piece(along).span);
        let way = self.way(access, along).filter(|way| way.cost.is_finite());
        let Some(&Way { cost, duration, speed_limit, .. }) = way else {
            let [price, speed_limit] = [f64::INFINITY; 2];
            return Terms { metres: length, seconds: 0.0, price, speed_limit, is_permitted: false };
        };
        let metres = if self.roadmap.lane_of(along).is_link { cost } else { length };
        let price = match self.barriers(access, along).next() {
            Some(_) => f64::INFINITY,
            None => rate.map_or(metres, |rate| cost * (last - first) / rate),
        };
        let (metres, seconds) = duration.map_or((metres, 0.0), |seconds| (0.0, seconds));
        Terms { metres, seconds, price, speed_limit, is_permitted: true }
    }

    /// The median cost of a metre. It puts costs, in whatever unit, on one scale with waiting.
    fn usual_rate(&self, access: &Access) -> f64 {
        let lanes = access.iter().enumerate().map(|(lane, ways)| (self.roadmap.lane(lane), ways));
        let rates =
            lanes.flat_map(|(lane, ways)| ways.iter().map(|way| way.cost / lane.line.length));
        let mut rates = Vec::from_iter(rates.filter(|rate| rate.is_normal()));
        rates.sort_unstable_by(f64::total_cmp);
        rates.get(rates.len().saturating_sub(1) / 2).copied().unwrap_or(1.0)
    }

    pub(crate) fn distances(&mut self, build: &Build, goal: u32, work: &mut Work) -> Distances {
        // Without limits, one table serves every speed.
        let terms = self.terms(build.class);
        let lowest = || terms.iter().map(|it| it.speed_limit).fold(f64::INFINITY, f64::min);
        let is_limited =
            *self.classes[build.class as usize].lowest_limit.get_or_init(lowest) < build.speed;
        let (inner, outer) = if is_limited { (build.speed, 1.0) } else { (0.0, build.speed) };
        let key = (build.class, inner.to_bits(), goal);
        if let Some(table) = self.distances.get(&key) {
            return Distances { table: Arc::clone(table), speed: outer };
        }
        let weight = |along: Move| match terms[along.index()] {
            terms if is_limited => terms.weight(inner),
            terms => terms.price,
        };
        let table: Arc<[f64]> = spread(&self.roadmap, goal, weight).into();
        work.spend(table.len() / 2);
        if (self.distances.len() + 1) * table.len() > MOST_ENTRIES {
            self.distances.clear();
        }
        self.distances.insert(key, Arc::clone(&table));
        Distances { table, speed: outer }
    }

    /// The moves of a best way from `stop` to the goal of `distances`, if there is one.
    pub(crate) fn best_way(
        &self,
        build: &Build,
        mut stop: u32,
        distances: &Distances,
    ) -> Vec<Move> {
        let (terms, mut moves) = (self.terms(build.class), Vec::new());
        let mut seen = rustc_hash::FxHashSet::from_iter([stop]);
        while distances.from(stop) > 0.0 {
            let total = |&it: &Move| {
                terms[it.index()].weight(build.speed) + distances.from(self.roadmap.end(it))
            };
            let exits = self.roadmap.exits(stop).iter().copied();
            let exits =
                exits.filter(|it| total(it).is_finite() && !seen.contains(&self.roadmap.end(*it)));
            let Some(best) = exits.min_by(|a, b| total(a).total_cmp(&total(b))) else { break };
            stop = self.roadmap.end(best);
            seen.insert(stop);
            moves.push(best);
        }
        moves
    }

    /// The number of a stop's strongly connected part. It rises along every move that has no way back.
    pub(crate) fn depth(&self, class: u32, stop: u32) -> u32 {
        let parts = &self.classes[class as usize].parts;
        parts.get_or_init(|| strong_parts(&self.roadmap, self.terms(class)))[stop as usize]
    }

    /// Whether a vehicle can go from each of two stops to the other.
    pub(crate) fn are_joined(&self, class: u32, [one, other]: [u32; 2]) -> bool {
        self.depth(class, one) == self.depth(class, other)
    }
}

/// Dijkstra's search, backward from `goal`. The bits of floats that are not negative sort as they do.
fn spread(roadmap: &Roadmap, goal: u32, weight: impl Fn(Move) -> f64) -> Vec<f64> {
    let mut table = vec![f64::INFINITY; roadmap.stop_count()];
    let mut open = BinaryHeap::from([Reverse((0, goal))]);
    table[goal as usize] = 0.0;
    while let Some(Reverse((bits, stop))) = open.pop() {
        let known = table[stop as usize];
        for &exit in roadmap.exits(stop).iter().filter(|_| bits == known.to_bits()) {
            let (far, total) = (roadmap.end(exit), known + weight(exit.reversed()));
            if total < table[far as usize] {
                table[far as usize] = total;
                open.push(Reverse((total.to_bits(), far)));
            }
        }
    }
    table
}

/// Kosaraju's two searches, which find the parts in topological order.
fn strong_parts(roadmap: &Roadmap, terms: &[Terms]) -> Vec<u32> {
    let (count, mut finished) = (roadmap.stop_count(), Vec::new());
    let (mut is_seen, mut stack) = (vec![false; count], Vec::new());
    stack.extend((0..count as u32).map(|stop| (stop, false)));
    while let Some((stop, is_done)) = stack.pop() {
        if is_done {
            finished.push(stop);
        } else if !std::mem::replace(&mut is_seen[stop as usize], true) {
            let exits = roadmap.exits(stop).iter().filter(|it| terms[it.index()].is_open());
            stack.push((stop, true));
            stack.extend(exits.map(|&exit| (roadmap.end(exit), false)));
        }
    }
    let mut parts = vec![u32::MAX; count];
    let mut stack = Vec::from_iter(finished.into_iter().zip((0..count as u32).rev()));
    while let Some((stop, part)) = stack.pop() {
        if parts[stop as usize] == u32::MAX {
            parts[stop as usize] = part;
            let entries =
                roadmap.exits(stop).iter().filter(|it| terms[it.reversed().index()].is_open());
            stack.extend(entries.map(|&exit| (roadmap.end(exit), part)));
        }
    }
    parts
}
