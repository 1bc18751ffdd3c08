//! The server's metrics. No label holds a client's text, so the number of series is bounded.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::maps::Maps;
use crate::refusal::Refusal;

type Labels<const N: usize> = [(&'static str, String); N];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Labels<2>, Counter>,
    seconds: Family<Labels<1>, Histogram, fn() -> Histogram>,
    refusals: Family<Labels<1>, Counter>,
    pub(crate) batch_lines: Counter,
    pub(crate) connections: Gauge,
    admitted: Gauge,
    maps: Gauge,
    instances: Gauge,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut it = Self {
            registry: Registry::with_prefix("wayfold"),
            requests: Family::default(),
            seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(0.0001, 2.0, 18))
            }),
            refusals: Family::default(),
            batch_lines: Counter::default(),
            connections: Gauge::default(),
            admitted: Gauge::default(),
            maps: Gauge::default(),
            instances: Gauge::default(),
        };
        let all = &mut it.registry;
        all.register("requests", "HTTP requests", it.requests.clone());
        all.register("request_seconds", "From the headers to the answer", it.seconds.clone());
        all.register("refusals", "Errors sent", it.refusals.clone());
        all.register("batch_lines", "Requests answered in batches", it.batch_lines.clone());
        all.register("connections", "Open connections", it.connections.clone());
        all.register("admitted", "Requests in the queue or on a thread", it.admitted.clone());
        all.register("maps", "Maps being served", it.maps.clone());
        all.register("instances", "Instances of all maps", it.instances.clone());
        it
    }

    pub(crate) fn count_refusal(&self, refusal: &Refusal) {
        self.refusals.get_or_create(&[("code", refusal.code.to_owned())]).inc();
    }

    pub(crate) fn count_request(&self, endpoint: String, status: u16, seconds: f64) {
        self.seconds.get_or_create(&[("endpoint", endpoint.clone())]).observe(seconds);
        self.requests
            .get_or_create(&[("endpoint", endpoint), ("status", status.to_string())])
            .inc();
    }

    /// All of them as OpenMetrics text, given those that are only read when they are asked for.
    pub(crate) fn to_text(&self, admitted: usize, maps: &Maps) -> Result<String, Refusal> {
        self.admitted.set(admitted as i64);
        let maps = maps.all();
        self.maps.set(maps.len() as i64);
        self.instances.set(maps.values().map(|it| it.instance_count() as i64).sum());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)
            .map_err(Refusal::internal)?;
        Ok(text)
    }
}
