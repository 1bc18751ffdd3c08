//! Plain names for the types of answer that are not JSON. Generated clients ask for JSON alone, and
//! throw on a type that they do not know.

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use crate::guard::text;
use crate::refusal::JSON;

/// Calls an answer plain text, or bytes, if the request's `Accept` leaves out its own type.
pub(crate) async fn generalise(request: Request, next: Next) -> Response {
    let accepted = Vec::from_iter(request.headers().get_all(header::ACCEPT).iter().cloned());
    let mut response = next.run(request).await;
    let Some(kind) = response.headers_mut().get_mut(header::CONTENT_TYPE) else { return response };
    let own = essence(text(kind));
    let covers = |range: &str| {
        let family = range.strip_suffix('*').filter(|family| own.starts_with(family));
        range == "*/*" || family.is_some() || range.eq_ignore_ascii_case(own)
    };
    let mut ranges = accepted.iter().flat_map(|it| text(it).split(',')).map(essence);
    if own != JSON && !accepted.is_empty() && !ranges.any(covers) {
        let is_image = own.starts_with("image/");
        let plain = if is_image { "application/octet-stream" } else { "text/plain; charset=utf-8" };
        *kind = HeaderValue::from_static(plain);
    }
    response
}

/// A media type without its parameters.
fn essence(kind: &str) -> &str {
    kind.split(';').next().unwrap_or_default().trim()
}
