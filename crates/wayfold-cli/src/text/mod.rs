//! Results laid out for people.

pub mod comparison;
pub mod field;
mod fleet;
mod graph;
pub mod judgement;
pub mod report;
pub mod route;
pub mod simulation;
mod table;
mod world;

/// Of some `(flag, needed, current)` limits, those that are too low, each with a value that would
/// do: the next whole centimetre.
fn raised_flags<const N: usize>(limits: [(&str, f64, f64); N]) -> Option<String> {
    let too_low = limits.into_iter().filter(|(_, needed, current)| needed > current);
    let flags: Vec<_> = too_low
        .map(|(flag, needed, _)| format!("{flag} {}", ((needed * 100.0).floor() + 1.0) / 100.0))
        .collect();
    (!flags.is_empty()).then(|| flags.join(" "))
}
