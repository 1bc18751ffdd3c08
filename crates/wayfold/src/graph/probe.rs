//! Questions about the lanes that need no search.

use super::Graph;
use super::leg::{self, Run};
use super::locate::Station;
use crate::geometry::tolerance::STRAIGHT;
use crate::geometry::{Box3, Spot};
use crate::probe::{Ball, Draw};
use crate::query::Role;
use crate::random::running_sums;
use crate::sort::Sort;
use crate::{Error, Place, Reason, SnapLimits};

impl Graph {
    pub(crate) fn locate(
        &self,
        role: Role,
        place: &Place,
        limits: &SnapLimits,
    ) -> Result<Result<Station, Reason>, Error> {
        self.layout.locate(role, place, limits)
    }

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
        match one {
            Station::Node(_) => one == other,
            Station::Lane { ends, .. } => {
                other.is_on(ends)
                    && matches!(other, Station::Lane { .. })
                    && self.layout.spot(one).distance(self.layout.spot(other)) <= STRAIGHT
            }
        }
    }

    /// The nearest point of a lane that no obstacle covers.
    pub(crate) fn nearest_open(&self, point: Spot) -> Option<Spot> {
        let distance = |station: &Station| self.layout.spot(*station).distance_squared(point);
        let nearest = self.layout.nearest(point, |ends, wanted| {
            let nodes = ends.map(Station::Node).into_iter().filter(|&node| !self.is_covered(node));
            let nearest = nodes.map(|node| self.furthest_toward(node, wanted));
            Some(wanted)
                .filter(|&it| !self.is_covered(it))
                .or(nearest.min_by(|a, b| distance(a).total_cmp(&distance(b))))
        });
        nearest.map(|station| self.layout.spot(station))
    }

    /// The ids of the obstacles on the point of a lane at `spot`.
    pub(crate) fn obstacles_under(&self, spot: Spot) -> Vec<String> {
        let station =
            self.closed.as_ref().and_then(|_| self.layout.snap(spot, &crate::journey::DOCKING));
        station.into_iter().flat_map(|it| self.obstacles_at(it)).map(|id| id.to_string()).collect()
    }

    /// Where the way along one lane between two stations is barred, and by which obstacles.
    pub(crate) fn barrier(
        &self,
        from: Station,
        to: Station,
    ) -> Option<(Option<Spot>, Vec<String>)> {
        let (mut place, mut ids) =
            (from, Vec::from_iter(self.obstacles_at(from).map(|id| id.to_string())));
        if leg::direct_cost(self, from, to).is_finite() {
            return None;
        }
        if let Some(run) = Run::between(from, to).filter(|_| from != to) {
            let met = self.obstacles_on(run).map(|(_, share)| share).reduce(f64::min);
            place = met.map_or(from, |share| Station::between(run.nodes, share));
            ids = self
                .obstacles_on(run)
                .filter(|it| Some(it.1) == met)
                .map(|it| it.0.to_string())
                .collect();
        }
        ids.arrange();
        ids.dedup();
        Some((self.position(place), ids))
    }

    /// Draws points evenly along the lanes, or along those near `ball`.
    pub(crate) fn draw(&self, ball: Option<Ball>) -> Draw<'_> {
        let (layout, lanes) = (&*self.layout, self.layout.lanes());
        let mut near = Vec::new();
        if let Some(Ball { centre, radius }) = ball {
            lanes.boxes.overlapping(&Box3::at(centre).grown(radius, radius, radius), |lane| {
                let [a, b] = layout.segment(lanes.ends[lane as usize]);
                let length = a.distance(b);
                let middle = (a.distance_squared(centre) - b.distance_squared(centre)
                    + length * length)
                    / (2.0 * length);
                let span = [middle - radius, middle + radius].map(|it| it.max(0.0).min(length));
                near.extend(
                    (length > 0.0)
                        .then(|| (lane as usize, span.map(|it| it / length), span[1] - span[0])),
                );
            });
            near.arrange_by_key(|it| it.0);
        }
        let running = running_sums(near.iter().map(|it| it.2));
        Box::new(move |random| {
            let (lane, shares, _) = match ball {
                Some(_) => near[random.weighted(&running)?],
                None => (random.weighted(&lanes.running_length)?, [0.0, 1.0], 0.0),
            };
            let station = Station::between(lanes.ends[lane], random.between(shares));
            (!self.is_covered(station)).then(|| layout.spot(station))
        })
    }
}
