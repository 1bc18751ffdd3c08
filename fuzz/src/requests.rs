//! The request handler: lines of JSON, played in turn on one world.

use std::sync::LazyLock;

use wayfold::Map;
use wayfold_api::{Answer, Request, Session};

use crate::Outcome;

macro_rules! released {
    ($($name:literal),*) => {
        [$(&include_bytes!(concat!(
            "../../crates/wayfold-api/tests/released/v1/", $name, ".wayfold"
        ))[..]),*]
    };
}

pub(crate) fn maps() -> &'static [Map] {
    static MAPS: LazyLock<[Map; 8]> = LazyLock::new(|| {
        let files = released!(
            "baked_navmesh",
            "grid",
            "graph",
            "navmesh-indexed",
            "grid-indexed",
            "graph-indexed",
            "navmesh-landmarks",
            "baked_grid"
        );
        files.map(|bytes| Map::from_bytes(bytes).expect("released files open"))
    });
    &*MAPS
}

/// The first byte, as a digit, picks the map.
pub(crate) fn play(input: &[u8]) -> Outcome {
    let Some((choice, lines)) = input.split_first() else { return Outcome::Elsewhere };
    let map = &maps()[usize::from(choice.wrapping_sub(b'0')) % maps().len()];
    let mut session = Session::from(map.clone());
    let mut outcome = Outcome::Accepted;
    for line in lines.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
        let before = session.world().digest();
        let result = Request::from_json(line).and_then(|request| {
            assert!(Request::may_edit(line) || request.is_question());
            session.perform(&request)
        });
        if let Err(error) = &result {
            assert_eq!(session.world().digest(), before, "a refused request changed the world");
            outcome = Outcome::Refused(error.to_string());
        }
        let answer = result.unwrap_or_else(Answer::from).to_json();
        serde_json::from_str::<serde_json::Value>(&answer).expect("an answer is JSON");
    }
    outcome
}
