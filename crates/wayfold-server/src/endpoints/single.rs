//! One question, one group of edits, or one command to the crowd.

use axum::response::Response;
use wayfold_api::Request;

use super::change::Change;
use super::target::{Target, reply};
use crate::body::Received;
use crate::refusal::{JSON, Refusal};

pub(super) async fn ask(
    name: &'static str,
    target: Target,
    body: Received,
) -> Result<Response, Refusal> {
    let ticket = target.admit()?;
    let job = ticket.ask(move |searcher, _| {
        let json: &[u8] = if body.is_empty() { b"{}" } else { &body };
        let request = target.accept(Request::question_from_json(name, json)?);
        let snapshot = target.snapshot()?;
        Ok(reply(&snapshot, JSON, request.answer(&snapshot.world, searcher)?.to_json()))
    });
    job.await
}

pub(super) async fn edit(target: Target, body: Received) -> Result<Response, Refusal> {
    change(target, body, Request::is_edit, "an edit").await
}

pub(super) async fn crowd(target: Target, body: Received) -> Result<Response, Refusal> {
    change(target, body, Request::is_for_crowd, "for a crowd").await
}

async fn change(
    target: Target,
    body: Received,
    belongs: fn(&Request) -> bool,
    kind: &'static str,
) -> Result<Response, Refusal> {
    let ticket = target.admit()?;
    let writer = target.slot.writer().await;
    let job = ticket.carry_out(move |searcher, _| {
        let request = target.accept(Request::from_json(&body)?);
        if !belongs(&request) {
            return Err(Refusal::invalid_request(format_args!(
                "this request is not {kind}; send it to its own endpoint, or in a batch"
            )));
        }
        let mut change = Change::start(&target, Some(writer))?;
        let answer = change.perform(&request, searcher);
        let snapshot = change.finish(&target.app.store)?;
        Ok(reply(&snapshot, JSON, answer?.to_json()))
    });
    job.await
}
