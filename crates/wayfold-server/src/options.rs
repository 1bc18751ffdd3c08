//! Where the server listens, who may call it, and its limits.

use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

const SHORTEST_TOKEN: usize = 16;
const STATE_FILE: &str = "wayfold-state.sqlite";

/// Settings for a [`Server`](crate::Server). It is not `Debug`, so that no log shows the token.
#[derive(Clone)]
#[non_exhaustive]
pub struct ServerOptions {
    /// Any but a loopback address needs a [`token`](Self::token). Port 0 is any free port.
    pub address: SocketAddr,
    /// The bearer token that every request but the health check must carry.
    pub token: Option<String>,
    /// Where uploads are kept. Its `.wayfold` files are served. Without it, uploads are refused.
    pub folder: Option<PathBuf>,
    /// Whether instances, edits and agents outlast the process. They do by default.
    pub keeps_state: bool,
    /// The file that keeps them. The default is `wayfold-state.sqlite`, in the folder or else in the
    /// working directory.
    pub state: Option<PathBuf>,
    /// The maps for which all that has been kept is dropped at the start.
    pub forget: Vec<String>,
    /// The most instances of one map.
    pub max_instances: usize,
    /// How many threads search at once.
    pub threads: usize,
    /// The most requests that wait for one of those threads.
    pub max_queue: usize,
    /// The most open connections.
    pub max_connections: usize,
    /// The most bytes in a body that is not a map.
    pub max_body: usize,
    /// The most bytes in an uploaded map.
    pub max_upload: usize,
    /// The most requests in a batch.
    pub max_batch: usize,
    /// The greatest [`budget`](wayfold::Filter::budget) of a question, and that of one with none.
    pub max_budget: u64,
    /// How long a batch may work. Its remaining requests are then skipped.
    pub max_batch_time: Duration,
    /// How long a client may take over its headers, over its body, or to read on.
    pub timeout: Duration,
    /// Whether to log every request, and not only those that are refused.
    pub log_requests: bool,
    /// Whether a map with no index gets one that suits it: an upload before it is saved, and any
    /// other while it is being served. It does by default.
    pub index: bool,
}

impl Default for ServerOptions {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, 8080).into(),
            token: None,
            folder: None,
            keeps_state: true,
            state: None,
            forget: Vec::new(),
            max_instances: 100_000,
            threads: thread::available_parallelism().map_or(1, NonZero::get),
            max_queue: 512,
            // With those being turned away, this fits the usual limit of 1,024 open files.
            max_connections: 900,
            max_body: 4_000_000,
            max_upload: 256_000_000,
            max_batch: 10_000,
            max_budget: 5_000_000,
            max_batch_time: Duration::from_secs(10),
            timeout: Duration::from_secs(30),
            log_requests: false,
            index: true,
        }
    }
}

impl ServerOptions {
    pub(crate) fn state_path(&self) -> Option<PathBuf> {
        let usual = || self.folder.clone().unwrap_or_default().join(STATE_FILE);
        self.keeps_state.then(|| self.state.clone().unwrap_or_else(usual))
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        let is_sound = |token: &str| {
            token.len() >= SHORTEST_TOKEN && token.bytes().all(|byte| byte.is_ascii_graphic())
        };
        match &self.token {
            None if !self.address.ip().is_loopback() => {
                return Err(format!(
                    "other machines can reach {}, so it needs a token; put one in WAYFOLD_TOKEN, \
                     or in a file named by --token-file",
                    self.address.ip()
                ));
            }
            Some(token) if !is_sound(token) => {
                return Err(format!(
                    "the token must be {SHORTEST_TOKEN} or more ASCII characters, with no spaces; \
                     `openssl rand -hex 32` makes one"
                ));
            }
            _ => {}
        }
        let milliseconds = |time: Duration| time.as_nanos().div_ceil(1_000_000) as u64;
        let ranges = [
            ("threads", self.threads as u64, 1, 1024),
            ("requests in the queue", self.max_queue as u64, 0, 1_000_000),
            ("connections", self.max_connections as u64, 1, 1_000_000),
            ("instances", self.max_instances as u64, 0, 10_000_000),
            ("bytes in a body", self.max_body as u64, 1, 1_000_000_000),
            ("bytes in an upload", self.max_upload as u64, 1, wayfold_formats::MAX_FILE_BYTES),
            ("requests in a batch", self.max_batch as u64, 1, 1_000_000),
            ("search steps", self.max_budget, 1, u64::MAX),
            ("milliseconds for a batch", milliseconds(self.max_batch_time), 1, 3_600_000),
            ("milliseconds for a client", milliseconds(self.timeout), 1, 3_600_000),
        ];
        match ranges.into_iter().find(|(_, value, least, most)| !(least..=most).contains(&value)) {
            Some((what, value, least, most)) => {
                Err(format!("the limit on {what} is {value}, but must be from {least} to {most}"))
            }
            None => Ok(()),
        }
    }
}
