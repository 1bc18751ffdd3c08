//! Many worlds of one map.

use serde_json::Value;

use crate::replica::{CART, Folder, QUERY, Replica, SCREEN, YARD, cost, scene, wait_until};

const HOP: &str = r#"{"put_link": {"id": "hop", "from": [4,0,4], "to": [4,0,-4]}}"#;

fn listed(server: &Replica, key: &str) -> Vec<Value> {
    let list = server.get("/v1/maps/yard/instances").ok().json();
    list["instances"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn each_instance_has_its_own_edits_and_agents() {
    let server = Replica::start("yard.obj");
    server.post("edit", HOP).ok();
    let (a, b) = (server.make("a", CART), server.make("b", ""));
    assert_eq!([cost(&server), cost(&a), cost(&b)], [8.0, 12.0, 8.0]);
    assert_eq!(b.contents()["links"], Value::Array(Vec::new()));
    b.post("crowd", r#"{"put_agent": {"id": "guard", "position": [1,0,1]}}"#).ok();
    let agents = |world: &crate::client::Client| {
        world.post("batch", r#"{"step": 1}"#).ok().json()["agents"].as_array().unwrap().len()
    };
    assert_eq!([agents(&server), agents(&a), agents(&b)], [0, 0, 1]);
    assert_eq!(a.get(&a.world).ok().json()["obstacles"][0]["id"], "cart");
    assert!(a.post("picture?size=256", QUERY).ok().body.starts_with(b"\x89PNG"));
    assert_eq!(listed(&server, "name"), ["a", "b"]);
    assert!(server.has_metric("wayfold_instances 2"));

    let stranger = a.with("Wayfold-Digest", &b.post("path", QUERY).digest());
    stranger.send("DELETE", &a.world, "").refused(409, "digest_mismatch");
    a.send("DELETE", &a.world, "").ok();
    a.post("path", QUERY).refused(404, "unknown_instance");
    a.send("DELETE", &a.world, "").refused(404, "unknown_instance");
    assert_eq!(cost(&server.make("a", "")), 8.0);
}

#[test]
fn an_instance_that_is_refused_is_not_made() {
    let server = Replica::start("yard.obj --max-instances 2");
    let put = |name, body| server.send("PUT", &server.instance(name).world, body);
    let a = server.make("a", CART);
    put("a", "").refused(409, "instance_exists");
    assert_eq!(cost(&a), 12.0);
    put("b", r#"{"remove_obstacle": "none"}"#).refused(400, "invalid_edit");
    put("b", QUERY).refused(400, "invalid_request");
    put("two%20words", "").refused(400, "invalid_name");
    server.send("PUT", "/v1/maps/none/instances/b", "").refused(404, "unknown_map");
    server.send("DELETE", "/v1/maps/yard", "").refused(405, "method_not_allowed");
    server.make("c", "{}");
    put("d", "").refused(413, "too_large");
    assert_eq!(listed(&server.kill().serve("yard.obj"), "name"), ["a", "c"]);
}

#[test]
fn instances_share_the_index_and_one_with_pieces_earns_its_own() {
    let folder = Folder::new();
    folder.write("yard.obj", scene(3.0));
    let server = folder.serve("yard.obj");
    let [_, busy, idle] =
        [("a", CART), ("b", SCREEN), ("c", SCREEN)].map(|it| server.make(it.0, it.1));
    wait_until("the bare one has the index", || listed(&server, "indexed") == [true, false, false]);
    wait_until("the busy one has an index", || {
        busy.post("batch", &format!("{QUERY}\n").repeat(100)).ok();
        listed(&server, "indexed") == [true, true, false]
    });
    assert_eq!(cost(&busy), cost(&idle));
    idle.post("edit", r#"{"reset": true}"#).ok();
    wait_until("the idle one has the index again", || listed(&server, "indexed") == [true; 3]);
    assert_eq!(server.events("indexed").len(), 1);
}

#[test]
fn an_upload_moves_every_instance_or_none() {
    let server = Replica::start("yard.obj --folder maps");
    let (a, b) = (server.make("a", CART), server.make("b", HOP));
    let before = listed(&server, "digest");
    let refusal = server.send("PUT", "/v1/maps/yard", YARD.replace('5', "2"));
    let message = refusal.refused(409, "edits_do_not_fit").json()["reason"]["message"].to_string();
    assert!(message.contains(r#"instance \"b\""#) && message.contains("hop"), "{message}");
    assert_eq!(listed(&server, "digest"), before);

    let map = server.send("PUT", "/v1/maps/yard", YARD.replace('5', "6")).ok().json();
    server.make("c", "");
    assert_eq!(listed(&server, "map_digest"), [(); 3].map(|()| map["map_digest"].clone()));
    assert_eq!((cost(&a), &b.contents()["links"][0]["id"]), (12.0, &"hop".into()));
    let moved = listed(&server, "digest");
    let server = server.kill().serve("yard.obj --folder maps");
    assert_eq!(listed(&server, "digest"), moved);

    let bare = server.send("PUT", "/v1/maps/yard?reset=true", YARD).ok().digest();
    assert_eq!(listed(&server.kill().serve("--folder maps"), "digest"), [&*bare; 3]);
}
