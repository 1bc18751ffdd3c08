//! What is mended in a mesh, what is left alone, and what is refused.

use fastrand::Rng;
use wayfold::{Map, MeshOptions, Point, PolygonMesh, Repairs, Side, SourcePolygon, Triangles};

use crate::common::seeds;
use crate::support::{assert_near, assert_points, floor, map, path, quad, soup};

fn repairs(map: &Map) -> &Repairs {
    map.navmesh().unwrap().repairs()
}

fn islands(map: &Map) -> usize {
    map.navmesh().unwrap().islands().len()
}

#[test]
fn each_kind_of_dirt_is_counted() {
    let [first, [a, b, c]] = floor([0.0; 2], [4.0; 2], 0.0);
    let [third, fourth] = floor([4.01, 0.0], [8.0, 4.0], 0.01);
    let flat = [[1.0, 0.0, 1.0], [2.0, 0.0, 1.0], [3.0, 0.0, 1.0]];
    let map = map([first, [c, b, a], third, fourth, first, flat]);
    let found = repairs(&map);
    assert_eq!((found.source_vertices, found.repeated_vertices, found.welded_vertices), (18, 6, 3));
    assert_eq!(
        (found.flipped_triangles, found.repeated_triangles, found.zero_area_triangles),
        (1, 1, 1)
    );
    assert_eq!(islands(&map), 1);
}

#[test]
fn a_t_junction_with_a_step_is_joined() {
    let tiles = [floor([0.0; 2], [4.0; 2], 0.0), floor([4.02, 1.0], [8.0, 2.0], 0.4)];
    let map = map(tiles.concat());
    assert_eq!((repairs(&map).t_junctions, repairs(&map).seams.len()), (2, 1));
    assert_near(repairs(&map).seams[0].step, 0.4, 1e-12);
    let expected = [[1.0, 0.0], [4.02, 0.0], [4.02, 0.4], [7.0, 0.4]].map(|[x, y]| [x, y, 1.5]);
    assert_points(&path(&map, expected[0], expected[3]).points, &expected);
}

#[test]
fn edges_that_part_in_height_at_one_end_are_a_near_miss() {
    let ramp = quad([[4.0, 0.0, 0.0], [4.0, 0.75, 4.0], [6.0, 0.75, 4.0], [6.0, 0.0, 0.0]]);
    let triangles = soup([floor([0.0; 2], [4.0; 2], 0.0), ramp].concat());
    let mut options = MeshOptions::default();
    let apart = Map::from_triangles(&triangles, &options).unwrap();
    let [miss] = repairs(&apart).near_misses[..] else { panic!("{:?}", repairs(&apart)) };
    assert_eq!((miss.step, miss.gap, miss.length, miss.islands), (0.75, 0.0, 4.0, [0, 1]));
    assert_eq!([miss.point[0], miss.point[2]], [4.0, 2.0]);

    options.seam_height = miss.step;
    assert_eq!(islands(&Map::from_triangles(&triangles, &options).unwrap()), 1);
}

#[test]
fn a_gap_wider_than_the_weld_distance_is_a_near_miss() {
    let map = map([floor([0.0; 2], [4.0; 2], 0.0), floor([4.125, 1.0], [8.0, 3.0], 0.0)].concat());
    assert_eq!((islands(&map), repairs(&map).near_misses[0].gap), (2, 0.125));
}

#[test]
fn floors_that_overlap_by_a_hair_at_a_corner_are_not_joined() {
    let map = map([floor([0.0; 2], [4.0; 2], 0.0), floor([4.0, 3.98], [8.0; 2], 0.3)].concat());
    assert_eq!(islands(&map), 2);
}

#[test]
fn risers_are_dropped_and_a_high_one_is_no_way_up() {
    for (height, expected) in [(0.3, 1), (2.0, 2)] {
        let riser =
            quad([[4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [4.001, height, 4.0], [4.001, height, 0.0]]);
        let map =
            map([floor([0.0; 2], [4.0; 2], 0.0), riser, floor([4.001, 0.0], [8.0, 4.0], height)]
                .concat());
        assert_eq!((islands(&map), repairs(&map).zero_area_triangles), (expected, 2));
    }
}

#[test]
fn a_sliver_folded_over_its_neighbour_leaves_no_wall() {
    let [a, b, tip, left, right] =
        [[0.0, 0.0], [0.0, 4.0], [-0.01, 2.0], [-3.0, 2.0], [3.0, 2.0]].map(|[x, z]| [x, 0.0, z]);
    let map = map([[a, left, b], [a, b, tip], [a, tip, right], [tip, b, right]]);
    assert_eq!(path(&map, [-1.0, 0.0, 1.5], [1.0, 0.0, 1.5]).points.len(), 2);
    assert_eq!((repairs(&map).zero_area_triangles, repairs(&map).crowded_edges), (1, 0));
}

#[test]
fn of_three_triangles_on_an_edge_the_two_that_continue_each_other_are_neighbours() {
    let shelf = [[4.0, 0.0, 0.0], [4.0, 0.0, 4.0], [6.0, 2.0, 2.0]];
    let floors = [floor([0.0; 2], [4.0; 2], 0.0), floor([4.0, 0.0], [8.0, 4.0], 0.0)];
    let map = map([shelf].into_iter().chain(floors.concat()));
    assert_eq!(repairs(&map).crowded_edges, 1);
    assert_eq!(path(&map, [1.0, 0.0, 2.0], [7.0, 0.0, 2.0]).length, 6.0);
}

#[test]
fn a_finely_divided_floor_is_not_welded_away() {
    let strips = (0..100)
        .map(f64::from)
        .flat_map(|at| floor([at * 0.03, 0.0], [at * 0.03 + 0.03, 1.0], 0.0));
    assert_near(map(strips).navmesh().unwrap().islands()[0].ground, 3.0, 0.05);
}

/// A 24 m square of tiles, each cut up in its own way, at its own height and with its own noise.
fn mismatched_tiles(random: &mut Rng) -> Vec<[Point; 3]> {
    let (sin, cos) = libm::sincos(if random.bool() { 0.0 } else { random.f64() * 7.0 });
    let noise = random.choice([0.0, 1e-6, 0.012]).unwrap();
    let mut triangles = Vec::new();
    for tile in 0..16 {
        let y = random.choice([0.0, 0.0, 0.03, 0.2, 0.45]).unwrap();
        let mut cuts = |first: i32| {
            let inner = (1..24).filter(|_| random.u8(..6) == 0);
            let cuts = [0].into_iter().chain(inner).chain([24]);
            cuts.map(|cut| f64::from(6 * first - 12) + f64::from(cut) / 4.0).collect::<Vec<_>>()
        };
        let (xs, zs) = (cuts(tile % 4), cuts(tile / 4));
        for (x, z) in xs.windows(2).flat_map(|x| zs.windows(2).map(move |z| (x, z))) {
            triangles.extend(floor([x[0], z[0]], [x[1], z[1]], y));
        }
    }
    for [x, _, z] in triangles.as_flattened_mut() {
        let [dx, dz] = [(); 2].map(|()| noise * (2.0 * random.f64() - 1.0));
        (*x, *z) = (*x * cos - *z * sin + dx, *x * sin + *z * cos + dz);
    }
    random.shuffle(&mut triangles);
    triangles
}

#[test]
fn tiles_that_do_not_match_leave_no_trace_in_routes() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let map = map(mismatched_tiles(&mut random));
        assert_eq!(islands(&map), 1, "seed {seed}");
        assert_eq!(repairs(&map).near_misses, [], "seed {seed}");
        for _ in 0..30 {
            let [a, b, c, d] = [(); 4].map(|()| 16.0 * random.f64() - 8.0);
            let path = path(&map, [a, 0.5, b], [c, 0.5, d]);
            let straight = ((a - c) * (a - c) + (b - d) * (b - d)).sqrt();
            assert!((path.cost - straight).abs() < 0.1, "seed {seed}: {path:?}");
        }
    }
}

#[test]
fn any_heap_of_triangles_makes_a_map_that_answers() {
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let (size, noise) = (random.i32(2..7), random.choice([0.0, 1e-9, 0.03, 0.1]).unwrap());
        let step = random.choice([0.04, 0.1, 1.0]).unwrap();
        let mut point = || {
            let [x, y, z] = [size, 3, size].map(|most| f64::from(random.i32(0..most)));
            [x * step, y * 0.3, z * step].map(|at| at + noise * random.f64())
        };
        let triangles = soup((0..150).map(|_| [point(), point(), point()]));
        let Ok(map) =
            Map::from_triangles(&triangles, &MeshOptions::default()).inspect_err(|error| {
                assert!(error.to_string().contains("covers any ground"), "seed {seed}: {error}");
            })
        else {
            continue;
        };
        let map = Map::from_bytes(&map.to_bytes()).unwrap();
        let maps = crate::support::indexed(&map);
        for _ in 0..20 {
            let mut query = wayfold::Query::new(point(), point());
            (query.partial, query.explain, query.polygons) = (true, true, true);
            let cost = |map, query: &_| {
                crate::support::route(map, query).path().map_or(-1.0, |path| path.cost)
            };
            let best = cost(&map, &query);
            maps.iter()
                .for_each(|map| assert!((cost(map, &query) - best).abs() < 1e-7, "seed {seed}"));
            query.algorithm = wayfold::Algorithm::Funnel;
            assert!(cost(&map, &query) >= best - 1e-7, "seed {seed}");
        }
    }
}

#[test]
fn bad_triangles_are_refused_with_their_place() {
    let good = || soup(floor([0.0; 2], [1.0; 2], 0.0));
    type Change = fn(&mut Triangles);
    let changes: [(Change, &str); 5] = [
        (|mesh| mesh.indices[1][2] = 99, "triangle 1 uses vertex 99, but the mesh has 6"),
        (|mesh| mesh.vertices[4][1] = f64::NAN, "vertex 4 has the coordinate NaN"),
        (|mesh| mesh.areas = vec![1], "1 areas for 2 triangles"),
        (|mesh| mesh.indices.clear(), "no triangles"),
        (|mesh| mesh.vertices.iter_mut().for_each(|point| point.swap(1, 2)), "which axis is up"),
    ];
    for (change, words) in changes {
        let mut mesh = good();
        change(&mut mesh);
        let error = Map::from_triangles(&mesh, &MeshOptions::default()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}

/// Two squares side by side that say `left` and `right` of the edge between them.
fn squares(left: Side, right: Side) -> PolygonMesh {
    let vertices =
        [[0, 0], [2, 0], [2, 2], [0, 2], [4, 0], [4, 2]].map(|[x, z]| [x.into(), 0.0, z.into()]);
    let wall = Side::Wall;
    let polygons = [
        [(0, wall), (1, left), (2, wall), (3, wall)],
        [(1, right), (2, wall), (5, wall), (4, wall)],
    ];
    PolygonMesh::new(
        vertices.to_vec(),
        polygons.map(|corners| SourcePolygon::new(corners.to_vec())).to_vec(),
    )
}

#[test]
fn polygons_are_joined_only_where_they_say_so() {
    let build = |mesh| Map::from_polygons(&mesh, &MeshOptions::default());
    assert_eq!(islands(&build(squares(Side::Wall, Side::Wall)).unwrap()), 2);
    assert_eq!(islands(&build(squares(Side::Seam, Side::Wall)).unwrap()), 2);
    assert_eq!(islands(&build(squares(Side::Seam, Side::Seam)).unwrap()), 1);
    assert_eq!(islands(&build(squares(Side::Neighbour(1), Side::Neighbour(0))).unwrap()), 1);
    let error = build(squares(Side::Neighbour(1), Side::Wall)).unwrap_err().to_string();
    assert!(
        error.contains("polygon 0 has polygon 1 as its neighbour from (2, 0, 0) to (2, 0, 2)"),
        "{error}"
    );

    let mut twisted = squares(Side::Wall, Side::Wall);
    twisted.polygons[1].corners.swap(0, 1);
    assert!(
        build(twisted).unwrap_err().to_string().contains("polygon 1, at (2, 0, 2), crosses itself")
    );
}

#[test]
fn routes_follow_a_polygons_detail() {
    let mut mesh = squares(Side::Neighbour(1), Side::Neighbour(0));
    let peak = [1.0, 0.5, 1.0];
    mesh.polygons[0].detail =
        (0..4).map(|at| [mesh.vertices[at], mesh.vertices[(at + 1) % 4], peak]).collect();
    let map = Map::from_polygons(&mesh, &MeshOptions::default()).unwrap();
    let expected = [[0.0, 0.0, 1.0], peak, [2.0, 0.0, 1.0], [4.0, 0.0, 1.0]];
    assert_points(&path(&map, expected[0], expected[3]).points, &expected);
}
