//! The map that a request is for, the digests that it expects, and those that it is told.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;
use wayfold::Digest;
use wayfold_api::Request;

use crate::app::App;
use crate::client::Client;
use crate::guard;
use crate::maps::{Slot, Snapshot};
use crate::refusal::{Refusal, shortened};
use crate::workers::Ticket;

const MAX_AGENTS: usize = 10_000;
const DIGEST: HeaderName = HeaderName::from_static("wayfold-digest");
const MAP_DIGEST: HeaderName = HeaderName::from_static("wayfold-map-digest");

pub(super) struct Target {
    pub(super) app: Arc<App>,
    pub(super) name: String,
    pub(super) slot: Arc<Slot>,
    expected: Expected,
    client: Client,
}

/// What the client believes that the server holds.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    world: Option<Digest>,
    map: Option<Digest>,
}

impl FromRequestParts<Arc<App>> for Target {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let Path(name) = Path::<String>::from_request_parts(parts, app).await?;
        // A digest here would otherwise go unchecked.
        if parts.uri.query().is_some_and(|it| !it.is_empty())
            && !parts.uri.path().ends_with("/picture")
        {
            return Err(Refusal::invalid_request("this endpoint takes no query string"));
        }
        let slot = app.maps.get(&name).ok_or_else(|| unknown_map(&name))?;
        let client = parts.extensions.remove().expect("`listen` gives every request its client");
        Ok(Self {
            app: Arc::clone(app),
            name,
            slot,
            expected: Expected::new(&parts.headers)?,
            client,
        })
    }
}

impl Target {
    pub(super) fn admit(&self) -> Result<Ticket, Refusal> {
        self.app.workers.admit(self.client.clone())
    }

    /// The world as it is now. All of a request must be answered from this one snapshot, since only
    /// it has been checked.
    pub(super) fn snapshot(&self) -> Result<Arc<Snapshot>, Refusal> {
        let snapshot = self.slot.snapshot();
        self.expected.check(Some(&snapshot)).map(|()| snapshot)
    }

    pub(super) fn limited(&self, request: Request) -> Request {
        request.with_max_budget(self.app.options.max_budget).with_max_agents(MAX_AGENTS)
    }
}

impl Expected {
    pub(super) fn new(headers: &HeaderMap) -> Result<Self, Refusal> {
        let read = |name: HeaderName| {
            let mut given = headers.get_all(&name).iter();
            match (given.next().map(|it| guard::text(it).parse()), given.next()) {
                (None, _) => Ok(None),
                (Some(Ok(digest)), None) => Ok(Some(digest)),
                _ => Err(Refusal::invalid_request(format_args!(
                    "the header {name} must come once, with 16 hexadecimal digits"
                ))),
            }
        };
        Ok(Self { world: read(DIGEST)?, map: read(MAP_DIGEST)? })
    }

    /// The map comes first, as no edit can mend that.
    pub(super) fn check(self, held: Option<&Snapshot>) -> Result<(), Refusal> {
        let pairs = [
            ("map_mismatch", "map", self.map, held.map(|it| it.map_digest)),
            ("digest_mismatch", "world", self.world, held.map(|it| it.world.digest())),
        ];
        for (code, what, expected, found) in pairs {
            if let Some(expected) = expected.filter(|_| expected != found) {
                let found = found.map_or("missing".to_owned(), |it| it.to_string());
                let message =
                    format!("the request is for the {what} {expected}, but this one is {found}");
                return Err(Refusal::new(StatusCode::CONFLICT, code, message));
            }
        }
        Ok(())
    }
}

fn unknown_map(name: &str) -> Refusal {
    let message = format!("there is no map {:?}; /v1/maps lists them", shortened(name));
    Refusal::new(StatusCode::NOT_FOUND, "unknown_map", message)
}

/// A success, with the digests of the world that it left.
pub(super) fn reply(snapshot: &Snapshot, kind: &'static str, body: impl Into<Body>) -> Response {
    let value = |it: Digest| HeaderValue::try_from(it.to_string()).expect("a digest is digits");
    let mut response = Response::new(body.into());
    response.headers_mut().extend([
        (header::CONTENT_TYPE, HeaderValue::from_static(kind)),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-store")),
        (DIGEST, value(snapshot.world.digest())),
        (MAP_DIGEST, value(snapshot.map_digest)),
    ]);
    response
}
