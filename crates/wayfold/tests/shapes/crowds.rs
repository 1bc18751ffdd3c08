//! Agents of several sizes in one crowd.

use wayfold::{
    AgentOptions, AgentState, Crowd, CrowdOptions, Error, Filter, Point, Searcher, Shape, Task,
    World,
};

use crate::rooms::two_doors;

fn put(
    crowd: &mut Crowd,
    world: &World,
    id: &str,
    radius: Option<f64>,
    [from, to]: [Point; 2],
) -> Result<(), Error> {
    let mut options = AgentOptions::default();
    options.radius = radius;
    crowd.put_agent(world, id, from, options)?;
    crowd.set_task(id, Task::GoTo(to.into()))
}

/// Steps on, checking that each agent keeps any radius that it was given.
fn run(crowd: &mut Crowd, world: &World, seconds: u32) {
    let mut searcher = Searcher::new();
    for _ in 0..30 * seconds {
        crowd.step(world, 1.0 / 30.0).unwrap();
        for agent in crowd.agents() {
            let kept = (agent.options().radius.unwrap_or(0.0) - 1e-3).max(0.0);
            let wall = searcher.nearest_wall(world, agent.pose().position, 9.0, &Filter::default());
            assert!(
                wall.unwrap().unwrap().unwrap().distance >= kept,
                "{} at {:?}",
                agent.id(),
                agent.pose()
            );
        }
    }
}

#[test]
fn each_agent_keeps_its_own_radius_and_takes_the_door_that_it_fits() {
    let world = two_doors();
    let mut crowd = Crowd::new(&world, CrowdOptions::default()).unwrap();
    put(&mut crowd, &world, "rat", Some(0.13), [[0.5, 0.0, 0.5], [11.5, 0.0, 0.5]]).unwrap();
    put(&mut crowd, &world, "plain", None, [[11.0, 0.0, 0.1], [4.5, 0.0, 0.1]]).unwrap();
    put(&mut crowd, &world, "ogre", Some(1.2), [[2.5, 0.0, 3.0], [9.5, 0.0, 3.0]]).unwrap();
    run(&mut crowd, &world, 25);
    assert!(
        crowd.agents().iter().all(|it| it.state() == AgentState::Arrived),
        "{:?}",
        crowd.agents()
    );

    put(&mut crowd, &world, "giant", Some(1.85), [[2.5, 0.0, 7.5], [9.5, 0.0, 7.5]]).unwrap();
    run(&mut crowd, &world, 1);
    assert_eq!(crowd.agent("giant").unwrap().reason().unwrap().code(), "too_narrow");
}

#[test]
fn a_wide_agent_waits_for_an_obstacle_that_a_thin_one_passes() {
    let mut world = two_doors();
    let mut crowd = Crowd::new(&world, CrowdOptions::default()).unwrap();
    put(&mut crowd, &world, "ogre", Some(1.0), [[2.0, 0.0, 2.0], [9.5, 0.0, 3.0]]).unwrap();
    run(&mut crowd, &world, 1);
    world
        .put_obstacle("post", Shape::Cylinder { center: [6.0, 1.0, 7.5], radius: 0.1, height: 2.0 })
        .unwrap();
    run(&mut crowd, &world, 10);
    assert_eq!(crowd.agents()[0].reason().unwrap().code(), "blocked");
    world.remove_obstacle("post").unwrap();
    run(&mut crowd, &world, 15);
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
}

#[test]
fn a_crowd_takes_any_number_of_radii_but_only_so_many_exact_shapes() {
    let (world, place) = (two_doors(), [2.5, 0.0, 5.0]);
    let mut crowd = Crowd::new(&world, CrowdOptions::default()).unwrap();
    for number in 1..=300 {
        put(&mut crowd, &world, &number.to_string(), Some(f64::from(number) / 200.0), [place; 2])
            .unwrap();
    }
    let exact = (1..100).try_for_each(|number| {
        let mut options = AgentOptions::default();
        options.filter.radius = Some(f64::from(number) / 201.0);
        crowd.put_agent(&world, &number.to_string(), place, options)
    });
    assert!(exact.unwrap_err().to_string().contains("shapes of agent"));
}
