//! `wayfold serve`: maps over HTTP.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use wayfold_server::{Server, ServerOptions};

use super::Outcome;
use crate::load::{LoadFlags, Radius, RadiusFlag};
use crate::{Result, terminal, values};

const TOKEN_VARIABLE: &str = "WAYFOLD_TOKEN";

const EXAMPLES: &str = r#"Examples:
  wayfold serve sample
  curl localhost:8080/v1/maps/sample/path -d '{"from": [1, 0, 1], "to": [2, 3, 12]}'
  curl -X PUT localhost:8080/v1/maps/sample/instances/party-7
  wayfold serve town.wayfold dungeon.obj --port 9000
  wayfold serve --folder maps --host 0.0.0.0 --token-file token.txt

A map is served at /v1/maps/NAME, where NAME is its file's name without the extension.
/v1/openapi.json describes every endpoint. The address goes to standard output, and the log to standard
error as JSON. SIGTERM or Ctrl-C finishes the requests in flight, then stops."#;

/// Answer queries and edits over HTTP
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_args = loading_needs_a_map)]
pub struct Arguments {
    /// Map files, or `sample` for a built-in two-storey house
    #[arg(value_name = "MAP", required_unless_present = "folder")]
    maps: Vec<PathBuf>,
    /// The port to listen on; 0 is any free one [default: 8080]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The IP address to listen on. Any but loopback needs a token [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    host: Option<IpAddr>,
    /// A file with the bearer token that clients must send [default: $WAYFOLD_TOKEN, or no token]
    #[arg(long, value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// Serve this folder's .wayfold files too, and keep uploaded maps there
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// The file in which instances, edits and agents outlast a restart [default: wayfold-state.sqlite,
    /// in --folder or else in the working directory]
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Keep nothing, so that a restart loses all instances, edits and agents
    #[arg(long, conflicts_with_all = ["state", "forget"])]
    no_state: bool,
    /// Drop all that has been kept for the map of this name, before serving; repeat it for more
    #[arg(long, value_name = "NAME")]
    forget: Vec<String>,
    /// How many threads search [default: one a core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// Log every request, and not only those that are refused
    #[arg(long)]
    log_requests: bool,
    #[command(flatten)]
    limits: LimitFlags,
    #[command(flatten)]
    load: LoadFlags,
    #[command(flatten)]
    radius: RadiusFlag,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
struct LimitFlags {
    /// The largest body of a request or a batch [default: 4MB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_body: Option<usize>,
    /// The largest uploaded map [default: 256MB]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_upload: Option<usize>,
    /// The most requests in a batch [default: 10000]
    #[arg(long, value_name = "N")]
    max_batch: Option<usize>,
    /// The greatest search budget of one question [default: 5000000]
    #[arg(long, value_name = "STEPS")]
    max_budget: Option<u64>,
    /// The most instances of one map [default: 100000]
    #[arg(long, value_name = "N")]
    max_instances: Option<usize>,
    /// The most requests that wait for a thread [default: 512]
    #[arg(long, value_name = "N")]
    max_queue: Option<usize>,
    /// The most open connections [default: 900]
    #[arg(long, value_name = "N")]
    max_connections: Option<usize>,
    /// How long a batch may take before the rest of it is skipped [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    max_batch_time: Option<Duration>,
    /// How long to wait for a slow or idle client [default: 30]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

impl Arguments {
    pub fn run(self) -> Result<Outcome> {
        let mut server = Server::new(self.settings()?)?;
        for path in &self.maps {
            let opened = self.load.open_expecting(path, Radius::Bake(self.radius.radius), true)?;
            server.add_map(&path.file_stem().unwrap_or_default().to_string_lossy(), opened.map)?;
        }
        // A closed standard output is no reason not to serve.
        server.run(|address| _ = terminal::print(format_args!("http://{address}")))?;
        Ok(Outcome::Done)
    }

    fn settings(&self) -> Result<ServerOptions> {
        let (mut it, limits) = (ServerOptions::default(), &self.limits);
        let (host, port) = (it.address.ip(), it.address.port());
        it.address = SocketAddr::new(self.host.unwrap_or(host), self.port.unwrap_or(port));
        it.token = self.token()?;
        it.folder.clone_from(&self.folder);
        it.keeps_state = !self.no_state;
        it.state.clone_from(&self.state);
        it.forget.clone_from(&self.forget);
        it.threads = self.threads.unwrap_or(it.threads);
        it.log_requests = self.log_requests;
        it.index = !self.load.refuses_index();
        it.max_body = limits.max_body.unwrap_or(it.max_body);
        it.max_upload = limits.max_upload.unwrap_or(it.max_upload);
        it.max_batch = limits.max_batch.unwrap_or(it.max_batch);
        it.max_budget = limits.max_budget.unwrap_or(it.max_budget);
        it.max_instances = limits.max_instances.unwrap_or(it.max_instances);
        it.max_queue = limits.max_queue.unwrap_or(it.max_queue);
        it.max_connections = limits.max_connections.unwrap_or(it.max_connections);
        it.max_batch_time = limits.max_batch_time.unwrap_or(it.max_batch_time);
        it.timeout = limits.timeout.unwrap_or(it.timeout);
        Ok(it)
    }

    /// It is never an argument, since other users of the machine can read those.
    fn token(&self) -> Result<Option<String>> {
        let text = match &self.token_file {
            Some(path) => {
                Some(fs::read_to_string(path).map_err(|it| format!("{}: {it}", path.display()))?)
            }
            None => env::var_os(TOKEN_VARIABLE).map(|it| it.to_string_lossy().into_owned()),
        };
        Ok(text.map(|text| text.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

/// The folder's maps and the uploads are not loaded with these flags.
fn loading_needs_a_map(flag: clap::Arg) -> clap::Arg {
    match flag.get_help_heading() {
        None | Some("Limits") => flag,
        Some(_) if flag.get_id() == "no_index" => flag,
        Some(_) => flag.requires("maps"),
    }
}

fn size(text: &str) -> std::result::Result<usize, String> {
    values::bytes(text).map(|bytes| bytes.try_into().unwrap_or(usize::MAX))
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    let seconds = values::number(text)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| "expected seconds, such as 2.5".to_owned())
}
