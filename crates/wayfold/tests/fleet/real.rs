//! Real vehicles, which are released routes and report where they are.

use wayfold::{AgentState, Crowd, CrowdOptions, TransportOrder, Whereabouts};

use crate::{fleet, places, tee, world};

fn real(metres: f64) -> CrowdOptions {
    let mut options = CrowdOptions::default();
    options.release = Some(metres);
    options
}

fn base(crowd: &Crowd, number: usize) -> Vec<&str> {
    let waypoints = crowd.agents()[number].waypoints().iter();
    waypoints.filter(|it| it.is_released).map(|it| it.node.as_str()).collect()
}

#[test]
fn nothing_is_released_into_a_lane_until_the_other_has_reported_leaving_it() {
    let world = world(&tee());
    let mut crowd = fleet(&world, real(100.0), "w>e e>w");
    crowd.step(&world, 0.0).unwrap();
    let first = usize::from(base(&crowd, 1).len() > 1);
    crowd.step(&world, 60.0).unwrap();
    assert_eq!((&base(&crowd, first)[1..], base(&crowd, 1 - first).len()), (&["m", "s"][..], 1));
    assert_eq!(places(&crowd), [[0.0, 0.0], [18.0, 0.0]]);
    assert!(crowd.check_world(&crate::world(&tee())).is_err());

    let id = first.to_string();
    assert!(crowd.report_agent(&id, &Whereabouts::Sequence(3)).is_err());
    assert!(crowd.report_agent(&id, &Whereabouts::At([9.0, 0.0, -2.0].into())).is_err());
    crowd.report_agent(&id, &Whereabouts::At([9.1, 0.0, 1.5].into())).unwrap();
    crowd.step(&world, 0.0).unwrap();
    assert_eq!(
        (places(&crowd)[first], base(&crowd, first), base(&crowd, 1 - first).len()),
        ([9.0, 1.5], vec!["m", "s"], 1)
    );

    for _ in 0..4 {
        for number in 0..2 {
            let end = base(&crowd, number).pop().unwrap().into();
            crowd.report_agent(&number.to_string(), &Whereabouts::At(end)).unwrap();
        }
        crowd.step(&world, 1.0).unwrap();
    }
    assert!(crowd.agents().iter().all(|agent| agent.state() == AgentState::Arrived));
    assert_eq!(places(&crowd), [[18.0, 0.0], [0.0, 0.0]]);
}

#[test]
fn a_base_covers_the_metres_asked_for_and_the_rest_is_horizon() {
    let mut plant = tee();
    plant.edges[2].speed_limit = Some(0.5);
    let world = world(&plant);
    let mut crowd = fleet(&world, real(5.0), "w>e");
    crowd.step(&world, 0.0).unwrap();
    let limits = crowd.agents()[0].waypoints().iter().map(|it| it.speed_limit);
    assert_eq!(Vec::from_iter(limits), [None, None, Some(0.5)]);
    assert_eq!((base(&crowd, 0), crowd.agents()[0].waypoints()[2].is_goal), (vec!["w", "m"], true));
    crowd.report_agent("0", &Whereabouts::At([5.0, 0.0, 0.0].into())).unwrap();
    crowd.step(&world, 0.0).unwrap();
    assert_eq!(base(&crowd, 0), ["w", "m", "e"]);
    let error = crowd.put_agent(&world, "1", "e", Default::default()).unwrap_err().to_string();
    assert!(error.contains("released to another"), "{error}");
}

#[test]
fn one_that_started_on_top_of_another_is_never_released_back_into_it() {
    let world = world(&tee());
    let mut crowd = fleet(&world, real(100.0), "s>s s");
    crowd.hold_agent("0", f64::INFINITY).unwrap();
    crowd.put_order("o", TransportOrder::new("m", "s")).unwrap();
    for _ in 0..10 {
        crowd.step(&world, 1.0).unwrap();
        assert!(!base(&crowd, 1)[1..].contains(&"s"));
        let end = base(&crowd, 1).pop().unwrap().into();
        crowd.report_agent("1", &Whereabouts::At(end)).unwrap();
    }
    assert_ne!(places(&crowd)[0], places(&crowd)[1]);
}
