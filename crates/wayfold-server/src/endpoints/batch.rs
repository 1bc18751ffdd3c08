//! Many requests in order, one a line, as `wayfold batch` takes them.
//!
//! A batch works on its own copy of the world, and publishes its edits together at the end. So it
//! sees no one else's edits, and no one sees it at work.

use std::time::Duration;

use axum::http::StatusCode;
use axum::response::Response;
use wayfold::Searcher;
use wayfold_api::{Error, Request};

use super::change::Change;
use super::target::{Target, reply};
use crate::body::Received;
use crate::refusal::Refusal;
use crate::turns::Share;

const MAX_ANSWER_BYTES: usize = 64_000_000;

struct Batch {
    target: Target,
    requests: Vec<Result<Request, Error>>,
    /// It stands for the memory of `requests`.
    _body: Received,
}

/// The answers so far.
#[derive(Default)]
struct Answers {
    count: usize,
    lines: Vec<u8>,
}

/// Only a batch that changes something waits for other writers, and it does not do so on a search thread.
pub(super) async fn batch(target: Target, body: Received) -> Result<Response, Refusal> {
    let ticket = target.admit()?;
    let batch = ticket.carry_out(|_, _| Batch::read(target, body)).await?;
    let (mut answers, kind) = (Answers::default(), "application/x-ndjson");
    if batch.requests.iter().flatten().all(Request::is_question) {
        let mut change = Change::start(&batch.target, None)?;
        let snapshot = change.snapshot();
        let job = ticket.ask(move |searcher, share| {
            Ok(batch.answer(&mut change, &mut answers, searcher, share))
        });
        return Ok(reply(&snapshot, kind, job.await?.unwrap_or_default()));
    }
    let writer = batch.target.slot.writer().await;
    let job = ticket.carry_out(move |searcher, share| {
        share.watch(searcher);
        let mut change = Change::start(&batch.target, Some(writer))?;
        let lines = batch.answer(&mut change, &mut answers, searcher, share);
        Ok(reply(&change.finish(&batch.target.app.store)?, kind, lines.unwrap_or_default()))
    });
    job.await
}

impl Batch {
    fn read(target: Target, body: Received) -> Result<Self, Refusal> {
        let text = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&body);
        let lines = text.split(|byte| *byte == b'\n').filter(|it| !it.trim_ascii().is_empty());
        let limit = target.app.options.max_batch;
        let lines = Vec::from_iter(lines.take(limit + 1));
        if lines.len() > limit {
            return Err(Refusal::too_large(format!(
                "the batch is past the limit of {limit} requests"
            )));
        }
        if lines.first().is_some_and(|line| line.trim_ascii().starts_with(b"[")) {
            return Err(Refusal::invalid_request(
                "a batch is one JSON object a line, and not a list",
            ));
        }
        let read = |line| Request::from_json(line).map(|request| target.accept(request));
        let requests = lines.into_iter().map(read).collect();
        Ok(Self { target, requests, _body: body })
    }

    /// Goes on from `answers`, and gives them all. `None` if it has given up for now. Once the client
    /// has gone, only what changes something is carried out.
    fn answer(
        &self,
        change: &mut Change,
        answers: &mut Answers,
        searcher: &mut Searcher,
        share: &Share,
    ) -> Option<Vec<u8>> {
        let (app, Answers { count, lines }) = (&self.target.app, answers);
        let time = app.options.max_batch_time;
        while let Some(request) = self.requests.get(*count) {
            if *count > 0 && (share.used() > time || lines.len() > MAX_ANSWER_BYTES) {
                let refusal = skipped(time);
                app.metrics.count_refusal(&refusal);
                lines.extend(
                    (refusal.to_json() + "\n").repeat(self.requests.len() - *count).as_bytes(),
                );
                break;
            }
            let is_stopped = share.pause().is_break();
            let answer = match request {
                Ok(request) if is_stopped && request.is_question() => Err(Refusal::client_gone()),
                Ok(request) => change.perform(request, searcher),
                Err(error) => Err(error.clone().into()),
            };
            if share.has_given_up() {
                return None;
            }
            match answer {
                Ok(answer) => serde_json::to_writer(&mut *lines, &answer).expect("it is in memory"),
                Err(refusal) => lines.extend(refusal.to_json().as_bytes()),
            }
            lines.push(b'\n');
            *count += 1;
        }
        app.metrics.batch_lines.inc_by(self.requests.len() as u64);
        Some(std::mem::take(lines))
    }
}

fn skipped(time: Duration) -> Refusal {
    Refusal::new(
        StatusCode::PAYLOAD_TOO_LARGE,
        "skipped",
        format_args!(
            "the batch was past its limit of {} s or {MAX_ANSWER_BYTES} bytes of answers; send this \
             request again",
            time.as_secs_f64()
        ),
    )
}
