//! Area costs on navmeshes, against a dense search over points on every edge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use wayfold::{Filter, Map, Obstacle, Point, Query, Route, Searcher, Shape, World};

use crate::common::seeds;
use crate::scene::{Faces, carve, cost, cuboid, find, history, navmesh};
use crate::solids::{FLUSH, Plan, Site, cross, distance, lerp, middle, plan, sides};
use crate::support::{self, assert_near, drawn};

/// How many parts each edge is cut into.
const PARTS: usize = 24;

/// Past this, the dense search takes too long.
const MOST_TILES: usize = 100;

struct Tile {
    ring: Vec<Plan>,
    neighbours: Vec<Option<usize>>,
    weight: f64,
}

impl Tile {
    fn all(map: &Map, filter: &Filter) -> Vec<Self> {
        let tile = |polygon: wayfold::Polygon| Self {
            ring: polygon.corners().map(|it| plan(it.0)).collect(),
            neighbours: polygon.corners().map(|it| it.1.map(|id| id.index())).collect(),
            weight: filter.area_costs.get(&polygon.area()).copied().unwrap_or(1.0),
        };
        map.navmesh().unwrap().polygons().map(tile).collect()
    }

    fn holds(&self, point: Plan) -> bool {
        sides(&self.ring).all(|[a, b]| cross(a, b, point) >= -FLUSH * distance(a, b))
    }

    fn points(&self) -> Vec<Plan> {
        let along =
            |[a, b]: [Plan; 2]| (0..=PARTS).map(move |at| lerp(a, b, at as f64 / PARTS as f64));
        sides(&self.ring).flat_map(along).collect()
    }
}

/// The cost of a real route from `start` to each of `goals`, and nearly the least.
fn dense_costs(tiles: &[Tile], start: Plan, goals: &[Plan]) -> Vec<f64> {
    let mut points: Vec<Vec<Plan>> = tiles.iter().map(Tile::points).collect();
    let mut open = BinaryHeap::new();
    for (at, _) in tiles.iter().enumerate().filter(|(_, tile)| tile.holds(start)) {
        open.push(Reverse((0, at, points[at].len())));
        points[at].push(start);
    }
    let mut costs: Vec<Vec<f64>> = points
        .iter()
        .map(|all| all.iter().map(|&it| if it == start { 1e-300 } else { f64::INFINITY }).collect())
        .collect();
    while let Some(Reverse((bits, tile, at))) = open.pop() {
        let (cost, Tile { ring, neighbours, weight }) = (f64::from_bits(bits), &tiles[tile]);
        if cost > costs[tile][at] {
            continue;
        }
        let (side, part) = (at / (PARTS + 1), at % (PARTS + 1));
        let across = neighbours.get(side).copied().flatten().map(|other| {
            let twin = sides(&tiles[other].ring).position(|[_, end]| end == ring[side]).unwrap();
            (cost, other, twin * (PARTS + 1) + PARTS - part)
        });
        let ways = points[tile].iter().enumerate();
        let ways =
            ways.map(|(to, &point)| (cost + weight * distance(points[tile][at], point), tile, to));
        for (cost, tile, at) in ways.chain(across) {
            if cost < costs[tile][at] {
                costs[tile][at] = cost;
                open.push(Reverse((cost.to_bits(), tile, at)));
            }
        }
    }
    let to = |&goal: &Plan| {
        let homes = (0..tiles.len()).filter(|&at| tiles[at].holds(goal));
        let ways = homes.flat_map(|at| points[at].iter().zip(&costs[at]).map(move |way| (at, way)));
        ways.map(|(at, (&point, cost))| cost + tiles[at].weight * distance(point, goal))
            .fold(f64::INFINITY, f64::min)
    };
    goals.iter().map(to).collect()
}

/// What a line costs. Along a border, the cheaper side counts.
fn price(tiles: &[Tile], [from, to]: [Plan; 2]) -> f64 {
    let edges = tiles.iter().flat_map(|tile| sides(&tile.ring));
    let shares = edges.map(|[a, b]| cross(a, b, from) / (cross(a, b, from) - cross(a, b, to)));
    let mut shares: Vec<f64> =
        shares.filter(|it| (0.0..1.0).contains(it)).chain([0.0, 1.0]).collect();
    shares.sort_by(f64::total_cmp);
    shares.dedup();
    let part = |pair: &[f64]| {
        let homes = tiles.iter().filter(|it| it.holds(lerp(from, to, pair[0].midpoint(pair[1]))));
        homes.map(|it| it.weight).fold(f64::INFINITY, f64::min)
            * (pair[1] - pair[0])
            * distance(from, to)
    };
    shares.windows(2).map(part).sum()
}

/// Rectangles and triangles in checks, stripes or at random. Some are very thin.
fn board(random: &mut Rng) -> Faces {
    let [xs, zs] = [(); 2].map(|()| {
        let widths =
            (0..random.usize(2..6)).map(|_| random.choice([3.0, 3.0, 1.5, 0.05, 9.0]).unwrap());
        let mut lines = vec![0.0];
        widths.for_each(|width| lines.push(lines[lines.len() - 1] + width));
        lines
    });
    let (style, mut faces) = (random.u8(..4), Faces::new());
    for (i, j) in (1..xs.len()).flat_map(|i| (1..zs.len()).map(move |j| (i, j))) {
        let [a, b, c, d] =
            [(i - 1, j - 1), (i, j - 1), (i, j), (i - 1, j)].map(|(i, j)| [xs[i], 0.0, zs[j]]);
        match style {
            0 => faces.push((vec![a, b, c, d], ((i + j) % 2) as u8)),
            1 => faces.push((vec![a, b, c, d], (i % 3) as u8)),
            2 if i > 1 && random.u8(..6) == 0 => {}
            _ => faces.extend([vec![a, b, c], vec![a, c, d]].map(|it| (it, random.u8(..4)))),
        }
    }
    faces
}

#[test]
fn weighted_routes_are_real_and_within_a_hundredth_of_a_dense_search() {
    let mut worst = (0.0, 0);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let faces = board(&mut random);
        let corners = faces.iter().map(|(ring, _)| [ring[0], ring[1], ring[2]]).collect();
        let site = Site {
            origin: [0.0; 3],
            angle: 0.0,
            unit: 3.0,
            units: 4,
            faces: corners,
            bottoms: vec![0.0],
        };
        let (edits, solids) =
            if seed % 2 == 0 { history(&mut random, &site, true) } else { Default::default() };
        let mut world = World::new(navmesh(&faces, 0.0).unwrap());
        world.edit(&edits).unwrap();

        let mut filter = Filter::default();
        let weights = [
            vec![1.0, 1.1, 1.5, 2.0],
            vec![0.1, 0.5, 1.0, 3.0, 10.0],
            vec![0.01, 1.0, 50.0, 1000.0],
            vec![2.0],
        ];
        let weights = random.choice(weights).unwrap();
        filter.area_costs = (0..4).map(|area| (area, *random.choice(&weights).unwrap())).collect();
        filter.excluded_areas.extend((weights.len() == 1 || random.bool()).then_some(3));
        let mut left = carve(faces, &solids, 0.0);
        left.retain(|(_, area)| !filter.excluded_areas.contains(area));
        let Some(twin) = navmesh(&left, 0.0) else { continue };
        let tiles = Tile::all(&twin, &filter);
        if tiles.len() > MOST_TILES {
            continue;
        }

        // Inside a face, just inside its border, or on that border.
        let end = |_| {
            let ring = &random.choice(&left).unwrap().0;
            let border = lerp(ring[0], ring[1], 0.1 + 0.8 * random.f64());
            lerp(border, middle(ring), random.choice([0.0, 0.01, 0.5, 1.0]).unwrap())
        };
        let ends: Vec<Point> = (0..10).map(end).collect();
        let dense =
            dense_costs(&tiles, plan(ends[0]), &Vec::from_iter(ends.iter().map(|&it| plan(it))));
        for (&goal, dense) in ends.iter().zip(dense).skip(1) {
            let route = find(&world, &filter.query(ends[0], goal));
            assert_eq!(route.path().is_some(), dense.is_finite(), "seed {seed}: {route:?}");
            let Route::Complete(path) = route else { continue };
            let priced: f64 =
                path.points.windows(2).map(|it| price(&tiles, [plan(it[0]), plan(it[1])])).sum();
            assert!(
                (priced - path.cost).abs() <= 1e-3 * priced + 0.03,
                "seed {seed}: {priced} for {path:?}"
            );
            assert_eq!(
                Searcher::new().check_path(&world, &path.points, &filter),
                Ok(None),
                "seed {seed}"
            );
            assert!(path.exact || weights.len() > 1, "seed {seed}");
            if path.exact {
                assert!(path.cost <= dense + 1e-4, "seed {seed}: {dense} beats {path:?}");
            }
            if path.cost / dense > worst.0 {
                worst = (path.cost / dense, seed);
            }
        }
    }
    println!("the worst ratio and its seed: {worst:?}");
    assert!(worst.0 <= 1.01, "{worst:?}");
}

/// A route that runs along a slanting border starts from a point that rounding puts on either side.
#[test]
fn routes_in_and_round_turned_swamps_cost_the_same_both_ways() {
    let floor = support::map(support::floor([0.0; 2], [316.0; 2], 0.0));
    let world = |size: Point, yaw: f64, place: Point| {
        let mut swamp = Obstacle::from(Shape::Box { center: [20.0, 0.0, 20.0], size, yaw });
        swamp.area = Some(3);
        let mut world = World::new(floor.clone());
        world.put_obstacle("swamp", swamp).unwrap();
        world.put_obstacle("crate", cuboid(place, [2.0; 3])).unwrap();
        world
    };
    let both_ways = |world: &World, from: Point, to: Point| {
        let mut filter = Filter::default();
        filter.area_costs.insert(3, 10.0);
        [[from, to], [to, from]].map(|[from, to]| cost(world, &filter.query(from, to)))
    };
    let known = world([10.0, 2.0, 16.0], 1.3, [11.0, 0.0, 21.0]);
    for cost in both_ways(&known, [19.0, 0.0, 24.5], [13.0, 0.0, 10.0]) {
        assert_near(cost, 25.796, 0.01);
    }
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let mut point =
            |low: u8, high: u8| [random.u8(low..high), 0, random.u8(low..high)].map(f64::from);
        let world = world([4.0 + point(0, 8)[0], 2.0, 16.0], seed as f64 / 10.0, point(5, 35));
        for _ in 0..60 {
            let (from, to) = (point(15, 25), point(5, 35));
            let [there, back] = both_ways(&world, from, to);
            assert!(there.max(back) <= 1.01 * there.min(back), "seed {seed}: {from:?} to {to:?}");
        }
    }
}

#[test]
fn a_route_refracts_at_a_marked_strip_and_is_exact_where_it_misses_it() {
    let mut world = World::new(drawn(&["..........."; 11]));
    let mut mud = Obstacle::from(cuboid([5.5, 0.0, 6.0], [11.0, 1.0, 4.0]));
    mud.area = Some(1);
    world.put_obstacle("mud", mud).unwrap();
    let mut query = Query::new([0.0, 0.0, 1.0], [11.0, 0.0, 11.0]);
    query.area_costs.insert(1, 4.0 / 3.0);
    // By Snell's law, the sines are 4/5 outside and 3/5 inside.
    let path = find(&world, &query).path().unwrap().clone();
    assert_near(path.cost, 10.0 + 5.0 * 4.0 / 3.0, 1e-6);
    assert!(!path.exact && distance(path.points[1], [4.0, 0.0, 4.0]) < 1e-3);
    query.to = [9.0, 0.0, 1.0].into();
    assert!(find(&world, &query).path().is_some_and(|it| it.exact && it.cost == 9.0));
}
