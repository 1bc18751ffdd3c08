//! Values as lists of numbers, which is how requests and answers cross to and from JavaScript.
//!
//! It is one more format for `serde`, so the keys are those of `wayfold-api` and cannot drift from the
//! JSON. Unlike JSON, it needs no code to print or parse a number, and no time to. A finite number stands
//! for itself, and anything else is NaN followed by a tag. The package's `wire.ts` is the other end.

mod read;
#[cfg(any(feature = "lite", test))]
mod write;

pub use read::Reader;
#[cfg(any(feature = "lite", test))]
pub use write::write;

const NULL: u8 = 0;
const FALSE: u8 = 1;
const TRUE: u8 = 2;
/// Then a count, and that many UTF-16 code units.
const TEXT: u8 = 3;
/// Then items, up to an [`END`].
const LIST: u8 = 4;
/// Then keys and values in turn, up to an [`END`].
const OBJECT: u8 = 5;
const END: u8 = 6;
/// Then the high and the low 32 bits of a count that no double is.
const WHOLE: u8 = 7;

#[cfg(test)]
mod tests {
    use serde::Deserialize;
    use serde_json::{Value, json};

    use super::*;

    fn read(numbers: &[f64]) -> Option<Value> {
        Value::deserialize(&mut Reader::new(numbers)).ok()
    }

    #[test]
    fn a_value_comes_back_as_it_went_and_one_that_is_cut_short_is_refused() {
        let value = json!({"é😀": [1, -2.5, 1e300, null, true, false, ""], "": {"a": [[], {}]}});
        let mut numbers = Vec::new();
        write(&value, &mut numbers);
        assert_eq!(read(&numbers), Some(value));
        assert!((0..numbers.len()).all(|length| read(&numbers[..length]).is_none()));
    }

    #[test]
    fn a_large_seed_is_the_one_that_javascript_prints() {
        assert_eq!(read(&[(1_u64 << 60) as f64]), Some(json!(1_152_921_504_606_847_000_u64)));
    }
}
