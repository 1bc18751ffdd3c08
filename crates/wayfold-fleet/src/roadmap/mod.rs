//! A plant's lanes, cut into pieces between the stops at which a vehicle may wait.
//!
//! A vehicle that drives along a piece holds all of it. So short pieces let vehicles follow closely and
//! queue, and whether two can meet is a fact about two pieces, which [`nearness`] works out once.

pub(crate) mod line;
mod nearness;

pub use line::{Heading, Point};
pub(crate) use nearness::{Near, Room};

use line::Line;
use nearness::Nearness;

/// Places this many metres apart are one stop.
const SAME_PLACE: f64 = 1e-7;
/// Stops are spread out on a network that would otherwise get more than about this many.
const MOST_ADDED_STOPS: f64 = 50_000.0;
/// Closer stops would only slow the search.
const LEAST_SPACING: f64 = 0.5;

/// What a [`Roadmap`] is made from. Which way a lane may be driven is a matter of [`Access`](crate::Access).
#[derive(Clone, Debug, Default)]
pub struct Layout {
    /// Where each node is.
    pub nodes: Vec<Point>,
    /// The two nodes of each lane, and the points that it passes between them.
    pub lanes: Vec<([u32; 2], Vec<Point>)>,
    /// The parts that hold one vehicle at a time.
    pub blocks: Vec<Block>,
    /// Vehicles that differ in height by this much cannot meet.
    pub storey: f64,
}

/// Nodes and lanes that hold one vehicle between them.
#[derive(Clone, Debug, Default)]
pub struct Block {
    /// A vehicle that drives to or from one of these is in the block too.
    pub nodes: Vec<u32>,
    /// Their ends are not in it.
    pub lanes: Vec<u32>,
}

/// A place on a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    /// A node.
    Node(u32),
    /// A lane, and a share of its length.
    Lane(u32, f64),
    /// A place that no lane leads to or from.
    Astray(Point),
}

/// A piece, driven in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Move(u32);

/// The stops and pieces of a plant. The first stops are its nodes.
pub struct Roadmap {
    stops: Vec<Stop>,
    pieces: Vec<Piece>,
    lanes: Vec<Lane>,
    node_count: usize,
    nearness: Nearness,
}

struct Stop {
    point: Point,
    /// Away along each of its pieces, whichever way those may be driven.
    exits: Vec<Move>,
}

pub(crate) struct Piece {
    pub(crate) lane: u32,
    /// The shares of the lane at its ends, rising.
    pub(crate) span: [f64; 2],
    ends: [u32; 2],
    /// Forward, at each end.
    headings: [Heading; 2],
}

pub(crate) struct Lane {
    pub(crate) line: Line,
    /// A lift or the like: a vehicle cannot stop on it, and holds both ends but nothing between.
    pub(crate) is_link: bool,
    /// In order along it.
    pieces: Vec<u32>,
}

/// A piece was cut short at `share` of its length, and the rest is a new one.
pub(crate) struct Split {
    pub(crate) pieces: [u32; 2],
    pub(crate) share: f64,
}

impl Move {
    pub(crate) fn new(piece: u32, is_backward: bool) -> Self {
        Self(2 * piece + u32::from(is_backward))
    }

    pub(crate) fn piece(self) -> u32 {
        self.0 / 2
    }

    pub(crate) fn is_backward(self) -> bool {
        self.0 % 2 == 1
    }

    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Roadmap {
    /// With a stop at each node and no others.
    pub fn new(Layout { nodes, lanes, blocks, storey }: Layout) -> Self {
        let stops = Vec::from_iter(nodes.iter().map(|&point| Stop { point, exits: Vec::new() }));
        let (node_count, nearness) = (stops.len(), Nearness::new(blocks, storey));
        let mut this = Self { stops, pieces: Vec::new(), lanes: Vec::new(), node_count, nearness };
        for (ends, bends) in lanes {
            this.add_lane(ends, &bends, false);
        }
        this
    }

    /// How many stops there are.
    pub fn stop_count(&self) -> usize {
        self.stops.len()
    }

    /// Where a stop is.
    pub fn point(&self, stop: u32) -> Point {
        self.stops[stop as usize].point
    }

    /// The node at a stop, if there is one.
    pub fn node(&self, stop: u32) -> Option<u32> {
        Some(stop).filter(|&it| (it as usize) < self.node_count)
    }

    /// The node at a stop, or else the nearer end of its lane.
    pub fn nearest_node(&self, stop: u32) -> Option<u32> {
        self.node(stop).or_else(|| {
            let &exit = self.exits(stop).first()?;
            let pieces = &self.lane_of(exit).pieces;
            let is_late = self.shares(exit)[0] > 0.5;
            let piece = pieces[if is_late { pieces.len() - 1 } else { 0 }];
            self.node(self.pieces[piece as usize].ends[usize::from(is_late)])
        })
    }

    pub(crate) fn move_count(&self) -> usize {
        2 * self.pieces.len()
    }

    pub(crate) fn lane_count(&self) -> usize {
        self.lanes.len()
    }

    pub(crate) fn lane(&self, lane: usize) -> &Lane {
        &self.lanes[lane]
    }

    #[inline]
    pub(crate) fn exits(&self, stop: u32) -> &[Move] {
        &self.stops[stop as usize].exits
    }

    #[inline]
    pub(crate) fn piece(&self, of: Move) -> &Piece {
        &self.pieces[of.piece() as usize]
    }

    pub(crate) fn lane_of(&self, of: Move) -> &Lane {
        &self.lanes[self.piece(of).lane as usize]
    }

    /// The stop that a move ends at.
    #[inline]
    pub(crate) fn end(&self, of: Move) -> u32 {
        self.piece(of).ends[usize::from(!of.is_backward())]
    }

    pub(crate) fn length(&self, of: Move) -> f64 {
        let [first, last] = self.piece(of).span;
        self.lane_of(of).line.length * (last - first)
    }

    /// The shares of its lane at which a move starts and ends.
    pub(crate) fn shares(&self, of: Move) -> [f64; 2] {
        let [first, last] = self.piece(of).span;
        if of.is_backward() { [last, first] } else { [first, last] }
    }

    /// The share of its lane that is reached after `progress` of a move.
    pub(crate) fn share_after(&self, of: Move, progress: f64) -> f64 {
        let [first, last] = self.shares(of);
        first + (last - first) * progress
    }

    /// The headings at the start and end of a move.
    #[inline]
    pub(crate) fn headings(&self, of: Move) -> [Heading; 2] {
        let [first, last] = self.piece(of).headings;
        if of.is_backward() { [last, first].map(|[x, y]| [-x, -y]) } else { [first, last] }
    }

    /// The bends of a move, in order, each with the progress at which it is passed.
    pub(crate) fn bends(&self, of: Move) -> Vec<(f64, Point)> {
        let ([first, last], line) = (self.shares(of), &self.lane_of(of).line);
        let bends = line.bends(self.piece(of).span).iter();
        let mut bends = Vec::from_iter(bends.map(|it| ((it.0 - first) / (last - first), it.1)));
        if of.is_backward() {
            bends.reverse();
        }
        bends
    }

    pub(crate) fn add_lane(&mut self, ends: [u32; 2], bends: &[Point], is_link: bool) {
        let line = Line::new(self.point(ends[0]), bends, self.point(ends[1]));
        let (lane, piece) = (self.lanes.len() as u32, self.pieces.len() as u32);
        self.pieces.push(Piece::new(lane, &line, [0.0, 1.0], ends));
        self.lanes.push(Lane { line, is_link, pieces: vec![piece] });
        for (end, is_backward) in ends.into_iter().zip([false, true]) {
            self.stops[end as usize].exits.push(Move::new(piece, is_backward));
        }
        self.note_new(Room::of_piece(piece));
    }

    /// The stop at `place`, which is made if there is none.
    pub(crate) fn stop_at(&mut self, place: Place) -> (u32, Option<Split>) {
        match place {
            Place::Node(node) => (node, None),
            Place::Astray(point) => (self.add_stop(point, Vec::new()), None),
            Place::Lane(lane, share) => {
                let (nearest, metres) = self.nearest_stop(lane, share);
                if metres <= SAME_PLACE {
                    return (nearest, None);
                }
                let split = self.split(lane, share);
                (self.stops.len() as u32 - 1, Some(split))
            }
        }
    }

    /// The stop of a lane that is nearest to `share`, and how far off it is.
    pub(crate) fn nearest_stop(&self, lane: u32, share: f64) -> (u32, f64) {
        let Lane { line, pieces, .. } = &self.lanes[lane as usize];
        let Piece { span, ends, .. } = self.pieces[pieces[self.piece_at(lane, share)] as usize];
        let end = usize::from(span[1] - share < share - span[0]);
        (ends[end], (span[end] - share).abs() * line.length)
    }

    /// Adds stops at corners, and between those as many as keep `spacing` apart. No vehicle may have a plan.
    pub(crate) fn subdivide(&mut self, spacing: f64) {
        let total: f64 = self.lanes.iter().map(|lane| lane.line.length).sum();
        let spacing = spacing.max(LEAST_SPACING).max(total / MOST_ADDED_STOPS);
        let reach = self.forget_nearness();
        for lane in 0..self.lanes.len() as u32 {
            for corner in Vec::from_iter(self.lanes[lane as usize].line.corners()) {
                self.stop_at(Place::Lane(lane, corner));
            }
        }
        for piece in (0..self.pieces.len() as u32).map(|it| Move::new(it, false)) {
            let (&Piece { lane, span: [first, last], .. }, length) =
                (self.piece(piece), self.length(piece));
            let parts = if self.lane_of(piece).is_link { 1.0 } else { (length / spacing).floor() };
            for part in 1..parts as u32 {
                self.stop_at(Place::Lane(lane, first + (last - first) * f64::from(part) / parts));
            }
        }
        self.extend_reach(reach);
    }

    /// Where in its lane's list the piece with `share` is.
    fn piece_at(&self, lane: u32, share: f64) -> usize {
        let pieces = &self.lanes[lane as usize].pieces;
        pieces.partition_point(|&it| self.pieces[it as usize].span[0] <= share).max(1) - 1
    }

    fn split(&mut self, lane: u32, share: f64) -> Split {
        let (at, new) = (self.piece_at(lane, share), self.pieces.len() as u32);
        let (old, stop) = (self.lanes[lane as usize].pieces[at], self.stops.len() as u32);
        self.forget_around(Room::of_piece(old));
        let Piece { span: [first, last], ends, .. } = self.pieces[old as usize];
        let Lane { line, pieces, .. } = &mut self.lanes[lane as usize];
        let point = line.point(share);
        self.pieces[old as usize] = Piece::new(lane, line, [first, share], [ends[0], stop]);
        self.pieces.push(Piece::new(lane, line, [share, last], [stop, ends[1]]));
        pieces.insert(at + 1, new);
        let exits = self.stops[ends[1] as usize].exits.iter_mut();
        exits.filter(|it| **it == Move::new(old, true)).for_each(|it| *it = Move::new(new, true));
        self.add_stop(point, vec![Move::new(old, true), Move::new(new, false)]);
        self.note_new(Room::of_piece(new));
        Split { pieces: [old, new], share: (share - first) / (last - first) }
    }

    fn add_stop(&mut self, point: Point, exits: Vec<Move>) -> u32 {
        let stop = self.stops.len() as u32;
        self.stops.push(Stop { point, exits });
        self.note_new(Room::of_stop(stop));
        stop
    }
}

impl Piece {
    fn new(lane: u32, line: &Line, span: [f64; 2], ends: [u32; 2]) -> Self {
        Self {
            lane,
            span,
            ends,
            headings: [span[0], span[1].next_down()].map(|it| line.heading(it)),
        }
    }
}
