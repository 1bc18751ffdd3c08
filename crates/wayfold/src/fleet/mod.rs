//! Timetables for many vehicles at once. The planners are in the `wayfold-fleet` crate, and this layer
//! translates: worlds into their cells and lanes, and their numbers back into ids and points.

#[cfg(feature = "grid")]
mod on_grid;
#[cfg(feature = "graph")]
mod on_lanes;
#[cfg(feature = "graph")]
mod site;

#[cfg(feature = "graph")]
pub(crate) use site::{Site, check_radius, check_size, spot_of};

use wayfold_fleet::{Cause, Jam, Work};

use crate::base::sort::Sort;
use crate::limits::{self, MAX_EFFORT, MAX_ID_BYTES, MAX_VEHICLES};
use crate::{Deadlock, Error, Filter, MapKind, OverBudget, Place, Point, Reason, Searcher, World};

/// What [`Searcher::plan_fleet`] is asked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FleetQuery {
    /// One for each vehicle.
    pub trips: Vec<Trip>,
    /// How much work to spend on a better plan than the first, from 0 to 1,000. The default is 1.
    pub effort: f64,
    /// Where all of them may go. Its budget covers the whole answer, and ends the improving early.
    pub filter: Filter,
}

/// One vehicle of a [`FleetQuery`]. Only on a graph can it have a size, a pace or a load of its own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trip {
    /// No two may have the same.
    pub id: String,
    /// Where it is at time 0.
    pub from: Place,
    /// Where it ends, and stays.
    pub to: Place,
    /// Of its disc. The default is 0.3.
    pub radius: Option<f64>,
    /// Metres a second. The default is 1.5.
    pub speed: Option<f64>,
    /// Radians a second, for turns on the spot at corners. By default those take no time.
    pub turn_rate: Option<f64>,
    /// Whether it carries a load. The default is the filter's.
    pub loaded: Option<bool>,
}

/// Timetables by which no two vehicles ever meet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FleetPlan {
    /// The sum of the times of last arrival.
    pub cost: f64,
    /// That sum, if each were alone.
    pub lower_bound: f64,
    /// In the order of the trips.
    pub timetables: Vec<Timetable>,
}

/// A vehicle is at each point at its time, moves straight and steadily between them, and stays at the last.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Timetable {
    /// That of its trip.
    pub id: String,
    /// A wait is the same point twice.
    pub points: Vec<Point>,
    /// They rise from 0. On a grid they count steps, and on a graph seconds.
    pub times: Vec<f64>,
    /// On a graph: the id of the node at each point, if there is one.
    pub nodes: Vec<Option<String>>,
}

/// Why there is no [`FleetPlan`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NoPlan {
    /// A [`Deadlock`](Reason::Deadlock), the end of the budget, or why one vehicle has no route even alone.
    pub reason: Reason,
    /// The id of that one.
    pub vehicle: Option<String>,
}

/// A plan, the reason for none, or a fault in the input.
type Outcome = Result<Result<FleetPlan, NoPlan>, Error>;

impl FleetQuery {
    /// With the default effort and filter.
    pub fn new(trips: Vec<Trip>) -> Self {
        Self { trips, effort: 1.0, filter: Filter::default() }
    }

    fn check(&self) -> Result<(), Error> {
        limits::check_count("vehicles", self.trips.len(), MAX_VEHICLES)?;
        if !(0.0..=MAX_EFFORT).contains(&self.effort) {
            let effort = self.effort;
            return Err(Error::query(format!(
                "effort is {effort}, but must be from 0 to {MAX_EFFORT}"
            )));
        }
        let mut ids = rustc_hash::FxHashSet::default();
        self.trips.iter().try_for_each(|Trip { id, .. }| {
            if !(1..=MAX_ID_BYTES).contains(&id.len()) {
                Err(Error::query(format!("a vehicle's id must have 1 to {MAX_ID_BYTES} bytes")))
            } else if ids.insert(id) {
                Ok(())
            } else {
                Err(Error::query(format!("two vehicles have the id {id:?}")))
            }
        })
    }

    fn jam(&self, jam: &Jam, point: Point, node: Option<String>) -> NoPlan {
        let reason = deadlock(jam, |vehicle| &self.trips[vehicle].id, point, node);
        NoPlan { reason, vehicle: None }
    }
}

impl Trip {
    /// For a vehicle of the default size and pace.
    pub fn new(id: impl Into<String>, from: impl Into<Place>, to: impl Into<Place>) -> Self {
        let (id, from, to) = (id.into(), from.into(), to.into());
        Self { id, from, to, radius: None, speed: None, turn_rate: None, loaded: None }
    }

    fn fault(&self, error: &Error) -> Error {
        Error::new(
            error.code(),
            format!("the vehicle {:?} cannot be planned for: {error}", self.id),
        )
    }
}

impl FleetPlan {
    fn new(timetables: Vec<Timetable>, lower_bound: f64) -> Self {
        let cost = timetables.iter().filter_map(|it| it.times.last()).sum::<f64>() + 0.0;
        Self { cost, lower_bound: lower_bound + 0.0, timetables }
    }
}

impl std::fmt::Display for NoPlan {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.vehicle {
            Some(id) => write!(f, "the vehicle {id:?} has no route: {}", self.reason),
            None => self.reason.fmt(f),
        }
    }
}

impl Searcher {
    /// Plans all vehicles at once, on a grid or on a graph with positions.
    ///
    /// On a grid each steps to the cell on one of its four sides, or waits, in a time of 1, and no two
    /// share a cell or swap cells. On a graph time is continuous, and no two discs on one level overlap.
    ///
    /// ```
    /// # use wayfold::*;
    /// let world = World::new(Map::from_cells(&Cells::new(3, vec![false; 6]))?);
    /// let (west, east) = ([0.5, 0.0, 0.5], [2.5, 0.0, 0.5]);
    /// let query = FleetQuery::new(vec![Trip::new("a", west, east), Trip::new("b", east, west)]);
    /// let plan = Searcher::new().plan_fleet(&world, &query)?.expect("there is room to pass");
    /// assert_eq!((plan.cost, plan.lower_bound), (6.0, 4.0));
    /// # Ok::<(), wayfold::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the query is malformed, or the map can have no fleet. Finding no plan is not an error.
    pub fn plan_fleet(
        &mut self,
        world: &World,
        query: &FleetQuery,
    ) -> Result<Result<FleetPlan, NoPlan>, Error> {
        query.check()?;
        match world.map().kind() {
            #[cfg(feature = "grid")]
            MapKind::Grid => on_grid::plan(self, world, query),
            #[cfg(feature = "graph")]
            MapKind::Graph => on_lanes::plan(self, world, query),
            _ => Err(Error::query("plan_fleet needs a grid or a graph, and this map is a navmesh")),
        }
    }

    /// Runs a planner, which the budget and the checkpoint can halt.
    fn with_fleet_work<T>(&mut self, filter: &Filter, plan: impl FnOnce(&mut Work) -> T) -> T {
        self.work.restart(filter.budget, false);
        plan(&mut Work::new(&mut |steps| self.work.spend(steps).is_ok()))
    }

    fn out_of_budget(&self) -> NoPlan {
        NoPlan {
            reason: Reason::Budget(OverBudget { budget: self.work(), stop: None }),
            vehicle: None,
        }
    }

    /// Why a vehicle cannot make its trip even alone.
    fn no_route(&mut self, world: &World, filter: Filter, trip: &Trip) -> Outcome {
        let route = self.find_path(world, &filter.query(trip.from.clone(), trip.to.clone()));
        match route.map_err(|error| trip.fault(&error))?.reason() {
            Some(reason) => {
                Ok(Err(NoPlan { reason: reason.clone(), vehicle: Some(trip.id.clone()) }))
            }
            None => {
                Err(trip.fault(&Error::query("its only routes take links that a fleet cannot")))
            }
        }
    }
}

/// `jam` is at `point`, which is at or near `node`.
pub(crate) fn deadlock<'a>(
    jam: &Jam,
    id: impl Fn(usize) -> &'a str,
    point: Point,
    node: Option<String>,
) -> Reason {
    let mut agents = Vec::from_iter(jam.vehicles.iter().map(|&vehicle| id(vehicle).to_owned()));
    agents.arrange();
    let plight = match jam.cause {
        Cause::Starts => "start with too little room for both",
        Cause::Goals => "would end with too little room for both",
        Cause::NoRoom => "cannot get past each other",
        Cause::NoneFound => "were still in each other's way when the search gave up,",
    };
    Reason::Deadlock(Deadlock {
        agents,
        point,
        node,
        is_proven: jam.cause != Cause::NoneFound,
        plight,
    })
}
