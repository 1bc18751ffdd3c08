//! Adding and replacing maps.

use std::{fs, thread};

use wayfold::{Map, Network, SourceEdge, SourceNode};

use crate::replica::{CART, Folder, QUERY, Replica, YARD, cost};

const MAP: &str = "/v1/maps/yard";
const GRAPH: &str = "from,to,cost\na,b,2\nb,a,3\n";

#[test]
fn an_upload_is_served_and_outlasts_a_restart() {
    let server = Replica::start("--folder maps");
    let created = server.send("PUT", "/v1/maps/yard?index=true", YARD);
    assert!(created.status == 201 && created.json()["indexed"] == true, "{}", created.text());
    let server = server.kill().serve("--folder maps");
    assert_eq!(cost(&server.with("Wayfold-Digest", &created.digest())), 8.0);

    let folder = server.kill();
    folder.write("maps/yard.wayfold", &fs::read(folder.path("maps/yard.wayfold")).unwrap()[..60]);
    folder.refuses("yard.obj --folder maps", "yard.wayfold");
}

#[test]
fn an_upload_may_name_its_encoding() {
    let (server, table) = (Replica::start("--folder maps"), b"from,to\nDock,B\xfcro\n");
    server.send("PUT", MAP, table).refused(400, "invalid_map");
    assert_eq!(server.send("PUT", "/v1/maps/yard?encoding=windows-1252", table).status, 201);
    assert_eq!(server.post("path", r#"{"from": "Dock", "to": "Büro"}"#).ok().json()["cost"], 1.0);
}

#[test]
fn a_refusal_names_an_option_in_a_way_that_the_client_can_give_it() {
    let server = Replica::start("--folder maps");
    let says = |map: &[u8]| server.send("PUT", MAP, map).json()["reason"]["message"].to_string();
    assert!(says(b"from,to\nDock,B\xfcro\n").contains("with `encoding`, such as"));
    let on_its_side = b"v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3\n";
    assert!(says(on_its_side).contains("try `wayfold convert --up z`"));
}

#[test]
fn a_bad_upload_leaves_the_old_map_serving() {
    let server = Replica::start("yard.obj --folder maps --state state");
    let digest = server.post("edit", CART).ok().digest();
    for bad in ["", "\0\0\0", "v 0 0 0\nf 1 2 3\n"] {
        server.send("PUT", MAP, bad).refused(400, "invalid_map");
    }
    server.send("PUT", MAP, GRAPH).refused(409, "edits_do_not_fit");
    server
        .with("Wayfold-Digest", &"0".repeat(16))
        .send("PUT", MAP, YARD)
        .refused(409, "digest_mismatch");
    assert_eq!(cost(&server.with("Wayfold-Digest", &digest)), 12.0);
    assert_eq!(fs::read_dir(server.folder.path("maps")).unwrap().count(), 0);
    assert_eq!(server.send("PUT", "/v1/maps/yard?reset=true", GRAPH).ok().json()["kind"], "graph");
}

#[test]
fn a_map_is_swapped_whole_with_its_obstacles() {
    let server = Replica::start("yard.obj --folder maps");
    let maps = [YARD.replace(" 0 ", " 0.25 "), YARD.to_owned()];
    server.post("edit", CART).ok();
    let route = || {
        let response = server.post("path", QUERY).ok();
        (response.digest(), response.json())
    };
    let swap = |map: &String| drop(server.send("PUT", MAP, map).ok());
    let expected = maps.each_ref().map(|map| (swap(map), route()).1);
    assert!(expected[0].1 != expected[1].1 && expected.iter().all(|it| it.1["cost"] == 12.0));
    thread::scope(|scope| {
        scope.spawn(|| maps.iter().cycle().take(20).for_each(swap));
        (0..100).for_each(|_| assert!(expected.contains(&route())));
    });
}

#[test]
fn a_map_that_the_agents_cannot_use_is_refused() {
    let server = Replica::start("yard.obj --folder maps");
    server.post("crowd", r#"{"put_agent": {"id": "a", "position": [0, 0, 0]}}"#).ok();
    server.send("PUT", MAP, GRAPH).refused(409, "edits_do_not_fit");
    server.send("PUT", MAP, "[[0, 0], [0, 0]]").ok();
    server.send("PUT", MAP, YARD).ok();
    assert_eq!(server.post("crowd", r#"{"step": 1}"#).ok().json()["agents"][0]["id"], "a");
}

#[test]
fn an_agent_can_be_sent_to_a_node_that_an_upload_has_just_added() {
    let row = |count: u32| {
        let node = |at| SourceNode::new(format!("n{at}"), Some([f64::from(at), 0.0, 0.0]));
        let edges = (1..count).map(|at| SourceEdge::new(at - 1, at, None)).collect();
        Map::from_network(&Network::new((0..count).map(node).collect(), edges)).unwrap().to_bytes()
    };
    let server = Replica::start("yard.obj --folder maps");
    server.send("PUT", MAP, row(2)).ok();
    server.post("crowd", r#"{"put_agent": {"id": "a", "position": "n0"}}"#).ok();
    server.send("PUT", MAP, row(3)).ok();
    server.post("crowd", r#"{"direct_agent": {"id": "a", "goal": "n2"}}"#).ok();
    let agents = server.post("crowd", r#"{"step": 9}"#).ok().json()["agents"].take();
    assert_eq!(agents[0]["state"], "arrived", "{agents}");
}

#[test]
fn loading_flags_need_a_map_to_load() {
    Folder::new().refuses("--folder maps --index", "<MAP>");
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let server = Replica::start("yard.obj --folder maps --state state");
    let long = "a".repeat(65);
    for name in
        ["..", "..%2Fout", "a%2F..%2F..%2Fout", "..%5Cout", ".hidden", "a%00", "nul", "YARD", &long]
    {
        server.send("PUT", &format!("/v1/maps/{name}"), YARD).refused(400, "invalid_name");
    }
    server.send("PUT", "/v1/maps/../out", YARD).refused(404, "unknown_endpoint");
    server.get("/v1/maps/..%2Fyard.obj").refused(404, "unknown_map");
    assert_eq!(fs::read_dir(server.folder.path("maps")).unwrap().count(), 0);
    assert!(!server.folder.path("out.wayfold").exists());
}

#[cfg(unix)]
#[test]
fn an_upload_neither_writes_through_a_link_nor_reads_other_files() {
    let server = Replica::start("--folder maps");
    let [target, link, image] =
        ["yard.obj", "maps/yard.wayfold", "plan.pgm"].map(|it| server.folder.path(it));
    std::os::unix::fs::symlink(&target, link).unwrap();
    server.send("PUT", MAP, YARD).refused(403, "read_only");
    assert_eq!(fs::read_to_string(target).unwrap(), YARD);

    fs::write(&image, b"P5 2 2 255\n\xfe\xfe\xfe\xfe").unwrap();
    let settings =
        "resolution: 1\norigin: [0, 0, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2";
    let ros = format!("image: {}\n{settings}\n", image.display());
    server.send("PUT", "/v1/maps/plan.yaml", &ros).refused(400, "invalid_map");
}

#[test]
fn without_a_folder_there_are_no_uploads() {
    Replica::start("yard.obj").send("PUT", MAP, YARD).refused(403, "read_only");
}
