//! `wayfold simulate`, crowds in `batch`, and the curves and report of `path`.

use serde_json::{Value, json};

use crate::support::{Folder, assert_has};

const PAIR: &str = r#"{"agents": [
  {"id": "east", "position": [-4, 0, 0], "goal": [4, 0, 0], "radius": 0.3, "speed": 2},
  {"id": "west", "position": [4, 0, 0], "goal": [-4, 0, 0]}]}"#;

fn with_agents(agents: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("agents.json", agents);
    folder
}

fn states(trace: &[Value], agent: usize) -> Vec<&str> {
    let states = trace.iter().map(|line| line["agents"][agent]["state"].as_str().unwrap());
    let mut states: Vec<_> = states.collect();
    states.dedup();
    states
}

#[test]
fn the_trace_has_a_line_a_step_and_the_summary_a_row_an_agent() {
    let folder = with_agents(PAIR);
    let run = folder.run("simulate yard.obj agents.json --seconds 10 --trace out.jsonl").exits(0);
    assert_has(&run.stdout, "2 agents on yard.obj after 10 s: 2 arrived");
    let trace = String::from_utf8(folder.read("out.jsonl")).unwrap();
    let last: Value = serde_json::from_str(trace.lines().last().unwrap()).unwrap();
    assert_eq!((trace.lines().count(), &last["t"]), (300, &json!(10.0)));
    assert_eq!(last["agents"][0]["position"], json!([4.0, 0.0, 0.0]));
    let piped = folder.run("simulate yard.obj agents.json --seconds 10 --trace - --threads 1");
    assert_eq!(piped.exits(0).stdout, trace);
}

#[test]
fn comments_and_trailing_commas_change_nothing() {
    let trace = |agents: &str| {
        with_agents(agents).run("simulate yard.obj agents.json --trace -").exits(0).stdout.clone()
    };
    assert_eq!(
        trace(&format!("// 两个人\r\n{}", PAIR.replace("}]}", "},], /* end */}"))),
        trace(PAIR)
    );
}

#[test]
fn a_timed_edit_blocks_an_agent_until_another_lifts_it() {
    let folder = with_agents(
        r#"{"agents": [{"id": "a", "position": [0.5, 0, 2.5], "goal": [6.5, 0, 2.5]}],
            "edits": [{"t": 4, "remove_obstacle": "door"},
                      {"t": 0.5, "put_obstacle": {"id": "door", "box": {"center": [3.5, 1, 2.5], "size": [1, 2, 1]}}}]}"#,
    );
    let trace = folder.run("simulate rooms.map agents.json --trace -").exits(0).json_lines();
    assert_eq!(states(&trace, 0), ["moving", "blocked", "moving", "arrived"]);
    let cut_short =
        folder.run("simulate rooms.map agents.json --seconds 3 --picture a.svg").exits(0);
    assert_has(&cut_short.stdout, "door");
    assert_has(&cut_short.stderr, "it ended before 1 edit");
    assert_has(&String::from_utf8(folder.read("a.svg")).unwrap(), "a, blocked");
}

#[test]
fn an_agent_can_chase_one_that_is_listed_later_and_take_new_orders() {
    let folder = with_agents(
        r#"{"crowd": {"seed": 3},
            "agents": [{"id": "dog", "position": [-4, 0, -4], "task": {"chase": "<cat>", "distance": 1}},
                       {"id": "<cat>", "position": [0, 0, 0]}],
            "edits": [{"t": 1, "direct_agent": {"id": "<cat>", "goal": [4, 0, 4]}}]}"#,
    );
    let run = folder.run("simulate yard.obj agents.json --trace - --picture a.svg").exits(0);
    let trace = run.json_lines();
    assert_eq!(states(&trace, 1), ["idle", "moving", "arrived"]);
    assert!(trace.last().unwrap()["agents"][0]["position"][0].as_f64().unwrap() > 2.5);
    assert_has(&String::from_utf8(folder.read("a.svg")).unwrap(), "&lt;cat&gt;");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let text = format!("\u{feff}{}", PAIR.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let summary =
        |bytes: &[u8]| with_agents(bytes).run("simulate yard.obj agents.json").exits(0).stdout;
    assert_eq!(summary(text.as_bytes()), summary(PAIR.as_bytes()));
    assert_eq!(summary(&utf16), summary(PAIR.as_bytes()));
}

#[test]
fn a_fault_names_its_line_and_leaves_the_old_trace() {
    let timed = |edit: &str| format!("{{\"agents\": [],\n\"edits\": [{edit}]}}");
    let cases = [
        (
            PAIR.replace("speed", "sped"),
            r#"agents.json:2: agents[0]: it has the unknown key "sped""#,
        ),
        (
            PAIR.replace("west", "east"),
            r#"agents.json:3: agents[1]: an earlier agent has the id "east""#,
        ),
        (
            PAIR.replace(": [4, 0, 0], \"goal", ": [40, 0, 0], \"goal"),
            "agents.json:3: agents[1]: the agent",
        ),
        (PAIR.replace("agents", "people"), r#"agents.json:1: unknown key "people""#),
        (PAIR[..40].to_owned(), "agents.json:2: the file ends in the middle of"),
        (r#"{"agents": [null]}"#.to_owned(), "agents.json:1: agents[0]: "),
        (timed(r#"{"reset": true}"#), r#"agents.json:2: edits[0]: missing key "t""#),
        (timed(r#"{"t": 1, "step": 1}"#), "agents.json:2: edits[0]: this must be an edit"),
        (timed(r#"{"t": 1, "remove_obstacle": "x"}"#), "error: agents.json:2: edits[0]: "),
    ];
    for (agents, message) in cases {
        let folder = with_agents(agents);
        folder.write("old.jsonl", "old");
        folder.refuses("simulate yard.obj agents.json --seconds 2 --trace old.jsonl", message);
        assert_eq!(folder.read("old.jsonl"), b"old");
    }
    with_agents(PAIR).refuses("simulate yard.obj agents.json --trace agents.json", "would replace");
}

#[test]
fn batch_keeps_a_crowd_between_its_lines() {
    let folder = Folder::new();
    let put = r#"{"put_agent": {"id": "a", "position": [0, 0, 0], "goal": [3, 0, 0], "speed": 1}}"#;
    folder.write("in.jsonl", format!("{put}\n{{\"step\": 1}}\n{{\"step\": 5}}\n"));
    let answers = folder.run("batch yard.obj in.jsonl").exits(0).json_lines();
    assert_eq!(states(&answers[1..], 0), ["moving", "arrived"]);
}

#[test]
fn path_reports_on_its_route_and_smooths_it() {
    let folder = Folder::new();
    let route = "path rooms.map --from 0.5,0,0.5 --to 6.5,0,0.5";
    let square = folder.run(&format!("{route} --no-diagonal")).exits(0).stdout;
    assert_has(&square, "least clearance          0.5 m");
    assert_has(&square, "over Manhattan distance  1.667");
    assert_has(&square, "sharpest turn            90.0°");
    for flags in ["--smooth", "--turn-radius 0.5", "--tension 0.5"] {
        let curve = folder.run(&format!("{route} --radius 0.2 {flags}")).exits(0).stdout;
        assert_has(&curve, "yes");
        let turn = curve.split("sharpest turn").nth(1).unwrap().split('°').next().unwrap();
        assert!(turn.trim().parse::<f64>().unwrap() < 10.0, "{curve}");
    }
    folder.refuses(&format!("{route} --tension 0.5 --turn-radius 1"), "cannot be used with");
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_leaves_the_old_trace_and_no_other_file() {
    use std::process::Command;
    use std::{fs, thread, time};

    for signal in ["INT", "TERM", "KILL"] {
        let folder = with_agents(PAIR);
        folder.write("out.jsonl", "old");
        let mut command = folder
            .command("simulate yard.obj agents.json --seconds 86400 --rate 1000 --trace out.jsonl");
        let place = command.get_current_dir().unwrap().canonicalize().unwrap();
        let count = || fs::read_dir(&place).unwrap().count();
        let (before, mut child) = (count(), command.spawn().unwrap());
        let is_draft = |file: fs::DirEntry| {
            fs::read_link(file.path()).is_ok_and(|it| it.starts_with(&place))
                && fs::metadata(file.path()).is_ok_and(|it| it.len() > 5_000)
        };
        while !fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten().any(is_draft) {
            assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
            thread::sleep(time::Duration::from_millis(10));
        }
        let kill = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        // A shell that starts tests in the background has them ignore Ctrl-C.
        thread::sleep(time::Duration::from_millis(100));
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!((count(), folder.read("out.jsonl")), (before, b"old".to_vec()));
    }
}

#[test]
fn one_that_is_off_its_route_gets_round_a_door_jamb_of_many_corners() {
    let folder = with_agents(
        r#"{"agents": [{"id": "a", "position": [2.4, 0, 5.5], "goal": [2, 3, 12.5]},
                       {"id": "b", "position": [3, 0, 6.5], "goal": [3, 3, 12.5]}]}"#,
    );
    let run = folder.run("simulate sample agents.json --as scene --seconds 40").exits(0);
    assert_has(&run.stdout, "2 arrived");
}
