//! No reader panics on a damaged file: it gives a map with ground on it, or a one-line error.

use fastrand::Rng;
use wayfold_formats::Format;

use crate::detect::samples;
use crate::support::*;

const ROUNDS: u64 = 1500;

/// Whether the bytes were refused.
fn is_refused(format: Format, bytes: &[u8]) -> bool {
    match wayfold_formats::read("map", bytes, &plain_options(format)) {
        // A narrow grid with a stray value is a valid edge table, so the user has to be told.
        Ok(loaded) if loaded.format == Format::EdgeTable => {
            assert_says(&joined(&loaded.notes), "the columns were taken as from");
            false
        }
        Ok(loaded) => {
            assert!(ground(&loaded.map) > 0.0);
            false
        }
        Err(error) => {
            let message = error.to_string();
            assert!(message.starts_with("map:") && !message.contains('\n'), "{message:?}");
            true
        }
    }
}

pub fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    const WORDS: [&str; 9] = ["-", "0", "1e308", "4294967295", "NaN", "\n", "\\", ",", "é"];
    let at = rng.usize(..bytes.len());
    let end = (at + rng.usize(1..8)).min(bytes.len());
    match rng.u8(..7) {
        0 => bytes[at] ^= 1 << rng.u8(..8),
        1 => bytes[at] = rng.alphanumeric() as u8,
        2 => bytes[at..end].fill([0, 0x7f, 0xff][rng.usize(..3)]),
        3 => drop(bytes.drain(at..end)),
        4 => drop(bytes.splice(at..at, WORDS[rng.usize(..WORDS.len())].bytes())),
        // Another digit mostly keeps the syntax, and so reaches the checks behind it.
        _ => {
            if let Some(digit) = bytes[at..].iter_mut().find(|byte| byte.is_ascii_digit()) {
                *digit = rng.digit(10) as u8;
            }
        }
    }
}

#[test]
fn a_file_cut_anywhere_before_its_last_value_is_refused() {
    for (format, bytes) in samples() {
        let has_no_end_mark = matches!(format, Format::Obj | Format::CsvGrid);
        for length in 0..bytes.trim_ascii_end().len() - 1 {
            assert!(
                is_refused(format, &bytes[..length]) || has_no_end_mark,
                "{format} cut at {length}"
            );
        }
    }
}

#[test]
fn random_damage_never_panics() {
    for (format, sample) in samples() {
        let refusals = (0..ROUNDS).filter(|&seed| {
            let (mut bytes, mut rng) = (sample.clone(), Rng::with_seed(seed));
            (0..rng.u8(1..4)).for_each(|_| damage(&mut bytes, &mut rng));
            let outcome = std::panic::catch_unwind(|| is_refused(format, &bytes));
            outcome.unwrap_or_else(|_| panic!("{format}, seed {seed}"))
        });
        assert!(refusals.count() as u64 > ROUNDS / 4, "the damage to {format} was too mild");
    }
}
