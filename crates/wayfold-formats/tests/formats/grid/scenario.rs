//! Scenarios on grids.

use wayfold::{Filter, Query};
use wayfold_formats::read_scenario;

use super::*;

fn query(fields: &str, any_angle: bool) -> Result<Query, String> {
    let (text, mut filter) = (format!("version 1\n0 a.map {fields} 1"), Filter::default());
    filter.any_angle = any_angle;
    let queries = read_scenario("a.scen", text.as_bytes(), &read(rows::PLACED).map, &filter);
    queries.map(|mut queries| queries.remove(0)).map_err(|error| error.to_string())
}

#[test]
fn whole_numbers_are_centres_and_others_are_places_wherever_the_grid_lies() {
    let expected = Query::new([10.25, 2.0, -3.25], [10.125, 2.0, -3.5]);
    assert_eq!(query("2 2 0 1 0.25 1", false), Ok(expected));
}

#[test]
fn with_any_angle_whole_numbers_are_low_corners() {
    let mut expected = Query::new([10.0, 2.0, -3.5], [11.0, 2.0, -3.0]);
    expected.any_angle = true;
    assert_eq!(query("2 2 0 1 2 2", true), Ok(expected));
}

#[test]
fn a_scenario_for_another_map_is_refused() {
    let refusal = |fields| query(fields, false).unwrap_err();
    assert_says(
        &refusal("2 3 0 0 1 1"),
        "a.scen:2: this query is for a map of 2 by 3, but the grid",
    );
    assert_says(&refusal("2 2 0 0 2 1"), "a.scen:2: (2, 1) is outside the map of 2 by 2");
}
