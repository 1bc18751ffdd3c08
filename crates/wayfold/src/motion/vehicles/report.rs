//! How a fleet has fared: its orders, its vehicles and its lanes.

use rustc_hash::FxHashMap;
use wayfold_fleet::traffic::Activity;

use super::{OrderState, Vehicles};
use crate::Point;
use crate::base::sort::Sort;
use crate::motion::agents::Agent;

/// The answer of [`Crowd::fleet_report`](crate::Crowd::fleet_report). Times are the crowd's, in seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FleetReport {
    /// The orders delivered for each hour, from the first being put until now, or until the last was done.
    pub throughput: f64,
    /// In the order in which they were put.
    pub orders: Vec<OrderReport>,
    /// In the order of the crowd's agents.
    pub vehicles: Vec<VehicleReport>,
    /// Those that have been used on this map, with the most waiting first.
    pub lanes: Vec<LaneReport>,
}

/// What has become of one order.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OrderReport {
    /// Its id.
    pub id: String,
    /// How far it has got.
    pub state: OrderState,
    /// The vehicle that has it, or had it.
    pub vehicle: Option<String>,
    /// When it was put.
    pub placed: f64,
    /// The seconds from then until it was picked up, or until now.
    pub wait: f64,
    /// When loading was over.
    pub picked_up: Option<f64>,
    /// When unloading was.
    pub delivered: Option<f64>,
    /// When it should be delivered: by its vehicle's route, or else by its place in the queue.
    pub eta: Option<f64>,
}

/// How one vehicle has spent its seconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VehicleReport {
    /// Its id.
    pub id: String,
    /// Driving and turning.
    pub driving: f64,
    /// Standing for others, or for want of a route.
    pub waiting: f64,
    /// Loading, unloading and pausing.
    pub dwelling: f64,
    /// Being held.
    pub held: f64,
    /// With nothing to do.
    pub idle: f64,
    /// The share of all that time in which it had an order.
    pub utilization: f64,
    /// The metres that it has driven.
    pub distance: f64,
    /// The orders that it has delivered.
    pub deliveries: u64,
}

/// How one lane has been used, in both directions.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LaneReport {
    /// The ids of its two nodes.
    pub nodes: [String; 2],
    /// Its line, from the first of those to the second.
    pub points: Vec<Point>,
    /// How often a vehicle has come off it.
    pub passes: u64,
    /// The seconds that vehicles have waited on it, or to enter it.
    pub waited: f64,
}

impl Vehicles {
    pub(crate) fn report(&self, agents: &[Agent], now: f64) -> FleetReport {
        let orders = self.order_reports(agents, now);
        let vehicles =
            agents.iter().enumerate().map(|(number, it)| self.vehicle_report(number, it)).collect();
        let used =
            self.traffic.lane_tallies().iter().enumerate().filter(|it| *it.1 != Default::default());
        let mut lanes = Vec::from_iter(used.filter_map(|(lane, tally)| {
            let (nodes, points) = self.site.lane(lane)?;
            Some(LaneReport { nodes, points, passes: tally.passes, waited: tally.waited })
        }));
        lanes.arrange_by(|a, b| {
            b.waited.total_cmp(&a.waited).then(b.passes.cmp(&a.passes)).then(a.nodes.cmp(&b.nodes))
        });
        FleetReport { throughput: throughput(&orders, now), orders, vehicles, lanes }
    }

    fn order_reports(&self, agents: &[Agent], now: f64) -> Vec<OrderReport> {
        let jobs = agents.iter().enumerate().filter_map(|(number, agent)| {
            self.traffic.order_of(number).map(|(order, eta)| (order, (agent.id(), eta)))
        });
        let (jobs, forecast) =
            (FxHashMap::from_iter(jobs), FxHashMap::from_iter(self.traffic.forecast()));
        let reports = self.ledger.entries.iter().filter_map(|(number, entry)| {
            let (progress, job) = (self.traffic.progress(*number)?, jobs.get(number));
            Some(OrderReport {
                id: entry.id.clone(),
                state: OrderState::of(progress.stage),
                vehicle: job.map(|job| job.0.to_owned()).or_else(|| entry.carrier.clone()),
                placed: progress.placed,
                wait: (progress.picked_up.unwrap_or(now) - progress.placed).max(0.0),
                picked_up: progress.picked_up,
                delivered: progress.delivered,
                eta: job.map_or_else(|| forecast.get(number).copied(), |job| job.1),
            })
        });
        reports.collect()
    }

    fn vehicle_report(&self, number: usize, agent: &Agent) -> VehicleReport {
        let tally = self.traffic.tally(number);
        let (spent, total) =
            (|on: Activity| tally.seconds[on as usize], tally.seconds.iter().sum::<f64>());
        VehicleReport {
            id: agent.id().to_owned(),
            driving: spent(Activity::Driving),
            waiting: spent(Activity::Waiting),
            dwelling: spent(Activity::Dwelling),
            held: spent(Activity::Held),
            idle: spent(Activity::Idle),
            utilization: if total > 0.0 { (tally.on_orders / total).min(1.0) } else { 0.0 },
            distance: tally.metres,
            deliveries: tally.deliveries,
        }
    }
}

fn throughput(orders: &[OrderReport], now: f64) -> f64 {
    let last = orders.iter().map(|order| order.delivered.unwrap_or(now)).fold(0.0, f64::max);
    let seconds = last - orders.first().map_or(last, |order| order.placed);
    let delivered = orders.iter().filter(|order| order.delivered.is_some()).count();
    if seconds > 0.0 { 3600.0 * delivered as f64 / seconds } else { 0.0 }
}
