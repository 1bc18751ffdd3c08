//! The two readers that only the command line has. It is no library, so their source is included.

#[path = "../../crates/wayfold-cli/src/batch/lines.rs"]
mod lines;
#[path = "../../crates/wayfold-cli/src/simulation/script.rs"]
mod script;

use std::io::Read;

use wayfold_api::Session;
use wayfold_formats::decode_unicode;

use crate::{Outcome, requests};

/// The file of `wayfold simulate`, on a navmesh.
pub(crate) fn agents(input: &[u8]) -> Outcome {
    let text = match decode_unicode("agents.json", input) {
        Ok(text) => text,
        Err(error) => return Outcome::Refused(error.to_string()),
    };
    let script = match script::Script::read("agents.json", &text) {
        Ok(script) => script,
        Err(error) => return Outcome::Refused(error.to_string()),
    };
    let mut session = Session::from(requests::maps()[0].clone());
    for cue in script.opening.iter().chain(script.timed.iter().map(|timed| &timed.1)) {
        if let Err(error) = session.perform(&cue.request) {
            return Outcome::Refused(error.at(&cue.origin).to_string());
        }
        session.step(0.1).expect("the step is sound");
    }
    Outcome::Accepted
}

/// The stream of `wayfold batch`. Where it is cut into reads must make no difference.
pub(crate) fn lines(input: &[u8]) -> Outcome {
    let read_in_two = |cut: usize| {
        let mut reader = lines::LineReader::new(input[..cut].chain(&input[cut..]));
        Vec::from_iter(std::iter::from_fn(|| reader.next_block().expect("a slice reads")).flatten())
    };
    let cut = input.last().map_or(0, |&last| usize::from(last) % input.len());
    assert_eq!(read_in_two(cut), read_in_two(0));
    Outcome::Accepted
}
