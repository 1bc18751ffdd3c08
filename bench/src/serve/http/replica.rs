//! The server under test: this program again, so that its memory is its own.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::SocketAddr;
use std::process::{Child, Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result};
use wayfold::Map;
use wayfold_server::{Server, ServerOptions};

pub struct Replica {
    process: Child,
    pub address: SocketAddr,
}

/// The child's part: serves the map on standard input, with the default settings, but keeping nothing.
pub fn serve_standard_input() -> Result<()> {
    let mut settings = ServerOptions::default();
    settings.address.set_port(0);
    settings.keeps_state = false;
    let (mut server, mut bytes) = (Server::new(settings)?, Vec::new());
    io::stdin().read_to_end(&mut bytes)?;
    server.add_map("map", Map::from_bytes(&bytes)?)?;
    drop(bytes);
    Ok(server.run(|address| println!("{address}"))?)
}

impl Replica {
    pub fn start(map: &Map) -> Result<Self> {
        let mut process = Command::new(env::current_exe()?)
            .args(["serve", "--replica"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        process.stdin.take().context("no pipe")?.write_all(&map.to_bytes())?;
        let mut line = String::new();
        BufReader::new(process.stdout.take().context("no pipe")?).read_line(&mut line)?;
        Ok(Self { address: line.trim().parse().context("the server did not start")?, process })
    }

    /// Resident bytes, where Linux tells.
    pub fn memory(&self) -> Option<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let size = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
        Some(size.split_whitespace().next()?.parse::<f64>().ok()? * 1024.0)
    }
}

impl Drop for Replica {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
