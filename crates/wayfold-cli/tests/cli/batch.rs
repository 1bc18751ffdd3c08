//! `wayfold batch` on files.

use crate::support::{Folder, QUERY, assert_has};

#[test]
fn answers_are_in_order_and_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    let goals = (0..5000).map(|step| f64::from(step) / 1024.0);
    let lines = goals.clone().map(|x| format!("{{\"from\": [0,0,0], \"to\": [{x},0,0]}}\n"));
    folder.write("many.jsonl", lines.collect::<String>());

    let run = folder.run("batch yard.obj many.jsonl --threads 7 --stats").exits(0);
    let costs = run.json_lines().into_iter().map(|answer| answer["cost"].as_f64().unwrap());
    assert!(costs.eq(goals));
    assert_has(&run.stderr, "5,000 complete");
    assert_eq!(run.stdout, folder.run("batch yard.obj many.jsonl --threads 1").stdout);
}

#[test]
fn windows_files_read_like_clean_ones() {
    let folder = Folder::new();
    let answers = |bytes: &[u8]| {
        folder.write("queries.txt", bytes);
        folder.run("batch yard.obj queries.txt").exits(0).stdout
    };
    let clean = answers(format!("{QUERY}\n{QUERY}\n").as_bytes());
    assert_eq!(clean.lines().count(), 2);
    let text = format!("\u{feff}\r\n{QUERY}\r\n \t\r\n\u{feff}{QUERY}");
    assert_eq!(answers(text.as_bytes()), clean);
    assert_eq!(answers(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
    assert_eq!(answers(b""), "");
}

#[test]
fn a_bad_line_is_named_and_the_rest_go_on() {
    let folder = Folder::new();
    let too_long = format!("{}{QUERY}", " ".repeat(2_000_000));
    let on_nodes = br#"{"from": "a", "to": "b"}"#;
    let lines: [&[u8]; _] = [b"", b"{", b"\xff", too_long.as_bytes(), on_nodes, QUERY.as_bytes()];
    folder.write("bad.jsonl", lines.join(&b'\n'));

    let run = folder.run("batch yard.obj bad.jsonl").exits(2);
    let answers = run.json_lines();
    let codes = ["invalid_json", "invalid_json", "too_large", "invalid_query"];
    for (index, code) in codes.into_iter().enumerate() {
        let reason = &answers[index]["reason"];
        assert_eq!(answers[index]["status"], "invalid");
        assert_eq!(reason["code"], code);
        assert_has(reason["message"].as_str().unwrap(), &format!("bad.jsonl:{}: ", index + 2));
    }
    assert_eq!((answers.len(), answers[4]["cost"].as_f64()), (5, Some(5.0)));
    assert_has(&run.stderr, "4 of 5 requests");
}

#[test]
fn finding_no_route_is_not_a_failure() {
    let folder = Folder::new();
    folder.write("apart.jsonl", r#"{"from": [0, 0, 0], "to": [6, 1, 0]}"#);
    let answer = folder.run("batch yard.obj apart.jsonl").exits(0).json();
    assert_eq!(answer["reason"]["code"], "disconnected");
}

#[test]
fn a_scenario_is_told_by_its_content() {
    let folder = Folder::new();
    let rows = "0\tyard\t10\t10\t0\t0\t3\t4\t5\r\n".repeat(3000);
    folder.write("trips.txt", format!("\u{feff}version 1\r\n{rows}"));
    let answers = folder.run("batch yard.obj trips.txt").exits(0).json_lines();
    assert_eq!(answers.iter().filter(|answer| answer["cost"] == 5.0).count(), 3000);

    folder.write("bad.scen", "version 1\n0\tyard\t10\t10\t0\tzero\t3\t4\t5\n");
    folder.refuses("batch yard.obj bad.scen", "bad.scen:2");
}

#[test]
fn missing_requests_are_refused_before_the_map_is_read() {
    Folder::new().refuses("batch missing.obj missing.jsonl", "missing.jsonl");
}

#[test]
fn a_pointer_or_a_folder_in_place_of_requests_edits_or_agents_is_called_what_it_is() {
    let folder = Folder::new();
    folder.write("pointer", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    for command in ["batch yard.obj", "inspect yard.obj --edits", "simulate yard.obj"] {
        let run = folder.run(&format!("{command} pointer")).exits(2);
        assert_has(&run.stderr, "pointer: this is a Git LFS pointer");
        folder.refuses(&format!("{command} ."), ".: this is a folder");
    }
}

#[test]
fn a_long_batch_gets_an_index_and_no_answer_shows_it() {
    let round = r#"{"from": [1, 0, 1], "to": [2, 3, 12]}
{"from": [1, 0, 1], "to": [2, 3, 12], "budget": 9}
{"from": [2, 3, 12], "to": [9, 0, 2], "steps": true}
{"step": 0.01}
"#;
    let start = r#"{"put_obstacle": {"id": "a", "box": {"center": [4, 0.5, 4], "size": [1, 1, 2]}}}
{"put_agent": {"id": "b", "position": [1, 0, 1], "goal": [2, 3, 12]}}
"#;
    let folder = Folder::new();
    folder.write("long.jsonl", [start, &round.repeat(2000), r#"{"ask": "digest"}"#].concat());
    let [late, never] = ["", " --no-index"].map(|flag| {
        folder.run(&format!("batch sample long.jsonl --threads 1 --stats{flag}")).exits(0)
    });
    assert!(late.stdout == never.stdout);
    assert!(late.stderr.contains("index ") && !never.stderr.contains("index "), "{}", late.stderr);
}
