//! The commands, sample files and requests, each page in a folder of stand-ins for its reader's files.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::pages::{Page, pages, root};

/// A yard with a balcony, and the parts that the manual's baking rules name.
const LEVEL: &str = "\
v -4 0 -4\nv -4 0 12\nv 12 0 12\nv 12 0 -4\nv 8 3 8\nv 8 3 11\nv 11 3 11\nv 11 3 8
v 5 0.7 1\nv 5 0.7 2\nv 6 0.7 1\nv 2 0 5\nv 3 0 5\nv 3 2 5
o Floor\nf 1 2 3\nf 5 6 7 8\no Mud\nf 1 3 4\no Table\nf 9 10 11\no Door1\nf 12 13 14\n";
const GUARD: &str = r#"{"agents": [{"id": "a", "position": [1,0,1], "goal": [2,0,2]}]}"#;

fn stand_ins() -> TempDir {
    let folder = TempDir::new().unwrap();
    let rows = format!("{}\n", ".".repeat(49)).repeat(49);
    let arena = format!("type octile\nheight 49\nwidth 49\nmap\n{rows}");
    let ground = "x: -4,y: 0,z: -4\nx: -4,y: 0,z: 99\nx: 99,y: 0,z: -4\n\nindices:0,1,2,\nareas:0,";
    // The content tells the format, so one file can stand in for several kinds.
    let files = [
        ("level.glb level.obj house.glb", LEVEL),
        ("arena.map den520d.map floor.png", &arena),
        ("path_ground.dat level.wayfold arena.mesh Level.navmesh.json", ground),
        ("arena.scen arena.map.scen", "version 1\n0\tarena.map\t49\t49\t1\t1\t4\t5\t5\n"),
        ("queries.jsonl", r#"{"from": [1,0,1], "to": [2,0,2]}"#),
        ("agents.json", GUARD),
    ];
    for (names, content) in files {
        names.split(' ').for_each(|name| fs::write(folder.path().join(name), content).unwrap());
    }
    std::os::unix::fs::symlink(root().join("docs"), folder.path().join("docs")).unwrap();
    folder
}

fn shell(folder: &Path, command: &str) -> Output {
    let programs = Path::new(env!("CARGO_BIN_EXE_wayfold")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    Command::new("sh").args(["-c", command]).env("PATH", path).current_dir(folder).output().unwrap()
}

/// A server would never end.
fn is_ours(command: &str) -> bool {
    let is_wayfold = command.starts_with("wayfold ") || command.contains("| wayfold ");
    is_wayfold && !command.contains("wayfold serve")
}

/// Each command that a page gives, and what it prints, where the page shows that.
fn commands(page: &Page) -> Vec<(String, Option<&str>)> {
    let mut commands = Vec::new();
    for block in page.blocks() {
        let is_of_formats = page.path.to_string_lossy().ends_with("formats.md");
        let code = block.code;
        let feed = |command: &str| (format!("{command} <<'END'\n{code}END"), None);
        match (block.language, block.file) {
            (_, Some(file)) => commands.push(feed(&format!("cat > {file}"))),
            ("sh", _) => {
                commands.extend(code.lines().filter(|it| is_ours(it)).map(|it| (it.into(), None)))
            }
            ("console", _) if is_ours(&code[2..]) => {
                let end =
                    code.find("\nEND\n").map_or_else(|| code.find('\n').unwrap(), |at| at + 4);
                // A comparison shows times.
                let output = (!code.contains("wayfold compare")).then(|| &code[end + 1..]);
                commands.push((code[2..end].to_owned(), output));
            }
            ("json" | "csv" | "text", _) if is_of_formats => {
                commands.extend([feed("cat > map"), ("wayfold inspect map".to_owned(), None)]);
            }
            ("jsonl", _) => commands.push(feed("wayfold batch sample")),
            _ => {}
        }
    }
    commands
}

#[test]
fn every_command_runs_and_prints_what_the_page_shows() {
    let (mut faults, mut count) = (Vec::new(), 0);
    for page in pages() {
        let folder = stand_ins();
        for (command, expected) in commands(&page) {
            let output = shell(folder.path(), &command);
            let [stdout, stderr] =
                [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
            // The stand-ins need not have a route between the manual's points.
            let has_run = matches!(output.status.code(), Some(0 | 1));
            if !expected.map_or(has_run, |expected| stdout == expected) {
                faults.push(format!("{}\n$ {command}\n{stdout}{stderr}", page.path.display()));
            }
            count += 1;
        }
    }
    assert!(faults.is_empty() && count > 30, "{count} commands\n{}", faults.join("\n"));
}
