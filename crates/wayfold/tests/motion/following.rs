//! A lone follower.

use fastrand::Rng;
use wayfold::{Follower, Link, MotionEvent, Pace, Path, Query, Searcher, Smoothing, Track, Up};

use crate::common::seeds;
use crate::support::{self, Yard, angle, distance};

fn follower(path: &Path) -> Follower {
    Follower::new(Track::new(path, Up::Y).unwrap(), Pace::default()).unwrap()
}

#[test]
fn the_frame_rate_does_not_change_where_a_follower_or_a_lone_agent_is() {
    for seed in seeds(30) {
        let mut random = Rng::with_seed(seed);
        let yard = Yard::random(&mut random);
        let [from, stop, to] = [(); 3].map(|()| yard.random_point(&mut random));
        let mut query = Query::new(from, to);
        query.via.push(stop.into());
        query.smooth = Some(Smoothing::rounded(random.choice([0.0, 1.0]).unwrap(), 0.0));
        let world = &yard.both()[seed as usize % 2];
        let Some(path) = Searcher::new().find_path(world, &query).unwrap().path().cloned() else {
            continue;
        };

        let mut followers = [follower(&path), follower(&path)];
        let mut crowds = [(); 2].map(|()| support::crowd(world, &[[from, to]]));
        while !followers[0].has_arrived() {
            for ((follower, crowd), rate) in followers.iter_mut().zip(&mut crowds).zip([30, 144]) {
                for _ in 0..rate / 6 {
                    let before = follower.pose().heading;
                    follower.advance(1.0 / f64::from(rate)).unwrap();
                    crowd.step(world, 1.0 / f64::from(rate)).unwrap();
                    assert!(
                        angle(before, follower.pose().heading)
                            <= Pace::default().turn_rate / f64::from(rate) + 1e-9
                    );
                }
            }
            assert!(
                distance(followers[0].pose().position, followers[1].pose().position) < 1e-6,
                "seed {seed}"
            );
            assert!(
                distance(support::position(&crowds[0], 0), support::position(&crowds[1], 0)) < 1e-6,
                "seed {seed}"
            );
        }
        assert_eq!(Some(&followers[0].pose().position), path.points.last());
    }
}

#[test]
fn the_heading_turns_one_way_through_a_corner_and_starts_before_it() {
    let mut walker = follower(&Path::from(vec![[0.0; 3], [3.0, 0.0, 0.0], [3.0, 0.0, 3.0]]));
    let mut turned = 0.0;
    while !walker.has_arrived() {
        walker.advance(1.0 / 60.0).unwrap();
        let now = angle([1.0, 0.0, 0.0], walker.pose().heading);
        assert!(now >= turned - 1e-12 && (now > 0.0 || walker.distance() < 2.55));
        turned = now;
    }
    assert_eq!(walker.pose().heading, [0.0, 0.0, 1.0]);
}

#[test]
fn stops_links_and_the_end_are_reported_once_each_and_a_link_takes_its_cost() {
    let mut world = Yard::drawn(&["...#..."]).navmesh();
    let mut link = Link::new([2.5, 0.0, 0.5], [4.5, 0.0, 0.5]);
    link.cost = Some(6.0);
    world.put_link("lift", link).unwrap();
    let mut query = Query::new([1.0, 0.0, 0.5], [6.0, 0.0, 0.5]);
    query.via.push([2.0, 0.0, 0.5].into());
    let mut walker = follower(Searcher::new().find_path(&world, &query).unwrap().path().unwrap());
    assert_eq!(
        walker.advance(3.0).unwrap(),
        [MotionEvent::Stop(0), MotionEvent::LinkEntered("lift".into())]
    );
    assert!(distance(walker.pose().position, [3.5, 0.0, 0.5]) < 1e-9);
    assert_eq!(
        walker.advance(9.0).unwrap(),
        [MotionEvent::LinkLeft("lift".into()), MotionEvent::Arrived]
    );
    assert_eq!(walker.advance(1.0).unwrap(), []);
    assert!(walker.advance(f64::NAN).unwrap_err().to_string().contains("time step"));
}

#[test]
fn a_follower_stands_to_turn_at_a_pivot() {
    let mut path = Path::from(vec![[0.0; 3], [1.5, 0.0, 0.0], [0.0; 3]]);
    path.pivots.push(1);
    let mut walker = follower(&path);
    walker.advance(1.25).unwrap();
    assert_eq!(walker.pose().position, [1.5, 0.0, 0.0]);
    assert!(walker.pose().heading[0].abs() < 1e-9);
    path.pivots.push(7);
    assert!(Track::new(&path, Up::Y).is_err() && Track::new(&Path::default(), Up::Y).is_err());
}
