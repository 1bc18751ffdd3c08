//! No graph reader panics on a damaged file: it gives a graph, or a one-line error.

use fastrand::Rng;

use super::*;
use crate::damage::damage;

const ROUNDS: u64 = 1000;

fn refusal(bytes: &[u8]) -> Option<String> {
    let error = wayfold_formats::read("map", bytes, &LoadOptions::default()).err()?.to_string();
    assert!(error.starts_with("map:") && !error.contains('\n'), "{error:?}");
    Some(error)
}

#[test]
fn a_file_cut_anywhere_before_its_last_value_is_refused() {
    for (format, bytes) in samples() {
        let has_no_end_mark = format == Format::EdgeTable;
        for length in 0..bytes.trim_ascii_end().len() - 1 {
            let is_refused = refusal(&bytes[..length]).is_some();
            assert!(is_refused || has_no_end_mark, "{format} cut at {length}");
        }
    }
}

#[test]
fn random_damage_never_panics() {
    for (format, sample) in samples() {
        let refusals = (0..ROUNDS).filter_map(|seed| {
            let (mut bytes, mut rng) = (sample.clone(), Rng::with_seed(seed));
            (0..rng.u8(1..4)).for_each(|_| damage(&mut bytes, &mut rng));
            let outcome = std::panic::catch_unwind(|| refusal(&bytes));
            outcome.unwrap_or_else(|_| panic!("{format}, seed {seed}"))
        });
        assert!(refusals.count() as u64 > ROUNDS / 4, "the damage to {format} was too mild");
    }
}
