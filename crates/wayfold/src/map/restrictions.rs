//! The places that stop other agents than a baked map's own.

use super::Map;
use crate::model::restriction_list::Restrictions;
use crate::navmesh::Tiling;
use crate::{Error, Restriction};

impl Map {
    /// This map with these restrictions, in place of any that it had. A baker calls this. Their
    /// points and limits are rounded to thousandths.
    ///
    /// # Errors
    /// If an outline has too few or too many points, or a number is out of range.
    pub fn with_restrictions(&self, list: Vec<Restriction>) -> Result<Self, Error> {
        Ok(Self { restrictions: Restrictions::new(list)?, ..self.altered() })
    }

    /// The places that stop a taller or less nimble agent than the map's own.
    pub fn restrictions(&self) -> &[Restriction] {
        let of_tiles = || self.tiling().map(|tiling| tiling.restrictions());
        self.restrictions.list().or_else(of_tiles).unwrap_or_default()
    }

    /// Whether [`restrictions`](Self::restrictions) lists all that there are. An imported map knows
    /// none, and nor does a file of format version 1 or 2.
    pub fn knows_restrictions(&self) -> bool {
        self.restrictions.list().is_some() || self.tiling().is_some()
    }

    pub(crate) fn tiling(&self) -> Option<&Tiling> {
        self.live_navmesh()?.tiling()
    }
}
