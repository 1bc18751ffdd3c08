//! Load options on graphs.

use wayfold::{IslandChoice, Up};

use super::*;

#[test]
fn positions_can_be_mirrored_and_read_with_z_up() {
    let turned = options(|options| (options.mirror_x, options.up) = (true, Some(Up::Z)));
    let map = load_with(lists::WAYPOINTS, &turned).map;
    assert_eq!((position(&map, "loft"), map.up()), (Some([-3.0, 6.0, 4.0]), Up::Z));
    assert_eq!(position(&load_with(lists::ROADS, &turned).map, "1.10"), Some([-1.0, 10.0, 0.0]));
}

#[test]
fn the_largest_island_can_be_kept() {
    let largest = options(|options| options.keep_island = Some(IslandChoice::Largest));
    assert_eq!(edges_of(&load_with(lists::WAYPOINTS, &largest).map), "dock>lift:5 lift>dock:5");
}

#[test]
fn an_option_that_cannot_apply_is_refused() {
    let cases = [
        (lists::ROADS, options(|options| options.weld = Some(0.1)), "`weld`"),
        (lists::ROADS, options(|options| options.agent_radius = Some(0.1)), "`agent_radius`"),
        (lists::ROADS, as_navmesh(), "`treat_as`"),
        (nav2::ROUTES, options(|options| options.up = Some(Up::Y)), "`up: Up::Y`"),
        (nav2::ROUTES, options(|options| options.coordinates = Some("a".into())), "`coordinates`"),
        (dimacs::TRIANGLE, options(|options| options.mirror_x = true), "`mirror_x`"),
        (
            opentcs::PLANT,
            options(|options| options.vehicle_type = Some("a".into())),
            "`vehicle_type`",
        ),
    ];
    for (content, options, flag) in cases {
        assert_says(&refusal_with(content, &options), &format!("{flag} does not apply"));
    }
}
