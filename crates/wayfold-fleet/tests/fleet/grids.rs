//! Plans on grids.

use fastrand::Rng;
use wayfold_fleet::grid::{Floor, Plan, plan};
use wayfold_fleet::{Cause, Refusal, Work};

use crate::{distinct, is_reachable, seeds};

fn drawn(rows: &[&str]) -> Floor {
    Floor::new([rows[0].len(), rows.len()], |[x, y]| rows[y].as_bytes()[x] == b'.')
}

fn trips(dice: &mut Rng, floor: &Floor, count: usize) -> Vec<[u32; 2]> {
    let [starts, goals] = [(); 2].map(|()| distinct(dice, floor.cell_count(), count));
    starts.into_iter().zip(goals).map(Into::into).collect()
}

fn is_step(floor: &Floor, from: u32, to: u32) -> bool {
    let [[x, y], [to_x, to_y]] = [from, to].map(|cell| floor.place(cell));
    x.abs_diff(to_x) + y.abs_diff(to_y) <= 1
}

fn are_compatible(from: &[u32], to: &[u32]) -> bool {
    (0..to.len()).all(|a| (0..a).all(|b| to[a] != to[b] && (to[a], to[b]) != (from[b], from[a])))
}

/// Checks a plan, and gives its cost.
fn checked(floor: &Floor, ends: &[[u32; 2]], Plan { walks, lower_bound }: &Plan) -> u64 {
    for (walk, &[start, goal]) in walks.iter().zip(ends) {
        assert!(walk[0] == start && walk.ends_with(&[goal]) && !walk.ends_with(&[goal; 2]));
        assert!(walk.windows(2).all(|step| is_step(floor, step[0], step[1])));
    }
    let cells = |time: usize| Vec::from_iter(walks.iter().map(|it| it[time.min(it.len() - 1)]));
    for time in 0..walks.iter().map(Vec::len).max().unwrap() {
        assert!(are_compatible(&cells(time), &cells(time + 1)), "at {time}");
    }
    let cost = walks.iter().map(|walk| walk.len() as u64 - 1).sum();
    assert!(*lower_bound <= cost);
    cost
}

fn has_plan(floor: &Floor, ends: &[[u32; 2]]) -> bool {
    let [starts, goals] = [0, 1].map(|end| Vec::from_iter(ends.iter().map(|it| it[end])));
    is_reachable(starts, &goals, |from| {
        from.iter().fold(vec![Vec::new()], |partial, &cell| {
            let steps = (0..floor.cell_count() as u32).filter(|&to| is_step(floor, cell, to));
            let longer =
                steps.flat_map(|to| partial.iter().map(move |it| [it, &[to][..]].concat()));
            longer.filter(|to| are_compatible(from, to)).collect()
        })
    })
}

#[test]
fn on_tiny_grids_a_plan_is_found_whenever_one_exists() {
    let mut outcomes = [0; 2];
    for seed in seeds(300) {
        let mut dice = Rng::with_seed(seed);
        let free = Vec::from_iter((0..12).map(|at| at < 4 || dice.f64() < 0.55));
        let floor = Floor::new([4, 3], |[x, y]| free[y * 4 + x]);
        let ends = trips(&mut dice, &floor, 2 + seed as usize % 3);
        let outcome = plan(&floor, &ends, 0.1, &mut Work::unlimited());
        assert_eq!(outcome.is_ok(), has_plan(&floor, &ends), "seed {seed}");
        outcomes[usize::from(outcome.is_ok())] += 1;
        match outcome {
            Ok(plan) => drop(checked(&floor, &ends, &plan)),
            Err(Refusal::Jam(jam)) => {
                let guilty = Vec::from_iter(jam.vehicles.iter().map(|&it| ends[it]));
                assert!(jam.cause == Cause::NoRoom && !has_plan(&floor, &guilty), "seed {seed}");
            }
            Err(refusal) => {
                assert!(matches!(refusal, Refusal::NoWay(it) if !has_plan(&floor, &[ends[it]])))
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn in_crowded_warehouses_plans_are_sound_and_effort_pays() {
    let floor = Floor::new([25, 13], |[x, y]| x % 6 == 0 || y % 3 == 0);
    for seed in seeds(6) {
        let ends = trips(&mut Rng::with_seed(seed), &floor, 20 + seed as usize % 6 * 10);
        let [first, better] = [0.0, 0.1].map(|effort| {
            checked(&floor, &ends, &plan(&floor, &ends, effort, &mut Work::unlimited()).unwrap())
        });
        assert!(better < first, "seed {seed}: {better} is no better than {first}");
    }
}

#[test]
fn a_refusal_names_only_the_two_in_the_closed_corridor() {
    let floor = drawn(&[".......", "#######", ".......", ".......", ".......", "......."]);
    let mut ends = Vec::from_iter((7..20).map(|cell| [cell, 41 - cell]));
    ends.extend([[0, 6], [6, 0]]);
    let Err(Refusal::Jam(jam)) = plan(&floor, &ends, 1.0, &mut Work::unlimited()) else { panic!() };
    assert_eq!((jam.vehicles, jam.cause, jam.place), (vec![13, 14], Cause::NoRoom, 3));
}
