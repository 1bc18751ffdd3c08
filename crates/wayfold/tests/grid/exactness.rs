//! Properties of routes on seeded random grids.

use fastrand::Rng;
use wayfold::{
    Algorithm, Cells, IndexOptions, Map, MeshOptions, Path, Query, Route, Searcher, Triangles,
    World,
};

use crate::centre;
use crate::common::seeds;
use crate::plain::{Cell, Plain};

/// Specks and boxes. One side is sometimes longer than a word of 64 cells.
pub fn random_cells(random: &mut Rng) -> Cells {
    let mut size = [
        random.usize(1..26),
        if random.u8(..3) == 0 { random.usize(60..140) } else { random.usize(1..26) },
    ];
    random.shuffle(&mut size);
    let specks = random.choice([0.0, 0.01, 0.03, 0.15, 0.35]).unwrap();
    let mut cells =
        Cells::new(size[0], (0..size[0] * size[1]).map(|_| random.f64() < specks).collect());
    for _ in 0..random.usize(..8) {
        let [columns, rows] =
            size.map(|count| random.usize(..count)).map(|at| at..at + random.usize(1..9));
        for (x, y) in columns
            .flat_map(|x| rows.clone().map(move |y| (x, y)))
            .filter(|&(x, y)| x < size[0] && y < size[1])
        {
            cells.blocked[y * size[0] + x] = true;
        }
    }
    cells.blocked[0] = false;
    cells.areas = cells.blocked.iter().map(|_| random.u8(..3)).collect();
    cells
}

/// Random cells where an agent of `radius` can stand.
pub fn standing_room(plain: &Plain, radius: f64, random: &mut Rng, count: usize) -> Vec<Cell> {
    let has_room = |cell: &Cell| {
        let at = cell.map(|at| at as f64 + 0.5);
        plain.is_free(cell.map(|at| at as i64)) && plain.keeps(radius, at, at)
    };
    (0..200)
        .map(|_| plain.size().map(|count| random.usize(..count)))
        .filter(has_room)
        .take(count)
        .collect()
}

/// The cost and the number of the steps that `path` stands for. Panics at one that is not allowed.
fn walk(plain: &Plain, query: &Query, path: &Path) -> (f64, f64) {
    let cells: Vec<Cell> =
        path.points.iter().map(|point| [point[0] as usize, point[2] as usize]).collect();
    let (mut cost, mut steps, mut heading) = (0.0, 0.0, None);
    for pair in cells.windows(2) {
        let direction = [0, 1].map(|axis| pair[1][axis].cmp(&pair[0][axis]) as isize);
        assert_ne!(heading.replace(direction), Some(direction), "a point that is no turn");
        let mut at = pair[0];
        while at != pair[1] {
            let next = [0, 1].map(|axis| at[axis].wrapping_add_signed(direction[axis]));
            (cost, steps, at) = (cost + plain.step(query, at, next).unwrap(), steps + 1.0, next);
        }
    }
    (cost, steps)
}

#[test]
fn every_algorithm_agrees_with_plain_dijkstra() {
    let mut searcher = Searcher::new();
    let mut counts = [0; 3];
    for seed in seeds(400) {
        let mut random = Rng::with_seed(seed);
        let cells = random_cells(&mut random);
        let (plain, world) = (Plain(&cells), World::new(Map::from_cells(&cells).unwrap()));
        let mut query = Query::new([0.0; 3], [0.0; 3]);
        query.diagonal = random.u8(..4) > 0;
        query.radius = random
            .choice([None, None, Some(0.5), Some(0.6), Some(1.0), Some(1.4), Some(1.5), Some(2.2)])
            .unwrap();
        if random.u8(..3) == 0 {
            query.area_costs = [(1, 0.25), (2, 1.0 + 9.0 * random.f64())].into();
        }
        let ends = standing_room(&plain, query.radius.unwrap_or(0.0), &mut random, 10);
        let Some(&start) = ends.first() else { continue };
        let (costs, steps) =
            (plain.distances(&query, start, |cost| cost), plain.distances(&query, start, |_| 1.0));
        let for_a_point = plain.distances(&Query::new([0.0; 3], [0.0; 3]), start, |cost| cost);
        for (goal, algorithm) in ends
            .iter()
            .flat_map(|goal| world.map().algorithms(&query).into_iter().map(move |it| (goal, it)))
        {
            let mut query = query.clone();
            (query.from, query.to, query.algorithm) =
                (centre(start).into(), centre(*goal).into(), algorithm);
            let route = searcher.find_path(&world, &query).unwrap();
            let Route::Complete(path) = &route else {
                let is_narrow = for_a_point.contains_key(goal);
                let expected = if is_narrow { "too_narrow" } else { "disconnected" };
                assert_eq!(
                    (route.reason().unwrap().code(), costs.get(goal)),
                    (expected, None),
                    "seed {seed}"
                );
                assert!(is_narrow || searcher.work() == 0, "another island needs no search");
                counts[usize::from(is_narrow)] += 1;
                continue;
            };
            let (cost, count) = walk(&plain, &query, path);
            assert!((cost - path.cost).abs() < 1e-8, "seed {seed}, {algorithm}");
            assert_eq!(
                [path.points[0], path.points[path.points.len() - 1]],
                [start, *goal].map(centre)
            );
            match algorithm {
                Algorithm::Dfs => {}
                Algorithm::Bfs => assert_eq!(count, steps[goal], "seed {seed}"),
                _ => assert!(
                    (cost - costs[goal]).abs() < 1e-7,
                    "seed {seed}, {query:?}: {cost}, not {}",
                    costs[goal]
                ),
            }
            counts[2] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 300), "the grids are too alike: {counts:?}");
}

/// Each free cell as two triangles: a navmesh that owes nothing to the grid's own.
fn as_navmesh(cells: &Cells) -> World {
    let mut mesh = Triangles::default();
    for at in (0..cells.blocked.len()).filter(|&at| !cells.blocked[at]) {
        let ([x, z], first) = (
            [at % cells.columns, at / cells.columns].map(|at| at as f64),
            mesh.vertices.len() as u32,
        );
        mesh.vertices.extend([
            [x, 0.0, z],
            [x, 0.0, z + 1.0],
            [x + 1.0, 0.0, z + 1.0],
            [x + 1.0, 0.0, z],
        ]);
        mesh.indices.extend([[first, first + 1, first + 2], [first, first + 2, first + 3]]);
    }
    World::new(Map::from_triangles(&mesh, &MeshOptions::default()).unwrap())
}

#[test]
fn any_angle_routes_are_those_of_a_navmesh_of_the_free_cells() {
    let mut searcher = Searcher::new();
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let cells = random_cells(&mut random);
        let (map, navmesh) = (Map::from_cells(&cells).unwrap(), as_navmesh(&cells));
        let indexed =
            Map::from_bytes(&map.with_index(&IndexOptions::default()).unwrap().to_bytes()).unwrap();
        let worlds = [map, indexed].map(World::new);
        for ends in standing_room(&Plain(&cells), 0.0, &mut random, 24).chunks_exact(2) {
            let offset = random.choice([0.0, 0.0, 0.3]).unwrap();
            let [from, to] = [ends[0], ends[1]].map(|[x, z]| [x as f64 + offset, 0.0, z as f64]);
            let mut query = Query::new(from, to);
            let mut cost = |world, query: &_| {
                searcher.find_path(world, query).unwrap().path().map_or(-1.0, |path| path.cost)
            };
            let expected = cost(&navmesh, &query);
            query.any_angle = true;
            worlds.iter().for_each(|world| {
                assert!((cost(world, &query) - expected).abs() < 1e-9, "seed {seed}")
            });
        }
    }
}

#[test]
fn any_angle_routes_keep_their_radius_and_beat_routes_by_cells() {
    let (mut searcher, mut found) = (Searcher::new(), 0);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let cells = random_cells(&mut random);
        let (plain, world) = (Plain(&cells), World::new(Map::from_cells(&cells).unwrap()));
        let radius = random.choice([0.1, 0.4, 0.8, 1.3]).unwrap();
        // The polygons that stand for discs are up to 2% larger.
        let generous = 1.03 * radius;
        for ends in standing_room(&plain, generous, &mut random, 12).chunks_exact(2) {
            let mut query = Query::new(centre(ends[0]), centre(ends[1]));
            query.radius = Some(generous);
            let by_cells = searcher
                .find_path(&world, &query)
                .unwrap()
                .path()
                .map_or(f64::INFINITY, |path| path.cost);
            (query.radius, query.any_angle) = (Some(radius), true);
            let route = searcher.find_path(&world, &query).unwrap();
            assert!(
                route.path().map_or(f64::INFINITY, |path| path.cost) <= by_cells + 1e-9,
                "seed {seed}"
            );
            for pair in route.path().iter().flat_map(|path| path.points.windows(2)) {
                assert!(
                    plain.keeps(radius, [pair[0][0], pair[0][2]], [pair[1][0], pair[1][2]]),
                    "seed {seed}"
                );
                found += 1;
            }
        }
    }
    assert!(found > 300);
}

#[test]
fn a_partial_route_ends_in_the_reachable_cell_nearest_the_goal() {
    let mut searcher = Searcher::new();
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let cells = random_cells(&mut random);
        let (plain, world) = (Plain(&cells), World::new(Map::from_cells(&cells).unwrap()));
        let Some(&start) = standing_room(&plain, 0.0, &mut random, 1).first() else { continue };
        let goal = plain.size().map(|count| (count as f64 + 10.0) * random.f64() - 5.0);
        let mut query = Query::new(centre(start), [goal[0], 0.0, goal[1]]);
        (query.partial, query.snap.aside) = (true, 0.0);
        let gap = |cell: Cell| {
            [0, 1].map(|axis| ((goal[axis] - cell[axis] as f64 - 0.5).abs() - 0.5).max(0.0))
        };
        let distance = |cell| gap(cell).iter().map(|gap| gap * gap).sum::<f64>();
        let least = plain
            .distances(&query, start, |cost| cost)
            .into_keys()
            .map(distance)
            .fold(f64::MAX, f64::min);
        let route = searcher.find_path(&world, &query).unwrap();
        let end = route.path().unwrap().points.last().unwrap();
        assert!((distance([end[0] as usize, end[2] as usize]) - least).abs() < 1e-9, "seed {seed}");
    }
}

#[test]
fn cells_and_positions_round_trip_wherever_the_grid_is() {
    for seed in seeds(100) {
        let mut random = Rng::with_seed(seed);
        let mut cells = random_cells(&mut random);
        cells.cell_size = random.choice([0.1, 0.05, 0.0504, 1.0 / 3.0, 7.0]).unwrap();
        cells.origin = [(); 3].map(|()| random.choice([0.0, -0.3, -26.9, 4e6 + 0.1]).unwrap());
        cells.yaw = random.choice([0.0, 0.0, 3.1, -0.7]).unwrap();
        cells.up = random.choice([wayfold::Up::Y, wayfold::Up::Z]).unwrap();
        let map = Map::from_bytes(&Map::from_cells(&cells).unwrap().to_bytes()).unwrap();
        let grid = map.grid().unwrap();
        assert_eq!(grid.to_cells().blocked, cells.blocked);
        let [columns, rows] = [grid.columns(), grid.rows()];
        for cell @ [x, y] in (0..=columns + 1).flat_map(|x| (0..=rows + 1).map(move |y| [x, y])) {
            assert_eq!(
                grid.cell_at(grid.center(cell)),
                Some(cell).filter(|_| x < columns && y < rows)
            );
            let clamped =
                Some([x.min(columns - 1), y.min(rows - 1)]).filter(|_| x <= columns && y <= rows);
            assert_eq!(grid.cell_at(grid.corner(cell)), clamped, "seed {seed}");
        }
    }
}
