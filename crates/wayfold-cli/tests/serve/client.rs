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
    /// The path of the world that it posts to.
    pub world: String,
}

pub struct Connection(BufReader<TcpStream>);

pub struct Response {
    pub status: u16,
    head: String,
    pub body: Vec<u8>,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        let headers = vec![("Host".to_owned(), address.to_string())];
        Self { address, headers, world: "/v1/maps/yard".to_owned() }
    }

    /// This client, with one header added or replaced.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.retain(|(other, _)| other != name);
        client.headers.push((name.to_owned(), value.to_owned()));
        client
    }

    /// This client, for one of the yard's instances.
    pub fn instance(&self, name: &str) -> Self {
        Self { world: format!("/v1/maps/yard/instances/{name}"), ..self.clone() }
    }

    /// Makes an instance of the yard with these first edits, and gives a client for it.
    #[track_caller]
    pub fn make(&self, name: &str, edits: &str) -> Self {
        let client = self.instance(name);
        let made = client.send("PUT", &client.world, edits);
        assert_eq!(made.status, 201, "{}", made.text());
        client
    }

    /// The obstacles, links and pieces of its world.
    #[track_caller]
    pub fn contents(&self) -> Value {
        self.get(&format!("{}/world", self.world)).ok().json()
    }

    pub fn get(&self, path: &str) -> Response {
        self.send("GET", path, "")
    }

    /// Posts to one of its world's endpoints.
    pub fn post(&self, endpoint: &str, body: &str) -> Response {
        self.send("POST", &format!("{}/{endpoint}", self.world), body)
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Response {
        let length = body.as_ref().len().to_string();
        let mut connection = self.with("Content-Length", &length).open(method, path);
        connection.write(body);
        connection.read()
    }

    /// The status of the answer, unless the server dies first.
    pub fn try_send(&self, method: &str, path: &str, body: &str) -> Option<u16> {
        let (mut stream, mut head) = (TcpStream::connect(self.address).ok()?, [0; 12]);
        let headers = format!("Host: {}\r\nContent-Length: {}", self.address, body.len());
        stream
            .write_all(format!("{method} {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}").as_bytes())
            .ok()?;
        stream.read_exact(&mut head).ok()?;
        str::from_utf8(&head[9..]).ok()?.parse().ok()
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
        let mut connection = client.open("POST", &format!("{}/{endpoint}", self.world));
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
