//! Areas that slow walkers or that they keep off, and obstacles that are switched.

use wayfold::{Area, Edit, Filter, Link, Map, Query, Searcher, World};

use crate::support::{DT, Yard, arrival, cart, crowd, mark, position, rooms, run};

fn area(cost: f64, speed: f64) -> Area {
    let mut area = Area::default();
    (area.name, area.cost, area.speed) = ("swamp".into(), cost, speed);
    area
}

#[test]
fn a_swamp_slows_those_in_it_but_not_those_along_its_border() {
    for mut world in Yard::open(20, 9).both() {
        world.put_obstacle("swamp", mark([10.0, 2.0], [3.0, 2.0])).unwrap();
        world.put_area(3, area(1.0, 0.25)).unwrap();
        let beside = if world.map().grid().is_some() { 4.5 } else { 4.0 };
        for (z, seconds) in [(1.5, (9.0 + 24.0) / 1.5), (beside, 15.0 / 1.5)] {
            let taken =
                arrival(&mut crowd(&world, &[[[2.5, 0.0, z], [17.5, 0.0, z]]]), &world, DT, 30.0);
            assert!((taken - seconds).abs() < 0.3, "{taken} s at {z}");
        }
        let mut filter = Filter::default();
        filter.excluded_areas.push(3);
        let areas = [1.5, 7.5]
            .map(|z| Searcher::new().area_at(&world, [10.5, 0.0, z], &filter).unwrap().unwrap());
        assert_eq!(areas, [3, 0]);
    }
}

#[test]
fn nobody_is_pushed_onto_dear_ground_that_the_crowd_goes_round() {
    for mut world in Yard::open(30, 12).both() {
        world.put_obstacle("swamp", mark([15.0, 5.0], [4.0, 5.0])).unwrap();
        world.put_area(3, area(100.0, 1.0)).unwrap();
        let trip = |at: u32| {
            let ends = [1.5 + f64::from(at / 10), 28.5 - f64::from(at / 10)]
                .map(|x| [x, 0.0, 0.5 + f64::from(at % 10)]);
            if at.is_multiple_of(4) { [ends[1], ends[0]] } else { ends }
        };
        let mut crowd = crowd(&world, &Vec::from_iter((0..60).map(trip)));
        for _ in 0..1500 {
            run(&mut crowd, &world, DT);
            for [x, _, z] in (0..60).map(|at| position(&crowd, at)) {
                assert!(
                    (4.0 - (x - 15.0).abs()).min(10.0 - z) < 0.07,
                    "{x}, {z} at {} s",
                    crowd.time()
                );
            }
        }
        arrival(&mut crowd, &world, DT, 120.0);
    }
}

#[test]
fn a_crowd_wades_through_dear_ground_that_it_cannot_go_round() {
    for half in [0.02, 2.0] {
        let mut world = Yard::open(20, 4).navmesh();
        world.put_obstacle("ford", mark([10.0, 2.0], [half, 9.0])).unwrap();
        world.put_area(3, area(100.0, 1.0)).unwrap();
        let trip = |at: u32| {
            let ends = [1.0 + f64::from(at / 4), 19.0 - f64::from(at / 4)]
                .map(|x| [x, 0.0, 0.5 + f64::from(at % 4)]);
            if at.is_multiple_of(3) { [ends[1], ends[0]] } else { ends }
        };
        arrival(&mut crowd(&world, &Vec::from_iter((0..16).map(trip))), &world, 1.0 / 60.0, 60.0);
    }
}

#[test]
fn a_door_is_switched_any_number_of_times_and_is_kept_while_it_is_open() {
    for mut world in rooms(9, 1).both() {
        let trip = [[2.5, 0.0, 4.5], [16.5, 0.0, 4.5]];
        world.put_obstacle("door", cart([9.5, 4.5], [0.2, 1.0])).unwrap();
        let (shut, mut crowd) = (world.digest(), crowd(&world, &[trip]));
        run(&mut crowd, &world, 1.0);
        assert_eq!(crowd.agents()[0].reason().unwrap().code(), "blocked");
        world.edit(&[false; 2].map(|it| Edit::SwitchObstacle("door".into(), it))).unwrap();
        arrival(&mut crowd, &world, DT, 12.0);
        let mut query = Query::new(trip[0], trip[1]);
        query.ignore.push("door".into());
        query.radius = Some(0.2);
        assert!(Searcher::new().find_path(&world, &query).unwrap().reason().is_none());
        assert!(world.digest() != shut && world.switch_obstacle("gate", true).is_err());
        world.switch_obstacle("door", true).unwrap();
        assert_eq!(world.digest(), shut);
    }
}

#[test]
fn a_saved_world_keeps_its_areas_its_open_doors_and_the_timing_of_its_links() {
    let mut world = Yard::open(9, 9).navmesh();
    let (bare, mut lift) = (world.digest(), Link::new([1.0, 0.0, 1.0], [8.0, 0.0, 8.0]));
    (lift.duration, lift.capacity, lift.manual) = (Some(2.5), Some(4), true);
    world.put_area(3, area(4.0, 0.5)).unwrap();
    assert_ne!(world.digest(), bare);
    world.put_link("lift", lift).unwrap();
    world.put_obstacle("door", cart([4.0, 4.0], [1.0, 1.0])).unwrap();
    world.switch_obstacle("door", false).unwrap();
    let saved = World::new(Map::from_bytes(&world.to_map().to_bytes()).unwrap());
    assert!(saved.links().eq(world.links()) && saved.obstacles().eq(world.obstacles()));
    assert_eq!(saved.areas(), world.areas());
    assert!(world.put_area(3, area(1.0, 0.0)).unwrap_err().to_string().contains("speed 0"));
    world.edit(&[Edit::Reset]).unwrap();
    assert_eq!(world.digest(), bare);
}

#[test]
fn a_walker_goes_round_ground_that_turns_dear_on_its_way() {
    for world in Yard::open(20, 9).both() {
        let swamp = Edit::PutObstacle("swamp".into(), mark([12.0, 2.0], [2.0, 2.0]));
        let price = Edit::PutArea(3, area(50.0, 1.0));
        for [first, second] in [[&swamp, &price], [&price, &swamp]] {
            let mut world = world.clone();
            world.edit(std::slice::from_ref(first)).unwrap();
            let mut crowd = crowd(&world, &[[[2.5, 0.0, 1.5], [17.5, 0.0, 1.5]]]);
            run(&mut crowd, &world, 1.0);
            world.edit(std::slice::from_ref(second)).unwrap();
            while crowd.time() < 15.0 {
                run(&mut crowd, &world, DT);
                let [x, _, z] = position(&crowd, 0);
                assert!((x - 12.0).abs() > 1.9 || z > 3.9, "it waded at {x}, {z}");
            }
            assert_eq!(position(&crowd, 0), [17.5, 0.0, 1.5]);
        }
    }
}
