//! The links that one query can take, each as ways from one station to another.

use super::{Context, Crossing, PlacedLink};
use crate::Place;
use crate::base::registry::Entry;
use crate::contract::{MapData, Planner};
use crate::geometry::{Spot, Vec2};
use crate::model::areas::AreaCosts;

/// From further than this many metres, crossing a step to the side adds under a centimetre.
const NEAR: f64 = 4.0;

/// One direction of a link that is open, or of one crossing of a wide link.
#[derive(Clone, Copy)]
pub(super) struct Way<'a, S> {
    pub(super) link: &'a Entry<PlacedLink>,
    /// Where it crosses a wide link, if the places between those offered can be used too.
    pub(super) offset: Option<f64>,
    pub(super) entry: S,
    pub(super) exit: S,
    pub(super) cost: f64,
}

pub(super) struct Ways<'a, S> {
    pub(super) list: Vec<Way<'a, S>>,
    map: &'a dyn MapData,
    area_costs: &'a AreaCosts,
    /// Whether routes can pass any point, and not just the centres of cells.
    is_continuous: bool,
    /// The wide links whose ways have an offset.
    sliding: Vec<&'a Entry<PlacedLink>>,
    /// How many of the list serve every leg. They come first.
    common: usize,
}

impl<'a, S: Copy> Ways<'a, S> {
    #[inline]
    pub(super) fn new(planner: &mut impl Planner<Station = S>, context: &Context<'a>) -> Self {
        let Context { map, links, obstacle_sides, area_costs, .. } = *context;
        let is_continuous = planner.is_continuous();
        let (list, sliding) = (Vec::new(), Vec::new());
        let mut ways = Self { list, map, area_costs, is_continuous, sliding, common: 0 };
        for link in links.iter() {
            let PlacedLink { link: given, ends, spots, span } = &link.value;
            if given.area.is_some_and(|area| area_costs.excludes(area)) {
                continue;
            }
            let Some(span) = span else {
                ways.add(planner, link, ends, *spots, None);
                continue;
            };
            span.crossings(map, obstacle_sides)
                .iter()
                .for_each(|&it| ways.add_crossing(planner, link, it));
            ways.sliding.extend(is_continuous.then_some(link));
        }
        ways.common = ways.list.len();
        ways
    }

    /// None of them, to be given those of a few crossings.
    pub(super) fn emptied(&self) -> Self {
        Self { list: Vec::new(), sliding: Vec::new(), common: 0, ..*self }
    }

    /// Offers the crossings right in front of `stations`, in place of those for any before them.
    pub(super) fn align(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        stations: impl Iterator<Item = S> + Clone,
    ) {
        self.list.truncate(self.common);
        for at in 0..self.sliding.len() {
            for station in stations.clone() {
                self.add_in_line(planner, self.sliding[at], station, NEAR);
            }
        }
    }

    /// Adds the crossing of a wide link that is in line with `station`, if that is within `reach`.
    pub(super) fn add_in_line(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        link: &'a Entry<PlacedLink>,
        station: S,
        reach: f64,
    ) {
        let plan = planner.in_map_plan(station);
        let measure = link.value.span.as_ref().map(|span| span.measure(plan));
        if let Some((offset, _)) = measure.filter(|&(_, distance)| distance <= reach) {
            self.add_at(planner, link, offset);
        }
    }

    /// Adds the crossing of a wide link at `offset`, if there is one.
    pub(super) fn add_at(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        link: &'a Entry<PlacedLink>,
        offset: f64,
    ) {
        let span = link.value.span.as_ref();
        if let Some(crossing) = span.and_then(|span| span.crossing(self.map, offset)) {
            self.add_crossing(planner, link, crossing);
        }
    }

    /// Whether no crossing between those offered can lead from `from` to `to` for less than `cost`.
    /// Straight lines are the proof, so this errs toward no.
    pub(super) fn rules_out_better(
        &self,
        planner: &impl Planner<Station = S>,
        [from, to]: [S; 2],
        cost: f64,
    ) -> bool {
        /// Each end of any crossing is within half a unit of one on offer, and ends two lines.
        const SLACK: f64 = 2.0;
        if self.sliding.is_empty() || cost.is_infinite() {
            return true;
        }
        let (from, to) = (planner.plan(from), planner.plan(to));
        let (mut rate, mut shortest) = (planner.least_rate(), f64::INFINITY);
        for way in &self.list {
            let [entry, exit]: [Vec2; 2] = [way.entry, way.exit].map(|end| planner.plan(end));
            rate = rate.min(way.cost / entry.distance(exit));
            if way.offset.is_some() {
                let length = from.distance(entry) + entry.distance(exit) + exit.distance(to);
                shortest = shortest.min(length - SLACK);
            }
        }
        shortest.is_infinite() || cost <= rate * shortest.max(from.distance(to)) * (1.0 + 1e-12)
    }

    fn add_crossing(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        link: &'a Entry<PlacedLink>,
        Crossing { offset, spots }: Crossing,
    ) {
        let ends = spots.map(|spot| Place::Point(self.map.up().point(spot)));
        self.add(planner, link, &ends, Some(spots), self.is_continuous.then_some(offset));
    }

    #[inline]
    fn add(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        link: &'a Entry<PlacedLink>,
        ends: &[Place; 2],
        spots: Option<[Spot; 2]>,
        offset: Option<f64>,
    ) {
        let [Some(entry), Some(exit)] = ends.each_ref().map(|end| planner.dock(end)) else {
            return;
        };
        let given = &link.value.link;
        let rate = given.area.map_or(1.0, |area| self.area_costs.cost(area));
        let length = spots.map_or(1.0, |[from, to]| from.distance(to));
        let cost = given.cost.unwrap_or(length * rate) + 0.0;
        let way = Way { link, offset, entry, exit, cost };
        self.list.push(way);
        self.list.extend(given.bidirectional.then_some(Way { entry: exit, exit: entry, ..way }));
    }
}
