//! How agents cross links: for how long, how many at once, and who plays them.

use wayfold::{
    AgentState, Crowd, Follower, Link, MotionEvent, Pace, Query, Reason, Searcher, Track, Up, World,
};

use crate::support::{DT, Yard, arrival, crowd, position, roads, run};

const ENTRY: [f64; 3] = [8.5, 0.0, 5.5];
const EXIT: [f64; 3] = [12.5, 0.0, 5.5];
const TRIP: [[f64; 3]; 2] = [[1.51, 0.0, 5.5], [18.5, 0.0, 5.5]];

/// Two rooms that only the link joins.
fn worlds(change: impl Fn(&mut Link)) -> [World; 2] {
    Yard::drawn(&["..........#.........."; 11]).both().map(|mut world| {
        let mut link = Link::new(ENTRY, EXIT);
        change(&mut link);
        world.put_link("link", link).unwrap();
        world
    })
}

fn riders(crowd: &Crowd) -> usize {
    crowd.agents().iter().filter(|it| it.state() == AgentState::OnLink).count()
}

#[test]
fn an_agent_keeps_its_speed_onto_a_link_and_along_it() {
    for world in worlds(|_| ()) {
        let mut crowd = crowd(&world, &[TRIP]);
        while position(&crowd, 0)[0] < 12.0 {
            run(&mut crowd, &world, DT);
            assert!(
                (crowd.agents()[0].velocity()[0] - 1.5).abs() < 1e-6,
                "at {:?}",
                position(&crowd, 0)
            );
        }
    }
}

#[test]
fn a_teleporter_takes_no_time_and_a_lift_its_own_whatever_they_cost() {
    for duration in [0.0, 6.0] {
        let mut lanes = roads(
            &[("a", 1.51, 5.5), ("b", 8.5, 5.5), ("c", 12.5, 5.5), ("d", 18.5, 5.5)],
            "a>b c>d",
        );
        let [mesh, grid] = worlds(|link| (link.cost, link.duration) = (Some(50.0), Some(duration)));
        lanes.put_link("link", mesh.links().next().unwrap().1.clone()).unwrap();
        for world in [&mesh, &grid, &lanes] {
            let mut crowd = crowd(world, &[TRIP]);
            while crowd.agents()[0].state() != AgentState::Arrived {
                run(&mut crowd, world, DT);
                assert!(duration > 0.0 || !(8.6..12.4).contains(&position(&crowd, 0)[0]));
                assert!(crowd.time() < 12.99 / 1.5 + duration + 0.15);
            }
            assert!(crowd.time() > 12.99 / 1.5 + duration - 0.05);
        }
        let route = Searcher::new().find_path(&mesh, &Query::new(TRIP[0], TRIP[1])).unwrap();
        let mut follower =
            Follower::new(Track::new(route.path().unwrap(), Up::Y).unwrap(), Pace::default())
                .unwrap();
        follower.advance(8.6 + duration).unwrap();
        assert!(
            !follower.has_arrived() && follower.advance(0.1).unwrap() == [MotionEvent::Arrived]
        );
    }
}

#[test]
fn a_lift_takes_its_capacity_from_both_sides_and_those_left_say_why() {
    for world in worlds(|link| {
        (link.duration, link.capacity, link.bidirectional) = (Some(8.0), Some(3), true)
    }) {
        let trip = |at: u32| {
            let ends = [1.5 + f64::from(at / 10), 19.5 - f64::from(at / 10)]
                .map(|x| [x, 0.0, 0.5 + f64::from(at % 10)]);
            if at.is_multiple_of(2) { ends } else { [ends[1], ends[0]] }
        };
        let (mut crowd, mut most, mut has_told) =
            (crowd(&world, &Vec::from_iter((0..20).map(trip))), 0, false);
        while crowd.agents().iter().any(|it| it.state() != AgentState::Arrived) {
            run(&mut crowd, &world, DT);
            most = most.max(riders(&crowd));
            has_told |= crowd
                .agents()
                .iter()
                .any(|it| matches!(it.reason(), Some(Reason::Crowded(it)) if it.link.is_some()));
            assert!(crowd.time() < 110.0);
        }
        assert_eq!((most, has_told), (3, true));
    }
}

#[test]
fn a_manual_link_holds_its_agent_until_the_game_has_played_it() {
    for world in worlds(|link| link.manual = true) {
        let mut crowd = crowd(&world, &[TRIP]);
        assert!(crowd.finish_link("0").is_err());
        run(&mut crowd, &world, 20.0);
        assert_eq!((riders(&crowd), position(&crowd, 0)), (1, ENTRY));
        crowd.move_agent("0", [10.5, 2.0, 5.5]).unwrap();
        run(&mut crowd, &world, 1.0);
        assert_eq!((position(&crowd, 0), crowd.agents()[0].footing()), ([10.5, 2.0, 5.5], EXIT));
        crowd.finish_link("0").unwrap();
        crowd.step(&world, DT).unwrap();
        assert_eq!(crowd.agents()[0].events(), [MotionEvent::LinkLeft("link".into())]);
        arrival(&mut crowd, &world, DT, 26.0);
    }
}
