//! Snapping on an imported navmesh, from the strip that was trimmed off a floor.

use wayfold::{Map, Point, Query, Searcher, Shape, World};

use crate::support::{assert_points, floor, map, path};

fn lands(map: &Map, point: Point) -> Point {
    path(map, point, point).points[0]
}

fn deck_over_ground() -> Map {
    map([floor([0.0; 2], [9.0; 2], 0.0), floor([3.0; 2], [6.0; 2], 1.9)].concat())
}

#[test]
fn a_point_at_the_edge_of_a_deck_stays_on_it() {
    let map = deck_over_ground();
    assert_points(&[lands(&map, [6.3, 1.9, 4.0])], &[[6.0, 1.9, 4.0]]);
    assert_points(&[lands(&map, [6.3, 0.9, 4.0])], &[[6.3, 0.0, 4.0]]);
    assert_points(&[lands(&map, [6.9, 1.9, 4.0])], &[[6.9, 0.0, 4.0]]);
}

#[test]
fn hips_beside_a_table_stay_on_the_floor() {
    // The table's edge is at 4.5, and half a metre is trimmed on each side of it.
    let map = map([floor([0.0; 2], [4.0; 2], 0.0), floor([5.0, 0.0], [6.0, 4.0], 0.8)].concat());
    assert_points(&[lands(&map, [4.45, 0.9, 2.0])], &[[4.0, 0.0, 2.0]]);
    assert_points(&[lands(&map, [4.55, 0.8, 2.0])], &[[5.0, 0.8, 2.0]]);
}

#[test]
fn a_point_under_an_obstacle_does_not_fall_to_the_storey_below() {
    let mut world = World::new(deck_over_ground());
    let shape = Shape::Cylinder { center: [4.5, 2.4, 4.5], radius: 0.9, height: 1.0 };
    world.put_obstacle("barrel", shape).unwrap();
    let route = Searcher::new().find_path(&world, &Query::new([4.4, 1.9, 4.5], [3.1, 1.9, 3.1]));
    assert_eq!(route.unwrap().path().unwrap().points[0][1], 1.9);
}
