//! A fingerprint of what a world holds.

use std::fmt;
use std::str::FromStr;

use siphasher::sip::SipHasher13;

use super::{Obstacle, Shape};
use crate::Error;
use crate::file::Writer;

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

pub(crate) fn hash(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}

/// The hash of an entry called `id`, whose content `write` spells out.
pub(super) fn of_entry(id: &str, write: impl FnOnce(&mut Writer)) -> u64 {
    let mut out = Writer::starting_with(&[]);
    out.text(id);
    write(&mut out);
    hash(&out.finish())
}

pub(super) fn write_obstacle(obstacle: &Obstacle, out: &mut Writer) {
    out.list(obstacle.area, Writer::u8);
    match &obstacle.shape {
        Shape::Box { center, size, yaw } => {
            out.u8(b'B');
            [*center, *size].into_iter().for_each(|vector| out.f64s(vector));
            out.f64s([*yaw]);
        }
        Shape::Cylinder { center, radius, height } => {
            out.u8(b'C');
            out.f64s(*center);
            out.f64s([*radius, *height]);
        }
        Shape::Polygon { points, bottom, top } => {
            out.u8(b'P');
            out.list(points, |out, point| out.f64s(*point));
            out.f64s([*bottom, *top]);
        }
        Shape::Edge { from, to, one_way } => {
            out.u8(if *one_way { b'e' } else { b'E' });
            [from, to].into_iter().for_each(|id| out.text(id));
        }
        Shape::Node(id) => {
            out.u8(b'N');
            out.text(id);
        }
    }
}
