//! A fingerprint of what a world holds.

use std::fmt;
use std::str::FromStr;

use crate::Error;

/// Equal for worlds with the same map, obstacles and links, whatever edits led there, on every
/// platform. An index makes no difference. It is a check against mistakes, not against forgery.
///
/// It displays as, and parses from, 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub(super) u64);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl FromStr for Digest {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let is_sound = text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        let value = u64::from_str_radix(text, 16).ok().filter(|_| is_sound);
        value.map(Self).ok_or_else(|| {
            Error::query(format!("{text:?} is not a digest, which has 16 hexadecimal digits"))
        })
    }
}
