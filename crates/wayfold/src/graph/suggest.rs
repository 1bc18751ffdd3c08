//! The error for an unknown id, with the ids that were probably meant.
//!
//! Its time does not grow with the graph. Every id one slip away is looked up directly, and then
//! as many others are compared as a fixed allowance covers.

use super::Layout;
use crate::Error;
use crate::base::sort::Sort;
use crate::model::node_ids::Ids;

const SUGGESTIONS: usize = 3;
/// Pairs of letters that may be compared: a few milliseconds' worth.
const ALLOWANCE: usize = 2_000_000;
/// Only this many letters of an id are varied, compared or shown.
const LETTERS: usize = 100;

pub(super) fn unknown_id(layout: &Layout, role: impl std::fmt::Display, id: &str) -> Error {
    let letters: Vec<char> = id.chars().take(LETTERS).collect();
    let list = |ids: &Ids| {
        Vec::from_iter(nearest(ids, &letters).map(|it| format!("{:?}", ids.get(it)))).join(", ")
    };
    let locations =
        layout.plant.names().map(|names| format!(", and the nearest locations {}", list(names)));
    let nearest = list(&layout.ids) + &locations.unwrap_or_default();
    let shown = String::from_iter(letters);
    let cut = if shown == id { "" } else { "…" };
    Error::query(format!(
        "{role} is {shown:?}{cut}, but no node has that id; the nearest ids are {nearest}"
    ))
}

fn nearest(ids: &Ids, asked: &[char]) -> impl Iterator<Item = u32> {
    let slips = slips(asked).into_iter().filter_map(|id| ids.find_spelling(&id));
    let (mut ranked, mut row, mut spent) = (Vec::new(), Vec::new(), 0);
    for node in slips.chain(0..ids.len() as u32) {
        let id = ids.get(node);
        let shared = asked.iter().zip(id.chars()).take_while(|&(&a, b)| a == b).count();
        ranked.push((edits(asked, id, &mut row), LETTERS - shared, node));
        spent += (asked.len() + 1) * (id.len().min(LETTERS) + 1);
        if spent > ALLOWANCE {
            break;
        }
    }
    ranked.arrange();
    ranked.dedup();
    ranked.into_iter().take(SUGGESTIONS).map(|(.., node)| node)
}

/// `asked` in another case, trimmed, or with one letter dropped, added, changed or moved along.
fn slips(asked: &[char]) -> Vec<String> {
    let text = String::from_iter(asked);
    let mut slips = vec![text.to_lowercase(), text.to_uppercase(), text.trim().to_owned()];
    for at in (0..=asked.len()).rev() {
        let (before, after) = asked.split_at(at);
        let mut replace = |count: usize, with: &[char]| {
            let rest = after.get(count..);
            slips.extend(rest.map(|rest| before.iter().chain(with).chain(rest).collect()));
        };
        replace(1, &[]);
        if let [first, second, ..] = *after {
            replace(2, &[second, first]);
        }
        for letter in ' '..='~' {
            replace(0, &[letter]);
            replace(1, &[letter]);
        }
    }
    slips
}

/// Levenshtein's distance, in which a change of case alone is free.
fn edits(asked: &[char], id: &str, row: &mut Vec<usize>) -> usize {
    row.clear();
    row.extend(0..=asked.len());
    for letter in id.chars().take(LETTERS) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, other) in asked.iter().enumerate() {
            let changed = diagonal + usize::from(!letter.eq_ignore_ascii_case(other));
            diagonal = row[at + 1];
            row[at + 1] = changed.min(diagonal + 1).min(row[at] + 1);
        }
    }
    row[asked.len()]
}
