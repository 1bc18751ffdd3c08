//! Numbers, points, sizes and times, as people read them.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use wayfold::Point;

/// A number to three decimals, without trailing zeros.
pub struct Rounded(pub f64);

impl Display for Rounded {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // Adding zero turns a negative zero positive.
        write!(f, "{}", (self.0 * 1000.0).round() / 1000.0 + 0.0)
    }
}

/// A point in a form that can be pasted after `--from`.
pub struct Position(pub Point);

impl Display for Position {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let [x, y, z] = self.0.map(Rounded);
        write!(f, "{x},{y},{z}")
    }
}

/// A whole number with commas between its thousands.
pub struct Grouped(pub u64);

impl Display for Grouped {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        indicatif::HumanCount(self.0).fmt(f)
    }
}

/// A number of things, named in the singular.
pub struct Count(pub u64, pub &'static str);

impl Display for Count {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}{}", Grouped(self.0), self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// A size in decimal units, as `--index-memory` takes them.
pub struct Bytes(pub u64);

impl Display for Bytes {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        indicatif::DecimalBytes(self.0).fmt(f)
    }
}

/// A time to one decimal of a unit that suits it.
pub struct Time(pub Duration);

impl Display for Time {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0.as_secs_f64() {
            seconds @ 1.0.. => write!(f, "{seconds:.1} s"),
            seconds @ 0.001.. => write!(f, "{:.1} ms", seconds * 1e3),
            seconds => write!(f, "{:.1} µs", seconds * 1e6),
        }
    }
}

pub fn distance(from: Point, to: Point) -> f64 {
    from.iter().zip(to).map(|(a, b)| (a - b) * (a - b)).sum::<f64>().sqrt()
}
