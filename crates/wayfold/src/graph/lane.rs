//! Lanes, and places and runs on them.
//!
//! A lane is a line between two nodes, straight or curved. All the edges along that line, in either
//! direction, share it. A place on it is named by its share of the lane's length.

use super::curves::spot_along;
use super::{Layout, NONE};
use crate::geometry::Spot;
use crate::geometry::tolerance::STRAIGHT;

/// A lane, taken from one of its ends to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lane {
    pub(super) ends: [u32; 2],
    /// `NONE` if it is straight.
    pub(super) curve: u32,
}

impl Lane {
    pub(super) fn reversed(self) -> Self {
        Self { ends: [self.ends[1], self.ends[0]], ..self }
    }

    /// Taken from the node with the lower index, as stations and curves take it.
    pub(super) fn rising(self) -> Self {
        if self.ends[0] <= self.ends[1] { self } else { self.reversed() }
    }
}

/// A place on the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Station {
    Node(u32),
    /// Strictly between the ends of a [rising](Lane::rising) lane.
    Lane {
        lane: Lane,
        share: f64,
    },
}

impl Station {
    /// Whether it is on `lane`, which is rising.
    pub(super) fn is_on(self, lane: Lane) -> bool {
        match self {
            Self::Node(node) => lane.ends.contains(&node),
            Self::Lane { lane: own, .. } => own == lane,
        }
    }

    /// The station `share` of the way along `lane`.
    pub(super) fn along(lane: Lane, share: f64) -> Self {
        match share {
            ..=0.0 => Self::Node(lane.ends[0]),
            1.0.. => Self::Node(lane.ends[1]),
            _ if lane == lane.rising() => Self::Lane { lane, share },
            _ => Self::Lane { lane: lane.reversed(), share: 1.0 - share },
        }
    }

    pub(super) fn nearer_node(self) -> u32 {
        match self {
            Self::Node(node) => node,
            Self::Lane { lane, share } => lane.ends[usize::from(share > 0.5)],
        }
    }
}

/// Part of the way along a lane.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) lane: Lane,
    /// Rising.
    pub(super) shares: [f64; 2],
}

impl Run {
    pub(super) fn whole(lane: Lane) -> Self {
        Self { lane, shares: [0.0, 1.0] }
    }

    /// `None` unless both stations are on `lane`, which is rising.
    pub(super) fn on(lane: Lane, from: Station, to: Station) -> Option<Self> {
        let share = |station| match station {
            Station::Node(node) => lane.ends.iter().position(|&it| it == node).map(|at| at as f64),
            Station::Lane { lane: own, share } => (own == lane).then_some(share),
        };
        let shares = [share(from)?, share(to)?];
        Some(if shares[0] <= shares[1] {
            Self { lane, shares }
        } else {
            Self { lane: lane.reversed(), shares: shares.map(|share| 1.0 - share) }
        })
    }

    /// Along the lane that one of the stations is inside, if the other is on it too.
    pub(super) fn inside(from: Station, to: Station) -> Option<Self> {
        match (from, to) {
            (Station::Lane { lane, .. }, _) | (_, Station::Lane { lane, .. }) => {
                Self::on(lane, from, to)
            }
            _ => None,
        }
    }
}

impl Layout {
    /// In the edge's own direction.
    #[inline]
    pub(super) fn lane_of(&self, edge: u32) -> Lane {
        Lane { ends: self.ends[edge as usize], curve: self.curves.of_edge(edge) }
    }

    /// The edges that run along `lane` in its direction.
    pub(super) fn edges_on(&self, lane: Lane) -> impl Iterator<Item = u32> {
        let edges = self.links_between(lane.ends[0], lane.ends[1]).map(|link| link.edge);
        edges.filter(move |&edge| self.curves.of_edge(edge) == lane.curve)
    }

    /// Each way from one station to another that passes no node.
    pub(super) fn runs(&self, from: Station, to: Station) -> Vec<Run> {
        let (Station::Node(from), Station::Node(to)) = (from, to) else {
            return Vec::from_iter(Run::inside(from, to));
        };
        self.links_between(from, to).map(|link| Run::whole(self.lane_of(link.edge))).collect()
    }

    /// Where `station` is, if the graph has positions.
    pub(super) fn position(&self, station: Station) -> Option<Spot> {
        (!self.spots.is_empty()).then(|| self.spot(station))
    }

    /// Adds the points at which `run` bends, in order, and without its own ends.
    pub(super) fn add_bends(&self, Run { lane, shares }: Run, spots: &mut Vec<Spot>) {
        if lane.curve == NONE {
            return;
        }
        let is_rising = lane == lane.rising();
        let [first, last] = if is_rising { shares } else { [1.0 - shares[1], 1.0 - shares[0]] };
        // An end that was snapped onto a bend differs from it by rounding.
        let margin =
            |share: f64| if share % 1.0 == 0.0 { 0.0 } else { STRAIGHT / self.length(lane) };
        let (first, last, known) = (first + margin(first), last - margin(last), spots.len());
        let vertices = self.curves.vertices(lane.curve).iter();
        spots.extend(vertices.filter(|it| first < it.share && it.share < last).map(|it| it.spot));
        if !is_rising {
            spots[known..].reverse();
        }
    }

    /// The points that an edge passes between its nodes.
    pub(super) fn bends_of(&self, edge: u32) -> Vec<Spot> {
        let mut bends = Vec::new();
        self.add_bends(Run::whole(self.lane_of(edge)), &mut bends);
        bends
    }
}

/// These need positions.
impl Layout {
    pub(super) fn spot(&self, station: Station) -> Spot {
        match station {
            Station::Node(node) => self.spots[node as usize],
            Station::Lane { lane: Lane { ends, curve: NONE }, share } => {
                let [a, b] = self.chord(ends);
                a.lerp(b, share)
            }
            Station::Lane { lane, share } => spot_along(self.curves.vertices(lane.curve), share),
        }
    }

    pub(super) fn length(&self, lane: Lane) -> f64 {
        let [a, b] = self.chord(lane.ends);
        if lane.curve == NONE { a.distance(b) } else { self.curves.length(lane.curve) }
    }

    pub(super) fn chord(&self, ends: [u32; 2]) -> [Spot; 2] {
        ends.map(|node| self.spots[node as usize])
    }
}
