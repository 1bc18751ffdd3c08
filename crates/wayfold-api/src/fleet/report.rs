//! The JSON form of a [`FleetReport`], and of a real vehicle's waypoints.

use serde::Serialize;
use wayfold::{FleetReport, LaneReport, OrderReport, VehicleReport, Waypoint};

use crate::number::{Number, Position, position};

/// How a fleet has fared. Times are in seconds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "FleetReport", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "FleetReport"))]
pub(crate) struct FleetJson {
    /// Orders delivered for each hour.
    throughput: Number,
    orders: Vec<OrderReportJson>,
    vehicles: Vec<VehicleJson>,
    /// Those that have been used, with the most waiting first.
    lanes: Vec<LaneJson>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "OrderReport", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "OrderReport"))]
struct OrderReportJson {
    id: String,
    #[cfg_attr(feature = "typescript", ts(type = "OrderState"))]
    state: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    vehicle: Option<String>,
    placed: Number,
    /// From then until it was picked up, or until now.
    wait: Number,
    #[serde(skip_serializing_if = "Option::is_none")]
    picked_up: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delivered: Option<Number>,
    /// When it should be delivered: by its vehicle's route, or else by its place in the queue.
    #[serde(skip_serializing_if = "Option::is_none")]
    eta: Option<Number>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "VehicleReport", optional_fields)
)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "VehicleReport"))]
struct VehicleJson {
    id: String,
    driving: Number,
    waiting: Number,
    dwelling: Number,
    held: Number,
    idle: Number,
    /// The share of its time in which it had an order.
    utilization: Number,
    distance: Number,
    deliveries: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "LaneReport", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "LaneReport"))]
struct LaneJson {
    nodes: Vec<String>,
    passes: u64,
    /// The seconds that vehicles have waited on it, or to enter it.
    waited: Number,
}

/// A node on a real vehicle's route.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Waypoint", optional_fields))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(rename = "Waypoint"))]
pub(crate) struct WaypointJson {
    /// It rises by one with each node that the vehicle comes to.
    sequence: u64,
    node: String,
    position: Position,
    /// The points that the lane to it passes, if that is curved.
    #[serde(skip_serializing_if = "Option::is_none")]
    bends: Option<Vec<Position>>,
    /// The speed limit of that lane, in metres a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    speed: Option<Number>,
    /// True at the goal of the vehicle's task, or an end of its order.
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<bool>,
}

impl From<FleetReport> for FleetJson {
    fn from(FleetReport { throughput, orders, vehicles, lanes, .. }: FleetReport) -> Self {
        let order = |it: OrderReport| OrderReportJson {
            id: it.id,
            state: it.state.name(),
            vehicle: it.vehicle,
            placed: Number(it.placed),
            wait: Number(it.wait),
            picked_up: it.picked_up.map(Number),
            delivered: it.delivered.map(Number),
            eta: it.eta.map(Number),
        };
        let vehicle = |it: VehicleReport| VehicleJson {
            id: it.id,
            driving: Number(it.driving),
            waiting: Number(it.waiting),
            dwelling: Number(it.dwelling),
            held: Number(it.held),
            idle: Number(it.idle),
            utilization: Number(it.utilization),
            distance: Number(it.distance),
            deliveries: it.deliveries,
        };
        let lane = |it: LaneReport| LaneJson {
            nodes: it.nodes.into(),
            passes: it.passes,
            waited: Number(it.waited),
        };
        Self {
            throughput: Number(throughput),
            orders: orders.into_iter().map(order).collect(),
            vehicles: vehicles.into_iter().map(vehicle).collect(),
            lanes: lanes.into_iter().map(lane).collect(),
        }
    }
}

impl WaypointJson {
    /// The base, or else the horizon, of a vehicle that has `waypoints`.
    pub(crate) fn list(waypoints: &[Waypoint], are_released: bool) -> Option<Vec<Self>> {
        let json = |it: &Waypoint| Self {
            sequence: it.sequence,
            node: it.node.clone(),
            position: position(it.position),
            bends: (!it.bends.is_empty()).then(|| it.bends.iter().copied().map(position).collect()),
            speed: it.speed_limit.map(Number),
            goal: it.is_goal.then_some(true),
        };
        let listed = waypoints.iter().filter(|it| it.is_released == are_released);
        (!waypoints.is_empty()).then(|| listed.map(json).collect())
    }
}
