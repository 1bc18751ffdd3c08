//! The cheapest order in which to pass stops, where the way there and the way back can differ.
//!
//! Few stops are ordered exactly (Held and Karp, 1962). For more, the nearest-neighbour order is
//! improved by reversing and moving runs of stops, and shaken out of each local optimum.

use crate::base::random::Random;
use crate::base::sort::Sort;
use crate::base::work::{Exhausted, Work};

/// Twelve, and the goal of an open round.
const MOST_EXACT: usize = 13;
const SHAKES: usize = 100;
/// The longest run of stops that is moved elsewhere.
const LONGEST_MOVE: usize = 3;

/// Weighing this many changes takes about as long as a step of a search.
const CHANGES_A_STEP: usize = 64;

/// Costs between the start, which is 0, the stops, and the end, which is the last.
struct Costs {
    size: usize,
    entries: Vec<f64>,
}

/// The order of the `count` stops, which are numbered from 1, and whether it is the best.
/// `cost` also takes 0 for the start and `count + 1` for the end, and is infinite for no way.
pub(super) fn order(
    count: usize,
    cost: impl Fn(usize, usize) -> f64,
    work: &mut Work,
) -> Result<(Vec<usize>, bool), Exhausted> {
    let size = count + 2;
    let entry = |at: usize| if at / size == size - 1 { 0.0 } else { cost(at / size, at % size) };
    let mut entries: Vec<f64> = (0..size * size).map(entry).collect();
    // One missing way outweighs any whole round, but the rest of the order still counts.
    let dearest = entries.iter().copied().filter(|it| it.is_finite()).fold(1.0, f64::max);
    entries.iter_mut().for_each(|it| *it = it.min(dearest * 2.0 * size as f64));
    let costs = Costs { size, entries };
    if count > MOST_EXACT {
        return Ok((costs.searched_order(work)?, false));
    }
    work.spend((((count * count) << count) / CHANGES_A_STEP) as u64)?;
    Ok((costs.exact_order(), true))
}

impl Costs {
    fn get(&self, from: usize, to: usize) -> f64 {
        self.entries[from * self.size + to]
    }

    fn exact_order(&self) -> Vec<usize> {
        let (count, end) = (self.size - 2, self.size - 1);
        // By the set of stops that are left, and the place that they are set out for from.
        let mut rest = vec![0.0; (count + 1) << count];
        let best_next = |rest: &[f64], left: usize, from: usize| {
            let stops = (1..=count).filter(|stop| left >> (stop - 1) & 1 == 1);
            let ways = stops.map(|stop| {
                (self.get(from, stop) + rest[(left ^ 1 << (stop - 1)) * (count + 1) + stop], stop)
            });
            ways.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((self.get(from, end), end))
        };
        for at in 0..rest.len() {
            rest[at] = best_next(&rest, at / (count + 1), at % (count + 1)).0;
        }
        let (mut left, mut from) = ((1 << count) - 1, 0);
        let next = |_| {
            from = best_next(&rest, left, from).1;
            left ^= 1 << (from - 1);
            from
        };
        (0..count).map(next).collect()
    }

    fn searched_order(&self, work: &mut Work) -> Result<Vec<usize>, Exhausted> {
        let end = self.size - 1;
        let mut best: Vec<usize> = (0..=end).collect();
        for at in 1..end {
            let cost = |other: &usize| self.get(best[at - 1], best[*other]);
            let nearest = (at..end).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(at);
            best.swap(at, nearest);
        }
        let (mut least, mut random) = (self.descend(&mut best, work)?, Random::new(0));
        for _ in 0..SHAKES {
            let mut cuts = [(); 3].map(|()| 1 + random.below(end));
            cuts.arrange();
            let mut tour = best.clone();
            tour[cuts[0]..cuts[2]].rotate_left(cuts[1] - cuts[0]);
            let cost = self.descend(&mut tour, work)?;
            if cost < least {
                (best, least) = (tour, cost);
            }
        }
        Ok(best[1..end].to_vec())
    }

    /// Improves `tour` until no one change helps, and gives its cost.
    fn descend(&self, tour: &mut [usize], work: &mut Work) -> Result<f64, Exhausted> {
        loop {
            work.spend((LONGEST_MOVE * self.size * self.size / CHANGES_A_STEP) as u64)?;
            let cost: f64 = tour.windows(2).map(|pair| self.get(pair[0], pair[1])).sum();
            let mut is_improved = false;
            for first in 1..tour.len() - 1 {
                is_improved |= self.reverse_run(tour, first, 1e-12 * cost);
                is_improved |= self.move_run(tour, first, 1e-12 * cost);
            }
            if !is_improved {
                return Ok(cost);
            }
        }
    }

    /// Reverses a run that starts at `first`, if that saves more than `noise`.
    fn reverse_run(&self, tour: &mut [usize], first: usize, noise: f64) -> bool {
        let mut within = 0.0;
        for last in first + 1..tour.len() - 1 {
            let cost = |from: usize, to: usize| self.get(tour[from], tour[to]);
            within += cost(last - 1, last) - cost(last, last - 1);
            let (old, new) = (
                cost(first - 1, first) + cost(last, last + 1),
                cost(first - 1, last) + cost(first, last + 1),
            );
            if within + old - new > noise {
                tour[first..=last].reverse();
                return true;
            }
        }
        false
    }

    /// Moves a short run that starts at `first`, if that saves more than `noise`.
    fn move_run(&self, tour: &mut [usize], first: usize, noise: f64) -> bool {
        for last in first..(first + LONGEST_MOVE).min(tour.len() - 1) {
            let cost = |from: usize, to: usize| self.get(tour[from], tour[to]);
            let detour =
                |before, after| cost(before, first) + cost(last, after) - cost(before, after);
            let saved = detour(first - 1, last + 1);
            let mut gaps = (0..first - 1).chain(last + 1..tour.len() - 1);
            match gaps.find(|&gap| saved - detour(gap, gap + 1) > noise) {
                Some(gap) if gap < first => tour[gap + 1..=last].rotate_right(last + 1 - first),
                Some(gap) => tour[first..=gap].rotate_left(last + 1 - first),
                None => continue,
            }
            return true;
        }
        false
    }
}
