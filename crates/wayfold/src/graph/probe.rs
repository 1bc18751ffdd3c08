//! Questions about the lanes that need no search.

use super::Graph;
use super::lane::Station;
use crate::base::random::running_sums;
use crate::base::sort::Sort;
use crate::contract::{Ball, Draw};
use crate::geometry::tolerance::STRAIGHT;
use crate::geometry::{Box3, Spot};
use crate::model::query::Role;
use crate::{Error, Place, Reason, SnapLimits};

impl Graph {
    /// The inner `None` is for a graph without positions.
    pub(crate) fn locate_spot(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Option<Spot>, Reason>, Error> {
        Ok(self.locate(role, place, limits)?.map(|station| self.position(station)))
    }

    pub(crate) fn position(&self, station: Station) -> Option<Spot> {
        self.layout.position(station)
    }

    /// Whether two stations differ by rounding at most, as when a point is snapped again.
    #[inline]
    pub(crate) fn coincide(&self, one: Station, other: Station) -> bool {
        match (one, other) {
            (Station::Lane { lane, share }, Station::Lane { lane: own, share: near }) => {
                lane == own && (share - near).abs() * self.layout.length(lane) <= STRAIGHT
            }
            _ => one == other,
        }
    }

    /// The nearest point of a lane that no obstacle covers.
    pub(crate) fn nearest_open(&self, point: Spot) -> Option<Spot> {
        let distance = |station: &Station| self.layout.spot(*station).distance_squared(point);
        let nearest = self.layout.nearest(point, |lane, wanted| {
            let nodes =
                lane.ends.map(Station::Node).into_iter().filter(|&node| !self.is_covered(node));
            let nearest = nodes.map(|node| self.furthest_toward(lane, node, wanted));
            Some(wanted)
                .filter(|&it| !self.is_covered(it))
                .or(nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))))
        });
        nearest.map(|station| self.layout.spot(station))
    }

    /// Draws points evenly along the lanes, or along those near `ball`.
    pub(crate) fn draw(&self, ball: Option<Ball>) -> Draw<'_> {
        let (layout, segments) = (&*self.layout, self.layout.segments());
        let mut near = Vec::new();
        if let Some(Ball { centre, radius }) = ball {
            segments.boxes.overlapping(&Box3::at(centre).grown(radius, radius, radius), |number| {
                let [a, b] = layout.line(segments.list[number as usize]);
                let length = a.distance(b);
                let middle = (a.distance_squared(centre) - b.distance_squared(centre)
                    + length * length)
                    / (2.0 * length);
                let span = [middle - radius, middle + radius].map(|it| it.max(0.0).min(length));
                near.extend(
                    (length > 0.0)
                        .then(|| (number as usize, span.map(|it| it / length), span[1] - span[0])),
                );
            });
            near.arrange_by_key(|it| it.0);
        }
        let running = running_sums(near.iter().map(|it| it.2));
        Box::new(move |random| {
            let (number, parts, _) = match ball {
                Some(_) => near[random.weighted(&running)?],
                None => (random.weighted(&segments.running_length)?, [0.0, 1.0], 0.0),
            };
            let segment = segments.list[number];
            let share = layout.share_of_lane(segment, random.between(parts));
            let station = Station::along(segment.lane, share);
            (!self.is_covered(station)).then(|| layout.spot(station))
        })
    }
}
