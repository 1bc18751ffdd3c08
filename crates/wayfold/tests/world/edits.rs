//! What edits promise, whatever they do to the ground.

use std::sync::mpsc;

use wayfold::{
    Cells, Edit, ErrorCode, Filter, Link, Map, Obstacle, Order, Query, Searcher, Shape, Sphere,
    World,
};

use crate::networks;
use crate::scene::{Scene, cost, cuboid, each_scene, find};
use crate::support::drawn;

/// A navmesh, a grid and a graph that all run along x from 0 to 10, at z = 0.5.
fn corridors() -> [Map; 3] {
    let lane = networks::network(&[("a", 0.0, 0.5), ("b", 5.0, 0.5), ("c", 10.0, 0.5)], "a=b b=c");
    let grid = Map::from_cells(&Cells::new(10, vec![false; 10])).unwrap();
    [drawn(&[".........."]), grid, networks::indexed(&networks::map(&lane))]
}

fn along() -> Query {
    Query::new([0.5, 0.0, 0.5], [9.5, 0.0, 0.5])
}

#[test]
fn the_order_of_edits_changes_no_bit() {
    each_scene(40, |scene| {
        let world = scene.linked_world();
        let puts = world.obstacles().map(|(id, it)| Edit::PutObstacle(id.into(), it.clone()));
        let links = world.links().map(|(id, it)| Edit::PutLink(id.into(), it.clone()));
        let mut edits: Vec<Edit> = puts.chain(links).collect();
        scene.random.shuffle(&mut edits);
        let (mut other, mut warm) = (World::new(world.map().clone()), Searcher::new());
        edits.chunks(2).for_each(|edits| other.edit(edits).unwrap());
        assert_eq!(other.digest(), world.digest(), "{scene}");
        for seed in 0..6 {
            let mut query = scene.query();
            (query.partial, query.polygons) = (true, scene.map.navmesh().is_some());
            let traced = Searcher::new().trace_path(&world, &query);
            assert_eq!(warm.trace_path(&other, &query), traced, "{scene}");
            let [one, two] =
                [&world, &other].map(|it| warm.random_point(it, seed, None, &scene.filter));
            assert_eq!(one, two, "{scene}");
        }
    });
}

#[test]
fn ignoring_an_obstacle_is_removing_it_and_removal_leaves_no_trace() {
    each_scene(30, |scene| {
        let world = scene.world();
        let (mut fewer, mut ignore, mut digests) =
            (world.clone(), Vec::new(), vec![world.digest()]);
        for (id, _) in world.obstacles() {
            fewer.remove_obstacle(id).unwrap();
            assert!(!digests.contains(&fewer.digest()));
            digests.push(fewer.digest());
            ignore.push(id.to_owned());
            let mut query = scene.query();
            let expected = find(&fewer, &query);
            query.ignore.clone_from(&ignore);
            assert_eq!(find(&world, &query), expected, "{scene}");
        }
        assert_eq!(fewer.digest(), World::new(scene.map.clone()).digest());
        let query = scene.query();
        assert_eq!(find(&fewer, &query), find(&World::new(world.map().clone()), &query));
    });
}

#[test]
fn ten_thousand_rounds_of_edits_do_not_grow_memory() {
    for map in corridors() {
        let (mut world, mut searcher) = (World::new(map), Searcher::new());
        world.put_obstacle("stays", cuboid([9.9, 1.0, 0.1], [0.1; 3])).unwrap();
        let digest = world.digest();
        let mut rounds = |numbers: std::ops::Range<u32>| {
            allocation_counter::measure(|| {
                for number in numbers {
                    let (id, x) = (format!("{number:05}"), 2.0 + f64::from(number % 50) / 10.0);
                    world.put_obstacle(&id, cuboid([x, 1.0, 0.5], [0.5; 3])).unwrap();
                    if number % 10 == 0 {
                        let _ = searcher.find_path(&world, &along()).unwrap();
                    }
                    world.remove_obstacle(&id).unwrap();
                    assert_eq!(world.digest(), digest);
                }
            })
        };
        rounds(0..500);
        let grown = rounds(500..10_500).bytes_current;
        assert!(grown <= 0, "{grown} more bytes are held");
    }
}

#[test]
fn a_group_that_fails_changes_nothing() {
    for map in corridors() {
        let mut world = World::new(map);
        let (digest, route) = (world.digest(), find(&world, &along()));
        let edits = [
            Edit::PutObstacle("door".into(), cuboid([5.0, 1.0, 0.5], [2.0; 3]).into()),
            Edit::PutLink("lift".into(), Link::new([1.0, 0.0, 0.5], [9.0, 0.0, 0.5])),
            Edit::RemoveObstacle("ghost".into()),
        ];
        let error = world.edit(&edits).unwrap_err();
        assert_eq!(error.to_string(), "there is no obstacle \"ghost\" to remove");
        assert_eq!((world.digest(), find(&world, &along())), (digest, route));
    }
}

#[test]
fn snapshots_on_other_threads_keep_their_answers() {
    for mut scene in
        (0..6).flat_map(|seed| [Scene::navmesh(seed, false), Scene::grid(seed), Scene::graph(seed)])
    {
        let queries: Vec<Query> = (0..scene.points.len().min(6)).map(|_| scene.query()).collect();
        let answers = |world: &World| Vec::from_iter(queries.iter().map(|it| find(world, it)));
        let (sender, receiver) = mpsc::channel();
        std::thread::scope(|threads| {
            let mut world = World::new(scene.map.clone());
            for (at, edit) in scene.history.iter().enumerate() {
                world.edit(std::slice::from_ref(edit)).unwrap();
                let (snapshot, sender) = (world.clone(), sender.clone());
                threads.spawn(move || sender.send((at, answers(&snapshot))).unwrap());
            }
        });
        for (at, found) in receiver.try_iter() {
            let mut world = World::new(scene.map.clone());
            world.edit(&scene.history[..=at]).unwrap();
            assert_eq!(found, answers(&world), "{scene}");
        }
    }
}

#[test]
fn bad_edits_are_refused_with_their_cause() {
    let outline =
        |points: &[[f64; 2]]| Shape::Polygon { points: points.to_vec(), bottom: 0.0, top: 1.0 };
    let shapes = [
        (cuboid([f64::NAN, 0.0, 0.0], [1.0; 3]), "not a finite number"),
        (cuboid([0.0; 3], [1.0, -1.0, 1.0]), "the size is -1"),
        (cuboid([0.0; 3], [f64::INFINITY; 3]), "the size is inf"),
        (cuboid([1e300; 3], [1.0; 3]), "past the limit"),
        (Shape::Box { center: [0.0; 3], size: [1.0; 3], yaw: f64::NAN }, "yaw"),
        (Shape::Cylinder { center: [0.0; 3], radius: f64::NAN, height: 1.0 }, "the radius"),
        (outline(&[[0.0, 0.0], [1.0, 1.0], [1.0, 0.0], [0.0, 1.0]]), "meets itself"),
        (outline(&[[0.0, 0.0], [1.0, 0.0], [2.0, 0.0]]), "meets itself"),
        (outline(&[[0.0, 0.0], [1.0, 0.0], [0.0, 0.0]]), "needs 3"),
        (outline(&[[0.0; 2]; 5000]), "past the limit"),
        (Shape::Node("nowhere".into()), "\"cart\""),
    ];
    for mut world in corridors().map(World::new) {
        let digest = world.digest();
        for (shape, cause) in &shapes {
            let error = world.put_obstacle("cart", shape.clone()).unwrap_err();
            assert!(
                error.code() == ErrorCode::InvalidEdit && error.to_string().contains(cause),
                "{error}"
            );
        }
        let on_map = [1.0, 0.0, 0.5];
        for (to, cost, cause) in [
            ([50.0, 0.0, 0.0], None, "off the map"),
            ([f64::NAN; 3], None, "not a finite number"),
            (on_map, Some(-1.0), "its cost is -1"),
            (on_map, Some(f64::NAN), "its cost is NaN"),
        ] {
            let mut link = Link::new(on_map, to);
            link.cost = cost;
            let error = world.put_link("lift", link).unwrap_err().to_string();
            assert!(error.contains("\"lift\"") && error.contains(cause), "{error}");
        }
        assert!(world.put_obstacle("", cuboid([0.0; 3], [1.0; 3])).is_err());
        assert!(world.remove_link("ghost").is_err());
        assert_eq!(world.digest(), digest);
    }
}

#[test]
fn obstacles_of_any_size_block() {
    let center = [5.2, 0.0, 0.5];
    let shapes = [
        cuboid(center, [1e9; 3]),
        cuboid(center, [0.0, 0.0, 1e9]),
        Shape::Box { center, size: [0.01, 1.0, 1e9], yaw: 0.3 },
        Shape::Cylinder { center, radius: 1e9, height: 1e9 },
    ];
    for (map, shape) in corridors().iter().flat_map(|map| shapes.iter().map(move |it| (map, it))) {
        let mut world = World::new(map.clone());
        world.put_obstacle("it", Obstacle::from(shape.clone())).unwrap();
        let route = find(&world, &along());
        assert_eq!(route.reason().map(|it| it.code()), Some("blocked"), "{map:?} {shape:?}");
        world.edit(&[Edit::Reset]).unwrap();
        assert_eq!(cost(&world, &along()), 9.0);
    }
}

#[test]
fn bad_questions_are_refused() {
    for world in corridors().map(World::new) {
        let (mut searcher, filter) = (Searcher::new(), Filter::default());
        let (good, bad) = ([1.0, 0.0, 0.5], [f64::NAN, 0.0, 0.0]);
        let sphere = |center, radius| Some(Sphere { center, radius });
        let mut ghostly = along();
        ghostly.ignore.push("ghost".into());
        let mut endless = along();
        (endless.via, endless.order) = (vec![good.into(); 201], Order::Best);
        let errors = [
            searcher.find_path(&world, &ghostly).err(),
            searcher.find_path(&world, &endless).err(),
            searcher.nearest_point(&world, bad, &filter).err(),
            searcher.ground_height(&world, bad, &filter).err(),
            searcher.raycast(&world, good, bad, &filter).err(),
            searcher.slide(&world, good, [1e300; 3], &filter).err(),
            searcher.nearest_wall(&world, good, f64::NAN, &filter).err(),
            searcher.check_path(&world, [good, bad], &filter).err(),
            searcher.random_point(&world, 0, sphere(bad, 1.0), &filter).err(),
            searcher.random_point(&world, 0, sphere(good, -1.0), &filter).err(),
            searcher.cost_matrix(&world, &[good.into()], &[bad.into()], &filter).err(),
        ];
        assert!(errors.iter().all(Option::is_some), "{errors:?}");
    }
}
