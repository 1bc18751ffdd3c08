//! Hub labels, laid out for queries.
//!
//! A corner's label lists its distances to some hubs, such that any two corners share a hub on the
//! shortest route between them. The entries are sorted by the bearing at which the way to the hub
//! leaves the corner. A route that grazes the corner can only go on into its shadow, so it needs
//! just the entries at one end of the label.

mod choice;
mod guide;
mod ports;
mod query;
mod sifting;
mod study;
mod windows;

use std::ops::Range;

use super::labelling::{self, List};
use crate::Error;
use crate::base::codec::{Reader, Writer};
use crate::base::serial::Serial;
use crate::base::sort::Sort;
use crate::geometry::tolerance::TAUT;
use crate::navmesh::mesh::{CornerId, Mesh};
use crate::navmesh::search::Spin;
pub(in crate::navmesh) use guide::{Guide, Scratch as GuideScratch};
pub(super) use query::Scratch;
pub(super) use sifting::Sifter;
pub(in crate::navmesh) use study::Study;
use windows::Windows;

/// An entry keeps its hub in the lowest bits of its distance. With this many, distances are still
/// good to 2.4e-10 of their size; a route's cost is measured afresh from its points.
const MAX_ID_BITS: u32 = 20;
const ENTRY_BYTES: u64 = 12;

/// Where a corner's label is. The next corner's head says where it ends.
#[derive(Clone, Copy, Default)]
struct Head {
    first_entry: u32,
    first_group: u32,
    /// The corner's own number as a hub. In the last head, which is no corner's, 1 if there are windows.
    rank: u32,
}

/// The entries of a label that leave at one bearing.
#[derive(Clone, Copy)]
struct Group {
    bearing: f32,
    first_entry: u32,
}

pub(crate) struct Labels {
    /// The width of a corner's or a hub's number.
    id_bits: u32,
    heads: Vec<Head>,
    groups: Vec<Group>,
    /// The bits of a distance, with the hub in the lowest `id_bits`.
    entries: Vec<u64>,
    /// For each entry, the next corner toward its hub in the lowest `id_bits`, and above them
    /// where that corner has the same hub in its label.
    links: Vec<u32>,
    whole: guide::WholeLabels,
    /// Worked out on loading.
    windows: Windows,
    serial: Serial,
}

impl Labels {
    /// The most entries that could fit in `budget` bytes, or `None` if labels are out of reach.
    pub(super) fn entries_within(corners: usize, budget: u64) -> Option<u64> {
        let spare = budget.checked_sub((corners as u64 + 1) * size_of::<Head>() as u64)?;
        (id_bits(corners) <= MAX_ID_BITS).then_some((spare / ENTRY_BYTES).min(u32::MAX.into()))
    }

    /// `None` if a label is too long for a link to point into.
    pub(super) fn pack(hubs: &[CornerId], lists: Vec<List>) -> Option<Self> {
        let id_bits = id_bits(hubs.len());
        if lists.iter().any(|list| list.hubs.len() as u64 > 1 << (32 - id_bits)) {
            return None;
        }
        let orders: Vec<Vec<u32>> = lists.iter().map(order_by_bearing).collect();
        let places: Vec<Vec<u32>> = orders.iter().map(|order| inverse(order)).collect();
        let total = orders.iter().map(Vec::len).sum();
        let (entries, links) = (Vec::with_capacity(total), Vec::with_capacity(total));
        let (heads, groups, whole, windows, serial) = Default::default();
        let mut labels = Self { id_bits, heads, groups, entries, links, whole, windows, serial };
        let ranks = labelling::ranks(hubs);
        for ((list, order), &rank) in lists.into_iter().zip(orders).zip(&ranks) {
            labels.push_head(rank);
            let mut last_bearing = None;
            for at in order.into_iter().map(|at| at as usize) {
                let (hub, step) = (list.hubs[at], list.steps[at]);
                if last_bearing.replace(step.bearing) != Some(step.bearing) {
                    let first_entry = labels.entries.len() as u32;
                    labels.groups.push(Group { bearing: step.bearing, first_entry });
                }
                let is_hub = ranks[step.corner.index()] == hub;
                let place =
                    if is_hub { 0 } else { places[step.corner.index()][step.place as usize] };
                labels
                    .entries
                    .push(list.distances[at].to_bits() & !labels.id_mask() | u64::from(hub));
                labels.links.push(place << id_bits | step.corner.0);
            }
        }
        labels.push_head(0);
        labels.groups.shrink_to_fit();
        Some(labels)
    }

    /// `None` if they take more than `budget` bytes. If there is room, they get windows.
    pub(super) fn fitted(mut self, mesh: &Mesh, budget: u64) -> Option<Self> {
        self.windows =
            Windows::new(&self, mesh, budget.checked_sub(self.bytes())?).unwrap_or_default();
        self.heads.last_mut()?.rank = u32::from(!self.windows.is_empty());
        Some(self)
    }

    fn push_head(&mut self, rank: u32) {
        let (first_entry, first_group) = (self.entries.len() as u32, self.groups.len() as u32);
        self.heads.push(Head { first_entry, first_group, rank });
    }

    pub(super) fn bytes(&self) -> u64 {
        let tables = size_of_val(&self.heads[..]) + size_of_val(&self.groups[..]);
        tables as u64 + self.entries.len() as u64 * ENTRY_BYTES + self.windows.bytes()
    }

    #[inline]
    fn id_mask(&self) -> u64 {
        (1 << self.id_bits) - 1
    }

    /// The entries that a route can use if it reaches `corner` heading at `bearing` and bends.
    #[inline(always)]
    fn onward(&self, corner: CornerId, bearing: f32, spin: Spin) -> Range<u32> {
        let (head, next) = (self.heads[corner.index()], self.heads[corner.index() + 1]);
        let groups = &self.groups[head.first_group as usize..next.first_group as usize];
        let limit = if spin == Spin::Left { bearing - TAUT } else { bearing + TAUT };
        let split = groups.get(groups.partition_point(|group| group.bearing < limit));
        let split = split.map_or(next.first_entry, |group| group.first_entry);
        if spin == Spin::Left { split..next.first_entry } else { head.first_entry..split }
    }

    /// The next corner on the way to the hub of `entry`, and its entry for that hub, unless it is
    /// the hub itself.
    #[inline(always)]
    fn follow(&self, entry: u32, hub: u32) -> (CornerId, Option<u32>) {
        let link = self.links[entry as usize];
        let corner = CornerId(link & self.id_mask() as u32);
        let head = self.heads[corner.index()];
        (corner, (head.rank != hub).then(|| head.first_entry.saturating_add(link >> self.id_bits)))
    }

    pub(in crate::navmesh) fn write(&self, out: &mut Writer) {
        out.list(&self.heads, |out, head| {
            out.u32s([head.first_entry, head.first_group, head.rank])
        });
        out.list(&self.groups, |out, group| out.u32s([group.bearing.to_bits(), group.first_entry]));
        out.list(&self.entries, |out, &entry| out.u64(entry));
        out.list(&self.links, |out, &link| out.u32s([link]));
    }

    pub(in crate::navmesh) fn read(input: &mut Reader, mesh: &Mesh) -> Result<Self, Error> {
        let corners = mesh.corners.len();
        let labels = Self {
            id_bits: id_bits(corners),
            heads: input.list(12, |input| {
                input.u32s().map(|[first_entry, first_group, rank]| Head {
                    first_entry,
                    first_group,
                    rank,
                })
            })?,
            groups: input.list(8, |input| {
                input
                    .u32s()
                    .map(|[bits, first_entry]| Group { bearing: f32::from_bits(bits), first_entry })
            })?,
            entries: input.list(8, Reader::u64)?,
            links: input.list(4, |input| input.u32s().map(|[link]| link))?,
            whole: Default::default(),
            windows: Windows::default(),
            serial: Serial::default(),
        };
        let is_sound = labels.has_sound_tables(corners) && labels.has_sound_entries(corners);
        let labels =
            is_sound.then_some(labels).and_then(|labels| match labels.heads[corners].rank {
                0 => Some(labels),
                _ => labels.fitted(mesh, u64::MAX),
            });
        labels.ok_or_else(|| Error::damaged("its hub labels are inconsistent"))
    }

    fn has_sound_tables(&self, corners: usize) -> bool {
        let is_sound = |pair: &[Head]| {
            let entries = pair[0].first_entry..pair[1].first_entry;
            let groups =
                self.groups.get(pair[0].first_group as usize..pair[1].first_group as usize);
            (pair[0].rank as usize) < corners
                && entries.start <= entries.end
                && groups
                    .is_some_and(|groups| groups.iter().all(|it| entries.contains(&it.first_entry)))
        };
        self.id_bits <= MAX_ID_BITS
            && self.heads.len() == corners + 1
            && self.heads[corners].first_entry as usize == self.entries.len()
            && self.links.len() == self.entries.len()
            && self.heads.windows(2).all(is_sound)
    }

    fn has_sound_entries(&self, corners: usize) -> bool {
        self.entries.iter().zip(0..).all(|(&entry, at)| {
            let hub = (entry & self.id_mask()) as u32;
            let next = self.links[at as usize] & self.id_mask() as u32;
            entry < f64::INFINITY.to_bits()
                && (hub.max(next) as usize) < corners
                && self.follow(at, hub).1.is_none_or(|next| (next as usize) < self.entries.len())
        })
    }
}

fn id_bits(count: usize) -> u32 {
    (count.max(2) - 1).ilog2() + 1
}

fn order_by_bearing(list: &List) -> Vec<u32> {
    let mut order: Vec<u32> = (0..list.hubs.len() as u32).collect();
    order.arrange_by(|&a, &b| {
        list.steps[a as usize].bearing.total_cmp(&list.steps[b as usize].bearing)
    });
    order
}

fn inverse(order: &[u32]) -> Vec<u32> {
    let mut places = vec![0; order.len()];
    order.iter().zip(0..).for_each(|(&at, place)| places[at as usize] = place);
    places
}
