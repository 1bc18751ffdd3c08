//! Plans on lanes.

use fastrand::Rng;
use wayfold_fleet::lanes::{Mark, Plan, Problem, Trip};
use wayfold_fleet::{Block, Build, Cause, Place, Point, Refusal, Work};

use crate::plants::{CART, Plant, distance, off_segment, random_build};
use crate::{distinct, is_reachable, seeds};

fn carts(ends: &[[u32; 2]]) -> Vec<Trip> {
    ends.iter().map(|ends| Trip { build: CART, ends: ends.map(Place::Node) }).collect()
}

fn position(marks: &[Mark], time: f64) -> Point {
    let Some([a, b]) = marks.array_windows().find(|[_, b]| time < b.time) else {
        return marks[marks.len() - 1].point;
    };
    [0, 1, 2]
        .map(|it| a.point[it] + (b.point[it] - a.point[it]) * (time - a.time) / (b.time - a.time))
}

/// Between two marks of either, one moves straight as the other sees it, so this is exact.
fn nearest(one: &[Mark], other: &[Mark]) -> f64 {
    let mut times = Vec::from_iter(one.iter().chain(other).map(|mark| mark.time));
    times.sort_by(f64::total_cmp);
    let apart = |time| [0, 1, 2].map(|it| position(one, time)[it] - position(other, time)[it]);
    times
        .windows(2)
        .map(|it| off_segment([0.0; 3], apart(it[0]), apart(it[1])))
        .fold(f64::MAX, f64::min)
}

fn cost(plan: &Plan) -> f64 {
    plan.marks.iter().map(|marks| marks[marks.len() - 1].time).sum()
}

/// Plans, and checks any plan that there is.
fn plan(plant: &Plant, trips: &[Trip], effort: f64) -> Result<Plan, Refusal> {
    let mut problem = Problem::new(plant.roadmap(), &[], vec![plant.access.clone()], trips);
    let plan = problem.plan(effort, &mut Work::unlimited())?;
    for (at, (marks, trip)) in plan.marks.iter().zip(trips).enumerate() {
        let ends = [marks[0], marks[marks.len() - 1]].map(|mark| Place::Node(mark.node.unwrap()));
        assert_eq!((ends, marks[0].time), (trip.ends, 0.0));
        for [a, b] in marks.array_windows().filter(|[a, b]| a.point != b.point) {
            let speed = distance(a.point, b.point) / (b.time - a.time) - 1e-6;
            let mut ways = plant.ways_between(a.point, b.point).filter(|way| way.cost.is_finite());
            assert!(
                ways.any(|way| speed <= way.speed_limit.min(trip.build.speed)),
                "{a:?} to {b:?}"
            );
        }
        for (others, other) in plan.marks.iter().zip(trips).take(at) {
            assert!(nearest(marks, others) >= trip.build.radius + other.build.radius - 1e-6);
        }
    }
    assert!(plan.lower_bound <= cost(&plan));
    Ok(plan)
}

#[test]
fn on_random_plants_no_two_discs_ever_overlap() {
    let mut costs = [0.0; 2];
    for seed in seeds(20) {
        let mut dice = Rng::with_seed(seed);
        let (plant, count) = (Plant::random(&mut dice, 5), 2 + seed as usize % 20);
        let [starts, goals] = [(); 2].map(|()| distinct(&mut dice, 30, count));
        let mut trip =
            |(from, to)| Trip { build: random_build(&mut dice), ends: [from, to].map(Place::Node) };
        let trips = Vec::from_iter(starts.into_iter().zip(goals).map(&mut trip));
        for (sum, effort) in costs.iter_mut().zip([0.0, 0.1]) {
            *sum += cost(
                &plan(&plant, &trips, effort).unwrap_or_else(|it| panic!("seed {seed}: {it:?}")),
            );
        }
    }
    assert!(costs[1] < 0.95 * costs[0], "{costs:?}");
}

/// One at a time, from node to node.
pub fn has_plan(plant: &Plant, ends: &[[u32; 2]]) -> bool {
    let [starts, goals] = [0, 1].map(|end| Vec::from_iter(ends.iter().map(|it| it[end])));
    let lanes = plant.layout.lanes.iter().zip(&plant.access);
    let edges = lanes.flat_map(|(&([a, b], _), ways)| [[a, b], [b, a]].into_iter().zip(ways));
    let edges = Vec::from_iter(edges.filter(|it| it.1.cost.is_finite()).map(|it| it.0));
    is_reachable(starts, &goals, |now| {
        let is_free = |&&[a, b]: &&[u32; 2]| {
            now.iter().all(|&it| {
                it == a || off_segment(plant.node(it), plant.node(a), plant.node(b)) >= 0.6
            })
        };
        let moved =
            |&[a, b]: &[u32; 2]| now.iter().map(|&it| if it == a { b } else { it }).collect();
        edges.iter().filter(is_free).map(moved).collect()
    })
}

#[test]
fn on_tiny_plants_a_plan_is_found_whenever_exhaustive_search_finds_one() {
    let mut outcomes = [0; 2];
    for seed in seeds(300) {
        let (plant, ends) = Plant::tiny(seed);
        let outcome = plan(&plant, &carts(&ends), 0.0);
        outcomes[usize::from(outcome.is_ok())] += 1;
        let guilty = match outcome {
            Ok(_) => continue,
            Err(Refusal::Jam(jam)) if jam.cause == Cause::NoRoom => jam.vehicles,
            Err(Refusal::NoWay(vehicle)) => vec![vehicle],
            Err(_) => Vec::from_iter(0..ends.len()),
        };
        assert!(
            !has_plan(&plant, &Vec::from_iter(guilty.iter().map(|&it| ends[it]))),
            "seed {seed}"
        );
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

fn corridor(has_siding: bool) -> Plant {
    let mut plant = Plant::new([[0.0, 0.0], [10.0, 0.0], [20.0, 0.0], [10.0, 3.0]]);
    [[0, 1], [1, 2], [1, 3]]
        .into_iter()
        .take(2 + usize::from(has_siding))
        .for_each(|it| plant.join(it, true));
    plant
}

#[test]
fn two_pass_at_a_siding_and_without_one_are_named() {
    let trips = carts(&[[0, 2], [3, 3], [2, 0]]);
    let passing = plan(&corridor(true), &trips, 1.0).unwrap();
    assert!((passing.lower_bound - 40.0).abs() < 1e-9 && cost(&passing) < 48.0, "{passing:?}");
    let Err(Refusal::Jam(jam)) = plan(&corridor(false), &trips, 1.0) else { panic!() };
    assert_eq!((jam.vehicles, jam.cause, jam.place), (vec![0, 2], Cause::NoRoom, 1));
}

#[test]
fn a_corner_takes_its_time_to_turn() {
    let trip = Trip { build: Build { turn_rate: 0.5, ..CART }, ..carts(&[[0, 3]])[0] };
    let plan = plan(&corridor(true), &[trip], 1.0).unwrap();
    assert!(
        (cost(&plan) - 13.0 - std::f64::consts::PI).abs() < 1e-9 && plan.lower_bound == cost(&plan)
    );
}

#[test]
fn far_lanes_hold_one_vehicle_if_they_are_one_block_and_close_ones_unless_on_two_levels() {
    let arrivals = |apart: f64, height: f64, blocks: Vec<Block>| {
        let mut plant = Plant::new([[0.0, 0.0], [10.0, 0.0], [12.0, apart], [-2.0, apart]]);
        plant.layout.nodes[2..].iter_mut().for_each(|node| node[2] = height);
        plant.layout.blocks = blocks;
        [[0, 1], [2, 3]].into_iter().for_each(|ends| plant.join(ends, false));
        let mut problem =
            Problem::new(plant.roadmap(), &[], vec![plant.access], &carts(&[[0, 1], [2, 3]]));
        problem.plan(1.0, &mut Work::unlimited()).map(|plan| cost(&plan).round()).ok()
    };
    assert_eq!(arrivals(5.0, 0.0, vec![]), Some(24.0));
    assert_eq!(arrivals(5.0, 0.0, vec![Block { nodes: vec![], lanes: vec![0, 1] }]), Some(34.0));
    assert_eq!(arrivals(0.5, 0.0, vec![]), None);
    assert_eq!(arrivals(0.5, 3.0, vec![]), Some(24.0));
}
