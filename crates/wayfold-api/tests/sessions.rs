//! What a session does beyond carrying out requests.

use wayfold::{Cells, ErrorCode, Map, Network, Query, Searcher, SourceNode, World};
use wayfold_api::{Request, Session};

const ACROSS: &str = r#"{"from": [1, 0, 1], "to": [8, 0, 8]}"#;

fn field(side: usize) -> Map {
    Map::from_cells(&Cells::new(side, vec![false; side * side])).unwrap()
}

/// No agent can be on it, since it has no positions.
fn bare_graph() -> World {
    let nodes = vec![SourceNode::new("a".to_owned(), None)];
    World::new(Map::from_network(&Network::new(nodes, Vec::new())).unwrap())
}

fn request(json: &str) -> Request {
    Request::from_json(json.as_bytes()).unwrap()
}

fn put(id: &str, x: u8) -> Request {
    request(&format!(r#"{{"put_agent": {{"id": "{id}", "position": [{x}, 0, 1]}}}}"#))
}

#[test]
fn a_lent_searcher_gives_the_same_answer_and_leaves_the_own_one_unused() {
    let (mut session, mut searcher) = (Session::from(field(9)), Searcher::new());
    let answer = session.perform_with(&request(ACROSS), &mut searcher).unwrap();
    assert!(session.work() == 0 && searcher.work() > 0);
    assert_eq!(session.perform(&request(ACROSS)), Ok(answer));
    assert_eq!(session.work(), searcher.work());
}

#[test]
fn a_map_that_can_have_no_crowd_still_has_routes() {
    let mut session = Session::new(bare_graph());
    assert!(session.step(0.1).unwrap_err().to_string().contains("need positions"));
    assert!(session.crowd().is_none());
    assert!(session.find_path(&Query::new("a", "a")).unwrap().path().is_some());
}

#[test]
fn a_full_crowd_takes_no_new_agent_but_moves_its_own() {
    let mut session = Session::from(field(9));
    let mut put = |id, x| session.perform(&put(id, x).with_max_agents(2)).map(drop);
    assert_eq!((put("a", 1), put("b", 3)), (Ok(()), Ok(())));
    assert_eq!(put("c", 5).unwrap_err().code(), ErrorCode::TooLarge);
    assert_eq!(put("a", 7), Ok(()));
    let places = Vec::from_iter(session.agents().iter().map(|agent| agent.pose().position[0]));
    assert_eq!(places, [7.0, 3.0]);
}

#[test]
fn agents_go_on_in_a_world_of_another_map() {
    let mut session = Session::from(field(3));
    session.perform(&put("a", 1)).unwrap();
    session.set_world(World::new(field(9))).unwrap();
    session.perform_json(br#"{"direct_agent": {"id": "a", "goal": [8, 0, 8]}}"#).unwrap();
    assert_eq!(session.step(20.0).unwrap().agents()[0].pose().position, [8.0, 0.0, 8.0]);
}

#[test]
fn a_world_is_refused_only_while_it_would_strand_an_agent() {
    let mut session = Session::from(field(9));
    let digest = session.world().digest();
    session.perform(&put("a", 1)).unwrap();
    assert!(session.check_world(&bare_graph()).is_err());
    assert!(session.set_world(bare_graph()).is_err());
    assert_eq!((session.world().digest(), session.agents().len()), (digest, 1));

    session.perform_json(br#"{"remove_agent": "a"}"#).unwrap();
    session.check_world(&bare_graph()).unwrap();
    session.set_world(bare_graph()).unwrap();
    assert_eq!(session.world().digest(), bare_graph().digest());
}

#[test]
fn a_query_is_handed_out_only_for_the_world_that_it_names() {
    let world = World::new(field(9));
    let code = |json: &str| request(json).query_for(&world).map(drop).map_err(|error| error.code());
    assert_eq!(code(ACROSS), Ok(()));
    assert_eq!(code(r#"{"ask": "digest"}"#), Err(ErrorCode::InvalidQuery));
    let stale = r#"{"from": [1, 0, 1], "to": [8, 0, 8], "digest": "0123456789abcdef"}"#;
    assert_eq!(code(stale), Err(ErrorCode::DigestMismatch));
}
