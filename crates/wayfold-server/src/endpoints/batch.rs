//! Many requests in order, one a line, as `wayfold batch` takes them.
//!
//! A batch works on its own copy of the world, and publishes its edits together at the end. So it
//! sees no one else's edits, and no one sees it at work.

use std::time::{Duration, Instant};

use axum::http::StatusCode;
use axum::response::Response;
use wayfold::Searcher;
use wayfold_api::{Error, Request};

use super::change::Change;
use super::target::{Target, reply};
use crate::body::Received;
use crate::maps::Writer;
use crate::refusal::Refusal;

const MAX_ANSWER_BYTES: usize = 64_000_000;

struct Batch {
    target: Target,
    requests: Vec<Result<Request, Error>>,
    /// It stands for the memory of `requests`.
    _body: Received,
}

/// Only a batch that changes something waits for other writers, and it does not do so on a search thread.
enum Progress {
    Answered(Response),
    NeedsWriter(Batch),
}

pub(super) async fn batch(target: Target, body: Received) -> Result<Response, Refusal> {
    let ticket = target.app.workers.admit()?;
    let start = ticket.run(move |searcher| {
        let batch = Batch::read(target, body)?;
        if batch.requests.iter().flatten().any(|it| !it.is_question()) {
            return Ok(Progress::NeedsWriter(batch));
        }
        batch.answer(None, searcher).map(Progress::Answered)
    });
    match start.await? {
        Progress::Answered(response) => Ok(response),
        Progress::NeedsWriter(batch) => {
            let writer = batch.target.slot.writer().await;
            ticket.run(move |searcher| batch.answer(Some(writer), searcher)).await
        }
    }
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
        let read = |line| Request::from_json(line).map(|request| target.limited(request));
        let requests = lines.into_iter().map(read).collect();
        Ok(Self { target, requests, _body: body })
    }

    fn answer(self, writer: Option<Writer>, searcher: &mut Searcher) -> Result<Response, Refusal> {
        let (app, count) = (&self.target.app, self.requests.len());
        let mut change = Change::start(&self.target, writer)?;
        let (started, time, mut lines) = (Instant::now(), app.options.max_batch_time, Vec::new());
        for (done, request) in self.requests.into_iter().enumerate() {
            if done > 0 && (started.elapsed() > time || lines.len() > MAX_ANSWER_BYTES) {
                let refusal = skipped(time);
                app.metrics.count_refusal(&refusal);
                lines.extend((refusal.to_json() + "\n").repeat(count - done).as_bytes());
                break;
            }
            match request.map_err(Refusal::from).and_then(|it| change.perform(&it, searcher)) {
                Ok(answer) => serde_json::to_writer(&mut lines, &answer).expect("it is in memory"),
                Err(refusal) => lines.extend(refusal.to_json().as_bytes()),
            }
            lines.push(b'\n');
        }
        app.metrics.batch_lines.inc_by(count as u64);
        Ok(reply(&change.finish(), "application/x-ndjson", lines))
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
