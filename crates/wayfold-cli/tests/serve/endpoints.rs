//! What the endpoints add to the JSON requests: listings, batches, pictures, errors and metrics.

use std::thread;

use serde_json::json;

use crate::replica::{CART, QUERY, Replica, cost, wait_until};

#[test]
fn a_map_gets_an_index_by_itself_and_keeps_its_edits() {
    let [late, never] = ["yard.obj", "yard.obj --no-index"].map(Replica::start);
    let digests = [&late, &never].map(|server| server.post("edit", CART).ok().digest());
    let summary = |server: &Replica| server.get("/v1/maps").ok().json()["maps"][0].take();
    wait_until("the index is there", || summary(&late)["indexed"] == true);
    assert!(summary(&never)["indexed"] == false && summary(&late)["digest"] == digests[1]);
    assert_eq!(late.post("path", QUERY).ok().text(), never.post("path", QUERY).ok().text());
}

#[test]
fn maps_are_listed_and_described_by_their_file_stems() {
    let server = Replica::start("yard.obj sample --index");
    let digest = server.post("edit", CART).ok().digest();
    let maps = server.get("/v1/maps").ok().json()["maps"].take();
    assert_eq!((&maps[0]["name"], &maps[1]["name"]), (&json!("sample"), &json!("yard")));
    assert_eq!((&maps[1]["kind"], &maps[1]["indexed"]), (&json!("navmesh"), &json!(true)));
    assert!(maps[1]["digest"] == digest && maps[1]["map_digest"] != digest);
    assert_eq!(server.get("/v1/maps/yard").ok().json()["obstacles"][0]["id"], "cart");
    assert_eq!(server.get("/v1/health").ok().json()["status"], "ok");

    let document = server.get("/v1/openapi.json").ok().json();
    let keys = |it: &serde_json::Value| Vec::from_iter(it.as_object().unwrap().keys().cloned());
    assert_eq!(
        keys(&document["components"]["schemas"]["MapSummary"]["properties"]),
        keys(&maps[0])
    );
    server.folder.refuses("yard.obj ./yard.obj", "two maps are called \"yard\"");
}

#[test]
fn every_error_is_json_with_a_code() {
    let server = Replica::start("yard.obj");
    server.get("/v2/maps").refused(404, "unknown_endpoint");
    server.get("/v1/maps/moon").refused(404, "unknown_map");
    server.get("/v1/maps/%ff").refused(400, "invalid_request");
    let wrong_method = server.get("/v1/maps/yard/path").refused(405, "method_not_allowed");
    assert_eq!(wrong_method.header("allow"), "POST");
    server.post("path", "{").refused(400, "invalid_json");
    server.post("path", "").refused(400, "invalid_query");
    server.post("path", CART).refused(400, "invalid_query");
    server.post("path?digest=0", QUERY).refused(400, "invalid_request");
    server.post("edit", r#"{"remove_obstacle": "cart"}"#).refused(400, "invalid_edit");
    server.post("edit", QUERY).refused(400, "invalid_request");
    server.post("crowd", CART).refused(400, "invalid_request");
    server.post("batch", &format!("[{QUERY}]")).refused(400, "invalid_request");
    server.with("Wayfold-Digest", "soon").post("path", QUERY).refused(400, "invalid_request");
    assert_eq!(cost(&server), 8.0);
}

#[test]
fn a_batch_as_windows_saves_it_is_answered_line_by_line() {
    let server = Replica::start("yard.obj");
    let lines = format!("\u{feff}{QUERY}\r\n\r\n{CART}\r\noops\r\n{QUERY}");
    let answers = server.post("batch", &lines).ok().json_lines();
    let statuses = Vec::from_iter(answers.iter().map(|it| it["status"].as_str().unwrap()));
    assert_eq!(statuses, ["complete", "ok", "invalid", "complete"]);
    assert!(answers[0]["cost"] == 8.0 && answers[3]["cost"] == 12.0);
    assert_eq!(cost(&server), 12.0);
}

#[test]
fn no_one_sees_a_batch_half_done_and_no_edit_is_lost() {
    let server = Replica::start("yard.obj --threads 4");
    server.post("edit", CART).ok();
    let lift =
        format!("{{\"remove_obstacle\": \"cart\"}}\n{}{CART}", format!("{QUERY}\n").repeat(20));
    let post = |number: usize| {
        let shape = json!({"center": [-4.5, 0.5, 4.5], "size": [0.2, 1, 0.2]});
        json!({"put_obstacle": {"id": number.to_string(), "box": shape}}).to_string()
    };
    thread::scope(|scope| {
        scope.spawn(|| (0..40).for_each(|_| drop(server.post("batch", &lift).ok())));
        scope.spawn(|| (0..40).for_each(|it| drop(server.post("edit", &post(it)).ok())));
        (0..100).for_each(|_| assert_eq!(cost(&server), 12.0));
    });
    let world = server.get("/v1/maps/yard/world").ok().json();
    assert_eq!(world["obstacles"].as_array().unwrap().len(), 41);
}

#[test]
fn a_crowd_outlasts_requests_that_fail() {
    let server = Replica::start("yard.obj");
    let orc = r#"{"put_agent": {"id": "orc", "position": [-4, 0, 0], "goal": [4, 0, 0]}}"#;
    server.post("batch", orc).ok();
    server.post("crowd", r#"{"remove_agent": "elf"}"#).refused(400, "invalid_query");
    server
        .with("Wayfold-Digest", &"0".repeat(16))
        .post("crowd", orc)
        .refused(409, "digest_mismatch");
    server.post("edit", CART).ok();
    let agents = server.post("crowd", r#"{"step": 30}"#).ok().json()["agents"].take();
    assert_eq!(agents[0]["state"], "arrived", "{agents}");
}

#[test]
fn pictures_show_the_world_and_the_route_and_keep_text_as_text() {
    let server = Replica::start("yard.obj");
    let png = server.get("/v1/maps/yard/picture?size=400&colour_by=areas").ok();
    assert!(png.header("content-type") == "image/png" && png.body.starts_with(b"\x89PNG"));
    let bare = server.get("/v1/maps/yard/picture?format=svg").ok();
    server.post("edit", &CART.replace("cart", "<b>")).ok();
    let world = server.get("/v1/maps/yard/picture?format=svg").ok();
    let route = server.post("picture?format=svg", QUERY).ok();
    assert_eq!(route.header("content-type"), "image/svg+xml");
    assert!(bare.body != world.body && world.body != route.body && !world.text().contains("<b>"));
    let field = server.post("distance_picture?format=svg", r#"{"goals": [[1, 0, 1]]}"#).ok();
    assert!(field.body != world.body && field.text().contains("nearest of 1 goal"));
    server.post("distance_picture", r#"{"goals": [[999, 0, 1]]}"#).refused(400, "invalid_request");
    server.get("/v1/maps/yard/picture?size=99999").refused(400, "invalid_request");
    server.get("/v1/maps/yard/picture?sise=400").refused(400, "invalid_request");
}

#[test]
fn requests_are_counted_and_logged() {
    let server = Replica::start("yard.obj --log-requests");
    server.post("path", QUERY).ok();
    server.get("/v1/maps/moon").refused(404, "unknown_map");
    assert_eq!(server.events("answered")[0]["path"], "/v1/maps/yard/path");
    assert_eq!(server.events("refused")[0]["code"], "unknown_map");
    for line in [
        r#"wayfold_requests_total{endpoint="/v1/maps/{name}/path",status="200"} 1"#,
        r#"wayfold_request_seconds_count{endpoint="/v1/maps/{name}"} 1"#,
        r#"wayfold_refusals_total{code="unknown_map"} 1"#,
        "wayfold_maps 1",
    ] {
        assert!(server.has_metric(line), "{line}");
    }
}

#[test]
fn a_client_that_half_closes_gets_its_answer() {
    let server = Replica::start("yard.obj");
    server.post_and_half_close("edit", CART).ok();
    for endpoint in ["path", "batch"].repeat(10) {
        assert_eq!(server.post_and_half_close(endpoint, QUERY).ok().json()["cost"], 12.0);
    }
}

#[test]
fn a_client_that_does_not_accept_an_answers_own_type_gets_it_under_a_plain_one() {
    let server = Replica::start("yard.obj");
    let kinds = |accept: &str| {
        let client = server.with("Accept", accept);
        let answers = [
            client.post("batch", QUERY),
            client.post("picture?size=256", QUERY),
            client.get("/v1/metrics"),
        ];
        answers.map(|it| it.ok().header("content-type").split(';').next().unwrap().to_owned())
    };
    let own = ["application/x-ndjson", "image/png", "application/openmetrics-text"];
    assert_eq!(kinds("*/*"), own);
    assert_eq!(kinds("application/x-ndjson, image/*, application/openmetrics-text;q=0.5"), own);
    assert_eq!(kinds("application/json"), ["text/plain", "application/octet-stream", "text/plain"]);
}
