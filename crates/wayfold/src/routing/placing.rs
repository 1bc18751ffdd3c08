//! An obstacle or a link, checked and worked out for one map.

use std::sync::Arc;

use super::Span;
use crate::base::hash;
use crate::base::registry::Entry;
use crate::contract::{MapData, PlacedObstacle};
use crate::geometry::Spot;
use crate::limits::{MAX_CLEARANCES, MAX_COST, MAX_LINK_WIDTH, check_id, distance_fault};
use crate::model::areas::AreaCosts;
use crate::model::query::{Relief, Role};
use crate::model::{bytes, solid};
use crate::{Clearance, Error, Link, Obstacle, Place, SnapLimits, Up};

#[derive(Clone, Debug)]
pub(crate) struct PlacedLink {
    pub(crate) link: Link,
    /// Snapped onto the map, if they are points. Of a wide link, those of its middlemost crossing.
    pub(crate) ends: [Place; 2],
    /// Where they are, unless the map has no positions.
    pub(crate) spots: Option<[Spot; 2]>,
    /// `None` if it is thin.
    pub(crate) span: Option<Arc<Span>>,
}

impl PlacedLink {
    /// What it costs where it joins `spots`, but for ascent. On a map with no positions it is 1 long.
    pub(crate) fn cost(&self, spots: Option<[Spot; 2]>, area_costs: &AreaCosts) -> f64 {
        let rate = self.link.area.map_or(1.0, |area| area_costs.cost(area));
        let length = spots.map_or(1.0, |[from, to]| from.distance(to));
        if rate.is_finite() { self.link.cost.unwrap_or(length * rate) + 0.0 } else { rate }
    }

    /// What it adds to that to climb from the first of `spots` to the second. A cost that was given
    /// is all that a link costs.
    pub(super) fn climb(&self, [from, to]: [Spot; 2], relief: Relief) -> f64 {
        if self.link.cost.is_some() { 0.0 } else { relief.climb(from.height, to.height) }
    }

    /// The pairs of places on the bare map that it joins.
    pub(crate) fn joins(&self, up: Up) -> Vec<[Place; 2]> {
        match &self.span {
            Some(span) => span.bare_crossings().iter().map(|it| places(it.spots, up)).collect(),
            None => vec![self.ends.clone()],
        }
    }
}

pub(super) fn places(spots: [Spot; 2], up: Up) -> [Place; 2] {
    spots.map(|spot| Place::Point(up.point(spot)))
}

pub(crate) fn obstacle(
    map: &dyn MapData,
    id: &str,
    obstacle: &Obstacle,
) -> Result<Entry<PlacedObstacle>, Error> {
    check_id("an obstacle", id)?;
    let fail = |fault: String| Error::edit(format!("the obstacle {id:?} {fault}"));
    if obstacle.marks_lane() && !matches!(obstacle.shape, crate::Shape::Edge { .. }) {
        return Err(fail("has a cost or a speed, which only an edge can".to_owned()));
    }
    let id = Arc::<str>::from(id);
    let prism = solid::prism(&obstacle.shape, map.up(), map.agent().height).map_err(fail)?;
    let cover = map.cover(&id, obstacle, prism.as_ref()).map_err(fail)?;
    let hash = hash::of_entry(&id, |out| bytes::write_obstacle(obstacle, out));
    Ok(Entry { id, hash, value: PlacedObstacle { obstacle: obstacle.clone(), cover } })
}

pub(crate) fn link(map: &dyn MapData, id: &str, link: &Link) -> Result<Entry<PlacedLink>, Error> {
    placed_link(map, id, link, false)
}

/// As [`link`], but one with no floor under an end keeps the ends that it was given. No search finds the
/// map there, so it is closed.
pub(crate) fn any_link(
    map: &dyn MapData,
    id: &str,
    link: &Link,
) -> Result<Entry<PlacedLink>, Error> {
    placed_link(map, id, link, true)
}

fn placed_link(
    map: &dyn MapData,
    id: &str,
    link: &Link,
    may_hang: bool,
) -> Result<Entry<PlacedLink>, Error> {
    check_id("a link", id)?;
    let fail = |fault: String| Error::edit(format!("the link {id:?} cannot be placed: {fault}"));
    let width = link.width;
    if !(0.0..=MAX_LINK_WIDTH).contains(&width) {
        return Err(fail(format!("its width is {width}, but must be from 0 to {MAX_LINK_WIDTH}")));
    }
    if width > 0.0 && !map.has_surface() {
        return Err(fail("it has a width, but the lanes of a graph have none".to_owned()));
    }
    if link.manual && !map.has_surface() {
        return Err(fail("it is manual, but a graph's vehicles drive by a schedule".to_owned()));
    }
    if link.capacity == Some(0) {
        return Err(fail("its capacity is 0; remove it to close it".to_owned()));
    }
    if let Some(fault) = distance_fault("its duration", link.duration.unwrap_or(0.0)) {
        return Err(fail(fault));
    }
    if link.clearances.len() > MAX_CLEARANCES {
        return Err(fail(format!("it has over {MAX_CLEARANCES} clearances")));
    }
    if let Some(fault) = link.clearances.iter().find_map(Clearance::fault) {
        return Err(fail(fault));
    }
    for (role, place) in [(Role::Start, &link.from), (Role::End, &link.to)] {
        place.check(role).map_err(|error| fail(error.to_string()))?;
    }
    let value = match (landed(map, link), &link.from, &link.to) {
        (Err(_), &Place::Point(from), &Place::Point(to)) if may_hang => {
            let spots = [from, to].map(|end| map.up().spot(end));
            let ends = places(spots, map.up());
            PlacedLink { link: link.clone(), ends, spots: Some(spots), span: None }
        }
        (landed, ..) => landed.map_err(fail)?,
    };
    if let Some(cost) = link.cost.filter(|cost| !(0.0..=MAX_COST).contains(cost)) {
        return Err(fail(format!("its cost is {cost}, but must be from 0 to {MAX_COST:e}")));
    }
    let hash = hash::of_entry(id, |out| bytes::write_link(link, out));
    Ok(Entry { id: id.into(), hash: !hash, value })
}

fn landed(map: &dyn MapData, link: &Link) -> Result<PlacedLink, String> {
    let span = Span::new(map, link).map(Arc::new);
    let crossings = span.iter().flat_map(|span| span.bare_crossings());
    let (ends, spots) = match crossings.min_by(|a, b| a.offset.abs().total_cmp(&b.offset.abs())) {
        Some(middlemost) => (places(middlemost.spots, map.up()), Some(middlemost.spots)),
        None => {
            let (from, start) = settle(map, Role::Start, &link.from)?;
            let (to, end) = settle(map, Role::End, &link.to)?;
            if span.is_some() {
                return Err("nowhere along its width are both ends on the map".to_owned());
            }
            ([from, to], start.zip(end).map(<[Spot; 2]>::from))
        }
    };
    Ok(PlacedLink { link: link.clone(), ends, spots, span })
}

/// Where the end of a link lands on the map.
fn settle(map: &dyn MapData, role: Role, place: &Place) -> Result<(Place, Option<Spot>), String> {
    let found = map.locate_spot(role, place, &SnapLimits::default());
    let spot = found.map_err(|error| error.to_string())?.map_err(|reason| reason.about(role))?;
    Ok(match (place, spot) {
        (Place::Point(_), Some(spot)) => (Place::Point(map.up().point(spot)), Some(spot)),
        _ => (place.clone(), spot),
    })
}
