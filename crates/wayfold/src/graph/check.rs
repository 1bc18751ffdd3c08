//! Following a route that a caller gives, place by place, to find where it is barred.
//!
//! A point does not say which lane it is on, where several cross or overlap. So all that the route
//! can have got to are kept, and it is barred only when none leads on.

use super::Graph;
use super::lane::{Run, Station};
use crate::base::sort::Sort;
use crate::geometry::Spot;
use crate::geometry::tolerance::SURFACE;

/// Where a way is barred, if the graph has positions, and the ids of the obstacles there.
type Barrier = (Option<Spot>, Vec<String>);

/// How far a route has been followed.
#[derive(Default)]
pub(crate) struct Progress {
    /// Where it may be. Empty before its start.
    stations: Vec<Station>,
    /// Whether that place was given as a point, and not as a node's id.
    is_point: bool,
}

impl Progress {
    /// Goes on to the next place, which has landed on `station`. From point to point the way is
    /// straight, and from a node's id to another it may be any lane.
    pub(crate) fn advance(
        &mut self,
        graph: &Graph,
        station: Station,
        is_point: bool,
        is_link: impl Fn(Station, Station) -> bool,
    ) -> Result<(), Barrier> {
        let is_straight = is_point && self.is_point;
        let mut stations =
            if is_point { graph.layout.stations_with(station) } else { vec![station] };
        let mut telling: Option<Barrier> = None;
        stations.retain(|&to| {
            let views = self.stations.is_empty() || self.stations.iter().any(|&it| is_link(it, to));
            let starts = if views { &[to][..] } else { &self.stations };
            starts.iter().any(|&from| {
                let Some(barrier) = graph.barrier(from, to, is_straight) else { return true };
                if telling.as_ref().is_none_or(|it| it.1.is_empty() && !barrier.1.is_empty()) {
                    telling = Some(barrier);
                }
                false
            })
        });
        *self = Self { stations, is_point };
        telling.filter(|_| self.stations.is_empty()).map_or(Ok(()), Err)
    }
}

impl Graph {
    /// What bars every way between two stations that passes no node.
    fn barrier(&self, from: Station, to: Station, is_straight: bool) -> Option<Barrier> {
        let layout = &*self.layout;
        let (mut place, mut ids) = (from, Vec::from_iter(self.obstacles_at(from)));
        if self.coincide(from, to) {
            ids.first()?;
        } else {
            let has_no_bend = |run: &Run| {
                let length = layout.length(run.lane) * (run.shares[1] - run.shares[0]);
                length <= layout.spot(from).distance(layout.spot(to)) + SURFACE
            };
            let mut runs = layout.runs(from, to);
            runs.retain(|run| !is_straight || has_no_bend(run));
            if runs.iter().any(|&run| self.cost_of(run).is_finite()) {
                return None;
            }
            let first_met = |&run: &Run| {
                Some((run, self.obstacles_on(run).map(|(_, share)| share).reduce(f64::min)?))
            };
            if let Some((run, met)) = runs.iter().find_map(first_met) {
                place = Station::along(run.lane, met);
                ids = self.obstacles_on(run).filter(|it| it.1 == met).map(|it| it.0).collect();
            }
        }
        let mut ids: Vec<String> = ids.into_iter().map(|id| id.to_string()).collect();
        ids.arrange();
        ids.dedup();
        Some((self.position(place), ids))
    }
}
