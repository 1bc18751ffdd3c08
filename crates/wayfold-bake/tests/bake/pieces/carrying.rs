//! Obstacles, links, restrictions and walking agents, while the ground changes under them.

use wayfold::{AgentOptions, AgentState, Crowd, CrowdOptions, Limit, Link, Shape, Task};
use wayfold_bake::BakeOptions;

use super::{Site, bridge};
use crate::shapes::Shapes;

const WEST: [f64; 3] = [2.0, 0.0, 3.0];
const EAST: [f64; 3] = [20.0, 0.0, 3.0];

#[test]
fn an_obstacle_blocks_floor_that_comes_later() {
    let mut site = Site::river();
    let gate = Shape::Box { center: [11.0, 1.0, 3.0], size: [1.0, 2.0, 4.0], yaw: 0.0 };
    site.world.put_obstacle("gate", gate).unwrap();
    site.put("bridge", bridge(2.0));
    assert_eq!(site.route(WEST, EAST).reason().unwrap().code(), "blocked");
    site.world.remove_obstacle("gate").unwrap();
    assert_eq!(site.cost(WEST, EAST), Some(18.0));
}

#[test]
fn a_link_is_closed_while_an_end_has_no_floor() {
    let (mut site, raft) = (Site::river(), [11.0, 5.0, 10.0]);
    let deck = Shapes::default().sheet([10.0, 8.0], [12.0, 12.0], [5.0; 2]);
    site.put("deck", deck.clone());
    site.world.put_link("up", Link::new(WEST, raft)).unwrap();
    site.world.put_link("down", Link::new(raft, EAST)).unwrap();
    let before = site.route(WEST, EAST);
    assert_eq!(before.path().unwrap().links.len(), 2);
    site.remove("deck");
    assert_eq!((site.cost(WEST, EAST), site.world.links().len()), (None, 2));
    site.put("deck", deck);
    assert_eq!(site.route(WEST, EAST), before);
}

#[test]
fn low_ceilings_come_and_go_with_pieces() {
    let mut site = Site::river();
    let lowest = |site: &Site| {
        let limits = site.world.map().restrictions().iter().map(|it| it.limit);
        limits
            .filter_map(|it| if let Limit::Headroom(at) = it { Some(at) } else { None })
            .reduce(f64::min)
    };
    assert_eq!(lowest(&site), None);
    site.put("awning", Shapes::default().block([2.0, 2.1, 2.0], [5.0, 2.3, 5.0]));
    assert_eq!(lowest(&site), Some(2.1));
    site.remove("awning");
    assert_eq!(lowest(&site), None);
}

#[test]
fn jumps_come_and_go_with_the_gaps_that_they_cross() {
    let mut options = BakeOptions::default();
    options.jump = 2.0;
    let mut site = Site::baked_with(Site::river().pieces, options);
    let jumps = |site: &Site| site.route(WEST, EAST).path().map(|path| path.links.len());
    assert_eq!(jumps(&site), None);
    site.put("stone", Shapes::default().sheet([10.2, 1.0], [11.8, 5.0], [0.0; 2]));
    assert_eq!(jumps(&site), Some(2));
    site.put("fence", Shapes::default().screen(9.6, [-1.0, 7.0], 3.0));
    assert_eq!(jumps(&site), None);
    site.remove("fence");
    assert_eq!(jumps(&site), Some(2));
    site.remove("stone");
    assert_eq!((jumps(&site), site.world.links().len()), (None, 0));
}

#[test]
fn a_wide_agent_steps_away_from_a_wall_that_is_built_beside_it() {
    let (mut site, mut options) = (Site::river(), AgentOptions::default());
    options.radius = Some(1.0);
    let mut crowd = Crowd::new(&site.world, CrowdOptions::default()).unwrap();
    crowd.put_agent(&site.world, "a", [4.0, 0.0, 9.0], options).unwrap();
    site.put("wall", Shapes::default().block([4.5, 0.0, 5.0], [4.7, 3.0, 13.0]));
    let [x, ..] = *walk(&mut crowd, &site, 3).last().unwrap();
    assert!((3.3..=3.501).contains(&x), "{x}");
    crowd.set_task("a", Task::GoTo([7.0, 0.0, 9.0].into())).unwrap();
    walk(&mut crowd, &site, 15);
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
}

fn walker(site: &Site) -> Crowd {
    let mut crowd = Crowd::new(&site.world, CrowdOptions::default()).unwrap();
    crowd.put_agent(&site.world, "a", WEST, AgentOptions::default()).unwrap();
    crowd.set_task("a", Task::GoTo(EAST.into())).unwrap();
    crowd
}

/// Where the agent has been.
fn walk(crowd: &mut Crowd, site: &Site, seconds: u32) -> Vec<[f64; 3]> {
    let step = |_| {
        crowd.step(&site.world, 0.1).unwrap();
        crowd.agents()[0].pose().position
    };
    (0..10 * seconds).map(step).collect()
}

#[test]
fn an_agent_waits_for_a_bridge_and_follows_it_when_it_moves() {
    let mut site = Site::river();
    let mut crowd = walker(&site);
    walk(&mut crowd, &site, 1);
    site.put("bridge", bridge(2.0));
    walk(&mut crowd, &site, 1);
    site.put("bridge", bridge(12.0));
    let track = walk(&mut crowd, &site, 40);
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
    let mut crossing = track.iter().filter(|at| (9.0..13.0).contains(&at[0])).peekable();
    assert!(crossing.peek().is_some() && crossing.all(|at| (12.0..14.0).contains(&at[2])));
}

#[test]
fn an_edit_elsewhere_in_its_tile_does_not_disturb_an_agent() {
    let mut site = Site::river();
    site.put("bridge", bridge(2.0));
    let [mut calm, mut busy] = [(); 2].map(|()| walker(&site));
    let expected = walk(&mut calm, &site, 6);
    let mut track = Vec::new();
    for x in 0..6 {
        track.extend(walk(&mut busy, &site, 1));
        site.put("shed", Shapes::default().block([x.into(), 0.0, 7.0], [7.0, 2.0, 9.0]));
    }
    let apart = |(a, b): (&[f64; 3], &[f64; 3])| (0..3).any(|at| (a[at] - b[at]).abs() > 1e-9);
    assert!(!track.iter().zip(&expected).any(apart), "{track:?}");
}

#[test]
fn an_agent_steps_out_of_a_house_that_is_built_on_it_and_off_a_bridge_that_falls() {
    let mut site = Site::river();
    site.put("bridge", bridge(2.0));
    let mut crowd = walker(&site);
    site.put("house", Shapes::default().block([1.0, 0.0, 2.5], [2.5, 3.0, 5.0]));
    while crowd.agents()[0].pose().position[0] < 9.2 {
        crowd.step(&site.world, 0.1).unwrap();
        assert!(site.has_floor(crowd.agents()[0].pose().position) && crowd.time() < 30.0);
    }
    site.remove("bridge");
    assert!(walk(&mut crowd, &site, 3).iter().all(|&at| site.has_floor(at) && at[0] < 9.0));
    site.put("bridge", bridge(6.0));
    walk(&mut crowd, &site, 30);
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
}

#[test]
fn an_agent_whose_ground_goes_is_off_the_map_until_it_is_back() {
    let mut site = Site::river();
    site.put("bridge", bridge(2.0));
    let (mut crowd, west) = (walker(&site), site.pieces["west"].clone());
    site.remove("west");
    assert_eq!(walk(&mut crowd, &site, 2).last(), Some(&WEST));
    assert_eq!(crowd.agents()[0].reason().unwrap().code(), "start_off_map");
    site.put("west", west);
    walk(&mut crowd, &site, 30);
    assert_eq!(crowd.agents()[0].state(), AgentState::Arrived);
}
