//! Reading a request's body, within limits on its size, its time, and all bodies together.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use http_body_util::BodyExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::options::ServerOptions;
use crate::refusal::Refusal;

/// How many bodies of the greatest size can be in memory at once, beside one upload.
const FULL_BODIES: usize = 64;

/// The bytes that bodies may still take up. They are counted as they arrive, so a client that
/// promises much and sends little holds nothing.
pub(crate) struct Allowance(Arc<Semaphore>);

/// A whole body. Its bytes count against the [`Allowance`] until it is dropped.
pub(crate) struct Received {
    bytes: Vec<u8>,
    share: Option<OwnedSemaphorePermit>,
}

impl Allowance {
    pub(crate) fn new(options: &ServerOptions) -> Self {
        let bytes = options.max_body.saturating_mul(FULL_BODIES).saturating_add(options.max_upload);
        Self(Arc::new(Semaphore::new(bytes.min(Semaphore::MAX_PERMITS))))
    }

    pub(crate) async fn read(
        &self,
        body: Body,
        limit: usize,
        time: Duration,
    ) -> Result<Received, Refusal> {
        tokio::time::timeout(time, self.collect(body, limit)).await.unwrap_or_else(|_| {
            let message = format!("the body did not arrive within {} s", time.as_secs_f64());
            Err(Refusal::new(StatusCode::REQUEST_TIMEOUT, "timeout", message))
        })
    }

    async fn collect(&self, mut body: Body, limit: usize) -> Result<Received, Refusal> {
        let too_large =
            || Refusal::too_large(format!("the body is past the limit of {limit} bytes"));
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let mut received = Received { bytes: Vec::new(), share: None };
        while let Some(frame) = body.frame().await {
            let frame =
                frame.map_err(|_| Refusal::invalid_request("the body is cut short or garbled"))?;
            let Some(data) = frame.data_ref() else { continue };
            if received.len() + data.len() > limit {
                return Err(too_large());
            }
            let share = Arc::clone(&self.0).try_acquire_many_owned(data.len() as u32);
            let share = share.map_err(|_| Refusal::busy("too many large bodies are waiting"))?;
            match &mut received.share {
                Some(held) => held.merge(share),
                none => *none = Some(share),
            }
            received.bytes.extend_from_slice(data);
        }
        Ok(received)
    }
}

impl Deref for Received {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.bytes
    }
}
