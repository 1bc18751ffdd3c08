//! The planners and the traffic control, against checkers that share no code with them.

mod grids;
mod plants;
mod timetables;
mod traffic;

/// `count` seeds, or more if `WAYFOLD_TEST_SCALE` says so.
fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count * std::env::var("WAYFOLD_TEST_SCALE").map_or(1, |scale| scale.parse().unwrap())
}

/// Whether `goal` can be reached from `start`, by trying everything.
fn is_reachable<S: Clone + Eq + std::hash::Hash>(
    start: S,
    goal: &S,
    next: impl Fn(&S) -> Vec<S>,
) -> bool {
    let (mut seen, mut open) = (std::collections::HashSet::from([start.clone()]), vec![start]);
    while let Some(state) = open.pop() {
        open.extend(next(&state).into_iter().filter(|it| seen.insert(it.clone())));
    }
    seen.contains(goal)
}

/// `count` of the numbers below `limit`, none twice.
fn distinct(dice: &mut fastrand::Rng, limit: usize, count: usize) -> Vec<u32> {
    let mut all = Vec::from_iter(0..limit as u32);
    dice.shuffle(&mut all);
    all.truncate(count);
    all
}
