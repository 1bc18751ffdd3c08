//! Which index a navmesh gets.

use wayfold::{IndexKind, IndexOptions, Map};

use crate::support::drawn;

/// `is_blocked` takes a column and a row.
fn level(side: usize, mut is_blocked: impl FnMut(usize, usize) -> bool) -> Map {
    let mut row = |z| (0..side).map(|x| if is_blocked(x, z) { '#' } else { '.' }).collect();
    let rows: Vec<String> = (0..side).map(&mut row).collect();
    drawn(&Vec::from_iter(rows.iter().map(String::as_str)))
}

#[test]
fn scattered_trees_get_none_as_searches_are_faster_without() {
    let mut random = fastrand::Rng::with_seed(1);
    let forest = level(120, |_, _| random.u8(..50) == 0);
    assert_eq!(forest.with_index(&IndexOptions::default()).unwrap().index(), None);
}

#[test]
fn rooms_get_hub_labels() {
    let rooms = level(60, |x, z| (x % 6 == 0 && z % 6 != 2) || (z % 6 == 0 && x % 6 != 4));
    assert_eq!(rooms.with_suitable_index(|_| {}).index().unwrap().kind, IndexKind::HubLabels);
}
