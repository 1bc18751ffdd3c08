//! What stands for a polygon that is cut: a k-d tree, which is halved wherever it is crowded.
//!
//! A patch goes through its occupants in an order that their ids shuffle, and keeps those that
//! show beside the ones kept so far. If they come to be too many it stops there, and is halved. Of
//! `n` occupants, one that comes or goes alters that with a chance of about one in `n`, as in any
//! randomised incremental construction (Clarkson and Shor, 1989).
//!
//! Invariant: the tree depends on the set of occupants alone.

use std::borrow::Cow;
use std::sync::Arc;

use super::exposure::{Exposure, Part};
use super::footprint::Occupant;
use super::rect::Rect;
use super::region::Region;
use crate::base::sort::Sort;
use crate::geometry::{Box3, Vec2};
use crate::navmesh::NavMesh;
use crate::navmesh::mesh::{EdgeId, PolygonId};

/// The most that a leaf holds, counting each line and [`WEIGHT`] for each occupant. From 24 to 40
/// an edit takes about as long, and routes are quicker with more.
const CAPACITY: usize = 36;
const WEIGHT: usize = 4;

/// The way from the root: a 1, and then a bit for each half taken.
pub(super) type Address = u64;
pub(super) const ROOT: Address = 1;

#[derive(Clone)]
pub(in crate::navmesh) struct Patch {
    pub(super) region: Arc<Region>,
    pub(super) bounds: Rect,
    /// In order. All of a leaf's; otherwise only those up to the one that was too many.
    pub(super) occupants: Vec<Arc<Occupant>>,
    kept: Arc<Vec<Kept>>,
    /// Whether any that was left out may show by a hair.
    has_doubts: bool,
    pub(super) halves: Option<[Arc<Self>; 2]>,
    /// `None` in a leaf that is waiting to be cut.
    pub(super) laid: Option<Arc<Laid>>,
}

struct Kept {
    part: Part,
    /// The later occupant at whose turn it was found to be hidden after all.
    until: Option<Arc<Occupant>>,
}

/// What a leaf has in the mesh.
pub(super) struct Laid {
    pub(super) pieces: Vec<(PolygonId, Rect)>,
    pub(super) rim: Vec<RimPoint>,
}

/// A point of a leaf's outline, and the edge from it to the next unless the ground there is covered.
pub(super) type RimPoint = (Vec2, Option<EdgeId>);

/// What is out of date in the mesh.
#[derive(Default)]
pub(super) struct Stale {
    pub(super) leaves: Vec<(PolygonId, Address)>,
    pub(super) pieces: Vec<PolygonId>,
}

impl Patch {
    pub(super) fn new(region: Region) -> Self {
        let (occupants, kept, has_doubts, halves, laid) = Default::default();
        Self {
            bounds: region.bounds(),
            region: Arc::new(region),
            occupants,
            kept,
            has_doubts,
            halves,
            laid,
        }
    }

    /// Takes away `gone`, and then adds `come`, which are in order.
    pub(super) fn update(
        &mut self,
        address: Address,
        changes @ [gone, come]: [&[Arc<Occupant>]; 2],
        navmesh: &NavMesh,
        stale: &mut Stale,
    ) {
        let count = stale.leaves.len();
        self.update_halves(address, changes, navmesh, stale);
        let last = self.halves.as_ref().and(self.occupants.last()).cloned();
        let is_listed = |it: &&Arc<Occupant>| last.as_ref().is_none_or(|last| *it <= last);
        let mut is_afresh = last.is_none() && self.laid.is_none();
        for occupant in gone.iter().filter(is_listed) {
            if let Ok(at) = self.occupants.binary_search(occupant) {
                self.occupants.remove(at);
            }
            is_afresh |= self.kept.iter().any(|kept| kept.part.occupant == *occupant);
        }
        let mut shortlist = Vec::new();
        for occupant in come.iter().filter(is_listed) {
            let at = self.occupants.partition_point(|other| other < occupant);
            self.occupants.insert(at, Arc::clone(occupant));
            // Past a few, it is quicker to go through them all once.
            is_afresh |= shortlist.len() > self.kept.len();
            if !is_afresh && self.keep(occupant, &Arc::clone(&self.kept), navmesh).is_some() {
                shortlist.push(Arc::clone(occupant));
            }
        }
        if is_afresh || self.occupants.is_empty() {
            shortlist.clear();
        } else if shortlist.is_empty() {
            return;
        } else {
            shortlist.extend(self.kept.iter().map(|kept| Arc::clone(&kept.part.occupant)));
            shortlist.arrange();
        }
        self.review(&shortlist, address, navmesh, stale);
        if self.halves.is_none() {
            stale.leaves.truncate(count);
            stale.leaves.push((self.region.polygon, address));
        }
    }

    fn update_halves(
        &mut self,
        address: Address,
        changes: [&[Arc<Occupant>]; 2],
        navmesh: &NavMesh,
        stale: &mut Stale,
    ) {
        let Some(halves) = &mut self.halves else { return };
        let bounds = [halves[0].bounds, halves[1].bounds];
        for (at, half) in halves.iter_mut().enumerate() {
            // Each goes to some half, so that the halves can give the whole list back.
            let goes =
                |it: &Occupant| it.may_meet(&bounds[at]) || (at == 0 && !it.may_meet(&bounds[1]));
            let (gone, come) = (those(changes[0], goes), those(changes[1], goes));
            let is_new = half.halves.is_none() && half.laid.is_none();
            if is_new || !gone.is_empty() || !come.is_empty() {
                Arc::make_mut(half).update(2 * address + at as u64, [&gone, &come], navmesh, stale);
            }
        }
    }

    /// What there is of `occupant` here, if it shows beside those that are kept at its turn.
    fn keep(&mut self, occupant: &Arc<Occupant>, kept: &[Kept], navmesh: &NavMesh) -> Option<Kept> {
        let all = kept.iter().map(|it| &*it.part.occupant);
        if occupant.is_nested(all.take_while(|it| *it < &**occupant), self.region.polygon) {
            return None;
        }
        // The latest hide the most.
        let earlier = kept.iter().rev().skip_while(|it| it.part.occupant > *occupant);
        let others = earlier.filter(|it| it.until.as_ref().is_none_or(|until| until > occupant));
        let part = Part::new(occupant, &self.bounds);
        self.shows(&part, others.map(|it| &it.part), navmesh).then_some(Kept { part, until: None })
    }

    fn shows<'a>(
        &mut self,
        part: &'a Part,
        others: impl Iterator<Item = &'a Part> + Clone,
        navmesh: &NavMesh,
    ) -> bool {
        let exposure = part.exposure(others, &self.region, navmesh);
        self.has_doubts |= exposure == Exposure::NearlyHidden;
        exposure == Exposure::Shows
    }

    /// Goes through the occupants, and is then halved or a leaf that waits to be cut.
    ///
    /// If nothing has gone, what was hidden beyond doubt still is. Then a `shortlist` of the rest
    /// can stand for all that are listed.
    fn review(
        &mut self,
        shortlist: &[Arc<Occupant>],
        address: Address,
        navmesh: &NavMesh,
        stale: &mut Stale,
    ) {
        let (mut kept, mut capacity, mut listed) =
            (Vec::with_capacity(8), CAPACITY, shortlist.iter());
        let mut turns = if shortlist.is_empty() { 0 } else { self.occupants.len() }..;
        self.has_doubts &= !shortlist.is_empty();
        while let Some(occupant) = listed.next().cloned().or_else(|| self.occupant(turns.next()?)) {
            kept.extend(self.keep(&occupant, &kept, navmesh));
            if load(&kept) > capacity {
                self.weed(&mut kept, &occupant, navmesh);
            }
            if self.has_doubts && !shortlist.is_empty() {
                return self.review(&[], address, navmesh, stale);
            } else if load(&kept) <= capacity {
                continue;
            } else if self.halves.is_some() || self.halve(address, navmesh, stale) {
                let count = self.occupants.partition_point(|it| *it <= occupant);
                self.occupants.truncate(count);
                self.occupants.shrink_to(2 * count);
                self.kept = Arc::new(kept);
                return;
            }
            capacity = 2 * load(&kept);
        }
        self.leaves_laid(&mut |laid| stale.pieces.extend(laid.pieces.iter().map(|it| it.0)));
        (self.kept, self.halves, self.laid) = (Arc::new(kept), None, None);
    }

    /// The occupant whose `turn` it is. One past the list is fetched from the halves.
    fn occupant(&mut self, turn: usize) -> Option<Arc<Occupant>> {
        if turn == self.occupants.len() {
            let next = self.next_in_halves(self.occupants.last()).cloned();
            self.occupants.extend(next);
        }
        self.occupants.get(turn).cloned()
    }

    fn next_in_halves(&self, after: Option<&Arc<Occupant>>) -> Option<&Arc<Occupant>> {
        let firsts = self.halves.iter().flatten().filter_map(|half| {
            let at = half.occupants.partition_point(|it| Some(it) <= after);
            half.occupants.get(at).or_else(|| half.next_in_halves(after))
        });
        firsts.min()
    }

    /// Ends those that later ones have hidden, at the turn of `now`.
    fn weed(&mut self, kept: &mut [Kept], now: &Arc<Occupant>, navmesh: &NavMesh) {
        for at in 0..kept.len() - 1 {
            let others = showing(&kept[..at]).chain(showing(&kept[at + 1..]));
            if kept[at].until.is_none() && !self.shows(&kept[at].part, others, navmesh) {
                kept[at].until = Some(Arc::clone(now));
            }
        }
    }

    /// Says whether it could be.
    fn halve(&mut self, address: Address, navmesh: &NavMesh, stale: &mut Stale) -> bool {
        let halves = self.region.halves(&navmesh.mesh).filter(|_| address.leading_zeros() > 1);
        let Some(halves) = halves else { return false };
        self.unlay(stale);
        self.halves = Some(halves.map(|region| Arc::new(Self::new(region))));
        let occupants = std::mem::take(&mut self.occupants);
        self.update_halves(address, [&[], &occupants], navmesh, stale);
        self.occupants = occupants;
        true
    }

    pub(super) fn unlay(&mut self, stale: &mut Stale) {
        stale.pieces.extend(self.laid.take().iter().flat_map(|it| &it.pieces).map(|it| it.0));
    }

    /// The occupants that a leaf is cut by.
    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        showing(&self.kept)
    }

    /// The leaf at `address`.
    pub(super) fn leaf(&self, address: Address) -> &Self {
        way(address).fold(self, |patch, half| patch.halves.as_ref().map_or(patch, |it| &it[half]))
    }

    pub(super) fn leaf_mut(&mut self, address: Address) -> &mut Self {
        way(address).fold(self, |patch, half| {
            Arc::make_mut(&mut patch.halves.as_mut().expect("the address is of a leaf")[half])
        })
    }

    /// Calls `visit` with each leaf whose bounds touch `region`, if this one's do.
    pub(super) fn leaves<'a>(
        &'a self,
        address: Address,
        region: &Rect,
        visit: &mut dyn FnMut(Address, &'a Self),
    ) {
        let Some(halves) = &self.halves else { return visit(address, self) };
        for (half, address) in halves.iter().zip([2 * address, 2 * address + 1]) {
            if half.bounds.overlaps(region) {
                half.leaves(address, region, visit);
            }
        }
    }

    pub(super) fn leaves_laid(&self, visit: &mut dyn FnMut(&Laid)) {
        self.laid.iter().for_each(|laid| visit(laid));
        self.halves.iter().flatten().for_each(|half| half.leaves_laid(visit));
    }

    /// Calls `visit` with each piece whose box touches `region` in plan view.
    pub(in crate::navmesh) fn overlapping(&self, region: &Box3, visit: &mut dyn FnMut(PolygonId)) {
        let region = &Rect::of(region);
        self.leaves(ROOT, region, &mut |_, leaf| {
            let pieces = leaf.laid.iter().flat_map(|laid| &laid.pieces);
            pieces.filter(|(_, bounds)| bounds.overlaps(region)).for_each(|it| visit(it.0));
        });
    }

    /// As [`Bvh::nearest`](crate::geometry::Bvh::nearest), for the pieces, which are at least `rise`
    /// above or below `point`.
    pub(in crate::navmesh) fn nearest(
        &self,
        (point, rise): (Vec2, f64),
        reach: &mut f64,
        visit: &mut dyn FnMut(PolygonId) -> f64,
    ) {
        let distance = |bounds: &Rect| bounds.distance_squared(point) + rise * rise;
        // The margin keeps pieces that tie.
        let is_within = |bounds, reach| distance(bounds) <= reach * (1.0 + 1e-9);
        for (piece, bounds) in self.laid.iter().flat_map(|laid| &laid.pieces) {
            if is_within(bounds, *reach) {
                *reach = visit(*piece);
            }
        }
        let Some([a, b]) = &self.halves else { return };
        for half in if distance(&b.bounds) < distance(&a.bounds) { [b, a] } else { [a, b] } {
            if is_within(&half.bounds, *reach) {
                half.nearest((point, rise), reach, visit);
            }
        }
    }
}

/// Most edits bring one occupant, which needs no new list.
fn those(all: &[Arc<Occupant>], passes: impl Fn(&Occupant) -> bool) -> Cow<'_, [Arc<Occupant>]> {
    match all {
        [one] => all[..usize::from(passes(one))].into(),
        _ => all.iter().filter(|it| passes(it)).cloned().collect(),
    }
}

fn showing(kept: &[Kept]) -> impl Iterator<Item = &Part> + Clone {
    kept.iter().filter(|it| it.until.is_none()).map(|it| &it.part)
}

fn load(kept: &[Kept]) -> usize {
    showing(kept).map(|part| WEIGHT + part.lines.len()).sum()
}

/// The halves that lead to `address`.
fn way(address: Address) -> impl Iterator<Item = usize> {
    (0..address.ilog2()).rev().map(move |bit| (address >> bit & 1) as usize)
}
