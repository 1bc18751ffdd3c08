//! Examples in compiled languages. Each also stands in a file that some test builds and runs.

use std::fs;

use crate::pages::{pages, root};

const COPIES: [(&str, &str); 4] = [
    ("rust", "crates/wayfold-cli/tests/manual/rust.rs"),
    ("rust", "crates/wayfold-cli/tests/manual/first_example.rs"),
    ("c", "crates/wayfold-ffi/examples/route.c"),
    ("csharp", "packages/unity/Dotnet~/Tests/ManualTests.cs"),
];

#[test]
fn every_example_is_the_same_as_one_that_runs() {
    let words = |code: &str| Vec::from_iter(code.split_whitespace()).join(" ");
    let copies = COPIES.map(|it| (it.0, words(&fs::read_to_string(root().join(it.1)).unwrap())));
    for page in pages() {
        for block in page.blocks().filter(|block| COPIES.iter().any(|it| it.0 == block.language)) {
            let has_it = |(language, copy): &(&str, String)| {
                *language == block.language && copy.contains(&words(block.code))
            };
            assert!(copies.iter().any(has_it), "{}:\n{}", page.path.display(), block.code);
        }
    }
}
