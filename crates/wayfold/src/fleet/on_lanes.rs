//! A fleet's plan on a graph.

use wayfold_fleet::lanes::{self, Mark, Problem};
use wayfold_fleet::{Build, Refusal};

use super::{
    FleetPlan, FleetQuery, Outcome, Site, Timetable, Trip, check_radius, check_size, spot_of,
};
use crate::limits::{MAX_COORDINATE, check_settings};
use crate::model::directions::{BODY_RADIUS, WALKING_SPEED};
use crate::model::query::Role;
use crate::{Error, Filter, Searcher, World};

pub(super) fn plan(searcher: &mut Searcher, world: &World, query: &FleetQuery) -> Outcome {
    check_size(world.map())?;
    let (mut site, mut links) = (Site::new(world.map())?, Vec::new());
    site.add_links(world, |ends| links.push(ends))?;
    let filters = [false, true].map(|loaded| Filter { loaded, ..query.filter.clone() });
    let access =
        |filter| searcher.probe(world, filter, |it| site.access(it.world, it.area_costs, filter));
    let classes = filters.iter().map(access).collect::<Result<_, _>>()?;
    let filter_of = |trip: &Trip| &filters[usize::from(trip.loaded.unwrap_or(query.filter.loaded))];

    let mut trips = Vec::new();
    for trip in &query.trips {
        match translate(&site, world, filter_of(trip), trip).map_err(|error| trip.fault(&error))? {
            Some(translated) => trips.push(translated),
            None => return searcher.no_route(world, filter_of(trip).clone(), trip),
        }
    }
    check_radius(world.map(), trips.iter().map(|trip| trip.build.radius).fold(0.0, f64::max))?;
    let mut problem = Problem::new(site.roadmap(), &links, classes, &trips);
    match searcher.with_fleet_work(&query.filter, |work| problem.plan(query.effort, work)) {
        Ok(plan) => {
            let all = query
                .trips
                .iter()
                .zip(&plan.marks)
                .map(|(trip, marks)| timetable(&site, trip, marks));
            Ok(Ok(FleetPlan::new(all.collect(), plan.lower_bound)))
        }
        Err(Refusal::NoWay(vehicle)) => {
            let trip = &query.trips[vehicle];
            searcher.no_route(world, filter_of(trip).clone(), trip)
        }
        Err(Refusal::Jam(jam)) => {
            let (point, node) = site.describe(problem.roadmap(), jam.place);
            Ok(Err(query.jam(&jam, point, node)))
        }
        Err(Refusal::Halted) => Ok(Err(searcher.out_of_budget())),
    }
}

/// `None` if an end is off the map.
fn translate(
    site: &Site,
    world: &World,
    filter: &Filter,
    trip: &Trip,
) -> Result<Option<lanes::Trip>, Error> {
    let build = Build {
        radius: trip.radius.unwrap_or(BODY_RADIUS),
        speed: trip.speed.unwrap_or(WALKING_SPEED),
        turn_rate: trip.turn_rate.unwrap_or(f64::INFINITY),
        class: u32::from(filter.loaded),
    };
    check_settings(&[("radius", build.radius)])?;
    for (name, value) in [("speed", trip.speed), ("turn_rate", trip.turn_rate)] {
        if let Some(value) =
            value.filter(|it| !(1.0 / MAX_COORDINATE..=MAX_COORDINATE).contains(it))
        {
            return Err(Error::query(format!("{name} is {value}, but must be from 1e-9 to 1e9")));
        }
    }
    let [from, to] = [(Role::Start, &trip.from), (Role::Goal, &trip.to)]
        .map(|(role, place)| site.locate(world, filter, role, place));
    Ok(from?.ok().zip(to?.ok()).map(|ends| lanes::Trip { build, ends: ends.into() }))
}

fn timetable(site: &Site, trip: &Trip, marks: &[Mark]) -> Timetable {
    Timetable {
        id: trip.id.clone(),
        points: marks.iter().map(|mark| site.up().point(spot_of(mark.point))).collect(),
        times: marks.iter().map(|mark| mark.time).collect(),
        nodes: marks.iter().map(|mark| mark.node.map(|node| site.id(node))).collect(),
    }
}
