//! Errors as HTTP responses. They have the form of an `invalid` answer, so clients read one form.

use std::fmt::Display;

use axum::extract::rejection::{PathRejection, QueryRejection};
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use wayfold::ErrorCode;

pub(crate) const JSON: &str = "application/json";

/// A request that was not carried out. It has changed nothing.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    pub(crate) code: &'static str,
    pub(crate) message: String,
}

impl Refusal {
    pub(crate) fn new(status: StatusCode, code: &'static str, message: impl Display) -> Self {
        Self { status, code, message: message.to_string() }
    }

    pub(crate) fn to_json(&self) -> String {
        let reason = serde_json::to_string(self).expect("a refusal is two strings");
        format!(r#"{{"status":"invalid","reason":{reason}}}"#)
    }

    pub(crate) fn invalid_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "invalid_request", message)
    }

    pub(crate) fn too_large(message: impl Display) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", message)
    }

    pub(crate) fn busy(cause: &str) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "busy", format_args!("{cause}; try again soon"))
    }

    /// Only the log and the metrics see this. The status is the one that nginx logs.
    pub(crate) fn client_gone() -> Self {
        let status = StatusCode::from_u16(499).expect("it has three digits");
        Self::new(status, "client_gone", "the client left before its answer")
    }

    /// The cause may name the server's files, so it goes to the log alone.
    pub(crate) fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "a request failed");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server failed; see its log")
    }
}

impl From<wayfold_api::Error> for Refusal {
    fn from(error: wayfold_api::Error) -> Self {
        let status = match error.code() {
            ErrorCode::DigestMismatch => StatusCode::CONFLICT,
            ErrorCode::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::new(status, error.code().name(), error)
    }
}

impl From<PathRejection> for Refusal {
    fn from(rejection: PathRejection) -> Self {
        Self::invalid_request(rejection.body_text())
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Self {
        Self::invalid_request(
            rejection.body_text().replace("Failed to deserialize", "there is a bad"),
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = self.to_json();
        let mut response = (self.status, [(header::CONTENT_TYPE, JSON)], body).into_response();
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, "Bearer")),
            StatusCode::SERVICE_UNAVAILABLE => Some((header::RETRY_AFTER, "1")),
            _ => None,
        };
        let advice = advice.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(advice);
        response.extensions_mut().insert(self);
        response
    }
}

/// A client's text, cut short for a message or a log.
pub(crate) fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(200)]
}
