//! What a user would do with a map that has loaded.

use serde_json::json;
use wayfold::{IndexOptions, Map, Point};
use wayfold_api::{Report, Request, Session};

/// Larger maps, which a few bytes can describe, would only slow the fuzzer.
const MOST_CELLS: usize = 10_000;

pub(crate) fn use_map(map: &Map) {
    if map.grid().is_some_and(|grid| grid.columns() * grid.rows() > MOST_CELLS) {
        return;
    }
    let report = Report::of_map(map).to_json();
    serde_json::from_str::<serde_json::Value>(&report).expect("a report is JSON");
    let bytes = map.to_bytes();
    let again = Map::from_bytes(&bytes).expect("a map that was written opens");
    assert!(again.to_bytes() == bytes, "a map changed by being written and opened");

    ask(map);
    // Building takes long, so only some maps get an index.
    if crc32fast::hash(&bytes).is_multiple_of(8)
        && let Ok(indexed) = map.with_index(&IndexOptions::default())
    {
        ask(&indexed);
    }
}

/// Errors are in order, since not every question suits every map.
fn ask(map: &Map) {
    let bounds = map.bounds();
    let within = |shares: Point| -> Point {
        [0, 1, 2].map(|at| bounds.min[at] + shares[at] * (bounds.max[at] - bounds.min[at]))
    };
    let [from, middle, to] = [[0.1, 0.0, 0.2], [0.5; 3], [0.9, 1.0, 0.9]].map(within);
    let snap = json!({"aside": 1e9, "below": 1e9, "above": 1e9});
    let requests = [
        json!({"from": from, "to": to, "snap": snap, "partial": true}),
        json!({"from": to, "to": middle, "snap": snap, "smooth": true}),
        json!({"ask": "random_point", "seed": 1}),
        json!({"put_obstacle": {"id": "a", "box": {"center": middle, "size": [1, 9, 1], "yaw": 1}}}),
        json!({"from": to, "to": from, "snap": snap}),
        json!({"from": to, "to": from, "snap": snap, "any_angle": true}),
    ];
    let mut session = Session::from(map.clone());
    for request in requests {
        let request = Request::from_json(request.to_string().as_bytes());
        let request = request.expect("these requests are well formed");
        drop(session.perform(&request).map(|answer| answer.to_json()));
    }
}
