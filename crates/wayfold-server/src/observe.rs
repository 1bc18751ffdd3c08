//! Counting and logging each request.

use std::io;
use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::app::App;
use crate::guard;
use crate::refusal::{Refusal, shortened};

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

pub(crate) async fn metrics(State(app): State<Arc<App>>) -> Result<Response, Refusal> {
    let text = app.metrics.to_text(app.workers.admitted(), &app.maps)?;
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
    app.metrics.count_request(endpoint, status, seconds);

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
