//! How a fleet has fared: its orders, the use of each vehicle, and the lanes where time was lost.

use wayfold::{FleetReport, OrderReport, OrderState, VehicleReport};

use super::table::aligned;
use crate::terminal::printable;
use crate::units::{Count, Grouped};

/// The most orders or vehicles in a table, and the most lanes.
const SHOWN: usize = 20;
const LANES_SHOWN: usize = 8;
/// A lane with fewer seconds of waiting is not worth a line.
const LEAST_WAIT: f64 = 0.5;

pub(super) fn sections(report: &FleetReport) -> Vec<String> {
    let mut sections = Vec::new();
    if !report.orders.is_empty() {
        sections.extend([outcome(report), orders(&report.orders), vehicles(&report.vehicles)]);
    }
    let lanes = Vec::from_iter(report.lanes.iter().filter(|lane| lane.waited >= LEAST_WAIT));
    if !lanes.is_empty() {
        let rows = lanes.iter().take(LANES_SHOWN).map(|lane| {
            let [from, to] = lane.nodes.each_ref().map(printable);
            [from, to, Grouped(lane.passes).to_string(), seconds(lane.waited)]
        });
        let table = headed(["between", "and", "passes", "waited s"], 2, rows);
        sections.push(list("Lanes where time was lost", [lanes.len(), LANES_SHOWN], &table));
    }
    sections
}

fn outcome(FleetReport { orders, throughput, .. }: &FleetReport) -> String {
    let delivered = orders.iter().filter(|order| order.delivered.is_some()).count();
    let mean = orders.iter().map(|order| order.wait).sum::<f64>() / orders.len() as f64;
    let longest = orders.iter().map(|order| order.wait).fold(0.0, f64::max);
    format!(
        "{} of {} delivered, {} an hour; they waited {mean:.1} s on average, and {longest:.1} s at most",
        Grouped(delivered as u64),
        Count(orders.len() as u64, "order"),
        Grouped(throughput.round() as u64),
    )
}

/// Where not all fit, those that are not done come first, and then those that waited longest.
fn orders(orders: &[OrderReport]) -> String {
    let mut listed = Vec::from_iter(orders);
    if listed.len() > SHOWN {
        let is_done = |order: &OrderReport| order.state == OrderState::Delivered;
        listed.sort_by(|a, b| is_done(a).cmp(&is_done(b)).then(b.wait.total_cmp(&a.wait)));
    }
    let rows = listed.iter().take(SHOWN).map(|order| {
        let [delivered, eta] =
            [order.delivered, order.eta].map(|it| it.map(seconds).unwrap_or_default());
        let vehicle = order.vehicle.as_ref().map(printable).unwrap_or_default();
        [
            printable(&order.id),
            order.state.name().to_owned(),
            vehicle,
            seconds(order.placed),
            seconds(order.wait),
            delivered,
            eta,
        ]
    });
    let names = ["order", "state", "vehicle", "placed s", "wait s", "delivered s", "ETA s"];
    list("Orders", [orders.len(), SHOWN], &headed(names, 3, rows))
}

fn vehicles(vehicles: &[VehicleReport]) -> String {
    let rows = vehicles.iter().take(SHOWN).map(|it| {
        let times = [it.driving, it.dwelling, it.waiting, it.held, it.idle];
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let total = times.iter().sum::<f64>().max(f64::MIN_POSITIVE);
        let [driving, dwelling, waiting, held, idle] = times.map(|time| percent(time / total));
        let deliveries = Grouped(it.deliveries).to_string();
        [
            printable(&it.id),
            deliveries,
            percent(it.utilization),
            driving,
            dwelling,
            waiting,
            held,
            idle,
        ]
    });
    let names = ["vehicle", "delivered", "in use", "driving", "loading", "waiting", "held", "idle"];
    list("Vehicles", [vehicles.len(), SHOWN], &headed(names, 1, rows))
}

fn list(heading: &str, [count, shown]: [usize; 2], table: &str) -> String {
    let rest = match count.saturating_sub(shown) {
        0 => String::new(),
        more => format!("\n  and {} more; --report lists them all", Grouped(more as u64)),
    };
    format!("{heading}: {}\n{table}{rest}", Grouped(count as u64))
}

/// The columns after the first `words` are numbers.
fn headed<const N: usize>(
    names: [&str; N],
    words: usize,
    rows: impl Iterator<Item = [String; N]>,
) -> String {
    aligned(words..N, [names.map(String::from)].into_iter().chain(rows))
}

fn seconds(time: f64) -> String {
    format!("{time:.1}")
}
