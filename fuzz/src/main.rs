//! The fuzzer's entry. `WAYFOLD_FUZZ_TARGET` names the reader, so that one build serves them all.
//! Built without a fuzzer, it feeds that reader the files that its arguments name.

#![cfg_attr(fuzzing, no_main)]

use std::sync::LazyLock;

use wayfold_fuzz::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("WAYFOLD_FUZZ_TARGET").unwrap_or_default();
    Target::named(&name).expect("WAYFOLD_FUZZ_TARGET must name a folder in fuzz/seeds")
});

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|input: &[u8]| -> libfuzzer_sys::Corpus {
    match TARGET.feed(input) {
        wayfold_fuzz::Outcome::Elsewhere => libfuzzer_sys::Corpus::Reject,
        _ => libfuzzer_sys::Corpus::Keep,
    }
});

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    for path in std::env::args().skip(1) {
        println!("{path}: {:?}", TARGET.feed(&std::fs::read(&path)?));
    }
    Ok(())
}
