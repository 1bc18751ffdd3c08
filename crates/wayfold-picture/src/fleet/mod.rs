//! Pictures of a fleet at work: its lanes from above, and its vehicles along a time axis.

mod timeline;
mod traffic;

pub use timeline::{Timeline, draw_timelines};
pub use traffic::draw_traffic;

use crate::numbers::decimal;

/// A time with a unit that suits it.
fn duration(seconds: f64) -> String {
    match seconds {
        7200.0.. => format!("{} h", decimal(seconds / 3600.0, 1)),
        120.0.. => format!("{} min", decimal(seconds / 60.0, 1)),
        _ => format!("{} s", decimal(seconds, 1)),
    }
}
