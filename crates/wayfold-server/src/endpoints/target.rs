//! The world that a request is for, the digests that it expects, and those that it is told.

use std::ops::Deref;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{FromRequestParts, Path};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderName, HeaderValue, StatusCode, header};
use axum::response::Response;
use serde::Deserialize;
use wayfold::Digest;
use wayfold_api::Request;

use crate::app::App;
use crate::client::Client;
use crate::guard;
use crate::maps::Served;
use crate::refusal::{Refusal, shortened};
use crate::slot::{Slot, Snapshot, WorldName};
use crate::workers::Ticket;

const MAX_AGENTS: usize = 10_000;
const DIGEST: HeaderName = HeaderName::from_static("wayfold-digest");
const MAP_DIGEST: HeaderName = HeaderName::from_static("wayfold-map-digest");

/// A world of a map that is served. If it is an instance, that need not exist.
pub(super) struct Address {
    pub(super) app: Arc<App>,
    pub(super) name: WorldName,
    pub(super) served: Arc<Served>,
    pub(super) expected: Expected,
    client: Client,
}

/// A world that exists.
pub(super) struct Target {
    address: Address,
    pub(super) slot: Arc<Slot>,
}

#[derive(Deserialize)]
struct Segments {
    name: String,
    instance: Option<String>,
}

/// What the client believes that the server holds.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    world: Option<Digest>,
    map: Option<Digest>,
}

impl FromRequestParts<Arc<App>> for Address {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let Path(Segments { name, instance }) = Path::from_request_parts(parts, app).await?;
        // A digest here would otherwise go unchecked.
        if parts.uri.query().is_some_and(|it| !it.is_empty())
            && !["/picture", "/distance_picture"].iter().any(|it| parts.uri.path().ends_with(it))
        {
            return Err(Refusal::invalid_request("this endpoint takes no query string"));
        }
        let served = app.maps.get(&name).ok_or_else(|| unknown_map(&name))?;
        let client = parts.extensions.remove().expect("`listen` gives every request its client");
        Ok(Self {
            app: Arc::clone(app),
            name: WorldName { map: name, instance },
            served,
            expected: Expected::new(&parts.headers)?,
            client,
        })
    }
}

impl FromRequestParts<Arc<App>> for Target {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self, Refusal> {
        let address = Address::from_request_parts(parts, app).await?;
        let slot = match &address.name.instance {
            Some(name) => {
                address.served.instance(name).ok_or_else(|| address.unknown_instance())?
            }
            None => Arc::clone(&address.served.own),
        };
        Ok(Self { address, slot })
    }
}

impl Deref for Target {
    type Target = Address;

    fn deref(&self) -> &Address {
        &self.address
    }
}

impl Address {
    pub(super) fn admit(&self) -> Result<Ticket, Refusal> {
        self.app.workers.admit(self.client.clone())
    }

    fn unknown_instance(&self) -> Refusal {
        let (map, instance) = (&self.name.map, shortened(self.name.last()));
        let message = format!("the map {map:?} has no instance {instance:?}; PUT makes one");
        Refusal::new(StatusCode::NOT_FOUND, "unknown_instance", message)
    }
}

impl Target {
    /// The world as it is now. All of a request must be answered from this one snapshot, since only
    /// it has been checked.
    pub(super) fn snapshot(&self) -> Result<Arc<Snapshot>, Refusal> {
        if self.slot.is_dropped() {
            return Err(self.unknown_instance());
        }
        let snapshot = self.slot.snapshot();
        self.expected.check(Some(&snapshot)).map(|()| snapshot)
    }

    /// Counts `request`, and holds it to the server's limits.
    pub(super) fn accept(&self, request: Request) -> Request {
        if request.gains_from_index() {
            self.slot.count_search();
        }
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
