//! Each limit refuses, and leaves the server serving.

use serde_json::json;

use crate::replica::{CART, Folder, QUERY, Replica, cost, wait_until};

const PATH: &str = "/v1/maps/yard/path";

#[test]
fn a_large_body_is_refused_before_it_has_all_come() {
    let server = Replica::start("yard.obj --max-body 1kB --max-upload 2kB --folder maps");
    server.with("Content-Length", "1001").open("POST", PATH).read().refused(413, "too_large");
    let mut upload = server.with("Content-Length", "2001").open("PUT", "/v1/maps/yard");
    upload.read().refused(413, "too_large");
    let mut chunked = server.with("Transfer-Encoding", "chunked").open("POST", PATH);
    chunked.write(format!("200\r\n{}\r\n", " ".repeat(0x200)).repeat(2));
    chunked.read().refused(413, "too_large");
    server.post("path", &format!("{QUERY:1000}")).ok();
}

#[test]
fn a_long_batch_is_refused_whole() {
    let server = Replica::start("yard.obj --max-batch 2");
    server.post("batch", &[CART; 3].join("\n")).refused(413, "too_large");
    assert_eq!(cost(&server), 8.0);
    server.post("batch", &[CART; 2].join("\n")).ok();
}

#[test]
fn a_slow_batch_skips_the_rest() {
    let server = Replica::start("yard.obj --max-batch-time 0.000000001");
    let answers = server.post("batch", &[QUERY, CART, QUERY].join("\n")).ok().json_lines();
    let codes = Vec::from_iter(answers.iter().map(|it| it["reason"]["code"].as_str()));
    assert_eq!(codes, [None, Some("skipped"), Some("skipped")]);
    assert_eq!(cost(&server), 8.0);
}

#[test]
fn no_search_gets_more_than_the_greatest_budget() {
    let server = field("--max-budget 100");
    for (budget, granted) in [(None, 100), (Some(1_000_000), 100), (Some(7), 7)] {
        let mut query = long_search();
        query["budget"] = json!(budget);
        for endpoint in ["path", "batch"] {
            let answer = server.post(endpoint, &query.to_string()).ok().json();
            assert_eq!(answer["reason"]["budget"], granted, "{answer}");
        }
    }
}

#[test]
fn a_crowd_takes_no_agent_past_its_limit() {
    let server = Replica::start("yard.obj --max-batch-time 600");
    let put =
        |id: usize| json!({"put_agent": {"id": id.to_string(), "position": [0, 0, 0]}}).to_string();
    server.post("batch", &Vec::from_iter((0..10_000).map(put)).join("\n")).ok();
    server.post("crowd", &put(10_000)).refused(413, "too_large");
    server.post("crowd", &put(0)).ok();
}

#[test]
fn a_full_queue_refuses_at_once_and_health_still_answers() {
    let server = field("--threads 1 --max-queue 0 --max-batch-time 600");
    let batch = format!("{}\n", long_search()).repeat(10_000);
    let client = server.with("Content-Length", &batch.len().to_string());
    let mut waiting = client.open("POST", "/v1/maps/yard/batch");
    waiting.write(batch);
    wait_until("the batch has the thread", || server.has_metric("wayfold_admitted 1"));
    assert_eq!(server.post("path", QUERY).refused(503, "busy").header("retry-after"), "1");
    server.get("/v1/health").ok();
}

#[test]
fn a_connection_past_the_limit_is_told_so() {
    let server = Replica::start("yard.obj --max-connections 1 --timeout 600");
    let mut first = server.open("GET", "/v1/health");
    first.read().ok();
    server.get("/v1/health").refused(503, "busy");
    drop(first);
    wait_until("there is room again", || server.get("/v1/health").status == 200);
}

#[test]
fn a_body_that_never_comes_is_given_up_on() {
    let server = Replica::start("yard.obj --timeout 2");
    server.with("Content-Length", "9").open("POST", PATH).read().refused(408, "timeout");
}

/// A server whose yard is a large open grid.
pub fn field(flags: &str) -> Replica {
    let folder = Folder::new();
    folder.write("yard.json", json!(vec![vec![0; 500]; 500]).to_string());
    folder.serve(&format!("yard.json {flags}"))
}

/// It expands every cell of the [`field`].
pub fn long_search() -> serde_json::Value {
    json!({"from": [0.5, 0, 0.5], "to": [499.5, 0, 499.5], "algorithm": "dijkstra"})
}
