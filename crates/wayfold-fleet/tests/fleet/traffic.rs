//! Fleets that drive, with all that can go wrong.

use fastrand::Rng;
use wayfold_fleet::lanes::{Problem, Trip};
use wayfold_fleet::traffic::{Duty, Event, Order, Settings, Stage, Traffic};
use wayfold_fleet::{Build, Cause, Place, Point, Refusal, Work};

use crate::plants::{CART, Plant, distance, off_segment, random_build};
use crate::timetables::has_plan;
use crate::{distinct, seeds};

const TICK: f64 = 0.1;
const BUDGET: u64 = 20_000;

struct Run {
    plant: Plant,
    traffic: Traffic,
    builds: Vec<Build>,
    dice: Rng,
    orders: Vec<[u32; 2]>,
    delivered: usize,
}

impl Run {
    fn new(seed: u64, vehicles: usize, release: Option<f64>) -> Self {
        let mut dice = Rng::with_seed(seed);
        Self::on(Plant::random(&mut dice, 5), dice, vehicles, release)
    }

    fn on(plant: Plant, mut dice: Rng, vehicles: usize, release: Option<f64>) -> Self {
        let mut traffic = Traffic::new(plant.roadmap(), Settings { gap: 0.25, release }, 0.0);
        traffic.set_access(0, plant.access.clone());
        let builds = Vec::from_iter((0..vehicles).map(|_| random_build(&mut dice)));
        for (vehicle, node) in distinct(&mut dice, 30, vehicles).into_iter().enumerate() {
            traffic.put(vehicle, node, builds[vehicle], 0, [1.0, 0.0]);
        }
        Self { plant, traffic, builds, dice, orders: Vec::new(), delivered: 0 }
    }

    /// Vehicles that each have a goal.
    fn of_trips(plant: Plant, ends: &[[u32; 2]], builds: Vec<Build>) -> Self {
        let mut traffic = Traffic::new(plant.roadmap(), Settings { gap: 0.25, release: None }, 0.0);
        traffic.set_access(0, plant.access.clone());
        for (vehicle, &[start, goal]) in ends.iter().enumerate() {
            traffic.put(vehicle, start, builds[vehicle], 0, [1.0, 0.0]);
            traffic.set_duty(vehicle, Duty::Go(goal));
        }
        Self { plant, traffic, builds, dice: Rng::with_seed(1), orders: Vec::new(), delivered: 0 }
    }

    /// Says whether all get to their goals, although they are held now and then.
    fn gets_home(&mut self, ends: &[[u32; 2]]) -> bool {
        let goals = Vec::from_iter(ends.iter().map(|it| self.plant.node(it[1])));
        (0..10_000).any(|_| {
            if self.dice.u8(..100) == 0 {
                self.traffic.hold(self.dice.usize(..ends.len()), 5.0 * self.dice.f64());
            }
            self.step_and_check();
            self.positions() == goals && !(0..ends.len()).any(|it| self.traffic.is_busy(it))
        })
    }

    /// Whether some two are proven unable to change places even with all others gone.
    fn starts_locked(&self) -> bool {
        let node =
            |at: Point| self.plant.layout.nodes.iter().position(|&it| it == at).unwrap() as u32;
        let starts = Vec::from_iter(self.positions().into_iter().map(node).map(Place::Node));
        let mut pairs = (0..starts.len()).flat_map(|one| (0..one).map(move |other| [one, other]));
        pairs.any(|[one, other]| {
            let trips = [[one, other], [other, one]].map(|it| Trip { build: self.builds[it[0]], ends: it.map(|at| starts[at]) });
            let mut problem = Problem::new(self.plant.roadmap(), &[], vec![self.plant.access.clone()], &trips);
            matches!(problem.plan(0.0, &mut Work::unlimited()), Err(Refusal::Jam(jam)) if jam.cause == Cause::NoRoom)
        })
    }

    fn put_orders(&mut self, count: usize) {
        for _ in 0..count {
            let ends = [(); 2].map(|()| self.dice.u32(22..30));
            self.traffic
                .put_order(Order { ends: ends.map(|end| vec![end]), dwell: self.dice.f64() * 3.0 });
            self.orders.push(ends);
        }
    }

    fn positions(&self) -> Vec<Point> {
        (0..self.builds.len()).map(|vehicle| self.traffic.position(vehicle)).collect()
    }

    /// Steps, and checks that loads are handled in the right places.
    fn step(&mut self) {
        self.traffic.step(TICK, BUDGET);
        for vehicle in 0..self.builds.len() {
            for event in self.traffic.take_events(vehicle) {
                let (Event::PickedUp(order) | Event::Delivered(order)) = event else { continue };
                let end = usize::from(event == Event::Delivered(order));
                assert_eq!(
                    self.traffic.position(vehicle),
                    self.plant.node(self.orders[order][end])
                );
                self.delivered += end;
            }
        }
    }

    fn step_and_check(&mut self) {
        let before = self.positions();
        self.step();
        let after = self.positions();
        for (at, build) in self.builds.iter().enumerate() {
            assert!(distance(before[at], after[at]) <= build.speed * TICK + 1e-6);
        }
        self.assert_apart(&after);
    }

    fn assert_apart(&self, positions: &[Point]) {
        for (at, one) in self.builds.iter().enumerate() {
            for (other, &position) in self.builds[..at].iter().zip(positions) {
                assert!(distance(positions[at], position) >= one.radius + other.radius - 1e-6);
            }
        }
    }

    fn upset(&mut self) {
        let (vehicle, lane) =
            (self.dice.usize(..self.builds.len()), self.dice.usize(..self.plant.access.len()));
        match self.dice.u32(..300) {
            0..3 => self.traffic.hold(vehicle, 15.0 * self.dice.f64()),
            3 => self.traffic.hold(vehicle, 60.0 * self.dice.f64()),
            4 => {
                let mut access = self.plant.access.clone();
                access[lane].iter_mut().for_each(|way| way.barriers.push(self.dice.f64()));
                self.traffic.set_access(0, access);
            }
            5 => {
                let stop = self.traffic.stop_at(Place::Lane(lane as u32, self.dice.f64()));
                self.traffic.set_duty(vehicle, Duty::Go(stop));
            }
            6..12 => self.traffic.set_duty(vehicle, Duty::Free),
            _ => {}
        }
    }

    fn calm(&mut self) {
        self.traffic.set_access(0, self.plant.access.clone());
        (0..self.builds.len()).for_each(|vehicle| self.traffic.set_duty(vehicle, Duty::Free));
    }
}

#[test]
fn whatever_upsets_them_they_never_touch_and_deliver_every_order() {
    for seed in seeds(12) {
        let mut run = Run::new(seed, 3 + 2 * (seed as usize % 12), None);
        run.put_orders(40);
        for tick in 0..40_000 {
            match tick {
                ..2500 => run.upset(),
                2500 => run.calm(),
                _ if run.delivered == 40 => break,
                _ => {}
            }
            run.step_and_check();
        }
        assert_eq!(run.delivered, 40, "seed {seed}");
    }
}

#[test]
fn vehicles_that_start_in_a_heap_drive_apart_and_then_stay_so() {
    for seed in seeds(10) {
        let mut run = Run::new(seed, 6, None);
        for (vehicle, goal) in distinct(&mut run.dice, 25, 6).into_iter().enumerate() {
            let stop = run.traffic.stop_at(Place::Lane(0, 0.3 + 0.05 * (vehicle % 3) as f64));
            run.traffic.put(vehicle, stop, run.builds[vehicle], 0, [1.0, 0.0]);
            run.traffic.set_duty(vehicle, Duty::Go(goal));
            run.orders.push([goal; 2]);
        }
        (0..1500).for_each(|_| run.step());
        let goals = Vec::from_iter(run.orders.iter().map(|it| run.plant.node(it[0])));
        assert_eq!(run.positions(), goals, "seed {seed}");
    }
}

#[test]
fn an_order_goes_to_another_when_its_vehicle_breaks_down_and_is_lost_with_one_that_is_removed() {
    let mut run = Run::new(1, 2, None);
    run.put_orders(1);
    run.step();
    let first = usize::from(run.traffic.order_of(1).is_some());
    run.traffic.hold(first, f64::INFINITY);
    for _ in 0..2000 {
        if run.traffic.progress(0).unwrap().stage != Stage::Carrying {
            run.step_and_check();
        }
    }
    assert!(run.traffic.order_of(1 - first).is_some());
    run.traffic.remove(1 - first);
    assert_eq!(run.traffic.progress(0).unwrap().stage, Stage::Lost);
}

#[test]
fn what_is_released_is_never_taken_back_and_never_near_what_another_has() {
    for seed in seeds(8) {
        let mut run = Run::new(seed, 3 + seed as usize % 8, Some(6.0));
        run.put_orders(20);
        let mut promised = vec![std::collections::BTreeMap::new(); run.builds.len()];
        for tick in 0..40_000 {
            match tick {
                ..1500 => run.upset(),
                1500 => run.calm(),
                _ if run.delivered == 20 => break,
                _ => {}
            }
            run.step();
            let mut bases: Vec<Vec<Point>> = Vec::new();
            for (vehicle, promised) in promised.iter_mut().enumerate() {
                let mut base = run.traffic.waypoints(vehicle);
                base.retain(|it| it.is_released);
                assert!(
                    base.iter()
                        .all(|it| *promised.entry(it.sequence).or_insert(it.stop) == it.stop)
                );
                assert_eq!(promised.keys().last(), base.last().map(|it| &it.sequence));
                let points = base
                    .iter()
                    .flat_map(|it| it.bends.iter().copied().chain([run.plant.node(it.stop)]));
                bases.push(points.collect());
                if base.len() > 1 && run.dice.u8(..25) == 0 {
                    assert!(
                        run.traffic
                            .report_sequence(vehicle, base[run.dice.usize(1..base.len())].sequence)
                    );
                }
            }
            for (one, other) in (0..bases.len())
                .flat_map(|a| (0..bases.len()).map(move |b| (a, b)))
                .filter(|it| it.0 != it.1)
            {
                let radii = run.builds[one].radius + run.builds[other].radius;
                for [a, b] in bases[one].array_windows() {
                    assert!(
                        bases[other]
                            .iter()
                            .all(|&point| off_segment(point, *a, *b) >= radii - 1e-6)
                    );
                }
            }
        }
        assert_eq!(run.delivered, 20, "seed {seed}");
    }
}

#[test]
fn on_tiny_plants_all_get_to_their_goals_whenever_exhaustive_search_finds_a_way() {
    let solvable =
        seeds(600).map(|seed| (seed, Plant::tiny(seed))).filter(|(_, it)| has_plan(&it.0, &it.1));
    let outcomes = Vec::from_iter(solvable.map(|(seed, (plant, ends))| {
        (seed, Run::of_trips(plant, &ends, vec![CART; ends.len()]).gets_home(&ends))
    }));
    let stuck = Vec::from_iter(outcomes.iter().filter(|it| !it.1).map(|it| it.0));
    assert!(stuck.is_empty() && outcomes.len() > 100, "seeds {stuck:?} of {}", outcomes.len());
}

#[test]
fn on_crowded_plants_all_get_to_their_goals() {
    let stuck = Vec::from_iter(seeds(20).filter(|&seed| {
        let mut dice = Rng::with_seed(seed);
        let (plant, count) = (Plant::random(&mut dice, 5), 6 + seed as usize % 20);
        let [starts, goals] = [(); 2].map(|()| distinct(&mut dice, 30, count));
        let ends = Vec::from_iter(starts.into_iter().zip(goals).map(Into::into));
        let builds = (0..count).map(|_| random_build(&mut dice)).collect();
        !Run::of_trips(plant, &ends, builds).gets_home(&ends)
    }));
    assert_eq!(stuck, []);
}

#[test]
fn a_lane_with_no_way_back_is_filled_from_its_far_end() {
    let feeders = (0..12).map(|at| [-3.0, 2.0 * f64::from(at) - 11.0]);
    let mut plant = Plant::new(feeders.chain((0..13).map(|at| [9.0 + f64::from(at), 0.0])));
    (0..24).for_each(|node| plant.join([node, (node + 1).max(12)], false));
    let ends = Vec::from_iter((0..12).map(|at| [at, 13 + at * 5 % 12]));
    let trips =
        Vec::from_iter(ends.iter().map(|it| Trip { build: CART, ends: it.map(Place::Node) }));
    let mut problem = Problem::new(plant.roadmap(), &[], vec![plant.access.clone()], &trips);
    problem.plan(0.0, &mut Work::unlimited()).unwrap();
    assert!(Run::of_trips(plant, &ends, vec![CART; 12]).gets_home(&ends));
}

#[test]
fn the_forecast_of_a_queue_of_orders_is_near_what_happens() {
    let mut run = Run::new(3, 3, None);
    run.put_orders(40);
    while run.delivered < 10 {
        run.step();
    }
    let forecast = run.traffic.forecast();
    (0..20_000).for_each(|_| run.step());
    let last =
        (0..40).map(|it| run.traffic.progress(it).unwrap().delivered.unwrap()).fold(0.0, f64::max);
    assert!(forecast.len() >= 27 && forecast.is_sorted_by_key(|it| it.1));
    assert!((0.7..1.3).contains(&(forecast[forecast.len() - 1].1 / last)), "{forecast:?} {last}");
}

#[test]
fn nobody_is_pushed_into_a_crossing_where_it_and_one_that_is_held_would_block_each_other() {
    let north = [-5.0, -2.0, -0.8, 6.0].map(|y| [0.0, y]);
    let mut plant = Plant::new(north.into_iter().chain([[-0.8, 0.0], [6.0, 0.0]]));
    [[0, 1], [1, 2], [2, 3], [4, 5]].into_iter().for_each(|ends| plant.join(ends, false));
    let ends = [[4, 5], [1, 3], [0, 1]];
    let mut run = Run::of_trips(plant, &ends, vec![Build { radius: 0.5, ..CART }; 3]);
    run.traffic.hold(0, 60.0);
    (0..600).for_each(|_| run.step_and_check());
    assert!(run.gets_home(&ends), "{:?}", run.positions());
}

#[test]
fn long_holds_among_one_way_crossings_leave_no_gridlock() {
    let mut tried = 0;
    // Two have hairpins, with a fork and without. The last has opposed lanes that overlap for 35 m.
    for seed in seeds(4).chain([16, 46, 84]) {
        let mut dice = Rng::with_seed(seed);
        let mut run = Run::on(Plant::tangle(&mut dice), dice, 12, None);
        if run.starts_locked() {
            continue;
        }
        tried += 1;
        run.put_orders(30);
        let is_done = (0..20_000).any(|tick| {
            if tick < 4000 && tick % 250 == 0 {
                run.traffic.hold(run.dice.usize(..12), 21.0 + 10.0 * run.dice.f64());
            }
            run.step_and_check();
            run.delivered == 30
        });
        assert!(is_done, "seed {seed}");
    }
    assert!(tried >= 3);
}
