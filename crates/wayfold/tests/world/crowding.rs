//! Many obstacles on one polygon: scattered, heaped, and in a row.

use std::f64::consts::PI;

use fastrand::Rng;
use wayfold::{
    Edit, Filter, Map, MeshOptions, Obstacle, Point, Query, Reason, Searcher, Shape, World,
};

use crate::common::seeds;
use crate::levels::Level;
use crate::scene::{cost, cuboid, find};
use crate::solids::{Plan, Site, Solid, area_under, cross, distance, lerp, plan, sides};
use crate::support::{self, assert_near, floor};

fn puts<T: Into<Obstacle>>(obstacles: impl IntoIterator<Item = T>) -> Vec<Edit> {
    let put = |(id, it): (usize, T)| Edit::PutObstacle(id.to_string(), it.into());
    obstacles.into_iter().enumerate().map(put).collect()
}

fn world_with(map: &Map, edits: &[Edit]) -> World {
    let mut world = World::new(map.clone());
    world.edit(edits).unwrap();
    world
}

/// The same world by way of others: in another order, with moves, and with some that come and go.
fn by_detours(random: &mut Rng, map: &Map, edits: &[Edit]) -> World {
    let mut history = Vec::new();
    for (at, edit) in edits.iter().enumerate().filter(|(at, _)| at % 2 == 0) {
        let Edit::PutObstacle(_, obstacle) = edit else { unreachable!() };
        let id =
            if at % 4 == 0 { format!("gone {at}") } else { (edits.len() - 1 - at).to_string() };
        history.push(Edit::PutObstacle(id, obstacle.clone()));
    }
    let removals = (0..edits.len()).step_by(4).map(|at| Edit::RemoveObstacle(format!("gone {at}")));
    let mut rest = Vec::from_iter(removals.chain(edits.iter().cloned()));
    random.shuffle(&mut rest);
    history.extend(rest);
    let mut world = World::new(map.clone());
    history.chunks(random.usize(1..5)).for_each(|edits| world.edit(edits).unwrap());
    world
}

#[track_caller]
fn assert_same_bits(one: &World, other: &World, query: &Query) {
    let mut query = query.clone();
    query.partial = true;
    let [one, other] = [one, other].map(|it| Searcher::new().trace_path(it, &query));
    assert_eq!(one, other);
}

#[test]
fn crowded_levels_are_covered_just_where_their_obstacles_are_in_any_order() {
    let mut open = 0;
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 4);
        let [origin, east] = [[0, 0], [16_000_000, 0]].map(|plan| level.place(plan, 0.0));
        let angle = libm::atan2(east[2] - origin[2], east[0] - origin[0]);
        let (unit, units) = random.choice([(0.75, 16), (0.5, 24), (1.5, 3)]).unwrap();
        let bottoms = vec![0.0, 0.0, 1.2, 3.0];
        let site = Site { origin, angle, unit, units, faces: Vec::new(), bottoms };
        let solids = Vec::from_iter((0..60).map(|_| {
            let mut solid = Solid::random(&mut random, &site);
            solid.obstacle.area = random.bool().then(|| random.u8(..4));
            solid
        }));
        let (radius, mut options) =
            (random.choice([0.0, 0.0, 0.2]).unwrap(), MeshOptions::default());
        // With leeway for hidden hills, an obstacle would cover more of a ramp than its solid does.
        (options.exact_heights, options.agent.radius) = (true, radius);
        (options.weld, options.seam_height) = (0.0, 0.0);
        let map = Map::from_triangles(&support::soup(level.faces()), &options).unwrap();
        let edits = puts(solids.iter().map(|it| it.obstacle.clone()));
        let (world, other) = (world_with(&map, &edits), by_detours(&mut random, &map, &edits));

        let (bare, mut searcher, mut filter) =
            (World::new(map), Searcher::new(), Filter::default());
        let mut draw = |seed| searcher.random_point(&bare, seed, None, &Filter::default());
        let points = Vec::from_iter((0..200).filter_map(|seed| draw(seed).unwrap().unwrap()));
        (filter.snap.aside, filter.snap.above, filter.snap.below) = (0.0, 0.01, 0.01);
        filter.excluded_areas = vec![2];
        let hulls = Vec::from_iter(solids.iter().map(|it| it.hulls(radius)));
        for &point in points.iter().filter(|&&it| level.triangles_at(it, 0.05).len() == 1) {
            let over = solids.iter().zip(&hulls).filter(|(_, hulls)| {
                hulls.iter().any(|hull| hull.iter().all(|half| half.excess(point) < 0.0))
            });
            let is_open = area_under(over.map(|it| it.0), 0).is_some_and(|area| area != 2);
            let found = searcher.ground_height(&world, point, &filter).unwrap();
            assert_eq!(found.is_ok(), is_open, "seed {seed}, at {point:?}");
            open += usize::from(is_open);
        }
        for ends in points.chunks(2).take(6) {
            assert_same_bits(&world, &other, &Query::new(ends[0], ends[1]));
        }
    }
    assert!(open > 500);
}

/// The shortest way round convex rings, by the graph of their corners.
fn shortest(rings: &[Vec<Plan>], ends: [Plan; 2]) -> f64 {
    let is_clear = |from: Plan, to: Plan| {
        rings.iter().all(|ring| {
            let mut inside = [0.0_f64, 1.0_f64];
            for [a, b] in sides(ring) {
                let [start, end] = [from, to].map(|it| cross(a, b, it) - 1e-9);
                let share = start / (start - end);
                match (start > 0.0, end > 0.0) {
                    (false, false) => return true,
                    (false, true) => inside[0] = inside[0].max(share),
                    (true, false) => inside[1] = inside[1].min(share),
                    (true, true) => {}
                }
            }
            inside[0] >= inside[1]
        })
    };
    let corners = rings.iter().flatten().filter(|&&it| is_clear(it, it));
    let mut waiting = Vec::from_iter(corners.chain(&ends[1..]).map(|&it| (f64::INFINITY, it)));
    let (mut cost, mut at) = (0.0, ends[0]);
    while at != ends[1] {
        for (best, point) in &mut waiting {
            if cost + distance(at, *point) < *best && is_clear(at, *point) {
                *best = cost + distance(at, *point);
            }
        }
        waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
        (cost, at) = waiting.pop().unwrap();
    }
    cost
}

#[test]
fn routes_among_scattered_and_heaped_obstacles_are_the_shortest() {
    let map = support::map(floor([-20.0; 2], [20.0; 2], 0.0));
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        // How far apart they lie, and how far they turn. The last are all but the same.
        let (spread, turn) =
            [(24.0, PI), (12.0, PI), (2.0, PI), (0.0, PI), (1.0, 0.0), (1e-7, 1e-7)]
                [seed as usize % 6];
        let rings = Vec::from_iter((0..50).map(|_| {
            let [x, z] = [(); 2].map(|()| (random.f64() - 0.5) * spread);
            let (sin, cos) = libm::sincos(0.3 + random.f64() * turn);
            let corners = [[-1.5, -0.5], [1.5, -0.5], [1.5, 0.5], [-1.5, 0.5]];
            corners.map(|[u, v]| [x + u * cos - v * sin, z + u * sin + v * cos]).to_vec()
        }));
        let edits = puts(rings.iter().map(|it| Shape::Polygon {
            points: it.clone(),
            bottom: 0.0,
            top: 1.0,
        }));
        let (world, other) = (world_with(&map, &edits), by_detours(&mut random, &map, &edits));
        for _ in 0..4 {
            let from: Point = lerp([-16.0, 0.0, -16.0], [-16.0, 0.0, 16.0], random.f64());
            let query = Query::new(from, from.map(|it| -it));
            let best = shortest(&rings, [from, from.map(|it| -it)].map(plan));
            assert_near(cost(&world, &query), best, 1e-4);
            assert_same_bits(&world, &other, &query);
        }
    }
}

/// Memory is asked for all through an edit, so that counts its work.
fn allocations(world: &mut World, edits: &[Edit]) -> u64 {
    // The check that follows each edit reads all of the world, and is not counted.
    let mut checked = world.clone();
    let check = allocation_counter::measure(|| {
        checked.put_obstacle("far", cuboid([-99.0; 3], [1.0; 3])).unwrap()
    });
    allocation_counter::measure(|| world.edit(edits).unwrap()).count_total - check.count_total
}

#[test]
fn a_move_costs_the_same_among_ten_times_as_many() {
    let [few, many] = [100_u32, 1000].map(|count| {
        let (side, mut random) = (10.0 * f64::from(count).sqrt(), Rng::with_seed(1));
        let cart = |_| {
            let center = [random.f64() * side, 0.5, random.f64() * side];
            Shape::Box { center, size: [1.0, 1.0, 2.0], yaw: random.f64() * PI }
        };
        let carts = Vec::from_iter((0..count + 20).map(cart));
        let map = support::map(floor([0.0; 2], [side; 2], 0.0));
        let mut world = world_with(&map, &puts(carts[20..].to_vec()));
        puts(carts[..20].to_vec()).chunks(1).map(|it| allocations(&mut world, it)).sum::<u64>()
    });
    assert!(many < 2 * few, "{few} allocations, and then {many}");
}

#[test]
fn a_heap_costs_no_more_for_each_obstacle_as_it_grows() {
    let map = support::map(floor([-20.0; 2], [20.0; 2], 0.0));
    let [few, many] = [100, 1000].map(|count| {
        let mut random = Rng::with_seed(1);
        let edits = puts((0..count).map(|_| {
            let center = [2.0 * random.f64(), 0.5, 2.0 * random.f64()];
            Shape::Box { center, size: [3.0, 1.0, 3.0], yaw: random.f64() * PI }
        }));
        allocations(&mut World::new(map.clone()), &edits)
    });
    assert!(many < 20 * few, "{few} allocations, and then {many}");
}

/// A hall with `count` walls across it. Between them are a crate and a closed booth to walk round.
fn hall(count: u32) -> (World, Query) {
    let length = 6.0 * f64::from(count) + 2.0;
    let mut edits = Vec::new();
    for (number, x) in (0..count).map(|it| (it, 6.0 * f64::from(it) + 2.0)) {
        let mut put = |name, x, z, [wide, deep]: Plan| {
            let shape = cuboid([x, 0.5, z], [wide, 1.0, deep]);
            edits.push(Edit::PutObstacle(format!("{name} {number:03}"), shape.into()));
        };
        put("wall", x, 2.0, [0.5, 6.0]);
        put("crate", x + 1.0, 2.0, [0.5, 0.5]);
        put("front", x + 2.0, 2.0, [0.2, 2.0]);
        put("back", x + 4.0, 2.0, [0.2, 2.0]);
        put("left", x + 3.0, 1.0, [2.0, 0.2]);
        put("right", x + 3.0, 3.0, [2.0, 0.2]);
    }
    let world = world_with(&support::map(floor([0.0; 2], [length, 4.0], 0.0)), &edits);
    (world, Query::new([0.5, 0.0, 2.0], [length - 0.5, 0.0, 2.0]))
}

#[test]
fn just_the_walls_of_a_long_hall_are_named_with_work_in_proportion() {
    let [few, many] = [20, 200].map(|count| {
        let ((world, query), mut searcher) = (hall(count), Searcher::new());
        let route = searcher.find_path(&world, &query).unwrap();
        let Some(Reason::Blocked(blocked)) = route.reason() else { panic!("{route:?}") };
        assert_eq!(blocked.obstacles, Vec::from_iter((0..count).map(|it| format!("wall {it:03}"))));
        searcher.work()
    });
    assert!(many < 15 * few, "{few} steps, and then {many}");
}

#[test]
fn a_budget_ends_the_naming_with_enough_obstacles_or_none() {
    let ((world, mut query), mut searcher) = (hall(20), Searcher::new());
    let mut counts = Vec::new();
    for budget in [30, 300, 1000, 1_000_000] {
        query.budget = Some(budget);
        let route = searcher.find_path(&world, &query).unwrap();
        assert!(searcher.work() <= budget);
        counts.push(match route.reason() {
            Some(Reason::Blocked(blocked)) => {
                let mut trial = query.clone();
                (trial.budget, trial.ignore) = (None, blocked.obstacles.clone());
                assert_eq!(find(&world, &trial).reason(), None);
                blocked.obstacles.len()
            }
            Some(Reason::Budget(_)) => 0,
            other => panic!("{other:?}"),
        });
    }
    assert!(counts[0] == 0 && counts[2] > 20 && counts[3] == 20, "{counts:?}");
}

#[test]
fn a_nest_of_discs_is_taken_apart_from_outside_with_the_same_work_for_each() {
    let map = support::map(floor([0.0; 2], [100.0; 2], 0.0));
    let allocations = |count: usize| {
        let radius = |at: usize| 40.0 - 39.0 * at as f64 / count as f64;
        let disc =
            |at| Shape::Cylinder { center: [50.0, 0.0, 50.0], radius: radius(at), height: 2.0 };
        let edits = puts((0..count).map(disc));
        let (mut world, mut total) = (world_with(&map, &edits), 0);
        let query = Query::new([1.0, 0.0, 50.0], [99.0, 0.0, 50.0]);
        for at in 0..count {
            total +=
                allocation_counter::measure(|| world.remove_obstacle(&at.to_string()).unwrap())
                    .count_total;
            if at % (count / 5) == 0 {
                assert_eq!(find(&world, &query), find(&world_with(&map, &edits[at + 1..]), &query));
            }
        }
        total
    };
    let (few, many) = (allocations(40), allocations(400));
    assert!(many < 20 * few, "{few}, {many}");
}
