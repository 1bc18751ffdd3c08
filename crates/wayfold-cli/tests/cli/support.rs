//! A scratch folder with a small map in it, and a way to run the binary there.

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// A 10 m square round the origin, and a 2 m strip that is 0.125 m to its side and 0.625 m higher.
pub const YARD: &str = "\
v -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5
v 5.125 0.625 -5\nv 5.125 0.625 5\nv 7.125 0.625 5\nv 7.125 0.625 -5
f 1 2 3\nf 1 3 4\nf 5 6 7\nf 5 7 8
";

/// A query on the yard that costs 5.
pub const QUERY: &str = r#"{"from": [0, 0, 0], "to": [3, 0, 4]}"#;

/// Two rooms of 3 by 5 cells, with a door one cell wide in the middle of the wall between them.
pub const ROOMS: &str =
    "type octile\nheight 5\nwidth 7\nmap\n...@...\n...@...\n.......\n...@...\n...@...\n";

/// A one-way ring, with a spur into it and a spur out of it.
pub const PLANT: &str = "\
from,to,cost\n1.1,1.10,2\n1.10,\"1,2,3\",3\n\"1,2,3\",1.1,4\ngate,1.1,1\n1.10,pit,0\n";

pub struct Folder(TempDir);

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    /// A folder that holds `yard.obj`, `rooms.map` and `plant.csv`.
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("yard.obj", YARD);
        folder.write("rooms.map", ROOMS);
        folder.write("plant.csv", PLANT);
        folder
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// The binary with these arguments, which are parted by spaces, and all streams piped.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wayfold"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        let output = self.command(arguments).output().unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Checks that the input is refused, with `message` and no result.
    #[track_caller]
    pub fn refuses(&self, arguments: &str, message: &str) {
        let run = self.run(arguments).exits(2);
        assert_has(&run.stderr, message);
        assert_eq!(run.stdout, "");
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}", self.stderr);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}
