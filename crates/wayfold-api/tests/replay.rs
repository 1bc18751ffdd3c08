//! Crowds that are saved, and put together again.

use serde_json::{Value, json};
use wayfold::{Cells, Map, Network, SourceEdge, SourceNode};
use wayfold_api::{Session, replay};

fn send(session: &mut Session, request: &Value) -> Value {
    let answer = session.perform_json(request.to_string().as_bytes()).unwrap();
    serde_json::from_str(&answer.to_json()).unwrap()
}

fn after(map: Map, requests: &[Value]) -> Session {
    let mut session = Session::from(map);
    requests.iter().for_each(|request| drop(send(&mut session, request)));
    session
}

fn again(session: &Session) -> Session {
    let mut twin = Session::new(session.world().clone());
    replay::restore_crowd(&mut twin, &replay::crowd_to_json(session).unwrap()).unwrap();
    twin
}

fn hall() -> Map {
    Map::from_cells(&Cells::new(20, vec![false; 400])).unwrap()
}

/// A two-way aisle from A to D, with the siding S at B.
fn plant() -> Map {
    let nodes = [("A", 0, 0), ("B", 9, 0), ("C", 18, 0), ("D", 27, 0), ("S", 9, 4)];
    let nodes = nodes.map(|(id, x, z)| SourceNode::new(id, Some([x, 0, z].map(f64::from))));
    let lanes = [[0, 1], [1, 2], [2, 3], [1, 4]].into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    let edges = lanes.map(|[from, to]| SourceEdge::new(from, to, None)).collect();
    Map::from_network(&Network::new(nodes.into(), edges)).unwrap()
}

fn put(id: &str, position: impl Into<Value>, task: Value) -> Value {
    json!({"put_agent": {"id": id, "position": position.into(), "task": task}})
}

#[test]
fn walkers_go_on_from_where_their_tasks_had_got_to() {
    let stops = json!([[5, 0, 1], [15, 0, 1], [15, 0, 5]]);
    let mut session = after(
        hall(),
        &[
            put("guard", [1, 0, 1], json!({"patrol": stops})),
            put("done", [1, 0, 9], json!({"goal": [3, 0, 9]})),
            put("gone", [1, 0, 12], json!({"goal": [3, 0, 12], "leave": true})),
            put("prey", [1, 0, 18], json!({})),
            put("hunter", [18, 0, 18], json!({"chase": "prey"})),
            json!({"step": 5}),
            json!({"remove_agent": "prey"}),
        ],
    );
    let mut twin = again(&session);
    let [own, restored] = [&mut session, &mut twin].map(|it| send(it, &json!({"step": 5})));
    assert_eq!(restored["t"], own["t"]);
    assert_eq!(restored["agents"][0]["events"], json!([{"event": "stop", "stop": 1}]));
    for arrived in [1, 2] {
        assert_eq!(restored["agents"][arrived], own["agents"][arrived]);
    }
    assert_eq!(restored["agents"][3]["state"], "idle");
}

#[test]
fn a_walker_that_is_trapped_comes_back_trapped() {
    let all = json!({"id": "all", "box": {"center": [10, 1, 10], "size": [30, 2, 30]}});
    let requests = [put("a", [1, 0, 1], json!({"goal": [9, 0, 1]})), json!({"put_obstacle": all})];
    let mut twin = again(&after(hall(), &requests));
    assert_eq!(send(&mut twin, &json!({"step": 1}))["agents"][0]["state"], "blocked");
    send(&mut twin, &json!({"remove_obstacle": "all"}));
    assert_eq!(
        send(&mut twin, &json!({"step": 20}))["agents"][0]["position"],
        json!([9.0, 0.0, 1.0])
    );
}

#[test]
fn a_fleet_keeps_its_loads_its_open_orders_and_its_breakdowns() {
    let order = |id, pickup, dropoff| json!({"put_order": {"id": id, "pickup": pickup, "dropoff": dropoff}});
    let works = json!({"id": "works", "box": {"center": [14, 1, 0], "size": [4, 2, 1]}});
    let session = after(
        plant(),
        &[
            put("truck", "A", json!({})),
            put("wreck", "S", json!({})),
            json!({"hold_agent": {"id": "wreck"}}),
            order("done", "A", "B"),
            json!({"step": 7}),
            order("carried", "B", "D"),
            json!({"step": 4}),
            order("waiting", "D", "C"),
            json!({"put_obstacle": works}),
        ],
    );
    let mut twin = again(&session);
    let states = |it: &mut Session| {
        let report = send(it, &json!({"fleet_report": true}));
        Vec::from_iter(
            report["fleet"]["orders"].as_array().unwrap().iter().map(|it| it["state"].clone()),
        )
    };
    assert_eq!(states(&mut twin), ["carried", "waiting"]);
    assert_eq!(twin.crowd().unwrap().hold_of("wreck"), f64::INFINITY);
    // It is under the works, and drives out. It does not go back for its load.
    let step = send(&mut twin, &json!({"step": 12}));
    assert_eq!(
        step["agents"][0]["events"][0],
        json!({"event": "delivered", "order": "carried"}),
        "{step}"
    );
    send(&mut twin, &json!({"step": 20}));
    assert_eq!(states(&mut twin), ["delivered"; 2]);
}

#[test]
fn nothing_is_released_to_a_real_vehicle_until_it_is_let_go() {
    let requests = [
        json!({"new_crowd": {"release": 20}}),
        put("a", "A", json!({"goal": "D"})),
        json!({"step": 1}),
    ];
    let mut twin = again(&after(plant(), &requests));
    let base = |it: &mut Session| send(it, &json!({"step": 1}))["agents"][0]["base"].clone();
    assert_eq!(base(&mut twin).as_array().unwrap().len(), 1);
    send(&mut twin, &json!({"put_agent": {"id": "a", "position": "C"}}));
    send(&mut twin, &json!({"hold_agent": {"id": "a", "seconds": 0}}));
    assert_eq!(base(&mut twin)[1]["node"], "D");
}

#[test]
fn freeing_scratch_changes_no_bit() {
    let walkers = (0..40)
        .map(|it| put(&it.to_string(), [it % 20, 0, 1 + it / 20], json!({"goal": [10, 0, 18]})));
    let vehicles = vec![put("a", "A", json!({"goal": "D"})), put("b", "D", json!({"goal": "A"}))];
    for (map, requests) in [(hall(), walkers.collect()), (plant(), vehicles)] {
        let [mut plain, mut freed] = [(); 2].map(|()| after(map.clone(), &requests));
        for _ in 0..60 {
            freed.free_scratch();
            assert_eq!(
                send(&mut freed, &json!({"step": 0.3})),
                send(&mut plain, &json!({"step": 0.3}))
            );
        }
    }
}
