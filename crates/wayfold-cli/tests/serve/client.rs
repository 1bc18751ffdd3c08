//! A plain HTTP client. Unlike a library's, it sends paths and headers just as they are given.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;

/// Only a test that has failed waits this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

#[derive(Clone)]
pub struct Client {
    pub address: SocketAddr,
    headers: Vec<(String, String)>,
}

pub struct Connection(BufReader<TcpStream>);

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, headers: vec![("Host".to_owned(), address.to_string())] }
    }

    /// This client, with one header added or replaced.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.retain(|(other, _)| other != name);
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, "")
    }

    /// Posts to one of the yard's endpoints.
    pub fn post(&self, endpoint: &str, body: &str) -> Response {
        self.send("POST", &format!("/v1/maps/yard/{endpoint}"), body)
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Response {
        let length = body.as_ref().len().to_string();
        let mut connection = self.with("Content-Length", &length).open(method, path);
        connection.write(body);
        connection.read()
    }

    /// Posts to the yard and shuts its own side before it reads, as `nc -N` does.
    pub fn post_and_half_close(&self, endpoint: &str, body: &str) -> Response {
        let mut connection = self.begin(endpoint, body);
        connection.half_close();
        connection.read()
    }

    /// Posts to the yard, and leaves the answer unread.
    pub fn begin(&self, endpoint: &str, body: &str) -> Connection {
        let client = self.with("Content-Length", &body.len().to_string());
        let mut connection = client.open("POST", &format!("/v1/maps/yard/{endpoint}"));
        connection.write(body);
        connection
    }

    /// Sends the headers alone.
    pub fn open(&self, method: &str, path: &str) -> Connection {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let headers = self.headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
        let mut connection = Connection(BufReader::new(stream));
        connection.write(format!("{method} {path} HTTP/1.1\r\n{}\r\n", String::from_iter(headers)));
        connection
    }
}

impl Connection {
    pub fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.get_mut().write_all(bytes.as_ref()).unwrap();
    }

    pub fn half_close(&mut self) {
        self.0.get_ref().shutdown(Shutdown::Write).unwrap();
    }

    /// Waits for bytes, and leaves them to be read.
    pub fn peek(&mut self) -> &[u8] {
        self.0.fill_buf().unwrap()
    }

    pub fn read(&mut self) -> Response {
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") {
            assert_ne!(self.0.read_line(&mut head).unwrap(), 0, "the connection was closed");
        }
        let mut response = Response { status: head[9..12].parse().unwrap(), head, body: vec![] };
        response.body.resize(response.header("content-length").parse().unwrap_or(0), 0);
        self.0.read_exact(&mut response.body).unwrap();
        response
    }
}

impl Response {
    /// Empty if there is none.
    pub fn header(&self, wanted: &str) -> &str {
        let mut headers = self.head.lines().filter_map(|line| line.split_once(": "));
        headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).unwrap_or_default().1
    }

    pub fn digest(&self) -> String {
        self.header("wayfold-digest").to_owned()
    }

    pub fn text(&self) -> &str {
        str::from_utf8(&self.body).unwrap()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn ok(self) -> Self {
        assert_eq!(self.status, 200, "{}", self.text());
        self
    }

    #[track_caller]
    pub fn refused(self, status: u16, code: &str) -> Self {
        assert_eq!(self.header("content-type"), "application/json", "{}", self.head);
        let json = self.json();
        assert_eq!((self.status, json["reason"]["code"].as_str()), (status, Some(code)), "{json}");
        assert!(json["status"] == "invalid" && json["reason"]["message"].is_string(), "{json}");
        self
    }
}
