//! What an upload keeps of the map that it replaces.

use serde_json::{Value, json};
use wayfold::{Link, Map, Shape};

use crate::client::Client;
use crate::replica::{Folder, QUERY, Replica, YARD, cost};

const MAP: &str = "/v1/maps/yard";

fn yard() -> Map {
    wayfold_formats::read("yard.obj", YARD.as_bytes(), &Default::default()).unwrap().map
}

/// A link that makes the query cost just this.
fn with_link(map: &Map, id: &str, cost: f64) -> Map {
    let mut link = Link::new([-4.0, 0.0, 0.0], [4.0, 0.0, 0.0]);
    link.cost = Some(cost);
    map.with_links([(id.to_owned(), link)]).unwrap()
}

fn serve(map: &Map) -> Replica {
    let folder = Folder::new();
    folder.write("yard.wayfold", map.to_bytes());
    folder.serve("yard.wayfold --folder maps")
}

fn notes(client: &Client, map: impl AsRef<[u8]>) -> String {
    client.send("PUT", MAP, map).ok().json()["notes"].to_string()
}

fn agent(client: &Client) -> Value {
    client.post("crowd", r#"{"step": 0.1}"#).ok().json()["agents"][0].clone()
}

#[test]
fn stored_links_outlast_an_upload_that_has_none_and_then_a_reset_and_a_restart() {
    let server = serve(&with_link(&yard(), "lift", 1.0));
    let notes = notes(&server, YARD.replace('5', "6"));
    assert!(notes.contains("keeps") && notes.contains("lift"), "{notes}");
    assert_eq!(cost(&server), 1.0);
    let digest = server.post("edit", r#"{"reset": true}"#).ok().digest();
    let server = server.kill().serve("--folder maps");
    assert_eq!(cost(&server.with("Wayfold-Digest", &digest)), 1.0);
    server.send("PUT", "/v1/maps/yard?reset=true", YARD).ok();
    assert_eq!(cost(&server), 8.0);
}

#[test]
fn an_upload_that_stores_links_replaces_the_stored_ones_and_names_those_that_go() {
    let server = serve(&with_link(&yard(), "lift", 1.0));
    assert_eq!(notes(&server, with_link(&yard(), "lift", 2.0).to_bytes()), "[]");
    assert_eq!(cost(&server), 2.0);
    let notes = notes(&server, with_link(&yard(), "rope", 3.0).to_bytes());
    assert!(notes.contains("does not store") && notes.contains("lift"), "{notes}");
    assert_eq!(cost(&server), 3.0);
}

#[test]
fn baked_jumps_stay_with_their_own_scene_and_leave_other_links_be() {
    let server = serve(&with_link(&yard(), "lift", 20.0));
    let banks = "v -5 0 -5\nv -5 0 5\nv -0.5 0 5\nv -0.5 0 -5\nf 1 2 3 4
v 0.5 0 -5\nv 0.5 0 5\nv 5 0 5\nv 5 0 -5\nf 5 6 7 8\n";
    server.send("PUT", "/v1/maps/yard?jump=2", banks).ok();
    assert_eq!(server.post("path", QUERY).ok().json()["links"][0]["kind"], "jump");
    server.send("PUT", "/v1/maps/yard?jump=0.5", banks).ok();
    assert_eq!(cost(&server), 20.0);
}

#[test]
fn a_stored_link_that_a_client_removed_stays_removed_until_a_reset() {
    let server = serve(&with_link(&yard(), "lift", 1.0));
    server.post("edit", r#"{"remove_link": "lift"}"#).ok();
    notes(&server, YARD);
    assert_eq!(cost(&server), 8.0);
    server.post("edit", r#"{"reset": true}"#).ok();
    assert_eq!(cost(&server), 1.0);
}

#[test]
fn a_stored_link_that_does_not_fit_stops_the_upload_until_it_is_removed() {
    let (server, small) = (serve(&with_link(&yard(), "lift", 1.0)), YARD.replace('5', "1"));
    assert!(
        server.send("PUT", MAP, &small).refused(409, "edits_do_not_fit").text().contains("lift")
    );
    assert_eq!(cost(&server), 1.0);
    server.post("edit", r#"{"remove_link": "lift"}"#).ok();
    assert!(notes(&server, &small).contains("lift"));
}

#[test]
fn stored_obstacles_are_kept_replaced_and_removed_as_stored_links_are() {
    let with_box = |id: &str, z: f64| {
        let shape = Shape::Box { center: [0.0, 0.5, z], size: [2.0, 1.0, 8.0], yaw: 0.0 };
        yard().with_obstacles([(id.to_owned(), shape.into())]).unwrap()
    };
    let server = serve(&with_box("cart", 0.0));
    assert!(notes(&server, YARD).contains("cart"));
    let server = server.kill().serve("--folder maps");
    assert_eq!(cost(&server), 12.0);

    server.post("edit", r#"{"remove_obstacle": "cart"}"#).ok();
    notes(&server, with_box("cart", 0.0).to_bytes());
    assert_eq!(cost(&server), 8.0);
    server.post("edit", r#"{"reset": true}"#).ok();
    assert_eq!(cost(&server), 12.0);
    assert!(notes(&server, with_box("crate", 6.0).to_bytes()).contains("cart"));
    assert_eq!(cost(&server), 8.0);
}

#[test]
fn an_agent_steps_out_of_a_new_wall_and_a_map_with_no_place_for_it_is_refused() {
    let rows = |wall: u8| json!(vec![[0, 0, wall, wall, wall, wall, wall, 0, 0, 0]; 3]).to_string();
    let server = Replica::start("--folder maps");
    assert_eq!(server.send("PUT", MAP, rows(0)).status, 201);
    server.post("crowd", r#"{"put_agent": {"id": "ann", "position": [5, 0, 1.5]}}"#).ok();
    notes(&server, rows(1));
    let ann = agent(&server);
    assert!(ann["state"] == "idle" && ann["position"][0].as_f64() >= Some(7.0), "{ann}");

    let refusal = server.send("PUT", MAP, YARD.replace(" 0 ", " 30 "));
    assert!(refusal.refused(409, "edits_do_not_fit").text().contains("ann"));
    assert_eq!(agent(&server), ann);
}
