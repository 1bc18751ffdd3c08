//! From a point in space to a place on the graph.
//!
//! A lane is the straight line between two nodes that an edge joins. All the edges between the two,
//! in either direction, share it.

use super::{Layout, suggest};
use crate::geometry::tolerance::{LEVEL, SAME_FLOOR_SLOPE, STRAIGHT, UNDER_ABOVE, UNDER_ASIDE};
use crate::geometry::{Box3, Bvh, Spot, closest_points};
use crate::query::Role;
use crate::random::running_sums;
use crate::sort::Sort;
use crate::{Error, Place, Reason, SnapLimits};

/// A place on the graph.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Station {
    Node(u32),
    /// Strictly between two nodes, `share` of the way from the one with the lower index.
    Lane {
        ends: [u32; 2],
        share: f64,
    },
}

impl Station {
    /// Whether it is on the lane between `nodes`, the lower first.
    pub(super) fn is_on(self, nodes: [u32; 2]) -> bool {
        match self {
            Self::Node(node) => nodes.contains(&node),
            Self::Lane { ends, .. } => ends == nodes,
        }
    }

    /// The station `share` of the way from one node to another.
    pub(super) fn between([a, b]: [u32; 2], share: f64) -> Self {
        match share {
            ..=0.0 => Self::Node(a),
            1.0.. => Self::Node(b),
            _ if a < b => Self::Lane { ends: [a, b], share },
            _ => Self::Lane { ends: [b, a], share: 1.0 - share },
        }
    }

    pub(super) fn nearer_node(self) -> u32 {
        match self {
            Self::Node(node) => node,
            Self::Lane { ends, share } => ends[usize::from(share > 0.5)],
        }
    }
}

pub(super) struct Lanes {
    /// The lower index first. A node without a lane is here as a lane to itself.
    pub(super) ends: Vec<[u32; 2]>,
    pub(super) boxes: Bvh,
    /// The length of each and all before it.
    pub(super) running_length: Vec<f64>,
}

/// Keeps the station with the least score. Among equals, a node wins, and then the first lane.
#[derive(Default)]
struct Best(Option<((f64, u32), Station)>);

impl Best {
    fn offer(&mut self, distance: f64, lane: u32, station: Station) {
        let handicap = if matches!(station, Station::Node(_)) { 0.0 } else { STRAIGHT };
        let score = (distance + handicap, lane);
        if self.0.is_none_or(|(best, _)| score < best) {
            self.0 = Some((score, station));
        }
    }

    fn station(&self) -> Option<Station> {
        self.0.map(|(_, station)| station)
    }
}

impl Layout {
    /// Where a query's place lands, or why it does not.
    pub(super) fn locate(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Station, Reason>, Error> {
        match place {
            Place::Node(id) => match self.ids.find(id) {
                Some(node) => Ok(Ok(Station::Node(node))),
                None => Err(suggest::unknown_id(&self.ids, role, id)),
            },
            Place::Point(_) if self.spots.is_empty() => Err(Error::query(format!(
                "{role} is a point, but this graph has no positions; give a node's id, such as {:?}",
                self.ids.get(0)
            ))),
            Place::Point(point) => {
                let spot = self.up.spot(*point);
                let off_map = || Reason::off_map(role, spot, self.nearest_spot(spot), self.up);
                Ok(self.snap(spot, limits).ok_or_else(off_map))
            }
        }
    }

    /// Where `station` is, if the graph has positions.
    pub(super) fn position(&self, station: Station) -> Option<Spot> {
        (!self.spots.is_empty()).then(|| self.spot(station))
    }
}

/// All of these need positions.
impl Layout {
    pub(super) fn spot(&self, station: Station) -> Spot {
        match station {
            Station::Node(node) => self.spots[node as usize],
            Station::Lane { ends, share } => {
                let [a, b] = self.segment(ends);
                a.lerp(b, share)
            }
        }
    }

    /// Where `point` lands: on the nearest lane under it, or else on the nearest within `limits`.
    pub(super) fn snap(&self, point: Spot, limits: &SnapLimits) -> Option<Station> {
        let (lanes, mut under, mut other) = (self.lanes(), Best::default(), Best::default());
        let [aside, below, above] =
            [limits.aside, limits.below, limits.above].map(|limit| limit + LEVEL);
        lanes.boxes.overlapping(&Box3::at(point).grown(aside, below, above), |lane| {
            let station = self.project(point, lanes.ends[lane as usize]);
            let spot = self.spot(station);
            let (off, rise) = (spot.plan.distance(point.plan), spot.height - point.height);
            if off <= aside && (-below..=above).contains(&rise) {
                let is_under = off <= UNDER_ASIDE && rise <= UNDER_ABOVE;
                let best = if is_under { &mut under } else { &mut other };
                best.offer(spot.distance(point), lane, station);
            }
        });
        under.station().or(other.station())
    }

    pub(super) fn nearest_spot(&self, point: Spot) -> Spot {
        self.spot(self.nearest(point, |_, station| Some(station)).unwrap_or(Station::Node(0)))
    }

    /// The station nearest to `point`. `allow` gets each lane and its nearest station, and gives the
    /// nearest one on that lane that may be chosen.
    pub(super) fn nearest(
        &self,
        point: Spot,
        allow: impl Fn([u32; 2], Station) -> Option<Station>,
    ) -> Option<Station> {
        let (lanes, mut best) = (self.lanes(), Best::default());
        lanes.boxes.nearest(&Box3::at(point), f64::INFINITY, |lane| {
            let ends = lanes.ends[lane as usize];
            if let Some(station) = allow(ends, self.project(point, ends)) {
                best.offer(self.spot(station).distance(point), lane, station);
            }
            best.0.map_or(f64::INFINITY, |((distance, _), _)| distance * distance)
        });
        best.station()
    }

    /// The station of a lane that is nearest to `point`: in plan view, unless the lane is a lift.
    fn project(&self, point: Spot, ends: [u32; 2]) -> Station {
        let [a, b] = self.segment(ends);
        let length = a.distance(b);
        let share = if (b.height - a.height).abs() <= SAME_FLOOR_SLOPE * a.plan.distance(b.plan) {
            point.plan.share_along(a.plan, b.plan)
        } else {
            (closest_points([a, b], [point; 2])[0].height - a.height) / (b.height - a.height)
        };
        if share * length <= STRAIGHT {
            Station::Node(ends[0])
        } else if (1.0 - share) * length <= STRAIGHT {
            Station::Node(ends[1])
        } else {
            Station::Lane { ends, share }
        }
    }

    pub(super) fn segment(&self, ends: [u32; 2]) -> [Spot; 2] {
        ends.map(|node| self.spots[node as usize])
    }

    pub(super) fn lanes(&self) -> &Lanes {
        self.lanes.get_or_init(|| {
            let is_alone = |&node: &u32| {
                self.outgoing.get(node).is_empty() && self.incoming.get(node).is_empty()
            };
            let alone = (0..self.node_count() as u32).filter(is_alone).map(|node| [node; 2]);
            let joined = self.ends.iter().filter(|[a, b]| a != b);
            let mut ends: Vec<_> =
                joined.map(|&[a, b]| [a.min(b), a.max(b)]).chain(alone).collect();
            ends.arrange();
            ends.dedup();
            let boxes: Vec<_> = ends.iter().map(|&ends| Box3::around(self.segment(ends))).collect();
            let lengths = ends.iter().map(|&ends| self.segment(ends)).map(|[a, b]| a.distance(b));
            Lanes { boxes: Bvh::new(&boxes), running_length: running_sums(lengths), ends }
        })
    }
}
