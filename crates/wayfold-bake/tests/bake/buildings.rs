//! Crowds and directions in baked buildings, whose jambs are round and whose stairs are uneven.

use fastrand::Rng;
use wayfold::{
    AgentOptions, AgentState, Crowd, CrowdOptions, DirectionsOptions, Point, Query, Searcher, Task,
    World,
};

use crate::shapes::{Shapes, placing};
use crate::{navmesh, seeds};

const STOREY: f64 = 3.06;

/// Two storeys of three rooms in a row, with a door at random in each wall, and stairs along the side.
fn building(random: &mut Rng) -> Shapes {
    let width = 1.0 + random.f64();
    let mut level = Shapes::ground(18.0, 12.0).block([0.0, STOREY - 0.2, 0.0], [18.0, STOREY, 8.0]);
    level = level
        .stairs([8.0, 0.0, 9.0], width, 0.18, 17)
        .block([13.1, STOREY - 0.2, 8.0], [16.0, STOREY, 11.0]);
    for (floor, x) in [0.0, STOREY].into_iter().flat_map(|floor| [(floor, 5.0), (floor, 11.0)]) {
        let (door, width) = (0.5 + 5.5 * random.f64(), 0.8 + 0.6 * random.f64());
        for [from, to] in [[0.0, door], [door + width, 8.0]] {
            level = level.block([x, floor, from], [x + 0.2, floor + 2.8, to]);
        }
    }
    level
}

#[test]
fn in_seeded_buildings_everyone_who_has_a_route_arrives() {
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let place = placing(random.f64(), [0.0; 3]);
        let world = World::new(navmesh(&building(&mut random).map(place)));
        let spot = |random: &mut Rng| -> Point {
            place([
                1.0 + 6.0 * f64::from(random.u8(..3)) + 3.0 * random.f64(),
                STOREY * f64::from(random.u8(..2)),
                1.0 + 6.0 * random.f64(),
            ])
        };
        let (mut crowd, muster) =
            (Crowd::new(&world, CrowdOptions::default()).unwrap(), spot(&mut random));
        for at in 0..40 {
            let (id, from, mut options) =
                (at.to_string(), spot(&mut random), AgentOptions::default());
            let to = if at % 2 == 0 { muster } else { spot(&mut random) };
            (options.radius, options.pace.speed) =
                (Some(0.2 + 0.1 * random.f64()), 1.0 + random.f64());
            options.priority = random.i16(0..2);
            assert_eq!(
                Searcher::new().find_path(&world, &Query::new(from, to)).unwrap().reason(),
                None
            );
            crowd.put_agent(&world, &id, from, options).unwrap();
            crowd.set_task(&id, Task::GoTo(to.into())).unwrap();
        }
        let step = 1.0 / random.choice([10.0, 20.0, 30.0]).unwrap();
        while let Some(late) = crowd.agents().iter().find(|it| it.state() != AgentState::Arrived) {
            assert!(crowd.time() < 300.0, "seed {seed}: {:?}, {:?}", late.pose(), late.reason());
            crowd.step(&world, step).unwrap();
        }
    }
}

#[test]
fn baked_stairs_are_one_flight_of_one_storey() {
    for seed in seeds(6) {
        let mut random = Rng::with_seed(seed);
        let place = placing(random.f64(), [0.0; 3]);
        let world = World::new(navmesh(&building(&mut random).map(place)));
        let mut query = Query::new(place([15.0, STOREY, 2.0]), place([2.0, 0.0, 10.0]));
        query.directions = Some(DirectionsOptions::default());
        let route = Searcher::new().find_path(&world, &query).unwrap();
        let steps = &route.path().unwrap().directions.as_ref().unwrap().steps;
        let climbs = steps.iter().filter(|it| it.manoeuvre.climb().is_some());
        let climbs = Vec::from_iter(climbs.map(ToString::to_string));
        assert!(
            climbs == ["take the stairs down one storey"] && steps.len() <= 8,
            "seed {seed}: {steps:?}"
        );
    }
}
