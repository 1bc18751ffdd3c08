//! What all requests share.

use std::io;
use std::sync::Arc;

use axum::extract::{FromRequest, Request};
use tokio::sync::Semaphore;

use crate::body::{Allowance, Received};
use crate::folder::Folder;
use crate::maps::Maps;
use crate::metrics::Metrics;
use crate::options::ServerOptions;
use crate::refusal::Refusal;
use crate::store::Store;
use crate::workers::Workers;

pub(crate) struct App {
    pub(crate) options: ServerOptions,
    pub(crate) maps: Arc<Maps>,
    pub(crate) store: Arc<Store>,
    pub(crate) folder: Option<Folder>,
    pub(crate) workers: Workers,
    pub(crate) bodies: Allowance,
    /// Held for the whole of an upload.
    pub(crate) upload_turn: Arc<Semaphore>,
    pub(crate) metrics: Metrics,
}

impl App {
    pub(crate) fn start(
        options: ServerOptions,
        maps: Maps,
        store: Store,
        folder: Option<Folder>,
    ) -> io::Result<Self> {
        Ok(Self {
            workers: Workers::start(options.threads, options.max_queue)?,
            bodies: Allowance::new(&options),
            upload_turn: Arc::new(Semaphore::new(1)),
            metrics: Metrics::new(),
            options,
            maps: Arc::new(maps),
            store: Arc::new(store),
            folder,
        })
    }
}

impl FromRequest<Arc<App>> for Received {
    type Rejection = Refusal;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self, Refusal> {
        app.bodies.read(request.into_body(), app.options.max_body, app.options.timeout).await
    }
}
