//! The links that one query can take, each as ways from one station to another.

use super::{Context, Crossing, PlacedLink};
use crate::base::registry::Entry;
use crate::contract::{MapData, Planner, Sides};
use crate::geometry::Spot;
use crate::model::areas::AreaCosts;
use crate::model::query::Relief;
use crate::{Link, LinkLeg, Place};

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

impl<S> Way<'_, S> {
    /// As a part of a path that enters it at `point`.
    pub(super) fn leg(&self, point: usize) -> LinkLeg {
        let Link { kind, duration, .. } = self.link.value.link;
        LinkLeg { id: self.link.id.to_string(), point, cost: self.cost, kind, duration }
    }
}

pub(super) struct Ways<'a, S> {
    pub(super) list: Vec<Way<'a, S>>,
    map: &'a dyn MapData,
    obstacle_sides: Option<&'a dyn Sides>,
    area_costs: &'a AreaCosts,
    pub(super) relief: Relief,
    /// Whether routes can pass any point, and not just the centres of cells.
    is_continuous: bool,
    /// The wide links whose ways have an offset.
    sliding: Vec<&'a Entry<PlacedLink>>,
}

impl<'a, S: Copy> Ways<'a, S> {
    #[inline]
    pub(super) fn new(planner: &impl Planner<Station = S>, context: &Context<'a>) -> Self {
        let Context { map, obstacle_sides, area_costs, .. } = *context;
        let (list, sliding, is_continuous) = (Vec::new(), Vec::new(), planner.is_continuous());
        let relief = context.query.relief();
        Self { list, map, obstacle_sides, area_costs, relief, is_continuous, sliding }
    }

    /// Lists the ways of `links`, in place of any others.
    pub(super) fn offer(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        links: &[&'a Entry<PlacedLink>],
    ) {
        self.list.clear();
        self.sliding.clear();
        for &link in links {
            let PlacedLink { link: given, ends, spots, span } = &link.value;
            if given.area.is_some_and(|area| self.area_costs.excludes(area)) {
                continue;
            }
            let Some(span) = span else {
                self.add(planner, link, ends, *spots, None);
                continue;
            };
            for &crossing in span.crossings(self.map, self.obstacle_sides).iter() {
                self.add_crossing(planner, link, crossing);
            }
            self.sliding.extend(self.is_continuous.then_some(link));
        }
    }

    /// One way of a link, unless that is wide or closed. It replaces any others.
    pub(super) fn thin(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        link: &'a Entry<PlacedLink>,
        is_backward: bool,
    ) -> Option<Way<'a, S>> {
        link.value.span.is_none().then(|| self.offer(planner, &[link]))?;
        self.list.get(usize::from(is_backward)).copied()
    }

    /// Offers the crossings right in front of `stations` too.
    pub(super) fn align(
        &mut self,
        planner: &mut impl Planner<Station = S>,
        stations: impl Iterator<Item = S> + Clone,
    ) {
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
        let (given, cost) = (&link.value.link, link.value.cost(spots, self.area_costs));
        let [there, back] = spots.map_or([0.0; 2], |[from, to]| {
            [[from, to], [to, from]].map(|spots| link.value.climb(spots, self.relief))
        });
        let way = Way { link, offset, entry, exit, cost: cost + there };
        self.list.push(way);
        self.list.extend(given.bidirectional.then_some(Way {
            entry: exit,
            exit: entry,
            cost: cost + back,
            ..way
        }));
    }
}
