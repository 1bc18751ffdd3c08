//! Hashes that are the same on every platform.

use siphasher::sip::SipHasher13;

use super::codec::Writer;

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}

/// The hash of an entry called `id`, whose content `write` spells out.
pub(crate) fn of_entry(id: &str, write: impl FnOnce(&mut Writer)) -> u64 {
    let mut out = Writer::starting_with(&[]);
    out.text(id);
    write(&mut out);
    hash(&out.finish())
}
