//! A running server, in a scratch folder with a small map.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

use crate::client::{Client, PATIENCE};

/// A 10 m square round the origin.
pub const YARD: &str = "v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3\nf 1 3 4\n";
/// It costs 8 on the bare yard.
pub const QUERY: &str = r#"{"from": [-4, 0, 0], "to": [4, 0, 0]}"#;
/// It makes the [`QUERY`] cost 12: two legs of 5 m, and 2 m along its side.
pub const CART: &str =
    r#"{"put_obstacle": {"id": "cart", "box": {"center": [0, 0.5, 0], "size": [2, 1, 8]}}}"#;

/// Across the way of [`QUERY`], on a [`scene`].
pub const SCREEN: &str = r#"{"put_piece": {"id": "screen", "positions": [0,0,-2, 0,0,2, 0,3,2, 0,0,-2, 0,3,2, 0,3,-2]}}"#;
pub const STATE: &str = "wayfold-state.sqlite";

/// It holds `yard.obj`, and an empty folder `maps`.
pub struct Folder(TempDir);

/// It is killed when dropped.
pub struct Process(pub Child);

pub struct Replica {
    pub process: Process,
    client: Client,
    pub folder: Folder,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("yard.obj", YARD);
        fs::create_dir(folder.path("maps")).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// Arguments are parted by spaces. The port is any free one, unless they name another.
    pub fn serve(self, arguments: &str) -> Replica {
        let (process, line) = self.launch(arguments);
        let address =
            line.trim().strip_prefix("http://").unwrap_or_else(|| panic!("{}", self.log()));
        Replica { process, client: Client::new(address.parse().unwrap()), folder: self }
    }

    #[track_caller]
    pub fn refuses(&self, arguments: &str, message: &str) {
        let (mut process, line) = self.launch(arguments);
        assert_eq!(line, "", "the server started");
        assert_eq!(process.0.wait().unwrap().code(), Some(2));
        assert!(self.log().contains(message), "{}", self.log());
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.path("log")).unwrap()
    }

    fn launch(&self, arguments: &str) -> (Process, String) {
        let port = if arguments.contains("--port") { None } else { Some("--port=0") };
        let mut child = Command::new(env!("CARGO_BIN_EXE_wayfold"))
            .arg("serve")
            .args(arguments.split(' ').chain(port))
            .current_dir(self.0.path())
            .env_remove("WAYFOLD_TOKEN")
            .stdout(Stdio::piped())
            .stderr(File::create(self.path("log")).unwrap())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        (Process(child), line)
    }
}

impl Replica {
    pub fn start(arguments: &str) -> Self {
        Folder::new().serve(arguments)
    }

    /// Stops it with no warning, as a crash would.
    pub fn kill(self) -> Folder {
        self.folder
    }

    #[cfg(unix)]
    pub fn terminate(&self) {
        let signal = format!("kill -TERM {}", self.process.0.id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
    }

    /// The log's whole lines with this message.
    pub fn events(&self, message: &str) -> Vec<Value> {
        let log = self.folder.log();
        let events = log.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
        events.filter(|event| event["message"] == message).collect()
    }

    pub fn has_metric(&self, line: &str) -> bool {
        self.get("/v1/metrics").ok().text().lines().any(|it| it == line)
    }
}

impl Deref for Replica {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The yard with a post in it, which makes it a scene.
pub fn scene(x: f64) -> String {
    format!("{YARD}o Post\nv {x} 0 4\nv {x} 0 4.5\nv {x} 3 4.5\nv {x} 3 4\nf 5 6 7 8\n")
}

/// The cost of the [`QUERY`].
#[track_caller]
pub fn cost(client: &Client) -> f64 {
    client.post("path", QUERY).ok().json()["cost"].as_f64().unwrap()
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}
