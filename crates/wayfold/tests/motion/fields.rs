//! Distance fields, against one query for each point; and crowds that share one.

use fastrand::Rng;
use wayfold::{AgentState, Filter, Goal, Link, Place, Point, Samples, Searcher, Task, World};

use crate::common::seeds;
use crate::levels::Level;
use crate::support::{DT, Yard, arrival, cart, crowd, mark, position, put, roads, rooms};

/// Checks the field at each of its points, and gives how many have a way.
#[track_caller]
fn assert_agrees(
    world: &World,
    goals: &[Place],
    samples: &Samples,
    filter: &Filter,
    share: f64,
) -> usize {
    let (mut searcher, listed) =
        (Searcher::new(), Vec::from_iter(goals.iter().cloned().map(Goal::At)));
    let field = searcher.distance_field(world, &listed, samples, filter).unwrap().unwrap();
    for (point, found) in field.points.iter().zip(&field.costs) {
        let mut cost = |goal: &Place| {
            let route =
                searcher.find_path(world, &filter.query(point.clone(), goal.clone())).unwrap();
            route.path().map(|path| path.cost)
        };
        let best = goals.iter().filter_map(&mut cost).reduce(f64::min);
        assert_eq!(found.is_some(), best.is_some(), "{point:?}");
        if let Some(((own, goal), best)) = found.zip(best) {
            let is_close = |cost: f64| (cost - best).abs() <= share * best + 1e-6;
            assert!(
                is_close(own) && cost(&goals[goal]).is_some_and(is_close),
                "{point:?}: {own} against {best}"
            );
        }
    }
    field.costs.iter().flatten().count()
}

#[test]
fn a_field_has_the_cost_of_the_best_route_among_obstacles_links_and_dear_ground() {
    let mut count = 0;
    for seed in seeds(12) {
        let mut random = Rng::with_seed(seed);
        let yard = Yard::random(&mut random);
        let points: [Point; 7] = std::array::from_fn(|_| yard.random_point(&mut random));
        for mut world in yard.both() {
            let mut back = Link::new(points[2], points[3]);
            (back.cost, back.bidirectional) = (Some(0.5), true);
            world.put_link("one way", Link::new(points[0], points[1])).unwrap();
            world.put_link("both ways", back).unwrap();
            world.put_obstacle("mud", mark([points[4][0], points[4][2]], [2.0, 3.0])).unwrap();
            let (goals, mut filter) = ([points[5].into(), points[6].into()], Filter::default());
            count += assert_agrees(&world, &goals, &Samples::Spaced(1.0), &filter, 0.0);
            filter.area_costs.insert(3, 4.0);
            count += assert_agrees(&world, &goals, &Samples::Spaced(2.0), &filter, 0.02);
        }
    }
    assert!(count > 3000, "{count}");
}

#[test]
fn a_field_covers_every_storey_and_counts_climbing_only_on_the_way_up() {
    for seed in seeds(10) {
        let mut random = Rng::with_seed(seed);
        let level = Level::random(&mut random, 5);
        let (world, mut filter) = (World::new(level.map()), Filter::default());
        let goals = [level.point(level.random_site(&mut random)).into()];
        assert!(assert_agrees(&world, &goals, &Samples::Everywhere(150), &filter, 0.0) > 0);
        filter.ascent_cost = 3.0;
        assert_agrees(&world, &goals, &Samples::Everywhere(30), &filter, 0.02);
    }
}

#[test]
fn a_field_on_a_graph_goes_with_its_one_way_lanes() {
    let nodes = [("a", 0.0, 0.0), ("b", 4.0, 0.0), ("c", 4.0, 3.0), ("d", 9.0, 3.0)];
    let world = roads(&nodes, "a>b b>c c>a c>d");
    let on_lanes = Samples::At(vec![[1.0, 0.0, 0.0].into(), [3.0, 0.0, 0.0].into(), "d".into()]);
    assert_eq!(
        assert_agrees(&world, &["a".into()], &Samples::default(), &Filter::default(), 0.0),
        3
    );
    assert_eq!(
        assert_agrees(&world, &[[2.0, 0.0, 0.0].into()], &on_lanes, &Filter::default(), 0.0),
        2
    );
}

#[test]
fn a_region_is_as_far_as_its_rim_and_nowhere_inside() {
    for world in Yard::open(20, 10).both() {
        let exit = [Goal::from(cart([18.0, 5.0], [2.0, 50.0]))];
        let field = Searcher::new().distance_field(
            &world,
            &exit,
            &Samples::Spaced(1.0),
            &Filter::default(),
        );
        let field = field.unwrap().unwrap();
        assert_eq!(field.points.len(), 200);
        for (place, found) in field.points.iter().zip(field.costs) {
            let (Place::Point([x, ..]), cost) = (place, found.unwrap().0) else { panic!() };
            let rim = (16.0 - x).max(0.0);
            assert!(
                cost >= rim && cost <= if rim > 0.0 { rim + 0.51 } else { 0.0 },
                "{place:?}: {cost}"
            );
        }
    }
}

#[test]
fn a_field_says_when_it_cannot_be_had() {
    let (world, mut filter) = (Yard::open(50, 50).grid(), Filter::default());
    let ask = |goal: Point, samples, filter: &Filter| {
        Searcher::new().distance_field(&world, &[goal.into()], &samples, filter)
    };
    assert_eq!(
        ask([99.0; 3], Samples::default(), &filter).unwrap().unwrap_err().code(),
        "goal_off_map"
    );
    assert!(
        ask([1.0; 3], Samples::Spaced(0.0), &filter)
            .unwrap_err()
            .to_string()
            .contains("spacing is 0")
    );
    filter.budget = Some(100);
    assert_eq!(ask([1.0; 3], Samples::default(), &filter).unwrap().unwrap_err().code(), "budget");
    let fine = Searcher::new().distance_field(
        &Yard::open(9, 9).navmesh(),
        &[[1.0; 3].into()],
        &Samples::Spaced(1e-9),
        &filter,
    );
    assert!(fine.unwrap_err().to_string().contains("past the limit"));
}

#[test]
fn ten_thousand_with_one_goal_set_off_in_a_step_and_again_after_an_edit() {
    let mut yard = Yard::open(130, 100);
    (0..100)
        .filter(|row| ![20, 80].contains(row))
        .for_each(|row| yard.blocked[130 * row + 110] = true);
    let exits = Task::go_to_any(
        vec![[128.0, 0.0, 1.0].into(), cart([128.0, 5.0], [1.0, 2.0]).into()],
        true,
    );
    for (mut world, task) in
        yard.both().into_iter().zip([Task::GoTo([125.0, 0.0, 5.0].into()), exits])
    {
        let mut crowd = crowd(&world, &[]);
        for at in 0..10_000 {
            let place = [0.5 + f64::from(at % 100), 0.0, 0.5 + f64::from(at / 100)];
            put(&mut crowd, &world, (&at.to_string(), place), task.clone(), |_| ());
        }
        let takes = |agent: &wayfold::Agent, door: f64| {
            agent
                .route()
                .iter()
                .any(|it| (109.0..112.0).contains(&it[0]) && (it[2] - door).abs() < 2.0)
        };
        crowd.step(&world, DT).unwrap();
        assert!(crowd.agents().iter().all(|it| it.state() == AgentState::Moving));
        crowd.step(&world, 0.5).unwrap();
        world.put_obstacle("door", cart([110.5, 20.5], [0.5, 1.0])).unwrap();
        crowd.step(&world, DT).unwrap();
        assert!(crowd.agents().iter().all(|it| takes(it, 80.5) && it.reason().is_none()));
    }
}

#[test]
fn a_shared_search_leads_over_links_and_leaves_out_those_with_no_way() {
    let mut yard = rooms(20, 1);
    yard.blocked[41 * 10 + 20] = true;
    for mut world in yard.both() {
        world.put_link("hop", Link::new([19.5, 0.0, 3.5], [21.5, 0.0, 3.5])).unwrap();
        world.put_obstacle("fence", cart([10.0, 15.0], [10.0, 0.4])).unwrap();
        let mut options = wayfold::CrowdOptions::default();
        options.work_budget = 2000;
        let mut crowd = wayfold::Crowd::new(&world, options).unwrap();
        for at in 0..171 {
            let place = [
                0.5 + f64::from(at % 19),
                0.0,
                [0.5, 1.5, 2.5, 5.5, 6.5, 7.5, 8.5, 9.5, 18.5][at as usize / 19],
            ];
            let task = Task::go_to_any(vec![cart([35.0, 10.0], [4.0, 9.0]).into()], false);
            put(&mut crowd, &world, (&at.to_string(), place), task, |_| ());
        }
        (0..60).for_each(|_| crowd.step(&world, 0.1).unwrap());
        for at in 152..171 {
            assert_eq!(crowd.agent(&at.to_string()).unwrap().reason().unwrap().code(), "blocked");
            crowd.remove_agent(&at.to_string()).unwrap();
        }
        arrival(&mut crowd, &world, 0.1, 400.0);
        assert!((0..152).all(|at| position(&crowd, at)[0] >= 31.0));
    }
}

#[test]
fn a_large_party_on_a_grid_walks_by_sight_to_its_very_goal() {
    let mut world = Yard::open(700, 60).grid();
    world.put_obstacle("wall", cart([300.0, 30.0], [1.0, 40.0])).unwrap();
    world.put_link("hop", Link::new([298.5, 0.0, 30.5], [302.5, 0.0, 30.5])).unwrap();
    let goal = [690.2, 0.0, 50.1];
    let start = |at: u32| [1.5 + f64::from(at / 50), 0.0, 5.5 + f64::from(at % 50)];
    let mut options = wayfold::CrowdOptions::default();
    options.work_budget = 100_000;
    let mut crowd = wayfold::Crowd::new(&world, options).unwrap();
    (0..400).for_each(|at| {
        put(&mut crowd, &world, (&at.to_string(), start(at)), Task::GoTo(goal.into()), |_| ())
    });
    (0..3).for_each(|_| crowd.step(&world, DT).unwrap());
    assert!(crowd.agents().iter().all(|it| it.route().last() == Some(&goal)));
    (0..399).for_each(|at| crowd.remove_agent(&at.to_string()).unwrap());
    let seconds = arrival(&mut crowd, &world, 0.1, 480.0);
    assert!(seconds > 450.0 && position(&crowd, 0) == goal, "{seconds}");
}
