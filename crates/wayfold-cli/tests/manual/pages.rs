//! The manual's pages, and the blocks of code in them.

use std::fs;
use std::path::{Path, PathBuf};

pub struct Page {
    pub path: PathBuf,
    pub text: String,
}

pub struct Block<'a> {
    pub language: &'a str,
    /// A word after the language names the file that the block stands for.
    pub file: Option<&'a str>,
    pub code: &'a str,
}

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn pages() -> Vec<Page> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let read = |path| Page { text: fs::read_to_string(&path).unwrap(), path };
    paths.chain([root().join("README.md")]).map(read).collect()
}

impl Page {
    pub fn blocks(&self) -> impl Iterator<Item = Block<'_>> {
        self.text.split("```").skip(1).step_by(2).map(|block| {
            let (head, code) = block.split_once('\n').unwrap();
            let mut words = head.split(' ');
            Block { language: words.next().unwrap(), file: words.next(), code }
        })
    }

    /// The text outside the blocks.
    pub fn prose(&self) -> String {
        self.text.split("```").step_by(2).collect()
    }
}
