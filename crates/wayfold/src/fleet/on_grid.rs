//! A fleet's plan on a grid.

use wayfold_fleet::Refusal;
use wayfold_fleet::grid::{self, Floor};

use super::{FleetPlan, FleetQuery, Outcome, Timetable, Trip};
use crate::kinds::{MapView, Surface};
use crate::limits::{self, MAX_FLEET_CELLS, MAX_FLEET_DISTANCES};
use crate::model::query::Role;
use crate::probe::Probe;
use crate::{Error, Filter, Grid, Searcher, World};

pub(super) fn plan(searcher: &mut Searcher, world: &World, query: &FleetQuery) -> Outcome {
    let grid = world.map().grid().ok_or_else(no_grid)?;
    limits::check_count("cells under a fleet", grid.columns() * grid.rows(), MAX_FLEET_CELLS)?;
    let filter = Filter { diagonal: false, ..query.filter.clone() };
    if filter.any_angle {
        return Err(Error::query("any_angle is not for fleets, which step from cell to cell"));
    }
    let (floor, ends) =
        searcher.probe(world, &filter, |probe| survey(probe, grid, &query.trips))?;
    if let Some(astray) = ends.iter().position(Option::is_none) {
        return searcher.no_route(world, filter, &query.trips[astray]);
    }
    let distances = floor.cell_count().saturating_mul(ends.len());
    limits::check_count("pairs of a vehicle and a free cell", distances, MAX_FLEET_DISTANCES)?;
    let ends = Vec::from_iter(ends.into_iter().flatten());
    match searcher.with_fleet_work(&filter, |work| grid::plan(&floor, &ends, query.effort, work)) {
        Ok(plan) => {
            let all = query
                .trips
                .iter()
                .zip(&plan.walks)
                .map(|(trip, walk)| timetable(grid, &floor, trip, walk));
            Ok(Ok(FleetPlan::new(all.collect(), plan.lower_bound as f64)))
        }
        Err(Refusal::NoWay(vehicle)) => searcher.no_route(world, filter, &query.trips[vehicle]),
        Err(Refusal::Jam(jam)) => {
            Ok(Err(query.jam(&jam, grid.center(floor.place(jam.place)), None)))
        }
        Err(Refusal::Halted) => Ok(Err(searcher.out_of_budget())),
    }
}

fn no_grid() -> Error {
    Error::query("this needs a grid")
}

/// A trip's two cells, unless an end has none.
type Ends = Option<[u32; 2]>;

fn survey(probe: &Probe, grid: &Grid, trips: &[Trip]) -> Result<(Floor, Vec<Ends>), Error> {
    let MapView::Surface(Surface::Grid(view)) = &probe.view else { return Err(no_grid()) };
    let floor = Floor::new([grid.columns(), grid.rows()], |cell| view.is_open(cell));
    let ends_of = |trip: &Trip| {
        if trip.radius.or(trip.speed).or(trip.turn_rate).is_some() || trip.loaded.is_some() {
            return Err(Error::query(
                "radius, speed, turn_rate and loaded are for graphs; on a grid each vehicle takes one \
                 cell, and a step takes 1",
            ));
        }
        let [from, to] =
            [(Role::Start, &trip.from), (Role::Goal, &trip.to)].map(|(role, place)| {
                let spot = probe.spot(role, place.point(role, "a grid")?)?;
                Ok::<_, Error>(
                    view.cell_for(spot, &probe.filter.snap).and_then(|cell| floor.cell(cell)),
                )
            });
        Ok(from?.zip(to?).map(<[u32; 2]>::from))
    };
    let ends = trips.iter().map(|trip| ends_of(trip).map_err(|error| trip.fault(&error)));
    let ends = ends.collect::<Result<_, _>>()?;
    Ok((floor, ends))
}

/// It has a point wherever the vehicle turns, stops, starts or changes its slope.
fn timetable(grid: &Grid, floor: &Floor, trip: &Trip, walk: &[u32]) -> Timetable {
    let centre = |time: usize| grid.center(floor.place(walk[time]));
    let is_steady = |time: usize| {
        let [before, now, after] = [time - 1, time, time + 1].map(|it| floor.place(walk[it]));
        let [low, middle, high] =
            [time - 1, time, time + 1].map(|it| grid.up().spot(centre(it)).height);
        (0..2).all(|axis| before[axis] + after[axis] == 2 * now[axis]) && low + high == 2.0 * middle
    };
    let marks =
        (0..walk.len()).filter(|&time| time == 0 || time + 1 == walk.len() || !is_steady(time));
    let (points, times) = marks.map(|time| (centre(time), time as f64)).unzip();
    Timetable { id: trip.id.clone(), points, times, nodes: Vec::new() }
}
