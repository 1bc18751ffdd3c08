//! Agents on a graph: a fleet, which keeps to the lanes and drives by one schedule.
//!
//! All planning and moving is [`Traffic`]'s. In each step, [`directing`] tells it what has changed in the
//! world and in the agents' tasks, and [`reading`] brings the agents in line with it.

mod directing;
mod map_kinds;
mod orders;
mod placement;
mod reading;
mod report;

pub use orders::{OrderState, TransportOrder};
pub(super) use placement::OnLanes;
pub use report::{FleetReport, LaneReport, OrderReport, VehicleReport};

use wayfold_fleet::traffic::{Crowded, Settings, Traffic};
use wayfold_fleet::{self as fleet, Build, Trouble};

use super::agents::{Agent, CrowdOptions, Filters, Locomotion, Mover, Step};
use crate::contract::Scratch;
use crate::fleet::{Site, check_radius, spot_of};
use crate::geometry::Spot;
use crate::graph::fleet_point;
use crate::limits::{self, MAX_VEHICLES};
use crate::model::query::Role;
use crate::{Error, Filter, Place, Searcher, World};
use orders::Ledger;

/// The roadmap is made afresh once it has this many links that the world has lost.
const MOST_LOST_LINKS: usize = 1000;

pub(super) struct Vehicles {
    site: Site,
    traffic: Traffic,
    /// Whether they are real ones, which report where they are.
    are_real: bool,
    /// The largest radius that has been found to fit the map.
    checked_radius: Option<f64>,
    /// One for each agent.
    vehicles: Vec<Vehicle>,
    ledger: Ledger,
    /// By filter: what its two classes were last worked out from.
    surveyed: Vec<Option<(World, Filter)>>,
    searcher: Searcher,
}

/// What was last passed between an agent and the traffic.
#[derive(Default)]
struct Vehicle {
    /// Its task has ended or changed since.
    is_halted: bool,
    /// That which its reason tells of. `None` if the reason has to be worked out again.
    trouble: Option<Option<Trouble>>,
    revision: Option<(u64, usize)>,
}

/// Where a real vehicle has got to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Whereabouts {
    /// The [`Waypoint`](crate::Waypoint) with this sequence number.
    Sequence(u64),
    /// A node or a point of what is released to it. If it is to pass there twice, the first counts.
    At(Place),
}

impl Vehicles {
    pub(super) fn new(world: &World, options: &CrowdOptions, now: f64) -> Result<Self, Error> {
        let (site, settings) =
            (Site::new(world.map())?, Settings { gap: options.gap, release: options.release });
        let (traffic, are_real) =
            (Traffic::new(site.roadmap(), settings, now), options.release.is_some());
        let (checked_radius, vehicles, ledger, surveyed, searcher) = Default::default();
        Ok(Self { site, traffic, are_real, checked_radius, vehicles, ledger, surveyed, searcher })
    }

    pub(super) fn hold(&mut self, number: usize, seconds: f64) {
        self.traffic.hold(number, seconds);
    }

    pub(super) fn hold_of(&self, number: usize) -> f64 {
        self.traffic.hold_of(number)
    }

    pub(super) fn free_scratch(&mut self) {
        self.searcher = Searcher::new();
    }

    /// Notes where a real vehicle is.
    pub(super) fn locate(
        &mut self,
        agent: &mut Agent,
        number: usize,
        at: &Whereabouts,
    ) -> Result<(), Error> {
        if !self.are_real {
            return Err(Error::query(
                "only real vehicles report, in a crowd that is made with release",
            ));
        }
        let is_released = match at {
            &Whereabouts::Sequence(sequence) => self.traffic.report_sequence(number, sequence),
            Whereabouts::At(place @ Place::Point(point)) => {
                place.check(Role::End)?;
                let point = fleet_point(self.site.up().spot(*point));
                self.traffic.report_point(number, point, agent.options().filter.snap.aside)
            }
            Whereabouts::At(place) => {
                self.site.serving(Role::End, place)?.into_iter().any(|node| {
                    let stop = self.traffic.stop_at(node);
                    self.traffic.report_stop(number, stop)
                })
            }
        };
        agent.body.at.spot = spot_of(self.traffic.position(number));
        is_released.then_some(()).ok_or_else(|| {
            let id = agent.id();
            Error::query(format!(
                "that is not on what has been released to {id:?}; if it is there, put it again"
            ))
        })
    }

    /// Gives an agent, at `stop`, to the traffic.
    fn put(&mut self, number: usize, agent: &mut Agent, stop: u32) {
        let (body, class) = (&mut agent.body, 2 * agent.filter as u32);
        let build = Build {
            radius: body.radius,
            speed: body.pace.speed,
            turn_rate: body.pace.turn_rate,
            class,
        };
        self.traffic.put(number, stop, build, class + 1, [body.heading.x, body.heading.y]);
        body.at.spot = spot_of(self.traffic.position(number));
        if let Some(vehicle) = self.vehicles.get_mut(number) {
            *vehicle = Vehicle { is_halted: true, ..Vehicle::default() };
        }
        self.read_route(number, agent);
    }
}

impl Locomotion for Vehicles {
    fn admit(
        &mut self,
        number: usize,
        agent: &mut Agent,
        place: &Place,
        filters: &Filters,
    ) -> Result<(), Error> {
        limits::check_count("vehicles", number + 1, MAX_VEHICLES)?;
        let filtered = &filters[agent.filter];
        if Some(agent.body.radius) > self.checked_radius {
            check_radius(filtered.world.map(), agent.body.radius)?;
            self.checked_radius = Some(agent.body.radius);
        }
        let found = self.site.locate(&filtered.world, &filtered.filter, Role::Start, place)?;
        let stop = self.traffic.stop_at(found.map_err(|reason| Error::query(reason.to_string()))?);
        let off = spot_of(self.traffic.roadmap().point(stop)).distance(agent.body.at.spot);
        if self.are_real && off > filtered.filter.snap.aside {
            return Err(Error::query(format!(
                "a real vehicle starts at a node, and it is {off:.2} m from one"
            )));
        }
        self.traffic.check_room(number, stop, agent.body.radius).map_err(|crowded| {
            Error::query(match crowded {
                Crowded::Heap(count) => format!("it would overlap {count} other vehicles"),
                Crowded::Released(_) => {
                    "it would be in the way of what is released to another".to_owned()
                }
            })
        })?;
        self.survey(agent.filter, filtered)?;
        self.put(number, agent, stop);
        Ok(())
    }

    fn add(&mut self, _: Spot) {
        self.vehicles.push(Vehicle { is_halted: true, ..Vehicle::default() });
    }

    fn remove(&mut self, number: usize) {
        self.vehicles.remove(number);
        self.traffic.remove(number);
    }

    fn mover(&mut self, number: usize) -> &mut dyn Mover {
        &mut self.vehicles[number]
    }

    fn check_map(&self, agents: &[Agent], world: &World) -> Result<(), Error> {
        let is_bound = |&number: &usize| self.are_real && self.traffic.is_under_way(number);
        if let Some(number) = (0..agents.len()).find(is_bound) {
            let id = agents[number].id();
            return Err(Error::query(format!(
                "the map cannot change while {id:?} has a route released to it; hold the vehicles first"
            )));
        }
        self.check_orders(world)
    }

    fn change_map(
        &mut self,
        agents: &mut [Agent],
        world: &World,
        filters: &Filters,
    ) -> Result<(), Error> {
        self.site = Site::new(world.map())?;
        self.traffic.replace_roadmap(self.site.roadmap());
        self.surveyed.clear();
        self.checked_radius = None;
        self.move_orders()?;
        for (number, agent) in agents.iter_mut().enumerate() {
            let (filtered, spot) = (&filters[agent.filter], agent.body.at.spot);
            let found = self.site.locate(
                world,
                &filtered.filter,
                Role::Start,
                &self.site.up().point(spot).into(),
            )?;
            let place = found.ok().filter(|_| agent.body.is_on_map);
            let stop =
                self.traffic.stop_at(place.unwrap_or(fleet::Place::Astray(fleet_point(spot))));
            self.survey(agent.filter, filtered)?;
            self.put(number, agent, stop);
            agent.replan(0.0);
        }
        Ok(())
    }

    fn step(&mut self, agents: &mut [Agent], step: &Step, _: &mut Scratch) -> Result<(), Error> {
        let is_cluttered =
            self.traffic.is_cluttered() || self.site.lost_links(step.world) > MOST_LOST_LINKS;
        if is_cluttered && !self.are_real && agents.iter().all(|agent| agent.link_exit().is_none())
        {
            self.change_map(agents, step.world, step.filters)?;
        }
        self.direct(agents, step)?;
        self.traffic.step(step.seconds, step.options.work_budget);
        (0..agents.len()).try_for_each(|number| self.read(agents, number, step))
    }
}

impl Mover for Vehicle {
    fn halt(&mut self, _: Spot) {
        self.is_halted = true;
    }
}
