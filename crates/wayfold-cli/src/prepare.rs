//! From the flags that `path` and `compare` share to a query and its session.

use wayfold::Query;
use wayfold_api::Session;

use crate::Result;
use crate::edits::EditsFlag;
use crate::ends::EndFlags;
use crate::load::{LoadFlags, Opened, Radius};
use crate::picture::PictureFlags;
use crate::search::SearchFlags;

/// Whatever can be refused without the map is refused first, since loading may take long.
pub fn query_and_session(
    ends: &EndFlags,
    search: &SearchFlags,
    picture: &PictureFlags,
    load: &LoadFlags,
    edits: &EditsFlag,
) -> Result<(Opened, Query, Session)> {
    ends.check()?;
    search.check()?;
    picture.check()?;
    let edits = edits.read()?;
    let (opened, session) =
        load.open_edited(ends.map(), Radius::Queries(search.radius), &edits, false)?;
    let search = load.with_shape(&opened, search);
    let query = search.apply(ends.query(&opened.map, load)?);
    Ok((opened, query, session))
}
