//! The examples in `docs/http.md` print what it says that they print.

use std::process::Command;

use crate::replica::Replica;

const MANUAL: &str = include_str!("../../../../docs/http.md");

#[test]
fn the_examples_run_as_written() {
    let server =
        Replica::start(MANUAL.lines().find_map(|it| it.strip_prefix("wayfold serve ")).unwrap());
    let blocks = MANUAL.split("```console").skip(1).map(|it| it.split("```").next().unwrap());
    let examples = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    assert!(!examples.is_empty());
    for example in examples {
        let example = example.replace("\\\n", "");
        let (command, expected) = example.split_once('\n').unwrap_or((&example, ""));
        let output = Command::new("sh")
            .args(["-c", &command.replace("localhost:8080", &server.address.to_string())])
            .current_dir(server.folder.path(""))
            .env("no_proxy", "*")
            .output()
            .unwrap();
        assert!(output.status.success(), "{command}\n{}", String::from_utf8_lossy(&output.stderr));
        assert_eq!(words(&String::from_utf8_lossy(&output.stdout)), words(expected), "{command}");
    }
}

/// A digest changes with the layout of a map's file, so one is as good an example as another.
fn words(text: &str) -> Vec<&str> {
    let is_digest = |word: &str| word.len() == 16 && word.bytes().all(|it| it.is_ascii_hexdigit());
    let words = text.trim().split([' ', '"', ',']);
    words.map(|word| if is_digest(word) { "DIGEST" } else { word }).collect()
}
