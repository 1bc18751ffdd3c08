//! Any request, as JSON.

use std::ffi::c_char;

use wayfold::{Edit, Searcher};
use wayfold_api::{Answer, Request};

use crate::error::{Failure, guard};
use crate::pointers::{self, TextOutput};
use crate::searcher::{Last, SEARCHERS};
use crate::world::indexer;
use crate::world::{WORLDS, edit_aside, edit_in_place};
use crate::{WayfoldError, WayfoldSearcher, WayfoldWorld};

/// Carries out any question, edit or command to the crowd, given as `count` bytes of JSON, and writes
/// the JSON answer. A bad request fails, and also gets an answer with the status "invalid".
///
/// If `text` is too short, the request has still been carried out. Do not send it again: get the
/// answer from `wayfold_last_answer`. A bad request keeps its own code even then, so compare
/// `*length` with `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_request(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    json: *const c_char,
    count: usize,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let (output, json) = unsafe {
            (TextOutput::new(text, capacity, length)?, pointers::input("json", json.cast(), count)?)
        };
        SEARCHERS.write(searcher, |entry| {
            entry.last = Last::Nothing;
            let result = match Request::from_json(json) {
                Ok(request) => perform(&request, world, &mut entry.searcher)?,
                Err(error) => Err(error),
            };
            let refusal = result.as_ref().err().cloned();
            let answer = result.unwrap_or_else(Answer::from).to_json();
            let written = output.write(&answer);
            entry.last = Last::Json(answer);
            refusal.map_or(written, |error| Err(error.into()))
        })
    })
}

/// Writes the JSON answer to this searcher's last `wayfold_request` or `wayfold_find_path`. For the
/// latter, the world must not have been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_last_answer(
    searcher: WayfoldSearcher,
    text: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let output = unsafe { TextOutput::new(text, capacity, length) }?;
        SEARCHERS.read(searcher, |entry| match &entry.last {
            Last::Json(answer) => output.write(answer),
            Last::Route(route, world) => WORLDS.read(*world, |it| {
                output.write(&Answer::of_route(it.world().map(), route).to_json())
            }),
            Last::Nothing => {
                Err(Failure::new(WayfoldError::InvalidRequest, "this searcher has no last answer"))
            }
        })
    })
}

/// The outer error is for a bad handle, which gets no answer.
fn perform(
    request: &Request,
    world: WayfoldWorld,
    searcher: &mut Searcher,
) -> Result<Result<Answer, wayfold_api::Error>, Failure> {
    let may_rebuild =
        request.has_pieces() || request.edits().is_some_and(|it| it.contains(&Edit::Reset));
    if may_rebuild {
        let answer = edit_aside(world, |world| request.perform(world, searcher))?;
        indexer::catch_up(world).map(|()| answer)
    } else if request.is_edit() {
        edit_in_place(world, |session| session.perform(request))
    } else if request.is_for_crowd() {
        WORLDS.read(world, |entry| Ok(entry.session()?.perform(request)))
    } else {
        WORLDS.read(world, |entry| Ok(request.answer(entry.world(), searcher)))
    }
}
