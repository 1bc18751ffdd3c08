//! The words that graph files use for one thing, and the words in which notes list things.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::error::{counted, quoted};
use crate::notes::Notes;

/// The most items that a message lists.
const MOST_LISTED: usize = 12;

/// `name` without case, spaces or punctuation, so that `Start Node` and `start_node` are one.
pub(super) fn plain(name: &str) -> String {
    letters(&composed(name)).collect()
}

/// `text` in Unicode's form NFC, in which an accented letter has one spelling.
pub(super) fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Whether two names have the same [`plain`] form.
pub(super) fn is_same(name: &str, other: &str) -> bool {
    name == other || letters(name).eq(letters(other))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
}

/// What two spellings of one name would share: the id without case, spacing or a final full stop,
/// and with one way to write each accent and each width of letter.
pub(super) fn likeness(id: &str) -> String {
    let is_seen = |c: &char| !c.is_whitespace() && !matches!(c, '\u{200b}'..='\u{200f}');
    // A table with gaps has its whole numbers written as `7.0` by pandas.
    let whole = id.strip_suffix(".0").filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()));
    whole
        .unwrap_or(id)
        .trim_end_matches('.')
        .nfkc()
        .filter(is_seen)
        .flat_map(char::to_lowercase)
        .collect()
}

/// Reads yes or no, as people and spreadsheets in several languages write them.
pub(super) fn yes_or_no(word: &str) -> Option<bool> {
    const YES: &str = "true yes y t 1 1.0 x ✓ wahr ja vrai oui verdadero sí si 是";
    const NO: &str = "false no n f 0 0.0 - falsch nein faux non falso 否";
    let word = composed(word.trim()).to_lowercase();
    let is_in = |words: &str| words.split(' ').any(|known| known == word);
    (is_in(YES) || is_in(NO)).then(|| is_in(YES))
}

/// The first few `items`, with commas between them.
pub(super) fn listed(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_LISTED);
    let shown = Vec::from_iter(items.take(MOST_LISTED)).join(", ");
    if more == 0 { shown } else { format!("{shown} and {more} more") }
}

/// Counts what a file says and the map does not hold, by its name in the file.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<(String, &'static str), usize>);

impl Tally {
    /// Counts `name` on one more `owner`, such as an edge.
    pub(super) fn add(&mut self, name: &str, owner: &'static str) {
        *self.0.entry((name.to_owned(), owner)).or_default() += 1;
    }

    /// Adds a note that starts with `opening`, if anything was counted.
    pub(super) fn note(self, opening: &str, notes: &mut Notes) {
        if self.0.is_empty() {
            return;
        }
        let entries = self.0.into_iter().map(|((name, owner), count)| match count {
            1 if owner == "file" => quoted(&name),
            _ => format!("{} on {}", quoted(&name), counted(count, owner)),
        });
        // A restriction that went unnamed would pass for honoured, so these lists are longer.
        let entries = Vec::from_iter(entries.take(10 * MOST_LISTED));
        notes.push(format!("{opening}: {}", entries.join(", ")));
    }
}
