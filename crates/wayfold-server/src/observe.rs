//! Metrics and logs. No label holds a client's text, so the number of series is bounded.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::refusal::{Refusal, shortened};
use crate::{App, guard};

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
}

/// Sends this process's `tracing` events to standard error, as one JSON object a line. It does
/// nothing if they already go somewhere.
pub(crate) fn log_to_standard_error() {
    _ = tracing_subscriber::fmt()
        .json()
        .flatten_event(true)
        .with_target(false)
        .with_writer(io::stderr)
        // Reporting that standard error is closed, on standard error, would panic.
        .log_internal_errors(false)
        .try_init();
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
        };
        let all = &mut it.registry;
        all.register("requests", "HTTP requests", it.requests.clone());
        all.register("request_seconds", "From the headers to the answer", it.seconds.clone());
        all.register("refusals", "Errors sent", it.refusals.clone());
        all.register("batch_lines", "Requests answered in batches", it.batch_lines.clone());
        all.register("connections", "Open connections", it.connections.clone());
        all.register("admitted", "Requests in the queue or on a thread", it.admitted.clone());
        all.register("maps", "Maps being served", it.maps.clone());
        it
    }

    pub(crate) fn count_refusal(&self, refusal: &Refusal) {
        self.refusals.get_or_create(&[("code", refusal.code.to_owned())]).inc();
    }
}

pub(crate) async fn metrics(State(app): State<Arc<App>>) -> Result<Response, Refusal> {
    app.metrics.admitted.set(app.workers.admitted() as i64);
    app.metrics.maps.set(app.maps.all().len() as i64);
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &app.metrics.registry)
        .map_err(Refusal::internal)?;
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

/// Puts a request past the guard, and counts and logs what comes of it.
pub(crate) async fn watch(State(app): State<Arc<App>>, request: Request, next: Next) -> Response {
    let (started, method, uri) = (Instant::now(), request.method().clone(), request.uri().clone());
    let endpoint = request.extensions().get().map_or("other", MatchedPath::as_str).to_owned();
    let mut response = match guard::admit(app.options.token.as_deref(), &request) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    };
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));

    let (seconds, status) = (started.elapsed().as_secs_f64(), response.status().as_u16());
    let Metrics { requests, seconds: times, .. } = &app.metrics;
    times.get_or_create(&[("endpoint", endpoint.clone())]).observe(seconds);
    requests.get_or_create(&[("endpoint", endpoint), ("status", status.to_string())]).inc();

    let (method, path) = (shortened(method.as_str()), shortened(uri.path()));
    if let Some(refusal) = response.extensions().get::<Refusal>() {
        app.metrics.count_refusal(refusal);
        let (code, reason) = (refusal.code, shortened(&refusal.message));
        tracing::warn!(method, path, status, seconds, code, reason, "refused");
    } else if app.options.log_requests {
        tracing::info!(method, path, status, seconds, "answered");
    }
    response
}
