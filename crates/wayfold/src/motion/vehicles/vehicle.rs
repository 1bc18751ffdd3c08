//! One vehicle. It never leaves its lane, so it drives on out of an obstacle that lands on it.

use super::map_kinds::lanes;
use crate::contract::Scratch;
use crate::geometry::Spot;
use crate::motion::agents::{Agent, Corridor, Departure, FilteredWorld, Mover, Step};
use crate::probe::Probe;
use crate::{Error, Obstruction, Place};

/// A vehicle within this many metres of a route is on its lane.
const ON_LANE: f64 = 0.01;

#[derive(Default)]
pub(super) struct Vehicle {
    /// It may be driving out of an obstacle, and has not looked for that further on.
    is_covered: bool,
}

impl Vehicle {
    /// Looks ahead while it drives out of an obstacle, in case it meets that again.
    pub(super) fn watch(
        &mut self,
        agent: &mut Agent,
        step: &Step,
        scratch: &mut Scratch,
    ) -> Result<(), Error> {
        if self.is_covered && agent.corridor.is_some() {
            agent.check_corridor(&mut step.filters[agent.filter].probe(scratch), self)?;
            if agent.is_corridor_blocked() {
                agent.replan(step.options.replan_interval);
            }
        }
        Ok(())
    }

    /// Goes up to `most` metres along its corridor.
    pub(super) fn drive(&mut self, agent: &mut Agent, most: f64, step: &Step) {
        let (Some(corridor), body) = (&mut agent.corridor, &mut agent.body) else { return };
        corridor.progress = corridor.after(most);
        body.at.spot = corridor.track.spot(corridor.progress);
        if let Some(outlook) = corridor.outlook(body.pace.look_ahead) {
            body.turn(outlook, step.seconds);
        }
        if corridor.progress >= corridor.leg[1] {
            agent.end_leg(step.now + step.seconds, self);
        }
    }
}

impl Mover for Vehicle {
    fn halt(&mut self, _: Spot) {
        self.is_covered = false;
    }

    fn depart(&self, agent: &Agent, filtered: &FilteredWorld, _: &mut Scratch) -> Departure {
        let start = agent.body.at.spot;
        let ignore =
            lanes(&filtered.view()).map(|it| it.obstacles_under(start)).unwrap_or_default();
        Departure { start, smooth: None, ignore, uses_forecast: false }
    }

    /// One that has moved on since the search began may have passed the new route's turning.
    fn adopt(&mut self, corridor: &Corridor, spot: Spot) -> bool {
        self.is_covered = true;
        corridor.track.spot(corridor.progress).distance(spot) <= ON_LANE
    }

    fn find_obstruction(
        &mut self,
        ahead: &[Spot],
        probe: &mut Probe,
    ) -> Result<Option<Obstruction>, Error> {
        let covering = lanes(&probe.view)?.obstacles_under(ahead[0]);
        self.is_covered = !covering.is_empty();
        let (world, up) = (probe.world.for_query(&covering)?, probe.up());
        let view = world.view(probe.area_costs, probe.filter);
        let mut probe = Probe { world: &world, view, scratch: &mut *probe.scratch, ..*probe };
        probe.check_route(&Vec::from_iter(ahead.iter().map(|&it| Place::Point(up.point(it)))))
    }

    fn recover(&mut self, _: &mut Agent, _: &FilteredWorld, _: &mut Probe) -> bool {
        false
    }
}
