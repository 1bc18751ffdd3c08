//! What outlasts a kill.

use std::collections::BTreeSet;
use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread;

use serde_json::{Value, json};

use crate::client::Client;
use crate::replica::{CART, Folder, Replica, SCREEN, STATE, YARD, cost, scene, wait_until};

const HOP: &str = r#"{"put_link": {"id": "hop", "from": [4,0,4], "to": [4,0,-4]}}"#;
const WRITERS: usize = 4;

/// Moves the writer's two posts as one, and leaves a third in place of the one before.
fn move_posts(writer: usize, turn: usize) -> String {
    let post = |id: String| {
        let center = [writer as f64 - 2.0, 1.0, (turn % 9) as f64 - 4.0];
        json!({"put_obstacle": {"id": id, "cylinder": {"center": center, "radius": 0.1, "height": turn + 1}}})
    };
    let ids = ["left".to_owned(), "right".to_owned(), turn.to_string()];
    let mut edits = Vec::from(ids.map(|id| post(format!("{writer}-{id}"))));
    edits.extend(
        turn.checked_sub(1).map(|last| json!({"remove_obstacle": format!("{writer}-{last}")})),
    );
    json!({ "edits": edits }).to_string()
}

/// How many turns the writer's posts show, which must be the same for all.
fn turns_in(world: &Client, writer: usize) -> usize {
    let (all, own) = (world.contents(), format!("{writer}-"));
    let posts = all["obstacles"].as_array().unwrap().iter();
    let posts = posts.filter(|it| it["id"].as_str().unwrap().starts_with(&own));
    let heights = Vec::from_iter(posts.map(|it| it["cylinder"]["height"].as_f64().unwrap()));
    assert_eq!(heights, [heights[0]; 3]);
    heights[0] as usize
}

#[test]
fn all_that_was_answered_outlasts_kills_under_load() {
    let mut server = Replica::start("yard.obj");
    server.make("party", "");
    let world_of = |server: &Client, writer| {
        if writer < 2 { server.clone() } else { server.instance("party") }
    };
    let (turns, made): ([AtomicUsize; WRITERS], AtomicUsize) = Default::default();
    for round in 0..5 {
        let (client, goal) =
            (Client::clone(&server), turns.each_ref().map(|it| it.load(SeqCst) + 40));
        let folder = thread::scope(|scope| {
            for (writer, turns) in turns.iter().enumerate() {
                let world = world_of(&client, writer);
                let path = format!("{}/{}", world.world, ["edit", "batch"][writer % 2]);
                scope.spawn(move || {
                    while let Some(status) =
                        world.try_send("POST", &path, &move_posts(writer, turns.load(SeqCst)))
                    {
                        assert_eq!(status, 200);
                        turns.fetch_add(1, SeqCst);
                    }
                });
            }
            scope.spawn(|| {
                let next = || client.instance(&format!("{round}-{}", made.load(SeqCst))).world;
                while client.try_send("PUT", &next(), CART) == Some(201) {
                    made.fetch_add(1, SeqCst);
                }
            });
            wait_until("all have written", || {
                turns.iter().zip(goal).all(|(it, goal)| it.load(SeqCst) > goal)
            });
            server.kill()
        });
        server = folder.serve("yard.obj");
        for (writer, turns) in turns.iter().enumerate() {
            // The request that was cut off may have been carried out.
            let (kept, answered) =
                (turns_in(&world_of(&server, writer), writer), turns.load(SeqCst));
            assert!([answered, answered + 1].contains(&kept), "{kept} of {answered}");
            turns.store(kept, SeqCst);
        }
        for number in 0..made.swap(0, SeqCst) {
            assert_eq!(cost(&server.instance(&format!("{round}-{number}"))), 12.0);
        }
    }
}

#[test]
fn every_kind_of_edit_comes_back_and_can_still_be_undone() {
    let folder = Folder::new();
    folder.write("yard.obj", scene(3.0));
    let mut server = folder.serve("yard.obj --drop 4");
    let bare = server.contents();
    let deck = r#"{"put_piece": {"id": "deck", "positions": [6,1,0, 6,1,4, 9,1,4, 6,1,0, 9,1,4, 9,1,0], "area": 3}}"#;
    let ladder = r#"{"put_link": {"id": "ladder", "from": [4,0,0], "to": [8,1,2]}}"#;
    let mut seen = BTreeSet::new();
    for edit in [
        CART,
        r#"{"disable_obstacle": "cart"}"#,
        r#"{"put_area": {"area": 3, "name": "mud", "cost": 4, "speed": 0.5}}"#,
        SCREEN,
        r#"{"remove_piece": "Post"}"#,
        &format!(r#"{{"edits": [{deck}, {ladder}]}}"#),
        // The ladder has no floor now, so it could not be put again.
        r#"{"remove_piece": "deck"}"#,
        r#"{"remove_obstacle": "cart"}"#,
        &format!(r#"{{"edits": [{CART}, {{"reset": true}}, {HOP}]}}"#),
        r#"{"remove_link": "hop"}"#,
    ] {
        assert!(seen.insert(server.post("edit", edit).ok().digest()));
        let world = server.contents();
        server = server.kill().serve("yard.obj --drop 4");
        assert_eq!(server.contents(), world, "after {edit}");
    }
    assert_eq!(server.contents(), bare);
}

#[test]
fn state_that_does_not_fit_its_map_is_refused_and_left_whole() {
    let server = Replica::start("yard.obj");
    let state = server.folder.path(STATE).canonicalize().unwrap();
    assert_eq!(server.events("keeping worlds")[0]["state"], state.to_str().unwrap());
    server.post("edit", CART).ok();
    let world = server.make("party", HOP).contents();

    let folder = server.kill();
    folder.write("yard.obj", YARD.replace('5', "2"));
    folder.refuses(
        "yard.obj",
        r#"the instance "party" of the map "yard" does not fit it: the link "hop""#,
    );
    // Nor is it lost while another map is served.
    let server = folder.serve("sample");
    assert_eq!(
        server.events("worlds are kept for a map that is not served; they stay")[0]["map"],
        "yard"
    );

    let folder = server.kill();
    folder.write("yard.obj", YARD);
    let server = folder.serve("yard.obj");
    assert_eq!(server.instance("party").contents(), world);

    let folder = server.kill();
    folder.write("yard.obj", YARD.replace('5', "6"));
    let server = folder.serve("yard.obj");
    assert_eq!(
        (cost(&server), &server.instance("party").contents()["links"]),
        (12.0, &world["links"])
    );

    let server = server.kill().serve("yard.obj --forget yard");
    assert_eq!(cost(&server), 8.0);
    assert!(server.kill().serve("yard.obj").has_metric("wayfold_instances 0"));
}

#[test]
fn an_upload_takes_up_what_was_kept_under_its_name() {
    let server = Replica::start("yard.obj --folder maps");
    server.post("edit", &format!(r#"{{"edits": [{CART}, {HOP}]}}"#)).ok();
    let server = server.kill().serve("--folder maps");
    server.send("PUT", "/v1/maps/yard", YARD.replace('5', "2")).refused(409, "edits_do_not_fit");
    assert_eq!(server.send("PUT", "/v1/maps/yard", YARD).status, 201);
    assert_eq!(cost(&server), 12.0);
}

#[test]
fn a_file_that_is_in_use_or_is_not_ours_is_refused_and_untouched() {
    let (server, folder) = (Replica::start("yard.obj"), Folder::new());
    let taken = format!("yard.obj --state {}", server.folder.path(STATE).display());
    folder.refuses(&taken, "another server keeps its worlds there");
    folder.refuses("yard.obj --state none/state", "cannot be opened for writing");
    folder.refuses("yard.obj --state yard.obj", "yard.obj: file is not a database");
    assert_eq!(fs::read_to_string(folder.path("yard.obj")).unwrap(), YARD);
    server.post("edit", CART).ok();
}

fn crowd(world: &Client, request: &Value) -> Value {
    world.post("crowd", &request.to_string()).ok().json()
}

/// Kills the server once its crowd's time has been kept, which a copy of its files shows.
fn restart_once_kept(server: Replica, map: &str) -> Replica {
    let time_on = |server: &Client| crowd(server, &json!({"step": 0}))["t"].clone();
    let now = time_on(&server);
    wait_until("the crowd is kept", || {
        let copy = Folder::new();
        for name in [map, "wayfold-state.sqlite-wal", STATE] {
            fs::copy(server.folder.path(name), copy.path(name)).unwrap();
        }
        time_on(&copy.serve(map)) == now
    });
    server.kill().serve(map)
}

#[test]
fn agents_come_back_with_their_tasks_wherever_they_stand() {
    let server = Replica::start("yard.obj");
    for request in [
        json!({"new_crowd": {"seed": 7, "replan_interval": 0.25}}),
        json!({"put_agent": {"id": "dog", "position": [-4, 0, -4], "radius": 0.2}}),
        json!({"put_agent": {"id": "guard", "position": [-4, 0, 4.5], "goal": [4, 0, 4.5], "speed": 1}}),
        json!({"direct_agent": {"id": "dog", "task": {"chase": "guard", "distance": 1}}}),
        json!({"put_agent": {"id": "buried", "position": [2, 0, -1]}}),
        json!({"step": 2}),
    ] {
        crowd(&server, &request);
    }
    let rock = json!({"id": "rock", "box": {"center": [2, 1, -1], "size": [4, 2, 4]}});
    server.post("edit", &json!({ "put_obstacle": rock }).to_string()).ok();

    let list = json!({"list_agents": true, "agents": ["dog", "guard"]});
    let agents = crowd(&server, &list);
    let server = restart_once_kept(server, "yard.obj");
    assert_eq!(crowd(&server, &list), agents);
    let step = crowd(&server, &json!({"step": 20}));
    assert_eq!(
        (&step["t"], &step["agents"][1]["position"]),
        (&json!(22.0), &json!([4.0, 0.0, 4.5]))
    );
    assert_eq!(step["agents"][0]["state"], "arrived");
    let buried = json!({"route": [step["agents"][2]["position"], step["agents"][2]["position"]]});
    assert_eq!(server.post("check_path", &buried.to_string()).ok().json()["open"], true);
}

#[cfg(unix)]
#[test]
fn a_clean_stop_keeps_the_last_step_and_leaves_one_file() {
    let mut server = Replica::start("yard.obj");
    let party = server.make("party", "");
    crowd(
        &party,
        &json!({"put_agent": {"id": "guard", "position": [-4, 0, 0], "goal": [4, 0, 0]}}),
    );
    let last = crowd(&party, &json!({"step": 1}));
    server.terminate();
    assert!(server.process.0.wait().unwrap().success());
    assert!(!server.folder.path("wayfold-state.sqlite-wal").exists());
    let server = server.kill().serve("yard.obj");
    let first = crowd(&server.instance("party"), &json!({"step": 0}));
    assert_eq!(
        (&first["t"], &first["agents"][0]["position"]),
        (&last["t"], &last["agents"][0]["position"])
    );
}
