//! Long work does not hold up other requests, and stops when its client has gone.

use serde_json::json;

use crate::client::Connection;
use crate::limits::{field, long_search};
use crate::replica::{Replica, wait_until};

const STEP: &str = r#"{"from": [0.5, 0, 0.5], "to": [1.5, 0, 0.5]}"#;
const POST: &str =
    r#"{"put_obstacle": {"id": "post", "box": {"center": [9, 0.5, 400], "size": [1, 1, 1]}}}"#;

fn server() -> Replica {
    field("--threads 1 --max-budget 1000000000000 --max-batch-time 3600")
}

/// A route, a matrix and a batch, each of billions of steps.
fn endless() -> [(&'static str, String); 3] {
    let corners =
        Vec::from_iter((0..10_000).map(|at| [[0.5, 0.0, 0.5], [499.5, 0.0, 499.5]][at % 2]));
    let mut route = long_search();
    route["via"] = json!(corners);
    let matrix = json!({"from": corners, "to": corners[..20]});
    let batch = format!("{}\n", long_search()).repeat(10_000);
    [("path", route.to_string()), ("cost_matrix", matrix.to_string()), ("batch", batch)]
}

/// More of them than the server has seats for.
fn crowd(server: &Replica) -> Vec<Connection> {
    let requests = [endless(), endless()].concat();
    let waiting =
        Vec::from_iter(requests.iter().map(|(endpoint, body)| server.begin(endpoint, body)));
    wait_until("all are admitted", || server.has_metric("wayfold_admitted 6"));
    waiting
}

fn wait_until_idle(server: &Replica) {
    wait_until("the work has stopped", || server.has_metric("wayfold_admitted 0"));
}

#[test]
fn quick_requests_pass_long_ones_which_stop_when_their_clients_go() {
    let server = server();
    let waiting = crowd(&server);
    server.post("edit", POST).ok();
    for endpoint in ["path", "batch"] {
        assert_eq!(server.post(endpoint, STEP).ok().json()["cost"], 1.0);
    }
    assert!(server.has_metric("wayfold_admitted 6"));
    drop(waiting);
    wait_until_idle(&server);
}

#[test]
fn long_requests_that_wait_for_a_seat_get_their_whole_answers() {
    let server = server();
    let (route, batch) =
        (long_search().to_string(), format!("{STEP}\n{}\n", long_search()).repeat(3));
    let requests = [("path", &route), ("batch", &batch)];
    let alone = requests.map(|(endpoint, body)| server.post(endpoint, body).ok().body);
    let waiting = Vec::from_iter(
        requests.repeat(5).into_iter().map(|(endpoint, body)| server.begin(endpoint, body)),
    );
    for (mut connection, expected) in waiting.into_iter().zip(alone.iter().cycle()) {
        assert_eq!(&connection.read().ok().body, expected);
    }
}

#[test]
fn a_client_that_shuts_its_side_is_waited_for_until_it_leaves() {
    let server = server();
    let waiting = crowd(&server);
    let mut batch = server.begin("batch", &format!("{}\n", long_search()).repeat(20));
    let mut leaving = server.begin("path", &endless()[0].1);
    for connection in [&mut batch, &mut leaving] {
        connection.half_close();
        assert!(b"HTTP/1.".starts_with(connection.peek()));
    }
    drop((waiting, leaving));
    let answers = batch.read().ok().json_lines();
    assert!(answers.len() == 20 && answers.iter().all(|it| it["status"] == "complete"));
    wait_until_idle(&server);
}

#[test]
fn the_edits_of_a_client_that_has_gone_are_still_made() {
    let server = server();
    let questions = format!("{}\n", long_search()).repeat(9_999);
    let connection = server.begin("batch", &(questions + POST));
    wait_until("it is admitted", || server.has_metric("wayfold_admitted 1"));
    drop(connection);
    wait_until_idle(&server);
    assert_eq!(server.get("/v1/maps/yard/world").ok().json()["obstacles"][0]["id"], "post");
}
