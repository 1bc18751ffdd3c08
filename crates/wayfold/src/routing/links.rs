//! A world's links: by id and by place.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use super::network::Network;
use super::{PlacedLink, SPACING};
use crate::SnapLimits;
use crate::base::registry::{Entry, Registry};
use crate::base::sparse::Sparse;
use crate::base::work::Work;
use crate::contract::{LinkEnds, MapData, PortNotes};
use crate::geometry::{Box3, Spot, Vec2};
use crate::model::areas::AreaCosts;

/// The cells along each side of the map.
const CELLS: usize = 128;

/// An index keeps the distances between ports, so it is not given more than this many.
const MOST_PORTS: usize = 2048;

/// What it counts as for an index to study one.
const STEPS_A_PORT: u64 = 128;

pub(super) type LinkEntry = Entry<PlacedLink>;

#[derive(Clone, Default)]
pub(crate) struct Links {
    by_id: Registry<PlacedLink>,
    /// The ends that touch each cell.
    by_cell: Sparse<Arc<Vec<Listed>>>,
    /// Where the cells begin, and how many there are to a metre.
    frame: Option<(Vec2, f64)>,
    wide: usize,
    /// No link is wider.
    widest: f64,
    crossings: usize,
    /// These two are worked out when they are first needed.
    all_ends: OnceLock<Arc<[Listed]>>,
    network: OnceLock<Arc<Network>>,
    /// Those of the last network.
    notes: PortNotes,
}

/// What both ends of a link share.
struct Outline {
    link: Arc<LinkEntry>,
    discs: [Disc; 2],
    shortest: [Spot; 2],
    /// The length of its longest crossing, in plan view.
    longest: f64,
}

/// One end in one cell.
#[derive(Clone)]
struct Listed {
    outline: Arc<Outline>,
    side: u8,
    disc: Disc,
    /// Whether this is the first column that it touches, and the first row.
    is_first: [bool; 2],
}

#[derive(Clone, Copy)]
pub(super) struct End<'a> {
    pub(super) link: &'a Arc<LinkEntry>,
    /// 0 at `from`, and 1 at `to`.
    pub(super) side: usize,
    outline: &'a Outline,
}

/// All of one end of a link, in plan view.
#[derive(Clone, Copy)]
pub(super) struct Disc {
    pub(super) centre: Vec2,
    pub(super) radius: f64,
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
        self.widest = self.widest.max(link.value.link.width);
        self.wide += usize::from(link.value.span.is_some());
        self.crossings += crossings(&link.value).count();
        self.forget();
        let length = |[from, to]: &[Spot; 2]| from.distance(*to);
        let shortest = crossings(&link.value).min_by(|a, b| length(a).total_cmp(&length(b)));
        let Some((discs, shortest)) = discs(&link.value).zip(shortest) else { return };
        let lengths = crossings(&link.value).map(|[from, to]| from.plan.distance(to.plan));
        let longest = lengths.fold(0.0, f64::max);
        let outline = Arc::new(Outline { link, discs, shortest, longest });
        for (disc, side) in discs.into_iter().zip(0..) {
            for (cell, is_first) in self.cells(disc) {
                let end = Listed { outline: Arc::clone(&outline), side, disc, is_first };
                self.by_cell.update_list(cell, |list| list.push(end));
            }
        }
    }

    /// Says whether it was there.
    pub(crate) fn remove(&mut self, id: &str) -> bool {
        let Some(link) = self.by_id.get(id).map(|entry| entry.value.clone()) else { return false };
        self.wide -= usize::from(link.span.is_some());
        self.crossings -= crossings(&link).count();
        self.forget();
        for disc in discs(&link).into_iter().flatten() {
            for (cell, _) in self.cells(disc) {
                self.by_cell
                    .update_list(cell, |list| list.retain(|end| *end.outline.link.id != *id));
            }
        }
        self.by_id.remove(id)
    }

    fn forget(&mut self) {
        self.all_ends.take();
        if let Some(network) = self.network.take() {
            self.notes.clone_from(&network.ports.notes());
        }
    }

    pub(super) fn has_wide(&self) -> bool {
        self.wide > 0
    }

    /// Whether they are few enough to have a [`network`](Self::network), and for `work` to cover that.
    pub(super) fn are_few(&self, work: &Work) -> bool {
        2 * self.crossings <= MOST_PORTS && work.covers(2 * self.crossings as u64 * STEPS_A_PORT)
    }

    pub(super) fn network(&self) -> &Network {
        self.network.get_or_init(|| Arc::new(Network::new(&self.by_id, self.notes.clone())))
    }

    /// Each link with an end within `radius` of `centre`; or all, on a map with no positions.
    pub(crate) fn around(
        &self,
        centre: Option<Vec2>,
        radius: f64,
    ) -> impl Iterator<Item = &PlacedLink> {
        let near = centre.into_iter().flat_map(move |centre| self.near(Disc { centre, radius }));
        let all = self.by_id.iter().take(if centre.is_none() { usize::MAX } else { 0 });
        near.map(|end| &**end.link).chain(all).map(|link| &link.value)
    }

    /// At least each link that the ground in `region` can have a say in placing.
    pub(crate) fn resting_on(
        &self,
        region: &Box3,
    ) -> impl Iterator<Item = &Arc<LinkEntry>> + use<'_> {
        let [low, high] = [region.min, region.max].map(|[x, y, _]| Vec2::new(x, y));
        // An end may have moved one way to find floor, and now find it the other way; a wide one, twice.
        let play = 4.0 * SnapLimits::default().aside + self.widest;
        let disc = Disc { centre: low.lerp(high, 0.5), radius: low.distance(high) / 2.0 + play };
        self.near(disc).map(|end| end.link)
    }

    /// Whether any link has an end within `radius` of `centre`.
    pub(super) fn has_end_near(&self, centre: Vec2, radius: f64) -> bool {
        !self.have_places() || self.near(Disc { centre, radius }).next().is_some()
    }

    /// Whether they are on a map with positions.
    pub(super) fn have_places(&self) -> bool {
        self.frame.is_some()
    }

    /// The ends that touch `disc`, each once.
    pub(super) fn near(&self, disc: Disc) -> impl Iterator<Item = End<'_>> {
        // Where the cells are many and the links few, most cells are empty.
        let is_wide = self.cells(disc).size_hint().0 > self.by_id.len();
        let list_all = || {
            let listed = self.by_cell.values().flat_map(|list| list.iter());
            listed.filter(|it| it.is_first == [true; 2]).cloned().collect()
        };
        let all = is_wide.then(|| self.all_ends.get_or_init(list_all).iter());
        let cells = self.cells(disc).take(if is_wide { 0 } else { usize::MAX });
        // An end counts in the first of the cells that it shares with the disc.
        let some = cells.flat_map(|(cell, [column, row])| {
            let listed = self.by_cell.list(cell).iter();
            listed.filter(move |it| (column || it.is_first[0]) && (row || it.is_first[1]))
        });
        let touches = move |end: &&Listed| {
            let reach = disc.radius + end.disc.radius;
            (disc.centre - end.disc.centre).length_squared() <= reach * reach
        };
        all.into_iter().flatten().chain(some).filter(touches).map(
            |Listed { outline, side, .. }| End {
                link: &outline.link,
                side: usize::from(*side),
                outline,
            },
        )
    }

    /// Each cell of the box round a disc, and whether it is in the first column and the first row.
    fn cells(
        &self,
        Disc { centre, radius }: Disc,
    ) -> impl Iterator<Item = (usize, [bool; 2])> + use<> {
        let (origin, density) = self.frame.unwrap_or_default();
        let range = |at: f64| {
            let [first, last] =
                [at - radius, at + radius].map(|at| ((at * density) as usize).min(CELLS - 1));
            (first, last + 1 - first)
        };
        let ((x, width), (y, height)) = (range(centre.x - origin.x), range(centre.y - origin.y));
        (0..width * height).map(move |at| {
            let (column, row) = (at % width, at / width);
            ((y + row) * CELLS + x + column, [column == 0, row == 0])
        })
    }
}

impl End<'_> {
    pub(super) fn disc(self) -> Disc {
        self.outline.discs[self.side]
    }

    pub(super) fn other_disc(self) -> Disc {
        self.outline.discs[1 - self.side]
    }

    /// The link's shortest crossing.
    pub(super) fn shortest(self) -> [Spot; 2] {
        self.outline.shortest
    }

    /// Whether some crossing may cost less than its length in plan view does at `rate`.
    pub(super) fn may_beat(self, rate: f64, area_costs: &AreaCosts) -> bool {
        let link = &self.link.value.link;
        match link.cost {
            Some(cost) => cost < rate * self.outline.longest,
            None => link.area.map_or(1.0, |area| area_costs.cost(area)) < rate,
        }
    }
}

impl LinkEnds for Links {
    fn ends_near(&self, centre: Vec2, radius: f64, visit: &mut dyn FnMut(Vec2)) {
        if !self.is_empty() {
            self.near(Disc { centre, radius }).for_each(|end| visit(end.disc().centre));
        }
    }
}

impl Disc {
    pub(super) fn gap(self, other: Self) -> f64 {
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
