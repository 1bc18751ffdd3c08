//! Wayfold over HTTP. Requests and answers are those of [`wayfold_api`]; this crate adds the endpoints,
//! the guards and the limits.
//!
//! ```no_run
//! use wayfold::{Cells, Map};
//! use wayfold_server::{Server, ServerOptions};
//!
//! let mut server = Server::new(ServerOptions::default())?;
//! server.add_map("yard", Map::from_cells(&Cells::new(9, vec![false; 81]))?)?;
//! server.run(|address| println!("POST http://{address}/v1/maps/yard/path"))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A request passes `listen`, `observe` and `guard` to one of the `endpoints`. That reads its `body`,
// and has the `workers`, who take `turns`, answer from a snapshot of a `slot` of one of the `maps`.
// The `keeper` puts what changes into the `store`.
mod app;
mod body;
mod client;
mod endpoints;
mod folder;
mod guard;
mod indexer;
mod keeper;
mod listen;
mod maps;
mod media_type;
mod metrics;
mod names;
mod observe;
mod options;
mod refusal;
mod slot;
mod store;
mod takeover;
mod turns;
mod workers;

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

pub use options::ServerOptions;
use wayfold::Map;

use crate::app::App;
use crate::folder::Folder;
use crate::store::Store;

/// A server that has yet to listen.
pub struct Server {
    options: ServerOptions,
    maps: BTreeMap<String, Map>,
    folder: Option<Folder>,
}

impl Server {
    /// Checks the options, so that a mistake shows before any map is loaded.
    ///
    /// # Errors
    /// If the address is not loopback and there is no token, the token is weak, a limit is out of
    /// range, or the folder does not exist.
    pub fn new(options: ServerOptions) -> io::Result<Self> {
        options.check().map_err(io::Error::other)?;
        let folder = options.folder.as_deref().map(Folder::open).transpose()?;
        Ok(Self { options, maps: BTreeMap::new(), folder })
    }

    /// Serves `map` under `/v1/maps/{name}`, unless the folder has an upload of that name.
    ///
    /// # Errors
    /// If another map has that name.
    pub fn add_map(&mut self, name: &str, map: Map) -> io::Result<()> {
        if self.maps.contains_key(name) {
            return Err(io::Error::other(format!("two maps are called {name:?}; rename one")));
        }
        self.maps.insert(name.to_owned(), map);
        Ok(())
    }

    /// Loads the folder's maps and the worlds that were kept, listens, and calls `ready` with the address. On SIGTERM or Ctrl-C it
    /// finishes the requests in flight, and returns. It logs through `tracing`: to standard error, as
    /// JSON, unless the program has a subscriber already.
    ///
    /// # Errors
    /// If a map in the folder is damaged, the state file cannot be used or does not fit its maps, or
    /// the address cannot be had.
    ///
    /// # Panics
    /// If it is called from an async task. It has a runtime of its own, so give it a thread.
    pub fn run(self, ready: impl FnOnce(SocketAddr)) -> io::Result<()> {
        let Self { options, mut maps, folder } = self;
        observe::log_to_standard_error();
        // Skipping a damaged upload could bring back the older map that it replaced.
        for (name, map) in folder.as_ref().map_or(Ok(Vec::new()), Folder::load)? {
            if maps.insert(name.clone(), map).is_some() {
                tracing::warn!(map = name, "the folder's map is served in place of the one given");
            }
        }
        let store =
            options.state_path().map(|path| Store::open(&path)).transpose()?.unwrap_or_default();
        let maps = keeper::restore(&store, maps, &options.forget)?;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(options.threads.div_ceil(2))
            .enable_all()
            .build()?;
        let app = Arc::new(App::start(options, maps, store, folder)?);
        if app.options.index {
            runtime.spawn(indexer::keep_indexed(Arc::clone(&app.maps)));
        }
        let rounds = runtime.spawn(keeper::keep_up(Arc::clone(&app.maps), Arc::clone(&app.store)));
        let outcome = runtime.block_on(listen::serve(Arc::clone(&app), ready));
        rounds.abort();
        let finished = runtime.block_on(keeper::finish(&app.maps, &app.store));
        runtime.shutdown_background();
        outcome.and(finished.map_err(io::Error::from))
    }
}
