//! Players, agents that cannot be pushed, priority, and what a step says has changed.

use wayfold::{AgentState, Reason, Task};

use crate::support::{DT, Yard, arrival, crowd, distance, position, put, rooms, run};

#[test]
fn a_player_goes_only_where_the_game_puts_it_and_others_make_way() {
    for world in Yard::open(20, 5).both() {
        let mut crowd = crowd(&world, &[]);
        put(&mut crowd, &world, ("hero", [1.0, 0.0, 2.5]), Task::Idle, |it| it.player = true);
        put(&mut crowd, &world, ("idler", [6.0, 0.0, 2.55]), Task::Idle, |_| ());
        put(
            &mut crowd,
            &world,
            ("oncomer", [19.0, 0.0, 2.5]),
            Task::GoTo([2.0, 0.0, 2.5].into()),
            |_| (),
        );
        for step in 1..=360 {
            let place = [1.0 + 1.2 * DT * f64::from(step), 0.0, 2.5];
            crowd.move_agent("hero", place).unwrap();
            crowd.step(&world, DT).unwrap();
            let hero = &crowd.agents()[0];
            assert_eq!((hero.pose().position, hero.state()), (place, AgentState::Moving));
            assert!((hero.velocity()[0] - 1.2).abs() < 1e-9);
            assert!((1..3).all(|at| distance(position(&crowd, at), place) > 0.5));
        }
        run(&mut crowd, &world, 3.0);
        let states = Vec::from_iter(crowd.agents().iter().map(|it| it.state()));
        assert_eq!(states, [AgentState::Idle, AgentState::Idle, AgentState::Arrived]);
        assert!(distance(position(&crowd, 1), [6.0, 0.0, 2.55]) < 0.01);
        assert!(crowd.set_task("hero", Task::GoTo([1.0; 3].into())).is_err());
        assert!(crowd.move_agent("idler", [1.0; 3]).is_err());
    }
}

#[test]
fn a_rat_cannot_shove_a_boss_out_of_a_doorway_and_says_who_is_in_its_way() {
    for world in rooms(9, 1).both() {
        let (mut crowd, door) = (crowd(&world, &[]), [9.5, 0.0, 4.5]);
        put(&mut crowd, &world, ("boss", door), Task::Idle, |it| {
            (it.radius, it.pushable) = (Some(0.45), false)
        });
        put(
            &mut crowd,
            &world,
            ("rat", [2.0, 0.0, 3.0]),
            Task::GoTo([16.0, 0.0, 4.5].into()),
            |it| it.radius = Some(0.15),
        );
        run(&mut crowd, &world, 20.0);
        let rat = crowd.agent("rat").unwrap();
        assert_eq!((position(&crowd, 0), rat.state()), (door, AgentState::Waiting));
        assert!(
            matches!(rat.reason(), Some(Reason::Crowded(it)) if it.agents == ["boss"]),
            "{:?}",
            rat.reason()
        );
        crowd.set_task("boss", Task::GoTo([15.0, 0.0, 1.0].into())).unwrap();
        arrival(&mut crowd, &world, DT, 35.0);
        assert_eq!(crowd.agent("rat").unwrap().reason(), None);
    }
}

#[test]
fn one_that_a_boss_holds_up_takes_another_door() {
    let mut yard = rooms(9, 1);
    yard.blocked[19 * 8 + 9] = false;
    for world in yard.both() {
        let mut crowd = crowd(&world, &[[[2.0, 0.0, 4.0], [16.0, 0.0, 4.5]]]);
        put(&mut crowd, &world, ("boss", [9.5, 0.0, 4.5]), Task::Idle, |it| {
            (it.radius, it.pushable) = (Some(0.45), false)
        });
        run(&mut crowd, &world, 30.0);
        assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
    }
}

#[test]
fn the_one_with_less_priority_goes_round_or_backs_out() {
    for high in 0..2 {
        let meet = |world, ends: [[f64; 3]; 2]| {
            let mut crowd = crowd(world, &[]);
            for at in 0..2 {
                let task = Task::GoTo(ends[1 - at].into());
                put(&mut crowd, world, (["a", "b"][at], ends[at]), task, |it| {
                    it.priority = i16::from(at == high)
                });
            }
            crowd
        };
        let (open, narrow) = (Yard::open(20, 9).navmesh(), rooms(9, 6).grid());
        let (mut crowd, mut swerves) =
            (meet(&open, [[2.0, 0.0, 4.5], [18.0, 0.0, 4.52]]), [0.0_f64; 2]);
        for _ in 0..400 {
            run(&mut crowd, &open, DT);
            (0..2).for_each(|at| {
                swerves[at] = swerves[at].max((position(&crowd, at)[2] - 4.5).abs())
            });
        }
        assert!(swerves[high] < 0.15 && swerves[1 - high] > 0.45, "{swerves:?}");

        let mut crowd = meet(&narrow, [[3.0, 0.0, 4.5], [21.0, 0.0, 4.5]]);
        while crowd.agents().iter().all(|it| it.state() != AgentState::Arrived) {
            run(&mut crowd, &narrow, DT);
            assert!(crowd.time() < 30.0);
        }
        assert_eq!(crowd.agents()[high].state(), AgentState::Arrived);
    }
}

#[test]
fn only_those_who_have_changed_say_so() {
    let world = Yard::open(9, 9).navmesh();
    let mut crowd = crowd(&world, &[[[1.0, 0.0, 1.0], [1.2, 0.0, 1.0]]]);
    put(&mut crowd, &world, ("post", [5.0, 0.0, 5.0]), Task::Idle, |_| ());
    let mut changes = |seconds| {
        crowd.step(&world, seconds).unwrap();
        [0, 1].map(|at| crowd.agents()[at].has_changed())
    };
    let steps = [0.0, 0.1, 0.1, 0.1, 0.1].map(&mut changes);
    assert_eq!(steps, [[true; 2], [true; 2], [true, false], [true, false], [false; 2]]);
}
