//! A link of one map, placed on a map that was fitted from that to a larger or less nimble agent.

use super::placing::{self, PlacedLink};
use crate::base::registry::Entry;
use crate::contract::MapData;
use crate::geometry::Spot;
use crate::geometry::tolerance::{FOOTING, GRAZE};
use crate::model::agent_shape::AgentShape;
use crate::{Link, Place, SnapLimits, Up};

/// `shapes` are those of the two maps' agents, and `map` is the second. The link's ends move by up to `reach`
/// to where that agent has room. `None` if it cannot take the link.
pub(crate) fn link_again(
    map: &dyn MapData,
    reach: f64,
    placed: &Entry<PlacedLink>,
    shapes @ [first, second]: [AgentShape; 2],
) -> Option<Entry<PlacedLink>> {
    let own = &placed.value.link;
    let link = if own.kind.is_some() && second.climb < first.climb {
        None
    } else if own.clearances.is_empty() {
        moved_to_room(map, reach, &placed.value)
    } else {
        within_clearances(own, map.up(), shapes)
    };
    placing::link(map, &placed.id, &link?).ok()
}

fn middles(link: &Link, up: Up) -> Option<[Spot; 2]> {
    let (Place::Point(from), Place::Point(to)) = (&link.from, &link.to) else { return None };
    Some([from, to].map(|&end| up.spot(end)))
}

fn moved_to_room(map: &dyn MapData, reach: f64, placed: &PlacedLink) -> Option<Link> {
    let limits = SnapLimits { aside: reach, below: reach + FOOTING, above: reach + FOOTING };
    let moved = |[from, to]: [Spot; 2]| Some([map.snap(from, &limits)?, map.snap(to, &limits)?]);
    let ends = match placed.span.as_ref().zip(middles(&placed.link, map.up())) {
        Some((span, middles)) => {
            // A wide one keeps its centre line, and only grows longer.
            let middles = middles.map(|it| it.plan);
            let along = (middles[1] - middles[0]).unit();
            let shift =
                |it: &([Spot; 2], [Spot; 2])| it.0[0].distance(it.1[0]) + it.0[1].distance(it.1[1]);
            let crossings =
                span.bare_crossings().iter().filter_map(|it| Some((it.spots, moved(it.spots)?)));
            let (_, ends) = crossings.min_by(|a, b| shift(a).total_cmp(&shift(b)))?;
            [0, 1].map(|side| {
                let plan = middles[side] + along * along.dot(ends[side].plan - middles[side]);
                Spot { plan, ..ends[side] }
            })
        }
        None => moved(placed.spots?)?,
    };
    let [from, to] = placing::places(ends, map.up());
    Some(Link { from, to, ..placed.link.clone() })
}

/// The widest part of `link` whose flight has room for the second of `shapes`.
fn within_clearances(link: &Link, up: Up, shapes: [AgentShape; 2]) -> Option<Link> {
    let ([own, size], half) = (shapes.map(|it| it.size), link.width / 2.0);
    let roomy = link.clearances.iter().filter(|it| {
        (it.radius >= size.radius || size.radius == own.radius)
            && (it.height >= size.height || size.height == own.height)
    });
    let [first, last] = roomy
        .map(|it| {
            [(it.between[0] + size.radius).max(-half), (it.between[1] - size.radius).min(half)]
        })
        .max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])))
        .filter(|[first, last]| last - first > GRAZE)?;
    let [from, to] = middles(link, up)?;
    let along = (to.plan - from.plan).unit();
    let (aside, out) =
        (along.perpendicular() * first.midpoint(last), along * (size.radius - own.radius));
    let ends = [
        Spot { plan: from.plan + aside - out, ..from },
        Spot { plan: to.plan + aside + out, ..to },
    ];
    let [from, to] = placing::places(ends, up);
    Some(Link { from, to, width: last - first, ..link.clone() })
}
