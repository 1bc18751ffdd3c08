//! Requests that set up, direct and step a crowd.

use serde_json::{Value, json};
use wayfold::{Cells, Map};
use wayfold_api::{Answer, Session};

struct Game(Session);

impl Game {
    /// An open grid of 10 by 10, with `a` standing at (1, 0, 1).
    fn new() -> Self {
        let mut game = Self(Map::from_cells(&Cells::new(10, vec![false; 100])).unwrap().into());
        let put = json!({"put_agent": {"id": "a", "position": [1, 0, 1], "speed": 2}});
        assert_eq!(game.send(put), json!({"status": "ok"}));
        game
    }

    fn send(&mut self, request: Value) -> Value {
        let answer = self.0.perform_json(request.to_string().as_bytes());
        serde_json::to_value(answer.unwrap_or_else(Answer::from)).unwrap()
    }

    fn agents_after(&mut self, seconds: f64) -> Vec<Value> {
        self.send(json!({"step": seconds}))["agents"].as_array().unwrap().clone()
    }
}

#[test]
fn a_step_gives_the_time_and_each_agent_with_its_route_on_request() {
    let mut game = Game::new();
    game.send(json!({"direct_agent": {"id": "a", "goal": [9, 0, 1]}}));
    let answer = game.send(json!({"step": 0.0625, "routes": true}));
    let agent = json!({
        "id": "a", "position": [1.125, 0.0, 1.0], "state": "moving", "heading": [1.0, 0.0, 0.0],
        "velocity": [2.0, 0.0, 0.0], "route": [[1.125, 0.0, 1.0], [9.0, 0.0, 1.0]],
    });
    assert_eq!((&answer["t"], &answer["agents"]), (&json!(0.0625), &json!([agent])));
    let agent = &game.agents_after(5.0)[0];
    assert_eq!(agent["events"], json!([{"event": "arrived"}]));
    assert_eq!((&agent["state"], agent.get("route")), (&json!("arrived"), None));
}

#[test]
fn orders_change_only_what_they_name() {
    let mut game = Game::new();
    game.send(json!({"direct_agent": {"id": "a", "task": {"patrol": [[3, 0, 1], [1, 0, 1]]}}}));
    game.send(json!({"direct_agent": {"id": "a", "speed": 4}}));
    let stops = json!([{"event": "stop", "stop": 0}, {"event": "stop", "stop": 1}]);
    assert_eq!(game.agents_after(1.4)[0]["events"], stops);
    game.send(json!({"direct_agent": {"id": "a", "task": {}}}));
    assert_eq!(game.agents_after(0.1)[0]["state"], "idle");
}

#[test]
fn a_blocked_agent_names_the_obstacle() {
    let mut game = Game::new();
    let wall = json!({"id": "wall", "box": {"center": [5, 1, 5], "size": [1, 2, 20]}});
    game.send(json!({"put_obstacle": wall}));
    game.send(json!({"direct_agent": {"id": "a", "goal": [9, 0, 1]}}));
    let agent = &game.agents_after(1.0)[0];
    assert_eq!(
        [&agent["state"], &agent["reason"]["obstacles"]],
        [&json!("blocked"), &json!(["wall"])]
    );
}

#[test]
fn removing_an_agent_or_starting_afresh_leaves_nobody() {
    for request in [json!({"remove_agent": "a"}), json!({"new_crowd": {"seed": 1}})] {
        let mut game = Game::new();
        game.send(request);
        assert!(game.agents_after(0.1).is_empty());
    }
}

#[test]
fn a_bad_request_says_why_and_changes_nothing() {
    let put = |key: &str, value: Value| json!({"put_agent": {"id": "b", "position": [5, 0, 5], key: value}});
    let cases = [
        (put("sped", json!(1)), "sped"),
        (put("speed", json!(-1)), "speed"),
        (put("task", json!({"chase": "nobody"})), "nobody"),
        (put("task", json!({"goal": [1, 0, 1], "pause": 1})), "needs stops"),
        (put("task", json!({"pause": 1})), "must have one of"),
        (put("task", json!({"goal": [1, 0, 1], "chase": "a"})), "which takes only via"),
        (put("task", json!({"flee": [1, 0, 1]})), "needs a"),
        (put("task", json!({"patrol": [[1, 0, 1]], "next": 1})), "is 1, but there are 1 stops"),
        (put("task", json!({"goals": []})), "goals is empty"),
        (put("task", json!({"goals": [{}]})), "exactly one of the keys box"),
        (put("task", json!({"goals": [{"ball": 1}]})), "ball"),
        (json!({"step": 1, "agents": ["nobody"]}), "no agent"),
        (json!({"move_agent": {"id": "nobody", "position": [1, 0, 1]}}), "no agent"),
        (json!({"direct_agent": {"id": "a", "speed": 9, "task": {"chase": "a"}}}), "itself"),
        (json!({"remove_agent": "b"}), "no agent"),
        (json!({"new_crowd": {"work_budget": 0}}), "work_budget"),
        (json!({"step": 61}), "60 seconds"),
        (json!({"step": 1, "remove_agent": "a"}), "just one"),
    ];
    for (request, words) in cases {
        let mut game = Game::new();
        let answer = game.send(request);
        assert_eq!(answer["status"], "invalid", "{answer}");
        assert!(answer.to_string().contains(words), "{answer}");
        let crowd = game.0.crowd().unwrap();
        assert_eq!((crowd.time(), crowd.agents().len()), (0.0, 1));
        assert_eq!(crowd.agents()[0].options().pace.speed, 2.0);
    }
}

#[test]
fn listed_agents_can_be_put_again_with_all_their_settings_and_tasks() {
    let zone = json!({"cylinder": {"center": [8.0, 0.0, 8.0], "radius": 1.0, "height": 2.0}});
    let [p, q] = [[2.5, 0.0, 8.5], [8.5, 0.0, 2.5]];
    let tasks = [
        json!({}),
        json!({"goal": p}),
        json!({"goal": p, "via": [q, p], "pause": 1.0, "next": 1}),
        json!({"goals": [p, zone], "leave": true}),
        json!({"route": [p, q]}),
        json!({"patrol": [p, q], "next": 1}),
        json!({"wander": {"center": p, "radius": 2.0}}),
        json!({"chase": "a", "distance": 1.0}),
        json!({"follow": "a", "distance": 2.0, "aside": -1.0}),
        json!({"flee": q, "distance": 3.0}),
    ];
    let mut game = Game::new();
    for task in tasks {
        let agent = json!({
            "id": "b", "position": [5.5, 0.0, 5.5], "heading": [0.0, 0.0, 1.0], "task": task, "radius": 0.4,
            "speed": 2.0, "turn_rate": 1.0, "smooth": {"tension": 0.5, "lane_offset": 0.5}, "priority": -2,
            "pushable": false, "filter": {"area_costs": {"3": 2.0}, "measure": "surface", "ignore": ["x"]},
        });
        assert_eq!(game.send(json!({"put_agent": agent})), json!({"status": "ok"}));
        let listed = game.send(json!({"list_agents": true, "agents": ["b"]}));
        assert_eq!(
            (&listed["settings"], &listed["crowd"]["avoid_jams"]),
            (&json!([agent]), &json!(true))
        );
    }
}

#[test]
fn a_step_can_give_only_the_agents_that_changed_or_are_named() {
    let mut game = Game::new();
    game.send(json!({"put_agent": {"id": "b", "position": [5, 0, 5], "goal": [9, 0, 9]}}));
    game.send(json!({"put_agent": {"id": "c", "position": [1, 0, 8], "player": true}}));
    let mut ids = |request: Value| {
        let answer = game.send(request);
        let agents = answer["agents"].as_array().into_iter().flatten();
        String::from_iter(agents.map(|it| it["id"].as_str().unwrap().to_owned()))
    };
    assert_eq!(ids(json!({"step": 0.1, "changed": true})), "abc");
    assert_eq!(ids(json!({"step": 0.1, "changed": true})), "b");
    ids(json!({"move_agent": {"id": "c", "position": [1.1, 0, 8]}}));
    assert_eq!(ids(json!({"step": 0.1, "changed": true})), "bc");
    assert_eq!(ids(json!({"step": 0.1, "agents": ["c", "a"]})), "ca");
}

#[test]
fn areas_fields_and_directions_have_their_keys() {
    let mut game = Game::new();
    let mud = json!({"id": "mud", "box": {"center": [5, 0, 5], "size": [2, 1, 20]}, "area": 3});
    game.send(json!({"edits": [{"put_obstacle": mud}, {"put_area": {"area": 3, "name": "mud", "speed": 0.5}}]}));
    let area = json!({"status": "ok", "area": 3, "name": "mud", "cost": 1.0, "speed": 0.5});
    assert_eq!(game.send(json!({"ask": "area", "point": [5, 0, 5]})), area);
    let route = game
        .send(json!({"from": [0.5, 0, 0.5], "to": [8.5, 0, 0.5], "directions": true, "speed": 2}));
    assert!((route["time"].as_f64().unwrap() - 5.0).abs() < 1e-9);
    assert_eq!(
        (&route["directions"][0]["text"], &route["directions"][1]["action"]),
        (&json!("go 8 m"), &json!("arrive"))
    );
    game.send(json!({"disable_obstacle": "mud"}));
    assert_eq!(game.send(json!({"ask": "area", "point": [5, 0, 5]}))["area"], 0);
    assert_eq!(game.send(json!({"ask": "world"}))["obstacles"][0]["enabled"], false);
    let field = game.send(json!({"ask": "distance_field", "goals": [[0.5, 0, 0.5], [9.5, 0, 0.5]], "points": [[7.5, 0, 0.5], [50, 0, 0]]}));
    assert_eq!((&field["distances"], &field["nearest"]), (&json!([2.0, null]), &json!([1, null])));
}
