//! What the tests of every kind of map need.

/// `count` seeds, or more if `WAYFOLD_TEST_SCALE` says so.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WAYFOLD_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// A changed `.wayfold` file, with the checksum that it now needs.
pub fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}
