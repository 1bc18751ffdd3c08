//! Fleets in `simulate` and `batch`.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

/// One two-way lane, with a siding half way.
const TEE: &str = r#"{"bidirectional": true,
"nodes": [{"id": "W", "x": 0, "y": 0}, {"id": "M", "x": 9, "y": 0}, {"id": "E", "x": 18, "y": 0}, {"id": "S", "x": 9, "y": 3}],
"edges": [{"from": "W", "to": "M"}, {"from": "M", "to": "E", "speed": 1}, {"from": "M", "to": "S"}],
"locations": [{"id": "Dock", "nodes": ["W"]}]}"#;

const SHIFT: &str = r#"{"agents": [{"id": "a<b", "position": "W"}, {"id": "c", "position": "E"}],
"orders": [{"id": "out", "pickup": "Dock", "dropoff": "E", "dwell": 2},
           {"id": "in", "pickup": "E", "dropoff": "Dock"},
           {"id": "late", "t": 400, "pickup": "S", "dropoff": "S"}],
"edits": [{"t": 3, "hold_agent": {"id": "c", "seconds": 8}}]}"#;

fn plant(shift: &str) -> Folder {
    let folder = Folder::new();
    folder.write("tee.json", TEE);
    folder.write("shift.json", shift);
    folder
}

#[test]
fn a_shift_runs_until_its_last_order_and_is_summed_up_reported_and_drawn() {
    let folder = plant(SHIFT);
    let outputs = "--report report.json --traffic lanes.svg --timeline rows.svg --size 800";
    let run =
        folder.run(&format!("simulate tee.json shift.json --rate 5 --trace - {outputs}")).exits(0);
    for words in ["3 of 3 orders delivered", "Vehicles: 2", "Lanes where time was lost"] {
        assert_has(&run.stderr, words);
    }
    assert_has(&run.stdout, r#""events":[{"event":"delivered","order":"late"}]"#);
    let report: Value = serde_json::from_slice(&folder.read("report.json")).unwrap();
    assert_eq!(report["fleet"]["orders"][0]["vehicle"], "a<b");
    assert_eq!(report["fleet"]["vehicles"][1]["held"].as_f64().unwrap().round(), 8.0);
    let [lanes, rows] =
        ["lanes.svg", "rows.svg"].map(|it| String::from_utf8(folder.read(it)).unwrap());
    assert_has(&lanes, "2 vehicles delivered 3 orders");
    assert_has(&lanes, "waiting, from none to");
    ["a&lt;b", "held, 1%", "carrying", "over 6.7 min"]
        .iter()
        .for_each(|words| assert_has(&rows, words));
}

#[test]
fn faults_in_a_shift_are_refused_with_their_line() {
    for (right, wrong, message) in [
        (
            r#""in""#,
            r#""out""#,
            r#"shift.json:3: orders[1]: an earlier order has the id "out" too"#,
        ),
        ("400", "-1", r#"shift.json:4: orders[2]: "t" must be a number"#),
        (
            r#""dropoff": "Dock""#,
            r#""dropoff": "Dok""#,
            r#"the drop-off is "Dok", but no node has that id"#,
        ),
        ("dwell", "dwel", "shift.json:2: orders[0]"),
        (r#"{"agents""#, r#"{"crowd": {"release": 5}, "agents""#, "is for real vehicles"),
    ] {
        plant(&SHIFT.replace(right, wrong)).refuses("simulate tee.json shift.json", message);
    }
    let folder = plant(SHIFT);
    folder.refuses(
        "simulate tee.json shift.json --report shift.json",
        "the report would replace this file",
    );
    folder.refuses("simulate yard.obj shift.json --timeline t.png", "needs a graph");
}

#[test]
fn batch_plans_on_a_grid_and_lists_a_lane_that_was_given_a_cost() {
    let folder = plant("");
    let trip =
        |id, from: f64, to: f64| json!({"id": id, "from": [from, 0, 2.5], "to": [to, 0, 2.5]});
    let vehicles = [trip("a", 0.5, 6.5), trip("b", 6.5, 0.5)];
    folder.write("plan.jsonl", json!({"ask": "plan_fleet", "vehicles": vehicles}).to_string());
    let plan: Value =
        serde_json::from_str(&folder.run("batch rooms.map plan.jsonl").exits(0).stdout).unwrap();
    assert_eq!(
        [&plan["status"], &plan["cost"], &plan["lower_bound"]],
        [&json!("complete"), &json!(15.0), &json!(12.0)]
    );

    let edit = r#"{"put_obstacle": {"id": "wet", "edge": ["W", "M"], "cost": 30, "speed": 0.5}}"#;
    folder.write(
        "edits.jsonl",
        format!("{edit}\n{{\"from\": \"Dock\", \"to\": \"S\"}}\n{{\"ask\": \"world\"}}"),
    );
    let answers = folder.run("batch tee.json edits.jsonl").exits(0).stdout;
    assert_has(&answers, r#""cost":33.0"#);
    assert_has(&answers, r#""one_way":false,"cost":30.0,"speed":0.5"#);
}
