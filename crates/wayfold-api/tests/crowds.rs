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
        (put("task", json!({"goal": [1, 0, 1], "chase": "a"})), r#"has "chase" beside "goal""#),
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
