//! Edits and questions, sent one after another to one world.

use serde_json::{Value, json};
use wayfold::{Map, MeshOptions, Network, Searcher, SourceEdge, SourceNode, Triangles, World};
use wayfold_api::{Answer, Request};

/// A 10 m square at height 1.
fn yard() -> World {
    let corners = vec![[0.0, 1.0, 0.0], [0.0, 1.0, 10.0], [10.0, 1.0, 10.0], [10.0, 1.0, 0.0]];
    let floor = Triangles::new(corners, vec![[0, 1, 2], [0, 2, 3]]);
    World::new(Map::from_triangles(&floor, &MeshOptions::default()).unwrap())
}

/// The yard, cut in two by a wall from x = 4 to 6.
fn walled_yard() -> World {
    let mut world = yard();
    let wall = json!({"id": "wall", "box": {"center": [5, 2, 5], "size": [2, 2, 20]}});
    assert_eq!(send(&mut world, json!({"put_obstacle": wall})), json!({"status": "ok"}));
    world
}

/// a, b and c in a row, both ways.
fn row() -> World {
    let nodes = ["a", "b", "c"].map(|id| SourceNode::new(id.to_owned(), None));
    let edges = [(0, 1), (1, 0), (1, 2), (2, 1)].map(|(a, b)| SourceEdge::new(a, b, None));
    World::new(Map::from_network(&Network::new(nodes.into(), edges.into())).unwrap())
}

fn send(world: &mut World, request: Value) -> Value {
    let text = request.to_string();
    let answer = Request::from_json(text.as_bytes()).and_then(|request| {
        assert!(Request::may_edit(text.as_bytes()) || !request.is_edit());
        request.perform(world, &mut Searcher::new())
    });
    serde_json::to_value(answer.unwrap_or_else(Answer::from)).unwrap()
}

#[test]
fn a_link_keeps_its_kind_and_clearances() {
    let mut world = walled_yard();
    let mut hop = json!({"id": "hop", "from": [3.0, 1.0, 5.0], "to": [7.0, 1.0, 5.0], "width": 2.0,
        "bidirectional": true, "kind": "jump",
        "clearances": [{"radius": 1.0, "height": 2.5, "between": [-2.0, 1.5]}]});
    send(&mut world, json!({"put_link": hop}));
    let report = wayfold_api::Report::of_world(&world).to_json();
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["links"][0], hop);
    let route = send(&mut world, json!({"from": [1, 1, 5], "to": [9, 1, 5]}));
    assert_eq!(route["links"][0]["kind"], "jump");

    hop["clearances"][0]["between"][0] = 3.into();
    assert!(send(&mut world, json!({"put_link": hop})).to_string().contains("clearance's sides"));
    hop["kind"] = "fly".into();
    let refusal = send(&mut world, json!({"put_link": hop}))["reason"]["message"].clone();
    assert!(refusal.as_str().unwrap().ends_with(r#"must be "drop" or "jump""#), "{refusal}");
}

#[test]
fn a_route_names_its_obstacles_and_links() {
    let mut world = walled_yard();
    let across = json!({"from": [1, 1, 5], "to": [9, 1, 5]});
    assert_eq!(send(&mut world, across.clone())["reason"]["obstacles"], json!(["wall"]));
    let through = json!({"from": [1, 1, 5], "to": [9, 1, 5], "ignore": ["wall"]});
    assert_eq!(send(&mut world, through)["cost"], 8.0);

    let jump = json!({"id": "jump", "from": [3, 1, 5], "to": [7, 1, 5], "cost": 1, "area": 2});
    send(&mut world, json!({"put_link": jump}));
    let route = send(&mut world, across);
    assert_eq!(
        [&route["cost"], &route["links"]],
        [&json!(5.0), &json!([{"id": "jump", "point": 1, "cost": 1.0}])]
    );
    let on_foot = json!({"from": [1, 1, 5], "to": [9, 1, 5], "excluded_areas": [2]});
    assert_eq!(send(&mut world, on_foot)["status"], "unreachable");
}

#[test]
fn a_route_says_which_order_and_which_goal_it_chose() {
    let round = json!({"from": [0,1,1], "via": [[7,1,1], [2,1,1]], "to": [9,1,1], "order": "best"});
    assert_eq!(send(&mut yard(), round)["order"], json!([1, 0]));
    let nearest = json!({"from": [0,1,1], "to": [9,1,1], "other_goals": [[7,1,1], [2,1,1]]});
    assert_eq!(send(&mut yard(), nearest)["other_goal"], 1);
}

#[test]
fn every_question_has_its_answer() {
    let here = [3.0, 1.0, 5.0];
    let (at_wall, beyond, back) = ([4.0, 1.0, 5.0], [9, 1, 5], [-1.0, 0.0, 0.0]);
    let cases = [
        (json!({"ask": "nearest_point", "point": [-5, 0, 5]}), json!({"point": [0.0, 1.0, 5.0]})),
        (json!({"ask": "ground_height", "point": [3, 2, 5]}), json!({"height": 1.0})),
        (
            json!({"ask": "raycast", "from": here, "to": [7, 1, 5]}),
            json!({"hit": true, "point": at_wall, "share": 0.25, "normal": back}),
        ),
        (json!({"ask": "slide", "from": here, "to": [7, 1, 7]}), json!({"point": [4.0, 1.0, 7.0]})),
        (
            json!({"ask": "nearest_wall", "point": here}),
            json!({"wall": {"distance": 1.0, "point": at_wall, "normal": back}}),
        ),
        (json!({"ask": "nearest_wall", "point": here, "reach": 0.5}), json!({"wall": null})),
        (json!({"ask": "reachable", "from": here, "to": beyond}), json!({"reachable": false})),
        (
            json!({"ask": "cost_matrix", "from": [here], "to": [[1, 1, 5], beyond]}),
            json!({"costs": [[2.0, null]], "exact": true}),
        ),
        (
            json!({"ask": "check_path", "route": [[1, 1, 1], here, beyond]}),
            json!({"open": false, "obstruction": {"index": 1, "point": at_wall, "obstacles": ["wall"]}}),
        ),
    ];
    for (question, mut expected) in cases {
        expected["status"] = "ok".into();
        assert_eq!(rounded(send(&mut walled_yard(), question)), expected);
    }
    let within = json!({"center": here, "radius": 9});
    let drawn =
        send(&mut walled_yard(), json!({"ask": "random_point", "seed": 7, "within": within}));
    assert!(drawn["point"][0].as_f64().unwrap() <= 4.0);
    let lost = send(&mut yard(), json!({"ask": "ground_height", "point": [30, 1, 5]}));
    assert_eq!([&lost["status"], &lost["reason"]["code"]], ["unreachable", "start_off_map"]);
}

/// To the millimetre.
fn rounded(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(rounded).collect(),
        Value::Object(entries) => entries.into_iter().map(|(key, it)| (key, rounded(it))).collect(),
        _ if value.is_f64() => ((value.as_f64().unwrap() * 1e3).round() / 1e3).into(),
        _ => value,
    }
}

#[test]
fn what_a_world_lists_can_be_put_into_another() {
    let solids = json!([
        {"put_obstacle": {"id": "a", "box": {"center": [1, 1, 1], "size": [1, 2, 1], "yaw": 0.5}}},
        {"put_obstacle": {"id": "b", "cylinder": {"center": [5, 1, 5], "radius": 1, "height": 2}, "area": 3}},
        {"put_obstacle": {"id": "c", "polygon": {"points": [[7, 7], [9, 7], [9, 8]], "bottom": 0, "top": 2}}},
        {"put_link": {"id": "d", "from": [3, 1, 1], "to": [9, 1, 1], "bidirectional": true}},
    ]);
    let closures = json!([
        {"put_obstacle": {"id": "a", "edge": ["a", "b"], "one_way": true}},
        {"put_obstacle": {"id": "b", "node": "c"}},
        {"put_link": {"id": "c", "from": "a", "to": "b", "cost": 2}},
    ]);
    for (mut world, edits) in [(yard(), solids), (row(), closures)] {
        let (mut copy, bare) = (world.clone(), world.digest());
        send(&mut world, json!({"edits": edits}));
        let listed = send(&mut world, json!({"ask": "world"}));
        for (list, key) in [("obstacles", "put_obstacle"), ("links", "put_link")] {
            for item in listed[list].as_array().unwrap() {
                send(&mut copy, json!({key: item}));
            }
        }
        assert_ne!(copy.digest(), bare);
        assert_eq!(send(&mut copy, json!({"ask": "digest"}))["digest"], listed["digest"]);
        send(&mut copy, json!({"reset": true}));
        assert_eq!(copy.digest(), bare);
    }
}

#[test]
fn a_request_for_another_world_changes_nothing() {
    let (mut world, stale) = (walled_yard(), yard().digest().to_string());
    let requests = [json!({"from": [1,1,1], "to": [2,1,2]}), json!({"remove_obstacle": "wall"})];
    for mut request in requests {
        request["digest"] = stale.as_str().into();
        assert_eq!(send(&mut world, request.clone())["reason"]["code"], "digest_mismatch");
        request["digest"] = world.digest().to_string().into();
        assert_ne!(send(&mut world, request)["status"], "invalid");
    }
}

#[test]
fn a_group_applies_whole_or_not_at_all() {
    let mut world = walled_yard();
    let group = json!({"edits": [{"remove_obstacle": "wall"}, {"remove_link": "lift"}]});
    assert_eq!(send(&mut world, group)["reason"]["code"], "invalid_edit");
    assert_eq!(world.obstacles().len(), 1);
}

#[test]
fn a_shared_world_and_a_named_question_take_no_edits() {
    let reset = Request::from_json(br#"{"reset": true}"#).unwrap();
    assert_eq!(reset.answer(&yard(), &mut Searcher::new()).unwrap_err().code().name(), "read_only");
    assert!(Request::question_from_json("path", br#"{"reset": true}"#).is_err());
    assert!(Request::question_from_json("world", br#"{"ask": "digest"}"#).is_err());
    assert_eq!(
        Request::question_from_json("world", b"{}"),
        Request::from_json(br#"{"ask": "world"}"#)
    );
    assert!(Request::may_edit(br#"{"re\u0073et": true}"#));
}

#[test]
fn a_bad_edit_or_question_is_named_with_its_cause() {
    let cases = [
        (r#"{"put_obstacel": {}}"#, r#"did you mean "put_obstacle"?"#),
        (r#"{"put_obstacle": {"id": "a"}}"#, r#""put_obstacle" must have exactly one of the keys"#),
        (r#"{"put_obstacle": {"id": 7, "node": "a"}}"#, r#""put_obstacle.id" must be a string"#),
        (r#"{"put_obstacle": {"id": "a", "box": {"centre": 1}}}"#, r#"did you mean "center"?"#),
        (r#"{"put_obstacle": {"id": "a", "edge": ["a","b","c"]}}"#, "must have 2 items, not 3"),
        (r#"{"put_obstacle": {"id": "a", "node": "a", "one_way": true}}"#, "only for an \"edge\""),
        (r#"{"put_obstacle": {"id": "a", "node": "a", "area": 256}}"#, "from 0 to 255, not 256"),
        (r#"{"reset": true, "remove_link": "a"}"#, "must have one edit, not 2"),
        (r#"{"reset": true, "edits": []}"#, r#"has an edit beside "edits""#),
        (r#"{"reset": true, "from": "a"}"#, r#"unknown key "from""#),
        (r#"{"edits": [{"reset": true}, {}]}"#, r#""edits[1]" must have one edit, not 0"#),
        (r#"{"edits": [{"edits": []}]}"#, r#""edits[0]" has the unknown key "edits""#),
        (r#"{"reset": true, "digest": "12"}"#, r#""digest" must be 16 hexadecimal digits"#),
        (r#"{"ask": "ray"}"#, r#""ask" must be one of path, nearest_point,"#),
        (r#"{"ask": "world", "radius": 1}"#, r#"unknown key "radius""#),
        (r#"{"ask": "slide", "from": [1,1,1], "to": [2,1,2], "via": []}"#, r#"unknown key "via""#),
        (r#"{"from": "a", "to": "b", "order": "worst"}"#, r#""order" must be "given", "best" or"#),
    ];
    for (json, expected) in cases {
        let error = Request::from_json(json.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(expected), "{json}: {error}");
    }
}
