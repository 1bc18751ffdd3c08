//! What a walker has that a vehicle has not, and how tasks, routes and edits change that.

use super::lanes::Lane;
use super::map_kinds::surface;
use super::recovery::{IN_PLACE, way_out, why_trapped};
use super::stall::Stall;
use super::steering::{Desired, Steering};
use crate::Smoothing;
use crate::contract::Scratch;
use crate::geometry::Spot;
use crate::kinds::Surface;
use crate::motion::agents::{Agent, Corridor, Departure, FilteredWorld, Mover};
use crate::probe::Probe;
use crate::{Error, Obstruction};

/// What a route on a grid gets at least, so that it is not walked from cell to cell.
const STRAIGHTENED: Smoothing = Smoothing::Rounded { turn_radius: 0.0, lane_offset: 0.0 };

#[derive(Default)]
pub(super) struct Walker {
    /// Where it stands when it has no corridor, and goes back to after stepping aside.
    pub(super) home: Spot,
    /// Means nothing while it has no corridor.
    pub(super) steering: Steering,
    /// For this step.
    pub(super) desired: Desired,
    pub(super) stall: Stall,
    pub(super) lane: Lane,
    /// It is at the end of a link, and someone is on the exit.
    pub(super) waits_to_land: bool,
    /// It has come to a link in this step, with so many seconds of that to spare.
    pub(super) at_link: Option<f64>,
    /// It has been sent to its home, and so faces the way that it goes.
    pub(super) is_sent: bool,
}

impl Walker {
    /// About how far it has to go along its leg. With no route, that is further than anyone has.
    #[inline]
    pub(super) fn left(&self, agent: &Agent) -> f64 {
        let left = |it: &Corridor| it.end() - it.progress + self.steering.off_track();
        agent.corridor.as_ref().map_or(f64::MAX, left)
    }

    /// Finds the ground under it afresh, or steps out of an obstacle. Says whether it had to.
    pub(super) fn find_surface_point(
        &mut self,
        agent: &mut Agent,
        filtered: &FilteredWorld,
        surface: &Surface,
        scratch: &mut Scratch,
    ) -> bool {
        let (spot, was_off_map) = (agent.body.at.spot, !agent.body.is_on_map);
        if was_off_map {
            *agent.reason_mut() = None;
        }
        if let Some(at) = surface.surface_point(spot, &IN_PLACE, scratch) {
            (agent.body.at, agent.body.is_on_map) = (at, true);
            return was_off_map;
        }
        let way_out = way_out(filtered, surface, spot, scratch);
        match way_out {
            Some(at) => agent.body.at = at,
            None => *agent.reason_mut() = Some(why_trapped(filtered, surface, spot, scratch)),
        }
        (self.home, agent.body.is_on_map) = (agent.body.at.spot, way_out.is_some());
        agent.forget_meeting();
        self.steering.push_aside();
        true
    }
}

impl Mover for Walker {
    fn halt(&mut self, spot: Spot) {
        (self.home, self.stall, self.is_sent) = (spot, Stall::default(), false);
    }

    fn make_for(&mut self, spot: Spot) {
        (self.home, self.is_sent) = (spot, true);
    }

    #[inline]
    fn seconds_in_vain(&self) -> f64 {
        self.stall.headway.seconds_in_vain
    }

    fn depart(&self, agent: &Agent, filtered: &FilteredWorld, scratch: &mut Scratch) -> Departure {
        let (at, view) = (agent.body.at, filtered.view());
        let start =
            surface(&view).map_or(at.spot, |it| it.unambiguous(at, &filtered.filter.snap, scratch));
        let smooth =
            agent.options().smooth.or(filtered.world.map().cell_size().and(Some(STRAIGHTENED)));
        Departure { start, smooth }
    }

    fn adopt(&mut self, corridor: &Corridor, spot: Spot) {
        self.steering = Steering::new(corridor.starts_at(spot));
        self.stall.headway.begin_leg();
    }

    fn find_obstruction(
        &mut self,
        ahead: &[Spot],
        probe: &mut Probe,
    ) -> Result<Option<Obstruction>, Error> {
        self.steering.forget_target();
        Ok(probe.check_surface(ahead))
    }

    fn recover(&mut self, agent: &mut Agent, filtered: &FilteredWorld, probe: &mut Probe) -> bool {
        let walkable = surface(&probe.view).filter(|_| !agent.is_on_link());
        walkable.is_some_and(|it| self.find_surface_point(agent, filtered, it, probe.scratch))
    }
}
