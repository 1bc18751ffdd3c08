//! Checks that the package's generated types are those of the Rust code, or writes them again.

use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS};

use crate::bake::files::options::{FileSettings, Rule};
use crate::bake::options::SceneSettings;

fn check(name: &str, types: &str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../packages/wayfold/src/generated");
    let lines = Vec::from_iter(types.lines().map(str::trim_end)).join("\n");
    let text = format!("// Written by `cargo xtask generate-types`. Do not edit.\n\n{lines}\n");
    if env::var_os("WAYFOLD_GENERATE").is_some() {
        fs::write(folder.join(name), &text).unwrap();
    }
    let found = fs::read_to_string(folder.join(name)).unwrap().replace("\r\n", "\n");
    assert!(found == text, "{name} is out of date; run `cargo xtask generate-types`");
}

fn declaration<T: TS>() -> String {
    format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::new()))
}

#[test]
fn the_types_of_requests_and_answers_are_up_to_date() {
    check("api.ts", &wayfold_api::typescript());
}

#[test]
fn the_types_of_bake_options_are_up_to_date() {
    let types = [declaration::<SceneSettings>, declaration::<FileSettings>, declaration::<Rule>];
    check("bake.ts", &types.map(|declare| declare()).join("\n"));
}

/// The quoted words between `start` and `end`, sorted.
fn words(source: &str, start: &str, end: &str, quote: char) -> Vec<String> {
    let item = source.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let mut words = Vec::from_iter(item.split(quote).skip(1).step_by(2).map(String::from));
    words.sort();
    words
}

fn read(path: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}

/// The engine's enums can grow, so only its source can say that a list of their names is whole.
#[test]
fn the_types_that_list_words_have_every_word_of_the_engine() {
    let types = wayfold_api::typescript();
    for (name, file, start, end) in [
        ("AgentState", "wayfold/src/motion/agents/state.rs", "fn name(", "\n    }"),
        ("Algorithm", "wayfold/src/model/query/algorithm.rs", "const NAMES", "\n    ];"),
        ("EventName", "wayfold/src/motion/event.rs", "fn name(", "\n    }"),
        ("Order", "wayfold-api/src/query.rs", "fn order(", "_ =>"),
        ("ReasonCode", "wayfold/src/model/reason/mod.rs", "fn code(", "\n    }"),
    ] {
        let spelt = words(&read(&format!("../{file}")), start, end, '"');
        assert_eq!(words(&types, &format!("type {name} ="), ";", '"'), spelt, "{name}");
    }
    let codes = words(&read("../../packages/wayfold/src/error.ts"), "type ErrorCode", ";", '\'');
    let spelt = words(&read("../wayfold/src/base/error.rs"), "fn name(", "\n    }", '"');
    let never_thrown = ["file_access", "no_crowd", "read_only"];
    let is_known = |code: &String| codes.contains(code) || never_thrown.contains(&code.as_str());
    assert!(spelt.len() > 5 && spelt.iter().all(is_known), "{spelt:?}");
}
