//! The list of maps, and the report on one.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use wayfold_api::Report;

use super::target::{Target, reply};
use crate::app::App;
use crate::refusal::{JSON, Refusal};
use crate::slot::Snapshot;

pub(super) async fn list(State(app): State<Arc<App>>) -> Response {
    let maps = app.maps.all();
    let maps = Vec::from_iter(maps.iter().map(|(name, it)| summary(name, &it.own.snapshot())));
    ([(header::CONTENT_TYPE, JSON)], json!({ "maps": maps }).to_string()).into_response()
}

pub(super) async fn report(target: Target) -> Result<Response, Refusal> {
    let ticket = target.admit()?;
    let job = ticket.ask(move |_, _| {
        let snapshot = target.snapshot()?;
        Ok(reply(&snapshot, JSON, Report::of_world(&snapshot.world).to_json()))
    });
    job.await
}

pub(super) fn summary(name: &str, Snapshot { world, map_digest }: &Snapshot) -> Value {
    json!({
        "name": name,
        "kind": world.map().kind().name(),
        "indexed": world.map().index().is_some(),
        "digest": world.digest().to_string(),
        "map_digest": map_digest.to_string(),
    })
}
