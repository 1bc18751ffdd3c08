//! Stopping, and what a client finds afterwards.

use serde_json::json;

use crate::replica::{CART, QUERY, Replica, STATE, YARD, cost};

#[test]
fn after_a_restart_that_keeps_nothing_a_digest_is_refused_until_one_request_puts_the_world_back() {
    let server = Replica::start("yard.obj --no-state");
    server.post("edit", CART).ok();
    server.post("edit", r#"{"put_link": {"id": "hop", "from": [4,0,4], "to": [4,0,-4]}}"#).ok();
    let world = server.get("/v1/maps/yard/world").ok().json();
    let digest = world["digest"].as_str().unwrap();

    let server = server.kill().serve("yard.obj --no-state");
    assert!(!server.folder.path(STATE).exists());
    let client = server.with("Wayfold-Digest", digest);
    for endpoint in ["path", "raycast", "slide", "reachable", "batch", "picture"] {
        client.post(endpoint, QUERY).refused(409, "digest_mismatch");
    }
    client.post("edit", CART).refused(409, "digest_mismatch");
    let query = json!({"from": [-4, 0, 0], "to": [4, 0, 0], "digest": digest}).to_string();
    for endpoint in ["path", "picture"] {
        server.post(endpoint, &query).refused(409, "digest_mismatch");
    }
    assert_eq!(server.post("batch", &query).ok().json()["reason"]["code"], "digest_mismatch");

    server.post("edit", &CART.replace("cart", "stray")).ok();
    let (cart, hop) = (&world["obstacles"][0], &world["links"][0]);
    let all = json!({"edits": [{"reset": true}, {"put_link": hop}, {"put_obstacle": cart}]});
    assert_eq!(server.post("edit", &all.to_string()).ok().digest(), digest);
    assert_eq!(cost(&client), 12.0);
}

#[test]
fn a_replica_with_another_map_says_so() {
    let server = Replica::start("yard.obj");
    let map = server.post("edit", CART).ok().header("wayfold-map-digest").to_owned();
    assert_eq!(cost(&server.with("Wayfold-Map-Digest", &map)), 12.0);
    let folder = server.kill();
    folder.write("yard.obj", YARD.replace('5', "6"));
    let server = folder.serve("yard.obj");
    server.with("Wayfold-Map-Digest", &map).post("edit", CART).refused(409, "map_mismatch");
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_what_is_in_flight() {
    let mut server = Replica::start("yard.obj");
    let mut idle = server.open("GET", "/v1/health");
    idle.read().ok();
    let client = server.with("Content-Length", &QUERY.len().to_string());
    let mut flight = client.with("Expect", "100-continue").open("POST", "/v1/maps/yard/path");
    assert_eq!(flight.read().status, 100);

    server.terminate();
    crate::replica::wait_until("it is stopping", || !server.events("stopping").is_empty());
    flight.write(QUERY);
    assert_eq!(flight.read().ok().json()["cost"], 8.0);
    assert!(server.process.0.wait().unwrap().success());
    assert_eq!(server.events("stopped").len(), 1);
}
