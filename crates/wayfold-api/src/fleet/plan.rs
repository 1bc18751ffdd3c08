//! The question `plan_fleet`, and its answer.

use serde::{Deserialize, Serialize};
use wayfold::{Filter, FleetPlan, FleetQuery, Timetable, Trip};

use crate::filter::set;
use crate::number::{Number, Position, position};
use crate::place::PlaceJson;

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FleetQuery", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FleetQuery"))]
pub(crate) struct FleetQueryJson {
    vehicles: Vec<TripJson>,
    /// How much work to spend on a better plan than the first, from 0 to 1,000. The default is 1.
    effort: Option<f64>,
}

/// Only on a graph can a vehicle have a size, a pace or a load of its own.
#[derive(Deserialize)]
#[serde(expecting = r#"an object such as {"id": "a", "from": [1,0,1], "to": [9,0,9]}"#)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Trip", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Trip"))]
struct TripJson {
    id: String,
    from: PlaceJson,
    to: PlaceJson,
    /// The default is 0.3.
    radius: Option<f64>,
    /// Metres a second. The default is 1.5.
    speed: Option<f64>,
    /// Radians a second, for turns on the spot at corners. By default those take no time.
    turn_rate: Option<f64>,
    loaded: Option<bool>,
}

/// Timetables by which no two vehicles ever meet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FleetPlan", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FleetPlan"))]
pub(crate) struct PlanJson {
    #[cfg_attr(feature = "typescript", ts(type = r#""complete""#))]
    status: &'static str,
    /// The sum of the times of last arrival.
    cost: Number,
    /// That sum, if each vehicle were alone.
    lower_bound: Number,
    plans: Vec<TimetableJson>,
}

/// A vehicle is at each point at its time, moves straight and steadily between them, and stays at the last.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Timetable", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Timetable"))]
struct TimetableJson {
    id: String,
    points: Vec<Position>,
    times: Vec<Number>,
    /// Graphs: the node at each point, if there is one.
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Vec<Option<String>>>,
}

impl FleetQueryJson {
    pub(crate) fn into_query(self, filter: Filter) -> FleetQuery {
        let trips = self.vehicles.into_iter().map(|json| {
            let mut trip = Trip::new(json.id, json.from.0, json.to.0);
            (trip.radius, trip.speed) = (json.radius, json.speed);
            (trip.turn_rate, trip.loaded) = (json.turn_rate, json.loaded);
            trip
        });
        let mut query = FleetQuery::new(trips.collect());
        query.filter = filter;
        set(&mut query.effort, self.effort);
        query
    }
}

impl From<FleetPlan> for PlanJson {
    fn from(FleetPlan { cost, lower_bound, timetables, .. }: FleetPlan) -> Self {
        let plans = timetables.into_iter().map(|Timetable { id, points, times, nodes, .. }| {
            TimetableJson {
                id,
                points: points.into_iter().map(position).collect(),
                times: times.into_iter().map(Number).collect(),
                nodes: Some(nodes).filter(|nodes| !nodes.is_empty()),
            }
        });
        Self {
            status: "complete",
            cost: Number(cost),
            lower_bound: Number(lower_bound),
            plans: plans.collect(),
        }
    }
}
