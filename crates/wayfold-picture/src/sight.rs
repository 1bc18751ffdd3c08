//! Telling the stretches of a line that are in plain sight from those on a floor that is not.

use crate::shapes::{Line, Position, direction, distance};
use crate::view::Spot;

/// Page units between samples, which is as fine as a change from solid to dashed can be seen.
const SPACING: f64 = 1.5;
/// Lines longer than this many spacings in all are sampled more thinly.
const MAX_SAMPLES: f64 = 200_000.0;

/// A drawn map, which knows what of it can be seen.
pub(crate) trait Sight {
    /// Whether each sample is out of sight. They come all at once, so that they can be indexed.
    fn hidden(&self, samples: &[Sample]) -> Vec<bool>;

    /// Where a hidden stretch is, as the end of a label.
    fn hidden_means(&self) -> &'static str;
}

/// A map with one storey, which hides nothing.
pub(crate) struct InPlainSight;

impl Sight for InPlainSight {
    fn hidden(&self, samples: &[Sample]) -> Vec<bool> {
        vec![false; samples.len()]
    }

    fn hidden_means(&self) -> &'static str {
        "out of sight"
    }
}

/// Lines, cut where they pass out of sight.
#[derive(Default)]
pub(crate) struct Stretches {
    pub(crate) seen: Vec<Line>,
    pub(crate) hidden: Vec<Line>,
}

/// A place on a line, and the line's direction there.
pub(crate) struct Sample {
    pub(crate) spot: Spot,
    pub(crate) along: Position,
}

impl Stretches {
    /// Cuts `lines` as `hidden` judges samples of them.
    pub(crate) fn of(
        lines: &[impl AsRef<[Spot]>],
        hidden: impl FnOnce(&[Sample]) -> Vec<bool>,
    ) -> Self {
        let segments = || {
            lines.iter().flat_map(|line| line.as_ref().windows(2)).map(|ends| (ends[0], ends[1]))
        };
        let length: f64 = segments().map(|(from, to)| distance(from.at, to.at)).sum();
        let spacing = SPACING.max(length / MAX_SAMPLES);
        let steps = |from: Spot, to: Spot| (distance(from.at, to.at) / spacing).ceil() as usize;

        let mut samples = Vec::new();
        for (from, to) in segments() {
            let (steps, along) = (steps(from, to), direction(from.at, to.at));
            let middles =
                (0..steps).map(|step| from.towards(to, (step as f64 + 0.5) / steps as f64));
            samples.extend(middles.map(|spot| Sample { spot, along }));
        }

        let verdicts = hidden(&samples);
        let mut rest = verdicts.as_slice();
        let mut stretches = Self::default();
        for (from, to) in segments() {
            let own;
            (own, rest) = rest.split_at(steps(from, to));
            let (mut done, mut start) = (0, from.at);
            for run in own.chunk_by(|a, b| a == b) {
                done += run.len();
                let share = done as f64 / own.len() as f64;
                let end = if done == own.len() { to.at } else { from.towards(to, share).at };
                stretches.add(start, end, run[0]);
                start = end;
            }
        }
        stretches
    }

    /// Continues the last line where it can, so that dashes run on round corners.
    fn add(&mut self, from: Position, to: Position, hidden: bool) {
        let lines = if hidden { &mut self.hidden } else { &mut self.seen };
        match lines.last_mut() {
            Some(line) if line.last() == Some(&from) => line.push(to),
            _ => lines.push(vec![from, to]),
        }
    }
}
