//! Holds a program's answers to the conformance set against the native ones, byte for byte.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use crate::cargo::{TESTED, Workspace};
use crate::conformance;
use crate::shell::output_of;

/// The server's own tests have the client. These flags reuse the build of all the other tests.
pub fn check_http() -> Result<(), String> {
    conformance::write()?;
    let test = ["--test=serve", "--", "--ignored", "conformance"];
    Workspace::Product.cargo("test", &[&TESTED[..], &test].concat())
}

/// `program` is given each case's folder. It gets the requests on standard input.
pub fn check(language: &str, set: &Path, program: impl Fn(&Path) -> Command) -> Result<(), String> {
    let unreadable = |error| format!("cannot read {}: {error}", set.display());
    let mut count = 0;
    for entry in fs::read_dir(set).map_err(unreadable)? {
        let case = entry.map_err(unreadable)?.path();
        let requests = File::open(case.join("requests.jsonl")).map_err(unreadable)?;
        let native = fs::read_to_string(case.join("answers.jsonl")).map_err(unreadable)?;
        let answers = output_of(program(&case).stdin(requests))?;
        if answers != native {
            let same = native.lines().zip(answers.lines()).take_while(|(a, b)| a == b).count();
            let [native, answer] = [&native, &answers].map(|it| it.lines().nth(same).unwrap_or(""));
            let (case, line) = (case.display(), same + 1);
            return Err(format!(
                "{case}, line {line}: {language} gives\n{answer}\nand not\n{native}"
            ));
        }
        count += native.lines().count();
    }
    if count == 0 {
        return Err(format!("{} has no requests", set.display()));
    }
    eprintln!("{language} gives the native bits for all {count} requests of the conformance set");
    Ok(())
}
