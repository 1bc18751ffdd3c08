//! A world's links: by id, by place, and as an index sees them.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::{PlacedLink, SPACING};
use crate::base::open_list::OpenList;
use crate::base::registry::{Entry, Registry};
use crate::base::sort::Sort;
use crate::base::sparse::Sparse;
use crate::contract::{LinkEnds, MapData, Ports};
use crate::geometry::{Spot, Vec2};
use crate::model::areas::AreaCosts;

/// The cells along each side of the map.
const CELLS: usize = 128;

/// An index keeps the distances between ports, so it is not given more than this many.
const MOST_PORTS: usize = 2048;

/// If more links than this lead out of a leg's neighbourhood, all links count as in reach.
const MOST_DETOURS: usize = 64;

pub(super) type LinkEntry = Entry<PlacedLink>;

#[derive(Clone, Default)]
pub(crate) struct Links {
    by_id: Registry<PlacedLink>,
    /// The ends that touch each cell.
    by_cell: Sparse<Arc<Vec<End>>>,
    /// Where the cells begin, and how many there are to a metre.
    frame: Option<(Vec2, f64)>,
    wide: usize,
    crossings: usize,
    /// These two are worked out when they are first needed.
    all_ends: OnceLock<Arc<[End]>>,
    network: OnceLock<Arc<Network>>,
}

#[derive(Clone)]
struct End {
    link: Arc<LinkEntry>,
    /// 0 at `from`, and 1 at `to`.
    side: usize,
    disc: Disc,
}

/// All of one end of a link, in plan view.
#[derive(Clone, Copy)]
struct Disc {
    centre: Vec2,
    radius: f64,
}

/// Each crossing of each link, in the order of their ids.
pub(super) struct Network {
    pub(super) ports: Ports,
    pub(super) links: Vec<Arc<LinkEntry>>,
    /// What the link from each port is like.
    fares: Vec<Fare>,
}

/// The least that a link costs in one direction.
#[derive(Clone, Copy)]
struct Fare {
    fixed: f32,
    /// To be paid for at the cost of its area.
    length: f32,
    area: Option<u8>,
}

impl Deref for Links {
    type Target = Registry<PlacedLink>;

    fn deref(&self) -> &Self::Target {
        &self.by_id
    }
}

impl Links {
    pub(crate) fn put(&mut self, entry: LinkEntry, map: &dyn MapData) {
        self.remove(&entry.id);
        if self.frame.is_none() && entry.value.spots.is_some() {
            let [min, max] = [map.bounds().min, map.bounds().max].map(|it| map.up().spot(it).plan);
            let (origin, size) = (Vec2::new(min.x.min(max.x), min.y.min(max.y)), max - min);
            self.frame = Some((origin, CELLS as f64 / size.x.abs().max(size.y.abs()).max(1.0)));
        }
        let link = self.by_id.put(entry);
        self.wide += usize::from(link.value.span.is_some());
        self.crossings += crossings(&link.value).count();
        (self.all_ends, self.network) = Default::default();
        for (side, disc) in discs(&link.value).into_iter().flatten().enumerate() {
            for cell in self.cells(disc) {
                let end = End { link: Arc::clone(&link), side, disc };
                self.by_cell.update_list(cell, |list| list.push(end));
            }
        }
    }

    /// Says whether it was there.
    pub(crate) fn remove(&mut self, id: &str) -> bool {
        let Some(link) = self.by_id.get(id).map(|entry| entry.value.clone()) else { return false };
        self.wide -= usize::from(link.span.is_some());
        self.crossings -= crossings(&link).count();
        (self.all_ends, self.network) = Default::default();
        for disc in discs(&link).into_iter().flatten() {
            for cell in self.cells(disc) {
                self.by_cell.update_list(cell, |list| list.retain(|end| *end.link.id != *id));
            }
        }
        self.by_id.remove(id)
    }

    pub(super) fn has_wide(&self) -> bool {
        self.wide > 0
    }

    /// Whether they are few enough to have a [`network`](Self::network).
    pub(super) fn are_few(&self) -> bool {
        2 * self.crossings <= MOST_PORTS
    }

    pub(super) fn network(&self) -> &Network {
        self.network.get_or_init(|| Arc::new(Network::new(&self.by_id)))
    }

    /// Each link with an end within `radius` of `centre`, at least once; or all, on a map with no positions.
    pub(crate) fn around(
        &self,
        centre: Option<Vec2>,
        radius: f64,
    ) -> impl Iterator<Item = &PlacedLink> {
        let near = centre.into_iter().flat_map(move |centre| self.near(Disc { centre, radius }));
        let all = self.by_id.iter().take(if centre.is_none() { usize::MAX } else { 0 });
        near.map(|end| &*end.link).chain(all).map(|link| &link.value)
    }

    /// Whether any link has an end within `radius` of `centre`.
    pub(super) fn has_end_near(&self, centre: Vec2, radius: f64) -> bool {
        self.frame.is_none() || self.near(Disc { centre, radius }).next().is_some()
    }

    /// At least each link that a route from `start` can take for `limit` or less, in the order of
    /// their ids. The rest is as [`link_bounds`](crate::contract::LinkSearch::link_bounds) gives it.
    pub(super) fn in_reach(
        &self,
        start: Vec2,
        limit: f64,
        (rate, slack): (f64, f64),
        area_costs: &AreaCosts,
    ) -> Vec<&LinkEntry> {
        if self.frame.is_none() || !(limit / rate).is_finite() {
            return self.by_id.sorted();
        }
        // Only a link that beats the straight line takes a route further than walking would.
        let (mut exits, mut open) =
            (vec![Disc { centre: start, radius: 0.0 }], OpenList::default());
        let (mut found, mut costs) = (Vec::new(), FxHashMap::default());
        open.push(0.0, 0);
        while let Some((cost, exit)) = open.pop() {
            let exit = exits[exit as usize];
            for end in
                self.near(Disc { radius: exit.radius + slack + (limit - cost) / rate, ..exit })
            {
                let (link, Some(discs)) = (&end.link.value, discs(&end.link.value)) else {
                    continue;
                };
                let other = discs[1 - end.side];
                let walk = (exit.gap(end.disc) - slack).max(0.0);
                let fare = crossings(link)
                    .map(|it| link.cost(Some(it), area_costs))
                    .fold(f64::INFINITY, f64::min);
                let total = cost + rate * walk + fare;
                if total > limit || (end.side == 1 && !link.link.bidirectional) {
                    continue;
                }
                found.push(&*end.link);
                let span = end.disc.centre.distance(other.centre) + 2.0 * (other.radius + slack);
                let least =
                    costs.entry((Arc::as_ptr(&end.link), end.side)).or_insert(f64::INFINITY);
                if fare < rate * span && total < *least {
                    *least = total;
                    open.push(total, exits.len() as u32);
                    exits.push(Disc { radius: other.radius + slack, ..other });
                }
            }
            if exits.len() > MOST_DETOURS {
                return self.by_id.sorted();
            }
        }
        found.arrange_by(|a, b| a.id.cmp(&b.id));
        found.dedup_by(|a, b| a.id == b.id);
        found
    }

    /// Whether no crossing of a wide link between those listed can lead from `from` to `to` for less
    /// than `cost`. Straight lines are the proof, so this errs toward no.
    pub(super) fn rule_out_better(
        &self,
        [from, to]: [Vec2; 2],
        cost: f64,
        bounds @ (mut rate, _): (f64, f64),
        area_costs: &AreaCosts,
    ) -> bool {
        /// Each end of any crossing is within half a metre of one that is listed, and ends two lines.
        const SLACK: f64 = 2.0;
        if cost.is_infinite() {
            return true;
        }
        let mut shortest = f64::INFINITY;
        for LinkEntry { value: link, .. } in self.in_reach(from, cost, bounds, area_costs) {
            for spots @ [entry, exit] in crossings(link) {
                let (own, [a, b]) = (link.cost(Some(spots), area_costs), [entry.plan, exit.plan]);
                rate = rate.min(own / a.distance(b));
                if link.span.is_some() && own.is_finite() {
                    let back = if link.link.bidirectional {
                        from.distance(b) + a.distance(to)
                    } else {
                        f64::INFINITY
                    };
                    let walks = back.min(from.distance(a) + b.distance(to));
                    shortest = shortest.min(walks + a.distance(b) - SLACK);
                }
            }
        }
        shortest.is_infinite() || cost <= rate * shortest.max(from.distance(to)) * (1.0 + 1e-12)
    }

    /// The ends that touch `disc`. A wide one may come more than once.
    fn near(&self, disc: Disc) -> impl Iterator<Item = &End> {
        // Where the cells are many and the links few, most cells are empty.
        let is_wide = self.cells(disc).size_hint().0 > self.by_id.len();
        let list_all = || self.by_cell.values().flat_map(|list| list.iter().cloned()).collect();
        let all = is_wide.then(|| &self.all_ends.get_or_init(list_all)[..]);
        let some = self.cells(disc).take(if is_wide { 0 } else { usize::MAX });
        let lists = all.into_iter().chain(some.map(|cell| self.by_cell.list(cell)));
        lists.flatten().filter(move |end| {
            let reach = disc.radius + end.disc.radius;
            (disc.centre - end.disc.centre).length_squared() <= reach * reach
        })
    }

    fn cells(&self, Disc { centre, radius }: Disc) -> impl Iterator<Item = usize> + use<> {
        let (origin, density) = self.frame.unwrap_or_default();
        let range = |at: f64| {
            let [first, last] =
                [at - radius, at + radius].map(|at| ((at * density) as usize).min(CELLS - 1));
            (first, last + 1 - first)
        };
        let ((x, width), (y, height)) = (range(centre.x - origin.x), range(centre.y - origin.y));
        (0..width * height).map(move |at| (y + at / width) * CELLS + x + at % width)
    }
}

impl LinkEnds for Links {
    fn ends_near(&self, centre: Vec2, radius: f64, visit: &mut dyn FnMut(Vec2)) {
        if !self.is_empty() {
            self.near(Disc { centre, radius }).for_each(|end| visit(end.disc.centre));
        }
    }
}

impl Disc {
    fn gap(self, other: Self) -> f64 {
        self.centre.distance(other.centre) - self.radius - other.radius
    }
}

/// The pairs of places on the bare map that a link joins.
pub(super) fn crossings(link: &PlacedLink) -> impl Iterator<Item = [Spot; 2]> {
    let wide = link.span.iter().flat_map(|span| span.bare_crossings()).map(|it| it.spots);
    wide.chain(link.spots.filter(|_| link.span.is_none()))
}

fn discs(link: &PlacedLink) -> Option<[Disc; 2]> {
    let spots = link.spots?;
    let far =
        |it: [Spot; 2]| it[0].plan.distance(spots[0].plan).max(it[1].plan.distance(spots[1].plan));
    let radius =
        link.span.as_ref().map_or(0.0, |_| SPACING + crossings(link).map(far).fold(0.0, f64::max));
    Some(spots.map(|spot| Disc { centre: spot.plan, radius }))
}

impl Network {
    fn new(by_id: &Registry<PlacedLink>) -> Self {
        let mut sorted = Vec::from_iter(by_id.shared());
        sorted.arrange_by(|a, b| a.id.cmp(&b.id));
        let (mut spots, mut slacks, mut links, mut fares): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) =
            Default::default();
        for entry in sorted {
            let PlacedLink { link, span, .. } = &entry.value;
            for ends in crossings(&entry.value) {
                let fare = Fare {
                    fixed: link.cost.unwrap_or(0.0) as f32,
                    length: link.cost.map_or(ends[0].distance(ends[1]), |_| 0.0) as f32,
                    area: link.area,
                };
                let closed = Fare { fixed: f32::INFINITY, ..fare };
                fares.extend([fare, if link.bidirectional { fare } else { closed }]);
                spots.extend(ends);
                slacks.extend([span.as_ref().map_or(0.0, |_| SPACING as f32); 2]);
                links.push(Arc::clone(entry));
            }
        }
        Self { ports: Ports { spots, slacks, table: OnceLock::new() }, links, fares }
    }

    /// Fills `costs` as a [`Sieve`](crate::contract::Sieve) takes them.
    pub(super) fn price(&self, area_costs: &AreaCosts, costs: &mut Vec<f32>) {
        costs.clear();
        costs.extend(self.fares.iter().map(|fare| {
            let own = fare.area.map_or(1.0, |area| area_costs.cost(area)) as f32;
            if own.is_finite() { fare.fixed + fare.length * own } else { own }
        }));
    }
}
