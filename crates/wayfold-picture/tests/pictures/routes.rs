//! Routes, and the reasons for having none.

use crate::reading::{FAULT, Picture, ROUTE, VOID};
use crate::scenes::{floor, query, two_islands, world};

#[test]
fn a_route_is_drawn_over_its_corridor_with_its_ends_and_stops() {
    let mut query = query([1.0, 0.0, 3.0], [9.0, 0.0, 8.0]);
    query.via.push([9.0, 0.0, 3.0].into());
    let picture = Picture::of_route(&two_islands(), &query);
    assert_eq!(picture.along([2.0, 8.0], 3.0), [ROUTE; 400]);
    assert_eq!(picture.at(5.3, 2.3), picture.swatch("corridor"));
    assert_eq!(picture.at(14.3, 6.3), picture.swatch("island 1"));
    assert_eq!(picture.at(1.0, 3.0), [0x0b, 0x80, 0x43]);
    assert_eq!(picture.at(9.0, 8.0), [0x1b, 0x24, 0x30]);
    for text in ["start", "via[0]", "goal", "Route of 13 m through 1 stop"] {
        assert!(picture.says(text), "{text}");
    }
}

#[test]
fn a_route_that_goes_nowhere_has_its_ends() {
    let picture = Picture::of_route(&two_islands(), &query([3.0, 0.0, 3.0], [3.0, 0.0, 3.0]));
    assert!(picture.says("start") && picture.says("goal") && !picture.says("route"));
}

#[test]
fn the_gap_between_islands_is_marked_and_the_whole_reason_is_given() {
    let world = world(&[
        floor([0.0, 10.0], [0.0, 10.0], 0.0),
        [[13.0, 0.0, 5.0], [17.0, 0.0, 9.0], [21.0, 0.0, 5.0], [17.0, 0.0, 1.0]],
    ]);
    let query = query([1.0, 0.0, 1.0], [17.0, 0.0, 5.0]);
    let picture = Picture::of_route(&world, &query);
    assert_eq!(picture.at(11.5, 5.0), FAULT);
    assert!(picture.says("gap of 3 m"));
    let route = wayfold::Searcher::new().find_path(&world, &query).unwrap();
    assert!(picture.texts.join(" ").contains(&format!("No route: {}", route.reason().unwrap())));
}

#[test]
fn a_gap_that_plan_view_hides_is_said_to_be_in_height() {
    let world = world(&[0.0, 3.0].map(|height| floor([0.0, 10.0], [0.0, 10.0], height)));
    let picture = Picture::of_route(&world, &query([2.0, 0.0, 2.0], [8.0, 3.0, 8.0]));
    for text in ["gap of 3 m, mostly in height", "start, under a floor", "goal"] {
        assert!(picture.says(text), "{text}");
    }
}

#[test]
fn an_end_near_the_map_is_shown_in_place_with_a_line_to_the_ground() {
    let picture = Picture::of_route(&two_islands(), &query([-4.0, 0.0, 3.0], [5.0, 0.0, 5.0]));
    assert_eq!(picture.at(-4.0, 3.0), FAULT);
    let line = picture.along([-3.0, -1.0], 3.0);
    assert!(line.contains(&FAULT) && line.contains(&VOID));
}

#[test]
fn an_end_far_off_does_not_shrink_the_map() {
    let world = two_islands();
    let picture = Picture::of_route(&world, &query([1.0, 0.0, 1.0], [500_020.0, 0.0, 3.0]));
    assert!(picture.pixels_a_metre() > 0.8 * Picture::of(&world).pixels_a_metre());
    assert!(picture.says("goal, 500 km away"));
}

#[test]
fn a_partial_route_shows_what_is_left() {
    let mut query = query([1.0, 0.0, 3.0], [18.0, 0.0, 3.0]);
    query.partial = true;
    let picture = Picture::of_route(&two_islands(), &query);
    assert_eq!(picture.at(6.0, 3.0), ROUTE);
    assert_eq!(picture.at(18.0, 3.0), FAULT);
    assert!(picture.says("not reached"));
}
