//! Pieces of a level, through each command that takes edits.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

/// Two named banks, with a river from x = 9 to 13, and a wall with no name on the first.
const RIVER: &str = "\
v 3 0 6\nv 3 0 8\nv 3 3 8\nv 3 3 6\nf 1 2 3 4
o West\nv 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 5 6 7 8
o East\nv 13 0 0\nv 13 0 9\nv 22 0 9\nv 22 0 0\nf 9 10 11 12
";
const BRIDGE: &str = r#"{"put_piece": {"id": "<bridge>", "positions": [8,0,0, 8,0,2, 14,0,2, 14,0,0], "indices": [0,1,2, 0,2,3]}}"#;
const ACROSS: &str = r#"{"from": [1,0,1], "to": [21,0,1]}"#;

fn river() -> Folder {
    let folder = Folder::new();
    folder.write("river.obj", RIVER);
    folder.write("bridge.jsonl", BRIDGE);
    folder
}

fn batch(folder: &Folder, map: &str, lines: &[&str]) -> Vec<Value> {
    folder.write("lines.jsonl", lines.join("\n"));
    folder.run(&format!("batch {map} lines.jsonl")).json_lines()
}

#[test]
fn a_scene_and_its_editable_file_take_pieces_and_have_its_objects() {
    let folder = river();
    folder.run("bake river.obj -o river.wayfold --editable").exits(0);
    let lines = [BRIDGE, ACROSS, r#"{"remove_piece": "East"}"#, ACROSS, r#"{"ask": "world"}"#];
    let [scene, file] = ["river.obj", "river.wayfold"].map(|map| batch(&folder, map, &lines));
    assert_eq!(
        (&scene[1]["cost"], &scene[3]["reason"]["code"]),
        (&json!(20.0), &json!("goal_off_map"))
    );
    let listed = ["<bridge>", "West", "scene"].map(|id| json!({"id": id, "triangles": 2}));
    assert_eq!(scene[4]["pieces"], json!(listed));
    assert_eq!(scene, file);
}

#[test]
fn a_file_of_edits_is_searched_drawn_and_saved_with_an_index() {
    let folder = river();
    let path =
        "path river.obj --edits bridge.jsonl --from 1,0,1 --to 21,0,1 --json --picture p.svg";
    assert_eq!(folder.run(path).exits(0).json()["cost"], 20.0);
    let picture = String::from_utf8(folder.read("p.svg")).unwrap();
    assert!(picture.contains("piece that was put") && picture.contains("&lt;bridge&gt;"));

    folder.run("convert river.obj --edits bridge.jsonl -o built.wayfold").exits(0);
    let report = folder.run("inspect built.wayfold --json").exits(0).json();
    assert!(report["index"].is_object() && report["pieces"][0]["id"] == "<bridge>", "{report}");
    assert_has(&folder.run("inspect river.obj --edits bridge.jsonl").exits(0).stdout, "<bridge>");
}

#[test]
fn an_agent_crosses_a_bridge_that_is_put_while_it_waits() {
    let folder = river();
    let mut put: Value = serde_json::from_str(BRIDGE).unwrap();
    put["t"] = 2.into();
    let agents = [json!({"id": "a", "position": [1, 0, 1], "goal": [21, 0, 1]})];
    folder.write("agents.json", json!({"agents": agents, "edits": [put]}).to_string());
    assert_has(&folder.run("simulate river.obj agents.json").exits(0).stdout, "arrived");
}

#[test]
fn a_long_batch_gets_an_index_after_a_piece() {
    let folder = river();
    folder.run("bake river.obj -o river.wayfold --editable --no-index").exits(0);
    let round_the_wall = r#"{"from": [1,0,7], "to": [21,0,8]}"#;
    folder.write("lines.jsonl", [vec![BRIDGE], vec![round_the_wall; 9000]].concat().join("\n"));
    let run = folder.run("batch river.wayfold lines.jsonl --stats --threads 1").exits(0);
    assert_has(&run.stderr, "built on the way");
    let answers = Vec::from_iter(run.stdout.lines().skip(1));
    assert!(answers[0].contains("complete") && answers.iter().all(|it| *it == answers[0]));
}

#[test]
fn what_cannot_take_a_piece_says_why() {
    let folder = river();
    folder.run("bake river.obj -o plain.wayfold").exits(0);
    folder.refuses(
        "inspect plain.wayfold --edits bridge.jsonl",
        "bridge.jsonl:1: this map takes no pieces",
    );
    folder.refuses(
        "bake river.obj -o a.wayfold --editable --keep-island largest",
        "--editable keeps them all",
    );
    folder.refuses("bake river.obj -o a.obj --editable", "only a .wayfold file can hold pieces");
    folder.refuses("convert plain.wayfold -o a.wayfold --editable", "finished map");
    let cases = [
        (r#""positions": [0,0,0, 1]"#, r#""put_piece.positions" has 4 numbers"#),
        (r#""positions": [0,0,0]"#, "needs three for each triangle"),
        (
            r#""positions": [0,0,0], "indices": [0,0,4294967296]"#,
            r#""put_piece.indices[2]" is 4294967296"#,
        ),
        (r#""positions": [0,0,0], "indices": [0,0]"#, r#""put_piece.indices" has 2 numbers"#),
        (r#""positions": []"#, "has no triangles"),
        (r#""positions": [0,0,0, 0,0,1, 1,0,0], "area": 1, "areas": [1]"#, "cannot be given with"),
    ];
    let lines = cases.map(|(keys, _)| format!(r#"{{"put_piece": {{"id": "p", {keys}}}}}"#));
    let answers = batch(&folder, "river.obj", &lines.each_ref().map(String::as_str));
    assert_eq!(answers.len(), cases.len());
    for (answer, (_, words)) in answers.iter().zip(cases) {
        assert_has(answer["reason"]["message"].as_str().unwrap(), words);
    }
}
