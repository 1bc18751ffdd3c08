//! Searchers. Each holds the options of its flat calls, so that a new option changes no layout.

use std::ffi::c_char;

use serde_json::Value;
use wayfold::{Filter, Query, Route, Searcher, World};
use wayfold_api::Request;

use crate::error::{Failure, guard};
use crate::table::{Kind, Table};
use crate::world::WORLDS;
use crate::{WayfoldError, WayfoldSearcher, WayfoldWorld, pointers};

pub(crate) static SEARCHERS: Table<SearcherEntry> = Table::new(Kind::Searcher);

pub(crate) struct SearcherEntry {
    pub(crate) searcher: Searcher,
    /// Each call fills in the ends.
    pub(crate) query: Query,
    pub(crate) filter: Filter,
    pub(crate) last: Last,
}

/// The last answer, kept for a caller whose buffer was too short or who wants the details.
#[expect(clippy::large_enum_variant, reason = "a box would be allocated for every route")]
pub(crate) enum Last {
    Nothing,
    Route(Route, WayfoldWorld),
    Json(String),
}

impl Last {
    pub(crate) fn route(&self) -> Result<&Route, Failure> {
        let message = "this searcher's last answer is not from wayfold_find_path";
        let Self::Route(route, _) = self else {
            return Err(Failure::new(WayfoldError::InvalidRequest, message));
        };
        Ok(route)
    }
}

/// Locks a searcher and then a world. Every call takes its locks in that order.
#[inline]
pub(crate) fn search<R>(
    searcher: WayfoldSearcher,
    world: WayfoldWorld,
    action: impl FnOnce(&mut SearcherEntry, &World) -> Result<R, Failure>,
) -> Result<R, Failure> {
    SEARCHERS.write(searcher, |entry| WORLDS.read(world, |it| action(entry, it.world())))
}

/// Makes a searcher, which serves any number of worlds. `options` is null, or a JSON query without
/// "from" and "to", such as {"partial": true, "area_costs": {"3": 10}}. They apply to the flat
/// calls; a JSON request has its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wayfold_searcher_new(
    options: *const c_char,
    searcher: *mut WayfoldSearcher,
) -> WayfoldError {
    guard(|| {
        // SAFETY: the caller keeps to the header's rules.
        let handle = unsafe { pointers::output("searcher", searcher) }?;
        let options = if options.is_null() { c"{}".as_ptr() } else { options };
        // SAFETY: as above.
        let query = query_of(unsafe { pointers::text("options", options) }?)?;
        let (searcher, filter) = (Searcher::new(), Filter::from(&query));
        *handle =
            SEARCHERS.insert(SearcherEntry { searcher, query, filter, last: Last::Nothing })?;
        Ok(())
    })
}

/// Frees a searcher.
#[unsafe(no_mangle)]
pub extern "C" fn wayfold_searcher_free(searcher: WayfoldSearcher) -> WayfoldError {
    guard(|| SEARCHERS.remove(searcher))
}

/// Gives the options some ends, so that they are read as any other query is.
fn query_of(options: &str) -> Result<Query, Failure> {
    let refusal = |cause| Failure::new(WayfoldError::InvalidRequest, format!("`options` {cause}"));
    let mut object: serde_json::Map<String, Value> = serde_json::from_str(options)
        .map_err(|error| refusal(format!("is not a JSON object: {error}")))?;
    for end in ["from", "to"] {
        if object.insert(end.to_owned(), [0, 0, 0].into()).is_some() {
            return Err(refusal(format!("has {end:?}, which each call gives")));
        }
    }
    let request = Request::from_json(Value::from(object).to_string().as_bytes())?;
    // Whatever a query cannot hold, such as a digest, would be ignored.
    let query = request.query().filter(|&query| Request::from(query.clone()) == request);
    query.cloned().ok_or_else(|| refusal("asks for more than a route; use wayfold_request".into()))
}
