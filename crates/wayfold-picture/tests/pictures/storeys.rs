//! Stacked floors, and picking one of them.

use wayfold_picture::{ImageFormat, draw};

use crate::reading::{GHOST, Picture, ROUTE, brightness, options};
use crate::scenes::{floor, query, two_storeys, world};

fn storey(height: f64) -> Picture {
    Picture::new(&two_storeys(), None, &options(|options| options.floor = Some(height)))
}

#[test]
fn the_upper_floor_covers_the_lower_and_is_darker() {
    let picture = Picture::of(&two_storeys());
    let [hall, over_hall, beside_hall] =
        [(1.3, 6.3), (7.3, 6.3), (7.3, 11.3)].map(|(x, z)| picture.at(x, z));
    assert_eq!(over_hall, beside_hall);
    assert!(brightness(over_hall) + 100 < brightness(hall));
    assert!(picture.says("wall under a floor"));
}

#[test]
fn a_long_ramp_passes_over_one_floor_and_under_another() {
    // By their mean heights the ramp would be under the first floor and over the second.
    let picture = Picture::of(&world(&[
        [[0.0, 20.0, 0.0], [0.0, 20.0, 6.0], [40.0, 0.0, 6.0], [40.0, 0.0, 0.0]],
        floor([2.0, 8.0], [-6.0, 12.0], 13.0),
        floor([32.0, 38.0], [-4.0, 12.0], 7.0),
    ]));
    assert_ne!(picture.at(4.3, 3.3), picture.at(4.3, 9.3));
    assert_eq!(picture.at(33.3, 3.3), picture.at(33.3, 9.3));
}

#[test]
fn a_route_is_dashed_only_where_it_is_under_a_floor() {
    let picture = Picture::of_route(&two_storeys(), &query([1.0, 0.0, 7.0], [19.0, 0.0, 7.0]));
    assert_eq!(picture.along([2.0, 5.8], 7.0), [ROUTE; 400]);
    assert_eq!(picture.along([14.2, 18.0], 7.0), [ROUTE; 400]);
    let inked =
        picture.along([6.5, 13.5], 7.0).into_iter().filter(|colour| *colour == ROUTE).count();
    assert!((100..300).contains(&inked), "{inked}");
    assert!(picture.says("route under a floor"));
}

#[test]
fn a_route_along_the_foot_of_a_ledge_is_not_under_it() {
    let world = world(&[floor([0.0, 20.0], [0.0, 5.0], 0.0), floor([0.0, 20.0], [5.0, 9.0], 3.0)]);
    let picture = Picture::of_route(&world, &query([1.0, 0.0, 5.0], [19.0, 0.0, 5.0]));
    assert!(picture.says("route") && !picture.says("route under a floor"));
}

#[test]
fn a_storey_is_in_colour_with_its_end_of_the_ramp_and_the_rest_is_grey() {
    let (lower, upper) = (storey(0.0), storey(4.0));
    let ground = lower.swatch("island 0");
    assert_eq!([lower.at(7.3, 6.3), lower.at(7.3, 11.3)], [ground, GHOST]);
    assert_eq!([upper.at(7.3, 11.3), upper.at(1.3, 6.3)], [ground, GHOST]);
    let ramp = |picture: &Picture| [22.0, 25.3, 28.0].map(|x| picture.at(x, 0.3) != GHOST);
    assert_eq!(ramp(&lower), [true, false, false]);
    assert_eq!(ramp(&upper), [false, false, true]);
    assert!(lower.says("slope leaves the storey"));
}

#[test]
fn a_route_is_dashed_off_the_chosen_storey() {
    let query = query([1.0, 0.0, 2.0], [33.0, 4.0, 2.0]);
    let picture =
        Picture::new(&two_storeys(), Some(&query), &options(|options| options.floor = Some(0.0)));
    assert_eq!(picture.along([2.0, 22.0], 2.0), [ROUTE; 400]);
    assert_ne!(picture.along([24.0, 31.0], 2.0), [ROUTE; 400]);
    assert!(picture.says("route on another storey"));
    assert!(picture.says("start") && picture.says("goal, on another storey"));
}

#[test]
fn a_height_with_no_floor_is_an_error_that_lists_the_floors() {
    let options = options(|options| options.floor = Some(9.0));
    assert_eq!(
        draw(&two_storeys(), None, &options, ImageFormat::Svg).unwrap_err().to_string(),
        "the map has no floor within 1 m of the height 9; its floors are at 0, 4"
    );
}
