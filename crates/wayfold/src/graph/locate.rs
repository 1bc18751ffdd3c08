//! From a point in space to a place on the graph.

use super::lane::{Lane, Station};
use super::{Graph, Layout, NONE, suggest};
use crate::base::random::running_sums;
use crate::base::sort::Sort;
use crate::geometry::tolerance::{
    LEVEL, SAME_FLOOR_SLOPE, STRAIGHT, SURFACE, UNDER_ABOVE, UNDER_ASIDE,
};
use crate::geometry::{Box3, Bvh, Spot, closest_points};
use crate::model::query::Role;
use crate::{Error, Place, Reason, SnapLimits};

/// A straight part of a rising lane: all of it, unless it is curved.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) lane: Lane,
    /// Its first vertex on the lane's curve.
    vertex: u32,
}

pub(super) struct Segments {
    /// A node without a lane is here as a lane to itself.
    pub(super) list: Vec<Segment>,
    pub(super) boxes: Bvh,
    /// The length of each and all before it.
    pub(super) running_length: Vec<f64>,
}

/// Keeps the station with the least score. Among equals, a node wins, and then the first segment.
#[derive(Default)]
struct Best(Option<((f64, u32), Station)>);

impl Best {
    fn offer(&mut self, distance: f64, segment: u32, station: Station) {
        let handicap = if matches!(station, Station::Node(_)) { 0.0 } else { STRAIGHT };
        let score = (distance + handicap, segment);
        if self.0.is_none_or(|(best, _)| score < best) {
            self.0 = Some((score, station));
        }
    }

    fn station(&self) -> Option<Station> {
        self.0.map(|(_, station)| station)
    }
}

impl Graph {
    /// Where a query's place lands, or why it does not.
    pub(crate) fn locate(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Station, Reason>, Error> {
        let layout = &*self.layout;
        match place {
            Place::Node(id) => match layout.find(id) {
                Some(node) => Ok(Ok(Station::Node(node))),
                None => Err(suggest::unknown_id(layout, role, id)),
            },
            Place::Point(_) if layout.spots.is_empty() => Err(Error::query(format!(
                "{role} is a point, but this graph has no positions; give a node's id, such as {:?}",
                layout.ids.get(0)
            ))),
            Place::Point(point) => {
                let spot = layout.up.spot(*point);
                let off_map = || Reason::off_map(role, spot, layout.nearest_spot(spot), layout.up);
                Ok(self.snap(spot, limits).ok_or_else(off_map))
            }
        }
    }

    /// Where `point` lands: on the nearest lane under it, or else on the nearest within `limits`.
    /// Where lanes overlap, one that the vehicle's load allows comes first.
    pub(super) fn snap(&self, point: Spot, limits: &SnapLimits) -> Option<Station> {
        let (layout, mut under, mut other) = (&*self.layout, Best::default(), Best::default());
        let [aside, below, above] =
            [limits.aside, limits.below, limits.above].map(|limit| limit + LEVEL);
        let segments = layout.segments();
        segments.boxes.overlapping(&Box3::at(point).grown(aside, below, above), |segment| {
            let station = layout.project(point, segments.list[segment as usize]);
            let spot = layout.spot(station);
            let (off, rise) = (spot.plan.distance(point.plan), spot.height - point.height);
            if off <= aside && (-below..=above).contains(&rise) {
                let is_under = off <= UNDER_ASIDE && rise <= UNDER_ABOVE;
                let best = if is_under { &mut under } else { &mut other };
                let handicap = if self.is_barred_at(station) { SURFACE } else { 0.0 };
                best.offer(spot.distance(point) + handicap, segment, station);
            }
        });
        under.station().or(other.station())
    }
}

/// All of these need positions.
impl Layout {
    pub(super) fn nearest_spot(&self, point: Spot) -> Spot {
        self.spot(self.nearest(point, |_, station| Some(station)).unwrap_or(Station::Node(0)))
    }

    /// The station nearest to `point`. `allow` gets each segment's lane and nearest station, and
    /// gives the nearest one on that lane that may be chosen.
    pub(super) fn nearest(
        &self,
        point: Spot,
        allow: impl Fn(Lane, Station) -> Option<Station>,
    ) -> Option<Station> {
        let (segments, mut best) = (self.segments(), Best::default());
        segments.boxes.nearest(&Box3::at(point), f64::INFINITY, |number| {
            let segment = segments.list[number as usize];
            if let Some(station) = allow(segment.lane, self.project(point, segment)) {
                best.offer(self.spot(station).distance(point), number, station);
            }
            best.0.map_or(f64::INFINITY, |((distance, _), _)| distance * distance)
        });
        best.station()
    }

    /// `station`, and then the others at its spot: lanes may cross or overlap without a node.
    pub(super) fn stations_with(&self, station: Station) -> Vec<Station> {
        let (segments, spot, mut found) = (self.segments(), self.spot(station), Vec::new());
        segments.boxes.overlapping(&Box3::at(spot).grown(SURFACE, SURFACE, SURFACE), |number| {
            let other = self.project(spot, segments.list[number as usize]);
            if other != station && self.spot(other).distance(spot) <= SURFACE {
                found.push((number, other));
            }
        });
        found.arrange_by_key(|it| it.0);
        [station].into_iter().chain(found.into_iter().map(|it| it.1)).collect()
    }

    /// The station of a segment that is nearest to `point`: in plan view, unless it is a lift.
    fn project(&self, point: Spot, segment: Segment) -> Station {
        let ([a, b], lane) = (self.line(segment), segment.lane);
        let part = if (b.height - a.height).abs() <= SAME_FLOOR_SLOPE * a.plan.distance(b.plan) {
            point.plan.share_along(a.plan, b.plan)
        } else {
            (closest_points([a, b], [point; 2])[0].height - a.height) / (b.height - a.height)
        };
        let (share, length) = (self.share_of_lane(segment, part), self.length(lane));
        if share * length <= STRAIGHT {
            Station::Node(lane.ends[0])
        } else if (1.0 - share) * length <= STRAIGHT {
            Station::Node(lane.ends[1])
        } else {
            Station::Lane { lane, share }
        }
    }

    pub(super) fn line(&self, Segment { lane, vertex }: Segment) -> [Spot; 2] {
        if lane.curve == NONE {
            return self.chord(lane.ends);
        }
        [0, 1].map(|end| self.curves.vertices(lane.curve)[vertex as usize + end].spot)
    }

    /// How far along its lane the point is that is `part` of the way along `segment`.
    pub(super) fn share_of_lane(&self, Segment { lane, vertex }: Segment, part: f64) -> f64 {
        let share = |end: usize| self.curves.vertices(lane.curve)[vertex as usize + end].share;
        let [first, last] = if lane.curve == NONE { [0.0, 1.0] } else { [0, 1].map(share) };
        if part >= 1.0 { last } else { first + (last - first) * part.max(0.0) }
    }

    pub(super) fn segments(&self) -> &Segments {
        self.segments.get_or_init(|| {
            let is_alone = |&node: &u32| {
                self.outgoing.get(node).is_empty() && self.incoming.get(node).is_empty()
            };
            let alone = (0..self.node_count() as u32).filter(is_alone);
            let joined = (0..self.ends.len() as u32).map(|edge| self.lane_of(edge).rising());
            let mut lanes: Vec<Lane> = (joined.filter(|lane| lane.ends[0] != lane.ends[1]))
                .chain(alone.map(|node| Lane { ends: [node; 2], curve: NONE }))
                .collect();
            lanes.arrange();
            lanes.dedup();
            let segments_of = |lane: Lane| {
                let count =
                    if lane.curve == NONE { 1 } else { self.curves.vertices(lane.curve).len() - 1 };
                (0..count as u32).map(move |vertex| Segment { lane, vertex })
            };
            let list: Vec<Segment> = lanes.into_iter().flat_map(segments_of).collect();
            let boxes: Vec<_> = list.iter().map(|&it| Box3::around(self.line(it))).collect();
            let lengths = list.iter().map(|&it| self.line(it)).map(|[a, b]| a.distance(b));
            Segments { boxes: Bvh::new(&boxes), running_length: running_sums(lengths), list }
        })
    }
}
