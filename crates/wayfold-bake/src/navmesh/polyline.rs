//! A true outline as few straight lines (Douglas and Peucker, 1973), and the parts of it that
//! concern some floors.

use std::ops::Range;

use wayfold::EdgeKind;

use super::floors::Member;
use crate::plan::Vec2;

/// How far a line may pass from a barrier: this many metres, or this many cells if that is less.
const TOLERANCE: f64 = 0.006;
const TOLERANCE_IN_CELLS: f64 = 0.06;
/// How far it may pass from the side of a cell that stands in for one.
const LOOSE: f64 = 1.0;
/// Less than this many cells is rounding in the level's own coordinates.
const NOISE: f64 = 1e-3;

/// A point of an outline.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) at: Vec2,
    /// The floor that ends there, and its height.
    pub(super) member: Member,
    pub(super) height: f32,
    pub(super) kind: EdgeKind,
    /// Whether it is on a barrier, and not just on the side of a cell.
    pub(super) is_exact: bool,
}

/// A vertex of the simplified outline.
#[derive(Clone, Copy)]
pub(super) struct Bend {
    pub(super) at: Vec2,
    /// How far barriers reach across the lines that meet here.
    pub(super) overhang: f64,
}

pub(super) struct Polyline {
    /// If it is closed, the last is the first again.
    samples: Vec<Sample>,
    /// The simplified outline, with the number of each bend's sample.
    bends: Vec<(usize, Bend)>,
    is_closed: bool,
    tolerance: f64,
}

impl Polyline {
    /// `cell` is in metres. `None` if there are no samples.
    pub(super) fn new(mut samples: Vec<Sample>, is_closed: bool, cell: f64) -> Option<Self> {
        let first = samples.first()?.at;
        if is_closed {
            // The furthest point from any other is a corner, so the outline loses nothing by starting there.
            let rank = |sample: &Sample| (sample.is_exact, (sample.at - first).length().to_bits());
            let start = (0..samples.len()).max_by_key(|&at| rank(&samples[at]))?;
            samples.rotate_left(start);
            samples.push(samples[0]);
        }
        let tolerance = (TOLERANCE / cell).min(TOLERANCE_IN_CELLS);
        let mut kept = simplify(&samples, |sample, ends| excess(sample, ends, tolerance));
        drop_straight(&samples, &mut kept);
        let bend = |&at: &usize| (at, Bend { at: samples[at].at, overhang: 0.0 });
        let mut bends: Vec<(usize, Bend)> = kept.iter().map(bend).collect();
        for line in 1..bends.len() {
            let overhang = overhang(&samples[kept[line - 1]..=kept[line]]);
            for (_, bend) in &mut bends[line - 1..=line] {
                bend.overhang = bend.overhang.max(overhang);
            }
        }
        if is_closed && let [(_, first), .., (_, last)] = &mut bends[..] {
            first.overhang = first.overhang.max(last.overhang);
            last.overhang = first.overhang;
        }
        Some(Self { samples, bends, is_closed, tolerance })
    }

    /// The runs of samples that `concerns` takes, each with the sample that follows.
    fn runs(&self, concerns: impl Fn(&Sample) -> bool) -> Vec<Range<usize>> {
        let mut runs: Vec<Range<usize>> = Vec::new();
        for at in (0..self.samples.len()).filter(|&at| concerns(&self.samples[at])) {
            let end = (at + 2).min(self.samples.len());
            match runs.last_mut().filter(|run| run.end > at) {
                Some(run) => run.end = end,
                None => runs.push(at..end),
            }
        }
        runs
    }

    /// The parts of the simplified outline beside the samples that `concerns` takes. One that is closed
    /// ends with its first bend again.
    pub(super) fn parts(&self, concerns: impl Fn(&Sample) -> bool) -> Vec<Vec<Bend>> {
        let runs = self.runs(concerns);
        let part = |run: &Range<usize>| {
            let inner = self.bends.iter().filter(|(at, _)| run.start < *at && at + 1 < run.end);
            let [first, last] = [run.start, run.end - 1].map(|at| self.onto_bends(at));
            [first].into_iter().chain(inner.map(|(_, bend)| *bend)).chain([last]).collect()
        };
        let mut parts: Vec<Vec<Bend>> = runs.iter().map(part).collect();
        let wraps = matches!(&runs[..], [first, .., last] if first.start == 0 && last.end == self.samples.len());
        if self.is_closed && wraps {
            let start = parts.remove(0);
            parts.last_mut().into_iter().for_each(|last| last.extend(&start));
        }
        parts
    }

    fn onto_bends(&self, sample: usize) -> Bend {
        let next = self.bends.partition_point(|(at, _)| *at < sample);
        let (at, to) = self.bends[next];
        if at == sample {
            return to;
        }
        let from = self.bends[next - 1].1;
        let share = self.samples[sample].at.share_along([from.at, to.at]);
        Bend {
            at: from.at + (to.at - from.at) * share,
            overhang: from.overhang + (to.overhang - from.overhang) * share,
        }
    }

    /// Lines along the samples that `concerns` takes, which keep within `rise` of their heights, and
    /// the kind of each.
    pub(super) fn edges(
        &self,
        concerns: impl Fn(&Sample) -> bool,
        rise: f32,
    ) -> Vec<([Sample; 2], EdgeKind)> {
        let excess = |sample: &Sample, ends @ [from, to]: [&Sample; 2]| {
            let share = sample.at.share_along([from.at, to.at]) as f32;
            let height = from.height + (to.height - from.height) * share;
            excess(sample, ends, self.tolerance).max(((sample.height - height).abs() - rise).into())
        };
        let mut edges = Vec::new();
        for samples in self.runs(concerns).into_iter().map(|run| &self.samples[run]) {
            let kinds: Vec<EdgeKind> =
                samples.windows(2).map(|it| it[0].kind.max(it[1].kind)).collect();
            let mut start = 0;
            for alike in kinds.chunk_by(|a, b| a == b) {
                let samples = &samples[start..=start + alike.len()];
                let mut kept = simplify(samples, excess);
                kept.dedup_by(|a, b| samples[*a].at == samples[*b].at);
                edges
                    .extend(kept.windows(2).map(|it| ([samples[it[0]], samples[it[1]]], alike[0])));
                start += alike.len();
            }
        }
        edges
    }
}

/// How much further than it may be `sample` is from the line between `ends`.
fn excess(sample: &Sample, ends: [&Sample; 2], tolerance: f64) -> f64 {
    sample.at.distance_to(ends.map(|end| end.at)) - if sample.is_exact { tolerance } else { LOOSE }
}

/// The numbers of enough samples to leave none with any `excess`.
fn simplify(samples: &[Sample], excess: impl Fn(&Sample, [&Sample; 2]) -> f64) -> Vec<usize> {
    let (mut kept, mut ahead) = (vec![0], vec![samples.len() - 1]);
    while let Some(&to) = ahead.last() {
        let from = kept[kept.len() - 1];
        let mut worst = (0.0, None);
        for at in from + 1..to {
            let excess = excess(&samples[at], [&samples[from], &samples[to]]);
            if excess > worst.0 {
                worst = (excess, Some(at));
            }
        }
        match worst.1 {
            Some(at) => ahead.push(at),
            None => kept.extend(ahead.pop()),
        }
    }
    kept
}

/// Any point of a wall that runs beside a chord is the furthest from it, and most are no corners.
fn drop_straight(samples: &[Sample], kept: &mut Vec<usize>) {
    let mut count = 1;
    for next in 1..kept.len() {
        let is_straight = |&after: &usize| {
            let [from, at, to] = [kept[count - 1], kept[next], after].map(|it| samples[it].at);
            at.distance_to([from, to]) <= NOISE
        };
        if !kept.get(next + 1).is_some_and(is_straight) {
            kept[count] = kept[next];
            count += 1;
        }
    }
    kept.truncate(count);
}

/// How far any of `samples` is on the floor's side of the line between the first and the last.
fn overhang(samples: &[Sample]) -> f64 {
    let ends @ [from, to] = [samples[0].at, samples[samples.len() - 1].at];
    let over = samples.iter().filter(|it| it.is_exact && (to - from).cross(it.at - from) >= 0.0);
    over.map(|it| it.at.distance_to(ends)).filter(|&it| it > NOISE).fold(0.0, f64::max)
}
