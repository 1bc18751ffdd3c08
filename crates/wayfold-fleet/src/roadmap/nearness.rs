//! Which stops and pieces are so near that vehicles on them could meet, or are in one block.
//!
//! Whatever is near a stop is at least as near each piece that ends there. Schedules rely on that.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::line::{self, Point};
use super::{Block, Move, Roadmap};

/// Discs that overlap by less than this many metres only touch.
const TOUCH: f64 = 1e-9;

/// What a vehicle can hold: a stop or a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Room(u32);

#[derive(Clone, Copy)]
pub(crate) struct Near {
    pub(crate) room: Room,
    pub(crate) shares_block: bool,
    /// In plan view.
    pub(crate) distance: f64,
}

#[derive(Default)]
pub(super) struct Nearness {
    storey: f64,
    blocks: Vec<Block>,
    /// The blocks of each node, and of each lane, that has any.
    blocks_of: [FxHashMap<u32, Vec<u32>>; 2],
    /// Rooms further apart than this are not listed. While it is 0, nothing below is kept up.
    reach: f64,
    cell_size: f64,
    cells: FxHashMap<[i64; 2], Vec<Room>>,
    /// By room, each made when it is first needed. Stops come first in it.
    lists: Vec<OnceLock<(Box<[Near]>, usize)>>,
}

impl Room {
    pub(crate) fn of_stop(stop: u32) -> Self {
        Self(2 * stop)
    }

    pub(crate) fn of_piece(piece: u32) -> Self {
        Self(2 * piece + 1)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The number of the stop or piece.
    pub(crate) fn number(self) -> u32 {
        self.0 / 2
    }

    fn is_stop(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl From<Move> for Room {
    fn from(along: Move) -> Self {
        Self::of_piece(along.piece())
    }
}

impl Near {
    /// Whether two vehicles whose radii add up to `radii` cannot hold the two rooms at once.
    #[inline]
    pub(crate) fn clashes(&self, radii: f64) -> bool {
        self.shares_block || self.is_within(radii.max(2.0 * TOUCH))
    }

    #[inline]
    pub(crate) fn is_within(&self, distance: f64) -> bool {
        self.distance < distance - TOUCH
    }
}

impl Nearness {
    pub(super) fn new(blocks: Vec<Block>, storey: f64) -> Self {
        let mut blocks_of = <[FxHashMap<u32, Vec<u32>>; 2]>::default();
        for (Block { nodes, lanes }, block) in blocks.iter().zip(0..) {
            for (table, members) in blocks_of.iter_mut().zip([nodes, lanes]) {
                members.iter().for_each(|&member| table.entry(member).or_default().push(block));
            }
        }
        Self { storey: storey.max(TOUCH), blocks, blocks_of, ..Self::default() }
    }
}

impl Roadmap {
    /// One more than the highest index of a room.
    pub(crate) fn room_count(&self) -> usize {
        2 * self.stops.len().max(self.pieces.len())
    }

    /// The stops and pieces near `room`, which is among them.
    #[inline]
    pub(crate) fn near(&self, room: Room) -> &[Near] {
        &self.list(room).0
    }

    #[inline]
    pub(crate) fn stops_near(&self, room: Room) -> &[Near] {
        let (all, stops) = self.list(room);
        &all[..*stops]
    }

    #[inline]
    pub(crate) fn pieces_near(&self, room: Room) -> &[Near] {
        let (all, stops) = self.list(room);
        &all[*stops..]
    }

    /// The largest sum of two radii that the lists serve.
    pub(crate) fn reach(&self) -> f64 {
        self.nearness.reach
    }

    /// Makes the lists serve any two vehicles whose radii add up to `reach`.
    pub(crate) fn extend_reach(&mut self, reach: f64) {
        let reach = reach.max(1e-3);
        if reach <= self.nearness.reach {
            return;
        }
        self.forget_nearness();
        let total: f64 = self.lanes.iter().map(|lane| lane.line.length).sum();
        self.nearness.reach = reach;
        self.nearness.cell_size = (2.0 * reach).max(total / self.pieces.len().max(1) as f64);
        self.nearness.lists.resize_with(self.room_count(), OnceLock::new);
        let stops = (0..self.stops.len() as u32).map(Room::of_stop);
        stops.chain((0..self.pieces.len() as u32).map(Room::of_piece)).for_each(|it| self.file(it));
    }

    /// Gives the reach that there was.
    pub(super) fn forget_nearness(&mut self) -> f64 {
        self.nearness.cells.clear();
        self.nearness.lists.clear();
        std::mem::take(&mut self.nearness.reach)
    }

    pub(super) fn note_new(&mut self, room: Room) {
        if self.nearness.reach > 0.0 {
            self.nearness.lists.resize_with(self.room_count(), OnceLock::new);
            self.file(room);
            self.forget_around(room);
        }
    }

    /// Drops the lists that name `room`.
    pub(super) fn forget_around(&mut self, room: Room) {
        if self.nearness.reach > 0.0 {
            for near in self.find_near(room).0 {
                self.nearness.lists[near.room.index()].take();
            }
        }
    }

    #[inline]
    fn list(&self, room: Room) -> &(Box<[Near]>, usize) {
        self.nearness.lists[room.index()].get_or_init(|| self.find_near(room))
    }

    fn file(&mut self, room: Room) {
        for cell in self.cells_under(&self.segments(room)) {
            self.nearness.cells.entry(cell).or_default().push(room);
        }
    }

    fn find_near(&self, room: Room) -> (Box<[Near]>, usize) {
        let (Nearness { cells, reach, storey, .. }, own) = (&self.nearness, self.segments(room));
        let around = |[x, y]: [i64; 2]| (0..9).map(move |at| [x + at % 3 - 1, y + at / 3 - 1]);
        let lists =
            self.cells_under(&own).into_iter().flat_map(around).filter_map(|it| cells.get(&it));
        let mut found = Vec::from_iter(lists.flatten().map(|&other| (other, false)));
        found.extend(self.block_mates(room).into_iter().map(|other| (other, true)));
        found.sort_unstable_by_key(|&(other, shares_block)| {
            (!other.is_stop(), other, !shares_block)
        });
        found.dedup_by_key(|it| it.0);
        let measure = |(room, shares_block): (Room, bool)| {
            let pairs =
                self.segments(room).into_iter().flat_map(|a| own.iter().map(move |&b| (a, b)));
            let gaps = pairs.map(|(a, b)| line::clearance(a, b, *storey));
            Near { room, shares_block, distance: gaps.fold(f64::INFINITY, f64::min) }
        };
        let all: Box<[Near]> =
            found.into_iter().map(measure).filter(|it| it.clashes(*reach)).collect();
        let stops = all.partition_point(|it| it.room.is_stop());
        (all, stops)
    }

    /// The cells of points at most half a cell apart. So what is in reach is filed in or beside them.
    fn cells_under(&self, segments: &[[Point; 2]]) -> Vec<[i64; 2]> {
        let (size, mut cells) = (self.nearness.cell_size, Vec::new());
        for &segment in segments {
            let parts = (2.0 * line::distance(segment[0], segment[1]) / size).ceil().max(1.0);
            let points = (0..=parts as u32).map(|it| line::between(segment, f64::from(it) / parts));
            cells.extend(points.map(|[x, y, _]| [x, y].map(|it| (it / size).floor() as i64)));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    fn segments(&self, room: Room) -> Vec<[Point; 2]> {
        if room.is_stop() {
            return vec![[self.point(room.number()); 2]];
        }
        let along = Move::new(room.number(), false);
        let [first, last] = self.piece(along).ends.map(|stop| self.point(stop));
        if self.lane_of(along).is_link {
            return vec![[first; 2], [last; 2]];
        }
        let (bends, mut from) = (self.lane_of(along).line.bends(self.piece(along).span), first);
        let ends = bends.iter().map(|bend| bend.1).chain([last]);
        ends.map(|to| [std::mem::replace(&mut from, to), to]).collect()
    }

    fn block_mates(&self, room: Room) -> Vec<Room> {
        let Nearness { blocks, blocks_of: [of_node, of_lane], .. } = &self.nearness;
        let of_stop = |stop: u32| match self.node(stop) {
            Some(node) => of_node.get(&node),
            None => self.exits(stop).first().and_then(|&it| of_lane.get(&self.piece(it).lane)),
        };
        let own = match self.pieces.get(room.number() as usize).filter(|_| !room.is_stop()) {
            Some(piece) => {
                [of_lane.get(&piece.lane), of_stop(piece.ends[0]), of_stop(piece.ends[1])]
            }
            None => [of_stop(room.number()), None, None],
        };
        let mut mates = Vec::new();
        for Block { nodes, lanes } in
            own.into_iter().flatten().flatten().map(|&it| &blocks[it as usize])
        {
            let pieces = lanes.iter().flat_map(|&lane| &self.lanes[lane as usize].pieces);
            mates.extend(pieces.clone().map(|&piece| Room::of_piece(piece)));
            let ends = pieces.map(|&piece| self.pieces[piece as usize].ends[1]);
            for stop in ends.filter(|&stop| self.node(stop).is_none()).chain(nodes.iter().copied())
            {
                mates.push(Room::of_stop(stop));
                mates.extend(self.exits(stop).iter().map(|&exit| Room::from(exit)));
            }
        }
        mates
    }
}
