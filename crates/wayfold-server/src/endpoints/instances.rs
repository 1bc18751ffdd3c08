//! Making, listing and dropping a map's instances.

use std::sync::Arc;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use wayfold_api::{Request, Session};

use super::listing::summary;
use super::target::{Address, Target, reply};
use crate::body::Received;
use crate::names;
use crate::refusal::{JSON, Refusal};
use crate::slot::Slot;

pub(super) async fn list(address: Address) -> Result<Response, Refusal> {
    let ticket = address.admit()?;
    let job = ticket.ask(move |_, _| {
        let slots = address.served.slots().into_iter().skip(1);
        let instances = Vec::from_iter(slots.map(|it| summary(it.name.last(), &it.snapshot())));
        Ok(([(header::CONTENT_TYPE, JSON)], json!({ "instances": instances }).to_string())
            .into_response())
    });
    job.await
}

/// The body, if there is one, is an edit or a group of them to begin with.
pub(super) async fn make(address: Address, body: Received) -> Result<Response, Refusal> {
    names::check(address.name.last())?;
    let ticket = address.admit()?;
    let roll = address.served.roll().await;
    let job = ticket.carry_out(move |searcher, _| {
        let Address { app, served, name, expected, .. } = address;
        if served.instance(name.last()).is_some() {
            let message = format!("{name} exists; drop it first, or reset it");
            return Err(Refusal::new(StatusCode::CONFLICT, "instance_exists", message));
        }
        let (bare, limit) = (served.bare(), app.options.max_instances);
        if served.instance_count() >= limit {
            return Err(Refusal::too_large(format!(
                "the map is at its limit of {limit} instances"
            )));
        }
        expected.check(Some(&bare))?;
        let request = first_edits(&body)?;
        let mut session = Session::new(bare.world.clone());
        session.perform_with(&request, searcher)?;
        app.store.keep(|rows| {
            rows.add_instance(&name)?;
            rows.edit(&name, request.edits().unwrap_or_default(), session.world())
        })?;
        let slot = Slot::new(name.clone(), session, bare.map_digest);
        let snapshot = slot.snapshot();
        roll.add(name.last(), slot);
        let made = reply(&snapshot, JSON, summary(name.last(), &snapshot).to_string());
        Ok((StatusCode::CREATED, made).into_response())
    });
    job.await
}

pub(super) async fn remove(target: Target) -> Result<Response, Refusal> {
    let ticket = target.admit()?;
    let (roll, writer) = (target.served.roll().await, target.slot.writer().await);
    let job = ticket.carry_out(move |_, _| {
        let (snapshot, slot) = (target.snapshot()?, Arc::clone(&target.slot));
        target.app.store.keep(|rows| rows.drop_instance(&slot.name))?;
        writer.drop_world();
        roll.remove(slot.name.last());
        Ok(reply(&snapshot, JSON, r#"{"status":"ok"}"#))
    });
    job.await
}

fn first_edits(body: &[u8]) -> Result<Request, Refusal> {
    if matches!(body.trim_ascii(), b"" | b"{}") {
        return Ok(Vec::new().into());
    }
    let refusal =
        || Refusal::invalid_request("a new instance takes an edit, a group of them, or no body");
    Some(Request::from_json(body)?).filter(Request::is_edit).ok_or_else(refusal)
}
