//! Length over the ground and the cost of ascent, against a dense search over points on every edge.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use fastrand::Rng;
use wayfold::{
    AgentOptions, AgentState, Algorithm, Cells, Crowd, CrowdOptions, Filter, Link, Map, MapKind,
    Measure, MeshOptions, Place, Point, Query, Reason, Route, Searcher, Smoothing, Task, World,
};

use crate::common::seeds;
use crate::levels::Level;
use crate::networks;
use crate::scene::{Faces, carve, cost, each_scene, find, history};
use crate::solids::{FLUSH, Site, cross, distance, lerp, middle, plan, sides};
use crate::support::{self, assert_near, floor, quad};

/// How many parts each edge is cut into.
const PARTS: usize = 24;
/// Past this, the dense search takes too long.
const MOST_FACES: usize = 150;
/// Floors that are further apart are not joined by a step.
const STEP: f64 = 0.5;

fn agent(measure: Measure, ascent_cost: f64) -> Filter {
    let mut filter = Filter::default();
    (filter.measure, filter.ascent_cost) = (measure, ascent_cost);
    filter
}

fn random_agent(random: &mut Rng) -> Filter {
    let (plan, surface) = (Measure::Plan, Measure::Surface);
    let agents = [(surface, 0.0), (surface, 0.0), (surface, 1.0), (surface, 10.0), (plan, 4.0)];
    random.choice(agents).map(|(measure, ascent)| agent(measure, ascent)).unwrap()
}

fn line_cost(filter: &Filter, rate: f64, from: Point, to: Point) -> f64 {
    let is_in_plan = filter.measure == Measure::Plan;
    let length = if is_in_plan { distance(plan(from), plan(to)) } else { distance(from, to) };
    rate * length + filter.ascent_cost * (to[1] - from[1]).max(0.0)
}

fn rate(filter: &Filter, area: u8) -> f64 {
    filter.area_costs.get(&area).copied().unwrap_or(1.0)
}

/// The cost of a real route from the first of `ends` to each, and nearly the least. Each end comes with
/// its face.
fn dense_costs(faces: &Faces, filter: &Filter, ends: &[(usize, Point)]) -> Vec<f64> {
    let (mut points, mut twins) = (Vec::<Vec<Point>>::new(), BTreeMap::<_, Vec<_>>::new());
    let name = |point: Point| plan(point).map(|it| (it * 1e5 + 0.37).floor() as i64);
    for (face, (ring, _)) in faces.iter().enumerate() {
        points.push(Vec::new());
        for [a, b] in sides(ring) {
            twins.entry([name(a), name(b)]).or_default().push((face, points[face].len()));
            points[face].extend((0..=PARTS).map(|at| lerp(a, b, at as f64 / PARTS as f64)));
        }
    }
    let add_end = |&(face, point): &(usize, Point)| {
        points[face].push(point);
        (face, points[face].len() - 1)
    };
    let ends = Vec::from_iter(ends.iter().map(add_end));
    let mut costs = Vec::from_iter(points.iter().map(|all| vec![f64::INFINITY; all.len()]));
    costs[ends[0].0][ends[0].1] = 0.0;
    let mut open = BinaryHeap::from([Reverse((0, ends[0]))]);
    while let Some(Reverse((bits, (face, at)))) = open.pop() {
        if f64::from_bits(bits) > costs[face][at] {
            continue;
        }
        let mut next = Vec::from_iter((0..points[face].len()).map(|to| (face, to)));
        if let Some([a, b]) = sides(&faces[face].0).nth(at / (PARTS + 1)) {
            let is_joined = |&&(other, first): &&(usize, usize)| {
                let rises =
                    [points[other][first][1] - b[1], points[other][first + PARTS][1] - a[1]];
                rises.iter().all(|rise| rise.abs() <= STEP)
            };
            let others = twins.get(&[name(b), name(a)]).into_iter().flatten().filter(is_joined);
            next.extend(others.map(|&(other, first)| (other, first + PARTS - at % (PARTS + 1))));
        }
        for (other, to) in next {
            let own = line_cost(
                filter,
                rate(filter, faces[other].1),
                points[face][at],
                points[other][to],
            );
            let cost = f64::from_bits(bits) + own;
            if cost < costs[other][to] {
                costs[other][to] = cost;
                open.push(Reverse((cost.to_bits(), (other, to))));
            }
        }
    }
    ends.iter().map(|&(face, at)| costs[face][at]).collect()
}

/// What a line on the ground costs. Along a border, the cheaper side counts.
fn price(faces: &Faces, filter: &Filter, [from, to]: [Point; 2]) -> f64 {
    if filter.area_costs.is_empty() {
        return line_cost(filter, 1.0, from, to);
    }
    let edges = faces.iter().flat_map(|(ring, _)| sides(ring)).map(|side| side.map(plan));
    let depths = edges.map(|[a, b]| [from, to].map(|end| cross(a, b, plan(end))));
    let shares = depths.map(|[a, b]| a / (a - b)).filter(|it| (0.0..1.0).contains(it));
    let mut shares = Vec::from_iter(shares.chain([0.0, 1.0]));
    shares.sort_by(f64::total_cmp);
    let part = |pair: &[f64]| {
        let point = plan(lerp(from, to, pair[0].midpoint(pair[1])));
        let holds = |ring: &[Point]| {
            let depths = sides(ring).map(|it| it.map(plan));
            let depths = Vec::from_iter(depths.map(|[a, b]| cross(a, b, point) / distance(a, b)));
            depths.iter().all(|&it| it >= -FLUSH) || depths.iter().all(|&it| it <= FLUSH)
        };
        let rates = faces.iter().filter(|it| holds(&it.0)).map(|it| rate(filter, it.1));
        (pair[1] - pair[0]) * line_cost(filter, rates.fold(f64::INFINITY, f64::min), from, to)
    };
    shares.windows(2).map(part).sum()
}

/// Hills of triangles, some of them slivers, with holes and areas; or terraces with steps between.
fn terrain(random: &mut Rng, has_steps: bool) -> Faces {
    let [xs, zs] = [(); 2].map(|()| {
        let mut lines = vec![0.0];
        for _ in 0..random.usize(3..8) {
            lines.push(lines[lines.len() - 1] + random.choice([3.0, 3.0, 1.5, 0.2, 9.0]).unwrap());
        }
        lines
    });
    let ([along_x, along_z], swing) =
        ([(); 2].map(|()| 0.1 + 0.6 * random.f64()), 3.0 * random.f64());
    let height = |x: f64, z: f64| {
        swing * libm::sin(along_x * x + libm::cos(z / 3.0)) * libm::cos(along_z * z)
    };
    let mut faces = Faces::new();
    for (i, j) in (1..xs.len()).flat_map(|i| (1..zs.len()).map(move |j| (i, j))) {
        let terrace = random.choice([0.0, 0.0, 0.2, 0.45]).unwrap();
        let [a, b, c, d] = [(i - 1, j - 1), (i, j - 1), (i, j), (i - 1, j)]
            .map(|(i, j)| [xs[i], if has_steps { terrace } else { height(xs[i], zs[j]) }, zs[j]]);
        let halves = if random.bool() { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] };
        if faces.is_empty() || random.u8(..8) > 0 {
            faces.extend(halves.map(|it| (it.to_vec(), random.u8(..4))));
        }
    }
    faces
}

/// A world of hills, of terraces or of storeys, and the faces that its obstacles leave.
fn uneven_world(seed: u64, random: &mut Rng) -> (World, Faces) {
    let faces = match seed % 4 {
        0 => Level::random(random, 4).faces().map(|face| (face.to_vec(), 0)).collect(),
        kind => terrain(random, kind == 1),
    };
    let mut soup = support::soup(faces.iter().map(|(ring, _)| [ring[0], ring[1], ring[2]]));
    soup.areas = faces.iter().map(|&(_, area)| area).collect();
    let mut options = MeshOptions::default();
    (options.weld, options.seam_height) = if seed % 4 == 1 { (0.01, STEP) } else { (0.0, 0.0) };
    // With leeway for hidden hills, an obstacle would cover more of a slope than its solid does.
    options.exact_heights = true;
    let mut world = World::new(Map::from_triangles(&soup, &options).unwrap());
    if seed % 8 < 6 {
        return (world, faces);
    }
    let corners = faces.iter().map(|(ring, _)| [ring[0], ring[1], ring[2]]).collect();
    let site = Site {
        origin: [0.0; 3],
        angle: 0.0,
        unit: 3.0,
        units: 4,
        faces: corners,
        bottoms: vec![0.0],
    };
    let (edits, solids) = history(random, &site, true);
    world.edit(&edits).unwrap();
    (world, carve(faces, &solids, 0.0))
}

#[test]
fn routes_over_uneven_ground_are_real_and_within_a_hundredth_of_a_dense_search() {
    let (mut worst, mut bent) = ((0.0, 0), 0);
    for seed in seeds(80) {
        let mut random = Rng::with_seed(seed);
        let (world, mut faces) = uneven_world(seed, &mut random);
        let mut filter = random_agent(&mut random);
        if seed % 4 == 3 {
            let rates = random.choice([[1.0, 1.1, 1.5, 2.0], [0.2, 1.0, 3.0, 10.0]]).unwrap();
            filter.area_costs = (0..4).map(|area| (area, random.choice(rates).unwrap())).collect();
            filter.excluded_areas.extend(random.bool().then_some(3));
        }
        faces.retain(|(_, area)| !filter.excluded_areas.contains(area));
        if faces.is_empty() || faces.len() > MOST_FACES {
            continue;
        }
        let end = |_| {
            let face = random.usize(..faces.len());
            let ring = &faces[face].0;
            let border = lerp(ring[0], ring[1], 0.1 + 0.8 * random.f64());
            (face, lerp(border, middle(ring), random.choice([0.02, 0.5, 1.0]).unwrap()))
        };
        let ends = Vec::from_iter((0..10).map(end));
        for (&(_, goal), dense) in ends.iter().zip(dense_costs(&faces, &filter, &ends)).skip(1) {
            let mut query = filter.query(ends[0].1, goal);
            let route = find(&world, &query);
            assert_eq!(route.path().is_some(), dense.is_finite(), "seed {seed}: {route:?}");
            let Route::Complete(path) = route else { continue };
            let priced = |points: &[Point]| -> f64 {
                points.windows(2).map(|it| price(&faces, &filter, [it[0], it[1]])).sum()
            };
            let slack = if filter.area_costs.is_empty() { 1e-9 } else { 1e-3 * path.cost + 0.03 };
            assert!((priced(&path.points) - path.cost).abs() <= slack, "seed {seed}: {path:?}");
            assert_eq!(
                Searcher::new().check_path(&world, &path.points, &filter),
                Ok(None),
                "seed {seed}"
            );
            assert!(
                !path.exact || path.cost <= dense + 1e-3,
                "seed {seed}: {dense} beats {path:?}"
            );
            if path.cost / dense > worst.0 {
                worst = (path.cost / dense, seed);
            }
            (query.measure, query.ascent_cost) = (Measure::Plan, 0.0);
            bent += usize::from(
                priced(&find(&world, &query).path().unwrap().points) > 1.02 * path.cost,
            );
        }
    }
    println!("the worst ratio and its seed: {worst:?}; {bent} routes saved over 2%");
    assert!(worst.0 <= 1.01 && bent > 20, "{worst:?}, {bent}");
}

#[test]
fn no_index_changes_a_route_and_every_question_agrees_with_it() {
    each_scene(25, |scene| {
        let Filter { measure, ascent_cost, .. } = random_agent(&mut scene.random);
        (scene.filter.measure, scene.filter.ascent_cost) = (measure, ascent_cost);
        scene.filter.any_angle = false;
        let links = Vec::from_iter((0..scene.seed % 2 * 3).map(|_| scene.link()));
        let furnished = |map| {
            let mut world = scene.world_on(map);
            for (id, link) in links.iter().enumerate() {
                world.put_link(&format!("link {id}"), link.clone()).unwrap();
            }
            world
        };
        let worlds = Vec::from_iter(scene.maps().iter().map(furnished));
        let (from, goals) = (scene.point(), [(); 4].map(|()| Place::from(scene.point())));
        let matrix = Searcher::new().cost_matrix(&worlds[0], &[from.into()], &goals, &scene.filter);
        let row = Vec::from_iter(
            matrix.unwrap().unwrap().costs[0].iter().map(|it| it.unwrap_or(f64::INFINITY)),
        );
        for (goal, &listed) in goals.iter().zip(&row) {
            let query = scene.filter.query(from, goal.clone());
            let route = find(&worlds[0], &query);
            assert!(worlds[1..].iter().all(|world| find(world, &query) == route), "{scene}");
            scene.assert_cost(listed, cost(&worlds[0], &query), &query);
            if let Route::Complete(path) = route {
                let barred = Searcher::new().check_path(&worlds[0], &path.points, &scene.filter);
                assert!(
                    scene.map.kind() == MapKind::Graph || barred == Ok(None),
                    "{scene}: {barred:?}"
                );
            }
        }
        let mut query = scene.filter.query(from, goals[0].clone());
        query.other_goals = goals[1..].to_vec();
        scene.assert_cost(
            cost(&worlds[0], &query),
            row.iter().copied().fold(f64::INFINITY, f64::min),
            &query,
        );
    });
}

/// A ridge 3 m high lies between x = 4 and 12 for z up to 4. Past a gap, there is level ground round it.
fn footbridge() -> Map {
    let ramp = |x: f64| quad([[x, 0.0, 0.0], [x, 0.0, 4.0], [8.0, 3.0, 4.0], [8.0, 3.0, 0.0]]);
    let floors = [[0.0, 0.0, 4.0, 5.0], [12.0, 0.0, 16.0, 5.0], [0.0, 5.0, 16.0, 6.0]];
    let floors = floors.map(|[x0, z0, x1, z1]| floor([x0, z0], [x1, z1], 0.0));
    support::map(floors.into_iter().chain([ramp(4.0), ramp(12.0)]).flatten())
}

const WEST: Point = [0.0, 0.0, 2.0];
const EAST: Point = [16.0, 0.0, 2.0];

#[test]
fn a_level_way_beats_a_footbridge_once_heights_count() {
    let world = World::new(footbridge());
    let path = |filter: Filter| find(&world, &filter.query(WEST, EAST)).path().unwrap().clone();
    let over = path(Filter::default());
    assert_eq!((over.cost, over.length), (16.0, 18.0));
    assert_near(path(agent(Measure::Plan, 0.5)).cost, 17.5, 1e-9);
    let round = [WEST, [4.0, 0.0, 5.0], [12.0, 0.0, 5.0], EAST];
    for filter in [agent(Measure::Surface, 0.1), agent(Measure::Plan, 0.7)] {
        support::assert_points(&path(filter.clone()).points, &round);
        assert_near(path(filter).cost, 18.0, 1e-9);
    }
    // With no cost of ascent, a start 1 m nearer to the level way is enough.
    let level =
        find(&world, &agent(Measure::Surface, 0.0).query([0.0, 0.0, 3.0], [16.0, 0.0, 3.0]));
    assert_near(level.path().unwrap().length, 8.0 + 2.0 * 20_f64.sqrt(), 1e-9);
    // Unfolded, the way to the ridge's far corner is 9 m by 2.
    let up = agent(Measure::Surface, 2.0);
    assert_near(cost(&world, &up.query(WEST, [8.0, 3.0, 0.0])), 85_f64.sqrt() + 6.0, 1e-6);
    assert_near(cost(&world, &up.query([8.0, 3.0, 0.0], WEST)), 85_f64.sqrt(), 1e-6);
}

#[test]
fn stops_curves_and_budgets_go_by_the_same_costs() {
    let (world, filter) = (World::new(footbridge()), agent(Measure::Surface, 2.0));
    let mut query = filter.query(WEST, EAST);
    query.via.push([8.0, 3.0, 2.0].into());
    assert_near(cost(&world, &query), 24.0, 1e-9);
    query.smooth = Some(Smoothing::rounded(1.0, 0.5));
    assert_near(cost(&world, &query), 24.0, 1e-6);

    let (mut query, mut searcher) = (filter.query(WEST, EAST), Searcher::new());
    let whole = searcher.find_path(&world, &query).unwrap();
    for budget in 0..searcher.work() - 10 {
        query.budget = Some(budget);
        let route = searcher.find_path(&world, &query).unwrap();
        assert!(
            searcher.work() <= budget
                && (route == whole || matches!(route.reason(), Some(Reason::Budget(_))))
        );
    }
    (query.budget, query.algorithm) = (None, Algorithm::Funnel);
    assert!(searcher.find_path(&world, &query).unwrap_err().to_string().contains("ascent_cost"));
    for ascent in [-1.0, f64::NAN, 1e7] {
        assert!(
            searcher.find_path(&world, &agent(Measure::Plan, ascent).query(WEST, EAST)).is_err()
        );
    }
}

#[test]
fn a_walker_keeps_off_the_footbridge_once_heights_count() {
    let world = World::new(footbridge());
    let highest = |filter: Filter| {
        let (mut crowd, mut options) =
            (Crowd::new(&world, CrowdOptions::default()).unwrap(), AgentOptions::default());
        options.filter = filter;
        crowd.put_agent(&world, "walker", WEST, options).unwrap();
        crowd.set_task("walker", Task::GoTo(EAST.into())).unwrap();
        let heights = (0..600).map(|_| {
            crowd.step(&world, 1.0 / 30.0).unwrap();
            crowd.agents()[0].pose().position[1]
        });
        let highest = heights.fold(0.0, f64::max);
        assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
        highest
    };
    assert!(highest(Filter::default()) > 2.9);
    assert_eq!(highest(agent(Measure::Surface, 1.0)), 0.0);
}

#[test]
fn a_matrix_of_very_many_goals_agrees_with_single_routes() {
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let ((world, faces), filter) = (uneven_world(seed, &mut random), random_agent(&mut random));
        let point = |_| Place::from(middle(&faces[random.usize(..faces.len())].0));
        let places = Vec::from_iter((0..140).map(point));
        let matrix = Searcher::new().cost_matrix(&world, &places[..1], &places, &filter);
        for (goal, listed) in places.iter().zip(&matrix.unwrap().unwrap().costs[0]).step_by(7) {
            let single = cost(&world, &filter.query(places[0].clone(), goal.clone()));
            assert_eq!(listed.is_some(), single.is_finite(), "seed {seed}");
            assert!(
                listed.is_none_or(|it| (it - single).abs() <= 0.01 * single + 1e-9),
                "seed {seed}: {listed:?}, {single}"
            );
        }
    }
}

#[test]
fn a_link_pays_for_its_climb_unless_it_has_a_cost_and_level_floors_stay_exact() {
    let map = support::map(
        [floor([0.0; 2], [4.0; 2], 0.0), floor([8.0, 0.0], [12.0, 4.0], 3.0)].concat(),
    );
    let (low, high, filter) = ([1.0, 0.0, 2.0], [11.0, 3.0, 2.0], agent(Measure::Surface, 2.0));
    for map in support::indexed(&map).into_iter().chain([map]) {
        let (mut world, mut ladder) =
            (World::new(map), Link::new([4.0, 0.0, 2.0], [8.0, 3.0, 2.0]));
        ladder.bidirectional = true;
        world.put_link("ladder", ladder).unwrap();
        let mut lift = Link::new(low, high);
        (lift.cost, lift.bidirectional) = (Some(14.0), true);
        let both = |world: &World| {
            [[low, high], [high, low]].map(|[a, b]| cost(world, &filter.query(a, b)))
        };
        assert_eq!(both(&world), [17.0, 11.0]);
        world.put_link("lift", lift).unwrap();
        assert_eq!(both(&world), [14.0, 11.0]);
        assert!(find(&world, &filter.query(high, low)).path().unwrap().exact);
    }
}

#[test]
fn routes_on_a_hilly_grid_cost_the_least() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let mut cells = Cells::new(9, (0..81).map(|at| at > 0 && random.u8(..7) == 0).collect());
        cells.heights = (0..81).map(|_| f32::from(random.u8(..8)) / 8.0).collect();
        (cells.areas, cells.cell_size) = ((0..81).map(|_| random.u8(..2)).collect(), 0.5);
        let (map, mut filter) = (Map::from_cells(&cells).unwrap(), random_agent(&mut random));
        filter.area_costs.extend(random.bool().then_some((1, 3.0)));
        let centre = |at: usize| map.grid().unwrap().center([at % 9, at / 9]);
        let can_step = |&(a, b): &(usize, usize)| {
            let corners = [a, b, a / 9 * 9 + b % 9, b / 9 * 9 + a % 9];
            (a % 9).abs_diff(b % 9).max((a / 9).abs_diff(b / 9)) == 1
                && corners.iter().all(|&it| !cells.blocked[it])
        };
        let arc = |(a, b): (usize, usize)| {
            let mean = rate(&filter, cells.areas[a]).midpoint(rate(&filter, cells.areas[b]));
            (a, b, line_cost(&filter, mean, centre(a), centre(b)))
        };
        let arcs = (0..81 * 81).map(|at| (at / 81, at % 81)).filter(can_step).map(arc).collect();
        let world = World::new(map.clone());
        for (goal, least) in
            networks::dijkstra(81, &arcs, 0).into_iter().enumerate().filter(|it| it.1.is_finite())
        {
            let mut query = filter.query(centre(0), centre(goal));
            assert_near(cost(&world, &query), least, 1e-6);
            query.smooth = Some(Smoothing::rounded(0.0, 0.5));
            let is_no_dearer = cost(&world, &query) <= least + 1e-6;
            assert!(is_no_dearer || !filter.area_costs.is_empty(), "seed {seed}");
            query.any_angle = true;
            assert!(Searcher::new().find_path(&world, &query).is_err());
        }
    }
}

#[test]
fn edges_of_a_graph_add_their_climbs_to_their_own_costs() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let mut network = networks::random_network(&mut random, 20);
        network
            .nodes
            .iter_mut()
            .for_each(|it| it.position.as_mut().unwrap()[1] = 4.0 * random.f64());
        networks::bend_at_random(&mut network, &mut random);
        let bends = network.edges.iter_mut().flat_map(|edge| &mut edge.bends);
        bends.for_each(|bend| bend[1] = 4.0 * random.f64());
        let map = networks::indexed(&networks::map(&network));
        let (graph, filter) = (map.graph().unwrap(), random_agent(&mut random));
        let position = |node: usize| graph.node(node).unwrap().position().unwrap();
        let mut arcs = networks::arcs(&map);
        for (edge, (from, to, cost)) in arcs.iter_mut().enumerate() {
            let line = [vec![position(*from)], graph.bends(edge), vec![position(*to)]].concat();
            *cost += line.windows(2).map(|it| line_cost(&filter, 0.0, it[0], it[1])).sum::<f64>();
        }
        for (goal, least) in
            networks::dijkstra(network.nodes.len(), &arcs, 0).into_iter().enumerate()
        {
            let query = filter.query("0", &*goal.to_string());
            networks::assert_costs(&networks::route(&map, &query), least, seed);
        }
    }
    let mut network = networks::network(&[("a", 0.0, 0.0), ("b", 4.0, 0.0)], "");
    network.nodes[1].position = Some([4.0, 3.0, 0.0]);
    network.edges = [(0, 1), (1, 0)].map(|(a, b)| wayfold::SourceEdge::new(a, b, None)).into();
    let (world, filter, half) =
        (World::new(networks::map(&network)), agent(Measure::Surface, 2.0), [2.0, 1.5, 0.0]);
    assert_near(cost(&world, &filter.query(half, "b")), 5.5, 1e-9);
    assert_near(cost(&world, &filter.query(half, "a")), 2.5, 1e-9);
    let query: Query = filter.query("a", "b");
    assert!(
        networks::refusal(&networks::map(&networks::without_positions(network)), &query)
            .contains("positions")
    );
}
