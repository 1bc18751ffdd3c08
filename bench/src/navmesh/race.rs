//! Runs the engines on one workload: checks their routes, times them, and prints the table.

use std::fmt;

use anyhow::Result;

use super::cases::{Case, Workload};
use super::engines::{IndexBuild, Kind, Setup, Workshop};
use super::queries::{Ends, Expected};
use crate::heap;
use crate::table::{Table, bytes, duration, percent, times};
use crate::timing::{Rounds, Times};

/// Lengths this close are equal: the other engines round vertices to `f32`.
const LENGTH_TOLERANCE: f64 = 1e-3;

/// The results of one workload.
pub struct Outcome {
    pub case: Case,
    title: &'static str,
    queries: usize,
    rows: Vec<Row>,
}

struct Row {
    kind: Kind,
    setup: Setup,
    search_bytes: usize,
    quality: Quality,
    times: Times,
}

/// How an engine's routes compare with the best.
#[derive(Debug, Default, PartialEq)]
struct Quality {
    /// For each sound route, the share by which it is longer than the optimum.
    excesses: Vec<f64>,
    /// No route where there is one, a route where there is none, or one shorter than is possible.
    failures: usize,
}

/// Races those of `kinds` that suit the workload. `None` if none does.
pub fn run(workload: &Workload, kinds: &[Kind], rounds: Rounds) -> Result<Option<Outcome>> {
    let Workload { case, title, ref source, ref queries } = *workload;
    let kinds: Vec<Kind> = kinds.iter().copied().filter(|&kind| case.suits(kind)).collect();
    if kinds.is_empty() {
        eprintln!("{title}: none of the chosen engines runs in this case");
        return Ok(None);
    }
    let mut workshop = Workshop::new(source)?;
    let expected = optima(workload, &mut workshop)?;
    let (mut engines, mut checked) = (Vec::new(), Vec::new());
    for kind in kinds {
        eprintln!("{title}: building and checking {}", kind.label());
        let (mut engine, setup) = workshop.engine(kind)?;
        // This pass is also the warm-up.
        let mut lengths = Vec::with_capacity(queries.len());
        let ((), heap) =
            heap::measure(|| lengths.extend(queries.iter().map(|ends| engine.length(ends))));
        report_first_fault(kind, queries, &lengths, &expected);
        checked.push((kind, setup, heap.peak + setup.foreign_bytes, judge(&lengths, &expected)));
        engines.push(engine);
    }
    eprintln!("{title}: timing");
    let times = rounds.time(engines.len(), queries.len(), |engine, query| {
        engines[engine].search(&queries[query])
    });
    let rows =
        checked.into_iter().zip(times).map(|((kind, setup, search_bytes, quality), times)| Row {
            kind,
            setup,
            search_bytes,
            quality,
            times,
        });
    Ok(Some(Outcome { case, title, queries: queries.len(), rows: rows.collect() }))
}

/// Fills in the optima that were not published, from Wayfold's search without an index. The
/// polyanya crate is exact too, so its row is an independent check on them.
fn optima(workload: &Workload, workshop: &mut Workshop) -> Result<Vec<Expected>> {
    let (mut exact, _) = workshop.engine(Kind::WayfoldOnline)?;
    let optima = workload.queries.iter().map(|ends| match ends.expected {
        Expected::SomeRoute => exact.length(ends).map_or(ends.expected, Expected::Length),
        known => known,
    });
    Ok(optima.collect())
}

fn judge(lengths: &[Option<f64>], expected: &[Expected]) -> Quality {
    let mut quality = Quality::default();
    for pair in lengths.iter().copied().zip(expected.iter().copied()) {
        match pair {
            (None, Expected::NoRoute) | (Some(_), Expected::SomeRoute) => {}
            (Some(length), Expected::Length(best)) if length >= best - LENGTH_TOLERANCE => {
                let is_longer = length > best + LENGTH_TOLERANCE;
                quality.excesses.push(if is_longer { length / best - 1.0 } else { 0.0 });
            }
            _ => quality.failures += 1,
        }
    }
    quality
}

/// Names one query that `kind` got wrong, so that the fault can be reproduced.
fn report_first_fault(
    kind: Kind,
    queries: &[Ends],
    lengths: &[Option<f64>],
    expected: &[Expected],
) {
    for ((ends, &length), &expected) in queries.iter().zip(lengths).zip(expected) {
        let quality = judge(&[length], &[expected]);
        if quality.failures > 0 || (kind.is_exact() && !quality.is_flawless()) {
            let [from, to] = [ends.from, ends.to].map(|end| end.map(f64::from));
            let found = length.map_or(Expected::NoRoute, Expected::Length);
            eprintln!("warning: from {from:?} to {to:?} it gave {found:?}, not {expected:?}");
            return;
        }
    }
}

impl Quality {
    fn is_flawless(&self) -> bool {
        self.failures == 0 && self.excesses.iter().all(|&excess| excess == 0.0)
    }

    /// The mean excess, the worst, and the share of routes that have any.
    fn cells(&self) -> [String; 3] {
        if self.excesses.is_empty() {
            return ["–"; 3].map(String::from);
        }
        let (excesses, count) = (self.excesses.iter().copied(), self.excesses.len() as f64);
        let longer = excesses.clone().filter(|&excess| excess > 0.0).count() as f64;
        [excesses.clone().sum::<f64>() / count, excesses.fold(0.0, f64::max), longer / count]
            .map(percent)
    }
}

impl Outcome {
    /// How many times faster `ours` is than `peer` at its best setting.
    pub fn speedup(&self, ours: Kind, peer: Kind) -> Option<Times> {
        let ours = self.row(ours)?.times;
        let settings = self.rows.iter().filter(|row| row.kind.family() == peer);
        let best = settings.map(|row| row.times).min_by(|a, b| a.mean.total_cmp(&b.mean))?;
        Some(Times { mean: best.mean / ours.mean, p99: best.p99 / ours.p99 })
    }

    /// Whether `kind` ran, and its every answer was the best.
    pub fn is_flawless(&self, kind: Kind) -> bool {
        self.row(kind).is_some_and(|row| row.quality.is_flawless())
    }

    pub fn index(&self, kind: Kind) -> Option<IndexBuild> {
        self.row(kind)?.setup.index
    }

    fn row(&self, kind: Kind) -> Option<&Row> {
        self.rows.iter().find(|row| row.kind == kind)
    }

    fn table(&self) -> Table {
        let mut table = Table::new(&[
            "Engine", "Mean", "p99", "Speed", "Excess", "Worst", "Longer", "Failed", "Polygons",
            "Build", "Map", "Scratch",
        ]);
        for row in &self.rows {
            let speed = self.speedup(row.kind, Kind::Detour);
            let [excess, worst, longer] = row.quality.cells();
            table.row([
                row.kind.label(),
                duration(row.times.mean),
                duration(row.times.p99),
                speed.map_or("–".to_owned(), |speed| times(speed.mean)),
                excess,
                worst,
                longer,
                row.quality.failures.to_string(),
                row.setup.polygons.to_string(),
                duration(row.setup.seconds),
                bytes(row.setup.map_bytes as f64),
                bytes(row.search_bytes as f64),
            ]);
        }
        table
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "### {} ({} queries)\n\n{}", self.title, self.queries, self.table())?;
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        for (kind, name) in [(Kind::WayfoldIndexed, "Index"), (Kind::WayfoldSmall, "Under budget")]
        {
            if let Some(IndexBuild { info, seconds }) = self.index(kind) {
                let (kind, size, time) =
                    (info.kind.name(), bytes(info.bytes as f64), duration(seconds));
                writeln!(f, "\n{name}: `{kind}`, {size}, built in {time} on {cores} cores.")?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_an_impossible_and_a_too_short_route_all_fail() {
        let expected = [Expected::Length(8.0), Expected::NoRoute, Expected::Length(8.0)];
        let quality = judge(&[None, Some(1.0), Some(7.0)], &expected);
        assert_eq!(quality, Quality { excesses: vec![], failures: 3 });
    }

    #[test]
    fn rounding_does_not_count_as_a_longer_route() {
        let quality = judge(&[Some(8.0001), Some(10.0)], &[Expected::Length(8.0); 2]);
        assert_eq!(quality.cells(), ["12.5%", "25.0%", "50.0%"]);
    }
}
