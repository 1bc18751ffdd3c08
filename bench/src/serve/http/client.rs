//! One kept-alive connection. It does as little as it can, since it shares the server's cores.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

pub struct Client {
    stream: BufReader<TcpStream>,
    /// The body of the last response.
    pub body: Vec<u8>,
}

impl Client {
    pub fn connect(address: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(address)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(Duration::from_secs(60)))?;
        Ok(Self { stream: BufReader::new(stream), body: Vec::new() })
    }

    /// Sends what [`post`] has made, and gives the status.
    pub fn send(&mut self, request: &str) -> Result<u16> {
        self.stream.get_mut().write_all(request.as_bytes())?;
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            ensure!(self.stream.read_line(&mut head)? > 0, "the server closed the connection");
        }
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        self.body.resize(length.context("the response has no length")?.parse()?, 0);
        self.stream.read_exact(&mut self.body)?;
        Ok(head.split(' ').nth(1).context("the response has no status")?.parse()?)
    }
}

pub fn post(route: &str, body: &str) -> String {
    let length = body.len();
    format!(
        "POST /v1/maps/map/{route} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{body}"
    )
}
